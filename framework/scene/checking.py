"""`check`: everything that loading would find, for whole files and projects at once."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from framework.core import lifecycle
from framework.core.errors import RaytreeError
from framework.core.files import shown
from framework.scene.catalogue import is_bare_name
from framework.scene.document import Document, Entry
from framework.scene.limits import room_to_load
from framework.scene.linker import Compiled
from framework.scene.loading import project_at, running
from framework.scene.paths import JOURNAL, PROJECT_FILE, absolute, project_files, root_of
from framework.scene.problems import Finding, Problem, SceneError, locate
from framework.scene.project import Project
from framework.scene.settings import LINKED

InputReader = Callable[[Path, Project], object]  # raises `SceneError` for a bad input file


class Report(NamedTuple):
    problems: list[Problem]
    unfound: list[Problem]  # the paths that were asked for, and lead nowhere
    files: int


@room_to_load()
def check_paths(
    paths: Iterable[Path],
    progress: Callable[[list[Path]], Iterable[Path]] = iter,
    read_input: InputReader | None = None,
    read_project: Callable[[Path], Project] = project_at,
) -> Report:
    """The problems in these files and folders and all that they name.

    With no paths, it is the project of the working folder.
    """
    problems: list[Problem] = []
    unfound: list[Problem] = []
    files: dict[Path, bool] = {}  # whether each was asked for by name
    project_with_root, root_above = cache(read_project), cache(root_of)
    for path in list(map(absolute, paths)) or [root_of(Path.cwd())]:
        if path.is_dir():
            files = dict.fromkeys(project_files(path), False) | files
        elif path.exists():
            files[path] = True
        else:
            try:
                files[_file_holding(shown(path), project_with_root(root_of(Path.cwd())))] = True
            except SceneError as error:
                problems += error.problems
            except RaytreeError as error:
                unfound.append(Problem(shown(path), 1, 1, str(error)))
    checkers: dict[Path, _Checker] = {}
    for file in progress(list(files)):
        if (root := root_above(file.parent)) not in checkers:
            checkers[root] = _Checker(project_with_root(root), read_input)
        with running(checkers[root].project):
            checkers[root].check_file(file, files[file])
    problems += [problem for checker in checkers.values() for problem in checker.problems()]
    problems += [
        Problem(shown(root / JOURNAL), 1, 1, "an edit was cut short; `raytree fmt` finishes it")
        for root in (checkers if problems else ())
        if (root / JOURNAL).exists()
    ]
    return Report(sorted(set(problems)), unfound, sum(c.file_count for c in checkers.values()))


def check_files(project: Project, paths: Iterable[Path]) -> list[Problem]:
    """The problems in these files of a project, and in all that they name."""
    checker = _Checker(project, None)
    with running(project):
        for path in paths:
            checker.check_file(path, named=False)
    return checker.problems()


def _file_holding(reference: str, project: Project) -> Path:
    try:
        return project.find(reference, Path.cwd()).document.path
    except RaytreeError as error:
        if is_bare_name(reference):
            error.args = (f'there is no file or folder "{reference}", and {error}',)
        raise


class _Checker:
    def __init__(self, project: Project, read_input: InputReader | None) -> None:
        self.project, self._read_input = project, read_input
        self.file_count = 0
        self._findings: list[Finding] = []
        self._located: list[Problem] = []
        self._seen: set[Entry | Document] = set()
        self._autoloaded: set[Entry] = set()
        self._outward: dict[Entry, list[Finding]] = {}

    def check_file(self, path: Path, named: bool) -> None:
        if path.name == PROJECT_FILE:
            self._check_settings()
        elif (document := self.project.document(path)).holds_input() and named and self._read_input:
            try:
                self._read_input(path, self.project)
            except SceneError as error:
                self._located += error.problems
        elif document.holds_scenes() or named:
            self._note(document)
            self._check(document.entries.values())
        else:
            return
        self.file_count += 1

    def problems(self) -> list[Problem]:
        """All that was found. A scene whose paths lead out of it is judged where it is used."""
        with running(self.project):
            holders = self.project.holders() if self._outward else {}
            while self._outward:
                entry, outward = self._outward.popitem()
                if entry in holders:
                    self._check(holders[entry])
                elif entry not in self._autoloaded:
                    self._findings += outward
        if problems := [*self._located, *locate(self._findings)]:
            self.project.expire()
        return problems

    def _note(self, document: Document) -> None:
        if document not in self._seen:
            self._seen.add(document)
            self._findings += document.findings

    def _check(self, entries: Iterable[Entry]) -> None:
        waiting = list(entries)[::-1]
        while waiting:
            if (entry := waiting.pop()) in self._seen:
                continue
            self._seen.add(entry)
            self._note(entry.document)
            compiled = self.project.compile(entry)
            waiting += [*compiled.parts, *compiled.mentions]
            if entry.kind == "resource":
                self._findings += compiled.findings
            elif outward := self._try_out(compiled):
                self._outward[entry] = outward

    def _try_out(self, compiled: Compiled) -> list[Finding]:
        self._findings += compiled.findings
        if compiled.value is None:
            return []
        trial = self.project.try_out(compiled)
        self._findings += trial.findings
        if trial.root is not None:
            lifecycle.destroy(trial.root)
        return trial.outward

    def _check_settings(self) -> None:
        project = self.project
        self._findings += project.settings.findings
        for compiled in map(project.compile_linked, LINKED):
            self._findings += compiled.findings
            self._check([*compiled.parts, *compiled.mentions])
        for name in project.settings.autoload:
            compiled = project.autoload(name)
            self._findings.extend(self._try_out(compiled))
            self._check([*compiled.parts, *compiled.mentions])
            self._autoloaded.update(compiled.parts)
        if project.settings.main is not None:
            try:
                self._check([main := project.main()])
                if main in self._outward and len(project.sets_listing(main)) != 1:
                    project.set_around(main)
            except SceneError as error:
                self._located += error.problems
            except RaytreeError as error:
                assert project.settings.file is not None
                self._findings.append(
                    Finding(project.settings.file.top.at("main"), f"main: {error}")
                )
