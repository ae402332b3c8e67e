"""What activators and listeners share: `active`, and the signal that it has changed."""

from __future__ import annotations

from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.signal import Signal


class Switchable(Node2D):
    """Something that is on or off, and never knows who listens."""

    changed = Signal(bool)  # with the new value of `active`

    active: bool = watched(False, "_active_changed_")  # whether it is on

    _active_: bool

    def activate(self) -> None:
        self.active = True

    def deactivate(self) -> None:
        self.active = False

    def toggle(self) -> None:
        self.active = not self.active

    def _active_changed_(self) -> None:
        self._show_state_()
        self.changed.emit(self.active)

    def _show_state_(self) -> None:
        self._restyle_()

    def _settle_(self) -> None:
        """Plates and zones have felt what was placed on them."""
