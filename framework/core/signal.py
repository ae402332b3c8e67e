"""Signals: a node announces that something happened, and does not know who listens."""

from __future__ import annotations

from collections.abc import Callable, Generator
from functools import partial
from inspect import CO_COROUTINE
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias, overload

from framework.core import queues
from framework.core.errors import TreeError

if TYPE_CHECKING:
    from framework.core.node import Node

Listener: TypeAlias = Callable[..., object]

_NOTHING: Any = object()


class Signal:
    """Declares a signal on a node class: `launched = Signal(Node)`.

    The argument types are for `check` and the editor; `emit` does not test them.
    """

    bound_type: ClassVar[type[BoundSignal] | None] = None

    def __init__(self, *types: type) -> None:
        self.types = types
        self.name = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, node: None, owner: type) -> Self: ...
    @overload
    def __get__(self, node: object, owner: type) -> BoundSignal: ...
    def __get__(self, node: Any, owner: type) -> Self | BoundSignal:
        if node is None:
            return self
        # Made on first use and then found on the instance, so unused signals cost nothing.
        bound = (self.bound_type or BoundSignal)(node, self.name)
        setattr(node, self.name, bound)
        node._signals_ = (*getattr(node, "_signals_", ()), bound)
        node._involved_ = True
        return bound


def signals_of(cls: type) -> dict[str, Signal]:
    """A class's signals, those of its bases first."""
    names = dict.fromkeys(name for base in reversed(cls.__mro__) for name in vars(base))
    return {name: found for name in names if isinstance(found := getattr(cls, name, None), Signal)}


class Connection:
    """One listener of one signal."""

    __slots__ = ("call", "listener", "one_shot", "signal", "target")

    def __init__(self, signal: BoundSignal, listener: Listener, one_shot: bool) -> None:
        self.signal = signal
        self.listener = self.call = listener
        self.one_shot = one_shot
        self.target = node_behind(listener)

    def call_unless_freed(self, *args: object) -> None:
        if self.target is None or not self.target._freed_:
            self.call(*args)


