"""Finding the files that a game could be shipped with, by walking and by pattern."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from framework.scene.document import Document
from framework.scene.paths import (
    FOREIGN_FOLDERS,
    LIBRARY,
    PROJECT_FILE,
    absolute,
    is_inside,
    is_json,
)
from framework.tools.exporting.placing import is_exported

_PRIVATE = re.compile(
    r"\.env.*|\.git|\.ssh|id_(rsa|ed25519|ecdsa).*|.*\.(env|pem|key|p12|pfx|jks|keystore)"
    r"|(.*(credential|secret|password)s?|client_secret.*)\.(json|toml|ya?ml|ini|txt)",
    re.IGNORECASE,
)


class Pool:
    """The project's files, less the hidden, the private and those of other projects."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._listings = {(root, root): _Listing(root, files_below(root))}
        self.files = self._listings[root, root].names

    def matching(self, pattern: str, folder: Path) -> list[Path]:
        """The files whose path ends in the pattern. With `./` or `../`, it starts at `folder`."""
        pattern = unicodedata.normalize("NFC", pattern)
        if (lead := re.match(r"(\.\.?/)+", pattern)) is None:
            return self._listings[self.root, self.root].matching(f"*/{pattern}")
        base, pattern = absolute(folder / lead[0]), f"/{pattern[lead.end() :]}"
        start = absolute(base / pattern.partition("*")[0].rpartition("/")[0].lstrip("/"))
        if (base, start) not in self._listings:
            # A walk from above the root would be one through the neighbours' folders.
            is_above = start in self.root.parents
            found = filter(_is_ordinary, start.glob("*")) if is_above else files_below(start)
            self._listings[base, start] = _Listing(base, filter(Path.is_file, found))
        return self._listings[base, start].matching(pattern)


class _Listing:
    """Files, with their paths from a folder, as in "/art/hero.png"."""

    def __init__(self, folder: Path, paths: Iterable[Path]) -> None:
        self.names = {
            path: unicodedata.normalize("NFC", f"/{path.relative_to(folder).as_posix()}")
            for path in paths
            if is_inside(path, folder)
        }
        self._all_names = "\n".join(self.names.values())

    def matching(self, pattern: str) -> list[Path]:
        if max(re.split(r"[*?]|\[.*\]", pattern), key=len) not in self._all_names:
            return []  # as for most texts, which are no file's path
        return [path for path, name in self.names.items() if fnmatchcase(name, pattern)]


def looks_private(path: Path) -> bool:
    """A level may well be called `secrets.json`."""
    is_named_so = _PRIVATE.fullmatch(path.name)
    return bool(is_named_so and not (is_json(path) and Document(path).holds_scenes()))


def _is_ordinary(path: Path) -> bool:
    return not (
        path.name[0] == "."
        or path.name in FOREIGN_FOLDERS
        or looks_private(path)
        or is_exported(path)
    )


def files_below(folder: Path) -> Iterator[Path]:
    """Links are followed; environments, other projects and raytree itself are not entered."""
    for here, folders, names in os.walk(folder, followlinks=True):
        place = Path(here)
        if place != folder and (
            {"pyvenv.cfg", PROJECT_FILE} & set(names)
            or "conda-meta" in folders
            or place == LIBRARY.parent
            or (place.is_symlink() and any(map(place.samefile, place.parents)))
        ):
            folders.clear()
            continue
        folders[:] = [name for name in folders if _is_ordinary(place / name)]
        yield from filter(Path.is_file, filter(_is_ordinary, map(place.joinpath, names)))
