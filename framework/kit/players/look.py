"""`PlayerLook` and `PlayerSounds`, which show a player and never change how it plays."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from framework.core.bounds import NotNegative
from framework.core.color import Color
from framework.core.node2d import Node2D
from framework.core.node_path import NodePath
from framework.core.properties import watched
from framework.core.vector import Vec2
from framework.graphics.animation.animated_sprite import AnimatedSprite2D
from framework.kit.feedback.effects import effect_problems, play_effect
from framework.kit.players.part import PlayerPart
from framework.scene.packed import PackedScene

_CARRYING = {"idle": "carry_idle", "run": "carry_run", "sprint": "carry_run"}
_CARRYING |= dict.fromkeys(("jump", "fall", "wall_jump"), "carry_jump")
_DUST_EVERY = {"dash": 0.05, "sprint": 0.18, "wall_slide": 0.15}  # seconds
_HARD_LANDING = 120.0  # pixels a second; a softer one raises no dust
_LAND_TIME = 0.12
_STEP_EVERY = {"run": 0.25, "sprint": 0.18}  # seconds
_RECOVERY = 2.0  # of the scale, each second
_GLOW, _GLOW_TIME = Color(1.7, 1.6, 1.2), 0.08


class PlayerLook(PlayerPart):
    """Plays its player's state on every `AnimatedSprite2D` below it. Put it at the player's feet.

    Its descendants are placed as when facing right, and are mirrored.
    """

    clips: dict[str, str] = {}  # the animation for a state, if it is not the one of that name
    layers: dict[str, NodePath] = {}  # the nodes that are shown only while that name is worn
    squash: NotNegative = 0.25  # how far jumps stretch it and landings flatten it
    dust: PackedScene | None = watched(None)  # the effect of jumps, landings, dashes and slides

    _side_ = 1
    _shown_: tuple[object, ...] = ()
    _fall_speed_ = _landing_ = _until_dust_ = 0.0

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        yield from effect_problems("dust", self.dust)
        for sprite in self._sprites_():
            for clip in self.clips.values():
                if lack := sprite._lacks_animation_(clip):
                    yield f'clips: in "{sprite.name}", {lack}'

    def _enter_(self) -> None:
        self._listen_(jumped=self._jump_, landed=self._land_, worn_changed=self._dress_)

    def _ready_(self) -> None:
        self._dress_()
        self._update_(0.0)

    def _update_(self, dt: float) -> None:
        player = self._player_
        if player.facing != self._side_:
            self._mirror_()
        self._landing_ = max(self._landing_ - dt, 0.0) if player.state == "idle" else 0.0
        self._animate_()
        self.scale = self.scale.move_toward(Vec2.ONE, _RECOVERY * dt)
        glows = player.is_charged and int(player._now_() / _GLOW_TIME) % 2
        self.modulate = _GLOW if glows else Color.WHITE
        self._fall_speed_, self._until_dust_ = player.vy, max(self._until_dust_ - dt, 0.0)
        if dt and not self._until_dust_ and player.state in _DUST_EVERY:
            self._until_dust_ = _DUST_EVERY[player.state]
            self._puff_(4 * player.facing if player.state == "wall_slide" else -4 * player.facing)

    def _sprites_(self) -> list[AnimatedSprite2D]:
        return [node for node in self._branch_() if isinstance(node, AnimatedSprite2D)]

    def _animate_(self) -> None:
        """Each sprite plays the first of these animations that it has."""
        player, state = self._player_, self._player_.state
        moving = player._movement_name_()
        names = [self.clips.get(state, state), self.clips.get(moving, moving), "idle"]
        if self._landing_:
            names.insert(0, "land")
        if player.is_carrying and state in _CARRYING:
            names.insert(0, _CARRYING[state])
        if state == "offer":
            names.insert(1, "high_five")
        sprites = self._sprites_()
        clips = [next(filter(each._clip_named_, names), "") for each in sprites]
        if (shown := (clips, player._activity_)) != self._shown_:
            self._shown_ = shown
            for sprite, clip in zip(sprites, clips, strict=True):
                if clip:
                    sprite.stop()
                    sprite.play(clip)
                if (state, clip) == ("offer", "high_five"):  # the hand is up, and waits
                    sprite.pause()
                    sprite.frame = 1

    def _mirror_(self) -> None:
        self._side_ = -self._side_
        for node in self._descendants_(True):
            if isinstance(node, Node2D) and node.x:
                node.teleport((-node.x, node.y))
            if hasattr(node, "flip_h"):
                node.flip_h = not node.flip_h

    def _dress_(self) -> None:
        for name, path in self.layers.items():
            self.get_node(path).visible = name in self._player_.worn

    def _jump_(self) -> None:
        self.scale = Vec2(1 - self.squash, 1 + self.squash)
        if self._player_.get_motion().moves.name != "fling":
            self._puff_(0)

    def _land_(self) -> None:
        if self._fall_speed_ >= _HARD_LANDING:
            flat = self.squash * min(self._fall_speed_ / 240, 1.4)
            self.scale, self._landing_ = Vec2(1 + flat, 1 - flat), _LAND_TIME
            self._puff_(0)

    def _puff_(self, ahead: float) -> None:
        if self.dust is not None:
            place = self.global_position + (ahead, 0)
            behind = max(self._player_.z_index - 1, 0)
            play_effect(self.dust, place, self.get_tree(), flip_h=self._side_ < 0, z_index=behind)


class PlayerSounds(PlayerPart):
    """Raises an optional audio event for each thing that its player does."""

    _until_step_ = 0.0

    def _enter_(self) -> None:
        events = {"jumped": "jump", "charged": "charged", "blocked": "block"}
        events |= {"died": "death", "respawned": "respawn", "high_fived": "high_five"}
        self._listen_(**{signal: partial(self._play_, name) for signal, name in events.items()})
        self._listen_(ability_used=self._use_, state_changed=self._change_)
        self._listen_(landed=partial(self._tread_, "land"))

    def _update_(self, dt: float) -> None:
        self._until_step_ -= dt
        if self._until_step_ < 0 and self._player_.state in _STEP_EVERY:
            self._tread_("footstep")

    def _tread_(self, event: str) -> None:
        self._until_step_ = _STEP_EVERY.get(self._player_.state, _STEP_EVERY["sprint"])
        self.get_tree().audio.play_contact(event, self._player_, optional=True)

    def _use_(self, ability: str) -> None:
        self._play_("attack" if ability[-1].isdigit() else ability)

    def _change_(self, state: str) -> None:
        if state in ("hurt", "wall_slide"):
            self._play_(state)

    def _play_(self, event: str, *_: object) -> None:
        self.get_tree().audio.play_event(event, self, optional=True)
