"""The grapple as plain numbers: which anchor it catches, and the pendulum."""

from __future__ import annotations

import math
from collections.abc import Sequence

from framework.core.vector import move_toward
from framework.kit.players.figures import PlayerFigures
from framework.kit.players.running import PlayerControls
from framework.physics.geometry import POINT, POINT_INSET
from framework.physics.mover import Mover
from framework.physics.sweeper import Sweeper

Anchors = Sequence[tuple[float, float]]
Rope = tuple[float, float, float]

_MOUNT = 6.0  # pixels around an anchor that may be solid, since it hangs from something
_BEHIND = 3.0  # an anchor behind the player counts as this many times as far
_MOST_STRETCH = 12.0


def catch(
    x: float, y: float, facing: int, anchors: Anchors, figures: PlayerFigures, mover: Mover
) -> Rope | None:
    """A rope to the nearest anchor that is overhead, in range and in sight; for choice, ahead."""
    near = [
        (length * (_BEHIND if (u - x) * facing < 0 else 1), u, v, length)
        for u, v in anchors
        if v < y and _MOUNT < (length := math.hypot(u - x, v - y)) <= figures.grapple_range
    ]
    for _, u, v, length in sorted(near):
        sight, share = Sweeper(mover.space, (POINT,), mover.mask, mover.skips), 1 - _MOUNT / length
        sight._own_, sight._inset_ = mover._own_, POINT_INSET
        if sight._sweep_(x, y, (u - x) * share, (v - y) * share) is None:
            return u, v, max(length, figures.shortest_rope)
    return None


def holds(x: float, y: float, rope: Rope, anchors: Anchors) -> bool:
    """Whether the anchor is still there, and nothing has dragged the player away from it."""
    u, v, length = rope
    return (u, v) in anchors and math.hypot(x - u, y - v) <= length + _MOST_STRETCH


def swing(
    x: float,
    y: float,
    vx: float,
    vy: float,
    rope: Rope,
    move: float,
    controls: PlayerControls,
    figures: PlayerFigures,
    dt: float,
) -> tuple[float, float, Rope]:
    """Given the velocity of a free fall, the one that the rope allows, and the rope after that."""
    u, v, length = rope
    x, y = x - u, y - v
    if not (distance := math.hypot(x, y)):
        return vx, vy, rope
    out_x, out_y = x / distance, y / distance
    length = max(min(length, distance), figures.shortest_rope)  # slack is reeled in
    if controls.up != controls.down and abs(distance - length) < 1.0:
        goal = figures.shortest_rope if controls.up else figures.grapple_range
        length = move_toward(length, goal, figures.climb_speed * dt)
    along = vx * out_y - vy * out_x
    if out_y > 0 and along * move < figures.swing_speed:
        along += move * figures.swing_pump * out_y * dt
    # Pulling along the rope as it lies now, not as it will lie, is what keeps the energy.
    furthest = math.sqrt(max(length * length - (along * dt) ** 2, 0.0))
    outward = min(vx * out_x + vy * out_y, (furthest - distance) / dt)
    return along * out_y + outward * out_x, outward * out_y - along * out_x, (u, v, length)
