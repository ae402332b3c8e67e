"""`TileGrid`: a tile layer's cells, as physics sees them."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil, floor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.physics.shape import Shape

_MOST_SCREENED = 4  # cells a side
_MOST_REMEMBERED = 64  # edits; after more, any cell may have changed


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
        self.occupied: dict[int, int] = _RowBits(cells, self._solid)
        self.flat = _RowBits(cells, self._whole)
        self.edits = 0
        self._edited: deque[Rect2] = deque(maxlen=_MOST_REMEMBERED)  # where, latest first

    def cell_changed(self, column: int, row: int) -> None:
        self._block_changed(column, row, 1, 1)

    def _block_changed(self, column: int, row: int, columns: int, rows: int) -> None:
        size = Vec2(self.tile_width, self.tile_height)
        self.edits += 1
        self._edited.appendleft(Rect2(self.corner + size * (column, row), size * (columns, rows)))
        for each in range(row, row + rows):
            self.occupied.pop(each, None)
            self.flat.pop(each, None)

    def get_rect(self) -> Rect2:
        size = self.column_count * self.tile_width, self.row_count * self.tile_height
        return Rect2(*self.corner, *size)

    def edited_since(self, edits: int) -> list[Rect2]:
        """Boxes around all that has changed since `edits` had that value."""
        count = self.edits - edits
        return list(self._edited)[:count] if 0 <= count <= len(self._edited) else [self.get_rect()]

    def within(
        self, left: float, top: float, right: float, bottom: float
    ) -> Iterator[tuple[int, float, float]]:
        """The tiles that a box meets: each one's index in `shapes`, and its cell's top left."""
        (x, y), width, height = self.corner, self.tile_width, self.tile_height
        first, last, row, lowest = self._cells_under(left, top, right, bottom)
        span, occupied, cell = (2 << (last - first)) - 1, self.occupied, self.cells.item
        while row <= lowest:
            bits, column = occupied[row] >> first & span, first - 1
            while bits:
                skipped = (bits & -bits).bit_length()
                bits >>= skipped
                column += skipped
                yield cell(row, column), x + column * width, y + row * height
            row += 1

    def count_within(self, left: float, top: float, right: float, bottom: float) -> int:
        """How many cells that a box meets are not empty."""
        first, last, upper, lower = self._cells_under(left, top, right, bottom)
        span, occupied = (2 << (last - first)) - 1, self.occupied
        return sum([(occupied[row] >> first & span).bit_count() for row in range(upper, lower + 1)])

    def _cells_under(
        self, left: float, top: float, right: float, bottom: float
    ) -> tuple[int, int, int, int]:
        """The first and last column, and the same of rows. Outside the grid there are no rows."""
        (x, y), width, height = self.corner, self.tile_width, self.tile_height
        first, last = floor((left - x) / width), floor((right - x) / width)
        upper, lower = floor((top - y) / height), floor((bottom - y) / height)
        if first < 0 or upper < 0 or last >= self.column_count or lower >= self.row_count:
            first, last = max(first, 0), min(last, self.column_count - 1)
            upper, lower = max(upper, 0), min(lower, self.row_count - 1)
        return (first, last, upper, lower) if first <= last else (0, 0, 0, -1)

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


class _SpreadBits(dict[int, int]):
    """The bits of rows, each also set in the cells that its tile may reach into."""

    def __init__(self, bits: dict[int, int], across: int, down: int) -> None:
        self._bits, self._across, self._down = bits, across, down

    def __missing__(self, row: int) -> int:
        bits = 0
        for other in range(row - self._down, row + self._down + 1):
            bits |= self._bits[other]
        for _ in range(self._across):
            bits |= bits << 1 | bits >> 1
        self[row] = bits
        return bits


class _CompoundGrid(TileGrid):
    """For tiles that have several shapes, or reach out of their cells. It has a rim for those."""

    def __init__(
        self,
        cells: NDArray[np.uint16],
        tiles: Sequence[Sequence[TileShape]],
        tile_size: Vec2,
        corner: Vec2,
        rim: tuple[int, int],
    ) -> None:
        firsts = [parts[0] if parts else None for parts in tiles]
        self._source, self._rim = cells, rim
        rimmed = np.pad(cells, [(rim[1], rim[1]), (rim[0], rim[0])]) if any(rim) else cells
        self._plain = TileGrid(rimmed, firsts, tile_size, corner - tile_size * rim)
        shapes = [*firsts, *(part for parts in tiles for part in parts[1:])]
        super().__init__(rimmed, shapes, tile_size, self._plain.corner)
        further = count(len(tiles))
        self._others = [[next(further) for _ in parts[1:]] for parts in tiles]
        if any(rim):
            self._whole[:] = False  # a neighbour may reach over any tile
            self.occupied = _SpreadBits(self._plain.occupied, *rim)

    def cell_changed(self, column: int, row: int) -> None:
        across, down = self._rim
        self.cells[row + down, across : self.column_count - across] = self._source[row]
        self._plain.cell_changed(column + across, row + down)
        self._block_changed(column, row, 2 * across + 1, 2 * down + 1)

    def within(
        self, left: float, top: float, right: float, bottom: float
    ) -> Iterator[tuple[int, float, float]]:
        dx, dy = self._rim[0] * self.tile_width, self._rim[1] * self.tile_height
        for index, x, y in self._plain.within(left - dx, top - dy, right + dx, bottom + dy):
            yield index, x, y
            for other in self._others[index]:
                yield other, x, y

    def screen(self, low: Any, high: Any) -> tuple[Any, Any]:
        reach = complex(self._rim[0] * self.tile_width, self._rim[1] * self.tile_height)
        return super().screen(low - reach, high + reach)


def grid_of(
    cells: NDArray[np.uint16], tiles: Sequence[Sequence[TileShape]], tile_size: Vec2, corner: Vec2
) -> TileGrid:
    """The grid for cells that are indices into `tiles`, each of which is any number of shapes."""
    box = Rect2.around([point for parts in tiles for part in parts for point in part.shape.points])
    beyond = -box.position / tile_size, box.end / tile_size - (1, 1)
    across, down = (max(ceil(max(ends) - 1e-9), 0) for ends in zip(*beyond, strict=True))
    if across or down or max(map(len, tiles)) > 1:
        return _CompoundGrid(cells, tiles, tile_size, corner, (across, down))
    return TileGrid(cells, [parts[0] if parts else None for parts in tiles], tile_size, corner)


def _cells_between(low: Any, high: Any, size: float, count: int) -> tuple[Any, Any]:
    """The first few cells under each span, the last repeated to fill; and which spans have more."""
    first, last = (np.floor(end / size).clip(0, count - 1).astype(np.intp) for end in (low, high))
    steps = np.arange(min((last - first).max() + 1, _MOST_SCREENED))
    return np.minimum(first + steps[:, None], last), last - first >= _MOST_SCREENED
