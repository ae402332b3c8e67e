"""Adding, copying, renaming and removing nodes. Each function is one step of a session."""

from __future__ import annotations

import copy
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from framework.core.errors import RaytreeError
from framework.core.files import shown
from framework.core.names import name_problem, numbered
from framework.core.node_path import NodePath
from framework.core.transform import IDENTITY, Transform2D
from framework.core.vector import Pair, Vec2
from framework.editor.node_paths import (
    child_path,
    counted,
    moved_path,
    parent_path,
    path_between,
    topmost,
)
from framework.editor.numbers import tidy
from framework.editor.rebasing import rebase_branch
from framework.editor.session import Session
from framework.scene.catalogue import split_reference
from framework.scene.editing import renaming
from framework.scene.editing.file_links import node_slots
from framework.scene.editing.moving import add_entry
from framework.scene.editing.outline import Home, Spot, member, put_property, steps_of
from framework.scene.editing.slots import Slot, items, members
from framework.scene.editing.workspace import Edit
from framework.scene.letter_case import as_spelled, folded
from framework.scene.limits import FORMAT
from framework.scene.paths import PROJECT_FILE, absolute, is_json
from framework.scene.writer import dumps
from framework.tools.editing import nodes


def default_parent(session: Session) -> str:
    """Where new nodes go: the root of the selection's scene, or of the first that is free."""
    root = session.spot(".")
    if session.entry.kind != "set":
        return "."
    names = [path.partition("/")[0] for path in session.selection[-1:]] + list(root.children)
    for name in names:
        if name != "." and name not in session.locked | session.hidden:
            return name
    raise RaytreeError("every scene of this set is hidden or locked")


def new_scene(session: Session, reference: str) -> None:
    """Start `file.json` or `file.json#name`, from the project's root, and open it."""
    written, name = split_reference(reference)
    path = scene_file(session, written)
    name = name or path.stem
    with session.edit(f"Start {name}") as edit:
        raw = {"type": "Node2D"} | ({} if name_problem(name) else {"name": name})
        store(edit, path, name, raw)
    session.open(session.project.document(path).entries[name])


def scene_file(session: Session, written: str) -> Path:
    path = absolute(session.project.root / written.replace("\\", "/"))
    path = path if is_json(path) else path.with_name(f"{path.name}.json")
    if not written.strip() or not path.is_relative_to(session.project.root):
        raise RaytreeError("name a file in the project, such as levels/hall.json")
    if folded(path.name) == PROJECT_FILE:
        raise RaytreeError(f"{PROJECT_FILE} holds the project's settings; choose another name")
    return as_spelled(path, session.project.folders)


def store(edit: Edit, path: Path, name: str, raw: dict[str, Any], section: str = "scenes") -> None:
    """Add a scene or resource to a file, which is made if it is missing."""
    if name in ("", "note") or "#" in name:
        raise RaytreeError(f'"{name}" cannot be the name of a {section.removesuffix("s")}')
    if edit.project.folders.entry(path.parent, path.name) is None and not path.exists():
        edit.write(path, dumps({"format": FORMAT, section: {name: raw}}).encode())
    elif name in (document := edit.project.document(path)).entries:
        raise RaytreeError(f'{shown(path)} already has a "{name}"')
    else:
        add_entry(edit, document, section, name, raw)


def add(
    session: Session,
    source: str,
    parent: str | None = None,
    at: Pair | None = None,
    properties: Mapping[str, Any] = {},
    name: str | None = None,
) -> str:
    """Add and select a node of a type, or an instance of a scene by its reference from the root.

    `at` is in the world. Returns the node's path.
    """
    raw: dict[str, Any] = {"instance" if "#" in source or ".json" in source else "type": source}
    raw |= {"name": name} if name else {}
    raw |= {"properties": copy.deepcopy(dict(properties))} if properties else {}
    label = f"Add {name or source.rpartition('#')[2].rpartition(':')[2]}"
    return insert(session, [raw], parent or default_parent(session), label, at)[0]


