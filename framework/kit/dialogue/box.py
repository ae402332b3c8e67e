"""`DialogueBox`, which draws the line and the choice that are under way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated, NamedTuple

from framework.core.bounds import Limit, NotNegative, Positive
from framework.core.color import Color
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.quads import Quad
from framework.kit.dialogue.nodes import DialogueSpeaker
from framework.kit.dialogue.typewriter import Row, Typewriter, wrapped
from framework.kit.dialogue.variables import Wording
from framework.ui.anchors import Anchors
from framework.ui.control import MouseFilter
from framework.ui.pictures import Panel
from framework.ui.style_box import StyleBox
from framework.ui.text import Pen

GROUP = "dialogue_box"

_MOST_LETTERS = 48  # in a row, beyond which text is tiring to read
_LEADING = 2  # pixels between rows, beyond the theme's
_OPENING_TIME = 0.1  # seconds
_WELL = Color("#0d0f1e")


class View(NamedTuple):
    """What there is to show."""

    line: Wording
    speaker: DialogueSpeaker | None
    options: tuple[Wording, ...]
    centre: Vec2  # where on the screen the box would like to be
    is_aside: bool  # it shrinks to its text, and asks for no press


class _Option(NamedTuple):
    number: int
    rect: Rect2
    rows: list[Row]


class DialogueBox(Panel):
    """Shows dialogue within its rectangle. Without one, a plain one fills the screen."""

    speed: Positive = 40.0  # letters a second
    rows: Annotated[int, Limit(ge=1, le=32)] = 3  # of text on a page
    margin: NotNegative = 6.0  # pixels that it keeps from its edges
    accent_color: Color = watched(Color("#ffd27a"))  # of keys, the arrows and the chosen option

    anchors = Anchors(0.0, 0.0, 1.0, 1.0)
    mouse_filter = MouseFilter.IGNORE

    selected = 0  # among the options

    _reported_ = ("is_open", "speaker_name", "shown_text", "options", "selected", "frame")
    _view_: View | None = None
    _writer_: Typewriter
    _frame_ = Rect2()
    _options_: Sequence[_Option] = ()  # those in sight
    _first_option_ = 0
    _drawn_: object = None
    _age_ = 0.0

    @property
    def is_open(self) -> bool:
        return self._view_ is not None

    @property
    def speaker_name(self) -> str:
        speaker = self._view_ and self._view_.speaker
        return self._shown_(speaker.name) if speaker else ""

    @property
    def shown_text(self) -> str:
        """What has been typed of this page."""
        rows = self._writer_.rows if self._view_ else ()
        typed = (row.text[: max(self._writer_.typed - row.start, 0)] for row in rows)
        return "\n".join(typed).rstrip("\n")

    @property
    def options(self) -> list[str]:
        return [option.text for option in self._view_.options] if self._view_ else []

    @property
    def frame(self) -> Rect2:
        """Where the line's panel is, from the top left of this control."""
        return self._frame_

    def get_option_rect(self, number: int) -> Rect2 | None:
        """Where an option is, unless it is scrolled out of sight."""
        return next((each.rect for each in self._options_ if each.number == number), None)

    def _enter_(self) -> None:
        self.add_to_group(GROUP)

    def _close_(self) -> None:
        if self._view_ is not None:
            self._view_, self._options_, self._age_, self._drawn_ = None, (), 0.0, None
            self._restyle_()

    def _present_(self, view: View, writer: Typewriter, dt: float) -> None:
        self._view_, self._writer_, self._age_ = view, writer, self._age_ + dt
        pen, inset = self._pen_, self._panel_.get_margins()
        room = Rect2(Vec2.ZERO, self.size).grow(-self.margin)
        if self.speaker_name:
            room = room.grow_individual(0, -self._tab_rise_, 0, 0)
        portrait = self._portrait_size_
        beside = inset.total.x + (portrait.x + inset[0] if portrait.x else 0)
        width = max(min(room.width - beside, _MOST_LETTERS * pen.size), pen.size)
        writer.lay_out(view.line, pen, width, self.rows)
        count = self.rows
        if view.is_aside:
            count = len(writer.rows)
            width = max(map(pen.width, (self.speaker_name, *(row.text for row in writer.rows))))
        size = Vec2(width + beside, max(self._height_(count), portrait.y) + inset.total.y)
        corner = (view.centre - size / 2).min(room.end - size).max(room.position)
        self._frame_ = Rect2(corner.floor(), size if writer.rows else Vec2(size.x, 0))
        self._place_options_(view, room)
        beat = int(min(self._age_, _OPENING_TIME) * 60), self._bob_
        drawn = view, writer, writer.typed, writer.page, self._frame_, self.selected, beat
        if drawn != self._drawn_:
            self._drawn_ = drawn
            self._restyle_()

    def _place_options_(self, view: View, room: Rect2) -> None:
        """On the roomier side of the line, scrolled so that the selected one shows."""
        if not view.options:
            self._options_, self._first_option_ = (), 0
            return
        pen, frame, inset = self._pen_, self._frame_, self._panel_.get_margins()
        most = max(frame.width - inset.total.x - pen.size, pen.size)
        texts = [wrapped(option.text, pen, most) for option in view.options]
        heights = [self._height_(len(rows)) + 4 for rows in texts]
        width = max(pen.width(row.text) for rows in texts for row in rows) + pen.size + 6
        is_wide = width + inset.total.x + pen.width(self.speaker_name) + 24 > frame.width
        top = frame.y - (self._tab_rise_ if is_wide and self.speaker_name else 0)
        above, below = top - self.margin, room.end.y - frame.end.y
        space = max(above, below) - 12
        first, end = _scrolled(heights, space, self._first_option_, self.selected)
        y = top - 7 - sum(heights[first:end]) if above >= below else frame.end.y + 8
        in_sight = []
        for number in range(first, end):
            rect = Rect2(frame.end.x - 4 - width, y, width, heights[number])
            in_sight.append(_Option(number, rect, texts[number]))
            y += heights[number]
        self._first_option_, self._options_ = first, in_sight

    @property
    def _pen_(self) -> Pen:
        return Pen.of(self._look_)

    @property
    def _panel_(self) -> StyleBox:
        return self._style_("panel")

    @property
    def _bob_(self) -> int:
        """The pixels by which the arrows have nodded: 0 and 1 by turns."""
        return int(self._age_ * 3) % 2

    @property
    def _tab_rise_(self) -> int:
        return self._pen_.height + 3

    @property
    def _portrait_size_(self) -> Vec2:
        """In whole multiples of its pixels that suit the text's height, or shrunk if it is huge."""
        speaker = self._view_ and self._view_.speaker
        if not speaker or speaker.portrait is None:
            return Vec2.ZERO
        size, room = speaker.portrait.get_size(), self._height_(self.rows) * 1.25
        scale = room / max(size)
        return (size * (int(scale) or (1 if scale > 0.6 else scale))).round()

    def _height_(self, rows: int) -> float:
        pen = self._pen_
        return pen.height + max(rows - 1, 0) * (pen.pitch + _LEADING)

    def _quads_(self) -> Sequence[Quad]:
        if (view := self._view_) is None:
            return ()
        frame, opening = self._frame_, min(self._age_ / _OPENING_TIME, 1)
        if opening < 1 and frame.has_area():
            growth = (opening - 1) * frame.height // 2
            return self._panel_._quads_(frame.grow_individual(0, growth, 0, growth))
        return [*(self._line_quads_(view) if frame.has_area() else ()), *self._option_quads_(view)]

    def _line_quads_(self, view: View) -> Iterator[Quad]:
        pen, frame, writer = self._pen_, self._frame_, self._writer_
        inset = self._panel_.get_margins()
        yield from self._panel_._quads_(frame)
        corner = frame.position + inset[:2]
        if view.speaker and (name := self.speaker_name):
            name = pen.shortened(name, frame.width - 24)
            tab = Rect2(
                frame.x + 6, frame.y - self._tab_rise_, pen.width(name) + 11, pen.height + 7
            )
            yield from self._panel_._quads_(tab)
            yield from pen.quads([name], tab.grow_individual(-6, -1, 0, 0), view.speaker.color)
        if view.speaker and (portrait := view.speaker.portrait):
            rect = Rect2(corner, self._portrait_size_)
            yield Quad.solid(rect.grow(1), _WELL)
            yield Quad.solid(rect, _WELL.lerp(view.speaker.color, 0.22))
            yield Quad(portrait, rect, Rect2(Vec2.ZERO, portrait.get_size()))
            corner += (rect.width + inset[0], 0)
        rows = len(writer.rows) if view.is_aside else self.rows
        corner += (0, (frame.height - inset.total.y - self._height_(rows)) // 2)
        color = self._look_["font_color"]
        yield from self._text_quads_(writer.rows, writer.wording, corner, color, writer.typed)
        if not (writer.is_typing or view.options or view.is_aside):
            yield from self._arrow_(frame.end + Vec2(-12, self._bob_ - 6), Vec2(0, 1))

    def _option_quads_(self, view: View) -> Iterator[Quad]:
        if not self._options_:
            return
        first, last = self._options_[0], self._options_[-1]
        around = first.rect.merge(last.rect).grow(4)
        yield from self._panel_._quads_(around)
        for number, rect, rows in self._options_:
            color = self._look_["font_color"].darkened(0.25)
            if number == self.selected:
                color = self.accent_color
                yield Quad.solid(rect, color.with_alpha(0.16))
                tip = rect.position + Vec2(2 + self._bob_, self._pen_.height // 2 + 1)
                yield from self._arrow_(tip, Vec2(1, 0))
            corner = rect.position + Vec2(self._pen_.size + 3, 2)
            yield from self._text_quads_(rows, view.options[number], corner, color)
        middle = around.get_center().x // 1
        if first.number:
            yield from self._arrow_(Vec2(middle, around.y + 2), Vec2(0, -1))
        if last.number < len(view.options) - 1:
            yield from self._arrow_(Vec2(middle, around.end.y - 3), Vec2(0, 1))

    def _text_quads_(
        self, rows: list[Row], wording: Wording, corner: Vec2, color: Color, typed: int = -1
    ) -> Iterator[Quad]:
        pen = self._pen_
        for place, row in enumerate(rows):
            text = row.text if typed < 0 else row.text[: max(typed - row.start, 0)]
            x, y = corner.x, corner.y + place * (pen.pitch + _LEADING)
            letters = enumerate(text, row.start)
            for is_marked, alike in groupby(letters, lambda each: each[0] in wording.marked):
                run = "".join(letter for _, letter in alike)
                paint = self.accent_color if is_marked else color
                yield from pen.quads([run], Rect2(x, y, 0, pen.height), paint)
                x += pen.width(run)

    def _arrow_(self, base: Vec2, way: Vec2) -> Iterator[Quad]:
        across = Vec2(abs(way.y), abs(way.x))
        for step in range(4):
            half = across * (3 - step)
            yield Quad.solid(Rect2(base + way * step - half, half * 2 + (1, 1)), self.accent_color)


def _scrolled(heights: list[float], space: float, first: int, selected: int) -> tuple[int, int]:
    """The first option in sight and the first past it, scrolling no further than it has to."""
    first = min(first, selected)
    while first < selected and sum(heights[first : selected + 1]) > space:
        first += 1
    end = selected + 1
    while end < len(heights) and sum(heights[first : end + 1]) <= space:
        end += 1
    return first, end
