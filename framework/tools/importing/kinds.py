"""Which node type or scene an object's class names."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from framework.core import registry
from framework.core.node import Node
from framework.scene.document import Entry
from framework.scene.paths import LIBRARY_PREFIX
from framework.scene.project import Project
from framework.tools.importing.fields import from_source
from framework.tools.importing.job import Job, snake


class Kind(NamedTuple):
    written: str  # as the scene file names it
    cls: type[Node]  # of the scene's root, for a scene
    is_instance: bool = False


class Kinds:
    """An exact name comes before one in another case, and the project's before raytree's."""

    def __init__(self, job: Job, project: Project, replaced: Collection[str]) -> None:
        self._job, self._project, self._replaced = job, project, replaced

    def find(self, name: str) -> Kind | None:
        """None for a class that names nothing. Raises ValueError if it cannot be used."""
        if "#" in name or name.endswith(".json"):
            return self._scene(
                self._project.entry(from_source(name, self._job), self._job.out, False, [])
            )
        if ":" in name and all(part.isidentifier() for part in name.replace(":", ".").split(".")):
            return self._type(name)
        for index, key in ((self._exact, name), (self._folded, _folded(name))):
            if found := index.get(key):
                rivals = [each for rank, each in found if rank == found[0][0]]
                if len(rivals) > 1:
                    choices = [e if isinstance(e, str) else self._written(e) for e in rivals]
                    raise ValueError(f"it could be any of {', '.join(choices)}; write which")
                return (
                    self._type(rivals[0]) if isinstance(rivals[0], str) else self._scene(rivals[0])
                )
        return None

    def _type(self, name: str) -> Kind:
        return Kind(name, self._project.kind(name).cls)

    def _written(self, entry: Entry) -> str:
        path = entry.document.path
        return f"{'' if path == self._job.out else self._job.path_to(path)}#{entry.name}"

    def _scene(self, entry: Entry) -> Kind:
        compiled = self._project.compile(entry)
        if compiled.value is None or self._project.findings_of(compiled):
            raise ValueError(f"{self._written(entry)} has problems, which `raytree check` lists")
        if any(map(self._is_replaced, (entry, *self._project.needs(compiled)))):
            raise ValueError(f"{self._written(entry)} holds what is being imported")
        return Kind(self._written(entry), compiled.value.kind.cls, True)

    def _is_replaced(self, entry: Entry) -> bool:
        in_out = entry.document.path == self._job.out
        return in_out and entry.kind == "scene" and entry.name in self._replaced

    def _candidates(self) -> Iterator[tuple[str, int, Entry | str]]:
        for document in self._project.scan():
            for entry in document.entries.values():
                is_level = isinstance(entry.raw, dict) and entry.raw.get("type") == "MapLevel"
                if entry.kind == "scene" and not is_level and not self._is_replaced(entry):
                    yield entry.name, 0, entry
        for written in self._project.scripts.classes:
            if not written.startswith(("tests.", "framework.")):
                yield written.partition(":")[2], 1, written
        yield from ((name, 2, name) for name in registry.NODE_TYPES)

    @cached_property
    def _exact(self) -> dict[str, list[tuple[int, Entry | str]]]:
        index: dict[str, list[tuple[int, Entry | str]]] = {}
        for name, rank, found in self._candidates():
            index.setdefault(name, []).append((rank, found))
        return index

    @cached_property
    def _folded(self) -> dict[str, list[tuple[int, Entry | str]]]:
        index: dict[str, list[tuple[int, Entry | str]]] = {}
        for name, found in self._exact.items():
            for rank, each in found:
                # A "node" or a "button" in a level is seldom meant to be raytree's.
                if rank < 2 or name.endswith("2D") or ".kit." in registry.lookup(name).__module__:
                    index.setdefault(_folded(name), []).append((rank, each))
        return {name: sorted(found, key=lambda each: each[0]) for name, found in index.items()}


def _folded(name: str) -> str:
    return snake(name).replace("_", "")


def waterfall_of(kind: str) -> str:
    """The reference that a waterfall's `kind` field stands for."""
    is_reference = "#" in kind or kind.endswith(".json")
    return kind if is_reference else f"{LIBRARY_PREFIX}waterfalls.json#{snake(kind)}"
