"""The one canonical layout of scene files and `project.json`.

Where a value breaks depends on that value alone, so changing one node changes one line. Objects
whose keys are the user's own keep their order: properties are set, and autoloads enter, in it.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from framework.core.scalars import tidy_number
from framework.scene.limits import room_to_load

_WIDTH = 100  # of one value, not of a line
_MANY = 8
_SECTIONS = ("resources", "scenes", "sets")
_TOP_KEYS = ("$schema", "format", "name", "note", "main", "viewport", "background", "tick_rate")
_NODE_KEYS = (
    *("type", "instance", "name", "note", "groups"),
    *("properties", "overrides", "children", "connections"),
)
_WIRE_KEYS = ("from", "signal", "to", "method", "args", "one_shot", "deferred", "note")
_PLAIN_LEAVES = {("type", "name", "properties"), ("instance", "name", "properties")}

_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode
_NEEDS_CARE = re.compile(r'\.0\b|"(?:rows|tiles)": ')
# Invisible in an editor, or not to be had in UTF-8.
_UNSEEN = re.compile(r"[\x7f-\xa0\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


def dumps(data: Mapping[str, Any]) -> str:
    """A whole file's text. Raises ValueError for a number that is not finite."""
    return dumps_part(data, ()) + "\n"


def dumps_part(value: Any, route: tuple[str | int, ...], indent: str = "") -> str:
    """The text of the value that `route` leads to in a file, on a line with that indent."""
    role, key = "file", ""
    for step in route:
        role, key = _role_below(role, step), str(step)
    with room_to_load():
        text = _text(value, role, key, indent)
    return text if text.isascii() else _UNSEEN.sub(lambda c: f"\\u{ord(c[0]):04x}", text)


def _role_below(role: str, step: str | int) -> str:
    match role, step:
        case "file", _:
            return str(step) if step in _SECTIONS else "value"
        case ("scenes", _) | ("children", int()):
            return "node"
        case "resources", _:
            return "resource"
        case "node", "children" | "connections" | "overrides" | "properties":
            return str(step)
        case "overrides", _:
            return "properties"
        case "connections", int():
            return "connection"
        case ("connection", "args") | ("args", _):
            return "args"  # these reach a method as they are, so 1.0 is not 1
    return "value"


def _text(value: Any, role: str, key: str, indent: str) -> str:
    if role == "args":
        return _encode(value)
    if isinstance(value, float):
        return _encode(value if str(value) == "-0.0" else tidy_number(value))
    if not value or not isinstance(value, dict | list | tuple):
        return _encode(value)
    if role in ("value", "properties") and key not in ("rows", "tiles"):
        if len(text := _encode(value)) <= _WIDTH and not _NEEDS_CARE.search(text):
            return text
    if isinstance(value, dict):
        return _object(value, role, key, indent)
    return _list(value, role, key, indent)


def _object(value: dict[str, Any], role: str, key: str, indent: str) -> str:
    def members(at: str) -> list[str]:
        return [
            f"{_encode(name)}: {_text(value[name], _role_below(role, name), name, at)}"
            for name in _in_order(value, role)
        ]

    if role in ("file", "scenes", "resources"):
        broken = True
    elif role in ("node", "properties", "resource", "connection"):
        broken = False
    elif role in ("overrides", "sets"):
        broken = len(value) > (2 if role == "overrides" else 1)
    elif key == "tiles":
        broken = len(value) > 1
    else:
        things = [isinstance(item, dict | list | tuple) for k, item in value.items() if k != "note"]
        a_table = key != "properties" and len(things) > 1 and (all(things) or indent == "  ")
        broken = (a_table or len(things) > _MANY) and _is_long(value)
    if broken:
        return _block("{", members(indent + "  "), "}", indent)
    return "{" + ", ".join(members(indent)) + "}"


def _in_order(value: dict[str, Any], role: str) -> Iterable[str]:
    if role == "file":
        last = [key for key in _SECTIONS if key in value]
        return [*(key for key in _known_first(value, _TOP_KEYS) if key not in last), *last]
    if role in ("node", "resource"):
        return _known_first(value, _NODE_KEYS)
    return _known_first(value, _WIRE_KEYS) if role == "connection" else value


def _known_first(value: dict[str, Any], known: tuple[str, ...]) -> list[str]:
    return [*(key for key in known if key in value), *(key for key in value if key not in known)]


def _list(items: list[Any] | tuple[Any, ...], role: str, key: str, indent: str) -> str:
    inner, below = indent + "  ", _role_below(role, 0)
    if role == "children":
        return _block("[", [_child(item, inner) for item in items], "]", indent)
    if not (role == "connections" or key in ("rows", "tiles") or _is_long(items)):
        return "[" + ", ".join([_text(item, below, "", indent) for item in items]) + "]"
    texts = [_text(item, below, "", inner) for item in items]
    if key != "rows" and all(text[0] not in '{"' and len(text) <= _WIDTH // 4 for text in texts):
        each = _WIDTH // (max(map(len, texts)) + 2)  # numbers and points share their lines
        texts = [", ".join(texts[start : start + each]) for start in range(0, len(texts), each)]
    return _block("[", texts, "]", indent)


def _child(node: Any, indent: str) -> str:
    # Most of a big scene is short leaves that are in order already.
    if type(node) is dict and tuple(node) in _PLAIN_LEAVES:
        text = _encode(node)
        if len(text) - text.find('"properties"') <= _WIDTH and not _NEEDS_CARE.search(text):
            return text
    return _text(node, "node", "", indent)


def _is_long(value: Any) -> bool:
    """Measured so that it makes no difference whether whole numbers are normalised yet."""
    return len(re.sub(r"\.0\b", "", _encode(value))) > _WIDTH


def _block(opener: str, lines: list[str], closer: str, indent: str) -> str:
    return f"{opener}\n{indent}  " + f",\n{indent}  ".join(lines) + f"\n{indent}{closer}"
