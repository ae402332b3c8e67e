"""`list`, and the completion of scene names."""

from __future__ import annotations

from pathlib import Path

from framework.core.errors import RaytreeError
from framework.scene.catalogue import Catalogue
from framework.scene.paths import absolute, root_of
from framework.scene.problems import Problem, locate
from framework.tools.references import reference_from_here


def list_scenes(path: Path | None) -> tuple[list[dict[str, str]], list[Problem]]:
    """The scenes and sets in a file, a folder or the project, and the files that cannot be read."""
    place = root_of(Path.cwd()) if path is None else absolute(path)
    catalogue = Catalogue(root_of(place))
    if not place.exists():
        raise RaytreeError(f'there is no file or folder "{path}"')
    documents = catalogue.scan(place) if place.is_dir() else [catalogue.document(place)]
    rows = []
    for document in documents:
        for entry in document.entries.values():
            if entry.kind != "resource":
                note = entry.raw.get("note") if isinstance(entry.raw, dict) else None
                row = {"ref": reference_from_here(document.path, entry.name), "kind": entry.kind}
                rows.append(row | ({"note": note} if isinstance(note, str) else {}))
    return rows, locate(f for each in documents if not each.readable for f in each.findings)


def complete_scene(incomplete: str) -> list[str]:
    """The references, and the bare names that are unique, which start with what has been typed."""
    references = [row["ref"] for row in list_scenes(None)[0]]
    names = [reference.rpartition("#")[2] for reference in references]
    seen: dict[str, bool] = {}
    for name in names:
        seen[name] = name not in seen
    choices = [*(name for name, unique in seen.items() if unique), *references]
    return [choice for choice in choices if choice.startswith(incomplete) and choice.isprintable()]
