"""`Starts`: where the sweeps of continuous areas begin, when it is not where they last were."""

from __future__ import annotations

from math import nan
from typing import TYPE_CHECKING, Any

from framework.physics.member import Member, global_transform_of

if TYPE_CHECKING:
    from framework.core.node2d import Node2D
    from framework.core.tree import SceneTree
    from framework.physics.ancestry import Ancestry


class Starts:
    """Writes the column `was`. Putting an area in its place is no travel, but all after that is.

    A script often places a node just after it has added or reparented it. So such an area starts
    where it is as the next pass of hooks begins, even if its `ready` has teleported it.
    """

    def __init__(
        self, tree: SceneTree, table: Any, ancestry: Ancestry, moved: dict[Node2D, None]
    ) -> None:
        self._tree, self._table, self._ancestry, self._moved = tree, table, ancestry, moved
        self._unplaced: dict[Member, bool] = {}  # whether each is new

    def unplace(self, area: Member, is_new: bool) -> None:
        self._tree._before_pass_ = self._start_all
        self._table.was[area.slot] = nan
        self._unplaced.setdefault(area, is_new)

    def teleported(self, node: Any) -> None:
        for area in self._areas_at_or_below(node):
            self.unplace(area, is_new=False)

    def jump_ended(self, node: Any) -> None:
        for area in self._areas_at_or_below(node):
            if not self._unplaced.get(area):
                self._unplaced.pop(area, None)
                self._start(area)

    def switched(self, area: Member) -> None:
        """Take note that `continuous` has changed."""
        if area not in self._unplaced:
            self._start(area)

    def _areas_at_or_below(self, node: Any) -> list[Member]:
        members = getattr(node, "_member_", None), *self._ancestry.below.get(node, ())
        return [each for each in members if each is not None and not each.node._solid_]

    def _start_all(self) -> None:
        for area in self._unplaced:
            self._start(area)
        self._unplaced.clear()
        self._tree._before_pass_ = None

    def _start(self, area: Member) -> None:
        if area.node is not None and area.node._continuous_:
            self._table.was[area.slot] = complex(*global_transform_of(area.node)[4:])
            self._moved[area.node] = None  # polling would miss a way back to the last step's place
