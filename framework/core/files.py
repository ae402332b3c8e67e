"""Reading and writing whole files, with errors that name the file and the cause."""

import os
import stat
from pathlib import Path

from framework.core.errors import RaytreeError

MAX_FILE_BYTES = 64 * 2**20


def shown(path: Path) -> str:
    """A path as messages show it: from the working folder, if it is inside."""
    here = Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def read_bytes(path: Path) -> bytes:
    """A file's contents. Raises ValueError with the reason why they cannot be had."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise ValueError("this is a folder or a device, not a file")
        if status.st_size > MAX_FILE_BYTES:
            raise ValueError(f"the file has {status.st_size / 2**20:.1f} MB; the limit is 64 MB")
        return path.read_bytes()
    except OSError as error:
        raise ValueError(f"cannot read the file: {error.strerror}") from None


def check_writable(path: Path) -> None:
    """Refuse an output now, rather than after the work that was to fill it."""
    target = path.resolve()
    existing = next(each for each in (target, *target.parents) if os.path.exists(each))
    if existing == target and not target.is_file():
        raise RaytreeError(f"cannot write {shown(path)}: it is a folder or a device")
    folder = target.parent if existing == target else existing
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise RaytreeError(f"cannot write {shown(path)}: {shown(folder)} is not a writable folder")


def write_atomically(path: Path, contents: bytes) -> None:
    """Replace a file in one step, so that a failed or killed write leaves the old one."""
    check_writable(path)
    target = path.resolve()
    partial = target.with_name(f".{target.name[:100]}.{os.getpid()}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.write(contents)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                partial.chmod(target.stat().st_mode)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise RaytreeError(f"cannot write {shown(path)}: {error.strerror}") from None
