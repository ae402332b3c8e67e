"""Nodes that keep what a level editor said about things that no other node stands for."""

from __future__ import annotations

from collections.abc import Sequence

from framework.core.color import Color
from framework.core.node import Node
from framework.core.node2d import Marker2D, Node2D
from framework.core.node_path import NodePath
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.graphics.quads import Quad
from framework.graphics.tiles.tile import CustomData
from framework.physics.area import Area2D


class _Fielded(Node2D):
    fields: CustomData = watched(CustomData())  # its custom properties, by name
    links: dict[str, list[NodePath]] = {}  # its references to other objects, by name

    def get_linked(self, name: str) -> list[Node]:
        """The nodes that one of its references leads to, less any that are gone."""
        return [node for path in self.links.get(name, ()) if (node := self.get_node_or_null(path))]


class MapMarker(_Fielded, Marker2D):
    """An imported point or picture, with its fields."""


class MapArea(_Fielded, Area2D):
    """An imported shape, with its fields."""


class MapLevel(_Fielded):
    """The root of an imported map or level, with its fields."""

    bounds: Rect2 = watched(Rect2(), "_restyle_")  # the map's canvas, as for a camera's limits
    background: Color = watched(Color(0, 0, 0, 0), "_restyle_")  # fills the bounds

    def _quads_(self) -> Sequence[Quad]:
        return (Quad.solid(self.bounds, self.background),) if self.bounds.has_area() else ()
