"""`ShapeCast2D`, a shape that is cast on every tick."""

from __future__ import annotations

from typing import Any

from framework.core.properties import watched
from framework.core.ties import Ties, ties_of
from framework.core.vector import Vec2
from framework.physics.member import global_transform_of
from framework.physics.queries import Probe
from framework.physics.ray_cast import Cast2D
from framework.physics.shape import Shape
from framework.physics.shape_queries import ShapeHit, shape_hits


class ShapeCast2D(Cast2D):
    """Moves a shape from its position to `target_position`, in its turn in each physics pass."""

    shape: Shape | None = watched(None, "_reset_")  # centred on the node

    _hits_: list[ShapeHit] = []
    _met_: list[Ties] = []  # of those hits' colliders
    _probe_basis_: tuple[float, ...] = ()

    def force_shapecast_update(self) -> None:
        """Cast the shape now."""
        self._cast_()

    def _cast_(self) -> None:
        at, self._hits_, self._met_ = global_transform_of(self), [], []
        if self.shape is None:
            return
        if self._probe_ is None or self._probe_basis_ != at[:4]:
            self._probe_ = Probe(self, self.collision_mask, self._excluded_(), self.shape, at)
            self._probe_basis_ = at[:4]
        motion = at.basis_xform(self.target_position)
        kinds = self.collide_with_bodies, self.collide_with_areas
        self._hits_ = shape_hits(self._probe_, at, motion, *kinds)
        self._met_ = [ties_of(hit.collider) for hit in self._hits_]

    def _physics_update_(self, dt: float) -> None:
        if self.enabled:
            self._cast_()
        else:
            self._hits_, self._met_ = [], []

    def _exit_(self) -> None:
        self._hits_, self._met_ = [], []

    def is_colliding(self) -> bool:
        return bool(self._hits_)

    def get_collision_count(self) -> int:
        return len(self._hits_)

    def get_collider(self, index: int = 0) -> Any:
        """One of the nodes that it met, or None if that has been freed."""
        return self._met_[index].node

    def get_collision_point(self, index: int = 0) -> Vec2:
        return self._hits_[index].position

    def get_collision_normal(self, index: int = 0) -> Vec2:
        return self._hits_[index].normal

    def get_closest_collision_safe_fraction(self) -> float:
        """How much of the way to `target_position` is free."""
        return self._hits_[0].fraction if self._hits_ else 1.0
