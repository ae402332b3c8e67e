"""`Flows`: runs a tree's waterfalls, so that one with nothing to do costs nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.core.service import Service
from framework.graphics.rendering.stage import Stage
from framework.kit.players.currents import Current
from framework.kit.players.player import PlatformerPlayer
from framework.physics.character import CharacterBody2D

if TYPE_CHECKING:
    from framework.core.tree import SceneTree
    from framework.kit.terrain.waterfall import Waterfall


def can_be_pushed(body: object) -> bool:
    return isinstance(body, CharacterBody2D) or hasattr(body, "apply_central_force")


class Flows(Service):
    """Pushes come before any `physics_update`, so the order in the tree does not matter."""

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.time = 0.0  # of the animations
        self.falls: dict[Waterfall, None] = {}
        self.changing: dict[Waterfall, None] = {}  # starting or stopping
        self.occupied: dict[Waterfall, None] = {}  # by something that can be pushed
        # For each scripted character: its shortfall before the last push, and its drift.
        self._pushed: dict[CharacterBody2D, tuple[float, float]] = {}

    def forget(self, fall: Waterfall) -> None:
        for falls in (self.falls, self.changing, self.occupied):
            falls.pop(fall, None)

    def begin_tick(self) -> None:
        if not (dt := self.tree.dt):
            return
        for fall in list(self.changing):
            if fall.can_process() and not fall._advance_(dt):
                del self.changing[fall]
        if self.occupied or self._pushed:
            before, self._pushed = self._pushed, {}
            for body, current in self._currents().items():
                if isinstance(body, PlatformerPlayer):
                    body._flow_ = current
                elif isinstance(body, CharacterBody2D):
                    self._pushed[body] = _push(body, current, dt, *before.get(body, (0.0, 0.0)))
                elif short := current.shortfall(body.linear_velocity):
                    strength = min(current.acceleration, short / dt) * body.mass
                    body.apply_central_force(current.velocity.normalized() * strength)

    def _currents(self) -> dict[Any, Current]:
        currents: dict[Any, Current] = {}
        for fall in list(self.occupied):
            if not (bodies := list(filter(can_be_pushed, fall.get_overlapping_bodies()))):
                del self.occupied[fall]
            elif fall.can_process() and (current := fall.get_current()):
                for body in bodies:
                    if body.can_process():
                        other = currents.get(body)
                        currents[body] = other.merged(current) if other else current
        return currents

    def step_update(self, dt: float) -> None:
        if not self.tree.paused:
            self.time += dt
        # Only a tree that is drawn has a stage, and that knows what is near the view.
        if self.falls and (stage := self.tree._service_of.get(Stage)):
            falls = list(self.falls)
            for index in stage.table.near.take([fall._row_ for fall in falls]).nonzero()[0]:
                falls[index]._animate_()


def _push(
    body: CharacterBody2D, current: Current, dt: float, was_short: float, drift: float
) -> tuple[float, float]:
    """Add to the velocity. If the script threw the last push away, move the body as well."""
    short, way = current.shortfall(body.velocity), current.velocity.normalized()
    gain = current.acceleration * dt
    drift = min(drift + gain, short) if abs(short - was_short) < 1e-6 else 0.0
    if drift:
        body.move_and_collide(way * drift * dt)
    body.velocity += way * min(gain, short)
    return short, drift
