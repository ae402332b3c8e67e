"""`TileSet` and `Tile`: what the characters in a tile layer's `rows` stand for."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, NamedTuple

import numpy as np

from framework.core.bounds import Limit
from framework.core.color import Color
from framework.core.properties import choose, watched
from framework.core.rect import Rect2
from framework.core.resource import Resource
from framework.core.vector import Vec2
from framework.graphics.quads import flipped
from framework.graphics.texture import MAX_SIDE, Texture2D
from framework.physics.grid import TileShape
from framework.physics.shape import Shape

EMPTY = ". "

_PLAIN = {"solid": Color("#6b7694"), "one_way": Color("#b08850"), "none": Color("#3b4260")}
_PLAIN_COLUMNS = 16


class TileCollision(NamedTuple):
    """`"none"`, `"solid"`, `"one_way"`, or a polygon measured from the tile's top left."""

    kind: str
    polygon: Shape | None = None

    @classmethod
    def from_data(cls, data: Any) -> TileCollision:
        if isinstance(data, list | tuple):
            return cls("solid", Shape.from_data({"polygon": data}))
        if not isinstance(data, str):
            raise ValueError('expected "solid", "one_way", "none" or a list of corners')
        return cls(choose({kind: kind for kind in _PLAIN}, data))

    @classmethod
    def coerce(cls, value: Any) -> TileCollision:
        return cls.from_data(value)

    def to_data(self) -> object:
        return self.kind if self.polygon is None else self.polygon.points


class Tile(Resource):
    """One tile of a tile set."""

    at: Vec2 | None = watched(None)  # its column and row on the sheet; without it, it is not seen
    collision: TileCollision = watched(TileCollision("none"))  # "solid", "one_way" or a polygon
    one_way: bool = False  # makes a polygon stop only what comes from above
    flip_h: bool = False  # mirrors the picture and the polygon
    flip_v: bool = False

    def problems(self) -> Iterator[str]:
        if self.at is not None and self.at != self.at.floor().abs():
            yield "at is a column and a row on the sheet, in whole numbers from 0"
        if self.one_way and self.collision.kind == "none":
            yield 'one_way needs a "collision" to apply to'

    def outline(self, size: Vec2) -> list[Vec2]:
        """The corners of its collision, or else of its cell."""
        if self.collision.polygon is None:
            return Rect2(0.0, 0.0, *size).corners()
        return [
            Vec2(size.x - x if self.flip_h else x, size.y - y if self.flip_v else y)
            for x, y in self.collision.polygon.points
        ]

    def is_one_way(self) -> bool:
        return self.one_way or self.collision.kind == "one_way"


class Sheet(NamedTuple):
    """A tile set's picture, and each visible tile's part of it."""

    texture: Texture2D
    sources: dict[str, Rect2]


class TileSet(Resource):
    """Tiles by the character that stands for each. Without a texture they are plain blocks.

    A layer reads its tile set once, so to change one, assign a new one.
    """

    texture: Texture2D | None = watched(None)
    tile_size: Vec2 = watched(Vec2(16.0, 16.0))
    margin: Annotated[int, Limit(ge=0)] = 0  # pixels around the sheet
    separation: Annotated[int, Limit(ge=0)] = 0  # pixels between its tiles
    tiles: dict[str, Tile] = watched({})

    def problems(self) -> Iterator[str]:
        if self.tile_size != self.tile_size.floor().clampf(1, MAX_SIDE // _PLAIN_COLUMNS):
            yield f"tile_size is in whole pixels, from 1 to {MAX_SIDE // _PLAIN_COLUMNS}"
            return
        cell = Rect2(0.0, 0.0, *self.tile_size)
        for symbol, tile in self.tiles.items():
            name = f'tiles["{symbol}"]'
            if len(symbol) != 1 or symbol in EMPTY:
                yield f'{name} needs a name of one character, other than "." and space'
            if not cell.encloses(Rect2.around(tile.outline(self.tile_size))):
                yield f"{name} has a collision polygon that leaves the tile; [0, 0] is its top left"
            if self.texture and tile.at is not None:
                if not Rect2(0, 0, *self.texture.get_size()).encloses(self._region(tile.at)):
                    size = f"{self.texture.width} x {self.texture.height}"
                    yield f'{name} is outside the {size} texture; "at" counts tiles, not pixels'

    def _region(self, at: Vec2) -> Rect2:
        corner = at * (self.tile_size + (self.separation,) * 2) + (self.margin,) * 2
        return Rect2(*corner, *self.tile_size)

    @cached_property
    def shapes(self) -> dict[str, TileShape]:
        """The collision of each tile that has one."""
        return {
            symbol: TileShape(Shape.polygon(tile.outline(self.tile_size)), tile.is_one_way())
            for symbol, tile in self.tiles.items()
            if tile.collision.kind != "none"
        }

    @cached_property
    def sheet(self) -> Sheet:
        if self.texture is None:
            return self._plain_sheet()
        sources = {
            symbol: flipped(self._region(tile.at), tile.flip_h, tile.flip_v)
            for symbol, tile in self.tiles.items()
            if tile.at is not None
        }
        return Sheet(self.texture, sources)

    def _plain_sheet(self) -> Sheet:
        from framework.graphics.blocks import block_pixels

        width, height = map(int, self.tile_size)
        columns, rows = min(len(self.tiles), _PLAIN_COLUMNS), len(self.tiles) // _PLAIN_COLUMNS + 1
        pixels = np.zeros((rows * height, max(columns, 1) * width, 4), np.uint8)
        sources: dict[str, Rect2] = {}
        for index, (symbol, tile) in enumerate(self.tiles.items()):
            u, v = index % _PLAIN_COLUMNS * width, index // _PLAIN_COLUMNS * height
            outline = tile.outline(self.tile_size)
            if tile.is_one_way() and tile.collision.polygon is None:
                outline = Rect2(0, 0, width, max(height // 4, 1)).corners()
            color = _PLAIN["one_way" if tile.is_one_way() else tile.collision.kind]
            pixels[v : v + height, u : u + width] = block_pixels(outline, width, height, color)
            sources[symbol] = Rect2(u, v, width, height)
        return Sheet(Texture2D(pixels), sources)
