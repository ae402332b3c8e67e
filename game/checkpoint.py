from framework import Area2D, Node, PlatformerPlayer, Signal


class Checkpoint(Area2D):
    """A player who passes it comes back here after a fall."""

    passed = Signal()

    def ready(self) -> None:
        self.body_entered.connect(self._greet)

    def _greet(self, body: Node) -> None:
        if isinstance(body, PlatformerPlayer):
            body.start_position = self.global_position
            self.passed.emit()
