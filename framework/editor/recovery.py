"""A copy of the unsaved work in the user's data folder, which outlives a crash."""

from __future__ import annotations

import json
import uuid
from base64 import b64decode, b64encode
from collections.abc import Mapping
from pathlib import Path

import filelock

from framework.core.errors import RaytreeError
from framework.core.files import write_atomically
from framework.editor.files import Unsaved
from framework.scene.limits import FORMAT
from framework.storage.folder import game_folder


class Recovery:
    """Each editor has its own copy, and a lock beside it that says it is still running."""

    def __init__(self, root: Path) -> None:
        self._root, self._folder = root, game_folder("editor", root)
        self._path = self._folder / f"unsaved-{uuid.uuid4().hex}.json"
        self._lock = _lock_of(self._path)
        self._kept: Mapping[Path, Unsaved] = {}

    def keep(self, unsaved: Mapping[Path, Unsaved]) -> None:
        if unsaved == self._kept:
            return
        if unsaved:
            self._write(unsaved)
        else:
            self._lock.release(force=True)
            self.discard(self._path)
        self._kept = unsaved  # only now, so that a failure is tried again

    def _write(self, unsaved: Mapping[Path, Unsaved]) -> None:
        files = {
            self._name_of(path): [_text(layout), state, None if on_disk is None else _text(on_disk)]
            for path, (layout, state, on_disk) in unsaved.items()
        }
        try:
            self._lock.acquire()
        except OSError as error:
            raise RaytreeError(f"cannot keep a copy in {self._folder}: {error.strerror}") from None
        write_atomically(self._path, json.dumps({"format": FORMAT, "files": files}).encode())

    def _name_of(self, path: Path) -> str:
        """From the root, since the next editor may come to the project by another link."""
        return str(path.relative_to(self._root) if path.is_relative_to(self._root) else path)

    def left_behind(self) -> list[Path]:
        """The copies of editors that are no longer running, oldest first."""
        found = []
        for path in self._folder.glob("unsaved-*.json"):
            try:
                with _lock_of(path).acquire(timeout=0):
                    found.append(path)
            except filelock.Timeout:
                continue
        return sorted(found, key=lambda path: path.stat().st_mtime)

    def read(self, path: Path) -> dict[Path, Unsaved]:
        """A copy holds each file three times, so the limit on a file's size is not for it."""
        try:
            return {
                self._root / name: Unsaved(
                    b64decode(layout), state, None if old is None else b64decode(old)
                )
                for name, (layout, state, old) in json.loads(path.read_bytes())["files"].items()
            }
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            raise RaytreeError(f"{path} is damaged, so its work cannot be recovered") from None

    @staticmethod
    def discard(path: Path) -> None:
        path.unlink(missing_ok=True)
        path.with_suffix(".lock").unlink(missing_ok=True)

    def close(self) -> None:
        self._lock.release(force=True)


def _lock_of(path: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(path.with_suffix(".lock"))


def _text(contents: bytes) -> str:
    return b64encode(contents).decode()
