"""`TileMapLayer`, a grid of tiles."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike

from framework.core.properties import export, watched
from framework.core.rect import Rect2
from framework.core.service import Service
from framework.core.transform import Transform2D
from framework.core.vector import Pair, Vec2
from framework.graphics.quads import CHUNK
from framework.graphics.tiles.looks import Looks
from framework.graphics.tiles.rows import (
    MAX_CELLS,
    Cells,
    check_names,
    check_size,
    read_rows,
    write_rows,
)
from framework.graphics.tiles.terrain import Side
from framework.graphics.tiles.tile import Tile
from framework.graphics.tiles.tile_set import TileSet
from framework.physics.collision_object import Collidable
from framework.physics.grid import TileGrid, grid_of

if TYPE_CHECKING:
    from framework.core.tree import SceneTree

Cell = tuple[int, int]
DrawOrder = Literal["right_down", "right_up", "left_down", "left_up"]

_BAND = 32  # rows


class TileClock(Service):
    """Keeps the time of the layers that have animated tiles."""

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.layers: dict[TileMapLayer, None] = {}

    def step_update(self, dt: float) -> None:
        for layer in self.layers:
            if layer.can_process():
                layer.animation_time += dt


class TileMapLayer(Collidable):
    """A grid of tiles that is drawn and collided with. The node's position is its top left.

    A cell is a column and a row, and holds the name of a tile.
    """

    tile_set: TileSet | None = watched(None, "_rebuild_")  # says what the names in `rows` mean
    collision_enabled: bool = watched(True, "_reform_")  # false makes it only a picture
    seed: int = watched(0, "_rebuild_")  # picks among the variants of tiles
    terrain_continues: list[Side] = watched([], "_rebuild_")  # the edges that terrain runs past
    draw_order: DrawOrder = watched("right_down", "_rebuild_")  # for tiles that overlap

    animation_time = 0.0  # seconds for which its tiles have played

    _is_tiled_ = _is_picture_ = True
    _spaced_ = False
    _cells_: Cells = np.zeros((0, 0), np.uint16)
    _symbols_: list[str] = ["."]
    _indices_: dict[str, int] = {".": 0}
    _written_: Sequence[str] | None = None  # `rows` as it was given, until a cell changes
    _corner_: Cell = 0, 0  # the cell that `_cells_` begins with
    _span_: tuple[int, int, int, int] = 0, 0, 0, 0  # the edges of `rows` and all that was set
    _edition_ = 0  # rises when every chunk has to be drawn anew
    _edits_: dict[Cell, int] = {}  # by chunk, since then
    _looks_: Looks | None = None
    _tile_clock_: TileClock | None = None

    @property
    @export(False)
    def spaced(self) -> bool:
        """Whether `rows` has a word for each cell, rather than a character."""
        return self._spaced_

    @spaced.setter
    def spaced(self, spaced: bool) -> None:
        changed, self._spaced_ = bool(spaced) != self._spaced_, bool(spaced)
        if changed:
            self._respace_()

    @property
    @export([])
    def rows(self) -> list[str]:
        """The cells from (0, 0) on, a line of text for each row. `.` and space are empty."""
        (column, row), (_, _, width, height) = self._corner_, self._span_
        shown = self._cells_[-row : height - row, -column : width - column]
        return write_rows(shown, self._symbols_, self.spaced)

    @rows.setter
    def rows(self, rows: Sequence[str]) -> None:
        self._cells_, self._symbols_ = read_rows(rows, self.spaced)
        self._indices_ = {name: index for index, name in enumerate(self._symbols_)}
        self._corner_, self._span_ = (0, 0), (0, 0, self._cells_.shape[1], len(rows))
        self._written_, self._looks_ = tuple(rows), None
        self._rebuild_()

    def _respace_(self) -> None:
        """So that `rows` and `spaced` can be given in either order."""
        if self._written_ is not None:
            self.rows = list(self._written_)
        elif any(len(name) > 1 for name in self._symbols_):
            self._spaced_ = True

    def problems(self) -> Iterator[str]:
        if self.tile_set is None:
            if len(self._symbols_) > 1:
                yield 'rows need a "tile_set" to say what their characters mean'
            return
        lacking = [i for i, name in enumerate(self._symbols_) if i and not self.tile_set.find(name)]
        if lacking and not self.spaced and "," in self._indices_:
            if all(
                self.tile_set.find(w) for row in self.rows for w in row.replace(".", " ").split()
            ):
                yield 'rows has words for its tiles, so the layer needs "spaced": true'
                return
        for index in lacking[:100]:
            name, unit = self._symbols_[index], "word" if self.spaced else "character"
            row, column = divmod(int((self._cells_ == index).argmax()), self._cells_.shape[1])
            place = f'rows[{row}] has "{name}" as its {unit} {column + 1}'
            yield f"{place}, which the tile set lacks{self.tile_set._hint_for_(name)}"

    # Cells

    def get_cell(self, cell: Pair) -> str | None:
        """The name of the tile in a cell, or None."""
        column, row = math.floor(cell[0]) - self._corner_[0], math.floor(cell[1]) - self._corner_[1]
        height, width = self._cells_.shape
        index = self._cells_.item(row, column) if 0 <= column < width and 0 <= row < height else 0
        return self._symbols_[index] if index else None

    def get_cell_tile_data(self, cell: Pair) -> Tile | None:
        return self.tile_set.find(name) if self.tile_set and (name := self.get_cell(cell)) else None

    def set_cell(self, cell: Pair, tile: str | None = None) -> None:
        """Put a tile in a cell, or empty it. The layer grows in any direction to hold it."""
        column, row = math.floor(cell[0]), math.floor(cell[1])
        index = self._index_of_(tile)
        if self._symbols_[index] == (self.get_cell(cell) or "."):
            return
        self._cover_(column, row, 1, 1)
        self._cells_[row - self._corner_[1], column - self._corner_[0]] = index
        reach = self._looks_.reach if self._looks_ else 0
        for j in range((row - reach) // CHUNK, (row + reach) // CHUNK + 1):
            for i in range((column - reach) // CHUNK, (column + reach) // CHUNK + 1):
                self._edits_[i, j] = self._edits_.get((i, j), 0) + 1
        if (member := self._member_) is not None:
            if member.grid is not None and not member.stale:  # or else a new grid is coming
                member.grid.cell_changed(column - self._corner_[0], row - self._corner_[1])
            if member.world.overlaps is not None:
                member.world.overlaps.touched(member)

    def erase_cell(self, cell: Pair) -> None:
        self.set_cell(cell, None)

    def set_cells(self, indices: ArrayLike, tiles: Sequence[str], at: Pair = (0, 0)) -> None:
        """Fill a block of cells from a 2D array, in which `i` stands for `tiles[i]`."""
        block = np.asarray(indices)
        if block.ndim != 2 or block.dtype.kind not in "iub":
            raise ValueError(
                "set_cells takes a 2D array of whole numbers, with a line for each row"
            )
        if block.size and not 0 <= block.min() <= block.max() < len(tiles):
            raise ValueError(
                f'with the tiles "{tiles}", the numbers have to be 0 to {len(tiles) - 1}'
            )
        index_of = np.array([self._index_of_(tile) for tile in tiles], np.uint16)
        (height, width), column, row = block.shape, math.floor(at[0]), math.floor(at[1])
        self._cover_(column, row, width, height)
        column, row = column - self._corner_[0], row - self._corner_[1]
        for start in range(0, height, _BAND):  # or numpy would widen all the indices at once
            band = index_of.take(block[start : start + _BAND])
            self._cells_[row + start : row + start + len(band), column : column + width] = band
        self._rebuild_()

    def clear(self) -> None:
        self.rows = []

    def get_used_cells(self, tile: str | None = None) -> list[Cell]:
        """Row by row, the cells that hold any tile, or else this one."""
        if tile is not None:
            self._check_name_(tile)
        wanted = self._cells_ if tile is None else self._cells_ == self._indices_.get(tile, -1)
        rows, columns = wanted.nonzero()
        left, top = self._corner_
        return list(zip((columns + left).tolist(), (rows + top).tolist(), strict=True))

    def get_used_rect(self) -> Rect2:
        """The bounds of the cells that hold tiles, in columns and rows."""
        columns, rows = (
            np.flatnonzero(self._cells_.max(axis, initial=0)).tolist() for axis in (0, 1)
        )
        if not rows:
            return Rect2()
        column, row = self._corner_
        return Rect2(
            column + columns[0], row + rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1
        )

    def get_rect(self) -> Rect2:
        """The bounds of the tiles, in the node's own space."""
        used, size = self.get_used_rect(), self._tile_size_()
        cells = Rect2(*(used.position * size), *(used.size * size))
        if self.tile_set is None or not used.has_area():
            return cells
        looks = self._looks_for_(self.tile_set)
        if not looks.overhangs:
            return cells
        # Only the tiles near the edges can reach the furthest.
        across, down = map(math.ceil, looks.bounds.size / size)
        left, top, width, height = map(int, Rect2(used.position - self._corner_, used.size))
        at_edge = self._cells_[top : top + height, left : left + width] != 0
        at_edge[down:-down, across:-across] = False
        rows, columns = np.divmod(np.flatnonzero(at_edge), width)
        corners = (np.stack((columns, rows), axis=1) + tuple(used.position)) * tuple(size)
        boxes = looks.boxes()[self._cells_[rows + top, columns + left]]
        ends = (corners + boxes[:, :2]).min(axis=0), (corners + boxes[:, 2:]).max(axis=0)
        return Rect2.around([end.tolist() for end in ends])

    def local_to_map(self, point: Pair) -> Cell:
        width, height = self._tile_size_()
        return math.floor(point[0] / width), math.floor(point[1] / height)

    def map_to_local(self, cell: Pair) -> Vec2:
        """The centre of a cell."""
        return (Vec2.coerce(cell) + (0.5, 0.5)) * self._tile_size_()

    def _tile_size_(self) -> Vec2:
        return (self.tile_set or TileSet()).tile_size

    def _check_name_(self, tile: str) -> None:
        if tile.split() != [tile] or (self.tile_set and not self.tile_set.find(tile)):
            hint = self.tile_set._hint_for_(tile) if self.tile_set else ""
            raise ValueError(f'the tile set has no tile "{tile}"{hint}')

    def _index_of_(self, tile: str | None) -> int:
        if tile is None or tile == " ":
            return 0
        if tile not in self._indices_:
            self._check_name_(tile)
            check_names(len(self._symbols_) + 1)
            self._indices_[tile] = len(self._symbols_)
            self._symbols_.append(tile)
            self._spaced_ |= len(tile) > 1
            self._rebuild_()
        return self._indices_[tile]

    def _cover_(self, column: int, row: int, width: int, height: int) -> None:
        """Make room for a block of cells, with some to spare so that growing stays rare."""
        (left, top), (old_height, old_width) = self._corner_, self._cells_.shape
        before = max(top - row, 0), max(left - column, 0)
        after = max(row + height - top - old_height, 0), max(column + width - left - old_width, 0)
        if any(before) or any(after):
            check_size(old_width + before[1] + after[1], old_height + before[0] + after[0])
            spare = old_height // 2, old_width // 2
            pads = [
                [need and max(need, spare[axis]) for need in (before[axis], after[axis])]
                for axis in (0, 1)
            ]
            if (old_height + sum(pads[0])) * (old_width + sum(pads[1])) > MAX_CELLS:
                pads = [[before[axis], after[axis]] for axis in (0, 1)]
            self._cells_ = np.pad(self._cells_, pads)
            self._corner_ = left - pads[1][0], top - pads[0][0]
            self._rebuild_()
        left, top, right, bottom = span = self._span_
        right, bottom = max(right, column + width), max(bottom, row + height)
        self._span_, self._written_ = (min(left, column), min(top, row), right, bottom), None
        if self.terrain_continues and self._span_ != span:
            self._rebuild_()

    # Drawing

    def _looks_for_(self, tile_set: TileSet) -> Looks:
        if self._looks_ is None or self._looks_.tile_set is not tile_set:
            self._looks_ = Looks(tile_set)
        self._looks_.catch_up(self._symbols_)
        return self._looks_

    def _cells_within_(self, region: Rect2 | None, pose: Transform2D) -> tuple[range, range]:
        """The stored columns and rows that may show in a region, when the layer is placed so."""
        (left, top), (height, width) = self._corner_, self._cells_.shape
        right, bottom = left + width, top + height
        if not pose.determinant():
            return range(0), range(0)
        if region is None:
            return range(left, right), range(top, bottom)
        box, (wide, tall) = pose.affine_inverse().xform_rect(region), self._tile_size_()
        if self.tile_set is not None and (looks := self._looks_for_(self.tile_set)).overhangs:
            x, y, across, down = looks.bounds
            box = box.grow_individual(x + across - wide, y + down - tall, -x, -y)
        x, y, across, down = box
        if not math.isfinite(x + across + y + down):
            return range(0), range(0)
        columns = range(max(left, int(x // wide)), min(right, int((x + across) // wide) + 1))
        return columns, range(max(top, int(y // tall)), min(bottom, int((y + down) // tall) + 1))

    def _rebuild_(self) -> None:
        self._edition_, self._edits_ = self._edition_ + 1, {}
        self._restyle_()
        self._reform_()
        if self._member_ is not None:
            self._keep_time_()

    def _enter_(self) -> None:
        self._keep_time_()

    def _exit_(self) -> None:
        if self._tile_clock_ is not None:
            self._tile_clock_.layers.pop(self, None)

    def _keep_time_(self) -> None:
        if self.tile_set is not None and self.tile_set._is_animated_:
            self._tile_clock_ = self.get_tree().service(TileClock)
            self._tile_clock_.layers[self] = None

    def _form_(self) -> TileGrid | None:
        tile_set = self.tile_set
        if tile_set is None or not self.collision_enabled:
            return None
        shapes = list(map(tile_set._shapes_of_, self._symbols_))
        if not any(shapes):
            return None
        return grid_of(self._cells_, shapes, tile_set.tile_size, tile_set.tile_size * self._corner_)
