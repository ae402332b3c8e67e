"""What a player holds down in one tick, as the bits of a number."""

from __future__ import annotations

from functools import cache

from framework.kit.players.buttons import means_dodge
from framework.kit.players.movement import PlayerControls

ACTIONS = (
    *("move_left", "move_right", "move_up", "move_down"),
    *("jump", "dash", "grapple", "interact", "attack", "ui_accept"),
)
LEFT, RIGHT, UP, DOWN, JUMP, DASH, GRAPPLE, INTERACT, ATTACK, ACCEPT = (
    1 << place for place in range(len(ACTIONS))
)


def toward(dx: float) -> int:
    return RIGHT if dx > 0 else LEFT


@cache
def controls_of(keys: int, before: int, can_dash: bool, can_dodge: bool) -> PlayerControls:
    """What the player node makes of these keys, a tick after it had those `before`."""
    pressed = keys & ~before
    dodges = bool(pressed & DASH) and means_dodge(bool(keys & DOWN), can_dash, can_dodge)
    return PlayerControls(
        float(bool(keys & RIGHT) - bool(keys & LEFT)),
        bool(pressed & JUMP),
        bool(keys & JUMP),
        bool(keys & DOWN),
        bool(keys & UP),
        bool(pressed & DASH) and not dodges,
        dodges,
        bool(keys & DASH),
        bool(keys & GRAPPLE),
    )
