"""A JSON file as people save it, which can say where each of its values stands."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from framework.core.files import read_bytes
from framework.scene.limits import MAX_LEVELS, room_to_load
from framework.scene.problems import Finding, Place

_SPACE = re.compile(r"[ \t\r\n,:]*")
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT = re.compile(rf"{_STRING}|(//[^\r\n]*|#[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z))")
_TRAILING_COMMA = re.compile(rf"{_STRING}|(,)(?=\s*+[\]}}])")
_HALF_CHARACTER = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.")
_SPACED_COLON = re.compile(r":(?<=\s:)")
_SLIPS = (
    (_COMMENT, 'JSON has no comments; put the text in a "note" instead'),
    (_TRAILING_COMMA, "a trailing comma is not allowed in JSON; remove it"),
)
_HINTS = {
    r"'": "JSON needs double quotes, not single ones",
    r"[\u201c\u201d\u2018\u2019]": 'JSON needs straight double quotes ("), not curly ones',
    r"True|False|None": "JSON spells these true, false and null",
    r"\\": r'a backslash in JSON has to be doubled; in a path, use "/"',
    r"`{3}": "remove this Markdown fence, and the one at the end",
    r"<{7}|={7}|>{7}": "this is a merge conflict that has not been resolved",
    r"\xa0": "this is a no-break space; use an ordinary one",
    r"\s*\Z": "the file ends too early; is a bracket missing, or was it cut off?",
}
_CAUSES = {
    "Expecting ',' delimiter": "a comma or a closing bracket is missing before this",
    "Expecting ':' delimiter": "a colon is missing before this",
    "Expecting property name enclosed in double quotes": "expected a key, in double quotes",
    "Expecting value": "expected a value; text goes in double quotes, and .5 is written 0.5",
    "Extra data": "this comes after the end; is there a closing bracket too many above?",
    "Invalid control character at": "text cannot hold a line break or a tab; is a quote missing?",
}
_decode = json.JSONDecoder().raw_decode


def loose_text(contents: bytes) -> str:
    """Text in whichever Unicode encoding it was saved, with stand-ins for any bad bytes."""
    return contents.decode(json.detect_encoding(contents), "replace")


class Member(NamedTuple):
    """One member of an object or list, and where it is in the text."""

    step: str | int
    key_offset: int
    value_offset: int
    end: int


class JsonFile:
    """A parsed file. `data` is None if it could not be parsed, and `findings` then says why."""

    def __init__(self, path: Path, read: Callable[[Path], bytes] = read_bytes) -> None:
        self.path = path
        self.text = ""
        self.data: Any = None
        self.parsed = False
        self._slips: list[tuple[int, str]] = []  # a `Finding` would make a cycle with the file
        self._digest: int | None = None
        self._members: dict[int, dict[str | int, Member]] = {}
        try:
            contents = read(path)
            self._digest = hash(contents)
            self.text = contents.decode(json.detect_encoding(contents))
            with room_to_load():
                self._parse()
        except UnicodeDecodeError as error:
            self.text = error.object[: error.start].decode(error.encoding, "replace")
            self._report(len(self.text), "this is not UTF-8 text; save the file as UTF-8")
        except RecursionError:
            self._report(0, f"nested too deeply; the limit is {MAX_LEVELS} levels of nodes")
        except json.JSONDecodeError as error:
            self._report(error.pos, self._explain(error))
        except ValueError as error:
            self._report(0, str(error).partition("; use sys.")[0])

    @property
    def findings(self) -> list[Finding]:
        return [Finding((self, offset), message) for offset, message in self._slips]

    @property
    def top(self) -> Place:
        return Place(self, self.data)

    def was_read_from(self, contents: bytes) -> bool:
        return hash(contents) == self._digest

    def _report(self, offset: int, message: str) -> None:
        self._slips.append((offset, message))

    def _parse(self) -> None:
        members = 0

        def count(made: dict[str, Any]) -> dict[str, Any]:
            nonlocal members
            members += len(made)
            return made

        try:
            self.data = json.loads(self.text, object_hook=count)
        except json.JSONDecodeError:
            # Blanking these out lets the same run find the file's other problems.
            for pattern, message in _SLIPS:
                self._blank_out(pattern, message)
            members = 0
            self.data = json.loads(self.text, object_hook=count)
        for escape in _HALF_CHARACTER.finditer(self.text) if "\\" in self.text else ():
            if escape[1]:
                self.data = None
                return self._report(escape.start(), f"{escape[1]} is only half of a character")
        self.parsed = True
        # With a member for every key in the text, none is repeated, and the search can be spared.
        if members != self.text.count('":') or _SPACED_COLON.search(self.text):
            self._find_repeated_keys()

    def _find_repeated_keys(self) -> None:
        repeating: list[dict[str, Any]] = []

        def make_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            made = dict(pairs)
            if len(made) != len(pairs):
                repeating.append(made)
            return made

        self.data = json.loads(self.text, object_pairs_hook=make_object)
        for made in repeating:
            if id(made) in self._routes:  # or else it was itself replaced by a later twin
                self._report_repeated_keys(made)

    def _blank_out(self, pattern: re.Pattern[str], message: str) -> None:
        def blank(match: re.Match[str]) -> str:
            if match[1] is None:
                return match[0]
            self._report(match.start(), message)
            return re.sub(r"[^\r\n]", " ", match[0])

        self.text = pattern.sub(blank, self.text)

    def _explain(self, error: json.JSONDecodeError) -> str:
        if not self.text.strip():
            return "the file is empty"
        for pattern, hint in _HINTS.items():
            if re.compile(pattern).match(self.text, error.pos):
                return f"not valid JSON: {hint}"
        cause = _CAUSES.get(error.msg) or error.msg.removesuffix(" at").removesuffix(" starting")
        return f"not valid JSON: {cause[0].lower()}{cause[1:]}"

    def _report_repeated_keys(self, made: dict[str, Any]) -> None:
        first: dict[str | int, int] = {}
        for key, offset, _, _ in self.members(self.offset_of(Place(self, made))):
            if first.setdefault(key, offset) != offset:
                line, _ = self.line_and_column(first[key])
                self._report(offset, f'duplicate key "{key}" (first on line {line}); keep one')

    # Places

    def offset_of(self, place: Place) -> int:
        """Where a place is in the text; or, if it is not there, where the nearest container is."""
        steps, route = list(reversed(place.steps)), self._routes.get(id(place.container))
        while route is not None:
            steps.append(route[1])
            route = self._routes[route[0]]
        key_offset = offset = self._skip(0)
        for step in reversed(steps):
            if step not in self._members_at(offset):
                return offset
            _, key_offset, offset, _ = self._members[offset][step]
        return key_offset if place.on_key else offset

    def line_and_column(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def values_around(self, line: int, column: int) -> list[Any]:
        """The values whose text holds a place, outermost first."""
        target = self._line_starts[min(line, len(self._line_starts)) - 1] + column - 1
        values, offset = [self.data], self._skip(0)
        while isinstance(values[-1], dict | list):
            holding = (
                m for m in self._members_at(offset).values() if m.key_offset <= target < m.end
            )
            if (member := next(holding, None)) is None:
                break
            values.append(values[-1][member.step])  # type: ignore[index]
            offset = member.value_offset
        return values

    def _members_at(self, offset: int) -> dict[str | int, Member]:
        if offset not in self._members:
            self._members[offset] = {member.step: member for member in self.members(offset)}
        return self._members[offset]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer(r"\r\n?|\n", self.text))]

    @cached_property
    def _routes(self) -> dict[int, tuple[int, str | int] | None]:
        """For each object and list, the one that holds it and the step from there."""
        routes: dict[int, tuple[int, str | int] | None] = {id(self.data): None}
        stack = [self.data] if isinstance(self.data, dict | list) else []
        while stack:
            holder = stack.pop()
            for step, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
                if isinstance(value, dict | list):
                    routes[id(value)] = id(holder), step
                    stack.append(value)
        return routes

    def members(self, offset: int) -> list[Member]:
        """The members of the object or list at an offset. The text is known to be valid."""
        members: list[Member] = []
        opener = self.text[offset : offset + 1]
        offset = self._skip(offset + 1)
        while opener in ("{", "[") and self.text[offset] not in "]}":
            step, value_offset = len(members), offset
            if opener == "{":
                step, end = _decode(self.text, offset)
                value_offset = self._skip(end)
            end = _decode(self.text, value_offset)[1]
            members.append(Member(step, offset, value_offset, end))
            offset = self._skip(end)
        return members

    def _skip(self, offset: int) -> int:
        match = _SPACE.match(self.text, offset)
        return match.end() if match else offset
