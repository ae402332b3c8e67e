"""`InputHub`: the queue that feeds the named actions, one tick at a time."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from framework.core.controls import MAX_PLAYERS
from framework.core.errors import RaytreeError
from framework.core.service import Service
from framework.core.vector import Vec2
from framework.input.bindings import Bindings, is_for_menus
from framework.input.events import FULL_SCREEN, TEXT, InputEvent, Notice, unknown_action
from framework.input.polling import Input, MouseMode
from framework.input.recording import Change, Recording, check_text
from framework.scene.loading import current_project

if TYPE_CHECKING:
    from framework.core.tree import SceneTree
    from framework.input.claims import Claims
    from framework.input.input_map import InputMap

_ECHO_DELAY, _ECHO_GAP = 0.4, 0.05  # seconds
_ECHOING = frozenset(
    f"ui_{name}"
    for name in (
        *("left", "right", "up", "down", "page_up", "page_down"),
        *("focus_next", "focus_prev", "text_backspace", "text_delete"),
    )
)


class InputHub(Service):
    """Takes changes from devices, tests and replays, and lets them in at the start of a tick."""

    order = -100

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.bindings = Bindings(current_project().settings.input)
        self.everyone = Input(self, None)
        self.players: dict[int, Input] = {}
        self.pointer = self.pointer_before = Vec2.ZERO  # in this tick, and the last
        self.mouse_mode: MouseMode = "visible"
        self.recording: Recording | None = None
        # Each sees every event before the game does, and swallows it by returning True.
        self.filters: list[Callable[[InputEvent], object]] = []
        self.typing = False  # while true, printable keys give text and no actions
        self.copied = ""  # the clipboard, where there is no window
        self.claims: Claims | None = None
        self._queue: list[Change] = []
        self._fed: list[Change] = []  # since the last tick began
        self._down: dict[tuple[str, int], int] = {}  # when each held action was pressed
        self._hidden: set[tuple[str, int]] = set()  # held, but swallowed or consumed
        self._next_pointer = self.pointer
        self._replay_events: list[tuple[int, str, float | str, int]] = []
        self._replay_pointer: list[tuple[int, float, float]] = []

    @cached_property
    def input_map(self) -> InputMap:
        """It reads the user's settings, so it waits for the first key or prompt."""
        from framework.input.input_map import InputMap

        return self.tree.service(InputMap)

    def ticks_held(self, action: str, player: int) -> int:
        """Counting this one; or 0 if the game does not see the action held."""
        since = None if (action, player) in self._hidden else self._down.get((action, player))
        return 0 if since is None else self.tree.tick - since + 1

    def add_view(self, player: int) -> Input:
        if player not in range(MAX_PLAYERS):
            raise RaytreeError(
                f"there is no player {player}; they count from 0 to {MAX_PLAYERS - 1}"
            )
        self.players[player] = Input(self, player)
        return self.players[player]

    def check_action(self, action: str) -> None:
        if action not in self.bindings.actions:
            raise unknown_action(action, self.bindings.actions)

    def enqueue(self, action: str, value: float | str, player: int) -> None:
        """Queue an action's new strength, or else some text or a notice."""
        self.everyone.for_player(player)
        if isinstance(value, str) or action == TEXT:
            check_text(action, value)
        else:
            self.check_action(action)
            if not 0 <= value <= 1:
                raise ValueError(f"a strength is from 0 to 1, not {value}")
            value = float(value)
        self._queue.append((action, value, player))

    def feed(self, action: str, value: float | str, player: int) -> None:
        """A change from outside the game, which a recording therefore has to hold."""
        self.enqueue(action, value, player)
        self._fed.append((action, value, player))

    def feed_pointer(self, x: float, y: float) -> None:
        self._next_pointer = Vec2(x + 0.0, y + 0.0)

    def copy(self, text: str) -> None:
        """Put text on the clipboard. A replay leaves the system's alone."""
        self.copied = text
        if self.tree.has_window and not self._replay_events:
            from framework.platform.raw_input import RawInput

            RawInput.set_clipboard(text)

    def replay(self, recording: Recording) -> None:
        """Feed a recording, with its tick 0 as the next tick."""
        now = self.tree.tick
        self._replay_events = [(now + t, a, s, p) for t, a, s, p in reversed(recording.events)]
        self._replay_pointer = [(now + t, x, y) for t, x, y in reversed(recording.pointer)]

    def take_over(self, old: InputHub) -> None:
        """Go on from the tree that this one replaces. Nothing counts as newly pressed."""
        for player, seat in (old.bindings.seats or {}).items():
            self.everyone.players._notice_(Notice.JOIN, seat, player)
        actions = self.bindings.actions  # some may be gone from the project
        for (action, player), since in old._down.items():
            if action in actions:
                self.everyone.for_player(player)
                self._down[action, player] = min(since, self.tree.tick - 1)
                self._show(action, old.players[player]._strengths[action], player, flips=False)
        self._hidden |= old._hidden & self._down.keys()
        for action, value, player in old._queue:
            if isinstance(value, str) or action in actions:
                self.enqueue(action, value, player)
        self._replay_events = [
            (tick, action, value, player)
            for tick, action, value, player in old._replay_events
            if isinstance(value, str) or action in actions
        ]
        self._replay_pointer = old._replay_pointer.copy()
        self.pointer = self.pointer_before = old.pointer
        self._next_pointer = old._next_pointer

    def begin_tick(self) -> None:
        tick = self.tree.tick
        while self._replay_events and self._replay_events[-1][0] <= tick:
            self.feed(*self._replay_events.pop()[1:])
        while self._replay_pointer and self._replay_pointer[-1][0] <= tick:
            self.feed_pointer(*self._replay_pointer.pop()[1:])
        if self.recording is not None:
            self._record(self.recording, tick)
        self._fed.clear()
        self.pointer_before, self.pointer = self.pointer, self._next_pointer
        if self.everyone._pressed or self.everyone._released:
            for view in (self.everyone, *self.players.values()):
                view._pressed.clear()
                view._released.clear()
        if self._queue or self._down:
            self._deliver(self._admit() + self._echoes())

    def _record(self, recording: Recording, tick: int) -> None:
        recording.ticks = tick + 1
        recording.events += [(tick, *change) for change in self._fed]
        if self._next_pointer != self.pointer:
            recording.pointer.append((tick, *self._next_pointer))

    def _event(
        self, action: str, strength: float, player: int, text: str = "", echo: bool = False
    ) -> InputEvent:
        return InputEvent(action, strength, player, self.pointer, self.bindings.actions, text, echo)

    def _admit(self) -> list[tuple[InputEvent, bool]]:
        """Apply the queue, and give each event with whether the game may see it.

        What follows a press waits a tick, so every tap lasts for one. Text keeps its place among
        the editing keys.
        """
        queue, self._queue = self._queue, []
        events, held_back, editing_waits = [], set(), False
        for change in queue:
            action, value, player = change
            key, pressed_at = (action, player), self._down.get((action, player))
            flips = not isinstance(value, str) and (value > 0) != (pressed_at is not None)
            is_editing = action.startswith("ui_")
            if (
                key in held_back
                or (flips and pressed_at == self.tree.tick)
                or (editing_waits and is_editing)
            ):
                held_back.add(key)
                editing_waits |= is_editing and bool(value)
                self._queue.append(change)
            elif action == TEXT:
                events.append((self._event(TEXT, 1.0, player, text=str(value)), True))
            elif isinstance(value, str):
                self._tell(action, value, player)
            else:
                if seen := key not in self._hidden:
                    self._show(action, value, player, flips)
                if flips:
                    events.append((self._event(action, value, player), seen))
                    if value:
                        self._down[key] = self.tree.tick
                    else:
                        del self._down[key]
                        self._hidden.discard(key)
        return events

    def _tell(self, notice: str, value: str, player: int) -> None:
        if notice == Notice.SCREEN:
            self.tree.settings.set(FULL_SCREEN, value == "full")
        elif notice in (Notice.DEVICE, Notice.CONTROL, Notice.CAP):
            self.input_map._notice_(notice, value, player)
        else:
            self.everyone.players._notice_(notice, value, player)

    def _show(self, action: str, strength: float, player: int, flips: bool) -> None:
        view = self.players[player]
        view._strengths[action] = strength
        strongest = max(each._strengths[action] for each in self.players.values())
        self.everyone._strengths[action] = strongest
        if flips:
            for each in (view, self.everyone):
                (each._pressed if strength else each._released).add(action)
            if strength:
                view._buffered_at[action] = self.tree.tick

    def _hide(self, action: str, player: int) -> None:
        """Take back a press of this tick, and keep the action from the game until its release."""
        self._hidden.add((action, player))
        self._show(action, 0.0, player, flips=False)
        self.players[player]._pressed.discard(action)
        self.players[player]._buffered_at.pop(action, None)
        if not any(action in view._pressed for view in self.players.values()):
            self.everyone._pressed.discard(action)

    def _echoes(self) -> list[tuple[InputEvent, bool]]:
        """Repeats go by ticks, so that pads have them too and a recording needs none."""
        events, rate = [], self.tree.tick_rate
        for key, pressed_at in self._down.items():
            if key[0] in _ECHOING:
                late = self.tree.tick - pressed_at - max(round(_ECHO_DELAY * rate), 1)
                if late >= 0 and late % max(round(_ECHO_GAP * rate), 1) == 0:
                    event = self._event(key[0], 1.0, key[1], echo=True)
                    events.append((event, key not in self._hidden))
        return events

    def _deliver(self, events: list[tuple[InputEvent, bool]]) -> None:
        swallowed = self._filter([event for event, _ in events]) if self.filters else ()
        if self.claims is not None:
            self._offer(self.claims, [event for event, _ in events])
        for place, (event, seen) in enumerate(events):
            if seen and place not in swallowed and not self._is_hidden_press(event):
                self._dispatch(event)

    def _filter(self, events: list[InputEvent]) -> set[int]:
        """Show events to the filters, menus' actions first. Gives the places of swallowed ones."""
        swallowed = set()
        for place in sorted(range(len(events)), key=lambda at: not is_for_menus(events[at].action)):
            event = events[place]
            if self._is_hidden_press(event):
                continue
            if any(each(event) is True for each in self.filters.copy()):
                swallowed.add(place)
                if _is_press(event):
                    for key in self.input_map.bindings.companions(event.action, event.player):
                        if self._down.get(key) == self.tree.tick:
                            self._hide(*key)
        return swallowed

    def _offer(self, claims: Claims, events: list[InputEvent]) -> None:
        for event in events:
            if event.is_released():
                claims.release(event)
            elif _is_press(event) and not self._is_hidden_press(event) and claims.press(event):
                self._hide(event.action, event.player)

    def _is_hidden_press(self, event: InputEvent) -> bool:
        return _is_press(event) and (event.action, event.player) in self._hidden

    def _dispatch(self, event: InputEvent) -> None:
        root = self.tree.root
        root._input_handled_ = False
        for call in reversed(self.tree._passes_["handle_input"].calls()):
            call(event)
            if root._input_handled_:
                break


def _is_press(event: InputEvent) -> bool:
    return event.strength > 0 and not (event.echo or event.text)
