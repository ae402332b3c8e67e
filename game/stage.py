"""What every level of the campaign has around it."""

from collections.abc import Iterator
from typing import Literal, get_args

from framework import (
    AudioStream,
    CanvasLayer,
    Checkpoint,
    DialogueServer,
    GroupCamera2D,
    Node2D,
    Pit,
    PlatformerPlayer,
    Rect2,
    SaveSlot,
    ScreenTransition,
    Shape,
    Signal,
    Vec2,
)
from game.bookmark import Bookmark
from game.campaign import Campaign, has_logbook, levels_done
from game.menus import Banner
from game.party import Party

Ability = Literal["sprint", "wall_jump", "dash", "dodge", "grapple"]
_PIT_DEPTH = 40  # pixels below the bounds, so that a keeper falls out of sight first
_PIT_OVERHANG = 1000  # pixels past each side


class Stage(Node2D):
    """Put it where the keepers start. It saves at each `Checkpoint`, and opens there again."""

    finished = Signal()  # the level has been won

    title: str = ""  # for the title card, and the logbook
    music: str = ""  # one of `tracks`
    bounds: Rect2 = Rect2(0, 0, 320, 180)  # the camera's limits in the world; below is a pit
    abilities: list[Ability] = []  # beyond running, jumping, attacking and defending
    campaign: Campaign
    tracks: dict[str, AudioStream] = {}

    is_finished = False

    def problems(self) -> Iterator[str]:
        if self.music and self.music not in self.tracks:
            yield f'music: there is no track "{self.music}"; there are {", ".join(self.tracks)}'

    def ready(self) -> None:
        self._party = self.get_node("Keepers", Party)
        self._hud = self.get_node("Hud", CanvasLayer)
        self._level = self.get_tree().current_scene
        self._bookmark = Bookmark(self._level)
        self._bookmark.restore()
        for keeper in self._party.keepers:
            self._equip(keeper)
        self._party.spawned.connect(lambda keeper, _: self._equip(keeper))
        for checkpoint in self._level.find_children("*", Checkpoint):
            checkpoint.passed.connect(self._pass_checkpoint)
        self._fit_to_bounds()
        if self.music:
            self.get_tree().audio.play_music(self.tracks[self.music])
        self.get_node("%Banner", Banner).announce(self.title)
        self.call_deferred(self.save)

    def update(self, dt: float) -> None:
        self._hud.visible = not DialogueServer.of(self).holds_players

    def save(self) -> None:
        self._bookmark.note_loot()
        if has_logbook(self):
            self.get_tree().saves.meta["place"] = self.title
            self.get_node("Logbook", SaveSlot).save()

    def restart(self) -> None:
        """Begin the level again, from its start."""
        self._bookmark.forget()
        self.get_node("Curtain", ScreenTransition).change_scene()

    def leave(self, scene: str) -> None:
        self.save()
        self.get_node("Curtain", ScreenTransition).change_scene_to(scene)

    def finish(self, linger: float = 1.4) -> None:
        """Record the win, let the keepers cheer for `linger` seconds, and go on."""
        if self.is_finished:
            return
        self.is_finished = True
        level = self.campaign.find(self._level.name)
        if level and level.id not in levels_done(self):
            levels_done(self).append(level.id)
        self._bookmark.forget()
        self.save()
        self.finished.emit()
        self.start_coroutine(self._cheer(linger, self.campaign.scene_after(level).reference))

    async def _cheer(self, seconds: float, next_scene: str) -> None:
        self._party.cheer(seconds + 1)
        await self.wait(seconds, unscaled=True)
        self.leave(next_scene)

    def _equip(self, keeper: PlatformerPlayer) -> None:
        for ability in get_args(Ability):
            keeper.set_ability(ability, ability in self.abilities)
        keeper.can_wall_slide = keeper.can_wall_jump
        is_at_start = keeper.start_position == keeper.global_position
        if (place := self._bookmark.place) and is_at_start:
            keeper.global_position = keeper.start_position = place
            keeper.reset_physics_interpolation()

    def _pass_checkpoint(self, keeper: PlatformerPlayer) -> None:
        if keeper.start_position != self._bookmark.place and not self.is_finished:
            self._bookmark.mark(keeper.start_position)
            self.save()

    def _fit_to_bounds(self) -> None:
        camera = self.get_node("Camera", GroupCamera2D)
        camera.limit_left, camera.limit_top = self.bounds.position
        camera.limit_right, camera.limit_bottom = self.bounds.end
        camera.reset_smoothing()
        pit = self.get_node("Pit", Pit)
        pit.shape = Shape.rect(self.bounds.size.x + 2 * _PIT_OVERHANG, 32)
        pit.global_position = Vec2(self.bounds.get_center().x, self.bounds.end.y + _PIT_DEPTH)
