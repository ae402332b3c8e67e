"""`Collider`: a shape or a tile grid, placed in the world."""

from __future__ import annotations

from collections.abc import Iterator
from math import floor
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from framework.core.rect import Rect2
from framework.core.transform import IDENTITY, Transform2D
from framework.core.vector import Vec2
from framework.physics.geometry import Box, Convex, Obstacle, bounds_of, obstacle
from framework.physics.shape import Shape, pieces_of

if TYPE_CHECKING:
    from framework.physics.grid import TileGrid

UPRIGHT = IDENTITY[:4]

# An obstacle, its place, whether it is one-way, and whose it is.
Blocker: TypeAlias = tuple[Obstacle, float, float, bool, "Collider"]

_MOST_PATCHES = 4096
_LARGEST_PATCH = 6  # cells, across plus down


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

    # The blockers of small patches of tiles, and the grid's place and edits when they were found.
    _patches: dict[object, list[Blocker]]
    _patches_as_of: tuple[float, float, int] | None = None

    is_character = False
    yields = False  # a rigid body, which gets itself out of whatever it overlaps
    simulated: Any = None  # what pymunk has of such a body
    friction, bounce = 1.0, 0.0  # for rigid bodies that touch it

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
    def has_pieces(self) -> bool:
        return bool(self.pieces)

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
            self.grid, self._patches_as_of = form, None
            self.tiles = [
                [(piece, tile.one_way) for piece in pieces_of(tile.shape, self.basis)]
                if tile
                else []
                for tile in form.shapes
            ]
            bounds = Transform2D(*self.basis).xform_rect(form.get_rect())
            (self.left, self.top), (self.right, self.bottom) = bounds.position, bounds.end

    def edited_since(self, edits: int) -> list[Box]:
        """Boxes in the world, around the tiles that have changed since its grid had these edits."""
        rects = self.grid.edited_since(edits) if self.grid is not None else ()
        return [(*rect.position, *rect.end) for rect in map(self.transform.xform_rect, rects)]

    def box(self, margin: float = 0.0, dx: float = 0.0, dy: float = 0.0) -> Box:
        """Its bounds in the world, over the whole of a move."""
        x, y = self.x, self.y
        return (
            x + self.left - margin + (dx if dx < 0 else 0.0),
            y + self.top - margin + (dy if dy < 0 else 0.0),
            x + self.right + margin + (dx if dx > 0 else 0.0),
            y + self.bottom + margin + (dy if dy > 0 else 0.0),
        )

    def blockers_within(
        self, pieces: tuple[Convex, ...], left: float, top: float, right: float, bottom: float
    ) -> list[Blocker]:
        """What a shape of these pieces may meet in a box. The list may be shared."""
        grid, patch = self.grid, None
        if grid is not None and self.upright:
            x, y, (u, v) = self.x, self.y, grid.corner
            width, height = grid.tile_width, grid.tile_height
            first, last = floor((left - x - u) / width), floor((right - x - u) / width)
            row, lowest = floor((top - y - v) / height), floor((bottom - y - v) / height)
            if last - first + lowest - row <= _LARGEST_PATCH:
                if self._patches_as_of != (x, y, grid.edits) or len(self._patches) > _MOST_PATCHES:
                    self._patches, self._patches_as_of = {}, (x, y, grid.edits)
                patch = pieces, first, last, row, lowest
                if (found := self._patches.get(patch)) is not None:
                    return found
        found = []
        for solid, x, y, one_way in self.pieces_within(left, top, right, bottom):
            for piece in pieces:
                found.append((obstacle(piece, solid), x, y, one_way, self))
        if patch is not None:
            self._patches[patch] = found
        return found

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
