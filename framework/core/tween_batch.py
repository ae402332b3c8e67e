"""Moving the properties of many tweens at once, between the moments that need a tween itself."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Iterable
from itertools import repeat
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, Any

import numpy as np

from framework.core.easing import Curve, linear
from framework.core.node2d import Node2D
from framework.core.slot import TUPLES, UNBOUNDED, Slot

if TYPE_CHECKING:
    from framework.core.clock import Timeline
    from framework.core.tree import SceneTree
    from framework.core.tweeners import PropertyTweener

_new = tuple.__new__
_BEGAN, _RATE, _CURVE, _VALUES = range(4)  # a row goes on with the start and then the end
_FEWEST_IN_BULK = 32
# The shortcuts of the properties that the renderer can take in bulk.
_DRAWN = {
    ("", Node2D._moved_): "position",
    ("_rotation_", Node2D._moved_): "rotation",
    ("_scale_", Node2D._moved_): "scale",
    ("_modulate_", Node2D._retint_): "modulate",
    ("_self_modulate_", Node2D._retint_): "self_modulate",
}


class Batch:
    """The running tweeners of one property on one timeline, a row each."""

    def __init__(self, slot: Slot, timeline: Timeline, tree: SceneTree) -> None:
        self._members: list[PropertyTweener] = []
        self._holders: list[Any] = []
        self._rows = array("d")
        # A tween's next step takes the row of its last, so nodes stay in the order of memory.
        self._vacant: list[int] = []
        self._timeline, self._written_at = timeline, -1.0
        self._part, self._bounds = slot.part, slot.bounds
        self._kind = slot.kind
        self._whole: Any = slot.whole
        self._storage, self._changed = slot.shortcut
        self._tree, self._drawn = tree, _DRAWN.get(slot.shortcut)
        self._size = len(slot.kind._fields) if slot.kind in TUPLES else 1
        self._width = _VALUES + 2 * self._size
        self._curves: dict[Curve, int] = {}

    def add(self, tweener: PropertyTweener, began: float, rate: float) -> None:
        curve = self._curves.setdefault(tweener._curve, len(self._curves))
        if self._size == 1:
            numbers = array("d", (began, rate, curve, tweener._start, tweener._end))
        else:
            numbers = array("d", (began, rate, curve, *tweener._start, *tweener._end))
        tweener._batch = self
        if self._vacant:
            self._put(self._vacant.pop(), tweener, numbers)
        else:
            tweener._row = len(self._members)
            self._members.append(tweener)
            self._holders.append(tweener._slot.holder)
            self._rows += numbers

    def remove(self, tweener: PropertyTweener) -> None:
        tweener._batch = None
        self._vacant.append(tweener._row)

    def _put(self, row: int, tweener: PropertyTweener, numbers: array[float]) -> None:
        tweener._row = row
        self._members[row], self._holders[row] = tweener, tweener._slot.holder
        self._rows[row * self._width : (row + 1) * self._width] = numbers

    def _close_gaps(self) -> None:
        for row in sorted(self._vacant, reverse=True):
            if row < len(self._members) - 1:
                self._put(row, self._members[-1], self._rows[-self._width :])
            del self._members[-1], self._holders[-1], self._rows[-self._width :]
        self._vacant.clear()

    def write(self) -> None:
        if self._vacant:
            self._close_gaps()
        if not self._members or self._written_at == self._timeline.now:
            return
        self._written_at = self._timeline.now
        values, holders = self._values(), self._holders.copy()  # a setter may add tweeners
        # Made one at a time, each float takes the memory of the one that it replaces.
        columns = [row.data for row in values]
        if self._storage:
            self._store(holders, columns)
        else:
            self._move(holders, columns)
        if self._drawn and len(holders) >= _FEWEST_IN_BULK:
            for service in self._tree._services_:
                holders = service.tweened(holders, self._drawn, self._part, values)
        if changed := self._changed:
            for holder in holders:
                changed(holder)

    def _store(self, holders: list[Any], columns: list[Any]) -> None:
        name = self._storage
        values: Iterable[Any] = columns[0]
        if self._part is not None:
            size = len(self._whole._fields)
            fields: list[Any] = [
                map(itemgetter(index), map(attrgetter(name), holders)) for index in range(size)
            ]
            fields[self._part] = columns if self._size > 1 else columns[0]
            columns = fields
        if self._whole in TUPLES:
            values = map(_new, repeat(self._whole), zip(*columns, strict=True))
        _set_each(holders, name, values)

    def _values(self) -> Any:
        table = np.frombuffer(self._rows).reshape(-1, self._width).T
        weight = self._eased(
            ((self._timeline.now - table[_BEGAN]) * table[_RATE]).clip(0, 1), table[_CURVE]
        )
        start = table[_VALUES : -self._size]
        values = np.subtract(table[-self._size :], start, order="C")
        values *= weight
        values += start
        if self._bounds is not UNBOUNDED:
            values = values.clip(*self._bounds)
        return values.round().astype(np.int64) if self._kind is int else values

    def _eased(self, progress: Any, curves: Any) -> Any:
        if len(self._curves) == 1:
            return next(iter(self._curves))(progress)
        numbers = curves.astype(np.uint8)
        order = numbers.argsort(kind="stable")
        grouped, start = progress[order], 0
        for curve, count in zip(self._curves, np.bincount(numbers).tolist(), strict=False):
            if count and curve is not linear:
                grouped[start : start + count] = curve(grouped[start : start + count])
            start += count
        progress[order] = grouped
        return progress

    def _move(self, nodes: list[Any], columns: list[Any]) -> None:
        if self._part is None:
            for node, x, y in zip(nodes, *columns, strict=True):
                node._x_ = x
                node._y_ = y
        else:
            _set_each(nodes, "_y_" if self._part else "_x_", columns[0])


def _set_each(holders: list[Any], name: str, values: Iterable[Any]) -> None:
    deque(map(setattr, holders, repeat(name), values), maxlen=0)  # a loop that stays in C
