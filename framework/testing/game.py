"""`GameUnderTest`, what the `play` fixture returns."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from framework.core.errors import NoDisplayError
from framework.core.node import Node
from framework.run.game import Game
from framework.run.report import Emission, path_of
from framework.scene.packed import PackedScene

if TYPE_CHECKING:
    from framework.graphics.texture import Texture2D


class GameUnderTest(Game):
    """A game that keeps the signals it has seen, and compares screenshots."""

    def __init__(self, scene: PackedScene, seed: int, folder: Path, updating: bool) -> None:
        self.signals: list[Emission] = []
        self._scene, self._folder, self._updating = scene, folder, updating
        super().__init__(scene, seed, self.signals.append)

    def emitted(self, signal: str, node: str | Node | None = None) -> list[Emission]:
        """A signal's emissions so far: by any node, or by one given as itself, path or name."""
        wanted = path_of(node) if isinstance(node, Node) else node
        return [
            each
            for each in self.signals
            if each.signal == signal and (wanted is None or f"/{each.node}".endswith(f"/{wanted}"))
        ]

    def replay(self, file: str | Path) -> None:
        """Play an input file to its end. It is looked for in the project's root, then by the test.

        A game that has not begun starts over if the file has another seed.
        """
        beside_test = self._folder / file
        recording = self.read_input(
            file if (self.project.root / file).exists() or not beside_test.exists() else beside_test
        )
        if self.tick == 0 and recording.seed != self.seed:
            self.close()
            self.signals.clear()
            super().__init__(self._scene, recording.seed, self.signals.append)
        if recording.start_at is not None:
            self.start_at(recording.start_at)
        self.feed(recording)
        self.step(recording.length)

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
        try:
            expected = Texture2D.from_file(path)
        except ValueError as error:
            problem = str(error)
        else:
            if actual.pixels.shape != expected.pixels.shape:
                problem = f"its size is not {actual.width} x {actual.height}"
            elif (
                wrong := (abs(actual.pixels.astype(int) - expected.pixels) > tolerance)
                .any(axis=2)
                .sum()
            ) > most_pixels:
                problem = f"{wrong} pixels differ"
            else:
                return
        actual.save_png(seen := path.with_suffix(".actual.png"))
        raise AssertionError(
            f"{path}: {problem}. Look at {seen.name}; --update-screenshots accepts it"
        )
