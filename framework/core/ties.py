"""What has to hear of a node's leaving or freeing: its coroutines, tweens and subscriptions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from framework.core.signal import BoundSignal

if TYPE_CHECKING:
    from framework.core.node import Node


class Tied(Protocol):
    def _node_left_(self) -> None: ...
    def _node_freed_(self) -> None: ...


class Ties(BoundSignal):
    """A second, unseen `tree_exiting`, so that nodes without ties pay nothing for them.

    Its `node` is None once that is freed, and stays so when a pool brings the object back. So it
    is also the way to hold on to a node that may be pooled.
    """

    __slots__ = ("things",)

    def __init__(self, node: Node) -> None:
        super().__init__(node, "tree_exiting")
        self.things: dict[Tied, None] = {}

    def emit(self, *_: object) -> None:
        for thing in list(self.things):
            thing._node_left_()

    def _release_(self) -> None:
        for thing in list(self.things):
            thing._node_freed_()
        self.node = None


def ties_of(node: Node) -> Ties:
    if (ties := node._ties_) is None:
        ties = node._ties_ = Ties(node)
        node._signals_ += (ties,)
        node._involved_ = True
        if node._freed_:
            ties.node = None
    return ties


def tie(node: Node, thing: Tied) -> None:
    (node._ties_ or ties_of(node)).things[thing] = None


def untie(node: Node, thing: Tied) -> None:
    if node._ties_ is not None:
        node._ties_.things.pop(thing, None)
