"""`check`, once or on every change."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from framework.core.errors import printable
from framework.core.files import shown
from framework.run.inputs import read_input
from framework.run.progress import shown_progress
from framework.run.sources import POLL_SECONDS, Lookout, Sources
from framework.scene.checking import Report, check_paths
from framework.scene.loading import project_at
from framework.scene.paths import PROJECT_FILE, absolute, root_of
from framework.scene.project import Project


def check(paths: list[Path], read_project: Callable[[Path], Project] = project_at) -> Report:
    return check_paths(paths, partial(shown_progress, label="checking"), read_input, read_project)


def check_on_changes(paths: list[Path]) -> Iterator[Report]:
    """A report now, and another whenever a file is saved, made or deleted."""
    while True:
        sources, lookout = Sources(), Lookout()
        for path in list(map(absolute, paths)) or [root_of(Path.cwd())]:
            _note(sources, path)
        yield check(paths, sources.project_at)
        while not (changed := lookout.settled(partial(sources.changes, folders_too=True))):
            time.sleep(POLL_SECONDS)
        print(f"\n{time.strftime('%X')} {printable(shown(changed[0]))} changed.", file=sys.stderr)


def _note(sources: Sources, path: Path) -> None:
    """What `check` depends on, besides the files that a project reads for it."""
    sources.note(root_of(path) / PROJECT_FILE)
    if path.is_dir():
        sources.note_below(path)
        return
    sources.note(path)
    if not path.exists():  # it may be a scene's name
        sources.note_below(root_of(Path.cwd()))
