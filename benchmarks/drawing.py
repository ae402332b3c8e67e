"""CPU time per frame for scenes that are awkward to draw, at two sizes; see docs/performance.md.

    GALLIUM_NOOP=1 GALLIUM_THREAD=0 xvfb-run -a python benchmarks/drawing.py [NAME...]

Those variables switch off Mesa's software rasteriser, whose work a graphics card would do.
"""

import random
import statistics
import sys
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from framework import (
    Camera2D,
    Canvas,
    CharacterBody2D,
    ColorRect,
    Display,
    Label,
    Node2D,
    SceneTree,
    Sprite2D,
    Texture2D,
    TileMapLayer,
    TileSet,
    Vec2,
)

WIDTH, HEIGHT = 960, 540
SQUARE = Texture2D.solid(8, 8)
chance = random.Random(7)


def anywhere(screens: float = 1) -> tuple[float, float]:
    return chance.uniform(0, WIDTH * screens), chance.uniform(0, HEIGHT * screens)


class Drifter(Sprite2D):
    def update(self, dt: float) -> None:
        self.y = (self.y + 40 * dt) % HEIGHT


class EveryTick(Node2D):
    def __init__(self, action: Callable[[int], object]) -> None:
        super().__init__()
        self.action = action

    def update(self, dt: float) -> None:
        self.action(self.get_tree().tick)


def still_sprites(world: Node2D, n: int) -> None:
    for _ in range(n):
        world.add_child(Sprite2D(texture=SQUARE, position=anywhere(7)))


def many_textures(world: Node2D, n: int) -> None:
    """n moving sprites that take turns among 200 textures"""
    textures = [Texture2D.solid(chance.randint(4, 64), chance.randint(4, 64)) for _ in range(200)]
    for index in range(n):
        world.add_child(Drifter(texture=textures[index % 200], position=anywhere()))


def many_pages(world: Node2D, n: int) -> None:
    """n moving sprites among 150 textures of 500 x 500, which take four atlas pages"""
    textures = [Texture2D.solid(500, 500) for _ in range(150)] + [Texture2D.solid(2500, 300)]
    for _ in range(n):
        world.add_child(
            Drifter(texture=chance.choice(textures), position=anywhere(), scale=(0.02, 0.02))
        )


def y_sorted(world: Node2D, n: int) -> None:
    """n moving sprites, y-sorted"""
    world.y_sort_enabled = True
    for _ in range(n):
        world.add_child(Drifter(texture=SQUARE, position=anywhere()))


def vec2_scripts(world: Node2D, n: int) -> None:
    """n sprites moved by `position += velocity * dt`"""

    class Mover(Sprite2D):
        velocity: Vec2 = Vec2(3, 4)

        def update(self, dt: float) -> None:
            self.position += self.velocity * dt

    for _ in range(n):
        world.add_child(Mover(texture=SQUARE, position=anywhere()))


def animated(world: Node2D, n: int) -> None:
    """n sprites whose scripts change frame ten times a second"""

    class Flipbook(Sprite2D):
        clock: int = 0

        def update(self, dt: float) -> None:
            self.clock += 1
            self.frame = self.clock // 6 % 4

    for index in range(n):
        world.add_child(Flipbook(texture=SQUARE, hframes=4, clock=index, position=anywhere()))


def spawning(world: Node2D, n: int) -> None:
    """10 sprites spawned and freed on every tick, among 5n still ones"""
    still_sprites(world, 5 * n)
    alive: deque[Drifter] = deque()

    def churn(tick: int) -> None:
        for _ in range(10):
            alive.append(Drifter(texture=SQUARE, position=anywhere()))
            world.add_child(alive[-1])
            if len(alive) > 150:
                alive.popleft().queue_free()

    world.add_child(EveryTick(churn))


def one_blinks(world: Node2D, n: int) -> None:
    """one sprite moves and fades, among 5n still ones"""
    still_sprites(world, 5 * n)
    world.add_child(hero := Drifter(texture=SQUARE))
    world.add_child(EveryTick(lambda tick: setattr(hero, "modulate", (1, 1, 1, tick % 9 / 9))))


