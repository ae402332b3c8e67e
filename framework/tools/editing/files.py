"""`mv`."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import Path

from framework.core.errors import RaytreeError
from framework.core.files import shown
from framework.run.inputs import existing
from framework.scene.catalogue import is_bare_name, split_reference
from framework.scene.document import Entry
from framework.scene.editing import moving
from framework.scene.editing.pending import Move
from framework.scene.editing.second_names import seen_from
from framework.scene.letter_case import as_spelled, folded
from framework.scene.paths import (
    LIBRARY_PREFIX,
    PROJECT_FILE,
    absolute,
    find_root,
    is_json,
    scope_of,
)
from framework.scene.project import Project
from framework.tools import recent
from framework.tools.editing.session import Outcome, Session, run
from framework.tools.references import reference_from_here, start_of

_CLASS = re.compile(r"[\w.]+:\w+")


def move(old: str, new: str, dry_run: bool) -> Outcome:
    """`old` is a file, a folder, a reference, a bare name or a `module:Class`."""
    return run(
        lambda session: _move(session, old.replace("\\", "/"), new.replace("\\", "/")), dry_run
    )


def _move(session: Session, old: str, new: str) -> None:
    if not (old and new):
        raise RaytreeError("mv needs an old and a new name, and one of them is empty")
    if old.startswith(LIBRARY_PREFIX) or new.startswith(LIBRARY_PREFIX):
        raise RaytreeError("the files that come with raytree cannot be changed")
    if os.path.lexists(old):
        _move_file(session, as_spelled(absolute(old)), new)
    elif _CLASS.fullmatch(old) and _CLASS.fullmatch(new):
        session.open(scope_of(Path.cwd()))
        with session.workspace.edit() as edit:
            moving.move_type(edit, old, new)
    elif split_reference(old)[1] is None and ("/" in old or Path(old).suffix):
        _move_file(session, existing(Path(old)), new)
    else:
        _move_entry(session, old, new)


def _refuse_outside(root: Path, path: Path) -> None:
    if not path.is_relative_to(root) or find_root(path.parent) not in (root, None):
        raise RaytreeError(f"{shown(path)} is outside the project, whose root is {root}")
    if any(part.startswith(".") for part in path.relative_to(root).parts):
        raise RaytreeError(f"{shown(path)} would be hidden, so commands would pass over it")
    if file := next(filter(os.path.isfile, path.parents), None):
        raise RaytreeError(f"cannot write {shown(path)}: {shown(file)} is a file, not a folder")
    if path.name == PROJECT_FILE:
        raise RaytreeError(f"{PROJECT_FILE} marks a project's root; choose another name")


def _move_file(session: Session, old: Path, typed: str) -> None:
    root = scope_of(old.parent)
    new = seen_from(root, absolute(typed))
    project = session.open(root)
    if old == root / PROJECT_FILE or os.path.isfile(old / PROJECT_FILE) or old == root:
        raise RaytreeError(f"{shown(old)} is a project's root or marks it, so it stays where it is")
    if is_json(old) and split_reference(typed)[1] is not None:
        return _move_entry(session, str(old), typed)
    if old == new and old.name != new.name:  # only Windows' paths are equal in any letter case
        raise RaytreeError("to change only the letter case on Windows, go by way of another name")
    respelled = old != new and old.parent == new.parent and folded(old) == folded(new)
    recased = respelled and os.path.exists(new) and old.samefile(new) and not new.is_symlink()
    names_folder = typed.endswith(("/", os.sep)) and not old.is_dir()
    if not recased and (os.path.isdir(new) or names_folder):
        new, respelled = new / old.name, False
    new = new if respelled else as_spelled(new)
    _refuse_outside(root, new)
    if new.is_relative_to(old):
        raise RaytreeError(f"{shown(old)} cannot be moved onto or into itself")
    if os.path.lexists(new) and not recased:
        raise RaytreeError(f"{shown(new)} is there already; choose another name")
    is_source = old.suffix == ".py" or (is_json(old) and project.document(old).holds_scenes())
    if is_source and old.is_file() and new.suffix.lower() != old.suffix.lower():
        raise RaytreeError(f'the new name has to end in "{old.suffix}", or in "/" for a folder')
    with session.workspace.edit() as edit:
        moving.move_file(edit, change := Move(old, new))
        edit.notes.append(f"Moved {shown(old)} to {shown(new)}.")
    session.afterwards = lambda: _repair_recent(session, lambda path, name: (change.of(path), name))


def _move_entry(session: Session, old: str, new: str) -> None:
    root, folder = start_of(old)
    written = split_reference(old)[0]
    root = root if is_bare_name(old) else scope_of(absolute(folder / written).parent)
    entry = _find(session.open(root), old, folder)
    source, was = entry.document.path, entry.name
    if is_bare_name(new):
        path, name = source, new.removeprefix("#")
    else:
        written, given = split_reference(new)
        path, name = seen_from(root, absolute(folder / written)), was if given is None else given
    if "/" in name or not is_json(path):
        raise RaytreeError(f'"{new}" is neither a name nor a reference such as rooms.json#hall')
    path = as_spelled(path)
    if (path, name) == (source, was):
        return
    _refuse_outside(root, path)
    if not os.path.exists(path):
        session.create_file(path)
    with session.workspace.edit() as edit:
        entry = edit.project.document(source).entries[was]
        moving.move_entry(edit, entry, edit.project.document(path), name)
        ends = reference_from_here(source, was), reference_from_here(path, name)
        edit.notes.append("Moved {} to {}.".format(*ends))
    session.afterwards = lambda: _repair_recent(
        session, lambda *each: (path, name) if each == (source, was) else each
    )


def _find(project: Project, reference: str, folder: Path) -> Entry:
    try:
        return project.find(reference, folder)
    except RaytreeError as error:
        try:
            return project.find(reference, folder, resource=True)
        except RaytreeError as other:
            raise (other if "more than one" in str(other) else error) from None


def _repair_recent(session: Session, moved: Callable[[Path, str], tuple[Path, str]]) -> None:
    try:
        recent.note_moved(moved)
    except RaytreeError as error:
        session.workspace.notes.append(f"The recent list was not updated: {error}")
