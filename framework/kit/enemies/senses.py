"""What an enemy notices: `Sight`, `FacePlayer` and `HealthThreshold`."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Annotated

from framework.core.bounds import Limit, NotNegative, Positive
from framework.core.node2d import Node2D
from framework.core.signal import Signal
from framework.core.timer import TIME_SLACK
from framework.core.vector import Vec2
from framework.kit.combat.vitals import Vitals
from framework.kit.enemies.crowd import GLANCE
from framework.kit.enemies.enemy import Enemy
from framework.kit.enemies.footing import Feeler
from framework.kit.enemies.part import EnemyPart, Mood, enemy_above

_REACTION = 0.05  # the most seconds that it takes to turn round


class Sight(EnemyPart):
    """Lets its enemy know only of players whom it sees. Walls block it, but characters do not."""

    spotted = Signal(Node2D)  # with the player who has made its enemy aggressive
    lost = Signal()  # its enemy goes back to roaming

    range: Positive = 120.0  # pixels ahead; once it is aggressive, all round
    range_behind: NotNegative = 32.0  # pixels behind it, while it roams
    memory: NotNegative = 1.5  # seconds for which it keeps after a player who is out of sight

    _unseen_for_ = 0.0
    _alerted_ = False

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if self.when is not Mood.ALWAYS:
            yield 'when has to be "always", since it is the Sight that decides the mood'

    def alert(self) -> None:
        """Make the nearest player the target, seen or not, as a blow does."""
        self._alerted_ = True

    def _sees_(self, eye: Vec2, place: Vec2) -> bool:
        enemy, distance = self._enemy_, math.dist(eye, place)
        is_behind = not enemy.aggressive and (place[0] - eye[0]) * enemy._facing_ < 0
        if distance > self.range or (is_behind and distance > self.range_behind):
            return False
        enemy._located_()
        return Feeler(enemy._mover_(), sees=True)._sweep_(*eye, *(place - eye)) is None

    def _prepare_(self, enemy: Enemy) -> None:
        enemy._sight_ = self

    def _pick_(self, players: list[Node2D], place: Vec2) -> Node2D | None:
        """The target, from the living players, nearest first."""
        enemy, places = self._enemy_, self._enemy_._crowd_.living
        eye = self.global_position if self._x_ or self._y_ else place
        seen = next((each for each in players if self._sees_(eye, places[each])), None)
        if seen is None and self._alerted_ and players:
            seen = players[0]
        self._alerted_ = False
        self._unseen_for_ = self._unseen_for_ + GLANCE if seen is None else 0.0
        if seen is None and self._unseen_for_ < self.memory + TIME_SLACK:
            return enemy.target if enemy.target in players else None
        return seen

    def _announce_(self, target: Node2D | None) -> None:
        if target is None:
            self.lost.emit()
        else:
            self._enemy_._sound_("enemy_alert")
            self.spotted.emit(target)


class FacePlayer(EnemyPart):
    """Keeps its enemy turned to its target, whichever way it moves, except in mid-attack."""

    _rank_ = -1
    _wait_ = 0.0

    def think(self, dt: float) -> None:
        enemy = self._enemy_
        self._wait_ -= dt
        if self._wait_ <= TIME_SLACK and enemy.aggressive and enemy.action is None:
            self._wait_ = _REACTION
            enemy.face_target()

    def _prepare_(self, enemy: Enemy) -> None:
        enemy._stares_ = enemy.aggressive


class HealthThreshold(EnemyPart):
    """Signals when its enemy's health has fallen to a share of the maximum, as for a new phase."""

    reached = Signal()  # once, until it is healed above that again

    share: Annotated[float, Limit(gt=0, le=1)] = 0.5  # of the maximum

    _is_low_ = False

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if (enemy := enemy_above(self)) is not None and Vitals.of(enemy) is None:
            yield f'a HealthThreshold needs a Health among the children of "{enemy.name}"'

    def _physics_update_(self, dt: float) -> None:  # not `think`, which a run of blows puts off
        if self._on_ and (vitals := self._enemy_._vitals_) is not None and not vitals.is_dead:
            was_low = self._is_low_
            self._is_low_ = vitals.missing >= vitals.maximum * (1 - self.share) - TIME_SLACK
            if self._is_low_ and not was_low:
                self.reached.emit()