def deep(world: Node2D, n: int) -> None:
    """n sprites in chains 100 deep, with the world turning"""
    for _ in range(n // 100):
        parent = world
        for _ in range(100):
            parent.add_child(parent := Sprite2D(texture=SQUARE, position=(3, 0), rotation=0.05))
    world.add_child(EveryTick(lambda tick: world.rotate(0.01)))


def tile_edits(world: Node2D, n: int) -> None:
    """a tile changed on every tick, in a panning layer of n x 100"""
    layer = TileMapLayer(tile_set=TileSet(tiles={"#": {"collision": "solid"}, "-": {}}))
    layer.set_cells(np.random.default_rng(1).integers(0, 3, (100, n)), ".#-")
    camera = Camera2D(anchor_mode="fixed_top_left")

    def dig(tick: int) -> None:
        camera.x += 3
        layer.set_cell(layer.local_to_map(camera.position + anywhere()), chance.choice(".#-"))

    for node in (layer, camera, EveryTick(dig)):
        world.add_child(node)


def terrain_edits(world: Node2D, n: int) -> None:
    """the same with terrain, and a body that collides with it"""
    tiles = {"#": {"at": (0, 0), "terrain": "godot47", "collision": "solid"}}
    layer = TileMapLayer(tile_set=TileSet(texture=Texture2D.solid(192, 64), tiles=tiles))
    layer.set_cells(np.random.default_rng(1).integers(0, 2, (100, n)), ".#")
    body = CharacterBody2D(shape={"rect": [4, 4]})

    def dig(tick: int) -> None:
        layer.set_cell(layer.local_to_map(anywhere()), chance.choice(".#"))
        body.velocity = Vec2(3, 30)
        body.move_and_slide()

    for node in (layer, body, EveryTick(dig)):
        world.add_child(node)


def labels(world: Node2D, n: int) -> None:
    """n / 10 labels, ten of which change on every tick"""
    texts = [Label(text="Score 000000", position=anywhere()) for _ in range(n // 10)]

    def count(tick: int) -> None:
        for label in texts[:10]:
            label.text = f"Score {tick * 37}"

    for node in (*texts, EveryTick(count)):
        world.add_child(node)


class Bar(Node2D):
    def draw(self, canvas: Canvas) -> None:
        canvas.draw_rect((0, 0, 12, 2), "red")


def draw_hooks(world: Node2D, n: int) -> None:
    """n / 10 `draw` hooks, each between two batched nodes"""
    for _ in range(n // 10):
        world.add_child(ColorRect(position=anywhere()))
        world.add_child(Bar(position=anywhere()))


def far_hooks(world: Node2D, n: int) -> None:
    """n / 10 `draw` hooks with a `draw_radius`, 2% of them in view"""
    for _ in range(n // 10):
        world.add_child(Bar(position=anywhere(7), draw_radius=13))


SCENES: list[Callable[[Node2D, int], None]] = [
    *(many_textures, many_pages, y_sorted, vec2_scripts, animated, spawning, one_blinks, deep),
    *(tile_edits, terrain_edits, labels, draw_hooks, far_hooks),
]


def frame_ms(build: Callable[[Node2D, int], None], n: int) -> float:
    tree = SceneTree(viewport=(WIDTH, HEIGHT))
    build(world := Node2D(), n)
    tree.root.add_child(world)
    spans = []
    with Display(tree, size=(WIDTH, HEIGHT)) as display:
        for _ in range(120):
            began = time.process_time()
            display.frame()
            spans.append(time.process_time() - began)
    tree.close()
    return statistics.median(spans[20:]) * 1000


def report(scenes: Mapping[Callable[[Node2D, int], None], Sequence[int]]) -> None:
    """Time the scenes that the command line names, or all, each at its sizes."""
    print("| Scene | ms a frame, by n |\n|---|---|")
    for build, sizes in scenes.items():
        if build.__name__ in (sys.argv[1:] or [build.__name__]):
            times = ", ".join(f"{n:,}: {frame_ms(build, n):.2f}" for n in sizes)
            print(f"| {build.__doc__} | {times} |", flush=True)


if __name__ == "__main__":
    report(dict.fromkeys(SCENES, (1000, 10_000)))
