"""The input files that commands are told to read."""

from pathlib import Path

from framework.input.bindings import Bindings
from framework.input.recording import Recording
from framework.scene.project import Project
from framework.tools.references import existing


def read_input(path: Path, project: Project) -> Recording:
    """Raises `SceneError` with every problem in the file, given the project's actions."""
    return Recording.read(existing(path), Bindings(project.settings.input).actions)
