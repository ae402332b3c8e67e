"""What dialogue remembers, and how it gets into text."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from framework.core.errors import RaytreeError, warn
from framework.core.tree import SceneTree
from framework.core.vector import is_number
from framework.input.input_map import PLACEHOLDER
from framework.input.polling import Input

Value = bool | int | float | str


def kind_of(value: object) -> str | None:
    """A variable's kind in words, or None if no variable can hold that value."""
    if isinstance(value, bool):
        return "true or false"
    return "text" if isinstance(value, str) else "a number" if is_number(value) else None


def misfit(name: str, first: Value, value: object) -> str | None:
    """Why a variable with that first value cannot take another."""
    is_fit = kind_of(value) == kind_of(first)
    return None if is_fit else f'the variable "{name}" holds {kind_of(first)}, not {value!r:.60}'


def placeholders(text: str) -> Iterator[str]:
    return (found[1] for found in PLACEHOLDER.finditer(text) if found[1] is not None)


class Memory:
    """The variables, and the tags that have been seen. They lie in `saves.data`, and go with it."""

    def __init__(self, tree: SceneTree) -> None:
        self._tree = tree

    @property
    def variables(self) -> dict[str, Any]:
        return self._table("dialogue_variables")

    @property
    def seen(self) -> dict[str, Any]:
        return self._table("dialogue_seen")

    def read(self, declared: Mapping[str, Value], name: str) -> Value:
        stored = self.variables
        if problem := misfit(name, declared[name], stored.get(name, declared[name])):
            warn(f"{problem}, so it starts again from {declared[name]!r}")
            del stored[name]
        value: Value = stored.get(name, declared[name])
        return value

    def write(self, name: str, value: Value) -> None:
        if kind_of(value) is None:
            raise RaytreeError(
                f'"{name}" can hold a number, text, true or false; not {value!r:.60}'
            )
        self.variables[name] = value

    def _table(self, key: str) -> dict[str, Any]:
        data = self._tree.saves.data
        if not isinstance(data.setdefault(key, {}), dict):
            warn(f'the save\'s "{key}" is not an object, and is passed over')
            data[key] = {}
        table: dict[str, Any] = data[key]
        return table


class Wording(NamedTuple):
    """Text as it is read, and the places in it of the letters that name a key or button."""

    text: str
    marked: frozenset[int] = frozenset()

    @classmethod
    def of(cls, text: str, values: Mapping[str, Value], controls: Input) -> Wording:
        """With its placeholders filled in. What a variable holds is never searched for more."""
        done, start = "", 0
        marked: set[int] = set()
        text = _tidied(text).strip()
        for found in PLACEHOLDER.finditer(text):
            done, start = done + text[start : found.start()], found.end()
            if found[1] in values:
                done += _tidied(_spelled(values[found[1]]))
                continue
            try:
                prompt = controls.format(found[0])
            except (RaytreeError, ValueError):  # `check` has seen the original, not a translation
                prompt = found[0]
            marked.update(range(len(done), len(done) + len(prompt)) if found[1] else ())
            done += prompt
        return cls(done + text[start:], frozenset(marked))


def _tidied(text: str) -> str:
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\t", " "))


def _spelled(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.12g}" if isinstance(value, float) else str(value)
