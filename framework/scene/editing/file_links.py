"""Everything in a project's files that names a file, a scene, a resource or a class."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from framework.core.resource import Resource
from framework.scene.blueprint import Unknown
from framework.scene.catalogue import is_bare_name, split_reference
from framework.scene.document import Entry
from framework.scene.editing.outline import Spot
from framework.scene.editing.slots import (
    LOOSE,
    TYPE,
    UNKNOWN,
    Slot,
    items,
    members,
    property_slots,
    resource_slots,
    slots_of,
)
from framework.scene.editing.workspace import Edit
from framework.scene.json_file import JsonFile
from framework.scene.packed import PackedScene
from framework.scene.paths import PROJECT_FILE, is_json
from framework.scene.project import Project
from framework.scene.settings import LINKED, linked_type


class FileLink(NamedTuple):
    file: JsonFile
    entry: Entry | None  # the one that it is in
    slot: Slot
    root: Path | None = None  # if its path starts there, as a script's does, and not at the file

    def source(self, holder: Path) -> Path:
        """The file that its path is as if written in, when it is in `holder`."""
        return holder if self.root is None else self.root / PROJECT_FILE


def file_links(edit: Edit) -> Iterator[FileLink]:
    project, documents = edit.project, edit.documents()
    files = [document.file for document in documents]
    for document in documents:
        for entry in document.entries.values():
            for slot in _in_entry(project, entry):
                if slot.kind == LOOSE:
                    slot = slot._replace(kind=_kind_named(project, slot.text))
                    yield FileLink(document.file, entry, slot, project.root)
                else:
                    yield FileLink(document.file, entry, slot)
    if (settings := project.settings.file) is not None:
        files.append(settings)
        slots = _in_settings(project, settings.data)
        yield from (FileLink(settings, None, slot) for slot in slots if slot.kind != LOOSE)
    for file in files:
        if isinstance(schema := members(file.data).get("$schema"), str) and ":" not in schema:
            yield FileLink(file, None, Slot(file.data, "$schema", Path))


def _kind_named(project: Project, text: str) -> Any:
    """What text is, if it names a file from the root or something in one."""
    written, name = split_reference(text)
    try:
        path = project.folders.find(project.root, written) if Path(written).suffix else None
    except ValueError:
        path = None
    if path is None or project.folders.is_folder(path):
        return UNKNOWN
    if not is_json(path):
        return Path
    entry = project.document(path).entries.get(name or "")
    return Resource if entry and entry.kind == "resource" else PackedScene


def _in_settings(project: Project, data: Any) -> Iterator[Slot]:
    if "main" in members(data):
        yield from slots_of(project, data, "main", PackedScene)
    for name, source in project.settings.autoload.items():
        if isinstance(source, str):
            yield Slot(data["autoload"], name, TYPE if is_bare_name(source) else PackedScene)
    for key in LINKED:
        if key in members(data):
            yield from slots_of(project, data, key, linked_type(key))


def _in_entry(project: Project, entry: Entry) -> Iterator[Slot]:
    if entry.kind == "resource":
        yield from resource_slots(project, members(entry.raw), Resource)
    elif entry.kind == "set":
        for index in range(len(items(entry.raw))):
            yield from slots_of(project, entry.raw, index, PackedScene)
    else:
        for wire in map(members, items(members(entry.raw).get("connections"))):
            yield from slots_of(project, wire, "args", None) if "args" in wire else ()
        stack = [entry.raw]
        while stack:
            yield from node_slots(project, entry.document.path, raw := members(stack.pop()))
            stack += items(raw.get("children"))


def node_slots(project: Project, holder: Path, raw: dict[str, Any]) -> Iterator[Slot]:
    cls, base = None, None
    try:
        if isinstance(raw.get("type"), str):
            yield Slot(raw, "type", TYPE)
            cls = (project.kinds.get(raw["type"]) or project.kind(raw["type"])).cls
        if isinstance(raw.get("instance"), str):
            yield Slot(raw, "instance", PackedScene)
            compiled = project.compile(project.entry(raw["instance"], holder, False, []))
            base = compiled.value and Spot(compiled.value)
    except ValueError:
        pass  # its values are then of unknown kind
    yield from property_slots(project, members(raw.get("properties")), cls or _class_of(base))
    for path, values in members(raw.get("overrides")).items():
        yield from property_slots(project, members(values), _class_of(base and base.at(path)))


def _class_of(spot: Spot | None) -> Any:
    return None if spot is None or spot.blueprint.cls is Unknown else spot.blueprint.cls
