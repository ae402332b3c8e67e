"""`GroundSensor`."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from framework.core.bounds import Positive
from framework.core.node import Node
from framework.core.signal import Signal
from framework.kit.checks import may_be
from framework.physics.bodies import PhysicsBody2D

_STILL = 0.01  # px/s upwards, which is only rounding


class GroundSensor(Node):
    """Tells whether there is ground under any part of its parent. It never lands while rising."""

    landed = Signal()  # not for a body that starts on the ground
    left = Signal()  # by jumping or by falling

    reach: Positive = 0.5  # pixels below the feet that still count

    is_on_ground = False
    fall_speed = 0.0  # px/s, just before the last landing

    _reported_ = ("is_on_ground",)
    _has_looked_ = False

    def problems(self) -> Iterator[str]:
        if self._parent_ is not None and not may_be(self._parent_, PhysicsBody2D):
            yield "a GroundSensor has to be the child of a body, such as a CharacterBody2D"

    def _update_(self, dt: float) -> None:
        body: Any = self._parent_
        if not (dt and isinstance(body, PhysicsBody2D)):
            return
        up_x, up_y = getattr(body, "up_direction", (0.0, -1.0))
        rise = getattr(body, "vx", 0.0) * up_x + getattr(body, "vy", 0.0) * up_y
        was, had_looked, self._has_looked_ = self.is_on_ground, self._has_looked_, True
        self.is_on_ground = (was or rise <= _STILL) and self._finds_ground_(body, up_x, up_y)
        if not self.is_on_ground:
            self.fall_speed = max(-rise, 0.0)
        if had_looked and self.is_on_ground != was:
            (self.left if was else self.landed).emit()

    def _finds_ground_(self, body: PhysicsBody2D, up_x: float, up_y: float) -> bool:
        member, reach = body._located_(), self.reach / math.hypot(up_x, up_y)
        mover = body._mover_()
        hit = mover._sweep_(*mover.free_place(member.x, member.y), -up_x * reach, -up_y * reach)
        steepest = getattr(body, "floor_max_angle", math.pi / 4) + 0.01
        return hit is not None and hit.nx * up_x + hit.ny * up_y >= math.cos(steepest)
