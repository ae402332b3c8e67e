"""What scripts are told of a contact."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from framework.core.vector import Pair, Vec2
from framework.physics.collider import Collider, Hit
from framework.physics.geometry import TOUCH, Convex
from framework.physics.sweeper import Sweeper


class Contact(NamedTuple):
    """An impact that a rigid body has had. Everything is in the world's coordinates."""

    collider: Any  # the body or tile layer
    position: Vec2
    normal: Vec2  # from that, toward the rigid body
    speed: float  # pixels a second, at which the two closed
    impulse: float  # the momentum that it takes to stop that, and to bounce
    cell: tuple[int, int] | None  # of a tile layer


class KinematicCollision2D(NamedTuple):
    """A contact that a move made. Everything is in the world's coordinates."""

    collider: Any  # the body or tile layer; None once it has left the tree
    normal: Vec2
    position: Vec2
    travel: Vec2  # the part of the move that was made
    remainder: Vec2
    collider_velocity: Vec2
    cell: tuple[int, int] | None = None  # of a tile layer

    def get_collider(self) -> Any:
        return self.collider

    def get_normal(self) -> Vec2:
        return self.normal

    def get_position(self) -> Vec2:
        return self.position

    def get_travel(self) -> Vec2:
        return self.travel

    def get_remainder(self) -> Vec2:
        return self.remainder

    def get_collider_velocity(self) -> Vec2:
        return self.collider_velocity

    def get_angle(self, up_direction: Pair = Vec2.UP) -> float:
        return abs(self.normal.angle_to(up_direction))


def collision_of(
    hit: Hit, mover: Sweeper, at: Vec2, travel: Vec2, remainder: Vec2
) -> KinematicCollision2D:
    (point, cell), met = place_of_hit(hit, mover, at), hit.collider
    normal = Vec2(hit.nx, hit.ny)
    return KinematicCollision2D(met.node, normal, point, travel, remainder, met.velocity, cell)


def place_of_hit(hit: Hit, mover: Sweeper, at: Vec2) -> tuple[Vec2, tuple[int, int] | None]:
    """The point of contact, when the mover's origin is `at`; and the cell of a tile layer."""
    normal, solid = Vec2(hit.nx, hit.ny), hit.solid
    point = at + min((piece.furthest(*-normal) for piece in mover.pieces), key=normal.dot)
    if solid is None and hit.collider.grid is not None:  # `Mover`'s shortcut does not say which
        solid = _tile_under(hit.collider, mover, at, point)
    if solid is None:
        return point, None
    piece, x, y = solid
    point = point.clamp((x + piece.left, y + piece.top), (x + piece.right, y + piece.bottom))
    return point, cell_at(hit.collider, piece, x, y)


def cell_at(layer: Collider, piece: Convex, x: float, y: float) -> tuple[int, int] | None:
    """The cell that one of a tile layer's pieces belongs to. None for any other collider."""
    if layer.grid is None:
        return None
    middle = x + (piece.left + piece.right) / 2, y + (piece.top + piece.bottom) / 2
    u, v = layer.transform.affine_inverse().xform(middle)
    return math.floor(u / layer.grid.tile_width), math.floor(v / layer.grid.tile_height)


def _tile_under(
    layer: Collider, mover: Sweeper, at: Vec2, feet: Vec2
) -> tuple[Convex, float, float] | None:
    level = feet.y + TOUCH
    under = layer.pieces_within(at.x + mover.left + TOUCH, level, at.x + mover.right - TOUCH, level)
    return min(
        (tile[:3] for tile in under),
        key=lambda tile: abs(tile[1] + (tile[0].left + tile[0].right) / 2 - feet.x),
        default=None,
    )
