"""How kit nodes look until they are given art."""

from __future__ import annotations

from collections.abc import Sequence

from framework.core.node import Node
from framework.graphics.quads import Quad
from framework.physics.collision_object import CollisionObject2D
from framework.physics.shape import Shape


def has_picture(node: Node) -> bool:
    return any(getattr(each, "_is_picture_", False) for each in node._branch_())


def is_dressed(node: Node) -> bool:
    return type(node).draw is not Node.draw or has_picture(node)


class PlainUnlessDressed(CollisionObject2D):
    """Draws blocks, unless it has a picture among its descendants or a `draw` hook."""

    def _quads_(self) -> Sequence[Quad]:
        if self.shape is None or is_dressed(self):
            return ()
        return self._blocks_(self.shape)

    def _blocks_(self, shape: Shape) -> Sequence[Quad]:
        return ()

    def _reform_(self) -> None:
        super()._reform_()
        self._restyle_()
