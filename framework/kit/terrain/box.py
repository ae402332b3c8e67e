"""What nine-tiles and waterfalls share: a `size`, from a top left."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any, ClassVar

from framework.core.errors import RaytreeError
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.kit.terrain.pieces import whole_pixels
from framework.physics.collision_object import CollisionObject2D
from framework.physics.shape import MAX_EXTENT, Shape
from framework.scene.paths import LIBRARY
from framework.scene.project import Project


@cache
def built_in(reference: str) -> Any:
    """A resource of the library, shared by every project."""
    library = Project(LIBRARY)
    return library.resource(library.find(reference, resource=True))


class Box(CollisionObject2D):
    """A node that is placed by its top left, and whose shape follows from its size."""

    size: Vec2 = watched(Vec2(64.0, 32.0), "_rebuild_")  # pixels, right and down from `position`

    shape: ClassVar[Any] = property(lambda self: self._shape_of_box_())  # type: ignore[misc]

    _is_picture_ = True

    def get_rect(self) -> Rect2:
        """The box, in the node's own space."""
        return Rect2(0.0, 0.0, *self.size)

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if min(self.size) <= 0:
            yield f"size is {self._size_text_()}; both have to be above 0"
        elif problem := self._too_big_():
            yield problem

    def _size_text_(self) -> str:
        return f"{self.size.x:,.10g} x {self.size.y:,.10g}"

    def _too_big_(self) -> str | None:
        within = self.size.is_finite() and max(self.size) <= MAX_EXTENT
        if within and self._load_() <= 1:
            return None
        return (
            f"size is {self._size_text_()}, which takes too many pieces; use several smaller ones"
        )

    def _load_(self) -> float:
        """The share that it takes of the most pieces that one node may have."""
        raise NotImplementedError

    def _drawn_size_(self) -> Vec2:
        """In whole pixels, which keeps the far pieces crisp. Raises if it is too big."""
        if problem := self._too_big_():
            raise RaytreeError(f"{self!r}: {problem}")
        return whole_pixels(self.size).maxf(1) if min(self.size) > 0 else Vec2.ZERO

    def _solid_part_(self) -> Rect2:
        return self.get_rect()

    def _shape_of_box_(self) -> Shape | None:
        part = self._solid_part_()
        return Shape("rect", tuple(part.corners())) if part.has_area() else None

    def _rebuild_(self) -> None:
        self._reform_()
        self._restyle_()
