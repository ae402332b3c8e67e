"""`InputMap`: the bindings as they are now, changing them, and showing them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core.controls import check_control, split_action
from framework.core.errors import RaytreeError, warn
from framework.core.properties import Choice, choose, member
from framework.core.service import Service
from framework.core.signal import Signal
from framework.input.actions import InputHub
from framework.input.bindings import KEYBOARD, PAD, action_problems, device_of, is_for_menus
from framework.input.events import Notice
from framework.input.labels import UNBOUND, label_of
from framework.storage.user_settings import UserSettings

if TYPE_CHECKING:
    from framework.core.tree import SceneTree

_SETTING = "bindings"
PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")
_DEVICES = {KEYBOARD: KEYBOARD, PAD: PAD}
_CANCEL, _CANCEL_UNLESS_WANTED = "key:escape", ("pad:b", "mouse:left")


class OnConflict(Choice):
    """What binding does with a control that another action has."""

    SHARE = 0  # both have it, and the conflict is shown
    SWAP = 1  # the other action gets the control that was replaced
    REFUSE = 2


class Request(NamedTuple):
    """What `listen` is waiting for."""

    action: str
    player: int
    device: str | None
    position: int
    on_conflict: OnConflict
    until_tick: float


class InputMap(Service):
    """As `input.map`. Changes are kept in the user's settings."""

    changed = Signal()  # a binding, a device in use or the keyboard's layout
    listened = Signal(str, list)  # the control, or "" if cancelled; and its conflicts

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self._hub = tree.service(InputHub)
        self.bindings = self._hub.bindings
        self.request: Request | None = None
        self._printed: dict[str, str] = {}
        self._in_use: dict[int | None, str] = {}
        self._settings = UserSettings.of(tree)
        self._settings.changed.connect(self._setting_changed)
        self._setting_changed(_SETTING)

    # Looking up

    def get_actions(self) -> list[str]:
        return list(self.bindings.actions)

    def has_action(self, action: str) -> bool:
        return action in self.bindings.actions

    def get_device(self, player: int | None = None) -> str:
        """What that player, or else anyone, used last: "keyboard" or "pad"."""
        if player is not None and player in (seats := self.bindings.seats or {}):
            return PAD if seats[player] == PAD else KEYBOARD
        return self._in_use.get(player, KEYBOARD)

    def get_controls(self, action: str, player: int = 0, device: str | None = None) -> list[str]:
        """Such as `["key:space", "pad:a"]`. The mouse counts as part of the keyboard."""
        self._hub.everyone.for_player(player)
        self._hub.check_action(action)
        devices = [choose(_DEVICES, device)] if device else _DEVICES
        return [c for each in devices for c in self.bindings.controls(action, player, each)]

    def get_conflicts(self, action: str, control: str, player: int = 0) -> list[tuple[str, int]]:
        """The other actions that a control drives, each with its player. Menus are apart."""
        bindings = self.bindings
        on_pad = device_of(control) == PAD
        targets = bindings.pad_targets(control, player) if on_pad else bindings.key_targets(control)
        others = (each for each in targets if each != (action, player))
        return [each for each in others if is_for_menus(each[0]) == is_for_menus(action)]

    def get_label(self, control: str) -> str:
        """What is printed on it."""
        return label_of(control, self._printed)

    def get_prompt(self, action: str, player: int | None = None) -> str:
        """The label of an action's first control, on the device in use if it has one there."""
        controls = self.get_controls(action, player or 0, self.get_device(player))
        controls = controls or self.get_controls(action, player or 0)
        return self.tree.root.tr(self.get_label(controls[0]) if controls else UNBOUND)

    def format(self, text: str, player: int | None = None) -> str:
        """Text with each `{action}` or `{action@player}` as its prompt. `{{` is a brace."""

        def fill(found: re.Match[str]) -> str:
            if found[1] is None:
                return found[0][0]
            action, named = split_action(found[1])
            return self.get_prompt(action, player if named is None else named)

        return PLACEHOLDER.sub(fill, text)

    # Changing

    def set_controls(
        self, action: str, controls: Sequence[str], player: int = 0, device: str | None = None
    ) -> None:
        """Replace an action's controls on one device, or else on both."""
        self.get_controls(action, player, device)
        controls = list(dict.fromkeys(map(check_control, controls)))
        saved = self._saved()
        if device and (odd := [each for each in controls if device_of(each) != device]):
            raise RaytreeError(f'"{odd[0]}" is not on the {device}')
        for each in [device] if device else _DEVICES:
            chosen = [control for control in controls if device_of(control) == each]
            if (profile := self.bindings.profile(player, each)) is not None:
                saved[f"{action}@{profile}:{each}"] = chosen
            elif chosen:
                raise RaytreeError(f"player {player} has no part of the keyboard")
        self._store(saved)

    def bind(
        self,
        action: str,
        control: str,
        player: int = 0,
        index: int = 0,
        on_conflict: OnConflict | str = OnConflict.SHARE,
    ) -> list[tuple[str, int]]:
        """Put a control in place of that device's `index`th. Returns the conflicts that it met."""
        device, policy = device_of(check_control(control)), member(OnConflict, on_conflict)
        controls = self.get_controls(action, player, device)
        conflicts = self.get_conflicts(action, control, player)
        if conflicts and policy is OnConflict.REFUSE:
            return conflicts
        replaced = controls[index : index + 1]
        if policy is OnConflict.SWAP:
            for other, whose in conflicts:
                theirs = _swapped(self.get_controls(other, whose, device), control, replaced)
                self.set_controls(other, theirs, whose, device)
        before, after = controls[:index], controls[index + 1 :]
        mine = [*_swapped(before, control, replaced), control, *_swapped(after, control, replaced)]
        self.set_controls(action, mine, player, device)
        return conflicts

    def reset(self, action: str | None = None, player: int | None = None) -> None:
        """Go back to the game's own bindings: for one action or all, and one player or all."""
        if action is not None:
            self._hub.check_action(action)
        saved = self._saved()
        for entry in list(saved):
            name, _, device = entry.rpartition(":")
            whose = "" if player is None else self.bindings.profile(player, device)
            if action in (None, name.partition("@")[0]):
                if player is None or name.endswith(f"@{whose}"):
                    del saved[entry]
        self._store(saved)

    def listen(
        self,
        action: str,
        player: int = 0,
        device: str | None = None,
        index: int = 0,
        on_conflict: OnConflict | str = OnConflict.SHARE,
        timeout: float = 5.0,
    ) -> None:
        """Bind the next control that the player presses, and emit `listened`.

        Escape cancels, and so do `timeout` seconds, unless that is 0.
        """
        self.get_controls(action, player, device)
        self.cancel()
        until = self.tree.tick + timeout * self.tree.tick_rate if timeout else float("inf")
        self.request = Request(
            action, player, device, index, member(OnConflict, on_conflict), until
        )

    def cancel(self) -> None:
        """Stop listening."""
        if self.request is not None:
            self.request = None
            self.listened.emit("", [])

    def end_tick(self, dt: float) -> None:
        if self.request is not None and self.tree.tick >= self.request.until_tick:
            self.cancel()

    def _notice_(self, notice: str, value: str, player: int) -> None:
        if notice == Notice.CONTROL:
            self._hear(value)
            return
        if notice == Notice.DEVICE:
            self._in_use[player] = self._in_use[None] = value
        else:
            control, _, cap = value.partition(" ")
            self._printed[control] = cap
        self.changed.emit()

    def _would_end_request_(self, control: str) -> bool:
        request = self.request
        return request is not None and (
            self._fits(request, control) or control in (_CANCEL, *_CANCEL_UNLESS_WANTED)
        )

    def _fits(self, request: Request, control: str) -> bool:
        device = device_of(control)
        has_device = self.bindings.profile(request.player, device) is not None
        return has_device and request.device in (None, device) and control != _CANCEL

    def _hear(self, control: str) -> None:
        if (request := self.request) is not None and self._fits(request, control):
            self.request = None
            conflicts = self.bind(
                request.action, control, request.player, request.position, request.on_conflict
            )
            self.listened.emit(control, conflicts)
        elif self._would_end_request_(control):
            self.cancel()

    def _changed_(self) -> None:
        self.bindings.forget_tables()
        self.changed.emit()

    def _saved(self) -> dict[str, Any]:
        return self._settings.get(_SETTING, {})

    def _store(self, saved: dict[str, Any]) -> None:
        self._settings.set(_SETTING, saved)
        self._settings._flush_()

    def _setting_changed(self, key: str) -> None:
        """Entries for actions that the game no longer has are kept, and do nothing."""
        if key != _SETTING:
            return
        self.bindings.chosen = {}
        for entry, controls in self._saved().items():
            name, _, device = entry.rpartition(":")
            try:
                action, profile = split_action(name)
                if profile is None or not isinstance(controls, list):
                    raise ValueError('expected an entry such as "jump@0:keyboard": ["key:k"]')
                where = action, profile, choose(_DEVICES, device)
                self.bindings.chosen[where] = list(map(check_control, controls))
            except ValueError as error:
                warn(f'the saved binding "{entry}" is passed over: {error}')
        self._changed_()


def placeholder_problems(subject: str, text: str) -> Iterator[str]:
    """What `check` has to say of the `{action}`s in some text."""
    for found in PLACEHOLDER.finditer(text):
        try:
            if found[1] is not None:
                yield from action_problems(subject, split_action(found[1])[0])
        except ValueError as error:
            yield f"{subject}: {error}"


def _swapped(controls: list[str], old: str, new: list[str]) -> list[str]:
    return [each for control in controls for each in (new if control == old else [control])]
