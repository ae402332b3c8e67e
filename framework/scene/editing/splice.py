"""Saving changed data into a file's own text, so that a layout made by hand survives."""

from __future__ import annotations

import json
import re
from typing import Any

from framework.scene.editing.diffing import Matcher
from framework.scene.json_file import JsonFile
from framework.scene.limits import room_to_load
from framework.scene.writer import dumps, dumps_part

_Route = tuple[str | int, ...]
_INDENT = re.compile(r"[ \t]*")


def respelt(file: JsonFile, original: bytes) -> bytes:
    """The file's contents with its `data`, which has been changed since it was parsed.

    A canonical file stays canonical. In any other, only the values that differ are written anew.
    """
    encoding = json.detect_encoding(original)
    text = original.decode(encoding)
    newline = "\r\n" if "\r\n" in text else "\n"
    with room_to_load():
        old = json.loads(file.text)
        if _same(old, file.data):
            return original
        if _is_canonical(old, text.replace(newline, "\n")):
            return dumps(file.data).replace("\n", newline).encode(encoding)
        start, end = file.offset_of(file.top), len(file.text.rstrip())
        middle = _Splicer(file, text, newline).patch(old, file.data, start, end, ())
    return (text[:start] + middle + text[end:]).encode(encoding)


def _same(old: Any, new: Any) -> bool:
    return bool(old == new) and repr(old) == repr(new)  # to Python, true is 1 and order is nothing


def _is_canonical(data: Any, text: str) -> bool:
    try:
        return dumps(data) == text
    except ValueError:
        return False


class _Splicer:
    def __init__(self, file: JsonFile, text: str, newline: str) -> None:
        self._file, self._text, self._newline = file, text, newline

    def patch(self, old: Any, new: Any, start: int, end: int, route: _Route) -> str:
        text = self._text
        if _same(old, new):
            return text[start:end]
        if not (type(old) is type(new) and isinstance(old, dict | list) and old and new):
            return self._fresh(new, route, start)
        members, keyed = self._file.members(start), isinstance(new, dict)
        steps = list(new) if keyed else list(range(len(new)))
        lead, tail = text[start : members[0].key_offset], text[members[-1].end : end]
        line = re.search(r"\r?\n[ \t]*\Z", lead)
        usual_gap = "," + (line[0] if line else " ")
        if keyed or len(old) == len(new):
            origins = _origins([member.step for member in members], steps)
        else:
            origins = _origins(list(map(repr, old)), list(map(repr, new)))
        pieces = []
        for step, origin in zip(steps, origins, strict=True):
            key = f"{dumps_part(step, ('key',))}: " if keyed else ""
            if origin is None:
                value = self._fresh(new[step], (*route, step), members[-1].key_offset)
            else:
                was, key_offset, value_offset, value_end = members[origin]
                key = text[key_offset:value_offset] if was == step else key
                value = self.patch(old[was], new[step], value_offset, value_end, (*route, step))  # type: ignore[index]
            gap = text[members[origin - 1].end : key_offset] if origin else usual_gap
            pieces += [gap, key + value]
        return lead + "".join(pieces[1:]) + tail

    def _fresh(self, value: Any, route: _Route, near: int) -> str:
        indent = _INDENT.match(self._text, self._text.rfind("\n", 0, near) + 1)
        return dumps_part(value, route, indent[0] if indent else "").replace("\n", self._newline)


def _origins(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new member, the old one whose place it takes."""
    if old == new:
        return list(range(len(new)))
    origins: list[int | None] = []
    for _, first, last, start, end in Matcher(None, old, new).get_opcodes():
        origins += [first + i if first + i < last else None for i in range(end - start)]
    return origins
