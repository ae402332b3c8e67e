"""`Workspace`: a project as it is being edited. Nothing reaches the disk before `commit`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from framework.core.errors import RaytreeError
from framework.core.files import real_path, shown
from framework.scene.checking import check_files
from framework.scene.document import Document, Entry
from framework.scene.editing import saving
from framework.scene.editing.outline import Spot
from framework.scene.editing.pending import Move, Pending, moved
from framework.scene.editing.reach import documents_within
from framework.scene.editing.regressions import added_problems, affected_files
from framework.scene.editing.second_names import ByAnyName
from framework.scene.editing.splice import respelt
from framework.scene.json_file import JsonFile
from framework.scene.limits import room_to_load
from framework.scene.loading import project_at, running
from framework.scene.paths import LIBRARY, PROJECT_FILE, is_json
from framework.scene.problems import Problem, locate
from framework.scene.project import Project

_MOST_SHOWN = 20


class Refused(RaytreeError):
    """An edit was not made, because of `problems`."""

    def __init__(self, reason: str, problems: list[Problem]) -> None:
        super().__init__(f"Nothing was changed: {reason}")
        self.problems = problems
        for problem in problems[:_MOST_SHOWN]:
            self.add_note(str(problem))
        if len(problems) > _MOST_SHOWN:
            self.add_note(f"... and {len(problems) - _MOST_SHOWN:,} more")


class Edit:
    """One step. It changes the parsed data of `project`'s files in place, after `open`.

    What was compiled goes on describing the state before, so look first and change last.
    """

    def __init__(self, project: Project, scope: Path) -> None:
        self.project, self.scope = project, scope
        self.notes: list[str] = []  # what the user should hear about
        self.renames = False  # whether old problems may come out in other words
        self.opened: dict[Path, JsonFile] = {}
        self.written: dict[Path, bytes | None] = {}  # whole files, by their paths before any move
        self.moves: tuple[Move, ...] = ()

    def documents(self) -> list[Document]:
        return documents_within(self.project, self.scope)

    def outline(self, entry: Entry) -> Spot:
        """The root of a scene or set."""
        return Spot.root_of(self.project, entry).forgotten_with(self)

    def open(self, file: JsonFile) -> Any:
        """A file's data, to be changed."""
        if file.path not in self.opened:
            refuse_library(file.path)
            self.opened[file.path] = file
        return file.data

    def write(self, path: Path, contents: bytes | None) -> None:
        """Replace a whole file; or with None, delete it."""
        refuse_library(path)
        self.written[path] = contents

    def move(self, move: Move) -> None:
        for path in move:
            refuse_library(path)
        self.moves, self.renames = (*self.moves, move), True


def refuse_library(path: Path) -> None:
    if real_path(path).is_relative_to(real_path(LIBRARY)):
        raise RaytreeError(
            f"{path.name} comes with raytree and cannot be changed; "
            "instance it in a scene of your own, or change a copy"
        )


class _Step(NamedTuple):
    contents: Mapping[Path, bytes | None]  # by the paths after the moves
    moves: tuple[Move, ...]


class Workspace:
    """Edits are checked as they are made, and can be shown, undone and saved.

    `scope` is the folder in which other files may refer to these; by default, the root.
    Without `checks`, an edit may add problems, as unfinished work does.
    """

    def __init__(self, root: Path, scope: Path | None = None, checks: bool = True) -> None:
        self.root, self.scope, self._checks = root, scope or root, checks
        self.pending = Pending()
        self.notes: list[str] = []
        self._project: Project | None = None
        self._found: dict[Path, bytes | None] = {}  # on the disk, when first edited
        self._undoing: list[_Step] = []

    @property
    def project(self) -> Project:
        """The project in its edited state, to look at or to run."""
        if self._project is None:
            self._project = self._load(self.pending)
        return self._project

    def _load(self, pending: Pending) -> Project:
        own_scripts = pending.moves or any(path.suffix == ".py" for path in pending.contents)
        scripts = None if own_scripts else project_at(self.root).scripts
        files = ByAnyName(pending.contents, pending.moves)
        return Project(self.root, scripts, files)  # listed anew

    @contextmanager
    def edit(self) -> Iterator[Edit]:
        """Raises `Refused`, and leaves the state as it was, if the edit would add a problem."""
        edit, self._project = Edit(self.project, self.scope), None
        with room_to_load():
            with running(edit.project):
                yield edit
            contents = {path: self._respelt(file) for path, file in edit.opened.items()}
            changed = {
                moved(path, edit.moves): data
                for path, data in (contents | edit.written).items()
                if data != self._contents(path)
            }
            if changed or edit.moves:
                step = _Step(changed, edit.moves)
                project = self._checked(step, edit) if self._checks else None
                self._undoing.append(self._apply(step))
                self._project = project
        self.notes += edit.notes

    def _contents(self, path: Path) -> bytes | None:
        if path in self.pending.contents:
            return self.pending.contents[path]
        return saving.contents_of(self.pending.on_disk(path))

    def _respelt(self, file: JsonFile) -> bytes:
        if (original := self._contents(file.path)) is None or not file.was_read_from(original):
            raise _changed_meanwhile(file.path)
        try:
            contents = respelt(file, original)
        except ValueError:
            raise RaytreeError(
                f"{shown(file.path)} cannot hold a number that is not finite"
            ) from None
        if file.findings:  # comments and repeated keys, which only the text has
            again = JsonFile(file.path, lambda _: contents)
            if len(again.findings) != len(file.findings) or repr(again.data) != repr(file.data):
                problems = locate(JsonFile(file.path, lambda _: original).findings)
                raise Refused("part of the file would be lost; mend it first.", problems)
        return contents

    def _checked(self, step: _Step, edit: Edit) -> Project:
        pending = self.pending.after(*step)
        project = self._load(pending)
        if step.moves:
            found = dict.fromkeys([*pending.files_below(self.scope), *step.contents])
            files = [self.root / PROJECT_FILE, *filter(is_json, found)]
        else:
            files = affected_files(self.pending, self.scope, step.contents)
        if after := check_files(project, filter(pending.exists, files)):
            back = [move.reversed() for move in reversed(step.moves)]
            old_files = filter(self.pending.exists, (moved(path, back) for path in files))
            before = check_files(self._load(self.pending), old_files)
            if added := added_problems(before, after, edit.renames):
                count = "a problem" if len(added) == 1 else f"{len(added)} problems"
                raise Refused(f"this would add {count}.", added)
        return project

    def _apply(self, step: _Step) -> _Step:
        """Returns the step that undoes it."""
        back = tuple(move.reversed() for move in reversed(step.moves))
        old = {path: self._contents(path) for path in (moved(p, back) for p in step.contents)}
        for path, contents in old.items():
            if path not in self.pending.contents and (source := self.pending.on_disk(path)):
                self._found.setdefault(source, contents)
        self.pending, self._project = self.pending.after(*step), None
        return _Step(old, back)

    def undo(self) -> bool:
        """Take back the last edit, saved or not. False if there is none."""
        if not self._undoing:
            return False
        self._apply(self._undoing.pop())
        return True

    def diff(self) -> str:
        return saving.diff_of(self.pending)

    def commit(self) -> None:
        """Save every change, or none. Call it while holding `saving.locked`."""
        for path, contents in self._found.items():
            if saving.contents_of(path) != contents:
                raise _changed_meanwhile(path)
        saving.save(self.pending, self.scope)
        self.pending, self._found, self._project = Pending(), {}, None


def _changed_meanwhile(path: Path) -> RaytreeError:
    return RaytreeError(f"Nothing was changed: something else has saved {shown(path)} meanwhile")
