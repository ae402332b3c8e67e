"""A tile layer on the GPU: a mesh for each chunk, built when it is first seen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from framework.graphics.quads import CHUNK
from framework.graphics.rendering.atlas import Spot
from framework.platform.gpu import Mesh

if TYPE_CHECKING:
    from framework.graphics.tiles.layer import Cell, TileMapLayer
    from framework.graphics.tiles.looks import Looks
    from framework.graphics.tiles.rows import Cells
    from framework.graphics.tiles.tile_set import TileSet

_SPARE_CHUNKS = 64  # kept beyond those in view, in case the camera turns back


class Run(NamedTuple):
    """Some rows of tiles in a chunk."""

    mesh: Mesh
    first: int
    vertices: int
    opaque: bool  # whether none of their pixels lets anything through


class _Chunk:
    def __init__(self) -> None:
        self.mesh = Mesh()
        self.version: tuple[int, int] | None = None
        self.row_starts: list[int] = []  # the first vertex of each row of tiles, and the end
        self.frames: dict[int, int] = {}  # that the mesh shows, by timing
        self.looks: Any = None
        self.opaque = False
        self.shifts: Any = None  # from each look's vertices to its cell, and to the atlas

    def show(self, looks: Looks, frames: dict[int, int]) -> None:
        self.frames = frames
        vertices, self.opaque = looks.vertices(self.looks, frames)
        vertices += self.shifts
        self.mesh.write(vertices)

    def run(self, top: int, bottom: int) -> list[Run]:
        """The vertices of these rows, if there are any."""
        count = self.row_starts[bottom] - self.row_starts[top]
        return [Run(self.mesh, self.row_starts[top], count, self.opaque)] if count else []


class TileChunks:
    """The meshes of one layer."""

    def __init__(self, layer: TileMapLayer) -> None:
        self._layer = layer
        self._chunks: dict[Cell, _Chunk] = {}  # the one drawn longest ago comes first
        self._most_in_view = 0

    def runs(self, tile_set: TileSet, spot: Spot, columns: range, rows: range) -> list[Run]:
        """What to draw, in order, to show at least these cells."""
        layer, looks, runs = self._layer, self._layer._looks_for_(tile_set), list[Run]()
        across = range(columns.start // CHUNK, (columns.stop - 1) // CHUNK + 1)
        down = range(rows.start // CHUNK, (rows.stop - 1) // CHUNK + 1)
        self._most_in_view = max(self._most_in_view, len(across) * (len(down) + 1))
        x_step = -1 if layer.draw_order.startswith("left") else 1
        y_step = -1 if layer.draw_order.endswith("up") else 1
        for j in down[::y_step]:
            top, bottom = max(rows.start - j * CHUNK, 0), min(rows.stop - j * CHUNK, CHUNK)
            chunks = [self._current(i, j, looks, spot) for i in across[::x_step]]
            chunks = [each for each in chunks if each.row_starts[top] < each.row_starts[bottom]]
            # A row has to be finished in every chunk before the next begins.
            if looks.overhangs and (len(chunks) > 1 or y_step < 0):
                for row in range(top, bottom)[::y_step]:
                    for chunk in chunks:
                        runs += chunk.run(row, row + 1)
            else:
                for chunk in chunks:
                    runs += chunk.run(top, bottom)
        return runs

    def _current(self, i: int, j: int, looks: Looks, spot: Spot) -> _Chunk:
        layer = self._layer
        chunk = self._chunks.pop((i, j)) if (i, j) in self._chunks else self._spare()
        self._chunks[i, j] = chunk
        if chunk.version != (version := (layer._edition_, layer._edits_.get((i, j), 0))):
            chunk.version = version
            self._build(chunk, i * CHUNK, j * CHUNK, looks, spot)
        elif chunk.frames:
            frames = {each: looks.frame(each, layer.animation_time) for each in chunk.frames}
            if frames != chunk.frames:
                chunk.show(looks, frames)
        return chunk

    def _spare(self) -> _Chunk:
        if len(self._chunks) < self._most_in_view + _SPARE_CHUNKS:
            return _Chunk()
        chunk = self._chunks.pop(next(iter(self._chunks)))
        chunk.version = None
        return chunk

    def _build(self, chunk: _Chunk, left: int, top: int, looks: Looks, spot: Spot) -> None:
        layer, reach, edges = self._layer, looks.reach, self._layer.terrain_continues
        around = _square(layer, left - reach, top - reach, CHUNK + 2 * reach, edges)
        block = looks.of_cells(around, left, top, layer.seed)
        if reach and edges:  # terrain that carries on past the edge is not drawn there
            block[_square(layer, left, top, CHUNK, ()) == 0] = 0
        leftward = layer.draw_order.startswith("left")
        rows, columns = (block[:, ::-1] if leftward else block).nonzero()
        columns = CHUNK - 1 - columns if leftward else columns
        chunk.looks, chunk.shifts = block[rows, columns], np.empty((len(rows), 1, 4), np.float32)
        width, height = looks.tile_set.tile_size
        chunk.shifts[:, 0, 0] = (columns + left) * width
        chunk.shifts[:, 0, 1] = (rows + top) * height
        chunk.shifts[:, 0, 2:] = spot[1:]
        chunk.row_starts = (rows.searchsorted(np.arange(CHUNK + 1)) * 6).tolist()
        timings = looks.timings_of(chunk.looks)
        chunk.show(looks, {each: looks.frame(each, layer.animation_time) for each in timings})

    def unload(self) -> None:
        for chunk in self._chunks.values():
            chunk.mesh.unload()


def _square(layer: TileMapLayer, column: int, row: int, side: int, edges: Sequence[str]) -> Cells:
    """Some of a layer's cells. Past these edges of it, the last ones repeat."""
    block: Cells = np.zeros((side, side), np.uint16)
    (left, top, right, bottom), (x, y) = layer._span_, layer._corner_
    if left < right and top < bottom:
        across, columns = _stretch(column, side, left, right, "left" in edges, "right" in edges)
        down, rows = _stretch(row, side, top, bottom, "top" in edges, "bottom" in edges)
        block[down, across] = layer._cells_[rows[:, None] - y, columns - x]
    return block


def _stretch(
    start: int, side: int, low: int, high: int, below: bool, above: bool
) -> tuple[slice, Any]:
    """The part of a side that is between two edges or past an open one, and its cells' places."""
    first = 0 if below else min(max(low - start, 0), side)
    last = side if above else min(max(high - start, first), side)
    places = np.arange(start + first, start + last)
    return slice(first, last), np.minimum(np.maximum(places, low), high - 1)
