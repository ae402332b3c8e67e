"""`Tie`: a joint as pymunk has it, for as long as both of its bodies are there."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import pymunk

from framework.core.errors import TreeError
from framework.core.ties import Ties, ties_of
from framework.core.vector import Vec2
from framework.physics.dynamics import Dynamics
from framework.physics.simulated import angle_of

if TYPE_CHECKING:
    from framework.physics.joints import Joint2D

_MENDED = 0.7**60  # the share of a joint's error that is left after a second
_QUICKEST_MENDING = 1200.0  # pixels a second; or a teleport of one end would fling the rest


class Tie:
    """An end that is not simulated gets a post: a body of its own that follows the node."""

    def __init__(self, joint: Joint2D) -> None:
        self.joint, self.dynamics = joint, joint.get_tree().service(Dynamics)
        self._ends: list[Ties | None] = []  # of the two nodes; None is the world
        self._members: list[Any] = []
        self._posts: list[tuple[Any, pymunk.Body]] = []
        self._bodies: list[pymunk.Body] = []
        self._constraints: list[pymunk.Constraint] = []
        self._frames: list[tuple[Vec2, float]] = []  # the joint's place and angle, from each end
        self._spares = False
        self.dynamics.restless_ties[self] = None

    def undo(self) -> None:
        """Come apart, to be made again at the next step if that is possible."""
        self.dynamics.restless_ties[self] = None
        self.dynamics.space.remove(*self._constraints)
        for member, other in zip(self._members, self._members[::-1], strict=True):
            if member is not None:
                member.ties = tuple(tie for tie in member.ties if tie is not self)
                self._relate(member, other, list.remove)
        self._constraints, self._members, self._posts, self._bodies = [], [], [], []

    def close(self) -> None:
        self.undo()
        del self.dynamics.restless_ties[self]

    def _relate(self, member: Any, other: Any, change: Any) -> None:
        if (body := member.simulated) is not None and body.body in self._bodies:
            self.dynamics.wake(body)
            self.dynamics.moved[body.node] = None
            if other is not None:
                change(body.jointed, other)
                if self._spares:
                    change(body.spared, other)

    def attend(self, dt: float) -> None:
        if not self._members:
            self._make()
        for member, post in self._posts:
            member.follow()
            shift = Vec2(member.x, member.y) - post.position
            turn = math.remainder(angle_of(member) - post.angle, math.tau)
            if shift or turn or post.velocity != (0, 0) or post.angular_velocity:
                post.position, post.angle = (member.x, member.y), post.angle + turn
                post.velocity, post.angular_velocity = shift / dt, turn / dt
                for end in self._members:
                    if end is not None and end.simulated is not None:
                        self.dynamics.wake(end.simulated)

    def _make(self) -> None:
        joint, restless = self.joint, self.dynamics.restless_ties
        if not (self._ends or joint._has_lost_an_end_()):
            for problem in joint._problems_of_ends_(running=True):
                raise TreeError(f"{joint!r}: {problem}")
            paths = joint.node_a, joint.node_b
            self._ends = [ties_of(joint.get_node(path)) if path else None for path in paths]
        if not any(self._ends) or any(end and end.node is None for end in self._ends):
            del restless[self]
            return
        nodes: list[Any] = [end and end.node for end in self._ends]
        if any(node and node._member_ is None for node in nodes):
            return
        self._members = [node and node._located_() for node in nodes]
        self._bodies = one, other = [self._body_for(member) for member in self._members]
        if not self._frames:
            place, angle = joint.global_position, joint.global_rotation
            self._frames = [(Vec2(*b.world_to_local(place)), angle - b.angle) for b in (one, other)]
        if pymunk.Body.DYNAMIC in (one.body_type, other.body_type):
            self._constraints = joint._constraints_(pymunk, one, other, self)
        for constraint in self._constraints:
            constraint.error_bias, constraint.max_bias = _MENDED, _QUICKEST_MENDING
        self.dynamics.space.add(*self._constraints)
        self._spares = joint.disable_collision
        for member, partner in zip(self._members, self._members[::-1], strict=True):
            if member is not None:
                member.ties += (self,)
                self._relate(member, partner, list.append)
        if not self._posts:
            del restless[self]

    def _body_for(self, member: Any) -> Any:
        if member is not None and member.simulated is not None:
            return member.simulated.body
        post = pymunk.Body(body_type=pymunk.Body.STATIC)
        if member is not None:
            post.position, post.angle = (member.x, member.y), angle_of(member)
            self._posts.append((member, post))
        return post

    def anchor(self, end: int, along: float = 0.0) -> Vec2:
        """A point down the joint's y axis, as it lay on one of the ends when they were tied."""
        place, angle = self._frames[end]
        return place + Vec2(0.0, along * self.scale).rotated(angle)

    @property
    def scale(self) -> float:
        """Of the joint's lengths. It is never 0, since a groove needs a direction."""
        return max(abs(self.joint.global_scale.y), 1e-3)

    @property
    def rest_angle(self) -> float:
        """The angle of the second end from the first, when they were tied."""
        return self._frames[0][1] - self._frames[1][1]

    def global_anchor(self, end: int, along: float) -> Vec2 | None:
        if not self._bodies:
            return None
        return Vec2(*self._bodies[end].local_to_world(self.anchor(end, along)))
