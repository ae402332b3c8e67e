"""Hit-stop: the world stands still for a moment."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from framework.core.clock import checked_seconds
from framework.core.node import Node
from framework.core.service import Service
from framework.core.timer import TIME_SLACK

if TYPE_CHECKING:
    from framework.core.tree import SceneTree


def hit_stop(near: Node | SceneTree, seconds: float) -> None:
    """Freeze the world for so long, from the next tick. Stops that overlap do not add up."""
    tree = near.get_tree() if isinstance(near, Node) else near
    if checked_seconds(seconds, "a hit-stop"):
        tree.service(HitStop).hold(math.ceil(seconds * tree.tick_rate - TIME_SLACK))


class HitStop(Service):
    """Counts plain ticks, so that it ends whatever is paused or freed meanwhile."""

    _until = 0  # the first tick that runs again

    def hold(self, ticks: int) -> None:
        tree = self.tree
        self._until = max(self._until, tree.tick + tree._stepping + ticks)
        tree.may_run.deny(self)

    def end_tick(self, dt: float) -> None:
        if self._until and self.tree.tick + 1 >= self._until:
            self._until = 0
            self.tree.may_run.undo(self)
