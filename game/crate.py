from framework import Area2D, CharacterBody2D, PlatformerPlayer


class Crate(CharacterBody2D):
    """Falls, and slides while a player who is in its child area `Sides` walks into it."""

    push_speed: float = 45.0  # pixels a second
    gravity: float = 900.0

    def ready(self) -> None:
        self._sides = self.get_node("Sides", Area2D)

    def physics_update(self, dt: float) -> None:
        self.vx = self._push() * self.push_speed if self.is_on_floor() else 0.0
        self.vy += self.gravity * dt
        self.move_and_slide()

    def _push(self) -> float:
        for body in self._sides.get_overlapping_bodies():
            if isinstance(body, PlatformerPlayer) and body.is_on_floor():
                way = body.input.get_axis("move_left", "move_right")
                if way * (self.global_position.x - body.global_position.x) > 0:
                    return way
        return 0.0
