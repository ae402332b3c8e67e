"""The bases of the nodes that physics knows."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from framework.core.errors import TreeError
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.vector import Pair, Vec2
from framework.physics.collider import Collider
from framework.physics.layers import Layers, with_layer
from framework.physics.member import Member
from framework.physics.shape import Shape, pieces_of
from framework.physics.sweeper import Sweeper
from framework.physics.world import World

if TYPE_CHECKING:
    from framework.physics.grid import TileGrid

    LayerBits = int  # so that type checkers let scripts assign plain numbers
else:
    LayerBits = Layers


class Collidable(Node2D):
    """A node that is on collision layers: a body, an area or a tile layer."""

    collision_layer: LayerBits = watched(1, "_reform_")  # the layers that it is on
    surface: str = ""  # what it is made of, such as "wood", for impact and footstep sounds

    # Queries in mid-tick have to see where a solid is, so its setters always report.
    _pollable_ = frozenset[str]()
    _solid_: ClassVar[bool] = True
    _carries_: ClassVar[bool] = False
    _presses_plates_: ClassVar[bool] = False
    _is_character_: ClassVar[bool] = False
    _member_kind_: ClassVar[type[Member]] = Member
    _member_: Member | None = None

    def get_collision_layer_value(self, number: int) -> bool:
        return with_layer(self.collision_layer, number, True) == self.collision_layer

    def set_collision_layer_value(self, number: int, on: bool) -> None:
        self.collision_layer = with_layer(self.collision_layer, number, on)

    def _enter_(self) -> None:
        self.get_tree().service(World).join(self)

    def _exit_(self) -> None:
        if self._member_ is not None:
            self._member_.world.leave(self._member_)

    def _moved_(self) -> None:
        """Only turning and scaling come this way, and they change the form in the world."""
        super()._moved_()
        self._reform_()

    def _reform_(self) -> None:
        if self._member_ is not None:
            self._member_.world.reform(self._member_)

    def _form_(self) -> Shape | TileGrid | None:
        raise NotImplementedError

    def _describe_(self, collider: Collider) -> None:
        """Copy the node's settings to its collider."""
        collider.bits = int(self.collision_layer)
        collider.is_terrain = not (self._carries_ or self._presses_plates_)

    def _as_terrain_(self) -> Collider | None:
        """A collider for a `Space` outside the tree, if this is part of the lie of the land."""
        if not self._solid_:
            return None
        collider = Collider(self)
        self._describe_(collider)
        collider.set_form(self._form_(), self.global_transform)
        return collider


class CollisionObject2D(Collidable):
    """The base of bodies and areas, which carry their own shape."""

    shape: Shape | None = watched(None, "_reform_")  # centred on the node
    collision_mask: LayerBits = watched(1, "_reform_")  # the layers that it looks for
    disabled: bool = watched(False, "_reform_")  # as if it had no shape

    def get_collision_mask_value(self, number: int) -> bool:
        return with_layer(self.collision_mask, number, True) == self.collision_mask

    def set_collision_mask_value(self, number: int, on: bool) -> None:
        self.collision_mask = with_layer(self.collision_mask, number, on)

    def meets_shape(self, shape: Shape, position: Pair, motion: Pair = Vec2.ZERO) -> bool:
        """Whether a shape at a global position overlaps this one, or would on a move from there."""
        member, (x, y) = self._located_(), position
        probe = Sweeper(member.world, pieces_of(shape))
        near = probe._blockers_(x, y, x, y, [member])
        return bool(
            probe._overlapping_(x, y, near) or probe._sweep_(x, y, motion[0], motion[1], [member])
        )

    def _located_(self) -> Member:
        """This node's collider, where the node is, in a world that is up to date."""
        member = self._member_
        if member is None:
            raise TreeError(f"{self!r} is not in a tree, so physics does not know it")
        if member.world.pending:
            member.world.settle()
        if not self._solid_ and member.world.overlaps is not None:
            member.world.overlaps.prepare_query()
        member.follow()
        return member

    def _form_(self) -> Shape | None:
        return None if self.disabled else self.shape
