"""Nodes for the editor's picture: they look as in the game, and none of a script's code runs."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from framework.core.hooks import Hooks
from framework.core.names import name_problem, numbered
from framework.core.node import Node
from framework.core.properties import declarations, is_built_in
from framework.core.vector import Vec2
from framework.scene.blueprint import Blueprint, Unknown, kind_of
from framework.scene.editing.slots import members


def make(blueprint: Blueprint) -> Node:
    """A branch without its connections. What cannot be made is an `Unknown` in its place."""
    try:
        root = blueprint.make()[0]
        for node in root._branch_():
            silence(node)
    except (Exception, SystemExit):  # a script's constructor, which `check` reports
        if not blueprint.children:
            return Unknown(blueprint.name)
        root = make(Blueprint(blueprint.draft._replace(children=())))
        for child in blueprint.children:
            root.add_child(make(child))
    return root


def with_plain_names(blueprint: Blueprint) -> Blueprint:
    """Loading puts slashes in unreadable and repeated names, which no path could then reach."""
    children: dict[str, Any] = {}
    for child in map(with_plain_names, blueprint.children):
        name = numbered(child.name, children)
        children[name] = child if name == child.name else Blueprint(child.draft._replace(name=name))
    name = blueprint.name.replace("\\", "/").strip("/").partition("/")[0]
    name = "Unknown" if name_problem(name) else name
    if (name, tuple(children.values())) == (blueprint.name, blueprint.children):
        return blueprint
    return Blueprint(blueprint.draft._replace(name=name, children=tuple(children.values())))


def place_unknown(node: Any, blueprint: Blueprint) -> None:
    """Put the placeholder of an unreadable node where its file says."""
    written = members(blueprint.draft.place.value().get("properties"))
    with suppress(ValueError):
        node.position = Vec2.from_data(written.get("position", [0, 0]))


def silence(node: Node) -> None:
    """Leave a node only its built-in behaviour, and its values."""
    cls: Any = type(node)
    if not is_built_in(cls):
        known = declarations(cls).properties
        values = {name: getattr(node, name) for name in known if hasattr(node, name)}
        node.__class__ = _without_script(cls)
        for name, now in declarations(type(node)).properties.items():
            if name in values and getattr(node, name, None) is not values[name]:
                setattr(node, now.storage, values[name])
    if node._involved_:
        cls = type(node)
        vars(node)["_hooks_"] = _forgiving(cls)


class _BuiltInOnly(type):
    """Makes a class that is laid out like a script, slots included, but inherits none of it."""

    def mro(cls) -> list[type]:
        return [base for base in super().mro() if is_built_in(base) or base is object]


@lru_cache(maxsize=1024)
def _without_script(cls: Any) -> Any:
    inherited = {name for base in filter(is_built_in, cls.__mro__) for name in dir(base)}
    hints = {n: p.hint for n, p in kind_of(cls).declared.properties.items() if n not in inherited}
    maker = type("Maker", (_BuiltInOnly, type(cls)), {})  # a script may have its own metaclass
    return maker(cls.__name__, (cls,), {"__annotations__": hints, "__module__": __name__})


@lru_cache(maxsize=1024)
def _forgiving(cls: Any) -> Hooks:
    """Built-in hooks count on a scene that passes `check`, which work in progress may not."""

    def guarded(hook: Callable[[Any], None]) -> Callable[[Any], None]:
        def run(node: Node) -> None:
            with suppress(Exception):
                hook(node)

        return run

    enter, ready, leave, passes = cls._hooks_
    enter, ready, leave = (tuple(map(guarded, each)) for each in (enter, ready, leave))
    return Hooks(enter, ready, leave, passes)
