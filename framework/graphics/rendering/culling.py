"""`Culling`: which of the table's rows are in or near the view."""

from __future__ import annotations

from typing import Any

import numpy as np

from framework.core.rect import Rect2
from framework.graphics.rendering.stage import Stage
from framework.graphics.rendering.table import Rows, Table, pick

_MARGIN = 0.08  # of the view's longer side; culling is done again when the camera has used it up


class Culling:
    """Keeps the table's `near`. It may hold too much, but never too little."""

    def __init__(self, stage: Stage) -> None:
        self.region = Rect2()  # of the world: the view and its margin
        self._stage = stage
        self._far_movers: Rows | None = None
        self._movers: Rows | None = None  # what `_far_movers` was picked from

    def cull_all(self, view: Rect2) -> None:
        self.region = view.grow(_MARGIN * max(view.size))
        self.cull(slice(self._stage.table.count))

    def cull(self, rows: Rows | slice) -> None:
        self._stage.table.near[rows] = self._are_near(rows)
        self._movers = None

    def admit_movers(self) -> bool:
        """Take in whatever has moved near, and say whether anything has."""
        table, movers = self._stage.table, self._stage.poses.affected
        if self._far_movers is None or movers is not self._movers:
            self._movers = movers
            self._far_movers = movers[~table.near[movers] & (table.reach[movers] >= 0)]
        if not len(far := self._far_movers) or not (arrived := self._are_near(far)).any():
            return False
        table.near[far[arrived]] = True
        self._far_movers = far[~arrived]
        return True

    def _are_near(self, rows: Rows | slice) -> Any:
        table = self._stage.table
        reach = pick(table.reach, rows)
        elsewhere = (pick(table.canvas, rows) | pick(table.parallax, rows)) != 0
        return (may_touch(table, rows, reach, self.region) | elsewhere) & (reach >= 0)


def may_touch(table: Table, rows: Rows | slice, reach: Any, region: Rect2) -> Any:
    """For each row, whether what lies within `reach` of it may be in a region of its canvas.

    Frames between two ticks show a node anywhere on its way, and at any size between.
    """
    now, before = pick(table.now, rows), pick(table.before, rows)
    (left, top), (right, bottom) = region.position, region.end
    with np.errstate(all="ignore"):  # what has flown off to infinity is just not near
        stretch = np.sqrt(np.maximum(_squared_length(now[2:]), _squared_length(before[2:])))
        radius = reach * (stretch + 1e-6)
        inside = np.minimum(now[0], before[0]) - radius <= right
        inside &= np.maximum(now[0], before[0]) + radius >= left
        inside &= np.minimum(now[1], before[1]) - radius <= bottom
        inside &= np.maximum(now[1], before[1]) + radius >= top
    return inside


def _squared_length(columns: Any) -> Any:
    return np.einsum("ij,ij->j", columns, columns)
