"""The files that commands are told to write."""

from pathlib import Path

from framework.core.errors import RaytreeError
from framework.core.files import check_writable, shown
from framework.scene.document import SECTIONS, Document
from framework.scene.paths import PROJECT_FILE, absolute, is_json


def check_output(path: Path) -> None:
    """Refuse a picture or a recording that cannot be written, or would replace someone's work."""
    check_writable(path)
    if path.is_file() and (kind := _kind_of_source(absolute(path))):
        raise RaytreeError(f"will not replace {shown(path)}: it is {kind}; choose another name")


def _kind_of_source(path: Path) -> str | None:
    if path.name.lower() == PROJECT_FILE:  # Windows and macOS ignore letter case
        return "the project file"
    if path.suffix.lower() == ".py":
        return "a script"
    if not is_json(path):
        return None
    document = Document(path)
    if document.file.parsed:
        return "a scene file" if document.holds_scenes() else None
    return "a scene file" if any(f'"{key}"' in document.file.text for key in SECTIONS) else None
