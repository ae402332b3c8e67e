"""The renderer's table of nodes, and passing values from parents to children in it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from framework.core.columns import Columns
from framework.core.node2d import Node2D
from framework.core.transform import Transform2D

Rows = NDArray[np.intp]

NO_ROWS = np.zeros(0, np.intp)


class Table(Columns):
    """A row for each `Node2D`. Row 0 stands in as the parent of those that have none.

    A pose is six floats: the origin, the x axis and the y axis.
    """

    node: Any = np.object_
    parent: Any = np.intp
    depth: Any = np.int16
    child_count: Any = np.int32
    canvas: Any = np.int32  # 0 for the world, or else a `CanvasLayer`'s number
    rank: Any = np.int32  # in tree order

    shape: Any = (np.float32, 4)  # what `local`'s axes are made of: rotation, scale and skew
    local: Any = (np.float32, 6)
    now: Any = (np.float32, 6)  # the global pose at the latest tick
    before: Any = (np.float32, 6)
    moving: Any = np.bool_  # whether it has moved lately
    tweened: Any = np.bool_  # whether a tween has changed `local` since the last capture

    style: Any = (np.float32, 15)  # a node's own settings: see `Styles`
    retinted: Any = np.bool_  # by a tween, since the last capture
    shown: Any = np.bool_
    z: Any = np.float32
    tint: Any = (np.float32, 4)
    material: Any = np.int32  # its number in `Styles`, or 0
    clip: Any = np.int32  # the nearest row at or above this one that clips, or 0
    parallax: Any = np.int32  # the nearest `Parallax2D` in the same way
    sorted_as: Any = np.int32  # the row whose y places this one in a y-sort, or 0
    sorted_in: Any = np.int32  # the row that does that y-sort

    first_quad: Any = np.int32
    quad_count: Any = np.int32
    textures: Any = np.object_  # kept alive, since that is how they keep their spots in the atlas
    reach: Any = np.float32  # from its origin to its furthest corner; negative if it shows nothing
    paints: Any = np.bool_  # whether it is drawn by a call of its own
    unread: Any = np.bool_  # whether its quads are left until it is near
    near: Any = np.bool_  # whether it is in or near the view


class Level(NamedTuple):
    """Rows whose parents are all dealt with. Runs are slices, which numpy takes much faster."""

    rows: Rows | slice
    parents: Rows | slice


def with_descendants(table: Table, rows: Rows) -> Rows:
    """These rows and those below them, in order of row."""
    marked = np.zeros(table.count, bool)
    marked[rows] = True
    if table.child_count[rows].any():
        above = table.parent[: table.count]
        while above.any():  # looks twice as far up each time
            marked |= marked[above]
            above = above[above]
    return marked.nonzero()[0]


def levels_of(table: Table, rows: Rows) -> list[Level]:
    """Rows, given in order, as groups that can be worked out from the top down."""
    if not len(rows):
        return []
    groups = [rows]
    if table.child_count[rows].any():
        depths = table.depth[rows]
        order = depths.argsort(kind="stable")
        groups = np.split(rows[order], np.diff(depths[order]).nonzero()[0] + 1)
    levels = []
    for group in groups:
        parents = table.parent[group]
        only = int(parents[0])
        levels.append(
            Level(as_run(group), parents if (parents != only).any() else slice(only, only + 1))
        )
    return levels


def as_run(rows: Rows) -> Rows | slice:
    """Rows as a slice, if they count up without a gap."""
    if len(rows) and rows[-1] - rows[0] == len(rows) - 1 and (rows[1:] > rows[:-1]).all():
        return slice(int(rows[0]), int(rows[-1]) + 1)
    return rows


def any_near(table: Table, rows: Rows) -> bool:
    return len(rows) > 0 and bool(np.count_nonzero(table.near.take(rows)))


def rows_of(nodes: Iterable[Node2D]) -> Rows:
    return np.array([node._row_ for node in nodes], np.intp)


def among(numbers: Any, few: list[int]) -> Any:
    """`np.isin`, without its fixed cost."""
    return np.isin(numbers, few) if len(few) > 16 else np.equal.outer(few, numbers).any(axis=0)


def transform_at(poses: Any, row: int) -> Transform2D:
    """One row of a column of poses."""
    x, y, xx, xy, yx, yy = poses[:, row].tolist()
    return tuple.__new__(Transform2D, (xx, xy, yx, yy, x, y))


def transforms_at(poses: Any, rows: Rows) -> list[Transform2D]:
    x, y, xx, xy, yx, yy = pick(poses, rows).tolist()
    return [tuple.__new__(Transform2D, each) for each in zip(xx, xy, yx, yy, x, y, strict=True)]


def pick(column: Any, rows: Rows | slice) -> Any:
    """Some rows of a column. `take` is quicker than indexing, and more so if it may wrap."""
    return column[..., rows] if isinstance(rows, slice) else column.take(rows, -1, mode="wrap")
