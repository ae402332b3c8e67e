"""`Bounds`: where each node of a preview is, for clicking, boxing and framing."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np

from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.editor.preview import Preview
from framework.graphics.rendering.table import pick, rows_of
from framework.graphics.shapes.curve import Curve2D
from framework.kit.zones import Pit
from framework.physics.shape import Shape
from framework.scene.blueprint import Unknown
from framework.scene.loading import running
from framework.ui.control import Control

PLACEHOLDER = Rect2(-8, -8, 16, 16)
_AREA_OF_TILES = 200**2  # for clicks: behind props, and ahead of the volumes that span a room
_FAR = 30_000  # pixels from the others, past which a node may be left out of a frame


def own_rect(node: Any) -> Rect2:
    """What a node covers in its own space, less its children; empty if it is only a point."""
    with suppress(Exception):  # its values may not pass `check`
        if isinstance(node, Control):  # whose `get_rect` is in its parent's space
            return Rect2(0, 0, *node.size)
        if hasattr(node, "get_rect") and (rect := node.get_rect()).has_area():
            return Rect2(*rect)
        corners = [corner for quad in node._quads_() for corner in Rect2(*quad.rect).corners()]
        if isinstance(shape := getattr(node, "shape", None), Shape):
            corners += shape.get_rect().corners()
        corners += getattr(getattr(node, "curve", node), "points", ())
        if corners:
            return Rect2.around(corners)
    return PLACEHOLDER if isinstance(node, Unknown) else Rect2()


class Bounds:
    """Columns for the nodes that files describe, made again only when asked for after a change."""

    def __init__(self, preview: Preview) -> None:
        self.preview = preview
        self.nodes: list[Any] = []
        self._edition = -1
        self._known: dict[Node, Rect2] = {}

    def update(self) -> None:
        preview = self.preview
        if self._edition == preview.edition:
            return
        self._edition, known = preview.edition, self._known
        preview.capture()
        self.nodes = nodes = [n for n in preview.blueprints if isinstance(n, Node2D) and n._row_]
        with running(preview.project):
            self._known = {n: known[n] if n in known else own_rect(n) for n in nodes}
        rects = np.fromiter(chain.from_iterable(self._known.values()), float).reshape(-1, 4).T
        table, rows = preview.stage.table, rows_of(nodes)
        self._rects, self._poses = rects, pick(table.now, rows).astype(float)
        for layer, number in preview.stage.canvases.items():
            here, pose = table.canvas[rows] == number, layer.transform
            axes = np.reshape(pose[:4], (2, 2)).T
            self._poses[:, here] = (axes @ self._poses[:, here].reshape(3, 2, -1)).reshape(6, -1)
            self._poses[:2, here] += np.array(pose[4:])[:, None]
        hidden = [number for layer, number in preview.stage.canvases.items() if not layer.visible]
        self._is_point = ~rects[2:].any(axis=0)
        self._shown = table.shown[rows] & ~np.isin(table.canvas[rows], hidden)
        self._shown &= ~(self._is_point & (table.child_count[rows] > 0))  # a mere holder
        self._shown &= table.parallax[rows] == 0  # a backdrop would take every click
        self._rank = table.rank[rows]
        axes, half = self._poses[2:].reshape(2, 2, -1), rects[2:] / 2
        centre = self._poses[:2] + (axes * (rects[:2] + half)[:, None]).sum(axis=0)
        spread = (abs(axes) * abs(half)[:, None]).sum(axis=0)
        self._low, self._high = centre - spread, centre + spread

    def rect_of(self, node: Node) -> Rect2:
        if node in self._known and not self.preview.is_touched(node):
            return self._known[node]
        with running(self.preview.project):
            return own_rect(node)

    def at(self, point: Vec2, slack: float) -> list[Any]:
        """The nodes at a point: the smallest first, and among equals the last drawn."""
        self.update()
        column, room = np.array(point)[:, None], np.where(self._is_point, slack * 2, slack / 2)
        near = ((self._low - room <= column) & (column <= self._high + room)).all(axis=0)
        found = (near & self._shown).nonzero()[0]
        areas = (self._high - self._low)[:, found].prod(axis=0).round(2)
        areas[[self.nodes[index]._is_tiled_ for index in found]] = _AREA_OF_TILES
        nodes = [self.nodes[index] for index in found[np.lexsort((-self._rank[found], areas))]]
        return [node for node in nodes if _is_hit(node, point, slack)]

    def within(self, box: Rect2) -> list[Any]:
        self.update()
        low, high = np.array(box.position)[:, None], np.array(box.end)[:, None]
        inside = ((self._low >= low) & (self._high <= high)).all(axis=0) & self._shown
        return [self.nodes[index] for index in inside.nonzero()[0]]

    def points(self) -> Any:
        """Where the nodes are that draw nothing, as of the last question."""
        if self._edition < 0:
            self.update()
        return self._low[:, self._is_point & self._shown]

    def around(self, tops: Iterable[Node]) -> Rect2 | None:
        """The box in the world around these branches, less pits and what is parked far away."""
        self.update()
        wanted = {node for top in tops for node in top._branch_()}
        chosen = np.array([node in wanted for node in self.nodes], bool)
        chosen &= np.isfinite(self._low + self._high).all(axis=0)
        is_pit = np.array([isinstance(node, Pit) for node in self.nodes], bool)  # very wide, unseen
        for better in (self._shown, ~is_pit):
            chosen = chosen & better if (chosen & better).any() else chosen
        if not chosen.any():
            return None
        middle = np.median(self._low[:, chosen], axis=1)[:, None]
        reach = np.maximum(abs(self._low - middle), abs(self._high - middle)).max(axis=0)
        chosen &= reach <= max(_FAR, 10 * np.median(reach[chosen]))
        ends = self._low[:, chosen].min(axis=1), self._high[:, chosen].max(axis=1)
        return Rect2.around([end.tolist() for end in ends])


def _is_hit(node: Any, point: Vec2, slack: float) -> bool:
    """Within its box, a layer is only its tiles, and a path only its line."""
    pose = node.global_transform
    if node._is_tiled_:
        return bool(pose.determinant() and node.get_cell(node.local_to_map(node.to_local(point))))
    if isinstance(curve := getattr(node, "curve", None), Curve2D) and pose.determinant():
        nearest = pose.xform(curve.get_closest_point(node.to_local(point)))
        return bool(nearest.distance_to(point) <= slack * 2) or not curve.points
    return True
