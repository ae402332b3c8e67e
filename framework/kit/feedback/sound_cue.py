"""`SoundCue`, by which a scene that is shared between projects asks for a sound."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from framework.audio.buses import linear_to_db
from framework.core.node2d import Node2D

if TYPE_CHECKING:
    from framework.physics.collisions import Contact

_HARD_IMPACT = 200.0  # pixels a second; a softer one is quieter


class SoundCue(Node2D):
    """Raises an audio event from its position, and is silent if the project has no such event."""

    event: str = ""  # for `play`, `play_impact` and `play_change(true)`
    off_event: str = ""  # for `play_change(false)`

    def problems(self) -> Iterator[str]:
        if not (self.event or self.off_event):
            yield 'SoundCue has nothing to play; set "event"'

    def play(self) -> None:
        """Raise `event`."""
        self.play_change(True)

    def play_impact(self, contact: Contact) -> None:
        """Raise `event` to suit the materials and the speed of its parent's `collided`."""
        if self.event and self.is_inside_tree() and (body := self.get_parent()) is not None:
            volume = linear_to_db(min(contact.speed / _HARD_IMPACT, 1))
            audio = self.get_tree().audio
            audio.play_contact(self.event, body, contact, volume_db=volume, optional=True)

    def play_change(self, active: bool) -> None:
        """Raise `event` or `off_event`, as an activator's or a listener's `changed` says."""
        event = self.event if active else self.off_event
        if event and self.is_inside_tree():
            self.get_tree().audio.play_event(event, self, optional=True)
