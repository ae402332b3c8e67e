"""`Member`: the collider of a node that is in a tree."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.core.transform import IDENTITY
from framework.core.vector import Vec2
from framework.physics.collider import UPRIGHT, Collider

if TYPE_CHECKING:
    from framework.core.node2d import Node2D
    from framework.physics.mover import Mover
    from framework.physics.space import Stratum
    from framework.physics.world import World


class Member(Collider):
    """Follows its node when asked to, so that moving a node costs physics nothing until then."""

    def __init__(self, node: Any, world: World) -> None:
        super().__init__(node)
        self.world = world
        self.stale = True  # whether more than the node's own position has changed
        self.frame = IDENTITY  # the parent's global transform
        self.unturned = True  # whether that only shifts
        self.stratum: Stratum | None = None
        self.ancestors: list[Node2D] = []
        self.mover: Mover | None = None
        self.slot = -1  # in the overlap columns
        self.trail: list[tuple[float, float, float, float]] = []  # this tick's fast moves
        self.holders: dict[Any, None] = {}  # the areas that report it

    def follow(self) -> None:
        node = self.node
        if self.stale:
            self.stale = False
            self.frame = frame = node._parent_transform_()
            self.unturned = frame[:4] == UPRIGHT
            pieces = self.pieces
            node._describe_(self)
            local = node.transform
            self.set_form(node._form_(), local if frame is IDENTITY else frame @ local)
            if self.pieces is not pieces:
                self.mover = None
        elif self.unturned:
            frame = self.frame
            self.x, self.y = node._x_ + frame[4], node._y_ + frame[5]
        else:
            self.x, self.y = self.frame.xform((node._x_, node._y_))

    def reframe(self) -> None:
        """Take note that an ancestor has moved. Only turning and scaling make the form stale."""
        frame = self.node._parent_transform_()
        self.stale = self.stale or frame[:4] != self.frame[:4]
        self.frame = frame

    def move_node_to(self, x: float, y: float) -> None:
        """Put the node at a place in the world."""
        frame = self.frame
        if self.unturned:
            self.node.position = x - frame.ox, y - frame.oy
        elif frame.determinant():
            self.node.position = frame.affine_inverse().xform((x, y))
        self.x, self.y = x, y

    def forget(self) -> None:
        """Let go of everything, since old contacts may hold on to this after its node has left."""
        self.node = self.mover = self.grid = None
        self.pieces, self.velocity = (), Vec2.ZERO
