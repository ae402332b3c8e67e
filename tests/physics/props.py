"""What the physics tests build their scenes from."""

import math

import pytest

from framework import (
    Area2D,
    CharacterBody2D,
    Node,
    Node2D,
    Shape,
    StaticBody2D,
    TileMapLayer,
    TileSet,
)

TILES = {
    "#": {"collision": "solid"},
    "-": {"collision": "one_way"},
    "/": {"collision": [[0, 16], [16, 0], [16, 16]]},
    "\\": {"collision": [[0, 0], [16, 16], [0, 16]]},
    "_": {"collision": [[0, 8], [16, 8], [16, 16], [0, 16]]},
    "~": {"collision": "none"},
}
TILE_SET = TileSet(tiles=TILES)

# Each is 12 wide, and its lowest point is 6 below its node.
BOX = Shape.rect(12, 12)
SHAPES = {
    "rect": BOX,
    "circle": Shape.circle(6),
    "diamond": Shape.polygon([(0, -6), (6, 0), (0, 6), (-6, 0)]),
    "spike": Shape.polygon([(-6, -6), (6, -6), (0, 6)]),
    "arch": Shape.polygon([(-6, -6), (6, -6), (6, 6), (3, 6), (0, -1), (-3, 6), (-6, 6)]),
}
each_shape = pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)


def close(value, within=1e-5):
    return pytest.approx(tuple(value) if isinstance(value, tuple) else value, abs=within)


class Walker(CharacterBody2D):
    """Walks at `speed` and falls, as a first platformer script does."""

    shape = BOX
    speed: float = 0.0
    gravity: float = 900.0
    always_falls: bool = True

    def physics_update(self, dt):
        self.vx = self.speed
        if self.always_falls or not self.is_on_floor():
            self.vy += self.gravity * dt
        self.move_and_slide()


class Flier(CharacterBody2D):
    """Keeps whatever velocity it has."""

    shape = BOX

    def physics_update(self, dt):
        self.move_and_slide()


class Sensor(Area2D):
    """Notes its signals as ("+", node) and ("-", node)."""

    shape = Shape.rect(16, 16)

    def ready(self):
        self.log = []
        for signal in (self.body_entered, self.area_entered):
            signal.connect(lambda node: self.log.append(("+", node)))
        for signal in (self.body_exited, self.area_exited):
            signal.connect(lambda node: self.log.append(("-", node)))

    def signs(self):
        return "".join(sign for sign, _ in self.log)


def scripted(kind):
    """A new class that drifts by `stride`, and whose place and angle begin as bare slots."""

    class Scripted(kind):
        stride: float = 0.0

        def physics_update(self, dt):
            if self.stride:
                self.x += self.stride
                self.rotation += 0

    return Scripted


def add(parent, *nodes):
    """Add nodes to a node or a tree, and return the last."""
    for node in nodes:
        (parent if isinstance(parent, Node) else parent.root).add_child(node)
    return nodes[-1]


def holder(*nodes, kind=Node2D, **properties):
    parent = kind(**properties)
    add(parent, *nodes)
    return parent


def tiles(*rows, **properties):
    return TileMapLayer(tile_set=TILE_SET, rows=list(rows), **properties)


def block(left, top, width, height, kind=StaticBody2D, **properties):
    centre = left + width / 2, top + height / 2
    return kind(position=centre, shape=Shape.rect(width, height), **properties)


def as_bodies(*rows, position=(0, 0)):
    """What `tiles` makes, from a body for each tile."""
    parent = Node2D(position=position)
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            if symbol in TILES:
                collision = TILES[symbol]["collision"]
                if isinstance(collision, str):
                    add(parent, block(x * 16, y * 16, 16, 16, one_way=symbol == "-"))
                else:
                    shape = Shape.polygon(collision)
                    add(parent, StaticBody2D(position=(x * 16, y * 16), shape=shape))
    return parent


each_terrain = pytest.mark.parametrize("terrain", [tiles, as_bodies])


def hill(degrees, run=100):
    """A hill on level ground at y = 0, with its top at x = 0."""
    height = run * math.tan(math.radians(degrees))
    shape = Shape.polygon([(-run, 0), (0, -height), (run, 0)])
    return holder(StaticBody2D(shape=shape), block(-2000, 0, 4000, 16))


def ticks(tree, count):
    """Play ticks, stopping after each."""
    for tick in range(count):
        tree.step()
        yield tick
