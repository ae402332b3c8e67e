"""`Shake`: trauma, and the jolts that it gives a view."""

from __future__ import annotations

import math
import random
from functools import lru_cache
from typing import TYPE_CHECKING

from framework.core.vector import Vec2

if TYPE_CHECKING:
    from framework.graphics.cameras.camera import Camera2D


class Shake:
    """The same in every run, and apart from the game's chance."""

    def __init__(self) -> None:
        self.trauma = 0.0
        self._phase = 0.0
        self._figures: Camera2D | None = None

    def add(self, amount: float, figures: Camera2D) -> None:
        if math.isnan(amount):
            raise ValueError("trauma is a number, such as 0.5, not nan")
        self.trauma, self._figures = min(max(self.trauma + amount, 0.0), 1.0), figures

    def advance(self, seconds: float, strength: float) -> tuple[Vec2, float]:
        """This tick's offset and roll."""
        figures, size = self._figures, self.trauma**2 * strength
        assert figures is not None
        self._phase += seconds * figures.shake_frequency
        self.trauma = max(self.trauma - figures.trauma_decay * seconds, 0.0)
        knot, part = divmod(self._phase, 1)
        part = (1 - math.cos(part * math.pi)) / 2
        ends = zip(_knot(int(knot)), _knot(int(knot) + 1), strict=True)
        x, y, roll = ((start + (end - start) * part) * size for start, end in ends)
        return figures.shake_offset * (x, y), figures.shake_roll * roll


@lru_cache(maxsize=4)
def _knot(number: int) -> list[float]:
    """A turning point. None is near the middle, where a hit would hardly show."""
    chance = random.Random(number)
    signs = (-1) ** number, chance.choice((-1, 1)), chance.choice((-1, 1))
    return [sign * chance.uniform(0.5, 1) for sign in signs]
