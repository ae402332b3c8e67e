"""Painter's order: by canvas, then `z_index`, then any y-sort, and then the order of the tree."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from framework.core.columns import spans
from framework.core.rect import Rect2
from framework.graphics.rendering.styles import Y_SORT
from framework.graphics.rendering.table import Rows, Table, among, transform_at


class Order(NamedTuple):
    """What to draw, from back to front."""

    rows: Rows  # a y-sorted tile layer is listed once for each row of its tiles that is near
    tile_rows: Rows  # which of those each entry is
    follows_y: bool  # whether moving a node can change it


def painters_order(table: Table, canvases: list[int], region: Rect2) -> Order:
    """Sort the near, shown rows of these canvases, by the weakest key first."""
    rows = (table.near[: table.count] & table.shown[: table.count]).nonzero()[0]
    if has_layers := table.canvas[rows].any():
        rows = rows[among(table.canvas[rows], canvases)]
    rows = rows[table.rank[rows].argsort(kind="stable")]
    tile_rows = np.zeros(len(rows), np.intp)
    if follows_y := bool(table.sorted_in[rows].any()):
        rows, tile_rows, offsets = _split_tile_layers(table, rows, region)
        order = _y_sorted(table, rows, offsets)
        rows, tile_rows = rows[order], tile_rows[order]
    if has_layers or table.z[rows].any():
        by_number = np.argsort(canvases)
        layers = by_number[np.searchsorted(canvases, table.canvas[rows], sorter=by_number)]
        order = np.lexsort((table.z[rows], layers))
        rows, tile_rows = rows[order], tile_rows[order]
    return Order(rows, tile_rows, follows_y)


def _split_tile_layers(table: Table, rows: Rows, region: Rect2) -> tuple[Rows, Rows, Any]:
    """The rows of an `Order`, their rows of tiles, and how far below its layer each one sorts."""
    firsts, counts, heights = np.zeros_like(rows), np.ones_like(rows), np.zeros(len(rows))
    painters = table.paints[rows].nonzero()[0]
    if not len(sorters := painters[table.style[Y_SORT, rows[painters]] != 0]):
        return rows, firsts, heights
    for index in sorters.tolist():
        row = rows[index]
        layer = table.node[row]  # None if it has left the tree since the last capture
        if layer is not None and layer._is_tiled_ and layer.tile_set:
            seen = None if table.canvas[row] else region
            _, now = layer._cells_within_(seen, transform_at(table.now, row))
            _, before = layer._cells_within_(seen, transform_at(table.before, row))
            if near := range(min(now.start, before.start), max(now.stop, before.stop)):
                firsts[index], counts[index] = near.start, len(near)
            heights[index] = layer.tile_set.tile_size.y * table.now[5, row]
    tile_rows = spans(firsts, counts)
    return rows.repeat(counts), tile_rows, (tile_rows + 0.5) * heights.repeat(counts)


def _y_sorted(table: Table, rows: Rows, offsets: Any) -> Rows:
    """The order in which to draw rows that are given in tree order.

    Inner y-sorts go first. Each outer one then moves the branches of its children as wholes.
    """
    members, sorts, heights = _memberships(table, rows, offsets)
    places, depths = np.arange(len(rows)), table.depth[sorts]
    for depth in np.bincount(depths).nonzero()[0][::-1]:
        these = (depths == depth).nonzero()[0]
        held = places[members[these]]  # the members swap these places among themselves
        order = _by_height(heights[these], held)
        order = order[table.rank[sorts[these][order]].argsort(kind="stable")]
        places[members[these][order]] = np.sort(held)
    by_place = np.empty_like(places)
    by_place[places] = np.arange(len(rows))
    return by_place


def _by_height(heights: Any, ties: Rows) -> Rows:
    """As `np.lexsort((ties, heights))`. One key of whole numbers sorts several times as fast."""
    bits = (heights + 0.0).astype(np.float32).view(np.int32).astype(np.int64)  # and -0.0 is 0.0
    rising = np.where(bits < 0, bits ^ 0x7FFFFFFF, bits)  # a negative float's bits run backwards
    order: Rows = (rising << 32 | ties).argsort()
    return order


def _memberships(table: Table, rows: Rows, offsets: Any) -> list[Any]:
    """Three arrays, with an entry for each y-sort that each row is in, however far out.

    They are the index in `rows`, the sort's row, and the y of the branch that moves.
    """
    members = table.sorted_in[rows].nonzero()[0]
    inside, offsets = rows[members], offsets[members]
    rounds = []
    while len(members):
        sorts = table.sorted_in[inside].astype(np.intp)  # which numpy indexes with much faster
        rounds.append((members, sorts, table.now[1].take(table.sorted_as[inside]) + offsets))
        parents = table.parent[sorts]
        nested = table.sorted_in[parents] != 0
        members, inside, offsets = members[nested], parents[nested], 0.0
    return [np.concatenate(parts) for parts in zip(*rounds, strict=True)]
