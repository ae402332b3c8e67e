"""What every editing command does: take the lock, find the scene, and save or show the change."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from framework.core.errors import RaytreeError
from framework.core.files import shown
from framework.core.names import name_problem
from framework.scene.catalogue import is_bare_name, split_reference
from framework.scene.document import Entry
from framework.scene.editing.moving import add_entry
from framework.scene.editing.saving import locked
from framework.scene.editing.workspace import Workspace
from framework.scene.letter_case import as_spelled
from framework.scene.limits import FORMAT, room_to_load
from framework.scene.paths import LIBRARY_PREFIX, absolute, is_json, scope_of
from framework.scene.project import Project
from framework.scene.writer import dumps
from framework.tools.references import find_entry, reference_from_here, start_of


class Outcome(NamedTuple):
    diff: str  # of a dry run
    notes: list[str]


class Session:
    """One command's hold on one project."""

    workspace: Workspace

    def __init__(self, held: ExitStack, dry_run: bool) -> None:
        self._held, self._dry_run = held, dry_run
        self._scene = Path(), ""
        self.afterwards: Callable[[], object] = lambda: None  # once the change has been saved

    def open(self, root: Path) -> Project:
        self._held.close()
        self._held.enter_context(locked(root, self._dry_run))
        self.workspace = Workspace(root, scope_of(root))
        return self.workspace.project

    def open_scene(self, reference: str, create: bool = False) -> None:
        if create and not is_bare_name(reference):
            self._open_or_create(reference)
            return
        try:
            _, entry = find_entry(reference, self.open)
        except RaytreeError as error:
            if create and str(error).startswith("there is no scene"):
                error.add_note(f"To start one, name its file: {reference.removeprefix('#')}.json")
            raise
        self._scene = entry.document.path, entry.name

    def scene_in(self, project: Project) -> Entry:
        path, name = self._scene
        return project.document(path).entries[name]

    def _open_or_create(self, reference: str) -> None:
        root, folder = start_of(reference)
        project, (written, name) = self.open(root), split_reference(reference)
        path = as_spelled(absolute(folder / written.replace("\\", "/")))
        if not os.path.exists(path) and is_json(path) and not written.startswith(LIBRARY_PREFIX):
            self.create_file(path)
            project = self.workspace.project
        document = project.document(path)
        scenes = [each for each in document.entries.values() if each.kind != "resource"]
        if not document.readable or name in document.entries or (name is None and scenes):
            _, entry = find_entry(reference, lambda at: project if at == root else self.open(at))
            self._scene = entry.document.path, entry.name
            return
        self._scene = path, (name := path.stem if name is None else name)
        if name in document.entries:
            raise RaytreeError(f'"{name}" is a resource; name the new scene, as in {written}#hall')
        with self.workspace.edit() as edit:
            raw = {"type": "Node2D"} | ({} if name_problem(name) else {"name": name})
            add_entry(edit, document, "scenes", name, raw)
            edit.notes.append(f"Started the scene {reference_from_here(path, name)}.")

    def create_file(self, path: Path) -> None:
        with self.workspace.edit() as edit:
            edit.write(path, dumps({"format": FORMAT}).encode())


def run(work: Callable[[Session], object], dry_run: bool) -> Outcome:
    with ExitStack() as held, room_to_load():
        work(session := Session(held, dry_run))
        workspace = session.workspace
        pending = workspace.pending
        if not (pending.contents or pending.moves):
            return Outcome("", [*workspace.notes, "It is like that already; nothing was changed."])
        if dry_run:
            return Outcome(workspace.diff(), [*workspace.notes, "A dry run; nothing was changed."])
        workspace.commit()
        session.afterwards()
    names = sorted(map(shown, pending.contents))
    files = ", ".join(names) if len(names) <= 8 else f"{len(names)} files"
    return Outcome("", workspace.notes + [f"Wrote {files}."] * bool(names))


def edit_scene(
    reference: str, dry_run: bool, create: bool, change: Callable[..., None], *arguments: object
) -> Outcome:
    """Run a command that is one edit of a scene or set: `change(edit, entry, *arguments)`."""

    def work(session: Session) -> None:
        session.open_scene(reference, create)
        with session.workspace.edit() as edit:
            change(edit, session.scene_in(edit.project), *arguments)

    return run(work, dry_run)
