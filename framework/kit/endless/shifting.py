"""Moving a running world sideways, so that its coordinates stay small. Nobody sees it move."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.transform import Transform2D
from framework.core.vector import Vec2
from framework.graphics.cameras.camera import Camera2D
from framework.graphics.canvas_layer import CanvasLayer
from framework.graphics.parallax import Parallax2D

_CAMERA_PLACES = ("_centre_", "_anchor_", "_seen_at_", "_framed_")


def shift_world(land: Node, by: Vec2) -> None:
    """Move the children of `land`, and all else in the world, with the view."""
    tree = land.get_tree()
    nodes, players = list(tree.root._branch_()), tree.get_nodes_in_group("player")
    layers = [node for node in nodes if isinstance(node, Parallax2D)]
    # These stay where they are, or what moves inside them would still have large coordinates.
    holders = {up for node in (*players, *layers) for up in node._lineage_() if up is not node}
    holders.update(land._lineage_())
    cameras = {
        camera: (camera._lead_, [getattr(camera, name, None) for name in _CAMERA_PLACES])
        for camera in nodes
        if isinstance(camera, Camera2D)
    }
    for node in list(_movable(tree.root, holders)):
        node.global_position += by
        node.reset_physics_interpolation()
    for player in players:
        if hasattr(player, "start_position"):
            player.start_position += by
    for layer in layers:
        _keep_scroll(layer, by)
    for camera, (lead, places) in cameras.items():  # which would otherwise take it for a jump
        camera._lead_ = lead
        for name in ("limit_left", "limit_right"):
            if (limit := getattr(camera, name)) != getattr(Camera2D, name):
                setattr(camera, name, limit + by.x)
        for name, place in zip(_CAMERA_PLACES, places, strict=True):
            if place is not None:
                setattr(camera, name, place + by)
    back, root = Transform2D(ox=-by.x, oy=-by.y), tree.root
    root.canvas_transform = root.canvas_transform @ back
    root._canvas_transform_before_ = root._canvas_transform_before_ @ back


def _movable(parent: Node, holders: set[Node]) -> Iterator[Any]:
    for node in parent._children_:
        if isinstance(node, Parallax2D | CanvasLayer):
            continue
        if isinstance(node, Node2D) and node not in holders:
            yield node
        else:
            yield from _movable(node, holders)


def _keep_scroll(layer: Parallax2D, by: Vec2) -> None:
    canvas = next((node for node in layer._lineage_() if isinstance(node, CanvasLayer)), None)
    if canvas is None or canvas.follow_viewport_enabled:
        x, y = layer.scroll_offset + by * layer.scroll_scale
        period = layer.repeat_size.x * abs(layer.global_transform.get_scale().x)
        layer.scroll_offset = Vec2(x % period if period else x, y)
