"""Putting an edit on the disk: the lock, the diff, and the writes that all happen or none."""

from __future__ import annotations

import os
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from framework.core.errors import RaytreeError
from framework.core.files import (
    MAX_FILE_BYTES,
    check_writable,
    over_the_limit,
    read_bytes,
    real_path,
    shown,
    write_atomically,
    write_copy,
)
from framework.scene.editing import journal
from framework.scene.editing.diffing import unified_diff
from framework.scene.editing.journal import COPY_SUFFIX, Replacement, checksum
from framework.scene.editing.locking import holding, lock_name
from framework.scene.editing.pending import Move, Pending
from framework.scene.json_file import loose_text
from framework.scene.paths import JOURNAL, find_root, scope_of

_held: list[Path | None] = []  # the roots of the projects whose locks this process has


@contextmanager
def locked(folder: Path, dry_run: bool = False) -> Iterator[None]:
    """Keep other editing commands out of a project. Files outside any project share one lock.

    The last to have it may have been killed, so its edit is finished first.
    """
    root, scope = find_root(real_path(folder)), scope_of(folder)
    with holding(root):
        _held.append(root)
        try:
            # A folder may be a link out of its project, whose journal this lock does not guard.
            if not dry_run and find_root(real_path(scope)) == root:
                journal.finish(scope)
            yield
        finally:
            _held.remove(root)


def _marks(folder: Path) -> list[str]:
    """How copies name the held locks. Their own project's is first, and by no path: it may move."""
    own = ["raytree"] if find_root(folder) in _held else []
    return own + [lock_name(root) for root in _held]


def finish_killed_edit(folder: Path) -> None:
    """For those who list or read the files before they take the lock."""
    if os.path.lexists((scope := scope_of(folder)) / JOURNAL):
        with locked(scope):
            pass


def remove_left_copies(folders: Iterable[Path]) -> None:
    """Those of commands that were killed. Any under a lock that is held here can be no other."""
    for folder in map(real_path, folders):  # a journal is above where a folder really is
        if not any(os.path.lexists(each / JOURNAL) for each in (folder, *folder.parents)):
            with suppress(OSError):  # no reason not to save
                for copy in folder.glob(f".*{COPY_SUFFIX}"):
                    if copy.stem.rpartition(".")[2] in _marks(folder):
                        copy.unlink()


def contents_of(path: Path | None) -> bytes | None:
    """What a file on the disk holds, if there is one."""
    try:
        return read_bytes(path) if path is not None and os.path.exists(path) else None
    except ValueError as error:
        raise RaytreeError(f"{shown(path or Path())}: {error}") from None


def diff_of(pending: Pending) -> str:
    """A unified diff from the disk to the edited state."""
    lines = [f"rename from {shown(old)}\nrename to {shown(new)}\n" for old, new in pending.moves]
    for path, contents in sorted(pending.contents.items()):
        old = contents_of(source := pending.on_disk(path))
        before, after = [
            "/dev/null" if data is None or where is None else shown(where)
            for where, data in ((source, old), (path, contents))
        ]
        for line in unified_diff(_lines(old), _lines(contents), before, after):
            lines.append(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n")
    return "".join(lines)


def _lines(contents: bytes | None) -> list[str]:
    if not contents:
        return []
    *whole, last = loose_text(contents).split("\n")
    return [f"{line}\n" for line in whole] + ([last] if last else [])


def save(pending: Pending, scope: Path | None = None) -> None:
    """Every new text is on the disk before anything moves or is replaced. A failure is undone.

    With a `scope`, the changes belong together, and a journal there outlives a kill.
    """
    _refuse_second_names(pending.contents)
    folders = {path: _staging_folder(path, pending) for path in pending.contents}
    remove_left_copies(set(folders.values()))
    with ExitStack() as undo:
        before = {path: contents_of(pending.on_disk(path)) for path in pending.contents}
        # What moves between files arrives before it leaves, so a kill in between cannot lose it.
        order = sorted(before, key=lambda path: _bulk(before[path]) - _bulk(pending.contents[path]))
        replacements = [
            Replacement(
                path,
                _stage(path, folders[path], pending, undo),
                checksum(before[path]),
                checksum(pending.contents[path]),
            )
            for path in order
        ]
        with ExitStack() as afterwards:
            if scope is not None and len(pending.moves) + len(replacements) > 1:
                afterwards.callback((scope / JOURNAL).unlink, missing_ok=True)
                journal.write(scope, pending.moves, replacements)
            _carry_out(pending.moves, replacements, before)
        undo.pop_all()


def _refuse_second_names(contents: Mapping[Path, bytes | None]) -> None:
    """Unless the two agree, the later write would undo the earlier."""
    first: dict[Path, Path] = {}
    for path in contents:
        if contents[other := first.setdefault(real_path(path), path)] != contents[path]:
            raise RaytreeError(
                f"cannot write both {shown(other)} and {shown(path)}: they are one file"
            )


def _carry_out(
    moves: Iterable[Move], replacements: list[Replacement], before: dict[Path, bytes | None]
) -> None:
    with ExitStack() as undo:
        for old, new in moves:
            with _blaming(new, f"move {shown(old)} to"):
                _make_folders(new.parent, undo)
                old.rename(new)
            undo.callback(new.rename, old)
        for each in replacements:
            with _blaming(each.path):
                if each.copy:
                    _make_folders(real_path(each.path).parent, undo)
                each.carry_out()
            undo.callback(_put_back, each.path, before[each.path])
        undo.pop_all()


def _bulk(contents: bytes | None) -> int:
    """About how many objects a file holds. Unlike its length, repairing references keeps this."""
    return contents.count(b"{") if contents else 0


def _staging_folder(path: Path, pending: Pending) -> Path:
    """A file's own, or else the nearest that is not to move."""
    target = real_path(pending.on_disk(path) or path)
    leaving = {real_path(move.old) for move in pending.moves}
    return next(f for f in target.parents if leaving.isdisjoint((f, *f.parents)))


def _stage(path: Path, folder: Path, pending: Pending, undo: ExitStack) -> Path | None:
    """Write a file's new text to a hidden copy, whose name says under which lock."""
    if (contents := pending.contents[path]) is None:
        return None
    if len(contents) > MAX_FILE_BYTES:  # no command could read it again
        raise RaytreeError(f"{shown(path)} would have {over_the_limit(len(contents))}")
    with _blaming(path):
        check_writable(pending.on_disk(path) or path)
        _make_folders(folder, undo)
        marks = f"{zlib.crc32(os.fsencode(path)):x}", *_marks(folder)[:1]
        copy = folder / f".{path.name[:50]}.{'.'.join(marks)}{COPY_SUFFIX}"
        undo.callback(copy.unlink, missing_ok=True)
        write_copy(copy, contents)
    return copy


def _put_back(path: Path, contents: bytes | None) -> None:
    if contents is None:
        path.unlink(missing_ok=True)
    else:
        write_atomically(path, contents)


def _make_folders(folder: Path, undo: ExitStack) -> None:
    for missing in reversed([f for f in (folder, *folder.parents) if not os.path.exists(f)]):
        missing.mkdir()
        undo.callback(_remove_if_empty, missing)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def _blaming(path: Path, deed: str = "write") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RaytreeError(f"cannot {deed} {shown(path)}: {error.strerror}") from None
