"""What a run tells of itself: the dump of its nodes, and the trace of its signals."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable, Mapping
from enum import Enum
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from framework.core.color import Color
from framework.core.node import Node
from framework.core.properties import Configurable, declarations
from framework.core.scalars import tidy_number
from framework.core.signal import BoundSignal, signals_of
from framework.core.tree import SceneTree
from framework.core.vector import Vec2
from framework.scene.compiler import Compiler
from framework.scene.limits import room_to_load
from framework.scene.loading import running
from framework.scene.packed import PackedScene
from framework.scene.paths import LIBRARY, path_from
from framework.scene.project import Project

_MOST_DEPTH = 32


class Emission(NamedTuple):
    """A signal that was emitted. `node` is the emitter's path at the time."""

    tick: int
    node: str
    signal: str
    args: tuple[Any, ...]


def trace(tree: SceneTree, listener: Callable[[Emission], None]) -> set[str]:
    """Report the signals of every node that enters the tree from now on.

    `tree_entered` and its kin are left out, unless something is connected to them. Returns the
    names of the signals that are watched, in a set that grows as nodes enter.
    """
    names: dict[type, list[str]] = {}
    lifecycle = signals_of(Node)
    watched = set(lifecycle)

    def emitted(node: Node, name: str, *args: Any) -> None:
        if name not in lifecycle or getattr(node, name).has_connections():
            listener(Emission(tree.tick, path_of(node), name, args))

    def observe(node: Node) -> None:
        if type(node) not in names:
            names[type(node)] = list(signals_of(type(node)))
            watched.update(names[type(node)])
        for name in names[type(node)]:
            if isinstance(signal := getattr(node, name), BoundSignal):
                signal._observe_(partial(emitted, node, name))

    tree._on_enter_ = observe
    return watched


def path_of(node: Node) -> str:
    return str(node.get_path()) if node.is_inside_tree() else node.name


def dump(tree: SceneTree, project: Project) -> dict[str, Any]:
    """Every node's type and properties, as JSON values, by its path."""
    nodes, values = {}, _Values(project.root, _references(project))
    stack = [(child, "/root") for child in reversed(tree.root.get_children())]
    with room_to_load():
        while stack:
            node, above = stack.pop()
            path = f"{above}/{node.name}"
            nodes[path] = {"type": type(node).__name__} | values.properties(node, 0)
            stack += [(child, path) for child in reversed(node.get_children())]
    return {"tick": tree.tick, "nodes": nodes}


def _references(project: Project) -> dict[int, str]:
    """By `id`, the named resources that are still as their files have them."""
    loaded, changed = project.loaded_resources(), set()
    with running(project):
        for entry, compiled in loaded.items():
            fresh = Compiler(project, entry.document.file).compile(entry).value
            if plain(compiled.value, project.root) != plain(fresh, project.root):
                changed.add(entry)
    return {
        id(compiled.value): project.reference_to(entry)
        for entry, compiled in loaded.items()
        if changed.isdisjoint((entry, *project.needs(compiled)))
    }


def plain(value: Any, root: Path) -> Any:
    """A value as files write it. Nothing in the result depends on addresses or hash order."""
    return _Values(root, {}).plain(value, 0)


def _number(value: Any) -> int | float | str:
    if type(value) is not float and isinstance(value, numbers.Integral):
        return int(value)
    number = float(value)
    return tidy_number(number) if math.isfinite(number) else str(number)


# Nearly every value is one of these, and a big dump would spend most of its time on `isinstance`.
_COMMONEST: dict[type, Callable[[Any], Any]] = {
    **dict.fromkeys((type(None), bool, int, str), lambda value: value),
    float: _number,
    Color: lru_cache(maxsize=256)(Color.to_html),
}


class _Values(NamedTuple):
    root: Path
    references: dict[int, str]  # what stands for a resource, by its `id`

    def properties(self, thing: Configurable, depth: int) -> dict[str, Any]:
        names = [*declarations(type(thing)).properties, *getattr(thing, "_reported_", ())]
        return {n: self.plain(getattr(thing, n, None), depth + 1) for n in names if n != "type"}

    def plain(self, value: Any, depth: int) -> Any:
        if (quick := _COMMONEST.get(type(value))) is not None:
            return quick(value)
        if type(value) is Vec2:
            return [self.plain(part, depth + 1) for part in value]
        if isinstance(value, Enum):
            return str(value.name).lower()
        if isinstance(value, str):
            return value
        if isinstance(value, numbers.Real):
            return _number(value)
        if isinstance(value, Node):
            return path_of(value)
        if isinstance(value, Color):
            return value.to_html()
        if isinstance(value, PackedScene):
            return value.reference
        if isinstance(path := getattr(value, "path", value), Path):
            near = path.is_relative_to(self.root) or path.is_relative_to(LIBRARY)
            return path_from(self.root, path) if near else path.as_posix()
        if depth < _MOST_DEPTH:
            if isinstance(value, Configurable):
                return self.references.get(id(value)) or self.properties(value, depth)
            for method in ("to_data", "tolist"):
                if hasattr(value, method) and not isinstance(value, type):
                    return self.plain(getattr(value, method)(), depth + 1)
            if isinstance(value, Mapping):
                return {
                    str(self.plain(key, 0)): self.plain(item, depth + 1)
                    for key, item in value.items()
                }
            if isinstance(value, list | tuple | set | frozenset):
                items = [self.plain(item, depth + 1) for item in value]
                return items if isinstance(value, list | tuple) else sorted(items, key=str)
        return f"<{type(value).__name__}>"
