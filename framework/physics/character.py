"""`CharacterBody2D`, a body that a script moves."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Annotated, Any

from framework.core.bounds import Limit, NotNegative
from framework.core.properties import Choice, export, watched
from framework.core.vector import Pair, Vec2
from framework.physics.bodies import PhysicsBody2D
from framework.physics.collider import Hit
from framework.physics.collisions import KinematicCollision2D, collision_of
from framework.physics.geometry import TOUCH
from framework.physics.member import Member
from framework.physics.mover import UNMOVED, MotionMode, Slide


class PlatformOnLeave(Choice):
    """What a character keeps of a moving platform's velocity when it leaves it."""

    ADD_VELOCITY = 0
    ADD_UPWARD_VELOCITY = 1  # all but the downward part
    DO_NOTHING = 2


class CharacterBody2D(PhysicsBody2D):
    """A body that a script moves with `move_and_slide`, which never passes through a solid."""

    MOTION_MODE_GROUNDED = MotionMode.GROUNDED
    MOTION_MODE_FLOATING = MotionMode.FLOATING

    motion_mode: MotionMode = watched(MotionMode.GROUNDED, "_reform_")  # "floating" is top-down
    up_direction: Vec2 = watched(Vec2.UP, "_reform_")  # tells floors from ceilings
    # Radians; anything steeper is a wall.
    floor_max_angle: Annotated[float, Limit(ge=0, le=math.pi / 2)] = watched(
        math.pi / 4, "_reform_"
    )
    # How far down a step it stays on the floor. Slopes are followed at any speed.
    floor_snap_length: NotNegative = watched(1.0, "_reform_")
    # What it keeps of a moving platform's velocity.
    platform_on_leave: PlatformOnLeave = watched(PlatformOnLeave.ADD_VELOCITY)
    push_speed: NotNegative = 60.0  # the fastest that it pushes a rigid body, in pixels a second
    push_force: NotNegative = 20_000.0  # a kilogram on the ground takes 980; 0 pushes nothing
    mass: NotNegative = 1.0  # kilograms that weigh on a rigid body that it stands on

    vx = 0.0
    vy = 0.0

    _shortcuts_ = {"vx", "vy"}
    _presses_plates_ = _is_character_ = True
    _floor_: Hit | None = None
    _slide_ = UNMOVED  # the last move
    _slide_start_ = 0.0, 0.0  # where that began

    @property
    @export(Vec2.ZERO)
    def velocity(self) -> Vec2:
        """Pixels a second, in the world. `vx` and `vy` are its parts."""
        return Vec2(self.vx, self.vy)

    @velocity.setter
    def velocity(self, velocity: Pair) -> None:
        vx, vy = velocity
        self.vx, self.vy = vx + 0.0, vy + 0.0

    def problems(self) -> Iterator[str]:
        if not self.up_direction:
            yield 'up_direction is zero; for a top-down game set "motion_mode": "floating"'

    def move_and_slide(self) -> bool:
        """Move by `velocity` for one tick, sliding along surfaces. Says whether it met any."""
        member = self._member_
        if member is None or member.world.pending or not member.unturned:
            member = self._located_()
            x, y = member.x, member.y
        else:
            frame = member.frame
            x, y = self._x_ + frame[4], self._y_ + frame[5]
        # Hits and slides are read by index here, which is quicker than by name.
        floor = self._floor_
        mover = member.mover or self._mover_()
        slide = mover.slide(x, y, self.vx, self.vy, member.world.dt, floor and floor[3:5])
        self._accept_(member, x, y, slide)
        if floor is not None and slide[4] is None and floor.collider.velocity:
            self._leave_platform_(floor.collider.velocity)
        return bool(slide[7])

    def _accept_(self, member: Member, x: float, y: float, slide: Slide) -> None:
        """Take on the outcome of a move that began at (x, y)."""
        self._slide_start_, self._slide_ = (x, y), slide
        to_x, to_y, self.vx, self.vy, floor, wall, _, _ = slide
        if wall is not None and wall[5].yields and self.push_force and self.push_speed:
            assert member.world.dynamics is not None
            member.world.dynamics.pushes[member] = wall
        if floor is not self._floor_:
            self._floor_ = floor and self._floor_to_keep_(floor, to_x, to_y)
        if to_x == x and to_y == y:
            return
        if member.world.overlaps is not None:
            self._note_trail_(member, x, y, slide)
        if member.unturned:
            frame = member.frame
            self._x_, self._y_ = to_x - frame[4], to_y - frame[5]
            for moved in self._watchers_:
                moved[self] = None
        else:
            member.move_node_to(to_x, to_y)

    def _floor_to_keep_(self, found: Hit, x: float, y: float) -> Hit:
        """Standing on two things, it stays with the one that it was on, since either may move."""
        if (body := found.collider.simulated) is not None:
            body.member.world.dynamics.wake(body)
        old = self._floor_ and self._floor_.collider
        if old is None or old is found.collider or old.node is None:
            return found
        if not (old.node._carries_ or found.collider.node._carries_):
            return found
        mover = self._mover_()
        return (mover._collides_with_(old) and mover._floor_on_(old, x, y)) or found

    def _leave_platform_(self, velocity: Vec2) -> None:
        up = self.up_direction.normalized()
        if self.platform_on_leave is PlatformOnLeave.ADD_UPWARD_VELOCITY and velocity.dot(up) < 0:
            velocity = velocity.slide(up)
        if self.platform_on_leave is not PlatformOnLeave.DO_NOTHING:
            self.velocity += velocity

    def apply_floor_snap(self) -> None:
        """Come down onto a floor within `floor_snap_length`, even when rising or in the air."""
        member, mover = self._located_(), self._mover_()
        down = mover.up * -max(self.floor_snap_length, TOUCH)
        if (hit := mover._sweep_(member.x, member.y, *down)) and mover._is_floor_(hit):
            self._floor_ = hit
            member.move_node_to(hit.x, hit.y)

    def is_on_floor(self) -> bool:
        return self._floor_ is not None

    def is_on_wall(self) -> bool:
        """Whether the last move ran into a wall."""
        return self._slide_[5] is not None

    def is_on_ceiling(self) -> bool:
        return self._slide_.ceiling is not None

    def is_on_floor_only(self) -> bool:
        return self.is_on_floor() and not (self.is_on_wall() or self.is_on_ceiling())

    def is_on_wall_only(self) -> bool:
        return self.is_on_wall() and not (self.is_on_floor() or self.is_on_ceiling())

    def is_on_ceiling_only(self) -> bool:
        return self.is_on_ceiling() and not (self.is_on_floor() or self.is_on_wall())

    def get_floor_normal(self) -> Vec2:
        return _normal(self._floor_)

    def get_wall_normal(self) -> Vec2:
        return _normal(self._slide_.wall)

    def get_floor_angle(self, up_direction: Pair | None = None) -> float:
        return abs(self.get_floor_normal().angle_to(up_direction or self.up_direction))

    def get_platform_velocity(self) -> Vec2:
        """The velocity of what it stands on."""
        return Vec2.ZERO if self._floor_ is None else self._floor_.collider.velocity

    def get_position_delta(self) -> Vec2:
        """How far the last `move_and_slide` took it."""
        return Vec2(self._slide_.x, self._slide_.y) - self._slide_start_

    def get_real_velocity(self) -> Vec2:
        return self.get_position_delta() * self.get_tree().tick_rate

    def get_slide_collision_count(self) -> int:
        return len(self._slide_.hits)

    def get_slide_collision(self, index: int) -> KinematicCollision2D:
        """One of the last move's contacts, in the order they were made."""
        hit, end = self._slide_.hits[index], Vec2(self._slide_.x, self._slide_.y)
        at = Vec2(hit.x, hit.y) if hit.solid else end
        self._located_()
        travel = at - self._slide_start_
        return collision_of(hit, self._mover_(), at, travel, end - at)

    def get_last_slide_collision(self) -> KinematicCollision2D | None:
        return self.get_slide_collision(-1) if self._slide_.hits else None

    def reset_physics_interpolation(self) -> None:
        super().reset_physics_interpolation()
        self._floor_, self._slide_, self._slide_start_ = None, UNMOVED, (0.0, 0.0)

    def _mover_settings_(self) -> dict[str, Any]:
        names = ("motion_mode", "up_direction", "floor_max_angle", "floor_snap_length")
        return {name: getattr(self, name) for name in names}

    def _as_terrain_(self) -> None:
        return None


def _normal(hit: Hit | None) -> Vec2:
    return Vec2.ZERO if hit is None else Vec2(hit.nx, hit.ny)
