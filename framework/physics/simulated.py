"""`Simulated`: a rigid body as pymunk has it, and the traffic between that and the node."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import pymunk

from framework.core.errors import RaytreeError
from framework.core.vector import Vec2
from framework.physics.collider import Collider
from framework.physics.geometry import Convex
from framework.physics.mover import Slide
from framework.physics.rigid_member import Basis, RigidMember, turned
from framework.physics.shape import pieces_of

if TYPE_CHECKING:
    from framework.physics.rigid_body import RigidBody2D

PLAIN, BOUNCY, SOLID = 1, 2, 3  # collision types: two of rigid bodies, and all the rest
# Shapes are this much bigger in pymunk, and may overlap there by twice that. So a body rests
# right on a surface, and yet well in contact with it.
SKIN = 0.04
IDLE_SPEED = 2.0  # pixels a second

_SHAPELESS_RADIUS = 16.0  # with less inertia than this gives, a joint could fling it
_QUARTER = math.pi / 2
_SQUARE_ENOUGH = 0.15  # pixels by which a corner may be off, and the body still count as level
_LONGEST_UNSWEPT = 2.0  # pixels in a tick
# Past these the solver feeds its own errors, until no number is finite.
_TOP_SPEED = 100_000.0  # pixels a second
_MOST_JOINTED_TURN = _QUARTER  # in a tick


def make_shape(body: pymunk.Body | None, piece: Convex, x: float = 0.0, y: float = 0.0) -> Any:
    skin = SKIN if body is not None else 0.0
    points = [(x + u, y + v) for u, v in piece.points]
    if piece.radius:
        return pymunk.Circle(body, piece.radius + skin, points[0])
    return pymunk.Poly(body, points, radius=skin)


def balance(node: RigidBody2D, basis: Basis) -> tuple[Vec2, float]:
    """A body's centre of mass and its inertia, when it is turned and scaled so."""
    shapes = [make_shape(None, p) for p in (pieces_of(node.shape, basis) if node.shape else ())]
    area = sum(shape.area for shape in shapes)
    centre, inertia = Vec2.ZERO, 0.0
    for shape in shapes:
        shape.mass = node.mass * shape.area / area
        centre += Vec2(*shape.center_of_gravity) * (shape.area / area)
    if node.center_of_mass is not None:
        u, v = node.center_of_mass
        centre = Vec2(basis[0] * u + basis[2] * v, basis[1] * u + basis[3] * v)
    for shape in shapes:
        inertia += shape.moment + shape.mass * centre.distance_squared_to(shape.center_of_gravity)
    inertia = node.inertia or inertia or node.mass * _SHAPELESS_RADIUS**2
    return centre, math.inf if node.lock_rotation else inertia


def angle_of(collider: Collider) -> float:
    return math.atan2(collider.basis[1], collider.basis[0])


