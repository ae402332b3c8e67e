"""Values and references as they are typed on a command line, in the form that a file holds."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable
from enum import Enum
from pathlib import Path
from typing import Any, Literal

from framework.core.errors import RaytreeError, suggest
from framework.core.node_path import NodePath
from framework.core.properties import unwrap
from framework.core.resource import Resource
from framework.scene.catalogue import is_bare_name, split_reference
from framework.scene.document import Entry
from framework.scene.editing.second_names import seen_from
from framework.scene.editing.slots import LOOSE, TYPE, UNKNOWN, bare, slots_of
from framework.scene.packed import PackedScene
from framework.scene.paths import LIBRARY, LIBRARY_PREFIX, absolute, json_files, path_from, scope_of
from framework.scene.project import Project

_NUMBER = r"\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?\s*"
_NOT_JSON = object()


def numbers_in(text: str) -> list[float] | None:
    """`3`, `16,-8` or `64x32` as numbers."""
    parts = re.split(r"[,xX]", text)
    if not all(re.fullmatch(_NUMBER, part, re.ASCII) for part in parts):
        return None
    return [int(p) if re.fullmatch(r"[-+]?\d{1,99}", p.strip()) else float(p) for p in parts]


def _as_json(text: str) -> Any:
    def refuse(_: str) -> None:
        raise ValueError

    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(made := dict(pairs)) < len(pairs):
            raise RaytreeError(f"a key is given twice in {text}")
        return made

    try:
        return json.loads(text, parse_constant=refuse, object_pairs_hook=once_each)
    except (ValueError, RecursionError):
        return _NOT_JSON


def parse_value(text: str, hint: Any) -> Any:
    """JSON, numbers with commas between, or bare text: whichever the type would take."""
    value = _as_json(text)
    kind, arguments = bare(hint)
    if isinstance(value, str) and kind is not list:
        return value
    if value is None and unwrap(hint)[0] is None:
        return None
    if kind is Literal or (isinstance(kind, type) and issubclass(kind, str | Enum)):
        return text
    if value is _NOT_JSON and text.lstrip().startswith(("[", "{")):
        raise RaytreeError(
            f"{text} is not valid JSON; keys and text need double quotes, "
            "which the shell keeps only inside single ones"
        )
    if kind is list and not isinstance(value, list):
        whole = value is not _NOT_JSON or not _splits(arguments[0])
        parts = [text] if whole else [part.strip() for part in text.split(",")]
        return [parse_value(part, arguments[0]) for part in parts] if text else []
    if kind is bool and text.lower() in ("true", "false"):
        return text.lower() == "true"
    if kind is PackedScene or hasattr(kind, "from_file"):
        return text
    if value is _NOT_JSON and (numbers := numbers_in(text)):
        return numbers if len(numbers) > 1 else numbers[0]
    return text if value is _NOT_JSON else value


def _splits(item: Any) -> bool:
    """Whether commas part a list's items, rather than one item's numbers."""
    kind = bare(item)[0]
    return kind is not list and not (isinstance(kind, type) and issubclass(kind, tuple))


def read_value(
    project: Project, holder: Path, text: str, hint: Any, node_path: Callable[[str], str]
) -> Any:
    """A typed value, with its paths and references as the file `holder` has to write them."""
    box = [parse_value(text, hint)]
    for slot in list(slots_of(project, box, 0, hint)):
        if slot.kind is NodePath:
            written = node_path(slot.text)
        elif slot.kind in (PackedScene, Resource):
            written = reference_for(project, holder, slot.text, slot.kind is Resource)
        elif slot.kind in (TYPE, UNKNOWN, LOOSE):
            continue
        else:
            written = _path_for(project, holder, slot.text)
        slot.holder[slot.key] = written
    return box[0]


def _path_for(project: Project, holder: Path, written: str) -> str:
    """A path starts at the working folder, or else at the root, or else at the file."""
    for folder in (Path.cwd(), project.root) if written else ():
        path = seen_from(scope_of(project.root), absolute(folder / written.replace("\\", "/")))
        if os.path.exists(path) or path == holder:
            return path_from(holder.parent, path)
    return written


def reference_for(
    project: Project, holder: Path, typed: str, resource: bool, library: str = "*.json"
) -> str:
    """A bare name is the holder's own, or else the project's, or else one in the `library` file."""
    written, name = split_reference(typed)
    if typed.startswith(LIBRARY_PREFIX) or not typed:
        return typed
    if is_bare_name(typed):
        entry = _named(project, holder, typed.removeprefix("#"), resource, library)
        written, name = path_from(holder.parent, entry.document.path), entry.name
    else:
        written = _path_for(project, holder, written)
    if name is None:
        return written
    return f"#{name}" if written == holder.name else f"{written}#{name}"


def _named(project: Project, holder: Path, name: str, resource: bool, library: str) -> Entry:
    def fitting(paths: list[Path]) -> dict[str, Entry]:
        entries = (entry for path in paths for entry in project.document(path).entries.values())
        return {each.name: each for each in entries if (each.kind == "resource") == resource}

    if own := fitting([holder]).get(name):
        return own
    theirs = fitting([document.path for document in project.scan()])
    built_in = fitting([path for path in json_files(LIBRARY) if path.match(library)])
    if name in built_in and name not in theirs:
        return built_in[name]
    if name not in theirs and built_in:
        noun = "resource" if resource else "scene"
        raise RaytreeError(f'there is no {noun} "{name}"{suggest(name, [*built_in, *theirs])}')
    return project.find(name, resource=resource)
