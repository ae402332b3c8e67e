"""Paths from the open scene's root, which is ".", as text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from framework.core.paths import between


def child_path(parent: str, name: str) -> str:
    return name if parent == "." else f"{parent}/{name}"


def topmost(paths: Iterable[str]) -> list[str]:
    """Those that are not below another."""
    chosen = dict.fromkeys(paths)
    if "." in chosen:
        return ["."]
    return [p for p in chosen if not any(p[:i] in chosen for i, c in enumerate(p) if c == "/")]


def parent_path(path: str) -> str:
    return path.rpartition("/")[0] or "."


def is_within(path: str, branches: Iterable[str]) -> bool:
    return any(top in (".", path) or path.startswith(f"{top}/") for top in branches)


def moved_path(path: str, moves: Mapping[str, str]) -> str:
    """Where a node is once some branches have gone to new paths."""
    top = path
    while top and top not in moves:
        top = top.rpartition("/")[0]
    return moves[top] + path[len(top) :] if top else path


def path_between(start: str, end: str) -> str:
    return between(*([step for step in path.split("/") if step != "."] for path in (start, end)))


def counted(verb: str, paths: list[str]) -> str:
    """A step's label, such as "Move Door" or "Move 3 nodes"."""
    return f"{verb} {paths[0].rpartition('/')[2] if len(paths) == 1 else f'{len(paths)} nodes'}"
