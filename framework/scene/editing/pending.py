"""`Pending`: a project's files as they will be once an edit is saved."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from framework.scene.paths import Folders, is_inside


class Move(NamedTuple):
    """A file's or folder's change of place."""

    old: Path
    new: Path

    def of(self, path: Path) -> Path:
        """Where a path is afterwards."""
        return self.new / path.relative_to(self.old) if is_inside(path, self.old) else path

    def reversed(self) -> Move:
        return Move(self.new, self.old)


def moved(path: Path, moves: Iterable[Move]) -> Path:
    for move in moves:
        path = move.of(path)
    return path


class Pending(Folders):
    """The disk after some moves, and then some writes. Contents of None delete a file."""

    def __init__(
        self, contents: Mapping[Path, bytes | None] = {}, moves: tuple[Move, ...] = ()
    ) -> None:
        super().__init__()
        self.contents, self.moves = contents, moves
        self._arrivals = [path for path, data in contents.items() if data is not None]
        self._arrivals += [moved(move.new, moves[i + 1 :]) for i, move in enumerate(moves)]
        self._folders: dict[Path, set[str]] = {}  # those above arrivals, and the names on the way
        for path in self._arrivals:
            while path.name and path.name not in self._folders.setdefault(path.parent, set()):
                self._folders[path.parent].add(path.name)
                path = path.parent

    def after(self, contents: Mapping[Path, bytes | None], moves: tuple[Move, ...]) -> Pending:
        kept = {moved(path, moves): data for path, data in self.contents.items()}
        return Pending({**kept, **contents}, self.moves + moves)

    def on_disk(self, path: Path) -> Path | None:
        for move in reversed(self.moves):
            if is_inside(path, move.old):
                return None
            path = move.reversed().of(path)
        return path

    def exists(self, path: Path) -> bool:
        if path in self.contents:
            return self.contents[path] is not None
        source = self.on_disk(path)
        return path in self._folders or (source is not None and os.path.lexists(source))

    def is_folder(self, path: Path) -> bool:
        source = self.on_disk(path)
        return path in self._folders or (source is not None and os.path.isdir(source))

    def names_in(self, folder: Path) -> list[str]:
        source = self.on_disk(folder)
        names = set(super().names_in(source) if source and os.path.isdir(source) else ())
        names |= self._folders.get(folder, set())
        if self.moves or None in self.contents.values():
            names = {name for name in names if self.exists(folder / name)}
        return sorted(names)

    def files_below(self, folder: Path) -> Iterator[Path]:
        found = {path for path in self._arrivals if not self.is_folder(path)}
        for source in filter(None, map(self.on_disk, [folder, *set(self._arrivals) - found])):
            found.update(moved(path, self.moves) for path in super().files_below(source))
        gone = {path for path, data in self.contents.items() if data is None}
        return iter(sorted(path for path in found - gone if is_inside(path, folder)))

    def read(self, path: Path) -> bytes:
        if (contents := self.contents.get(path)) is not None:
            return contents
        if path in self.contents or (source := self.on_disk(path)) is None:
            raise ValueError("cannot read the file: it has been moved or removed")
        return super().read(source)
