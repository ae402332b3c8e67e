"""Which areas overlap what: found for all of them at once, and compared with the tick before."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from framework.core.columns import Columns, gather_places
from framework.core.errors import RaytreeError
from framework.physics.ancestry import Ancestry
from framework.physics.broad_phase import Boxes, Indices, overlapping_pairs
from framework.physics.geometry import EPSILON, Box, obstacle
from framework.physics.member import Member
from framework.physics.starts import Starts
from framework.physics.sweeper import Sweeper

if TYPE_CHECKING:
    from framework.core.node2d import Node2D
    from framework.core.signal import BoundSignal
    from framework.physics.world import World

_SHIFT = 32  # a pair is coded as the area's slot, shifted, plus the other's
_LOW = (1 << _SHIFT) - 1
_INSET = complex(EPSILON, EPSILON) / 2  # so that bounds that only touch do not overlap
_WORTH_SCREENING = 12  # areas over one tile layer; fewer are quicker to test one by one
_MOST_POLLS = 6  # by the queries of one tick; more would cost more than being told of each move
_FEW_MOVES, _SLOTS_PER_MOVE = 100, 20  # up to so many, following each beats bounding all anew


class _Table(Columns):
    member = object
    # What a signal needs is at hand here, as reaching it through each member misses the cache.
    node = inside = holders = object  # the member's node, that node's `_inside_`, and its `holders`
    is_solid = np.bool_
    place = np.complex128  # in the parent
    frame_x = frame_y = origin = np.complex128  # the parent's axes and place
    low = high = np.complex128  # the bounds' corners, from the node
    sees = seen = np.int64  # masks; both are zero for a vacant slot
    radius = np.float64  # of a circle
    is_simple = np.bool_  # a box or a circle
    is_grid = np.bool_  # a tile layer that is neither turned nor scaled
    changed = np.bool_
    edits = np.int64  # of a tile layer, at the last step
    is_continuous = np.bool_
    was = np.complex128  # where in the world it was at the last step; NaN after a jump


class Overlaps:
    """Every member of a world that has areas, in columns. A point there is a complex number."""

    def __init__(self, world: World) -> None:
        self.moved: dict[Node2D, None] = {}
        self.reformed: dict[Member, None] = {}
        self.trailing: dict[Member, None] = {}
        self._world = world
        self._table: Any = _Table()
        self._watcher = (self.moved,)
        self._ancestry = Ancestry({}, is_told=False)  # of the areas
        self.starts = Starts(world.tree, self._table, self._ancestry, self.moved)
        self._reframed: dict[Member, None] = {}
        self._edited: dict[Member, None] = {}  # tile layers
        self._polled: dict[Node2D, int] = {}
        self._polled_now: tuple[list[Node2D], Indices] | None = None
        self._polls = -1, 0  # a tick, and how many of its queries have read all those
        self._boxes: Boxes | None = None  # kept from one query to the next
        self._unread: dict[Node2D, None] = {}  # moves that those have, but the columns lack
        self._pairs = np.zeros(0, np.int64)
        self._vacated: list[int] = []
        self._unsettled = False
        self._has_continuous = False
        self._shifts: Any = None  # in this step, of the continuous areas
        self._times: dict[int, float] = {}  # by pair, at which those met what they did
        self._entering: tuple[Node2D, Node2D] | None = None  # the pair that is being announced
        self._owed_exit: BoundSignal | None = None  # if a listener has parted that pair
        for member in world.members:
            self.add(member)

    def close(self) -> None:
        self._table.drop_objects()

    def add(self, member: Member) -> None:
        table, node = self._table, member.node
        member.slot = slot = table.allocate()
        table.member[slot], table.node[slot], table.holders[slot] = member, node, member.holders
        table.is_solid[slot] = node._solid_
        self.reformed[member] = self._boxes = None
        if not node._solid_:
            table.inside[slot] = node._inside_ = {}
            self.starts.unplace(member, is_new=True)
            self._ancestry.add(member)
        if not node._polled_:
            node._watch_(self._watcher)
        elif self._ancestry.is_told:
            self._listen_to(node)
        else:
            self._polled[node] = slot
            self._polled_now = None

    def _listen_to(self, node: Node2D) -> None:
        node._tell_of_moves_()
        node._watch_(self._watcher)

    def remove(self, member: Member, node: Any) -> None:
        """Forget a member that is leaving the tree, and signal at once that its overlaps end."""
        self._vacated.append(member.slot)
        self._table.node[member.slot] = None
        self.reformed.pop(member, None)
        self._reframed.pop(member, None)
        self._edited.pop(member, None)
        self.trailing.pop(member, None)
        self.moved.pop(node, None)
        self._unread.pop(node, None)
        if self._polled.pop(node, None) is None:
            node._unwatch_(self.moved)
        else:
            self._polled_now = None
        if not node._solid_:
            self._ancestry.remove(member)
            for other in list(node._inside_):
                self._part(node, other)
        for area in list(member.holders):
            self._part(area, node)

    def touched(self, member: Member) -> None:
        """Take note that a tile layer's cells have changed."""
        self._edited[member] = None

    def reframed(self, member: Member) -> None:
        """Take note of `member.reframe()`."""
        (self.reformed if member.stale else self._reframed)[member] = None

    def turned(self, member: Member) -> None:
        """Take note of `RigidMember.turn_to`."""
        table, slot = self._table, member.slot
        table.low[slot] = complex(member.left, member.top)
        table.high[slot] = complex(member.right, member.bottom)
        self._boxes = None
        table.is_simple[slot] = member.is_box or table.radius[slot] > 0

    def drop_trails(self) -> None:
        for member in self.trailing:
            member.trail.clear()
            self._table.changed[member.slot] = True
        self.trailing.clear()

    def step(self) -> None:
        self._take_forms()
        self._read_places()
        if self._edited:
            self._take_edits()
        if not (self._unsettled or self._vacated or self.trailing):
            return
        table, before = self._table, self._pairs
        if self._vacated:
            gone = np.zeros(table.count, bool)
            gone[self._vacated] = True
            before = before[~(gone[before >> _SHIFT] | gone[before & _LOW])]
            table.sees[self._vacated] = table.seen[self._vacated] = 0
            table.is_grid[self._vacated] = False
            table.release(self._vacated)
            self._vacated = []
        self._pairs = now = self._find_pairs(before)
        table.changed[:] = False
        # A body that passed right through an area has to leave it again at the next tick.
        self._unsettled = bool(self.trailing) or self._shifts is not None
        if self._shifts is not None:
            table.changed[self._shifts.nonzero()] = True
        self.drop_trails()
        if now.tobytes() != before.tobytes():
            changes = _in_just_one(before, now)
            has_begun = _contains(now, changes)
            self._signal_exits(changes[~has_begun])
            self._signal_entries(changes[has_begun])
        self._times.clear()

    def _read_places(self) -> None:
        """Bring the columns up to date. Only polling finds the nodes that move without telling."""
        if self.moved or self._unread:
            self._unread |= self.moved
            moved: list[Any] = list(self._unread)
            self._read(moved, np.array([node._member_.slot for node in moved], np.intp))
            self.moved.clear()
            self._unread.clear()
        if self._polled:
            if self._polled_now is None:
                self._polled_now = list(self._polled), np.array(list(self._polled.values()))
            self._read(*self._polled_now)

    def _take_forms(self) -> None:
        """Take in ancestors' moves and new forms. What still has to be read is left in `moved`."""
        if self._ancestry.polled:
            self._ancestry.poll()
        if self._ancestry.moved:
            for member in self._ancestry.displaced():
                member.reframe()
                self.reframed(member)
            self._ancestry.moved.clear()
        if self._reframed:
            slots = [member.slot for member in self._reframed]
            self._table.origin[slots] = [complex(*member.frame[4:]) for member in self._reframed]
            self._table.changed[slots] = self._unsettled = True
            if self._boxes is not None:
                self.moved.update({member.node: None for member in self._reframed})
            self._reframed.clear()
        if self.reformed:
            for member in self.reformed:
                self._describe(member)
                self.moved[member.node] = None
            self.reformed.clear()

    def _take_edits(self) -> None:
        """Have whatever is over a changed tile looked at anew."""
        table = self._table
        for layer in self._edited:
            layer.follow()
            for box in layer.edited_since(table.edits[layer.slot]):
                near = self._all_boxes().within(*box)
                table.changed[near[table.sees[near] != 0]] = True
            table.edits[layer.slot] = layer.grid.edits if layer.grid else 0
        self._unsettled = True
        self._edited.clear()

    def _all_boxes(self) -> Boxes:
        if self._boxes is None:
            self._boxes = Boxes(*self._bounds())
        return self._boxes

    def _read(self, nodes: list[Any], slots: Indices) -> None:
        table = self._table
        table.place.real[slots], table.place.imag[slots] = gather_places(nodes)
        self._boxes = None
        table.changed[slots] = self._unsettled = True

    def _describe(self, member: Member) -> None:
        member.follow()
        table, slot, node, frame = self._table, member.slot, member.node, member.frame
        table.frame_x[slot], table.frame_y[slot] = complex(*frame.x), complex(*frame.y)
        table.origin[slot] = complex(frame.ox, frame.oy)
        table.low[slot] = complex(member.left, member.top)
        table.high[slot] = complex(member.right, member.bottom)
        present = bool(member.pieces or member.grid)
        table.sees[slot] = (
            node.collision_mask if present and not node._solid_ and node.monitoring else 0
        )
        table.seen[slot] = member.bits if present and (node._solid_ or node.monitorable) else 0
        only = member.pieces[0] if len(member.pieces) == 1 else None
        table.radius[slot] = only.radius if only else 0.0
        table.is_simple[slot] = bool(only and (only.is_box or only.radius))
        table.is_grid[slot] = member.upright and member.grid is not None
        table.edits[slot] = member.grid.edits if member.grid else 0
        continuous = table.is_continuous[slot] = not node._solid_ and node._continuous_
        self._has_continuous |= continuous

    def _places(self) -> Any:
        table, count = self._table, self._table.count
        place = table.place[:count]
        place = table.frame_x[:count] * place.real + table.frame_y[:count] * place.imag
        place += table.origin[:count]
        return place

    def _bounds(self) -> tuple[Any, Any]:
        table, place = self._table, self._places()
        return table.low[: table.count] + place, table.high[: table.count] + place

    def _cover_ways(self, low: Any, high: Any) -> Any:
        """Stretch continuous areas' bounds back to where they were, and return their shifts."""
        table, place = self._table, self._places()
        shifts = (
            np.nan_to_num(place - table.was[: table.count]) * table.is_continuous[: table.count]
        )
        table.was[: table.count] = place
        for start, end, shift in (
            (low.real, high.real, shifts.real),
            (low.imag, high.imag, shifts.imag),
        ):
            start -= np.maximum(shift, 0)
            end -= np.minimum(shift, 0)
        return shifts if shifts.any() else None

    def prepare_query(self) -> None:
        """After this, each area's `follow` is right."""
        if self._polled or self._ancestry.polled:
            self._count_poll()
        self._take_forms()

    def areas_within(self, mask: int, box: Box) -> list[Member]:
        """The areas on these layers whose bounds meet a box, as they are at this moment."""
        self.prepare_query()
        few = _FEW_MOVES + self._table.count // _SLOTS_PER_MOVE
        if self._boxes is None or self._polled or len(self.moved) > few:
            self._read_places()
        elif self.moved:
            self._boxes.follow(self.moved)
            self._unread |= self.moved
            self.moved.clear()
        found = self._table.member[self._all_boxes().within(*box)].tolist()
        areas = [each for each in found if each.node and not each.node._solid_ and each.bits & mask]
        for area in areas:
            area.follow()
        return areas

    def _count_poll(self) -> None:
        """A few queries can afford to read every scripted node. Many have to be told of moves."""
        tick, count = self._polls
        now = self._world.tree.tick
        self._polls = now, count + 1 if tick == now else 1
        if self._polls[1] > _MOST_POLLS:
            for node in self._polled:
                self._listen_to(node)
                self.moved[node] = None
            self._polled, self._polled_now = {}, None
            self._ancestry.stop_polling()

    def _find_pairs(self, before: Any) -> Any:
        table = self._table
        low, high = self._bounds()
        simple = table.is_simple.copy() if self.trailing else table.is_simple
        if self._has_continuous:
            self._shifts = self._cover_ways(low, high)
            if self._shifts is not None:
                simple = simple & (np.pad(self._shifts, (0, len(simple) - table.count)) == 0)
        for member in self.trailing:
            simple[member.slot], table.changed[member.slot] = False, True
            _cover_trail(member, low, high)
        live = (table.sees[: table.count] | table.seen[: table.count]).nonzero()[0]
        if len(live) < 2:
            return before[:0]
        low, high = low + _INSET, high - _INSET
        start, end = low[live], high[live]
        if not np.isfinite(start.sum()):
            lost = table.member[live[np.isfinite(start).argmin()]].node
            raise RaytreeError(f"the position of {lost!r} is not a finite number")
        one, other = overlapping_pairs(start.real, start.imag, end.real, end.imag)
        one, other = live[one], live[other]
        areas, things = np.concatenate((one, other)), np.concatenate((other, one))
        wanted = (table.sees[areas] & table.seen[things]).nonzero()
        areas, things = areas[wanted], things[wanted]
        pairs = areas << _SHIFT | things
        if len(pairs):
            meets, sure = self._screen(areas, things, low, high, simple)
            if len(doubtful := (~sure).nonzero()[0]):
                meets[doubtful] = self._decide(pairs[doubtful], before)
            pairs = pairs[meets]
            pairs.sort()
        return pairs

    def _screen(
        self, areas: Indices, things: Indices, low: Any, high: Any, simple: Any
    ) -> tuple[Any, Any]:
        """Of pairs whose bounds overlap: which meet, and for which that answer is sure."""
        table = self._table
        meets, sure = np.ones(len(areas), bool), simple[areas] & simple[things]
        reach = table.radius[areas] + table.radius[things]
        if len(curved := reach.nonzero()[0]):
            # Each is a box or a point, grown by a radius, so measure between those.
            a, b, reach = areas[curved], things[curved], reach[curved]
            apart, span = low[a] + high[a] - low[b] - high[b], high[a] - low[a] + high[b] - low[b]
            dx = np.maximum((abs(apart.real) - span.real) / 2 + reach - EPSILON, 0)
            dy = np.maximum((abs(apart.imag) - span.imag) / 2 + reach - EPSILON, 0)
            meets[curved] = np.hypot(dx, dy) < reach - EPSILON
        for slot in table.is_grid[: table.count].nonzero()[0].tolist():
            news = (things == slot) & (table.changed[areas] | table.changed[slot])
            if len(over := news.nonzero()[0]) >= _WORTH_SCREENING:
                layer, a = table.member[slot], areas[over]
                layer.follow()
                assert layer.grid is not None
                offset = complex(layer.x, layer.y)
                near, on_whole = layer.grid.screen(
                    low[a] + _INSET - offset, high[a] - _INSET - offset
                )
                meets[over] = near
                sure[over] = ~near | (on_whole & simple[a] & (table.radius[a] == 0))
        return meets, sure

    def _decide(self, pairs: Any, before: Any) -> Any:
        """Which pairs meet. Only those in which something has changed are tested anew."""
        meets, changed = _contains(before, pairs), self._table.changed
        anew = (changed[pairs >> _SHIFT] | changed[pairs & _LOW]).nonzero()
        meets[anew] = [
            self._meet(*pair, was_inside)
            for pair, was_inside in zip(
                self._decode(pairs[anew]), meets[anew].tolist(), strict=True
            )
        ]
        return meets

    def _meet(self, area: Member, other: Member, was_inside: bool) -> bool:
        area.follow()
        other.follow()
        x, y = area.x, area.y
        if self._shifts is not None and not was_inside:
            if shift := complex(self._shifts[area.slot] - self._shifts[other.slot]):
                x, y = x - shift.real, y - shift.imag
                sweeper = Sweeper(self._world, area.pieces)
                if hit := sweeper._sweep_(x, y, shift.real, shift.imag, [other]):
                    self._times[area.slot << _SHIFT | other.slot] = hit.time
                    return True
                x, y = area.x, area.y
        box = x + area.left, y + area.top, x + area.right, y + area.bottom
        for solid, at_x, at_y, _ in other.pieces_within(*box):
            for piece in area.pieces:
                if obstacle(piece, solid).holds(x - at_x, y - at_y):
                    return True
        if was_inside or not other.trail:
            return False
        sweeper = Sweeper(self._world, other.pieces)
        return any(
            sweeper._sweep_(x0, y0, x1 - x0, y1 - y0, [area]) for x0, y0, x1, y1 in other.trail
        )

    def _signal_exits(self, pairs: Any) -> None:
        for area, node, inside, holders, is_solid in self._parties(pairs):
            if inside.pop(node, None) is not None:  # unless a listener has parted them
                del holders[area]
                (area.body_exited if is_solid else area.area_exited).emit(node)

    def _signal_entries(self, pairs: Any) -> None:
        if times := self._times:  # so that a bullet hears of the wall before what is behind it
            pairs = pairs[np.argsort([times.get(p, 1.0) for p in pairs.tolist()], kind="stable")]
        for index, (area, node, inside, holders, is_solid) in enumerate(self._parties(pairs)):
            if self._vacated and self._has_left(pairs[index]):
                continue
            inside[node], holders[area] = holders, None
            self._entering = area, node
            (area.body_entered if is_solid else area.area_entered).emit(node)
            if (exited := self._owed_exit) is not None:
                self._entering = self._owed_exit = None
                exited.emit(node)
        self._entering = None

    def _parties(self, pairs: Any) -> Iterable[tuple[Any, ...]]:
        """For each pair: the area, the other node, where each notes the other, and `is_solid`."""
        table, areas, things = self._table, pairs >> _SHIFT, pairs & _LOW
        columns = table.node[areas], table.node[things], table.inside[areas], table.holders[things]
        return zip(*[column.tolist() for column in (*columns, table.is_solid[things])], strict=True)

    def _has_left(self, pair: int) -> bool:
        """Whether a listener has taken either of the two out of the tree."""
        nodes = self._table.node
        return nodes[pair >> _SHIFT] is None or nodes[pair & _LOW] is None

    def _decode(self, pairs: Any) -> Iterable[tuple[Member, Member]]:
        members = self._table.member
        return zip(members[pairs >> _SHIFT].tolist(), members[pairs & _LOW].tolist(), strict=True)

    def _part(self, area: Any, node: Any) -> None:
        if (holders := area._inside_.pop(node, None)) is not None:
            del holders[area]
            exited = area.body_exited if node._solid_ else area.area_exited
            # Every listener has to hear of the entry first, whatever one of them does about it.
            if self._entering == (area, node):
                self._owed_exit = exited
            else:
                exited.emit(node)


def _cover_trail(member: Member, low: Any, high: Any) -> None:
    """Stretch a fast body's bounds over all of this tick's moves."""
    xs = [value for segment in member.trail for value in segment[::2]]
    ys = [value for segment in member.trail for value in segment[1::2]]
    start, end = low[member.slot], high[member.slot]
    low[member.slot] = complex(
        min(start.real, min(xs) + member.left), min(start.imag, min(ys) + member.top)
    )
    high[member.slot] = complex(
        max(end.real, max(xs) + member.right), max(end.imag, max(ys) + member.bottom)
    )


def _in_just_one(ordered: Any, other: Any) -> Any:
    """The values that two sorted arrays do not share. `np.setxor1d` ignores their order."""
    both = np.concatenate((ordered, other))
    both.sort(kind="stable")  # which merges the two runs
    differs = np.concatenate(((True,), both[1:] != both[:-1], (True,)))
    return both[differs[1:] & differs[:-1]]


def _contains(ordered: Any, values: Any) -> Any:
    """Which of the values are in a sorted array."""
    if not len(ordered):
        return np.zeros(len(values), bool)
    return ordered.take(ordered.searchsorted(values), mode="clip") == values
