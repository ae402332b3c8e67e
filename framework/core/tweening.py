"""`Tweening`: what the tweens of one tree share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core.clock import Clock, Timeline
from framework.core.service import Service
from framework.core.tween_batch import Batch

if TYPE_CHECKING:
    from framework.core.slot import Slot
    from framework.core.tree import SceneTree
    from framework.core.tween import Tween
    from framework.core.tweeners import PropertyTweener


class Tweening(Service):
    """Starts new tweens, keeps the batches, and decides which tween has a property."""

    order = Clock.order - 1

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.clock = tree.service(Clock)
        self.clock.before_alarms, self.clock.after_alarms = self._step, self._start_fresh
        self.fresh: dict[Tween, None] = {}
        self.stranded: dict[Tween, None] = {}  # their nodes have left the tree, and may return
        self._batches: dict[tuple[object, ...], Batch] = {}
        self._claims: dict[tuple[int, str], list[PropertyTweener]] = {}

    def step_update(self, dt: float) -> None:
        for tween in [each for each in self.stranded if each._node._tree_ is self.tree]:
            del self.stranded[tween]
            tween._review_()

    def _step(self) -> None:
        self._start_fresh()
        for batch in list(self._batches.values()):
            batch.write()

    def _start_fresh(self) -> None:
        for tween in list(self.fresh):
            if tween in self.fresh:
                del self.fresh[tween]
                tween._wake()

    def batch_for(self, slot: Slot, timeline: Timeline) -> Batch:
        part = str(slot.part) if type(slot.part) is slice else slot.part  # a slice has no hash
        key = slot.shortcut, part, slot.whole, slot.bounds, timeline
        if (batch := self._batches.get(key)) is None:
            batch = self._batches[key] = Batch(slot, timeline, self.tree)
        return batch

    def claim(self, tweener: PropertyTweener) -> None:
        """Of two tweens that change a property at once, the older gives it up for good."""
        for rival in tuple(self._claims.get(tweener._key, ())):
            if rival._tween is not tweener._tween and rival._slot.overlaps(tweener._slot):
                older, newer = sorted(
                    (rival, tweener), key=lambda each: self.clock.jobs[each._tween]
                )
                for each in older._tween._tweeners_of_(tweener._key):
                    if each._slot.overlaps(newer._slot):
                        each._outbid = True
                        each._drop()
        if not tweener._outbid:
            self._claims.setdefault(tweener._key, []).append(tweener)

    def unclaim(self, tweener: PropertyTweener) -> None:
        if tweener in (claims := self._claims.get(tweener._key, [])):
            claims.remove(tweener)
            if not claims:
                del self._claims[tweener._key]
