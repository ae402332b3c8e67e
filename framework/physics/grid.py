"""`TileGrid`: a tile layer's cells, as physics sees them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framework.core.vector import Vec2
from framework.physics.shape import Shape


class TileShape(NamedTuple):
    """A tile's collision, measured from the cell's top left corner."""

    shape: Shape
    one_way: bool


class _RowBits(dict[int, int]):
    """For each row, a bit for every column whose tile is of some sort. Made on first use."""

    def __init__(self, cells: NDArray[np.uint16], sort: list[bool]) -> None:
        self._cells, self._sort = cells, np.array(sort)

    def __missing__(self, row: int) -> int:
        if not 0 <= row < len(self._cells):
            return 0
        packed = np.packbits(self._sort[self._cells[row]], bitorder="little")
        bits = self[row] = int.from_bytes(packed.tobytes(), "little")
        return bits


class TileGrid:
    """Cells, each an index into `shapes`. `corner` is where the first one's top left lies."""

    def __init__(
        self,
        cells: NDArray[np.uint16],
        shapes: Sequence[TileShape | None],
        tile_size: Vec2,
        corner: Vec2,
    ) -> None:
        self.cells, self.shapes, self.corner = cells, shapes, corner
        self.tile_width, self.tile_height = tile_size
        self.row_count, self.column_count = cells.shape
        top_side = {(0.0, 0.0), (tile_size.x, 0.0)}
        whole = top_side | {tuple(tile_size), (0.0, tile_size.y)}
        self.occupied = _RowBits(cells, [tile is not None for tile in shapes])
        self.flat = _RowBits(
            cells, [t is not None and set(t.shape.points) == whole for t in shapes]
        )

    def row_changed(self, row: int) -> None:
        self.occupied.pop(row, None)
        self.flat.pop(row, None)

    def within(
        self, left: float, top: float, right: float, bottom: float
    ) -> Iterator[tuple[TileShape, float, float]]:
        """The tiles that a box meets, each with its cell's top left corner."""
        (x, y), width, height = self.corner, self.tile_width, self.tile_height
        first = max(math.floor((left - x) / width), 0)
        last = min(math.floor((right - x) / width), self.column_count - 1)
        if first > last:
            return
        span = (2 << (last - first)) - 1
        last_row = min(math.floor((bottom - y) / height), self.row_count - 1)
        for row in range(max(math.floor((top - y) / height), 0), last_row + 1):
            bits, column = self.occupied[row] >> first & span, first
            while bits:
                skipped = (bits & -bits).bit_length()
                bits >>= skipped
                column += skipped
                if tile := self.shapes[self.cells.item(row, column - 1)]:
                    yield tile, x + (column - 1) * width, y + row * height
