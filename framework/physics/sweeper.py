"""`Sweeper`: moves a shape in a straight line through a `Space`, and gets it out of solids."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeAlias

from framework.core.errors import RaytreeError
from framework.physics.collider import Collider, Hit
from framework.physics.geometry import EPSILON, Convex, Obstacle, obstacle
from framework.physics.space import Space

# An obstacle, its place, whether it is one-way, and whose it is.
Blocker: TypeAlias = tuple[Obstacle, float, float, bool, Collider]

SHORT_MOVE = 96.0  # pixels; a longer move is searched part by part
_FEW = 24
_MARGIN = 0.01
_FACING_UP = 0.05
_AXES = ((0.0, -1.0), (-1.0, 0.0), (1.0, 0.0), (0.0, 1.0))
_MOST_HOPS = 64


class Sweeper:
    """Convex pieces that collide with the solids on some layers. It holds no position."""

    def __init__(
        self,
        space: Space,
        pieces: tuple[Convex, ...],
        mask: int = 1,
        skips: Callable[[Collider], bool] | None = None,
    ) -> None:
        self.space, self.pieces, self.mask, self.skips = space, pieces, mask, skips
        self.own: Collider | None = None
        self.inset = EPSILON
        self.left = min([piece.left for piece in pieces], default=0.0)
        self.top = min([piece.top for piece in pieces], default=0.0)
        self.right = max([piece.right for piece in pieces], default=0.0)
        self.bottom = max([piece.bottom for piece in pieces], default=0.0)

    def blockers(
        self,
        left: float,
        top: float,
        right: float,
        bottom: float,
        among: Iterable[Collider] | None = None,
    ) -> Iterator[Blocker]:
        """Whatever the shape may meet while its origin stays in a box."""
        box = (
            left + self.left - _MARGIN,
            top + self.top - _MARGIN,
            right + self.right + _MARGIN,
            bottom + self.bottom + _MARGIN,
        )
        if not math.isfinite(sum(box)):
            raise RaytreeError("a body's position or velocity is not a finite number")
        for collider in self.space.within(self.mask, *box) if among is None else among:
            if collider is not self.own and not (self.skips and self.skips(collider)):
                for solid, x, y, one_way in collider.pieces_within(*box):
                    for piece in self.pieces:
                        yield obstacle(piece, solid), x, y, one_way, collider

    def sweep(
        self, x: float, y: float, dx: float, dy: float, among: Iterable[Collider] | None = None
    ) -> Hit | None:
        """The first thing that a move runs into. Solids that it begins inside do not stop it."""
        parts = [(0.0, 1.0)]
        while parts:
            start, end = parts.pop()
            x0, y0, x1, y1 = x + dx * start, y + dy * start, x + dx * end, y + dy * end
            found = self.blockers(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1), among)
            middle = (start + end) / 2
            divisible = abs(x1 - x0) + abs(y1 - y0) > SHORT_MOVE and start < middle < end
            near = list(islice(found, _FEW) if divisible else found)
            if divisible and len(near) == _FEW:
                parts += (middle, end), (start, middle)
            elif (hit := self.first_hit(near, x, y, dx, dy)) and hit.time <= end:
                return hit
        return None

    def first_hit(
        self, near: list[Blocker], x: float, y: float, dx: float, dy: float
    ) -> Hit | None:
        inset = self.inset
        left, right = (x + dx, x) if dx < 0 else (x, x + dx)
        top, bottom = (y + dy, y) if dy < 0 else (y, y + dy)
        left, top, right, bottom = left + inset, top + inset, right - inset, bottom - inset
        soonest, first = math.inf, None
        for blocker in near:
            shape, at_x, at_y, one_way, collider = blocker
            if bottom < shape.top + at_y or top > shape.bottom + at_y:
                continue
            if right < shape.left + at_x or left > shape.right + at_x:
                continue
            entry = shape.entry(x - at_x, y - at_y, dx, dy, inset)
            if entry is not None and entry[0] < soonest:
                if not one_way or _faces_up(collider, entry[1], entry[2]):
                    (soonest, nx, ny), first = entry, blocker
        if first is None:
            return None
        shape, at_x, at_y, _, collider = first
        # The entry lies just under the surface, so back up to it.
        closing = -(nx * dx + ny * dy)
        time = min(max(soonest - inset / closing, 0.0), 1.0) if closing > 0 else 0.0
        x, y = x + dx * time, y + dy * time
        if not nx:
            y = at_y + (shape.top if ny < 0 else shape.bottom)
        elif not ny:
            x = at_x + (shape.left if nx < 0 else shape.right)
        return Hit(time, x, y, nx, ny, collider, (shape.solid, at_x, at_y))

    def overlapping(
        self, x: float, y: float, near: Iterable[Blocker] | None = None
    ) -> list[Blocker]:
        """The solids that the shape is inside. It is never inside a one-way platform."""
        inside = []
        for blocker in self.blockers(x, y, x, y) if near is None else near:
            shape, at_x, at_y, one_way, _ = blocker
            u, v = x - at_x, y - at_y
            if shape.top + EPSILON < v < shape.bottom - EPSILON and shape.left < u < shape.right:
                if not one_way and shape.depth(u, v)[0] > EPSILON:
                    inside.append(blocker)
        return inside

    def is_free(self, x: float, y: float) -> bool:
        return not self.overlapping(x, y)

    def escape(self, x: float, y: float, inside: list[Blocker]) -> tuple[float, float]:
        """The nearest free place in a straight line, for choice not through other solids."""
        normals = [shape.depth(x - at_x, y - at_y)[1:] for shape, at_x, at_y, _, _ in inside]
        best, place = (2, math.inf), (x, y)
        for dx, dy in dict.fromkeys((*_AXES, *normals)):
            distance, blocking, crosses = 0.0, inside, False
            for _ in range(_MOST_HOPS):
                u, v = x + dx * distance, y + dy * distance
                distance += max(b[0].way_out(u - b[1], v - b[2], dx, dy) for b in blocking)
                crosses = crosses or self._tunnels(
                    u, v, x + dx * distance, y + dy * distance, inside
                )
                if (crosses, distance) >= best:
                    break
                u, v = round(x + dx * distance, 9), round(y + dy * distance, 9)
                if not (blocking := self.overlapping(u, v)):
                    best, place = (crosses, distance), (u, v)
                    break
        return place

    def _tunnels(self, x0: float, y0: float, x1: float, y1: float, inside: list[Blocker]) -> bool:
        """Whether a way out leads into some other body or layer than those being left."""
        leaving = {blocker[4] for blocker in inside}
        box = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
        others = [b for b in self.blockers(*box) if b[4] not in leaving and not b[3]]
        return self.first_hit(others, x0, y0, x1 - x0, y1 - y0) is not None


def _faces_up(collider: Collider, nx: float, ny: float) -> bool:
    """Whether a normal is on the side of a one-way platform that stops things."""
    _, _, down_x, down_y = collider.basis
    return nx * down_x + ny * down_y < -_FACING_UP * math.hypot(down_x, down_y)
