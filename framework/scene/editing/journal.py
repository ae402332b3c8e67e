"""The renames that save an edit. Their list outlives a kill, so a later command can finish."""

from __future__ import annotations

import json
import os
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from framework.core.errors import RaytreeError, warn
from framework.core.files import (
    read_bytes,
    real_path,
    remove_partial_copies,
    replace_file,
    shown,
    write_atomically,
)
from framework.scene.editing.pending import Move, moved
from framework.scene.paths import JOURNAL, absolute, path_from

COPY_SUFFIX = ".new"


class Replacement(NamedTuple):
    """A file's change of contents, after the moves."""

    path: Path
    copy: Path | None  # which holds the new text; without one, the file is deleted
    before: int | None  # checksums, of a file that is there
    after: int | None

    def carry_out(self) -> None:
        if self.copy is None:
            self.path.unlink(missing_ok=True)
        else:
            replace_file(real_path(self.path), self.copy)


def checksum(contents: bytes | None) -> int | None:
    return None if contents is None else zlib.crc32(contents)


def _checksum_of(path: Path | None) -> int | None:
    return checksum(read_bytes(path)) if path is not None and os.path.exists(path) else None


def write(folder: Path, moves: Iterable[Move], replacements: Iterable[Replacement]) -> None:
    rows = [
        [[path_from(folder, path) for path in move] for move in moves],
        [
            [path_from(folder, path), copy and path_from(folder, copy), before, after]
            for path, copy, before, after in replacements
        ],
    ]
    write_atomically(folder / JOURNAL, json.dumps(rows).encode())


def finish(folder: Path) -> None:
    """Complete the edit that a killed command left, and say so. Call it while holding the lock.

    One that had changed nothing yet is dropped, and so is one whose files have changed since.
    """
    if not os.path.lexists(journal := folder / JOURNAL):
        remove_partial_copies(journal)
        return
    try:
        _finish(*_read(journal))
        journal.unlink()
    except (OSError, ValueError, TypeError, RecursionError) as error:
        raise RaytreeError(
            f"an edit was cut short, and cannot be finished ({error}); "
            f"delete {shown(journal)}, and mend what `raytree check` then lists"
        ) from None


def _finish(moves: list[Move], replacements: list[Replacement]) -> None:
    owed = [move for move in moves if os.path.lexists(move.old) and not os.path.lexists(move.new)]
    back = [move.reversed() for move in reversed(owed)]
    waiting, spoilt = [], [move.new for move in moves if not any(map(os.path.lexists, move))]
    for each in replacements:
        path = moved(each.path, back)
        if (found := _checksum_of(path)) != each.after:
            waiting.append(each)
            if found != each.before or _checksum_of(each.copy) != each.after:
                spoilt.append(path)
    has_begun = len(owed) + len(waiting) < len(moves) + len(replacements)
    if has_begun and spoilt:
        warn(
            f"An edit was cut short, and {shown(spoilt[0])} has changed since, so it stays "
            "unfinished; `raytree check` lists what to mend."
        )
    elif has_begun:
        for old, new in owed:
            new.parent.mkdir(parents=True, exist_ok=True)
            old.rename(new)
        for each in waiting:
            each.carry_out()
        warn("Finished an earlier edit, which had been cut short.")
    for each in replacements:
        if each.copy:
            each.copy.unlink(missing_ok=True)


def _read(journal: Path) -> tuple[list[Move], list[Replacement]]:
    """A journal may have come with someone else's project, so it reaches only project files."""
    folder = real_path(journal.parent)

    def place(written: str, is_copy: bool = False) -> Path:
        path = absolute(journal.parent / written)
        if is_copy and path.suffix != COPY_SUFFIX:
            raise ValueError(f'"{written}" is no copy')
        real = real_path(path).parent if is_copy else real_path(path)
        if not real.is_relative_to(folder) or any(
            part.startswith(".") for part in real.relative_to(folder).parts
        ):
            raise ValueError(f'"{written}" is hidden or outside the project')
        return path

    moves, replacements = json.loads(read_bytes(journal))
    return [Move(place(old), place(new)) for old, new in moves], [
        Replacement(place(path), None if copy is None else place(copy, True), before, after)
        for path, copy, before, after in replacements
    ]
