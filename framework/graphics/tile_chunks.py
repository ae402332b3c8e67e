"""A tile layer on the GPU: a mesh for each chunk, built when it is first seen."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from framework.graphics.atlas import Spot
from framework.graphics.quads import CHUNK, TEXEL_INSET
from framework.platform.gpu import Mesh

if TYPE_CHECKING:
    from framework.graphics.tile_map import Cell, TileMapLayer
    from framework.graphics.tile_set import TileSet

_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)], np.float32)
_SPARE_CHUNKS = 64  # kept beyond those in view, in case the camera turns back


class _Chunk:
    def __init__(self) -> None:
        self.mesh = Mesh()
        self.version: tuple[int, int] | None = None
        self.row_starts: list[int] = []  # the first vertex of each row of tiles, and the end


class TileChunks:
    """The meshes of one layer."""

    def __init__(self, layer: TileMapLayer) -> None:
        self._layer = layer
        self._chunks: dict[Cell, _Chunk] = {}  # the one drawn longest ago comes first
        self._most_in_view = 0

    def draw(self, tile_set: TileSet, spot: Spot, columns: range, rows: range) -> None:
        """Draw at least these cells, with the mesh shader in use."""
        layer = self._layer
        across = range(columns.start // CHUNK, (columns.stop - 1) // CHUNK + 1)
        down = range(rows.start // CHUNK, (rows.stop - 1) // CHUNK + 1)
        self._most_in_view = max(self._most_in_view, len(across) * (len(down) + 1))
        for j in down:
            top, bottom = max(rows.start - j * CHUNK, 0), min(rows.stop - j * CHUNK, CHUNK)
            for i in across:
                chunk = self._chunks.pop((i, j)) if (i, j) in self._chunks else self._spare()
                self._chunks[i, j] = chunk
                if chunk.version != (version := (layer._edition_, layer._edits_.get((i, j), 0))):
                    chunk.version = version
                    self._build(chunk, i, j, tile_set, spot)
                if count := chunk.row_starts[bottom] - chunk.row_starts[top]:
                    chunk.mesh.draw(chunk.row_starts[top], count)

    def _spare(self) -> _Chunk:
        if len(self._chunks) < self._most_in_view + _SPARE_CHUNKS:
            return _Chunk()
        chunk = self._chunks.pop(next(iter(self._chunks)))
        chunk.version = None
        return chunk

    def _build(self, chunk: _Chunk, i: int, j: int, tile_set: TileSet, spot: Spot) -> None:
        layer = self._layer
        left, top = i * CHUNK - layer._corner_[0], j * CHUNK - layer._corner_[1]
        cells = layer._cells_[max(top, 0) : top + CHUNK, max(left, 0) : left + CHUNK]
        present = np.bincount(cells.ravel()).nonzero()[0]
        cells = present.searchsorted(cells).astype(np.uint16)
        known = tile_set.sheet.sources
        sources = np.array(
            [known.get(layer._symbols_[k], (0, 0, 0, 0)) for k in present], np.float32
        )
        rows, columns = sources[cells, 2].nonzero()
        inset = np.sign(sources[:, 2:]) * TEXEL_INSET
        texels = (sources[:, :2] + inset + spot[1:])[:, None] + (sources[:, 2:] - 2 * inset)[
            :, None
        ] * _CORNERS
        vertices = np.empty((len(rows), 6, 4), np.float32)
        vertices[..., 2:] = texels[cells[rows, columns]]
        rows, columns = rows + max(-top, 0), columns + max(-left, 0)
        places = np.stack((columns + i * CHUNK, rows + j * CHUNK), axis=1)
        vertices[..., :2] = (places[:, None] + _CORNERS) * tuple(tile_set.tile_size)
        chunk.mesh.write(vertices)
        chunk.row_starts = (rows.searchsorted(np.arange(CHUNK + 1)) * 6).tolist()

    def unload(self) -> None:
        for chunk in self._chunks.values():
            chunk.mesh.unload()
