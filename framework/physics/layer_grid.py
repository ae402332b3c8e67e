"""`LayerGrid`: an `AStarGrid2D` that follows a tile layer."""

from __future__ import annotations

from typing import Any

import numpy as np

from framework.core.rect import Rect2
from framework.core.vector import Pair, Vec2
from framework.physics.a_star_grid import AStarGrid2D, DiagonalMode


def is_tile_layer(node: object) -> bool:
    return bool(getattr(node, "_is_tiled_", False))


class LayerGrid(AStarGrid2D):
    """A cell is solid if its tile has collision that is not one-way.

    What a script sets by hand stays, until the collision of that very cell changes.
    """

    diagonal_mode = DiagonalMode.ONLY_IF_NO_OBSTACLES  # a body cannot cut a corner

    _as_of_: tuple[object, ...] = (None,)

    def __init__(self, layer: Any, **settings: Any) -> None:
        if not is_tile_layer(layer):
            raise TypeError(f"from_layer takes a TileMapLayer, not {layer!r}")
        super().__init__(**settings)
        self._layer_ = layer
        self._tiles_ = np.zeros((0, 0), np.uint16)  # the layer's cells, as they were last seen
        self._is_wall_ = np.zeros(1, bool)  # for each of its tiles
        self._corner_ = 0, 0

    def update(self) -> None:
        layer = self._layer_
        form = layer._edition_, layer.collision_enabled, layer._corner_, layer._cells_.shape
        now = form, layer._span_, sum(layer._edits_.values())
        if now == self._as_of_:
            return
        is_same_form, self._as_of_ = self._as_of_[0] == form, now
        first, upper, last, lower = layer._span_
        wanted = Rect2(first, upper, last - first, lower - upper)
        if not self.region.encloses(wanted):
            self.region = self.region.merge(wanted) if self.region.has_area() else wanted
        if is_same_form and len(layer._symbols_) == len(self._is_wall_):
            self._take_edits_()
        else:
            self._take_all_()

    def _take_edits_(self) -> None:
        tiles, (left, top) = self._layer_._cells_, self._corner_
        for index in np.flatnonzero(tiles != self._tiles_).tolist():
            row, column = at = divmod(index, tiles.shape[1])
            was, self._tiles_[at] = self._is_wall_[self._tiles_[at]], tiles[at]
            if self._is_wall_[tiles[at]] != was:
                self.set_point_solid((left + column, top + row), not was)

    def _take_all_(self) -> None:
        layer = self._layer_
        before = self._walls_()
        shapes = grid.shapes if (grid := layer._form_()) else [None] * len(layer._symbols_)
        is_wall = [tile is not None and not tile.one_way for tile in shapes]
        self._is_wall_ = np.array(is_wall[: len(layer._symbols_)])
        self._tiles_, self._corner_ = layer._cells_.copy(), layer._corner_
        self.cell_size, after = layer._tile_size_(), self._walls_()
        if (changed := before != after).any():
            self._paste_(np.where(changed, after, self._cells_()), self._left_, self._top_)

    def _walls_(self) -> Any:
        """Which of the tiles that were last seen are solid, cut or filled out to the region."""
        sheet = AStarGrid2D(region=self.region)
        sheet._paste_(self._is_wall_[self._tiles_], *self._corner_)
        return sheet._cells_()

    def get_point_position(self, cell: Pair) -> Vec2:
        """The centre of a cell, in the world."""
        place: Vec2 = self._layer_.to_global(self._layer_.map_to_local(cell))
        return place + self.offset

    def _cell_at_(self, point: Pair) -> Vec2:
        return Vec2(*self._layer_.local_to_map(self._layer_.to_local(point)))
