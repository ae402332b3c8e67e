"""`DialoguePlayer`, the node that plays a dialogue."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from framework.core.errors import RaytreeError
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.node_path import NodePath
from framework.core.properties import Choice, watched
from framework.core.signal import Signal
from framework.core.vector import Vec2
from framework.graphics.animation.animator import Animator
from framework.graphics.animation.values import refuse
from framework.kit.dialogue import casting
from framework.kit.dialogue.box import DialogueBox
from framework.kit.dialogue.conversation import Conversation
from framework.kit.dialogue.graph import Dialogue
from framework.kit.dialogue.server import DialogueServer
from framework.kit.dialogue.variables import Value, misfit
from framework.kit.players.living import is_living
from framework.kit.players.parting import PartingWatch


class BoxPosition(Choice):
    """Where on the screen the dialogue box goes."""

    AUTO = 0  # the top or the bottom, whichever is further from the player
    TOP = 1
    CENTER = 2
    BOTTOM = 3
    HERE = 4  # at the node, in the world


class DialoguePlayer(Node2D):
    """Plays a `Dialogue` when `play` is called. If another is showing, it waits for its turn."""

    started = Signal()  # its turn has come
    finished = Signal()  # it has come to an end of the graph
    cancelled = Signal()  # it was stopped, or its player or this node has gone
    line_started = Signal(str)  # with the node's name
    chosen = Signal(str)  # with the option's text, as it is written
    event_emitted = Signal(str)  # with the name of an event, which goes to the bus too

    dialogue: Dialogue  # what it plays
    tag: str = ""  # starts at the node that has this tag; or else at the first
    once: bool = False  # never plays a tag that has been seen, here or elsewhere; saves remember
    autoplay: bool = False  # plays as soon as it is ready
    hold_players: bool = True  # or else play goes on, and lines turn by themselves
    protect_players: bool = True  # whether those who are held cannot be hurt
    box_position: BoxPosition = watched(BoxPosition.AUTO)  # where the box goes
    box_offset: Vec2 = watched(Vec2.ZERO)  # pixels from there; the box stays on screen
    # By name, each `Animator` that the graph animates, and each speaker's sprite or animator.
    actors: dict[str, NodePath] = watched({})

    _reported_: tuple[str, ...] = ("is_playing", "current_node")
    _talk_: Conversation | None = None
    _parting_: PartingWatch | None = None  # of the player who is spoken to
    _talking_: str | None = None  # the speaker whose mouth is moving
    _side_: float | None = None  # of the screen, which `auto` keeps for a whole conversation

    @property
    def is_playing(self) -> bool:
        """Waiting for its turn counts."""
        return self._talk_ is not None

    @property
    def current_node(self) -> str:
        """The name of the node that it is at, or ""."""
        return self._talk_.name if self._talk_ else ""

    def can_play(self) -> bool:
        return not (self.is_playing or (self.once and DialogueServer.of(self)._is_taken_(self.tag)))

    def play(self) -> None:
        """Start, unless it is playing already or has been seen."""
        self.play_for(None)

    def play_for(self, body: Node | None) -> None:
        """Start for one player, whose keys the prompts name. It ends if no player is left."""
        server = DialogueServer.of(self)
        if self.can_play():
            refuse(self, [*casting.problems_of(self, strict=False), *self.dialogue.problems()])
            self._talk_ = Conversation(self, self.dialogue, None, server._memory_)
            self._side_ = None
            self._address_(body)
            server._add_(self._talk_)

    def stop(self) -> None:
        """End it where it is. It does not count as seen."""
        if self._talk_ is not None:
            DialogueServer.of(self)._end_(self._talk_)

    def skip(self) -> None:
        """Hurry to the next choice or the end. Variables, animators and events miss nothing."""
        if self._talk_ is not None and not self._talk_.options:
            self._talk_.is_skipping = True

    def get_variable(self, name: str) -> Value:
        if problem := self.dialogue._lacks_(name):
            raise RaytreeError(f"{self!r}: {problem}")
        return DialogueServer.of(self)._memory_.read(self.dialogue._first_values_, name)

    def set_variable(self, name: str, value: Any) -> None:
        if problem := misfit(name, self.get_variable(name), value):
            raise RaytreeError(f"{self!r}: {problem}")
        DialogueServer.of(self).set_variable(name, value)

    def store(self, value: Any, name: str) -> None:
        """`set_variable` for connections, where the signal gives the value and `args` the name."""
        self.set_variable(name, value)

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        yield from casting.problems_of(self, strict=True)

    @staticmethod
    def _problems_together_(players: Sequence[DialoguePlayer]) -> Iterator[tuple[Node, str]]:
        return casting.disagreements(players)

    def _enter_(self) -> None:
        DialogueServer.of(self)  # made in mid-tick, it would miss that tick

    def _ready_(self) -> None:
        if self.autoplay:
            self.play()

    def _exit_(self) -> None:
        self.stop()

    def _ended_(self, finished: bool) -> None:
        self._address_(None)
        self._talk_ = None
        (self.finished if finished else self.cancelled).emit()

    def _address_(self, body: Node | None) -> None:
        assert self._talk_ is not None
        if self._parting_ is not None:
            self._parting_.close()
        self._talk_.listener = body
        self._parting_ = None if body is None else PartingWatch(body, self._listener_went_)

    def _listener_went_(self) -> None:
        """Another player takes over, if there is one."""
        if self._talk_ is not None and self._tree_ is not None:
            players = filter(is_living, self._tree_.get_nodes_in_group("player"))
            others = [each for each in players if each is not self._talk_.listener]
            if others:
                self._address_(others[0])
            else:
                self.stop()

    def _actor_(self, name: str | None) -> Any:
        path = self.actors.get(name or "")
        return self.get_node_or_null(path) if path else None

    def _show_talking_(self, speaker: str | None) -> None:
        if speaker == self._talking_:
            return
        before, self._talking_ = self._talking_, speaker
        for actor, talks in ((self._actor_(before), False), (self._actor_(speaker), True)):
            if casting.can_talk(actor):
                actor.play("talk" if talks else "idle")
            elif isinstance(actor, Animator) and actor.get_parameters().get("talking") == "bool":
                actor.set_parameter("talking", talks)

    def _box_centre_(self, box: DialogueBox, listener: Node | None) -> Vec2:
        def in_box(node: Node2D) -> Vec2:
            on_screen = node.get_canvas_transform().xform(node.global_position)
            frame = box.get_canvas_transform() @ box.global_transform
            return frame.affine_inverse().xform(on_screen)

        if self.box_position is BoxPosition.HERE:
            return in_box(self) + self.box_offset
        if self._side_ is None:
            subject = listener or self.get_tree().get_first_node_in_group("player")
            is_low = isinstance(subject, Node2D) and in_box(subject).y > box.size.y * 0.55
            self._side_ = 0.0 if is_low else 1.0
        shares = {BoxPosition.TOP: 0.0, BoxPosition.CENTER: 0.5, BoxPosition.BOTTOM: 1.0}
        return box.size * (0.5, shares.get(self.box_position, self._side_)) + self.box_offset
