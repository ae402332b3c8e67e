"""`RigidBody2D`, a body that forces move."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

from framework.core.bounds import Limit, NotNegative, Share
from framework.core.node import Node
from framework.core.properties import export, watched
from framework.core.signal import Signal
from framework.core.vector import Pair, Vec2
from framework.physics.bodies import PhysicsBody2D
from framework.physics.collider import Collider
from framework.physics.collisions import Contact
from framework.physics.mover import Mover
from framework.physics.rigid_member import RIGID, SINKING, RigidMember

if TYPE_CHECKING:
    from framework.physics.dynamics import Dynamics

GRAVITY = Vec2(0.0, 980.0)


class RigidBody2D(PhysicsBody2D):
    """A body that falls, tumbles and bounces. Characters push it and stand on it."""

    body_entered = Signal(Node)  # it has begun to touch a body or a tile layer
    body_exited = Signal(Node)  # with what it has ceased to touch
    collided = Signal(Contact)  # an impact of `min_impact_speed` or more
    sleeping_state_changed = Signal()  # as it falls asleep or wakes

    mass: Annotated[float, Limit(ge=1e-6, le=1e9)] = watched(1.0, "_reform_")  # kilograms
    inertia: NotNegative = watched(0.0, "_reform_")  # against turning; 0 takes it from the shape
    center_of_mass: Vec2 | None = watched(None, "_reform_")  # by default the shape's centre
    gravity_scale: float = watched(1.0, "_reform_")  # times 980 px/s² downward; 0 for top-down
    friction: NotNegative = watched(1.0, "_reform_")  # multiplied by that of what it touches
    bounce: Share = watched(0.0, "_reform_")  # added to that of what it hits, up to 1
    linear_damp: NotNegative = watched(0.1)  # the share of its speed that it loses in a second
    angular_damp: NotNegative = watched(1.0)  # the same for its spin
    constant_force: Vec2 = watched(Vec2.ZERO, "_reform_")  # acts on every tick
    constant_torque: float = watched(0.0, "_reform_")  # the same, clockwise
    lock_rotation: bool = watched(False, "_reform_")  # whether it stays at its angle
    freeze: bool = watched(False, "_reform_")  # while true, it is a static body
    can_sleep: bool = watched(True, "_reform_")  # whether it stops being simulated when at rest
    contact_monitor: bool = True  # whether it emits the contact signals
    min_impact_speed: NotNegative = 30.0  # pixels a second; softer contacts emit no `collided`

    _member_kind_ = RigidMember
    _presses_plates_ = True
    _shortcuts_ = {"vx", "vy"}
    _dynamics_: Dynamics | None = None
    _vx_ = _vy_ = _spin_ = _torque_ = 0.0
    _force_ = Vec2.ZERO
    _sleeping_ = _told_to_sleep_ = False
    _held_ = False  # by its process mode, while other bodies go on
    _touching_: dict[Any, Any] = {}  # each node, by its `Ties`

    @property
    def vx(self) -> float:
        return self._vx_

    @vx.setter
    def vx(self, vx: float) -> None:
        self.linear_velocity = Vec2(vx, self._vy_)

    @property
    def vy(self) -> float:
        return self._vy_

    @vy.setter
    def vy(self, vy: float) -> None:
        self.linear_velocity = Vec2(self._vx_, vy)

    @property
    @export(Vec2.ZERO)
    def linear_velocity(self) -> Vec2:
        """Pixels a second, in the world. `vx` and `vy` are its parts."""
        return Vec2(self._vx_, self._vy_)

    @linear_velocity.setter
    def linear_velocity(self, velocity: Pair) -> None:
        vx, vy = velocity
        self._vx_, self._vy_ = vx + 0.0, vy + 0.0
        self._poke_()

    @property
    @export(0.0)
    def angular_velocity(self) -> float:
        """Radians a second, clockwise."""
        return self._spin_

    @angular_velocity.setter
    def angular_velocity(self, spin: float) -> None:
        self._spin_ = spin + 0.0
        self._poke_()

    @property
    @export(False)
    def sleeping(self) -> bool:
        """Whether it is at rest and not simulated. A touch, a force or a move wakes it."""
        return self._sleeping_

    @sleeping.setter
    def sleeping(self, sleeping: bool) -> None:
        self._poke_()
        self._sleeping_ = self._told_to_sleep_ = bool(sleeping)

    def problems(self) -> Iterator[str]:
        if self.sleeping and not self.can_sleep:
            yield "sleeping cannot be true while can_sleep is false"

    def apply_central_impulse(self, impulse: Pair) -> None:
        """Change the momentum at once."""
        self.linear_velocity += Vec2.coerce(impulse) / self.mass

    def apply_impulse(self, impulse: Pair, position: Pair = Vec2.ZERO) -> None:
        """The same at an offset from the body's origin, along the world's axes."""
        self.apply_central_impulse(impulse)
        self.apply_torque_impulse(self._lever_(position).cross(impulse))

    def apply_torque_impulse(self, torque: float) -> None:
        self.angular_velocity += torque / self._balance_()[1]

    def apply_central_force(self, force: Pair) -> None:
        """Push for one tick. Call it from `physics_update`."""
        self._force_ += force
        self._poke_()

    def apply_force(self, force: Pair, position: Pair = Vec2.ZERO) -> None:
        self.apply_central_force(force)
        self.apply_torque(self._lever_(position).cross(force))

    def apply_torque(self, torque: float) -> None:
        self._torque_ += torque
        self._poke_()

    def add_constant_central_force(self, force: Pair) -> None:
        self.constant_force += force

    def add_constant_force(self, force: Pair, position: Pair = Vec2.ZERO) -> None:
        self.add_constant_central_force(force)
        self.add_constant_torque(self._lever_(position).cross(force))

    def add_constant_torque(self, torque: float) -> None:
        self.constant_torque += torque

    def set_axis_velocity(self, velocity: Pair) -> None:
        """Replace the part of the velocity that lies along this vector, as a jump does."""
        axis = Vec2.coerce(velocity).normalized()
        self.linear_velocity = self.linear_velocity.slide(axis) + velocity

    def get_gravity(self) -> Vec2:
        return GRAVITY * self.gravity_scale

    def get_colliding_bodies(self) -> list[Any]:
        """The bodies and tile layers that it touches."""
        return [each.node for each in self._touching_ if each.node and each.node._tree_ is not None]

    def get_contact_count(self) -> int:
        return len(self.get_colliding_bodies())

    def _enter_(self) -> None:
        from framework.physics.dynamics import Dynamics

        self._dynamics_ = self.get_tree().service(Dynamics)
        self._dynamics_.add(self)

    def _exit_(self) -> None:
        self._dynamics_, self._touching_ = None, {}

    def _poke_(self) -> None:
        self._sleeping_ = self._told_to_sleep_ = False
        if self._dynamics_ is not None:
            self._dynamics_.moved[self] = None

    def _balance_(self) -> tuple[Vec2, float]:
        """The centre of mass, from the origin along the world's axes, and the inertia."""
        from framework.physics.simulated import balance

        return balance(self, self.global_transform[:4])

    def _lever_(self, offset: Pair) -> Vec2:
        return Vec2.coerce(offset) - self._balance_()[0]

    def _describe_(self, collider: Collider) -> None:
        super()._describe_(collider)
        collider.friction, collider.bounce = self.friction, self.bounce
        collider.is_terrain = self.freeze or self._held_
        collider.yields = not collider.is_terrain
        if collider.yields:
            collider.bits |= RIGID

    def _mover_(self) -> Mover:
        mover = super()._mover_()
        mover._inset_ = SINKING
        return mover

    def _as_terrain_(self) -> Collider | None:
        return super()._as_terrain_() if self.freeze else None
