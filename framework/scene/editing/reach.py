"""Which scene files an edit repairs."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from framework.scene.document import Document
from framework.scene.json_file import JsonFile
from framework.scene.paths import LIBRARY, PROJECT_FILE, is_inside, is_json
from framework.scene.project import Project

_ENDING = re.compile(r'\.json(?=["#])', re.IGNORECASE)


def documents_within(project: Project, scope: Path) -> list[Document]:
    """Those that a search of the folder finds, and those that it passes over but that are in use.

    The latter are in hidden or linked folders, or in another project inside this one.
    """
    documents = project.scan(scope)
    files = [document.file for document in documents] + list(filter(None, [project.settings.file]))
    seen, places = {document.path for document in documents}, None
    waiting = [*project.documents, *(path for file in files for path in _named_by(project, file))]
    for path in waiting:  # which grows by what they name
        if path in seen or not is_inside(path, scope) or is_inside(path, LIBRARY):
            continue
        seen.add(path)
        if is_json(path) and path.name != PROJECT_FILE and project.document(path).holds_scenes():
            places = places or {os.path.realpath(document.path) for document in documents}
            if (place := os.path.realpath(path)) not in places:  # or it is one under a second name
                places.add(place)
                documents.append(project.document(path))
                waiting += _named_by(project, documents[-1].file)
    return documents


def _named_by(project: Project, file: JsonFile) -> Iterator[Path]:
    """It goes by the text, so that nothing has to be compiled."""
    text = file.text
    ends = (found.end() for found in _ENDING.finditer(text))
    for written in dict.fromkeys(text[text.rfind('"', 0, end) + 1 : end] for end in ends):
        with suppress(ValueError):
            yield project.folders.find(file.path.parent, json.loads(f'"{written}"'))
