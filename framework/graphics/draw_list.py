"""What to draw, in which order and in how few calls."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from framework.core.rect import Rect2
from framework.core.roster import tree_order
from framework.graphics.hierarchy import Rows, Table, as_run, pick
from framework.graphics.stage import Stage
from framework.graphics.styles import SELF_MODULATE, Y_SORT, spans

Looks = NDArray[np.float32]  # for each quad: its rectangle, its part of the page and its colour

_MARGIN = 0.08  # of the view's longer side; culling is done again when the camera has used it up
_CULL_EVERY = 128  # ticks, to drop what has wandered off


class Batch(NamedTuple):
    """A run of quads on one atlas page."""

    canvas: int
    page: int
    first: int
    quads: int


class Painting(NamedTuple):
    """A tile layer or a `draw` hook. A y-sorted layer is painted some rows of tiles at a time."""

    canvas: int
    row: int
    tile_rows: range | None
    last: bool  # whether this is the node's last painting, after which its hook runs


class DrawList:
    """Kept from frame to frame, and made again only as far as changes demand."""

    def __init__(self, stage: Stage) -> None:
        self.steps: list[Batch | Painting] = []
        self.rows: Rows | slice = slice(0)  # for each quad
        self._stage = stage
        self._region: Rect2 | None = None
        self._canvas_order: list[int] = []
        self._seen_captures = 0
        self._outside: tuple[Rows, Rows] | None = (
            None  # the moving rows, and those of them not near
        )
        self._sorts_by_y = False

    def update(self, view: Rect2) -> Looks | None:
        """Bring the list up to date for a view of the world. If it changes, return its looks."""
        stage, table = self._stage, self._stage.table
        new = stage.captures - self._seen_captures
        self._seen_captures = stage.captures
        layers = [
            (layer.layer, tree_order(layer), n)
            for layer, n in stage.canvases.items()
            if layer.visible
        ]
        canvas_order = [number for _, _, number in sorted([(0, (), 0), *layers])]
        changed, self._canvas_order = canvas_order != self._canvas_order, canvas_order
        if self._region is None or not self._region.encloses(view) or new > 1 or (
            new and stage.captures % _CULL_EVERY == 0 and len(stage.poses.affected)
        ):  # fmt: skip
            self._region = view.grow(_MARGIN * max(view.size))
            table.near[: table.count] = self._are_near(slice(table.count))
            changed = True
        elif new:
            if len(rows := stage.restyled_rows):
                table.near[rows] = self._are_near(rows)
            changed |= stage.rearranged or len(rows) > 0
            if stage.poses.changed:
                changed |= self._admit_movers(keep=not changed) or self._sorts_by_y
        if not changed:
            return None
        self._outside = None
        return self._arrange()

    def _are_near(self, rows: Rows | slice) -> Any:
        table, region = self._stage.table, self._region
        assert region is not None
        x, y, *axes = pick(table.now, rows)
        reach = pick(table.reach, rows)
        radius = reach * (np.sqrt(sum(axis * axis for axis in axes)) + 1e-6)
        (centre_x, centre_y), (width, height) = region.get_center(), region.size
        inside = (abs(x - centre_x) <= radius + width / 2) & (
            abs(y - centre_y) <= radius + height / 2
        )
        return (inside | (pick(table.canvas, rows) != 0)) & (reach >= 0)

    def _admit_movers(self, keep: bool) -> bool:
        table, moving = self._stage.table, self._stage.poses.affected
        if not keep or self._outside is None or self._outside[0] is not moving:
            self._outside = moving, moving[~table.near[moving] & (table.reach[moving] >= 0)]
        if not len(outside := self._outside[1]):
            return False
        arrived = outside[self._are_near(outside)]
        table.near[arrived] = True
        return len(arrived) > 0

    def _arrange(self) -> Looks:
        table, pool = self._stage.table, self._stage.styles.pool
        rows = (table.near[: table.count] & table.shown[: table.count]).nonzero()[0]
        rows = rows[table.rank[rows].argsort(kind="stable")]
        tile_rows = np.zeros(len(rows), np.intp)
        self._sorts_by_y = bool(table.sorted_in[rows].any())
        if self._sorts_by_y:
            rows, tile_rows, offsets = self._split_tile_layers(rows)
            order = _y_sorted(table, rows, offsets)
            rows, tile_rows = rows[order], tile_rows[order]
        places = table.canvas[rows]
        if len(self._canvas_order) > 1 or places.any():
            by_number = np.argsort(self._canvas_order)
            known = np.isin(places, self._canvas_order)
            rows, tile_rows = rows[known], tile_rows[known]
            places = by_number[np.sort(self._canvas_order).searchsorted(places[known])]
        if places.any() or table.z[rows].any():
            order = np.lexsort((table.z[rows], places))
            rows, tile_rows = rows[order], tile_rows[order]
        counts = table.quad_count[rows]
        quads, owners = spans(table.first_quad[rows], counts), rows.repeat(counts)
        looks = pick(pool.look, quads)
        looks[8:] *= pick(table.tint, owners) * pick(table.style[SELF_MODULATE], owners)
        self.rows = as_run(owners) if (np.diff(owners) == 1).all() else owners
        self._cut_into_steps(
            rows, tile_rows, counts.cumsum(), pool.page[quads], table.canvas[owners]
        )
        return np.ascontiguousarray(looks.T)

    def _split_tile_layers(self, rows: Rows) -> tuple[Rows, Rows, Any]:
        """List a y-sorted tile layer once for each row of its tiles that is near, at its middle."""
        table = self._stage.table
        firsts, counts, heights = np.zeros_like(rows), np.ones_like(rows), np.zeros(len(rows))
        for index in (table.paints[rows] & (table.style[Y_SORT, rows] != 0)).nonzero()[0].tolist():
            layer = table.node[rows[index]]
            if layer._is_tiled_ and layer.tile_set:
                region = None if table.canvas[rows[index]] else self._region
                _, near = layer._cells_within_(region, layer.global_transform)
                firsts[index], counts[index] = near.start, max(len(near), 1)
                heights[index] = layer.tile_set.tile_size.y * table.now[5, rows[index]]
        tile_rows = spans(firsts, counts)
        return rows.repeat(counts), tile_rows, (tile_rows + 0.5) * heights.repeat(counts)

    def _cut_into_steps(
        self, rows: Rows, tile_rows: Rows, ends: Rows, pages: Rows, canvases: Rows
    ) -> None:
        table = self._stage.table
        painters = table.paints[rows].nonzero()[0]
        breaks = ((pages[1:] != pages[:-1]) | (canvases[1:] != canvases[:-1])).nonzero()[0] + 1
        paintings: dict[int, list[Painting]] = {cut: [] for cut in (*breaks.tolist(), len(pages))}
        lasts = dict(zip(rows[painters].tolist(), painters.tolist(), strict=True))
        for index in painters.tolist():
            row, tile_row = int(rows[index]), int(tile_rows[index])
            here = paintings.setdefault(int(ends[index]), [])
            band = range(tile_row, tile_row + 1) if table.style[Y_SORT, row] else None
            if band and here and here[-1].row == row and (earlier := here[-1].tile_rows):
                if earlier.stop == tile_row:
                    band = range(earlier.start, band.stop)
                    here.pop()
            here.append(Painting(int(table.canvas[row]), row, band, lasts[row] == index))
        self.steps, first = [], 0
        for cut in sorted(paintings):
            if cut > first:
                self.steps.append(
                    Batch(int(canvases[first]), int(pages[first]), first, cut - first)
                )
            self.steps += paintings[cut]
            first = cut


def _y_sorted(table: Table, rows: Rows, offsets: Any) -> Rows:
    """The order in which to draw rows that are given in tree order.

    Inner y-sorts go first. Each outer one then moves the branches of its children as wholes.
    """
    members = table.sorted_in[rows].nonzero()[0]
    sorts, units, offsets = (
        table.sorted_in[rows[members]],
        table.sorted_as[rows[members]],
        offsets[members],
    )
    rounds = []
    while len(members):
        rounds.append((members, sorts, table.now[1, units] + offsets, table.rank[units]))
        parents = table.parent[sorts]
        nested = table.sorted_in[parents] != 0
        members, parents = members[nested], parents[nested]
        sorts, units, offsets = table.sorted_in[parents], table.sorted_as[parents], 0.0
    members, sorts, heights, ranks = (np.concatenate(parts) for parts in zip(*rounds, strict=True))
    places, depths = np.arange(len(rows)), table.depth[sorts]
    for depth in np.unique(depths)[::-1]:
        these = (depths == depth).nonzero()[0]
        now = places[members[these]]
        order = np.lexsort((now, ranks[these], heights[these], table.rank[sorts[these]]))
        places[members[these][order]] = np.sort(now)
    return places.argsort()
