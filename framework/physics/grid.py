"""`TileGrid`: a tile layer's cells, as physics sees them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import floor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from framework.core.vector import Vec2
from framework.physics.shape import Shape

_MOST_SCREENED = 4  # cells a side


class TileShape(NamedTuple):
    """A tile's collision, measured from the cell's top left corner."""

    shape: Shape
    one_way: bool


class _RowBits(dict[int, int]):
    """For each row, a bit for every column whose tile is of some sort. Made on first use."""

    def __init__(self, cells: NDArray[np.uint16], sort: NDArray[np.bool_]) -> None:
        self._cells, self._sort = cells, sort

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
        self._solid = np.array([tile is not None for tile in shapes])
        self._whole = np.array([t is not None and set(t.shape.points) == whole for t in shapes])
        self.occupied, self.flat = _RowBits(cells, self._solid), _RowBits(cells, self._whole)
        self.edits = 0

    def row_changed(self, row: int) -> None:
        self.edits += 1
        self.occupied.pop(row, None)
        self.flat.pop(row, None)

    def within(
        self, left: float, top: float, right: float, bottom: float
    ) -> Iterator[tuple[int, float, float]]:
        """The tiles that a box meets: each one's index in `shapes`, and its cell's top left."""
        (x, y), width, height = self.corner, self.tile_width, self.tile_height
        first, last = floor((left - x) / width), floor((right - x) / width)
        row, lowest = floor((top - y) / height), floor((bottom - y) / height)
        if first < 0 or row < 0 or last >= self.column_count or lowest >= self.row_count:
            first, last = max(first, 0), min(last, self.column_count - 1)
            row, lowest = max(row, 0), min(lowest, self.row_count - 1)
            if first > last:
                return
        span, occupied, cell = (2 << (last - first)) - 1, self.occupied, self.cells.item
        while row <= lowest:
            bits, column = occupied[row] >> first & span, first - 1
            while bits:
                skipped = (bits & -bits).bit_length()
                bits >>= skipped
                column += skipped
                yield cell(row, column), x + column * width, y + row * height
            row += 1

    def screen(self, low: Any, high: Any) -> tuple[Any, Any]:
        """For many boxes at once: which may meet a tile, and which certainly meet a whole one.

        The boxes' corners are complex numbers.
        """
        low, high = low - complex(*self.corner), high - complex(*self.corner)
        columns, wide = _cells_between(low.real, high.real, self.tile_width, self.column_count)
        rows, tall = _cells_between(low.imag, high.imag, self.tile_height, self.row_count)
        tiles = self.cells[rows[:, None], columns]
        solid, whole = (sort.take(tiles).any(axis=(0, 1)) for sort in (self._solid, self._whole))
        return solid | wide | tall, whole


def _cells_between(low: Any, high: Any, size: float, count: int) -> tuple[Any, Any]:
    """The first few cells under each span, the last repeated to fill; and which spans have more."""
    first, last = (np.floor(end / size).clip(0, count - 1).astype(np.intp) for end in (low, high))
    steps = np.arange(min((last - first).max() + 1, _MOST_SCREENED))
    return np.minimum(first + steps[:, None], last), last - first >= _MOST_SCREENED
