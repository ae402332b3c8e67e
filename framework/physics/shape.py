"""`Shape`: a rectangle, circle or polygon."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from framework.core.errors import suggest
from framework.core.rect import Rect2
from framework.core.vector import Pair, Vec2, is_number
from framework.physics.geometry import Convex, Point, split_into_convex

MAX_CORNERS = 256
MAX_EXTENT = 1e9
_CIRCLE_SIDES = 32


class Shape(NamedTuple):
    """An immutable shape around a node's origin. Make one with `rect`, `circle` or `polygon`."""

    kind: str
    points: tuple[Vec2, ...]
    radius: float = 0.0

    @classmethod
    def rect(cls, width: float, height: float) -> Shape:
        if not (0 < width <= MAX_EXTENT and 0 < height <= MAX_EXTENT):
            raise ValueError(f"a rect needs a width and a height above 0, up to {MAX_EXTENT:,.0f}")
        return cls("rect", tuple(Rect2(-width / 2, -height / 2, width, height).corners()))

    @classmethod
    def circle(cls, radius: float) -> Shape:
        if not (is_number(radius + 0.0) and 0 < radius <= MAX_EXTENT):
            raise ValueError(f"a circle needs a radius above 0, up to {MAX_EXTENT:,.0f}")
        return cls("circle", (Vec2.ZERO,), radius + 0.0)

    @classmethod
    def polygon(cls, corners: Iterable[Pair]) -> Shape:
        """Any simple polygon, convex or not, wound either way."""
        points = tuple(map(Vec2.coerce, corners))
        if not 3 <= len(points) <= MAX_CORNERS:
            raise ValueError(f"a polygon has 3 to {MAX_CORNERS} corners, not {len(points)}")
        if not all(abs(value) <= MAX_EXTENT for point in points for value in point):
            raise ValueError(f"a polygon's corners have to be within {MAX_EXTENT:,.0f} pixels")
        _convex_parts(points)
        return cls("polygon", points)

    @classmethod
    def from_data(cls, data: Any) -> Shape:
        """Read `{"rect": [w, h]}`, `{"circle": r}` or `{"polygon": [[x, y], ...]}`."""
        match (
            [item for item in data.items() if item[0] != "note"] if isinstance(data, dict) else ()
        ):
            case [("rect", size)]:
                return cls.rect(*Vec2.from_data(size))
            case [("circle", radius)] if is_number(radius):
                return cls.circle(radius)
            case [("polygon", list() | tuple() as corners)]:
                return cls.polygon([Vec2.from_data(corner) for corner in corners])
            case [(kind, _)] if kind not in ("circle", "polygon"):
                raise ValueError(
                    f'there is no shape "{kind}"{suggest(kind, ("rect", "circle", "polygon"))}'
                )
        raise ValueError('expected {"rect": [w, h]}, {"circle": r} or {"polygon": [[x, y], ...]}')

    @classmethod
    def coerce(cls, value: Any) -> Shape:
        return cls.from_data(value)

    def to_data(self) -> dict[str, Any]:
        """The form that files use."""
        forms = {"rect": self.get_rect().size, "circle": self.radius, "polygon": self.points}
        return {self.kind: forms[self.kind]}

    def get_rect(self) -> Rect2:
        return Rect2.around(self.points).grow(self.radius)

    def outline(self) -> list[Vec2]:
        """The corners; for a circle, points around it."""
        if not self.radius:
            return list(self.points)
        step = math.tau / _CIRCLE_SIDES
        return [Vec2.from_angle(index * step) * self.radius for index in range(_CIRCLE_SIDES)]


@lru_cache(maxsize=1024)
def _convex_parts(points: tuple[Vec2, ...]) -> list[list[Point]]:
    return split_into_convex(points)


@lru_cache(maxsize=4096)
def pieces_of(shape: Shape, basis: tuple[float, ...] = (1.0, 0.0, 0.0, 1.0)) -> tuple[Convex, ...]:
    """A shape as convex pieces, turned and scaled. Equal shapes share their pieces."""
    xx, xy, yx, yy = basis
    if abs(xx * yy - xy * yx) < 1e-12:
        return ()
    stretch = math.hypot(xx, xy)
    if shape.radius and math.isclose(stretch, math.hypot(yx, yy)) and abs(xx * yx + xy * yy) < 1e-9:
        return (Convex(shape.points, shape.radius * stretch),)
    parts = _convex_parts(shape.points) if shape.kind == "polygon" else [shape.outline()]
    pieces = (Convex([(xx * x + yx * y, xy * x + yy * y) for x, y in part]) for part in parts)
    return tuple(piece for piece in pieces if len(piece.points) > 2)
