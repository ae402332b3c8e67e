"""`schema`: a JSON Schema of scene files and `project.json`, for completion in text editors.

It accepts whatever `check` does. Only `check` knows about files, paths and a class's own rules.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from typing import Annotated, Any, Literal

from framework.core import registry
from framework.core.bounds import bounds_in
from framework.core.errors import RaytreeError
from framework.core.node import Node
from framework.core.properties import Configurable, declarations, enum_names, unwrap
from framework.core.resource import Resource
from framework.scene import settings
from framework.scene.limits import FORMAT, room_to_load
from framework.scene.packed import PackedScene
from framework.scene.project import Project
from framework.scene.values import has_short_form
from framework.tools import type_docs
from framework.ui.anchors import PRESETS

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_FLAG: Schema = {"type": "boolean"}
_NUMBER: Schema = {"type": "number"}
_NOTE = _TEXT | {"description": "A remark, which tools keep."}
_REFERENCE = _TEXT | {"description": 'A reference: "file.json#name", "#name" or "file.json".'}
_HIDDEN = re.compile(r"(^|\.)(tests?|test_\w*|conftest|framework)[.:]|:_")  # as `module:Class`
_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"}


def _list(item: Schema, length: int | None = None) -> Schema:
    exactly = {} if length is None else {"minItems": length, "maxItems": length}
    return {"type": "array", "items": item} | exactly


def _object(members: Schema, *required: str) -> Schema:
    closed = {"type": "object", "properties": {"note": _NOTE} | members}
    return (
        closed | {"additionalProperties": False} | ({"required": [*required]} if required else {})
    )


def _mapping(item: Schema) -> Schema:
    note = {"note": {"anyOf": [_NOTE, item]}}
    return {"type": "object", "properties": note, "additionalProperties": item}


def _about(schema: Schema, description: str) -> Schema:
    """Draft 7 ignores whatever stands beside a `$ref`."""
    if not description:
        return schema
    return ({"allOf": [schema]} if "$ref" in schema else schema) | {"description": description}


def _link(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


_PAIR = _list(_NUMBER, 2)
_TILE_SHAPE = _object(
    {"rect": _list(_NUMBER, 4), "polygon": _list(_PAIR), "one_way": _FLAG, "note": {}}
)
_VALUES: dict[str, Schema] = {
    "bool": _FLAG,
    "int": {"type": "integer"},
    "float": _NUMBER,
    "str": _TEXT,
    "NodePath": _TEXT,
    "Vec2": _PAIR | {"defaultSnippets": [{"body": [0, 0]}]},
    "Rect2": _list(_NUMBER, 4),
    "Color": _TEXT | {"examples": ["#ffffff", "white"]},
    "Shape": _object({"rect": _PAIR, "circle": _NUMBER, "polygon": _list(_PAIR), "note": {}}),
    "TileCollision": {
        "anyOf": [{"enum": ["solid", "one_way", "none"]}, _list(_PAIR), _list(_TILE_SHAPE)]
    },
    "CustomData": {"type": "object"},
    "Layers": {"anyOf": [{"type": "integer", "minimum": 0}, _list({"type": "integer"})]},
    "Sides": {"anyOf": [_NUMBER, _list(_NUMBER, 4)]},
    "Anchors": {"anyOf": [{"enum": [*PRESETS]}, _list(_NUMBER, 4)]},
    "AudioEventName": _TEXT,
    "Keyframe": {"type": "array", "items": [_NUMBER], "minItems": 1},
}
_CONNECTION = _object(
    {
        "from": _about(_TEXT, "The node that emits, as a path from the scene's root."),
        "signal": _TEXT,
        "to": _about(_TEXT, "The node that is called, as a path from the scene's root."),
        "method": _TEXT,
        "args": _about({"type": "array"}, "Passed after the signal's own arguments."),
        "one_shot": _about(_FLAG, "Whether to call it only once."),
        "deferred": _about(_FLAG, "Whether to call it at the end of the present pass."),
    },
    *("from", "signal", "to", "method"),
)


@room_to_load()
def project_schema(project: Project) -> Schema:
    """The schema, with the built-in types and the project's own."""
    return _Builder(project).build()


