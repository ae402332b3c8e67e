"""`ChunkMap`: ground, pickups, hazards and scenery, written as one picture in text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, NamedTuple

from framework.core.node2d import Node2D
from framework.core.vector import Vec2
from framework.graphics.tiles.tile_set import TileSet
from framework.kit.endless.legend import EMPTY, ChunkLegend, ChunkThing

_TERRAIN = "#"
_MOST_CELLS = 100_000
_WITHIN_CELL = {"center": (0.5, 0.5), "foot": (0.5, 1), "top": (0.5, 0), "fill": (0, 0)}


class _Spot(NamedTuple):
    thing: ChunkThing
    column: int
    row: int
    columns: int = 1
    rows: int = 1


class ChunkMap(Node2D):
    """A tile layer and the things on it, from rows of text. Its position is its top left.

    It gets the children `Wall`, `Behind`, `Ground` and `Things`, ahead of its own.
    """

    legend: ChunkLegend  # says what the characters mean
    rows: list[str] = []  # a character for each cell; `.` and space are empty
    back: list[str] = []  # the back wall, likewise
    seed: int = 0  # picks among the variants of tiles and things

    _is_begun_ = False

    def problems(self) -> Iterator[str]:
        legend = self.legend
        if not (self.rows and self.rows[0]):
            yield 'rows is empty; draw the chunk, as in ["..o..", "#####"]'
        elif len(self.rows) * len(self.rows[0]) > _MOST_CELLS:
            yield f"rows has more than {_MOST_CELLS:,} cells; use a TileMapLayer"
        else:
            yield from self._misprints_("rows", self.rows, legend.ground, legend.things)
            if legend.wall is not None:
                yield from self._misprints_("back", self.back, legend.wall, legend.wall_things)
            elif self.back:
                yield 'back needs a legend that has a "wall"'

    def _misprints_(
        self, label: str, rows: list[str], tile_set: TileSet, things: Mapping[str, ChunkThing]
    ) -> Iterator[str]:
        known = [name for name in (*tile_set.tiles, *things) if len(name) == 1]
        width, told = len(self.rows[0]), {*known, *EMPTY}
        for index, row in enumerate(rows):
            if len(row) != width:
                yield f"{label}[{index}] has {len(row)} characters, and rows[0] has {width}"
            for name in sorted(set(row) - told):
                told.add(name)
                place = f'{label}[{index}] has "{name}" as its character {row.index(name) + 1}'
                yield f"{place}, which the legend lacks; it has {' '.join(known)}"

    def _ready_(self) -> None:
        for _ in self._build_():
            pass

    def _build_(self) -> Iterator[None]:
        """Make the children, pausing after each so that the work can be spread over ticks."""
        if self._is_begun_ or self.has_node("Ground"):  # as a duplicate has
            return
        self._is_begun_ = True
        legend, chance = self.legend, Random(self.seed)
        behind, things = Node2D("Behind"), Node2D("Things")
        parts = [behind, legend._layer_("Ground", legend.ground, self.rows, self.seed), things]
        spots = [*self._scattered_(), *_spots(self.rows, legend.things)]
        if self.back and legend.wall is not None:
            covered = str.maketrans(dict.fromkeys(legend.wall_things, _TERRAIN))
            back = [row.translate(covered) for row in self.back]
            parts.insert(0, wall := legend._layer_("Wall", legend.wall, back, self.seed))
            wall.collision_enabled = False
            spots[:0] = _spots(self.back, legend.wall_things)
        for index, part in enumerate(parts):
            self.add_child(part)
            self.move_child(part, index)
            yield
        for spot in spots:
            if chance.random() < spot.thing.chance:
                holder = behind if spot.thing.behind else things
                holder.add_child(self._made_(spot, chance), force_readable_name=True)
                yield

    def _sketch_(self) -> None:
        """Make only what decides its edges, outside any tree."""
        legend, width = self.legend, len(self.rows[0])
        self.add_child(legend._layer_("Ground", legend.ground, self.rows, 0))
        for spot in _spots(self.rows, legend.things):
            if spot.column == 0 or spot.column + spot.columns == width:
                self.add_child(self._made_(spot, Random(0)))

    def _scattered_(self) -> Iterator[_Spot]:
        if (scatter := self.legend.scatter) is not None:
            for row, (above, below) in enumerate(zip(self.rows, self.rows[1:], strict=False)):
                for column, name in enumerate(below):
                    if name == _TERRAIN and above[column] in EMPTY:
                        yield _Spot(scatter, column, row)

    def _made_(self, spot: _Spot, chance: Random) -> Any:
        thing, cell = spot.thing, self.legend.ground.tile_size
        node: Any = chance.choice(thing.scenes).instantiate()
        place = Vec2(spot.column, spot.row) + _WITHIN_CELL[thing.at]
        node.position += place * cell + thing.offset
        if thing.at == "fill":
            node.size = Vec2(spot.columns * cell.x, thing.height or spot.rows * cell.y)
        return node


def _spots(rows: list[str], things: Mapping[str, ChunkThing]) -> Iterator[_Spot]:
    """The things in some rows. One that fills takes the bounds of the cells that touch."""
    waiting = {
        (column, row): name
        for row, text in enumerate(rows)
        for column, name in enumerate(text)
        if name in things
    }
    for cell in list(waiting):
        if (name := waiting.pop(cell, None)) is None:
            continue
        block = [cell]
        for i, j in block if things[name].at == "fill" else ():  # which grows
            for near in ((i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)):
                if waiting.get(near) == name:
                    del waiting[near]
                    block.append(near)
        across, down = zip(*block, strict=True)
        left, top = min(across), min(down)
        yield _Spot(things[name], left, top, max(across) - left + 1, max(down) - top + 1)
