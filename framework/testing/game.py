"""`GameUnderTest`, what the `play` fixture returns."""

from __future__ import annotations

import random
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import pytest

from framework.core.errors import NoDisplayError, RaytreeError, suggest
from framework.core.node import Node
from framework.input.recording import Recording
from framework.run.game import Game
from framework.run.report import Emission, path_of
from framework.scene.packed import PackedScene

if TYPE_CHECKING:
    from framework.graphics.texture import Texture2D


class Play(Protocol):
    """The type of the `play` fixture."""

    def __call__(self, ref: str | Path, seed: int = 0) -> GameUnderTest: ...


class GameUnderTest(Game):
    """A game that keeps the signals it has seen, and compares screenshots."""

    def __init__(self, scene: PackedScene, seed: int, folder: Path, updating: bool) -> None:
        self.signals: list[Emission] = []
        self._scene, self._folder, self._updating = scene, folder, updating
        super().__init__(scene, seed, self.signals.append)

    def emitted(self, signal: str, node: str | Node | None = None) -> list[Emission]:
        """A signal's emissions so far: by any node, or by one given as itself, path or name."""
        if signal not in self._traced:  # or a slip would pass for "never emitted"
            raise RaytreeError(
                f'no node has had a signal "{signal}"{suggest(signal, sorted(self._traced))}'
            )
        wanted = path_of(node) if isinstance(node, Node) else node
        return [
            each
            for each in self.signals
            if each.signal == signal and (wanted is None or f"/{each.node}".endswith(f"/{wanted}"))
        ]

    def step_until(self, condition: Callable[[], object], within: int = 600) -> None:
        """Play until `condition()` is true, and fail if that takes more than `within` ticks."""
        __tracebackhide__ = True
        end = self.tick + within
        while not condition():
            if self.tree.exit_code is not None:
                raise AssertionError(f"the game quit at tick {self.tick}, with the condition false")
            if self.tick >= end:
                raise AssertionError(f"the condition was still false after {within} ticks")
            self.step()

    def replay(self, file: str | Path) -> None:
        """Play an input file to its end. It is looked for in the project's root, then by the test.

        A game that has not begun, and was given no seed of its own, takes the file's. It
        also starts from the file's saves and settings.
        """
        beside_test = self._folder / file
        recording = self.read_input(
            file if (self.project.root / file).exists() or not beside_test.exists() else beside_test
        )
        if self.tick == 0:
            self._begin_as(recording)
        else:
            self.feed(recording)
        if recording.start_at is not None:
            self.start_at(recording.start_at)
        self.step(recording.length)

    def _begin_as(self, replay: Recording) -> None:
        recording, seed = self._hub.recording, self.seed or replay.seed
        used_chance = self.tree.random.getstate() != random.Random(self.seed).getstate()
        other_saves = self._vault().was_read and self._vault().found != replay.files
        if (used_chance and seed != self.seed) or other_saves:
            self.close()
            self.signals.clear()
            super().__init__(self._scene, seed, self.signals.append, replay)
        else:  # the start was as it should be, so the test can keep its nodes
            if seed != self.seed:
                self.seed = seed
                self.tree.random.seed(seed)
            self.feed(replay)
        if recording is not None:
            self._record_into(recording).seed = seed

    def screenshot(self) -> Texture2D:
        """What the camera sees. Where there is no OpenGL, the test is skipped."""
        try:
            return super().screenshot()
        except NoDisplayError as error:
            pytest.skip(str(error))

    def assert_screenshot(self, file: str | Path, tolerance: int = 2, most_pixels: int = 0) -> None:
        """Fail if more than `most_pixels` differ from a PNG, by more than `tolerance` in a channel.

        The path starts at the test's folder. `pytest --update-screenshots` writes the file.
        """
        __tracebackhide__ = True
        from framework.graphics.texture import Texture2D

        path, actual = self._folder / file, self.screenshot()
        if self._updating:
            actual.save_png(path)
        seen = path.with_suffix(".actual.png")
        try:
            problem = _difference(actual, Texture2D.from_file(path), tolerance, most_pixels)
        except ValueError as error:
            problem = str(error)
        if problem is None:
            seen.unlink(missing_ok=True)
            return
        actual.save_png(seen)
        raise AssertionError(
            f"{path}: {problem}. Look at {seen.name}; --update-screenshots accepts it"
        )


def _difference(actual: Texture2D, expected: Texture2D, tolerance: int, most: int) -> str | None:
    if actual.pixels.shape != expected.pixels.shape:
        return f"its size is not {actual.width} x {actual.height}"
    wrong = (abs(actual.pixels.astype(int) - expected.pixels) > tolerance).any(axis=2).sum()
    return f"{wrong} pixels differ" if wrong > most else None
