"""Solid bodies."""

from __future__ import annotations

from functools import partial
from typing import Any

from framework.core.bounds import NotNegative, Share
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.ties import Ties, ties_of
from framework.core.transform import Transform2D
from framework.core.vector import Pair, Vec2
from framework.physics.collider import Collider
from framework.physics.collision_object import CollisionObject2D
from framework.physics.collisions import KinematicCollision2D, collision_of
from framework.physics.member import Member
from framework.physics.mover import Mover, Slide
from framework.physics.shape import pieces_of
from framework.physics.sweeper import Sweeper


class PhysicsBody2D(CollisionObject2D):
    """The base of solid bodies."""

    _exceptions_: dict[Ties, None] | None = None

    def move_and_collide(
        self, motion: Pair, test_only: bool = False
    ) -> KinematicCollision2D | None:
        """Move in a straight line until something is in the way, and return that contact."""
        member, mover = self._located_(), self._mover_()
        start = Vec2(*mover.free_place(member.x, member.y))
        hit = mover._sweep_(*start, *Vec2.coerce(motion))
        end = start + motion if hit is None else Vec2(hit.x, hit.y)
        travel = end - (member.x, member.y)
        if not test_only:
            self._note_trail_(member, *start, Slide(*end, 0.0, 0.0))
            member.move_node_to(*end)
        return hit and collision_of(hit, mover, end, travel, start + motion - end)

    def test_move(self, start: Transform2D, motion: Pair) -> bool:
        """Whether a move from a global transform would run into something."""
        member, own = self._located_(), self._mover_()
        shape = self._form_()
        probe = Sweeper(
            own.space, pieces_of(shape, start[:4]) if shape else (), own.mask, own.skips
        )
        probe._own_ = member
        return probe._sweep_(*probe.free_place(*start.origin), *Vec2.coerce(motion)) is not None

    def add_collision_exception_with(self, body: Node2D) -> None:
        """Let this body pass through another. It does not work the other way round."""
        exceptions = self._exceptions_ or {}
        if len(exceptions).bit_count() <= 1:  # each time that they have doubled, drop the freed
            self._exceptions_ = exceptions = {each: None for each in exceptions if each.node}
        exceptions[ties_of(body)] = None
        self._reform_()

    def remove_collision_exception_with(self, body: Node2D) -> None:
        if self._exceptions_ is not None:
            self._exceptions_.pop(ties_of(body), None)
            self._reform_()

    def get_collision_exceptions(self) -> list[Any]:
        return [each.node for each in self._exceptions_ or () if each.node]

    def _mover_(self) -> Mover:
        member = self._member_
        assert member is not None
        if member.mover is None:
            exceptions = self._exceptions_
            skips = partial(_is_among, exceptions) if exceptions else None
            mask = int(self.collision_mask) if member.pieces else 0
            member.mover = Mover(
                member.world, member.pieces, mask, skips, **self._mover_settings_()
            )
            member.mover._own_ = member
        return member.mover

    def _mover_settings_(self) -> dict[str, Any]:
        return {}

    def _note_trail_(self, member: Member, x: float, y: float, slide: Slide) -> None:
        """Remember a move that is long enough to have skipped an area."""
        overlaps = member.world.overlaps
        if overlaps is not None and (
            2 * abs(slide[0] - x) > member.right - member.left
            or 2 * abs(slide[1] - y) > member.bottom - member.top
        ):
            corners = [(hit.x, hit.y) for hit in slide.hits if hit.solid] + [(slide.x, slide.y)]
            for u, v in corners:
                member.trail.append((x, y, u, v))
                x, y = u, v
            overlaps.trailing[member] = None


def _is_among(exceptions: dict[Ties, None], other: Collider) -> bool:
    return other.node is not None and other.node._ties_ in exceptions


class StaticBody2D(PhysicsBody2D):
    """A solid that stands still. Moving it carries and pushes nobody."""

    one_way: bool = watched(False, "_reform_")  # stops only what comes from above
    friction: NotNegative = watched(1.0, "_reform_")  # for rigid bodies; 0 is ice
    bounce: Share = watched(0.0, "_reform_")  # for rigid bodies; 1 is a trampoline

    def _describe_(self, collider: Collider) -> None:
        super()._describe_(collider)
        collider.friction, collider.bounce = self.friction, self.bounce
        collider.one_way = self.one_way


class AnimatableBody2D(StaticBody2D):
    """A solid that is moved by setting its position. It carries riders and pushes characters."""

    _carries_ = _presses_plates_ = True
