"""`Arena`: once a tick, moves a tree's projectiles and finds which boxes meet."""

from __future__ import annotations

from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from framework.core.node import Node, ProcessMode
from framework.core.service import Service
from framework.core.timer import TIME_SLACK
from framework.core.vector import Vec2
from framework.kit.combat.flight import first_wall, move_nodes, walls_near
from framework.kit.combat.pairs import meeting
from framework.kit.combat.table import Places
from framework.physics.collider import Hit
from framework.physics.geometry import EPSILON, Convex, obstacle
from framework.physics.shape import Shape, pieces_of
from framework.physics.world import World

if TYPE_CHECKING:
    from framework.core.tree import SceneTree
    from framework.kit.combat.boxes import CombatBox, HitBox, HurtBox

# Boxes that only touch do meet, or two bodies that block each other could never hurt each other.
_TOUCH = 0.01
_LONGEST_STRIDE = 32.0  # pixels in a tick; a victim that has gone further was put there


class Target:
    """A body's hurt boxes, for one stay in the tree. A hit box strikes it only once."""

    def __init__(self, owner: Node) -> None:
        self.owner = owner
        self.boxes: list[HurtBox] = []


class _Meeting(NamedTuple):
    """Two boxes that meet. They sort by time, and then by age, since no two visits are alike."""

    time: float  # the share of the tick that has passed
    hit_visit: int
    hurt_visit: int
    hit: HitBox
    hurt: HurtBox
    place: Vec2  # of the hit box


