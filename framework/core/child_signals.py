"""`child_entered_tree` and `child_exiting_tree`, at no cost until something connects to one."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from framework.core.signal import BoundSignal, Listener, Signal

if TYPE_CHECKING:
    from framework.core.node import Node


class _Relay(BoundSignal):
    """An unseen twin of a child's own signal, which tells whoever is its parent by then."""

    __slots__ = ()

    def emit(self, *_: object) -> None:
        wanted = "child_entered_tree" if self.name == "tree_entered" else "child_exiting_tree"
        if self.node is not None and (parent := self.node._parent_) is not None:
            for signal in parent._signals_:
                if signal.name == wanted:
                    signal.emit(self.node)


def _give_relays(child: Any) -> None:
    if hasattr(child, "_parent_") and _Relay not in map(type, child._signals_):
        child._signals_ += _Relay(child, "tree_entered"), _Relay(child, "tree_exiting")
        child._involved_ = True


def _add_child(parent: Node, node: Node, force_readable_name: bool = False) -> None:
    _give_relays(node)
    type(parent).add_child(parent, node, force_readable_name)


class _BoundChildSignal(BoundSignal):
    __slots__ = ()

    def connect(
        self, listener: Listener, *, one_shot: bool = False, deferred: bool = False
    ) -> None:
        super().connect(listener, one_shot=one_shot, deferred=deferred)
        # This parent alone gets another `add_child`, so that the usual one has nothing to test.
        if (parent := self.node) is not None and "add_child" not in vars(parent):
            vars(parent)["add_child"] = partial(_add_child, parent)
            for child in parent._children_:
                _give_relays(child)

    def _release_(self) -> None:
        if self.node is not None and self.has_connections():
            vars(self.node).pop("add_child", None)  # which would keep the node alive
        super()._release_()


class ChildSignal(Signal):
    """A signal about a node's children. Its argument is the child."""

    bound_type = _BoundChildSignal
