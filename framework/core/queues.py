"""The calls and frees that wait for the end of a pass."""

from __future__ import annotations

import weakref
from collections import deque
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from framework.core.errors import TreeError

if TYPE_CHECKING:
    from framework.core.node import Node
    from framework.core.tree import SceneTree

_newest: Callable[[], Queues | None] = lambda: None  # noqa: E731


class Queues:
    """One tree's deferred calls and queued frees."""

    def __init__(self, root: Node) -> None:
        global _newest
        _newest = weakref.ref(self)
        self.root = root
        self.calls: deque[tuple[Node | None, Callable[..., object], tuple[object, ...]]] = deque()
        self.frees: deque[Node] = deque()
        self._calls_taken = 0
        self._void_until: dict[int, int] = {}  # by a node's `id`, in terms of `_calls_taken`

    def run_calls(self) -> None:
        while self.calls:
            node, call, args = self.calls.popleft()
            self._calls_taken += 1
            if not (self._is_gone(node) or self._is_gone(getattr(call, "__self__", None))):
                call(*args)
        self._void_until.clear()

    def void_calls(self, nodes: Iterable[Node]) -> None:
        """Keep the calls that are waiting from freed nodes which a pool is about to bring back."""
        for node in nodes:
            self._void_until[id(node)] = self._calls_taken + len(self.calls)

    def flush(self) -> None:
        """Deferred calls, then frees, then the calls that those frees deferred."""
        self.run_calls()
        while self.frees:
            if (node := self.frees.popleft())._queued_:  # unless a pool has brought it back
                node.free()
        self.run_calls()

    def _is_gone(self, thing: object) -> bool:
        if self._void_until and self._calls_taken <= self._void_until.get(id(thing), 0):
            return True
        return getattr(thing, "_freed_", False) is True


def present_tick() -> object:
    """A value that stands for the tick that the newest tree is playing, or else None."""
    queues = _newest()
    tree = queues.root._tree_ if queues else None
    return (_newest, tree.tick) if tree is not None and tree._stepping else None


def serving(*nodes: object) -> Queues:
    """The queues of the first of these that is in a tree. If none is, the newest tree's."""
    for node in nodes:
        tree: SceneTree | None = getattr(node, "_tree_", None)
        if tree is not None:
            return tree._queues_
    if (queues := _newest()) is None:
        raise TreeError(f"there is no SceneTree to do this later for {nodes[-1]!r}")
    return queues
