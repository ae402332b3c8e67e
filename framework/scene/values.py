"""Pydantic models for the properties of node and resource classes.

A value type joins in by having a classmethod `from_data(json_value)` or `from_file(path)`.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import Enum
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic_core import core_schema as core

from framework.core.bounds import bounds_in
from framework.core.errors import RaytreeError
from framework.core.properties import (
    Configurable,
    choose,
    declarations,
    enum_names,
    is_built_in,
    unwrap,
)
from framework.core.resource import Resource
from framework.core.vector import Vec2
from framework.scene import models
from framework.scene.packed import PackedScene

if TYPE_CHECKING:
    from framework.scene.linker import Linker

# Nearly every node has a pair or two, so pydantic reads them without calling into Python.
_NUMBER = core.float_schema(strict=True, allow_inf_nan=False, gt=-1e300, lt=1e300)
_VEC2 = core.no_info_after_validator_function(
    partial(tuple.__new__, Vec2),
    core.custom_error_schema(
        core.list_schema(_NUMBER, min_length=2, max_length=2, strict=True),
        "pair",
        custom_error_message="expected two finite numbers, such as [16, 8]",
    ),
)

# Godot's names for properties, where a likeness of spelling would not lead to ours.
_GODOT_PROPERTIES = {
    "anchors_preset": "anchors",
    "region_enabled": "region_rect",
    "one_way_collision": "one_way",
    "physics_material_override": "friction",
    "tile_map_data": "rows",
}


def properties_model(cls: type[Configurable], renamed: Mapping[str, str] = {}) -> models.Model:
    """The model of a class's `properties` object. Reading it takes a `Linker` as the context."""
    declared = declarations(cls)
    hints = dict.fromkeys(declared.shortcuts, "scripts can set it, but files cannot")
    hints |= dict.fromkeys(declared.unsupported, "files cannot hold its type")
    hints |= {old: new for old, new in _GODOT_PROPERTIES.items() if new in declared.properties}
    if "position" in declared.properties:
        hints |= dict.fromkeys(("x", "y", "global_position"), 'use "position": [x, y]')
        hints["rotation_degrees"] = 'use "rotation", in radians'
    hints |= {key: f'"{key}" goes beside "properties"' for key in ("name", "groups", "children")}
    hints["properties"] = "write the properties directly in this object"
    schemas = {name: schema_of(known.hint) for name, known in declared.properties.items()}
    listing = f"`raytree types {type_name(cls)}` lists its properties" if len(schemas) > 8 else ""
    return models.Model(cls.__name__, schemas, (), "property", hints, renamed, listing)


@lru_cache(maxsize=1024)
def resource_model(cls: type[Resource]) -> models.Model:
    with blaming_defaults(cls):
        return properties_model(cls)


@contextmanager
def blaming_defaults(cls: type) -> Iterator[None]:
    """Reading a class converts its defaults, which may fail."""
    try:
        yield
    except (TypeError, ValueError, RaytreeError) as error:
        raise ValueError(f"{cls.__name__} has a bad default: {error}") from None


def type_name(cls: type) -> str:
    """What a file calls a class."""
    built_in = is_built_in(cls)
    return cls.__name__ if built_in else f"{cls.__module__}:{cls.__name__}"


def schema_of(hint: Any, bounds: Mapping[str, Any] = {}) -> core.CoreSchema:
    kind, arguments = unwrap(hint)
    if kind is Annotated:
        return schema_of(arguments[0], {**bounds, **bounds_in(arguments[1:])})
    if kind is None:
        return core.nullable_schema(schema_of(arguments[0], bounds))
    if kind is list:
        items = models.list_of(schema_of(arguments[0]))
        lone = has_short_form(arguments[0])
        return core.no_info_before_validator_function(_as_list, items) if lone else items
    if kind is dict and arguments[1] in (str, str | None):
        # Here a note cannot be told from an entry, and dropping an entry would be worse.
        return core.dict_schema(models.TEXT, schema_of(arguments[1]), strict=True)
    if kind is dict:
        return models.mapping_of(schema_of(arguments[1]))
    if kind is Literal:
        return models.checked_by(partial(choose, {choice: choice for choice in arguments}))
    if kind is bool:
        return models.FLAG
    if kind is str:
        return models.TEXT
    if kind is int:
        return models.whole_number(**{bound: int(value) for bound, value in bounds.items()})
    if kind is float:
        return core.float_schema(strict=True, allow_inf_nan=False, **bounds)
    if kind is Vec2:
        return _VEC2
    if issubclass(kind, Enum):
        return models.checked_by(partial(choose, enum_names(kind)))
    if hasattr(kind, "from_data"):
        return models.checked_by(kind.from_data)
    return core.with_info_plain_validator_function(partial(_follow, kind))


def has_short_form(kind: Any) -> bool:
    """Whether text stands for the file or scene inside such a resource, and one for a list."""
    return hasattr(kind, "_kind_named_by_")


def is_typed(raw: dict[str, Any], cls: type[Resource]) -> bool:
    """Whether a resource is written as "type" and "properties", or else as bare properties."""
    return "properties" in raw or ("type" in raw and "type" not in declarations(cls).properties)


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _follow(kind: Any, value: Any, info: core.ValidationInfo[Linker]) -> Any:
    if isinstance(value, str) and has_short_form(kind):
        return kind.coerce(_follow(kind._kind_named_by_(value), value, info))
    if issubclass(kind, Resource):
        return info.context.resource(kind, value)
    if kind is PackedScene:
        return info.context.packed_scene(value)
    return info.context.asset(kind, value)
