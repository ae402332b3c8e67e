"""`Sweeper`: moves a shape in a straight line through a `Space`, and gets it out of solids."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable

from framework.core.errors import RaytreeError
from framework.physics.collider import Blocker, Collider, Hit
from framework.physics.geometry import EPSILON, Box, Convex, bounds_of
from framework.physics.space import Space

_new = tuple.__new__

SHORT_MOVE = 96.0  # pixels; a longer move is searched part by part
_FEW = 12  # pieces near a part of a move; with more, the part is halved
_MARGIN = 0.01
_FACING_UP = 0.05  # the least that a surface of a one-way platform has to, to stop anything
_AXES = ((0.0, -1.0), (-1.0, 0.0), (1.0, 0.0), (0.0, 1.0))
_MOST_HOPS = 64  # from solid to solid, on one way out
_CLEAR, _THROUGH_BODY, _THROUGH_TERRAIN = range(3)  # ways out of a solid, best first


class Sweeper:
    """Convex pieces that collide with the solids on some layers. It holds no position."""

    _stopped_by_intruders_ = False  # whether a rigid body that overlaps it still blocks it

    def __init__(
        self,
        space: Space,
        pieces: tuple[Convex, ...],
        mask: int = 1,
        skips: Callable[[Collider], bool] | None = None,
    ) -> None:
        self.space, self.pieces, self.mask, self.skips = space, pieces, mask, skips
        self._own_: Collider | None = None  # the collider that it stands for, and so never meets
        self._inset_ = EPSILON  # how deep into a solid a move may go before that counts
        self.left, self.top, self.right, self.bottom = bounds_of(pieces)

    def _collides_with_(self, other: Collider) -> bool:
        return bool(self.mask & other.bits) and not (self.skips and self.skips(other))

    def _blockers_(
        self,
        left: float,
        top: float,
        right: float,
        bottom: float,
        among: Iterable[Collider] | None = None,
    ) -> list[Blocker]:
        """Whatever the shape may meet while its origin stays in a box."""
        found: list[Blocker] = []
        left, top, right, bottom = self._covered_(left, top, right, bottom)
        if among is None:
            among = self.space._within_(self.mask, left, top, right, bottom)
        for collider in among:
            if collider is not self._own_ and not (self.skips and self.skips(collider)):
                found += collider.blockers_within(self.pieces, left, top, right, bottom)
        return found

    def _covered_(self, left: float, top: float, right: float, bottom: float) -> Box:
        """The box that the shape covers while its origin stays in this one."""
        if not math.isfinite(left + top + right + bottom):
            who = repr(self._own_.node) if self._own_ else "a shape or ray"
            raise RaytreeError(f"the position or motion of {who} is not a finite number")
        return (
            left + self.left - _MARGIN,
            top + self.top - _MARGIN,
            right + self.right + _MARGIN,
            bottom + self.bottom + _MARGIN,
        )

    def _is_crowded(self, box: Box, among: Iterable[Collider] | None) -> bool:
        box = self._covered_(*box)
        near = self.space._within_(self.mask, *box) if among is None else among
        return sum([collider.count_within(*box) for collider in near]) > _FEW

    def _sweep_(
        self, x: float, y: float, dx: float, dy: float, among: Iterable[Collider] | None = None
    ) -> Hit | None:
        """The first thing that a move runs into. Solids that it begins inside do not stop it."""
        if abs(dx) + abs(dy) <= SHORT_MOVE:
            return self._first_hit_(
                self._blockers_(*_box(x, y, x + dx, y + dy), among), x, y, dx, dy
            )
        parts = [(0.0, 1.0)]
        while parts:
            start, end = parts.pop()
            x0, y0, x1, y1 = x + dx * start, y + dy * start, x + dx * end, y + dy * end
            box, middle = _box(x0, y0, x1, y1), (start + end) / 2
            divisible = abs(x1 - x0) + abs(y1 - y0) > SHORT_MOVE and start < middle < end
            if divisible and self._is_crowded(box, among):
                parts += (middle, end), (start, middle)
            elif (hit := self._first_hit_(self._blockers_(*box, among), x, y, dx, dy)) and (
                hit.time <= end
            ):
                return hit
        return None

    def _first_hit_(
        self, near: Iterable[Blocker], x: float, y: float, dx: float, dy: float
    ) -> Hit | None:
        """What `_sweep_` finds, among blockers that have been looked up already."""
        inset = self._inset_
        if dx < 0.0:
            left, right = x + dx + inset, x - inset
        else:
            left, right = x + inset, x + dx - inset
        if dy < 0.0:
            top, bottom = y + dy + inset, y - inset
        else:
            top, bottom = y + inset, y + dy - inset
        soonest, first = math.inf, None
        for blocker in near:
            shape, at_x, at_y, one_way, collider = blocker
            if bottom < shape.top + at_y or top > shape.bottom + at_y:
                continue
            if right < shape.left + at_x or left > shape.right + at_x:
                continue
            entry = shape.entry(x - at_x, y - at_y, dx, dy, inset)
            if entry is None:
                if collider.yields and self._stopped_by_intruders_:
                    depth, out_x, out_y = shape.depth(x - at_x, y - at_y)
                    if depth > EPSILON and out_x * dx + out_y * dy < -EPSILON:
                        return Hit(0.0, x, y, out_x, out_y, collider, (shape.solid, at_x, at_y))
            elif entry[0] < soonest:
                if not one_way or self._lands_on(
                    blocker, x + dx * entry[3], y + dy * entry[3], *entry[1:3]
                ):
                    (soonest, nx, ny, time), first = entry, blocker
        if first is None:
            return None
        shape, at_x, at_y, _, collider = first
        time = 0.0 if time < 0.0 else 1.0 if time > 1.0 else time
        x, y = x + dx * time, y + dy * time
        if not nx:
            y = at_y + (shape.top if ny < 0 else shape.bottom)
        elif not ny:
            x = at_x + (shape.left if nx < 0 else shape.right)
        return _new(Hit, (time, x, y, nx, ny, collider, (shape.solid, at_x, at_y)))

    def _lands_on(self, blocker: Blocker, x: float, y: float, nx: float, ny: float) -> bool:
        """Whether a contact is one that a one-way platform stops: of the feet, on its top."""
        shape, at_x, at_y, _, collider = blocker
        solid, (_, _, down_x, down_y) = shape.solid, collider.basis
        upward = -(nx * down_x + ny * down_y) / math.hypot(down_x, down_y)
        if upward <= _FACING_UP:
            return False
        if upward < 1 - EPSILON**2 and not solid.radius and len(solid.foremost(nx, ny)) < 2:
            return False  # a corner has met a slanted or round side
        if len(self.pieces) == 1:
            return True
        lowest = max(piece.reach(-nx, -ny) for piece in self.pieces)
        return (x - at_x) * nx + (y - at_y) * ny - lowest > solid.reach(nx, ny) - _MARGIN

    def _overlapping_(
        self, x: float, y: float, near: Iterable[Blocker] | None = None
    ) -> list[Blocker]:
        """The solids that the shape is inside. It is never inside a one-way platform."""
        inside = []
        for blocker in self._blockers_(x, y, x, y) if near is None else near:
            shape, at_x, at_y, one_way, _ = blocker
            u, v = x - at_x, y - at_y
            if shape.top + EPSILON < v < shape.bottom - EPSILON and shape.left < u < shape.right:
                if not one_way and shape.holds(u, v):
                    if not (self._stopped_by_intruders_ and blocker[4].yields):
                        inside.append(blocker)
        return inside

    def free_place(self, x: float, y: float) -> tuple[float, float]:
        """This place, or else the nearest one that is not inside a solid."""
        inside = self._overlapping_(x, y)
        return self._escape_(x, y, inside) if inside else (x, y)

    def _escape_(self, x: float, y: float, inside: list[Blocker]) -> tuple[float, float]:
        """The nearest free place in a straight line, for choice not through other solids."""
        normals = [shape.depth(x - at_x, y - at_y)[1:] for shape, at_x, at_y, _, _ in inside]
        best, place = (_THROUGH_TERRAIN, math.inf), (x, y)
        for dx, dy in dict.fromkeys((*_AXES, *normals)):
            distance, blocking, crosses = 0.0, inside, _CLEAR
            for _ in range(_MOST_HOPS):
                u, v = x + dx * distance, y + dy * distance
                distance += max(b[0].way_out(u - b[1], v - b[2], dx, dy) for b in blocking)
                to_x, to_y = x + dx * distance, y + dy * distance
                crosses = max(crosses, self._crossing(u, v, to_x, to_y, inside))
                if (crosses, distance) >= best:
                    break
                u, v = round(to_x, 9), round(to_y, 9)
                if not (blocking := self._overlapping_(u, v)):
                    best, place = (crosses, distance), (u, v)
                    break
        return place

    def _crossing(self, x0: float, y0: float, x1: float, y1: float, inside: list[Blocker]) -> int:
        """The worst that a way out leads into, other than the bodies and layers being left."""
        leaving, worst = {blocker[4] for blocker in inside}, _CLEAR
        for blocker in self._blockers_(*_box(x0, y0, x1, y1)):
            _, _, _, one_way, collider = blocker
            if not (one_way or collider in leaving):
                if self._first_hit_((blocker,), x0, y0, x1 - x0, y1 - y0):
                    worst = max(worst, _THROUGH_TERRAIN if collider.is_terrain else _THROUGH_BODY)
        return worst


def _box(x0: float, y0: float, x1: float, y1: float) -> Box:
    if x1 < x0:
        x0, x1 = x1, x0
    return (x0, y1, x1, y0) if y1 < y0 else (x0, y0, x1, y1)
