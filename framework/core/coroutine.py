"""Coroutines: `async def` on game time. They have nothing to do with asyncio."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Coroutine, Generator
from functools import wraps
from types import FrameType
from typing import TYPE_CHECKING, Any

from framework.core import lifecycle
from framework.core.clock import Alarm, Clock, Timeline, checked_seconds
from framework.core.errors import TreeError
from framework.core.signal import BoundSignal, Signal, Waiter
from framework.core.ties import tie, untie

if TYPE_CHECKING:
    from framework.core.node import Node

_NOT_ASYNCIO = (
    "asyncio does not run here: a coroutine awaits self.wait(seconds), self.next_tick(), a signal, "
    "a tween or another coroutine"
)


class _MustBeUsed:
    """Makes an error of being dropped unused, which would otherwise do nothing."""

    __slots__ = ("_node", "_origin")

    def __init__(self, node: Node, caller: FrameType) -> None:
        self._node = node
        self._origin: tuple[str, int] | None = caller.f_code.co_filename, caller.f_lineno

    def _dropped(self, advice: str) -> None:
        if self._origin is not None and (tree := self._node._tree_) is not None:
            message = "{}:{}: {}".format(*self._origin, advice)
            tree._queues_.calls.append((None, _complain, (self._node, message)))


def _complain(self: Node, message: str) -> None:  # error reports name the nearest `self`
    raise TreeError(message)


class Wait(_MustBeUsed):
    """A stretch of time to await."""

    __slots__ = ("seconds", "unscaled")

    def __init__(self, node: Node, seconds: float, unscaled: bool) -> None:
        self._origin = None
        self.seconds, self.unscaled = checked_seconds(seconds, "the time to wait"), unscaled
        super().__init__(node, sys._getframe(2))

    def __await__(self) -> Generator[Any, Any, None]:
        self._origin = None
        yield self

    def __del__(self) -> None:
        if self._origin is not None:
            self._dropped('this waits for nothing without "await" before it, in an "async def"')


class _Call(_MustBeUsed, Coroutine[Any, Any, Any]):
    """What a script gets by calling a node's `async` method."""

    __slots__ = ("_body",)

    def __init__(self, body: Any, node: Node, caller: FrameType) -> None:
        super().__init__(node, caller)
        self._body = body

    def take(self) -> Any:
        self._origin = None
        return self._body

    def __await__(self) -> Any:
        return self.take().__await__()

    def send(self, value: Any) -> Any:
        return self.take().send(value)

    def throw(self, *error: Any) -> Any:
        return self.take().throw(*error)

    def close(self) -> None:
        self.take().close()

    def __del__(self) -> None:
        if self._origin is not None and self._node._tree_ is not None:
            call = f"{self._body.__name__}(...)"
            self._dropped(f'{call} is async: put "await" before it, or pass it to start_coroutine')
            self.close()


def as_node_method(method: Callable[..., Any]) -> Callable[..., Any]:
    """An `async` method that starts when raytree calls it, and that a script cannot forget.

    So every signal, timer, group call and track takes one, and none of them has to test for it.
    """

    @wraps(method)
    def call(self: Node, /, *args: Any, **named: Any) -> Any:
        body, caller = method(self, *args, **named), sys._getframe(1)
        is_ours = caller.f_globals.get("__name__", "").startswith("framework.")
        if is_ours and not caller.f_code.co_flags & inspect.CO_COROUTINE:
            return start(self, body)
        return _Call(body, self, caller)

    return call


def start(node: Node, coroutine: Any) -> Task:
    if isinstance(coroutine, Task):
        return coroutine
    body = coroutine.take() if isinstance(coroutine, _Call) else coroutine
    if not isinstance(body, Coroutine):
        raise TypeError(
            f'start_coroutine takes the call of an "async def", such as self.blink(), not {body!r}'
        )
    if node._tree_ is None:
        body.close()
        raise TreeError(f"{node!r} is not in a tree, so it cannot run a coroutine")
    return Task(node, body)


