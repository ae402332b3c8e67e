"""Things that players set off: plates, levers, switches and zones."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from framework.core.bounds import NotNegative
from framework.core.color import Color
from framework.core.node import Node
from framework.core.rect import Rect2
from framework.graphics.blocks import block_quads
from framework.graphics.quads import Quad
from framework.kit.plain import PlainUnlessDressed
from framework.kit.players.living import is_dead, is_living
from framework.kit.wiring import rules
from framework.kit.wiring.circuit import Circuit
from framework.kit.wiring.switchable import Switchable
from framework.physics.area import Area2D
from framework.physics.layers import ALL_LAYERS
from framework.physics.shape import Shape

if TYPE_CHECKING:
    from framework.input.events import InputEvent

_OFF, _ON, _BASE = Color("#e0a030"), Color("#58d078"), Color("#8890a8")


class Activator(Switchable, PlainUnlessDressed, Area2D):
    """The base of activators: an area with `active` and `changed`."""

    shape = Shape.rect(16, 16)
    collision_mask = ALL_LAYERS

    def _enter_(self) -> None:
        circuit = self.get_tree().service(Circuit)  # made in mid-tick, it would miss that tick
        if type(self)._sense_ is not Activator._sense_:
            circuit.unsettled[self] = None
        if not self.body_entered.is_connected(self._bodies_changed_):
            self.body_entered.connect(self._bodies_changed_)
            self.body_exited.connect(self._bodies_changed_)

    def _bodies_changed_(self, body: Node | None = None) -> None:
        # Later, so that one body stepping off as another steps on changes nothing.
        if self._tree_ is not None:
            self._tree_.service(Circuit).sense(self._sense_unless_freed_, body)

    def _sense_unless_freed_(self) -> None:
        if not self._freed_:
            self._sense_()

    def _sense_(self) -> None:
        """Look at what is inside, which has changed."""

    def _living_inside_(self, group: str = "player") -> list[Node]:
        return [body for body in self.get_overlapping_bodies() if is_living(body, group)]


class PressurePlate(Activator):
    """Active while any moving body is on it. It is not solid."""

    shape = Shape.rect(16, 4)

    def _ready_(self) -> None:
        if self.active:  # with nothing on it, it has to find that out
            self._bodies_changed_()

    def _sense_(self) -> None:
        self.active = any(body._presses_plates_ for body in self.get_overlapping_bodies())

    def _blocks_(self, shape: Shape) -> Sequence[Quad]:
        x, y, width, height = shape.get_rect()
        sunk = height / 2 if self.active else 0.0
        return (Quad.solid(Rect2(x, y + sunk, width, height - sunk), _ON if self.active else _OFF),)


class Lever(Activator):
    """Flips when a player who is at it presses `interact`."""

    def _handle_input_(self, event: InputEvent) -> None:
        if event.is_action_pressed("interact"):
            # Overlaps do not yet know of a player who has only just been put here.
            self.get_tree().service(Circuit).sense(partial(self._pull_, event.player))

    def _pull_(self, who: int) -> None:
        if any(body.input.player in (None, who) for body in self._living_inside_()):
            self.toggle()

    def _blocks_(self, shape: Shape) -> Sequence[Quad]:
        box, lean = shape.get_rect(), 1 if self.active else -1
        x, y = box.get_center().x, box.end.y
        stick = [
            Quad.solid(Rect2(x - 1 + lean * step, y - 5 - 2 * step, 2, 2), _BASE)
            for step in range(4)
        ]
        knob = Quad.solid(Rect2(x - 2 + lean * 4, y - 14, 4, 4), _ON if self.active else _OFF)
        return (*stick, knob, Quad.solid(Rect2(x - 5, y - 3, 10, 3), _BASE.darkened(0.3)))


class _ForTheLiving(Activator):
    """Dying in it counts as leaving, and coming back to life as entering."""

    _dead_ = 0

    def _update_(self, dt: float) -> None:
        dead = sum(map(is_dead, self.get_overlapping_bodies())) if self._inside_ else 0
        if dead != self._dead_:
            self._dead_ = dead
            self._bodies_changed_()


class Switch(_ForTheLiving):
    """Turns on when a player touches it, for good or for a while."""

    shape = Shape.rect(10, 10)

    duration: NotNegative = 0.0  # seconds that it stays on after the last touch; 0 is for good

    _untouched_for_ = 0.0

    def _sense_(self) -> None:
        if self._living_inside_():
            self._untouched_for_ = 0.0
            self.activate()

    def _physics_update_(self, dt: float) -> None:
        if self.duration and self.active and not self._living_inside_():
            self.active, self._untouched_for_ = rules.time_out(
                self._untouched_for_, self.duration, dt
            )

    def _blocks_(self, shape: Shape) -> Sequence[Quad]:
        return block_quads(shape, _ON if self.active else _OFF)


class TriggerZone(_ForTheLiving):
    """Active while a living player is inside it. It is not seen."""

    shape = Shape.rect(32, 32)

    group: str = "player"  # whose members set it off

    def _sense_(self) -> None:
        self.active = bool(self._living_inside_(self.group))
