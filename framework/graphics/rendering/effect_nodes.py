"""`Effects`: the nodes that need special handling, for the renderer to find."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core.service import Service

if TYPE_CHECKING:
    from framework.core.tree import SceneTree
    from framework.graphics.animation.flipbooks import Flipbooks
    from framework.graphics.effects.lights import CanvasModulate, LightOccluder2D, PointLight2D
    from framework.graphics.sprite import Sprite2D


class Effects(Service):
    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.lights: dict[PointLight2D, None] = {}
        self.occluders: dict[LightOccluder2D, None] = {}
        self.tints: dict[CanvasModulate, None] = {}
        self.reframed: dict[Sprite2D, None] = {}  # whose `frame` has changed since the last capture
        self.flipbooks: Flipbooks | None = None
