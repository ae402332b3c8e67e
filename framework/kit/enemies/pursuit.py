"""The habits of an endless run's enemies: `Imitate`, `Overtake`, `Lurk` and `Vanish`."""

from __future__ import annotations

import math
from collections import deque

from framework.core.bounds import NotNegative, Positive
from framework.core.scalars import clamp
from framework.core.signal import Signal
from framework.core.timer import TIME_SLACK
from framework.kit.enemies.enemy import Enemy
from framework.kit.enemies.part import EnemyAction, EnemyPart

_SPRING = 6.0  # the share of the way to a place that would be covered in a second
_OVERHEAD = 12.0  # pixels to either side that count as above the target
_LONGEST_DROP = 1.5  # seconds


def _within(value: float, most: float) -> float:
    return clamp(value, -most, most)


class Imitate(EnemyPart):
    """Runs at its enemy's target and on past it, jumping and dashing just after the target does."""

    jumped = Signal()  # as it leaves the floor

    delay: NotNegative = 0.25  # seconds by which it lags
    hop_speed: NotNegative = 250.0  # upward, over a wall or a gap in its way; at 0 it stops there

    _way_ = 0
    _time_ = 0.0
    _copies_rise_ = False
    _seen_: deque[tuple[float, float, float]] | None = None  # when, how hasty, and vy

    def think(self, dt: float) -> None:
        enemy = self._enemy_
        if not self._way_:
            if not enemy.aggressive:
                return
            enemy.face_target()
            self._way_ = enemy.facing
        haste, vy = self._recall_(dt)
        if vy < 0:
            vy -= enemy.figures.gravity * dt  # which the body is about to add
        speed = self._way_ * enemy.figures.run_speed * haste
        enemy.walk(speed)
        is_standing = enemy._floor_ is not None
        if is_standing and (vy < 0 or (enemy.barred == self._way_ and self.hop_speed)):
            self._copies_rise_, enemy.vy = vy < 0, vy if vy < 0 else -self.hop_speed
            enemy.barred = 0
            self.jumped.emit()
        elif vy < 0 and self._copies_rise_:
            enemy.vy = vy
        else:
            self._copies_rise_ = False
        if enemy._floor_ is None or enemy.vy < 0:
            enemy._drive_(speed * enemy.speed_scale)

    def _recall_(self, dt: float) -> tuple[float, float]:
        """Note what the target does, and return what it did `delay` ago."""
        target, seen = self._enemy_.target, self._seen_ or deque()
        usual = getattr(getattr(target, "figures", None), "run_speed", 0.0) or math.inf
        self._time_, self._seen_ = self._time_ + dt, seen
        haste = max(abs(getattr(target, "vx", 0.0)) / usual, 1.0)
        seen.append((self._time_, haste, getattr(target, "vy", 0.0)))
        recalled = 1.0, 0.0
        while seen and seen[0][0] <= self._time_ - self.delay + TIME_SLACK:
            recalled = seen.popleft()[1:]
        return recalled


class Overtake(EnemyPart):
    """Flies after its enemy's target, faster and faster until it is past. Then it flies on."""

    overtook = Signal()  # as it passes its target

    start_speed: NotNegative = 120.0  # pixels a second
    gain: NotNegative = 25.0  # added to that each second
    climb_speed: NotNegative = 90.0  # the fastest that it moves to the target's height
    warning_time: NotNegative = 0.55  # seconds before they meet, from which it holds its line

    speed = 0.0  # before `speed_scale`

    _reported_ = ("speed",)
    _way_ = 0
    _is_past_ = False

    def think(self, dt: float) -> None:
        enemy = self._enemy_
        enemy.vy = 0.0
        if not self._way_:
            if not enemy.aggressive:
                return
            enemy.face_target()
            self._way_, self.speed = enemy.facing, self.start_speed
        way, gap = self._way_, enemy.to_target()
        enemy._drive_(way * self.speed * enemy.speed_scale)
        if self._is_past_ or not enemy.aggressive:
            return
        self.speed += self.gain * dt
        closing = (enemy.vx - getattr(enemy.target, "vx", 0.0)) * way
        if gap.x * way <= 0:
            self._is_past_ = True
            self.overtook.emit()
        elif gap.x * way <= closing * self.warning_time:
            self._pose_("attack")
        else:
            self._pose_("wind_up" if gap.x * way <= 2 * closing * self.warning_time else "")
            enemy.vy = _within(gap.y * _SPRING, self.climb_speed * enemy.speed_scale)

    def interrupt(self) -> None:
        self._pose_("")

    def _prepare_(self, enemy: Enemy) -> None:
        enemy._floats_ = True


class Lurk(EnemyAction):
    """Hovers over its enemy's target, shudders, and drops. Meanwhile it holds its pace."""

    landed = Signal()  # the drop is over

    wind_up = 0.55

    height: Positive = 60.0  # pixels above the target
    follow_speed: NotNegative = 190.0  # the fastest that it moves to get there
    hover_time: NotNegative = 1.2  # seconds overhead before the wind-up
    drop_speed: Positive = 260.0  # pixels a second

    _hovered_ = _pace_ = 0.0

    def think(self, dt: float) -> None:
        enemy, phase = self._enemy_, self._phase_name_
        if phase in ("wind_up", "attack"):
            enemy._drive_(self._pace_)
            enemy.vy = self.drop_speed * enemy.speed_scale if phase == "attack" else 0.0
        elif phase == "ready" and enemy.aggressive and enemy.action is None and self._suits_mood_():
            gap, most = enemy.to_target(), self.follow_speed * enemy.speed_scale
            self._pace_ = _within(getattr(enemy.target, "vx", 0.0), most)
            enemy._drive_(_within(self._pace_ + gap.x * _SPRING, most))
            enemy.vy = _within((gap.y - self.height) * _SPRING, most / 2)
            self._hovered_ += dt if abs(gap.x) <= _OVERHEAD and gap.y > 0 else 0.0
        else:
            enemy.vy = 0.0
        super().think(dt)

    def _prepare_(self, enemy: Enemy) -> None:
        enemy._floats_ = True

    def _has_occasion_(self) -> bool:
        return self._enemy_.aggressive and self._hovered_ > self.hover_time

    def _strike_(self) -> None:
        self._left_, self._hovered_ = _LONGEST_DROP, 0.0

    def _carry_on_(self, dt: float) -> bool:
        if self._enemy_._floor_ is None and super()._carry_on_(dt):
            return True
        self._enemy_._drive_(0.0)
        self.landed.emit()
        return False


class Vanish(EnemyPart):
    """Removes its enemy after a time, or once that has left every player behind."""

    after: NotNegative = 0.0  # seconds awake; 0 is never
    past: NotNegative = 0.0  # pixels by which every player is behind its back; 0 is never

    _rank_ = 3
    _age_ = 0.0

    def think(self, dt: float) -> None:
        enemy = self._enemy_
        self._age_ += dt
        if 0 < self.after <= self._age_ + TIME_SLACK:
            enemy.vanish()
        elif self.past and enemy.to_target()[0] * enemy.facing < -self.past:
            x = enemy.global_position.x
            if all((x - at.x) * enemy.facing > self.past for at in enemy._crowd_.living.values()):
                enemy.vanish()
