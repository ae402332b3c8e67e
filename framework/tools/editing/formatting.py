"""`fmt`."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from framework.core.files import real_path
from framework.run.inputs import existing
from framework.scene.document import Document
from framework.scene.editing.pending import Pending
from framework.scene.editing.saving import (
    contents_of,
    diff_of,
    finish_killed_edit,
    locked,
    remove_left_copies,
    save,
)
from framework.scene.editing.workspace import refuse_library
from framework.scene.json_file import JsonFile
from framework.scene.models import is_newer
from framework.scene.paths import (
    LIBRARY,
    PROJECT_FILE,
    find_root,
    is_inside,
    project_files,
    root_of,
)
from framework.scene.problems import Finding, Problem, locate
from framework.scene.writer import dumps


class Formatted(NamedTuple):
    changed: list[Path]
    problems: list[Problem]  # of the files that were left alone
    diff: str


def format_files(paths: list[Path], write: bool, with_diff: bool = False) -> Formatted:
    """Lay out scene files and project files. One that could lose anything is left as it is."""
    files: dict[Path, bool] = {}  # whether each was asked for by name
    for path in list(map(existing, paths)) or [root_of(Path.cwd())]:
        if write:
            refuse_library(path)
            finish_killed_edit(path if path.is_dir() else path.parent)
        if path.is_dir():
            files = {f: False for f in project_files(path) if not is_inside(f, LIBRARY)} | files
        else:
            files[path] = True
    findings: list[Finding] = []
    contents: dict[Path, bytes] = {}
    with ExitStack() as held:
        folders = {find_root(real_path(f)): f for f in {p.parent for p in files}} if write else {}
        for root in sorted(folders, key=str):
            held.enter_context(locked(folders[root]))
        for path, named in sorted(files.items()):
            text = _laid_out(path, named, findings)
            if text is not None and text != contents_of(path):
                contents[path] = text
        diff = diff_of(Pending(contents)) if with_diff else ""
        if write:
            remove_left_copies({path.parent for path in files})
            save(Pending(contents))
    return Formatted(list(contents), locate(findings), diff)


def _laid_out(path: Path, named: bool, findings: list[Finding]) -> bytes | None:
    document = Document(path)
    file = document.file
    is_ours = path.name == PROJECT_FILE or document.holds_scenes() or (document.readable and named)
    if not is_ours and not named:
        return None
    if file.findings:  # a comment or a repeated key would be lost
        findings += file.findings
    elif not (is_ours and isinstance(file.data, dict)) or is_newer(file.data):
        findings += document.findings
    else:
        try:
            return dumps(file.data).encode()
        except ValueError:
            findings += _not_finite(file)
    return None


def _not_finite(file: JsonFile) -> Iterator[Finding]:
    stack = [(file.data, file.top)]
    while stack:
        value, place = stack.pop()
        if isinstance(value, dict | list):
            steps = value.items() if isinstance(value, dict) else enumerate(value)
            stack += [(item, place.at(step)) for step, item in steps]
        elif isinstance(value, float) and not math.isfinite(value):
            yield Finding(place, "expected a finite number")
