"""The nodes through which a scene file uses the event bus."""

from __future__ import annotations

from collections.abc import Iterator

from framework.core.errors import TreeError
from framework.core.events import Subscription
from framework.core.node import Node
from framework.core.properties import watched
from framework.core.signal import Signal


class _EventNode(Node):
    event: str = watched("", "_resubscribe_")  # the name of the message

    def problems(self) -> Iterator[str]:
        if not self.event:
            yield f'{type(self).__name__} needs an "event" name'

    def _resubscribe_(self) -> None:
        pass


class EventPublisher(_EventNode):
    """Publishes a named message. Connect a signal to `publish` or `publish_value`."""

    def publish(self) -> None:
        self.get_tree().events.publish(self.event)

    def publish_value(self, value: object) -> None:
        """With one argument: the signal's first, or the connection's."""
        self.get_tree().events.publish(self.event, value)


class EventListener(_EventNode):
    """Turns a named message into signals."""

    received = Signal()  # for every message
    value_received = Signal(object)  # then, if the message has arguments, with the first

    one_shot: bool = False  # whether it hears only the first message

    _subscription_: Subscription | None = None

    def _enter_(self) -> None:  # and not `ready`, so that it hears what any `ready` publishes
        if self._subscription_ is None:
            self._resubscribe_()

    def _resubscribe_(self) -> None:
        if self._subscription_ is not None:
            self._subscription_.cancel()
        self._subscription_ = None
        if self._tree_ is not None:
            for problem in _EventNode.problems(self):
                raise TreeError(f"{self!r}: {problem}")
            subscribe = self._tree_.events.subscribe
            self._subscription_ = subscribe(self.event, self._hear_, one_shot=self.one_shot)

    def _hear_(self, *args: object) -> None:
        self.received.emit()
        if args:
            self.value_received.emit(args[0])
