"""How nodes look, in columns: what they inherit, and the quads that they show."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np

from framework.core.columns import Columns, gather, spans
from framework.core.material import Material
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.sequences import common_start
from framework.graphics.quads import TEXEL_INSET, Quad
from framework.graphics.rendering.atlas import Atlas
from framework.graphics.rendering.table import (
    Rows,
    Table,
    levels_of,
    pick,
    rows_of,
    with_descendants,
)

if TYPE_CHECKING:
    from framework.graphics.sprite import Sprite2D

_T = TypeVar("_T")

# Where each of a node's own settings is in `Table.style`.
VISIBLE, Z_INDEX, Z_RELATIVE, Y_SORT = range(4)
MODULATE, SELF_MODULATE = slice(4, 8), slice(8, 12)
MATERIAL, CLIPS, SCROLLS = range(12, 15)
_PARENTS = -1  # the material of a node that uses its parent's

_AT_ONCE = 4096  # nodes; more would take a lot of memory for a moment
_MANY_QUADS = 64  # with more, a node's quads are compared with its last before they are written
_settings_of = attrgetter(
    "_visible_",
    "_z_index_",
    "_z_as_relative_",
    "_y_sort_enabled_",
    "_modulate_",
    "_self_modulate_",
    "_material_",
    "_use_parent_material_",
    "_clip_",
    "_scrolls_",
)


def _tabulate(items: Iterable[_T], numbers_of: Callable[[_T], Iterable[float]]) -> Any:
    """A row of numbers for each item. Most items are equal, and each is worked out once."""
    distinct: dict[_T, int] = {}
    which = [distinct.setdefault(item, len(distinct)) for item in items]
    numbers = gather([number for item in distinct for number in numbers_of(item)])
    return numbers.astype(np.float32).reshape(len(distinct), -1).take(which, axis=0)


def paints_itself(cls: type[Node]) -> bool:
    """Whether a node needs a call of its own: a `draw` hook, or the built-in `_paint_(easel)`."""
    return cls.draw is not Node.draw or hasattr(cls, "_paint_") or getattr(cls, "_is_tiled_", False)


def _painted_reach(node: Node2D, of_quads: float) -> float:
    """How far from its origin a node that paints itself may draw."""
    built_in = node._reach_() if node._is_tiled_ or hasattr(node, "_paint_") else of_quads
    if type(node).draw is Node.draw:
        return built_in
    return math.inf if node.draw_radius is None else max(node.draw_radius, built_in)


class QuadPool(Columns):
    look: Any = (np.float32, 12)  # rectangle, source in the atlas, colour
    spot: Any = (np.int16, 3)  # its texture's page, and place on that


class Styles:
    """Keeps the table's style and quad columns."""

    def __init__(self, table: Table, atlas: Atlas) -> None:
        self.pool = QuadPool()
        self.materials: WeakValueDictionary[int, Material] = WeakValueDictionary()
        self.are_all_plain = True  # until a node has a material, a clip or parallax
        self.has_tweened = False  # whether any row is `retinted`
        self.regrouped = False  # whether the last update did more than rewrite quads in place
        self._material_numbers: WeakKeyDictionary[Material, int] = WeakKeyDictionary()
        self._next_number = count(1)
        self._table, self._atlas = table, atlas
        table.shown[0], table.tint[:, 0], table.reach[0] = True, 1, -1

    def update(self, nodes: list[Node2D], rows: Rows, fresh: Rows) -> None:
        """Read these nodes. `fresh` are those of the rows that are new."""
        table, changed, self.regrouped = self._table, [fresh], False
        for start in range(0, len(nodes), _AT_ONCE):
            some, their_rows = nodes[start : start + _AT_ONCE], rows[start : start + _AT_ONCE]
            style = _tabulate(map(_settings_of, some), self._style_of).T
            changed.append(their_rows[(style != pick(table.style, their_rows)).any(axis=0)])
            table.style[:, their_rows] = style
            self._read_quads(some, their_rows)
        if len(heirs := np.concatenate(changed)):
            self.regrouped = True
            self._inherit(with_descendants(table, heirs))

    def take_tweened(self, rows: Rows, name: str, channel: int | None, values: Any) -> None:
        tint = self._table.style[MODULATE if name == "modulate" else SELF_MODULATE]
        tint[slice(None) if channel is None else channel, rows] = values
        self._table.retinted[rows] = self.has_tweened = True

    def retint(self, nodes: list[Node2D]) -> Rows:
        """Read only the tints, which fades change on every tick. Returns the changed rows."""
        table = self._table
        if nodes:
            rows = rows_of(nodes)
            channels = gather([each for n in nodes for each in (*n.modulate, *n.self_modulate)])
            table.style[MODULATE.start : SELF_MODULATE.stop, rows] = channels.reshape(-1, 8).T
            table.retinted[rows] = True
        changed: Rows = table.retinted[: table.count].nonzero()[0]
        table.retinted[changed] = self.has_tweened = False
        changed = with_descendants(table, changed)
        for own, parents in levels_of(table, changed):
            table.tint[:, own] = pick(table.tint, parents) * pick(table.style[MODULATE], own)
        return changed

    def _style_of(self, settings: Any) -> tuple[float, ...]:
        """A node's settings as a row of `Table.style`."""
        *flags, modulate, self_modulate, material, inherits, clip, scrolls = settings
        number = _PARENTS if inherits else self._number_of(material) if material else 0
        special = number, clip is not None, scrolls
        self.are_all_plain &= not any(special)
        return (*flags, *modulate, *self_modulate, *special)

    def _number_of(self, material: Material) -> int:
        if material not in self._material_numbers:
            number = self._material_numbers[material] = next(self._next_number)
            self.materials[number] = material
        return self._material_numbers[material]

    def turn_frames(self, rows: Rows, corners: Any) -> None:
        """Show another part of the same size and texture in rows that have one quad each."""
        quads, pool = self._table.first_quad[rows], self.pool
        backwards = np.minimum(pick(pool.look[6:8], quads), 0)
        pool.look[4:6, quads] = corners + pick(pool.spot[1:], quads) - backwards + TEXEL_INSET

    def turn_sheets(self, sprites: list[Sprite2D]) -> Rows:
        """Show the present frames of sprites that have no `region_rect`. Returns their rows."""
        numbers = [sprite._frame_ for sprite in sprites]
        numbers += [sprite._hframes_ for sprite in sprites]
        numbers += [sprite._vframes_ for sprite in sprites]
        table, rows = self._table, rows_of(sprites)
        has_quad = table.quad_count[rows] > 0
        rows = rows.compress(has_quad)
        frame, across, down = gather(numbers).reshape(3, -1).compress(has_quad, axis=1)
        row, column = np.divmod(np.floor(frame) % (across * down), across)
        sizes = pick(self.pool.look[2:4], table.first_quad[rows])
        self.turn_frames(rows, sizes * (column, row))
        return rows

    def _inherit(self, affected: Rows) -> None:
        table = self._table
        for level in levels_of(table, affected):
            rows = level.rows
            if isinstance(rows, slice):
                rows = np.arange(rows.start, rows.stop)
            parents, own = table.parent[rows], pick(table.style, rows)
            table.shown[rows] = table.shown[parents] & (own[VISIBLE] != 0)
            table.z[rows] = own[Z_INDEX] + own[Z_RELATIVE] * table.z[parents]
            table.tint[:, rows] = pick(table.tint, parents) * own[MODULATE]
            if not self.are_all_plain:
                inherits = own[MATERIAL] == _PARENTS
                table.material[rows] = np.where(inherits, table.material[parents], own[MATERIAL])
                table.clip[rows] = np.where(own[CLIPS], rows, table.clip[parents])
                table.parallax[rows] = np.where(own[SCROLLS], rows, table.parallax[parents])
            # A y-sort takes in its children, and those of its children that y-sort too.
            joins, sorts = table.style[Y_SORT, parents] != 0, own[Y_SORT] != 0
            table.sorted_as[rows] = np.where(joins | sorts, rows, table.sorted_as[parents])
            table.sorted_in[rows] = np.where(sorts & ~joins, rows, table.sorted_in[parents])

    def read_waiting(self, rows: Rows) -> None:
        """Read the quads that were left for later, among rows that are about to be drawn."""
        table = self._table
        waiting = [row for row in rows[table.unread[rows]].tolist() if table.node[row] is not None]
        if waiting:
            self._read_quads(table.node[waiting].tolist(), np.array(waiting), at_once=True)

    def _read_quads(self, nodes: list[Node2D], rows: Rows, at_once: bool = False) -> None:
        table, classes = self._table, {type(node) for node in nodes}
        slow = {cls for cls in classes if cls._is_slow_to_read_ and not at_once}
        painters = set(filter(paints_itself, classes))
        old_reach = table.reach[rows]
        each = [() if type(node) in slow else node._quads_() for node in nodes]
        self._store_quads(each, rows, may_compact=not at_once)
        table.unread[rows] = table.paints[rows] = False
        if slow or painters:
            for node, row in zip(nodes, rows.tolist(), strict=True):
                if type(node) in slow:
                    table.unread[row], table.reach[row] = True, node._reach_()
                if type(node) in painters:
                    table.paints[row] = True
                    table.reach[row] = _painted_reach(node, table.reach.item(row))
        self.regrouped |= bool(slow or painters or (table.reach[rows] != old_reach).any())

    def _store_quads(self, each: list[Sequence[Quad]], rows: Rows, may_compact: bool) -> None:
        """Between captures no quad may move, since draw lists remember their places."""
        table = self._table
        counts = np.fromiter(map(len, each), np.intp, len(each))
        unchanged = self._take_unchanged(each, rows, counts)
        resized = counts != table.quad_count[rows]
        if resized.any():
            self.regrouped = True
            table.quad_count[rows[resized]] = 0
            if may_compact:
                self._drop_abandoned_quads()
            sizes = counts[resized]
            start = self.pool.extend(int(sizes.sum()))
            table.first_quad[rows[resized]] = start + sizes.cumsum() - sizes
            table.quad_count[rows] = counts
        textures = [one[0].texture if len(one) == 1 else tuple(one) for one in each]
        table.textures[rows] = np.fromiter(textures, object, len(each))
        table.reach[rows] = -1
        starts, unwritten, each = table.first_quad[rows], counts.copy(), each.copy()
        for index, (look, spot) in unchanged.items():
            kept = look.shape[1]
            places = slice(starts[index], starts[index] + kept)
            self.pool.look[:, places], self.pool.spot[:, places] = look, spot
            starts[index] += kept
            unwritten[index] -= kept
            each[index] = each[index][kept:]
        if quads := [quad for quads in each for quad in quads]:
            self._write(quads, spans(starts, unwritten))
        if (showing := counts > 0).any():
            rects = pick(self.pool.look[:4], spans(table.first_quad[rows], counts))
            reach = np.hypot(*np.maximum(abs(rects[:2]), abs(rects[:2] + rects[2:])))
            firsts = counts.cumsum() - counts
            table.reach[rows[showing]] = np.maximum.reduceat(reach, firsts[showing])

    def _take_unchanged(
        self, each: list[Sequence[Quad]], rows: Rows, counts: Rows
    ) -> dict[int, tuple[Any, Any]]:
        """By index, the pool's columns for the quads that a long text, say, still starts with."""
        table, pool, unchanged = self._table, self.pool, {}
        for index in (np.minimum(counts, table.quad_count[rows]) > _MANY_QUADS).nonzero()[0]:
            first = table.first_quad[row := rows[index]]
            places = slice(first, first + common_start(table.textures[row], each[index]))
            unchanged[index] = pool.look[:, places].copy(), pool.spot[:, places].copy()
        return unchanged

    def _write(self, quads: list[Quad], places: Rows) -> None:
        place = self._atlas.place
        columns = _tabulate(quads, lambda q: (*q.rect, *q.source, *q.color, *place(q.texture))).T
        look = columns[:12].copy()
        inset = np.sign(look[6:8]) * TEXEL_INSET
        look[4:6] += columns[13:] + inset
        look[6:8] -= 2 * inset
        self.regrouped = self.regrouped or bool(
            (pick(self.pool.spot, places) != columns[12:]).any()
        )
        self.pool.look[:, places], self.pool.spot[:, places] = look, columns[12:]

    def _drop_abandoned_quads(self) -> None:
        """Once they are the most."""
        table, old = self._table, self.pool
        if old.count > 4096 and old.count > 2 * table.quad_count.sum():
            counts = table.quad_count[: table.count]
            kept = spans(table.first_quad[: table.count], counts)
            self.pool = QuadPool()
            self.pool.extend(len(kept))
            self.pool.look[:, : len(kept)] = pick(old.look, kept)
            self.pool.spot[:, : len(kept)] = pick(old.spot, kept)
            table.first_quad[: table.count] = counts.cumsum() - counts
