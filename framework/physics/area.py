"""`Area2D`, a region that reports what overlaps it."""

from __future__ import annotations

from typing import Any

from framework.core.node import Node
from framework.core.properties import watched
from framework.core.signal import Signal
from framework.physics.collision_object import CollisionObject2D


class Area2D(CollisionObject2D):
    """A region that is not solid, and signals the bodies and areas that enter and leave it.

    Overlaps are found once a tick, after `physics_update`. Touching is not overlapping.
    """

    body_entered = Signal(Node)  # a body or a tile layer
    body_exited = Signal(Node)  # with a body that has left
    area_entered = Signal(Node)  # with an area that has begun to overlap it
    area_exited = Signal(Node)  # with an area that has left

    monitoring: bool = watched(True, "_reform_")  # whether it reports anything
    monitorable: bool = watched(True, "_reform_")  # whether other areas report it
    continuous: bool = watched(False, "_resweep_")  # whether it meets all that it passes in a tick

    _pollable_ = frozenset(("x", "y"))
    _solid_ = False
    # What it reports, each with that one's `holders`. It gets a dict of its own in the tree.
    _inside_: dict[Any, Any] = {}

    def get_overlapping_bodies(self) -> list[Any]:
        """In the order in which they entered."""
        return [node for node in self._inside_ if node._solid_]

    def get_overlapping_areas(self) -> list[Any]:
        return [node for node in self._inside_ if not node._solid_]

    def has_overlapping_bodies(self) -> bool:
        return any(node._solid_ for node in self._inside_)

    def has_overlapping_areas(self) -> bool:
        return not all(node._solid_ for node in self._inside_)

    def overlaps_body(self, body: Node) -> bool:
        return body in self._inside_

    def overlaps_area(self, area: Node) -> bool:
        return area in self._inside_

    def overlaps_group(self, group: str) -> bool:
        """Whether any body or area inside is in that group."""
        return any(group in node._groups_ for node in self._inside_)

    def _resweep_(self) -> None:
        self._reform_()
        if (member := self._member_) is not None and member.world.overlaps is not None:
            member.world.overlaps.starts.switched(member)
