"""Moving files, folders, scenes and resources, with every reference to and from them."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from framework.core.errors import RaytreeError
from framework.core.files import shown
from framework.core.node_path import NodePath
from framework.core.resource import Resource
from framework.scene.catalogue import split_reference
from framework.scene.document import Document, Entry
from framework.scene.editing.file_links import FileLink, file_links
from framework.scene.editing.imports import moved_module, repair_imports
from framework.scene.editing.mentions import note_mentions
from framework.scene.editing.node_links import NodeLinks, rename_keys
from framework.scene.editing.outline import member
from framework.scene.editing.pending import Move
from framework.scene.editing.renaming import rename_root
from framework.scene.editing.second_names import following, refuse_breaking_links
from framework.scene.editing.slots import TYPE, UNKNOWN, Slot
from framework.scene.editing.workspace import Edit
from framework.scene.json_file import JsonFile
from framework.scene.packed import PackedScene
from framework.scene.paths import LIBRARY_PREFIX, absolute, is_json, module_of, path_from
from framework.scene.problems import SceneError

_Target = tuple[Path, str | None]  # a file, and a name in it


def move_file(edit: Edit, move: Move) -> None:
    """Move a file or a folder."""
    refuse_breaking_links(edit.scope, move)
    for path in filter(is_json, [move.old, *edit.project.folders.files_below(move.old)]):
        edit.project.document(path)  # which puts it to use, wherever it is
    links, follow = list(file_links(edit)), following(move)
    edit.move(move)
    old_module, new_module = (module_of(edit.project.root, path) for path in move)
    holds_scripts = move.old.suffix == ".py" or any(
        path.suffix == ".py" for path in edit.project.folders.files_below(move.old)
    )
    if holds_scripts:
        repair_imports(edit, move)
    if holds_scripts and old_module:
        note_mentions(edit, [old_module, move.old.name], _untyped(links), code=move.old.is_file())
        used = _retype(edit, links, lambda name: moved_module(name, old_module, new_module or "?"))
        if used and new_module is None:
            raise RaytreeError(
                f"{shown(move.new)} is not a module name that Python can import; "
                "use only letters, digits and underscores"
            )
    else:
        note_mentions(edit, [move.old.name], _untyped(links))
    for link in links:
        if target := _target(edit, link):
            _aim(edit, link, target, move.of(link.file.path), (follow(target[0]), target[1]))


def move_type(edit: Edit, old: str, new: str) -> None:
    """Have the files name another class."""
    edit.renames = True
    if not _retype(edit, list(file_links(edit)), lambda name: new if name == old else name):
        raise RaytreeError(f'no file names the type "{old}"')


def _retype(edit: Edit, links: list[FileLink], renamed: Callable[[str], str]) -> bool:
    found = [
        (file, slot)
        for file, _, slot, _ in links
        if slot.kind == TYPE and ":" in slot.text and renamed(slot.text) != slot.text
    ]
    for file, slot in found:
        edit.open(file)
        old, new = slot.text, renamed(slot.text)
        slot.holder[slot.key] = new
        is_node = slot.key == "type" and old in edit.project.kinds
        if is_node and old.partition(":")[2] != new.partition(":")[2]:
            slot.holder.setdefault("name", old.partition(":")[2])  # which was its default name
    return bool(found)


def move_entry(edit: Edit, entry: Entry, document: Document, name: str) -> None:
    """Move a scene, set or resource to a name in a file, which may be its own."""
    source, crosses = entry.document, document is not entry.document
    if (taken := document.entries.get(name)) is not None:
        raise RaytreeError(f'{shown(document.path)} already has a {taken.kind} named "{name}"')
    links = list(file_links(edit))
    aims = []
    for link in links:
        if (target := _target(edit, link)) is None:
            continue
        new_target, named = target, _entry_of(edit, link)
        if named == entry and (crosses or target[1] is not None):
            new_target = document.path, name
        elif named and crosses and named.document is document and named.kind == "resource":
            new_target = document.path, named.name  # it may not stay the only one
        holder = document.path if link.entry == entry else link.file.path
        aims.append((link, target, holder, new_target))
    edit.renames = True
    note_mentions(edit, [entry.name], _untyped(links))
    if entry.kind != "resource" and name != entry.name:
        if entry.kind == "set" or not edit.project.compile(entry).named:
            rename_root(edit, NodeLinks(edit), entry, name, alone=entry.kind == "set")
    for aim in aims:
        _aim(edit, *aim)
    data = edit.open(source.file)
    is_main = str(data.get("main")).removeprefix("#") == entry.name and "main" in data
    if crosses:
        add_entry(edit, document, entry.section, name, data[entry.section].pop(entry.name))
        if not data[entry.section] and len(source.entries) > 1:
            del data[entry.section]
        if is_main:
            del data["main"]
    else:
        rename_keys(data[entry.section], {entry.name: name})
        if is_main:
            data["main"] = name


def add_entry(edit: Edit, document: Document, section: str, name: str, raw: Any) -> None:
    """A file's only scene becomes its `main`, so that `file.json` goes on meaning it."""
    if not document.readable:
        raise SceneError(document.findings)
    if name in ("", "note") or "#" in name or name.lower().endswith(".json"):
        raise RaytreeError(f'"{name}" cannot be the name of a scene, set or resource')
    data = edit.open(document.file)
    scenes = [each for each in document.entries.values() if each.kind != "resource"]
    if section != "resources" and len(scenes) == 1:
        data.setdefault("main", scenes[0].name)
    member(data, section, dict)[name] = raw


def _untyped(links: list[FileLink]) -> list[tuple[JsonFile, Slot]]:
    return [(file, slot) for file, _, slot, _ in links if slot.kind == UNKNOWN]


def _target(edit: Edit, link: FileLink) -> _Target | None:
    """What a link names, whether that exists or not. Nothing, if no move can affect it."""
    slot, holder = link.slot, link.source(link.file.path)
    if slot.kind in (TYPE, UNKNOWN, NodePath) or slot.text.startswith(LIBRARY_PREFIX):
        return None
    is_reference = slot.kind in (PackedScene, Resource)
    written, name = split_reference(slot.text) if is_reference else (slot.text, None)
    if not written:
        return None if name is None else (holder, name)
    try:
        return edit.project.folders.find(holder.parent, written), name
    except ValueError:
        return absolute(holder.parent / written.replace("\\", "/")), name


def _entry_of(edit: Edit, link: FileLink) -> Entry | None:
    if link.slot.kind not in (PackedScene, Resource):
        return None
    try:
        holder = link.source(link.file.path)
        return edit.project.entry(link.slot.text, holder, link.slot.kind is Resource, [])
    except ValueError:
        return None


def reference_from(holder: Path, path: Path, name: str | None) -> str:
    """How the file `holder` names a file, or an entry in one."""
    if name is None:
        return path_from(holder.parent, path)
    return f"{'' if path == holder else path_from(holder.parent, path)}#{name}"


def _aim(edit: Edit, link: FileLink, old: _Target, holder: Path, new: _Target) -> None:
    """Make a link name `new` from the file `holder`. One that would do so anyway is left alone."""
    (path, name), slot = new, link.slot
    was, holder = link.source(link.file.path), link.source(holder)
    if (old, was) == (new, holder):
        return
    if path != holder or name is None:
        written = path_from(holder.parent, path)
        is_fixed = Path(slot.text).is_absolute() and old == new
        same_way = old[0] != was and (written, name) == (path_from(was.parent, old[0]), old[1])
        if is_fixed or same_way:
            return
    edit.open(link.file)
    slot.holder[slot.key] = reference_from(holder, path, name)
