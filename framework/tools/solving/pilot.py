"""`Pilot`: follows a plan in the real game, and deals with what the plan did not foresee."""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from framework.core.vector import Vec2
from framework.kit.combat.vitals import Vitals
from framework.kit.players.player import PlatformerPlayer
from framework.tools.solving.keys import ACCEPT, ATTACK, JUMP, UP, toward
from framework.tools.solving.model import Model, Moment
from framework.tools.solving.run import Run
from framework.tools.solving.search import Step

_FORESIGHT = 16  # ticks of the plan, which say which way the player is going
_ASTRAY = 0.5  # pixels from the plan, at which it is made anew
_SWORD, _ALERT, _ABOVE = 20.0, 44.0, 22.0  # pixels to a foe: to strike, to stop for it, and up
_FIGHT, _PATIENCE = 6.0, 30.0  # seconds: for one fight, and of waiting for the controls


def ticks_of(model: Model, end: Step) -> Iterator[Moment]:
    """Each tick of a plan. Its `held` is what the player whose turn it is holds."""
    for step in end.lineage():
        moment: Any = step.parent and step.parent.moment
        for keys in step.ticks:
            moment = model.tick(moment, keys)
            assert moment is not None
            yield moment


class Pilot:
    """`attempt` varies its timing, so that a second try does not fail as the first did."""

    def __init__(self, run: Run, attempt: int) -> None:
        self.run, self._chance = run, random.Random(attempt)
        self.turn = 0  # who moved last
        self._unbeaten: set[object] = set()

    @property
    def player(self) -> PlatformerPlayer:
        return self.run.players[self.turn]

    @property
    def can_go_on(self) -> bool:
        return not self.run.is_over and len(self.run.players) == self.run.task.players

    def follow(self, model: Model, end: Step) -> bool:
        """Says whether the game went as planned, to the end."""
        run, ticks = self.run, ticks_of(model, end)
        coming = deque(islice(ticks, _FORESIGHT))
        while coming:
            moment, ahead = coming[0], coming[-1]
            coming.popleft()
            coming.extend(islice(ticks, 1))
            self.turn, keys = moment.turn, moment.held
            if not moment.clock % 3 and (foe := self._foe_in_the_way(ahead)):
                if self.player.is_on_floor():
                    self.fight(foe)
                    return False
                keys |= ATTACK
            run.step(self.player, keys)
            while self.can_go_on and not run.tree.time_scale and run.tree.dt:
                self._sit_out_freeze(moment.held)
            if not self.can_go_on or not all(
                player.global_position.distance_to(body.state[:2]) <= _ASTRAY
                for player, body in zip(run.players, moment.bodies, strict=True)
            ):
                return False
        self.turn = end.moment.turn
        return True

    def recover(self) -> bool:
        """Wait until the players have the controls again, paging through any dialogue."""
        for waited in range(self._ticks(_PATIENCE)):
            if not self.can_go_on and (self.run.is_over or waited > self._ticks(3)):
                return False
            if self.can_go_on and self._is_free():
                return True
            self.hold(ACCEPT if waited > self._ticks(0.3) and waited % 8 == 0 else 0)
        return False

    def dither(self) -> None:
        """Let a little time pass, and perhaps hop."""
        self.hold(ACCEPT)
        self.hold(0, self._chance.randrange(self._ticks(1.0)))
        self.hold(JUMP, self._chance.choice((0, 0, 6, 12)))

    def hold(self, keys: int, ticks: int = 1) -> None:
        for _ in range(ticks):
            if self.run.is_over:
                return
            self.run.step(self.player if self.can_go_on else None, keys)

    def hold_until(self, keys: int, is_done: Callable[[], object], seconds: float) -> None:
        for _ in range(self._ticks(seconds)):
            if not self.can_go_on or is_done():
                return
            self.hold(keys)

    def fight(self, foe: Any, sight: float = 1.5 * _ALERT) -> None:
        """Close in and strike, until it is beaten or out of sight."""
        setbacks = self.run.setbacks
        for tick in range(self._ticks(_FIGHT)):
            if not (self.can_go_on and is_standing_foe(foe)) or self.run.setbacks > setbacks:
                return
            player = self.player
            dx, dy = _gap(player, foe)
            if abs(dx) > sight or abs(dy) > 2 * _ABOVE:
                break
            way = foe.global_position.x - player.global_position.x
            keys = toward(way) if way * player.facing < 0 else 0
            if abs(dx) <= _SWORD:
                keys |= (ATTACK | (UP if dy < -_ABOVE / 2 else 0)) * (tick % 2)
            elif self._has_ground(way):
                keys = toward(way)
            self.hold(keys)
        self._unbeaten.add(foe)

    def _has_ground(self, way: float) -> bool:
        x, y = self.player.global_position
        return (
            self.player._mover_()._sweep_(x + (20 if way > 0 else -20), y - 12, 0, 28) is not None
        )

    def _foe_in_the_way(self, ahead: Moment) -> Any:
        """One to stop and fight; or, in the air, one to strike in passing."""
        player = self.player
        if not player.can_attack or player.auto_run:
            return None
        way = ahead.bodies[self.turn].state.x - player.global_position.x
        for foe in self.run.tree.get_nodes_in_group("enemy"):
            if foe.can_process() and is_standing_foe(foe):
                dx, dy = _gap(player, foe)
                if abs(dx) >= (_ALERT if dx * way > 0 else _SWORD / 2) or abs(dy) >= _ABOVE:
                    continue
                if not player.is_on_floor():
                    return foe if abs(dx) < 1.6 * _SWORD else None
                if foe not in self._unbeaten and not player.get_platform_velocity():
                    return foe if self._has_ground(dx) else None
        return None

    def _sit_out_freeze(self, keys: int) -> None:
        self.hold_until(keys, lambda: self.run.tree.time_scale, 1.0)

    def _is_free(self) -> bool:
        tree = self.run.tree
        if tree.paused or tree.time_scale / tree.tick_rate != self.run.dt:
            return False
        return all(each._activity_ is None and each.may_move.value for each in self.run.players)

    def _ticks(self, seconds: float) -> int:
        return round(seconds * self.run.tree.tick_rate)


def is_standing_foe(node: Any) -> bool:
    vitals = Vitals.of(node) if node._tree_ is not None else None
    return vitals is not None and not vitals.is_dead and hasattr(node, "global_position")


def _gap(player: Any, foe: Any) -> Vec2:
    """From the player's centre to the nearest part of the foe."""
    here = player.global_position
    if getattr(foe, "shape", None) is None:
        return Vec2(*(foe.global_position - here))
    box = foe.global_transform.xform_rect(foe.shape.get_rect())
    return Vec2(*(here.clamp(box.position, box.end) - here))
