"""`Current`: the push of moving water or air, as plain numbers."""

from __future__ import annotations

from typing import NamedTuple

from framework.core.vector import Vec2, move_toward


class Current(NamedTuple):
    """Speeds a body up along `velocity`, until the body is as fast that way."""

    velocity: Vec2  # pixels a second, in the world
    acceleration: float

    def shortfall(self, velocity: Vec2) -> float:
        """By how much a body is slower than the current, along it."""
        return max(self.velocity.length() - velocity.dot(self.velocity.normalized()), 0.0)

    def carry_y(self, vy: float, dt: float) -> float:
        """A vertical speed, one tick later."""
        if (self.velocity.y - vy) * self.velocity.y <= 0:
            return vy
        share = abs(self.velocity.normalized().y)
        return move_toward(vy, self.velocity.y, self.acceleration * share * dt)

    def merged(self, other: Current) -> Current:
        """Where two overlap, their velocities add up."""
        return Current(self.velocity + other.velocity, max(self.acceleration, other.acceleration))
