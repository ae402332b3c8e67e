"""A versioned JSON file with a backup, which is never written over unless it is sound."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from framework.core.errors import RaytreeError
from framework.core.files import MAX_FILE_BYTES
from framework.scene.json_file import JsonFile
from framework.scene.limits import FORMAT
from framework.scene.problems import locate
from framework.storage.vault import UNREADABLE, Vault

_KINDS = {dict: "an object", int: "a whole number", str: "text", float: "a number"}


class SaveError(RaytreeError):
    """A save or the settings cannot be read or written."""

    def __init__(self, message: str, has_backup: bool = False) -> None:
        super().__init__(message)
        self.has_backup = has_backup  # whether `restore_backup` would work


class VersionedFile:
    """`members` gives the type of each key that the file must have."""

    def __init__(self, vault: Vault, name: str, members: Mapping[str, type]) -> None:
        self._vault, self._name = vault, name
        self._members = {"format": int, "version": int, **members}
        self._backup = f"{name}.backup"
        self.version = vault.project.settings.save_version

    def exists(self) -> bool:
        return self._vault.read(self._name) is not None

    def has_backup(self) -> bool:
        try:
            return self._parse(self._backup) is not None
        except ValueError:
            return False

    def read(self, backup: bool = False) -> dict[str, Any] | None:
        """The contents, or None if there is no such file."""
        name = self._backup if backup else self._name
        try:
            return self._parse(name)
        except ValueError as error:
            offer = not backup and self.has_backup()
            advice = "; its backup is sound, and restore_backup puts that in its place" * offer
            message = f"{self._vault.folder / name} {error}. It is left as it is{advice}"
            raise SaveError(message, offer) from None

    def write(self, members: Mapping[str, Any]) -> None:
        """Raises `SaveError`, and then the file is as it was."""
        whole = {"format": FORMAT, "version": self.version, **members}
        text = json.dumps(whole, indent=1) + "\n"
        if len(text) > MAX_FILE_BYTES:
            raise SaveError(f"{self._name} would pass the limit of 64 MB")
        with self._changing():
            if self.read() is not None:
                self._set_aside_if_unsound(self._backup)
                self._vault.write(self._backup, self._vault.latest[self._name] or "")
            self._vault.write(self._name, text)

    def restore_backup(self) -> None:
        if self.read(backup=True) is None:
            raise SaveError(f"{self._vault.folder / self._name} has no backup")
        with self._changing():
            self._set_aside_if_unsound(self._name)
            self._vault.write(self._name, self._vault.latest[self._backup] or "")

    def delete(self) -> None:
        with self._changing():
            for name in (self._backup, self._name):
                self._set_aside_if_unsound(name)
                self._vault.move(name, None)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            yield
        except SaveError:
            raise
        except RaytreeError as error:
            raise SaveError(str(error), self.has_backup()) from None

    def _set_aside_if_unsound(self, name: str) -> None:
        """What we cannot read, a person or a newer game still might."""
        try:
            self._parse(name)
        except ValueError:
            names = (f"{name}.kept-{number}" for number in count(1))
            self._vault.move(name, next(each for each in names if self._vault.read(each) is None))

    def _parse(self, name: str) -> dict[str, Any] | None:
        if (text := self._vault.read(name)) is None:
            return None
        if text.startswith(UNREADABLE):
            raise ValueError(f"is {text}")
        try:
            data = json.loads(
                text,
                parse_constant=_finite,
                parse_float=_finite,
                object_pairs_hook=_without_repeats,
            )
        except json.JSONDecodeError:
            problem = locate(JsonFile(Path(name), lambda _: text.encode("utf-32")).findings)[0]
            place = f"line {problem.line}, column {problem.column}"
            raise ValueError(f"is damaged: {place}: {problem.message}") from None
        except (ValueError, RecursionError) as error:
            raise ValueError(f"is damaged: {error}") from None
        if not isinstance(data, dict):
            raise ValueError("is damaged: it holds no object")
        for key, most in (("format", FORMAT), ("version", self.version)):
            if type(data.get(key)) is int and data[key] > most:
                raise ValueError(f"is from a newer game: its {key} is {data[key]}, not {most}")
        for key, kind in self._members.items():
            found = type(data.get(key))
            if found is not kind and (found, kind) != (int, float):
                raise ValueError(f'is damaged: "{key}" should be {_KINDS[kind]}')
        if min(data["format"], data["version"]) < 1:
            raise ValueError('is damaged: "format" and "version" count from 1')
        self._check(data)
        return data

    def _check(self, data: dict[str, Any]) -> None:
        """Raise ValueError for whatever else makes this kind of file unsound."""


def _finite(written: str) -> float:
    if not math.isfinite(number := float(written)):
        raise ValueError(f"{written:.40} is not a finite number")
    return number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    made = dict(pairs)
    if len(made) < len(pairs):
        raise ValueError("an object has the same key twice")
    return made
