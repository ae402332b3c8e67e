"""`Debugger`: the overlay's state, pausing and stepping. `DebugOverlay` sets it up from a scene."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from time import perf_counter
from typing import TYPE_CHECKING, Literal

from framework.core.controls import KEYS
from framework.core.errors import suggest
from framework.core.node import Node
from framework.core.properties import watched
from framework.core.service import Service
from framework.run.cover import PAUSE_KEY, STEP_KEY, TOGGLE_KEY, Cover

if TYPE_CHECKING:
    from framework.core.transform import Transform2D
    from framework.core.tree import SceneTree
    from framework.graphics.rendering.easel import Easel
    from framework.run.debug_view import DebugView

SAMPLES = 120  # of each kind of time


class DebugOverlay(Node):
    """Shows frame times, node counts, shapes and wires over the game. The newest one decides."""

    visible: bool = watched(True, "_obey_")  # whether it starts on; the key does not change this
    stats: bool = True  # times, their graph and node counts
    shapes: bool = True  # of bodies, areas, tiles, rays and markers
    wires: bool = True  # activators, other node paths and connections
    # Where the panel is.
    corner: Literal["top_left", "top_right", "bottom_left", "bottom_right"] = watched("top_right")
    toggle_key: str = TOGGLE_KEY  # shows and hides it; "" for no key
    pause_key: str = PAUSE_KEY  # holds the game still, and lets it go on
    step_key: str = STEP_KEY  # plays one tick

    def problems(self) -> Iterator[str]:
        known, taken = [f"key:{key}" for key in KEYS], set()
        for name in ("toggle_key", "pause_key", "step_key"):
            if (key := getattr(self, name)) and key not in known:
                yield f'{name}: there is no key "{key}"{suggest(f"key:{key}", known)}'
            elif key and key in taken:
                yield f'{name}: "{key}" already has another job here'
            taken.add(key)

    def _enter_(self) -> None:
        self.get_tree().service(Debugger).overlays.append(self)

    def _exit_(self) -> None:
        self.get_tree().service(Debugger).overlays.remove(self)

    def _obey_(self) -> None:
        if self._tree_ is not None:
            self._tree_.service(Debugger).chosen = None


class Debugger(Cover):
    """Only reads the tree. It times ticks from first to last, whoever plays them."""

    order = -10_000

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.overlays = [DebugOverlay(visible=False)]
        self.chosen: bool | None = None  # by key or by `--debug`, over what the scene says
        self.tick_times: deque[float] = deque(maxlen=SAMPLES)
        self.draw_times: deque[float] = deque(maxlen=SAMPLES)
        self.tick_began = perf_counter()
        self._view: DebugView | None = None
        tree.service(_TickEnd).debugger = self

    @property
    def settings(self) -> DebugOverlay:
        return self.overlays[-1]

    @property
    def shown(self) -> bool:
        return self.settings.visible if self.chosen is None else self.chosen

    def take_over(self, old: Debugger) -> None:
        """Go on from the debugger of the tree that this one replaces."""
        self.chosen, self.holds = old.chosen, old.holds
        self.tick_times, self.draw_times = old.tick_times, old.draw_times

    def key_pressed(self, control: str) -> None:
        if control == self.settings.toggle_key:
            self.chosen = not self.shown
        elif control == self.settings.pause_key:
            self.holds, self.steps = not self.holds, 0
        elif control == self.settings.step_key:
            self.holds, self.steps = True, self.steps + self.holds

    def begin_tick(self) -> None:
        self.tick_began = perf_counter()

    def branch_entered(self, node: Node) -> None:
        if self._view is not None:
            self._view.survey.add(node)

    def branch_leaving(self, node: Node) -> None:
        if self._view is not None:
            self._view.survey.remove(node)

    def draw_over(self, easel: Easel, views: dict[int, Transform2D], seconds: float | None) -> None:
        if seconds is not None:
            self.draw_times.append(seconds)
        if not (self.shown or self.holds):
            self._view = None
            return
        if self._view is None or seconds is None:  # a picture is exact, where a frame may lag
            from framework.run.debug_view import DebugView

            self._view = DebugView(self)
        self._view.draw(easel, views)

    def close(self) -> None:
        self._view = None


class _TickEnd(Service):
    order = 10_000
    debugger: Debugger

    def end_tick(self, dt: float) -> None:
        self.debugger.tick_times.append(perf_counter() - self.debugger.tick_began)
