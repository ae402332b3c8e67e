"""`Range`, a number between two limits, and the sliders that change one."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import ClassVar

from framework.core.bounds import NotNegative
from framework.core.properties import export, watched
from framework.core.rect import Rect2
from framework.core.signal import BoundSignal, Signal
from framework.core.vector import Vec2
from framework.graphics.quads import Quad
from framework.graphics.texture import Texture2D
from framework.input.events import InputEvent
from framework.ui.anchors import SizeFlags
from framework.ui.control import Control, FocusMode, MouseFilter
from framework.ui.painting import icon_quad
from framework.ui.setting import SettingControl

_KEY_STEPS = 20  # presses from end to end of a slider with no `step`


class Range(Control):
    """The base of sliders and bars."""

    value_changed = Signal(float)  # `value` is different

    min_value: float = watched(0.0, "_refit_")  # the least `value`
    max_value: float = watched(100.0, "_refit_")  # the greatest
    step: NotNegative = watched(1.0, "_refit_")  # `value` keeps to multiples of it, unless it is 0

    # Outside a tree it is kept as it was given, so that the limits may be set after it.
    _value_: float = 0.0

    @property
    @export(0.0)
    def value(self) -> float:
        """The number, kept within the limits and to the step."""
        return self._fitted_(self._value_)

    @value.setter
    def value(self, value: float) -> None:
        old = self.value
        self.set_value_no_signal(value)
        if self.value != old:
            self.value_changed.emit(self.value)

    @property
    def ratio(self) -> float:
        """`value` as a share of the range, from 0 to 1."""
        span = self.max_value - self.min_value
        return (self.value - self.min_value) / span if span > 0 else 0.0

    @ratio.setter
    def ratio(self, ratio: float) -> None:
        self.value = self.min_value + ratio * (self.max_value - self.min_value)

    def set_value(self, value: float) -> None:
        """For connections, which call methods."""
        self.value = value

    def set_value_no_signal(self, value: float) -> None:
        if math.isnan(value):
            raise ValueError(f"{type(self).__name__}.value takes a number, not {value}")
        value = value if self._tree_ is None else self._fitted_(value)
        if value != self._value_:
            self._value_ = value
            self._restyle_()

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        low, high = self.min_value, self.max_value
        if high < low:
            yield f"max_value is {high:g}, which is less than the min_value of {low:g}"
        elif self._value_ and not low <= self._value_ <= high:
            yield f"value is {self._value_:g}; it goes from {low:g} to {high:g}"

    def _enter_(self) -> None:
        self._value_ = self.value

    def _fitted_(self, value: float) -> float:
        low, high = self.min_value, max(self.max_value, self.min_value)
        if self.step and low < value < high:
            value = round(low + math.floor((value - low) / self.step + 0.5) * self.step, 10)
        return float(min(max(value, low), high))

    def _refit_(self) -> None:
        self._refresh_()
        if self._tree_ is not None and self.value != self._value_:
            self._value_ = self.value
            self.value_changed.emit(self._value_)


class Slider(Range, SettingControl):
    """The base of `HSlider` and `VSlider`."""

    drag_started = Signal()  # the pointer has taken hold of it
    drag_ended = Signal(bool)  # it has let go; true if the value is different

    editable: bool = watched(True, "_restyle_")  # false dims it, and the focus passes it by
    scrollable: bool = True  # whether the wheel moves it while it has the focus

    focus_mode = FocusMode.ALL
    mouse_filter = MouseFilter.STOP

    _axis_: ClassVar[int] = 0
    _sort_ = "slider"
    _dragged_from_ = 0.0

    def get_minimum_size(self) -> Vec2:
        return self._turned_(self._look_["grabber"].get_size() * (4, 1))

    def _turned_(self, size: Sequence[float]) -> Vec2:
        """Along and across as x and y, or the other way round."""
        return Vec2(size[self._axis_], size[1 - self._axis_])

    def _held_value_(self) -> float:
        """raytree's own settings go from 0 to 1, whatever the slider's range."""
        return round(self.ratio, 10) if self._is_built_in_() else self.value

    def _hold_value_(self, value: float) -> None:
        span = self.max_value - self.min_value
        self.set_value_no_signal(self.min_value + value * span if self._is_built_in_() else value)

    def _value_signal_(self) -> tuple[BoundSignal, float]:
        return self.value_changed, self.value

    def _is_enabled_(self) -> bool:
        return self.editable

    def _nudge_(self, steps: float) -> None:
        self.value += steps * (self.step or (self.max_value - self.min_value) / _KEY_STEPS)

    def _on_action_(self, event: InputEvent) -> bool:
        less, more = ("ui_down", "ui_up") if self._axis_ else ("ui_left", "ui_right")
        steps = {less: -1, more: 1, "ui_page_down": -10, "ui_page_up": 10}
        ends = {"ui_home": self.min_value, "ui_end": self.max_value}
        if event.is_pressed() and event.action in steps:
            self._nudge_(steps[event.action])
        elif event.is_pressed() and event.action in ends:
            self.value = ends[event.action]
        return event.action in steps | ends

    def _on_wheel_(self, steps: int) -> bool:
        if takes := self.scrollable and self.has_focus():
            self._nudge_(-steps)
        return takes

    def _on_press_(self, point: Vec2) -> bool:
        if self.editable:
            self._dragged_from_ = self.value
            self.drag_started.emit()
            self._on_drag_(point)
        return self.editable

    def _on_drag_(self, point: Vec2) -> None:
        knob = self._look_["grabber"].width
        share = (point[self._axis_] - knob / 2) / max(self._size_[self._axis_] - knob, 1)
        self.ratio = 1 - share if self._axis_ else share

    def _on_release_(self, over: bool) -> None:
        self.drag_ended.emit(self.value != self._dragged_from_)

    def _quads_(self) -> Sequence[Quad]:
        look, (length, breadth) = self._look_, self._turned_(self.size)
        is_lit = self.editable and (self._hovered_ or self.has_focus())
        state = "_highlight" if is_lit else "" if self.editable else "_disabled"
        knob: Texture2D = look["grabber_highlight" if is_lit else "grabber"]
        thickness = self._turned_(look["slider"].get_minimum_size()).y + 1
        reach = round(self.ratio * (length - knob.width))

        def part(start: float, long: float, thick: float) -> Rect2:
            start = length - start - long if self._axis_ else start
            return Rect2(
                self._turned_((start, (breadth - thick) // 2)), self._turned_((long, thick))
            )

        quads: list[Quad] = look["slider"]._quads_(part(0, length, thickness))
        quads += look[f"grabber_area{state}"]._quads_(part(0, reach + knob.width // 2, thickness))
        place = part(reach, knob.width, knob.height)
        quads.append(icon_quad(knob, place.x + (place.width - knob.width) // 2, place))
        if self.has_focus():
            quads += look["focus"]._quads_(part(0, length, knob.height).grow(1))
        return quads


class HSlider(Slider):
    """A number that the player sets by dragging, or with `ui_left` and `ui_right`."""

    size_flags_vertical = SizeFlags.SHRINK_CENTER


class VSlider(Slider):
    """A number that the player sets by dragging, or with `ui_up` and `ui_down`."""

    size_flags_horizontal = SizeFlags.SHRINK_CENTER

    _axis_ = 1
