"""`load_scene` and `load_resource`, and which project their references start from."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from framework.core.errors import RaytreeError
from framework.core.queues import present_tick
from framework.scene.catalogue import is_bare_name, split_reference
from framework.scene.limits import room_to_load
from framework.scene.packed import PackedScene
from framework.scene.paths import absolute, root_of
from framework.scene.project import Project
from framework.scene.scripts import Scripts

_MOST_KEPT = 8

_running: list[Project] = []
_kept: dict[Path, Project] = {}


def project_at(root: Path) -> Project:
    """The project with that root, read afresh if any of its files has changed."""
    project = _kept.pop(root, None)
    if project is None or project.scripts.is_stale():
        project = Project(root, Scripts(root))
    elif project.is_stale():
        project = Project(root, project.scripts)
    _kept[root] = project
    # One whose scripts are loaded stays: importing them again would make their classes twice.
    for old in [root for root, each in _kept.items() if not each.scripts.stamps][:-_MOST_KEPT]:
        del _kept[old]
    return project


def current_project() -> Project:
    """The project of the running game; or else that of the working folder, or that folder."""
    if _running:
        return _running[-1]
    return _project_during(tick) if (tick := present_tick()) else _working_project()


def _working_project() -> Project:
    return project_at(root_of(Path.cwd()))


@lru_cache(maxsize=1)
def _project_during(tick: object) -> Project:
    """Looking for changes asks about every file that has been read, so a tick does it once."""
    return _working_project()


def begin_running(project: Project) -> None:
    """Make references start from this project, and stop looking for changes to its files."""
    _running.append(project)
    project.scripts.activate()


def end_running(project: Project) -> None:
    del _running[len(_running) - 1 - _running[::-1].index(project)]
    if _running:
        _running[-1].scripts.activate()


@contextmanager
def running(project: Project) -> Iterator[None]:
    begin_running(project)
    try:
        yield
    finally:
        end_running(project)


def _project_for(reference: str) -> Project:
    project, path = current_project(), Path(split_reference(reference)[0])
    if is_bare_name(reference) or not path.is_absolute():
        return project
    root = root_of(absolute(path))
    return project if root == project.root else project_at(root)


def load_scene(reference: str | Path, *, check: bool = True) -> PackedScene:
    """A scene or set, such as `"rooms.json#hall"`. Raises `SceneError` with all its problems.

    With `check=False` they wait until it is first used.
    """
    reference = str(reference)
    project = _project_for(reference)
    scene = project.named.get(reference)
    if scene is not None and (scene.is_loaded or not check):
        return scene
    with room_to_load():  # once for parsing and checking, so the collector takes no turn between
        scene = project.named[reference] = project.packed(project.find(reference))
        if check:
            with running(project):  # the scripts that it imports may load things too
                scene.load()
    return scene


def load_resource(reference: str | Path) -> Any:
    """A shared resource, such as `"tiles.json#stone"`."""
    project = _project_for(str(reference))
    return project.resource(project.find(str(reference), resource=True))


class Asset:
    """The base of images and fonts, which scene files name by their path."""

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """A file, by its path from the project's root. Each is read once."""
        project = current_project()
        try:
            asset: Self = project.asset(cls, project.root, str(path))
        except ValueError as error:
            raise RaytreeError(str(error)) from None
        return asset

    coerce = load
