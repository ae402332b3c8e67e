"""Reading and writing whole files, with errors that name the file and the cause."""

import errno
import math
import os
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path

from framework.core.errors import RaytreeError

MAX_FILE_BYTES = 64 * 2**20

_NOT_ON_WINDOWS = '<>:"|?*'  # after a colon, the bytes would go to a hidden stream of another file
_PAUSES = 0.01, 0.03, 0.1, 0.3  # seconds


def shown(path: Path) -> str:
    """A path as messages show it: from the working folder, if it is inside."""
    here = Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def real_path(path: Path) -> Path:
    """With its links followed. `Path.resolve` raises for a circle of links before Python 3.13."""
    return Path(os.path.realpath(path))


def over_the_limit(size: int) -> str:
    """Rounded up, so that it never reads as the limit itself."""
    return f"{math.ceil(size / 2**20 * 10) / 10} MB; the limit is 64 MB"


def read_bytes(path: Path) -> bytes:
    """A file's contents. Raises ValueError with the reason why they cannot be had."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise ValueError("this is a folder or a device, not a file")
        if status.st_size > MAX_FILE_BYTES:
            raise ValueError(f"the file has {over_the_limit(status.st_size)}")
        return path.read_bytes()
    except OSError as error:
        raise ValueError(f"cannot read the file: {error.strerror}") from None


def check_writable(path: Path) -> None:
    """Refuse an output now, rather than after the work that was to fill it."""
    target = real_path(path)
    if any(map(os.path.islink, (target, *target.parents))):
        raise RaytreeError(f"cannot write {shown(path)}: a link leads round in a circle")
    if sys.platform == "win32" and set("".join(target.parts[1:])) & set(_NOT_ON_WINDOWS):
        raise RaytreeError(f"cannot write {shown(path)}: a name cannot hold {_NOT_ON_WINDOWS}")
    if (existing := next(filter(os.path.exists, (target, *target.parents)), None)) is None:
        raise RaytreeError(f"cannot write {shown(path)}: there is no drive {target.drive}")
    if existing == target and not target.is_file():
        raise RaytreeError(f"cannot write {shown(path)}: it is a folder or a device")
    folder = target.parent if existing == target else existing
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise RaytreeError(f"cannot write {shown(path)}: {shown(folder)} is not a writable folder")


def write_atomically(path: Path, contents: bytes) -> None:
    """Replace a file in one step, so that a failed or killed write leaves the old one."""
    check_writable(path)
    target = real_path(path)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        remove_partial_copies(target)
        while not _try_to_replace(target, contents):
            pass
    except OSError as error:
        raise RaytreeError(f"cannot write {shown(path)}: {error.strerror}") from None


def write_copy(copy: Path, contents: bytes) -> None:
    """Make a file for `replace_file`, and wait until it is on the disk."""
    copy.unlink(missing_ok=True)  # so that no link is followed
    with copy.open("xb") as file:
        file.write(contents)
        file.flush()
        os.fsync(file.fileno())


def replace_file(target: Path, copy: Path) -> None:
    """Put a copy in a file's place, in one step. The file keeps its permissions."""
    if sys.platform == "win32":  # where a read-only copy could not be removed again
        for pause in _PAUSES:  # any reader is in the way, such as a virus scanner or `--watch`
            with suppress(PermissionError):
                copy.replace(target)
                return
            time.sleep(pause)
        raise PermissionError(errno.EACCES, "it is read-only, or another program has it open")
    if target.exists():
        copy.chmod(target.stat().st_mode)
    copy.replace(target)


def _partial_copy(target: Path, process: object) -> Path:
    return target.with_name(f".{target.name[:100]}.{process}.partial")


def remove_partial_copies(target: Path) -> None:
    """Those that killed writes of this file have left behind."""
    with suppress(OSError):  # no reason not to write
        for name in os.listdir(target.parent):  # noqa: PTH208
            process = name.removesuffix(".partial").rpartition(".")[2]
            if process.isdigit() and (copy := _partial_copy(target, process)).name == name:
                copy.unlink()


def _try_to_replace(target: Path, contents: bytes) -> bool:
    """False if another writer has removed the copy, taking it for one that was left behind."""
    partial = _partial_copy(target, os.getpid())
    try:
        write_copy(partial, contents)
        try:
            replace_file(target, partial)
        except FileNotFoundError:
            if partial.exists():
                raise
            return False
        return True
    finally:
        partial.unlink(missing_ok=True)
