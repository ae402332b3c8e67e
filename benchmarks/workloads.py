"""Eleven workloads that are also written for Godot, arcade and pygame-ce; see docs/performance.md.

    python benchmarks/workloads.py WORKLOAD N SEED [PNG]

It prints `RESULT {"ms": ..., "checksum": ...}`, and saves the last frame if given a path. Each
workload uses the public API with default settings, one node for each thing, and times whole frames.
"""

# Each workload imports what it uses, since `start` times the whole process.
from __future__ import annotations

import json
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from framework import Node, Node2D, SceneTree, Signal

if TYPE_CHECKING:
    from framework import Display

WIDTH, HEIGHT = 960, 540
TICK_RATE = 64  # a power of two, so that 32-bit and 64-bit floats give the same positions
WARMUP, FRAMES, BATCHES = 16, 64, 7
TILE = 16

Result = dict[str, float]


class Random:
    """The MINSTD generator, which is short enough to be the same in every language."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit

    def point(self, width: int, height: int) -> tuple[float, float]:
        return float(self.below(width)), float(self.below(height))


class Bench:
    """A tree, its inputs and the stopwatch."""

    def __init__(self, n: int, seed: int, png: str | None) -> None:
        self.n, self.seed, self.png = n, seed, png
        self.random = Random(seed)
        self.tree = SceneTree(tick_rate=TICK_RATE, viewport=(WIDTH, HEIGHT))
        self.world = Node2D(name="World")

    def time_ticks(self) -> float:
        self.tree.root.add_child(self.world)
        assert not self.tree.input.is_anything_pressed()  # makes input part of the tick
        return median_ms(self.tree.step, FRAMES, WARMUP)

    def open_window(self) -> Display:
        from framework import Display

        return Display(self.tree, size=(WIDTH, HEIGHT))

    def time_frames(self, display: Display | None = None, played: int = 0) -> float:
        if display is None:
            self.tree.root.add_child(self.world)
        with display or self.open_window() as window:
            ms = median_ms(window.frame, FRAMES, WARMUP - played)
            if self.png:
                window.screenshot().save_png(self.png)
        return ms

    def pan_camera(self) -> None:
        from framework import Camera2D

        class Panner(Camera2D):
            def update(self, dt: float) -> None:
                tick = self.get_tree().tick
                self.position = tick * 8, tick * 4

        self.tree.root.add_child(Panner(anchor_mode="fixed_top_left"))


def median_ms(action: Callable[[], object], times: int, warmup: int = 0) -> float:
    spans = []
    for _ in range(warmup + times):
        began = time.perf_counter()
        action()
        spans.append((time.perf_counter() - began) * 1000)
    return sorted(spans[warmup:])[times // 2]


def position_sum(nodes: list[Any]) -> float:
    return float(sum(sum(node.global_position) for node in nodes))


def update(bench: Bench) -> Result:
    class Ticker(Node):
        phase: float = 0.0
        rate: float = 0.0

        def update(self, dt: float) -> None:
            self.phase += self.rate * dt
            if self.phase > 100.0:
                self.phase -= 100.0

    for _ in range(bench.n):
        bench.world.add_child(Ticker(rate=1.0 + bench.random.below(100)))
    return {"ms": bench.time_ticks(), "checksum": sum(n.phase for n in bench.world.get_children())}


def sprites(bench: Bench) -> Result:
    from framework import Sprite2D, Texture2D

    class Mover(Sprite2D):
        vx: float = 0.0
        vy: float = 0.0

        def update(self, dt: float) -> None:
            x = self.x = self.x + self.vx * dt
            y = self.y = self.y + self.vy * dt
            if x < 0.0 or x > 960.0:
                self.vx = -self.vx
            if y < 0.0 or y > 540.0:
                self.vy = -self.vy

    texture = Texture2D.solid(4, 4)
    for _ in range(bench.n):
        position, (vx, vy) = bench.random.point(WIDTH, HEIGHT), bench.random.point(257, 257)
        bench.world.add_child(Mover(texture=texture, position=position, vx=vx - 128, vy=vy - 128))
    return {"ms": bench.time_frames(), "checksum": position_sum(bench.world.get_children())}


def still(bench: Bench) -> Result:
    from framework import Sprite2D, Texture2D

    texture = Texture2D.solid(4, 4)
    for _ in range(bench.n):
        bench.world.add_child(Sprite2D(texture=texture, position=bench.random.point(6788, 3818)))
    bench.pan_camera()
    return {"ms": bench.time_frames(), "checksum": position_sum(bench.world.get_children())}


def hierarchy(bench: Bench) -> Result:
    from framework import Sprite2D, Texture2D

    class Spinner(Node2D):
        speed: float = 0.0

        def update(self, dt: float) -> None:
            self.rotation += self.speed * dt

    texture = Texture2D.solid(4, 4)
    for _ in range(bench.n):
        position = bench.random.point(WIDTH, HEIGHT)
        parent = Spinner(position=position, speed=(1 + bench.random.below(32)) / 8)
        for k in range(1, 11):
            parent.add_child(Sprite2D(texture=texture, position=(4 * k, 0)))
        bench.world.add_child(parent)
    ms = bench.time_frames()
    return {
        "ms": ms,
        "checksum": sum(position_sum(p.get_children()) for p in bench.world.get_children()),
    }


def tilemap(bench: Bench) -> Result:
    import numpy as np

    from framework import Texture2D, TileMapLayer, TileSet

    colors = [(200, 40, 40, 255), (40, 200, 40, 255), (40, 40, 200, 255), (255, 255, 255, 255)]
    sheet = Texture2D(np.array([colors]).repeat(TILE, axis=0).repeat(TILE, axis=1))
    tiles = {symbol: {"at": (k, 0)} for k, symbol in enumerate("rgbw")}
    layer = TileMapLayer(tile_set=TileSet(texture=sheet, tiles=tiles))
    bench.pan_camera()
    display = bench.open_window()
    began = time.perf_counter()
    # In bytes, or numpy's 64-bit temporaries take longer than the layer does.
    y, x = (each.astype(np.uint8) for each in np.ogrid[: bench.n, : bench.n])
    layer.set_cells((x * 7 + y * 13 + bench.seed % 4) % 4, "rgbw")
    bench.tree.root.add_child(layer)
    display.frame()
    build_ms = (time.perf_counter() - began) * 1000
    ms = bench.time_frames(display, played=1)
    return {"ms": ms, "build_ms": build_ms, "checksum": len(layer.get_used_cells())}


def signals(bench: Bench) -> Result:
    class Counter(Node):
        total: int = 0

        def on_fired(self, value: int) -> None:
            self.total += value

    class Source(Node):
        fired = Signal(int)

        def listen(self, count: int) -> None:
            for _ in range(count):
                self.add_child(counter := Counter())
                self.fired.connect(counter.on_fired)

        def batch(self) -> None:
            for i in range(bench.n):
                self.fired.emit(i)

    bench.tree.root.add_child(source := Source())
    source.listen(1)
    one = median_ms(source.batch, BATCHES)
    source.listen(9)
    ten = median_ms(source.batch, BATCHES)
    return {"ms": one, "ten_ms": ten, "checksum": sum(n.total for n in source.get_children())}


UNIT_SCRIPT = """
from framework import Node2D

