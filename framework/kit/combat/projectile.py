"""`Projectile`."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

from framework.core.bounds import Count, Positive
from framework.core.color import Color
from framework.core.node import Node
from framework.core.properties import export, watched
from framework.core.signal import Signal
from framework.core.vector import Pair, Vec2
from framework.graphics.blocks import block_quads
from framework.graphics.quads import Quad
from framework.kit.combat.arena import Arena
from framework.kit.combat.boxes import HitBox, HurtBox
from framework.kit.feedback.effects import effect_problems, play_effect
from framework.physics.collider import Hit
from framework.physics.collision_object import LayerBits
from framework.physics.layers import ALL_LAYERS
from framework.physics.shape import Shape
from framework.scene.packed import PackedScene


class Projectile(HitBox):
    """A `HitBox` that flies until a wall, a victim or its lifetime ends it. Then it is recycled."""

    hit_wall = Signal(Node)  # with the body or tile layer
    expired = Signal()  # its lifetime is over
    ended = Signal()  # for any reason, just before it goes

    shape = Shape.circle(2)

    gravity: float = watched(0.0, "_describe_")  # px/s², downwards
    lifetime: Positive = watched(3.0, "_restart_")  # seconds
    # Px/s along its own x axis, added to `velocity` at the start, so that a `Spawner` can aim it.
    speed: float = 0.0
    pierce: Count = 0  # how many victims it passes through
    face_velocity: bool = watched(False, "_describe_")  # whether it turns the way that it flies
    collision_mask: LayerBits = watched(ALL_LAYERS, "_describe_")  # the layers of what stops it
    color: Color = watched(Color("#f5b04a"), "_restyle_")  # of its plain block
    end_effect: PackedScene | None = watched(None)  # shown at the wall or victim that stops it

    is_spent = False

    _velocity_ = Vec2.ZERO  # while it is outside the tree
    _life_left_: float | None = None  # likewise
    _shooter_: Node | None = None
    _victims_ = 0

    @property
    @export(Vec2.ZERO)
    def velocity(self) -> Vec2:
        """Px/s, in the world."""
        if self._arena_ is None:
            return self._velocity_
        velocity = self._arena_.table.velocity.item(self._slot_)
        return Vec2(velocity.real, velocity.imag)

    @velocity.setter
    def velocity(self, velocity: Pair) -> None:
        x, y = velocity
        if not math.isfinite(x + y):
            raise ValueError(f"a projectile's velocity is two finite numbers, not {velocity}")
        self._velocity_ = Vec2(x, y)
        if self._arena_ is not None:
            self._arena_.table.velocity[self._slot_] = complex(x, y)

    @property
    def shooter(self) -> Any:
        """The body that fired it, which it neither hurts nor is stopped by. It is also `body`."""
        return self._shooter_

    @shooter.setter
    def shooter(self, shooter: Node | None) -> None:
        self._shooter_ = shooter
        if self._arena_ is not None:
            self._body_ = shooter

    def end(self) -> None:
        """Stop, and go at the end of the pass."""
        if not self.is_spent:
            self.is_spent = True
            self._describe_()
            self.ended.emit()
            if not self._freed_:
                self.recycle()

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        yield from effect_problems("end_effect", self.end_effect)

    def _find_body_(self) -> Node | None:
        return self._shooter_

    def _enter_(self) -> None:
        assert self._arena_ is not None
        table, row = self._arena_.table, self._slot_
        table.velocity[row], table.runs[row] = complex(*self._velocity_), self.can_process()
        table.life[row] = self.lifetime if self._life_left_ is None else self._life_left_

    def _exit_(self) -> None:
        if self._slot_ and not self.is_spent:  # it may only be moving to another parent
            table = self.get_tree().service(Arena).table
            velocity = table.velocity.item(self._slot_)
            self._velocity_ = Vec2(velocity.real, velocity.imag)
            self._life_left_ = table.life.item(self._slot_)

    def _ready_(self) -> None:
        if self.speed:
            self.velocity += self.global_transform.x.normalized() * self.speed
        if self.face_velocity and self.velocity != Vec2.ZERO:
            self.global_rotation = self.velocity.angle()

    def _restart_(self) -> None:
        self._life_left_ = None
        if self._arena_ is not None:
            self._arena_.table.life[self._slot_] = self.lifetime

    def _mark_(self, on: bool) -> None:
        assert self._arena_ is not None
        table, row, flies = self._arena_.table, self._slot_, not self.is_spent
        table.hits[row], table.flies[row] = on and flies, flies
        if flies:
            table.gravity[row], table.turns[row] = self.gravity, self.face_velocity
            table.mask[row] = self.collision_mask
            self._restyle_()

    def _way_to_(self, victim: Vec2) -> Vec2:
        return self.velocity.normalized() or self.global_position.direction_to(victim)

    def _meet_(self, hurt: HurtBox, place: Vec2) -> None:
        if self.is_spent or not self._would_strike_(hurt):
            return
        self._victims_ += 1
        visit, onward = self._visit_, self.global_position
        self.global_position = place  # so that the victim sees which side it comes from
        team, landed = self.team, self._strike_(hurt, place)
        if visit != self._visit_:
            return
        if self.team != team:  # a listener has sent it back
            self._victims_ -= 1
        elif landed and self._victims_ <= self.pierce:
            self.global_position = onward
        else:
            self._burst_()

    def _stop_(self, wall: Hit | None) -> None:
        if self.is_spent or self._arena_ is None:
            return
        visit = self._visit_
        if wall is None:
            self.expired.emit()
        else:
            # A solid's hurt box may lie inside it, where nothing that it stops could reach.
            solid = wall.collider.node
            target = self._arena_.targets.get(solid)
            for hurt in list(target.boxes) if target else ():
                if (not self.team or self.team != hurt.team) and self._would_strike_(hurt):
                    self._strike_(hurt, self.global_position)
                    break
            if visit == self._visit_:
                self.hit_wall.emit(solid)
        if visit == self._visit_:
            (self.end if wall is None else self._burst_)()

    def _burst_(self) -> None:
        if self.end_effect is not None:
            play_effect(self.end_effect, self)
        self.end()

    def _quads_(self) -> Sequence[Quad]:
        is_dressed = any(getattr(node, "_is_picture_", False) for node in self._branch_())
        if self.shape is None or is_dressed or type(self).draw is not Node.draw:
            return ()
        return block_quads(self.shape, self.color)
