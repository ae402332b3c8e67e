"""The steps of an import: read, place, drop what `check` would refuse, merge and save."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from framework.core import lifecycle
from framework.core.errors import RaytreeError, counted, printable
from framework.core.files import MAX_FILE_BYTES, check_writable, real_path, shown, write_atomically
from framework.scene.document import SECTIONS, Document
from framework.scene.editing import saving
from framework.scene.editing.pending import Pending
from framework.scene.editing.second_names import seen_from
from framework.scene.editing.splice import respelt
from framework.scene.editing.workspace import Workspace
from framework.scene.json_file import JsonFile
from framework.scene.letter_case import as_spelled
from framework.scene.limits import room_to_load
from framework.scene.loading import running
from framework.scene.paths import PROJECT_FILE, absolute, is_json, root_of, scope_of
from framework.scene.problems import Finding, Place, SceneError
from framework.scene.project import Project
from framework.scene.writer import dumps
from framework.tools.importing import aseprite, ldtk, tiled, tiled_world
from framework.tools.importing.job import Item, Job
from framework.tools.importing.kinds import Kinds
from framework.tools.importing.merging import Data, Merger, entries_from, renamed_entries
from framework.tools.importing.placing import Placer
from framework.tools.importing.sources import blaming, read_source
from framework.tools.importing.tmx import from_xml

_COUNTED = ("level", "layer", "tile", "object", "entity", "reference", "frame", "animation")


class Imported(NamedTuple):
    summary: str
    left_out: list[str]  # what could not be carried over as it was
    diff: str  # of a dry run


def import_file(source: Path, out: Path, dry_run: bool = False) -> Imported:
    """Import into a scene file, replacing what came from the same source before.

    Raises `RaytreeError`, and changes nothing, if the source or the result would have a problem.
    """
    out = as_spelled(absolute(out))
    source = seen_from(scope_of(out.parent), absolute(source))
    if not is_json(out) or out.name == PROJECT_FILE or real_path(out) == real_path(source):
        raise RaytreeError(f"cannot write {shown(out)}: --out takes a scene file, as in level.json")
    check_writable(out)
    with saving.locked(root_of(out), dry_run), room_to_load():
        project, old = Workspace(root_of(out)).project, _old_data(out)
        replaced = entries_from(old, source, out)
        taken = {name for section in SECTIONS for name in old.get(section, ())} - replaced.keys()
        with blaming(source):
            job = _read(source, out, taken, {})
            if renamed := renamed_entries(job, old):  # its references already hold the other names
                job = _read(source, out, taken, renamed)
            with running(project):
                placer = Placer(job, Kinds(job, project, replaced))
                contents = _contents(job, placer, old, project)
        contents = _in_present_layout(out, contents) if old else contents
        changed = contents != saving.contents_of(out)
        diff = saving.diff_of(Pending({out: contents})) if dry_run else ""
        _save(project.root, job, contents, dry_run)
    counts = ", ".join(counted(job.counts[noun], noun) for noun in _COUNTED if job.counts[noun])
    verb = "Nothing changed in" if not changed else "Would write" if dry_run else "Wrote"
    summary = printable(f"{verb} {shown(out)}: {counts or 'nothing'} from {shown(source)}.")
    return Imported(summary, list(map(printable, job.left_out())), diff)


def _read(source: Path, out: Path, taken: set[str], renamed: dict[str, str]) -> Job:
    job = Job(source, out, taken)
    job.renamed = renamed
    importer, data = _importer(read_source(source))
    importer(job, data)
    return job


def _in_present_layout(out: Path, contents: bytes) -> bytes:
    """As any other edit would leave the file, with its encoding and line endings."""
    original = saving.contents_of(out) or b"{}"
    file = JsonFile(out, lambda _: original)
    file.data = json.loads(contents)
    return respelt(file, original)


def _old_data(out: Path) -> Data:
    if not os.path.exists(out) or not out.stat().st_size:
        return {}
    document = Document(out)
    if document.findings:
        error = SceneError(document.findings)
        error.add_note("Nothing was imported, since that would lose what this file holds.")
        raise error
    data: Data = document.file.data
    return data


def _importer(source: Element | Data) -> tuple[Callable[[Job, Data], None], Data]:
    data = from_xml(source) | {"type": source.tag} if isinstance(source, Element) else source
    kind = data.get("type")
    if "defs" in data and ("levels" in data or "worlds" in data):
        return ldtk.import_project, data
    if kind == "map" or ("layers" in data and "tilewidth" in data):
        return tiled.import_map, data
    if kind == "tileset" or "tilewidth" in data:
        return tiled.import_tileset, data
    if kind == "world" or "maps" in data or "patterns" in data:
        return tiled_world.import_world, data
    if "frames" in data:
        return aseprite.import_sheet, data
    if "layerInstances" in data or kind == "template":
        raise ValueError("this is a part of a map or project; import the file that uses it")
    raise ValueError("this is not a Tiled map, an LDtk project or an Aseprite sheet")


def _contents(job: Job, placer: Placer, old: Data, project: Project) -> bytes:
    """The scene file. Things give up whatever `check` refuses, until it refuses nothing."""
    omissions = job.omissions
    while True:
        job.omissions = {what: dict(wheres) for what, wheres in omissions.items()}
        placer.place_all()
        merger = Merger(job, old)
        with blaming(job.out):
            data = merger.merged()
            contents = dumps(data).encode()
        if len(contents) > MAX_FILE_BYTES:
            raise ValueError(
                f"its scene file would have {len(contents) / 2**20:.0f} MB; the limit is 64 MB"
            )
        doubtful = {i for i in placer.items if placer.sources[i] or (i.thing and i.thing.kind)}
        if not doubtful:
            return contents
        project = Project(project.root, project.scripts, Pending({job.out: contents}))
        owners: dict[int, tuple[Item, str | None]] = {}
        document = project.document(job.out)
        for name in job.scenes:
            _note_owners(data["scenes"][name], document.entries[name].raw, merger.items, owners)
        refusals = 0
        for place, message, _ in _findings(project, document, job):
            item, key = _owner(place, owners) if isinstance(place, Place) else (None, "")
            if item in doubtful and item.thing and (key == "" or key in item.properties):
                is_optional = key in placer.sources[item] or key not in item.thing.basis
                if is_optional and key not in item.thing.refused:
                    item.thing.refused[key], refusals = message, refusals + 1
        if not refusals:
            return contents


def _findings(project: Project, document: Document, job: Job) -> Iterator[Finding]:
    with running(project):
        for name in job.scenes:
            compiled = project.compile(document.entries[name])
            yield from compiled.findings
            if compiled.value is not None:
                trial = project.try_out(compiled)
                yield from (*trial.findings, *trial.outward)
                if trial.root is not None:
                    lifecycle.destroy(trial.root)


def _note_owners(
    made: Any, read: Any, items: dict[int, Item], owners: dict[int, tuple[Item, str | None]]
) -> None:
    """Note the item and property of each object and list that was read back from the file."""
    if (item := items.get(id(made))) is None:
        return
    owners[id(read)] = item, ""
    owners[id(read.get("properties", read))] = item, None if "properties" in read else ""
    waiting = [(value, key) for key, value in read.get("properties", {}).items() if key != "rows"]
    for path, properties in read.get("overrides", {}).items():
        inner = item.inner
        for name in path.split("/"):
            inner = inner and next((each for each in inner.children if each.name == name), None)
        if inner:
            owners[id(properties)] = inner, None
    for value, key in waiting:
        if isinstance(value, dict | list):
            owners[id(value)] = item, key
            waiting += [(v, key) for v in (value.values() if isinstance(value, dict) else value)]
    for pair in zip(made.get("children", ()), read.get("children", ()), strict=True):
        _note_owners(*pair, items, owners)


def _owner(place: Place, owners: dict[int, tuple[Item, str | None]]) -> tuple[Item | None, str]:
    value: Any = place.container
    item, key = owners.get(id(value), (None, ""))
    for step in place.steps:
        if key is None:
            return item, str(step)
        value = value.get(step) if isinstance(value, dict) else value and value[step]
        item, key = owners.get(id(value), (item, key))
    return item, key or ""


def _save(root: Path, job: Job, contents: bytes, dry_run: bool) -> None:
    images = {path: data for path, data in job.images.items() if saving.contents_of(path) != data}
    if dry_run and images:
        return  # checking needs them on the disk
    with ExitStack() as undo:
        for path, data in images.items():
            if not os.path.exists(path):
                undo.callback(path.unlink, missing_ok=True)
            write_atomically(path, data)
        workspace = Workspace(root)
        with workspace.edit() as edit:
            edit.write(job.out, contents)
        if not dry_run:
            workspace.commit()
        undo.pop_all()