class Unit(Node2D):
    health: int = 1

    def ready(self):
        self.get_parent().total += self.health
"""


def node(kind: str, name: str, children: list[Any] | None = None, **properties: object) -> Any:
    return {"type": kind, "name": name, "properties": properties} | (
        {"children": children} if children else {}
    )


def write_scene(folder: str, root: object) -> Path:
    path = Path(folder, "scene.json")
    path.write_text(json.dumps({"format": 1, "scenes": {"main": root}}))
    return path


def spawn(bench: Bench) -> Result:
    from framework import load_scene

    class Spawner(Node2D):
        total: int = 0

        def batch(self) -> None:
            before = bench.tree.get_node_count()
            for _ in range(bench.n):
                self.add_child(scene.instantiate())
            self.total += bench.tree.get_node_count() - before
            for unit in reversed(self.get_children()):
                unit.free()

    parts = [node("Sprite2D", f"Part{k}", position=[0, 4 + 4 * k], flip_h=True) for k in range(2)]
    limbs = [
        node("Node2D", f"Limb{k}", parts, position=[8 + 8 * k, 0], rotation=0.5) for k in range(3)
    ]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "unit.py").write_text(UNIT_SCRIPT)
        scene = load_scene(write_scene(folder, node("unit:Unit", "Unit", limbs, health=3)))
    bench.tree.root.add_child(spawner := Spawner())
    return {"ms": median_ms(spawner.batch, BATCHES), "checksum": spawner.total}


def load(bench: Bench) -> Result:
    from framework import load_scene

    groups: list[Any] = []
    for i in range(bench.n):
        position = [int(part) for part in bench.random.point(WIDTH, HEIGHT)]
        if i % 100 == 0:
            groups.append(node("Node2D", f"G{i // 100}", position=position) | {"children": []})
        else:
            sprite = node("Sprite2D", f"S{i % 100}", position=position, rotation=0.5, flip_h=True)
            groups[-1]["children"].append(sprite)
    spans, total = [], 0.0
    for _ in range(BATCHES):
        with (
            tempfile.TemporaryDirectory() as folder
        ):  # a new project each time, so nothing is cached
            path = write_scene(folder, node("Node2D", "Level", groups))
            began = time.perf_counter()
            bench.tree.root.add_child(level := load_scene(path).instantiate())
            spans.append((time.perf_counter() - began) * 1000)
        total = sum(position_sum(group.get_children()) for group in level.get_children())
        level.free()
    return {"ms": sorted(spans)[BATCHES // 2], "checksum": total}


def bodies(bench: Bench) -> Result:
    from framework import CharacterBody2D, Shape, TileMapLayer, TileSet

    class Walker(CharacterBody2D):
        speed: float = 0.0
        clock: int = 0

        def physics_update(self, dt: float) -> None:
            if self.clock % 64 == 0 and self.is_on_floor():
                self.vy = -320.0
            self.clock += 1
            self.vx = self.speed
            self.vy += 1024.0 * dt
            self.move_and_slide()
            if self.is_on_wall():
                self.speed = -self.speed

    def solid(column: int, row: int) -> bool:
        if column in (0, 199) or row in (0, 60):
            return True
        return column % 20 not in (9, 10) if row % 6 == 0 else column % 20 == 0 and row % 6 >= 4

    rows = ["".join(".#"[solid(column, row)] for column in range(200)) for row in range(61)]
    bench.world.add_child(
        TileMapLayer(tile_set=TileSet(tiles={"#": {"collision": "solid"}}), rows=rows)
    )
    below, shape, homes = bench.random.below, Shape.rect(12, 14), {}
    for i in range(bench.n):
        home = (20 * below(10) + 2 + below(16)) * TILE + 8, (6 * below(10) + 4) * TILE + 8
        speed = (64.0 + below(65)) * (2 * below(2) - 1)
        walker = Walker(position=home, shape=shape, speed=speed, clock=i, collision_layer=2)
        bench.world.add_child(walker)
        homes[walker] = home
    ms = bench.time_ticks()
    return {"ms": ms, "checksum": sum(sum((w.position - home).abs()) for w, home in homes.items())}


def areas(bench: Bench) -> Result:
    from framework import Area2D, Shape

    class Mover(Area2D):
        vx: float = 0.0
        vy: float = 0.0

        def physics_update(self, dt: float) -> None:
            x = self.x = self.x + self.vx * dt
            y = self.y = self.y + self.vy * dt
            if x < 0.0 or x > 1920.0:
                self.vx = -self.vx
            if y < 0.0 or y > 1080.0:
                self.vy = -self.vy

    class Counter(Node):
        events: int = 0

        def count(self, other: Node) -> None:
            self.events += 1

    counter, shape = Counter(), Shape.rect(16, 16)
    for _ in range(bench.n):
        position, (vx, vy) = bench.random.point(1920, 1080), bench.random.point(257, 257)
        mover = Mover(position=position, shape=shape, vx=vx - 128, vy=vy - 128)
        mover.area_entered.connect(counter.count)
        mover.area_exited.connect(counter.count)
        bench.world.add_child(mover)
    return {"ms": bench.time_ticks(), "checksum": counter.events}


# The hook runs once a frame has been shown.
START_SCRIPT = """
from framework import Node

