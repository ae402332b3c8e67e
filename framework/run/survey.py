"""`Survey`: a tree's shapes and wires as lines, for the overlay and for `render --debug`."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from framework.core.color import Color
from framework.core.errors import RaytreeError
from framework.core.node import Node
from framework.core.node2d import Marker2D, Node2D
from framework.core.rect import Rect2
from framework.core.transform import Transform2D
from framework.graphics.cameras.camera import Camera2D
from framework.graphics.rendering.stage import Stage
from framework.graphics.rendering.table import transform_at
from framework.physics.area import Area2D
from framework.physics.collision_object import Collidable, CollisionObject2D
from framework.physics.ray_cast import Cast2D
from framework.physics.shape import Shape
from framework.physics.shape_cast import ShapeCast2D
from framework.run.lines import Lines
from framework.scene.blueprint import path_properties
from framework.scene.trial import paths_in

if TYPE_CHECKING:
    from framework.core.tree import SceneTree

SOLID, ONE_WAY, AREA = map(Color, ("#30d0ff", "#ff9030", "#60ff70"))
PATH, LIT, UNLIT, SIGNAL = map(Color, ("#ffd030", "#fff8b0", "#b08820", "#ff70d0"))
_FAINT = 0.4  # the alpha of tiles, and of shapes that are disabled
_CROSS = np.array([[(-4.0, 0), (4, 0)], [(0, -4), (0, 4)]])
_INSET = 0.02  # puts an edge that lies between two pixels on the inner one
_SMALLEST_TILE = 3  # pixels on screen, under which outlines would be a smear
_REVIEWED = 24  # nodes a frame


class Survey:
    """Remembers how far each shape reaches and what is wired, so a frame reads only what shows."""

    def __init__(self, tree: SceneTree, shows_tiles: bool = True) -> None:
        self._shows_tiles = shows_tiles
        self._table = tree.service(Stage).table
        self._types: dict[Node, str] = {}
        self.counts: Counter[str] = Counter()  # of nodes, by type
        self._entered: dict[Node, None] = dict.fromkeys(tree.root.get_children())
        self._unreviewed: list[Node] = []
        self._reaches: dict[Node2D, float] = {}
        self._sources: dict[Node2D, list[tuple[Node2D, bool]]] = {}  # true for a connection
        self._shapes: tuple[list[Node2D], Any, Any] | None = None
        self._wires: tuple[list[tuple[Node2D, Node2D, bool]], Any] | None = None

    def add(self, branch: Node) -> None:
        self._entered[branch] = None

    def remove(self, branch: Node) -> None:
        node: Any
        for node in branch._branch_():
            self._entered.pop(node, None)
            if node in self._types:
                self.counts[self._types.pop(node)] -= 1
            if self._reaches.pop(node, None) is not None:
                self._shapes = None
            if self._sources.pop(node, None) is not None:
                self._wires = None

    def update(self) -> None:
        """Look at the new nodes, and again at a few old ones, which scripts may have changed."""
        entered, self._entered = self._entered, {}
        for branch in entered:
            for node in branch._branch_():
                if node not in self._types:
                    self._types[node] = name = type(node).__name__
                    self.counts[name] += 1
                    self._review(node)
        self._unreviewed = self._unreviewed or list(self._types)
        for node in self._unreviewed[-_REVIEWED:]:
            if node in self._types:
                self._review(node)
        del self._unreviewed[-_REVIEWED:]

    def _review(self, node: Node) -> None:
        if isinstance(node, Node2D):
            if (reach := _reach_of(node)) is not None and reach != self._reaches.get(node):
                self._reaches[node], self._shapes = reach, None
            if (sources := list(_sources_of(node))) != self._sources.get(node, []):
                self._sources[node], self._wires = sources, None

    def add_shapes(
        self, lines: Lines, views: dict[int, Transform2D], box: Rect2 | None, back: float = 0.0
    ) -> None:
        """Those that may show in a box of the picture; without one, all but tiles."""
        if self._shapes is None:
            rows = np.array([node._row_ for node in self._reaches], np.intp)
            self._shapes = list(self._reaches), rows, np.array(list(self._reaches.values()))
        nodes, rows, reaches = self._shapes
        poses = self._poses(rows, views, back)
        spread = reaches * abs(poses[2:]).sum(axis=0)
        near = _meets(poses[:2] - spread, poses[:2] + spread, box)
        alike: dict[tuple[Any, Color], list[int]] = {}
        for index in near.nonzero()[0].tolist():
            if outline := _outline_of(node := nodes[index]):
                alike.setdefault(outline, []).append(index)
            if isinstance(node, Cast2D):
                ray = np.array([[(0.0, 0.0), node.target_position]])
                lines.add(_placed(ray, poses[:, [index]]), SOLID)
            elif isinstance(node, Marker2D):
                lines.add(_placed(_CROSS, poses[:, [index]]), AREA)
            elif box is not None and self._shows_tiles and _has_tiles(node):
                _add_tiles(lines, node, transform_at(poses, index), box)
        for (shape, color), indices in alike.items():
            lines.add(_placed(_sides(shape), poses[:, indices]), color)

    def add_wires(
        self, lines: Lines, views: dict[int, Transform2D], box: Rect2 | None, back: float = 0.0
    ) -> None:
        """Each has a dot where it arrives. An activator's is lit while that is active."""
        if self._wires is None:
            found = [(s, node, kind) for node, each in self._sources.items() for s, kind in each]
            self._wires = found, np.array([n._row_ for each in found for n in each[:2]], np.intp)
        wires, rows = self._wires
        ends = self._poses(rows, views, back)[:2].reshape(2, -1, 2)
        low, high = np.minimum(ends[..., 0], ends[..., 1]), np.maximum(ends[..., 0], ends[..., 1])
        alike: dict[Color, list[int]] = {}
        for index in (_meets(low, high, box) & (low < high).any(axis=0)).nonzero()[0].tolist():
            source, node, is_signal = wires[index]
            if source._row_ != rows.item(2 * index) or not source._row_:
                self._review(node)  # its source has left
            elif is_signal or not (hasattr(node, "activators") and hasattr(source, "active")):
                alike.setdefault(SIGNAL if is_signal else PATH, []).append(index)
            else:
                alike.setdefault(LIT if source.active else UNLIT, []).append(index)
        for color, indices in alike.items():
            segments = ends[:, indices].transpose(1, 2, 0)
            lines.add(segments, color, 3 if color is LIT else 1)
            lines.add(segments[:, [1, 1]], color, 5)

    def _poses(self, rows: Any, views: dict[int, Transform2D], back: float) -> Any:
        """Rows' poses in the picture; NaN on a canvas that has no view."""
        table = self._table
        poses, canvases = table.now.take(rows, axis=1), table.canvas.take(rows)
        if back:
            poses += (table.before.take(rows, axis=1) - poses) * back
        shown = np.full_like(poses, np.nan)
        for canvas, view in views.items():
            if (here := canvases == canvas).any():
                axes = np.array(view[:4], np.float32).reshape(2, 2).T
                moved = (axes @ poses.reshape(3, 2, -1)).reshape(6, -1)
                moved[:2] += np.array(view[4:], np.float32)[:, None]
                np.copyto(shown, moved, where=here)
        return shown


