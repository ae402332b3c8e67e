"""The tutorial's voice."""

from collections.abc import Iterator

from framework import Area2D, Node2D, NodePath, PromptLabel, move_toward

_BORDER = 7  # pixels from the words to the side of the screen


class Hint(Node2D):
    """Shows `text` above its position, with the keys of whichever keeper is nearest."""

    text: str  # `{jump}` is that action's key or button
    reach: float = 72.0  # pixels within which a keeper makes it appear
    zone: NodePath = NodePath("")  # an area that a keeper has to be in instead

    def problems(self) -> Iterator[str]:
        return PromptLabel(text=self.text).problems()

    def ready(self) -> None:
        self._label = self.get_node("%Words", PromptLabel)
        self._label.text = self.text

    def update(self, dt: float) -> None:
        here = self.global_position
        keepers = self.get_tree().get_nodes_in_group("player")
        if self.zone:
            keepers = list(filter(self.get_node(self.zone, Area2D).overlaps_body, keepers))
        gaps = [(here.distance_to(keeper.global_position), keeper.player) for keeper in keepers]
        gap, player = min(gaps, default=(self.reach, 0))
        is_near = bool(keepers) if self.zone else gap < self.reach
        if is_near and self._label.player != player:
            self._label.player = player
        if self.modulate.a != is_near:
            alpha = move_toward(self.modulate.a, is_near, 5 * dt)
            self.modulate, self.visible = self.modulate.with_alpha(alpha), alpha > 0
        if self.visible:
            self._stay_on_screen()

    def _stay_on_screen(self) -> None:
        x = self.get_canvas_transform().xform(self.global_position).x
        half, width = self._label.size.x / 2 + _BORDER, self.get_viewport_rect().size.x
        self.get_node("Holder", Node2D).x = round(min(max(x, half), width - half) - x)
