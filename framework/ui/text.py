"""Breaking text into lines, and drawing it as a theme says."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

from framework.core.color import Color
from framework.core.properties import Choice
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.font import Font, HorizontalAlignment
from framework.graphics.quads import Quad

Band = tuple[float, float]  # a top and a bottom

# Chinese and Japanese break between any two characters, except that closing marks and small kana
# never start a line, and opening marks never end one.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_OPENERS = "(\\[\uff08\uff3b\uff5b\u300c\u300e\u3010\u3014\u3008\u300a\u201c"
_CLOSERS = (
    "!),.:;?\\]\uff01\uff09\uff0c\uff0e\uff1a\uff1b\uff1f\uff3d\uff5d\u201d\u2026"
    "、。」』】\u3015〉》・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ"
)
_BREAK = re.compile(
    rf"(?<=[ \u200b\u3000])(?=[^ \u3000])|(?<=\w-)(?=\w)"
    rf"|(?<![{_OPENERS}])(?:(?<=[{_WIDE}])|(?=[{_WIDE}]))(?![{_CLOSERS} \u3000])"
)


class AutowrapMode(Choice):
    """Where a line that is too long may break."""

    OFF = 0
    ARBITRARY = 1  # anywhere
    WORD = 2  # between words
    WORD_SMART = 3  # between words, and inside one that is too long by itself


class VerticalAlignment(Choice):
    """Where text lies between the top and the bottom of its box."""

    TOP = 0
    CENTER = 1
    BOTTOM = 2


class Pen(NamedTuple):
    """A font at a size, with the theme's outline and shadow."""

    font: Font
    size: int
    look: dict[str, Any]

    @classmethod
    def of(cls, look: dict[str, Any]) -> Pen:
        font = look["font"].with_fallbacks(look.get("fallback_fonts", ()))
        return cls(font, look["font_size"], look)

    @property
    def height(self) -> int:
        return self.font.get_height(self.size)

    @property
    def pitch(self) -> float:
        """From one line to the next."""
        return float(max(self.height + self.look["line_spacing"], 1))

    def width(self, line: str) -> float:
        return _width(self.font, line, self.size)

    def measure(self, lines: list[str]) -> Vec2:
        widest = max(map(_width, repeat(self.font), lines, repeat(self.size)), default=0.0)
        return self.room_for(len(lines), widest)

    def room_for(self, lines: int, widest: float) -> Vec2:
        return Vec2(-(-widest // 1), self.height + max(lines - 1, 0) * self.pitch)

    def fitting(self, line: str, room: float) -> int:
        """How many of the first characters fit."""
        for index, character in enumerate(line):
            if (room := room - self.width(character)) < 0:
                return index
        return len(line)

    def shortened(self, line: str, room: float, ending: str = "…") -> str:
        if self.fitting(line, room) == len(line):
            return line
        ending = "..." if ending and not self.font.has_char(ending) else ending
        ending = ending if self.width(ending) <= room else ""
        return line[: self.fitting(line, room - self.width(ending))].rstrip() + ending

    def wrap(self, paragraph: str, room: float, mode: AutowrapMode) -> tuple[str, ...]:
        """The lines of a paragraph. Each keeps the spaces that it ends with."""
        return _wrapped(self.font, self.size, paragraph, room, mode)

    def quads(
        self,
        lines: list[str],
        box: Rect2,
        color: Color,
        across: HorizontalAlignment = HorizontalAlignment.LEFT,
        down: VerticalAlignment = VerticalAlignment.CENTER,
        count: int = -1,
        sight: Band | None = None,
    ) -> list[Quad]:
        """Lines in a box. With a `count`, only that many characters show, where they will stay.

        Lines that draw nothing within `sight` may be left out.
        """
        look, starts, pitch = self.look, [], self.pitch
        spare = box.height - self.height - (len(lines) - 1) * pitch
        baseline = box.y + spare * down.value // 2 + self.font.get_ascent(self.size)
        left, share = box.x, across.value
        first, last = self._lines_in(sight, baseline, len(lines)) if sight else (0, len(lines))
        if first and count > 0:
            count = max(count - sum(map(len, lines[:first])), 0)
        for index, line in enumerate(lines[first:last], first):
            if count == 0:
                break
            shown = line if count < 0 else line[:count]
            count = count if count < 0 else count - len(shown)
            if shown:
                indent = (box.width - self.width(line.rstrip(" "))) * share // 2 if share else 0.0
                starts.append((shown, left + indent, baseline + index * pitch))
        outline, shade = max(look["outline_size"], 0), look["font_shadow_color"]
        coats = [(look["shadow_offset_x"], look["shadow_offset_y"], outline, shade)]
        coats += [(0, 0, outline, look["font_outline_color"])] if outline else []
        font, size, quads = self.font, self.size, []
        for right, lower, spread, paint in (*coats, (0, 0, 0, color)):
            for line, x, y in starts if paint.a else ():
                quads += _glyph_quads(font, line, x + right, y + lower, size, paint, spread)
        return quads

    def _lines_in(self, sight: Band, baseline: float, lines: int) -> tuple[int, int]:
        """The first line that may draw there, and the one after the last."""
        look, pitch = self.look, self.pitch
        reach = 2 * self.height + abs(look["outline_size"]) + abs(look["shadow_offset_y"])
        first, last = (
            bisect(range(lines), y, key=lambda index: baseline + index * pitch)
            for y in (sight[0] - reach, sight[1] + reach)
        )
        return first, last


# A long text changes by a few lines at a time, and a form says the same words many times.
_width = lru_cache(maxsize=8192)(Font.get_width)
_glyph_quads = lru_cache(maxsize=2048)(Font._glyph_quads_)


@lru_cache(maxsize=2048)
def _wrapped(
    font: Font, size: int, paragraph: str, room: float, mode: AutowrapMode
) -> tuple[str, ...]:
    lines = []
    line, used = "", 0.0
    for piece in paragraph if mode is AutowrapMode.ARBITRARY else _BREAK.split(paragraph):
        ink = _width(font, piece.rstrip(" \u3000"), size)
        if ink and used + ink > room and line.strip():
            lines.append(line)
            line, used = "", 0.0
        is_cut = mode is AutowrapMode.WORD_SMART and used + ink > room
        for part in piece if is_cut else (piece,):
            width = _width(font, part, size)
            if is_cut and line and used + width > room and not part.isspace():
                lines.append(line)
                line, used = "", 0.0
            line, used = line + part, used + width
    return (*lines, line)


def lines_of(text: str) -> list[str]:
    """With accents joined to their letters, so that no break or count comes between them."""
    return unicodedata.normalize("NFC", text.expandtabs(4)).splitlines()
