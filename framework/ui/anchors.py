"""The values that say where a control goes: sides, anchors, size flags and the like."""

from __future__ import annotations

import math
from typing import Any, NamedTuple, Self

from framework.core.properties import Choice, choose
from framework.core.rect import Rect2
from framework.core.vector import Pair, Vec2, is_number


class Sides(NamedTuple):
    """A number for each side of a box. One number stands for all four."""

    left: float = 0.0
    top: float = 0.0
    right: float = 0.0
    bottom: float = 0.0

    @classmethod
    def from_data(cls, data: Any) -> Self:
        numbers = data if isinstance(data, list | tuple) else [data] * 4
        if len(numbers) != 4 or not all(map(is_number, numbers)):
            raise ValueError("expected a number, or four: [left, top, right, bottom]")
        return cls(*map(float, numbers))

    @classmethod
    def coerce(cls, value: Any) -> Self:
        return cls.from_data(value)

    @property
    def total(self) -> Vec2:
        """Across and down."""
        return Vec2(self.left + self.right, self.top + self.bottom)

    def inside(self, size: Pair) -> Rect2:
        """What these margins leave of a box at the origin."""
        return Rect2(self.left, self.top, *(size - self.total).maxf(0.0))


PRESETS = {
    "top_left": (0, 0, 0, 0),
    "center_top": (0.5, 0, 0.5, 0),
    "top_right": (1, 0, 1, 0),
    "center_left": (0, 0.5, 0, 0.5),
    "center": (0.5, 0.5, 0.5, 0.5),
    "center_right": (1, 0.5, 1, 0.5),
    "bottom_left": (0, 1, 0, 1),
    "center_bottom": (0.5, 1, 0.5, 1),
    "bottom_right": (1, 1, 1, 1),
    "left_wide": (0, 0, 0, 1),
    "top_wide": (0, 0, 1, 0),
    "right_wide": (1, 0, 1, 1),
    "bottom_wide": (0, 1, 1, 1),
    "vcenter_wide": (0.5, 0, 0.5, 1),
    "hcenter_wide": (0, 0.5, 1, 0.5),
    "full_rect": (0, 0, 1, 1),
}


class Anchors(Sides):
    """For each side of a control, a share of its parent: four numbers, or a preset's name."""

    __slots__ = ()

    @classmethod
    def from_data(cls, data: Any) -> Self:
        if not isinstance(data, str | list | tuple):
            raise ValueError(
                'expected a preset, such as "full_rect", or [left, top, right, bottom]'
            )
        return super().from_data(choose(PRESETS, data) if isinstance(data, str) else data)

    def to_data(self) -> str | list[float]:
        return next((name for name, shares in PRESETS.items() if shares == self), list(self))


class GrowDirection(Choice):
    """Which way a control extends when its anchors and offsets leave too little room."""

    BEGIN = 0
    END = 1
    BOTH = 2


class SizeFlags(Choice):
    """How a control uses the room that a container has for it, along one axis."""

    SHRINK_BEGIN = 0
    FILL = 1
    EXPAND = 2
    EXPAND_FILL = 3
    SHRINK_CENTER = 4
    EXPAND_CENTER = 6
    SHRINK_END = 8
    EXPAND_END = 10

    def __or__(self, other: SizeFlags) -> SizeFlags:
        return SizeFlags(self.value | other.value)

    @property
    def expands(self) -> bool:
        return bool(self._value_ & 2)

    def fit(self, start: float, room: float, least: float) -> tuple[float, float]:
        """The start and length that a control takes of some room."""
        if room <= least:
            return start, least
        if self._value_ & 1:
            return start, room
        return start + math.floor((room - least) * (self._value_ >> 2) / 2), least


def share_behind(direction: GrowDirection | None, first: float, last: float) -> float:
    """How much of any growth goes left or up. With no direction, the anchors decide."""
    return (first + last) / 2 if direction is None else (1.0, 0.0, 0.5)[direction._value_]
