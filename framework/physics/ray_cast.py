"""`RayCast2D`, a ray that is cast on every tick."""

from __future__ import annotations

from typing import Any

from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.vector import Vec2
from framework.physics.collision_object import LayerBits
from framework.physics.queries import RayHit, intersect_ray


class RayCast2D(Node2D):
    """Looks from its position to `target_position`, in its turn in each physics pass."""

    target_position: Vec2 = watched(Vec2(0.0, 50.0))  # relative to this node
    collision_mask: LayerBits = watched(1)  # the layers that it looks for
    enabled: bool = True
    exclude_parent: bool = True
    collide_with_bodies: bool = True
    collide_with_areas: bool = False

    _hit_: RayHit | None = None
    _exceptions_: tuple[Node, ...] = ()

    def _physics_update_(self, dt: float) -> None:
        if self.enabled:
            self.force_raycast_update()
        else:
            self._hit_ = None

    def force_raycast_update(self) -> None:
        """Cast the ray now."""
        transform, parent = self.global_transform, self._parent_
        self._hit_ = intersect_ray(
            self,
            transform.origin,
            transform.xform(self.target_position),
            self.collision_mask,
            exclude=(*self._exceptions_, parent)
            if self.exclude_parent and parent
            else self._exceptions_,
            bodies=self.collide_with_bodies,
            areas=self.collide_with_areas,
        )

    def is_colliding(self) -> bool:
        return self._hit_ is not None

    def get_collider(self) -> Any:
        """The node that the ray met, or None."""
        return None if self._hit_ is None or self._hit_.collider._freed_ else self._hit_.collider

    def get_collision_point(self) -> Vec2:
        return self._hit_.position if self._hit_ else Vec2.ZERO

    def get_collision_normal(self) -> Vec2:
        return self._hit_.normal if self._hit_ else Vec2.ZERO

    def add_exception(self, node: Node) -> None:
        self._exceptions_ += (node,)

    def remove_exception(self, node: Node) -> None:
        self._exceptions_ = tuple(other for other in self._exceptions_ if other is not node)
