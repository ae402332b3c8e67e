"""Keeping `import` statements true when scripts move."""

from __future__ import annotations

import ast
import re
from codecs import BOM_UTF8

from framework.scene.editing.mentions import scripts_of
from framework.scene.editing.pending import Move
from framework.scene.editing.workspace import Edit
from framework.scene.paths import module_of

_FROM = re.compile(rb"from[\s.]+[^\s]*?\s*(?=\bimport\b)")


def moved_module(name: str, old: str, new: str) -> str:
    """A module's name, or a `module:Class`, once the module or package `old` is `new`."""
    return re.sub(rf"^{re.escape(old)}(?=$|[.:])", lambda _: new, name)


def repair_imports(edit: Edit, move: Move) -> None:
    """Rewrite the imports that the move would break, where no other code has to change."""
    root = edit.project.root
    old, new = (module_of(root, path) for path in move)
    if old is None or new is None:
        return
    for path, source in scripts_of(edit):
        try:
            statements = [s for s in ast.walk(ast.parse(source)) if isinstance(s, ast.stmt)]
        except (SyntaxError, ValueError):
            continue
        packages = [each.parent.relative_to(edit.scope).parts for each in (path, move.of(path))]
        lines = source.splitlines(keepends=True)
        for statement in sorted(statements, key=lambda s: (s.lineno, s.col_offset), reverse=True):
            line, start = lines[statement.lineno - 1], statement.col_offset
            start += len(BOM_UTF8) if line.startswith(BOM_UTF8) else 0
            if isinstance(statement, ast.ImportFrom):
                rest = _from_import(statement, line[start:], old, new, *packages)
            elif isinstance(statement, ast.Import) and all(each.asname for each in statement.names):
                rest = line[start:]
                for alias in statement.names:
                    renamed = moved_module(alias.name, old, new)
                    rest = rest.replace(f"{alias.name} as".encode(), f"{renamed} as".encode(), 1)
            else:
                continue
            lines[statement.lineno - 1] = line[:start] + rest
        if (repaired := b"".join(lines)) != source:
            edit.write(path, repaired)


def _from_import(
    statement: ast.ImportFrom,
    text: bytes,
    old: str,
    new: str,
    package: tuple[str, ...],
    new_package: tuple[str, ...],
) -> bytes:
    def named_from(parts: tuple[str, ...]) -> str:
        above = parts[: len(parts) + 1 - statement.level] if statement.level else ()
        return ".".join([*above, *filter(None, [statement.module])])

    module, (first, *others) = named_from(package), statement.names
    if f"{module}.{first.name}" == old and not others and statement.lineno == statement.end_lineno:
        parent, _, name = new.rpartition(".")
        alias = first.asname or first.name
        whole = f"from {parent} import {name}" if parent else f"import {name}"
        if alias != name:
            whole += f" as {alias}"
        return whole.encode() + text[(statement.end_col_offset or 0) - statement.col_offset :]
    if (wanted := moved_module(module, old, new)) == named_from(new_package):
        return text
    return _FROM.sub(lambda _: f"from {wanted} ".encode(), text, count=1)
