"""`Space`: the solid things of a world, found by place and by collision layer."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import floor
from typing import TYPE_CHECKING

from framework.core.errors import RaytreeError
from framework.core.transform import Transform2D
from framework.core.vector import Pair
from framework.physics.collider import Collider
from framework.physics.shape import Shape

if TYPE_CHECKING:
    from framework.core.node import Node
    from framework.core.node2d import Node2D

EVERYTHING = -1  # a mask that also selects what is on no layer
CHARACTERS = 1 << 33  # a layer beyond the users', which files characters in strata of their own

_CELL = 48.0  # pixels
_COARSER = 8  # each level of cells is this many times wider than the one before
_SPARE = 0.01  # pixels, against rounding

_FEWEST_SEARCHED = 4  # cells; even a point may meet bodies of so many
_COLUMN = 32_771  # a cell's number is its column times this, plus its row; far cells may share one


@dataclass(slots=True)
class _Level:
    """Cells of one size, and how far any body in them has reached from its top left corner."""

    cells: dict[int, list[Collider]] = field(default_factory=dict)
    widest: float = 0.0
    tallest: float = 0.0


class Stratum:
    """The solids that have one value of `collision_layer`, so that a mask skips them all at once.

    A body sits in the one cell that holds its top left corner, at a level whose cells are as big
    as it is.
    """

    def __init__(self, bits: int) -> None:
        self.bits = bits
        self.grids: list[Collider] = []
        self.bodies: dict[Collider, tuple[float, int]] = {}
        self.moved: dict[Node2D, None] = {}  # nodes whose colliders have yet to catch up
        self._levels: dict[float, _Level] = {}

    def place(self, collider: Collider) -> None:
        """Add a collider, or take note of where it is now."""
        if not collider.has_pieces:
            self.remove(collider)
            if collider.grid is not None:
                self.grids.append(collider)
            return
        size, width, height = _CELL, collider.right - collider.left, collider.bottom - collider.top
        while width > size or height > size:
            size *= _COARSER
        try:
            cell = floor((collider.x + collider.left) / size) * _COLUMN
            cell += floor((collider.y + collider.top) / size)
        except (ValueError, OverflowError):
            raise RaytreeError(
                f"the position of {collider.node!r} is not a finite number"
            ) from None
        if self.bodies.get(collider) != (size, cell):
            self.remove(collider)
            self.bodies[collider] = size, cell
            if size not in self._levels:
                self._levels[size] = _Level()
            self._levels[size].cells.setdefault(cell, []).append(collider)
        level = self._levels[size]
        if width + _SPARE > level.widest:
            level.widest = width + _SPARE
        if height + _SPARE > level.tallest:
            level.tallest = height + _SPARE

    def remove(self, collider: Collider) -> None:
        if collider in self.bodies:
            size, cell = self.bodies.pop(collider)
            cells = self._levels[size].cells
            cells[cell].remove(collider)
            if not cells[cell]:
                del cells[cell]
                if not cells:
                    del self._levels[size]
        elif collider in self.grids:
            self.grids.remove(collider)

    def bodies_within(self, left: float, top: float, right: float, bottom: float) -> list[Collider]:
        """The bodies whose bounds meet or touch a box."""
        found = []
        for size, level in self._levels.items():
            cells = level.cells
            near: list[Collider] = []
            if not (looks_at_all := len(cells) < _FEWEST_SEARCHED):
                first = floor((left - level.widest) / size)
                upper = floor((top - level.tallest) / size)
                columns, rows = floor(right / size) - first + 1, floor(bottom / size) - upper + 1
                looks_at_all = columns * rows > len(cells) or rows > _COLUMN
            if looks_at_all:
                for bodies in cells.values():
                    near += bodies
            else:
                cell = first * _COLUMN + upper
                while columns > 0:  # quicker than `range`, for so few turns
                    end = cell + rows
                    while cell < end:
                        if cell in cells:
                            near += cells[cell]
                        cell += 1
                    cell, columns = end - rows + _COLUMN, columns - 1
            for body in near:
                x, y = body.x, body.y
                if x + body.left <= right and x + body.right >= left:
                    if y + body.top <= bottom and y + body.bottom >= top:
                        found.append(body)
        return found


class Space:
    """Solids to collide with. Every tree has one, and one can be made without a tree."""

    def __init__(self) -> None:
        self.strata: dict[int, Stratum] = {}
        self._by_mask: dict[tuple[int, int], list[Stratum]] = {}

    @staticmethod
    def of_scene(root: Node) -> Space:
        """The tile layers and bodies of a scene as they stand now, less its characters."""
        space = Space()
        for node in root._branch_():
            if (make := getattr(node, "_as_terrain_", None)) and (collider := make()):
                space._stratum_(collider.bits).place(collider)
        return space

    def add(self, shape: Shape, position: Pair, layer: int = 1, one_way: bool = False) -> None:
        """Add a solid that never moves."""
        collider = Collider(bits=layer, one_way=one_way)
        collider.set_form(shape, Transform2D(ox=position[0], oy=position[1]))
        self._stratum_(layer).place(collider)

    def _stratum_(self, bits: int) -> Stratum:
        if bits not in self.strata:
            self.strata[bits] = Stratum(bits)
            for (mask, without), strata in self._by_mask.items():
                if _selects(mask, without, bits):
                    strata.append(self.strata[bits])
        return self.strata[bits]

    def _strata_in_(self, mask: int, without: int = 0) -> list[Stratum]:
        """The strata that a mask selects, less those on `without`. The list grows with them."""
        if (strata := self._by_mask.get((mask, without))) is None:
            strata = self._by_mask[mask, without] = [
                each for bits, each in self.strata.items() if _selects(mask, without, bits)
            ]
        return strata

    def _catch_up_(self, stratum: Stratum) -> None:
        """Bring the colliders of `stratum.moved` to their nodes. Only a tree's space has any."""

    def _within_(
        self, mask: int, left: float, top: float, right: float, bottom: float
    ) -> list[Collider]:
        """The tile layers on these layers, and the bodies on them whose bounds meet a box."""
        found = []
        for stratum in self._strata_in_(mask):
            if stratum.moved:
                self._catch_up_(stratum)
            found += stratum.grids
            if stratum.bodies:
                found += stratum.bodies_within(left, top, right, bottom)
        return found


def _selects(mask: int, without: int, bits: int) -> bool:
    return (mask == EVERYTHING or bool(mask & bits)) and not without & bits
