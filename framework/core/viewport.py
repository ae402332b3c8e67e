"""`Viewport`, the root of every tree."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core import registry
from framework.core.color import Color
from framework.core.node import Node
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.transform import IDENTITY, Transform2D
from framework.core.vector import Vec2

if TYPE_CHECKING:
    from framework import Camera2D

DEFAULT_SIZE = (480, 270)


class Viewport(Node):
    """The root of a tree, and the rectangle of pixels that shows it."""

    size: Vec2 = watched(Vec2(*DEFAULT_SIZE))  # pixels
    background: Color = watched(Color.BLACK)  # shows where nothing is drawn
    # From the world to the viewport, at the latest tick. The current camera sets it.
    canvas_transform: Transform2D = IDENTITY

    _canvas_transform_before_ = IDENTITY  # a tick earlier, for frames in between
    _input_handled_ = False

    def get_visible_rect(self) -> Rect2:
        return Rect2(0.0, 0.0, *self.size)

    def get_mouse_position(self) -> Vec2:
        """The pointer, in the viewport's pixels."""
        return self.get_tree().input.get_mouse_position()

    def get_camera_2d(self) -> Camera2D | None:
        """The current camera."""
        camera: Camera2D | None = registry.lookup("Cameras").of(self).current
        return camera

    def set_input_as_handled(self) -> None:
        """From `handle_input`, keep the event from the remaining nodes."""
        self._input_handled_ = True
