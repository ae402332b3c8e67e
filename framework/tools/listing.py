"""`list`, and the completion of scene names."""

from __future__ import annotations

import os
from collections import Counter
from pathlib import Path

from framework.run.inputs import existing
from framework.scene.catalogue import split_reference
from framework.scene.document import Document, Entry
from framework.scene.paths import PROJECT_FILE, json_files, root_of
from framework.scene.problems import Finding, Problem, locate
from framework.tools.references import paths_from_here


def list_scenes(path: Path | None) -> tuple[list[dict[str, str]], list[Problem]]:
    """The scenes and sets in a file, a folder or the project, and the files that cannot be read."""
    place = root_of(Path.cwd()) if path is None else existing(path)
    if place.name == PROJECT_FILE:
        place = place.parent
    is_folder = place.is_dir()
    paths = list(json_files(place)) if is_folder else [place]
    rows: list[dict[str, str]] = []
    findings: list[Finding] = []
    # Each file is let go before the next is read, which is far quicker than keeping them all.
    for document, file in zip(map(Document, paths), paths_from_here(paths), strict=True):
        if document.holds_scenes() or not is_folder:
            rows += (_row(file, e) for e in document.entries.values() if e.kind != "resource")
            findings += () if document.readable else document.findings
    return rows, locate(findings)


def _row(file: str, entry: Entry) -> dict[str, str]:
    note = entry.raw.get("note") if isinstance(entry.raw, dict) else None
    row = {"ref": f"{file}#{entry.name}", "kind": entry.kind}
    return row | ({"note": note} if isinstance(note, str) else {})


def remark(row: dict[str, str]) -> str:
    """What stands beside a reference in the list: that it is a set, or the start of its note."""
    note = row.get("note", "").partition("\n")[0]
    return "set" if row["kind"] == "set" else note if len(note) <= 100 else f"{note[:97]}..."


def complete_scene(incomplete: str) -> list[str]:
    """The references, and the bare names that are unique, which start with what has been typed."""
    written, name = split_reference(incomplete)
    in_file = name is not None and os.path.isfile(written)
    references = [row["ref"] for row in list_scenes(Path(written) if in_file else None)[0]]
    names = [reference.rpartition("#")[2] for reference in references]
    if in_file:  # however its path was spelt, and in whichever project
        references = [f"{written}#{name}" for name in names]
    choices = [*(name for name, count in Counter(names).items() if count == 1), *references]
    return [choice for choice in choices if choice.startswith(incomplete) and choice.isprintable()]
