from framework import CanvasLayer, Goal, InputEvent, Label, Node2D, NodePath, Signal


class Hud(CanvasLayer):
    """The pause screen and the finish message. Give it the `process_mode` "always"."""

    pause_changed = Signal(bool)

    goal: NodePath

    _seconds = 0.0

    def ready(self) -> None:
        self._finish_message = self.get_node("Finished", Node2D)
        self.get_node(self.goal, Goal).reached.connect(self._finish)

    def update(self, dt: float) -> None:
        if not self.get_tree().paused:
            self._seconds += dt

    def handle_input(self, event: InputEvent) -> None:
        tree, finished = self.get_tree(), self._finish_message.visible
        if event.is_action_pressed("pause") and not finished:
            tree.paused = not tree.paused
            self.pause_changed.emit(tree.paused)
        # R and Q lie next to the keys for play, so they count only while the screen names them.
        if tree.paused or finished:
            if event.is_action_pressed("restart"):
                tree.paused = False
                tree.reload_current_scene()
            elif event.is_action_pressed("quit"):
                tree.quit()

    def _finish(self) -> None:
        minutes, seconds = divmod(int(self._seconds), 60)
        self.get_node("Finished/Time", Label).text = f"Time {minutes}:{seconds:02}"
        self._finish_message.show()
