"""Carrying enter, ready, exit and free through a branch, in Godot's order.

These run once for every node that is spawned, so they test before they call, and take siblings
together.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from framework.core.specialising import own_copy

if TYPE_CHECKING:
    from framework.core.node import Node
    from framework.core.tree import SceneTree

OUTSIDE, ENTERED, READIED, LEAVING = range(4)
NO_CHILDREN: list[Node] = ()  # type: ignore[assignment]


class Walks:
    """A class's copies of the functions below. Siblings, being often alike, use the first's."""

    def __init__(self) -> None:
        self.enter, self.ready, self.leave = own_copy(enter), own_copy(ready), own_copy(leave)


def enter(nodes: Iterable[Node], tree: SceneTree, parent: Node | None = None) -> None:
    for node in nodes:
        if node._tree_ is not None:  # a hook has added it
            continue
        node._tree_ = tree
        node._phase_ = ENTERED
        tree._node_count_ += 1
        if tree._on_enter_ is not None:
            tree._on_enter_(node)
        if node._involved_:
            _join(node, tree)
        elif not node._children_:
            continue
        # From here on, a hook may have taken the branch out again.
        if (children := node._children_) and node._tree_ is tree:
            node._busy_ += 1
            try:
                children[0]._walks_.enter(children, tree, node)
            finally:
                node._busy_ -= 1
        if parent is not None and parent._tree_ is not tree:
            return


def _join(node: Node, tree: SceneTree) -> None:
    for group in node._groups_:
        tree._group_(group).add(node)
    for name in node._hooks_.passes:
        tree._passes_[name].join(node)
    for hook in node._hooks_.enter:
        if node._tree_ is not None:
            hook(node)
    if node._signals_ and node._tree_ is not None:
        _announce(node, "tree_entered")


def ready(nodes: Iterable[Node]) -> None:
    for node in nodes:
        if node._phase_ != ENTERED:
            continue
        node._phase_ = READIED
        if children := node._children_:
            node._busy_ += 1
            try:
                children[0]._walks_.ready(children)
            finally:
                node._busy_ -= 1
            if node._tree_ is None:
                continue
        if node._wants_ready_:
            node._wants_ready_ = False
            if node._involved_:
                hooks = node._hooks_
                for name, (_, scripted) in hooks.passes.items():
                    if scripted:
                        node._switch_(name, True)
                for hook in hooks.ready:
                    if node._tree_ is not None:
                        hook(node)


def leave(nodes: Iterable[Node], tree: SceneTree, to_tell: list[Node]) -> None:
    """Take branches out of the tree. `to_tell` collects the nodes that `announce_exited` needs."""
    for node in nodes:
        if not OUTSIDE < node._phase_ < LEAVING:
            continue
        if children := node._children_:
            node._phase_ = LEAVING
            node._busy_ += 1
            try:
                children[0]._walks_.leave(reversed(children), tree, to_tell)
            finally:
                node._busy_ -= 1
        if node._involved_:
            node._phase_ = LEAVING
            _part(node, tree, to_tell)
        tree._node_count_ -= 1
        node._tree_ = None
        node._phase_ = OUTSIDE


def _part(node: Node, tree: SceneTree, to_tell: list[Node]) -> None:
    hooks = node._hooks_
    for hook in hooks.exit:
        hook(node)
    if node._signals_:
        _announce(node, "tree_exiting")
    if node._children_ and (hooks.exit or node._signals_):
        node._busy_ += 1
        try:
            leave(reversed(node._children_), tree, to_tell)  # any that a hook has just added
        finally:
            node._busy_ -= 1
    for name in hooks.passes:
        tree._passes_[name].leave(node)
    if node._signals_:
        to_tell.append(node)
    for group in node._groups_:
        tree._leave_group_(group, node)


def announce_exited(nodes: list[Node]) -> None:
    for node in nodes:
        _announce(node, "tree_exited")


def destroy(root: Node) -> None:
    """Cut every link of a detached branch, so that it goes without the garbage collector."""
    nodes = [root]
    for node in nodes:  # which grows by their children
        node._freed_ = True
        node._parent_ = None
        if node._involved_:
            for signal in node._signals_:
                signal._release_()
            for connection in list(node._incoming_ or ()):
                connection.signal.disconnect(connection.listener)
                connection.call = _ignore  # for an emission under way, if a pool revives the node
        if children := node._children_:
            nodes += children
            node._children_ = NO_CHILDREN
            if node._names_:
                del node._names_


def _ignore(*_: object) -> None:
    pass


def _announce(node: Node, name: str) -> None:
    for signal in node._signals_:
        if signal.name == name:
            signal.emit()
