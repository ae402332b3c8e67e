"""`Graph`: a dialogue's nodes and wires on a canvas."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import Any

from imgui_bundle import imgui
from imgui_bundle import imgui_node_editor as canvas

from framework.core.rect import Rect2
from framework.editor import theme, widgets
from framework.editor.chrome import chord_of
from framework.editor.panels.bench import Bench
from framework.editor.panels.dialogue import script
from framework.editor.panels.dialogue.subject import Subject
from framework.editor.panels.values import Steps, replaced
from framework.kit.dialogue.nodes import END, JOBS

_WIDTH, _ROOM = 150, 90  # of a node, and from its top to that of one that is added below it
_ADD = "add a dialogue node"
# While the graph has the keys, these must not change a scene that is out of sight.
_FOR_SCENES = ("Del", "Ctrl+X", "Ctrl+V", "Ctrl+D", "PageDown", "Left", "Right", "Up", "Down")
_TINTS = {"line": theme.BLUE, "choice": theme.AMBER, "condition": theme.GREEN}


class Graph:
    """A pin is a node's name and the steps to one of its ways on; its way in has none."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.selected: str | None = None
        config = canvas.Config()
        config.settings_file = None
        config.navigate_button_index = imgui.MouseButton_.middle
        config.canvas_size_mode = canvas.CanvasSizeMode.center_only
        self._context = canvas.create_editor(config)
        self._numbers: dict[tuple[Any, ...], int] = {}
        self._things: list[tuple[Any, ...]] = [()]
        self._laid_out: Subject | None = None
        self._places: dict[str, script.Point] = {}
        self._wires: list[tuple[str, Steps, str]] = []
        self._reach = 0.0  # how far from its place a node, or the bend of its wire, may show
        self._drawn: dict[str, None] = {}
        self._drawn_for: object = None
        self._fits_in = 3  # frames; the canvas needs some to learn its own size and the nodes'
        self._is_new = True
        self._wanted: str | None = None
        self._drop: tuple[script.Point, tuple[str, Steps] | None] = (0, 0), None
        self._centre: script.Point = 0, 0

    def close(self) -> None:
        canvas.destroy_editor(self._context)

    def fit(self) -> None:
        self._fits_in = 1

    def select(self, name: str) -> None:
        self.selected = self._wanted = name

    def _number(self, *thing: Any) -> int:
        if thing not in self._numbers:
            self._numbers[thing] = len(self._things)
            self._things.append(thing)
        return self._numbers[thing]

    def _node_id(self, name: str) -> canvas.NodeId:
        return canvas.NodeId(self._number("node", name))

    def _pin_id(self, name: str, steps: Steps = ()) -> canvas.PinId:
        return canvas.PinId(self._number("pin", name, steps))

    def _change(self, subject: Subject, change: Callable[[script.Nodes], script.Nodes]) -> None:
        """Nodes that were laid out by rule get their places written, so that they stay put."""
        self._bench.attempt(
            subject.field.put, change(script.placed(subject.field.value, self._places))
        )

    def add(
        self, subject: Subject, job: str, at: script.Point | None = None, after: Any = None
    ) -> None:
        name = script.free_name(subject.nodes, job)
        at = at or self._free_place()

        def change(nodes: script.Nodes) -> script.Nodes:
            nodes = script.added(nodes, name, job, at)
            return replaced(nodes, (after[0], *after[1]), name) if after else nodes

        self._change(subject, change)
        self.select(name)

    def _free_place(self) -> script.Point:
        """The middle of the view, or the first room below that."""
        left, top = self._centre
        for y in sorted(y for x, y in self._places.values() if abs(left - x) < _WIDTH + 30):
            if abs(top - y) < _ROOM:
                top = y + _ROOM
        return left, top

    def draw(self, subject: Subject, height: float, playing: str | None) -> None:
        canvas.set_current_editor(self._context)
        canvas.enable_shortcuts(False)
        style = canvas.get_style()
        style.node_rounding, style.link_strength = 5, 70
        style.set_color_(canvas.StyleColor.bg, (0.085, 0.09, 0.11, 1))
        style.set_color_(canvas.StyleColor.grid, (1, 1, 1, 0.04))
        style.set_color_(canvas.StyleColor.node_bg, (0.16, 0.175, 0.21, 1))
        corner, width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
        for shortcut in _FOR_SCENES:
            imgui.shortcut(chord_of(shortcut))
        canvas.begin("graph", (width, height))
        ends = map(canvas.screen_to_canvas, (corner, corner + (width, height)))
        view = Rect2.around([(end.x, end.y) for end in ends])
        left, top = view.get_center() - (_WIDTH / 2, 30)
        self._centre = left, top
        if subject is not self._laid_out:
            self._lay_out(subject)
        self._draw_near(view, subject, playing)
        if not subject.field.source.is_built_in:
            self._moves(subject) or self._new_wires(subject) or self._deletions(subject)
            self._menu(subject)
        self._selection(subject)
        self._fits_in -= 1
        if self._fits_in == 0:
            self._frame(width, height)
        canvas.end()

    def _lay_out(self, subject: Subject) -> None:
        self._laid_out, self._places = subject, script.layout(subject.nodes)
        for name, place in self._places.items():
            canvas.set_node_position(self._node_id(name), place)
            rounded = canvas.get_node_position(self._node_id(name))
            self._places[name] = rounded.x, rounded.y
        self._wires = [
            (name, steps, way)
            for name, node in subject.nodes.items()
            for steps, _, way in script.exits(node)
            if isinstance(way, str) and way in subject.nodes
        ]
        # A node's pins go down as far as it has ways on.
        tallest = max((len(script.exits(node)) for node in subject.nodes.values()), default=0)
        self._reach = 2 * _WIDTH + tallest * imgui.get_text_line_height_with_spacing()
        self._drawn, self._drawn_for = {}, None

    def _draw_near(self, view: Rect2, subject: Subject, playing: str | None) -> None:
        """Leaves out what is far from the view, unless it is selected, dragged or to be framed."""
        wanted = [
            self._wanted,
            *(self._things[each.id()][1] for each in canvas.get_selected_nodes()),
        ]
        if self._drawn_for != (cause := (view, wanted, self._fits_in > 0)):
            is_dragging = imgui.is_mouse_down(imgui.MouseButton_.left)
            names = {*self._near(view), *wanted, *(self._drawn if is_dragging else ())}
            self._drawn_for = cause
            self._drawn = {
                name: None for name in self._places if name in names or self._fits_in > 0
            }
        for name in self._drawn:
            self._node(subject, name, name == playing)
        for name, steps, way in self._wires:
            if name in self._drawn and way in self._drawn:
                wire = canvas.LinkId(self._number("wire", name, steps))
                ends = self._pin_id(name, steps), self._pin_id(way)
                canvas.link(wire, *ends, (0.68, 0.72, 0.8, 1), 2)

    def _near(self, view: Rect2) -> Iterator[str]:
        """The nodes that may show, and both ends of each wire that may."""
        (left, top), (right, bottom) = (box := view.grow(self._reach)).position, box.end
        pairs = [(name, name) for name in self._places] + [(a, b) for a, _, b in self._wires]
        for one, other in pairs:
            (x, y), (u, v) = self._places[one], self._places[other]
            if (
                max(y, v) >= top
                and min(y, v) <= bottom
                and max(x, u) >= left
                and min(x, u) <= right
            ):
                yield from (one, other)

    def _frame(self, width: float, height: float) -> None:
        """Show it all, but not enlarged; or at first, the start of one that would be too small."""
        if not self._places:
            return
        across, down = Rect2.around([*self._places.values()]).size + (_WIDTH + 30, 110)
        zoom = min(width / across, height / down)
        is_first, self._is_new = self._is_new, False
        if zoom < 1 and (zoom > 0.55 or not is_first):
            canvas.navigate_to_content(0)
            return
        for name in self._places if zoom >= 1 else [self.selected or next(iter(self._places))]:
            canvas.select_node(self._node_id(name), True)
        canvas.navigate_to_selection(False, 0)
        canvas.clear_selection()
        self._wanted = self.selected

    def _selection(self, subject: Subject) -> None:
        if self._wanted in subject.nodes:
            canvas.select_node(self._node_id(str(self._wanted)))
            self._wanted = None
        names = [self._things[each.id()][1] for each in canvas.get_selected_nodes()]
        if self._wanted is None:
            self.selected = next((name for name in reversed(names) if name in subject.nodes), None)

    # Drawing

    def _node(self, subject: Subject, name: str, is_playing: bool) -> None:
        node = subject.nodes[name]
        job, is_faulty = script.job_of(node), name in subject.problems
        border = theme.GREEN if is_playing else theme.RED if is_faulty else (1, 1, 1, 0.16)
        canvas.push_style_color(canvas.StyleColor.node_border, border)
        canvas.begin_node(self._node_id(name))
        imgui.push_id(name)
        left, tint = imgui.get_cursor_screen_pos().x, _TINTS.get(job, theme.VIOLET)
        self._pin(name, (), left, True)
        imgui.same_line()
        room = _WIDTH - 26 - imgui.calc_text_size(job).x
        imgui.text_unformatted(widgets.shortened(name, room))
        widgets.mark(f"dialogue node {name}", canvas.canvas_to_screen)
        top = imgui.get_item_rect_min().y
        widgets.write((left + _WIDTH - imgui.calc_text_size(job).x, top), job, tint)
        tag = script.body(node).get("tag")
        if start := f"tag: {tag}" if tag else "start" * (name == next(iter(subject.nodes))):
            imgui.text_colored(theme.GREEN, widgets.shortened(start, _WIDTH))
        if text := script.summary(node):
            imgui.push_text_wrap_pos(imgui.get_cursor_pos_x() + _WIDTH)
            imgui.text_colored((0.78, 0.8, 0.84, 1), widgets.shortened(text, _WIDTH * 2.6))
            imgui.pop_text_wrap_pos()
        for steps, label, way in script.exits(node):
            ends = way == END
            label = "end" if ends and label == "next" else label + " (end)" * ends
            label = widgets.shortened(label.replace("\n", " "), _WIDTH - 22)
            top = imgui.get_cursor_screen_pos().y
            widgets.write(
                (left + _WIDTH - 18 - imgui.calc_text_size(label).x, top), label, theme.DIM
            )
            self._pin(name, steps, left + _WIDTH - 14, bool(way) and not ends)
        imgui.pop_id()
        canvas.end_node()
        canvas.pop_style_color()

    def _pin(self, name: str, steps: Steps, left: float, is_wired: bool) -> None:
        top, line = imgui.get_cursor_screen_pos().y, imgui.get_text_line_height()
        imgui.set_cursor_screen_pos((left, top))
        canvas.begin_pin(
            self._pin_id(name, steps), canvas.PinKind.output if steps else canvas.PinKind.input
        )
        imgui.dummy((14, line))
        widgets.mark(f"pin {'/'.join(map(str, (name, *steps)))}", canvas.canvas_to_screen)
        canvas.end_pin()
        pen, centre = imgui.get_window_draw_list(), (left + 7, top + line / 2)
        (pen.add_circle_filled if is_wired else pen.add_circle)(centre, 4.5, 0xFFD8CCC4)

    # Changes; each returns whether it has made one

    def _moves(self, subject: Subject) -> bool:
        if imgui.is_mouse_down(imgui.MouseButton_.left):
            return False
        now = {name: canvas.get_node_position(self._node_id(name)) for name in self._drawn}
        moved = {
            name: (at.x, at.y)
            for name, at in now.items()
            if math.dist((at.x, at.y), self._places[name]) >= 2
        }
        if moved:
            self._change(subject, lambda nodes: script.placed(nodes, moved))
            self._laid_out = None
        return bool(moved)

    def _new_wires(self, subject: Subject) -> bool:
        if not canvas.begin_create(theme.AMBER, 2):
            return False
        one, other, way = canvas.PinId(), canvas.PinId(), None
        if canvas.query_new_link(one, other) and one.id() and other.id():
            ends = sorted((self._things[pin.id()] for pin in (one, other)), key=lambda e: not e[2])
            if not ends[0][2] or ends[1][2]:
                canvas.reject_new_item(theme.RED, 2)
            elif canvas.accept_new_item():
                way = (ends[0][1], *ends[0][2]), ends[1][1]
        elif canvas.query_new_node(one) and one.id() and canvas.accept_new_item():
            _, name, steps = self._things[one.id()]
            self._offer_jobs((name, steps) if steps else None)
        canvas.end_create()
        if way is not None:
            self._change(subject, lambda nodes: replaced(nodes, *way))
        return way is not None

    def _deletions(self, subject: Subject) -> bool:
        is_typing = imgui.get_io().want_text_input
        if is_typing or not (canvas.is_active() and imgui.is_key_pressed(imgui.Key.delete, False)):
            return False
        selected: Any = (*canvas.get_selected_links(), *canvas.get_selected_nodes())
        self._delete(subject, [self._things[each.id()] for each in selected])
        return True

    def _delete(self, subject: Subject, things: list[tuple[Any, ...]]) -> None:
        def change(nodes: script.Nodes) -> script.Nodes:
            for kind, name, *steps in things:
                if name in nodes:
                    is_node = kind == "node"
                    nodes = (
                        script.removed(nodes, name)
                        if is_node
                        else replaced(nodes, (name, *steps[0]), END)
                    )
            return nodes

        if things:
            canvas.clear_selection()
            self._change(subject, change)

    def _offer_jobs(self, after: tuple[str, Steps] | None) -> None:
        at = imgui.get_mouse_pos()  # which is on the canvas, within `begin` and `end`
        self._drop = (at.x, at.y), after
        canvas.suspend()
        imgui.open_popup(_ADD)
        canvas.resume()

    def _menu(self, subject: Subject) -> None:
        if canvas.show_background_context_menu():
            self._offer_jobs(None)
        canvas.suspend()
        if imgui.begin_popup(_ADD):
            if job := job_menu():
                self.add(subject, job, *self._drop)
            imgui.end_popup()
        canvas.resume()


def job_menu() -> str | None:
    return next(iter([job for job in JOBS if widgets.menu_item(job, name=f"add {job}")]), None)
