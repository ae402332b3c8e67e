"""`ChunkLegend` and `ChunkThing`: what the characters of a `ChunkMap` stand for."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

import numpy as np

from framework.core.bounds import Positive, Share
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.resource import Resource
from framework.core.vector import Vec2
from framework.graphics.tiles.layer import TileMapLayer
from framework.graphics.tiles.looks import Looks
from framework.graphics.tiles.tile_set import TileSet
from framework.kit.checks import root_class_of
from framework.scene.packed import PackedScene

EMPTY = ". "


class ChunkThing(Resource):
    """A scene that a character stands for."""

    scenes: list[PackedScene]  # one of them is picked by chance
    # Where in the cell its origin goes. With "fill", a block of cells is one thing with a `size`.
    at: Literal["center", "foot", "top", "fill"] = "center"
    offset: Vec2 = Vec2.ZERO  # pixels from there
    height: Positive | None = None  # of what fills, such as a bridge; by default that of its cells
    behind: bool = False  # whether the ground covers it
    chance: Share = 1.0  # that it is there at all

    def problems(self) -> Iterator[str]:
        if not self.scenes:
            yield "scenes is empty; list one or more"
        for index, scene in enumerate(self.scenes):
            if (kind := root_class_of(scene)) is None:
                continue
            if not issubclass(kind, Node2D):
                yield f"scenes[{index}] has a {kind.__name__} as its root; it needs a Node2D"
            elif self.at == "fill" and not hasattr(kind, "size"):
                yield f'scenes[{index}] cannot "fill": its root, a {kind.__name__}, has no size'


class ChunkLegend(Resource):
    """The tiles and things of chunk maps. Another legend gives the same maps another look."""

    ground: TileSet  # its tiles with one-character names can be used in `rows`
    wall: TileSet | None = watched(None)  # likewise, for `back`
    things: dict[str, ChunkThing] = watched({})  # by character
    wall_things: dict[str, ChunkThing] = watched({})  # likewise, for `back`; each covers a "#"
    scatter: ChunkThing | None = watched(None)  # goes in each empty cell that is over a "#"

    def problems(self) -> Iterator[str]:
        for label, tile_set in (("things", self.ground), ("wall_things", self.wall)):
            for name in getattr(self, label):
                if len(name) != 1 or name in EMPTY:
                    yield f'{label}["{name}"] needs a name of one character, other than "." or " "'
                elif tile_set is not None and name in tile_set.tiles:
                    yield f'{label}["{name}"] has the name of a tile; give it another'

    def _layer_(self, name: str, tile_set: TileSet, rows: list[str], seed: int) -> TileMapLayer:
        """A layer whose terrain runs on into the next chunk's. Other characters stay empty."""
        names = [".", *(each for each in tile_set.tiles if len(each) == 1)]
        index_of = {each: index for index, each in enumerate(names)}
        layer = TileMapLayer(name, tile_set=tile_set, seed=seed)
        layer.terrain_continues = ["left", "right", "bottom", "top"]
        layer.set_cells(np.array([[index_of.get(c, 0) for c in row] for row in rows]), names)
        # Every layer has the same names in the same order, so its pictures are worked out once.
        if tile_set not in self._looks_:
            self._looks_[tile_set] = layer._looks_for_(tile_set)
        layer._looks_ = self._looks_[tile_set]
        return layer

    @cached_property
    def _looks_(self) -> dict[TileSet, Looks]:
        return {}
