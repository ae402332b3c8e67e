"""`Recompiler`: reads an edited file again, but not those parts of it that are as they were."""

from __future__ import annotations

import marshal
from typing import Any, NamedTuple

from framework.scene.blueprint import Blueprint, Draft
from framework.scene.compiler import Compiler
from framework.scene.document import Entry
from framework.scene.json_file import JsonFile
from framework.scene.limits import MAX_LEVELS
from framework.scene.linker import Compiled
from framework.scene.problems import Place
from framework.scene.project import Project
from framework.scene.slots import items, members


class Kept(NamedTuple):
    """A blueprint or a resource, and the entries that went into it."""

    value: Any
    parts: tuple[tuple[Entry, Compiled], ...]


Memory = dict[object, Kept]  # of one entry, by the fingerprints of the objects in it


class Recompiler(Compiler):
    """Takes a resource, or nodes without children, from `memory`, and leaves this reading's there.

    A blueprint that stays the same object is also one that the preview need not look at.
    """

    def __init__(self, project: Project, file: JsonFile, memory: Memory) -> None:
        super().__init__(project, file)
        self._old, self._new = memory.copy(), memory
        memory.clear()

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
            draft = blueprint.draft
            if draft.place.container is raws and draft.place.steps[0] == index:
                return blueprint
            if "overrides" not in raw:  # which leave their places in its descendants
                blueprint.draft = _moved(draft, Place(self.file, raws, (index,)), raw)
                return blueprint
        alone = Compiler(self.project, self.file)
        blueprint = Blueprint(alone.node(raw, Place(self.file, raws, (index,)), level))
        self._remember(key, blueprint, alone.result)
        self.findings += alone.findings
        self.result.parts |= alone.result.parts
        self.result.mentions |= alone.result.mentions
        self.result.over_limit |= alone.result.over_limit
        return blueprint

    def _recall(self, key: object) -> Any:
        """Only once, since twins need a blueprint each."""
        if (kept := self._old.pop(key, None)) is None:
            return None
        for entry, compiled in kept.parts:
            if self.project.compiled(entry) is not compiled:
                return None
        if kept.parts:
            self.result.parts |= {entry: None for entry, _ in kept.parts}
        self._new[key] = kept
        return kept.value

    def _remember(self, key: object, value: Any, reading: Compiled) -> None:
        if not (reading.findings or reading.mentions or reading.over_limit):
            parts = tuple([(entry, self.project.compile(entry)) for entry in reading.parts])
            self._new[key] = Kept(value, parts)


def _moved(draft: Draft, place: Place, raw: dict[str, Any]) -> Draft:
    """`_replace` would take three times as long."""
    kind, name, values, _, sound, children, groups, wires, scene, sources, is_added = draft
    if sources and "properties" in raw:
        sources = (*sources[:-1], place.at("properties"))
    return Draft(
        kind, name, values, place, sound, children, groups, wires, scene, sources, is_added
    )


def _fingerprint(raw: Any) -> object:
    """Equal only for equal data, in which `true` is not 1. It is never loaded again."""
    try:
        return marshal.dumps(raw, 2)  # later versions depend on which strings are shared
    except ValueError:  # a subclass of a plain type
        return repr(raw)
