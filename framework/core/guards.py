"""The changes that a tree refuses, or puts off: loops, too many levels, and busy nodes."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

from framework.core.errors import TreeError

if TYPE_CHECKING:
    from framework.core.node import Node

# Hooks are passed down by recursion, and this much fits Python's stack with room to spare.
MAX_DEPTH = 256


def make_room(parent: Node, node: Node) -> None:
    """Refuse a child that would make a loop or too many levels, or else note its levels."""
    lineage = list(parent._lineage_())
    if any(each is node for each in lineage):
        raise TreeError(f"{node!r} cannot become its own descendant")
    if len(lineage) + node._levels_ > MAX_DEPTH:
        for each in reversed(list(node._branch_())):  # they may have lost levels since
            each._levels_ = 1 + max((child._levels_ for child in each._children_), default=0)
        if len(lineage) + node._levels_ > MAX_DEPTH:
            raise TreeError(f"adding {node!r} would nest nodes over {MAX_DEPTH} levels deep")
    for levels, each in enumerate(lineage, node._levels_ + 1):
        if each._levels_ < levels:
            each._levels_ = levels


def is_held(node: Node) -> bool:
    """Whether freeing a node has to wait, since hooks are being passed through it or its parent."""
    parent, tree = node._parent_, node._tree_
    return bool(
        node._busy_
        or (parent is not None and parent._busy_)
        or (tree is not None and tree._leaving_ and any(map(node.is_ancestor_of, tree._leaving_)))
    )


def refuse(parent: Node, action: str, node: object) -> NoReturn:
    """Say why `parent` cannot add, remove or move this child."""
    from framework.core.node import Node

    if not isinstance(node, Node):
        raise TypeError(f"{action} takes a node, not {node!r}")
    if parent._freed_ or node._freed_:
        raise TreeError(f"{action} failed: {node if node._freed_ else parent!r} is gone")
    if parent._busy_:
        raise TreeError(
            f"{parent!r} is busy passing enter, ready or exit on to its children, so {action} "
            f"has to wait: use call_deferred(parent.{action}, node)"
        )
    if node._parent_ is parent:
        raise TreeError(
            f"{node!r} is busy while a branch below it leaves, so {action} has to "
            f"wait: use call_deferred(parent.{action}, node)"
        )
    raise TreeError(f"{node!r} is not a child of {parent!r}")
