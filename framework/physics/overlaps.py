"""Which areas overlap what: found for all of them at once, and compared with the tick before."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from framework.core.columns import Columns, gather
from framework.core.errors import RaytreeError
from framework.physics.broad_phase import Indices, overlapping_pairs
from framework.physics.geometry import EPSILON, obstacle
from framework.physics.member import Member
from framework.physics.sweeper import Sweeper

if TYPE_CHECKING:
    from framework.core.node2d import Node2D
    from framework.physics.world import World

_SHIFT = 32  # a pair is coded as the area's slot, shifted, plus the other's
_LOW = (1 << _SHIFT) - 1


class _Table(Columns):
    place = np.complex128  # in the parent
    frame_x = frame_y = np.complex128  # the parent's axes
    low = high = np.complex128  # the bounds' corners, were `place` zero
    sees = seen = np.int64  # masks; both are zero for a vacant slot
    is_box = changed = np.bool_


class Overlaps:
    """Every member of a world that has areas, in columns."""

    def __init__(self, world: World) -> None:
        self.moved: dict[Node2D, None] = {}
        self.reformed: dict[Member, None] = {}
        self.trailing: dict[Member, None] = {}
        self._world = world
        self._table: Any = _Table()
        self._members: dict[int, Member] = {}
        self._watcher = (self.moved,)
        self._polled: dict[Node2D, int] = {}
        self._polled_now: tuple[list[Node2D], Indices] | None = None
        self._pairs = np.zeros(0, np.int64)
        self._vacated: list[int] = []
        self._unsettled = False
        for member in world.members:
            self.add(member)

    def add(self, member: Member) -> None:
        member.slot = self._table.allocate()
        self._members[member.slot] = member
        self.reformed[member] = None
        if member.node._polled_:
            self._polled[member.node] = member.slot
            self._polled_now = None
        else:
            member.node._watch_(self._watcher)

    def remove(self, member: Member) -> None:
        """Forget a member that is leaving the tree, and signal at once that its overlaps end."""
        node = member.node
        del self._members[member.slot]
        self._vacated.append(member.slot)
        self.reformed.pop(member, None)
        self.trailing.pop(member, None)
        self.moved.pop(node, None)
        if self._polled.pop(node, None) is None:
            node._unwatch_(self.moved)
        else:
            self._polled_now = None
        for area in list(member.holders):
            _part(area, member)
        if not node._solid_:
            for other in list(node._inside_.values()):
                _part(node, other)

    def touched(self, member: Member) -> None:
        """Take note that a tile layer's cells have changed."""
        self.moved[member.node] = None

    def step(self) -> None:
        if not (
            self._polled
            or self.moved
            or self.reformed
            or self._vacated
            or self.trailing
            or self._unsettled
        ):
            return
        self.refresh()
        table, before = self._table, self._pairs
        if self._vacated:
            gone = np.zeros(table.count, bool)
            gone[self._vacated] = True
            before = before[~(gone[before >> _SHIFT] | gone[before & _LOW])]
            table.release(self._vacated)
            self._vacated = []
        self._pairs = now = self._find_pairs(before)
        table.changed[:] = False
        # A body that passed right through an area has to leave it again at the next tick.
        self._unsettled = bool(self.trailing)
        for member in self.trailing:
            member.trail.clear()
            table.changed[member.slot] = True
        self.trailing.clear()
        self._signal(before[~_contains(now, before)], now[~_contains(before, now)])

    def refresh(self) -> None:
        """Bring the columns up to date."""
        table = self._table
        if self._vacated:
            table.sees[self._vacated] = table.seen[self._vacated] = 0
        for member in self.reformed:
            self._describe(member)
            self.moved[member.node] = None
        self.reformed.clear()
        if self.moved:
            moved: list[Any] = list(self.moved)
            self._read(moved, np.array([node._member_.slot for node in moved], np.intp))
            self.moved.clear()
            self._unsettled = True
        if self._polled:
            if self._polled_now is None:
                self._polled_now = list(self._polled), np.array(list(self._polled.values()))
            self._read(*self._polled_now)

    def _read(self, nodes: list[Any], slots: Indices) -> None:
        table = self._table
        table.place.real[slots] = gather([node._x_ for node in nodes])
        table.place.imag[slots] = gather([node._y_ for node in nodes])
        table.changed[slots] = True

    def _describe(self, member: Member) -> None:
        member.follow()
        table, slot, node, frame = self._table, member.slot, member.node, member.frame
        table.frame_x[slot], table.frame_y[slot] = complex(*frame.x), complex(*frame.y)
        table.low[slot] = complex(frame.ox + member.left, frame.oy + member.top)
        table.high[slot] = complex(frame.ox + member.right, frame.oy + member.bottom)
        present = bool(member.pieces or member.grid)
        table.sees[slot] = (
            node.collision_mask if present and not node._solid_ and node.monitoring else 0
        )
        table.seen[slot] = member.bits if present and (node._solid_ or node.monitorable) else 0
        table.is_box[slot] = len(member.pieces) == 1 and member.pieces[0].is_box

    def _bounds(self) -> tuple[Any, Any]:
        table, count = self._table, self._table.count
        place = table.place[:count]
        place = table.frame_x[:count] * place.real + table.frame_y[:count] * place.imag
        return table.low[:count] + place, table.high[:count] + place

    def areas_within(
        self, mask: int, left: float, top: float, right: float, bottom: float
    ) -> list[Member]:
        """The areas on these layers whose bounds meet a box."""
        self.refresh()
        low, high = self._bounds()
        near = (low.real <= right) & (high.real >= left) & (low.imag <= bottom) & (high.imag >= top)
        found = [self._members.get(slot) for slot in near.nonzero()[0].tolist()]
        areas = [each for each in found if each and not each.node._solid_ and each.bits & mask]
        for area in areas:
            area.follow()
        return areas

    def _find_pairs(self, before: Any) -> Any:
        table = self._table
        low, high = self._bounds()
        plain = table.is_box.copy() if self.trailing else table.is_box
        for member in self.trailing:
            plain[member.slot] = False
            table.changed[member.slot] = True
            xs = [value for segment in member.trail for value in segment[::2]]
            ys = [value for segment in member.trail for value in segment[1::2]]
            start, end = low[member.slot], high[member.slot]
            low[member.slot] = complex(
                min(start.real, min(xs) + member.left), min(start.imag, min(ys) + member.top)
            )
            high[member.slot] = complex(
                max(end.real, max(xs) + member.right), max(end.imag, max(ys) + member.bottom)
            )
        live = (table.sees[: table.count] | table.seen[: table.count]).nonzero()[0]
        if len(live) < 2:
            return before[:0]
        low, high, inset = low[live], high[live], EPSILON / 2
        if not np.isfinite(low.sum()):
            lost = self._members[live[np.isfinite(low).argmin()]].node
            raise RaytreeError(f"the position of {lost!r} is not a finite number")
        one, other = overlapping_pairs(
            low.real + inset, low.imag + inset, high.real - inset, high.imag - inset
        )
        one, other = live[one], live[other]
        areas, things = np.concatenate((one, other)), np.concatenate((other, one))
        wanted = (table.sees[areas] & table.seen[things]).nonzero()
        areas, things = areas[wanted], things[wanted]
        pairs = areas << _SHIFT | things
        doubtful = (~(plain[areas] & plain[things])).nonzero()[0]
        if len(doubtful):
            keep = np.ones(len(pairs), bool)
            keep[doubtful] = was = _contains(before, pairs[doubtful])
            anew = (table.changed[areas[doubtful]] | table.changed[things[doubtful]]).nonzero()
            tested = doubtful[anew]
            questions = zip(
                areas[tested].tolist(), things[tested].tolist(), was[anew].tolist(), strict=True
            )
            keep[tested] = [
                self._meet(self._members[a], self._members[b], w) for a, b, w in questions
            ]
            pairs = pairs[keep]
        pairs.sort()
        return pairs

    def _meet(self, area: Member, other: Member, was_inside: bool) -> bool:
        area.follow()
        other.follow()
        x, y = area.x, area.y
        box = x + area.left, y + area.top, x + area.right, y + area.bottom
        for solid, at_x, at_y, _ in other.pieces_within(*box):
            for piece in area.pieces:
                if obstacle(piece, solid).depth(x - at_x, y - at_y)[0] > EPSILON:
                    return True
        if was_inside or not other.trail:
            return False
        sweeper = Sweeper(self._world, other.pieces)
        return any(
            sweeper.sweep(x0, y0, x1 - x0, y1 - y0, [area]) for x0, y0, x1, y1 in other.trail
        )

    def _signal(self, ended: Any, begun: Any) -> None:
        # A listener may take any node out of the tree, so each pair is looked up in its turn.
        members = self._members
        for pair in ended.tolist():
            if (area := members.get(pair >> _SHIFT)) and (other := members.get(pair & _LOW)):
                _part(area.node, other)
        for pair in begun.tolist():
            if (area := members.get(pair >> _SHIFT)) and (other := members.get(pair & _LOW)):
                holder, node = area.node, other.node
                holder._inside_[node] = other
                other.holders[holder] = None
                (holder.body_entered if node._solid_ else holder.area_entered).emit(node)


def _part(area: Any, member: Member) -> None:
    node = member.node
    if area._inside_.pop(node, None) is not None:
        del member.holders[area]
        (area.body_exited if node._solid_ else area.area_exited).emit(node)


def _contains(ordered: Any, values: Any) -> Any:
    """Which of the values are in a sorted array."""
    if not len(ordered):
        return np.zeros(len(values), bool)
    return ordered.take(ordered.searchsorted(values), mode="clip") == values
