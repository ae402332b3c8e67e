"""Moving all projectiles together, and finding the walls in their way."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

import numpy as np

from framework.core.columns import gather
from framework.kit.combat.pairs import meeting
from framework.kit.combat.table import Places
from framework.physics.collider import Collider, Hit
from framework.physics.geometry import EPSILON, POINT, POINT_INSET, Convex
from framework.physics.space import CHARACTERS, EVERYTHING
from framework.physics.sweeper import Sweeper
from framework.physics.world import World


def walls_near(world: World, low: Any, high: Any) -> dict[int, list[Collider]]:
    """For each box that may meet any, the solids other than characters."""
    world.settle()
    near: dict[int, list[Collider]] = defaultdict(list)
    whole = low.real.min(), low.imag.min(), high.real.max(), high.imag.max()
    bodies: list[Collider] = []
    for stratum in world._strata_in_(EVERYTHING, without=CHARACTERS):
        if stratum.moved:
            world._catch_up_(stratum)
        if len(stratum.bodies) > 4 * len(low):
            found = stratum.bodies_within(*map(float, whole))
        else:
            found = list(stratum.bodies)
        bodies += [each for each in found if not each.one_way]
        for layer in stratum.grids:
            if layer.upright and layer.grid is not None:
                origin = complex(layer.x, layer.y)
                maybe = layer.grid.screen(low - origin, high - origin)[0]
                # Outside the grid, `screen` answers for the nearest cell.
                maybe &= (high.real >= layer.x + layer.left) & (low.real <= layer.x + layer.right)
                maybe &= (high.imag >= layer.y + layer.top) & (low.imag <= layer.y + layer.bottom)
                for index in maybe.nonzero()[0].tolist():
                    near[index].append(layer)
            else:
                bodies.append(layer)
    if bodies:
        sides: list[float] = []
        for each in bodies:
            x, y = each.x, each.y
            sides += x + each.left, y + each.top, x + each.right, y + each.bottom
        corners = gather(sides).view(complex)
        indices, others = meeting(low, high, corners[::2], corners[1::2])
        for index, other in zip(indices.tolist(), others.tolist(), strict=True):
            near[index].append(bodies[other])
    return near


class _Shot(Sweeper):
    """One-way platforms never stop it."""

    def _lands_on(self, *_: Any) -> bool:
        return False


def first_wall(
    world: World, pieces: tuple[Convex, ...], start: complex, motion: complex, walls: list[Collider]
) -> Hit | None:
    """Where a flight ends. One that starts by grazing a wall goes by its centre alone."""
    x, y = start.real, start.imag
    shot = _Shot(world, pieces)
    if shot._overlapping_(x, y, shot._blockers_(x, y, x, y, walls)):
        shot = _Shot(world, (POINT,))
        shot._inset_ = POINT_INSET
        for shape, at_x, at_y, one_way, wall in shot._blockers_(x, y, x, y, walls):
            depth, out_x, out_y = shape.depth(x - at_x, y - at_y)
            if depth > -EPSILON and not one_way:
                return Hit(0.0, x, y, out_x, out_y, wall)
    return shot._sweep_(x, y, motion.real, motion.imag, walls)


def move_nodes(places: Places, rows: Any, motion: Any) -> None:
    """Move projectiles by so much in the world, and turn those that face their way."""
    table = places.table
    parents = table.parent[rows]
    across, down = places.across[parents], places.down[parents]
    area = (across.conj() * down).imag
    shift = (motion.conj() * down).imag + 1j * (across.conj() * motion).imag
    shift /= np.where(area, area, np.inf)
    ends = table.local[rows] = table.local[rows] + shift
    nodes, ours = places.nodes, places.watcher
    for row, x, y in zip(rows.tolist(), ends.real.tolist(), ends.imag.tolist(), strict=True):
        node = nodes[row]
        node._x_, node._y_ = x, y
        if node._watchers_ is not ours:
            for moved in node._watchers_:
                moved[node] = None
    places.moved.clear()  # nothing else has moved since `locate`
    if (turning := table.turns[rows] & (shift != 0)).any():
        angles = table.rotation[rows[turning]] = np.angle(shift[turning]).round(9)
        for row, angle in zip(rows[turning].tolist(), angles.tolist(), strict=True):
            nodes[row]._rotation_ = angle
