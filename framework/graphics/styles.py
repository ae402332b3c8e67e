"""How nodes look, in columns: what they inherit, and the quads that they show."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, TypeVar

import numpy as np

from framework.core.columns import Columns, gather
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.graphics.atlas import Atlas
from framework.graphics.hierarchy import Rows, Table, levels_of, pick, with_descendants
from framework.graphics.quads import TEXEL_INSET, Quad

_T = TypeVar("_T")

# Where each of a node's own settings is in `Table.style`.
VISIBLE, Z_INDEX, Z_RELATIVE, Y_SORT = range(4)
MODULATE, SELF_MODULATE = slice(4, 8), slice(8, 12)

_AT_ONCE = 4096  # nodes; more would take a lot of memory for a moment
_settings_of = attrgetter(
    "_visible_", "_z_index_", "_z_as_relative_", "_y_sort_enabled_", "_modulate_", "_self_modulate_"
)


def _spread_settings(settings: Any) -> tuple[float, ...]:
    return (*settings[:4], *settings[4], *settings[5])


def _tabulate(items: Iterable[_T], numbers_of: Callable[[_T], Iterable[float]]) -> Any:
    """A row of numbers for each item. Most items are equal, and each is worked out once."""
    distinct: dict[_T, int] = {}
    which = [distinct.setdefault(item, len(distinct)) for item in items]
    numbers = gather([number for item in distinct for number in numbers_of(item)])
    return numbers.astype(np.float32).reshape(len(distinct), -1).take(which, axis=0)


class QuadPool(Columns):
    look: Any = (np.float32, 12)  # rectangle, source in the atlas, colour
    page: Any = np.int32


def spans(firsts: Rows, counts: Rows) -> Rows:
    """`range(first, first + count)` for each pair, end to end."""
    ends = counts.cumsum()
    places: Rows = np.arange(ends[-1] if len(ends) else 0)
    places += (firsts - ends + counts).repeat(counts)
    return places


class Styles:
    """Keeps the table's style and quad columns."""

    def __init__(self, table: Table, atlas: Atlas) -> None:
        self.pool = QuadPool()
        self._table, self._atlas = table, atlas
        table.shown[0], table.tint[:, 0], table.reach[0] = True, 1, -1

    def update(self, nodes: list[Node2D], rows: Rows, fresh: Rows) -> None:
        """Read these nodes. `fresh` are those of the rows that are new."""
        table, changed = self._table, [fresh]
        for start in range(0, len(nodes), _AT_ONCE):
            some, their_rows = nodes[start : start + _AT_ONCE], rows[start : start + _AT_ONCE]
            style = _tabulate(map(_settings_of, some), _spread_settings).T
            changed.append(their_rows[(style != pick(table.style, their_rows)).any(axis=0)])
            table.style[:, their_rows] = style
            self._read_quads(some, their_rows)
        if len(heirs := np.concatenate(changed)):
            self._inherit(with_descendants(table, heirs))

    def _inherit(self, affected: Rows) -> None:
        table = self._table
        for level in levels_of(table, affected):
            rows = np.r_[level.rows]
            parents, own = table.parent[rows], pick(table.style, rows)
            table.shown[rows] = table.shown[parents] & (own[VISIBLE] != 0)
            table.z[rows] = own[Z_INDEX] + own[Z_RELATIVE] * table.z[parents]
            table.tint[:, rows] = pick(table.tint, parents) * own[MODULATE]
            # A y-sort takes in its children, and those of its children that y-sort too.
            joins, sorts = table.style[Y_SORT, parents] != 0, own[Y_SORT] != 0
            table.sorted_as[rows] = np.where(joins | sorts, rows, table.sorted_as[parents])
            table.sorted_in[rows] = np.where(sorts & ~joins, rows, table.sorted_in[parents])

    def _read_quads(self, nodes: list[Node2D], rows: Rows) -> None:
        table = self._table
        each = [node._quads_() for node in nodes]
        counts = np.array([len(quads) for quads in each], np.intp)
        resized = counts != table.quad_count[rows]
        if resized.any():
            table.quad_count[rows[resized]] = 0
            sizes = counts[resized]
            table.first_quad[rows[resized]] = (
                self._make_room(int(sizes.sum())) + sizes.cumsum() - sizes
            )
            table.quad_count[rows] = counts
        textures = (one[0].texture if len(one) == 1 else one for one in each)
        table.textures[rows] = np.fromiter(textures, object, len(each))
        table.reach[rows] = -1
        if quads := [quad for quads in each for quad in quads]:
            look = self._write(quads, spans(table.first_quad[rows], counts))
            reach = np.hypot(*np.maximum(abs(look[:2]), abs(look[:2] + look[2:4])))
            showing = counts > 0
            table.reach[rows[showing]] = np.maximum.reduceat(
                reach, (counts.cumsum() - counts)[showing]
            )
        paints = np.array([type(node).draw is not Node.draw or node._is_tiled_ for node in nodes])
        table.paints[rows] = paints
        table.reach[rows[paints]] = np.inf

    def _write(self, quads: list[Quad], places: Rows) -> Any:
        place = self._atlas.place
        columns = _tabulate(quads, lambda q: (*q.rect, *q.source, *q.color, *place(q.texture))).T
        look = columns[:12].copy()
        inset = np.sign(look[6:8]) * TEXEL_INSET
        look[4:6] += columns[13:] + inset
        look[6:8] -= 2 * inset
        self.pool.look[:, places], self.pool.page[places] = look, columns[12]
        return look

    def _make_room(self, count: int) -> int:
        """The start of a run of unused quads. Abandoned ones are dropped once they are the most."""
        table, old = self._table, self.pool
        if old.count > 4096 and old.count > 2 * table.quad_count.sum():
            counts = table.quad_count[: table.count]
            kept = spans(table.first_quad[: table.count], counts)
            self.pool = QuadPool()
            self.pool.extend(len(kept))
            self.pool.look[:, : len(kept)], self.pool.page[: len(kept)] = (
                pick(old.look, kept),
                old.page[kept],
            )
            table.first_quad[: table.count] = counts.cumsum() - counts
        return self.pool.extend(count)
