"""Convex geometry. Every question about two shapes becomes one about a point and an `Obstacle`."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]  # left, top, right and bottom
# The fraction of a move at which it gets in, the normal, and the fraction at which it touches.
Entry: TypeAlias = tuple[float, float, float, float]

# Shapes that overlap by no more than this only touch, so a seam between tiles catches nothing.
EPSILON = 1e-6
POINT_INSET = -EPSILON / 2  # or a point, having no width, would slip along such a seam
TOUCH = 1e-4  # how far a probe reaches to find what a body rests on


class Convex:
    """A convex polygon, or a single point, grown by a radius. Equal only to itself."""

    __slots__ = ("bottom", "is_box", "left", "points", "radius", "right", "top")

    def __init__(self, points: Iterable[Point], radius: float = 0.0) -> None:
        self.points, self.radius = hull(points), radius
        xs, ys = zip(*self.points, strict=True)
        self.left: float = min(xs) - radius
        self.top: float = min(ys) - radius
        self.right: float = max(xs) + radius
        self.bottom: float = max(ys) + radius
        self.is_box = not radius and len(xs) == 4 and len(set(xs)) == len(set(ys)) == 2

    def reach(self, dx: float, dy: float) -> float:
        """How far it extends from the origin in a unit direction."""
        return max([x * dx + y * dy for x, y in self.points]) + self.radius

    def foremost(self, dx: float, dy: float) -> list[Point]:
        """The corner, or both ends of the side, that lies furthest in a unit direction."""
        least = self.reach(dx, dy) - self.radius - EPSILON
        return [(x, y) for x, y in self.points if x * dx + y * dy > least]

    def furthest(self, dx: float, dy: float) -> Point:
        """The middle of that corner or side, on the surface."""
        ends = self.foremost(dx, dy)
        x, y = (sum(each) / len(ends) for each in zip(*ends, strict=True))
        return x + dx * self.radius, y + dy * self.radius


def bounds_of(pieces: Sequence[Convex]) -> Box:
    """All zero for no pieces."""
    if len(pieces) == 1:
        return pieces[0].left, pieces[0].top, pieces[0].right, pieces[0].bottom
    return (
        min([piece.left for piece in pieces], default=0.0),
        min([piece.top for piece in pieces], default=0.0),
        max([piece.right for piece in pieces], default=0.0),
        max([piece.bottom for piece in pieces], default=0.0),
    )


def boxes_meet(one: Box, other: Box) -> bool:
    """Touching counts."""
    return one[0] <= other[2] and one[2] >= other[0] and one[1] <= other[3] and one[3] >= other[1]


def turn(a: Point, b: Point, c: Point) -> float:
    """Positive if the way from a through b to c bends clockwise on screen."""
    return (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])


def hull(points: Iterable[Point]) -> list[Point]:
    """The corners of the smallest convex polygon around the points, clockwise on screen."""
    ordered = sorted({(round(x, 9), round(y, 9)) for x, y in points})
    corners: list[Point] = []
    for half in (ordered, ordered[::-1]):
        start = len(corners)
        for point in half:
            while len(corners) > start + 1 and turn(corners[-2], corners[-1], point) <= 1e-9:
                corners.pop()
            corners.append(point)
        corners.pop()
    return corners or ordered


def split_into_convex(outline: Sequence[Point]) -> list[list[Point]]:
    """A simple polygon as convex parts. Raises ValueError if it is not simple."""
    points = [p for p, after in zip(outline, [*outline[1:], outline[0]], strict=True) if p != after]
    sides = list(zip(points, points[1:] + points[:1], strict=True))
    for index, (a, b) in enumerate(sides):
        for c, d in sides[index + 2 :]:
            if turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0:
                raise ValueError("the polygon's sides cross; list its corners in order")
    area = sum(a[0] * b[1] - a[1] * b[0] for a, b in sides)
    if abs(area) < EPSILON:
        raise ValueError("the polygon has no area; it needs three corners that are not in a line")
    if area < 0:
        points.reverse()
    parts = []
    while any(turn(points[i - 2], points[i - 1], points[i]) < 0 for i in range(len(points))):
        ear = next((i for i in range(len(points)) if _is_ear(points, i)), None)
        if ear is None:
            raise ValueError("the polygon's sides overlap; list its corners in order")
        parts.append([points[ear - 2], points[ear - 1], points[ear]])
        del points[ear - 1]
    return [part for part in (*parts, points) if len(hull(part)) > 2]


def _is_ear(points: list[Point], index: int) -> bool:
    a, b, c = corners = points[index - 2], points[index - 1], points[index]
    inside = (
        min(turn(a, b, p), turn(b, c, p), turn(c, a, p)) >= 0 for p in points if p not in corners
    )
    return turn(a, b, c) == 0 or (turn(a, b, c) > 0 and not any(inside))


class Obstacle:
    """The places where a moving shape's origin would make it overlap a solid at (0, 0)."""

    __slots__ = (
        "_bevels",
        "_slanted_first",
        "_surfaces",
        "bottom",
        "edges",
        "faces",
        "left",
        "points",
        "radius",
        "right",
        "sides",
        "solid",
        "top",
    )

    def __init__(self, mover: Convex, solid: Convex) -> None:
        self.solid = solid
        self.radius = mover.radius + solid.radius
        self.left, self.right = solid.left - mover.right, solid.right - mover.left
        self.top, self.bottom = solid.top - mover.bottom, solid.bottom - mover.top
        self.points = points = hull(
            (x - u, y - v) for x, y in solid.points for u, v in mover.points
        )
        self.sides = list(zip(points, points[1:] + points[:1], strict=True)) if points[1:] else []
        # Each face's outward normal, and its distance from the origin along that.
        self.faces: list[tuple[float, float, float]] = []
        for (ax, ay), (bx, by) in self.sides:
            length = math.hypot(bx - ax, by - ay)
            nx, ny = (by - ay) / length + 0.0, (ax - bx) / length + 0.0
            self.faces.append((nx, ny, nx * ax + ny * ay))
        self.edges = list(zip(self.sides, self.faces, strict=True))
        # Bounds are tested before faces, which leaves the slanted ones likeliest to decide.
        self._slanted_first = sorted(self.faces, key=lambda face: not (face[0] and face[1]))
        # The slanted faces that only the mover has, and the faces that are the solid's own.
        self._surfaces = [face for face in self.faces if len(solid.foremost(*face[:2])) > 1]
        self._bevels = {f[:2] for f in self.faces if f[0] and f[1] and f not in self._surfaces}

    def depth(self, x: float, y: float) -> tuple[float, float, float]:
        """How far inside a point is, negative if outside, and the shortest way out."""
        gap, out_x, out_y = -math.inf, 0.0, -1.0
        for nx, ny, distance in self.faces:
            if (beyond := nx * x + ny * y - distance) > gap:
                gap, out_x, out_y = beyond, nx, ny
        if self.radius and (gap > 0 or not self.faces):
            near_x, near_y = self._nearest(x, y)
            if gap := math.hypot(x - near_x, y - near_y):
                out_x, out_y = (x - near_x) / gap, (y - near_y) / gap
        return self.radius - gap, out_x, out_y

    def holds(self, x: float, y: float) -> bool:
        """Whether a point is inside, and not only touching."""
        if self.radius:
            return self.depth(x, y)[0] > EPSILON
        for nx, ny, distance in self._slanted_first:
            if nx * x + ny * y - distance >= -EPSILON:
                return False
        return bool(self.faces)

    def _nearest(self, x: float, y: float) -> Point:
        if not self.sides:
            return self.points[0]
        candidates = [self.points[0]]
        for (ax, ay), (bx, by) in self.sides:
            ex, ey = bx - ax, by - ay
            along = min(max(((x - ax) * ex + (y - ay) * ey) / (ex * ex + ey * ey), 0.0), 1.0)
            candidates.append((ax + ex * along, ay + ey * along))
        return min(candidates, key=lambda point: math.dist(point, (x, y)))

    def entry(self, x: float, y: float, dx: float, dy: float, inset: float) -> Entry | None:
        """Where a move gets deeper than `inset`. None if it never does, or if it begins inside."""
        if self.radius:
            return self._rounded_entry(x, y, dx, dy, inset)
        enter, leave, out_x, out_y, speed = -math.inf, 1.0, 0.0, 0.0, 0.0
        for nx, ny, distance in self._slanted_first:
            gap, closing = nx * x + ny * y - distance + inset, -(nx * dx + ny * dy)
            if closing > 1e-12:
                if (time := gap / closing) > enter:
                    enter, out_x, out_y, speed = time, nx, ny, closing
            elif gap >= 0.0:
                return None
            elif closing < 0.0 and (time := gap / closing) < leave:
                leave = time
        if enter >= leave or not speed or enter * speed < -2.0 * EPSILON:
            return None
        if self._bevels and (out_x, out_y) in self._bevels:
            # Where a corner meets a corner, the solid's side decides, or a pointed foot would
            # find the seams in a floor. It comes a shade late, so that a neighbour's side wins.
            for nx, ny, distance in self._surfaces:
                gap, closing = nx * x + ny * y - distance + inset, -(nx * dx + ny * dy)
                if closing > 1e-12 and gap - closing * enter > -TOUCH:
                    return enter + 1e-9, nx, ny, (gap - inset) / closing
        return enter, out_x, out_y, enter - inset / speed

    def _rounded_entry(
        self, x: float, y: float, dx: float, dy: float, inset: float
    ) -> Entry | None:
        entries, radius = [], self.radius - inset
        for ((ax, ay), (bx, by)), (nx, ny, distance) in self.edges:
            gap, closing = nx * x + ny * y - distance - radius, -(nx * dx + ny * dy)
            if closing > 1e-12 and -2 * EPSILON <= gap < closing:
                time = gap / closing
                along = (x + dx * time - ax) * (bx - ax) + (y + dy * time - ay) * (by - ay)
                if 0 <= along <= (bx - ax) ** 2 + (by - ay) ** 2:
                    entries.append((time, nx, ny))
        meets_side, length = bool(entries), math.hypot(dx, dy)
        for px, py in self.points if length else ():
            ahead, aside = (
                ((px - x) * dx + (py - y) * dy) / length,
                ((px - x) * dy - (py - y) * dx) / length,
            )
            if ahead > 0 and abs(aside) < radius < math.hypot(px - x, py - y) + 2 * EPSILON:
                if (time := (ahead - math.sqrt(radius**2 - aside**2)) / length) < 1:
                    nx, ny = x + dx * time - px, y + dy * time - py
                    size = math.hypot(nx, ny)
                    entries.append((time, nx / size, ny / size))
        # From inside, a move can still come upon the circle around a corner.
        if not entries or (not meets_side and self.depth(x, y)[0] > inset + 4 * EPSILON):
            return None
        time, nx, ny = min(entries)
        closing = -(nx * dx + ny * dy)
        return time, nx, ny, time - inset / closing if closing > 0 else 0.0

    def way_out(self, x: float, y: float, dx: float, dy: float) -> float:
        """How far a point inside has to go in a unit direction to reach the surface."""
        far = self.right - self.left + self.bottom - self.top
        found = self.entry(x + dx * far, y + dy * far, -dx * far, -dy * far, 0.0)
        return far * (1 - found[3]) if found else 0.0


obstacle = lru_cache(maxsize=8192)(Obstacle)

POINT = Convex([(0.0, 0.0)])
