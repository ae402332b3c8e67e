"""Global transforms for drawing, in columns: read from the nodes that moved, once a tick."""

from __future__ import annotations

from typing import Any

import numpy as np

from framework.core.columns import gather, gather_places
from framework.core.node2d import Node2D
from framework.graphics.rendering.table import (
    NO_ROWS,
    Level,
    Rows,
    Table,
    as_run,
    levels_of,
    pick,
    rows_of,
    with_descendants,
)

_MEMORY = 64  # ticks for which a node that has stopped may still count as moving
_ROTATION, _SCALE = 0, slice(1, 3)  # in `Table.shape`
_IDENTITY = [0.0, 0.0, 1.0, 0.0, 0.0, 1.0]


class _Polled:
    """The nodes that change a field on every tick, which is read without their telling."""

    def __init__(self) -> None:
        self.row_of: dict[Node2D, int] = {}
        self.nodes: list[Node2D] = []
        self.rows: Rows = NO_ROWS
        self.run: Rows | slice = NO_ROWS
        self.stale = False

    def settle(self) -> None:
        if self.stale:
            self.stale, self.nodes = False, list(self.row_of)
            self.rows = np.fromiter(self.row_of.values(), np.intp, len(self.nodes))
            self.run = as_run(self.rows)


class Poses:
    """Keeps the table's `now` and `before`.

    Whatever moved lately is worked out on every tick, by a plan that is kept until something else
    moves. That costs less than finding out afresh what each tick's changes reach.
    """

    def __init__(self, table: Table) -> None:
        self.moved: dict[Node2D, None] = {}
        self.teleported: dict[Node2D, None] = {}
        self.affected: Rows = NO_ROWS  # a new array whenever the plan changes
        self.changed = False  # whether the last update changed `now` or `before`
        self.jumped = False  # whether it left `before` other than the `now` of the tick before
        self._table = table
        self._watcher = (self.moved,)
        self._placed, self._turned = _Polled(), _Polled()
        self._plan: list[Level] | None = None
        self._ticks = 0
        self._has_tweened = False  # whether any row is `tweened`
        self._lately: list[Rows] = []
        self._turning = 0  # ticks for which the axes still have to be worked out
        table.now[:, 0] = table.before[:, 0] = _IDENTITY

    def add(self, node: Node2D, row: int) -> None:
        node._watch_(self._watcher)
        if "x" in node._polled_ or node._slides_:
            self._placed.row_of[node], self._placed.stale = row, True
        if "rotation" in node._polled_:
            self._turned.row_of[node], self._turned.stale = row, True

    def remove(self, node: Node2D) -> None:
        node._unwatch_(self.moved)
        self.moved.pop(node, None)
        self.teleported.pop(node, None)
        for polled in (self._placed, self._turned) if node._polled_ or node._slides_ else ():
            if polled.row_of.pop(node, None) is not None:
                polled.stale = True
        self._plan = None

    def take_tweened(self, rows: Rows, name: str, axis: int | None, values: Any) -> None:
        table, axes = self._table, slice(None) if axis is None else axis
        if name == "position":
            table.local[:2][axes, rows] = values
        elif name == "rotation":
            table.shape[_ROTATION, rows] = values[0]
            self._make_axes(rows)
        else:
            table.shape[_SCALE][axes, rows] = values
            self._make_axes(rows)
        table.tweened[rows] = self._has_tweened = True

    def update(self, added: list[Node2D], added_rows: Rows) -> None:
        """Move on by one tick."""
        table = self._table
        if added:
            self._read(added, added_rows)
        changes, mirrored = self._take_changes()
        self._note_movers(changes)
        if self._plan is None or added:
            self.affected = with_descendants(table, table.moving[: table.count].nonzero()[0])
            self._plan = levels_of(table, self.affected)
        if self.changed:
            self._compose(self._plan, axes_too=self._turning > 0)
        self._turning = max(self._turning - 1, 0)
        self.jumped = bool(added or self.teleported or len(mirrored))
        if added:
            self._compose(levels_of(table, added_rows), axes_too=True)
            table.before[:, added_rows] = pick(table.now, added_rows)
        if len(mirrored):
            self._mirror_at_once(mirrored)
        if self.teleported:
            rows = with_descendants(table, rows_of(self.teleported))
            table.before[:, rows] = pick(table.now, rows)
            self.teleported.clear()

    def _take_changes(self) -> tuple[list[Rows], Rows]:
        """The rows whose local transforms have changed, and those among them that have flipped."""
        table, changes, mirrored = self._table, [], NO_ROWS
        if self.moved:
            nodes = list(self.moved)
            self.moved.clear()
            changes.append(rows := rows_of(nodes))
            mirrored = self._read(nodes, rows)
        if self._has_tweened:
            changes.append(rows := table.tweened[: table.count].nonzero()[0])
            table.tweened[rows] = self._has_tweened = False
        return changes + self._poll(), mirrored

    def _note_movers(self, changes: list[Rows]) -> None:
        """Drop the plan if it lacks one of these rows, and now and then to shed what stopped."""
        moving = self._table.moving
        self._ticks += 1
        if self._ticks % _MEMORY == 0 and moving.any():
            moving[:], self._plan = False, None
            for rows in self._lately:
                moving[rows] = True
        for rows in changes:
            if np.count_nonzero(moving.take(rows)) < len(rows):
                moving[rows], self._plan = True, None
        self.changed = bool(changes or self._lately)
        self._lately = changes

    def _mirror_at_once(self, parents: Rows) -> None:
        """Keep children from sliding through a parent that flips. They still travel with it."""
        now, before = self._table.now, self._table.before
        branches = with_descendants(self._table, parents)
        before[2:, branches] = pick(now[2:], branches)
        children = branches[np.isin(self._table.parent[branches], branches)]
        for rows, above in levels_of(self._table, children):
            way_back = pick(before[:2], above) - pick(now[:2], above)
            before[:2, rows] = pick(now[:2], rows) + way_back

    def _read(self, nodes: list[Node2D], rows: Rows) -> Rows:
        """Copy local transforms. Returns the rows that have children and have just flipped."""
        table = self._table
        numbers = [node._x_ for node in nodes]
        numbers += [node._y_ for node in nodes]
        numbers += [node._rotation_ for node in nodes]
        numbers += [node._scale_[0] for node in nodes]
        numbers += [node._scale_[1] for node in nodes]
        numbers += [node._skew_ for node in nodes]
        columns = gather(numbers).astype(np.float32).reshape(6, -1)
        table.local[0][rows], table.local[1][rows] = columns[0], columns[1]
        shape, old = columns[2:], pick(table.shape, rows)
        if shape.tobytes() == old.tobytes():  # the quickest way to compare a few numbers
            return NO_ROWS
        table.shape[:, rows] = shape
        self._make_axes(rows)
        flipped: Rows = rows[(shape[_SCALE] * old[_SCALE] < 0).any(axis=0)]
        return flipped.compress(table.child_count[flipped] > 0)

    def _make_axes(self, rows: Rows | slice) -> None:
        local = self._table.local
        rotation, wide, tall, skew = pick(self._table.shape, rows)
        lean = rotation + skew
        local[2][rows], local[3][rows] = np.cos(rotation) * wide, np.sin(rotation) * wide
        local[4][rows], local[5][rows] = -np.sin(lean) * tall, np.cos(lean) * tall
        self._turning = 2

    def _poll(self) -> list[Rows]:
        table, placed, turned, changes = self._table, self._placed, self._turned, []
        placed.settle()
        turned.settle()
        if placed.nodes:
            x, y = (each.astype(np.float32) for each in gather_places(placed.nodes))
            changes.append(
                placed.rows[(x != table.local[0, placed.run]) | (y != table.local[1, placed.run])]
            )
            table.local[0, placed.run], table.local[1, placed.run] = x, y
        if turned.nodes:
            rotation = gather([node._rotation_ for node in turned.nodes]).astype(np.float32)
            changes.append(turned.rows[rotation != table.shape[_ROTATION, turned.run]])
            if len(changes[-1]):
                table.shape[_ROTATION, turned.run] = rotation
                self._make_axes(turned.run)
        return [rows for rows in changes if len(rows)]

    def _compose(self, levels: list[Level], axes_too: bool) -> None:
        table = self._table
        size = 6 if axes_too else 2
        now, before, local = table.now[:size], table.before[:size], table.local[:size]
        for rows, parents in levels:
            before[:, rows] = pick(now, rows)
            now[:, rows] = _under(pick(table.now, parents), pick(local, rows))


def _under(parents: Any, own: Any) -> Any:
    """Global poses from local ones, or just the origins. One parent may stand for all."""
    if parents.size == 6 and parents[:, 0].tolist() == _IDENTITY:  # as a level's root mostly is
        return own
    poses = parents[2:4] * own[::2, None]
    poses += parents[4:6] * own[1::2, None]
    poses[0] += parents[:2]
    return poses.reshape(own.shape)
