"""`Spot`: a node of a compiled scene, and where its files say what about it."""

from __future__ import annotations

import weakref
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from framework.core.errors import RaytreeError
from framework.core.paths import between, own_nodes, scenes_to_search
from framework.scene.blueprint import Blueprint, Draft
from framework.scene.document import Entry
from framework.scene.editing.slots import members
from framework.scene.json_file import JsonFile
from framework.scene.problems import SceneError
from framework.scene.spelling import Names

if TYPE_CHECKING:
    from framework.scene.project import Project


class Spot:
    """One node in one scene or set, with its instances expanded."""

    # As a node has them, for the rules of `%Name`.
    _parent_ = property(lambda self: self.parent)
    _children_ = property(lambda self: self.children.values())
    _scene_file_path_ = property(lambda self: self.draft.scene)
    _is_added_ = property(lambda self: self.draft.is_added)

    def __init__(self, blueprint: Blueprint, parent: Spot | None = None) -> None:
        self.blueprint, self.parent = blueprint, parent
        self.name = blueprint.name

    @classmethod
    def root_of(cls, project: Project, entry: Entry) -> Spot:
        compiled = project.compile(entry)
        if compiled.value is None:
            raise SceneError(project.findings_of(compiled))
        return cls(compiled.value)

    @property
    def draft(self) -> Draft:
        return self.blueprint.draft

    @cached_property
    def children(self) -> dict[str, Spot]:
        return {child.name: Spot(child, self) for child in self.blueprint.children}

    @property
    def raw(self) -> Any:
        """The object that puts the node here; for a set and its members, an empty one."""
        return self.draft.place.value()

    @property
    def file(self) -> JsonFile:
        return self.draft.place.file

    def lineage(self) -> list[Spot]:
        """From the root down to this node."""
        spots = [self]
        while (parent := spots[-1].parent) is not None:
            spots.append(parent)
        return spots[::-1]

    def branch(self) -> Iterator[Spot]:
        stack = [self]
        while stack:
            yield (spot := stack.pop())
            if spot.blueprint.children:
                stack += reversed(spot.children.values())

    def forget_branch(self) -> None:
        """Cut the cycles between parents and children, which only the collector could free."""
        spots = [self]
        for spot in spots:  # which grows by their children
            if spot.blueprint.children:
                vars(spot).pop("_own_nodes", None)
                spots += vars(spot).pop("children", {}).values()

    def forgotten_with(self, owner: object) -> Spot:
        """This spot, whose branch is forgotten when the owner goes."""
        weakref.finalize(owner, self.forget_branch)
        return self

    @property
    def path(self) -> str:
        return self.lineage()[0].path_to(self)

    def path_to(self, other: Spot) -> str:
        return between([s.name for s in self.lineage()], [s.name for s in other.lineage()])

    def at(self, path: str) -> Spot | None:
        """The node at a relative path."""
        spot: Spot | None = self
        for step in steps_of(path):
            if spot is not None and step not in ("", "."):
                spot = spot.parent if step == ".." else spot.child(step)
        return spot

    def child(self, step: str) -> Spot | None:
        """The child of that name, or the node that `%Name` means here, as `get_node` has it."""
        if step in self.children or not step.startswith("%"):
            return self.children.get(step)
        for root in scenes_to_search(self):
            if found := root._own_nodes.get(step[1:]):
                return found[0] if len(found) == 1 else None
        return None

    @cached_property
    def _own_nodes(self) -> dict[str, list[Spot]]:
        named: dict[str, list[Spot]] = {}
        for spot in own_nodes(self):
            named.setdefault(spot.name, []).append(spot)
        return named

    def matches(self, written: str) -> list[Spot]:
        """The node at a path from here, or else all whose paths end with it."""
        if written and (found := self.at(written)):
            return [found]
        steps = [step for step in steps_of(written.removeprefix("/root/")) if step]
        return [
            spot
            for spot in self.branch()
            if [spot.name] == steps[-1:]
            and [s.name for s in spot.lineage()[-len(steps) :]] == steps
        ]

    def find(self, written: str) -> Spot:
        """The one node that a path or a name means."""
        if len(found := self.matches(written)) == 1:
            return found[0]
        if found:
            choices = ", ".join(spot.path for spot in found[:8]) + ", ..." * (len(found) > 8)
            raise RaytreeError(f'more than one node is named "{written}"; choose from {choices}')
        by_name = {spot.name: spot for spot in self.branch() if "/" not in spot.name}
        names, last = Names(by_name), steps_of(written)[-1]
        meant = names.nearest(last)
        hint = f'; did you mean "{by_name[meant].path}"?' if meant else names.suggest(last)
        raise RaytreeError(f'{self.draft.scene} has no node "{written}"{hint}')

    def setting(self, name: str) -> tuple[JsonFile, dict[str, Any]] | None:
        """The file and the `properties` object that have the last word on a property."""
        for place in reversed(self.draft.places):
            if name in (raw := place.value()):
                return place.file, raw
        return None


