"""`Expiry`, which removes its parent after a while."""

from __future__ import annotations

from collections.abc import Iterator

from framework.core.bounds import Positive, Share
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.signal import Signal
from framework.core.timer import TIME_SLACK
from framework.kit.checks import parent_problems


class Expiry(Node):
    """Flashes its parent toward the end of `lifetime`, and then frees or recycles it."""

    expired = Signal()  # when the time has run out

    lifetime: Positive = 10.0  # seconds of game time
    flash_share: Share = 0.3  # the last part of that, in which the parent flashes
    flash_rate: Positive = 7.5  # flashes a second

    _reported_ = ("time_left", "is_flashing")
    _age_ = 0.0

    @property
    def time_left(self) -> float:
        return max(round(self.lifetime - self._age_, 9), 0.0)

    @property
    def is_flashing(self) -> bool:
        return 0 < self.time_left <= self.lifetime * self.flash_share + TIME_SLACK

    def restart(self) -> None:
        """Give it its whole lifetime again."""
        if self.is_flashing:
            self.get_parent().show()
        self._age_ = 0.0

    def problems(self) -> Iterator[str]:
        return parent_problems(self, Node2D)

    def _physics_update_(self, dt: float) -> None:
        parent = self.get_parent()
        if getattr(parent, "_is_in_use_", False):
            self.restart()
        elif self.lifetime * (1 - self.flash_share) - self._age_ > 2 * dt:  # too early to flash
            self._age_ += dt
        elif self.time_left:
            self._age_ += dt
            if self.is_flashing:
                parent.visible = self.time_left * self.flash_rate % 1 > 0.4
            elif not self.time_left:
                self.expired.emit()
                parent.recycle()
