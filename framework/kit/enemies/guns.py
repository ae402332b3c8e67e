"""`Gun`, and the `Shell` that a gun may hide in."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

from framework.core.bounds import NotNegative, Positive
from framework.core.node2d import Node2D
from framework.core.properties import Choice, watched
from framework.core.signal import Signal
from framework.core.timer import TIME_SLACK
from framework.core.vector import Vec2
from framework.kit.combat.boxes import Blow, HurtBox
from framework.kit.combat.projectile import Projectile
from framework.kit.combat.vitals import Vitals
from framework.kit.enemies.figures import GunFigures
from framework.kit.enemies.looks import own_nodes
from framework.kit.enemies.part import EnemyAction, EnemyPart, enemy_above
from framework.kit.feedback.effects import play_effect
from framework.scene.pool import ObjectPool

_KICK_TIME = 0.15  # seconds for which a shot is shown
_SHUT_TIME = 0.25  # and a shell is shown closing


class FirePattern(Choice):
    """Where a gun's bullets go."""

    CONSTANT = 0  # ahead, whether or not there is a target
    AIMED = 1  # at the target, allowing for the bullet's gravity
    STRAIGHT = 2  # ahead, when the target is there
    SPREAD = 3  # likewise, in a fan


class Gun(EnemyAction):
    """Fires pooled bullets from where it stands. An enemy may have any number."""

    fired = Signal(Projectile)  # with each bullet

    wind_up = 0.4
    recovery = 0.0
    cooldown = 1.2

    pattern: FirePattern = watched(FirePattern.STRAIGHT)  # where the bullets go
    figures: GunFigures = watched(GunFigures())  # the bullets, their speed and their number
    elevation: float = 0.0  # degrees upward from ahead; an "aimed" gun ignores it
    range: Positive = 160.0  # pixels from the target within which it fires, unless "constant"
    # Whether it waits for its enemy's `Shell`, and fires as that opens.
    only_while_open: bool = False
    stands_still: bool = False  # whether its enemy stops for it, as for a throw

    _sound_ = "enemy_fire"
    _poses_ = {"recover": ""}
    _shots_left_ = 0
    _since_shot_ = 0.0
    _pellets_: ObjectPool | None = None

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if self.only_while_open and (enemy := enemy_above(self)) is not None:
            if not any(isinstance(node, Shell) for node in own_nodes(enemy)):
                yield f'only_while_open needs a Shell below "{enemy.name}"'

    def start(self) -> None:
        if not self._is_shut_in_():
            super().start()

    def fire(self) -> list[Projectile]:
        """Fire one shot now, with no wind-up, and return its bullets."""
        enemy, figures, bullets = self._enemy_, self.figures, list[Projectile]()
        if self._tree_ is None or enemy is None or enemy.is_dead:
            return bullets
        level: Any = enemy._parent_
        if level._busy_:
            self.call_deferred(self.fire)
            return bullets
        pool, muzzle = figures.bullets or self._default_pool_(), self.global_position
        place = level.to_local(muzzle) if isinstance(level, Node2D) else muzzle
        extras = {} if figures.damage is None else {"damage": figures.damage}
        speed = figures.speed
        for angle in self._angles_():
            velocity = Vec2(math.cos(angle) * speed * enemy.facing, -math.sin(angle) * speed)
            bullet = pool.acquire(level, position=place, velocity=velocity, shooter=enemy, **extras)
            if bullet is None:
                break
            if not bullet.team:
                bullet.team = "enemy"
            if self.pattern is FirePattern.AIMED and enemy.target in enemy._crowd_.living:
                gap = enemy._crowd_.living[enemy.target] - muzzle
                bullet.velocity = _aim(gap, speed, bullet.gravity) or velocity
            bullets.append(bullet)
        for bullet in bullets:
            self.fired.emit(bullet)
        return bullets

    def _default_pool_(self) -> ObjectPool:
        self._pellets_ = self._pellets_ or ObjectPool.coerce("raytree:enemies.json#pellets")
        return self._pellets_

    def _angles_(self) -> list[float]:
        count = self.figures.fan_count if self.pattern is FirePattern.SPREAD else 1
        fan = self.figures.fan_degrees
        step = fan / (count if fan == 360 else max(count - 1, 1))
        return [math.radians(self.elevation + step * (n - (count - 1) / 2)) for n in range(count)]

    def _holds_body_(self) -> bool:
        return self.stands_still

    def _is_shut_in_(self) -> bool:
        if not self.only_while_open or self._enemy_ is None:
            return False
        return not any(isinstance(part, Shell) and part.is_open for part in self._enemy_._parts_)

    def _has_occasion_(self) -> bool:
        enemy = self._enemy_
        if self.pattern is FirePattern.CONSTANT:
            return True
        if self.only_while_open:  # the shell has given its warning, so the shots have to follow
            return True
        if not enemy.aggressive or (gap := enemy.to_target()).length() > self.range:
            return False
        is_level = abs(self.elevation) < 45 and self.figures.fan_degrees < 180
        must_face = is_level and not self.stands_still and self.pattern is not FirePattern.AIMED
        return not must_face or gap.x * enemy.facing >= 0

    def _strike_(self) -> None:
        self._shots_left_ = self.figures.burst
        self._shoot_()

    def _carry_on_(self, dt: float) -> bool:
        self._since_shot_ += dt
        if self._shots_left_ and self._since_shot_ >= self.figures.burst_interval - TIME_SLACK:
            self._pose_("attack")
            self._enemy_._sound_(self._sound_)
            self._shoot_()
        elif self._since_shot_ >= _KICK_TIME - TIME_SLACK:
            self._pose_("")
            return self._shots_left_ > 0
        return True

    def _shoot_(self) -> None:
        self._shots_left_, self._since_shot_ = self._shots_left_ - 1, 0.0
        self.fire()


