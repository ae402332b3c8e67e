"""Making a scene of a branch, and leaving an instance in its place."""

from __future__ import annotations

from typing import Any

from framework.core.node_path import NodePath
from framework.editor import operations
from framework.editor.rebasing import rebase_branch
from framework.editor.session import Session
from framework.scene.catalogue import split_reference
from framework.scene.document import Entry
from framework.scene.editing.moving import reference_from
from framework.scene.editing.outline import Home, Spot, put_property
from framework.scene.editing.slots import items, members, slots_of
from framework.scene.editing.workspace import Edit

_PLACEMENT = ("position", "rotation", "scale")


def save_branch(session: Session, node: str, reference: str) -> None:
    """To `file.json` or `file.json#name` from the root, or to `#name` in the node's own file.

    The instance keeps the node's placement and the paths that lead out of the branch, so the new
    scene stands by itself and the old one plays as before.
    """
    written, name = split_reference(reference)
    with session.edit(f"Save {session.spot(node).name} as a scene") as edit:
        home = operations.own_home(session, node, "saved as a scene")
        holder, spot, raw = home.file.path, home.spot, home.raw
        path = holder if name and not written else operations.scene_file(session, written)
        name = name or path.stem
        instance: dict[str, Any] = {"instance": reference_from(holder, path, name)}
        instance["name"] = spot.name
        edit.open(home.file)
        for key in _PLACEMENT:
            if key in members(raw.get("properties")):
                put_property(instance, "", key, raw["properties"].pop(key))
        _leave_outward_paths(edit, session.entry, spot, instance)
        scene = {key: value for key, value in raw.items() if value != {}} | {"name": spot.name}
        if wires := _take_inner_wires(home):
            scene["connections"] = wires
        rebase_branch(edit.project, scene, holder, path)
        raw.clear()
        raw.update(instance)
        operations.store(edit, path, name, scene)


def _leave_outward_paths(edit: Edit, entry: Entry, top: Spot, instance: dict[str, Any]) -> None:
    inside = set(top.branch())
    for spot in top.branch():
        for name in spot.draft.kind.paths:
            known, setting = spot.draft.kind.declared.properties[name], spot.setting(name)
            if setting is None or setting[0] is not top.file:
                continue
            value = setting[1][name]
            slots = slots_of(edit.project, [value], 0, known.hint)
            paths = [s.text for s in slots if s.kind is NodePath and not s.text.startswith("/")]
            leads_out = any(spot.at(path) not in inside for path in paths)
            if leads_out and Home(edit.project, entry, spot).unset(name):
                put_property(instance, "" if spot is top else top.path_to(spot), name, value)


def _take_inner_wires(home: Home) -> list[dict[str, Any]]:
    inside, kept, taken = set(home.spot.branch()), [], []
    for wire in items(home.entry.raw.get("connections")):
        ends = {end: home.root.at(str(members(wire).get(end, ".."))) for end in ("from", "to")}
        if inside.issuperset(ends.values()):
            taken.append(wire | {end: home.spot.path_to(s) for end, s in ends.items() if s})
        else:
            kept.append(wire)
    if taken:
        home.entry.raw["connections"] = kept
        if not kept:
            del home.entry.raw["connections"]
    return taken
