"""The one way to a game's saved files, so that a recording can hold them and a replay fake them."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from framework.core.errors import RaytreeError
from framework.core.files import read_bytes, write_atomically
from framework.core.service import Service
from framework.scene.loading import current_project
from framework.storage.folder import game_folder

if TYPE_CHECKING:
    from framework.core.tree import SceneTree

UNREADABLE = "unreadable: "  # and the reason, as the text of a file that has none


class Vault(Service):
    """A game's files as text, by names such as `saves/1.json`."""

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        scene = tree._scenes_.current
        self.project = current_project() if scene is None else scene.project
        self.was_read = False
        self.found: dict[str, str] = {}  # each file that was read, as it was before the run
        self.clock: list[int] = []  # each answer of `now`
        self.latest: dict[str, str | None] = {}  # each file that was used, as it is now
        self._pretended: dict[str, str | None] | None = None
        self._coming_times: list[int] = []

    @cached_property
    def folder(self) -> Path:
        """Names repeat, so a project without a `save_id` is known by where it is too."""
        settings = self.project.settings
        if settings.save_id:
            return game_folder(settings.save_id)
        return game_folder(settings.name, self.project.root)

    def pretend(self, files: Mapping[str, str], clock: Sequence[int]) -> None:
        """Leave the disk alone from now on, and start from these files."""
        self._pretended = {**files, **self.latest}
        self._coming_times = list(reversed(clock))

    def now(self) -> int:
        """Seconds since 1970. In a replay, what they were in the recorded run."""
        if self._pretended is None:
            self.clock.append(int(time.time()))
        else:
            self.clock.append(self._coming_times.pop() if self._coming_times else 0)
        return self.clock[-1]

    def read(self, name: str) -> str | None:
        self.was_read = True
        text = _text(self.folder / name) if self._pretended is None else self._pretended.get(name)
        if text is not None and name not in self.latest:
            self.found[name] = text
        self.latest[name] = text
        return text

    def names(self, folder: str) -> list[str]:
        """The JSON files in a folder."""
        self.was_read = True
        if self._pretended is None:
            names = [f"{folder}/{path.name}" for path in (self.folder / folder).glob("*.json")]
        else:
            names = [name for name in self._pretended if name.startswith(f"{folder}/")]
        return sorted(name for name in names if self.read(name) is not None)

    def write(self, name: str, text: str) -> None:
        if self._pretended is None:
            write_atomically(self.folder / name, text.encode())
        self._note(name, text)

    def move(self, name: str, new_name: str | None) -> None:
        """Rename a file, byte for byte, or else delete it."""
        text = self.read(name)
        if text is not None and self._pretended is None:
            path = self.folder / name
            try:
                if new_name is None:
                    path.unlink()
                else:
                    path.rename(self.folder / new_name)
            except OSError as error:
                raise RaytreeError(f"cannot remove {path}: {error.strerror}") from None
        self._note(name, None)
        if new_name is not None:
            self._note(new_name, text)

    def _note(self, name: str, text: str | None) -> None:
        self.latest[name] = text
        if self._pretended is not None:
            self._pretended[name] = text


def _text(path: Path) -> str | None:
    if not os.path.lexists(path):
        return None
    try:
        contents = read_bytes(path)
        return contents.decode(json.detect_encoding(contents))
    except UnicodeError:
        return f"{UNREADABLE}it is not text"
    except ValueError as error:
        return f"{UNREADABLE}{error}"
