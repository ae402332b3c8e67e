"""Values as files hold them: their defaults, first values, and what they mean in another file."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from enum import Enum
from pathlib import Path
from typing import Annotated, Any, Literal

from framework.core.bounds import bounds_in
from framework.core.node_path import NodePath
from framework.core.properties import REQUIRED, Property, declarations, enum_names, unwrap
from framework.core.resource import Resource
from framework.core.scalars import tidy_number
from framework.editor.rebasing import rebased
from framework.editor.session import UNSET
from framework.run.report import plain
from framework.scene.editing.outline import Spot
from framework.scene.editing.slots import bare, is_resource, members, slots_of
from framework.scene.paths import PROJECT_FILE
from framework.scene.project import Project

Steps = Sequence[str | int]

# By the name of a built-in type.
_FIRST: dict[str, Any] = {
    "bool": False,
    "Vec2": [0, 0],
    "Rect2": [0, 0, 16, 16],
    "Color": "#ffffff",
    "Shape": {"rect": [16, 16]},
    "Layers": 1,
    "Sides": 0,
    "Anchors": "top_left",
    "TileCollision": "solid",
    "CustomData": {},
    "Keyframe": [0, 0],
    "Datum": 0,
    "Parameter": 0,
}


def built_in_name(kind: Any) -> str:
    """A type's name, or "" if it is a script's."""
    is_ours = isinstance(kind, type) and kind.__module__.startswith(("builtins", "framework."))
    return kind.__name__ if is_ours else ""


def is_optional(hint: Any) -> bool:
    kind, arguments = unwrap(hint)
    return kind is None or (kind is Annotated and is_optional(arguments[0]))


def bounds_of(hint: Any) -> dict[str, float]:
    kind, arguments = unwrap(hint)
    if kind not in (None, Annotated) or not arguments:
        return {}
    return bounds_of(arguments[0]) | bounds_in(arguments[1:])


def choices_of(hint: Any) -> list[str]:
    kind, arguments = bare(hint)
    is_enum = isinstance(kind, type) and issubclass(kind, Enum)
    return [*enum_names(kind)] if is_enum else [*arguments] if kind is Literal else []


def first_value(hint: Any) -> Any:
    """What a new item, or an optional that is switched on, starts as."""
    kind, _ = bare(hint)
    if kind in (list, dict):
        return kind()
    if choices := choices_of(hint):
        return choices[0]
    if kind in (int, float):
        bounds = bounds_of(hint)
        low = max(bounds.get("ge", 0), bounds.get("gt", -1) + 1)
        return tidy_number(min(low, bounds.get("le", low), bounds.get("lt", low + 1) - 1))
    if is_resource(kind):
        declared = declarations(kind)
        inner = {name: declared.properties[name].hint for name in declared.required}
        return {n: {} if is_resource(bare(h)[0]) else first_value(h) for n, h in inner.items()}
    return copy.deepcopy(_FIRST.get(built_in_name(kind), ""))


def default_of(project: Project, known: Property, holder: Path) -> Any:
    """A property's default as the file `holder` would write it. None, if it has none."""
    if known.default is REQUIRED:
        return None
    value = plain(known.default, project.root)
    if isinstance(known.default, Resource) and not declarations(type(known.default)).required:
        blank = plain(type(known.default)(), project.root)
        value = {name: each for name, each in value.items() if each != blank.get(name)}
    return rebased(project, value, known.hint, project.root / PROJECT_FILE, holder)


def resource_parts(project: Project, raw: dict[str, Any], base: Any) -> tuple[Any, Steps]:
    """A written-out resource's class, and the steps to its properties. Raises ValueError."""
    if "properties" in raw or ("type" in raw and "type" not in declarations(base).properties):
        named = raw.get("type")
        cls = project.find_class(named, Resource) if isinstance(named, str) else base
        return cls, ("properties",)
    return base, ()


def replaced(value: Any, steps: Steps, new: Any) -> Any:
    """A copy with one part changed, or taken out if `new` is `UNSET`."""
    if not steps:
        return new
    step, *rest = steps
    changed: Any
    if isinstance(step, int):
        changed = list(value) if isinstance(value, list) else [value]  # a list's short form
        old = changed[step]
    else:
        changed = dict(members(value))
        old = changed.setdefault(step, None)
    changed[step] = replaced(old, rest, new)
    if changed[step] is UNSET:
        del changed[step]
    return changed


def seen_from(project: Project, value: Any, hint: Any, old: Spot, new: Spot) -> Any:
    """A value of one node, with its node paths leading to the same places from another."""
    box = [copy.deepcopy(value)]
    for slot in list(slots_of(project, box, 0, hint)):
        is_relative = slot.kind is NodePath and slot.text and not slot.text.startswith("/")
        if is_relative and old is not new and (target := old.at(slot.text)):
            slot.holder[slot.key] = new.path_to(target)
    return box[0]


def holds_resources(hint: Any) -> bool:
    kind, arguments = bare(hint)
    return holds_resources(arguments[-1]) if kind in (list, dict) else is_resource(kind)
