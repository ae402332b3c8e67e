"""A scene file's top level: the scenes, sets and resources that it names."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from framework.core.errors import nearest
from framework.core.files import read_bytes
from framework.scene.json_file import JsonFile
from framework.scene.models import (
    OBJECT,
    TEXT,
    Reported,
    is_newer,
    read_versioned,
    versioned,
    without_note,
)
from framework.scene.paths import is_json
from framework.scene.problems import Finding, Place
from framework.scene.spelling import Names

SECTIONS = {"scenes": "scene", "sets": "set", "resources": "resource"}

_MODEL = versioned(
    "a scene file",
    {"main": TEXT} | dict.fromkeys(SECTIONS, OBJECT),
    hints=dict.fromkeys(("type", "instance", "children"), 'a scene goes under "scenes", by name'),
)
_NAME_OR_KEY = re.compile(r'"name"\s*:\s*"([^"/]*)"|"([^"/\n]*)"\s*:\s*\{')
_MOST_GUESSES = 500
_EXAMPLE = '{"format": 1, "scenes": {"hall": {"type": "Node2D"}}}'


class Entry(NamedTuple):
    """A scene, set or resource, as its file has it."""

    document: Document
    name: str
    section: str

    @property
    def kind(self) -> str:
        return SECTIONS[self.section]

    @property
    def raw(self) -> Any:
        return self.document.file.data[self.section][self.name]

    @property
    def place(self) -> Place:
        return self.document.file.top.at(self.section, self.name)


class _Entries(Mapping[str, Entry]):
    """Made on demand. A document that held them would wait for the garbage collector."""

    def __init__(self, document: Document) -> None:
        self._document, self._sections = document, document._sections

    def __getitem__(self, name: str) -> Entry:
        return Entry(self._document, name, self._sections[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._sections)

    def __len__(self) -> int:
        return len(self._sections)


class Document:
    """A scene file. Its entries are read when they are first needed."""

    def __init__(self, path: Path, read: Callable[[Path], bytes] | JsonFile = read_bytes) -> None:
        self.path = path
        self.file = read if isinstance(read, JsonFile) else JsonFile(path, read)
        self.findings: list[Finding] = []
        self._sections: dict[str, str] = {}  # of the entries, by name
        members = self._read()
        self.readable = members is not None
        self._lost = (
            _MODEL.lost(self.file.data, members) if members is not None and self.findings else set()
        )
        for section in SECTIONS:
            for name in without_note((members or {}).get(section, {})):
                self._add(name, section)
        self._main: str | None = (members or {}).get("main")
        if self._main is not None:
            try:
                self.entry(self._main.removeprefix("#"), resource=False)
            except Reported:
                pass
            except ValueError as error:
                self.findings.append(Finding(self.file.top.at("main"), f"main: {error}"))

    @property
    def entries(self) -> Mapping[str, Entry]:
        return _Entries(self)

    def _read(self) -> dict[str, Any] | None:
        data = self.file.data
        if self.file.parsed:
            fits = isinstance(data, dict) and data.keys() <= _MODEL.fields.keys()
            worth_reading = fits or is_newer(data) or self.holds_scenes()
        else:
            worth_reading = is_json(self.path)
        if worth_reading:
            return read_versioned(self.file, _MODEL, self.findings)
        self.findings.append(
            Finding(self.file.top, f"this is not a scene file, such as {_EXAMPLE}")
        )
        return None

    def _add(self, name: str, section: str) -> None:
        if not name or "#" in name:
            message = 'a name cannot be empty or hold "#"'
        elif (first := self._sections.setdefault(name, section)) != section:
            message = f'"{name}" is already the name of a {SECTIONS[first]}; rename one of them'
        else:
            return
        self.findings.append(Finding(self.file.top.at_key(section, name), message))

    def holds_scenes(self) -> bool:
        """Whether a scan should take this for a scene file, perhaps a broken one."""
        data = self.file.data
        if not isinstance(data, dict):
            return not self.file.parsed
        if data.keys() & SECTIONS.keys():
            return True
        may_be_misspelt = "format" in data and "events" not in data
        return may_be_misspelt and any(nearest(key, SECTIONS) for key in data)

    def holds_input(self) -> bool:
        data = self.file.data
        return isinstance(data, dict) and "events" in data and not self.holds_scenes()

    @cached_property
    def names_in_text(self) -> list[str]:
        """What a root in a broken file may be called: the first of its names and objects' keys."""
        found = (name or key for name, key in _NAME_OR_KEY.findall(self.file.text))
        return list(dict.fromkeys(filter(None, found)))[:_MOST_GUESSES]

    @cached_property
    def _by_kind(self) -> dict[bool, list[str]]:
        """The names of the resources under True, and of the scenes and sets under False."""
        names: dict[bool, list[str]] = {False: [], True: []}
        for name, section in self._sections.items():
            names[section == "resources"].append(name)
        return names

    @cached_property
    def _names(self) -> dict[bool, Names]:
        return {resource: Names(names) for resource, names in self._by_kind.items()}

    def entry(self, name: str | None, resource: bool) -> Entry:
        """The resource, or else scene or set, of that name; or the file's main or only one."""
        if not self.readable:
            raise Reported
        wanted = "resource" if resource else "scene"
        if name is None and not resource and self._main is not None:
            if (name := self._main.removeprefix("#")) not in self.entries:
                raise Reported
        found = None if name is None else self.entries.get(name)
        if found is not None:
            if (found.section == "resources") != resource:
                raise ValueError(f'"{name}" is a {found.kind}, not a {wanted}')
            return found
        if self._lost & SECTIONS.keys() or (name is None and "main" in self._lost):
            raise Reported  # it may be in the part that could not be read
        if name is not None:
            hint = self._names[resource].suggest(name)
            raise ValueError(f'{self.path.name} has no {wanted} "{name}"{hint}')
        fitting = self._by_kind[resource]
        if len(fitting) == 1:
            return self.entries[fitting[0]]
        if not fitting:
            raise ValueError(f"{self.path.name} has no {wanted}s")
        choices = ", ".join(f"{self.path.name}#{name}" for name in fitting[:8])
        no_main = "" if resource else ' and no "main"'
        raise ValueError(f"{self.path.name} has several {wanted}s{no_main}; name one: {choices}")
