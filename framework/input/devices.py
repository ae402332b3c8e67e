"""Turning keys, buttons and sticks into actions."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count

from framework.input.actions import InputHub

DEAD_ZONE = 0.2


class Devices:
    """Keeps what is held on every device, and feeds a hub the actions that this adds up to."""

    def __init__(self, hub: InputHub) -> None:
        self._hub = hub
        self._held: dict[tuple[str, int], dict[str, float]] = {}  # by action and player
        self._pad_players: dict[int, int] = {}  # by the pad's slot
        self._pad_values: dict[int, Mapping[str, float]] = {}
        self._asked_to_pause_at: int | None = None

    def control_changed(self, control: str, value: float, pad_player: int | None = None) -> None:
        for target in self._hub.bindings.targets(control, pad_player):
            held = self._held.setdefault(target, {})
            before = max(held.values(), default=0.0)
            held[control] = value
            if (strength := max(held.values())) != before:
                self._hub.feed(target[0], strength, target[1])

    def pads_polled(self, pads: Mapping[int, Mapping[str, float]]) -> None:
        """Take the state of every connected pad, by its slot."""
        for slot in [slot for slot in self._pad_players if slot not in pads]:
            self._unplug(slot)
        for slot, raw in pads.items():
            if slot not in self._pad_players:
                taken = self._pad_players.values()
                self._pad_players[slot] = next(player for player in count() if player not in taken)
            self._set_pad(slot, {control: _past_dead_zone(value) for control, value in raw.items()})

    def _set_pad(self, slot: int, values: Mapping[str, float]) -> None:
        before, self._pad_values[slot] = self._pad_values.get(slot, {}), values
        for control, value in values.items():
            if value != before.get(control, 0.0):
                self.control_changed(control, value, self._pad_players[slot])

    def _unplug(self, slot: int) -> None:
        self._set_pad(slot, dict.fromkeys(self._pad_values[slot], 0.0))
        del self._pad_values[slot]
        player = self._pad_players.pop(slot)
        # As a tap of `pause`, the game's own pause screen answers it and a recording holds it.
        tree = self._hub.tree
        if not tree.paused and self._asked_to_pause_at != tree.tick:  # a second tap would resume
            self._asked_to_pause_at = tree.tick
            self._hub.feed("pause", 1.0, player)
            self._hub.feed("pause", 0.0, player)


def _past_dead_zone(value: float) -> float:
    """Rounded too, so that a trembling stick does not fill a recording."""
    return round(min(max(value - DEAD_ZONE, 0.0) / (1 - DEAD_ZONE), 1.0), 2)
