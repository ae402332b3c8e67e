"""`Vec2`, the immutable pair behind positions, sizes and velocities."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, NoReturn, TypeAlias

Pair: TypeAlias = Sequence[float]

_new = tuple.__new__
_CLOSE = 1e-5


def is_number(value: object) -> bool:
    """Whether a value from a file is a finite number. `true` is not one."""
    return type(value) in (float, int) and -1e300 < value < 1e300  # type: ignore[operator]


class _Fields(NamedTuple):
    x: float = 0.0
    y: float = 0.0


class Vec2(_Fields):
    """An immutable 2D vector with the methods of Godot's `Vector2`. Operands may be any pair."""

    __slots__ = ()
    __array_ufunc__ = None  # so that `numpy_number * vector` is still a Vec2

    ZERO: ClassVar[Vec2]
    ONE: ClassVar[Vec2]
    INF: ClassVar[Vec2]
    LEFT: ClassVar[Vec2]
    RIGHT: ClassVar[Vec2]
    UP: ClassVar[Vec2]
    DOWN: ClassVar[Vec2]
    AXIS_X: ClassVar[int] = 0
    AXIS_Y: ClassVar[int] = 1

    @classmethod
    def from_data(cls, data: Any) -> Vec2:
        """Read `[x, y]`."""
        if isinstance(data, list | tuple) and len(data) == 2:
            x, y = data
            if is_number(x) and is_number(y):
                return _new(Vec2, (float(x), float(y)))
        raise ValueError("expected two finite numbers, such as [16, 8]")

    @classmethod
    def coerce(cls, pair: Pair) -> Vec2:
        """Any pair as a Vec2."""
        try:
            x, y = pair
            return _new(Vec2, (x + 0.0, y + 0.0))
        except (TypeError, ValueError):
            raise TypeError(f"expected two numbers, such as (16, 8), not {pair!r}") from None

    @staticmethod
    def from_angle(angle: float) -> Vec2:
        return _new(Vec2, (math.cos(angle), math.sin(angle)))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(
            f"a Vec2 cannot be changed: assign node.x or node.y (body.vx or body.vy for a "
            f"velocity), or a whole new Vec2, instead of .{name}"
        )

    def __repr__(self) -> str:
        return f"Vec2({self[0]!r}, {self[1]!r})"

    def __bool__(self) -> bool:
        return self != (0, 0)

    def __add__(self, other: Pair) -> Vec2:  # type: ignore[override]
        x, y = other
        return _new(Vec2, (self.x + x, self.y + y))

    __radd__ = __add__

    def __sub__(self, other: Pair) -> Vec2:
        x, y = other
        return _new(Vec2, (self.x - x, self.y - y))

    def __rsub__(self, other: Pair) -> Vec2:
        x, y = other
        return _new(Vec2, (x - self.x, y - self.y))

    def __mul__(self, other: float | Pair) -> Vec2:  # type: ignore[override]
        # Testing for a float first spares `velocity * dt` a third of its time.
        if type(other) is not float and isinstance(other, (tuple, list)):
            return _new(Vec2, (self.x * other[0], self.y * other[1]))
        return _new(Vec2, (self.x * other, self.y * other))  # type: ignore[operator]

    __rmul__ = __mul__  # type: ignore[assignment]

    def __truediv__(self, other: float | Pair) -> Vec2:
        if type(other) is not float and isinstance(other, (tuple, list)):
            return _new(Vec2, (self.x / other[0], self.y / other[1]))
        return _new(Vec2, (self.x / other, self.y / other))  # type: ignore[operator]

    def __rtruediv__(self, other: Pair) -> Vec2:
        return Vec2.coerce(other) / self

    def __neg__(self) -> Vec2:
        return _new(Vec2, (-self.x, -self.y))

    def __pos__(self) -> Vec2:
        return self

    def abs(self) -> Vec2:
        return Vec2(abs(self.x), abs(self.y))

    __abs__ = abs

    def angle(self) -> float:
        return math.atan2(self.y, self.x)

    def angle_to(self, to: Pair) -> float:
        return math.atan2(self.cross(to), self.dot(to))

    def angle_to_point(self, to: Pair) -> float:
        return (to - self).angle()

    def aspect(self) -> float:
        return self.x / self.y

    def bezier_interpolate(self, control_1: Pair, control_2: Pair, end: Pair, t: float) -> Vec2:
        a, b, c = _hull_step(self, control_1, control_2, end, t)
        return a.lerp(b, t).lerp(b.lerp(c, t), t)

    def bezier_derivative(self, control_1: Pair, control_2: Pair, end: Pair, t: float) -> Vec2:
        a, b, c = _hull_step(self, control_1, control_2, end, t)
        return (b.lerp(c, t) - a.lerp(b, t)) * 3

    def bounce(self, normal: Pair) -> Vec2:
        """This vector after bouncing off a surface with that unit normal."""
        return -self.reflect(normal)

    def ceil(self) -> Vec2:
        return Vec2.coerce((math.ceil(self.x), math.ceil(self.y)))

    def clamp(self, low: Pair, high: Pair) -> Vec2:
        return self.max(low).min(high)

    def clampf(self, low: float, high: float) -> Vec2:
        return self.maxf(low).minf(high)

    def cross(self, other: Pair) -> float:
        return self.x * other[1] - self.y * other[0]

    def cubic_interpolate(self, b: Pair, pre_a: Pair, post_b: Pair, weight: float) -> Vec2:
        """A point on the Catmull-Rom curve from here to `b`."""
        end = Vec2.coerce(b)
        return self.bezier_interpolate(
            self + (end - pre_a) / 6, end - (post_b - self) / 6, b, weight
        )

    def cubic_interpolate_in_time(
        self,
        b: Pair,
        pre_a: Pair,
        post_b: Pair,
        weight: float,
        b_t: float,
        pre_a_t: float,
        post_b_t: float,
    ) -> Vec2:
        """The same for points at uneven times. This point's time is 0."""

        def between(start: Pair, end: Pair, begins: float, ends: float, if_instant: float) -> Vec2:
            share = (weight * b_t - begins) / (ends - begins) if ends != begins else if_instant
            return Vec2.coerce(start).lerp(end, share)

        middle = between(self, b, 0, b_t, 0.5)
        early = between(between(pre_a, self, pre_a_t, 0, 0), middle, pre_a_t, b_t, 0)
        late = between(middle, between(b, post_b, b_t, post_b_t, 1), 0, post_b_t, 1)
        return between(early, late, 0, b_t, 0.5)

    def direction_to(self, to: Pair) -> Vec2:
        return (to - self).normalized()

    def distance_squared_to(self, to: Pair) -> float:
        x, y = self.x - to[0], self.y - to[1]
        return x * x + y * y

    def distance_to(self, to: Pair) -> float:
        return math.dist(self, to)

    def dot(self, other: Pair) -> float:
        return self.x * other[0] + self.y * other[1]

    def floor(self) -> Vec2:
        return Vec2.coerce((math.floor(self.x), math.floor(self.y)))

    def is_equal_approx(self, to: Pair) -> bool:
        pairs = zip(self, to, strict=True)
        return all(math.isclose(a, b, rel_tol=_CLOSE, abs_tol=_CLOSE) for a, b in pairs)

    def is_finite(self) -> bool:
        return math.isfinite(self.x) and math.isfinite(self.y)

    def is_normalized(self) -> bool:
        return abs(self.length_squared() - 1) < 1e-3

    def is_zero_approx(self) -> bool:
        return self.is_equal_approx((0, 0))

    def length(self) -> float:
        return math.hypot(self.x, self.y)

    def length_squared(self) -> float:
        return self.x * self.x + self.y * self.y

    def lerp(self, to: Pair, weight: float) -> Vec2:
        x, y = self
        return _new(Vec2, (x + (to[0] - x) * weight, y + (to[1] - y) * weight))

    def limit_length(self, length: float = 1.0) -> Vec2:
        present = self.length()
        return self * (length / present) if present > length and present else self

    def max(self, other: Pair) -> Vec2:
        return Vec2(max(self.x, other[0]), max(self.y, other[1]))

    def maxf(self, other: float) -> Vec2:
        return self.max((other, other))

    def max_axis_index(self) -> int:
        return int(self.x < self.y)

    def min(self, other: Pair) -> Vec2:
        return Vec2(min(self.x, other[0]), min(self.y, other[1]))

    def minf(self, other: float) -> Vec2:
        return self.min((other, other))

    def min_axis_index(self) -> int:
        return int(self.x >= self.y)

    def move_toward(self, to: Pair, delta: float) -> Vec2:
        gap = self.distance_to(to)
        return Vec2.coerce(to) if gap <= delta or not gap else self.lerp(to, delta / gap)

    def normalized(self) -> Vec2:
        """The same direction at length 1. The zero vector stays zero."""
        length = math.hypot(self.x, self.y)
        return _new(Vec2, (self.x / length, self.y / length)) if length else self

    def orthogonal(self) -> Vec2:
        return Vec2(self.y, -self.x)

    def posmod(self, mod: float) -> Vec2:
        return self.posmodv((mod, mod))

    def posmodv(self, mod: Pair) -> Vec2:
        return Vec2(self.x % mod[0], self.y % mod[1])

    def project(self, onto: Pair) -> Vec2:
        line = Vec2.coerce(onto)
        return line * (self.dot(line) / line.length_squared())

    def reflect(self, line: Pair) -> Vec2:
        """This vector mirrored in the line that has that unit direction."""
        return Vec2.coerce(line) * (2 * self.dot(line)) - self

    def rotated(self, angle: float) -> Vec2:
        cos, sin = math.cos(angle), math.sin(angle)
        x, y = self
        return _new(Vec2, (x * cos - y * sin, x * sin + y * cos))

    def round(self) -> Vec2:
        """Halves go away from zero, as in Godot."""
        return (self.abs() + (0.5, 0.5)).floor() * self.sign()

    def sign(self) -> Vec2:
        return Vec2.coerce([(part > 0) - (part < 0) for part in self])

    def slerp(self, to: Pair, weight: float) -> Vec2:
        start, end = self.length(), math.hypot(*to)
        if not start or not end:
            return self.lerp(to, weight)
        return self.rotated(self.angle_to(to) * weight) * ((start + (end - start) * weight) / start)

    def slide(self, normal: Pair) -> Vec2:
        """What is left of this vector along a surface with that unit normal."""
        return self - Vec2.coerce(normal) * self.dot(normal)

    def snapped(self, step: Pair) -> Vec2:
        pairs = zip(self, step, strict=True)
        return Vec2.coerce([math.floor(a / s + 0.5) * s if s else a for a, s in pairs])

    def snappedf(self, step: float) -> Vec2:
        return self.snapped((step, step))


def _hull_step(a: Vec2, b: Pair, c: Pair, d: Pair, t: float) -> tuple[Vec2, Vec2, Vec2]:
    return a.lerp(b, t), Vec2.coerce(b).lerp(c, t), Vec2.coerce(c).lerp(d, t)


Vec2.ZERO, Vec2.ONE, Vec2.INF = Vec2(0.0, 0.0), Vec2(1.0, 1.0), Vec2(math.inf, math.inf)
Vec2.LEFT, Vec2.RIGHT = Vec2(-1.0, 0.0), Vec2(1.0, 0.0)
Vec2.UP, Vec2.DOWN = Vec2(0.0, -1.0), Vec2(0.0, 1.0)


def move_toward(value: float, to: float, delta: float) -> float:
    """`value` moved toward `to` by at most `delta`."""
    return min(value + delta, to) if value < to else max(value - delta, to)
