"""CPU time for the editor's frames and steps, at a usual size and at ten times that.

    GALLIUM_NOOP=1 GALLIUM_THREAD=0 xvfb-run -a python benchmarks/editor.py [CASE...]

Those variables leave out rasterising; without the second, Mesa's no-op driver crashes. A step
includes the frames that show its result.
"""

import gc
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from framework import Rect2, Vec2
from framework.core import collector
from framework.editor import launch, operations, transforming
from framework.editor.app import Editor
from framework.platform.desktop import Desktop
from framework.platform.window import Window
from framework.scene.writer import dumps

SIZE = 1280, 720
IDLE_SECONDS = 3
KINDS: list[tuple[str, dict[str, object]]] = [
    ("Sprite2D", {"texture": "raytree:art/water/lip.png"}),
    ("NineTile", {"size": [32, 32]}),
    ("PressurePlate", {}),
    ("Sprite2D", {"texture": "raytree:art/lava/lip.png"}),
]


class Driver:
    """Works an editor by the events that a window would send, and keeps the times."""

    def __init__(self, editor: Editor, desktop: Desktop) -> None:
        self.editor, self.desktop = editor, desktop
        self.session, self.view = editor.session, editor.view
        self.times: dict[str, float] = {}

    def write(self, name: str, **sections: object) -> None:
        (self.session.project.root / name).write_text(dumps({"format": 1, **sections}))

    def frame(self, *event: object) -> float:
        if event:
            self.editor.backend.feed(event)
        began = time.process_time()
        self.editor.frame(SIZE, 1 / 60)
        spent = time.process_time() - began
        self.desktop.present()
        return spent

    def step(self, label: str, action: Callable[..., object], *arguments: object) -> None:
        """A label that comes again keeps its best time."""
        began = time.process_time()
        action(*arguments)
        spent = time.process_time() - began + self.frame() + self.frame()
        self.times[label] = min(spent, self.times.get(label, spent))

    def rest(self, label: str) -> None:
        self.times[f"a frame, {label}"] = statistics.median(self.frame() for _ in range(15))

    def open(self, reference: str) -> None:
        for _ in range(10):
            self.frame()
        self.step("opening", self.editor.open, reference)
        self.rest("still")

    def press(self, x: float, y: float, button: int = 0) -> None:
        for event in (("pointer", x, y), (), ("button", button, True), ()):
            self.frame(*event)

    def click(self, item: str) -> None:
        self.editor.items = items = dict[str, Rect2]()
        self.frame()
        self.editor.items = None
        self.press(*items[item].get_center())
        self.frame("button", 0, False)

    def drag(self, label: str, start: Vec2, button: int = 0) -> None:
        x, y = self.view.to_screen(start)
        self.press(x, y, button)
        times = [self.frame("pointer", x + step * 4, y + step * 2) for step in range(1, 20)]
        self.times[f"a frame, {label}"] = statistics.median(times)
        self.step(f"letting go, {label}", self.editor.backend.feed, ("button", button, False))


