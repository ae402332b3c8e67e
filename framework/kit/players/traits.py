"""What the kit asks of a player, who may be any node in the group `player`."""

from __future__ import annotations

from typing import Any

from framework.core.color import Color
from framework.core.node import Node
from framework.kit.players.living import is_living


def number_of(player: Node) -> int:
    return player.input.player or 0


def facing_of(player: Node) -> int:
    return -1 if getattr(player, "facing", 1) < 0 else 1


def color_of(player: Any) -> Color:
    """White for a body that has no `PlayerColor`."""
    color = getattr(getattr(player, "color", None), "color", None)
    return color if isinstance(color, Color) else Color.WHITE


def is_playing(body: Node) -> bool:
    """Whether it is a player who is alive, in the tree, and not paused."""
    return is_living(body) and body.can_process()
