"""Putting an edit on the disk: the lock, the diff, and the writes that all happen or none."""

from __future__ import annotations

import hashlib
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from framework.core.errors import RaytreeError
from framework.core.files import check_writable, read_bytes, shown, write_atomically
from framework.scene.editing.diffing import unified_diff
from framework.scene.editing.pending import Pending
from framework.scene.json_file import loose_text
from framework.scene.paths import find_root

_PATIENCE = 120  # seconds


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other editing commands out of a project. Files outside any project share one lock."""
    import filelock

    root = find_root(folder.resolve()) or ""
    user = os.getuid() if hasattr(os, "getuid") else ""  # Windows gives each a temporary folder
    digest = hashlib.sha256(os.fsencode(os.path.normcase(root))).hexdigest()[:16]
    lock = filelock.FileLock(Path(tempfile.gettempdir(), f"raytree{user}-{digest}.lock"))
    try:
        lock.acquire(_PATIENCE, poll_interval=0.02)
    except filelock.Timeout:
        raise RaytreeError("another command is still editing this project; try again") from None
    try:
        yield
    finally:
        lock.release()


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


def save(pending: Pending) -> None:
    """Every new text is on the disk before the first replaces its file. A failure is undone."""
    with ExitStack() as undo:
        for old, new in pending.moves:
            with _blaming(new):
                _make_folders(new.parent, undo)
                old.rename(new)
            undo.callback(new.rename, old)
        staged = {path: _stage(path, data, undo) for path, data in pending.contents.items()}
        before = {path: contents_of(path) for path in staged}
        # What moves between files arrives before it leaves, so a kill in between cannot lose it.
        for path in sorted(staged, key=lambda p: _bulk(before[p]) - _bulk(pending.contents[p])):
            with _blaming(path):
                if (copy := staged[path]) is None:
                    path.unlink(missing_ok=True)
                else:
                    copy.replace(path.resolve())
            undo.callback(_put_back, path, before[path])
        undo.pop_all()


def _bulk(contents: bytes | None) -> int:
    """About how many objects a file holds. Unlike its length, repairing references keeps this."""
    return contents.count(b"{") if contents else 0


def _stage(path: Path, contents: bytes | None, undo: ExitStack) -> Path | None:
    if contents is None:
        return None
    with _blaming(path):
        check_writable(path)
        target = path.resolve()
        _make_folders(target.parent, undo)
        # The same name each time, so that what a killed command leaves is replaced by the next.
        copy = target.with_name(f".{target.name[:50]}.{zlib.crc32(os.fsencode(path)):x}.new")
        undo.callback(copy.unlink, missing_ok=True)
        try:
            write_atomically(copy, contents)
        except RaytreeError as error:
            raise RaytreeError(str(error).replace(shown(copy), shown(path))) from None
        if target.exists():
            copy.chmod(target.stat().st_mode)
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
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RaytreeError(f"cannot write {shown(path)}: {error.strerror}") from None
