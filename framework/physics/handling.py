"""What characters do to rigid bodies: they push them, weigh on them and ride them."""

from __future__ import annotations

from typing import Any

import pymunk

from framework.core.transform import Transform2D
from framework.core.vector import Vec2
from framework.physics.collider import Hit
from framework.physics.member import Member
from framework.physics.platforms import carry
from framework.physics.rigid_body import GRAVITY
from framework.physics.simulated import Simulated

# The solver cannot hold a body that is far lighter than what presses it, so forces are kept to
# this many times the body's own weight.
_MOST_WEIGHTS = 10.0
_LOW_DOWN = 0.8  # how near its bottom a crate is pushed, so that it slides and does not tip
_MOST_FRICTION = 0.4
_MOST_RECOIL = 1.0  # pixels in a tick that a pusher gives way, as squeezed crates part again
_FAR = 1e5


class Push:
    """For one step, drives a body at its pusher's pace, with no more than the pusher's strength."""

    def __init__(self, character: Member, wall: Hit, body: Simulated) -> None:
        node, member = character.node, body.member
        mover = node._mover_()
        away = -Vec2(wall.nx, wall.ny)
        self.character, self.body, self.start = character, body, Vec2(body.x, body.y)
        self.direction = (away.slide(mover.up) if mover.grounded else away).normalized()
        self.wish = max(self.direction.dot(mover._wish_), 0.0)
        self.time_left = 1.0 - wall.time
        at = Vec2(*body.body.local_to_world(body.body.center_of_gravity))
        if mover.grounded and not member.pieces[0].radius:
            feet = self.start.dot(-mover.up) + max(p.reach(*-mover.up) for p in member.pieces)
            at -= mover.up * (feet - at.dot(-mover.up)) * _LOW_DOWN
        hand = pymunk.Body(body_type=pymunk.Body.STATIC)
        hand.position = at - self.direction * _FAR  # a long rod leaves it free to rise and fall
        hand.velocity = self.direction * min(self.wish, node.push_speed)
        self.grip = pymunk.PinJoint(hand, body.body, (0, 0), body.body.world_to_local(at))
        self.grip.max_bias = 0.0
        self.grip.max_force = min(node.push_force, body.node.mass * GRAVITY.y * _MOST_WEIGHTS)
        # The solver judders when it drags a box against much friction. Less of it, and as much
        # less strength, moves just the same loads.
        ease = _MOST_FRICTION / max(body.node.friction, _MOST_FRICTION)
        self.grip.max_force *= ease
        row = [body]
        for each in row:
            row += (m.simulated for m in each.touching if m.simulated and m.simulated not in row)
        self.eased = dict.fromkeys(row, ease)
        body.space.add(self.grip)

    def finish(self, dt: float) -> None:
        """Let go, and have the pusher follow, so that no gap opens and closes between them."""
        body, character, direction = self.body, self.character, self.direction
        body.space.remove(self.grip)
        node, gone = character.node, direction.dot(Vec2(body.x, body.y) - self.start)
        if distance := max(min(gone, self.wish * self.time_left * dt), -_MOST_RECOIL):
            character.follow()
            mover, floor, (dx, dy) = node._mover_(), node._floor_, direction * distance
            wish = mover._wish_  # which the tick's later steps still need
            moved = mover.slide(character.x, character.y, dx, dy, 1.0, floor and floor[3:5])
            mover._wish_ = wish
            character.move_node_to(moved.x, moved.y)
            node._slide_ = node._slide_._replace(x=moved.x, y=moved.y)
        pace = min(direction.dot(body.member.velocity), self.wish)
        if pace > (kept := direction.dot(node.velocity)) >= -1e-6:
            node.velocity += direction * (pace - kept)


def weigh_down(body: Simulated, rider: Any) -> None:
    member, up = body.member, rider.node._mover_().up
    feet = Vec2(rider.x, rider.y) + rider.pieces[0].furthest(*-up)
    low, high = Vec2(member.left, member.top), Vec2(member.right, member.bottom)
    inset = (high - low) * 0.02  # someone on the very edge of a crate does not tip it
    at = feet.clamp(low + inset + (body.x, body.y), high - inset + (body.x, body.y))
    mass = min(rider.node.mass, body.node.mass * _MOST_WEIGHTS)
    body.body.apply_force_at_world_point(up * -mass * GRAVITY.y, at)


def carry_rider(body: Simulated, rider: Any, before: Transform2D) -> None:
    if before != body.member.transform:
        rider.follow()
        carry(rider, body.member, before, {})
