"""Whether there is ground to go on to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.physics.collider import Collider, Hit
from framework.physics.geometry import POINT, POINT_INSET
from framework.physics.mover import Mover
from framework.physics.sweeper import Sweeper

if TYPE_CHECKING:
    from framework.kit.enemies.enemy import Enemy

_STEP = 4.0  # pixels of drop that do not count as a ledge
_LEVEL = 1e-3


class Footing:
    """Feels for the ground a stride ahead, and remembers it for that stride."""

    def __init__(self) -> None:
        self._clear = 0.0  # how far it may still go; negative to the left

    def forget(self) -> None:
        self._clear = 0.0

    def allows(self, enemy: Enemy, shift: float, floor: Hit) -> bool:
        if shift * (self._clear - shift) < 0:
            member, feeler = enemy._located_(), Feeler(enemy._mover_())
            way, distance = 1 if shift > 0 else -1, max(feeler.stride, abs(shift))
            if not feeler.can_walk(member.x, member.y, way, distance, floor):
                self._clear = 0.0
                return False
            self._clear = way * distance
        self._clear -= shift
        return True


class Feeler(Sweeper):
    """A point that meets what a body's mover meets; or, if it `sees`, what blocks sight."""

    def __init__(self, mover: Mover, sees: bool = False) -> None:
        skips = _is_clear if sees else mover.skips
        super().__init__(mover.space, (POINT,), mover.mask or 1, skips)
        self.mover, self._own_ = mover, mover._own_
        self._inset_ = POINT_INSET
        self.width = mover.right - mover.left
        self.stride = min(max(self.width / 2, 1.0), 8.0)  # how far ahead it is worth feeling

    def ground_at(self, x: float, feet: float, above: float, below: float) -> Hit | None:
        hit = self._sweep_(x, feet - above, 0.0, above + below)
        return hit if hit is not None and self.mover._is_floor_(hit) else None

    def can_walk(self, x: float, y: float, way: int, distance: float, floor: Hit) -> bool:
        """Whether a body that stands at (x, y) has ground that far past its front."""
        mover = self.mover
        front, feet = x + (mover.right if way > 0 else mover.left), y + mover.bottom
        # A box rests on a slope by one corner, so its front may be its own width above the ground.
        above, below = distance + 2.0, self.width + distance + _STEP
        hit = self.ground_at(front + way * distance, feet, above, below)
        if hit is None or _may_part(floor.collider, hit.collider):
            return False
        if hit.y - feet <= _STEP or abs(hit.nx) > _LEVEL or abs(floor.nx) > _LEVEL:
            return True
        between = (self.ground_at(each, feet, above, below) for each in (x, front))
        return any(each is not None and abs(each.nx) > _LEVEL for each in between)


def _is_clear(collider: Collider) -> bool:
    return collider.is_character or collider.one_way


def _may_part(one: Collider, other: Collider) -> bool:
    """Whether one of two floors may move away from the other."""
    return one is not other and any(each.node and each.node._carries_ for each in (one, other))
