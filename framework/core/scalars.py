"""The functions on numbers and angles that GDScript has built in, and Python lacks."""

import math
from typing import TypeVar

from framework.core.vector import move_toward

_Number = TypeVar("_Number", int, float)


def clamp(value: _Number, low: _Number, high: _Number) -> _Number:
    """`value`, kept from `low` to `high`."""
    return low if value < low else min(value, high)


def wrap(value: _Number, low: _Number, high: _Number) -> _Number:
    """`value`, brought round to be at least `low` and less than `high`."""
    wrapped = low + (value - low) % (high - low) if high != low else low
    return low if wrapped == high else wrapped  # rounding can land on the open end


def lerp(start: float, end: float, weight: float) -> float:
    """`start` at a weight of 0 and `end` at 1. `Vec2` and `Color` have it as a method."""
    return start + (end - start) * weight


def remap(value: float, low: float, high: float, new_low: float, new_high: float) -> float:
    """`value`, carried from one range to another. It is not clamped."""
    return lerp(new_low, new_high, (value - low) / (high - low))


def angle_difference(start: float, end: float) -> float:
    """The shorter turn from `start` to `end`, from -pi to pi."""
    return math.remainder(end - start, math.tau)


def lerp_angle(start: float, end: float, weight: float) -> float:
    """`lerp` for angles, the shorter way round."""
    return start + angle_difference(start, end) * weight


def rotate_toward(start: float, end: float, delta: float) -> float:
    """`start` turned toward `end` by at most `delta`, the shorter way round."""
    return start + move_toward(0.0, angle_difference(start, end), delta)


def tidy_number(number: float) -> float:
    """A number as files write it: 16 rather than 16.0, where that loses nothing."""
    return int(number) if abs(number) < 2**53 and number == int(number) else number
