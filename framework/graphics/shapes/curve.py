"""`Curve2D`, a path of straight and Bezier segments."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise

from framework.core.bounds import Positive
from framework.core.properties import watched
from framework.core.resource import Resource
from framework.core.transform import Transform2D
from framework.core.vector import Pair, Vec2

_MOST_STEPS = 512  # of one segment


class Curve2D(Resource):
    """A line through points: straight, smoothed, or bent by Bezier handles."""

    points: list[Vec2] = watched([])  # the places that it goes through
    smooth: bool = False  # bend through the points, where they have no handles
    closed: bool = False  # go on from the last point to the first
    handles_in: list[Vec2] = watched([])  # for each point, from that point
    handles_out: list[Vec2] = watched([])  # the same, toward the next point
    bake_interval: Positive = 5.0  # pixels between the points that stand for a bend

    _baked_: tuple[object, list[Vec2], list[float]] = None, [], []

    @property
    def point_count(self) -> int:
        return len(self.points)

    def problems(self) -> Iterator[str]:
        for name in ("handles_in", "handles_out"):
            if len(handles := getattr(self, name)) not in (0, len(self.points)):
                yield f"{name} has {len(handles)} entries for {len(self.points)} points"

    def add_point(
        self, position: Pair, handle_in: Pair = Vec2.ZERO, handle_out: Pair = Vec2.ZERO
    ) -> None:
        none = [Vec2.ZERO] * len(self.points)
        self.handles_in = [*(self.handles_in or none), Vec2.coerce(handle_in)]
        self.handles_out = [*(self.handles_out or none), Vec2.coerce(handle_out)]
        self.points = [*self.points, Vec2.coerce(position)]

    def remove_point(self, index: int) -> None:
        del self.points[index]
        for handles in filter(None, (self.handles_in, self.handles_out)):
            del handles[index]

    def get_point_count(self) -> int:
        return len(self.points)

    def clear_points(self) -> None:
        self.points, self.handles_in, self.handles_out = [], [], []

    def get_point_position(self, index: int) -> Vec2:
        return self.points[index]

    def set_point_position(self, index: int, position: Pair) -> None:
        self.points[index] = Vec2.coerce(position)

    def get_baked_points(self) -> list[Vec2]:
        """The corners of the straight pieces that stand for it."""
        return list(self._bake_()[0])

    def get_baked_length(self) -> float:
        return self._bake_()[1][-1]

    def sample_baked(self, offset: float) -> Vec2:
        """The point that far along it. Beyond an end, that end."""
        start, end, share = self._piece_at_(offset)
        return start.lerp(end, share)

    def sample_baked_with_rotation(self, offset: float) -> Transform2D:
        """The same point, with the x axis along the curve."""
        start, end, share = self._piece_at_(offset)
        return Transform2D.compose(*start.lerp(end, share), (end - start).angle(), Vec2.ONE)

    def get_closest_offset(self, to: Pair) -> float:
        """How far along it the point nearest to `to` is."""
        (points, offsets), (x, y) = self._bake_(), to
        best = math.inf, 0.0
        for ((ax, ay), (bx, by)), (start, end) in zip(
            pairwise(points), pairwise(offsets), strict=False
        ):
            dx, dy, length = bx - ax, by - ay, end - start
            share = min(max(((x - ax) * dx + (y - ay) * dy) / length**2, 0.0), 1.0)
            apart = math.hypot(ax + dx * share - x, ay + dy * share - y)
            best = min(best, (apart, start + length * share))
        return best[1]

    def get_closest_point(self, to: Pair) -> Vec2:
        return self.sample_baked(self.get_closest_offset(to))

    def _piece_at_(self, offset: float) -> tuple[Vec2, Vec2, float]:
        points, offsets = self._bake_()
        if len(points) < 2:
            only = points[0] if points else Vec2.ZERO
            return only, only, 0.0
        index = bisect_right(offsets, offset, 1, len(offsets) - 1)
        share = (offset - offsets[index - 1]) / (offsets[index] - offsets[index - 1])
        return points[index - 1], points[index], min(max(share, 0.0), 1.0)

    def _bake_(self) -> tuple[list[Vec2], list[float]]:
        """The corners, and how far along each is. The lists may have been changed in place."""
        lists = self.points, self.handles_in, self.handles_out
        settings = self.smooth, self.closed, self.bake_interval
        if self._baked_[0] != (*lists, *settings):
            corners: list[Vec2] = []
            for corner in self._corners_():
                if not corners or math.dist(corner, corners[-1]) > 1e-6:
                    corners.append(corner)
            offsets = list(accumulate(map(math.dist, corners, corners[1:]), initial=0.0))
            self._baked_ = (*map(list, lists), *settings), corners, offsets
        return self._baked_[1:]

    def _corners_(self) -> Iterator[Vec2]:
        points = [Vec2.coerce(point) for point in self.points]
        yield from points[:1]
        stops = list(range(len(points)))
        if self.closed and len(points) > 1:
            stops.append(0)
        for here, there in pairwise(stops):
            start, end = points[here], points[there]
            first = start + self._handle_(self.handles_out, here, 1)
            second = end + self._handle_(self.handles_in, there, -1)
            if (first, second) != (start, end):
                hull = sum(map(math.dist, (start, first, second), (first, second, end)))
                steps = min(math.ceil(hull / self.bake_interval), _MOST_STEPS)
                for step in range(1, steps):
                    yield start.bezier_interpolate(first, second, end, step / steps)
            yield end

    def _handle_(self, handles: list[Vec2], index: int, sign: int) -> Vec2:
        given = handles[index] if index < len(handles) else Vec2.ZERO
        if given or not self.smooth:
            return given
        last = len(self.points) - 1
        if self.closed:
            before, after = index - 1, (index + 1) % (last + 1)
        else:
            before, after = max(index - 1, 0), min(index + 1, last)
        return (Vec2.coerce(self.points[after]) - self.points[before]) * (sign / 6)
