"""The calls and frees that wait for the end of a pass."""

from __future__ import annotations

import weakref
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

from framework.core.errors import TreeError

if TYPE_CHECKING:
    from framework.core.node import Node

_newest: Callable[[], Queues | None] = lambda: None  # noqa: E731


class Queues:
    """One tree's deferred calls and queued frees."""

    def __init__(self) -> None:
        global _newest
        _newest = weakref.ref(self)
        self.calls: deque[tuple[Node, Callable[..., object], tuple[object, ...]]] = deque()
        self.frees: deque[Node] = deque()

    def run_calls(self) -> None:
        while self.calls:
            node, call, args = self.calls.popleft()
            if not (node._freed_ or getattr(getattr(call, "__self__", None), "_freed_", False)):
                call(*args)

    def flush(self) -> None:
        """Deferred calls, then frees, then the calls that those frees deferred."""
        self.run_calls()
        while self.frees:
            node = self.frees.popleft()
            node.free()
        self.run_calls()


def serving(node: Node) -> Queues:
    """The queues of the node's tree. The newest tree serves nodes that are in none."""
    queues = node._tree_._queues_ if node._tree_ is not None else _newest()
    if queues is None:
        raise TreeError(f"there is no SceneTree to do this later for {node!r}")
    return queues
