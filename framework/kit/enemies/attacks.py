"""Attacks with the body: `ContactDamage`, `MeleeAttack` and `Leap`."""

from __future__ import annotations

import math
from collections.abc import Iterator

from framework.core.bounds import Count, NotNegative, Positive
from framework.core.node import Node
from framework.core.properties import watched
from framework.core.scalars import clamp
from framework.core.signal import Signal
from framework.core.vector import Vec2
from framework.kit.combat.boxes import HitBox
from framework.kit.enemies.footing import Feeler
from framework.kit.enemies.part import EnemyAction, enemy_above, lacks_enemy
from framework.physics.shape import Shape

_SHORTER_LEAPS = 1.0, 0.75, 0.5, 0.25


class ContactDamage(HitBox):
    """Hurts the players who touch its body, again and again."""

    team = "enemy"
    damage = 2
    knockback = Vec2(120, -100)
    repeat_time = 0.5

    vanishes: bool = False  # whether its enemy goes after the first hit

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if self.vanishes:
            yield from lacks_enemy(self)

    def _ready_(self) -> None:
        if self.vanishes:
            self.hit_landed.connect(self._spend_)
            self.hit_blocked.connect(self._spend_)

    def _spend_(self, victim: Node) -> None:
        if (enemy := enemy_above(self)) is not None:
            enemy.vanish()


class MeleeAttack(EnemyAction):
    """Stops, winds up and strikes the space in front, when its enemy's target is there."""

    hit_landed = Signal(Node)  # with the victim's body

    reach: Positive = 18.0  # pixels ahead of this node that the blow covers
    height: Positive = 16.0  # of the blow, centred on this node
    damage: Count = 4  # what it takes from the victim's `Health`
    knockback: Vec2 = watched(Vec2(150, -110))  # px/s: x is away from the attacker, and y is down
    strike_time: Positive = 0.15  # seconds for which the blow can land
    lunge_speed: NotNegative = 0.0  # at which its enemy goes forward meanwhile

    _box_: HitBox | None = None

    def _has_occasion_(self) -> bool:
        enemy = self._enemy_
        if not enemy.aggressive or (enemy._floor_ is None and not enemy._floats_):
            return False
        gap, (wide, tall) = enemy.to_target(), enemy._scale_
        reach = (abs(self._x_) + self.reach) * wide + self.lunge_speed * self.strike_time
        return abs(gap.x) <= reach + 2 and abs(gap.y - self._y_ * tall) <= self.height * tall

    def _strike_(self) -> None:
        self._left_ = self.strike_time
        if self._box_ is None or self._box_._parent_ is not self:
            self._box_ = HitBox("Blow", team="enemy", enabled=False)
            self._box_.hit_landed.connect(self._landed_)
            self.add_child(self._box_)
        box = self._box_
        box.shape, box.x = Shape.rect(self.reach, self.height), self._enemy_.facing * self.reach / 2
        box.damage, box.knockback, box.enabled = self.damage, self.knockback, True

    def _carry_on_(self, dt: float) -> bool:
        enemy = self._enemy_
        if self.lunge_speed:
            enemy._drive_(0.0 if enemy.barred == enemy.facing else enemy.facing * self.lunge_speed)
        return super()._carry_on_(dt)

    def _stop_(self) -> None:
        if self._box_ is not None:
            self._box_.enabled = False

    def _landed_(self, victim: Node) -> None:
        self.hit_landed.emit(victim)


class Leap(EnemyAction):
    """Crouches, and jumps at where its enemy's target is. It never aims at a pit."""

    landed = Signal()  # as the leap ends on the floor

    height: Positive = 36.0  # pixels, at the top of the arc
    distance: NotNegative = 72.0  # the furthest that it goes
    range: Positive = 140.0  # pixels from the target within which it leaps

    _sound_ = "enemy_leap"
    _poses_ = {"attack": ""}

    def _has_occasion_(self) -> bool:
        enemy = self._enemy_
        is_near = enemy.aggressive and enemy.to_target().length() <= self.range
        return is_near and enemy._floor_ is not None

    def _strike_(self) -> None:
        enemy, gravity = self._enemy_, self._enemy_.figures.gravity
        rise = math.sqrt(2 * gravity * self.height)
        ahead = enemy.to_target().x * enemy.facing if enemy.aggressive else self.distance
        shift = enemy.facing * clamp(ahead, 0.0, self.distance)
        if enemy.minds_ledges:
            shift = next((shift * n for n in _SHORTER_LEAPS if self._can_land_(shift * n)), 0.0)
        enemy._drive_(shift * gravity / (2 * rise) if rise else 0.0)
        enemy.vy = -rise - gravity * self.get_tree().dt / 2  # the half tick that stepping loses

    def _can_land_(self, shift: float) -> bool:
        member, mover = self._enemy_._located_(), self._enemy_._mover_()
        feet, feeler = member.y + mover.bottom, Feeler(mover)
        return feeler.ground_at(member.x + shift, feet, self.height, self.height) is not None

    def _carry_on_(self, dt: float) -> bool:
        enemy = self._enemy_
        if enemy._floor_ is None and not enemy._floats_:
            return True
        enemy.vx = 0.0
        self.landed.emit()
        return False
