"""How dialogue takes the players' buttons, and keeps them still."""

from __future__ import annotations

from framework.core.multi_bool import MultiBool
from framework.core.node import Node
from framework.input.bindings import is_for_menus
from framework.input.events import InputEvent
from framework.kit.combat.vitals import Vitals

_ONWARDS = ("ui_accept", "jump", "interact", "attack", "click")
_STEPS = {"ui_up": -1, "move_up": -1, "ui_down": 1, "move_down": 1}
_NEVER_TAKEN = ("pause", "leave")
_GATES = ("may_move", "may_jump", "may_turn", "may_attack")
_RUSH_AFTER = 0.5  # seconds of holding a button


class Buttons:
    """What has been pressed for the dialogue in this tick. One key may be several actions."""

    def __init__(self) -> None:
        self.onwards = self.clicked = False
        self.step = 0
        self._held: dict[tuple[str, int], float] = {}  # for how long

    @property
    def is_rushing(self) -> bool:
        return any(seconds >= _RUSH_AFTER for seconds in self._held.values())

    def take(self, event: InputEvent) -> bool:
        """Note a press while the players are held, and say whether the game must not see it."""
        action = event.action
        if action in _STEPS:
            self.step = _STEPS[action]
            return False
        if action in _ONWARDS:
            self.clicked |= action == "click"
            self.onwards |= action != "click"
            self._held[action, event.player] = 0.0
            return True
        # Directions get through, so that one which is held as the box closes works at once.
        return not (is_for_menus(action) or action.startswith("move_") or action in _NEVER_TAKEN)

    def release(self, event: InputEvent) -> None:
        self._held.pop((event.action, event.player), None)

    def stop_rushing(self) -> None:
        self._held.clear()

    def end_tick(self, dt: float) -> None:
        self.onwards, self.clicked, self.step = False, False, 0
        for key in self._held:
            self._held[key] += dt


class Hold:
    """Denies the players their movement, and lifts just those denials again."""

    def __init__(self) -> None:
        self._denied: list[MultiBool] = []

    def set(self, players: list[Node], protected: bool) -> None:
        gates = [getattr(body, name, None) for body in players for name in _GATES]
        if protected:
            gates += [vitals.may_be_hurt for vitals in map(Vitals.of, players) if vitals]
        before, self._denied = self._denied, [gate for gate in gates if gate is not None]
        for gate in self._denied:
            if gate not in before:
                gate.deny(self)
        for gate in before:
            if gate not in self._denied:
                gate.undo(self)
