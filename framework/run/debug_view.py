"""`DebugView`: draws the overlay. It exists only while there is something to show."""

from __future__ import annotations

from collections.abc import Sequence
from time import perf_counter
from typing import TYPE_CHECKING

import numpy as np

from framework.core.color import Color
from framework.core.rect import Rect2
from framework.run.debugger import SAMPLES
from framework.run.lines import Lines
from framework.run.panel import COLUMN, MARGIN, Panel, Text, legible
from framework.run.survey import Survey

if TYPE_CHECKING:
    from framework.core.transform import Transform2D
    from framework.graphics.rendering.easel import Easel
    from framework.run.debugger import Debugger

_GROUND, _PLAIN, _DIM = map(Color, ("#10121cd8", "#ffffff", "#9aa5c4"))
_TICK, _DRAW, _PAUSED = map(Color, ("#70e080", "#60b8ff", "#ffd030"))
_COLUMNS, _TYPES = 17, 3
_GRAPH = 24  # pixels high, which stands for the length of a tick
_TEXT_SECONDS = 0.25  # for which figures stay, so that they can be read
_HEIGHT_A_SCALE = 450


class DebugView:
    def __init__(self, debugger: Debugger) -> None:
        self._debugger, self._tree = debugger, debugger.tree
        self.survey = Survey(self._tree)
        self._panel: Panel | None = None
        self._state: object = None
        self._written_at, self._frames = perf_counter(), 0

    def draw(self, easel: Easel, views: dict[int, Transform2D]) -> None:
        debugger, settings = self._debugger, self._debugger.settings
        if debugger.shown:
            self.survey.update()
            lines, box = Lines(), Rect2(0, 0, *easel.size)
            with np.errstate(all="ignore"):  # a node may have flown off to infinity
                if settings.shapes:
                    self.survey.add_shapes(lines, views, box, easel.back)
                if settings.wires:
                    self.survey.add_wires(lines, views, box, easel.back)
                lines.draw(easel, self._tree.root)
        stats = debugger.shown and settings.stats
        if stats or debugger.holds:
            panel, (width, height) = self._panel_now(stats), easel.size
            scale = max(height // _HEIGHT_A_SCALE, 1)
            x = (width - panel.width * scale) * settings.corner.endswith("right")
            y = (height - panel.height * scale) * settings.corner.startswith("bottom")
            panel.draw(easel, x, y, scale)
            if stats:
                left, base = x + MARGIN * scale, y + (panel.height - MARGIN) * scale
                self._graph(left, base, scale).draw(easel, self._tree.root)

    def _panel_now(self, stats: bool) -> Panel:
        now, holds = perf_counter(), self._debugger.holds
        state, age = (stats, holds, holds and self._tree.tick), now - self._written_at
        self._frames += 1
        if self._panel is None or state != self._state or age > _TEXT_SECONDS:
            rate = self._frames / age if self._panel else None
            text = [*(self._stats(rate) if stats else ()), *(self._paused() if holds else ())]
            if self._panel is None or text != self._panel.text:
                width = _COLUMNS * COLUMN + 2 * MARGIN
                self._panel = Panel(text, _GROUND, width, (_GRAPH + MARGIN) * stats)
            self._state, self._written_at, self._frames = state, now, 0
        return self._panel

    def _stats(self, rate: float | None) -> Text:
        counts = +self.survey.counts
        return [
            (_row("fps", "-" if rate is None else f"{rate:.0f}"), _PLAIN),
            (_row("tick", _milliseconds(self._debugger.tick_times)), _TICK),
            (_row("draw", _milliseconds(self._debugger.draw_times)), _DRAW),
            (_row("nodes", counts.total()), _PLAIN),
            *((_row(f" {legible(name)}", n), _DIM) for name, n in counts.most_common(_TYPES)),
        ]

    def _paused(self) -> Text:
        settings = self._debugger.settings
        keys = {"go on": settings.pause_key, "step": settings.step_key}
        return [
            (_row("paused at", self._tree.tick), _PAUSED),
            *((_row(job, key[4:].upper()), _DIM) for job, key in keys.items() if key),
        ]

    def _graph(self, left: int, base: int, scale: int) -> Lines:
        """A bar for each recent tick, with a frame's drawing on top of it."""
        lines, height = Lines(), _GRAPH * scale - 1
        right = left + (_COLUMNS * COLUMN - 1) * scale
        xs, low = np.arange(1 - SAMPLES, 1) * scale + right, np.zeros(SAMPLES)
        lines.add(np.array([(xs[0], base - height), (right, base - height)]), _DIM.with_alpha(0.5))
        for times, color in (self._debugger.tick_times, _TICK), (self._debugger.draw_times, _DRAW):
            if count := len(times):
                high = low.copy()
                high[-count:] += np.array(times) * self._tree.tick_rate * height
                high = high.clip(0, height)
                bars = np.stack((xs, base - low, xs, base - high), axis=1)
                lines.add(bars[-count:], color, scale)
                low = high + 1
        return lines


def _row(label: str, value: object) -> str:
    room = _COLUMNS - len(str(value)) - 1
    return f"{label[:room]:<{room}} {value}"


def _milliseconds(times: Sequence[float]) -> str:
    recent = list(times)[-30:]
    return f"{1000 * sum(recent) / len(recent):.2f} ms" if recent else "-"
