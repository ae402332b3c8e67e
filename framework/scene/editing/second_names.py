"""Symbolic links, which give files second names, and which a move may break."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path

from framework.core.errors import RaytreeError
from framework.core.files import real_path, shown
from framework.scene.editing.pending import Move, Pending
from framework.scene.paths import FOREIGN_FOLDERS, absolute, is_inside


def seen_from(root: Path, path: Path) -> Path:
    """A path by way of `root`, if it comes into that folder by another way."""
    if not is_inside(path, root):
        real_root = Path(os.path.realpath(root))
        for folder in reversed(path.parents):
            if is_inside(real := Path(os.path.realpath(folder)), real_root):
                return root / real.relative_to(real_root) / path.relative_to(folder)
    return path


def links_to(files: Iterable[Path], among: Iterable[Path]) -> list[Path]:
    places = set(map(os.path.realpath, files))
    return [path for path in filter(os.path.islink, among) if os.path.realpath(path) in places]


class ByAnyName(Pending):
    """Shows a changed file under its other names too, as the disk will."""

    @cached_property
    def _changed(self) -> dict[str | None, bytes | None]:
        return {self._real(path): data for path, data in self.contents.items()}

    def _real(self, path: Path) -> str | None:
        return None if (source := self.on_disk(path)) is None else os.path.realpath(source)

    def read(self, path: Path) -> bytes:
        if self.contents and path not in self.contents and (real := self._real(path)):
            return self._changed.get(real) or super().read(path)
        return super().read(path)


def following(move: Move) -> Callable[[Path], Path]:
    """`move.of`, also for paths that come to what is moved through a linked folder."""
    old, real = _place_of(move.old), cache(os.path.realpath)

    def follow(path: Path) -> Path:
        place = Path(real(path.parent), path.name)
        if is_inside(path, move.old) or not is_inside(place, old):
            return move.of(path)
        return move.new / place.relative_to(old)

    return follow


def refuse_breaking_links(scope: Path, move: Move) -> None:
    """A link holds a path too, which is not ours to rewrite."""
    real = Move(*map(_place_of, move))
    for link in dict.fromkeys([*_links_in(move.old), *_links_in(real_path(scope))]):
        if os.path.exists(link):
            place, way = _place_of(link), link.readlink()
            target = _place_of(absolute(place.parent / way))
            aimed = absolute(real.of(place).parent / way)
            if real.of(target) not in (aimed, _place_of(aimed)):
                raise RaytreeError(
                    f"Nothing was changed: the link {shown(link)} would no longer lead to "
                    f"{shown(real.of(target))}"
                )


def _place_of(path: Path) -> Path:
    """Where something really is; of a link, the link itself."""
    return Path(os.path.realpath(path.parent), path.name)


def _links_in(top: Path) -> Iterator[Path]:
    if top.is_symlink():
        yield top
        return
    for here, folders, files in os.walk(top):
        folders[:] = [f for f in folders if f[0] != "." and f not in FOREIGN_FOLDERS]
        if "pyvenv.cfg" in files:
            folders.clear()
        yield from filter(os.path.islink, map(Path(here).joinpath, sorted(folders + files)))
