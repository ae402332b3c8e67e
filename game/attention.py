"""Whether a keeper's player is at the controls."""

from framework import Label, PlatformerPlayer, PlayerPanel, Rect2, Vec2

_STEERING = ("move_left", "move_right", "jump")
_PLAYING = (*_STEERING, "move_up", "move_down", "attack", "interact", "defend", "dash", "grapple")


class Attention:
    """Two clocks, which a key sets back. So does a ride, as on a lift or a snail.

    A ride counts only while it goes somewhere new, or one left on a ferry would lead for good.
    """

    def __init__(self, keeper: PlatformerPlayer) -> None:
        self.idle = 0.0  # seconds without steering
        self.missed = 0.0  # seconds of the leader's play without any key
        self._keeper = keeper
        self._ridden: Rect2 | None = None  # around where they have been carried since steering

    def update(self, dt: float, is_leader_playing: bool) -> None:
        if self._presses(_STEERING):
            self.idle, self._ridden = 0.0, None
        else:
            self.idle += dt
        self.missed = 0.0 if self._presses(_PLAYING) else self.missed + dt * is_leader_playing
        # In a bubble, the platform's velocity is that of the last floor.
        if self._keeper.can_process() and self._keeper.get_platform_velocity():
            self._ride_to(self._keeper.global_position)

    def _presses(self, actions: tuple[str, ...]) -> bool:
        return any(map(self._keeper.input.is_action_pressed, actions))

    def _ride_to(self, place: Vec2) -> None:
        if self._ridden is None:
            self._ridden = Rect2(place, Vec2.ZERO)
        elif not self._ridden.grow(1).has_point(place):
            self._ridden = self._ridden.expand(place)
            self.idle = self.missed = 0.0


class PanelQuestion(Label):
    """Spells out the mark over a keeper. There, words would run into a neighbour's."""

    def update(self, dt: float) -> None:
        keeper = self.get_node("../..", PlayerPanel).character
        self.visible = keeper is not None and keeper.get_node("Question", Label).visible
