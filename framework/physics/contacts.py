"""`Contacts`: which of pymunk's collisions count, and the signals that tell of them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import pymunk
from pymunk._chipmunk_cffi import ffi, lib

from framework.core.ties import ties_of
from framework.core.vector import Vec2
from framework.physics.collider import Collider
from framework.physics.collisions import Contact, cell_at
from framework.physics.rigid_member import SINKING
from framework.physics.scenery import Scenery
from framework.physics.simulated import BOUNCY, IDLE_SPEED, PLAIN, SOLID, Simulated

_DEEPEST_SEAM = 0.75  # pixels; a deeper contact is real, whatever its normal
_SLOWEST_BOUNCE = 30.0  # pixels a second; or a ball would never come to rest
_NEARLY_A_FACE = 0.9994  # a little wider than what the search for seams takes for a face
# Friction is less in a slide. At the default of 1, a square would be on the very point of toppling.
_SLIDING_SPEED, _SLIDING_GRIP = 30.0, 0.88
_FROM_ABOVE = 0.5  # the cosine of the steepest contact that a one-way platform stops


class Contacts:
    """Scripts run only in `announce`, after the step, so they are free to change anything."""

    def __init__(self, space: pymunk.Space, scenery: Scenery) -> None:
        self.scenery = scenery
        self.eased: dict[Simulated, float] = {}  # the share of friction left to pushed bodies
        # Those that have gained or lost a contact in this tick, each with what it has met.
        self.changed: dict[Simulated, list[Collider]] = {}
        self._pairs: dict[tuple[Any, Any], tuple[Any, Any]] = {}  # shapes, and their bodies
        self._passing: set[tuple[Any, Any]] = set()  # shapes that ignore each other until they part
        self._impacts: dict[tuple[Simulated, Collider], Contact] = {}
        on = space.on_collision
        on(PLAIN, PLAIN, begin=self._bodies_meet, separate=self._part)
        for kind in (PLAIN, BOUNCY):
            on(kind, BOUNCY, begin=self._bodies_meet, pre_solve=self._rebound, separate=self._part)
            on(kind, SOLID, begin=self._solid_met, pre_solve=self._on_solid, separate=self._part)

    def _bodies_meet(self, arbiter: Any, *_: object) -> None:
        one, other = arbiter.shapes
        if one.collider.simulated.meets(other.collider):
            self._touch(arbiter, one, other)
        else:
            arbiter.process_collision = False

    def _rebound(self, arbiter: Any, *_: object) -> None:
        if _closing_speed(arbiter) > _SLOWEST_BOUNCE:
            arbiter.restitution = _bounce_of(*(shape.collider for shape in arbiter.shapes))

    def _solid_met(self, arbiter: Any, *_: object) -> None:
        """Decide what a body passes through, until the two have parted."""
        own, other = arbiter.shapes
        body, solid = own.collider.simulated, other.collider
        if other.part.one_way:
            down = Vec2(*solid.basis[2:]).normalized()
            depth = -min(point.distance for point in arbiter.contact_point_set.points)
            sinking = max(_closing_speed(arbiter), 0.0) + abs(body.node._spin_) * body.radius
            if depth > sinking * self.scenery.dt + _DEEPEST_SEAM or (
                down.dot(arbiter.normal) < _FROM_ABOVE and not self._at_seam(arbiter, other)
            ):
                self._passing.add((own, other))
        elif solid.is_character and not solid.node._mover_()._collides_with_(own.collider):
            if own.body.velocity.dot(arbiter.normal) <= IDLE_SPEED:  # it has walked in
                self._passing.add((own, other))

    def _on_solid(self, arbiter: Any, *_: object) -> None:
        own, other = pair = arbiter.shapes
        body, solid = own.collider.simulated, other.collider
        if solid.node is None or pair in self._passing:
            passes = True
        elif solid.is_character:
            floor = solid.node._floor_
            passes = floor is not None and floor.collider is own.collider
            arbiter.surface_velocity = solid.node.vx, 0.0  # carries what is on its head
        else:
            passes = self._at_seam(arbiter, other) or self._grazes(arbiter, body, other)
        counts = arbiter.process_collision = not passes and body.meets(solid)
        if not counts:
            return
        if solid.is_terrain:
            _square_up(arbiter, other.faces)
        slides = abs(body.node._vx_) > _SLIDING_SPEED and not body.node._lock_rotation_
        grip = self.eased.get(body, _SLIDING_GRIP if slides else 1.0)
        arbiter.friction = own.friction * solid.friction * grip
        if own.collider.bounce or solid.bounce:
            self._rebound(arbiter)
        if pair not in self._pairs:
            self._touch(arbiter, own, other)

    def _at_seam(self, arbiter: Any, solid: Any) -> bool:
        nx, ny = arbiter.normal
        if solid.collider in self.scenery.motions or not self.scenery.is_seam(solid.part, -nx, -ny):
            return False
        return bool(arbiter.contact_point_set.points[0].distance > -_DEEPEST_SEAM)

    def _grazes(self, arbiter: Any, body: Simulated, solid: Any) -> bool:
        """Whether a box only clips a corner, as it does on entering a gap of just its size."""
        own = body.member
        if not (own.is_box and solid.collider.is_terrain and solid.part.piece.is_box):
            return False
        (nx, ny), (_, piece, u, v, _) = arbiter.normal, solid.part
        if abs(nx) > abs(ny):
            y = body.body.position.y - v
            return bool(min(y + own.bottom - piece.top, piece.bottom - y - own.top) < SINKING)
        x = body.body.position.x - u
        return bool(min(x + own.right - piece.left, piece.right - x - own.left) < SINKING)

    def _touch(self, arbiter: Any, one: Any, other: Any) -> None:
        ends = self._pairs[one, other] = tuple(  # type: ignore[assignment]
            (a.collider.simulated, b.collider) for a, b in ((one, other), (other, one))
        )
        speed = _closing_speed(arbiter)
        for sign, (body, met) in zip((-1, 1), ends, strict=True):
            if body is None:
                continue
            body.touching[met] = body.touching.get(met, 0) + 1
            self.changed.setdefault(body, []).append(met)
            known = self._impacts.get((body, met))
            at, normal, centre = _middle(arbiter), Vec2(*arbiter.normal) * sign, (body.x, body.y)
            # Of the tiles that it lands on together, the one nearest its middle counts.
            if speed >= body.node.min_impact_speed and (
                known is None or at.distance_to(centre) < known.position.distance_to(centre)
            ):
                mass = 1 / sum(1 / each.node.mass for each, _ in ends if each)
                impulse = mass * speed * (1 + _bounce_of(body.member, met))
                cell = cell_at(met, *other.part[1:4]) if met.grid is not None else None
                self._impacts[body, met] = Contact(met.node, at, normal, speed, impulse, cell)

    def _part(self, arbiter: Any, *_: object) -> None:
        one, other = arbiter.shapes
        self._passing.discard((one, other))
        ends = self._pairs.pop((one, other), None) or self._pairs.pop((other, one), None)
        for body, met in ends or ():
            if body is not None:
                self.changed.setdefault(body, [])
                body.touching[met] -= 1
                if not body.touching[met]:
                    del body.touching[met]

    def announce(self) -> None:
        """A listener may take any node out of the tree, so each is looked at in its turn."""
        changed, self.changed, impacts, self._impacts = self.changed, {}, self._impacts, {}
        for body, newly_met in changed.items():
            if body.node._member_ is body.member:
                # In a tick of several steps, it may have bounced off something already.
                if brushed := [each for each in newly_met if each not in body.touching]:
                    _announce_touching(body.node, [*body.touching, *brushed])
                if body.node._member_ is body.member:
                    _announce_touching(body.node, body.touching)
        for (body, met), contact in impacts.items():
            if body.member.node is not None and met.node is not None and body.node.contact_monitor:
                body.node.collided.emit(contact)


def _announce_touching(node: Any, touching: Iterable[Collider]) -> None:
    before = node._touching_
    others = [each.node for each in touching if each.node]
    now = node._touching_ = {other._ties_ or ties_of(other): other for other in others}
    if node._signals_ and node.contact_monitor:
        for ties, other in before.items():
            if ties not in now and node._touching_ is now:
                node.body_exited.emit(other)
        for ties, other in now.items():
            if ties not in before and node._touching_ is now and ties.node is not None:
                node.body_entered.emit(other)


def _square_up(arbiter: Any, faces: list[tuple[float, float]]) -> None:
    """Give a normal that is nearly a face's that very one, or each tile's corner is a bump."""
    nx, ny = arbiter.normal
    if (nx, ny) not in faces:
        for face in faces:
            if face[0] * nx + face[1] * ny > _NEARLY_A_FACE:
                # Pymunk's own setter gives both points the place of the first.
                points = lib.cpArbiterGetContactPointSet(arbiter._arbiter)
                points.normal = face
                lib.cpArbiterSetContactPointSet(arbiter._arbiter, ffi.addressof(points))


def _middle(arbiter: Any) -> Vec2:
    points = arbiter.contact_point_set.points
    (x, y), (u, v) = points[0].point_b, points[-1].point_b
    return Vec2((x + u) / 2, (y + v) / 2)


def _closing_speed(arbiter: Any) -> float:
    (one, other), at = arbiter.bodies, _middle(arbiter)
    closing = one.velocity_at_world_point(at) - other.velocity_at_world_point(at)
    return float(closing.dot(arbiter.normal))


def _bounce_of(one: Collider, other: Collider) -> float:
    return min(one.bounce + other.bounce, 1.0)
