"""`Shine`, an item's light, and the `LightSensor` that feels it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from framework.core.color import Color
from framework.core.service import Service
from framework.core.tree import SceneTree
from framework.core.vector import Vec2
from framework.graphics.blocks import block_quads
from framework.graphics.effects.lights import PointLight2D
from framework.graphics.quads import Quad
from framework.kit.items.common import is_in_sight, show_animation
from framework.kit.items.component import ItemComponent
from framework.kit.items.components import is_switched_on
from framework.kit.wiring.activators import Activator
from framework.physics.shape import Shape

_STRAY = 64.0  # pixels that a light may move after its place was read, within the same pass
_DARK, _LIT = Color("#7d4f7d"), Color("#ffe6a0")


class Shine(ItemComponent, PointLight2D):
    """A light that is on while its item is, and sets off a `LightSensor` within its `radius`."""

    color = Color("#ffd9a0")
    energy = 0.7
    radius = 56.0
    bands = 4

    def _enter_(self) -> None:
        self.get_tree().service(Lamps).add(self)
        self.enabled = is_switched_on(self.item)

    def _exit_(self) -> None:
        self.get_tree().service(Lamps).remove(self)

    def _update_(self, dt: float) -> None:
        self.enabled = is_switched_on(self.item)

    def _reaches_(self, point: Vec2) -> bool:
        start = self.global_position
        if not is_switched_on(self.item) or start.distance_to(point) > self.radius:
            return False
        return is_in_sight(self, self.item.collision_mask, start, point)


class Lamps(Service):
    """A tree's `Shine`s. Their places are read once for all sensors, whenever bodies have moved."""

    order = 1  # after physics

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self._lights: dict[Shine, None] = {}
        self._survey: tuple[list[Shine], Any, Any] | None = None  # with their places and reaches

    def add(self, light: Shine) -> None:
        self._lights[light], self._survey = None, None

    def remove(self, light: Shine) -> None:
        self._lights.pop(light, None)  # one that was refused its parent was never added
        self._survey = None

    def near(self, point: Vec2) -> list[Shine]:
        """Those that may reach a point."""
        if self._survey is None:
            lights = list(self._lights)
            places = np.array([complex(*light.global_position) for light in lights])
            self._survey = lights, places, np.array([light.radius + _STRAY for light in lights])
        lights, places, reaches = self._survey
        return [lights[index] for index in np.flatnonzero(abs(places - complex(*point)) <= reaches)]

    def step_physics(self, dt: float) -> None:
        self._survey = None

    def end_tick(self, dt: float) -> None:
        self._survey = None


class LightSensor(Activator):
    """Active while an item's `Shine` reaches it, with no wall between."""

    shape = Shape.rect(10, 10)

    def _sense_(self) -> None:
        if self._tree_ is not None:
            place = self.global_position
            lights = self._tree_.service(Lamps).near(place)
            self.active = any(light._reaches_(place) for light in lights)

    def _update_(self, dt: float) -> None:
        self._sense_()
        show_animation(self, "active" if self.active else "idle")

    def _ready_(self) -> None:
        self._bodies_changed_()

    def _blocks_(self, shape: Shape) -> Sequence[Quad]:
        return block_quads(shape, _LIT if self.active else _DARK)
