from framework import Sprite2D


class Flipbook(Sprite2D):
    """Loops through the frames of its sheet."""

    playing: bool = True
    frame_rate: float = 8.0  # frames a second
    first_frame: int = 0  # the loop leaves out those before it

    _time = 0.0

    def play(self) -> None:
        self.playing = True

    def update(self, dt: float) -> None:
        if self.playing:
            self._time += dt
            count = self.hframes - self.first_frame
            self.frame = self.first_frame + int(self._time * self.frame_rate) % count
