"""Carrying enter, ready, exit and free through a branch, in Godot's order.

These run once for every node that is spawned, so they test before they call.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core.hooks import NO_HOOKS

if TYPE_CHECKING:
    from framework.core.node import Node
    from framework.core.tree import SceneTree

OUTSIDE, ENTERED, READIED, LEAVING = range(4)


def enter(node: Node, tree: SceneTree) -> None:
    node._tree_ = tree
    node._phase_ = ENTERED
    tree._node_count_ += 1
    if tree._on_enter_ is not None:
        tree._on_enter_(node)
    if node._groups_:
        for group in node._groups_:
            tree._group_(group).add(node)
    if (hooks := node._hooks_) is not NO_HOOKS:
        for name in hooks.passes:
            tree._passes_[name].join(node)
        for hook in hooks.enter:
            if node._tree_ is not None:
                hook(node)
    if node._signals_ and node._tree_ is not None:
        _announce(node, "tree_entered")
    if node._children_:
        node._busy_ += 1
        try:
            for child in node._children_:
                # A hook may have added this child, or taken the whole branch out again.
                if child._tree_ is None and node._tree_ is tree:
                    enter(child, tree)
        finally:
            node._busy_ -= 1


def ready(node: Node) -> None:
    if node._phase_ != ENTERED:
        return
    node._phase_ = READIED
    if node._children_:
        node._busy_ += 1
        try:
            for child in node._children_:
                ready(child)
        finally:
            node._busy_ -= 1
        if node._tree_ is None:
            return
    if node._wants_ready_:
        node._wants_ready_ = False
        if (hooks := node._hooks_) is not NO_HOOKS:
            for name, (_, scripted) in hooks.passes.items():
                if scripted:
                    node._switch_(name, True)
            for hook in hooks.ready:
                if node._tree_ is not None:
                    hook(node)


def leave(node: Node, tree: SceneTree, to_tell: list[Node]) -> None:
    """Take a branch out of the tree. `to_tell` collects the nodes that `announce_exited` needs."""
    if node._tree_ is None or node._phase_ == LEAVING:
        return
    node._phase_ = LEAVING
    if node._children_:  # `_children_leave`, spelled out to take one stack frame a level
        node._busy_ += 1
        try:
            for child in reversed(node._children_):
                leave(child, tree, to_tell)
        finally:
            node._busy_ -= 1
    hooks = node._hooks_
    if hooks is not NO_HOOKS or node._signals_:
        for hook in hooks.exit:
            hook(node)
        _announce(node, "tree_exiting")
        if node._children_:
            _children_leave(node, tree, to_tell)  # any that a hook has just added
        for name in hooks.passes:
            tree._passes_[name].leave(node)
        if node._signals_:
            to_tell.append(node)
    if node._groups_:
        for group in node._groups_:
            tree._leave_group_(group, node)
    tree._node_count_ -= 1
    node._tree_ = None
    node._phase_ = OUTSIDE


def _children_leave(node: Node, tree: SceneTree, to_tell: list[Node]) -> None:
    node._busy_ += 1
    try:
        for child in reversed(node._children_):
            leave(child, tree, to_tell)
    finally:
        node._busy_ -= 1


def announce_exited(nodes: list[Node]) -> None:
    for node in nodes:
        _announce(node, "tree_exited")


def destroy(node: Node) -> None:
    """Cut every link of a detached branch, so that it goes without the garbage collector."""
    node._freed_ = True
    node._parent_ = None
    if node._signals_:
        for signal in node._signals_:
            signal.release()
    if node._incoming_:
        for connection in list(node._incoming_):
            connection.signal.disconnect(connection.listener)
    if children := node._children_:
        node._children_, node._names_ = [], None
        for child in children:
            destroy(child)


def _announce(node: Node, name: str) -> None:
    for signal in node._signals_:
        if signal.name == name:
            signal.emit()
