"""`Tween`, which changes properties over time, step after step."""

from __future__ import annotations

import inspect
import itertools
import math
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import Any, Self, TypeVar

from framework.core.clock import Alarm, checked_seconds
from framework.core.easing import EaseType, TransitionType
from framework.core.errors import TreeError
from framework.core.lifecycle import LEAVING
from framework.core.node import Node
from framework.core.properties import Choice, member
from framework.core.signal import BoundSignal, Signal, node_behind, startable
from framework.core.slot import Slot
from framework.core.ties import tie, untie
from framework.core.timer import TIME_SLACK
from framework.core.tweeners import (
    DONE,
    RUNNING,
    WAITING,
    CallbackTweener,
    MethodTweener,
    PropertyTweener,
    Tweener,
)
from framework.core.tweening import Tweening

_T = TypeVar("_T", bound=Tweener)
SHORTEST_LOOP = 1e-4  # seconds; an endless tween that is quicker would stall the game
_MOST_LOOPS = 100_000  # in one tick


class TweenPauseMode(Choice):
    """What a tween does while the tree is paused."""

    BOUND = 0  # as its node
    STOP = 1
    PROCESS = 2


class Tween:
    """Made by `create_tween`. It starts by itself after `update`, and can be awaited."""

    TRANS_LINEAR = TransitionType.LINEAR
    TRANS_SINE = TransitionType.SINE
    TRANS_QUINT = TransitionType.QUINT
    TRANS_QUART = TransitionType.QUART
    TRANS_QUAD = TransitionType.QUAD
    TRANS_EXPO = TransitionType.EXPO
    TRANS_ELASTIC = TransitionType.ELASTIC
    TRANS_CUBIC = TransitionType.CUBIC
    TRANS_CIRC = TransitionType.CIRC
    TRANS_BOUNCE = TransitionType.BOUNCE
    TRANS_BACK = TransitionType.BACK
    TRANS_SPRING = TransitionType.SPRING
    EASE_IN, EASE_OUT, EASE_IN_OUT, EASE_OUT_IN = EaseType
    TWEEN_PAUSE_BOUND, TWEEN_PAUSE_STOP, TWEEN_PAUSE_PROCESS = TweenPauseMode

    finished = Signal()  # after the last loop; not when it is killed
    loop_finished = Signal(int)  # after each loop but the last, with how many are done
    step_finished = Signal(int)  # with the step's index

    def __init__(self, node: Node) -> None:
        self._node, self._tree_ = node, node.get_tree()
        self._service = service = self._tree_.service(Tweening)
        self._timeline = service.clock.scaled
        self._steps: list[list[Tweener]] = []
        self._signals_: tuple[BoundSignal, ...] = ()
        self._transition, self._ease = TransitionType.LINEAR, EaseType.IN_OUT
        self._pause_mode = TweenPauseMode.BOUND
        self._parallel = self._joins_next = False
        self._speed, self._loops = 1.0, 1
        self._playing = True
        self._freed_ = self._completed = self._started = self._stepping = False
        self._index = self._loops_done = 0
        self._run = 0  # rises when it is stopped or killed, which a step in progress watches for
        self._elapsed = self._total = 0.0  # in the present step, and in all; both as of `_since`
        self._since: float | None = None  # on the timeline; None while time does not count
        self._alarm: Alarm | None = None
        self._tied = {node: None}
        self._by_property: dict[object, list[PropertyTweener]] | None = None
        tie(node, self)
        service.clock.add_job(self)
        self._node_left_()  # it may be on its way out already
        self._review_()

    def __await__(self) -> Generator[Any, Any, None]:
        if not self._completed:
            yield self.finished

    # Building

    def tween_property(
        self, target: object, property: str, final_value: Any, duration: float
    ) -> PropertyTweener:
        """Take a property, or a part of one such as `"modulate:a"`, to a value."""
        tweener = PropertyTweener(self, Slot(target, property), final_value, duration)
        return self._append(tweener, target)

    def tween_interval(self, seconds: float) -> Tweener:
        return self._append(Tweener(self, seconds), None)

    def tween_callback(self, callback: Callable[[], object]) -> CallbackTweener:
        return self._append(
            CallbackTweener(self, self._checked(callback, 0)), node_behind(callback)
        )

    def tween_method(
        self, method: Callable[[Any], object], start: Any, end: Any, duration: float
    ) -> MethodTweener:
        """Call a function on every tick, with a value on its way from `start` to `end`."""
        tweener = MethodTweener(self, self._checked(method, 1), start, end, duration)
        return self._append(tweener, node_behind(method))

    def parallel(self) -> Self:
        """The next tweener runs together with the one before."""
        self._joins_next = True
        return self

    def chain(self) -> Self:
        """The next tweener waits for those before, even after `set_parallel`."""
        self._joins_next = False
        return self

    def set_parallel(self, parallel: bool = True) -> Self:
        self._parallel = self._joins_next = parallel
        return self

    def set_trans(self, transition: TransitionType | str) -> Self:
        """The transition of the tweeners that are added from here on."""
        self._transition = member(TransitionType, transition)
        return self

    def set_ease(self, ease: EaseType | str) -> Self:
        self._ease = member(EaseType, ease)
        return self

    def set_loops(self, loops: int = 0) -> Self:
        """How many times to play; 0 is for ever."""
        if not isinstance(loops, int) or loops < 0:
            raise ValueError(f"loops is a whole number, or 0 for ever, not {loops!r}")
        self._loops = loops
        return self

    def set_speed_scale(self, speed: float) -> Self:
        return self._change(_speed=checked_seconds(speed, "the speed scale"))

    def set_ignore_time_scale(self, ignore: bool = True) -> Self:
        clock = self._service.clock
        return self._change(_timeline=clock.unscaled if ignore else clock.scaled)

    def set_pause_mode(self, mode: TweenPauseMode | str) -> Self:
        return self._change(_pause_mode=member(TweenPauseMode, mode))

    def bind_node(self, node: Node) -> Self:
        """Pause with this node, and end when it is freed."""
        self._tie(node)
        if node._tree_ is not self._tree_ and not self._freed_:
            self._service.stranded[self] = None
        return self._change(_node=node)

    def _checked(self, call: Any, arguments: int) -> Any:
        _check_call(call, arguments)
        return startable(call, self._node)

    def _append(self, tweener: _T, target: object) -> _T:
        self._check_open_()
        if self._joins_next and self._steps:
            self._steps[-1].append(tweener)
        else:
            self._steps.append([tweener])
        self._joins_next, self._by_property = self._parallel, None
        if isinstance(target, Node):
            self._tie(target)
        return tweener

    def _tweeners_of_(self, key: object) -> list[PropertyTweener]:
        """Those that change the property with that key."""
        if self._by_property is None:
            self._by_property = {}
            for each in itertools.chain.from_iterable(self._steps):
                if isinstance(each, PropertyTweener):
                    self._by_property.setdefault(each._key, []).append(each)
        return self._by_property[key]

    def _check_open_(self) -> None:
        if self._started:
            raise TreeError("this tween has started, so it cannot be changed; create another")

    def _tie(self, node: Node) -> None:
        if node._freed_:
            self.kill()
        elif node not in self._tied and not self._freed_:
            self._tied[node] = None
            tie(node, self)

    # Controlling

    def pause(self) -> None:
        self._change(_playing=False)

    def play(self) -> None:
        if self._freed_:
            raise TreeError("this tween has ended, so it cannot play again; create another")
        self._change(_playing=True)

    def stop(self) -> None:
        """Pause, and go back to the start. Properties keep their values."""
        self.pause()
        for tweener in self._present():
            tweener._drop()
            tweener._state = WAITING
        self._index = self._loops_done = 0
        self._elapsed, self._total, self._started = 0.0, 0.0, False
        self._run += 1

    def kill(self) -> None:
        """End it where it is."""
        if self._freed_:
            return
        self._hold()
        for tweener in self._present():
            tweener._drop()
        self._freed_, self._run = True, self._run + 1
        self._service.clock.jobs.pop(self)
        self._service.stranded.pop(self, None)
        for node in self._tied:
            untie(node, self)
        theirs = [signal for step in self._steps for each in step for signal in each._signals_]
        for signal in (*self._signals_, *theirs):
            signal._release_()
        self._steps, self._tied, self._by_property = [], {}, None

    def custom_step(self, seconds: float) -> bool:
        """Move on by this much now, even while paused. Returns whether there is more to do."""
        seconds = checked_seconds(seconds, "the step")
        if not (self._freed_ or self._stepping):
            self._hold()
            self._advance(seconds * self._speed)
            self._change()
        return not self._freed_

    def is_running(self) -> bool:
        return self._playing and not self._freed_

    def is_valid(self) -> bool:
        """Whether it has neither finished nor been killed."""
        return not self._freed_

    def get_loops_left(self) -> int:
        """-1 if it is endless."""
        return self._loops - self._loops_done if self._loops else -1

    def get_total_elapsed_time(self) -> float:
        return self._total + self._uncounted()

    # Running. A tween sleeps from one start or end of a tweener to the next.

    def _node_left_(self) -> None:
        if self._node._phase_ == LEAVING:
            self._service.stranded[self] = None
            self._hold()

    def _node_freed_(self) -> None:
        self.kill()

    def _change(self, **settings: object) -> Self:
        self._hold()
        for name, value in settings.items():
            setattr(self, name, value)
        self._review_()
        return self

    def _present(self) -> list[Tweener]:
        return self._steps[self._index] if self._index < len(self._steps) else []

    def _uncounted(self) -> float:
        return 0.0 if self._since is None else (self._timeline.reached - self._since) * self._speed

    def _may_run(self) -> bool:
        if self._freed_ or not (self._playing and self._speed) or self in self._service.stranded:
            return False
        if self._pause_mode is TweenPauseMode.BOUND:
            return self._node.can_process()
        return self._pause_mode is TweenPauseMode.PROCESS or not self._tree_.paused

    def _review_(self) -> None:
        if not self._may_run():
            self._hold()
        elif self._since is None:
            self._since = self._timeline.reached
            if not self._started:
                self._service.fresh[self] = None
            elif not self._stepping:
                self._sleep()

    def _hold(self) -> None:
        if self._since is not None:
            passed, self._since = self._uncounted(), None
            self._elapsed += passed
            self._total += passed
            self._service.fresh.pop(self, None)
            if self._alarm is not None:
                self._alarm.cancel()
            for tweener in self._present():
                tweener._halt()

    def _sleep(self) -> None:
        began = self._timeline.reached - self._elapsed / self._speed
        next_event = math.inf
        for tweener in self._present():
            if tweener._state == DONE:
                continue
            event = tweener._delay
            if tweener._state == RUNNING and not tweener._every_tick:
                tweener._cruise(began + event / self._speed, self._speed)
                event += tweener._duration
            if event < next_event:
                next_event = event
        due = began if next_event == math.inf else began + next_event / self._speed
        self._alarm = self._timeline.set_alarm(due, self._wake)

    def _wake(self) -> None:
        passed, self._since = self._uncounted(), self._timeline.reached
        self._advance(passed)
        if self._since is not None and self._started:
            self._sleep()

    def _advance(self, seconds: float) -> None:
        if not self._started:
            self._start()
        self._elapsed += seconds
        self._total += seconds
        self._stepping, run, playing = True, self._run, self._playing
        last_loop = self._loops_done + _MOST_LOOPS
        try:
            # Any callback may kill, stop or pause the tween.
            while self._run == run and self._playing == playing and self._play_step(run):
                if self._loops_done > last_loop:
                    raise TreeError(
                        f"a tween of {self._node!r} loops over {_MOST_LOOPS:,} times in one tick; "
                        "give it longer steps, fewer loops or a lower speed_scale"
                    )
        except BaseException:
            self.kill()
            raise
        finally:
            self._stepping = False

    def _start(self) -> None:
        if not self._steps:
            self.kill()
            raise TreeError(f"a tween of {self._node!r} has nothing to do; add to it, or kill it")
        if not self._loops and sum(map(_length, self._steps)) < SHORTEST_LOOP:
            self.kill()
            raise TreeError(f"a tween of {self._node!r} loops for ever, but takes no time")
        self._started = True

    def _play_step(self, run: int) -> bool:
        """Bring the present step up to date. Returns whether the next one has been reached."""
        step, is_over = self._steps[self._index], True
        for tweener in step:
            if tweener._state == DONE:
                continue
            age = self._elapsed - tweener._delay
            if age >= -TIME_SLACK and tweener._state == WAITING:
                tweener._state = RUNNING
                tweener._begin()
            if age >= tweener._duration - TIME_SLACK:
                tweener._state = DONE
                tweener._finish()
                if tweener._signals_:
                    tweener.finished.emit()
            else:
                is_over = False
                if tweener._state == RUNNING:
                    tweener._show(age / tweener._duration if age > TIME_SLACK else 0.0)
            if self._run != run:
                return False
        if is_over:
            self._end_step(step, run)
        return is_over

    def _end_step(self, step: list[Tweener], run: int) -> None:
        for tweener in step:
            tweener._state = WAITING
        self._elapsed -= _length(step)
        index, self._index = self._index, (self._index + 1) % len(self._steps)
        if self._signals_:
            self.step_finished.emit(index)
        if self._index or self._run != run:
            return
        self._loops_done += 1
        if not 0 < self._loops <= self._loops_done:
            if self._signals_:
                self.loop_finished.emit(self._loops_done)
            return
        self.pause()
        self._completed = True
        if self._signals_:
            self.finished.emit()
        if self._run == run:
            self.kill()
        else:  # a listener has rewound or killed it
            self._completed = self._freed_


def _check_call(call: Any, arguments: int) -> None:
    if not callable(call):
        raise TypeError(f"a tween takes a function, such as self.hide, not {call!r}")
    code = None if hasattr(call, "__wrapped__") else getattr(call, "__code__", None)
    if (
        code
        and not code.co_kwonlyargcount
        and code.co_argcount - inspect.ismethod(call) == arguments
    ):
        return  # plainly right, and a signature takes longer to read than a tween to make
    with suppress(ValueError):  # some of Python's own functions do not tell their signature
        try:
            inspect.signature(call).bind(*range(arguments))
        except TypeError as error:
            name = getattr(call, "__qualname__", repr(call))
            given = "one argument" if arguments else "no arguments"
            raise TypeError(
                f"the tween gives {name} {given}: {error}; functools.partial can add some"
            ) from None


def _length(step: list[Tweener]) -> float:
    return max([each._delay + each._duration for each in step])
