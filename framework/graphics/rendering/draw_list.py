"""What to draw, in which order and in how few calls.

Making the list has three stages: `culling` picks the rows near the view, `sorting` puts them in
painter's order, and this module cuts that order into steps wherever one draw call cannot carry on.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from framework.core.columns import spans
from framework.core.rect import Rect2
from framework.core.roster import tree_order
from framework.graphics.rendering.atlas import Spot
from framework.graphics.rendering.culling import Culling
from framework.graphics.rendering.sorting import Order, painters_order
from framework.graphics.rendering.stage import Stage
from framework.graphics.rendering.styles import SELF_MODULATE, Y_SORT
from framework.graphics.rendering.table import (
    NO_ROWS,
    Rows,
    Table,
    among,
    any_near,
    as_run,
    pick,
    with_descendants,
)
from framework.platform.shaders import PAGE_STRIDE, PAGES_AT_ONCE

Looks = NDArray[np.float32]  # for each quad: its rectangle, its part of the page and its colour

_CULL_EVERY = 128  # ticks, to drop what has wandered off
_MOST_PAGE_CHANGES = 64  # with more, a slower shader that reads several pages is the better deal


class Setting(NamedTuple):
    """What a step is drawn under: a canvas, and the table's columns of these names."""

    canvas: int
    material: int = 0
    clip: int = 0
    parallax: int = 0


class Batch(NamedTuple):
    """A run of quads on one atlas page, or on `pages`; under a shader, on one texture."""

    setting: Setting
    spot: Spot  # of the first quad's texture
    first: int
    quads: int
    pages: tuple[int, ...] = ()


class Painting(NamedTuple):
    """A node that paints itself. A y-sorted tile layer is painted some rows of tiles at a time."""

    setting: Setting
    row: int
    tile_rows: range | None
    last: bool  # whether this is the node's last painting, after which its hook runs


class DrawList:
    """Kept from frame to frame, and made again only as far as changes demand."""

    def __init__(self, stage: Stage) -> None:
        self.steps: list[Batch | Painting] = []
        self.rows: Rows | slice = slice(0)  # for each quad
        self.painters: Rows = NO_ROWS  # the row of each painting among the steps
        self._stage, self._culling = stage, Culling(stage)
        self._canvases: list[int] = []  # the visible ones, from back to front
        self._sorts_by_y = False
        self._rects: Looks | None = None  # each quad's, unless all nodes are plain
        self._page_shifts: Any = None  # for each quad, if batches have `pages`
        self._turnable: Looks | None = None  # the last looks, if any sprite is animated
        self._quads, self._pool = NO_ROWS, stage.styles.pool  # each quad's place, and in what

    def update(self, view: Rect2, captures: int) -> Looks | None:
        """Catch up with a view of the world and some new captures. Return the looks, if changed."""
        canvases = self._visible_canvases()
        changed = self._cull(view, captures) or canvases != self._canvases
        self._canvases = canvases
        return self._arrange() if changed else self._touch_up() if captures else None

    def bounds_of(self, batch: Batch) -> Rect2:
        """The box around the quads of a batch that is under a `Parallax2D`."""
        assert self._rects is not None
        run = slice(batch.first, batch.first + batch.quads)
        now, rows = self._stage.table.now, self.rows
        poses = now[:, rows][:, run] if isinstance(rows, slice) else pick(now, rows[run])
        return _bounds(poses.tobytes() + self._rects[:, run].tobytes())

    def _touch_up(self) -> Looks | None:
        """Fades and animations change how quads look, but not which are drawn or in what order."""
        stage, table, looks = self._stage, self._stage.table, self._turnable
        if any_near(table, stage.retinted_rows) or any_near(table, stage.restyled_rows):
            return self._looks()
        if not any_near(table, stage.turned_rows):
            return None
        if looks is None or self._page_shifts is not None:
            return self._looks()
        looks[:, 4:6] = pick(self._pool.look[4:6], self._quads).T
        return looks

    def _looks(self) -> Looks:
        table, looks = self._stage.table, pick(self._pool.look, self._quads)
        looks[8:] *= pick(table.tint, self.rows) * pick(table.style[SELF_MODULATE], self.rows)
        if self._page_shifts is not None:
            looks[4] += self._page_shifts
        self._rects = None if self._stage.styles.are_all_plain else looks[:4].copy()
        by_quad: Looks = np.ascontiguousarray(looks.T)
        self._turnable = by_quad if self._stage.effects.flipbooks else None
        return by_quad

    def _visible_canvases(self) -> list[int]:
        layers = [
            (layer.layer, tree_order(layer), number)
            for layer, number in self._stage.canvases.items()
            if layer.visible
        ]
        return [number for _, _, number in sorted([(0, (), 0), *layers])]

    def _cull(self, view: Rect2, captures: int) -> bool:
        """Say whether the list has to be made again."""
        stage, culling = self._stage, self._culling
        missed = captures > 1 or not self._canvases  # the stage remembers only its last changes
        overdue = captures and stage.captures % _CULL_EVERY == 0 and len(stage.poses.affected)
        if missed or overdue or not culling.region.encloses(view):
            culling.cull_all(view)
            return True
        if not captures:
            return False
        restyled = len(stage.restyled_rows) > 0 and stage.styles.regrouped and self._cull_restyled()
        moved = stage.poses.changed and (culling.admit_movers() or self._sorts_by_y)
        return restyled or moved or stage.rearranged

    def _cull_restyled(self) -> bool:
        """Say whether the new styles change the steps. Much of what changes is far away."""
        stage, table, rows = self._stage, self._stage.table, self._stage.restyled_rows
        was_near = any_near(table, rows)
        self._culling.cull(rows)
        if was_near or stage.styles.pool is not self._pool:
            return True
        return any_near(table, with_descendants(table, rows))

    def _arrange(self) -> Looks:
        table, styles = self._stage.table, self._stage.styles
        order = painters_order(table, self._canvases, self._culling.region)
        styles.read_waiting(order.rows)
        counts = table.quad_count[order.rows]
        owners = order.rows.repeat(counts)
        self._quads, self._pool = spans(table.first_quad[order.rows], counts), styles.pool
        self.rows, self._sorts_by_y = as_run(owners), order.follows_y
        self.steps = self._cut(owners, _paintings(table, order, counts.cumsum()))
        self.painters = np.array([s.row for s in self.steps if isinstance(s, Painting)], np.intp)
        return self._looks()

    def _cut(self, owners: Rows, paintings: dict[int, list[Painting]]) -> list[Batch | Painting]:
        """Cut the quads into batches at each painting, and wherever the page or setting changes."""
        table, styles = self._stage.table, self._stage.styles
        spots = pick(self._pool.spot, self._quads)
        keys, is_shaded = [table.canvas[owners]], np.zeros(len(owners), bool)
        if not styles.are_all_plain:
            keys += [column[owners] for column in (table.material, table.clip, table.parallax)]
            if shaded := [n for n, material in styles.materials.items() if material._has_shader_]:
                is_shaded = among(table.material[owners], shaded)
                keys += [*(spots * is_shaded)]
        page_key, page_groups = self._group_pages(spots[0], is_shaded)
        changes = np.any([key[1:] != key[:-1] for key in (*keys, page_key)], axis=0)
        steps: list[Batch | Painting] = []
        first = 0
        for cut in sorted({*(changes.nonzero()[0] + 1).tolist(), *paintings, len(owners)}):
            if cut > first:
                setting, spot = _setting_of(table, owners[first]), Spot(*spots[:, first].tolist())
                pages = page_groups[page_key[first]] if page_groups and not is_shaded[first] else ()
                steps.append(Batch(setting, spot, first, cut - first, pages))
            steps += paintings.get(cut, ())
            first = cut
        return steps

    def _group_pages(self, pages: Any, is_shaded: Any) -> tuple[Any, list[tuple[int, ...]]]:
        """If the quads keep changing page, each one's group and the groups; or else its page."""
        self._page_shifts = None
        if np.count_nonzero(pages[1:] != pages[:-1]) <= _MOST_PAGE_CHANGES:
            return pages, []
        is_used = np.bincount(pages) > 0
        used = is_used.nonzero()[0].tolist()
        groups, places = np.divmod(is_used.cumsum() - 1, PAGES_AT_ONCE)
        self._page_shifts = (places * PAGE_STRIDE).take(pages) * ~is_shaded
        starts = range(0, len(used), PAGES_AT_ONCE)
        return groups.take(pages), [tuple(used[start : start + PAGES_AT_ONCE]) for start in starts]


