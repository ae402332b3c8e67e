"""Everything in a project that holds a path to a node, and rewriting it."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator
from functools import cached_property, reduce
from operator import getitem
from typing import Any, NamedTuple

from framework.core.errors import RaytreeError
from framework.core.node_path import NodePath
from framework.core.paths import owner_of
from framework.core.resource import Resource
from framework.scene.blueprint import Unknown
from framework.scene.document import Entry
from framework.scene.editing.outline import Spot, put_property, steps_of
from framework.scene.editing.slots import (
    UNKNOWN,
    Slot,
    members,
    property_slots,
    resource_slots,
    slots_of,
)
from framework.scene.editing.workspace import Edit
from framework.scene.json_file import JsonFile
from framework.scene.problems import Finding, Place

OVERRIDE, CONNECTION = "overrides", "connections"


class Link(NamedTuple):
    """One path as one scene or set sees it. A scene that is used twice gives two for a slot."""

    start: Spot
    subject: str  # a property's name, OVERRIDE or CONNECTION
    file: JsonFile | None  # None for a class's default
    slot: Slot  # of an override, the path is the key
    settings: dict[str, Any]  # the object that holds the property
    trail: list[Spot | None]  # the node that each step names; None for "." and ".."
    top: Spot | None  # the highest node on the way, if the whole path leads somewhere

    @property
    def path(self) -> str:
        return str(self.slot.key) if self.subject == OVERRIDE else self.slot.text

    def finding(self, message: str) -> Finding:
        if self.file is None:
            return Finding(self.start.draft.place, message)
        return Finding(
            Place(self.file, self.slot.holder, (self.slot.key,), self.subject == OVERRIDE), message
        )


class NodeLinks:
    """The links in every scene, set and autoload of a project."""

    def __init__(self, edit: Edit) -> None:
        self._edit, self._project = edit, edit.project
        project = edit.project
        self._autoloads = {n: Spot(project.autoload(n).value) for n in project.settings.autoload}
        entries = [e for each in edit.documents() for e in each.entries.values()]
        self.roots: dict[Entry, Spot] = {
            entry: Spot(blueprint)
            for entry in entries
            if entry.kind != "resource" and (blueprint := project.compile(entry).value)
        }
        self.links: list[Link] = []
        self.untyped: list[tuple[JsonFile, Slot]] = []  # strings of classes that cannot be read
        for root in (*self.roots.values(), *self._autoloads.values()):
            for spot in root.forgotten_with(self).branch():
                self._gather(spot, root)

    def _gather(self, spot: Spot, root: Spot) -> None:
        def add(subject: str, file: JsonFile | None, slot: Slot, settings: Any = None) -> None:
            path = str(slot.key) if subject == OVERRIDE else slot.text
            if path:
                trail, top = self._follow(spot, path, root)
                self.links.append(Link(spot, subject, file, slot, settings, trail, top))

        draft = spot.draft
        for wire in draft.wires:
            *way, index = wire.place.steps
            item = reduce(getitem, way, wire.place.container), index  # type: ignore[arg-type]
            for end, was_read in (("from", wire.source), ("to", wire.target)):
                if was_read:
                    add(CONNECTION, wire.place.file, Slot(wire.place.value(), end, NodePath, item))
            if wire.args:  # such as the name of a state
                args = slots_of(self._project, wire.place.value(), "args", None)
                self.untyped += [(wire.place.file, slot) for slot in args]
        if draft.sources:
            for path, values in (overrides := members(spot.raw.get("overrides"))).items():
                if isinstance(values, dict):
                    add(OVERRIDE, spot.file, Slot(overrides, path, NodePath, (overrides, path)))
        if draft.kind.cls is Unknown:
            raw = members(spot.raw.get("properties"))
            self.untyped += [(spot.file, s) for s in property_slots(self._project, raw, None)]
        for name in draft.kind.paths:
            known = draft.kind.declared.properties[name]
            file, settings = spot.setting(name) or (None, {name: _written(known.default)})
            found = slots_of(self._project, settings, name, known.hint)
            for holder, slot in self._paths_among(found, file, set()):
                add(name, holder, slot, settings)

    def _paths_among(
        self, slots: Iterator[Slot], file: JsonFile | None, seen: set[Entry]
    ) -> Iterator[tuple[JsonFile | None, Slot]]:
        for slot in slots:
            if slot.kind is NodePath:
                yield file, slot
            elif slot.kind == UNKNOWN and file is not None:
                self.untyped.append((file, slot))
            elif slot.kind is Resource and file is not None:
                try:
                    entry = self._project.entry(slot.text, file.path, True, [])
                except ValueError:
                    continue
                if entry not in seen:
                    seen.add(entry)
                    inner = resource_slots(self._project, members(entry.raw), Resource)
                    yield from self._paths_among(inner, entry.document.file, seen)

    def _follow(self, start: Spot, path: str, root: Spot) -> tuple[list[Spot | None], Spot | None]:
        steps, trail = steps_of(path), list[Spot | None]()
        spot: Spot | None = start  # None is /root
        top, beside = start, self._autoloads
        if steps[:2] == ["", "root"]:
            spot, top, trail, beside = None, root, [None, None], {root.name: root} | beside
        for step in steps[len(trail) :]:
            if step in ("", "."):
                trail.append(None)
            elif step == ".." and spot is not None:
                top = (spot.parent or top) if spot is top else top
                spot = spot.parent
                trail.append(None)
            elif found := beside.get(step) if spot is None else spot.child(step):
                if spot is not None and step != found.name and spot not in found.lineage()[:-1]:
                    top = min(top, owner_of(spot), key=lambda each: len(each.lineage()))
                trail.append(spot := found)
            else:
                return trail, None
        return trail, top

    def rewrite(self, new_path: Callable[[Link], str | None]) -> None:
        """Give each link its new path, or drop it for None.

        A scene that is used in several places keeps its own path if they disagree; the instances
        that need another then get it as a property or an override.
        """
        votes: dict[tuple[int, str | int], list[tuple[Link, str | None]]] = {}
        for link in self.links:
            if (path := new_path(link)) != link.path or link.top is not None:
                votes.setdefault((id(link.slot.holder), link.slot.key), []).append((link, path))
        changes = _Changes()
        own: dict[tuple[Spot, str], list[tuple[Link, str | None]]] = {}
        for voters in votes.values():
            link, path = voters[0]
            if link.file is not None and all(other == path for _, other in voters):
                if path != link.path:
                    self._edit.open(link.file)
                    changes.add(link.slot, path, link.subject == OVERRIDE)
                continue
            for link, path in voters:
                if path != link.path and link.settings is not None:
                    own.setdefault((link.start, link.subject), []).append((link, path))
        for (spot, name), wanted in own.items():
            self._set_on_instance(spot, name, new_path, wanted[0][0])
        changes.make()

    def _set_on_instance(
        self, spot: Spot, name: str, new_path: Callable[[Link], str | None], link: Link
    ) -> None:
        lineage = spot.lineage()
        below = lineage[lineage.index(link.top) + 1 :] if link.top in lineage else lineage
        owner = next((each for each in below if "instance" in each.raw), spot)
        if not owner.raw:
            return  # a set cannot override, so the check will name the conflict
        copies: dict[int, Any] = {}
        settings = copy.deepcopy(link.settings, copies)
        changes = _Changes()
        for each in self._by_property[spot, name]:
            if id(each.slot.holder) in copies:
                holder, key, kind, item = each.slot
                item = item and (copies[id(item[0])], item[1])
                changes.add(Slot(copies[id(holder)], key, kind, item), new_path(each), False)
        changes.make()
        self._edit.open(owner.file)
        inside = "" if owner is spot else owner.path_to(spot)
        put_property(owner.raw, inside, name, settings.get(name, ""))

    @cached_property
    def _by_property(self) -> dict[tuple[Spot, str], list[Link]]:
        index: dict[tuple[Spot, str], list[Link]] = {}
        for link in self.links:
            index.setdefault((link.start, link.subject), []).append(link)
        return index


def _written(default: Any) -> Any:
    """The paths in a class's default, as a file would hold them."""
    if isinstance(default, list):
        return list(map(_written, default))
    if isinstance(default, dict):
        return {key: _written(item) for key, item in default.items()}
    return str(default) if isinstance(default, NodePath) else None


