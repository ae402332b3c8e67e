"""`Stage`: the renderer's copy of a tree. It exists only once the tree is drawn."""

from __future__ import annotations

import math
from array import array
from itertools import compress, count
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import numpy as np

from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.roster import Roster
from framework.core.service import Service
from framework.graphics.canvas_layer import CanvasLayer
from framework.graphics.rendering.atlas import Atlas
from framework.graphics.rendering.effect_nodes import Effects
from framework.graphics.rendering.poses import Poses
from framework.graphics.rendering.styles import Styles, paints_itself
from framework.graphics.rendering.table import NO_ROWS, Rows, Table, rows_of

if TYPE_CHECKING:
    from framework.core.tree import SceneTree
    from framework.graphics.canvas import Canvas
    from framework.graphics.rendering.easel import Easel


class _Painter(Node2D):
    """Holds the row of a node that paints but has no transform. It is in no tree."""

    def __init__(self, node: Node) -> None:
        super().__init__()
        self._parent_, self._order_ = node, -math.inf  # ahead of that node's children

    def draw(self, canvas: Canvas) -> None:
        self.get_parent().draw(canvas)

    def _paint_(self, easel: Easel) -> None:
        if hasattr(self._parent_, "_paint_"):
            self.get_parent()._paint_(easel)