def _run_for(self: Node, step: Callable[[Any], Any], value: object) -> Any:
    """Run a coroutine to its next `await`. Error reports name the nearest `self`."""
    try:
        return step(value)
    except RuntimeError as error:
        if "event loop" not in str(error) or isinstance(error, TreeError):
            raise
        raise TreeError(_NOT_ASYNCIO).with_traceback(error.__traceback__) from None


class Task:
    """A coroutine that has been started. Awaiting it gives its result."""

    finished = Signal(object)  # with the result; not when it is cancelled

    def __init__(self, node: Node, body: Coroutine[Any, Any, Any]) -> None:
        self._node, self._body, self._tree_ = node, body, node.get_tree()
        self.result: Any = None  # what the coroutine returned
        self._signals_: tuple[BoundSignal, ...] = ()
        self._freed_ = False  # once it is over, in either way
        self._returned = self._stepping = False
        self._alarm: Alarm | None = None
        self._waiter: Waiter | None = None
        # While it sleeps or is held by a pause: on which time, and what the `await` will give.
        self._timeline: Timeline | None = None
        self._left = 0.0
        self._answer: object = None
        self._clock = self._tree_.service(Clock)
        self._clock.add_job(self)
        tie(node, self)
        self._resume()

    def is_running(self) -> bool:
        """Whether it has neither returned nor been cancelled."""
        return not self._freed_

    def cancel(self) -> None:
        """End it where it waits, running its `finally` blocks. From inside: at its next `await`."""
        if not self._freed_:
            self._end()
            if not self._stepping:
                self._close()

    _node_left_ = _node_freed_ = cancel

    def __await__(self) -> Generator[Any, Any, Any]:
        return self.result if self._returned else (yield self.finished)

    def _resume(self) -> None:
        answer, self._answer, self._alarm, self._timeline = self._answer, None, None, None
        self._stepping = True
        try:
            awaited = _run_for(self._node, self._body.send, answer)
            while not isinstance(awaited, (Wait, BoundSignal)):
                awaited = _run_for(self._node, self._body.throw, TreeError(_NOT_ASYNCIO))
        except StopIteration as stop:
            self.result, self._returned = stop.value, True
        except BaseException:
            self._end()
            raise
        finally:
            self._stepping = False
        if self._returned:
            if self._signals_:
                self.finished.emit(self.result)
            self._end()
        elif self._freed_:
            self._close()
        elif self._node._phase_ == lifecycle.LEAVING:
            self.cancel()
        elif isinstance(awaited, Wait):
            clock = self._clock
            self._sleep(clock.unscaled if awaited.unscaled else clock.scaled, awaited.seconds)
        else:
            self._waiter = Waiter(awaited, self._hear, self._give_up)

    def _sleep(self, timeline: Timeline, seconds: float) -> None:
        self._timeline, self._left = timeline, seconds
        self._review_()

    def _review_(self) -> None:
        if (timeline := self._timeline) is None:
            return
        if self._node.can_process():
            self._alarm = self._alarm or timeline.set_alarm(timeline.now + self._left, self._resume)
        elif self._alarm is not None:
            self._alarm.cancel()
            self._left, self._alarm = self._alarm.due - timeline.now, None

    def _hear(self, args: tuple[object, ...]) -> None:
        self._waiter = None
        self._answer = list(args) if len(args) > 1 else args[0] if args else None
        if self._node.can_process():
            self._resume()
        else:
            self._sleep(self._clock.unscaled, 0.0)

    def _give_up(self) -> None:
        # Later, since a branch is halfway through being freed and `finally` may look at it.
        self._tree_._queues_.calls.append((None, Task.cancel, (self,)))

    def _end(self) -> None:
        self._freed_, self._timeline = True, None
        self._clock.jobs.pop(self, None)
        untie(self._node, self)
        for pending in (self._alarm, self._waiter):
            if pending is not None:
                pending.cancel()
        self._alarm = self._waiter = None  # which refer back to the task
        for signal in self._signals_:
            signal._release_()

    def _close(self) -> None:
        try:
            _run_for(self._node, lambda _: self._body.close(), None)
        except RuntimeError as error:
            if "ignored GeneratorExit" not in str(error):
                raise
            name = getattr(self._body, "__qualname__", "a coroutine")
            _complain(self._node, f'{name} is ending, so it cannot await in "finally" or "except"')
