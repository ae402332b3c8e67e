"""A* over a grid that is flat, and has a solid rim so that no step needs a check of its bounds."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from heapq import heappop, heappush
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# A step's offset and cost, the offsets of the two cells beside it, and how many may be solid.
Step: TypeAlias = tuple[int, float, int, int, int]

_SEARCHED = 2  # marks a cell, as 1 marks a solid one
_DIGITS = 1e6  # costs are compared as whole numbers, so that equal ways really tie


def search(
    solid: bytearray,
    weights: Mapping[int, float],
    steps: Sequence[Step],
    estimate: Callable[[int], float],
    start: int,
    goal: int,
    most_cells: int,
) -> list[int] | None:
    """The cheapest way; empty if there is none, and None after looking at `most_cells`."""
    costs, came_from, closed = {start: 0.0}, {start: start}, bytearray(solid)
    frontier = [(0, 0.0, start)]
    while frontier:
        cell = heappop(frontier)[2]
        if cell == goal:
            path = [cell]
            while cell != start:
                path.append(cell := came_from[cell])
            return path[::-1]
        if closed[cell] == _SEARCHED:
            continue
        if (most_cells := most_cells - 1) < 0:
            return None
        closed[cell], so_far = _SEARCHED, costs[cell]
        for offset, length, one, other, most_solid in steps:
            near = cell + offset
            if closed[near] or (one and solid[cell + one] + solid[cell + other] > most_solid):
                continue
            cost = so_far + (length * weights[near] if near in weights else length)
            if near not in costs or cost < costs[near] - 1e-9:
                costs[near], came_from[near], left = cost, cell, estimate(near)
                heappush(frontier, (int((cost + left) * _DIGITS + 0.5), left, near))
    return []


def nearest_cell(values: NDArray[Any], width: int, cell: int, wanted: int) -> int:
    """The nearest cell that has a value, which some cell must. It looks ever further around."""
    if values[cell] == wanted:
        return cell
    grid, (row, column), reach = values.reshape(-1, width), divmod(cell, width), 4
    while True:
        top, left = max(row - reach, 0), max(column - reach, 0)
        rows, columns = (grid[top : row + reach + 1, left : column + reach + 1] == wanted).nonzero()
        apart = (rows + top - row) ** 2 + (columns + left - column) ** 2
        if len(apart) and apart[best := apart.argmin()] <= reach**2:
            return int((rows[best] + top) * width + columns[best] + left)
        reach *= 4


def label_regions(solid: bytearray, width: int, through_corners: bool) -> NDArray[np.intp]:
    """A number for each cell, which is the same for cells that connect, and 0 for solid ones."""
    free = np.frombuffer(solid, np.uint8) == 0
    runs = (free & ~np.roll(free, 1)).cumsum() * free
    offsets = (width - 1, width, width + 1) if through_corners else (width,)
    links = [np.stack((runs[:-offset], runs[offset:])) for offset in offsets]
    upper, lower = np.concatenate([link[:, link.all(axis=0)] for link in links], axis=1)
    labels = np.arange(runs.max() + 1)
    while (apart := upper != lower).any():
        upper, lower = upper[apart], lower[apart]
        np.minimum.at(labels, np.maximum(upper, lower), np.minimum(upper, lower))
        while ((shorter := labels[labels]) != labels).any():
            labels = shorter
        upper, lower = labels[upper], labels[lower]
    regions: NDArray[np.intp] = labels[runs]
    return regions
