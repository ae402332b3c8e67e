"""`types`: what a node or resource class offers, read from the class and its comments."""

from __future__ import annotations

import inspect
import json
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import Annotated, Any, Literal

from framework.core import registry
from framework.core.bounds import bounds_in, bounds_text
from framework.core.errors import RaytreeError
from framework.core.node import Node
from framework.core.properties import (
    REQUIRED,
    Configurable,
    Property,
    declarations,
    enum_names,
    unwrap,
)
from framework.core.resource import Resource
from framework.core.signal import signals_of
from framework.run.report import plain
from framework.scene.limits import room_to_load
from framework.scene.project import Project
from framework.tools.members import argument_names, comment, docstring, members, signature_of

# Their many methods would bury those of a type that derives from them.
_COMMON_BASES = ("Node", "Node2D", "Control")


@room_to_load()
def summaries(project: Project) -> list[dict[str, str]]:
    """The built-in types, and the project's own that its scene files name."""
    classes = {}
    for name in type_names(project):
        try:
            classes[name] = project.scripts.find_class(name, Configurable)
        except ValueError:
            continue  # `check` is what reports those
    return [
        {"name": name, "kind": _kind(cls), "description": summary(cls)}
        for name, cls in classes.items()
    ]


def type_names(project: Project) -> list[str]:
    own = _script_names([document.file.data for document in project.scan()])
    return [*registry.NODE_TYPES, *registry.RESOURCE_TYPES, *sorted(set(own))]


def summary(cls: type) -> str:
    return docstring(cls).partition("\n\n")[0].replace("\n", " ")


def _script_names(values: list[Any]) -> Iterator[str]:
    while values:
        if isinstance(value := values.pop(), dict):
            if isinstance(name := value.get("type"), str) and ":" in name:
                yield name
            values += value.values()
        elif isinstance(value, list):
            values += value


def details(project: Project, name: str) -> dict[str, Any]:
    """One type's description, properties and signals; its own come first."""
    try:
        cls: Any = project.scripts.find_class(name, Configurable)
        properties = declarations(cls).properties.values()
    except (TypeError, ValueError) as error:
        raise RaytreeError(str(error)) from None
    signals = [
        {"name": signal, "arguments": argument_names(declared)}
        | {"description": comment(owner, signal), "from": owner.__name__}
        for signal, declared in signals_of(cls).items()
        for owner in [next(base for base in cls.__mro__ if signal in vars(base))]
    ]
    depth = [base.__name__ for base in cls.__mro__].index
    return {
        "name": name,
        "kind": _kind(cls),
        "bases": _public_bases(cls),
        "description": docstring(cls),
        "properties": sorted(
            (property_info(each, project.root) for each in properties),
            key=lambda p: depth(p["from"]),
        ),
        "signals": sorted(signals, key=lambda signal: depth(signal["from"])),
    }


def describe(project: Project, name: str) -> dict[str, Any]:
    """`details` with what scripts can call. It takes every name that `framework` exports."""
    if name in registry.PUBLIC and name not in registry.NODE_TYPES | registry.RESOURCE_TYPES:
        thing = registry.lookup(name)
        bases = _public_bases(thing) if inspect.isclass(thing) else []
        info: dict[str, Any] = {"name": name, "kind": "other", "bases": bases}
        info |= {"description": docstring(thing), "properties": [], "signals": []}
        if inspect.isfunction(thing):
            return info | {"members": [{"name": name + signature_of(thing), "description": ""}]}
        if issubclass(thing, Enum):
            values = [{"name": json.dumps(each), "description": ""} for each in enum_names(thing)]
            return info | {"members": values}
    else:
        info, thing = details(project, name), project.scripts.find_class(name, Configurable)
    common = [registry.lookup(base) for base in info["bases"] if base in _COMMON_BASES]
    known = {each["name"] for each in info["properties"] + info["signals"]}
    known.update(*map(dir, common))
    found = members(thing, known)
    return info | {"members": [{"name": text, "description": meaning} for text, meaning in found]}


def detail_lines(info: dict[str, Any]) -> Iterator[str]:
    yield info["name"] + (f" < {' < '.join(info['bases'])}" if info["bases"] else "")
    yield from ["", *info["description"].splitlines()] if info["description"] else ()
    rows = [(_declaration(each), each) for each in info["properties"]]
    signals = [
        (f"{signal['name']}({', '.join(signal['arguments'])})", signal)
        for signal in info["signals"]
    ]
    calls = [(member["name"], member) for member in info["members"]]
    for title, section in (("Properties", rows), ("Signals", signals), ("In scripts", calls)):
        yield from ("", title) if section else ()
        for text, member in section:
            yield f"  {text:<44}  {member['description']}".rstrip()
    if common := [base for base in info["bases"] if base in _COMMON_BASES]:
        yield from ("", f"It also has the methods of {', '.join(common)}.")


def _declaration(info: dict[str, Any]) -> str:
    default = f"= {json.dumps(info['default'])}" if "default" in info else "(required)"
    return f"{info['name']}: {info['type']} {default}"


def _public_bases(cls: type) -> list[str]:
    return [base.__name__ for base in cls.__mro__[1:] if base.__name__ in registry.PUBLIC]


def _kind(cls: type) -> str:
    return "node" if issubclass(cls, Node) else "resource"


def property_info(known: Property, root: Path) -> dict[str, Any]:
    default = {} if known.default is REQUIRED else {"default": plain(known.default, root)}
    if (
        isinstance(known.default, Resource)
        and plain(type(known.default)(), root) == default["default"]
    ):
        default = {"default": {}}
    member = vars(known.owner).get(known.name)
    exported = isinstance(member, property) and hasattr(member.fget, "exported_default")
    description = (
        (member.__doc__ or "").partition("\n")[0] if exported else comment(known.owner, known.name)
    )
    return {"name": known.name, "type": _type_name(known.hint), **default} | {
        "description": description,
        "from": known.owner.__name__,
    }


def _type_name(hint: Any) -> str:
    kind, arguments = unwrap(hint)
    if kind is Annotated:
        return _type_name(arguments[0]) + bounds_text(bounds_in(arguments[1:]))
    if kind is None:
        return f"{_type_name(arguments[0])} or null"
    if kind in (list, dict):
        return f"{kind.__name__} of {_type_name(arguments[-1])}"
    if kind is Literal or issubclass(kind, Enum):
        return "|".join(arguments or enum_names(kind))
    return str(kind.__name__)
