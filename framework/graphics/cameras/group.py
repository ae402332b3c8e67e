"""`GroupCamera2D`, which frames several targets in one view, and its `CameraTarget`s."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from framework.core.bounds import NotNegative, Positive
from framework.core.errors import RaytreeError
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.node_path import NodePath
from framework.core.properties import watched
from framework.core.ties import Ties, ties_of
from framework.core.vector import Vec2
from framework.graphics.cameras.camera import Camera2D, eased, unplaced
from framework.graphics.cameras.view import Shot


class CameraTarget(Node):
    """Under a `GroupCamera2D`, a node or a group to frame with its own weight and radius."""

    target: NodePath = watched(NodePath(""))  # a node to frame
    group: str = ""  # or every member of a group
    weight: NotNegative = watched(1.0)  # how hard it pulls the view; at 0 it is left out
    radius: NotNegative = watched(24.0)  # pixels around it to keep in view

    def problems(self) -> Iterator[str]:
        if not (self.target or self.group):
            yield 'a CameraTarget needs a "target" path or a "group"'
        if not isinstance(self.get_parent(), GroupCamera2D | None):
            yield "a CameraTarget works only as a child of a GroupCamera2D"
        yield from unplaced(self, "target", [self.target])


class _Span(NamedTuple):
    """A target on one axis."""

    at: float
    weight: float
    radius: float


class GroupCamera2D(Camera2D):
    """Keeps all players, and any other targets, in one view by moving and zooming."""

    position_smoothing_enabled = True

    target_groups: list[str] = ["player"]  # groups whose members it frames, as they come and go
    targets: list[NodePath] = watched([])  # more nodes to frame
    radius: NotNegative = watched(24.0)  # pixels to keep in view around each of those
    margin: Vec2 = watched(Vec2(40.0, 24.0))  # the viewport's pixels kept clear at its edges
    min_zoom: Positive = watched(0.5)  # the furthest that it zooms out
    max_zoom: Positive = watched(1.0)  # the furthest that it zooms in
    zoom_out_speed: Positive = watched(8.0)  # as `position_smoothing_speed`
    zoom_in_speed: Positive = watched(2.0)  # slower, so that the view does not pump

    _added_: dict[Ties, tuple[float, float]] = {}
    _framed_: Vec2 | None = None

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if self.min_zoom > self.max_zoom:
            yield "min_zoom is above max_zoom; a smaller zoom shows more"
        if self.zoom != Vec2.ONE:
            yield "zoom is set by the targets; for a fixed one, make min_zoom and max_zoom equal"
        if self.anchor_mode != "drag_center":
            yield "anchor_mode does not apply here, since the targets are framed around the centre"
        yield from unplaced(self, "targets", self.targets)

    def add_target(self, node: Node2D, weight: float = 1.0, radius: float | None = None) -> None:
        """Frame a node whenever it is in the tree, or give a target other figures."""
        if not isinstance(node, Node2D):
            raise TypeError(f"add_target takes a Node2D, not {node!r}")
        radius = self.radius if radius is None else radius
        if not (0 <= weight < math.inf and 0 <= radius < math.inf):
            raise ValueError(f"a weight and a radius are 0 or more, not {weight} and {radius}")
        self._added_ = {each: was for each, was in self._added_.items() if each.node}
        self._added_[ties_of(node)] = weight, radius

    def remove_target(self, node: Node2D) -> None:
        """Undo `add_target`."""
        self._added_.pop(ties_of(node), None)

    def get_targets(self) -> dict[Node2D, tuple[float, float]]:
        """The nodes that it frames now, each with its weight and radius."""
        paths = [self.target, *self.targets]
        found = dict.fromkeys(_nodes(self, self.target_groups, paths), (1.0, self.radius))
        for child in self._children_:
            if isinstance(child, CameraTarget):
                nodes = _nodes(child, [child.group], [child.target])
                found |= dict.fromkeys(nodes, (child.weight, child.radius))
        for ties, figures in self._added_.items():
            if isinstance(added := ties.node, Node2D) and added._tree_ is self._tree_:
                found[added] = figures
        return {node: each for node, each in found.items() if each[0]}

    def _subjects_(self) -> Iterable[Node2D]:
        return self.get_targets()

    def _focus_(self) -> Vec2:
        return self.global_position if self._framed_ is None else self._framed_

    def _advance_(self, dt: float) -> Shot:
        across, down = [], []
        for node, (weight, radius) in self.get_targets().items():
            x, y = node.global_position
            if not math.isfinite(x + y):
                raise RaytreeError(f"the camera's view is not finite: {node.name} is at {x}, {y}")
            across.append(_Span(x, weight, radius))
            down.append(_Span(y, weight, radius))
        if across:  # with nothing to frame, it stays as it is
            self._frame_(across, down, dt)
        return super()._advance_(dt)

    def _preview_(self) -> Shot:
        framed, shot = self._framed_, super()._preview_()
        self._framed_ = framed
        return shot

    def _frame_(self, across: list[_Span], down: list[_Span], dt: float) -> None:
        size = self.get_tree().root.size
        room_x, room_y = (size / 2 - self.margin).maxf(1)
        (x, reach_x), (y, reach_y) = _middle(across), _middle(down)
        zoom = max(min(room_x / reach_x, room_y / reach_y), self.min_zoom)
        limits = Vec2(self.limit_right - self.limit_left, self.limit_bottom - self.limit_top)
        zoom = min(max(zoom, *(size / limits.maxf(1))), self.max_zoom)
        self._framed_ = Vec2(_keep(x, across, room_x / zoom), _keep(y, down, room_y / zoom))
        if self._centre_ is not None and self.position_smoothing_enabled:
            now = abs(self.zoom.x) or zoom
            speed = self.zoom_out_speed if zoom < now else self.zoom_in_speed
            # Coming to rest on the exact zoom keeps pixel art crisp.
            if not (dt and math.isclose(now, zoom, rel_tol=2e-4)):
                zoom = now * (zoom / now) ** eased(speed, dt)
        self.zoom = Vec2(zoom, zoom)


def placed_members(near: Node, groups: Iterable[str]) -> list[Node2D]:
    """The nodes with positions in any of some groups."""
    tree = near.get_tree()
    members = dict.fromkeys(node for group in groups for node in tree.get_nodes_in_group(group))
    return [node for node in members if isinstance(node, Node2D)]


def _nodes(near: Node, groups: Iterable[str], paths: Iterable[NodePath]) -> list[Node2D]:
    named = (near.get_node_or_null(path) for path in paths if path)
    return placed_members(near, groups) + [node for node in named if isinstance(node, Node2D)]


def _middle(spans: list[_Span]) -> tuple[float, float]:
    """The weighted middle, and how far from there the targets reach."""
    middle = sum(span.at * span.weight for span in spans) / sum(span.weight for span in spans)
    return middle, max(max(abs(span.at - middle) + span.radius for span in spans), 1e-6)


def _keep(middle: float, spans: list[_Span], room: float) -> float:
    """Shift a view to hold all the targets; or, if they do not fit, the heaviest."""
    most = max(span.weight for span in spans)
    for kept in (spans, [span for span in spans if span.weight == most]):
        low = max(span.at + span.radius for span in kept) - room
        high = min(span.at - span.radius for span in kept) + room
        middle = sorted((low, middle, high))[1]
    return middle
