"""How an enemy gets about: `Patrol`, `Chase` and `Fly`."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Annotated

from framework.core.bounds import Limit, NotNegative
from framework.core.scalars import clamp
from framework.core.signal import Signal
from framework.kit.enemies.enemy import Enemy
from framework.kit.enemies.part import EnemyPart

_SPRING = 3.0  # the share of the way to its height that a flyer would cover in a second


class Patrol(EnemyPart):
    """Walks to and fro at `walk_speed`, and turns at walls and ledges. Other parts steer first."""

    turned = Signal()  # after the rest

    distance: NotNegative = 0.0  # pixels to either side of where it began; 0 is any distance
    rest: NotNegative = 0.4  # seconds for which it stands before it turns

    _rank_ = 2
    _way_ = 0
    _strayed_ = 0.0
    _resting_: float | None = None

    def think(self, dt: float) -> None:
        enemy = self._enemy_
        self._strayed_ += enemy.vx * dt
        if enemy._wish_ is not None or enemy.action is not None:
            self._way_, self._resting_ = 0, None
        elif self._resting_ is None:
            way = self._way_ = self._way_ or enemy._facing_
            if enemy.barred == way or 0 < self.distance <= self._strayed_ * way:
                self._resting_ = self.rest
            else:
                enemy.walk(way * enemy._figures_.walk_speed)
        elif self._resting_ > 0:
            self._resting_ -= dt
        else:
            self._way_, self._resting_ = -self._way_, None
            self.turned.emit()


class Chase(EnemyPart):
    """Runs at its enemy's target at `run_speed`, as far as the ground goes."""

    stop_distance: NotNegative = 6.0  # pixels from the target at which it stands
    flee_distance: NotNegative = 0.0  # nearer than this, it backs away
    hesitation: NotNegative = 0.3  # seconds for which it stands on finding a target

    _rank_ = 1
    _waited_ = 0.0

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if self.flee_distance and self.flee_distance >= self.stop_distance:
            yield f"flee_distance has to be less than stop_distance, {self.stop_distance:g}"

    def think(self, dt: float) -> None:
        enemy = self._enemy_
        if not enemy.aggressive:
            self._waited_ = 0.0
            return
        self._waited_ += dt
        if enemy.action is not None:
            return
        gap = enemy.to_target()[0]
        way = 1 if gap > 0 else -1
        is_moving = self._waited_ > self.hesitation
        if is_moving and abs(gap) > self.stop_distance:
            enemy.walk(way * enemy._figures_.run_speed)
        elif is_moving and abs(gap) < self.flee_distance and enemy.barred != -way:
            enemy.walk(-way * enemy._figures_.run_speed)
        elif enemy._wish_ is None:
            enemy.walk(0)
            enemy.face_target()


class Fly(EnemyPart):
    """Keeps its enemy in the air, bobbing. `Patrol` and `Chase` then move it sideways."""

    bob: NotNegative = 3.0  # pixels above and below its height
    bob_time: Annotated[float, Limit(ge=0.001)] = 1.6  # seconds for each bob
    follow_range: NotNegative = 0.0  # within this of its target, it leaves its own height
    follow_height: float = 0.0  # for one this far above the target
    climb_speed: NotNegative = 40.0  # the fastest that it changes height

    _time_ = 0.0
    _home_: float | None = None

    def think(self, dt: float) -> None:
        enemy = self._enemy_
        if self._home_ is None:
            self._home_ = enemy._y_
        below = self._home_ - enemy._y_
        if self.follow_range and enemy.aggressive:
            if math.hypot(*(gap := enemy.to_target())) <= self.follow_range:
                below = gap[1] - self.follow_height
        self._time_ += dt
        pace, most = math.tau / self.bob_time, self.climb_speed * enemy.speed_scale
        climb = (below + self.bob * math.sin(self._time_ * pace)) * _SPRING
        bobbing = self.bob * pace * math.cos(self._time_ * pace)
        enemy.vy = bobbing + clamp(climb, -most, most)

    def _prepare_(self, enemy: Enemy) -> None:
        enemy._floats_ = True
