"""`Instance`: the nodes of one pooled scene, and how to make them new again."""

from __future__ import annotations

import inspect
from functools import lru_cache
from operator import attrgetter
from types import MemberDescriptorType
from typing import Any, NamedTuple

from framework.core.lifecycle import NO_CHILDREN
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.properties import unshared
from framework.scene.blueprint import Blueprint, assign_copies, join_own_children
from framework.scene.wiring import Adapter, Wire

_is_freed = attrgetter("_freed_")
_MUTABLE = (list, dict, set)
_USUAL_SLOTS = frozenset(Node2D.__slots__)


@lru_cache(maxsize=1024)
def _slots_of(cls: type) -> list[str]:
    """By their own names: `x` may be a second name for a slot now, and a property later."""
    members = (member for base in cls.__mro__ for member in vars(base).values())
    return [member.__name__ for member in members if isinstance(member, MemberDescriptorType)]


@lru_cache(maxsize=4096)
def _is_plain(cls: type, names: tuple[str, ...]) -> bool:
    """Whether a dict and a pose are all there is to a new node, and no code runs to make one."""
    members = (inspect.getattr_static(cls, name, None) for name in names)
    return set(_slots_of(cls)) <= _USUAL_SLOTS and not any(
        hasattr(member, "__set__") for member in members
    )


class _Copy(NamedTuple):
    """A plain node as it was when new."""

    node: Any
    attributes: dict[str, Any]
    mutable: list[str]  # the attributes that each life needs its own copy of
    pose: tuple[float, float, float] | None
    family: tuple[str, Node | None, float, list[Node]]  # name, parent, order and children


class Instance:
    """Releasing frees the nodes in the usual way; `reset` then brings the same objects back."""

    def __init__(self, blueprint: Blueprint) -> None:
        self.root, wired = blueprint.make()
        self.nodes: list[Node] = []
        self._copies: list[_Copy] = []
        self._rebuilt: list[tuple[Any, Blueprint, list[Node], Node | None, float]] = []
        self._note(self.root, blueprint)
        self._wires: list[tuple[Node, Wire]] = []
        self._links: list[tuple[Node, Wire, Adapter]] = []
        for owner, wire in ((node, wire) for node, each in wired for wire in each.wires):
            self._wires.append((owner, wire))
            ends = owner.get_node_or_null(wire.source), owner.get_node_or_null(wire.target)
            if all(ends) and not any(type(each) in _MUTABLE for each in wire.args):
                self._links.append((ends[0], wire, Adapter(ends[1], wire)))
        if self._rebuilt or len(self._links) < len(self._wires):
            self._links = []  # the ends have to be looked for each time
        else:
            self._wires = []
        self._connect()

    def _note(self, node: Node, blueprint: Blueprint) -> None:
        self.nodes.append(node)
        children = list(node._children_[len(node._children_) - len(blueprint.children) :])
        for child, its_blueprint in zip(children, blueprint.children, strict=True):
            self._note(child, its_blueprint)
        cls: type = type(node)
        if blueprint.kind.constructs or not _is_plain(cls, tuple(blueprint.stores)):
            self._rebuilt.append((node, blueprint, children, node._parent_, node._order_))
        else:
            attributes = vars(node).copy()  # which shares its class's keys, and so is quick to read
            for name in ("_names_", "_uniques_", "_children_"):
                attributes.pop(name, None)
            mutable = [name for name, value in attributes.items() if type(value) in _MUTABLE]
            attributes.update({name: unshared(attributes[name]) for name in mutable})
            family = node._name_, node._parent_, node._order_, children
            self._copies.append(_Copy(node, attributes, mutable, blueprint.pose, family))

    def is_whole(self) -> bool:
        """Whether, now that the root is freed, none of its nodes lives on elsewhere."""
        return all(map(_is_freed, self.nodes))

    def reset(self) -> None:
        for node, attributes, mutable, pose, family in self._copies:
            node.__dict__ = fresh = attributes.copy()
            for name in mutable:
                fresh[name] = unshared(attributes[name])
            if pose:
                node._x_, node._y_, node._rotation_ = pose
            node._name_, node._parent_, node._order_, children = family
            node._children_ = children.copy() if children else NO_CHILDREN
            node._wants_ready_, node._freed_ = True, False
        for each in self._rebuilt:
            _rebuild(*each)
        if self._links or self._wires:
            self._connect()

    def _connect(self) -> None:
        for source, wire, adapter in self._links:
            signal = getattr(source, wire.signal)
            signal.connect(adapter, one_shot=wire.one_shot, deferred=wire.deferred)
        for owner, wire in self._wires:
            wire.connect(owner)


def _rebuild(
    node: Any, blueprint: Blueprint, children: list[Node], parent: Node | None, order: float
) -> None:
    """Run a node's constructor and setters again, as loading does."""
    node.__dict__ = {}
    cls: type = type(node)
    for name in _slots_of(cls):
        if name not in _USUAL_SLOTS and hasattr(node, name):
            delattr(node, name)
    node._wants_ready_, node._freed_ = True, False
    if blueprint.kind.constructs:
        node._initialise_()
        node.__init__()
    if blueprint.pose:
        node._x_, node._y_, node._rotation_ = blueprint.pose
    node._name_, node._order_ = blueprint.name, order
    assign_copies(node, blueprint)
    node._parent_ = parent
    join_own_children(node, children)
