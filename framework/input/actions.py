"""Named actions: what scripts ask about, and the queue that feeds them one tick at a time."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from framework.core.controls import MAX_PLAYERS
from framework.core.errors import RaytreeError, nearest
from framework.core.service import Service
from framework.core.vector import Vec2
from framework.input.bindings import Bindings
from framework.input.recording import Recording
from framework.scene.loading import current_project

if TYPE_CHECKING:
    from framework.core.tree import SceneTree


def _unknown(action: str, known: Collection[str]) -> RaytreeError:
    match = nearest(action, known)
    hint = f'did you mean "{match}"?' if match else 'add it to "input" in project.json'
    return RaytreeError(f'there is no action "{action}"; {hint}')


class InputEvent(NamedTuple):
    """One player's press or release of one action."""

    action: str
    strength: float
    player: int
    position: Vec2  # of the pointer, in the viewport
    known_actions: Collection[str]

    def __repr__(self) -> str:
        return f"InputEvent({self.action!r}, strength={self.strength}, player={self.player})"

    def is_action(self, action: str) -> bool:
        if action not in self.known_actions:
            raise _unknown(action, self.known_actions)
        return action == self.action

    def is_pressed(self) -> bool:
        return self.strength > 0

    def is_released(self) -> bool:
        return self.strength == 0

    def is_action_pressed(self, action: str) -> bool:
        return self.is_action(action) and self.strength > 0

    def is_action_released(self, action: str) -> bool:
        return self.is_action(action) and self.strength == 0

    def get_action_strength(self, action: str) -> float:
        return self.strength if self.is_action(action) else 0.0


class _Strengths(dict[str, float]):
    def __missing__(self, action: str) -> float:
        raise _unknown(action, self)


class Input:
    """The actions of one player, or of all together, as they stand in this tick."""

    def __init__(self, hub: InputHub, player: int | None) -> None:
        self.player = player
        self._hub = hub
        self._strengths = _Strengths.fromkeys(hub.bindings.actions, 0.0)
        self._pressed: set[str] = set()
        self._released: set[str] = set()
        self._buffered_at: dict[str, int] = {}

    @staticmethod
    def of(tree: SceneTree) -> Input:
        return tree.service(InputHub).everyone

    def for_player(self, player: int) -> Input:
        return self._hub.players.get(player) or self._hub.join(player)

    def get_action_strength(self, action: str) -> float:
        """From 0 to 1. A key gives one or the other, and a stick anything between."""
        return self._strengths[action]

    def is_action_pressed(self, action: str) -> bool:
        return self._strengths[action] > 0

    def is_action_just_pressed(self, action: str) -> bool:
        """True for the one tick in which a press arrives."""
        return self._strengths[action] >= 0 and action in self._pressed

    def is_action_just_released(self, action: str) -> bool:
        return self._strengths[action] >= 0 and action in self._released

    def is_anything_pressed(self) -> bool:
        return any(self._strengths.values())

    def get_axis(self, negative: str, positive: str) -> float:
        return self._strengths[positive] - self._strengths[negative]

    def get_vector(
        self,
        negative_x: str,
        positive_x: str,
        negative_y: str,
        positive_y: str,
        deadzone: float = 0.0,
    ) -> Vec2:
        """A direction no longer than 1. Its length counts from the edge of `deadzone`."""
        x, y = self.get_axis(negative_x, positive_x), self.get_axis(negative_y, positive_y)
        way = Vec2(x, y).limit_length()
        if deadzone <= 0.0:
            return way
        beyond = way.length() - deadzone
        return (
            way.normalized() * (beyond / (1 - deadzone))
            if beyond > 0 and deadzone < 1
            else Vec2.ZERO
        )

    def take_buffered(self, action: str, within: float = 0.08) -> bool:
        """Use up a press from the last `within` seconds, and say whether there was one."""
        self.get_action_strength(action)
        tree = self._hub.tree
        oldest = tree.tick - round(within * tree.tick_rate)
        for view in self._hub.players.values() if self.player is None else (self,):
            if view._buffered_at.get(action, oldest - 1) >= oldest:
                del view._buffered_at[action]
                return True
        return False

    def get_mouse_position(self) -> Vec2:
        """The pointer, in the viewport's pixels."""
        return self._hub.pointer

    def action_press(self, action: str, strength: float = 1.0) -> None:
        """Press an action from a script. It arrives with the next tick."""
        self._hub.enqueue(action, strength, self.player or 0)

    def action_release(self, action: str) -> None:
        self._hub.enqueue(action, 0.0, self.player or 0)


