"""The keepers, as a group."""

from framework import (
    Camera2D,
    Color,
    Label,
    NodePath,
    PlatformerPlayer,
    PlayerSpawner,
    ProcessMode,
    ProgressPath,
    Rect2,
    Signal,
    Vitals,
)
from game.attention import Attention
from game.bubble import Bubble

_HALF_A_KEEPER = 8.0  # pixels past the view's edge, at which none of one is seen
_BESIDE = 64.0  # pixels; one who is so near the leader is not lost, wherever the view is
_OVERTAKE = 12.0  # pixels by which to pass the leader, so that the view does not waver
_WARNING = 4.0  # seconds for which a player is asked, before they count as away


class Party(PlayerSpawner):
    """Gives each player a keeper, and keeps them on one screen.

    The camera holds on to the group `leader`. Whoever it leaves behind follows in a `Bubble`.
    So does one whose player is away, who could otherwise stand in a crate's way for good.
    They are asked first, since they may be waiting on purpose.
    """

    fell = Signal()  # all of them are down at once

    camera: NodePath = NodePath("")  # without one, nobody is fetched for being out of view
    patience: float = 8.0  # seconds without steering, after which one who steers takes the lead
    away_time: float | None = 15.0  # seconds without a key while the leader plays; null is never

    _has_begun = False

    @property
    def keepers(self) -> list[PlatformerPlayer]:
        joined = map(self.get_character, self.input.players.get_joined())
        return [keeper for keeper in joined if keeper is not None]

    @property
    def afoot(self) -> list[PlatformerPlayer]:
        """Those who are neither down nor in a bubble."""
        return [each for each in self.keepers if not (each.is_dead or _bubble(each).is_closed)]

    def enter(self) -> None:
        self.leader: PlatformerPlayer | None = None
        self._attention: dict[PlatformerPlayer, Attention] = {}
        self.spawned.connect(self._welcome)
        self.despawned.connect(lambda _: self._show_markers())

    def ready(self) -> None:
        self._has_begun = True
        if not self.input.players.get_joined():
            self.input.players.join(self.input.map.get_device())

    def update(self, dt: float) -> None:
        afoot = self.afoot
        is_playing = self.leader is not None and self._is_awake(self.leader)
        self._attention = {k: self._attention.get(k) or Attention(k) for k in self.keepers}
        for attention in self._attention.values():
            attention.update(dt, is_playing)
        self._follow(leader := self._choose_leader(afoot))
        for keeper in self.keepers:
            bubble, is_away = _bubble(keeper), self._is_away(keeper)
            is_asked = keeper in afoot and keeper is not leader and self._is_away(keeper, _WARNING)
            keeper.get_node("Question", Label).visible = is_asked
            if bubble.is_closed and leader is None:
                bubble.pop(keeper.start_position)
            elif bubble.is_closed and leader is not None:
                bubble.drift_to(leader, dt, is_away)
            elif keeper in afoot and leader is not None and keeper is not leader:
                if is_away or self._is_lost(keeper, leader):
                    self.fetch(keeper)

    def fetch(self, keeper: PlatformerPlayer) -> None:
        """Send a keeper to the leader, in a bubble that starts within the view."""
        place, view = keeper.global_position, self._view()
        _bubble(keeper).close(place.clamp(view.position, view.end) if view else place)

    def cheer(self, seconds: float) -> None:
        """The level is won, and nothing can hurt them any more."""
        for keeper in self.keepers:
            keeper.strike_pose(seconds)
            if vitals := Vitals.of(keeper):
                vitals.may_be_hurt.deny(self)

    def _welcome(self, keeper: PlatformerPlayer, player: int) -> None:
        keeper.died.connect(lambda: self._mourn(keeper))
        keeper.respawned.connect(lambda: self._step_down(keeper))
        if color := self.get_tree().saves.data.get("colors", {}).get(str(player)):
            keeper.color.color = Color(color)
        self._show_markers()
        others = [each for each in self.keepers if each is not keeper]
        if others and self._has_begun:
            self.get_tree().audio.play_event("join", optional=True)
            host = self.leader if self.leader in others else others[0]
            keeper.start_position = host.start_position
            _bubble(keeper).close(host.global_position)

    def _show_markers(self) -> None:
        """While there are several, each is dressed and marked in their own colour."""
        are_several = len(self.keepers) > 1
        self.get_tree().set_group("keeper_marker", "visible", are_several)
        for keeper in self.keepers:
            keeper.set_worn("livery", are_several)

    def _mourn(self, last: PlatformerPlayer) -> None:
        if all(keeper.is_dead for keeper in self.keepers):
            for keeper in self.keepers:
                if keeper is not last:  # or they would get up before the game-over screen comes
                    keeper.process_mode = ProcessMode.DISABLED
            self.fell.emit()

    # Who leads

    def _choose_leader(self, afoot: list[PlatformerPlayer]) -> PlatformerPlayer | None:
        """The furthest on, of those who are in view and at the controls."""
        if len(afoot) < 2:
            return next(iter(afoot), None)
        seen = [each for each in afoot if each is self.leader or self._is_seen(each)] or afoot
        awake = [each for each in seen if self._is_awake(each)]
        if not awake and self.leader in seen:
            return self.leader
        return max(
            awake or seen,
            key=lambda each: self._progress(each) + _OVERTAKE * (each is self.leader),
        )

    def _is_awake(self, keeper: PlatformerPlayer) -> bool:
        return self._attention[keeper].idle < self.patience

    def _follow(self, leader: PlatformerPlayer | None) -> None:
        if leader is not self.leader:
            self.get_tree().call_group("leader", "remove_from_group", "leader")
            self.leader = leader
            if leader is not None:
                leader.add_to_group("leader")

    def _step_down(self, keeper: PlatformerPlayer) -> None:
        """One who is sent back does not take the view along."""
        if keeper is self.leader:
            self._follow(None)

    def _progress(self, keeper: PlatformerPlayer) -> float:
        """Along the level's `ProgressPath`; or, without one, to the right."""
        path = self.get_tree().get_first_node_in_group("progress_path")
        place = keeper.global_position
        return path.get_progress(place) if isinstance(path, ProgressPath) else place.x

    # Who is left behind

    def _view(self) -> Rect2 | None:
        """What is in view, apart from any shake, which must not change how the game goes."""
        if not self.camera:
            return None
        size = self.get_viewport_rect().size
        corner = self.get_node(self.camera, Camera2D).get_screen_center_position() - size / 2
        return Rect2(corner, size)

    def _is_seen(self, keeper: PlatformerPlayer) -> bool:
        view = self._view()
        return view is None or view.grow(_HALF_A_KEEPER).has_point(keeper.global_position)

    def _is_lost(self, keeper: PlatformerPlayer, leader: PlatformerPlayer) -> bool:
        is_apart = keeper.global_position.distance_to(leader.global_position) > _BESIDE
        return is_apart and not self._is_seen(keeper)

    def _is_away(self, keeper: PlatformerPlayer, within: float = 0.0) -> bool:
        """Or will be, within so many seconds."""
        missed = self._attention[keeper].missed
        return self.away_time is not None and missed + within >= self.away_time


def _bubble(keeper: PlatformerPlayer) -> Bubble:
    return keeper.get_node("Bubble", Bubble)
