"""`Circuit`: carries changes from activators to listeners."""

from __future__ import annotations

import heapq
import math
from collections import Counter, deque
from collections.abc import Callable, Container, Iterable
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any

from framework.core.errors import RaytreeError
from framework.core.service import Service

if TYPE_CHECKING:
    from framework.core.node import Node
    from framework.core.tree import SceneTree
    from framework.kit.wiring.listener import Listener
    from framework.kit.wiring.switchable import Switchable

_MOST_FLIPS = 100
_SLACK = 1e-6  # ticks


class Circuit(Service):
    """Works through listeners from a queue, those nearest the activators first.

    So a chain may be of any length, and a latch never catches a state that is only half updated.
    """

    order = 10  # after physics, which is what presses plates

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.unwired: list[Listener] = []  # whose activators were not there when they were ready
        self.beginners: list[Listener] = []  # wired since the last physics step, sources first
        # Plates and zones that have yet to feel what is on them, and the listeners that they feed.
        self.unsettled: dict[Switchable, None] = {}
        self._hearers: dict[Any, dict[Listener, None]] = {}
        self._handlers: dict[Any, dict[str, Callable[..., None]]] = {}
        self._due: list[tuple[int, int, Listener]] = []
        self._is_due: set[tuple[int, Listener]] = set()  # the same, to queue each only once
        self._delayed: list[tuple[float, int, Listener, bool]] = []
        self._sensing: dict[Callable[[], None], None] = {}
        self._sensed: list[Node] = []
        self._new: list[Listener] = []
        self._flips: Counter[Listener] = Counter()  # since the queue was last empty
        self._serial = count()
        self._clock = 0.0  # game time, in ticks of the usual length
        self._working = False

    def subscribe(self, listener: Listener) -> None:
        self._new.append(listener)
        for source in listener._sources_ or ():
            if source not in self._hearers:
                self._hearers[source] = {}
                # A source that is reparented is back by the end of the pass.
                later = partial(self._defer, partial(self.source_changed, source))
                handlers = {"changed": partial(self.source_changed, source)}
                self._handlers[source] = handlers | {"tree_exited": later, "tree_entered": later}
                for signal, handler in self._handlers[source].items():
                    getattr(source, signal).connect(handler)
            self._hearers[source][listener] = None

    def unsubscribe(self, listener: Listener, kept: Container[Any] = ()) -> None:
        for source in dict.fromkeys(each for each in listener._sources_ or () if each not in kept):
            hearers = self._hearers.get(source, {})
            if hearers.pop(listener, True) is None and not hearers:
                del self._hearers[source]
                for signal, handler in self._handlers.pop(source).items():
                    if getattr(source, signal).is_connected(handler):
                        getattr(source, signal).disconnect(handler)

    def rerank_below(self, listener: Listener) -> None:
        """Keep what hears a rewired listener behind it in the queue."""
        highest = listener._rank_ + len(self._hearers)  # only a loop goes past this
        raised = deque([listener])
        while raised:
            source = raised.popleft()
            for hearer in self._hearers.get(source, ()) if not source.delay else ():
                if hearer._rank_ <= source._rank_ < highest:
                    hearer._rank_ = source._rank_ + 1
                    raised.append(hearer)

    def sense(self, check: Callable[[], None], body: Node | None = None) -> None:
        """Run an activator's check once overlaps are known, as one change with all the others.

        `body` is what has come or gone.
        """
        self._sensing[check] = None
        if body is not None:
            self._sensed.append(body)

    def reconsider(self, *listeners: Listener) -> None:
        for listener in listeners:
            if (listener._rank_, listener) not in self._is_due:
                self._is_due.add((listener._rank_, listener))
                heapq.heappush(self._due, (listener._rank_, next(self._serial), listener))
        self._together(())

    def apply_later(self, listener: Listener, state: bool) -> None:
        due = self._clock + self._length_of(listener.delay)
        heapq.heappush(self._delayed, (due, next(self._serial), listener, state))

    def ticks_of(self, delay: float, dt: float) -> int:
        """How many ticks of `dt` seconds a listener's delay lasts."""
        return self._in_ticks(self._length_of(delay), dt) if delay else 0

    def get_delayed(self, dt: float) -> list[tuple[int, Listener, bool]]:
        """The changes that wait, soonest first, each with the ticks of `dt` seconds to go."""
        waiting = sorted(self._delayed)
        return [(self._in_ticks(due - self._clock, dt), who, on) for due, _, who, on in waiting]

    def _length_of(self, delay: float) -> int:
        return max(round(delay * self.tree.tick_rate), 1)

    def _in_ticks(self, length: float, dt: float) -> int:
        return max(math.ceil((length - _SLACK) / (dt * self.tree.tick_rate)), 1)

    def count_flip(self, listener: Listener) -> None:
        """Stop a loop that `check` never saw, because a script built it."""
        self._flips[listener] += 1
        if self._flips[listener] > _MOST_FLIPS:
            self._due.clear()
            self._is_due.clear()
            raise RaytreeError(
                f'{listener!r} is in a loop of activators; give one of its listeners a "delay"'
            )

    def begin_tick(self) -> None:
        while self.unwired:
            listener = self.unwired.pop()
            if listener._tree_ is self.tree:
                listener._wire_()
                self.rerank_below(listener)
            elif listener._sources_ is None:
                listener.request_ready()

    def step_physics(self, dt: float) -> None:
        if self.tree.paused:
            return
        self._clock += dt * self.tree.tick_rate
        changes = self._take_checks()
        while self._delayed and self._delayed[0][0] <= self._clock + _SLACK:
            _, _, listener, state = heapq.heappop(self._delayed)
            changes.append(partial(listener._apply_, state))
        began_on, self.beginners = [each for each in self.beginners if each._wanted_], []
        if changes:
            self._together(changes)
            self._take_back(began_on)
        if self.unsettled:
            settled, self.unsettled = self.unsettled, {}
            for each in settled:
                each._settle_()
        if self._new:
            self._defer(partial(self._arm_latches, self._new))
            self._new = []

    def end_tick(self, dt: float) -> None:
        # A body that was only reparented will be found again, so that has to wait for physics.
        if self._sensed and not any(body.is_inside_tree() for body in self._sensed):
            self._together(self._take_checks())

    def close(self) -> None:
        """In a tree that never ticked, such as the editor's, all its nodes are still waiting."""
        self.unwired, self.beginners, self._new, self.unsettled = [], [], [], {}
        self._take_checks()

    def _take_back(self, began_on: list[Listener]) -> None:
        """Those that were on only until plates felt what was placed on them are off at once."""
        for listener in began_on:
            if not listener._wanted_ and listener._tree_ is self.tree:
                listener.active = False
                listener._take_first_state_()

    def _arm_latches(self, listeners: list[Listener]) -> None:
        """A first state may latch only now, when plates have felt what was placed on them."""
        for listener in listeners:
            listener._latched_ = listener._wanted_

    def _defer(self, call: Callable[[], None]) -> None:
        self.tree.root.call_deferred(call)

    def source_changed(self, source: Any, *_: object) -> None:
        self.reconsider(*self._hearers.get(source, ()))

    def _take_checks(self) -> list[Callable[[], None]]:
        checks, self._sensing, self._sensed = list(self._sensing), {}, []
        return checks

    def _together(self, changes: Iterable[Callable[[], None]]) -> None:
        """Make these changes, and only then let the listeners that are due hear of them."""
        nested, self._working = self._working, True
        try:
            for change in changes:
                change()
            while self._due and not nested:
                rank, _, listener = heapq.heappop(self._due)
                self._is_due.remove((rank, listener))
                if listener._tree_ is self.tree:
                    listener._evaluate_(self)
        finally:
            self._working = nested
            if not nested:
                self._flips.clear()
