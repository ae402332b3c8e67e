"""Finding the files that references name, in the same way on every system."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path, PurePath

from framework.core.errors import nearest, printable
from framework.core.files import read_bytes
from framework.scene.spelling import Names

PROJECT_FILE = "project.json"
JOURNAL = ".raytree-edit"  # in a project's root, while an edit of several files is being saved
# A path that starts with the prefix names a file that comes with raytree.
LIBRARY, LIBRARY_PREFIX = Path(__file__).parents[1] / "library", "raytree:"
FOREIGN_FOLDERS = ("node_modules", "__pycache__", "site-packages")

_MOST_SEARCHED = 5000


def absolute(path: str | Path) -> Path:
    """An absolute path without `..`, in which links stay as the user sees them."""
    return Path(os.path.normpath(Path(path).absolute()))


def is_inside(path: Path, folder: Path) -> bool:
    """`is_relative_to`, which is too slow to ask of every file in a project."""
    start = os.path.normcase(folder).rstrip(os.sep) + os.sep
    return (os.path.normcase(path) + os.sep).startswith(start)


def module_of(root: Path, path: Path) -> str | None:
    """The name by which a script or a folder is imported, if it can be."""
    if not path.is_relative_to(root):
        return None
    parts = Path(str(path.relative_to(root)).removesuffix(".py")).parts
    name = ".".join(parts).removesuffix(".__init__")
    return name if parts and all(map(str.isidentifier, parts)) else None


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

    # What is there. An edit that has not been saved answers these in its own way.

    def names_in(self, folder: Path) -> list[str]:
        return sorted(entry.name for entry in os.scandir(folder))

    def is_folder(self, path: Path) -> bool:
        return os.path.isdir(path)

    def files_below(self, folder: Path) -> Iterator[Path]:
        return _files_below(folder)

    def on_disk(self, path: Path) -> Path | None:
        return path

    def read(self, path: Path) -> bytes:
        return read_bytes(path)

    def find(self, folder: Path, written: str) -> Path:
        """The path `written` from `folder`. Raises ValueError with the cause if it is not there."""
        prefix = LIBRARY_PREFIX if written.startswith(LIBRARY_PREFIX) else ""
        parts = PurePath(os.path.normpath(written.removeprefix(prefix).replace("\\", "/"))).parts
        path, meant = LIBRARY if prefix else folder, []
        # The way to a project is this machine's affair, and Windows has short names like PROGRA~1.
        if (whole := Path(*parts)).is_absolute():
            is_beside = whole.parent == folder and self.is_folder(folder)  # with no project file
            if root := find_root(whole.parent) or (folder if is_beside else None):
                parts = str(root), *parts[len(root.parts) :]
        for part in parts:
            if part == ".." or PurePath(part).anchor:
                path = absolute(path / part)
            elif (name := self.entry(path, part)) is not None:
                path /= name
            elif path in self._names and (match := self._nearest(path, part)):
                path, part = path / self._listings[path][match], match
            else:
                raise ValueError(_missing(written, None, self._choices(path, part)))
            meant.append(part)
        if tuple(meant) != parts:
            raise ValueError(_missing(written, prefix + PurePath(*meant).as_posix()))
        return path

    def _nearest(self, folder: Path, name: str) -> str | None:
        """The entry that was likely meant. To share a suffix is not enough."""
        match = self._names[folder].nearest(name)
        return match if match and nearest(PurePath(name).stem, [PurePath(match).stem]) else None

    def _choices(self, folder: Path, name: str) -> str:
        suffix = PurePath(name).suffix
        entries = islice(self._listings.get(folder, ()), _MOST_SEARCHED if suffix else 0)
        alike = [each for each in entries if each.endswith(suffix) and each != PROJECT_FILE]
        return printable(f"; its folder has {', '.join(alike[:8])}") if alike else ""

    def entry(self, folder: Path, name: str) -> str | None:
        """The folder's entry of exactly that name, however its accents are encoded."""
        composed, listing = unicodedata.normalize("NFC", name), self._listings.get(folder)
        if listing is None or (composed not in listing and os.path.exists(folder / name)):
            try:
                entries = self.names_in(folder)
            except PermissionError:  # a folder may be passable without being listable
                return name if os.path.exists(folder / name) else None
            except OSError:
                entries = []
            listing = self._listings[folder] = {unicodedata.normalize("NFC", e): e for e in entries}
            self._names[folder] = Names(listing)
        return listing.get(composed)


def _missing(written: str, meant: str | None, choices: str = "") -> str:
    meant = meant and printable(meant)  # a file's name need not be text
    if set(written) & set("\b\f\n\r\t"):
        return f'there is no file "{written}"; JSON reads a backslash as an escape, so use "/"'
    if meant is None:
        return f'there is no file "{written}"{choices}'
    if meant.casefold() == written.replace("\\", "/").removeprefix("./").casefold():
        return f'"{written}" is in the wrong letter case; write "{meant}"'
    return f'there is no file "{written}"; did you mean "{meant}"?'


def json_files(folder: Path) -> Iterator[Path]:
    return filter(is_json, _files_below(folder))


def project_files(folder: Path) -> list[Path]:
    """What `check` and `fmt` look at in a folder."""
    return [*filter(Path.is_file, [folder / PROJECT_FILE]), *json_files(folder)]


def is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def files_for_hints(root: Path) -> list[Path]:
    """Where to look for what was meant. A root may be a whole home folder, so there is a bound."""
    return list(islice(_files_below(root), _MOST_SEARCHED))


def scope_of(folder: Path) -> Path:
    """Where files may refer to those in a folder: its project, or else the working folder.

    One as big as a whole home folder is not taken for a project.
    """
    if root := find_root(folder):
        return root
    here = Path.cwd()
    is_above = here in folder.parents and len(files_for_hints(here)) < _MOST_SEARCHED
    return here if is_above else folder


def path_from(folder: Path, path: Path) -> str:
    """A path as a file in `folder` would write it."""
    if is_inside(path, LIBRARY) and not is_inside(folder, LIBRARY):
        return LIBRARY_PREFIX + path.relative_to(LIBRARY).as_posix()
    if is_inside(path, folder):
        return "/".join(path.parts[len(folder.parts) :]) or "."
    return Path(os.path.relpath(path, folder) if path.drive == folder.drive else path).as_posix()


def _files_below(folder: Path) -> Iterator[Path]:
    """The files below a folder, outside hidden folders, environments and other projects."""
    unlisted: list[OSError] = []
    for here, folders, files in os.walk(folder, onerror=unlisted.append):
        if here != str(folder) and {"pyvenv.cfg", PROJECT_FILE} & set(files):
            folders.clear()
            continue
        folders[:] = sorted(f for f in folders if f[0] != "." and f not in FOREIGN_FOLDERS)
        names = (name for name in sorted(files) if name != PROJECT_FILE and name[0] != ".")
        yield from map(Path(here).joinpath, names)
    # Reading this in turn fails, which reports the folder as any unreadable file is.
    yield from (Path(e.filename, "*.json") for e in unlisted if isinstance(e, PermissionError))
