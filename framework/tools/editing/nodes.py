"""`add`, `set`, `remove`, `connect` and `rename`."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from typing import Any

from framework.core import registry
from framework.core.errors import RaytreeError, nearest, suggest
from framework.core.names import name_problem
from framework.scene.blueprint import Blueprint, Unknown
from framework.scene.catalogue import is_bare_name
from framework.scene.compiler import Compiler
from framework.scene.document import Entry
from framework.scene.editing import renaming
from framework.scene.editing.outline import Home, Spot, member
from framework.scene.editing.slots import items
from framework.scene.editing.workspace import Edit
from framework.scene.paths import LIBRARY_PREFIX
from framework.scene.problems import Place
from framework.tools.editing.arguments import parse_value, read_value, reference_for

Assignments = Mapping[str, str]  # values as they were typed

_OWN_KEYS = {"note": str, "groups": list[str]}  # these stand beside "properties"


def add(
    edit: Edit, entry: Entry, source: str, name: str | None, parent: str | None, values: Assignments
) -> None:
    home = parent_home(edit, entry, parent)
    assign(edit, add_child(edit, home, _source(edit, home, source), name), values)


def parent_home(edit: Edit, entry: Entry, parent: str | None) -> Home:
    """Where a new node goes. In a set, that is by default the first scene."""
    spot = edit.outline(entry)
    spot = spot if parent is None else spot.find(parent)
    while spot.children and spot.draft.kind.cls is not Unknown and _is_set(spot):
        spot = next(iter(spot.children.values()))
    home = Home(edit.project, entry, spot)
    if home.inside:
        raise RaytreeError(
            f'"{spot.path}" is inside an instance, which takes children only at its root; '
            f"add to {home.raw['instance']} itself"
        )
    return home


def _is_set(spot: Spot) -> bool:
    first = next(iter(spot.children.values()))
    return not spot.raw and first.draft.place.steps[:1] == ("sets",)


def _source(edit: Edit, home: Home, typed: str) -> dict[str, Any]:
    is_script = ":" in typed and is_bare_name(typed) and not typed.startswith(LIBRARY_PREFIX)
    if typed in registry.NODE_TYPES or is_script:
        return {"type": typed}
    try:
        return {"instance": reference_for(edit.project, home.file.path, typed, resource=False)}
    except RaytreeError:
        if typed[:1].isupper() or nearest(typed, registry.NODE_TYPES) == typed.title():
            return {"type": typed}  # which has the better message
        raise


def draft_of(edit: Edit, home: Home, raw: dict[str, Any]) -> Blueprint:
    """What a bare `type` or `instance` would be in a scene's file."""
    compiler = Compiler(edit.project, home.file)
    draft = compiler.node(raw, Place(home.file, raw), 2)
    if draft.kind.cls is Unknown:
        findings = edit.project.findings_of(compiler.result)
        raise RaytreeError(findings[0].message if findings else f"{raw} cannot be read")
    return Blueprint(draft)


def add_child(edit: Edit, parent: Home, raw: dict[str, Any], name: str | None) -> Home:
    """Append a node, and return its home."""
    if name is not None and (problem := name_problem(name)):
        raise RaytreeError(problem)
    raw |= {} if name is None else {"name": name}
    spot = Spot(draft_of(edit, parent, raw), parent.spot)
    if spot.name in parent.spot.children:
        raise RaytreeError(
            f'"{parent.spot.name}" already has a child named "{spot.name}"; '
            "choose another --name, or change that one with `raytree set`"
        )
    edit.open(parent.file)
    member(parent.raw, "children", list).append(raw)
    home = copy.copy(parent)
    home.spot, home.raw = spot, raw
    return home


def assign(edit: Edit, home: Home, values: Assignments) -> None:
    spot = home.spot
    known = spot.draft.kind.declared.properties

    def node_path(typed: str) -> str:
        """A path that leads nowhere from the node may be a name, or a path from the scene."""
        if not typed or typed.startswith(("/", ".")) or spot.at(typed):
            return typed
        root = spot.lineage()[0]
        return spot.path_to(root.find(typed)) if root.matches(typed) else typed

    for key, text in values.items():
        edit.open(home.file)
        if key in _OWN_KEYS and key not in known:
            if home.inside:
                raise RaytreeError(f'"{key}" cannot be overridden inside an instance')
            home.raw[key] = parse_value(text, _OWN_KEYS[key])
        elif key == "name":
            raise RaytreeError("a name is no property; use --name, or `raytree rename`")
        else:
            hint = known[key].hint if key in known else Any  # the check reports an unknown one
            home.put(key, read_value(edit.project, home.file.path, text, hint, node_path))


def set_values(
    edit: Edit, entry: Entry, node: str, values: Assignments, unset: Sequence[str] = ()
) -> None:
    home = Home(edit.project, entry, edit.outline(entry).find(node))
    known = home.spot.draft.kind.declared.properties
    for key in unset:
        edit.open(home.file)
        if key in _OWN_KEYS and key not in known and not home.inside:
            home.raw.pop(key, None)
        elif not home.unset(key) and key not in known:
            kind = home.spot.blueprint.cls.__name__
            raise RaytreeError(f'{kind} has no property "{key}"{suggest(key, known)}')
    assign(edit, home, values)


def remove(edit: Edit, entry: Entry, node: str, force: bool) -> None:
    renaming.remove_nodes(edit, entry, [edit.outline(entry).find(node)], force)


def rename(edit: Edit, entry: Entry, node: str, name: str) -> None:
    renaming.rename_node(edit, entry, edit.outline(entry).find(node), name)


def connect(
    edit: Edit, entry: Entry, source: str, target: str, signal: str | None, method: str | None
) -> None:
    """Add an activator to a listener; or, given a method, connect a signal to it."""
    root = edit.outline(entry)
    if not (root.matches(source) and root.matches(target)):
        if len(sets := edit.project.sets_listing(entry)) == 1:
            own, entry = root, sets[0]
            root = edit.outline(entry)
            within = next(s for s in root.children.values() if s.draft.scene == own.draft.scene)
            source, target = (
                f"{within.name}/{own.find(end).path}" if own.matches(end) else end
                for end in (source, target)
            )
    activator, home = root.find(source), Home(edit.project, entry, root.find(target))
    edit.open(home.file)
    if method is not None:
        wire = {"from": home.root.path_to(activator), "signal": signal or "changed"}
        wire |= {"to": home.root.path_to(home.spot), "method": method}
        if wire not in (wires := member(home.entry.raw, "connections", list)):
            wires.append(wire)
        return
    listener = home.spot
    if (known := listener.draft.kind.declared.properties.get("activators")) is None:
        swapped = "activators" in activator.draft.kind.declared.properties
        raise RaytreeError(
            f'"{listener.name}" is a {listener.blueprint.cls.__name__}, which has no "activators"; '
            + ("name the activator first" if swapped else "use --method to call a method of it")
        )
    setting = listener.setting("activators")
    paths = items(setting[1]["activators"] if setting else known.default)
    if not any(isinstance(path, str) and listener.at(path) is activator for path in paths):
        home.put("activators", [*paths, listener.path_to(activator)])
