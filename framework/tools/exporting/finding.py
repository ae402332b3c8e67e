"""Finding the files that a game could be shipped with, by walking and by pattern."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from framework.scene.document import Document
from framework.scene.paths import FOREIGN_FOLDERS, LIBRARY, PROJECT_FILE, absolute, is_json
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
        self.files = _named_from(root, files_below(root))
        self._all_names = "\n".join(self.files.values())

    def matching(self, pattern: str, folder: Path) -> list[Path]:
        """The files whose path ends in the pattern. With `./` or `../`, it starts at `folder`."""
        pattern = unicodedata.normalize("NFC", pattern)
        if lead := re.match(r"(\.\.?/)+", pattern):
            base, pattern = absolute(folder / lead[0]), f"/{pattern[lead.end() :]}"
            start = absolute(base / pattern.partition("*")[0].rpartition("/")[0].lstrip("/"))
            # A walk from above the root would be one through the neighbours' folders.
            is_above = start in self.root.parents
            found = filter(_is_ordinary, start.glob("*")) if is_above else files_below(start)
            files = _named_from(base, filter(Path.is_file, found))
        elif max(re.split(r"[*?]|\[.*\]", pattern), key=len) in self._all_names:
            files, pattern = self.files, f"*/{pattern}"
        else:
            return []
        return [path for path, name in files.items() if fnmatchcase(name, pattern)]


def _named_from(folder: Path, paths: Iterable[Path]) -> dict[Path, str]:
    names = {path: path.relative_to(folder).as_posix() for path in paths if folder in path.parents}
    return {path: unicodedata.normalize("NFC", f"/{name}") for path, name in names.items()}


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
