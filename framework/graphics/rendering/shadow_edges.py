"""The edges that cast shadows. Each is x, y, x, y, and runs clockwise around its solid."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np

from framework.core.rect import Rect2
from framework.core.transform import IDENTITY
from framework.core.vector import Pair
from framework.graphics.effects.lights import LightOccluder2D
from framework.physics.collider import Collider

NO_EDGES: Any = np.zeros((0, 4), np.float32)
_BLOCK = 256  # pixels a side, in which a tile layer's edges are found
_MOST_BLOCKS = 1024


class Outline:
    """One occluder's edges, which are kept until its form changes."""

    def __init__(self, occluder: LightOccluder2D) -> None:
        self.owner: Any = occluder  # the node in whose space the edges are
        self.reach = 0.0  # from the owner's origin to the furthest of them
        self._occluder = occluder
        self._version: object = None
        self._whole = NO_EDGES
        self._tiles: Collider | None = None
        self._blocks: dict[tuple[int, int], Any] = {}

    def within(self, box: Rect2) -> Any:
        """At least the edges that lie in a box of the owner's space."""
        if self._tiles is None:
            return self._whole
        tiles = self._tiles
        bounds = Rect2.around([(tiles.left, tiles.top), (tiles.right, tiles.bottom)]).grow(1)
        box = box.grow(_BLOCK / 4).intersection(bounds)
        low, high = (box.position / _BLOCK).floor(), (box.end / _BLOCK).ceil()
        if len(self._blocks) > _MOST_BLOCKS:
            self._blocks.clear()
        blocks = product(range(int(low.x), int(high.x)), range(int(low.y), int(high.y)))
        return np.concatenate([NO_EDGES, *(self._block(tiles, *block) for block in blocks)])

    def refresh(self) -> None:
        occluder, parent = self._occluder, self._occluder._parent_
        borrows = not occluder.polygon and hasattr(parent, "_form_")
        owner: Any = parent if borrows else occluder
        if owner is self._occluder:
            version: object = list(owner.polygon)
        elif owner._is_tiled_:
            version = owner._edition_, owner.collision_enabled, dict(owner._edits_)
        else:
            version = owner._form_()
        if version == self._version and owner is self.owner:
            return
        self.owner, self._version, self._tiles, self._blocks = owner, version, None, {}
        if owner is self._occluder:
            self._whole = _edges_of([owner.polygon])
        elif owner._is_tiled_:
            # Not the physics world's own, since asking that would move it on.
            self._tiles = Collider()
            self._tiles.set_form(owner._form_(), IDENTITY)
        else:
            self._whole = _edges_of([shape.outline()] if (shape := owner._form_()) else [])
        corners = np.hypot(self._whole[:, 0], self._whole[:, 1])
        self.reach = math.inf if self._tiles is not None else float(corners.max(initial=0))

    def _block(self, tiles: Collider, column: int, row: int) -> Any:
        if (edges := self._blocks.get((column, row))) is None:
            box = Rect2(column * _BLOCK, row * _BLOCK, _BLOCK, _BLOCK)
            near = tiles.pieces_within(*box.grow(1).position, *box.grow(1).end)
            edges = _edges_of(
                [(x + u, y + v) for u, v in piece.points]
                for piece, x, y, one_way in near
                if not one_way
            )
            middles = (edges[:, :2] + edges[:, 2:]) / 2 - box[:2]
            edges = self._blocks[column, row] = edges[((middles >= 0) & (middles < _BLOCK)).all(1)]
        return edges


def _edges_of(polygons: Iterable[Sequence[Pair]]) -> Any:
    """An edge that two polygons share is inside, and is left out."""
    edges: dict[tuple[float, ...], None] = {}
    for corners in polygons:
        sides = list(zip(corners, [*corners[1:], *corners[:1]], strict=True))
        clockwise = math.fsum(a[0] * b[1] - a[1] * b[0] for a, b in sides) > 0
        for start, end in sides if clockwise else [side[::-1] for side in sides]:
            if edges.pop((*end, *start), True):
                edges[*start, *end] = None
    return np.array(list(edges), np.float32).reshape(-1, 4)