class _Changes:
    """Collects changes to slots, so that dropping one does not shift the next."""

    def __init__(self) -> None:
        self._dropped: dict[int, tuple[Any, set[Any]]] = {}
        self._keys: dict[int, tuple[Any, dict[Any, str]]] = {}

    def add(self, slot: Slot, path: str | None, is_key: bool) -> None:
        if path is None:
            holder, key = slot.item or (slot.holder, slot.key)
            self._dropped.setdefault(id(holder), (holder, set()))[1].add(key)
        elif is_key:
            self._keys.setdefault(id(slot.holder), (slot.holder, {}))[1][slot.key] = path
        else:
            slot.holder[slot.key] = path

    def make(self) -> None:
        for holder, keys in self._dropped.values():
            for key in sorted(keys, reverse=True):
                del holder[key]
        for holder, names in self._keys.values():
            rename_keys(holder, names)


def rename_keys(holder: dict[str, Any], names: dict[str, str]) -> None:
    """In place and in order."""
    renamed = {names.get(key, key): value for key, value in holder.items()}
    if len(renamed) < len(holder):
        taken = next(new for new in names.values() if new in holder and new not in names)
        raise RaytreeError(f'Nothing was changed: there is already an override for "{taken}"')
    holder.clear()
    holder.update(renamed)