class Simulated:
    """It lasts for as long as its node is in the tree and not frozen."""

    def __init__(self, member: RigidMember, space: pymunk.Space) -> None:
        self.member, self.node, self.space = member, member.node, space
        self.body = pymunk.Body(1.0, 1.0)
        self.shapes: list[Any] = []
        self.own_pieces: tuple[Convex, ...] = ()
        self.mask = 0
        self.exceptions: frozenset[Any] = frozenset()
        self.jointed: list[Collider] = []  # the bodies that joints tie it to
        self.spared: list[Collider] = []  # those of them that it passes through
        self.touching: dict[Collider, int] = {}  # how many pairs of shapes touch, for each
        self.ground: dict[Any, None] = {}  # the pieces of terrain that are mirrored for it
        self.ground_box = (0.0, 0.0, 0.0, 0.0)
        self.poked = False  # whether a script has set its velocity since the last step
        self.dozing = False  # whether a script or a file has told it to sleep
        self.was_asleep = self.node._sleeping_
        self.x = self.y = self.angle = math.nan
        self.radius = self.thinnest = self.longest_unswept = 1.0
        self._own_basis: Basis = (0.0, 0.0, 0.0, 0.0)
        self._settings: tuple[object, ...] = ()
        self._rotation_sign, self._rotation_offset = 1.0, 0.0
        space.add(self.body)

    def meets(self, other: Collider) -> bool:
        """Whether it collides with another. Between two rigid bodies, either's mask will do."""
        if other.node in self.exceptions or other in self.spared:
            return False
        if (peer := other.simulated) is not None:
            looks = self.mask & other.bits or peer.mask & self.member.bits
            return bool(looks) and self.node not in peer.exceptions
        return bool(self.mask & other.bits)

    def read_node(self) -> bool:
        """Take on what scripts have done to the node. Says whether they have moved it."""
        member, node, body = self.member, self.node, self.body
        member.follow()
        numbers = member.x, member.y, node._rotation_, node._vx_, node._vy_, node._spin_
        if not math.isfinite(sum(numbers) + sum(node._force_) + node._torque_):
            raise RaytreeError(f"the position, velocity or force of {node!r} is not finite")
        angle = angle_of(member)
        self._configure(turned(member.basis, -angle))
        turn = 0.0 if math.isnan(self.angle) else math.remainder(angle - self.angle, math.tau)
        moved = not math.dist((member.x, member.y), (self.x, self.y)) + abs(turn) < 1e-9
        if moved:
            # Whole turns are kept, since a joint's limits count them.
            self.angle = body.angle = angle if math.isnan(self.angle) else self.angle + turn
            self.place()
        self._rotation_sign = math.copysign(1.0, member.frame.determinant())
        self._rotation_offset = node._rotation_ - self._rotation_sign * self.angle
        if node.lock_rotation:
            node._spin_ = 0.0
        body.velocity, body.angular_velocity = (node._vx_, node._vy_), node._spin_
        body.force, body.torque = node._force_ + body.force, node._torque_ + body.torque
        node._force_, node._torque_, self.poked = Vec2.ZERO, 0.0, True
        return moved

    def place(self) -> None:
        self.x, self.y = self.body.position = self.member.x, self.member.y
        self.space.reindex_shapes_for_body(self.body)

    def end_step_at(self, x: float, y: float, dt: float) -> None:
        """Have the coming step take it here, with its velocity as it is."""
        self.body.position = x - self.node._vx_ * dt, y - self.node._vy_ * dt

    def doze(self) -> None:
        self.dozing = False
        self.body.velocity, self.body.angular_velocity = Vec2.ZERO, 0.0
        # Pymunk corrupts its memory if a body is put to sleep apart from what it is in touch with.
        if not self.jointed:
            self.space.remove(*self.shapes)
            self.space.add(*self.shapes)
            self.body.sleep()

    def halt(self) -> None:
        """Show a body that has fallen asleep as quite still."""
        self.node._vx_ = self.node._vy_ = self.node._spin_ = 0.0
        self.member.velocity = Vec2.ZERO

    def _configure(self, basis: Basis) -> None:
        node, body = self.node, self.body
        if math.dist(basis, self._own_basis) > 1e-9:
            self._own_basis = basis
        self.mask = int(node.collision_mask)
        self.exceptions = frozenset(node.get_collision_exceptions())
        settings = (
            *(node._form_(), self._own_basis, self.member.bits, self.mask, self.exceptions),
            *(node.mass, node.inertia, node.center_of_mass, node.lock_rotation),
            *(node.friction, node.bounce, node.gravity_scale, node.constant_force, *self.spared),
        )
        if settings == self._settings:
            return
        self._settings = settings
        discard_shapes(self.space, *self.shapes)
        self.own_pieces = pieces_of(form, self._own_basis) if (form := node._form_()) else ()
        self.shapes = [make_shape(body, piece) for piece in self.own_pieces]
        for shape in self.shapes:
            shape.friction, shape.collision_type = node.friction, BOUNCY if node.bounce else PLAIN
            shape.collider = self.member
        place = body.position
        body.center_of_gravity, body.moment = balance(node, self._own_basis)
        body.mass, body.position = node.mass, place
        self.space.add(*self.shapes)
        if self.own_pieces:
            pieces = self.own_pieces
            self.radius = max(math.hypot(*at) + p.radius for p in pieces for at in p.points)
            self.thinnest = min(min(p.right - p.left, p.bottom - p.top) for p in pieces)
            self.longest_unswept = min(_LONGEST_UNSWEPT, self.thinnest / 4)
        pull = node.get_gravity() + node.constant_force / node.mass
        if pull == tuple(self.space.gravity):
            body.velocity_func = pymunk.Body.update_velocity
        else:  # setting a force on every tick would keep it awake
            body.velocity_func = lambda it, _, kept, dt: it.update_velocity(it, pull, kept, dt)

    def drag(self, dt: float) -> None:
        """Damp it, and add its torque. Any write keeps it awake, so one at rest is left alone."""
        node = self.node
        if node._linear_damp_ and abs(node._vx_) + abs(node._vy_) > IDLE_SPEED:
            kept = max(1.0 - node._linear_damp_ * dt, 0.0)
            self.body.velocity = node._vx_, node._vy_ = node._vx_ * kept, node._vy_ * kept
        if abs(node._spin_) * self.radius > IDLE_SPEED:
            self.body.angular_velocity = node._spin_ * max(1.0 - node._angular_damp_ * dt, 0.0)
        if node._constant_torque_ or not node._can_sleep_:
            self.body.torque += node._constant_torque_

    def write_node(self, dt: float) -> None:
        """Show the outcome of a step on the node."""
        member, node, body = self.member, self.node, self.body
        (x, y), angle = body.position, body.angle
        if abs(off := math.remainder(angle, _QUARTER)) * self.radius < _SQUARE_ENOUGH:
            angle = angle if node._lock_rotation_ else round((angle - off) / _QUARTER) * _QUARTER
        (vx, vy), spin = body.velocity, body.angular_velocity
        if not math.isfinite((speed := math.hypot(vx, vy)) + spin):
            raise RaytreeError(f"{node!r} has been flung away, by joints that cannot all hold")
        if speed > _TOP_SPEED:
            body.velocity = vx, vy = vx * _TOP_SPEED / speed, vy * _TOP_SPEED / speed
        top_spin = _MOST_JOINTED_TURN / dt if member.ties else _TOP_SPEED
        if abs(spin) > top_spin:
            body.angular_velocity = spin = math.copysign(top_spin, spin)
        node._vx_, node._vy_, node._spin_ = vx, vy, spin
        member.velocity, self.poked = Vec2(vx, vy), False
        if angle == self.angle and x == self.x and y == self.y:
            return
        overlaps = member.world.overlaps
        if angle != self.angle:
            node._rotation_ = self._rotation_sign * angle + self._rotation_offset
            member.turn_to(angle, self._own_basis, self.own_pieces)
            if overlaps is not None:
                overlaps.turned(member)
        if overlaps is not None:
            node._note_trail_(member, self.x, self.y, Slide(x, y, vx, vy))
        self.x, self.y, self.angle = x, y, angle
        member.move_node_to(x, y)


def discard_shapes(space: pymunk.Space, *shapes: pymunk.Shape) -> None:
    """Out of the space, and off their bodies, which would keep them for ever. Not during a step."""
    space.remove(*shapes)
    for shape in shapes:
        shape.body = None