def crowd(count: int) -> dict[str, Any]:
    children = [
        {
            "type": KINDS[i % 4][0],
            "name": f"N{i}",
            "properties": {"position": [i % 100 * 80, i // 100 * 48]} | KINDS[i % 4][1],
        }
        for i in range(count)
    ]
    return {"type": "Node2D", "children": children}


def open_crowd(driver: Driver, count: int) -> None:
    driver.write("big.json", scenes={"big": crowd(count)})
    driver.open("big.json")
    driver.view.snaps, driver.view.zoom, driver.view.centre = False, 2, Vec2(80, 48)


def nodes(driver: Driver, n: int) -> None:
    """a scene of 1,000 and of 10,000 nodes"""
    session, view = driver.session, driver.view
    open_crowd(driver, 1000 * n)
    session.select(["N101"])
    driver.editor.viewport.use("move")
    for _ in range(3):
        driver.drag("dragging a node", view.centre)
    driver.drag("panning", view.centre, 2)
    driver.editor.viewport.use("select")
    view.centre = corner = session.node("N101").position + (32, 32)
    driver.drag("resizing a nine-tile", corner)
    view.frame(["."])
    driver.drag("panning with all in view", view.centre, 2)
    for _ in range(3):
        driver.step("adding a node", operations.add, session, "Lever")
        driver.step("renaming it", operations.rename, session, "Lever", "Handle")
        driver.step("deleting one", operations.remove, session, ["N5"])
        driver.step("undoing", session.undo)
        driver.step("keeping a copy and starting the check", driver.editor.tick)
        operations.remove(session, ["Handle"])
    driver.step("saving", session.save)


def selection(driver: Driver, n: int) -> None:
    """500 and 5,000 nodes, all selected"""
    session, view = driver.session, driver.view
    open_crowd(driver, 500 * n)
    driver.step("selecting them", session.select, list(session.spot(".").children))
    driver.rest("selected")
    driver.editor.viewport.use("move")
    driver.drag("dragging them", view.centre)
    driver.step("nudging them", transforming.nudge, session, Vec2(1, 0))
    driver.step("undoing", session.undo)
    driver.step("copying them", operations.copied, session, session.selection)
    driver.step("duplicating them", operations.duplicate, session, session.selection)
    driver.step("deleting them", operations.remove, session, session.selection)


def overrides(driver: Driver, n: int) -> None:
    """400 and 4,000 nodes inside an instance, half of them selected and half locked"""
    session, paths = driver.session, [f"Hall/N{i}" for i in range(400 * n)]
    top = {"type": "Node2D", "children": [{"instance": "#hall", "name": "Hall"}]}
    driver.write("big.json", scenes={"hall": crowd(400 * n), "top": top})
    driver.open("big.json#top")
    session.locked = set(paths[::2])
    driver.step("selecting them", session.select, paths[1::2])
    for label in ("nudging them", "nudging them again"):
        driver.step(label, transforming.nudge, session, Vec2(1, 0))
    driver.step("undoing", session.undo)


def tiles(driver: Driver, n: int) -> None:
    """a layer of 100,000 and of 1,000,000 tiles"""
    chance, viewport = random.Random(1), driver.editor.viewport
    rows = ["".join(chance.choices("#.", (1, 5), k=500)) for _ in range(200 * n)]
    properties = {"tile_set": "raytree:themes/ramparts.json#ground", "rows": rows}
    layer = {"type": "TileMapLayer", "name": "Ground", "properties": properties}
    driver.write("map.json", scenes={"map": {"type": "Node2D", "children": [layer]}})
    driver.open("map.json")
    driver.view.zoom = 2
    for number, tool in enumerate(("brush", "rectangle", "brush", "rectangle")):
        viewport.use(tool)
        driver.view.centre = Vec2(1000 + 500 * number, 1000)
        driver.drag(f"with the {tool}", driver.view.centre)
    viewport.use("fill")
    hole = (
        Vec2(rows[99].index("....", 200) + 1.5, 99.5) * driver.session.node("Ground")._tile_size_()
    )
    driver.view.centre = driver.view.pointer = hole
    driver.step("filling all that is empty", lambda: viewport.painter.press("fill", False).finish())  # type: ignore[union-attr]
    driver.step("undoing", driver.session.undo)
    driver.step("saving", driver.session.save)


def files(driver: Driver, n: int) -> None:
    """a project of 50 and of 500 files"""
    session, editor = driver.session, driver.editor
    for index in range(50 * n):
        driver.write(f"room{index}.json", scenes={"room": crowd(50)})
    driver.step("listing the scenes", lambda: None)
    driver.open("room0.json")
    for _ in range(3):
        driver.step("adding a node", operations.add, session, "Lever")
        driver.step("renaming it", operations.rename, session, "Lever", "Handle")
        driver.step("deleting it", operations.remove, session, ["Handle"])
        driver.step("looking for changes on the disk", session.poll)
    driver.frame("pointer", 100, 600)
    for _ in range(3):
        driver.step("adding a node from the palette", operations.add, session, "Lever")
    driver.step("saving", session.save)
    driver.step("showing the scenes", editor.show_panel, "Scenes")
    driver.rest("with the scenes")


def history(driver: Driver, n: int) -> None:
    """100 and 1,000 steps in a scene of 100 nodes"""
    session = driver.session
    open_crowd(driver, 100)
    for number in range(100 * n):
        session.set_value(f"N{number % 100}", "position", [number, 0])
    for _ in range(3):
        driver.step("one more", operations.add, session, "Lever")
        driver.step("undoing", session.undo)


def dialogue(driver: Driver, n: int) -> None:
    """a dialogue of 100 and of 1,000 nodes"""
    count, session = 100 * n, driver.session
    lines = {f"n{i}": {"line": f"This is line {i}.", "next": f"n{i + 1}"} for i in range(count)}
    lines[f"n{count - 1}"]["next"] = "end"
    driver.write(
        "talk.json", resources={"talk": {"type": "Dialogue", "properties": {"nodes": lines}}}
    )
    talker = {"type": "DialoguePlayer", "properties": {"dialogue": "talk.json#talk"}}
    driver.write("hall.json", scenes={"hall": talker})
    driver.open("hall.json")
    session.select(["."])
    driver.rest("still")
    driver.step("showing the graph", driver.click, "edit dialogue")
    driver.rest("with the graph")
    for label in ("adding a first node", "adding another"):
        driver.click("add dialogue node")
        driver.rest("with a node selected")
        driver.step(label, driver.click, "add line")
    driver.step("undoing", session.undo)


def idle(driver: Driver, n: int) -> None:
    """1,000 and 10,000 nodes, and no input"""
    open_crowd(driver, 1000 * n)
    began, clocks = time.monotonic(), []

    def note() -> None:
        clocks.append((time.monotonic(), time.process_time()))
        driver.editor.is_running = time.monotonic() - began < IDLE_SECONDS

    driver.editor.tickers.append(note)
    launch.run(driver.editor, driver.desktop)
    (start, first), (end, last) = clocks[len(clocks) * 2 // 3], clocks[-1]
    driver.times = {"a second": (last - first) / (end - start)}


CASES = nodes, selection, overrides, tiles, files, history, dialogue, idle


def measure(case: Callable[[Driver, int], None], n: int) -> dict[str, float]:
    collector.thaw()
    gc.collect()  # or some step of this case would pay for freeing the editors before it
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RAYTREE_HOME"] = f"{folder}/.home"
        window = Window.show("raytree", SIZE)
        driver = Driver(Editor(Path(folder), window), Desktop(window))
        driver.editor.is_strict = True
        try:
            case(driver, n)
        finally:
            driver.editor.close()
    return driver.times


if __name__ == "__main__":
    for case in CASES:
        if case.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(f"{case.__name__}: ms for {case.__doc__}")
            usual, large = measure(case, 1), measure(case, 10)
            for label in usual:
                print(
                    f"  {label:44}{usual[label] * 1000:9.1f}{large[label] * 1000:9.1f}", flush=True
                )
