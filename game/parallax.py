from framework import Sprite2D, Vec2


class Parallax(Sprite2D):
    """A picture in a `CanvasLayer` that moves less than the world does, and so looks far away."""

    scroll_scale: Vec2 = Vec2.ZERO  # 0 stays put on screen, and 1 moves with the world

    def ready(self) -> None:
        self._home = self.position

    def update(self, dt: float) -> None:
        scrolled = self.get_viewport().canvas_transform.origin
        self.teleport((self._home + scrolled * self.scroll_scale).round())
