"""`BoxTable`: where every box is, worked out for all of them at once."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from framework.core.columns import Columns, gather
from framework.core.errors import RaytreeError
from framework.core.node import Node
from framework.core.node2d import Node2D

_VACANT = Node2D()
_SPARE_ROWS = 256  # too few to be worth closing up


class BoxTable(Columns):
    """A row for each box and for each of its ancestors; row 0 is the world. Points are complex."""

    parent: Any = np.intp
    local: Any = complex  # the node's own position
    rotation: Any = float
    own_across: Any = complex  # the node's axes, before its rotation
    own_down: Any = complex
    centre: Any = complex  # of the shape's bounds, in the node's space
    half: Any = complex
    team: Any = np.intp
    hits: Any = bool
    hurts: Any = bool
    flies: Any = bool
    runs: Any = bool  # whether pausing lets a projectile move
    turns: Any = bool
    velocity: Any = complex
    gravity: Any = float
    life: Any = float
    mask: Any = np.int64
    before: Any = complex  # the origin at the last step


class Places:
    """Which node each row of a `BoxTable` stands for, and where it is."""

    def __init__(self) -> None:
        self.table = BoxTable()
        self.nodes: list[Any] = []
        self._rows: dict[Node, int] = {}
        self._users: list[int] = []
        self._scales: list[object] = []
        self._skews: list[object] = []
        self.moved: dict[Node2D, None] = {}
        self.watcher = (self.moved,)
        self._polled: dict[Node2D, None] = {}  # which move without saying so
        self._unread: set[int] = set()  # rows that have changed hands
        self.table.parent[self._new_row()] = 0
        # As of the last `locate`: each row's global transform.
        self.origin = self.across = self.down = np.zeros(0, complex)

    def hold(self, node: Node | None) -> int:
        """A node's row, which lasts until it has been dropped as often as it was held."""
        if not isinstance(node, Node2D):
            return 0
        row = self._rows.get(node)
        if row is None:
            parent = self.hold(node._parent_)
            row = self._rows[node] = self._new_row()
            self.nodes[row], self.table.parent[row], self.table.before[row] = node, parent, math.inf
            node._watch_(self.watcher)
            if node._polled_:
                self._polled[node] = None
        self._users[row] += 1
        return row

    def drop(self, row: int) -> None:
        while row:
            self._users[row] -= 1
            if self._users[row]:
                return
            node, self.nodes[row] = self.nodes[row], _VACANT
            node._unwatch_(self.moved)
            del self._rows[node]
            self.moved.pop(node, None)
            self._polled.pop(node, None)
            self._unread.add(row)
            self.table.release((row,))
            self.table.parent[row], row = 0, self.table.parent.item(row)

    def _new_row(self) -> int:
        row = self.table.allocate()
        if row == len(self.nodes):
            self.nodes.append(_VACANT)
            self._users.append(0)
            self._scales.append(None)
            self._skews.append(None)
        self._unread.add(row)
        return row

    def close_up(self) -> None:
        """Once most rows are vacant, move the rest together. Each box's `_slot_` follows."""
        old = self.table
        if old.count < 2 * len(self._rows) + _SPARE_ROWS:
            return
        kept = [0, *self._rows.values()]
        renumbered = np.zeros(old.count, np.intp)
        renumbered[kept] = range(len(kept))
        table = self.table = BoxTable()
        table.extend(len(kept))
        for name in BoxTable.__annotations__:
            getattr(table, name)[: len(kept)] = getattr(old, name)[kept]
        table.parent[:] = renumbered[table.parent]
        lists: list[list[Any]] = [self.nodes, self._users, self._scales, self._skews]
        for each in lists:
            each[:] = [each[row] for row in kept]
        self._unread = set(range(len(kept)))
        for row, node in enumerate(self._rows, 1):
            self._rows[node] = row
            if hasattr(node, "_arena_"):
                self.nodes[row]._slot_ = row

    def locate(self) -> None:
        """Work out every global transform."""
        self._read_changes()
        nodes, size = self.nodes, self.table.count
        origin = self.table.local[:size].copy()
        across, down = self.table.own_across[:size], self.table.own_down[:size]
        if (angles := self.table.rotation[:size]).any():
            turn = np.exp(1j * angles)
            across, down = across * turn, down * turn
        if not np.isfinite(total := origin + across + down).all():
            culprit = nodes[np.isfinite(total).argmin()]
            raise RaytreeError(f"the position of {culprit!r} is not a finite number")
        above = self.table.parent[:size]
        while above.any():  # each round doubles the number of ancestors that are allowed for
            x_axis, y_axis = across[above], down[above]
            origin = origin[above] + x_axis * origin.real + y_axis * origin.imag
            across = x_axis * across.real + y_axis * across.imag
            down = x_axis * down.real + y_axis * down.imag
            above = above[above]
        self.origin, self.across, self.down = origin, across, down

    def _read_changes(self) -> None:
        table, scales, skews, poses = self.table, self._scales, self._skews, list[float]()
        rows = [*self._unread, *map(self._rows.__getitem__, self.moved | self._polled)]
        self._unread.clear()
        self.moved.clear()
        for row in rows:
            node = self.nodes[row]
            poses += node._x_, node._y_, node._rotation_
            if node._scale_ is not scales[row] or node._skew_ is not skews[row]:
                (wide, tall), skew = scales[row], skews[row] = node._scale_, node._skew_
                table.own_across[row] = wide
                table.own_down[row] = complex(-math.sin(skew), math.cos(skew)) * tall
        at, numbers = np.array(rows, np.intp), gather(poses)
        table.local.real[at], table.local.imag[at] = numbers[::3], numbers[1::3]
        table.rotation[at] = numbers[2::3]

    def bounds(self, rows: Any, motion: Any, margin: float) -> tuple[Any, Any]:
        """The corners of the boxes that shapes cover, on a move from where they are."""
        across, down, centre, half = (
            each[rows] for each in (self.across, self.down, self.table.centre, self.table.half)
        )
        middle = self.origin[rows] + across * centre.real + down * centre.imag + motion / 2
        reach = _unsigned(across) * half.real + _unsigned(down) * half.imag + _unsigned(motion) / 2
        reach += complex(margin, margin)
        return middle - reach, middle + reach


def _unsigned(points: Any) -> Any:
    return np.abs(points.view(float)).view(complex)
