"""The things that a tween does: change a property, call a method, or wait."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

from framework.core.clock import checked_seconds
from framework.core.easing import EaseType, TransitionType, curve_of
from framework.core.properties import member
from framework.core.signal import BoundSignal, Signal
from framework.core.slot import BLENDABLE, Slot, blend, fitted, kind_of, plus

if TYPE_CHECKING:
    from framework.core.tween import Tween
    from framework.core.tween_batch import Batch

WAITING, RUNNING, DONE = range(3)
_UNSET: Any = object()


class Tweener:
    """One action of a tween. By itself it only takes time."""

    finished = Signal()

    _every_tick = False  # whether its tween has to wake for it

    def __init__(self, tween: Tween, duration: float) -> None:
        self._tween, self._duration = tween, checked_seconds(duration, "the duration")
        self._signals_: tuple[BoundSignal, ...] = ()
        self._state, self._delay = WAITING, 0.0

    def set_delay(self, seconds: float) -> Self:
        self._tween._check_open_()
        self._delay = checked_seconds(seconds, "the delay")
        return self

    def _begin(self) -> None:
        pass

    def _show(self, progress: float) -> None:
        pass

    def _finish(self) -> None:
        pass

    def _cruise(self, began: float, speed: float) -> None:
        """Go on without the tween, from a time on its timeline."""

    def _halt(self) -> None:
        pass

    def _drop(self) -> None:
        """Let go of what `_begin` took."""


class CallbackTweener(Tweener):
    """Calls a function once."""

    def __init__(self, tween: Tween, call: Callable[[], object]) -> None:
        super().__init__(tween, 0)
        self._call = call

    def _finish(self) -> None:
        self._call()


class _Eased(Tweener):
    def __init__(self, tween: Tween, duration: float) -> None:
        super().__init__(tween, duration)
        self._transition, self._ease = tween._transition, tween._ease
        self._curve = curve_of(self._transition, self._ease)

    def set_trans(self, transition: TransitionType | str) -> Self:
        self._transition = member(TransitionType, transition)
        self._curve = curve_of(self._transition, self._ease)
        return self

    def set_ease(self, ease: EaseType | str) -> Self:
        self._ease = member(EaseType, ease)
        return self.set_trans(self._transition)


class MethodTweener(_Eased):
    """Calls a function on every tick with a changing value."""

    _every_tick = True

    def __init__(
        self, tween: Tween, call: Callable[[Any], object], start: Any, end: Any, duration: float
    ) -> None:
        super().__init__(tween, duration)
        kinds = kind_of(start), kind_of(end)
        kind = float if set(kinds) == {int, float} else kinds[0]
        if kind not in BLENDABLE:
            raise ValueError(f"tween_method takes numbers, Vec2, Color or Rect2, not {start!r}")
        self._call, self._start, self._end = call, fitted(start, kind), fitted(end, kind)

    def _begin(self) -> None:
        self._shown = -1.0

    def _show(self, progress: float) -> None:
        if progress != self._shown:
            self._shown = progress
            self._call(blend(self._start, self._end, float(self._curve(progress))))

    def _finish(self) -> None:
        self._call(self._end)


class PropertyTweener(_Eased):
    """Takes a property to a value."""

    def __init__(self, tween: Tween, slot: Slot, final: Any, duration: float) -> None:
        super().__init__(tween, duration)
        self._slot, self._final = slot, slot.fit(final, within_bounds=False)
        self._key = id(slot.holder), slot.name
        self._from: Any = _UNSET
        self._start: Any = None
        self._end: Any = None
        self._relative = self._blends = False
        self._outbid = False  # true once a newer tween has taken the property over
        self._batch: Batch | None = None  # which moves it while nothing else happens
        self._row = 0  # in the batch

    def from_(self, value: Any) -> Self:
        """Start from this value, and not from the one that the property has by then."""
        self._from = self._slot.fit(value)
        self._final = self._slot.fit(self._final, within_bounds=False)
        return self

    def from_current(self) -> Self:
        """Start from the value that the property has now."""
        return self.from_(self._slot.get())

    def as_relative(self) -> Self:
        """Add the final value to the starting one."""
        if type(self._final) not in BLENDABLE:
            raise ValueError(f"{self._slot} is not made of numbers, so nothing can be added to it")
        self._relative = True
        return self

    def _begin(self) -> None:
        if not self._outbid:
            self._tween._service.claim(self)
            start = self._start = self._slot.get() if self._from is _UNSET else self._from
            adds = self._relative and start is not None
            self._end = plus(start, self._final) if adds else self._final
            self._blends = type(self._end) in BLENDABLE and start is not None

    def _show(self, progress: float) -> None:
        if self._batch is None and not self._outbid:
            weight = float(self._curve(progress)) if self._blends and progress else 0.0
            self._slot.set(blend(self._start, self._end, weight))

    def _finish(self) -> None:
        self._drop()
        if not self._outbid:
            self._slot.set(self._end)

    def _cruise(self, began: float, speed: float) -> None:
        if self._batch is None and self._blends and not self._outbid:
            batch = self._tween._service.batch_for(self._slot, self._tween._timeline)
            batch.add(self, began, speed / self._duration)

    def _halt(self) -> None:
        if self._batch is not None:
            self._batch.remove(self)

    def _drop(self) -> None:
        self._halt()
        self._tween._service.unclaim(self)
