"""Which problems an edit would add."""

from __future__ import annotations

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import Path

from framework.scene.editing.second_names import links_to
from framework.scene.json_file import loose_text
from framework.scene.paths import PROJECT_FILE, Folders, is_json
from framework.scene.problems import Problem

_FILE_NAME = re.compile(r"\.json")
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")
_HINT = re.compile(r'; .*|(?<=" leads) .*| \(first on line \d+\)', re.DOTALL)
_NAMES = re.compile(r'"[^"]*"|\([^)]*\)|\S*\.(?:json|py)\S*|^[\w.]+(?= has no )|\d+')


def affected_files(folders: Folders, scope: Path, changed: Collection[Path]) -> list[Path]:
    """The changed files, those that may depend on them, and those that they name.

    It goes by the file names in their text, which errs on the safe side and parses nothing.
    """
    paths = {*filter(is_json, folders.files_below(scope)), scope / PROJECT_FILE, *changed}
    named = {path: _files_named(folders, path) for path in paths}
    users: dict[str, list[Path]] = {}
    for path, names in named.items():
        for name in names:
            users.setdefault(name, []).append(path)
    found = [*changed, *links_to(changed, paths)]
    for path in found:
        found += users.pop(_plain(path.name), ())
    if scope / PROJECT_FILE in found and _has_autoloads(folders, scope):
        return sorted(paths)  # any scene may have a path into one
    # A scene whose paths lead out of it is sound only while something holds it.
    used = {name for path in changed for name in named[path]}
    return sorted({*found, *(path for path in paths if _plain(path.name) in used)})


def _text(folders: Folders, path: Path) -> str:
    with suppress(ValueError):
        return loose_text(folders.read(path))
    return ""


def _has_autoloads(folders: Folders, root: Path) -> bool:
    return '"autoload"' in _text(folders, root / PROJECT_FILE)


def _files_named(folders: Folders, path: Path) -> set[str]:
    text = _plain(_ESCAPE.sub(lambda found: json.loads(f'"{found[0]}"'), _text(folders, path)))
    ends = {text[max(each.end() - 300, 0) : each.end()] for each in _FILE_NAME.finditer(text)}
    return {_last_part(end) for end in ends}


def _last_part(text: str) -> str:
    return text[max(map(text.rfind, '"/\\')) + 1 :]


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).lower()


def added_problems(before: list[Problem], after: list[Problem], renamed: bool) -> list[Problem]:
    """The problems with no counterpart before. Places shift and hints change, so neither counts.

    Where things were `renamed`, nor do the names in a message.
    """
    keys: list[Callable[[Problem], object]] = [
        lambda problem: problem,
        lambda problem: (problem.file, _HINT.sub("", problem.message)),
    ]
    if renamed:
        keys.append(lambda problem: _NAMES.sub("", _HINT.sub("", problem.message)))
    for key in keys:
        before, after = _unmatched(before, after, key), _unmatched(after, before, key)
    return after


def _unmatched(
    problems: Iterable[Problem], others: Iterable[Problem], key: Callable[[Problem], object]
) -> list[Problem]:
    left, unmatched = Counter(map(key, others)), []
    for problem in problems:
        left[key(problem)] -= 1
        if left[key(problem)] < 0:
            unmatched.append(problem)
    return unmatched
