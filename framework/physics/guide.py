"""`Guide`: sweeps a rigid body's next move, since pymunk looks only at where a move ends."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

import numpy as np

from framework.physics.broad_phase import overlapping_pairs
from framework.physics.collider import Blocker, Collider, Hit
from framework.physics.geometry import Box
from framework.physics.rigid_member import RIGID, SINKING
from framework.physics.scenery import Part, Scenery
from framework.physics.simulated import Simulated
from framework.physics.sweeper import Sweeper

_MOST_TURNS = 3

Moves = dict[Simulated, tuple[float, float]]


class Guide(Sweeper):
    """A rigid body's shape as it is turned now. Seams do not stop it."""

    def __init__(self, body: Simulated, scenery: Scenery) -> None:
        super().__init__(scenery.world, body.member.pieces)
        self._inset_, self._scenery, self._body = SINKING, scenery, body

    def _first_hit_(
        self, near: Iterable[Blocker], x: float, y: float, dx: float, dy: float
    ) -> Hit | None:
        while (hit := super()._first_hit_(near, x, y, dx, dy)) and hit.collider.is_terrain:
            assert hit.solid is not None
            met = next(b for b in near if (b[0].solid, b[1], b[2]) == hit.solid)
            if not self._scenery.is_seam(Part(hit.collider, *hit.solid, met[3]), hit.nx, hit.ny):
                break
            near = [blocker for blocker in near if blocker is not met]
        return hit

    def end_of(self, dx: float, dy: float, solids: list[Collider]) -> tuple[float, float]:
        """Where a move should end: at the first thing that it newly meets."""
        x, y, scenery, motions = self._body.x, self._body.y, self._scenery, self._scenery.motions
        for platform in (each for each in solids if each in motions):
            # Its collider is already where the tick ends, so the sweep is shifted by as much.
            ahead_x, ahead_y, _ = scenery.motion_of(platform, scenery.steps_left)
            u, v, _ = scenery.motion_of(platform, 1)
            if hit := self._sweep_(x + ahead_x, y + ahead_y, dx - u, dy - v, [platform]):
                into = ((dx - u) * hit.nx + (dy - v) * hit.ny) * (1 - hit.time)
                dx, dy = dx - hit.nx * into, dy - hit.ny * into
        solids = [each for each in solids if each not in motions]
        extra_x = extra_y = 0.0
        for _ in range(_MOST_TURNS):
            if (hit := self._sweep_(x, y, dx, dy, solids)) is None:
                x, y = x + dx, y + dy
                break
            time, x, y, nx, ny, met, _ = hit
            if met.yields:  # it will have moved on by then
                flees = max(met.velocity.dot((-nx, -ny)), 0.0) * scenery.dt
                extra_x, extra_y = -nx * flees, -ny * flees
            if time * (abs(dx) + abs(dy)) > SINKING:
                break
            into = dx * nx + dy * ny  # it was touching already, so it slides
            dx, dy = dx - nx * into, dy - ny * into
        return x + extra_x, y + extra_y


def cut_short(moves: Moves, scenery: Scenery) -> Moves:
    """What is left of the moves of fast bodies that would pass through each other on the way."""
    times: dict[Simulated, float] = {}
    for time, one, other in sorted(_meetings(moves, scenery), key=lambda meeting: meeting[0]):
        if times.get(one, time) == times.get(other, time) == time:  # or one never gets there
            times[one] = times[other] = time
    return {body: (moves[body][0] * time, moves[body][1] * time) for body, time in times.items()}


def _meetings(moves: Moves, scenery: Scenery) -> Iterator[tuple[float, Simulated, Simulated]]:
    bodies, steps = list(moves), np.array(list(moves.values()))
    depths = np.array([body.thinnest / 4 for body in bodies])  # that pymunk can sort out
    if math.hypot(*np.ptp(steps, axis=0)) <= 2 * depths.min():
        return
    boxes = np.array([body.member.box(0.0, *move) for body, move in moves.items()])
    pairs = np.sort(overlapping_pairs(*boxes.T), axis=0)
    others, ones = pairs[:, np.lexsort(pairs)]  # in an order that depends on the bodies alone
    closing = steps[ones] - steps[others]
    for index in (np.hypot(*closing.T) > depths[ones] + depths[others]).nonzero()[0]:
        one, other, (dx, dy) = bodies[ones[index]], bodies[others[index]], closing[index].tolist()
        if one.meets(other.member):
            if hit := Guide(one, scenery)._sweep_(one.x, one.y, dx, dy, [other.member]):
                yield hit.time, one, other


def slow_bodies_within(body: Simulated, box: Box) -> list[Collider]:
    """The rigid bodies in a box that are so much slower that they can be taken as still."""
    most = (body.node._vx_**2 + body.node._vy_**2) / 16
    near = body.member.world._within_(RIGID, *box)
    return [each for each in near if each.velocity.length_squared() <= most and body.meets(each)]


def has_pieces_within(solids: list[Collider], box: Box) -> bool:
    return any(True for solid in solids for _ in solid.pieces_within(*box))
