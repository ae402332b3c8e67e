"""A simple polygon as triangles, by cutting off ears."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from framework.core.vector import Vec2
from framework.physics.geometry import EPSILON, Point, turn

_FLAT = 1e-9


@lru_cache(maxsize=256)
def triangulate(outline: tuple[Vec2, ...]) -> list[int]:
    """Three corners, by number, for each triangle. Raises ValueError if it is not simple."""
    ring = [n for n, corner in enumerate(outline) if corner != outline[(n + 1) % len(outline)]]
    points = [(outline[n][0], outline[n][1]) for n in ring]
    if len(points) > 3 and _sides_cross(points):
        raise ValueError("the polygon's sides cross; list its corners in order")
    area = sum(turn(points[0], points[n - 1], points[n]) for n in range(len(points)))
    if not abs(area) >= EPSILON:
        raise ValueError("the polygon has no area; it needs three corners that are not in a line")
    if area < 0:
        ring, points = ring[::-1], points[::-1]
    return [ring[n] for n in _Ring(points).triangles()]


def _sides_cross(points: list[Point]) -> bool:
    """Sweeps from left to right, and compares only sides whose boxes meet."""
    sides = sorted((min(side), max(side)) for side in pairwise([*points, points[0]]))
    passing: list[tuple[Point, Point, float, float]] = []
    for a, b in sides:
        top, bottom = sorted((a[1], b[1]))
        passing = [side for side in passing if side[1] > a]
        for c, d, high, low in passing:
            if high < bottom and low > top and turn(a, b, c) * turn(a, b, d) < 0:
                if turn(c, d, a) * turn(c, d, b) < 0:
                    return True
        passing.append((a, b, top, bottom))
    return False


class _Ring:
    """The corners that are left, clockwise and by number."""

    def __init__(self, points: list[Point]) -> None:
        self.points, self.size = points, len(points)
        self.after = {n: (n + 1) % self.size for n in range(self.size)}
        self.before = {following: n for n, following in self.after.items()}
        # If any corner lies in an ear, then one that does not bulge outward does.
        self._dented = {n for n in self.after if turn(*self._around(n)) <= 0}
        self._dents = sorted(points[n] for n in self._dented)

    def triangles(self) -> Iterator[int]:
        self._drop_spikes(list(self.after))
        here, misses = next(iter(self.after)), 0
        while self.size > 2:
            last, following = self.before[here], self.after[here]
            if self._is_ear(here):
                yield from (last, here, following)
                self._drop(here)
                self._drop_spikes([last, following])
                # Skipping a corner keeps the triangles small, and so their searches short.
                here, misses = self.after.get(following, next(iter(self.after))), 0
            elif (misses := misses + 1) > self.size:
                raise ValueError("the polygon's sides overlap; list its corners in order")
            else:
                here = following

    def _around(self, n: int) -> tuple[Point, Point, Point]:
        return self.points[self.before[n]], self.points[n], self.points[self.after[n]]

    def _is_ear(self, n: int) -> bool:
        a, b, c = corners = self._around(n)
        top, bottom, dents = min(a[1], b[1], c[1]), max(a[1], b[1], c[1]), self._dents
        return turn(a, b, c) > 0 and not any(
            min(turn(a, b, p), turn(b, c, p), turn(c, a, p)) >= 0
            for p in dents[bisect_left(dents, min(corners)) : bisect_right(dents, max(corners))]
            if top <= p[1] <= bottom and p not in corners
        )

    def _drop_spikes(self, suspects: list[int]) -> None:
        """Drop corners at which the outline turns straight back."""
        while suspects and self.size > 2:
            if (n := suspects.pop()) in self.after:
                a, b, c = self._around(n)
                if not (a < b < c or a > b > c) and abs(turn(a, b, c)) < _FLAT:
                    suspects += self.before[n], self.after[n]
                    self._drop(n)

    def _drop(self, n: int) -> None:
        last, following = self.before.pop(n), self.after.pop(n)
        self.after[last], self.before[following], self.size = following, last, self.size - 1
        for each in (last, n, following):
            if each in self._dented and (each == n or turn(*self._around(each)) > 0):
                self._dented.remove(each)
                del self._dents[bisect_left(self._dents, self.points[each])]
