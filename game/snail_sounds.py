"""The noises of snails."""

from framework import Enemy, Node2D


class SnailSounds(Node2D):
    """Raises an audio event as the snail who is its parent slithers, hides and comes out."""

    slither: str = "snail_slither"  # the event of its crawl
    beat: float = 0.5  # seconds from one of those to the next

    def ready(self) -> None:
        self._snail = self.get_node("..", Enemy)
        self._was_hiding = False
        self._until_beat = 0.0

    def update(self, dt: float) -> None:
        audio, is_hiding = self.get_tree().audio, self._snail.animation == "hurt"
        if is_hiding != self._was_hiding:
            self._was_hiding = is_hiding
            audio.play_event("snail_hide" if is_hiding else "snail_peep", self)
        self._until_beat -= dt
        if self._until_beat <= 0 and self._snail.animation in ("walk", "run"):
            self._until_beat = self.beat
            audio.play_event(self.slither, self)
