"""The uses of a name that an edit cannot repair, since nothing says what they mean."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from framework.core.files import shown
from framework.scene.editing.pending import moved
from framework.scene.editing.slots import Slot
from framework.scene.editing.workspace import Edit
from framework.scene.json_file import JsonFile
from framework.scene.problems import Finding, Place, locate

_MOST = 20


def scripts_of(edit: Edit) -> Iterator[tuple[Path, bytes]]:
    """The project's scripts, as the edit has them so far."""
    folders = edit.project.folders
    for path in folders.files_below(edit.scope):
        if path.suffix == ".py":
            with suppress(ValueError):
                yield path, edit.written.get(path) or folders.read(path)


def note_mentions(
    edit: Edit, names: list[str], untyped: Iterable[tuple[JsonFile, Slot]], code: bool = False
) -> None:
    """List the strings in scripts, or any of their `code`, and the untyped values with a name."""
    word = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
    found = [
        f"{shown(moved(path, edit.moves))}:{number}: {line.strip()[:120]}"
        for path, contents in scripts_of(edit)
        if word.search(text := contents.decode(errors="replace"))
        for number, line in enumerate(text.split("\n"), 1)
        if any(map(word.search, [line] if code else _strings(line)))
    ]
    found += map(
        str,
        locate(
            Finding(Place(file, slot.holder, (slot.key,)), f'"{slot.text}", of an unknown type')
            for file, slot in untyped
            if word.search(slot.text)
        ),
    )
    found += [
        f"{shown(document.path)}, which cannot be read"
        for document in edit.documents()
        if not document.readable and word.search(document.file.text)
    ]
    if found:
        more = [f"  ... and {len(found) - _MOST:,} more"] if len(found) > _MOST else []
        edit.notes.append(f'These mention "{names[0]}", and were left as they are:')
        edit.notes += [*(f"  {line}" for line in found[:_MOST]), *more]


def _strings(line: str) -> list[str]:
    return re.findall(r""""[^"]+"|'[^']+'""", line) if '"""' not in line else []
