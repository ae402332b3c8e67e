from framework import Area2D, CharacterBody2D, Node, Signal


class Spring(Area2D):
    """Throws whatever steps on it."""

    launched = Signal(Node)

    power: float = 560.0  # pixels a second

    def ready(self) -> None:
        self.body_entered.connect(self._launch)

    def _launch(self, body: Node) -> None:
        if isinstance(body, CharacterBody2D):
            body.vy = -self.power
            self.launched.emit(body)
