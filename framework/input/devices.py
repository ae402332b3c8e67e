"""Turning keys, buttons and sticks into actions."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from framework.core.controls import is_printable
from framework.input.bindings import KEYBOARD, PAD, RIGHT_HALF, Target, first_free, is_for_menus
from framework.input.events import TEXT, Notice
from framework.input.labels import label_of

if TYPE_CHECKING:
    from framework.input.actions import InputHub
    from framework.input.input_map import Request

DEAD_ZONE = 0.2
_FIRM = 0.5  # how far a stick must go to join, be bound, or count as the device in use
_MODIFIER_KEYS = {
    f"key:{side}_{key}": "control" if key == "super" else key  # Cmd, on a Mac
    for side in ("left", "right")
    for key in ("control", "super", "alt", "shift")
}

Source = tuple[str, int | None]  # a control, and the slot of its pad


class Devices:
    """Keeps what is held on every device, and feeds a hub the actions that this adds up to."""

    def __init__(self, hub: InputHub, clipboard: Callable[[], str] | None = None) -> None:
        self._hub, self._clipboard = hub, clipboard
        self._values: dict[Source, float] = {}  # of all that is held
        self._targets: dict[Source, list[Target]] = {}  # as they were when it went down
        self._held: dict[Target, dict[Source, float]] = {}
        self._printed: dict[str, str] = {}
        self._pads: dict[int, str] = {}  # the model in each slot
        self._pad_players: dict[int, int] = {}  # by the pad's slot
        self._lost: dict[int, tuple[str, int]] = {}  # the model and slot that a player last had
        self._in_use: dict[int | None, str] = {}
        self._joining: dict[int, str] = {}  # seats asked for since the last tick
        self._synced_at = -1
        self._had_seats = False
        self._last_pad: int | None = None  # the slot of the latest press on any pad
        self._asked_to_pause_at: int | None = None
        self._answered: Request | None = None  # it ends only with the next tick

    def switch_to(self, hub: InputHub) -> None:
        """Feed another tree, which has been told what is held. The pads keep their players."""
        self._hub, self._printed, self._synced_at = hub, {}, -1
        for targets in self._targets.values():
            targets[:] = [each for each in targets if each[0] in hub.bindings.actions]

    def control_changed(self, control: str, value: float, slot: int | None = None) -> None:
        """A key or button went up or down, or part of the pad in `slot` moved."""
        self._sync()
        source = control, slot
        before = self._values.pop(source, 0.0)
        if value:
            self._values[source] = value
            if not before:
                self._targets[source] = [] if self._is_asked(slot) else self._look_up(control, slot)
            if before < _FIRM <= value and self._intercept(control, slot):
                self._drive(source, 0.0)
        self._drive(source, value)

    def text_typed(self, text: str) -> None:
        if self._hub.typing and text:
            self._hub.feed(TEXT, text, self._hub.bindings.keyboard_player())

    def layout_seen(self, caps: Mapping[str, str]) -> None:
        """Take what is printed on the keys."""
        for control, cap in caps.items():
            label = cap.upper() if len(cap.upper()) == len(cap) else cap
            if label.isprintable() and label != label_of(control, self._printed):
                self._printed[control] = label
                self._hub.feed(Notice.CAP, f"{control} {label}", 0)

    def pads_polled(
        self, pads: Mapping[int, Mapping[str, float]], model_in: Callable[[int], str] = lambda _: ""
    ) -> None:
        """Take the state of every connected pad, by its slot."""
        self._sync()
        for slot in [slot for slot in self._pads if slot not in pads]:
            self._unplug(slot)
        for slot, raw in pads.items():
            if slot not in self._pads:
                self._plug(slot, model_in(slot))
            for control, travel in raw.items():
                value = _past_dead_zone(travel) if travel else 0.0
                if value != self._values.get((control, slot), 0.0):
                    self.control_changed(control, value, slot)

    def pad_changed(self, slot: int, control: str, value: float) -> None:
        """Move one control, of a pad that is plugged in if need be."""
        self._sync()
        if slot not in self._pads:
            self._plug(slot, "")
        self.control_changed(control, value, slot)

    def _drive(self, source: Source, value: float) -> None:
        for target in self._targets.get(source, ()) if value else self._targets.pop(source, ()):
            held = self._held.setdefault(target, {})
            before = max(held.values(), default=0.0)
            held[source] = value
            if (strength := max(held.values())) != before:
                self._hub.feed(target[0], strength, target[1])

    def _look_up(self, control: str, slot: int | None) -> list[Target]:
        bindings = self._hub.input_map.bindings
        if slot is not None:
            return bindings.pad_targets(control, self._pad_players.get(slot))
        targets, shortcut = bindings.key_targets(control), self._shortcut(control)
        if self._hub.typing and is_printable(control):
            targets = []
            if shortcut == "key:control+v":
                self.text_typed(self._clipboard() if self._clipboard else self._hub.copied)
            elif shortcut.startswith("key:shift+"):
                return []
        elif self._hub.typing and control in _MODIFIER_KEYS:
            targets = [each for each in targets if is_for_menus(each[0])]
        if instead := bindings.key_targets(shortcut):
            # Whoever crouches with Ctrl must still be able to walk with A.
            return instead + [each for each in targets if not is_for_menus(each[0])]
        return targets

    def _shortcut(self, control: str) -> str:
        """A key with the one modifier that is held, by its printed letter; or else ""."""
        held = {_MODIFIER_KEYS[key] for key, _ in self._values if key in _MODIFIER_KEYS}
        if len(held) != 1 or not control.startswith("key:"):
            return ""
        cap, name = self._printed.get(control, ""), control.removeprefix("key:")
        if cap.isascii() and (cap.isalpha() or (cap and len(name) == 1 and name.isalpha())):
            name = cap.lower()
        return f"key:{held.pop()}+{name}"

    def _is_asked(self, slot: int | None) -> bool:
        """Whether "press a key" is waiting for this device, which meanwhile does nothing else."""
        request = self._hub.input_map.request
        if request is None or request is self._answered:
            return False
        return slot is None or self._pad_players.get(slot) == request.player

    def _intercept(self, control: str, slot: int | None) -> bool:
        """Deal with a firm press that is being waited for, and say whether it was."""
        player = None if slot is None else self._pad_players.get(slot)
        self._last_pad = self._last_pad if slot is None else slot
        if self._is_asked(slot):
            self._hub.feed(Notice.CONTROL, control, player or 0)
            if self._hub.input_map._would_end_request_(control):
                self._answered = self._hub.input_map.request
            return True
        if self._hub.bindings.seats is not None and player is None and self._join(control, slot):
            return True
        targets = self._targets.get((control, slot), ())
        for each in dict.fromkeys(player for _, player in targets):
            self._note_in_use(each, KEYBOARD if slot is None else PAD)
        return False

    def _note_in_use(self, player: int, device: str) -> None:
        for key in (player, None):
            if device != (self._in_use.get(key) or self._hub.input_map.get_device(key)):
                self._in_use[player] = self._in_use[None] = device
                self._hub.feed(Notice.DEVICE, device, player)

    # Who has which device

    def _seats(self) -> dict[int, str]:
        return (self._hub.bindings.seats or {}) | self._joining

    def _sync(self) -> None:
        """Catch up with who has joined and left, which ticks decide."""
        if self._synced_at == self._hub.tree.tick:
            return
        self._synced_at, self._joining, self._in_use = self._hub.tree.tick, {}, {}
        seats = self._hub.bindings.seats
        if self._had_seats != (seats is not None):
            self._had_seats, self._lost, self._pad_players = seats is not None, {}, {}
            for slot, model in self._pads.items():
                self._plug(slot, model)
            # Whoever has chosen "play" with a pad should not have to claim it afterwards.
            waiting = [player for player, seat in (seats or {}).items() if seat == PAD]
            if waiting and self._last_pad in self._pads:
                self._give_pad(self._last_pad, min(waiting), None)
        if seats is not None:
            self._lost = {p: pad for p, pad in self._lost.items() if seats.get(p) == PAD}
            self._pad_players = {s: p for s, p in self._pad_players.items() if seats.get(p) == PAD}
            for source, targets in list(self._targets.items()):
                if any(p not in seats and not is_for_menus(action) for action, p in targets):
                    self._drive(source, 0.0)

    def _join(self, control: str, slot: int | None) -> bool:
        lobby, bindings, seats = self._hub.everyone.players, self._hub.bindings, self._seats()
        if slot is None:
            free = [half for half in (RIGHT_HALF, KEYBOARD) if half not in seats.values()]
            seat = next((half for half in free if control in bindings.join_controls(half)), None)
            if self._hub.typing:
                return False
        else:
            seat = PAD if control in bindings.join_controls(PAD) else None
            waiting = [p for p in seats if seats[p] == PAD and p not in self._pad_players.values()]
            if seat and waiting:
                self._give_pad(slot, min(waiting), Notice.REPLUG)
                return True
        if seat is None or not lobby.accepting or len(seats) >= lobby.most_players:
            return False
        player = first_free(seats)
        self._joining[player] = seat
        if slot is not None:
            self._pad_players[slot] = player
        self._hub.feed(Notice.JOIN, seat, player)
        return True

    def _plug(self, slot: int, model: str) -> None:
        self._pads[slot] = model
        owners = [
            (was != slot, player) for player, (had, was) in self._lost.items() if had == model
        ]
        if owners:
            self._give_pad(slot, min(owners)[1], Notice.REPLUG)
        elif self._hub.bindings.seats is None:
            player = first_free(self._pad_players.values())
            self._give_pad(slot, player, Notice.REPLUG if player in self._lost else None)

    def _give_pad(self, slot: int, player: int, notice: str | None) -> None:
        self._pad_players[slot] = player
        self._lost.pop(player, None)
        if notice:
            self._hub.feed(notice, PAD, player)

    def _unplug(self, slot: int) -> None:
        for control in [control for control, on in self._values if on == slot]:
            self.control_changed(control, 0.0, slot)
        model = self._pads.pop(slot)
        if (player := self._pad_players.pop(slot, None)) is None:
            return
        self._lost[player] = model, slot
        self._hub.feed(Notice.UNPLUG, PAD, player)
        # As a tap of `pause`, the game's own pause screen answers it and a recording holds it.
        tree = self._hub.tree
        if not tree.paused and self._asked_to_pause_at != tree.tick:  # a second tap would resume
            self._asked_to_pause_at = tree.tick
            self._hub.feed("pause", 1.0, player)
            self._hub.feed("pause", 0.0, player)


def _past_dead_zone(value: float) -> float:
    """Rounded too, so that a trembling stick does not fill a recording."""
    return round(min(max(value - DEAD_ZONE, 0.0) / (1 - DEAD_ZONE), 1.0), 2)
