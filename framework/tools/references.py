"""What a reference on the command line means, and how to write one for it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from framework.core.errors import RaytreeError
from framework.scene.catalogue import is_bare_name, split_reference
from framework.scene.paths import (
    LIBRARY,
    LIBRARY_PREFIX,
    PROJECT_FILE,
    absolute,
    is_inside,
    path_from,
    root_of,
)

if TYPE_CHECKING:
    from framework.scene.document import Entry
    from framework.scene.packed import PackedScene
    from framework.scene.project import Project


def find_scene(reference: str) -> PackedScene:
    from framework.scene.loading import project_at

    project, entry = find_entry(reference, project_at)
    return project.packed(entry)


def find_entry(reference: str, project_at: Callable[[Path], Project]) -> tuple[Project, Entry]:
    """A scene or set, by a bare name or a path from the working folder or the project's root.

    A project's folder or file stands for its main scene.
    """
    root, folder = start_of(reference)
    try:
        entry = (project := project_at(root)).find(reference, folder)
    except RaytreeError:
        path = absolute(reference)
        root = path.parent if path.name == PROJECT_FILE else path
        if not (reference and os.path.isfile(root / PROJECT_FILE)):
            raise
        return (project := project_at(root)), project.main()
    path = entry.document.path
    if (own_root := root_of(path)) != root and not path.is_relative_to(LIBRARY):
        project = project_at(own_root)  # a bare name, and no project file
        entry = project.document(path).entries[entry.name]
    return project, entry


def start_of(reference: str) -> tuple[Path, Path]:
    """The root of the project that a reference leads into, and the folder that it starts at."""
    folder = Path.cwd()
    root = root_of(folder)
    written = split_reference(reference)[0].replace("\\", "/")
    if written.startswith(LIBRARY_PREFIX):
        return root, folder
    if not is_bare_name(reference) or os.path.isfile(written):
        if not os.path.exists(written) and os.path.exists(root / written):
            folder = root
        root = root_of(absolute(folder / written))
    return root, folder


def reference_from_here(path: Path, name: str) -> str:
    """A reference that works on the command line in the working folder."""
    return f"{next(paths_from_here([path]))}#{name}"


def paths_from_here(paths: Iterable[Path]) -> Iterator[str]:
    """Relative for those in the working folder's project, and absolute for others."""
    here = Path.cwd()
    root = root_of(here)
    for path in paths:
        yield path_from(here, path) if is_inside(path, root) else path.as_posix()
