"""`Tile`: one tile's picture, collision, animation, terrain and data."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from framework.core.bounds import Positive
from framework.core.color import Color
from framework.core.properties import choose, watched
from framework.core.rect import Rect2
from framework.core.resource import Resource
from framework.core.vector import Vec2
from framework.graphics.texture import MAX_SIDE, Texture2D
from framework.graphics.tiles.terrain import Layout, face_case
from framework.physics.grid import TileShape
from framework.physics.shape import Shape

_KINDS = {kind: kind for kind in ("solid", "one_way", "none")}


class CustomData(dict[str, Any]):
    """Any JSON values, by name."""

    @classmethod
    def from_data(cls, data: Any) -> CustomData:
        if not isinstance(data, dict):
            raise ValueError('expected an object, such as {"damage": 2}')
        return cls(_copied(data))

    coerce = from_data

    def to_data(self) -> dict[str, Any]:
        return dict(self)


def _copied(value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("numbers have to be finite")
    if isinstance(value, dict):
        return {key: _copied(item) for key, item in value.items()}
    return list(map(_copied, value)) if isinstance(value, list) else value


class TileCollision(NamedTuple):
    """`"none"`, `"solid"`, `"one_way"`, a polygon from the tile's top left, or a list of shapes."""

    kind: str
    polygon: Shape | None = None
    shapes: tuple[TileShape, ...] = ()

    @classmethod
    def from_data(cls, data: Any) -> TileCollision:
        if isinstance(data, str):
            return cls(choose(_KINDS, data))
        if not isinstance(data, list | tuple):
            raise ValueError('expected "solid", "one_way", "none" or a list of corners')
        if data and isinstance(data[0], dict):
            return cls("solid", None, tuple(map(_read_shape, data)))
        return cls("solid", Shape.from_data({"polygon": data}))

    @classmethod
    def coerce(cls, value: Any) -> TileCollision:
        return cls.from_data(value)

    def to_data(self) -> object:
        shapes = [{"polygon": part.shape.points, "one_way": part.one_way} for part in self.shapes]
        return shapes or (self.kind if self.polygon is None else self.polygon.points)


def _read_shape(data: Any) -> TileShape:
    fields = dict(data) if isinstance(data, dict) else {}
    fields.pop("note", None)
    match fields.pop("one_way", False), list(fields.items()):
        case bool(one_way), [("polygon", _)]:
            return TileShape(Shape.from_data(fields), one_way)
        case bool(one_way), [("rect", box)]:
            return TileShape(
                Shape.polygon(Rect2.from_data(list(box) if type(box) is tuple else box).corners()),
                one_way,
            )
    raise ValueError(
        'expected shapes like {"rect": [x, y, w, h]} or {"polygon": [[x, y], ...], "one_way": true}'
    )


class Turn(NamedTuple):
    """One of the eight ways to lay a tile: swap x and y, then mirror."""

    h: bool = False
    v: bool = False
    d: bool = False

    def then(self, other: Turn) -> Turn:
        h, v = (self.v, self.h) if other.d else (self.h, self.v)
        return Turn(h != other.h, v != other.v, self.d != other.d)

    def size(self, size: Vec2) -> Vec2:
        return Vec2(size.y, size.x) if self.d else size

    def point(self, point: Vec2, size: Vec2) -> Vec2:
        """Where a point of a tile of that size goes, from the turned tile's top left."""
        (x, y), (width, height) = self.size(point), self.size(size)
        return Vec2(width - x if self.h else x, height - y if self.v else y)


class Tile(Resource):
    """One tile of a tile set."""

    at: Vec2 | None = watched(None)  # its column and row on the sheet; without it, it is not seen
    sheet: str = ""  # which of the set's `sheets` that is, if not the set's own texture
    texture: Texture2D | None = watched(None)  # an image of its own, in place of `at`
    region: Rect2 | None = watched(None)  # the part of that image to use
    offset: Vec2 = watched(Vec2.ZERO)  # shifts it from the bottom left of its cell
    draw_size: Vec2 | None = watched(None)  # stretches the picture to this size
    color: Color | None = watched(None)  # of its block, in a set without textures
    collision: TileCollision = watched(TileCollision("none"))  # "solid", "one_way" or shapes
    one_way: bool = False  # makes a polygon stop only what comes from above
    flip_h: bool = False  # mirrors the picture and the collision
    flip_v: bool = False  # turns both upside down
    transpose: bool = False  # swaps x and y first; with `flip_h`, that is a quarter turn
    frames: list[str] = []  # animates it through the pictures of these tiles or places
    durations: list[Positive] = [0.1]  # seconds for each frame, or one figure for all
    variants: list[str] = []  # other tiles or places that a cell may show instead
    terrain: Layout | None = None  # how its edges and corners are arranged, from `at` on
    faces: dict[str, list[str]] = {}  # pictures to pick from by what is open, as in "top left"
    joins: list[str] = []  # other tiles toward which its terrain has no edge
    material: str = ""  # what it is made of, as for footsteps
    data: CustomData = watched(CustomData())  # anything else that scripts want to know

    def problems(self) -> Iterator[str]:
        if self.at is not None and self.at != self.at.floor().abs():
            yield "at is a column and a row on the sheet, in whole numbers from 0"
        if self.at is not None and self.texture is not None:
            yield 'texture gives a tile an image of its own, so it cannot have "at" too'
        if self.region is not None and self.texture is None:
            yield 'region needs a "texture" to be a part of'
        if max(map(abs, (*self.offset, *(self.draw_size or ())))) > MAX_SIDE:
            yield f"offset and draw_size are in pixels, up to {MAX_SIDE:,}"
        if self.draw_size is not None and min(self.draw_size) <= 0:
            yield "draw_size has to be above 0"
        if self.one_way and self.collision.kind == "none":
            yield 'one_way needs a "collision" to apply to'
        if len(self.durations) not in (1, len(self.frames) or 1):
            yield f"durations needs one figure, or one for each of the {len(self.frames)} frames"
        if self.joins and not self.is_terrain():
            yield 'joins needs a "terrain" or "faces" to apply to'
        for face, names in self.faces.items():
            try:
                face_case(face)
            except ValueError as error:
                yield f'faces["{face}"]: {error}'
            if not names:
                yield f'faces["{face}"] needs at least one tile or place'

    def get_custom_data(self, name: str, default: Any = None) -> Any:
        return self.material if name == "material" else self.data.get(name, default)

    def is_one_way(self) -> bool:
        return self.one_way or self.collision.kind == "one_way"

    def is_terrain(self) -> bool:
        return bool(self.terrain or self.faces)

    def _turn_(self) -> Turn:
        return Turn(self.flip_h, self.flip_v, self.transpose)

    def _parts_(self, size: Vec2) -> list[TileShape]:
        """Its collision before any turn, for a tile of that size."""
        kind, polygon, shapes = self.collision
        if shapes or kind == "none":
            return [TileShape(shape, one_way or self.one_way) for shape, one_way in shapes]
        return [
            TileShape(polygon or Shape.polygon(Rect2(0, 0, *size).corners()), self.is_one_way())
        ]
