"""A page for each name that `framework` exports, from its declarations and comments."""

import inspect
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum
from functools import cache
from typing import Any

from framework.core import registry
from framework.core.properties import enum_names
from framework.scene.loading import current_project
from framework.tools import type_docs
from framework.tools.members import docstring, members, signature_of
from manual.markdown import escaped, table

_IN_FILES = registry.NODE_TYPES | registry.RESOURCE_TYPES
LISTS = {
    "Nodes": registry.NODE_TYPES,
    "Resources": registry.RESOURCE_TYPES,
    "Other names": {name: m for name, m in registry.PUBLIC.items() if name not in _IN_FILES},
}


def list_page(title: str) -> str:
    """By part, the most basic first, which is the registry's order."""
    parts = defaultdict(list)
    for name, module in LISTS[title].items():
        summary = docstring(registry.lookup(name)).partition("\n\n")[0].replace("\n", " ")
        packages = module.split(".")[:-1]
        part = ": ".join(packages if packages[0] == "kit" else packages[:1])
        parts[part].append((f"`{name}`", escaped(summary)))
    tables = [table(f"## {part}", ["Name", "Is"], sorted(rows)) for part, rows in parts.items()]
    return f"# {title}\n\n{''.join(tables)}"


def name_page(name: str) -> str:
    thing = registry.lookup(name)
    page = f"# {name}\n\n{escaped(docstring(thing))}\n\n"
    if inspect.isfunction(thing):
        return f"{page}```python\n{name}{signature_of(thing)}\n```\n"
    if not inspect.isclass(thing):
        return page
    if issubclass(thing, Enum):
        return f"{page}Its values are {_listed(enum_names(thing))}.\n"
    bases = [base for base in thing.__mro__[1:] if base.__name__ in registry.PUBLIC]
    if bases:
        page += f"It also has the members of {_listed([b.__name__ for b in bases])}.\n\n"
    if name in _IN_FILES:
        page += _declared(name, [base.__name__ for base in bases if base.__name__ in _IN_FILES])
    return page + table("## In scripts", ["Member", "Means"], _members(name, bases))


def _listed(names: Any) -> str:
    return ", ".join(f"`{name}`" for name in names)


@cache
def _details(name: str) -> dict[str, Any]:
    return type_docs.details(current_project(), name)


def _declared(name: str, bases: list[str]) -> str:
    def own(kind: str) -> list[dict[str, Any]]:
        inherited = [member for base in bases for member in _details(base)[kind]]
        return [member for member in _details(name)[kind] if member not in inherited]

    properties = [
        (f"`{p['name']}`", _type(p["type"]), _default(p), escaped(p["description"]))
        for p in own("properties")
    ]
    signals = [
        (f"`{s['name']}({', '.join(s['arguments'])})`", escaped(s["description"]))
        for s in own("signals")
    ]
    return table("## Properties", ["Property", "Type", "Default", "Means"], properties) + table(
        "## Signals", ["Signal", "Emitted"], signals
    )


def _type(text: str) -> str:
    return re.sub(r"\b[A-Z]\w+", r"`\g<0>`", escaped(text.replace("|", ", ")))


def _default(info: dict[str, Any]) -> str:
    if "default" not in info:
        return "required"
    default = info["default"]
    text = f"{default:g}" if isinstance(default, float) else json.dumps(default)
    return f"`{text}`" if len(text) <= 60 else f"`{text[:56]} ...`"


def _members(name: str, bases: list[type]) -> Iterator[tuple[str, str]]:
    """The members that no other table or page has."""
    cls = registry.lookup(name)
    seen = {member for base in bases for member in dir(base)}
    if name in _IN_FILES:
        seen |= {each["name"] for each in _details(name)["properties"] + _details(name)["signals"]}
    for member, meaning in members(cls, seen):
        yield f"`{member}`", escaped(meaning)
