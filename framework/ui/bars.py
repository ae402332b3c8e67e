"""Bars that show how full something is."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Annotated

from framework.core.bounds import Limit
from framework.core.properties import Choice, watched
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.font import HorizontalAlignment
from framework.graphics.quads import Quad
from framework.ui.control import MouseFilter
from framework.ui.range import Range
from framework.ui.text import Pen


class FillMode(Choice):
    """Which way a bar fills."""

    BEGIN_TO_END = 0
    END_TO_BEGIN = 1
    TOP_TO_BOTTOM = 2
    BOTTOM_TO_TOP = 3

    @property
    def axis(self) -> int:
        return int(self.value) // 2

    def part(self, box: Rect2, start: float, length: float) -> Rect2:
        """A stretch of a box, counted from the end that fills first."""
        if self.value % 2:
            start = box.size[self.axis] - start - length
        if self.axis:
            return Rect2(box.x, box.y + start, box.width, length)
        return Rect2(box.x + start, box.y, length, box.height)


class _Bar(Range):
    fill_mode: FillMode = watched(FillMode.BEGIN_TO_END, "_refresh_")  # which way it fills

    step = 0.0
    mouse_filter = MouseFilter.IGNORE

    def _filled_(self, parts: int) -> int:
        """Only an empty bar looks empty, and only a full one full."""
        ratio = self.ratio
        filled = min(math.floor(ratio * parts + 0.5), parts - 1)
        return parts if ratio == 1 else max(filled, 1) if ratio else 0


class ProgressBar(_Bar):
    """A bar that fills smoothly as `value` rises."""

    show_percentage: bool = watched(True, "_refresh_")  # writes how full it is across it

    def get_minimum_size(self) -> Vec2:
        inside = Vec2.ONE
        if self.show_percentage:
            inside = Pen.of(self._look_).measure(["100%"]) + (2, 4)
        return inside + self._style_("background").get_minimum_size()

    def _quads_(self) -> Sequence[Quad]:
        look, inside, mode = self._look_, self._inside_("background"), self.fill_mode
        quads: list[Quad] = look["background"]._quads_(self._box_())
        if length := self._filled_(int(inside.size[mode.axis])):
            quads += look["fill"]._quads_(mode.part(inside, 0, length))
        if self.show_percentage:
            lines, centre = [f"{self._filled_(100)}%"], HorizontalAlignment.CENTER
            quads += Pen.of(look).quads(lines, inside, look["font_color"], centre)
        return quads


class SegmentedBar(_Bar):
    """A row or column of equal segments, each wholly lit or not, such as an energy meter."""

    segments: Annotated[int, Limit(ge=1, le=1024)] = watched(10, "_refresh_")  # how many in all

    _reported_ = ("filled_segments",)

    @property
    def filled_segments(self) -> int:
        """How many are lit: the nearest number, but none only when empty and all only when full."""
        return self._filled_(self.segments)

    def get_minimum_size(self) -> Vec2:
        look, gap = self._look_, self._look_["separation"]
        inside = self.segments * (look["segment_length"] + gap) - gap, look["segment_width"]
        inside = inside[::-1] if self.fill_mode.axis else inside
        return Vec2.coerce(inside + self._style_("background").get_minimum_size())

    def _quads_(self) -> Sequence[Quad]:
        look, inside, mode = self._look_, self._inside_("background"), self.fill_mode
        gap, lit = look["separation"], self.filled_segments
        pitch, spare = divmod(inside.size[mode.axis] + gap, self.segments)
        quads: list[Quad] = look["background"]._quads_(self._box_())
        for index in range(self.segments):
            place = mode.part(inside, spare // 2 + index * pitch, pitch - gap)
            quads += look["fill" if index < lit else "empty"]._quads_(place)
        return quads
