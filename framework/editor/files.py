"""`OpenFiles`: a project's parsed files, changed in place and made text only to be saved."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from framework.core.errors import RaytreeError
from framework.core.files import shown
from framework.editor.differences import summary_of_change
from framework.editor.recompiling import Memory, Recompiler
from framework.scene.compiler import Compiler
from framework.scene.document import Document, Entry
from framework.scene.editing import saving
from framework.scene.editing.pending import Pending
from framework.scene.editing.workspace import Edit, Refused, Workspace
from framework.scene.json_file import JsonFile
from framework.scene.limits import room_to_load
from framework.scene.loading import project_at
from framework.scene.paths import scope_of, stamp
from framework.scene.problems import locate
from framework.scene.project import Project

States = dict[Path, str | None]  # each file's data as compact JSON; None where there is no file


class Unsaved(NamedTuple):
    """A file's data, and the text whose layout it is to keep."""

    layout: bytes
    state: str | None
    on_disk: bytes | None  # what the editor last saw there


def workspace_with(root: Path, unsaved: Mapping[Path, Unsaved]) -> Workspace:
    """A workspace that holds this work, ready to be checked, played or committed."""
    workspace = Workspace(root, scope_of(root), checks=False)
    with workspace.edit() as edit:
        for path, (layout, state, _) in unsaved.items():
            edit.write(path, None if state is None else layout)
    with workspace.edit() as edit:
        for path, (_, state, _) in unsaved.items():
            if state is not None:
                data = edit.open(edit.project.document(path).file)
                data.clear()
                data.update(json.loads(state))
    return workspace


@dataclass
class _File:
    parsed: JsonFile
    layout: bytes
    on_disk: bytes | None
    saved: str | None
    state: str | None

    @property
    def is_sound(self) -> bool:
        parsed = self.parsed
        return bool(self.on_disk) and not parsed.findings and isinstance(parsed.data, dict)


class _EditedProject(Project):
    """Reads the open files' data as it is now, and keeps from `old` what they do not affect."""

    def __init__(self, root: Path, files: Mapping[Path, _File], old: _EditedProject | None) -> None:
        layouts = {p: None if f.state is None else f.layout for p, f in files.items()}
        super().__init__(root, (old or project_at(root)).scripts, Pending(layouts))
        self._memories: dict[tuple[Path, str], Memory] = old._memories if old else {}
        for path, file in files.items():
            if file.state is not None:
                self.documents[path] = Document(path, file.parsed)
            self._stamps[path] = old._stamps.get(path, stamp(path)) if old else stamp(path)

    def compiler_for(self, entry: Entry) -> Compiler:
        memory = self._memories.setdefault((entry.document.path, entry.name), {})
        return Recompiler(self, entry.document.file, memory)

    def keep_from(self, old: _EditedProject, changed: Collection[Path]) -> None:
        self._stamps |= old._stamps
        self._outcomes, self.kinds = old._outcomes, old.kinds
        self.documents |= {path: d for path, d in old.documents.items() if path not in changed}
        for entry, compiled in old._compiled.items():  # in which parts come before their users
            if entry.document.path not in changed and not compiled.findings:
                if all(part in self._compiled for part in compiled.parts):
                    self._compiled[entry] = compiled

    def forget(self) -> None:
        super().forget()
        self._memories = {}  # the next project has them now

    def changed_files(self) -> list[Path]:
        """Those that are not as they were when read, or when this was last asked."""
        changed = [p for p, old in self._stamps.items() if p != self.root and stamp(p) != old]
        for path in changed:
            self.note_file(path)
        return changed


class _OpenEdit(Edit):
    def __init__(self, files: OpenFiles) -> None:
        super().__init__(files.project, files.scope)
        self._files = files

    def open(self, file: JsonFile) -> Any:
        data = super().open(file)
        self._files.hold(file)
        return data


