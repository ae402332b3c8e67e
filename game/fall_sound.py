"""The noise of waterfalls."""

from framework import AudioServer, AudioStreamPlayer2D, Vec2, Waterfall, WaterfallLook

_FADE = 0.4  # seconds
_GLIDE = 600.0  # pixels a second at which it moves from one fall to the next


class FallSound(AudioStreamPlayer2D):
    """One loop for all the falls of a kind. It comes from the nearest part of any that flows."""

    look: WaterfallLook | None = None  # of its kind; null is water

    def ready(self) -> None:
        self._falls: list[Waterfall] = []
        self.call_deferred(self.find_falls)

    def find_falls(self) -> None:
        """Call it again when there is new land."""
        falls = self.get_tree().current_scene.find_children("*", Waterfall)
        self._falls = [fall for fall in falls if fall.look is self.look]

    def update(self, dt: float) -> None:
        if not (self._falls or self.playing):
            return
        ear = AudioServer.of(self).get_listener_position()
        flowing = [fall for fall in self._falls if fall.is_inside_tree() and fall.active]
        source = min(
            (_nearest_part(fall, ear) for fall in flowing), key=ear.distance_to, default=None
        )
        if source is None or ear.distance_to(source) > self.max_distance:
            self.fade_out(_FADE)
        else:
            here = self.global_position if self.playing else source
            self.global_position = here.move_toward(source, _GLIDE * dt)
            self.fade_in(_FADE)


def _nearest_part(fall: Waterfall, point: Vec2) -> Vec2:
    corner = fall.global_position
    return point.clamp(corner, corner + fall.size)
