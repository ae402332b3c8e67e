"""The lock that lets one process at a time edit a project."""

from __future__ import annotations

import hashlib
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from framework.core.errors import RaytreeError

_PATIENCE, _PAUSE = 120, 0.02  # seconds


@contextmanager
def holding(root: Path | None) -> Iterator[None]:
    """Have a project's lock; or with None, the one for all files that are in no project.

    It is on the folder itself where that can be, as every process agrees on that, whatever its
    user, its environment or its way to the project.
    """
    with ExitStack() as held:
        try:
            if not _lock_folder(root or Path(os.sep), held):
                _lock_temporary_file(root, held)
        except TimeoutError:
            raise RaytreeError("another command is still editing this project; try again") from None
        yield


def lock_name(root: Path | None) -> str:
    return hashlib.sha256(os.fsencode(os.path.normcase(root or ""))).hexdigest()[:16]


def _lock_folder(folder: Path, held: ExitStack) -> bool:
    """False where the system or the file system cannot."""
    if sys.platform == "win32":
        return False
    import fcntl

    deadline = time.monotonic() + _PATIENCE
    try:
        held.callback(os.close, handle := os.open(folder, os.O_RDONLY))
        while time.monotonic() < deadline:
            with suppress(BlockingIOError):
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                held.callback(fcntl.flock, handle, fcntl.LOCK_UN)  # a fork may share the handle
                return True
            time.sleep(_PAUSE)
    except OSError:
        return False
    raise TimeoutError


def _lock_temporary_file(root: Path | None, held: ExitStack) -> None:
    import filelock

    user = os.getuid() if hasattr(os, "getuid") else ""  # Windows gives each a temporary folder
    lock = filelock.FileLock(Path(tempfile.gettempdir(), f"raytree{user}-{lock_name(root)}.lock"))
    lock.acquire(_PATIENCE, poll_interval=_PAUSE)
    held.callback(lock.release)