class InputHub(Service):
    """Takes changes from devices, tests and replays, and lets them in at the start of a tick."""

    order = -100

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.bindings = Bindings(current_project().settings.input)
        self.everyone = Input(self, None)
        self.players: dict[int, Input] = {}
        self.pointer = Vec2.ZERO
        self.recording: Recording | None = None
        self._queue: list[tuple[str, float, int]] = []
        self._fed: list[tuple[str, float, int]] = []  # since the last tick began
        self._next_pointer = self.pointer
        self._replay_events: list[tuple[int, str, float, int]] = []
        self._replay_pointer: list[tuple[int, float, float]] = []

    def join(self, player: int) -> Input:
        if player not in range(MAX_PLAYERS):
            raise RaytreeError(
                f"there is no player {player}; they count from 0 to {MAX_PLAYERS - 1}"
            )
        self.players[player] = Input(self, player)
        return self.players[player]

    def enqueue(self, action: str, strength: float, player: int) -> None:
        self.everyone.for_player(player).get_action_strength(action)
        if not 0 <= strength <= 1:
            raise ValueError(f"a strength is from 0 to 1, not {strength}")
        self._queue.append((action, float(strength), player))

    def feed(self, action: str, strength: float, player: int) -> None:
        """A change from outside the game, which a recording therefore has to hold."""
        self.enqueue(action, strength, player)
        self._fed.append((action, strength, player))

    def feed_pointer(self, x: float, y: float) -> None:
        self._next_pointer = Vec2(x + 0.0, y + 0.0)

    def replay(self, recording: Recording) -> None:
        """Feed a recording, with its tick 0 as the next tick."""
        now = self.tree.tick
        self._replay_events = [(now + t, a, s, p) for t, a, s, p in reversed(recording.events)]
        self._replay_pointer = [(now + t, x, y) for t, x, y in reversed(recording.pointer)]

    def begin_tick(self) -> None:
        tick = self.tree.tick
        while self._replay_events and self._replay_events[-1][0] <= tick:
            self.feed(*self._replay_events.pop()[1:])
        while self._replay_pointer and self._replay_pointer[-1][0] <= tick:
            self.feed_pointer(*self._replay_pointer.pop()[1:])
        if self.recording is not None:
            self._record(self.recording, tick)
        self._fed.clear()
        self.pointer = self._next_pointer
        if self.everyone._pressed or self.everyone._released:
            for view in (self.everyone, *self.players.values()):
                view._pressed.clear()
                view._released.clear()
        if self._queue:
            for event in self._admit():
                self._dispatch(event)

    def _record(self, recording: Recording, tick: int) -> None:
        recording.ticks = tick + 1
        recording.events += [(tick, *change) for change in self._fed]
        if self._next_pointer != self.pointer:
            recording.pointer.append((tick, *self._next_pointer))

    def _admit(self) -> list[InputEvent]:
        """Apply the queue. What follows a press waits a tick, so every tap lasts for one."""
        queue, self._queue = self._queue, []
        events, held_back = [], set()
        for change in queue:
            action, strength, player = change
            view = self.players[player]
            flips = (strength > 0) != (view._strengths[action] > 0)
            if (action, player) in held_back or (flips and action in view._pressed):
                held_back.add((action, player))
                self._queue.append(change)
                continue
            view._strengths[action] = strength
            strongest = max(each._strengths[action] for each in self.players.values())
            self.everyone._strengths[action] = strongest
            if flips:
                for each in (view, self.everyone):
                    (each._pressed if strength else each._released).add(action)
                if strength:
                    view._buffered_at[action] = self.tree.tick
                events.append(InputEvent(*change, self.pointer, self.bindings.actions))
        return events

    def _dispatch(self, event: InputEvent) -> None:
        root = self.tree.root
        root._input_handled_ = False
        for call in reversed(self.tree._passes_["handle_input"].calls()):
            call(event)
            if root._input_handled_:
                break
