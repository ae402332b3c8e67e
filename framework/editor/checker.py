"""`check` for unsaved work, in a process of its own so that the editor never waits for it."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from framework.core.errors import RaytreeError
from framework.core.files import shown
from framework.editor.files import Unsaved, workspace_with
from framework.scene.checking import check_files
from framework.scene.document import Entry
from framework.scene.editing.outline import Spot
from framework.scene.limits import room_to_load
from framework.scene.loading import running
from framework.scene.paths import PROJECT_FILE, stamp
from framework.scene.problems import Problem
from framework.scene.project import Project

Stamps = dict[Path, object]


class NodeProblem(NamedTuple):
    problem: Problem
    node: str | None  # the path of the node that it is about, in `scene`
    scene: str | None  # a reference from the root; the open scene's wherever that shows the node


def problems_of(
    root: Path,
    unsaved: Mapping[Path, Unsaved],
    scene: tuple[Path, str] | None,
    read: Stamps | None = None,
) -> list[NodeProblem]:
    """What `check` would say of the open scene, unsaved files, the settings and all they use.

    Adds the files that it read to `read`.
    """
    workspace = workspace_with(root, unsaved)
    project = workspace.project
    files = [*unsaved, *([scene[0]] if scene else ()), root / PROJECT_FILE]
    problems = check_files(project, filter(workspace.pending.exists, files))
    if read is not None:
        read |= project.stamps()
    if not problems:
        return []
    entries = [e for each in list(project.documents.values()) for e in each.entries.values()]
    is_open = {entry: (entry.document.path, entry.name) == scene for entry in entries}
    troubled = {problem.file for problem in problems}
    entries = [e for e in entries if is_open[e] or shown(e.document.path) in troubled]
    places: dict[Problem, tuple[str, str]] = {}
    with running(project), room_to_load():
        for entry in sorted(entries, key=is_open.__getitem__):
            places |= _nodes_of(project, entry, problems)
    return [NodeProblem(problem, *places.get(problem, (None, None))) for problem in problems]


def _nodes_of(
    project: Project, entry: Entry, problems: list[Problem]
) -> dict[Problem, tuple[str, str]]:
    """The innermost node whose text holds each problem."""
    if entry.kind == "resource" or (blueprint := project.compile(entry).value) is None:
        return {}
    owners = {
        id(place.value()): spot
        for spot in Spot(blueprint).branch()
        for place in (spot.draft.place, *spot.draft.sources)
        if place.value()
    }
    if blueprint.draft.place.value() == {}:  # a set, whose members' roots have no object in it
        for spot in Spot(blueprint).children.values():
            if spot.draft.scene:
                owners[id(project.find(spot.draft.scene).raw)] = spot
    files = {shown(path): document.file for path, document in project.documents.items()}
    found = {}
    for problem in problems:
        if (file := files.get(problem.file)) is not None:
            for value in file.values_around(problem.line, problem.column):
                if id(value) in owners:
                    found[problem] = owners[id(value)].path, project.reference_to(entry)
    return found


class Checker:
    """Has at most one question out at a time."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._process: subprocess.Popen[bytes] | None = None
        self._answer: Future[tuple[list[NodeProblem], Stamps]] | None = None
        self._read: Stamps = {}

    @property
    def is_busy(self) -> bool:
        return self._answer is not None

    def is_stale(self) -> bool:
        """Whether a file has changed under the last answer. The editor may never have read it."""
        return any(stamp(path) != old for path, old in self._read.items())

    def ask(self, *question: object) -> None:
        """Takes the first three arguments of `problems_of`."""
        if self._process is None or self._process.poll() is not None:
            self._stop()
            command = [sys.executable, "-P", "-m", __name__]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._answer = self._thread.submit(_exchange, self._process, question)

    def take(self) -> list[NodeProblem] | None:
        """The answer, once it is there."""
        if self._answer is None or not self._answer.done():
            return None
        answer, self._answer = self._answer, None
        problems, self._read = answer.result()
        return problems

    def _stop(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._thread.submit(self._process.communicate).result()

    def close(self) -> None:
        self._stop()
        self._thread.shutdown()


def _exchange(
    process: subprocess.Popen[bytes], question: object
) -> tuple[list[NodeProblem], Stamps]:
    assert process.stdin is not None
    assert process.stdout is not None
    try:
        pickle.dump(question, process.stdin)
        process.stdin.flush()
        found, read = pickle.load(process.stdout)
        return [NodeProblem(*each) for each in found], read
    except (EOFError, OSError):
        return [_failure("the check stopped; does a script end the program as it is imported?")], {}


def _failure(message: str) -> NodeProblem:
    return NodeProblem(Problem(PROJECT_FILE, 1, 1, message), None, None)


def _serve() -> None:
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("r+b") as nowhere:  # so that scripts cannot print into an answer
        os.dup2(nowhere.fileno(), 0)
        os.dup2(nowhere.fileno(), 1)
    while questions.peek():
        root, unsaved, scene = pickle.load(questions)
        read: Stamps = {}
        try:
            found = problems_of(root, unsaved, scene, read)
        except RaytreeError as error:
            found = [_failure(str(error))]
        pickle.dump(([tuple(each) for each in found], read), answers)
        answers.flush()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        _serve()