def insert(
    session: Session, raws: list[dict[str, Any]], parent: str, label: str, at: Pair | None = None
) -> list[str]:
    """Add nodes whose files are named from the root. They move together, the first to `at`."""
    with session.edit(label) as edit:
        home = parent_home(session, edit, parent)
        taken = set(home.spot.children)
        paths, shift, names = [], None, {}
        for raw in raws:
            rebase_branch(edit.project, raw, edit.project.root / PROJECT_FILE, home.file.path)
            spot = _spot_of(edit, home, raw)
            if at is not None and (not spot or "position" in spot.draft.kind.declared.properties):
                was = Vec2.ZERO
                with suppress(ValueError):
                    was = Vec2.from_data(members(raw.get("properties")).get("position"))
                if shift is None:
                    shift = pose_of(session, parent).affine_inverse().xform(at) - was
                put_property(raw, "", "position", tidy(was + shift))
            wanted = spot.name if spot else raw["name"]
            names[wanted] = _append(edit, home, raw, spot, taken)
            paths.append(child_path(home.spot.path, names[wanted]))
        for raw in raws:
            _follow_names(edit, raw, home.file.path, names, "../")
    session.select(paths)
    return paths


def _spot_of(edit: Edit, home: Home, raw: dict[str, Any]) -> Spot | None:
    """None for a named placeholder, which can be pasted like any other node."""
    if "name" in raw and (not isinstance(raw["name"], str) or name_problem(raw["name"])):
        raise RaytreeError(f"{json.dumps(raw['name'])} cannot be the name of a node")
    try:
        spot = Spot(nodes.draft_of(edit, home, raw))
    except RaytreeError:
        if "name" in raw:
            return None
        raise
    _refuse_cycle(edit, home, raw)
    return spot


def _follow_names(edit: Edit, raw: Any, holder: Path, names: Mapping[str, str], up: str) -> None:
    """Keep nodes that arrive together wired to each other, under their new names."""
    for inside, slot in _node_paths(edit, raw, holder):
        if slot.text.startswith(out := up + "../" * len(inside)):
            slot.holder[slot.key] = out + moved_path(slot.text.removeprefix(out), names)
    for child in items(raw.get("children")):
        _follow_names(edit, members(child), holder, names, f"../{up}")


def _node_paths(edit: Edit, raw: Any, holder: Path) -> Iterator[tuple[list[str], Slot]]:
    """Those in a node's object, each with the steps to the part of an instance that it is on."""
    views = [("", {**raw, "overrides": {}})] + [
        (path, {"instance": raw.get("instance"), "overrides": {path: values}})
        for path, values in members(raw.get("overrides")).items()
    ]
    for path, view in views:
        inside = [step for step in steps_of(path) if step not in ("", ".")]
        slots = node_slots(edit.project, holder, view)
        yield from ((inside, slot) for slot in slots if slot.kind is NodePath)


def parent_home(session: Session, edit: Edit, parent: str) -> Home:
    return session.home_to_change(nodes.parent_home(edit, session.entry, parent).spot.path)


def _refuse_cycle(edit: Edit, home: Home, raw: dict[str, Any]) -> None:
    if "instance" in raw:
        entry = edit.project.entry(raw["instance"], home.file.path, False, [])
        if home.entry in (entry, *edit.project.needs(edit.project.compile(entry))):
            raise RaytreeError(f'"{home.entry.name}" cannot hold an instance of itself')


def _append(edit: Edit, parent: Home, raw: Any, spot: Spot | None, taken: set[str]) -> str:
    """Add a last child under a free name, and return that."""
    name = numbered(spot.name if spot else raw["name"], taken)
    taken.add(name)
    renaming.write_name(raw, name)
    edit.open(parent.file)
    member(parent.raw, "children", list).append(raw)
    return name


