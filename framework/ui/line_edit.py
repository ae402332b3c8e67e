"""`LineEdit`, a field for one line of text."""

from __future__ import annotations

import string
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Annotated

from framework.core.bounds import Limit
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.signal import BoundSignal, Signal
from framework.core.vector import Vec2
from framework.graphics.quads import Quad, cut
from framework.input.actions import InputHub
from framework.input.bindings import PAD
from framework.input.events import InputEvent
from framework.ui.control import FocusMode, MouseFilter
from framework.ui.setting import SettingControl
from framework.ui.text import Pen

_BLINK = 0.5  # seconds on, and then as long off
_TO_THE_END = 2**31


class LineEdit(SettingControl):
    """A line of text that the player types, pastes, or spells out with a pad."""

    text_changed = Signal(str)  # the player has changed the text
    text_submitted = Signal(str)  # Enter, or `ui_accept` after spelling with a pad
    text_change_rejected = Signal(str)  # what is not allowed, or did not fit in `max_length`

    text: str = watched("", "_assigned_")  # setting it emits nothing
    placeholder_text: str = watched("", "_restyle_")  # shown, translated, while there is no text
    max_length: Annotated[int, Limit(ge=0)] = watched(0, "_assigned_")  # characters; 0 for any
    editable: bool = watched(True, "_restyle_")  # false dims it, and the focus passes it by
    secret: bool = watched(False, "_restyle_")  # shows a star for each character
    select_all_on_focus: bool = False  # so that typing replaces the text
    allowed_characters: str = ""  # all that the player can enter, with a pad too; "" for any
    # What up and down step through, while a pad spells.
    pad_characters: str = string.ascii_uppercase + string.ascii_lowercase + string.digits + " -."

    focus_mode = FocusMode.ALL
    mouse_filter = MouseFilter.STOP

    _reported_ = ("caret_column",)
    _sort_ = "text"
    _text_: str
    _caret_ = _anchor_ = _TO_THE_END  # the selection lies between them
    _scrolled_ = 0.0  # pixels that are out of sight on the left
    _editing_ = _spelling_ = False
    _blink_ticks_ = 0
    _measured_: tuple[object, list[float]] = (None, [])  # the latest stops, and their cause

    @property
    def caret_column(self) -> int:
        """How many characters are left of the caret."""
        return min(self._caret_, len(self.text))

    @caret_column.setter
    def caret_column(self, column: int) -> None:
        self._move_caret_(column)

    def is_editing(self) -> bool:
        """Whether keys type here. `ui_cancel` ends that and keeps the focus."""
        return self._editing_

    def select(self, start: int = 0, end: int = -1) -> None:
        self._move_caret_(start)
        self._move_caret_(len(self.text) if end < 0 else end, selecting=True)

    def select_all(self) -> None:
        self.select()

    def deselect(self) -> None:
        self._move_caret_(self.caret_column)

    def has_selection(self) -> bool:
        return bool(self.get_selected_text())

    def get_selected_text(self) -> str:
        return self.text[slice(*self._selection_())]

    def clear(self) -> None:
        self._replace_text_(0, len(self.text), "")

    def insert_text_at_caret(self, text: str) -> None:
        """As if it were typed, so in place of any selection."""
        self._replace_text_(*self._selection_(), text)

    def get_minimum_size(self) -> Vec2:
        look = self._look_
        inside = Pen.of(look).measure(["M" * look["minimum_character_width"]])
        return inside + self._style_("normal").get_minimum_size()

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if 0 < self.max_length < len(self.text):
            yield f"text has {len(self.text)} characters, and max_length is {self.max_length}"
        if not self.pad_characters:
            yield "pad_characters needs at least one character"

    def _held_value_(self) -> str:
        return self.text

    def _hold_value_(self, value: str) -> None:
        self.text = value

    def _value_signal_(self) -> tuple[BoundSignal, str]:
        return self.text_changed, self.text

    # Editing

    def _assigned_(self) -> None:
        text = _one_line(str(self._text_))
        self._text_ = text[: self.max_length or None]
        self._caret_ = self._anchor_ = _TO_THE_END
        self._restyle_()

    def _selection_(self) -> tuple[int, int]:
        ends = self.caret_column, min(self._anchor_, len(self.text))
        return min(ends), max(ends)

    def _move_caret_(self, column: int, selecting: bool = False) -> None:
        self._anchor_ = min(self._anchor_, len(self.text))
        self._caret_, self._blink_ticks_ = min(max(column, 0), len(self.text)), 0
        if not selecting:
            self._anchor_ = self._caret_
        self._restyle_()

    def _replace_text_(self, start: int, end: int, typed: str) -> None:
        old, (typed, refused) = self.text, _sifted(_one_line(typed), self.allowed_characters)
        if refused and not typed:
            start = end = self.caret_column  # or a wrong key would rub out the selection
        room = max(self.max_length - len(old) + end - start, 0) if self.max_length else len(typed)
        self._text_ = old[:start] + typed[:room] + old[end:]
        self._move_caret_(start + len(typed[:room]))
        if refused := refused + typed[room:]:
            self.text_change_rejected.emit(refused)
        if self.text != old:
            self.text_changed.emit(self.text)

    def _set_mode_(self, editing: bool, spelling: bool = False) -> None:
        self._editing_, self._spelling_, self._blink_ticks_ = editing, spelling, 0
        self._restyle_()

    # Input

    def _is_enabled_(self) -> bool:
        return self.editable

    def _is_typing_(self) -> bool:
        return self._editing_

    def _on_focus_(self, gained: bool) -> None:
        self._set_mode_(gained)
        if gained and self.select_all_on_focus:
            self.select_all()
        else:
            self.deselect()

    def _on_focused_tick_(self) -> None:
        was_on = self._caret_is_on_()
        self._blink_ticks_ += 1
        if self._caret_is_on_() != was_on:
            self._restyle_()
        self._follow_caret_()

    def _on_action_(self, event: InputEvent) -> bool:
        action = event.action
        if event.is_released():
            return False
        # Enter is `ui_text_submit` first, so a `ui_accept` that gets here is from a pad.
        if action == "ui_accept" and not self._spelling_:
            self._set_mode_(editing=True, spelling=True)
            self._move_caret_(min(self.caret_column, (self.max_length or _TO_THE_END) - 1))
        elif action == "ui_text_submit" and not self._editing_:
            self._set_mode_(editing=True)
        elif action in ("ui_text_submit", "ui_accept"):
            self._set_mode_(editing=True)
            self.text_submitted.emit(self.text)
        elif not self._editing_ or self._pad_is_passing_(event):
            return False
        elif action == "ui_cancel":
            self._set_mode_(editing=False)
        elif event.text:
            self._set_mode_(editing=True)
            self.insert_text_at_caret(event.text)
        else:
            return (self._spelling_ and self._spell_(action)) or self._edit_(action)
        return True

    def _pad_is_passing_(self, event: InputEvent) -> bool:
        """Until it spells, a pad goes by the field as it would by a button."""
        is_menu_move = event.action in ("ui_left", "ui_right", "ui_cancel")
        return (
            is_menu_move and not self._spelling_ and self.input.map.get_device(event.player) == PAD
        )

    def _edit_(self, action: str) -> bool:
        at, (start, end), selecting = self.caret_column, self._selection_(), self._get_gui_().shift
        steps = selecting or start == end
        moves = {"ui_left": at - 1 if steps else start, "ui_right": at + 1 if steps else end}
        moves |= {"ui_home": 0, "ui_end": len(self.text)}
        if action in moves:
            self._move_caret_(moves[action], selecting)
        elif action == "ui_text_backspace":
            self._replace_text_(max(start - (start == end), 0), end, "")
        elif action == "ui_text_delete":
            self._replace_text_(start, min(end + (start == end), len(self.text)), "")
        elif action == "ui_text_select_all":
            self.select_all()
        elif action in ("ui_copy", "ui_cut"):
            if start != end and not self.secret:
                self.get_tree().service(InputHub).copy(self.text[start:end])
                if action == "ui_cut":
                    self._replace_text_(start, end, "")
        else:
            return action == "ui_shift"
        return True

    def _spell_(self, action: str) -> bool:
        """Up and down change the character under the caret, and `ui_select` rubs one out."""
        at, letters = self.caret_column, self.allowed_characters or self.pad_characters
        if action in ("ui_up", "ui_down") and letters:
            place = letters.find(self.text[at]) if at < len(self.text) else -1
            place = place + 1 if action == "ui_down" else max(place, 0) - 1
            self._replace_text_(at, min(at + 1, len(self.text)), letters[place % len(letters)])
            self._move_caret_(at)
        elif action == "ui_select":
            return self._edit_("ui_text_delete" if at < len(self.text) else "ui_text_backspace")
        return action in ("ui_up", "ui_down")

    def _on_press_(self, point: Vec2) -> bool:
        if self.has_focus():
            self._set_mode_(editing=True)
            if not (self.select_all_on_focus and self.get_selected_text() == self.text != ""):
                self._move_caret_(self._column_at_(point), self._get_gui_().shift)
        return True

    def _on_drag_(self, point: Vec2) -> None:
        if self.has_focus():
            self._move_caret_(self._column_at_(point), selecting=True)

    # Drawing

    def _stops_(self) -> list[float]:
        """How far along the line each column is."""
        pen, line = Pen.of(self._look_), self._line_()
        if self._measured_[0] != (cause := (line, pen.font, pen.size)):
            self._measured_ = cause, list(accumulate(map(pen.width, line), initial=0.0))
        return self._measured_[1]

    def _line_(self) -> str:
        return "*" * len(self.text) if self.secret else self.text

    def _column_at_(self, point: Vec2) -> int:
        x, stops = point.x - self._inside_("normal").x + self._scrolled_, self._stops_()
        after = min(bisect_left(stops, x), len(stops) - 1)
        return min((max(after - 1, 0), after), key=lambda column: abs(stops[column] - x))

    def _caret_is_on_(self) -> bool:
        half = max(round(_BLINK * self.get_tree().tick_rate), 1) if self._editing_ else 1
        return self._editing_ and self._blink_ticks_ // half % 2 == 0

    def _follow_caret_(self) -> None:
        stops, extra = self._stops_(), self._look_["font_size"] if self._spelling_ else 0
        caret, room = stops[self.caret_column], self._inside_("normal").width - extra
        scrolled = max(min(self._scrolled_, caret, stops[-1] - room), caret - room, 0.0)
        if scrolled != self._scrolled_:
            self._scrolled_ = scrolled
            self._restyle_()

    def _quads_(self) -> Sequence[Quad]:
        look, box, stops = self._look_, self._box_(), self._stops_()
        inside = self._inside_("normal")
        pen, scrolled = Pen.of(look), self._scrolled_ if self.has_focus() else 0.0
        left, top = inside.x - scrolled, inside.y + (inside.height - pen.height) // 2
        start, end = (stops[column] for column in self._selection_())
        marked = Rect2(left + start, top - 1, end - start, pen.height + 1)
        quads = [Quad.solid(marked, look["selection_color"])]
        if self.text:
            first, last = (bisect_left(stops, x) for x in (scrolled, scrolled + inside.width))
            first = min(max(first - 1, 0), len(self.text))
            color = look["font_color" if self.editable else "font_uneditable_color"]
            place = Rect2(left + stops[first], top, 0, pen.height)
            quads += pen.quads([self._line_()[first:last]], place, color)
        elif not self._spelling_:
            hint = pen.shortened(self._shown_(self.placeholder_text), inside.width)
            quads += pen.quads([hint], inside, look["font_placeholder_color"])
        if self._caret_is_on_():
            x = left + stops[self.caret_column]
            under = Rect2(x, top + pen.height, pen.size - 1, 1)
            caret = under if self._spelling_ else Rect2(x - 1, top - 1, 1, pen.height + 1)
            quads.append(Quad.solid(caret, look["caret_color"]))
        behind = look["normal" if self.editable else "read_only"]._quads_(box)
        return [*behind, *cut(quads, inside.grow_individual(1, 2, 0, 2)), *self._focus_ring_()]


def _sifted(text: str, allowed: str) -> tuple[str, str]:
    """What is allowed, if need be in its other case, and what is not."""
    if not allowed:
        return text, ""
    fitted = {c.swapcase(): c for c in allowed} | {c: c for c in allowed}
    return "".join(fitted.get(c, "") for c in text), "".join(c for c in text if c not in fitted)


def _one_line(text: str) -> str:
    """Pasted line breaks and tabs become spaces, and other control characters go."""
    text = unicodedata.normalize("NFC", " ".join(text.splitlines()).replace("\t", " "))
    return "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cs"))
