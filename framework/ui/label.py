"""`Label`, a piece of text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from math import inf
from typing import Annotated, Any, TypeVar

from framework.core.bounds import Limit
from framework.core.color import Color
from framework.core.properties import Choice, watched
from framework.core.vector import Vec2
from framework.graphics.font import DEFAULT_SIZE, Font, HorizontalAlignment
from framework.graphics.quads import Quad
from framework.ui.anchors import SizeFlags
from framework.ui.control import Control, MouseFilter
from framework.ui.text import AutowrapMode, Band, Pen, VerticalAlignment, lines_of
from framework.ui.theme import FontSize, Items

_AllOrSome = Annotated[int, Limit(ge=-1)]
_T = TypeVar("_T")

_MANY_LINES = 64
_STEP = 256  # pixels


class OverrunBehavior(Choice):
    """What becomes of a line that is wider than its label."""

    NO_TRIMMING = 0  # the label widens
    TRIM_CHAR = 1
    TRIM_ELLIPSIS = 3


class Label(Control):
    """Lines of text, placed by their top left. Under a `CanvasLayer` it stays put on screen."""

    text: str = watched("", "_refresh_")  # shown in the tree's language
    # Where each line lies in the label's width.
    horizontal_alignment: HorizontalAlignment = watched(HorizontalAlignment.LEFT, "_restyle_")
    # Where the lines lie in its height.
    vertical_alignment: VerticalAlignment = watched(VerticalAlignment.TOP, "_restyle_")
    # Breaks lines at the label's width, which then has to come from a size, anchors or container.
    autowrap_mode: AutowrapMode = watched(AutowrapMode.OFF, "_refresh_")
    # Shortens long lines, rather than widening the label.
    text_overrun_behavior: OverrunBehavior = watched(OverrunBehavior.NO_TRIMMING, "_refresh_")
    max_lines_visible: _AllOrSome = watched(-1, "_refresh_")  # or -1 for all
    uppercase: bool = watched(False, "_refresh_")  # shows capitals
    visible_characters: _AllOrSome = watched(-1, "_restyle_")  # for a typewriter; -1 shows all
    font: Font | None = watched(None, "_forget_look_")  # a .ttf or .otf file; or else the theme's
    font_size: FontSize | None = watched(None, "_forget_look_")  # pixels; or else the theme's
    color: Color | None = watched(None, "_forget_look_")  # or else the theme's `font_color`
    shadow_color: Color | None = watched(None, "_forget_look_")  # a copy, down and to the right
    outline_color: Color | None = watched(None, "_forget_look_")  # a rim around each letter

    mouse_filter = MouseFilter.IGNORE
    size_flags_vertical = SizeFlags.SHRINK_CENTER

    _reported_: tuple[str, ...] = ("shown_text",)
    _broken_: tuple[object, list[str]] = (None, [])  # the latest lines, and what they came from
    _sight_: Band | None = None  # of a long text, the part that is worth drawing
    _places_: Sequence[float] = ()  # of such a text, how far down it last was in each clip

    @property
    def shown_text(self) -> str:
        """The text as it is laid out: translated, wrapped and shortened."""
        self._flush_()
        return "\n".join(line.rstrip(" ") for line in self._visible_lines_())

    @property
    def visible_ratio(self) -> float:
        """`visible_characters` as a share from 0 to 1, which suits a tween."""
        count, total = self.visible_characters, self.get_total_character_count()
        return 1.0 if count < 0 or count >= total else count / total

    @visible_ratio.setter
    def visible_ratio(self, ratio: float) -> None:
        count = int(max(ratio, 0.0) * self.get_total_character_count() + 1e-9)
        self.visible_characters = -1 if ratio >= 1 else count

    def set_text(self, text: object) -> None:
        """For connections, which call methods."""
        self.text = f"{text:g}" if isinstance(text, float) else str(text)

    def get_total_character_count(self) -> int:
        return sum(map(len, self._lines_()))

    def get_line_count(self) -> int:
        self._flush_()
        return len(self._lines_())

    def get_visible_line_count(self) -> int:
        self._flush_()
        return len(self._visible_lines_())

    def get_line_height(self) -> int:
        return Pen.of(self._look_).height

    def get_minimum_size(self) -> Vec2:
        pen, lines = Pen.of(self._look_), self._visible_lines_()
        if (len(lines) > _MANY_LINES or self._sight_) and self._layout_ is not None:
            self._layout_.long_labels[self] = None
        if self.autowrap_mode is not AutowrapMode.OFF or self.text_overrun_behavior.value:
            return pen.room_for(len(lines), 1.0)
        widths = self._each_(Pen.width, pen, [line.rstrip(" ") for line in lines])
        return pen.room_for(len(lines), max(widths, default=0.0))

    def _own_items_(self) -> Items:
        short = {
            "font": self.font,
            "font_size": self.font_size,
            "font_color": self.color,
            "font_shadow_color": self.shadow_color,
            "font_outline_color": self.outline_color,
        }
        items = {name: value for name, value in short.items() if value is not None}
        pixel = max((self.font_size or 0) // DEFAULT_SIZE, 1)
        if self.shadow_color is not None:
            items |= {"shadow_offset_x": pixel, "shadow_offset_y": pixel}
        if self.outline_color is not None:
            items["outline_size"] = pixel
        return items | super()._own_items_()

    def _wording_(self) -> str:
        """What the label has to say."""
        return self._shown_(self.text)

    def _lines_(self) -> list[str]:
        pen, text, mode = Pen.of(self._look_), self._wording_(), self.autowrap_mode
        room = self._size_.x if mode is not AutowrapMode.OFF else 0.0
        cause = text, self.uppercase, pen.font, pen.size, room, mode
        if cause != self._broken_[0]:
            lines = lines_of(text.upper() if self.uppercase else text)
            if room >= pen.size:  # or else nothing has given it a width
                lines = [*chain.from_iterable(self._each_(Pen.wrap, pen, lines, room, mode))]
            self._broken_ = cause, lines
        return self._broken_[1]

    def _visible_lines_(self) -> list[str]:
        lines, most, overrun = self._lines_(), self.max_lines_visible, self.text_overrun_behavior
        ending = "…" if overrun is OverrunBehavior.TRIM_ELLIPSIS else ""
        if 0 <= most < len(lines):
            lines = lines[:most]
            lines[-1:] = [line.rstrip() + ending for line in lines[-1:]]
        if overrun is OverrunBehavior.NO_TRIMMING:
            return lines
        lines = [line.rstrip(" ") for line in lines]
        return self._each_(Pen.shortened, Pen.of(self._look_), lines, self._size_.x, ending)

    @cached_property
    def _answers_(self) -> dict[object, tuple[object, dict[str, Any]]]:
        """For each function of `_each_`, what else it was given, and its answer for each line."""
        return {}

    def _each_(self, work: Callable[..., _T], pen: Pen, lines: list[str], *rest: Any) -> list[_T]:
        """Do a pen's work on each line. A long text, which would flush its caches, has its own."""
        if len(lines) <= _MANY_LINES:
            return [work(pen, line, *rest) for line in lines]
        cause, (old_cause, known) = (pen.font, pen.size, rest), self._answers_.get(work, (0, {}))
        known = known if cause == old_cause else {}
        answers = [known[line] if line in known else work(pen, line, *rest) for line in lines]
        self._answers_[work] = cause, dict(zip(lines, answers, strict=True))
        return answers

    def _follow_sight_(self) -> None:
        """Note what clipping leaves of it, in whole steps, so that scrolling seldom redraws it."""
        tops, bottoms, places, y = [], [], [], 0.0
        former = iter(self._places_)
        for node in self._lineage_():
            if not isinstance(node, Control):
                break
            if (clip := node._clip_) is not None:
                margin = max(clip.size) / 2  # for frames between ticks, and for a clip that turns
                tops.append((clip.y - y - margin) // _STEP * _STEP)
                bottoms.append((clip.end.y - y + margin) // _STEP * _STEP + _STEP)
                places.append(y)
                if abs(y - next(former, inf)) > margin:
                    self.reset_physics_interpolation()  # the lines on the way are not drawn
            if not node._only_shifts_():
                break
            y += node._y_
        self._places_ = places
        if (sight := (max(tops), min(bottoms)) if tops else None) != self._sight_:
            self._sight_ = sight
            self._restyle_()

    def _size_changed_(self) -> None:
        if self.autowrap_mode is not AutowrapMode.OFF:
            self.update_minimum_size()

    def _quads_(self) -> Sequence[Quad]:
        box, look = self._box_(), self._look_
        across, down = self.horizontal_alignment, self.vertical_alignment
        lines, count = self._visible_lines_(), self.visible_characters
        return Pen.of(look).quads(lines, box, look["font_color"], across, down, count, self._sight_)