def _aim(gap: Vec2, speed: float, gravity: float) -> Vec2:
    """The velocity of the lower arc through a point; or, if that is too far, of the longest."""
    if not (gravity and gap.x):
        return gap.normalized() * speed
    spare = speed**4 - gravity * (gravity * gap.x**2 - 2 * gap.y * speed**2)
    if spare >= 0:
        slope = (speed**2 - math.sqrt(spare)) / (gravity * abs(gap.x))
    else:
        slope = math.copysign(1, gravity)
    return Vec2(math.copysign(1, gap.x), -slope).normalized() * speed


class Shell(EnemyPart):
    """Makes its enemy invulnerable while it is shut. It opens by turns, when a target is near."""

    opened = Signal()  # as it opens
    closed = Signal()  # as it shuts

    closed_time: NotNegative = 1.2  # the least seconds for which it stays shut
    wind_up: NotNegative = 0.5  # seconds of warning before it opens
    open_time: Positive = 1.6  # seconds
    range: Positive = 160.0  # pixels from the target within which it opens
    automatic: bool = True  # or else only `open` and `close` move it

    is_open = False

    _reported_ = ("is_open",)
    _rank_ = -1
    _finishes_ = True
    _warns_ = False
    _guarded_: Sequence[HurtBox] = ()
    _time_ = 0.0  # since it last began to do anything

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if (enemy := enemy_above(self)) is not None and Vitals.of(enemy) is None:
            yield f'a Shell has no Health to guard among the children of "{enemy.name}"'

    def open(self) -> None:
        """Open now, with no warning."""
        self._set_open_(True)

    def close(self) -> None:
        self._set_open_(False)

    def think(self, dt: float) -> None:
        self._time_ += dt
        time, enemy = self._time_ + TIME_SLACK, self._enemy_
        if self.is_open:
            if self.automatic and time >= self.open_time:
                self.close()
        elif self._warns_:
            if time >= self.wind_up:
                self.open()
        elif time >= self.closed_time and self.automatic and enemy.aggressive:
            if enemy.to_target().length() <= self.range and self._suits_mood_():
                self._warns_, self._time_ = True, 0.0
                self._pose_("opening")
                enemy._sound_("enemy_wind_up")
        if time - dt <= _SHUT_TIME < time and not (self.is_open or self._warns_):
            self._pose_("")

    def _set_open_(self, is_open: bool) -> None:
        if self._tree_ is None or self._enemy_ is None or is_open == self.is_open:
            return
        self.is_open, self._warns_, self._time_ = is_open, False, 0.0
        self._pose_("open" if is_open else "closing")
        self._guard_(self._on_ and not is_open)
        for gun in self._enemy_._parts_:
            if isinstance(gun, Gun) and gun.only_while_open:
                gun.interrupt()
                gun._left_ = 0.0
        self._enemy_._sound_("shell_open" if is_open else "shell_close")
        (self.opened if is_open else self.closed).emit()

    def _set_on_(self, on: bool) -> None:
        super()._set_on_(on)
        if not on:
            self.is_open, self._warns_, self._time_ = False, False, 0.0
            self._pose_("")
        self._guard_(on and not self.is_open)

    def _guard_(self, guards: bool) -> None:
        if (vitals := Vitals.of(self._enemy_)) is not None:
            vitals.may_be_hurt.undo(self)
            if guards:
                vitals.may_be_hurt.deny(self)
        for box in self._guarded_:
            if not box._freed_:
                box.deflects = False
                box.blocked.disconnect(self._glance_off_)
        nodes = own_nodes(self._enemy_) if guards else ()
        self._guarded_ = [each for each in nodes if isinstance(each, HurtBox) and not each.deflects]
        for box in self._guarded_:
            box.deflects = True
            box.blocked.connect(self._glance_off_)

    def _glance_off_(self, blow: Blow) -> None:
        self._enemy_._sound_("shell_block")
        play_effect("raytree:effects.json#spark", blow.position or self, self.get_tree())