def pose_of(session: Session, path: str) -> Transform2D:
    """The transform that a node passes on to its children."""
    pose: Transform2D = getattr(session.node(path), "global_transform", IDENTITY)
    return pose if pose.determinant() else IDENTITY


def own_home(session: Session, path: str, verb: str) -> Home:
    """Refuses a root, and a node inside an instance."""
    home = session.home_to_change(path)
    if home.spot is home.root or home.inside:
        what = f"comes from the instance {home.raw['instance']}" if home.inside else "is a root"
        raise RaytreeError(f'"{home.spot.name}" {what}, so it cannot be {verb} here')
    return home


def duplicate(session: Session, paths: Iterable[str]) -> None:
    """Copies that were wired to each other are wired to each other's copies."""
    paths, copies = topmost(paths), {}
    with session.edit(counted("Duplicate", paths)) as edit:
        taken: dict[Spot, set[str]] = {}
        made = []
        for path in paths:
            home = own_home(session, path, "duplicated")
            above = home.spot.lineage()[-2]
            parent, raw = session.home(above.path), copy.deepcopy(home.raw)
            if above not in taken:
                taken[above] = set(above.children)
            name = _append(edit, parent, raw, home.spot, taken[above])
            copies[path] = child_path(above.path, name)
            made.append((home, raw))
        for home, raw in made:
            _rewire(edit, home.spot, raw, home.file.path, copies)
    session.select(copies.values())


def _rewire(edit: Edit, spot: Spot, raw: Any, holder: Path, moves: Mapping[str, str]) -> None:
    """Mend the paths in a copy of a node's object, for its and their targets' new places."""
    for inside, slot in _node_paths(edit, raw, holder):
        if slot.text[:1] not in "/%" and (start := spot.at("/".join(inside))):
            if target := start.at(slot.text):
                slot.holder[slot.key] = path_between(
                    moved_path(start.path, moves), moved_path(target.path, moves)
                )
    children = items(raw.get("children"))
    for child, own in zip(reversed(spot.children.values()), reversed(children), strict=False):
        _rewire(edit, child, members(own), holder, moves)


def copied(session: Session, paths: Iterable[str]) -> str:
    """Nodes as text for the clipboard: their objects, with their files named from the root."""
    edit, raws = session.files.begin(), []
    for path in topmost(paths):
        if (home := session.home(path)).inside:
            raise RaytreeError(f'"{home.spot.name}" is part of an instance; copy that instead')
        raws.append(raw := copy.deepcopy(home.raw))
        raw.pop("connections", None)
        renaming.write_name(raw, home.spot.name)
        rebase_branch(edit.project, raw, home.file.path, edit.project.root / PROJECT_FILE)
    return json.dumps(raws, ensure_ascii=False)


def paste(session: Session, text: str, at: Pair | None = None) -> None:
    try:
        raws = json.loads(text)
        json.dumps(raws, ensure_ascii=False, allow_nan=False).encode()  # as saving will
    except (ValueError, RecursionError):
        raws = None
    raws = [raws] if isinstance(raws, dict) else items(raws)
    if not raws or not all(members(raw).keys() & {"type", "instance"} for raw in raws):
        raise RaytreeError("the clipboard holds no nodes")
    insert(session, raws, default_parent(session), "Paste", at)


def remove(session: Session, paths: Iterable[str]) -> None:
    """Remove nodes, and drop the paths and connections that lead to them."""
    paths = topmost(paths)
    with session.edit(counted("Delete", paths)) as edit:
        spots = [own_home(session, path, "deleted").spot for path in paths]
        renaming.remove_nodes(edit, session.entry, spots, with_references=True)


def rename(session: Session, path: str, name: str) -> None:
    is_selected = path in session.selection
    with session.edit(f"Rename {session.spot(path).name}") as edit:
        renaming.rename_node(edit, session.entry, session.home_to_change(path).spot, name)
    if is_selected and path != ".":
        session.select([*session.selection, child_path(parent_path(path), name)])