class OpenFiles:
    """`project` shows the unsaved state. `conflicts` were changed both here and on the disk."""

    def __init__(self, root: Path) -> None:
        self.root, self.scope = root, scope_of(root)
        saving.finish_killed_edit(root)
        self.conflicts: list[Path] = []
        self._files: dict[Path, _File] = {}
        self.project = _EditedProject(root, {}, None)

    def begin(self) -> Edit:
        """An edit of the parsed data, which `finish` keeps and `abandon` takes back."""
        return _OpenEdit(self)

    def hold(self, file: JsonFile) -> None:
        if file.findings:
            raise Refused("part of the file would be lost; mend it first.", locate(file.findings))
        if file.path not in self._files:
            contents = saving.contents_of(file.path)
            if contents is None or not file.was_read_from(contents):
                raise RaytreeError(f"{shown(file.path)} has just changed on the disk; try again")
            state = _state_of(file)
            self._files[file.path] = _File(file, contents, contents, state, state)

    def finish(self, edit: Edit) -> States:
        """Returns the states that the changed files had before."""
        if edit.moves:
            raise RaytreeError("the editor cannot move files; use `raytree mv`")
        states: States = {path: _state_of(file) for path, file in edit.opened.items()}
        for path, contents in edit.written.items():
            written = _read(path, contents)
            if path not in self._files:
                self._files[path] = _read(path, saving.contents_of(path))
            if self._files[path].state is None:
                self._files[path].layout = written.layout
            self._files[path].parsed, states[path] = written.parsed, written.state
        return self._change_to(states, [*edit.opened, *edit.written])

    def abandon(self, edit: Edit) -> None:
        self.restore({path: self._files[path].state for path in edit.opened if path in self._files})

    def restore(self, states: States) -> States:
        """Give files their data of another time. Returns the states that they had."""
        with room_to_load():
            for path, state in states.items():
                self._files[path].parsed.data = json.loads(state or "null")
        return self._change_to(states, states)

    def _change_to(self, states: States, touched: Collection[Path]) -> States:
        before = {path: self._files[path].state for path in states}
        for path, state in states.items():
            self._files[path].state = state
        if touched:
            old = self.project
            self.project = _EditedProject(self.root, self._files, old)
            self.project.keep_from(old, touched)
            old.forget()
        return {path: state for path, state in before.items() if state != states[path]}

    def unsaved(self) -> dict[Path, Unsaved]:
        return {
            path: Unsaved(file.layout, file.state, file.on_disk)
            for path, file in self._files.items()
            if file.state != file.saved
        }

    def save(self) -> list[Path]:
        """Write every changed file, or none."""
        with saving.locked(self.root):
            unsaved = self.unsaved()
            self._note_conflicts(unsaved)
            if self.conflicts:
                name = shown(self.conflicts[0])
                raise RaytreeError(f"Nothing was saved: {name} has also changed on the disk")
            workspace_with(self.root, unsaved).commit()
            for path in unsaved:
                file = self._files[path]
                file.on_disk, file.saved = saving.contents_of(path), file.state
                self.project.note_file(path)
        return list(unsaved)

    def adopt(self, unsaved: Mapping[Path, Unsaved]) -> States:
        """Take up the work of an editor that crashed. Returns the states before."""
        unsaved = {path: each for path, each in unsaved.items() if not _was_saved(path, each)}
        for path, (layout, _, on_disk) in unsaved.items():
            if path not in self._files:
                self._files[path] = _read(path, saving.contents_of(path))
            file = self._files[path]
            file.parsed, file.layout, file.on_disk = _read(path, layout).parsed, layout, on_disk
        before = self.restore({path: each.state for path, each in unsaved.items()})
        self._note_conflicts(unsaved)
        return before

    # Changes from outside

    def changed_outside(self) -> list[Path]:
        """The files to `reload`. Those with unsaved work join `conflicts` instead."""
        changed, unsaved = self.project.changed_files(), self.unsaved()
        self._note_conflicts([path for path in changed if path in unsaved])
        scripts = [self.root] if self.project.scripts.is_stale() else []
        return scripts + [path for path in changed if path not in unsaved]

    def _note_conflicts(self, paths: Collection[Path]) -> None:
        for path in paths:
            if path not in self.conflicts and saving.contents_of(path) != self._files[path].on_disk:
                self.conflicts.append(path)

    def reload(self, paths: Collection[Path]) -> States | None:
        """Read everything afresh, and drop what is unsaved in these files.

        Returns the states that they had; or None if one is now gone or broken, past undoing.
        """
        before: States = {}
        is_lost = False
        unseen = {
            path
            for path, file in self._files.items()
            if file.state == file.saved and saving.contents_of(path) != file.on_disk
        }
        for path in self._files.keys() & {*paths, *unseen}:
            old, new = self._files.pop(path), _read(path, saving.contents_of(path))
            if not new.is_sound:
                is_lost = True
                continue
            self._files[path] = new
            if new.state != old.state:
                before[path] = old.state
        self.conflicts = [path for path in self.conflicts if path not in paths]
        self._note_conflicts(self.unsaved())
        self.project.forget()
        self.project = _EditedProject(self.root, self._files, None)
        return None if is_lost else before

    def difference(self, path: Path) -> str:
        """The first lines of what has happened to a file on the disk."""
        return summary_of_change(self._files[path].on_disk, saving.contents_of(path))

    def keep_mine(self, path: Path) -> None:
        """Let the next save replace what is now on the disk, though not its layout."""
        file, found = self._files[path], _read(path, saving.contents_of(path))
        file.layout = found.layout if found.is_sound else file.layout
        file.on_disk, file.saved = found.on_disk, found.saved
        self.conflicts = [other for other in self.conflicts if other != path]


def is_sound_on_disk(path: Path) -> bool:
    """Whether reloading a file would be a step that can be undone."""
    return _read(path, saving.contents_of(path)).is_sound


def _was_saved(path: Path, work: Unsaved) -> bool:
    """An editor may be killed after it has saved, and before it has removed its copy."""
    if (contents := saving.contents_of(path)) == work.on_disk:
        return False
    with room_to_load():
        return bool(_read(path, contents).parsed.data == json.loads(work.state or "{}"))


def _read(path: Path, contents: bytes | None) -> _File:
    parsed = JsonFile(path, lambda _: contents or b"{}")
    state = None if contents is None else _state_of(parsed)
    return _File(parsed, contents or b"{}", contents, state, state)


def _state_of(file: JsonFile) -> str:
    with room_to_load():
        return json.dumps(file.data, separators=(",", ":"), check_circular=False)
