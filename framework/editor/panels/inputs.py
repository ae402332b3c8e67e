"""`Inputs`: text, number and colour fields, and lists to choose from."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from imgui_bundle import imgui

from framework.core.color import Color
from framework.core.scalars import tidy_number
from framework.editor.widgets import mark, matches, selectable, visible_rows, was_entered

_FLOAT_LIMIT = 3e38


class _Held(NamedTuple):
    name: str
    item: int
    value: Any
    put: Callable[[Any], object]


class Inputs:
    """Fields whose typing or dragging counts once it is over, even if they have gone by then."""

    def __init__(self) -> None:
        self._held: _Held | None = None
        self._search = ""

    def settle(self, at_once: bool = False) -> None:
        """Call this on every frame."""
        if (held := self._held) and (at_once or imgui.internal.get_active_id() != held.item):
            self._held = None
            held.put(held.value)

    def _shown(self, name: str, value: Any) -> Any:
        return self._held.value if self._held and self._held.name == name else value

    def _hold(self, name: str, old: Any, new: Any, put: Callable[[Any], object]) -> None:
        if self._held and self._held.name != name:
            self.settle(at_once=True)
        item = imgui.internal.get_active_id() or -1
        self._held = None if new == old else _Held(name, item, new, put)

    def text(
        self, name: str, text: str, put: Callable[[str], object], hint: str = "", rows: int = 1
    ) -> None:
        shown = self._shown(name, text)
        if rows > 1:
            height = imgui.get_text_line_height() * (rows - 1) + imgui.get_frame_height()
            flags = imgui.InputTextFlags_.word_wrap
            changed, new = imgui.input_text_multiline(f"##{name}", shown, (0, height), flags)
        else:
            flags = imgui.InputTextFlags_.auto_select_all
            changed, new = imgui.input_text_with_hint(f"##{name}", hint, shown, flags)
        mark(name)
        is_ours = imgui.is_item_active() or (self._held and self._held.name == name)
        if changed and is_ours:
            self._hold(name, text, new, put)

    def number(
        self,
        name: str,
        value: float,
        put: Callable[[float], object],
        show: Callable[[float], object],
        whole: bool = False,
        bounds: Mapping[str, float] = {},
        speed: float = 0.5,
    ) -> None:
        """Drag it, or click and type. `show` hears of the numbers that a drag passes."""
        shown = max(-_FLOAT_LIMIT, min(self._shown(name, value), _FLOAT_LIMIT))
        new: float
        imgui.push_item_flag(imgui.ItemFlags_.live_edit_on_input, True)  # so typing is held too
        if whole:
            changed, new = imgui.drag_int(f"##{name}", int(shown), 0.2)
        else:
            changed, new = imgui.drag_float(f"##{name}", shown, speed, format="%.7g")
        imgui.pop_item_flag()
        mark(name)
        if not changed or not abs(new) < _FLOAT_LIMIT:
            return
        if imgui.is_item_active() and not imgui.internal.temp_input_is_active(imgui.get_item_id()):
            new = tidy_number(_within(round(new, 2), bounds, 1 if whole else 0.01))
            self._hold(name, None, new, put)
            show(new)
        else:
            self._hold(name, value, new if whole else tidy_number(float(f"{new:.7g}")), put)

    def color(
        self, name: str, value: Color, put: Callable[[str], object], show: Callable[[str], object]
    ) -> None:
        shown = Color(self._shown(name, value.to_html()))
        flags = imgui.ColorEditFlags_.display_hex | imgui.ColorEditFlags_.alpha_bar
        changed, parts = imgui.color_edit4(f"##{name}", list(shown), flags)
        mark(name)
        if changed:
            code = "#" + bytes(round(255 * min(max(part, 0), 1)) for part in parts).hex()
            self._hold(name, None, code := code.removesuffix("ff"), put)
            show(code)

    def choose(
        self, name: str, shown: str, options: Callable[[], Sequence[str]], arrow_only: bool = False
    ) -> str | None:
        """A list to pick from, which has a search box if it is long."""
        flags = imgui.ComboFlags_.height_largest | (arrow_only and imgui.ComboFlags_.no_preview)
        is_open = imgui.begin_combo(f"##{name}", shown, flags)
        if not is_open:
            mark(name)
            return None
        picked = self.pick_from(options(), shown)
        imgui.end_combo()
        return picked

    def pick_from(self, every: Sequence[str], current: str = "") -> str | None:
        """The contents of a popup."""
        if imgui.is_window_appearing():
            self._search = ""
        picked, fitting = None, every
        widest = imgui.calc_text_size(max(every, key=len, default="")).x
        width = max(imgui.get_content_region_avail().x, min(widest + 30, 480))
        if len(every) > 10:
            if not (imgui.is_any_item_active() or imgui.is_any_mouse_down()):
                imgui.set_keyboard_focus_here()
            imgui.set_next_item_width(width)
            self._search = imgui.input_text_with_hint("##find", "Search", self._search)[1]
            entered = was_entered()
            fitting = [each for each in every if matches(self._search, each)]
            fitting.sort(key=lambda each: not each.casefold().startswith(self._search.casefold()))
            picked = fitting[0] if entered and fitting else None
        height = imgui.get_text_line_height_with_spacing() * max(1, min(len(every), 14))
        imgui.begin_child("options", (width, height))
        for row in visible_rows(len(fitting)):
            if selectable(fitting[row], fitting[row] == current, f"option {fitting[row]}"):
                picked = fitting[row]
        if not fitting:
            imgui.text_disabled("None")
        imgui.end_child()
        if picked is not None or imgui.is_key_pressed(imgui.Key.escape):
            imgui.close_current_popup()
        return picked


def _within(number: float, bounds: Mapping[str, float], step: float) -> float:
    low = max(bounds.get("ge", number), bounds["gt"] + step if "gt" in bounds else -_FLOAT_LIMIT)
    high = min(bounds.get("le", _FLOAT_LIMIT), bounds.get("lt", _FLOAT_LIMIT) - step)
    return min(max(number, low), high)
