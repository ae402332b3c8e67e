"""What a reference on the command line means, and how to write one for it."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from framework.core.errors import RaytreeError
from framework.scene.catalogue import is_bare_name, split_reference
from framework.scene.paths import PROJECT_FILE, Folders, absolute, root_of

if TYPE_CHECKING:
    from framework.scene.packed import PackedScene


def find_scene(reference: str) -> PackedScene:
    """A scene or set, by a bare name or a path from the working folder or the project's root.

    A project's folder or file stands for its main scene.
    """
    from framework.scene.loading import project_at

    try:
        return _find_scene(reference)
    except RaytreeError:
        path = absolute(reference)
        root = path.parent if path.name == PROJECT_FILE else path
        if not (reference and os.path.isfile(root / PROJECT_FILE)):
            raise
    project = project_at(root)
    return project.packed(project.main())


def _find_scene(reference: str) -> PackedScene:
    from framework.scene.loading import project_at

    folder = Path.cwd()
    root = root_of(folder)
    written = split_reference(reference)[0].replace("\\", "/")
    if not is_bare_name(reference) or os.path.isfile(written):
        if not os.path.exists(written) and os.path.exists(root / written):
            folder = root
        root = root_of(absolute(folder / written))
    entry = (project := project_at(root)).find(reference, folder)
    if (own_root := root_of(entry.document.path)) != root:  # a bare name, and no project file
        project = project_at(own_root)
        entry = project.document(entry.document.path).entries[entry.name]
    return project.packed(entry)


def existing(path: Path) -> Path:
    """A file or folder from the command line. If it is not there, the error has the nearest."""
    try:
        return absolute(path) if os.path.exists(path) else Folders().find(Path.cwd(), str(path))
    except ValueError as error:
        raise RaytreeError(str(error)) from None


def reference_from_here(path: Path, name: str) -> str:
    """A reference that works on the command line in the working folder."""
    here = Path.cwd()
    near = path.is_relative_to(root_of(here))
    return f"{Path(os.path.relpath(path, here) if near else path).as_posix()}#{name}"
