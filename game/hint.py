"""The tutorial's voice."""

from collections.abc import Iterator

from framework import (
    Area2D,
    Callouts,
    Control,
    Node2D,
    NodePath,
    PlatformerPlayer,
    PromptLabel,
    move_toward,
)

_FADE = 0.2  # seconds
_BORDER = 7  # pixels from the words to the side of the screen


class Hint(Node2D):
    """Shows `text` above its position, with the keys of whichever keeper is nearest."""

    text: str  # `{jump}` is that action's key or button
    reach: float = 72.0  # pixels within which a keeper makes it appear
    zone: NodePath = NodePath("")  # an area that a keeper has to be in instead

    def problems(self) -> Iterator[str]:
        return PromptLabel(text=self.text).problems()

    def ready(self) -> None:
        self._plate = self.get_node("Plate", Control)
        self._label = self.get_node("%Words", PromptLabel)
        self._label.text = self.text

    def update(self, dt: float) -> None:
        reader = self._nearest_keeper()
        if reader is not None and self._label.player != reader.player:
            self._label.player = reader.player
        if self.modulate.a != (wanted := float(reader is not None)):
            alpha = move_toward(self.modulate.a, wanted, dt / _FADE)
            self.modulate, self.visible = self.modulate.with_alpha(alpha), alpha > 0
        if self.visible:
            Callouts.of(self).place(self._plate, (self._shift_onto_screen(), 0))

    def _nearest_keeper(self) -> PlatformerPlayer | None:
        """Of those who are near enough to make it appear."""
        here = self.global_position

        def gap(keeper: PlatformerPlayer) -> float:
            return here.distance_to(keeper.global_position)

        keepers = self.get_tree().get_nodes_in_group("player")
        if self.zone:
            near = list(filter(self.get_node(self.zone, Area2D).overlaps_body, keepers))
        else:
            near = [keeper for keeper in keepers if gap(keeper) < self.reach]
        return min(near, key=gap, default=None)

    def _shift_onto_screen(self) -> int:
        x = self.get_canvas_transform().xform(self.global_position).x
        half, width = self._label.size.x / 2 + _BORDER, self.get_viewport_rect().size.x
        return round(min(max(x, half), width - half) - x)
