from framework import PlatformerPlayer, Sprite2D

_IDLE, _RUN, _JUMP, _FALL = (0, 1), (2, 3, 4, 5, 6, 7), (8,), (9,)


class KeeperSprite(Sprite2D):
    """Shows what its parent, a `PlatformerPlayer`, is doing."""

    idle_rate: float = 1.6  # frames a second
    run_rate: float = 14.0
    fade_time: float = 0.4  # seconds that it takes to reappear

    _time = 0.0

    def ready(self) -> None:
        self._keeper = self.get_node("..", PlatformerPlayer)

    def fade_in(self) -> None:
        self.modulate = self.modulate.with_alpha(0.0)

    def update(self, dt: float) -> None:
        self._time += dt
        frames, rate = self._animation()
        self.frame = frames[int(self._time * rate) % len(frames)]
        self.flip_h = self._keeper.facing < 0
        if self.modulate.a < 1:
            self.modulate = self.modulate.with_alpha(min(self.modulate.a + dt / self.fade_time, 1))

    def _animation(self) -> tuple[tuple[int, ...], float]:
        if not self._keeper.is_on_floor():
            return _JUMP if self._keeper.vy < 0 else _FALL, 0.0
        if self.input.get_axis("move_left", "move_right"):
            return _RUN, self.run_rate
        return _IDLE, self.idle_rate
