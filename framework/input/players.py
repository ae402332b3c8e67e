"""`LocalPlayers`: who has joined, and with which device."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core.errors import RaytreeError
from framework.core.properties import choose
from framework.core.service import Service
from framework.core.signal import Signal
from framework.input.actions import InputHub
from framework.input.bindings import KEYBOARD, PAD, SEATS, first_free
from framework.input.events import Notice

if TYPE_CHECKING:
    from framework.core.tree import SceneTree


class LocalPlayers(Service):
    """As `input.players`. Once joining is in use, only those who have joined can play."""

    order = -90

    joined = Signal(int)  # each with the player
    left = Signal(int)
    unplugged = Signal(int)
    replugged = Signal(int)

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.most_players = 4  # up to 16
        self.leave_hold = 1.0  # seconds of holding `leave` after which a player leaves
        self._hub = tree.service(InputHub)
        self._accepting = False
        self._without_pad: set[int] = set()

    @property
    def accepting(self) -> bool:
        """Whether `join_action` on a free pad or half of the keyboard joins a new player."""
        return self._accepting

    @accepting.setter
    def accepting(self, accepting: bool) -> None:
        self._accepting = accepting
        if accepting:
            self._seat(self._seats())

    @property
    def join_action(self) -> str:
        return self._hub.bindings.join_action

    @join_action.setter
    def join_action(self, action: str) -> None:
        self._hub.check_action(action)
        self._hub.bindings.join_action = action
        self._seat(self._hub.bindings.seats)

    def get_joined(self) -> list[int]:
        return sorted(self._seats())

    def get_seat(self, player: int) -> str | None:
        """One of "keyboard", "keyboard_right" and "pad"; or None if they have not joined."""
        return self._seats().get(player)

    def is_unplugged(self, player: int) -> bool:
        return player in self._without_pad

    def join(self, seat: str = KEYBOARD, player: int | None = None) -> int:
        """Join a player, by default the first free one. The seat "pad" waits for a pad to join."""
        seats = self._seats()
        if player is None:
            player = first_free(seats)
        self._hub.everyone.for_player(player)
        if refusal := self._refusal(choose({each: each for each in SEATS}, seat), player):
            raise RaytreeError(f"player {player} cannot join: {refusal}")
        self._seat(seats | {player: seat})
        self.joined.emit(player)
        return player

    def leave(self, player: int) -> None:
        if player in (seats := self._seats()):
            self._without_pad.discard(player)
            self._seat({each: seat for each, seat in seats.items() if each != player})
            self.left.emit(player)

    def reset(self) -> None:
        """Have everyone leave, and let devices play without joining again."""
        for player in self.get_joined():
            self.leave(player)
        self._accepting = False
        self._seat(None)

    def begin_tick(self) -> None:
        for player in self._seats():
            ticks = self._hub.ticks_held("leave", player)
            if ticks and ticks >= self.leave_hold * self.tree.tick_rate:
                self.leave(player)

    def _notice_(self, notice: str, value: str, player: int) -> None:
        if notice == Notice.JOIN:
            if not self._refusal(value, player):
                self.join(value, player)
        elif notice == Notice.LEAVE:
            self.leave(player)
        elif notice == Notice.UNPLUG:
            self._without_pad.add(player)
            self.unplugged.emit(player)
        else:
            self._without_pad.discard(player)
            self.replugged.emit(player)

    def _refusal(self, seat: str, player: int) -> str | None:
        seats = self._seats()
        if player in seats:
            return "they have joined already"
        if len(seats) >= self.most_players:
            return f"most_players is {self.most_players}"
        return f'"{seat}" is taken' if seat != PAD and seat in seats.values() else None

    def _seats(self) -> dict[int, str]:
        return self._hub.bindings.seats or {}

    def _seat(self, seats: dict[int, str] | None) -> None:
        self._hub.bindings.seats = seats
        self._hub.input_map._changed_()
