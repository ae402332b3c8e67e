"""`VisibleOnScreenNotifier2D`, which tells when a rectangle is in view."""

from framework.core.node2d import Node2D
from framework.core.rect import Rect2
from framework.core.signal import Signal


class VisibleOnScreenNotifier2D(Node2D):
    """Signals as its rectangle comes into view and leaves it, with or without a window."""

    screen_entered = Signal()  # when any of it is in view, at the start too
    screen_exited = Signal()  # when all of it has left the view, or it is hidden

    rect: Rect2 = Rect2(-10.0, -10.0, 20.0, 20.0)  # around the node

    _on_screen_ = False

    def is_on_screen(self) -> bool:
        """As of its latest `update`, by the view that the tick before ended with."""
        return self._on_screen_

    def _update_(self, dt: float) -> None:
        to_screen = self.get_canvas_transform() @ self.global_transform
        box = to_screen.xform_rect(Rect2.coerce(self.rect))
        seen = self.get_viewport_rect().intersects(box) and self.is_visible_in_tree()
        if seen != self._on_screen_:
            self._on_screen_ = seen
            (self.screen_entered if seen else self.screen_exited).emit()
