"""`Recompiler`: reads an edited file again, but not those parts of it that are as they were."""

from __future__ import annotations

import marshal
from typing import Any, NamedTuple

from framework.scene.blueprint import Blueprint, Draft
from framework.scene.compiler import Compiler
from framework.scene.document import Entry
from framework.scene.editing.slots import items, members
from framework.scene.json_file import JsonFile
from framework.scene.limits import MAX_LEVELS
from framework.scene.linker import Compiled
from framework.scene.problems import Place
from framework.scene.project import Project

_new = tuple.__new__  # makes a named tuple in a fraction of the time


class Kept(NamedTuple):
    """A blueprint or a resource, and the entries that went into it."""

    value: Any
    parts: dict[Entry, Compiled]


Memory = dict[object, Kept]  # of one entry, by the fingerprints of the objects in it


class Recompiler(Compiler):
    """Takes a resource, or nodes without children, from `memory`, and leaves this reading's there.

    A blueprint that stays the same object is also one that the preview need not look at.
    """

    def __init__(self, project: Project, file: JsonFile, memory: Memory) -> None:
        super().__init__(project, file)
        self._before, self._memory = memory.copy(), memory
        memory.clear()
        self._alone = Compiler(project, file)  # whose result tells what a single node has used

    def compile(self, entry: Entry) -> Compiled:
        if entry.kind != "resource":
            return super().compile(entry)
        key = _fingerprint(entry.raw)
        if (value := self._recall(key)) is not None:
            self.result.value = value
        else:
            self._remember(key, super().compile(entry).value, self.result)
        return self.result

    def node(self, raw: Any, place: Place, level: int) -> Draft:
        raws = items(members(raw).get("children"))
        if not raws or level > MAX_LEVELS or (level > 1 and "instance" in raw):
            return super().node(raw, place, level)
        parent = super().node(raw | {"children": []}, place, level)
        self.project.nesting += 1
        try:
            own = [self._child(parent.name, raws, at, level + 1) for at in range(len(raws))]
        finally:
            self.project.nesting -= 1
        children = (*parent.children, *own)
        if len({child.name for child in children}) < len(children):
            return self._adopt(parent, [child.draft for child in own])  # which reports that
        return parent._replace(children=children)

    def _child(self, parent: str, raws: list[Any], index: int, level: int) -> Blueprint:
        raw = raws[index]
        if type(raw) is not dict or "children" in raw:
            return Blueprint(self.node(raw, Place(self.file, raws, (index,)), level))
        key = parent, _fingerprint(raw)
        blueprint: Blueprint | None = self._recall(key)
        if blueprint is not None:
            _, container, steps, _ = blueprint.draft.place
            if container is raws and steps[0] == index:
                return blueprint
        place = _new(Place, (self.file, raws, (index,), False))
        if blueprint is not None and "overrides" not in raw:  # whose places are in descendants
            blueprint.draft = _moved(blueprint.draft, place, raw)
            return blueprint
        blueprint, reading = Blueprint(self._alone.node(raw, place, level)), self._alone.result
        self._remember(key, blueprint, reading)
        if reading.parts or reading.mentions or reading.findings:
            self.findings += reading.findings
            self.result.parts |= reading.parts
            self.result.mentions |= reading.mentions
            self.result.over_limit |= reading.over_limit
            self._alone = Compiler(self.project, self.file)
        return blueprint

    def _recall(self, key: object) -> Any:
        """Only once, since twins need a blueprint each."""
        if (kept := self._before.pop(key, None)) is None:
            return None
        if kept.parts:
            if any(self.project.compiled(entry) is not was for entry, was in kept.parts.items()):
                return None
            self.result.parts |= dict.fromkeys(kept.parts)
        self._memory[key] = kept
        return kept.value

    def _remember(self, key: object, value: Any, reading: Compiled) -> None:
        if not (reading.findings or reading.mentions or reading.over_limit):
            parts = {entry: self.project.compile(entry) for entry in reading.parts}
            self._memory[key] = Kept(value, parts)


def _moved(draft: Draft, place: Place, raw: dict[str, Any]) -> Draft:
    kind, name, values, _, sound, children, groups, wires, scene, sources, is_added = draft
    if sources and "properties" in raw:
        sources = (*sources[:-1], place.at("properties"))
    fields = kind, name, values, place, sound, children, groups, wires, scene, sources, is_added
    return _new(Draft, fields)


def _fingerprint(raw: Any) -> object:
    """Equal only for equal data, in which `true` is not 1. It is never loaded again."""
    try:
        return marshal.dumps(raw, 2)  # later versions depend on which strings are shared
    except ValueError:  # a subclass of a plain type
        return repr(raw)