@lru_cache(maxsize=32)  # backdrops seldom move
def _bounds(poses_and_rects: bytes) -> Rect2:
    poses, rects = np.split(np.frombuffer(poses_and_rects, np.float32).reshape(10, -1), [6])
    half = rects[2:] / 2
    middle = rects[:2] + half
    centres = poses[:2] + poses[2:4] * middle[0] + poses[4:] * middle[1]
    reach = abs(poses[2:4] * half[0]) + abs(poses[4:] * half[1])
    low, high = (centres - reach).min(axis=1).tolist(), (centres + reach).max(axis=1).tolist()
    return Rect2(low[0] - 1, low[1] - 1, high[0] - low[0] + 2, high[1] - low[1] + 2)


def _paintings(table: Table, order: Order, ends: Rows) -> dict[int, list[Painting]]:
    """The paintings among rows, by how many quads come before each."""
    rows, tile_rows, _ = order
    painters = table.paints[rows].nonzero()[0]
    last_index_of = dict(zip(rows[painters].tolist(), painters.tolist(), strict=True))
    paintings: dict[int, list[Painting]] = {}
    for index in painters.tolist():
        row, tile_row = int(rows[index]), int(tile_rows[index])
        here = paintings.setdefault(int(ends[index]), [])
        band = range(tile_row, tile_row + 1) if table.style[Y_SORT, row] else None
        # Rows of tiles with nothing between them are painted together.
        above = here[-1].tile_rows if here and here[-1].row == row else None
        if above and above.stop == tile_row:
            band = range(above.start, tile_row + 1)
            here.pop()
        here.append(Painting(_setting_of(table, row), row, band, last_index_of[row] == index))
    return paintings


def _setting_of(table: Table, row: int) -> Setting:
    return Setting(
        table.canvas.item(row),
        table.material.item(row),
        table.clip.item(row),
        table.parallax.item(row),
    )
