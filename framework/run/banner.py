"""`Banner`: a message across the top of the game, for what `--watch` has to report."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING

from framework.core.color import Color
from framework.run.cover import Cover

if TYPE_CHECKING:
    from framework.core.transform import Transform2D
    from framework.graphics.rendering.easel import Easel
    from framework.run.panel import Panel

_GROUND, _HEADING = Color("#581018f0"), Color("#ffd030")
_WIDTH_A_SCALE = 480
_MOST_LINES, _LONGEST_LINE = 200, 2000  # far more than any window holds


class Banner(Cover):
    order = 20_000  # over the debugger's overlay

    heading = message = ""
    _drawn: tuple[object, Panel, int] | None = None

    def draw_over(self, easel: Easel, views: dict[int, Transform2D], seconds: float | None) -> None:
        if self.message:
            key = self.heading, self.message, easel.size
            if self._drawn is None or self._drawn[0] != key:
                self._drawn = key, *self._fitted(*easel.size)
            self._drawn[1].draw(easel, 0, 0, self._drawn[2])

    def _fitted(self, width: int, height: int) -> tuple[Panel, int]:
        """The largest text that leaves a part of the game in view, and its scale."""
        from framework.run.panel import COLUMN, MARGIN, ROW, Panel, legible

        lines = self.message.split("\n")
        lines = [legible(line[:_LONGEST_LINE]) for line in _shortened(lines, _MOST_LINES)]
        for scale in range(max(width // _WIDTH_A_SCALE, 1), 0, -1):
            columns = max((width // scale - 2 * MARGIN) // COLUMN, 4)
            heading = textwrap.wrap(self.heading, columns)
            rows = [row for each in lines for row in _wrapped(each, columns)]
            room = max(height * 3 // 4 // scale // ROW - len(heading) - 1, 3)
            if len(rows) <= room:
                break
        text = [(row, _HEADING) for row in heading]
        text += [(row, Color.WHITE) for row in _shortened(rows, room)]
        return Panel(text, _GROUND, -(-width // scale)), scale


def _wrapped(line: str, columns: int) -> list[str]:
    return textwrap.wrap(line, columns, subsequent_indent="  ", break_on_hyphens=False)


def _shortened(lines: list[str], most: int) -> list[str]:
    """Both ends stay, since a traceback's last line is its point."""
    if len(lines) <= most:
        return lines
    return [*lines[: (most - 1) // 2], "... the rest is in the terminal", *lines[-(most // 2) :]]