def steps_of(path: str) -> list[str]:
    return path.replace("\\", "/").split("/")


class Home:
    """Where a node is edited: the scene that holds it, and that scene's nearest node to it.

    For a node inside an instance, `raw` is the instance, and `inside` the path from it.
    """

    def __init__(self, project: Project, entry: Entry, spot: Spot) -> None:
        lineage = spot.lineage()
        while entry.kind == "set":
            if len(lineage) == 1:
                raise RaytreeError(f'"{spot.name}" is a set, which has only scenes; name a node')
            del lineage[0]
            entry = _member(project, entry, lineage[0])
        self.spot, self.entry, self.file = spot, entry, entry.document.file
        self.root = lineage.pop(0)
        self.raw: dict[str, Any] = entry.raw
        if not isinstance(self.raw, dict):
            raise SceneError(project.compile(entry).findings)
        while lineage and lineage[0].draft.place.container is self.raw.get("children"):
            self.raw = lineage.pop(0).raw
        self.inside = "/".join(each.name for each in lineage)

    def written(self) -> dict[str, Any]:
        """The properties that this scene sets."""
        settings = (holder[key] for holder, key in _settings(self.raw, self.inside, self.spot))
        return {name: value for each in settings for name, value in each.items()}

    def put(self, name: str, value: Any) -> None:
        put_property(self.raw, self.inside, name, value, self.spot)

    def unset(self, name: str) -> bool:
        """Whether this scene had set it."""
        found, overrides = False, self.raw.get("overrides")
        for holder, key in _settings(self.raw, self.inside, self.spot):
            if name in holder[key]:
                found = True
                del holder[key][name]
                if not holder[key]:
                    del holder[key]
        if overrides == {}:
            del self.raw["overrides"]
        return found


def _member(project: Project, scene_set: Entry, spot: Spot) -> Entry:
    reference = scene_set.raw[spot.draft.place.steps[-1]]
    try:
        return project.entry(str(reference), scene_set.document.path, False, [])
    except ValueError:
        raise SceneError(project.compile(scene_set).findings) from None


def _settings(
    raw: dict[str, Any], inside: str, spot: Spot | None
) -> list[tuple[dict[str, Any], str]]:
    """Where a node's object sets the properties of the node at a path in it, the last word last.

    That node's `spot` knows how the path was spelled, which spares a search of all the overrides.
    """
    found = [(raw, "properties")] if not inside and "properties" in raw else []
    keys = overrides = members(raw.get("overrides"))
    if spot is not None and overrides:
        own = [p.steps[-1] for p in spot.draft.places if p.steps[-2:-1] == ("overrides",)]
        keys = dict.fromkeys(map(str, [*own, inside]))
    for key in keys:
        if "/".join(step for step in steps_of(key) if step not in ("", ".")) == inside:
            found.append((overrides, key))
    return [(holder, key) for holder, key in found if isinstance(holder.get(key), dict)]


def put_property(
    raw: dict[str, Any], inside: str, name: str, value: Any, spot: Spot | None = None
) -> None:
    """Set a property of a node's object, or override one of the node at a path inside it."""
    if settings := [holder[key] for holder, key in _settings(raw, inside, spot)]:
        next((each for each in reversed(settings) if name in each), settings[0])[name] = value
    elif inside:
        member(member(raw, "overrides", dict), inside, dict)[name] = value
    else:
        member(raw, "properties", dict)[name] = value


def member(raw: dict[str, Any], key: str, kind: type) -> Any:
    """An object's list or object of that key, made if it is missing."""
    if not isinstance(raw.setdefault(key, kind()), kind):
        wanted = "a list" if kind is list else "an object"
        raise RaytreeError(f'"{key}" is not {wanted} here; `raytree check` shows where to mend it')
    return raw[key]
