"""`RayCast2D`, a ray that is cast on every tick."""

from __future__ import annotations

from typing import Any

from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.ties import Ties, ties_of
from framework.core.vector import Vec2
from framework.physics.collision_object import LayerBits
from framework.physics.member import global_transform_of
from framework.physics.queries import Probe, RayHit


class Cast2D(Node2D):
    """The base of ray casts and shape casts."""

    target_position: Vec2 = watched(Vec2(0.0, 50.0))  # relative to this node
    collision_mask: LayerBits = watched(1, "_reset_")  # the layers that it looks for
    enabled: bool = True  # whether it is cast on every tick
    exclude_parent: bool = watched(True, "_reset_")  # whether it passes through its parent
    collide_with_bodies: bool = True  # tile layers count as bodies
    collide_with_areas: bool = False  # whether areas stop it

    _probe_: Probe | None = None  # kept from tick to tick
    _exceptions_: tuple[Ties, ...] = ()

    def add_exception(self, node: Node) -> None:
        self.remove_exception(node)
        self._exceptions_ += (ties_of(node),)

    def remove_exception(self, node: Node) -> None:
        self._exceptions_ = tuple(
            each for each in self._exceptions_ if each.node not in (None, node)
        )
        self._reset_()

    def clear_exceptions(self) -> None:
        self._exceptions_ = ()
        self._reset_()

    def _exit_(self) -> None:
        self._reset_()

    def _reset_(self) -> None:
        self._probe_ = None

    def _excluded_(self) -> list[Node]:
        parent = self._parent_ if self.exclude_parent else None
        return [*filter(None, (parent, *(each.node for each in self._exceptions_)))]


class RayCast2D(Cast2D):
    """Looks from its position to `target_position`, in its turn in each physics pass."""

    _hit_: RayHit | None = None
    _met_: Ties  # of that hit's collider

    def _exit_(self) -> None:
        self._hit_ = None

    def _physics_update_(self, dt: float) -> None:
        if self.enabled:
            self._cast_()
        else:
            self._hit_ = None

    def force_raycast_update(self) -> None:
        """Cast the ray now."""
        self._cast_()

    def _cast_(self) -> None:
        if (probe := self._probe_) is None:
            probe = self._probe_ = Probe(self, self.collision_mask, self._excluded_())
        xx, xy, yx, yy, x, y = global_transform_of(self)
        u, v = self.target_position
        self._hit_ = hit = probe.cast(
            x,
            y,
            x + xx * u + yx * v,
            y + xy * u + yy * v,
            self.collide_with_bodies,
            self.collide_with_areas,
        )
        if hit is not None:
            self._met_ = hit[0]._ties_ or ties_of(hit[0])

    def is_colliding(self) -> bool:
        return self._hit_ is not None

    def get_collider(self) -> Any:
        """The node that the ray met, or None."""
        return None if self._hit_ is None else self._met_.node

    def get_collision_point(self) -> Vec2:
        return self._hit_.position if self._hit_ else Vec2.ZERO

    def get_collision_normal(self) -> Vec2:
        return self._hit_.normal if self._hit_ else Vec2.ZERO
