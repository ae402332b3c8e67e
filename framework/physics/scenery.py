"""`Scenery`: pymunk's copies of the tiles and other solids that are near rigid bodies."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

import pymunk

from framework.physics.collider import Collider
from framework.physics.geometry import POINT, Box, Convex, boxes_meet, obstacle
from framework.physics.rigid_member import RIGID
from framework.physics.simulated import SOLID, Simulated, discard_shapes, make_shape
from framework.physics.world import World

Motion: TypeAlias = tuple[float, float, float]  # a shift and a turn

_ALONG_A_FACE = 0.9997  # the cosine between a normal and the face's that it is taken for
_PROBE = 0.02  # pixels outside a piece, where a neighbour is looked for
_MOST_SEAMS = 20_000


class Part(NamedTuple):
    """One of a collider's pieces, in its place."""

    collider: Collider
    piece: Convex
    x: float
    y: float
    one_way: bool


class Scenery:
    """Solids that stand still are mirrored piece by piece, and moving ones as kinematic bodies."""

    MARGIN = 8.0  # pixels that a body can move before its surroundings are looked up again

    def __init__(self, world: World, space: pymunk.Space) -> None:
        self.world, self.space = world, space
        self.dt = 0.0  # of a step; a long tick has several
        self.steps = self.steps_left = 1  # in this tick; and of those, this one and the later ones
        self.motions: dict[Collider, Motion] = {}  # the platforms that have moved in this tick
        self.leaps: dict[Collider, Box] = {}  # the fastest of them, and the boxes around their ways
        self.users: dict[Collider, dict[Simulated, None]] = {}
        self.edits: dict[Collider, int] = {}  # of each mirrored tile layer, when last seen
        self._parts: dict[Part, list[Any]] = {}  # a shape, and how many bodies are near it
        self._movers: dict[Collider, tuple[pymunk.Body, list[Any], object]] = {}
        self._seams: dict[tuple[Part, float, float], bool] = {}

    def solids_within(self, box: Box) -> Iterator[Collider]:
        """All but rigid bodies, on any layer."""
        for stratum in self.world.strata.values():
            if not stratum.bits & RIGID:
                if stratum.moved:
                    self.world._catch_up_(stratum)
                yield from stratum.grids
                if stratum.bodies:
                    yield from stratum.bodies_within(*box)

    def passing(self, box: Box) -> Iterator[Collider]:
        """The platforms that have leapt, on a way that meets a box."""
        return (platform for platform, way in self.leaps.items() if boxes_meet(way, box))

    def motion_of(self, mover: Collider, steps: int) -> Motion:
        """What it covers in so many of this tick's steps."""
        (dx, dy, turn), share = self.motions.get(mover, (0, 0, 0)), steps / self.steps
        return dx * share, dy * share, turn * share

    def is_mover(self, collider: Collider) -> bool:
        return collider in self.motions or collider.is_character

    def surround(self, body: Simulated, box: Box) -> bool:
        """Mirror the still solids in and around a box. Says whether they differ from before."""
        margin = self.MARGIN
        body.ground_box = box = box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin
        parts: dict[Part, None] = {}
        for solid in self.solids_within(box) if body.shapes else ():
            if body.meets(solid) and not self.is_mover(solid):
                parts.update({Part(solid, *each): None for each in solid.pieces_within(*box)})
                if solid.grid is not None:
                    self.edits.setdefault(solid, solid.grid.edits)
                    self.users.setdefault(solid, {})[body] = None
        return self.hold(body, parts)

    def hold(self, body: Simulated, parts: dict[Part, None]) -> bool:
        before, body.ground = body.ground, parts
        if before == parts:
            return False
        for part in before:
            if part not in parts:
                entry = self._parts[part]
                entry[1] -= 1
                if not entry[1]:
                    discard_shapes(self.space, self._parts.pop(part)[0])
                if part.collider.grid is None and part.collider in self.users:
                    self.users[part.collider].pop(body, None)
        for part in parts:
            self.users.setdefault(part.collider, {})[body] = None
            if part not in self._parts:
                self._parts[part] = [self._add_shape(self.space.static_body, part), 0]
            self._parts[part][1] += part not in before
        return True

    def release(self, body: Simulated) -> None:
        self.hold(body, {})
        for layer in self.edits:
            self.users.get(layer, {}).pop(body, None)

    def _add_shape(self, body: pymunk.Body, part: Part) -> Any:
        shape = make_shape(body, part.piece, part.x, part.y)
        shape.collision_type, shape.collider, shape.part = SOLID, part.collider, part
        shape.faces = [(-nx, -ny) for nx, ny, _ in obstacle(POINT, part.piece).faces]  # inward
        self.space.add(shape)
        return shape

    def mirror_movers(self, movers: dict[Collider, None]) -> None:
        """Have these, and no others, arrive where they are at the end of the tick."""
        for gone in [each for each in self._movers if each not in movers]:
            self._drop_mover(gone)
        for mover in movers:
            form = mover.pieces, mover.one_way
            if mover in self._movers and self._movers[mover][2] != form:
                self._drop_mover(mover)
            if mover not in self._movers:
                self.space.add(body := pymunk.Body(body_type=pymunk.Body.KINEMATIC))
                parts = [Part(mover, piece, 0.0, 0.0, mover.one_way) for piece in mover.pieces]
                self._movers[mover] = body, [self._add_shape(body, part) for part in parts], form
            # A character has no speed here, for it would push with infinite strength.
            body, (dx, dy, turn) = self._movers[mover][0], self.motion_of(mover, self.steps_left)
            body.position, body.angle = (mover.x - dx, mover.y - dy), -turn
            (dx, dy, turn), dt = self.motion_of(mover, 1), self.dt
            body.velocity, body.angular_velocity = (dx / dt, dy / dt), turn / dt

    def _drop_mover(self, mover: Collider) -> None:
        body, shapes, _ = self._movers.pop(mover)
        self.space.remove(*shapes, body)

    def forget_seams(self) -> None:
        self._seams.clear()

    def is_seam(self, part: Part, nx: float, ny: float) -> bool:
        """Whether a piece's neighbours keep anything from meeting it with this normal."""
        key = part, round(nx, 2), round(ny, 2)
        if (known := self._seams.get(key)) is None:
            if len(self._seams) > _MOST_SEAMS:
                self._seams.clear()
            known = self._seams[key] = self._find_seam(*key)
        return known

    def _find_seam(self, part: Part, nx: float, ny: float) -> bool:
        (_, piece, x, y, _), length = part, math.hypot(nx, ny)
        if piece.radius or not length:
            return False
        nx, ny = nx / length, ny / length
        for ((ax, ay), (bx, by)), (fx, fy, _) in obstacle(POINT, piece).edges:
            if fx * nx + fy * ny > _ALONG_A_FACE:
                x, y = x + ax + fx * _PROBE, y + ay + fy * _PROBE
                spots = ((x + (bx - ax) * at, y + (by - ay) * at) for at in (0.02, 0.5, 0.98))
                return all(self._is_filled(part, *spot) for spot in spots)
        u, v = piece.furthest(nx, ny)
        x, y = x + u + nx * _PROBE, y + v + ny * _PROBE
        return any(self._is_filled(part, x - ny * side, y + nx * side) for side in (-1, 0, 1))

    def _is_filled(self, beside: Part, x: float, y: float) -> bool:
        return any(
            one_way <= beside.one_way and obstacle(POINT, piece).depth(x - u, y - v)[0] > -1e-9
            for solid in self.solids_within((x, y, x, y))
            if solid.bits == beside.collider.bits and not self.is_mover(solid)
            for piece, u, v, one_way in solid.pieces_within(x, y, x, y)
        )
