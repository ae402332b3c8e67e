"""CPU time per frame for user interfaces, at two sizes; see docs/performance.md.

    GALLIUM_NOOP=1 GALLIUM_THREAD=0 xvfb-run -a python benchmarks/ui.py [NAME...]

Those variables switch off Mesa's software rasteriser, whose work a graphics card would do. A frame
is a tick and its drawing; the first row is that of an empty window.
"""

import sys
import time
from collections import deque
from collections.abc import Callable

from framework import (
    Button,
    CanvasLayer,
    ColorRect,
    Display,
    GridContainer,
    HBoxContainer,
    HSlider,
    ItemList,
    Label,
    Node,
    Node2D,
    Panel,
    PanelContainer,
    SceneTree,
    ScrollContainer,
    StyleBoxFlat,
    Theme,
    Translation,
    TranslationServer,
    VBoxContainer,
)
from framework.input.actions import InputHub
from framework.input.recording import Recording

FRAMES = 60

Action = Callable[[int], object]


def point(root: Node, heights: list[int]) -> None:
    """As a replay, which takes the place of the window's own pointer."""
    moves = [(tick, 120.0, float(y)) for tick, y in enumerate(heights)]
    root.get_tree().service(InputHub).replay(Recording(pointer=moves))


def form(root: Node, n: int) -> list[Label]:
    """Rows of a label, a button and a slider, with the focus and the pointer among them."""
    root.add_child(scroll := ScrollContainer(anchors="full_rect"))
    scroll.add_child(column := VBoxContainer(autofocus=True))
    labels = [Label(text=f"Setting {index}") for index in range(n // 4)]
    for label in labels:
        column.add_child(row := HBoxContainer())
        for control in (label, Button(text="Reset"), HSlider(custom_minimum_size=(80, 0))):
            row.add_child(control)
    point(root, [30] * FRAMES)
    return labels


def empty(root: Node, n: int) -> Action:
    return id


def still(root: Node, n: int) -> Action:
    form(root, n)
    return id


def still_without_containers(root: Node, n: int) -> Action:
    root.add_child(layer := CanvasLayer())
    for index in range(n):
        layer.add_child(Button(text=str(index), position=(index % 20 * 48, index // 20 * 20)))
    point(root, [30] * FRAMES)
    return id


def one_label_counts(root: Node, n: int) -> Action:
    label = form(root, n)[3]
    return lambda tick: label.set_text(f"{tick:06}")


def one_label_resizes(root: Node, n: int) -> Action:
    label = form(root, n)[3]
    return lambda tick: label.set_text("x" * (tick % 7 + 1))


def pointer_moves(root: Node, n: int) -> Action:
    form(root, n)
    point(root, [tick * 3 % 500 for tick in range(FRAMES)])
    return id


def pressing(root: Node, action: str) -> Action:
    return lambda tick: root.input.action_press(action, tick % 2)


def focus_moves(root: Node, n: int) -> Action:
    form(root, n)
    return pressing(root, "ui_down")


def scattered_buttons(root: Node, n: int) -> None:
    """Each under a node of its own, as on a map. The top left one has the focus."""
    for index in range(n):
        root.add_child(place := Node2D(position=(index % 60 * 48, index // 60 * 20)))
        place.add_child(Button(text="Go", autofocus=not index))


def focus_meets_an_edge(root: Node, n: int) -> Action:
    scattered_buttons(root, n)
    return pressing(root, "ui_left")


def focus_crosses_a_map(root: Node, n: int) -> Action:
    scattered_buttons(root, n)
    return pressing(root, "ui_right")


def focus_tabs(root: Node, n: int) -> Action:
    scattered_buttons(root, n)
    return pressing(root, "ui_focus_next")


def long_list_scrolls(root: Node, n: int) -> Action:
    items = [f"Item {index}" for index in range(n * 20)]
    root.add_child(ItemList(items=items, size=(200, 250), autofocus=True))
    return pressing(root, "ui_page_down")


def typewriter(root: Node, n: int) -> Action:
    root.add_child(label := Label(text="word " * (n // 5), autowrap_mode="word", size=(900, 0)))
    return lambda tick: setattr(label, "visible_ratio", tick / FRAMES)


def language_changes(root: Node, n: int) -> Action:
    form(root, n)
    server = TranslationServer.of(root)
    return lambda tick: server.set_locale("pl" if tick // 20 % 2 else "en")


def every_word_changes(root: Node, n: int) -> Action:
    """The language changes, and all the texts have translations."""
    words = {("", f"Setting {index}"): [f"Ustawienie {index}"] for index in range(n)}
    polish = Translation("pl", words | {("", "Reset"): ["Od nowa"]})
    TranslationServer.of(root).add_translation(polish)
    return language_changes(root, n)


def theme_changes(root: Node, n: int) -> Action:
    form(root, n)
    scroll, themes = root.get_child(0), (Theme(default_font_size=16), Theme())

    def act(tick: int) -> None:
        if tick % 20 == 0:
            scroll.theme = themes[tick // 20 % 2]

    return act


def theme_item_changes(root: Node, n: int) -> Action:
    """An item that only one control uses."""
    form(root, n)
    root.add_child(Panel(size=(40, 40), theme=(theme := Theme())))

    def act(tick: int) -> None:
        if tick % 20 == 0:
            theme.set_stylebox("panel", "Panel", StyleBoxFlat(corner_radius=tick))

    return act


def color_pulses(root: Node, n: int) -> Action:
    """A style box that only one control uses."""
    form(root, n)
    root.add_child(panel := Panel(size=(40, 40)))
    panel.add_theme_stylebox_override("panel", style := StyleBoxFlat())
    return lambda tick: setattr(style, "bg_color", (tick / FRAMES, 0, 0))


def column_scrolls(root: Node, n: int) -> Action:
    form(root, n)
    return lambda tick: setattr(root.get_child(0), "scroll_vertical", tick * 7)


def log(root: Node, n: int) -> VBoxContainer:
    root.add_child(column := VBoxContainer())
    for index in range(n):
        column.add_child(Label(text=f"Line {index}"))
    return column


def log_grows(root: Node, n: int) -> Action:
    column = log(root, n)
    return lambda tick: column.add_child(Label(text=f"Tick {tick}"))


def first_row_leaves(root: Node, n: int) -> Action:
    column = log(root, n)
    return lambda tick: column.get_child(0).free()


def last_row_leaves(root: Node, n: int) -> Action:
    column = log(root, n)
    return lambda tick: column.get_child(-1).free()


def grid_cell_resizes(root: Node, n: int) -> Action:
    root.add_child(grid := GridContainer(columns=10))
    for index in range(n):
        grid.add_child(Label(text=f"Cell {index}"))
    return lambda tick: grid.get_child(3).set_text("x" * (tick % 3 + 1))


def deep_label_resizes(root: Node, n: int) -> Action:
    for level in range(n // 30):
        root.add_child(root := (PanelContainer, HBoxContainer, VBoxContainer)[level % 3]())
    root.add_child(label := Label())
    return lambda tick: label.set_text("x" * (tick % 7 + 1))


def long_text_grows(root: Node, n: int) -> Action:
    text = "\n".join(f"Paragraph {i} has some words in it." for i in range(n // 10))
    root.add_child(label := Label(text=text, autowrap_mode="word", size=(120, 0)))
    return lambda tick: label.set_text(f"{label.text} more")


def scrolled_text(root: Node, n: int) -> Label:
    root.add_child(scroll := ScrollContainer(anchors="full_rect"))
    text = "\n".join(f"Line {index} has some words in it." for index in range(n))
    label = Label(text=text, autowrap_mode="word", size_flags_horizontal="expand_fill")
    scroll.add_child(label)
    return label


def text_log_grows(root: Node, n: int) -> Action:
    """One label of n lines, scrolled to its end."""
    label = scrolled_text(root, n)

    def act(tick: int) -> None:
        label.text += f"\nTick {tick}"
        label.get_parent().scroll_vertical = 1e9

    return act


def long_text_scrolls(root: Node, n: int) -> Action:
    scroll = scrolled_text(root, n).get_parent()
    return lambda tick: setattr(scroll, "scroll_vertical", tick * 7)


def long_list_grows(root: Node, n: int) -> Action:
    root.add_child(items := ItemList(size=(200, 250)))
    for index in range(n * 20):
        items.add_item(f"Item {index}")
    return lambda tick: items.add_item("More")


def rectangles_spawn(root: Node, n: int) -> Action:
    """A tenth of them come and go on each tick."""
    alive: deque[ColorRect] = deque()

    def act(tick: int) -> None:
        for index in range(n // 10):
            alive.append(ColorRect(position=(index, tick), size=(8, 8), color="red"))
            root.add_child(alive[-1])
        while len(alive) > n:
            alive.popleft().free()

    return act


CASES = (
    *(empty, still, still_without_containers, one_label_counts, one_label_resizes),
    *(pointer_moves, focus_moves, long_list_scrolls, typewriter, language_changes),
    *(theme_changes, color_pulses, column_scrolls, log_grows, grid_cell_resizes),
    *(deep_label_resizes, long_text_grows, long_list_grows, rectangles_spawn),
    *(focus_meets_an_edge, focus_crosses_a_map, focus_tabs, every_word_changes),
    *(first_row_leaves, last_row_leaves, text_log_grows, long_text_scrolls, theme_item_changes),
)


def measure(case: Callable[[Node, int], Action], n: int) -> str:
    tree = SceneTree(viewport=(960, 540))
    with Display(tree, case.__name__) as display:
        start = time.process_time()
        act = case(tree.root, n)
        display.frame()
        built, times = time.process_time() - start, []
        for tick in range(FRAMES):
            start = time.process_time()
            act(tick)
            display.frame()
            times.append(time.process_time() - start)
    tree.close()
    times.sort()
    figures = built, sum(times) / FRAMES, times[FRAMES // 2], times[-1]
    return "".join(f"{seconds * 1000:10.3f}" for seconds in figures)


if __name__ == "__main__":
    print(f"{'ms':26}{'n':>6}{'to build':>10}{'mean':>10}{'median':>10}{'worst':>10}")
    for case in CASES:
        if case.__name__ in sys.argv[1:] or not sys.argv[1:]:
            for n in (500, 5000):
                print(f"{case.__name__:26}{n:6}{measure(case, n)}", flush=True)
