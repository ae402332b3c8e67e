"""`Progression`: how an endless run gets harder with time."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

from framework.core.bounds import Limit, NotNegative, Positive
from framework.core.resource import Resource
from framework.core.timer import TIME_SLACK

if TYPE_CHECKING:
    from framework.kit.endless.chunks import Chunk

_BelowOne = Annotated[float, Limit(ge=0, lt=1)]


class Progression(Resource):
    """Speeds enemies up, and moves weight from easy and medium chunks to hard and insane ones."""

    speed_seconds: Positive = 20.0  # between the rises in how fast enemies chase and drop
    speed_step: NotNegative = 0.04  # what each rise adds to their factor, which starts at 1
    most_speed: Annotated[float, Limit(ge=1)] = 1.5  # the cap on that factor
    weight_minutes: Positive = 1.0  # between the moves of weight
    weight_step: _BelowOne = 0.12  # the share of easy and medium base weight that each move takes
    most_weight: _BelowOne = 0.72  # the cap on the share that they take together

    def get_speed_scale(self, seconds: float) -> float:
        """The factor on enemies' speed, this long into a run."""
        return min(1 + self.speed_step * _count(seconds, self.speed_seconds), self.most_speed)

    def get_moved_share(self, seconds: float) -> float:
        """How much of the easy and medium base weight has moved, from 0 to `most_weight`."""
        return min(self.weight_step * _count(seconds, self.weight_minutes * 60), self.most_weight)

    def get_base_weights(self, chunks: Mapping[str, Chunk], seconds: float) -> dict[str, float]:
        """Each chunk's, this long into a run. The hard and insane share what moves equally."""
        takers = sum(chunk.is_hard for chunk in chunks.values())
        share = self.get_moved_share(seconds) if takers else 0.0
        moved = share * sum(chunk.weight for chunk in chunks.values() if not chunk.is_hard)
        return {
            name: chunk.weight + moved / takers if chunk.is_hard else chunk.weight * (1 - share)
            for name, chunk in chunks.items()
        }


def _count(seconds: float, period: float) -> float:
    return (seconds + TIME_SLACK) // period
