"""`ninetile` and `waterfall`: add a box, or change just what is named of the one that is there."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from framework.core import registry
from framework.core.errors import RaytreeError
from framework.core.files import shown
from framework.run.outputs import check_output
from framework.scene.document import Entry
from framework.scene.editing.outline import Home, Spot
from framework.scene.editing.slots import members
from framework.scene.editing.workspace import Edit
from framework.tools.editing import nodes
from framework.tools.editing.arguments import reference_for
from framework.tools.editing.session import Outcome, Session, run

_WATER = "raytree:waterfalls.json#water"


@dataclass
class Box:
    """What both commands take."""

    reference: str
    name: str
    parent: str | None
    values: nodes.Assignments
    preview: Path | None
    dry_run: bool


def ninetile(box: Box, style: str | None, on: Sequence[str], off: Sequence[str]) -> Outcome:
    def change(edit: Edit, entry: Entry) -> Home:
        home = _existing(edit, entry, box, "NineTile") or nodes.add_child(
            edit, nodes.parent_home(edit, entry, box.parent), {"type": "NineTile"}, box.name
        )
        restyle(edit, home, style, on, off)
        return home

    return _run(box, change)


def restyle(
    edit: Edit, home: Home, style: str | None, on: Sequence[str], off: Sequence[str]
) -> None:
    """Give a nine-tile another style, or none, and switch some of its extras."""
    setting = home.spot.setting("extras")
    before = members(setting and setting[1]["extras"])
    extras = dict(before)
    edit.open(home.file)
    if style is not None:
        reference = reference_for(edit.project, home.file.path, style, True, "styles.json")
        home.put("style", reference)
        offered = _extras_of(edit, home, reference)
        if lacking := [name for name in extras if offered is not None and name not in offered]:
            edit.notes.append(f"The new style lacks these extras: {', '.join(lacking)}.")
            extras = {name: value for name, value in extras.items() if name not in lacking}
    extras |= dict.fromkeys(on, True) | dict.fromkeys(off, False)
    if extras != before:
        home.put("extras", extras)


def _extras_of(edit: Edit, home: Home, reference: str) -> Any:
    try:
        entry = edit.project.entry(reference, home.file.path, True, [])
    except ValueError:
        return None  # the check says why
    return getattr(edit.project.compile(entry).value, "extras", None)


def waterfall(box: Box, kind: str | None, to_floor: bool) -> Outcome:
    def change(edit: Edit, entry: Entry) -> Home:
        found = _existing(edit, entry, box, "Waterfall")
        if not found:
            home = nodes.parent_home(edit, entry, box.parent)
            reference, _ = _kind_named(edit, home, _WATER if kind is None else kind)
            return nodes.add_child(edit, home, {"instance": reference}, box.name)
        if kind is not None:
            swap_kind(edit, found, kind)
        return found

    return _run(box, change, to_floor)


def _kind_named(edit: Edit, home: Home, kind: str) -> tuple[str, Spot]:
    reference = reference_for(edit.project, home.file.path, kind, False, "waterfalls.json")
    new = Spot(nodes.draft_of(edit, home, {"instance": reference}), home.spot.parent)
    if not _is_a(new, "Waterfall"):
        root = new.blueprint.cls.__name__
        raise RaytreeError(f'the root of a kind is a Waterfall, and that of "{kind}" is a {root}')
    return reference, new


def swap_kind(edit: Edit, home: Home, kind: str) -> None:
    """Make a waterfall an instance of another scene, keeping what that can take."""
    reference, new = _kind_named(edit, home, kind)
    if new.draft.scene != home.spot.draft.scene or "instance" not in home.raw:
        _swap(edit, home, reference, new)


def _swap(edit: Edit, home: Home, reference: str, new: Spot) -> None:
    old, raw = home.spot, home.raw
    if home.inside:
        raise RaytreeError(
            f'"{old.path}" is inside an instance; change its kind in {raw["instance"]}'
        )
    edit.open(home.file)
    edit.renames = True
    for name in ("position", "size", "activators"):  # which the old kind may have supplied
        was, would_be = _value_of(old, name), _value_of(new, name)
        if name not in members(raw.get("properties")) and was != would_be:
            if was or name != "activators":
                home.put(name, list(was))
    lacking = _drop_unknown(members(raw.get("properties")), new, "")
    for path, values in list(members(raw.get("overrides")).items()):
        if isinstance(values, dict):
            lacking += _drop_unknown(values, new.at(path), f"{path}:")
            if not values:
                del raw["overrides"][path]
    dropped = ("type", "instance", "name")
    rest = {key: value for key, value in raw.items() if key not in dropped and value != {}}
    named = {"name": old.name} if "name" in raw or old is not home.root else {}
    raw.clear()
    raw.update({"instance": reference} | named | rest)
    home.spot, new.name = new, old.name
    if lacking:
        edit.notes.append(f"The new kind lacks these, so they were dropped: {', '.join(lacking)}.")


def _value_of(spot: Spot, name: str) -> Any:
    kind = spot.draft.kind
    known = kind.declared.properties[name]
    return spot.draft.values.get(name if kind.constructs else known.storage, known.default)


def _drop_unknown(values: dict[str, Any], spot: Spot | None, prefix: str) -> list[str]:
    known = {"note", *spot.draft.kind.declared.properties} if spot else set()
    unknown = [name for name in values if name not in known]
    for name in unknown:
        del values[name]
    return [prefix + name for name in unknown]


def _is_a(spot: Spot, kind: str) -> bool:
    return issubclass(spot.blueprint.cls, registry.lookup(kind))


def _existing(edit: Edit, entry: Entry, box: Box, kind: str) -> Home | None:
    root = edit.outline(entry)
    if box.parent is None:
        named = root.matches(box.name)
    else:
        named = list(filter(None, [root.find(box.parent).at(box.name)]))
    if len(found := [spot for spot in named if _is_a(spot, kind)]) > 1:
        choices = ", ".join(spot.path for spot in found[:8])
        raise RaytreeError(f'more than one {kind} is named "{box.name}"; choose from {choices}')
    if found:
        return Home(edit.project, entry, found[0])
    if taken := nodes.parent_home(edit, entry, box.parent).spot.children.get(box.name):
        other = taken.blueprint.cls.__name__
        raise RaytreeError(f'"{box.name}" is a {other}, not a {kind}; choose another --name')
    return None


def _run(box: Box, change: Callable[[Edit, Entry], Home], to_floor: bool = False) -> Outcome:
    def work(session: Session) -> None:
        if box.preview is not None:
            check_output(box.preview)
        session.open_scene(box.reference, create=True)
        workspace = session.workspace
        with workspace.edit() as edit:
            home = change(edit, session.scene_in(edit.project))
            path = home.spot.path
            nodes.assign(edit, home, box.values)
        if to_floor:
            from framework.tools.editing.floor import size_to_floor

            with workspace.edit() as edit:
                entry = session.scene_in(edit.project)
                home = Home(edit.project, entry, edit.outline(entry).find(path))
                size = size_to_floor(edit.project, entry, path)
                edit.open(home.file)
                home.put("size", list(size))
        if box.preview is not None:
            from framework.tools.rendering import render

            project = workspace.project
            render(project.packed(session.scene_in(project)), box.preview, None, False)
            workspace.notes.append(f"Drew {shown(box.preview)}.")

    return run(work, box.dry_run)
