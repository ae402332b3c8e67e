"""`Clock`: game time, and the alarms that coroutines and tweens sleep on."""

from __future__ import annotations

import math
from collections.abc import Callable
from heapq import heapify, heappop, heappush
from itertools import count
from typing import TYPE_CHECKING, Any, Protocol

from framework.core.service import Service
from framework.core.timer import TIME_SLACK

if TYPE_CHECKING:
    from framework.core.node import Node
    from framework.core.tree import SceneTree


def checked_seconds(seconds: Any, what: str) -> float:
    if not (hasattr(seconds, "__float__") and 0 <= seconds < math.inf):
        raise ValueError(f"{what} is a finite number, 0 or more, not {seconds!r}")
    return float(seconds)


class Job(Protocol):
    def _review_(self) -> None:
        """Stop or go on, since pausing may have changed."""

    def _node_freed_(self) -> None: ...


class Alarm:
    """A call that is due at a time, unless it is cancelled."""

    __slots__ = ("call", "due")

    def __init__(self, due: float, call: Callable[[], None]) -> None:
        self.due = due
        self.call: Callable[[], None] | None = call

    def cancel(self) -> None:
        self.call = None


class Timeline:
    """One kind of time. `now` is the end of the present tick, or between ticks of the last."""

    def __init__(self) -> None:
        self.now = 0.0
        self.reached = 0.0  # catches up with `now` after `update`, when alarms go off
        # Counting ticks of one length, rather than adding them up, keeps long waits exact.
        self._base, self._dt, self._ticks = 0.0, 0.0, 0
        self._heap: list[tuple[float, int, Alarm]] = []
        self._serials = count()
        self._tidy_at = 1024

    def advance(self, dt: float) -> None:
        if dt != self._dt:
            self._base, self._dt, self._ticks = self.now, dt, 0
        self._ticks += 1
        self.now = self._base + self._ticks * dt

    def set_alarm(self, due: float, call: Callable[[], None]) -> Alarm:
        if len(self._heap) > self._tidy_at:  # or cancelled long waits would pile up
            self._heap = [entry for entry in self._heap if entry[2].call]
            self._tidy_at = 2 * len(self._heap) + 1024
            heapify(self._heap)
        alarm = Alarm(due, call)
        heappush(self._heap, (due, next(self._serials), alarm))
        return alarm

    def take_due(self) -> list[Alarm]:
        self.reached = self.now
        heap, limit, due = self._heap, self.now + TIME_SLACK, []
        while heap and heap[0][0] <= limit:
            due.append(heappop(heap)[2])
        return due


class Clock(Service):
    """Wakes what is due after `update`. What sleeps costs nothing until pausing changes."""

    order = -100

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.scaled, self.unscaled = Timeline(), Timeline()
        self.jobs: dict[Job, int] = {}  # each with its place in the order of starting
        self.before_alarms: Callable[[], None] | None = None
        self.after_alarms: Callable[[], None] | None = None
        self._serials = count()
        self._unreviewed: set[Any] = set()  # what is tied to nodes whose mode has changed
        if tree._is_before_alarms_:  # it has missed the start of the tick
            self.begin_tick()

    def add_job(self, job: Job) -> None:
        """The job has to be tied to the node that it pauses with."""
        self.jobs[job] = next(self._serials)

    def process_mode_changed(self, node: Node) -> None:
        if node is self.tree.root:  # as for a pause, when there is no need to search
            self._unreviewed.update(self.jobs)
            return
        for each in node._branch_():
            if each._ties_ is not None:
                self._unreviewed.update(each._ties_.things)

    def begin_tick(self) -> None:
        self._review()
        self.scaled.advance(self.tree.dt)
        self.unscaled.advance(1 / self.tree.tick_rate)

    def step_update(self, dt: float) -> None:
        self._review()
        due = self.scaled.take_due() + self.unscaled.take_due()
        if self.before_alarms:
            self.before_alarms()
        for alarm in due:
            self._review()
            if alarm.call is not None:
                alarm.call()
        if self.after_alarms:
            self.after_alarms()

    def close(self) -> None:
        for job in list(self.jobs):
            job._node_freed_()

    def _review(self) -> None:
        if self._unreviewed:
            jobs = [each for each in self._unreviewed if each in self.jobs]
            self._unreviewed.clear()
            for job in sorted(jobs, key=self.jobs.__getitem__):
                job._review_()
