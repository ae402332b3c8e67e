"""The Undertow on the heels of The Flood's runners."""

import math

from framework import (
    AnimatedSprite2D,
    Corruption,
    EndlessAssembler,
    Node2D,
    NodePath,
    PlatformerPlayer,
    Signal,
    Vec2,
)
from game.party import Party

_STUMBLING = 30.0  # pixels a second; any runner who is slower is losing ground
_TEETH = 6.0  # pixels from the jaws to the middle of a runner whom they reach
_EASING = Vec2(8.0, 4.0)  # how many times a second the view's lag shrinks to 37%


class Chase(Node2D):
    """Moves with the runners, and carries the view and the Undertow along.

    The jaws are `gap` behind the last runner, and not at some place of their own, so that being
    sent back by a fall costs a little ground and not the whole run.
    """

    bit = Signal()

    party: NodePath
    land: NodePath
    widest_gap: float = 72.0  # pixels, at which it only looms at the view's edge
    gap_after_bite: float = 44.0
    gain: float = 38.0  # pixels a second by which it gains on one who stumbles
    lunge: float = 12.0  # pixels by which it gains whenever someone is hurt
    loss: float = 9.0  # pixels a second by which it falls back again
    spread: float = 48.0  # it waits for no one who trails the leader by more than this
    bite: int = 15  # points of corruption
    highest: float = 100.0  # the y between which it moves, so that the view stays on the land
    lowest: float = 198.0

    def ready(self) -> None:
        self.gap = self.widest_gap
        self._party = self.get_node(self.party, Party)
        self._land = self.get_node(self.land, EndlessAssembler)
        self._undertow = self.get_node("Undertow", Node2D)
        self._head = self.get_node("Undertow/Head", AnimatedSprite2D)
        self._party.spawned.connect(self._welcome)
        for runner in self._party.keepers:
            self._welcome(runner)

    def update(self, dt: float) -> None:
        if dt and (runners := sorted(self._party.afoot, key=_ahead)):
            self._pursue(runners, dt)

    def _welcome(self, runner: PlatformerPlayer, player: int = 0) -> None:
        _meter(runner).damaged.connect(self._lunge)

    def _lunge(self, damage: int) -> None:
        self.gap = min(self.gap, max(self.gap - self.lunge, _TEETH))

    def _pursue(self, runners: list[PlatformerPlayer], dt: float) -> None:
        last, leader, pace = runners[0], runners[-1], self._land.speed_scale
        change = -self.gain * pace if last.vx < _STUMBLING else self.loss / pace**2
        self.gap = min(self.gap + change * dt, self.widest_gap)
        heels = max(_ahead(last), _ahead(leader) - self.spread)
        teeth = heels - self.gap + _TEETH
        for runner in runners:
            if _ahead(runner) < teeth:
                self._catch(runner, is_straggler=runner is not leader)
        height = min(max(leader.global_position.y, self.highest), self.lowest)
        self._follow(Vec2(heels, height), last, dt)

    def _catch(self, runner: PlatformerPlayer, is_straggler: bool) -> None:
        if _meter(runner).is_vulnerable:
            _meter(runner).damage(self.bite)
            self.gap = max(self.gap, self.gap_after_bite)
            self._head.play("bite")
            self.bit.emit()
        self.gap = max(self.gap, 0.0)
        if is_straggler and not runner.is_dead:
            self._party.fetch(runner)

    def _follow(self, place: Vec2, prey: PlatformerPlayer, dt: float) -> None:
        share = Vec2(*(1 - math.exp(-speed * dt) for speed in _EASING))
        self.position += (place - self.position) * share
        lag = prey.get_figures().run_speed / _EASING.x if prey.vx >= _STUMBLING else 0.0
        jaws = Vec2(lag - self.gap, min(max(prey.global_position.y - self.y - 10, -12), 16))
        self._undertow.position += (jaws - self._undertow.position) * share
        if self._head.animation not in ("bite", "roar") or not self._head.is_playing():
            mood = "gape" if self.gap < self.gap_after_bite else "loom"
            if self._head.animation != mood:
                self._head.play(mood)


def _ahead(runner: PlatformerPlayer) -> float:
    return runner.global_position.x


def _meter(runner: PlatformerPlayer) -> Corruption:
    return runner.get_node("Corruption", Corruption)
