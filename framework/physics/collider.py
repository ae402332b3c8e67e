"""`Collider`: a shape or a tile grid, placed in the world."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import floor
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from framework.core.rect import Rect2
from framework.core.transform import IDENTITY, Transform2D
from framework.core.vector import Vec2
from framework.physics.geometry import Box, Convex, Obstacle, bounds_of, obstacle
from framework.physics.shape import Shape, pieces_of

if TYPE_CHECKING:
    from framework.physics.grid import TileGrid

_new = tuple.__new__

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


@dataclass(slots=True, eq=False, repr=False)
class Collider:
    """What physics keeps of a body, an area or a tile layer. It needs no node."""

    node: Any = None
    bits: int = 1  # the collision layers that it is on
    one_way: bool = False
    is_terrain: bool = True  # not a character or a moving platform
    is_character: bool = False
    yields: bool = False  # a rigid body, which gets itself out of whatever it overlaps
    simulated: Any = None  # what pymunk has of such a body
    friction: float = 1.0  # for rigid bodies that touch it
    bounce: float = 0.0
    velocity: Vec2 = Vec2.ZERO  # of a moving platform, over the last tick

    pieces: tuple[Convex, ...] = ()
    grid: TileGrid | None = None
    tiles: Sequence[list[tuple[Convex, bool]]] = ()  # the pieces of each of the grid's shapes
    basis: tuple[float, float, float, float] = UPRIGHT
    upright: bool = True
    is_box: bool = False  # one rectangle, neither turned nor scaled
    x: float = 0.0
    y: float = 0.0
    left: float = 0.0  # its bounds, from (x, y)
    top: float = 0.0
    right: float = 0.0
    bottom: float = 0.0

    floor_hit: Hit | None = None  # stands for any contact on a flat top, once there has been one
    # The blockers of small patches of tiles, and the grid's place and edits when they were found.
    _patches: dict[object, list[Blocker]] = field(init=False)
    _patches_as_of: tuple[float, float, int] | None = None

    def make_floor_hit(self) -> Hit:
        """Not made sooner, since it leaves a cycle for the garbage collector."""
        self.floor_hit = Hit(0.0, 0.0, 0.0, 0.0, -1.0, self)
        return self.floor_hit

    @property
    def has_pieces(self) -> bool:
        return bool(self.pieces)

    @property
    def transform(self) -> Transform2D:
        return _new(Transform2D, (*self.basis, self.x, self.y))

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

    def count_within(self, left: float, top: float, right: float, bottom: float) -> int:
        """About how many pieces `pieces_within` would give."""
        if self.grid is None:
            return len(self.pieces)
        return self.grid.count_within(*self._local(left, top, right, bottom))

    def pieces_within(
        self, left: float, top: float, right: float, bottom: float
    ) -> Iterator[tuple[Convex, float, float, bool]]:
        """The pieces that may meet a box, each with its place and whether it is one-way."""
        x, y = self.x, self.y
        if self.grid is None:
            for piece in self.pieces:
                yield piece, x, y, self.one_way
            return
        (xx, xy, yx, yy), tiles = self.basis, self.tiles
        for index, u, v in self.grid.within(*self._local(left, top, right, bottom)):
            for piece, one_way in tiles[index]:
                yield piece, x + xx * u + yx * v, y + xy * u + yy * v, one_way

    def _local(self, left: float, top: float, right: float, bottom: float) -> Box:
        """Around a box of the world, in its own space."""
        if self.upright:
            return left - self.x, top - self.y, right - self.x, bottom - self.y
        rect = Rect2(left, top, right - left, bottom - top)
        rect = self.transform.affine_inverse().xform_rect(rect)
        return *rect.position, *rect.end
