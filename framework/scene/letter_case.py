"""Paths as people write them, on disks that may ignore letter case and accents."""

from __future__ import annotations

import unicodedata
from pathlib import Path

from framework.core.errors import RaytreeError
from framework.core.files import shown
from framework.scene.paths import Folders, find_root, is_inside


def folded(name: object) -> str:
    """The same for any names that Windows or macOS takes for one file."""
    return unicodedata.normalize("NFC", str(name)).casefold()


def as_spelled(path: Path, folders: Folders | None = None) -> Path:
    """An absolute path with the disk's own accents. One in the wrong letter case is refused.

    It would be a second name for a file on Windows and macOS, and elsewhere a twin that those
    cannot hold.
    """
    folders, here = folders or Folders(), Path.cwd()
    spelled = find_root(path.parent) or (here if is_inside(path, here) else path.parent)
    for part in path.parts[len(spelled.parts) :]:
        if (name := folders.entry(spelled, part)) is None:
            if twin := twin_of(spelled / part, folders):
                typed = shown(spelled / part)
                raise RaytreeError(f'"{typed}" is in the wrong letter case; write "{twin}"')
        spelled /= name or part
    return spelled


def twin_of(path: Path, folders: Folders) -> str | None:
    """The name in a path's folder that differs from its own by letter case at most."""
    try:
        names = folders.names_in(path.parent)
    except OSError:  # most likely it is yet to be made
        return None
    return next((name for name in names if folded(name) == folded(path.name)), None)
