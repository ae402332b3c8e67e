"""`Mover`: `move_and_slide` as a function of plain numbers, with or without a tree."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from math import floor
from typing import NamedTuple

from framework.core.properties import Choice
from framework.core.vector import Vec2
from framework.physics.collider import Collider, Hit
from framework.physics.geometry import EPSILON, TOUCH, Convex, Point
from framework.physics.shape import Shape, pieces_of
from framework.physics.space import CHARACTERS, Space
from framework.physics.sweeper import SHORT_MOVE, Sweeper

_new = tuple.__new__

_ANGLE_SLACK = 0.01  # so that a 45 degree slope is a floor at a limit of 45 degrees
_MOST_SLIDES = 16
_LONGEST_SHORTCUT = 1024.0  # pixels, across plus down; NaN fails the comparison too
_SHORT_DROP = 8.0  # pixels; after a longer one, areas need to know where it landed

Sweep = Callable[[float, float, float, float], Hit | None]


class MotionMode(Choice):
    """How a character meets surfaces."""

    GROUNDED = 0  # seen from the side: there are floors, walls and ceilings
    FLOATING = 1  # seen from above: everything is a wall


class Slide(NamedTuple):
    """The outcome of a `Mover`'s move: its place and velocity, and what it met.

    `floor`, `wall` and `ceiling` are contacts or None, and `hits` lists all of them in order. A
    contact has the mover's place, `x` and `y`, and the surface's normal, `nx` and `ny`.
    """

    x: float
    y: float
    vx: float
    vy: float
    floor: Hit | None = None
    wall: Hit | None = None
    ceiling: Hit | None = None
    hits: tuple[Hit, ...] = ()


UNMOVED = Slide(0.0, 0.0, 0.0, 0.0)  # stands for the last move, before there is one


class Mover(Sweeper):
    """A character's shape and settings, in a space. Positions are in the world."""

    _stopped_by_intruders_ = True

    def __init__(
        self,
        space: Space,
        shape: Shape | tuple[Convex, ...],
        mask: int = 1,
        skips: Callable[[Collider], bool] | None = None,
        *,
        motion_mode: MotionMode = MotionMode.GROUNDED,
        up_direction: Vec2 = Vec2.UP,
        floor_max_angle: float = math.pi / 4,
        floor_snap_length: float = 1.0,
    ) -> None:
        super().__init__(
            space, pieces_of(shape) if isinstance(shape, Shape) else shape, mask, skips
        )
        self.grounded = motion_mode is MotionMode.GROUNDED
        self.up = up_direction.normalized()
        self.floor_cosine = math.cos(min(floor_max_angle + _ANGLE_SLACK, 1.55))
        self.snap_length = floor_snap_length
        self.last = UNMOVED
        self._wish_ = 0.0, 0.0  # the velocity that the last move that met a wall was asked for
        self._steepest = math.tan(math.acos(self.floor_cosine))
        self._strata = space._strata_in_(mask)
        self._upright = self.grounded and self.up == Vec2.UP
        self._is_box = len(self.pieces) == 1 and self.pieces[0].is_box

    def _pass_characters_(self) -> None:
        """From now on, skip players and enemies, whatever layers they are on."""
        skips = self.skips
        self.skips = lambda other: other.is_character or bool(skips and skips(other))
        self._strata = self.space._strata_in_(self.mask, without=CHARACTERS)

    def _is_floor_(self, hit: Hit) -> bool:
        return self.grounded and hit[3] * self.up[0] + hit[4] * self.up[1] >= self.floor_cosine

    def _floor_on_(self, collider: Collider, x: float, y: float) -> Hit | None:
        """The contact, if the shape stands on that collider."""
        hit = self._sweep_(x, y, -self.up.x * TOUCH, -self.up.y * TOUCH, (collider,))
        return hit if hit is not None and self._is_floor_(hit) else None

    def can_sink(self, x: float, y: float, depth: float) -> bool:
        """Whether there is nothing but one-way platforms so far down."""
        near = self._blockers_(x, y, x, y + depth)
        return self._first_hit_([each for each in near if not each[3]], x, y, 0.0, depth) is None

    def slide(
        self, x: float, y: float, vx: float, vy: float, dt: float, floor_was: Point | None
    ) -> Slide:
        """Move for `dt` seconds, sliding along what is in the way. `floor_was` is the normal
        of the floor that it began on, if any.

        Most moves meet nothing, or nothing but a level floor. Those are answered here from bounds
        and the tile rows' bit masks, just as `_slide_fully` would answer them.
        """
        to_x, to_y = x + vx * dt, y + vy * dt
        if x < to_x:
            left, right = x + self.left + EPSILON, to_x + self.right - EPSILON
        else:
            left, right = to_x + self.left + EPSILON, x + self.right - EPSILON
        if vy < 0.0:
            top, bottom = to_y + self.top + EPSILON, y + self.bottom + TOUCH
        else:
            top, bottom = y + self.top + EPSILON, to_y + self.bottom + TOUCH
        if not (right - left) + (bottom - top) < _LONGEST_SHORTCUT:
            return self._slide_fully(x, y, vx, vy, dt, floor_was)
        ground = None
        for stratum in self._strata:
            if stratum.moved:
                self.space._catch_up_(stratum)
            if stratum.bodies:
                for body in stratum.bodies_within(left, top, right, bottom):
                    if body is self._own_ or (self.skips and self.skips(body)):
                        continue
                    level = body.y + body.top - self.bottom
                    if ground or not (self._upright and body.is_box) or y > level + EPSILON:
                        return self._slide_fully(x, y, vx, vy, dt, floor_was)
                    if vy < 0.0:
                        continue
                    # It has to be under the whole move; or under both its ends, for a box.
                    start, end = (
                        (right - abs(to_x - x), left + abs(to_x - x))
                        if self._is_box
                        else (left, right)
                    )
                    if body.x + body.left > start or body.x + body.right < end:
                        return self._slide_fully(x, y, vx, vy, dt, floor_was)
                    ground = body.floor_hit or body.make_floor_hit()
            for layer in stratum.grids:
                grid = layer.grid
                if not layer.upright or grid is None or (self.skips and self.skips(layer)):
                    return self._slide_fully(x, y, vx, vy, dt, floor_was)
                grid_x, grid_y, width = layer.x + layer.left, layer.y + layer.top, grid.tile_width
                first, last = floor((left - grid_x) / width), floor((right - grid_x) / width)
                if last < 0:
                    continue
                if first < 0:
                    return self._slide_fully(x, y, vx, vy, dt, floor_was)
                span, rows, height = (2 << (last - first)) - 1, grid.occupied, grid.tile_height
                row, lowest = floor((top - grid_y) / height), floor((bottom - grid_y) / height)
                while row < lowest:
                    if rows[row] >> first & span:
                        return self._slide_fully(x, y, vx, vy, dt, floor_was)
                    row += 1
                if underfoot := rows[row] >> first & span:
                    level = grid_y + row * height - self.bottom
                    if ground or not self._upright or y > level + EPSILON:
                        return self._slide_fully(x, y, vx, vy, dt, floor_was)
                    if vy < 0.0:
                        continue
                    flat = grid.flat[row] >> first & span
                    # On a ledge, the tile that holds it has to be under both ends of the move.
                    if flat != span:
                        start = floor((max(x, to_x) + self.left + EPSILON - grid_x) / width)
                        end = floor((min(x, to_x) + self.right - EPSILON - grid_x) / width)
                        held = flat >> (start - first) & (1 << max(end - start + 1, 0)) - 1
                        if flat != underfoot or not (held and self._is_box):
                            return self._slide_fully(x, y, vx, vy, dt, floor_was)
                    ground = layer.floor_hit or layer.make_floor_hit()
        if ground is not None:
            if level - y > _SHORT_DROP:
                return self._slide_fully(x, y, vx, vy, dt, floor_was)
            self.last = _new(Slide, (to_x, level, vx, 0.0, ground, None, None, (ground,)))
        elif (self._upright or not self.grounded) and (vy < 0.0 or floor_was is None):
            self.last = _new(Slide, (to_x, to_y, vx, vy, None, None, None, ()))
        else:
            return self._slide_fully(x, y, vx, vy, dt, floor_was)
        return self.last

    def _slide_fully(
        self, x: float, y: float, vx: float, vy: float, dt: float, floor_was: Point | None
    ) -> Slide:
        dx, dy, self._wish_ = vx * dt, vy * dt, (vx, vy)
        reach = (abs(dx) + abs(dy)) * (1.0 + 2.0 * self._steepest) + self.snap_length + TOUCH
        sweep: Sweep = self._sweep_
        near = None
        if reach < SHORT_MOVE:
            near = self._blockers_(x - reach, y - reach, x + reach, y + reach)
            sweep = partial(self._first_hit_, near)
        if inside := self._overlapping_(x, y, near):
            (x, y), sweep = self._escape_(x, y, inside), self._sweep_
        if self.grounded:
            self.last = self._walk(sweep, x, y, vx, vy, dt, floor_was)
        else:
            self.last = self._float_along_(sweep, x, y, vx, vy, dt)
        return self.last

    @staticmethod
    def _float_along_(
        sweep: Sweep,
        x: float,
        y: float,
        vx: float,
        vy: float,
        dt: float,
    ) -> Slide:
        """Slide with no notion of up: each surface takes away the speed that goes into it."""
        hits: list[Hit] = []
        while (vx or vy) and len(hits) < _MOST_SLIDES:
            hit = sweep(x, y, vx * dt, vy * dt)
            if hit is None:
                x, y = x + vx * dt, y + vy * dt
                break
            time, x, y, nx, ny, _, _ = hit
            dt *= 1.0 - time
            into = vx * nx + vy * ny
            vx, vy = vx - into * nx, vy - into * ny
            if hits and time < 1e-9 and vx * hits[-1].nx + vy * hits[-1].ny < -EPSILON:
                vx = vy = 0.0  # wedged in a corner
            hits.append(hit)
        return _new(Slide, (x, y, vx, vy, None, hits[-1] if hits else None, None, tuple(hits)))

    def _walk(
        self,
        sweep: Sweep,
        x: float,
        y: float,
        vx: float,
        vy: float,
        dt: float,
        floor_was: Point | None,
    ) -> Slide:
        # Speeds are `ahead` along the ground and `rise` against gravity. Surfaces bend the path,
        # but a floor never turns falling into sideways speed, nor a wall running into height.
        up_x, up_y = self.up
        ahead, rise = vy * up_x - vx * up_y, vx * up_x + vy * up_y
        snap = self.snap_length + 2.0 * abs(ahead) * dt * self._steepest if floor_was else TOUCH
        path_ahead, path_rise = ahead, rise
        ground = wall = ceiling = None
        met_floor = False
        hits: list[Hit] = []
        while (path_ahead or path_rise) and len(hits) < _MOST_SLIDES:
            dx = (path_rise * up_x - path_ahead * up_y) * dt
            dy = (path_rise * up_y + path_ahead * up_x) * dt
            if (hit := sweep(x, y, dx, dy)) is None:
                x, y = x + dx, y + dy
                break
            time, x, y, nx, ny, _, _ = hit
            dt *= 1.0 - time
            side, upward = ny * up_x - nx * up_y, nx * up_x + ny * up_y
            stuck = hits[-1] if hits and time < 1e-9 else None
            hits.append(hit)
            if abs(upward) >= self.floor_cosine:
                if stuck is not None and stuck is (ceiling if upward > 0.0 else ground):
                    ahead, wall = 0.0, stuck if upward > 0.0 else hit  # the gap ahead is too low
                if upward > 0.0:
                    ground, rise, met_floor = hit, rise if rise > 0.0 else 0.0, True
                else:
                    ceiling, rise = hit, rise if rise < 0.0 else 0.0
                path_ahead, path_rise = ahead, -ahead * side / upward
                continue
            if (
                stuck is not None
                and stuck is wall
                and side * (wall.ny * up_x - wall.nx * up_y) < 0.0
            ):
                # Wedged between two steep faces, which is as good as a floor or a ceiling.
                ground, ceiling = (hit, ceiling) if rise < 0 else (ground, hit)
                ahead = rise = 0.0
            wall = hit
            if ahead * side < 0.0:
                ahead = 0.0
            path_ahead, path_rise = ahead, rise
            if ahead * side + rise * upward < 0.0:
                path_ahead = -rise * upward / side
        if rise <= 0.0:
            if ground is None or ground[1] != x or ground[2] != y:
                x, y, ground = self._settle(sweep, x, y, snap, ground, floor_was)
            rise = rise if ground is None else 0.0
        elif ground is not None and hits[-1] is not ground:
            ground = None
        if ground is not None and not met_floor and ground not in hits:
            hits.append(ground)
        vx, vy = rise * up_x - ahead * up_y + 0.0, rise * up_y + ahead * up_x + 0.0
        return _new(Slide, (x, y, vx, vy, ground, wall, ceiling, tuple(hits)))

    def _settle(
        self,
        sweep: Sweep,
        x: float,
        y: float,
        snap: float,
        met: Hit | None,
        floor_was: Point | None,
    ) -> tuple[float, float, Hit | None]:
        """Find the floor at the end of a move, following it down a slope but not off a ledge."""
        up_x, up_y = self.up
        if snap < TOUCH:
            snap = TOUCH
        hit = sweep(x, y, -up_x * snap, -up_y * snap)
        if hit is not None:
            if not self._is_floor_(hit):
                # At the foot of a steep face, the probe may meet that first.
                return x, y, met if hit.time * snap <= TOUCH else None
            if hit.time * snap <= self.snap_length + TOUCH:
                return hit.x, hit.y, hit
            normals = (hit[3:5], met and met[3:5], floor_was)
            if any(n and n[0] * up_x + n[1] * up_y < 1 - EPSILON for n in normals):
                return hit.x, hit.y, hit
        return x, y, None
