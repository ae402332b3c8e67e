"""Paths from the open scene's root, which is ".", as text."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping

from framework.core.paths import between


def child_path(parent: str, name: str) -> str:
    return name if parent == "." else f"{parent}/{name}"


def topmost(paths: Iterable[str]) -> list[str]:
    """Those that are not below another."""
    chosen = dict.fromkeys(paths)
    if "." in chosen:
        return ["."]
    return [path for path in chosen if not is_within(parent_path(path), chosen)]


def parent_path(path: str) -> str:
    return path.rpartition("/")[0] or "."


def is_within(path: str, branches: Container[str]) -> bool:
    return "." in branches or bool(_branch_of(path, branches))


def _branch_of(path: str, branches: Container[str]) -> str:
    """The innermost that holds a node, if one does."""
    while path and path not in branches:
        path = path.rpartition("/")[0]
    return path


def moved_path(path: str, moves: Mapping[str, str]) -> str:
    """Where a node is once some branches have gone to new paths."""
    top = _branch_of(path, moves)
    return moves[top] + path[len(top) :] if top else path


def path_between(start: str, end: str) -> str:
    return between(*([step for step in path.split("/") if step != "."] for path in (start, end)))


def counted(verb: str, paths: list[str]) -> str:
    """A step's label, such as "Move Door" or "Move 3 nodes"."""
    return f"{verb} {paths[0].rpartition('/')[2] if len(paths) == 1 else f'{len(paths)} nodes'}"