class BoundSignal:
    """One node's signal."""

    __slots__ = ("_calls", "_connections", "_observer", "_round", "name", "node")

    def __init__(self, node: Node, name: str) -> None:
        self.node: Node | None = node
        self.name = name
        self._connections: dict[Listener, Connection] = {}
        self._observer: Listener | None = None
        # What the next emission calls, and the connections that the end of that list stands for.
        self._calls: list[Listener] | None = None
        self._round: tuple[Connection, ...] = ()

    def connect(
        self, listener: Listener, *, one_shot: bool = False, deferred: bool = False
    ) -> None:
        """Call `listener` on every emission, in connection order.

        A `one_shot` listener is called once; a `deferred` one at the end of the present pass.
        """
        if not callable(listener):
            raise TypeError(f"{self.name}.connect takes a function or method, not {listener!r}")
        if listener in self._connections:
            name = getattr(listener, "__qualname__", repr(listener))
            raise TreeError(f'{name} is already connected to "{self.name}"')
        relay = getattr(listener, "__self__", None)
        if self._is_over() or (isinstance(relay, BoundSignal) and relay._is_over()):
            return  # nothing would ever drop the connection
        connection = Connection(self, listener, one_shot)
        target = connection.target
        connection.call = startable(listener, self.node)
        if deferred:
            connection.call = partial(self._defer, target, connection.call)
        if target is not None:
            if target._freed_:
                return
            if target._incoming_ is None:
                target._incoming_, target._involved_ = {}, True
            target._incoming_[connection] = None
        self._connections[listener] = connection
        self._retire_round()

    def disconnect(self, listener: Listener) -> None:
        connection = self._connections.pop(listener, None)
        if connection is None:
            name = getattr(listener, "__qualname__", repr(listener))
            raise TreeError(f'{name} is not connected to "{self.name}"')
        if connection.target is not None and connection.target._incoming_:
            del connection.target._incoming_[connection]
        self._retire_round()

    def is_connected(self, listener: Listener) -> bool:
        return listener in self._connections

    def has_connections(self) -> bool:
        return bool(self._connections)

    def emit(self, first: object = _NOTHING, second: object = _NOTHING, /, *rest: object) -> None:
        """Call every listener now, with these arguments."""
        calls = self._calls
        if calls is None:
            calls = self._prepare_round()
        # Spelled out, because `call(*args)` takes Python twice as long.
        if second is not _NOTHING:
            for call in calls:
                call(first, second, *rest)
        elif first is not _NOTHING:
            for call in calls:
                call(first)
        else:
            for call in calls:
                call()

    def __await__(self) -> Generator[Any, Any, Any]:
        """Gives None, the signal's one argument, or a list of several."""
        return (yield self)

    def _observe_(self, observer: Listener | None) -> None:
        """Let a trace see each emission before the listeners do."""
        self._observer = observer
        self._retire_round()

    def _release_(self) -> None:
        """Drop every connection, and the node, which is being freed."""
        for listener in list(self._connections):
            self.disconnect(listener)
            if type(listener) is Waiter:
                listener.give_up()
        self._observe_(None)
        self.node = None

    def _is_over(self) -> bool:
        return self.node is None or getattr(self.node, "_freed_", False)

    def _defer(self, target: Node | None, listener: Listener, *args: object) -> None:
        queues.serving(target, self.node).calls.append((target, listener, args))

    def _prepare_round(self) -> list[Listener]:
        self._round = tuple(self._connections.values())
        calls = [self._observer] if self._observer else []
        if any(connection.one_shot for connection in self._round):
            calls.append(self._drop_one_shots)
        calls += [connection.call for connection in self._round]
        self._calls = calls
        return calls

    def _retire_round(self) -> None:
        # An emission may be going through the list right now. It goes on with the listeners it
        # began with, as in Godot, but from here on it has to look out for freed ones.
        if self._calls and self._round:
            guarded = [connection.call_unless_freed for connection in self._round]
            self._calls[-len(guarded) :] = guarded
        self._calls, self._round = None, ()

    def _drop_one_shots(self, *_: object) -> None:
        for connection in list(self._connections.values()):
            if connection.one_shot:
                self.disconnect(connection.listener)


class Waiter:
    """A listener for one emission, which also learns if there can never be one."""

    __slots__ = ("_hear", "_signal", "give_up")

    def __init__(
        self,
        signal: BoundSignal,
        hear: Callable[[tuple[object, ...]], None],
        give_up: Callable[[], None],
    ) -> None:
        self._signal: BoundSignal | None = signal
        self._hear, self.give_up = hear, give_up
        signal.connect(self, one_shot=True)
        if not signal.is_connected(self):
            give_up()

    def __call__(self, *args: object) -> None:
        if self._signal is not None:
            self.cancel()
            self._hear(args)

    def cancel(self) -> None:
        signal, self._signal = self._signal, None
        if signal is not None and signal.is_connected(self):
            signal.disconnect(self)


def startable(listener: Listener, host: Any) -> Listener:
    """The listener itself; or for an `async def`, a call that starts it.

    It runs on its own node, or else on `host`, or else on the root.
    """
    function = listener
    while isinstance(function, partial):
        function = function.func
    code = getattr(function, "__code__", None)
    if code is None or not code.co_flags & CO_COROUTINE:
        return listener

    def start(*args: object) -> None:
        hosts = hasattr(host, "start_coroutine") and host._tree_ is not None
        node: Any = node_behind(listener) or (host if hosts else queues.serving(host).root)
        node.start_coroutine(listener(*args))

    return start


def node_behind(listener: Any) -> Node | None:
    """The node whose freeing should end a connection to this listener."""
    while isinstance(listener, partial):
        listener = listener.func
    owner = getattr(listener, "__self__", None)
    if isinstance(owner, BoundSignal):
        owner = owner.node
    code = getattr(listener, "__code__", None)
    if owner is None and code is not None and "self" in code.co_freevars:
        owner = listener.__closure__[code.co_freevars.index("self")].cell_contents
    return owner if hasattr(owner, "_incoming_") and not isinstance(owner, type) else None
