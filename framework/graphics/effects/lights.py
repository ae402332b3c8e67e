"""Lights, what casts their shadows, and the tint of what they do not reach."""

from __future__ import annotations

from collections.abc import Iterator
from math import hypot
from typing import Annotated

from framework.core.bounds import Limit, NotNegative, Positive
from framework.core.color import Color
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.rendering.effect_nodes import Effects
from framework.graphics.texture import Texture2D


class CanvasModulate(Node2D):
    """The ambient light: it tints its whole canvas, and lights add to it."""

    color: Color = watched(Color.WHITE)  # multiplies all that is on its canvas

    def _enter_(self) -> None:
        self.get_tree().service(Effects).tints[self] = None

    def _exit_(self) -> None:
        self.get_tree().service(Effects).tints.pop(self, None)


class PointLight2D(Node2D):
    """Lights what is around it on its canvas: a round glow, or the shape of a texture."""

    enabled: bool = True  # whether it shines
    color: Color = watched(Color.WHITE)  # of its light
    energy: NotNegative = 1.0  # at 1, white light shows things in the dark as they are
    radius: Positive = 64.0  # pixels, when there is no texture
    bands: Annotated[int, Limit(ge=0)] = 0  # it fades in this many flat steps; 0 is smoothly
    texture: Texture2D | None = watched(None)  # centred on the node
    texture_scale: Positive = 1.0  # enlarges `texture`
    offset: Vec2 = watched(Vec2.ZERO)  # shifts the glow, but not where shadows start
    shadow_enabled: bool = False  # whether a `LightOccluder2D` stops it

    def set_enabled(self, enabled: bool) -> None:
        """For connections, which call methods."""
        self.enabled = bool(enabled)

    def get_rect(self) -> Rect2:
        """What it reaches, in the node's own space."""
        texture, (x, y), across = self.texture, self.offset, 2.0 * self.radius
        width, height = texture.get_size() * self.texture_scale if texture else (across, across)
        return Rect2(x - width / 2, y - height / 2, width, height)

    def _radius_around_(self) -> float:
        """At least how far it reaches from the node."""
        own = self.get_rect().size.length() / 2 if self.texture else self.radius
        return own + hypot(*self.offset)

    def _enter_(self) -> None:
        self.get_tree().service(Effects).lights[self] = None

    def _exit_(self) -> None:
        self.get_tree().service(Effects).lights.pop(self, None)


class LightOccluder2D(Node2D):
    """Casts shadows behind a polygon; or without one, behind its parent body or tile layer."""

    polygon: list[Vec2] = watched([])  # its corners; with none, it takes its parent's shape

    def problems(self) -> Iterator[str]:
        if 0 < len(self.polygon) < 3:
            yield "polygon needs 3 corners or more"
        elif not self.polygon and self._parent_ and not hasattr(self._parent_, "_form_"):
            if not getattr(self._parent_, "_stands_in_", False):
                yield 'LightOccluder2D needs a "polygon", or a parent with a shape or tiles'

    def _enter_(self) -> None:
        self.get_tree().service(Effects).occluders[self] = None

    def _exit_(self) -> None:
        self.get_tree().service(Effects).occluders.pop(self, None)