def _reach_of(node: Node2D) -> float | None:
    if _has_tiles(node):
        return 1e30  # it culls its own cells
    reach = _extent(outline[0]) if (outline := _outline_of(node)) else None
    if isinstance(node, Cast2D):
        return max(node.target_position.length(), reach or 0.0)
    return max(4.0, reach or 0.0) if isinstance(node, Marker2D) else reach


def _has_tiles(node: Node2D) -> bool:
    return isinstance(node, Collidable) and not isinstance(node, CollisionObject2D)


def _outline_of(node: Any) -> tuple[Shape, Color] | None:
    """What a node offers through `get_debug_outline`, or else a body's or a cast's shape."""
    if hasattr(node, "get_debug_outline"):
        match node.get_debug_outline():
            case None:
                return None
            case (Shape() as shape, color):
                return shape, Color.coerce(color)
        raise RaytreeError(f"get_debug_outline of {node!r} has to give (shape, color), or None")
    if isinstance(node, CollisionObject2D | ShapeCast2D) and node.shape is not None:
        return node.shape, _color_of(node) if isinstance(node, CollisionObject2D) else SOLID
    return None


def _sources_of(node: Node2D) -> Iterator[tuple[Node2D, bool]]:
    # A camera that follows a target stays where it was put, so its wire would lead nowhere.
    for name in () if isinstance(node, Camera2D) else path_properties(type(node)):
        for _, path in paths_in(getattr(node, name, None), ()):
            if isinstance(source := node.get_node_or_null(path), Node2D) and source is not node:
                yield source, False
    for connection in node._incoming_ or ():
        source = connection.signal.node
        if isinstance(source, Node2D) and source is not node and source._tree_ is not None:
            yield source, True


def _color_of(node: CollisionObject2D) -> Color:
    one_way = getattr(node, "one_way", False)
    color = AREA if isinstance(node, Area2D) else ONE_WAY if one_way else SOLID
    return color.with_alpha(_FAINT) if node.disabled else color


def _meets(low: Any, high: Any, box: Rect2 | None) -> Any:
    left, top, right, bottom = (*box.position, *box.end) if box else (-math.inf,) * 2 + (1e30,) * 2
    return (high[0] >= left) & (low[0] <= right) & (high[1] >= top) & (low[1] <= bottom)


@lru_cache(maxsize=1024)
def _sides(shape: Shape) -> Any:
    corners = np.array(shape.outline(), float)
    corners += np.sign((corners.min(axis=0) + corners.max(axis=0)) / 2 - corners) * _INSET
    return np.stack((corners, np.roll(corners, -1, axis=0)), axis=1)


@lru_cache(maxsize=1024)
def _extent(shape: Shape) -> float:
    return max(corner.length() for corner in shape.outline())


def _placed(segments: Any, poses: Any) -> Any:
    """A copy of the segments at each pose."""
    points = segments.reshape(-1, 2) @ poses[2:].T.reshape(-1, 2, 2) + poses[:2].T[:, None]
    return points.reshape(-1, 2, 2)


def _add_tiles(lines: Lines, layer: Any, pose: Transform2D, box: Rect2) -> None:
    member = layer._member_  # which has the grid ready, once physics has caught up
    if (grid := layer._form_() if member is None or member.stale else member.grid) is None:
        return
    size = np.array([grid.tile_width, grid.tile_height])
    if not abs(pose.determinant()) * size.prod() >= _SMALLEST_TILE**2:
        return
    seen = pose.affine_inverse().xform_rect(box)
    span = (np.array([seen.position, seen.end]) - np.array(grid.corner)) // size + [[0], [1]]
    (left, top), (right, bottom) = span.clip(0, max(grid.cells.shape)).astype(int)
    cells, axes = grid.cells[top:bottom, left:right], np.reshape(pose[:4], (2, 2))
    for index in np.bincount(cells.ravel()).nonzero()[0].tolist():
        if tile := grid.shapes[index]:
            corners = (np.argwhere(cells == index)[:, ::-1] + (left, top)) * size + [*grid.corner]
            segments = (corners @ axes + pose[4:])[:, None, None] + _sides(tile.shape) @ axes
            lines.add(segments, ONE_WAY if tile.one_way else SOLID.with_alpha(_FAINT))
