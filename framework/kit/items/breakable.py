"""`Breakable`, such as a barrel."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from framework.core.bounds import Count, NotNegative
from framework.core.color import Color
from framework.core.signal import Signal
from framework.graphics.blocks import block_quads
from framework.graphics.quads import Quad
from framework.kit.checks import may_be
from framework.kit.combat.boxes import Blow, HurtBox
from framework.kit.combat.vitals import Vitals
from framework.kit.items.common import show_animation
from framework.kit.plain import PlainUnlessDressed
from framework.physics.bodies import StaticBody2D
from framework.physics.shape import Shape

_WOOD = Color("#9c6242")


class Breakable(PlainUnlessDressed, StaticBody2D):
    """A solid that breaks when its `Health` runs out. Its sprites play "hit" and "break"."""

    broken = Signal()  # as it breaks

    shape = Shape.rect(14, 16)

    least_damage: Count = 0  # a weaker blow glances off
    linger: NotNegative = 0.4  # seconds for which its pieces are seen

    is_broken = False

    _reported_ = ("is_broken",)

    def filter_blow(self, blow: Blow) -> Blow | None:
        show_animation(self, "hit")
        return blow if blow.amount >= self.least_damage else None

    def shatter(self) -> None:
        """Break now, as if by a blow."""
        if (vitals := Vitals.of(self)) is not None and not vitals.is_dead:
            vitals.kill()
        if not self.is_broken:
            self.is_broken = self.disabled = True
            self._restyle_()
            show_animation(self, "break")
            self.get_tree().audio.play_event("break", self, optional=True)
            self.broken.emit()
            self.start_coroutine(self._go_())

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if not all(
            any(may_be(child, kind) for child in self._children_) for kind in (Vitals, HurtBox)
        ):
            yield (
                "a Breakable needs a Health and a HurtBox among its children, as "
                '"raytree:items.json#barrel" has'
            )

    def _ready_(self) -> None:
        if (vitals := Vitals.of(self)) is not None and not vitals.died.is_connected(self.shatter):
            vitals.died.connect(self.shatter)

    async def _go_(self) -> None:
        await self.wait(self.linger)
        self.recycle()

    def _blocks_(self, shape: Shape) -> Sequence[Quad]:
        return () if self.is_broken else block_quads(shape, _WOOD)
