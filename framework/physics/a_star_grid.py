"""`AStarGrid2D`: the shortest ways between the cells of a grid."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from framework.core.properties import Choice, Configurable, watched
from framework.core.rect import Rect2
from framework.core.vector import Pair, Vec2
from framework.physics.path_search import Step, label_regions, nearest_cell, search

Cell: TypeAlias = tuple[int, int]

MAX_CELLS = 2**24
_BEFORE_LABELLING = 2000  # cells; a longer search first makes sure that there is a way


class DiagonalMode(Choice):
    """When a path may step diagonally, by the two cells beside the step."""

    ALWAYS = 0
    NEVER = 1
    AT_LEAST_ONE_WALKABLE = 2
    ONLY_IF_NO_OBSTACLES = 3


class Heuristic(Choice):
    """A way to measure distance."""

    EUCLIDEAN = 0
    MANHATTAN = 1
    OCTILE = 2
    CHEBYSHEV = 3


_DISTANCES: dict[Heuristic, Callable[[int, int], float]] = {
    Heuristic.EUCLIDEAN: math.hypot,
    Heuristic.MANHATTAN: lambda a, b: a + b,
    Heuristic.OCTILE: lambda a, b: a * (2**0.5 - 1) + b if a < b else b * (2**0.5 - 1) + a,
    Heuristic.CHEBYSHEV: max,
}
_MOST_SOLID = {  # of the two cells beside a diagonal step
    DiagonalMode.ALWAYS: 2,
    DiagonalMode.AT_LEAST_ONE_WALKABLE: 1,
    DiagonalMode.ONLY_IF_NO_OBSTACLES: 0,
}


class AStarGrid2D(Configurable):
    """Finds paths on a grid of cells, each of which is solid or has a weight."""

    DIAGONAL_MODE_ALWAYS, DIAGONAL_MODE_NEVER = DiagonalMode.ALWAYS, DiagonalMode.NEVER
    DIAGONAL_MODE_AT_LEAST_ONE_WALKABLE = DiagonalMode.AT_LEAST_ONE_WALKABLE
    DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES = DiagonalMode.ONLY_IF_NO_OBSTACLES
    HEURISTIC_EUCLIDEAN, HEURISTIC_MANHATTAN = Heuristic.EUCLIDEAN, Heuristic.MANHATTAN
    HEURISTIC_OCTILE, HEURISTIC_CHEBYSHEV = Heuristic.OCTILE, Heuristic.CHEBYSHEV

    cell_size: Vec2 = watched(Vec2.ONE)
    offset: Vec2 = watched(Vec2.ZERO)  # the position of the cell (0, 0)
    diagonal_mode: DiagonalMode = watched(DiagonalMode.ALWAYS, "_changed_")
    default_compute_heuristic: Heuristic = watched(Heuristic.EUCLIDEAN)  # what a step costs
    default_estimate_heuristic: Heuristic | None = watched(None)  # by default the exact one

    _left_ = _top_ = _columns_ = _rows_ = _edition_ = 0
    _solid_ = bytearray(b"\1" * 4)  # row by row, inside a solid rim
    _weights_: dict[int, float] = {}
    _lightest_ = 1.0  # no weight is less, so estimates that are scaled by it are never too high
    _labels_: NDArray[np.intp] | None = None

    @staticmethod
    def from_layer(layer: Any, **settings: Any) -> AStarGrid2D:
        """A grid that follows a tile layer's collision, and gives paths in the world's pixels."""
        from framework.physics.layer_grid import LayerGrid

        return LayerGrid(layer, **settings)

    @property
    def region(self) -> Rect2:
        """The first column and row, and how many there are. Cells keep their state as it grows."""
        self.update()
        return Rect2(self._left_, self._top_, self._columns_, self._rows_)

    @region.setter
    def region(self, region: Sequence[float]) -> None:
        left, top, columns, rows = map(int, region)
        if min(columns, rows) < 0 or columns * rows > MAX_CELLS:
            raise ValueError(f"a region has 0 to {MAX_CELLS:,} cells, not {columns} x {rows}")
        old = self._cells_(), self._left_, self._top_
        weights = {self._cell_(index): weight for index, weight in self._weights_.items()}
        self._left_, self._top_, self._columns_, self._rows_ = left, top, columns, rows
        self._solid_ = bytearray(np.pad(np.zeros((rows, columns), np.uint8), 1, constant_values=1))
        self._paste_(*old)
        self._weights_ = {self._index_(c): w for c, w in weights.items() if self._holds_(*c)}

    def update(self) -> None:
        """Accepted for code from Godot. Every change takes effect at once."""

    def clear(self) -> None:
        self.region = Rect2()

    def is_in_bounds(self, x: int, y: int) -> bool:
        self.update()
        return self._holds_(x, y)

    def is_in_boundsv(self, cell: Pair) -> bool:
        return self.is_in_bounds(math.floor(cell[0]), math.floor(cell[1]))

    def is_point_solid(self, cell: Pair) -> bool:
        self.update()
        return bool(self._solid_[self._index_(cell)])

    def set_point_solid(self, cell: Pair, solid: bool = True) -> None:
        if self.is_point_solid(cell) != bool(solid):
            self._solid_[self._index_(cell)] = bool(solid)
            self._changed_()

    def fill_solid_region(self, region: Sequence[float], solid: bool = True) -> None:
        left, top, columns, rows = self._clip_(region)
        self._paste_(np.full((rows, columns), bool(solid)), left, top)

    def get_point_weight_scale(self, cell: Pair) -> float:
        self.update()
        return self._weights_.get(self._index_(cell), 1.0)

    def set_point_weight_scale(self, cell: Pair, weight: float) -> None:
        """Multiply the cost of stepping into a cell."""
        self.update()
        self._index_(cell)  # raises if it is outside
        self.fill_weight_scale_region((math.floor(cell[0]), math.floor(cell[1]), 1, 1), weight)

    def fill_weight_scale_region(self, region: Sequence[float], weight: float) -> None:
        if not 0 <= weight < math.inf:
            raise ValueError(f"a weight is a finite number, 0 or more, not {weight}")
        left, top, columns, rows = self._clip_(region)
        for row in range(top, top + rows) if columns else ():
            first = self._index_((left, row))
            self._weights_.update(dict.fromkeys(range(first, first + columns), weight))
        self._lightest_, self._edition_ = min(self._lightest_, weight), self._edition_ + 1

    def get_point_position(self, cell: Pair) -> Vec2:
        return self.offset + self.cell_size * cell

    def get_nearest_cell(self, point: Pair) -> Cell:
        """The cell of the region that is nearest a position."""
        region = self.region
        x, y = self._cell_at_(point).clamp(region.position, region.end - (1, 1))
        return int(x), int(y)

    def get_point_path(
        self, start: Pair, goal: Pair, allow_partial_path: bool = False
    ) -> list[Vec2]:
        """The positions of the cells of `get_id_path`."""
        return list(map(self.get_point_position, self.get_id_path(start, goal, allow_partial_path)))

    def get_id_path(self, start: Pair, goal: Pair, allow_partial_path: bool = False) -> list[Cell]:
        """The cells of the cheapest way, both ends included; or none, if there is no way.

        With `allow_partial_path` it then leads to the cell nearest the goal that can be reached.
        """
        self.update()
        first, last = self._index_(start), self._index_(goal)
        if self._solid_[first] or (self._solid_[last] and not allow_partial_path):
            return []
        path, width = None, self._columns_ + 2
        if self._labels_ is None:
            end = nearest_cell(np.frombuffer(self._solid_, np.uint8), width, last, 0)
            path = self._search_(first, end, _BEFORE_LABELLING)
        if path is None or (allow_partial_path and not path):
            labels = self._regions_()
            if labels[first] != labels[last] and not allow_partial_path:
                return []
            end = nearest_cell(labels, width, last, labels[first])
            path = self._search_(first, end, len(labels))
        return [self._cell_(index) for index in path or ()]

    def _cell_at_(self, point: Pair) -> Vec2:
        return ((Vec2(*point) - self.offset) / self.cell_size).round()

    def _search_(self, first: int, last: int, most_cells: int) -> list[int] | None:
        width, mode = self._columns_ + 2, self.diagonal_mode
        steps: list[Step] = [(offset, 1.0, 0, 0, 0) for offset in (1, -1, width, -width)]
        measure = self.default_compute_heuristic
        if mode in _MOST_SOLID:
            length, most = _DISTANCES[measure](1, 1), _MOST_SOLID[mode]
            steps += [(x + y, length, x, y, most) for x in (1, -1) for y in (width, -width)]
            exact = Heuristic.OCTILE if measure is Heuristic.EUCLIDEAN else measure
        else:
            exact = Heuristic.MANHATTAN
        distance, scale = _DISTANCES[self.default_estimate_heuristic or exact], self._lightest_
        row, column = divmod(last, width)

        def estimate(cell: int) -> float:
            return scale * distance(abs(cell % width - column), abs(cell // width - row))

        return search(self._solid_, self._weights_, steps, estimate, first, last, most_cells)

    def _regions_(self) -> NDArray[np.intp]:
        if self._labels_ is None:
            squeezes = self.diagonal_mode is DiagonalMode.ALWAYS
            self._labels_ = label_regions(self._solid_, self._columns_ + 2, squeezes)
        return self._labels_

    def _changed_(self) -> None:
        self._labels_, self._edition_ = None, self._edition_ + 1

    def _cells_(self) -> NDArray[np.uint8]:
        return np.frombuffer(self._solid_, np.uint8).reshape(self._rows_ + 2, -1)[1:-1, 1:-1]

    def _paste_(self, block: NDArray[Any], left: int, top: int) -> None:
        """Make cells solid or free from an array, as far as it lies in the region."""
        x, y, (rows, columns) = left - self._left_, top - self._top_, block.shape
        into = self._cells_()[max(y, 0) : max(y + rows, 0), max(x, 0) : max(x + columns, 0)]
        into[:] = block[max(-y, 0) :, max(-x, 0) :][: into.shape[0], : into.shape[1]]
        self._changed_()

    def _clip_(self, region: Sequence[float]) -> list[int]:
        return [int(value) for value in self.region.intersection(Rect2(*region))]

    def _holds_(self, x: int, y: int) -> bool:
        return 0 <= x - self._left_ < self._columns_ and 0 <= y - self._top_ < self._rows_

    def _index_(self, cell: Pair) -> int:
        x, y = math.floor(cell[0]), math.floor(cell[1])
        if not self._holds_(x, y):
            region = self._left_, self._top_, self._columns_, self._rows_
            raise IndexError(f"the cell {x, y} is outside the grid, whose region is {region}")
        return (y - self._top_ + 1) * (self._columns_ + 2) + x - self._left_ + 1

    def _cell_(self, index: int) -> Cell:
        row, column = divmod(index, self._columns_ + 2)
        return column - 1 + self._left_, row - 1 + self._top_
