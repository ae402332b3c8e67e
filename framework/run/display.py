"""`Display`: a tree in a window, with the loop that keeps it in time."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Self

from framework.core import collector
from framework.core.errors import NoDisplayError
from framework.core.tree import SceneTree
from framework.core.vector import Pair, Vec2
from framework.graphics.texture import Texture2D
from framework.input.actions import InputHub
from framework.input.devices import Devices
from framework.input.events import FULL_SCREEN, Notice
from framework.platform.raw_input import RawInput
from framework.platform.window import Window
from framework.run.clock import real_time
from framework.run.cover import DEBUG_KEYS, covers_of
from framework.run.interrupts import Interrupts
from framework.run.screen import Screen, to_viewport

_FULL_SCREEN_KEY = "key:f11"


class Display:
    """A resizable window that shows a tree and feeds it input. Use it in a `with` block."""

    def __init__(
        self, tree: SceneTree, title: str = "raytree", size: tuple[int, int] | None = None
    ) -> None:
        self.tree = tree
        self._deaf_until_ = 0  # the tick from which devices count; a replay has the ones before
        self._screen = tree.service(Screen)
        self._hub = tree.service(InputHub)
        self._devices = Devices(self._hub, RawInput.clipboard)
        self._knows_layout = False
        self._window = Window.show(title, self._screen.size, size)
        self._raw = RawInput(self._window)
        tree.has_window = True
        self._has_debug_keys_ = False  # whether they work without a `DebugOverlay` in the tree
        # What keys do, unless the game binds them.
        self.shortcuts: dict[str, Callable[[], None]] = {_FULL_SCREEN_KEY: self._toggle_full_screen}
        self._withheld: dict[str, float | str] = {}
        self._follow_full_screen()
        self._interrupts = Interrupts()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._keep_sound(on=False)
        self._window.close()
        self._interrupts.close()
        collector.thaw()

    def show(self, tree: SceneTree) -> None:
        """Go on with another tree, in the same window and with the same devices."""
        self._keep_sound(on=False)
        tree.has_window, self.tree = True, tree
        self._screen, self._hub = tree.service(Screen), tree.service(InputHub)
        self._devices.switch_to(self._hub)
        self._knows_layout = False

    def frame(self, ticks: int = 1, blend: float = 1.0) -> None:
        """Take input, play some ticks, and draw `blend` of the way into the last of them."""
        if not self._window.is_open:
            raise NoDisplayError("this display's window was closed, or another has taken its place")
        if (steps := self._take_input()) is not None:
            ticks, blend = steps, 1.0
        elif not ticks and blend == 1:
            self._screen.capture(force=True)  # the caller may have changed the tree
        for left in reversed(range(ticks)):
            if self.tree.exit_code is None:
                if not left:
                    self._screen.capture()
                self.tree.step()
        if self._window.is_open:  # a script may have closed it
            self._follow_full_screen()
            # A game that is held for debugging cannot give the cursor back itself.
            self._window.set_mouse_mode(self._hub.mouse_mode if steps is None else "visible")
            self._screen.draw(self._window, blend)
            self._interrupts.put_off_during(self._window.present)

    def screenshot(self) -> Texture2D:
        """What the camera sees at the latest tick, at the viewport's size."""
        return self._screen.screenshot()

    def run(self, ticks: int | None = None, now: Callable[[], float] = time.perf_counter) -> None:
        """Play in real time until the window closes, the game quits or `ticks` more are played."""
        tree = self.tree
        end = sys.maxsize if ticks is None else tree.tick + ticks
        self.frame(0)
        for due, blend in self.frames(lambda: tree.exit_code is None and tree.tick < end, now):
            self.frame(min(due, end - tree.tick), blend)

    def frames(
        self, goes_on: Callable[[], bool], now: Callable[[], float] = time.perf_counter
    ) -> Iterator[tuple[int, float]]:
        """The arguments for each `frame` as it falls due, until the window closes."""
        return real_time(
            lambda: self.tree.tick_rate,
            0.95 / self._window.refresh_rate(),
            lambda: goes_on() and not self._window.wants_to_close(),
            now,
        )

    def _follow_full_screen(self) -> None:
        if self.tree.settings.get(FULL_SCREEN, False) != self._window.is_full_screen:
            self._window.toggle_full_screen()

    def _toggle_full_screen(self) -> None:
        full = not self.tree.settings.get(FULL_SCREEN, False)
        self.tree.settings.set(FULL_SCREEN, full)
        self._hub.feed(Notice.SCREEN, "full" if full else "window", 0)  # for a recording

    def _is_bound(self, control: str) -> bool:
        return bool(self._hub.input_map.bindings.key_targets(control))

    def _key_pressed(self, control: str) -> None:
        if control in self.shortcuts:
            self.shortcuts[control]()
        if self._has_debug_keys_ and control in DEBUG_KEYS:
            from framework.run.debugger import Debugger

            self.tree.service(Debugger)
        for cover in covers_of(self.tree):
            cover.key_pressed(control)

    def _take_input(self) -> int | None:
        """Returns how many ticks to play if the game is being held, and otherwise None."""
        changes = self._raw.take_changes()
        for control, value in changes:
            if value == 1.0 and control.startswith("key:") and not self._is_bound(control):
                self._key_pressed(control)
        holders = [cover for cover in covers_of(self.tree) if cover.holds]
        steps = min((min(cover.steps, 1) for cover in holders), default=None)
        for cover in holders:
            cover.steps = cover.steps - 1 if steps else 0
        self._keep_sound(on=not holders)
        if steps == 0:  # a held game learns only how the keys have ended up
            self._withheld |= {control: value for control, value in changes if control}
        else:
            changes, self._withheld = [*self._withheld.items(), *changes], {}
            self._feed(changes)
        return steps

    def _keep_sound(self, on: bool) -> None:
        """Without ticks, what is playing would ring on, and get ahead of the game."""
        if self.tree.has_window != on:
            self.tree.has_window = on
            for service in self.tree._services_:
                service.window_changed()

    def _feed(self, changes: list[tuple[str, float | str]]) -> None:
        if self.tree.tick < self._deaf_until_:
            return
        if changes or not self._knows_layout:  # the player may switch layouts at any time
            self._knows_layout = True
            self._devices.layout_seen(self._raw.key_caps())
        for control, value in changes:
            if isinstance(value, str):
                self._devices.text_typed(value)
            else:
                self._devices.control_changed(control, value)
        self._devices.pads_polled(self._raw.pads(), self._raw.pad_model)
        if self._raw.pointer is not None:
            scale, pixels = self._window.pixels_per_point, self._window.pixel_size
            place = _pointer_in_viewport(self._raw.pointer, scale, self._screen.size, pixels)
            self._hub.feed_pointer(*place)


@lru_cache(maxsize=1)  # the pointer is at rest in most frames
def _pointer_in_viewport(
    pointer: Pair, pixels_per_point: float, viewport: tuple[int, int], window: tuple[int, int]
) -> tuple[float, float]:
    x, y = to_viewport(Vec2(*pointer) * pixels_per_point, viewport, window)
    return round(x, 2), round(y, 2)
