"""`Buttons`: a player's actions, read as controls, with none lost while the world stands still."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.kit.players.running import PlayerControls

if TYPE_CHECKING:
    from framework.input.polling import Input

_PRESSES = ("jump", "dash", "grapple", "attack", "interact")
KEPT_FOR = 1.0  # seconds of real time; a press early in a longer freeze would be a surprise


class Buttons:
    """What one player does in this tick. `pressed` has the aim of each press: 1 is down, -1 up."""

    def __init__(self) -> None:
        self.controls = PlayerControls()
        self.pressed: dict[str, int] = {}
        self.attack_held = self.defend_held = False
        self._waiting: dict[str, tuple[float, int]] = {}

    def keep(self, actions: Input, now: float) -> None:
        """Remember the presses of a tick that has no `physics_update`."""
        self._waiting |= {action: (now, aim) for action, aim in _presses(actions).items()}

    def read(self, actions: Input, now: float, can_dash: bool, can_dodge: bool) -> None:
        """`can_dodge` says whether a dodge could begin here, which decides what `dash` means."""
        pressed = self.pressed = _presses(actions)
        if self._waiting:
            for action, (then, aim) in self._waiting.items():
                if now - then <= KEPT_FOR:
                    pressed.setdefault(action, aim)
            self._waiting = {}
        held, aim = actions.is_action_pressed, _aim(actions)
        self.attack_held, self.defend_held = held("attack"), held("defend")
        dashes = "dash" in pressed
        ducks = dashes and (pressed["dash"] > 0 or self.defend_held)
        dodges = dashes and means_dodge(ducks, can_dash, can_dodge)
        aim = pressed.get("dash", aim)
        self.controls = PlayerControls(
            actions.get_axis("move_left", "move_right"),
            "jump" in pressed,
            held("jump"),
            aim > 0,
            aim < 0,
            dashes and not dodges,
            dodges,
            held("dash"),
            held("grapple") or "grapple" in pressed,
        )


def means_dodge(ducks: bool, can_dash: bool, can_dodge: bool) -> bool:
    """Whether a press of `dash` asks for a dodge. To duck is to hold down or `defend`."""
    return can_dodge and (ducks or not can_dash)


def _aim(actions: Input) -> int:
    strength = actions.get_action_strength
    return 1 if strength("move_down") > 0.5 else -1 if strength("move_up") > 0.5 else 0


def _presses(actions: Input) -> dict[str, int]:
    if not actions._pressed:
        return {}
    return {action: _aim(actions) for action in _PRESSES if actions.is_action_just_pressed(action)}
