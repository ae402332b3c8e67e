"""Finding the files that references name, in the same way on every system."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path, PurePath

from framework.core.errors import printable
from framework.scene.spelling import Names

PROJECT_FILE = "project.json"


def absolute(path: str | Path) -> Path:
    """An absolute path without `..`, in which links stay as the user sees them."""
    return Path(os.path.normpath(Path(path).absolute()))


def find_root(start: Path) -> Path | None:
    """The nearest folder at or above `start` that holds a project file."""
    return next((f for f in (start, *start.parents) if os.path.isfile(f / PROJECT_FILE)), None)


def root_of(path: Path) -> Path:
    """The root of the project that a file or folder is in, or else its own folder."""
    folder = path if os.path.isdir(path) else path.parent
    return find_root(folder) or folder


def stamp(path: Path) -> object:
    """Something that changes when the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class Folders:
    """Resolves paths against remembered listings, which is how the letter case gets checked."""

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, str]] = {}
        self._names: dict[Path, Names] = {}

    def find(self, folder: Path, written: str) -> Path:
        """The path `written` from `folder`. Raises ValueError with the cause if it is not there."""
        parts = PurePath(os.path.normpath(written.replace("\\", "/"))).parts
        path, meant = folder, []
        for part in parts:
            if part == ".." or PurePath(part).anchor:
                path = absolute(path / part)
            elif (name := self.entry(path, part)) is not None:
                path /= name
            elif path in self._names and (match := self._names[path].nearest(part)):
                path, part = path / self._listings[path][match], match
            else:
                raise ValueError(_missing(written, None))
            meant.append(part)
        if tuple(meant) != parts:
            raise ValueError(_missing(written, PurePath(*meant).as_posix()))
        return path

    def entry(self, folder: Path, name: str) -> str | None:
        """The folder's entry of exactly that name, however its accents are encoded."""
        composed, listing = unicodedata.normalize("NFC", name), self._listings.get(folder)
        if listing is None or (composed not in listing and os.path.exists(folder / name)):
            try:
                entries = sorted(entry.name for entry in os.scandir(folder))
            except PermissionError:  # a folder may be passable without being listable
                return name if os.path.exists(folder / name) else None
            except OSError:
                entries = []
            listing = self._listings[folder] = {unicodedata.normalize("NFC", e): e for e in entries}
            self._names[folder] = Names(listing)
        return listing.get(composed)


def _missing(written: str, meant: str | None) -> str:
    meant = meant and printable(meant)  # a file's name need not be text
    if set(written) & set("\b\f\n\r\t"):
        return f'there is no file "{written}"; JSON reads a backslash as an escape, so use "/"'
    if meant is None:
        return f'there is no file "{written}"'
    if meant.casefold() == written.replace("\\", "/").removeprefix("./").casefold():
        return f'"{written}" is in the wrong letter case; write "{meant}"'
    return f'there is no file "{written}"; did you mean "{meant}"?'


def json_files(folder: Path) -> Iterator[Path]:
    """The JSON files below a folder, outside hidden folders, environments and other projects."""
    for here, folders, files in os.walk(folder):
        if here != str(folder) and {"pyvenv.cfg", PROJECT_FILE} & set(files):
            folders.clear()
            continue
        foreign = ("node_modules", "__pycache__", "site-packages")
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f not in foreign)
        for name in sorted(files):
            if name.lower().endswith(".json") and name != PROJECT_FILE and name[0] != ".":
                yield Path(here, name)