class Finish(Node):
    def update(self, dt):
        print('RESULT {"checksum": 1}', flush=True)
        self.get_tree().quit()
"""
WHITE_SQUARE_PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000040000000408020000002693092900000014494441"
    "54789c63fcffff3f030c30312001dc1c00966e0305f225bef90000000049454e44ae426082"
)


def start(bench: Bench) -> Result:
    """Runs `raytree open` on a project with one sprite. The caller times the process."""
    import os

    from cli import app

    with tempfile.TemporaryDirectory() as folder:
        os.environ["RAYTREE_HOME"] = folder
        settings = {"format": 1, "name": "start", "viewport": [WIDTH, HEIGHT]}
        Path(folder, "project.json").write_text(json.dumps(settings))
        Path(folder, "finish.py").write_text(START_SCRIPT)
        Path(folder, "square.png").write_bytes(WHITE_SQUARE_PNG)
        sprite = node("Sprite2D", "Square", texture="square.png", position=[100, 100])
        app(["open", str(write_scene(folder, node("finish:Finish", "Start", [sprite])))])
    raise AssertionError("the command exits by itself")


WORKLOADS = (update, sprites, still, hierarchy, tilemap, signals, spawn, load, bodies, areas, start)


def main(name: str, n: str, seed: str, png: str | None = None) -> None:
    workload = {each.__name__: each for each in WORKLOADS}[name]
    print("RESULT", json.dumps(workload(Bench(int(n), int(seed), png))), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
