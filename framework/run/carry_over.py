"""What a reloaded game takes from the one that it replaces."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from typing import Any

from framework.core.node2d import Node2D
from framework.core.tree import SceneTree
from framework.graphics.cameras.view import Cameras

_MOTION = ("velocity", "linear_velocity", "angular_velocity", "facing", "_state_")
_SAME_AIM = 24  # pixels; more than a player goes in a tick


def carry_players(old: SceneTree, new: SceneTree) -> None:
    """Put each player where the one with that number was, moving as it did."""
    before = _players(old)
    for key, player in _players(new).items():
        if (was := before.get(key)) is not None and was.global_position.is_finite():
            player.global_position = was.global_position
            for name in _MOTION:
                with suppress(AttributeError):  # it has none, or works it out from the others
                    if type(getattr(player, name)) is type(value := getattr(was, name)):
                        setattr(player, name, value)
            player.reset_physics_interpolation()


def _players(tree: SceneTree) -> dict[tuple[int, int], Node2D]:
    """The group `player` and the bodies with a `player` number: by that, and then by order."""
    found: dict[tuple[int, int], Node2D] = {}
    counts: Counter[int] = Counter()
    for node in tree.root._branch_():
        if "player" in node._groups_ or (hasattr(node, "player") and hasattr(node, "velocity")):
            number: Any = getattr(node, "player", 0)
            if isinstance(node, Node2D) and (isinstance(number, int) or "player" in node._groups_):
                number = number if isinstance(number, int) else 0
                found[number, counts[number]] = node
                counts[number] += 1
    return found


def carry_camera(old: SceneTree, new: SceneTree) -> None:
    """After a tick, which has cut to the players: keep the lag of a camera that aims as before."""
    was, cameras = Cameras.of(old).current, Cameras.of(new)
    if was is None or (camera := cameras.current) is None or was._centre_ is None:
        return
    own = camera._anchor_, camera._lead_
    camera._anchor_, camera._lead_ = was._anchor_, was._lead_
    if camera.get_target_position().distance_to(was.get_target_position()) < _SAME_AIM:
        camera._centre_ = was._centre_
        cameras.end_tick(new.dt)
        new.root._canvas_transform_before_ = new.root.canvas_transform
    else:
        camera._anchor_, camera._lead_ = own
