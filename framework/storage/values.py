"""Values as saves hold them, which is as scene files write them."""

from __future__ import annotations

import math
import numbers
from enum import Enum
from functools import lru_cache
from pathlib import PureWindowsPath
from typing import Any

from pydantic_core import SchemaValidator, ValidationError

from framework.core.color import Color
from framework.core.errors import RaytreeError
from framework.core.properties import declarations, is_property_type, unwrap
from framework.core.resource import Resource
from framework.core.vector import is_number
from framework.scene.catalogue import split_reference
from framework.scene.loading import current_project, load_scene
from framework.scene.packed import PackedScene
from framework.scene.values import schema_of

_MOST_DEPTH = 100
_SAME = (str, bool, int, type(None))


def encode(value: Any, depth: int = 0) -> Any:
    """A value as JSON. Raises ValueError for one that a file cannot hold."""
    if type(value) in _SAME:
        return value
    if depth > _MOST_DEPTH:
        raise ValueError(f"it contains itself, or is nested over {_MOST_DEPTH} deep")
    if isinstance(value, Enum):
        return str(value.name).lower()
    if isinstance(value, str):
        return str(value)
    if isinstance(value, numbers.Real):
        if not math.isfinite(value):
            raise ValueError(f"{value} is not a finite number")
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if isinstance(value, Color) and Color(value.to_html()) == value:
        return value.to_html()  # or else its four numbers, since a code would round them
    if hasattr(value, "to_data"):
        return encode(value.to_data(), depth + 1)
    if isinstance(value, PackedScene):
        return value.reference
    if isinstance(value, Resource):
        names = declarations(type(value)).properties
        return _reference_to(value) or encode({n: getattr(value, n) for n in names}, depth + 1)
    if isinstance(value, list | tuple):
        return [encode(item, depth + 1) for item in value]
    if isinstance(value, dict):
        if odd := [key for key in value if not isinstance(key, str)]:
            raise ValueError(f"the key {odd[0]!r} is not text")
        return {key: encode(item, depth + 1) for key, item in value.items()}
    raise ValueError(f"a file cannot hold a {type(value).__name__}")


def decode(data: Any, hint: Any) -> Any:
    """JSON as a value of a property's type. Raises ValueError if it does not fit."""
    if not is_property_type(hint):
        if hint in (list, dict) and not isinstance(data, hint):
            raise ValueError(f"expected a {hint.__name__}")
        return encode(data)  # a copy
    kind, inner = unwrap(hint)
    if kind is None and data is not None:
        return decode(data, inner[0])
    if kind is list and isinstance(data, list):
        return [decode(item, inner[0]) for item in data]
    if kind is dict and isinstance(data, dict):
        return {key: decode(item, inner[1]) for key, item in data.items()}
    if kind is Color and isinstance(data, list) and len(data) == 4 and all(map(is_number, data)):
        return Color(*data)
    try:
        return _validator(hint).validate_python(data, context=_Links())
    except ValidationError as error:
        raise ValueError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
    except (RaytreeError, TypeError) as error:
        raise ValueError(str(error)) from None


def inside_project(reference: Any) -> str:
    """A save may come from anyone, and loading another project's scene would run its scripts."""
    if not isinstance(reference, str):
        raise ValueError("expected a reference")
    path = PureWindowsPath(split_reference(reference)[0])
    if path.anchor or ".." in path.parts:
        raise ValueError(f'"{reference}" is outside the project')
    return reference


@lru_cache(maxsize=1024)
def _validator(hint: Any) -> SchemaValidator:
    return SchemaValidator(schema_of(hint))


def _reference_to(resource: Resource) -> str | None:
    project = current_project()
    entries = (
        entry for entry, made in project.loaded_resources().items() if made.value is resource
    )
    return next(map(project.reference_to, entries), None)


class _Links:
    def resource(self, kind: type[Resource], value: Any) -> Resource:
        if not isinstance(value, dict):
            return kind.coerce(inside_project(value))
        known = declarations(kind).properties
        return kind(**{n: decode(v, known[n].hint) if n in known else v for n, v in value.items()})

    def packed_scene(self, value: Any) -> PackedScene:
        return load_scene(inside_project(value), check=False)

    def asset(self, kind: Any, value: Any) -> Any:
        return kind.coerce(inside_project(value))
