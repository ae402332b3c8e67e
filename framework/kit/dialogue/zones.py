"""Places where dialogue starts: `TalkZone` at a press, and `DialogueTrigger` at a touch."""

from __future__ import annotations

from collections.abc import Iterator

from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.vector import Vec2
from framework.graphics.animation.animated_sprite import AnimatedSprite2D
from framework.graphics.animation.animator import Animator
from framework.input.bindings import action_problems
from framework.input.input_claim import InputClaim
from framework.input.input_map import placeholder_problems
from framework.kit.dialogue.player import DialoguePlayer
from framework.kit.dialogue.server import DialogueServer
from framework.kit.players.living import is_living
from framework.kit.players.traits import number_of
from framework.kit.prompts import stand_prompt, world_prompt
from framework.physics.area import Area2D
from framework.physics.layers import ALL_LAYERS
from framework.physics.shape import Shape
from framework.ui.prompt import PromptLabel


class DialogueTrigger(DialoguePlayer, Area2D):
    """Plays when a player comes in. By default that is once in a game, and play goes on."""

    shape = Shape.rect(32, 48)
    collision_mask = ALL_LAYERS
    once = True
    hold_players = False

    group: str = "player"  # whose members set it off

    def _enter_(self) -> None:
        if not self.body_entered.is_connected(self._touched_):
            self.body_entered.connect(self._touched_)

    def _touched_(self, body: Node) -> None:
        if self._tree_ and is_living(body, self.group):
            self.play_for(body)


class TalkZone(DialoguePlayer, Area2D):
    """Somebody to talk to, or a sign to read. It shows a prompt to a player who is in range."""

    shape = Shape.rect(40, 24)
    collision_mask = ALL_LAYERS

    action: str = "interact"  # starts it
    priority: int = 0  # of its claim on that action
    prompt: str = "[{interact}] Talk"  # shown in the tree's language; "" for none
    prompt_offset: Vec2 = watched(Vec2(0.0, -16.0))  # of the prompt's foot
    face_player: bool = True  # flips the actors' sprites, which are drawn facing right

    _reported_ = (*DialoguePlayer._reported_, "shown_prompt")
    _claim_: InputClaim | None = None
    _label_: PromptLabel | None = None

    @property
    def shown_prompt(self) -> str:
        """What the prompt says, or "" while it is hidden."""
        return self._label_.shown_text if self._label_ and self._label_.visible else ""

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        yield from action_problems("action", self.action)
        yield from placeholder_problems("prompt", self.prompt)

    def _update_(self, dt: float) -> None:
        if not (self._inside_ or (self._claim_ and self._claim_.enabled)):
            return
        near = self._near_players_()
        is_free = bool(near) and self.can_play() and not DialogueServer.of(self).holds_players
        if self._claim_ is None and not is_free:
            return
        claim, label = self._parts_()
        claim.enabled, claim.action, claim.priority = is_free, self.action, self.priority
        numbers = map(number_of, near if is_free else ())
        first = next(filter(claim.is_first, numbers), None)
        label.visible = first is not None
        if first is not None:
            label.text, label.player = self.prompt, first
            label._stay_legible_()
            stand_prompt(label, self.prompt_offset)

    def _parts_(self) -> tuple[InputClaim, PromptLabel]:
        """Made when a player first comes near."""
        if self._claim_ is None or self._label_ is None:
            self._claim_ = InputClaim("TalkClaim", enabled=False)
            self._claim_.pressed.connect(self._pressed_)
            self._label_ = world_prompt("TalkPrompt")
            self.add_child(self._claim_, force_readable_name=True)
            self.add_child(self._label_, force_readable_name=True)
        return self._claim_, self._label_

    def _near_players_(self) -> list[Node2D]:
        return list(filter(is_living, self.get_overlapping_bodies()))

    def _pressed_(self, player: int) -> None:
        for body in self._near_players_():
            if body.input.player in (None, player) and self.can_play():
                self.play_for(body)
                if self.face_player:
                    self._face_(body)

    def _face_(self, body: Node2D) -> None:
        for actor in map(self._actor_, self.actors):
            if isinstance(actor, Animator) and not actor.facing:
                actor = actor.get_node_or_null(actor.target)
            if isinstance(actor, AnimatedSprite2D):
                actor.flip_h = body.global_position.x < actor.global_position.x
