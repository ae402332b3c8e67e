"""`LooseBody`: how pickups and carried items fall, bounce and come to rest."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from framework.core.bounds import NotNegative, Share
from framework.core.color import Color
from framework.core.vector import Pair, move_toward
from framework.graphics.blocks import block_quads
from framework.graphics.quads import Quad
from framework.kit.plain import PlainUnlessDressed
from framework.physics.character import CharacterBody2D
from framework.physics.collider import Collider
from framework.physics.mover import Mover
from framework.physics.shape import Shape

_SLOWEST_BOUNCE = 40.0  # pixels a second
_LONG_FALL, _DEEPEST_FLOOR = 160.0, 4096.0  # pixels
_RESTING_STRIDE = 4  # ticks between a resting body's looks at whether its floor is still there


class LooseBody(PlainUnlessDressed, CharacterBody2D):
    """The base of small things that lie about. Characters pass through it, and it rides lifts."""

    shape = Shape.rect(10, 10)
    platform_on_leave = "do_nothing"  # type: ignore[assignment]
    push_force = 0.0

    gravity: NotNegative = 900.0  # pixels a second, each second
    fall_speed: NotNegative = 300.0  # the top speed of a fall
    bounce: Share = 0.0  # the share of its speed that it keeps off a floor or wall
    friction: NotNegative = 900.0  # slows it on a floor

    _block_color_: ClassVar[Color]
    _fallen_ = 0.0

    def toss(self, velocity: Pair) -> None:
        """Send it flying."""
        self.velocity = velocity

    def _fall_(self, dt: float) -> bool:
        """Move for a tick. Says whether it has gone down a pit that has no bottom."""
        if self._floor_ is not None:
            if not (self.vx or self.vy) and self.get_tree().tick % _RESTING_STRIDE:
                return False
            self.vx = move_toward(self.vx, 0.0, self.friction * dt)
        fall_speed, bounce = self._fall_figures_()
        self.vy = move_toward(self.vy, fall_speed, self.gravity * dt)
        vx, vy = self.vx, self.vy
        self.move_and_slide()
        if self.is_on_wall():
            self.vx = -vx * bounce
        if self._floor_ is None:
            self._fallen_ += max(vy, 0.0) * dt
        else:
            self._fallen_ = 0.0
            if vy * bounce > _SLOWEST_BOUNCE:
                self.vx, self.vy = self.vx * bounce, -vy * bounce
        if self._fallen_ < _LONG_FALL:
            return False
        self._fallen_ = 0.0
        return self._mover_()._sweep_(*self.global_position, 0.0, _DEEPEST_FLOOR) is None

    def _fall_figures_(self) -> tuple[float, float]:
        """Its `fall_speed` and `bounce`, with whatever changes them."""
        return self.fall_speed, self.bounce

    def _passes_through_(self, other: Collider) -> bool:
        return other.is_character or other.node in self.get_collision_exceptions()

    def _mover_(self) -> Mover:
        mover = super()._mover_()
        mover.skips = self._passes_through_
        return mover

    def _blocks_(self, shape: Shape) -> Sequence[Quad]:
        return block_quads(shape, self._block_color_)