class _Builder:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._definitions: dict[str, Schema] = {}
        self._keys: dict[object, str] = {}
        self._classes: dict[str, Any] = {}
        for name in (*type_docs.type_names(project), *script_classes(project)):
            with suppress(ValueError, TypeError, RaytreeError):  # `check` reports these
                declarations(cls := project.find_class(name, Configurable))
                self._classes[name] = cls

    def build(self) -> Schema:
        node = {
            "type": self._type_names(Node),
            "instance": _about(_TEXT, 'In place of "type", a reference to a scene.'),
            "name": _about(_TEXT, "Unique among its siblings."),
            "groups": _list(_TEXT),
            "properties": {"type": "object"},
            "overrides": _about(_mapping({"type": "object"}), "Properties inside it, by path."),
            "children": _list(_link("node")),
        }
        one_source = {"oneOf": [{"required": ["type"]}, {"required": ["instance"]}]}
        placement = {"properties": self._members(registry.lookup("Node2D"))}
        instances = {
            "if": {"required": ["instance"]},
            "then": {"properties": {"properties": _hints(placement)}},
        }
        self._definitions["typed"] = one_source | {"allOf": [*self._by_type(Node), instances]}
        typed = {"allOf": [_link("typed")]}
        self._definitions["node"] = _object(node) | typed
        self._definitions["scene"] = _object(node | {"connections": _list(_CONNECTION)}) | typed
        self._definitions["resource"] = _object(
            {"type": self._type_names(Resource), "properties": {"type": "object"}}
        ) | {"allOf": self._by_type(Resource)}
        top = dict.fromkeys(settings.KEYS, Schema()) | {
            "$schema": _TEXT,
            "format": {"const": FORMAT},
            "main": _about(_TEXT, "The scene or set that this file or project stands for."),
            "scenes": _mapping(_link("scene")),
            "sets": _about(_mapping(_list(_REFERENCE)), "Scenes that open together."),
            "resources": _mapping({"allOf": [_link("resource")], "required": ["type"]}),
            "name": _about(_TEXT, "The project's name, and its window's title."),
            "viewport": _about(_list({"type": "integer"}, 2), "The picture's size in pixels."),
            "background": _about(_VALUES["Color"], "The colour behind everything."),
            "tick_rate": _about({"type": "integer", "minimum": 1}, "Ticks a second."),
            "save_id": _about(_TEXT, "Names the folder of its saves, wherever the game is."),
            "save_version": _about({"type": "integer", "minimum": 1}, "The version of its saves."),
            "autoload": _about(_mapping(_TEXT), "Types or scenes that are always at /root/NAME."),
            "input": _about(_mapping(_list(_TEXT)), 'Actions and controls, such as "key:space".'),
        }
        top |= {key: self._value(settings.linked_type(key)) for key in settings.LINKED}
        return {
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "A raytree scene file or project.json",
            **_object(top, "format"),
            "definitions": self._definitions,
        }

    def _named(self, base: type) -> dict[str, Any]:
        return {name: cls for name, cls in self._classes.items() if issubclass(cls, base)}

    def _type_names(self, base: type) -> Schema:
        named = self._named(base)
        about = [type_docs.summary(cls) for cls in named.values()]
        return {"anyOf": [{"enum": [*named], "enumDescriptions": about}, _TEXT | {"pattern": ":"}]}

    def _by_type(self, base: type) -> list[Schema]:
        return [
            {
                "if": {"properties": {"type": {"const": name}}, "required": ["type"]},
                "then": {"properties": {"properties": self._properties(cls)}},
            }
            for name, cls in self._named(base).items()
        ]

    def _define(self, thing: object, name: str, make: Any) -> Schema:
        """A link to a definition, which is made once and may refer to itself."""
        if thing not in self._keys:
            name = re.sub(r"[^A-Za-z0-9_.]", "_", name)
            key = f"{name}.{len(self._keys)}" if name in self._definitions else name
            self._keys[thing], self._definitions[key] = key, {}
            self._definitions[key] = make()
        return _link(self._keys[thing])

    def _properties(self, cls: Any) -> Schema:
        return self._define(cls, cls.__name__, lambda: _object(self._members(cls)))

    def _members(self, cls: Any) -> Schema:
        def described(known: Any) -> Schema:
            info = type_docs.property_info(known, self._project.root)
            default = {"default": info["default"]} if "default" in info else {}
            return _about(self._value(known.hint), info["description"] or info["type"]) | default

        return {
            name: self._define(
                (known.owner, name, repr(known.default)),
                f"{known.owner.__name__}.{name}",
                lambda known=known: described(known),
            )
            for name, known in declarations(cls).properties.items()
        }

    def _value(self, hint: Any, bounds: Schema = {}) -> Schema:  # noqa: B006
        kind, arguments = unwrap(hint)
        if kind is Annotated:
            limits = {_BOUNDS[bound]: limit for bound, limit in bounds_in(arguments[1:]).items()}
            return self._value(arguments[0], bounds | limits)
        if kind is None:
            return {"anyOf": [self._value(arguments[0], bounds), {"type": "null"}]}
        if kind is list and has_short_form(arguments[0]):
            return {"anyOf": [one := self._value(arguments[0]), _list(one)]}
        if kind in (list, dict):
            return (_list if kind is list else _mapping)(self._value(arguments[-1]))
        if kind is Literal or issubclass(kind, Enum):
            return {"enum": [*(arguments or enum_names(kind))]}
        if kind.__module__.startswith(("builtins", "framework.")) and kind.__name__ in _VALUES:
            return _VALUES[kind.__name__] | bounds
        if hasattr(kind, "from_data"):
            return {}  # it reads its own forms
        if issubclass(kind, Resource):
            return {"anyOf": [_REFERENCE, self._properties(kind), _link("resource")]}
        return _REFERENCE if kind is PackedScene else _about(_TEXT, "The path of a file.")


def _hints(schema: Schema) -> Schema:
    """A schema that an editor completes from, and that nothing fails."""
    return {"anyOf": [schema, {}]}


def script_classes(project: Project) -> Iterator[str]:
    """The project's node and resource classes. Scripts that have none are not imported."""
    waiting = {
        name: bases for name, bases in project.scripts.classes.items() if not _HIDDEN.search(name)
    }
    known = {*registry.NODE_TYPES, *registry.RESOURCE_TYPES, "Resource"}
    while derived := [name for name, bases in waiting.items() if known.intersection(bases)]:
        for name in derived:
            del waiting[name]
            known.add(name.partition(":")[2])
        yield from derived
