"""What a project and raytree's library offer for a property: scenes, resources, files, types."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from framework.core import registry
from framework.core.errors import RaytreeError
from framework.core.node import Node
from framework.core.properties import Configurable, declarations
from framework.core.resource import Resource
from framework.editor.panels.values import built_in_name
from framework.scene.document import Entry
from framework.scene.editing.moving import reference_from
from framework.scene.editing.slots import is_resource, members
from framework.scene.paths import LIBRARY, files_for_hints, json_files, path_from
from framework.scene.project import Project
from framework.tools import type_docs
from framework.tools.schema import script_classes

_SUFFIXES = {
    "Texture2D": (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".tga"),
    "AudioStream": (".wav", ".ogg", ".mp3", ".flac"),
    "Font": (".ttf", ".otf", ".fnt"),
    "Shader": (".gdshader", ".glsl"),
    "ThemeFile": (".json",),
    "Translation": (".po",),
}


class Stock:
    """Each list is made when it is first asked for, and describes one state of the project."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._offers: dict[tuple[object, Path], list[str]] = {}

    @cached_property
    def entries(self) -> list[Entry]:
        """The project's own first."""
        built_in = map(self.project.document, json_files(LIBRARY))
        documents = dict.fromkeys((*self.project.scan(), *built_in))
        return [entry for document in documents for entry in document.entries.values()]

    @cached_property
    def classes(self) -> dict[str, Any]:
        """Node and resource classes, by the names that files use."""
        found = {}
        for name in (*script_classes(self.project), *type_docs.type_names(self.project)):
            with suppress(ValueError, TypeError, RaytreeError):  # `check` reports these
                declarations(cls := self.project.find_class(name, Configurable))
                found[name] = cls
        return found

    @cached_property
    def scenes(self) -> dict[str, Entry]:
        """Scenes and sets, by their references from the root."""
        return {self.project.reference_to(e): e for e in self.entries if e.kind != "resource"}

    @cached_property
    def sources(self) -> list[str]:
        """What a node can be made from: a type, or a scene."""
        scenes = [reference for reference, entry in self.scenes.items() if entry.kind == "scene"]
        return [*self.subclasses(Node), *scenes]

    def subclasses(self, base: type) -> dict[str, Any]:
        return {name: cls for name, cls in self.classes.items() if issubclass(cls, base)}

    def class_of(self, entry: Entry) -> Any:
        """A resource's class, or `Resource` if that cannot be told."""
        name = str(members(entry.raw).get("type"))
        if ":" not in name:
            return registry.lookup(name) if name in registry.RESOURCE_TYPES else Resource
        try:
            return self.project.find_class(name, Resource)
        except ValueError:
            return Resource

    def resources(self, base: type) -> list[Entry]:
        named = (entry for entry in self.entries if entry.kind == "resource")
        return [entry for entry in named if issubclass(self.class_of(entry), base)]

    def offers(self, kind: Any, holder: Path) -> list[str]:
        """The values of a resource, asset or scene type, as the file `holder` would write them."""
        if (kind, holder) not in self._offers:
            if hasattr(kind, "from_file"):
                suffixes = _SUFFIXES.get(built_in_name(kind))
                paths = sorted(files_for_hints(self.project.root)) + sorted(
                    files_for_hints(LIBRARY)
                )
                fitting = [p for p in paths if suffixes is None or p.suffix.lower() in suffixes]
                found = [path_from(holder.parent, path) for path in fitting]
            else:
                entries = self.resources(kind) if is_resource(kind) else self.scenes.values()
                found = [reference_from(holder, e.document.path, e.name) for e in entries]
            self._offers[kind, holder] = list(dict.fromkeys(found))
        return self._offers[kind, holder]
