"""`Holding`: who carries what. An item stays where it is in the tree, so it outlives its holder."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, Any

from framework.core.service import Service
from framework.core.vector import Vec2
from framework.kit.players.parting import PartingWatch
from framework.kit.zones import Hazard

if TYPE_CHECKING:
    from framework.core.node import Node
    from framework.core.tree import SceneTree
    from framework.kit.items.carried import CarriedItem

_STEPS_BACK = 10  # ticks of walking, so that a lost item returns clear of the edge


def areas_around(body: Any) -> list[Any]:
    """The areas that report a body."""
    return list(getattr(body._member_, "holders", ()))


def is_in_hazard(body: Any) -> bool:
    areas = areas_around(body)
    return bool(areas) and any(isinstance(area, Hazard) for area in areas)


class _Grip:
    """One player's hold on an item, which ends when they die, respawn or leave."""

    def __init__(self, holder: Any, item: CarriedItem) -> None:
        self._holder, self._item = holder, item
        self._steps: deque[Vec2] = deque(maxlen=_STEPS_BACK)
        self.watch = PartingWatch(holder, self._drop)

    def _drop(self) -> None:
        """If it is lost with its holder, it comes back where they do."""
        holder = self._holder
        if hasattr(holder, "get_respawn_point") and not holder.get_tree()._leaving_:
            self._item._safe_place_ = holder.get_respawn_point()
        self._item._pass_to_(None)

    def note_footing(self) -> None:
        floor, place = getattr(self._holder, "_floor_", None), self._holder.global_position
        if floor is None or not floor.collider.is_terrain or is_in_hazard(self._holder):
            return
        if not self._steps or self._steps[-1] != place:
            self._steps.append(place)
            self._item._safe_place_ = self._steps[0]


class Holding(Service):
    """Items follow once every holder has moved, so the order in the tree does not matter."""

    order = -10  # before areas look

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.items: dict[Node, CarriedItem] = {}
        self._grips: dict[Node, _Grip] = {}
        self._jumped: set[Node] = set()

    def begin(self, holder: Node, item: CarriedItem) -> None:
        self.items[holder], self._grips[holder] = item, _Grip(holder, item)
        _show_carrying(holder, True)

    def end(self, holder: Node) -> None:
        del self.items[holder]
        self._grips.pop(holder).watch.close()
        _show_carrying(holder, False)

    def step_physics(self, dt: float) -> None:
        for holder, item in self.items.items():
            item._arrange_(jump=holder in self._jumped)
            self._grips[holder].note_footing()
        self._jumped.clear()

    def teleported(self, node: Node) -> None:
        if node in self.items:
            self._jumped.add(node)


def _show_carrying(holder: Any, is_carrying: bool) -> None:
    if hasattr(holder, "is_carrying"):
        holder.is_carrying = is_carrying