class Arena(Service):
    """The boxes are kept apart from physics, so no area or layer has anything to do with them."""

    order = 1  # after the bodies have moved

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.places = Places()
        self.table = self.places.table
        self.targets: dict[Node, Target] = {}
        self.time = 0.0  # of the game, less pauses
        self.visits = count(1)
        self._teams = {"": 0}
        self._epoch = tree._process_epoch_
        self._was_idle = False  # so that `before` is out of date

    def describe(self, box: CombatBox) -> None:
        """Copy a box's team and shape to its row."""
        table, row, shape = self.table, box._slot_, box._outline_
        table.team[row] = self._teams.setdefault(box.team, len(self._teams))
        table.centre[row], table.half[row] = _extent(shape)

    def step_physics(self, dt: float) -> None:
        self.places.close_up()
        table = self.table = self.places.table
        if not self.tree.paused:
            self.time += dt
        flying = self._flying()
        if not (len(flying) or (table.hits.any() and table.hurts.any())):
            self._was_idle = True
            return
        self.places.locate()
        motion, ends = np.zeros(table.count, complex), np.ones(table.count)
        walls = self._plan_flights(flying, motion, ends, dt) if len(flying) else {}
        meetings = self._meetings(motion, ends)
        table.before[: table.count], self._was_idle = self.places.origin, False
        if len(flying):
            move_nodes(self.places, flying, motion[flying] * ends[flying])
        expired, nodes = flying[table.life[flying] <= TIME_SLACK].tolist(), self.places.nodes
        # Listeners may free boxes and make others, so from here on each is known by its visit.
        stopped = [(nodes[row], nodes[row]._visit_, walls.get(row)) for row in (*walls, *expired)]
        for _, hit_visit, hurt_visit, hit, hurt, place in meetings:
            if hit._visit_ == hit_visit and hurt._visit_ == hurt_visit:
                hit._meet_(hurt, place)
        for projectile, visit, wall in stopped:
            if projectile._visit_ == visit:
                projectile._stop_(wall)

    def _flying(self) -> Any:
        table = self.table
        if self._epoch != self.tree._process_epoch_:
            self._epoch = self.tree._process_epoch_
            rows, can_process = table.flies.nonzero()[0], lru_cache(Node.can_process)
            nodes, inherit = [self.places.nodes[row] for row in rows.tolist()], ProcessMode.INHERIT
            table.runs[rows] = [
                can_process(node._parent_ if node._process_mode_ is inherit else node)
                for node in nodes
            ]
        return (table.flies & table.runs).nonzero()[0]

    def _plan_flights(self, rows: Any, motion: Any, ends: Any, dt: float) -> dict[int, Hit]:
        """Fill in each flight, and the share of it that comes before a wall. Returns the walls."""
        table, world, found = self.table, self.tree.service(World), {}
        fall = table.gravity[rows] * (1j * dt)
        motion[rows] = moves = (table.velocity[rows] + fall / 2) * dt
        table.velocity[rows] += fall
        table.life[rows] -= dt
        for index, near in walls_near(world, *self.places.bounds(rows, moves, _TOUCH)).items():
            row = rows.item(index)
            mask, shooter = table.mask.item(row), self.places.nodes[row].body
            if near := [wall for wall in near if wall.bits & mask and wall.node is not shooter]:
                start, move = self.places.origin.item(row), moves.item(index)
                if hit := first_wall(world, self._pieces(row), start, move, near):
                    found[row], ends[row] = hit, hit.time
        return found

    def _meetings(self, motion: Any, ends: Any) -> list[_Meeting]:
        """The boxes that meet in this tick, the soonest first."""
        table = self.table
        hits, hurts = table.hits.nonzero()[0], table.hurts.nonzero()[0]
        teams = table.team[hits]
        if len(hits) and teams[0] and (teams == teams[0]).all():  # as it is between players' blows
            hurts = hurts[table.team[hurts] != teams[0]]
        if not (len(hits) and len(hurts)):
            return []
        strides = self.places.origin[hurts] - table.before[hurts]
        strides[(abs(strides) > _LONGEST_STRIDE) | self._was_idle] = 0
        ones, others = meeting(
            *self.places.bounds(hits, motion[hits] * ends[hits], _TOUCH),
            *self.places.bounds(hurts, -strides, 0),
        )
        if not len(ones):
            return []
        ones, others, strides = hits[ones], hurts[others], strides[others]
        team = table.team[ones]
        foes = (team != table.team[others]) | (team == 0)
        found, nodes = [], self.places.nodes
        for one, other, stride in zip(
            ones[foes].tolist(), others[foes].tolist(), strides[foes].tolist(), strict=True
        ):
            if nodes[one]._would_strike_(nodes[other]):
                move, end = motion.item(one), ends.item(one)
                if met := self._meeting_of(one, other, move, end, stride):
                    found.append(met)
        return sorted(found)

    def _meeting_of(
        self, one: int, other: int, move: complex, end: float, stride: complex
    ) -> _Meeting | None:
        """By their shapes. A projectile makes `end` of its `move`, and the victim its `stride`."""
        places = self.places
        start = places.origin.item(one)
        stride = stride if self.table.flies.item(one) else 0j
        gap = start - places.origin.item(other) + stride
        time = _soonest(self._pieces(one), self._pieces(other), gap, (move - stride) * end)
        if time is None:
            return None
        hit, hurt, place = places.nodes[one], places.nodes[other], start + move * end * time
        return _Meeting(time, hit._visit_, hurt._visit_, hit, hurt, Vec2(place.real, place.imag))

    def _pieces(self, row: int) -> tuple[Convex, ...]:
        shape = self.places.nodes[row]._outline_
        across, down = self.places.across.item(row), self.places.down.item(row)
        if shape is None:
            return ()
        if shape.radius and abs(down - across * 1j) < EPSILON:  # turning does not change a circle
            across, down = (size := round(abs(across), 6)), size * 1j
        return pieces_of(shape, (across.real, across.imag, down.real, down.imag))


@lru_cache(maxsize=1024)
def _extent(shape: Shape | None) -> tuple[complex, complex]:
    if shape is None:
        return 0j, 0j
    rect = shape.get_rect()
    return complex(*rect.get_center()), complex(*rect.size) / 2


def _soonest(
    movers: tuple[Convex, ...], solids: tuple[Convex, ...], gap: complex, move: complex
) -> float | None:
    """The share of a move after which one shape first meets another."""
    times = []
    for mover in movers:
        for solid in solids:
            both = obstacle(mover, solid)
            if both.depth(gap.real, gap.imag)[0] >= -_TOUCH:
                return 0.0
            if move and (entry := both.entry(gap.real, gap.imag, move.real, move.imag, -_TOUCH)):
                times.append(max(entry[0], 0.0))
    return min(times, default=None)