class Stage(Service):
    """Notes what changes in the tree, and catches up with it in `capture`."""

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.table, self.atlas = Table(), Atlas()
        self.table.allocate()
        self.canvases: dict[CanvasLayer, int] = {}
        self.poses = Poses(self.table)
        self.styles = Styles(self.table, self.atlas)
        self.effects = tree.service(Effects)
        self.captures = 0
        self.captured_tick = -1
        self.restyled_rows: Rows = NO_ROWS  # by the last capture, new rows included
        self.retinted_rows: Rows = NO_ROWS  # whose tints it changed, or their ancestors'
        self.turned_rows: Rows = NO_ROWS  # that it only showed another frame in
        self.rearranged = False  # whether that capture changed the rows or their order
        self._order: Roster[int] = Roster(array("q"), attrgetter("_row_"))
        self._entered: dict[Node, None] = {tree.root: None}
        self._restyled: dict[Node2D, bool | None] = {}
        self._painters: dict[Node, _Painter] = {}
        self._vacated: list[int] = []
        self._canvas_numbers = count(1)

    def branch_entered(self, node: Node) -> None:
        self._entered[node] = None

    def branch_leaving(self, node: Node) -> None:
        for each in node._branch_():
            self._entered.pop(each, None)
            if isinstance(each, CanvasLayer):
                self.canvases.pop(each, None)
            each = self._painters.pop(each, each)
            if isinstance(each, Node2D) and (row := each._row_):
                self.table.node[row] = self.table.textures[row] = None
                each._row_, each._restyled_ = 0, None
                self._restyled.pop(each, None)
                self._order.discard(each)
                self.poses.remove(each)
                self._vacated.append(row)

    def branch_moved(self, node: Node) -> None:
        for each in node._branch_():
            self._order.moved(self._painters.get(each, each))

    def teleported(self, node: Node) -> None:
        if isinstance(node, Node2D) and node._row_:
            self.poses.teleported[node] = None

    def tweened(self, nodes: list[Any], name: str, part: Any, values: Any) -> list[Any]:
        """Taking the numbers as they are spares reading each node again."""
        is_tint, tree = name.endswith("modulate"), self.tree
        # Physics and the like watch transforms too, and their nodes have to tell them.
        numbers = [
            node._row_ if node._tree_ is tree and (is_tint or len(node._watchers_) == 1) else 0
            for node in nodes
        ]
        rows, others = np.fromiter(numbers, np.intp, len(numbers)), []
        if not rows.all():
            others = list(compress(nodes, (rows == 0).tolist()))
            rows, values = rows[rows != 0], values[:, rows != 0]
        keeper = self.styles if is_tint else self.poses
        with np.errstate(all="ignore"):  # what is past a 32-bit float is just not drawn
            keeper.take_tweened(rows, name, part, values)
        return others

    def capture(self) -> None:
        """Copy the tree as it is now. What was captured last becomes the tick before."""
        for service in self.tree._services_:
            service.before_drawing()
        self.captures += 1
        self.captured_tick = self.tree.tick
        if self._vacated:
            self._release_rows()
        added, added_rows = self._take_rows() if self._entered else ([], NO_ROWS)
        self.rearranged = self._order.settle()
        if self.rearranged:
            order = np.array(self._order.items, np.intp)
            self.table.rank[order] = np.arange(1, len(order) + 1)
        self.poses.update(added, added_rows)
        self._take_styles(added, added_rows)
        self._take_frames()

    def close(self) -> None:
        self.table.drop_objects()

    def _take_styles(self, added: list[Node2D], added_rows: Rows) -> None:
        tinted: list[Node2D] = []
        changed: list[Node2D] = []
        for node, only_tint in self._restyled.items():
            (tinted if only_tint else changed).append(node)
        self._restyled.clear()
        self.restyled_rows = np.append(added_rows, rows_of(changed)) if changed else added_rows
        if added or changed:
            self.styles.update(added + changed, self.restyled_rows, added_rows)
        fades = tinted or self.styles.has_tweened
        self.retinted_rows = self.styles.retint(tinted) if fades else NO_ROWS

    def _take_frames(self) -> None:
        effects, tree, self.turned_rows = self.effects, self.tree, NO_ROWS
        if effects.flipbooks is not None:
            self.turned_rows, corners = effects.flipbooks.take_turned()
            if len(self.turned_rows):
                self.styles.turn_frames(self.turned_rows, corners)
        if effects.reframed:
            sprites = [s for s in effects.reframed if s._tree_ is tree and s._region_rect_ is None]
            effects.reframed.clear()
            self.turned_rows = np.append(self.turned_rows, self.styles.turn_sheets(sprites))

    def _release_rows(self) -> None:
        table, rows = self.table, np.array(self._vacated)
        np.subtract.at(table.child_count, table.parent[rows], 1)
        for column in (table.parent, table.quad_count, table.moving, table.near):
            column[rows] = 0
        table.tweened[rows] = table.retinted[rows] = False
        table.reach[rows] = -1
        table.release(self._vacated)
        self._vacated = []

    def _take_rows(self) -> tuple[list[Node2D], Rows]:
        """Give rows to the new nodes, level by level, so that each level tends to be one run."""
        table = self.table
        branches = [n for n in self._entered if n._tree_ is self.tree and not self._within_new(n)]
        self._entered = {}
        level = [(node, self._canvas_above(node), self._depth_above(node)) for node in branches]
        nodes: list[Node2D] = []
        canvases, depths = [], []
        while level:
            below: list[tuple[Node, int, int]] = []
            for node, canvas, depth in level:
                if isinstance(node, Node2D):
                    nodes.append(node)
                    canvases.append(canvas)
                    depths.append(depth := depth + 1)
                elif isinstance(node, CanvasLayer):
                    canvas = self.canvases[node] = next(self._canvas_numbers)
                if not isinstance(node, Node2D) and paints_itself(type(node)):
                    painter = self._painters[node] = _Painter(node)
                    below.append((painter, canvas, depth))
                if node._children_:
                    below += [(child, canvas, depth) for child in node._children_]
            level = below
        taken = table.allocate_many(len(nodes))
        for node, row in zip(nodes, taken, strict=True):
            node._row_, node._restyled_ = row, self._restyled
            self._order.add(node)
            self.poses.add(node, row)
        rows = np.array(taken, np.intp)
        table.node[rows] = np.fromiter(nodes, object, len(nodes))
        table.canvas[rows], table.depth[rows] = canvases, depths
        table.parent[rows] = [getattr(node._parent_, "_row_", 0) for node in nodes]
        np.add.at(table.child_count, table.parent[rows], 1)
        return nodes, rows

    def _within_new(self, node: Node) -> bool:
        return any(each in self._entered for each in node._lineage_() if each is not node)

    def _canvas_above(self, node: Node) -> int:
        if not self.canvases:
            return 0
        return next((self.canvases[each] for each in node._lineage_() if each in self.canvases), 0)

    def _depth_above(self, node: Node) -> int:
        parent = node._parent_
        return int(self.table.depth[parent._row_]) if isinstance(parent, Node2D) else 0
