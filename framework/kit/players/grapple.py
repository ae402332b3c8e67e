"""`GrapplePoint`, and the rope that hangs from one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from framework.core.color import Color
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.signal import Signal
from framework.core.vector import Vec2
from framework.graphics.quads import Quad
from framework.kit.plain import is_dressed

if TYPE_CHECKING:
    from framework.kit.players.body import PlayerBody

_GROUP = "grapple_point"

_RIM, _RING, _OFF, _ROPE = (Color(code) for code in ("#20243a", "#f8d848", "#687088", "#d8b078"))


class GrapplePoint(Node2D):
    """An anchor to swing from. It may move."""

    grabbed = Signal(Node)  # with the player
    released = Signal(Node)  # with the player

    enabled: bool = watched(True, "_restyle_")  # switching it off drops whoever hangs from it

    def set_enabled(self, enabled: bool) -> None:
        """For connections."""
        self.enabled = enabled

    def _enter_(self) -> None:
        self.add_to_group(_GROUP)

    def _quads_(self) -> Sequence[Quad]:
        if is_dressed(self):
            return ()
        ring = _RING if self.enabled else _OFF
        bars = [(4, 3, _RIM), (3, 4, _RIM), (3, 2, ring), (2, 3, ring), (1, 1, _RIM)]
        return [Quad.solid(Rect2(-x, -y, 2 * x, 2 * y), color) for x, y, color in bars]


class GrappleRope(Node2D):
    """A turned and stretched child of the anchor, so that frames between ticks keep both ends."""

    def reach(self, hand: Vec2) -> None:
        end = self.get_parent().to_local(hand)
        self.rotation += end.rotated(-self.rotation).angle()  # never the long way round
        self.scale = Vec2(max(end.length(), 1.0), 1.0)

    def _quads_(self) -> Sequence[Quad]:
        return (Quad.solid(Rect2(0.0, -0.5, 1.0, 1.0), _ROPE),)


class Tether:
    """One player's hold on a `GrapplePoint`."""

    def __init__(self, player: PlayerBody, point: GrapplePoint) -> None:
        self.player, self.point, self.rope = player, point, GrappleRope("Rope")
        self.rope.z_as_relative, self.rope.z_index = False, player.z_index
        point.add_child(self.rope, force_readable_name=True)
        self.draw()
        self.rope.reset_physics_interpolation()

    def draw(self) -> None:
        if self.rope.is_inside_tree():
            hand = self.player.rope_offset * (self.player.facing, 1)
            self.rope.reach(self.player.to_global(hand))

    def cut(self) -> None:
        self.rope.queue_free()
        if not self.point._freed_:
            self.point.released.emit(self.player)


def points_by_place(near: Node) -> dict[tuple[float, float], GrapplePoint]:
    """The anchors that can be used, in the world."""
    points = near.get_tree().get_nodes_in_group(_GROUP)
    return {(*point.global_position,): point for point in points if point.enabled}
