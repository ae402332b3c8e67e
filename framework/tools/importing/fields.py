"""An editor's custom fields, as the values that a node's properties take."""

from __future__ import annotations

import json
import re
from collections.abc import Collection
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import Annotated, Any, Literal

from framework.core.node_path import NodePath
from framework.core.properties import unwrap
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.scene.paths import LIBRARY_PREFIX, absolute
from framework.tools.importing.job import Job, Link, snake

_SOLID = ("solid", "collides", "collision", "collidable", "collide")
_ONE_WAY = ("one_way", "oneway")


def collision_asked(kind: str, fields: dict[str, Any], consume: bool = False) -> str | None:
    """Whether a class or a true field asks for `"solid"` or `"one_way"`."""
    words = {snake(kind)}
    for name, value in list(fields.items()):
        said = snake(str(value))
        if snake(name) in _SOLID + _ONE_WAY and said in ("true", "false", "solid", *_ONE_WAY):
            words.add(snake(name) if said == "true" else said)
            if consume:
                del fields[name]
    return "one_way" if words & {*_ONE_WAY} else "solid" if words & {*_SOLID} else None


def links_in(value: Any) -> list[Link]:
    if isinstance(value, list):
        return [each for each in value if isinstance(each, Link)]
    return [value] if isinstance(value, Link) else []


def without_links(name: str, value: Any, links: dict[str, list[Link]]) -> Any:
    """A field less its references, which go into `links`: a class's as `name.member`."""
    if found := links_in(value):
        links[name] = found
    if isinstance(value, dict):
        rest = {key: without_links(f"{name}.{key}", each, links) for key, each in value.items()}
        return {key: each for key, each in rest.items() if each is not None}
    if not isinstance(value, list):
        return None if found else value
    items = [
        without_links(f"{name}.{index}", each, links)
        for index, each in enumerate(value)
        if not (found and (each is None or isinstance(each, Link)))
    ]
    return None if found and not items else items


def as_data(value: Any, job: Job) -> Any:
    """A field as it is kept when no property takes it."""
    if isinstance(value, Path):
        return job.path_to(value)
    if isinstance(value, Link):
        return value.key
    if isinstance(value, dict):
        return {key: as_data(item, job) for key, item in value.items()}
    return [as_data(item, job) for item in value] if isinstance(value, list) else value


def property_for(field: str, value: Any, known: Collection[str]) -> str | None:
    """The property that a field is for. `activator` and `activator2` both add to `activators`."""
    names = [field, snake(field)]
    if links_in(value):
        stem = re.sub(r"_?\d+$", "", names[1])
        names += [stem, f"{stem}s"]
    return next((name for name in names if name in known), None)


def as_property(value: Any, hint: Any, job: Job, position: Vec2) -> Any:
    """A field in the form that a property of that type has in a file. `check` has the last word."""
    kind, arguments = unwrap(hint)
    if kind in (None, Annotated):
        return as_property(value, arguments[0], job, position)
    if isinstance(value, str) and kind not in (str, NodePath, Literal):
        with suppress(ValueError):  # Tiled has only text for pairs and lists, and once had for all
            is_pair = kind in (Vec2, Rect2) and not value.lstrip().startswith("[")
            value = json.loads(f"[{value}]" if is_pair else value)
    if kind is list:
        items = [
            each for each in (value if isinstance(value, list) else [value]) if each is not None
        ]
        return [as_property(each, arguments[0], job, position) for each in items]
    if isinstance(value, list) and len(value) == 1 and kind is NodePath:
        value = value[0]
    if isinstance(value, Link):
        return value if kind is NodePath else {"a reference to": value.key}
    if isinstance(value, Vec2):
        return value - position
    if isinstance(value, dict) and kind in (Vec2, Rect2):
        keys = ("x", "y") if kind is Vec2 else ("x", "y", "width", "height")
        return value.get("rect") or [value.get(key, 0) for key in keys]
    if isinstance(value, str) and (kind is Literal or issubclass(kind, Enum)):
        return value if value in arguments else snake(value)
    if isinstance(value, str) and kind not in (str, NodePath) and "." in value:
        return from_source(value, job)
    if kind is str and type(value) in (int, float):
        return str(value)
    return as_data(value, job)


def from_source(reference: str, job: Job) -> str:
    """A path or reference that starts at the imported file, as the scene file has to write it."""
    path = absolute(job.source.parent / reference.replace("\\", "/"))
    exists = path.with_name(path.name.partition("#")[0] or "-").is_file()
    return job.path_to(path) if exists and not reference.startswith(LIBRARY_PREFIX) else reference
