"""`Member`: the collider of a node that is in a tree."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.core.node2d import Node2D
from framework.core.transform import IDENTITY, Transform2D
from framework.core.vector import Vec2
from framework.physics.collider import UPRIGHT, Collider

if TYPE_CHECKING:
    from framework.core.node import Node
    from framework.physics.mover import Mover
    from framework.physics.space import Stratum
    from framework.physics.world import World


_new = tuple.__new__
_UNSCALED = Vec2.ONE


def global_transform_of(node: Node | None) -> Transform2D:
    """Quick for a node that is only shifted, as are all its ancestors."""
    x = y = 0.0
    each = node
    while isinstance(each, Node2D):
        if each._rotation_ or each._skew_ or each._scale_ != _UNSCALED:
            assert isinstance(node, Node2D)
            return node.global_transform
        x, y, each = x + each._x_, y + each._y_, each._parent_
    return _new(Transform2D, (1.0, 0.0, 0.0, 1.0, x, y))


class Member(Collider):
    """Follows its node when asked to, so that moving a node costs physics nothing until then."""

    __slots__ = (
        *("ancestors", "frame", "holders", "mover", "slot", "stale"),
        *("stratum", "ties", "trail", "unturned", "world"),
    )

    def __init__(self, node: Any, world: World) -> None:
        super().__init__(node)
        self.world = world
        self.is_character = node._is_character_
        self.stale = True  # whether more than the node's own position has changed
        self.frame = IDENTITY  # the parent's global transform
        self.unturned = True  # whether that only shifts
        self.stratum: Stratum | None = None
        self.ancestors: list[Node2D] = []
        self.mover: Mover | None = None
        self.slot = -1  # in the overlap columns
        self.trail: list[tuple[float, float, float, float]] = []  # this tick's fast moves
        self.ties: tuple[Any, ...] = ()  # the joints that hold it
        self.holders: dict[Any, None] = {}  # the areas that report it

    def follow(self) -> None:
        node = self.node
        if self.stale:
            self.stale = False
            self.frame = frame = global_transform_of(node._parent_)
            self.unturned = frame[:4] == UPRIGHT
            pieces = self.pieces
            node._describe_(self)
            self.set_form(node._form_(), global_transform_of(node))
            if self.pieces is not pieces:
                self.mover = None
        elif self.unturned:
            frame = self.frame
            self.x, self.y = node._x_ + frame[4], node._y_ + frame[5]
        else:
            self.x, self.y = self.frame.xform((node._x_, node._y_))

    def reframe(self) -> None:
        """Take note that an ancestor has moved. Only turning and scaling make the form stale."""
        frame = global_transform_of(self.node._parent_)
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
        self.node = self.mover = self.grid = self.floor_hit = None
        self.pieces, self.velocity = (), Vec2.ZERO
