"""What a script or a data file may name: modules, and paths with `*` for what is computed."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from framework.core.errors import RaytreeError
from framework.core.files import read_bytes, shown
from framework.scene.json_file import loose_text
from framework.scene.paths import is_json

_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%[-+0-9.]*[sd]")
_LONGEST_PATH = 250
_IMPORTERS = {"import_module", "__import__"}
_GUARDS = (ast.Try, ast.If, ast.With)
_LISTS = {".txt", ".csv", ".tsv", ".toml", ".yaml", ".yml", ".ini", ".cfg", ".xml"}


class Import(NamedTuple):
    module: str  # it may end in a name from the module
    line: int
    is_required: bool  # or else it is under a `try` or an `if`


@dataclass
class Mentions:
    texts: set[str] = field(default_factory=set)
    imports: list[Import] = field(default_factory=list)
    computes_imports: bool = False


def mentions_in(path: Path, package: tuple[str, ...]) -> Mentions:
    """`package` is what a script's relative imports start from."""
    found = Mentions()
    if path.suffix == ".py":
        try:
            _visit(ast.parse(read_bytes(path)), package, found)
        except (SyntaxError, ValueError) as error:
            raise RaytreeError(f"{shown(path)}: {error}; mend it, or --exclude it") from None
    elif is_json(path) or path.suffix.lower() in _LISTS:
        found.texts.update(_words_in(path))
    texts = (_PLACEHOLDER.sub("*", text) for text in found.texts)
    found.texts = {
        t for t in (*texts, *found.texts) if 0 < len(t) < _LONGEST_PATH and "\0" not in t
    }
    return found


def as_patterns(text: str, in_script: bool) -> list[str]:
    """The paths that a piece of text could be all or a part of."""
    if re.fullmatch(r"\.\w+", text):
        return [f"*{text}"]  # as in `name + ".txt"`
    if re.search(r"\.[^\W\d]\w*$", text):
        return [text]
    if not re.match(r"(\.\.?/)*\w[^*?[]", text):  # such as a regular expression, or f"{count}s"
        return []
    if in_script and "/" in text:
        return [f"{text}*"]  # as in `"levels/cave" + name`
    return [text, f"{text}/*"]


def _words_in(path: Path) -> Iterator[str]:
    try:
        text = loose_text(read_bytes(path))
        waiting = [json.loads(text)] if is_json(path) else re.findall(r"[\w./-]+\.\w+", text)
    except (ValueError, RecursionError):
        return  # it is for the game to make sense of
    while waiting:
        if isinstance(value := waiting.pop(), str):
            yield value
        elif isinstance(value, dict):
            waiting += [each for key, each in value.items() if key != "$schema"]
        elif isinstance(value, list):
            waiting += value


def _visit(module: ast.AST, package: tuple[str, ...], found: Mentions) -> None:
    waiting = [(module, True)]
    while waiting:
        node, sure = waiting.pop()
        match node:
            case ast.Expr(value=ast.Constant()) | ast.If(test=ast.Name("TYPE_CHECKING"), orelse=[]):
                continue
            case ast.Constant(value=str(text)):
                found.texts.add(text)
            case ast.JoinedStr(values=parts):
                found.texts.add("".join(map(_as_pattern, parts)))
                waiting += [(part, sure) for part in parts if not isinstance(part, ast.Constant)]
                continue
            case ast.Import(names=names):
                found.imports += [Import(each.name, node.lineno, sure) for each in names]
            case ast.ImportFrom(module=name, names=names, level=level):
                above = package[: len(package) + 1 - level] if level else ()
                source = ".".join([*above, *filter(None, [name])])
                whole = (f"{source}.{each.name}".strip(".*") for each in names)
                found.imports += [Import(each, node.lineno, sure) for each in whole]
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[first, *_]):
                if name in _IMPORTERS and re.fullmatch(r"\w[\w.]*", text := _as_pattern(first)):
                    found.imports.append(Import(text, node.lineno, sure))
                elif name in _IMPORTERS:
                    found.computes_imports = True
        sure = sure and not isinstance(node, _GUARDS)
        waiting += [(child, sure) for child in ast.iter_child_nodes(node)]


def _as_pattern(part: ast.expr) -> str:
    return str(part.value) if isinstance(part, ast.Constant) else "*"
