"""`Collider`: a shape or a tile grid, placed in the world."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core.rect import Rect2
from framework.core.transform import IDENTITY, Transform2D
from framework.core.vector import Vec2
from framework.physics.geometry import Convex, bounds_of
from framework.physics.shape import Shape, pieces_of

if TYPE_CHECKING:
    from framework.physics.grid import TileGrid

UPRIGHT = IDENTITY[:4]


class Hit(NamedTuple):
    """Where a move was stopped."""

    time: float  # the fraction of the move that was made
    x: float  # where the mover's origin stopped
    y: float
    nx: float  # the surface's normal
    ny: float
    collider: Collider
    solid: tuple[Convex, float, float] | None = None  # the piece that was met, and its place


class Collider:
    """What physics keeps of a body, an area or a tile layer. It needs no node."""

    def __init__(self, node: Any = None) -> None:
        self.node = node
        self.bits = 1  # the collision layers that it is on
        self.one_way = False
        self.is_terrain = True  # not a character or a moving platform
        self.pieces: tuple[Convex, ...] = ()
        self.grid: TileGrid | None = None
        self.tiles: list[list[tuple[Convex, bool]]] = []  # the pieces of each of the grid's shapes
        self.basis = UPRIGHT
        self.upright = True
        self.is_box = False  # one rectangle, neither turned nor scaled
        self.x = self.y = 0.0
        self.left = self.top = self.right = self.bottom = 0.0  # bounds, from the origin
        self.velocity = Vec2.ZERO  # of a moving platform, over the last tick
        self.floor_hit = Hit(0.0, 0.0, 0.0, 0.0, -1.0, self)  # stands for any contact on a flat top

    @property
    def transform(self) -> Transform2D:
        return Transform2D(*self.basis, self.x, self.y)

    def set_form(self, form: Shape | TileGrid | None, transform: Transform2D) -> None:
        self.basis, (self.x, self.y) = transform[:4], transform[4:]
        self.upright = self.basis == UPRIGHT
        self.pieces, self.grid, self.is_box = (), None, False
        if isinstance(form, Shape):
            self.pieces = pieces = pieces_of(form, self.basis)
            self.left, self.top, self.right, self.bottom = bounds_of(pieces)
            self.is_box = self.upright and len(pieces) == 1 and pieces[0].is_box
        elif form is not None and transform.determinant():
            self.grid = form
            self.tiles = [
                [(piece, tile.one_way) for piece in pieces_of(tile.shape, self.basis)]
                if tile
                else []
                for tile in form.shapes
            ]
            size = form.column_count * form.tile_width, form.row_count * form.tile_height
            bounds = Transform2D(*self.basis).xform_rect(Rect2(*form.corner, *size))
            (self.left, self.top), (self.right, self.bottom) = bounds.position, bounds.end

    def pieces_within(
        self, left: float, top: float, right: float, bottom: float
    ) -> Iterator[tuple[Convex, float, float, bool]]:
        """The pieces that may meet a box, each with its place and whether it is one-way."""
        x, y = self.x, self.y
        if self.grid is None:
            for piece in self.pieces:
                yield piece, x, y, self.one_way
            return
        if self.upright:
            left, top, right, bottom = left - x, top - y, right - x, bottom - y
        else:
            box = self.transform.affine_inverse().xform_rect(
                Rect2(left, top, right - left, bottom - top)
            )
            (left, top), (right, bottom) = box.position, box.end
        (xx, xy, yx, yy), tiles = self.basis, self.tiles
        for index, u, v in self.grid.within(left, top, right, bottom):
            for piece, one_way in tiles[index]:
                yield piece, x + xx * u + yx * v, y + xy * u + yy * v, one_way
