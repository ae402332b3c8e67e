"""`Listener`: combines activators, and is an activator in turn."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any
from weakref import ref

from framework.core.bounds import NotNegative
from framework.core.errors import RaytreeError
from framework.core.node_path import NodePath
from framework.core.properties import Choice, declarations, watched
from framework.core.signal import Signal
from framework.kit.wiring import rules
from framework.kit.wiring.circuit import Circuit
from framework.kit.wiring.switchable import Switchable


class ListenerMode(Choice):
    """How many of a listener's activators have to be active."""

    ANY = 0
    ALL = 1


def _rewiring(change: Any) -> Callable[..., Any]:
    def change_and_rewire(paths: _LivePaths, *arguments: Any) -> Any:
        result = change(paths, *arguments)
        # A copy has the same listener, and so has a list that was replaced.
        if (listener := paths.listener()) is not None and listener.activators is paths:
            listener._rewire_()
        return result

    return change_and_rewire


class _LivePaths(list[NodePath]):
    """The `activators` of a listener that is wired, which it has to hear of any change to."""

    listener: ref[Listener]

    append, extend, insert = map(_rewiring, (list.append, list.extend, list.insert))
    remove, pop, clear = map(_rewiring, (list.remove, list.pop, list.clear))
    __setitem__, __delitem__ = map(_rewiring, (list.__setitem__, list.__delitem__))
    __iadd__ = _rewiring(list.__iadd__)


class Listener(Switchable):
    """Is active when its activators are. By itself it is a logic gate that others can name.

    With no activators, `active` is whatever a file or a script sets.
    """

    # Any nodes with `active` and `changed`. Changing the list rewires it at once.
    activators: list[NodePath] = watched([], "_rewire_")
    mode: ListenerMode = watched(ListenerMode.ANY, "_reconsider_")  # "any" or "all" of them
    invert: bool = watched(False, "_reconsider_")  # active when it otherwise would not be
    latch: bool = watched(False, "_reconsider_")  # once active, it stays so
    delay: NotNegative = 0.0  # seconds by which each change comes late

    _sources_: list[Any] | None = None
    _found_: dict[NodePath, Any] = {}  # the same, by the paths that led to them
    _rank_ = 0  # more than that of any listener among its sources
    _wanted_ = False  # what `active` is, or will be after the delay
    _latched_ = False
    _quiet_ = False  # while its first state may yet be taken back

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        for index, path in enumerate(self.activators):
            source = self.get_node_or_null(path) if path else None
            if not path:
                yield f"activators[{index}] is empty; name a node, or remove it"
            elif source is not None and not _can_activate(source):
                kind = type(source).__name__
                yield f'activators[{index}] is a {kind}, which has no "active" and "changed"'
        if self.activators and self.active != declarations(type(self)).properties["active"].default:
            yield 'active cannot be set here, since the activators decide it; try "invert"'

    @staticmethod
    def _problems_together_(listeners: Sequence[Listener]) -> Iterator[tuple[Listener, str]]:
        instant = {each: None for each in listeners if not each.delay}
        upstream = {
            each: [
                s for s in map(each.get_node_or_null, filter(None, each.activators)) if s in instant
            ]
            for each in instant
        }
        for loop in _loops(upstream):
            names = " > ".join(each.name for each in (*loop[:8], loop[0]))
            yield loop[0], f'activators make a loop ({names}); give one of its listeners a "delay"'

    def _enter_(self) -> None:
        if self._sources_ is not None:
            self.get_tree().service(Circuit).subscribe(self)
            self.call_deferred(self._reconsider_)

    def _ready_(self) -> None:
        if self._sources_ is None and not self._can_wire_():
            # A script may be about to add the activators. They have to be there by the next tick.
            self._rest_()
            self.get_tree().service(Circuit).unwired.append(self)
        else:
            self._wire_()

    def _can_wire_(self) -> bool:
        return all(map(self.has_node, self.activators))

    def _rest_(self) -> None:
        """One that has activators is off until they say otherwise, and that is not a change."""
        if self.activators and self.active:
            self._active_ = False
            self._show_state_()

    def _wire_(self) -> None:
        # Whatever feeds this listener is wired first, so the order in the tree does not matter.
        circuit = self.get_tree().service(Circuit)
        stack: list[tuple[Listener, bool]] = [(self, False)]
        while stack:
            listener, sources_done = stack.pop()
            if sources_done:
                if any(source in circuit.unsettled for source in listener._sources_ or ()):
                    circuit.unsettled[listener], listener._quiet_ = None, not listener.active
                listener._start_()
                listener._take_first_state_()
                circuit.beginners.append(listener)
            elif listener._sources_ is None:
                listener._sources_ = sources = listener._find_sources_()
                listener._rest_()
                stack.append((listener, True))
                stack += [(s, False) for s in sources if isinstance(s, Listener) and s._can_wire_()]

    def _take_first_state_(self) -> None:
        """Be as if `active` had always been what it is now."""

    def _active_changed_(self) -> None:
        if not self._quiet_:
            super()._active_changed_()
            return
        self._show_state_()
        if self._tree_ is not None:
            self._tree_.service(Circuit).source_changed(self)

    def _settle_(self) -> None:
        was_quiet, self._quiet_ = self._quiet_, False
        if was_quiet and self.active and not self._freed_:
            self.changed.emit(True)

    def _exit_(self) -> None:
        self.get_tree().service(Circuit).unsubscribe(self)

    def _find_sources_(self) -> list[Any]:
        """After a change within the list, only new paths and lost activators are looked for."""
        known = {} if self._sources_ is None else self._found_
        if not (isinstance(self.activators, _LivePaths) and self.activators.listener() is self):
            self._activators_ = paths = _LivePaths(self.activators)
            paths.listener, known = ref(self), {}
        sources = []
        for path in self.activators:
            source = known.get(path)
            if source is None or (source._tree_ is None and self.has_node(path)):
                source = self.get_node(path)
                if not _can_activate(source):
                    raise RaytreeError(
                        f'{source!r} cannot activate {self!r}: it needs "active" and "changed"'
                    )
            sources.append(source)
        self._found_ = dict(zip(self.activators, sources, strict=True))
        return sources

    def _start_(self) -> None:
        self._rank_ = 1 + max((getattr(s, "_rank_", 0) for s in self._sources_ or ()), default=0)
        self.get_tree().service(Circuit).subscribe(self)
        self._wanted_ = self._combined_() if self._sources_ else self.active != self.invert
        self.active = self._wanted_  # in a loop, this comes back to `_evaluate_` at once

    def _rewire_(self) -> None:
        if self._sources_ is None:
            return
        if self._tree_ is None:  # it is wired anew when it comes back
            self._sources_ = None
            self.request_ready()
            return
        sources, circuit = self._find_sources_(), self._tree_.service(Circuit)
        circuit.unsubscribe(self, kept=set(sources))
        self._sources_ = sources
        self._start_()
        circuit.rerank_below(self)

    def _reconsider_(self) -> None:
        if self._tree_ is not None:
            self._tree_.service(Circuit).reconsider(self)

    def _combined_(self) -> bool:
        """An activator that has left the tree counts as off."""
        sources = self._sources_ or ()
        lit = len([each for each in sources if each.active and each._tree_ is not None])
        return rules.gate(lit, len(sources), self.mode is ListenerMode.ALL, self.invert)

    def _evaluate_(self, circuit: Circuit) -> None:
        if not self._sources_ or (self.latch and self._latched_):
            return
        if (wanted := self._combined_()) != self._wanted_:
            self._wanted_ = self._latched_ = wanted
            if self.delay:
                circuit.apply_later(self, wanted)
            else:
                circuit.count_flip(self)
                self._apply_(wanted)

    def _apply_(self, state: bool) -> None:
        if not self._freed_:
            self.active = state


def _can_activate(node: object) -> bool:
    has_parts = hasattr(node, "active") and isinstance(getattr(type(node), "changed", None), Signal)
    return has_parts or getattr(node, "_stands_in_", False)


def _loops(upstream: dict[Listener, list[Listener]]) -> Iterator[list[Listener]]:
    """A loop for each listener at which a search comes back on itself."""
    done: set[Listener] = set()
    reported: set[Listener] = set()
    for start in upstream:
        path, waiting = {start: None}, [iter(upstream[start] if start not in done else ())]
        while waiting:
            following = next(waiting[-1], None)
            if following is None:
                waiting.pop()
                done.add(path.popitem()[0])
            elif following in path:
                if following not in reported:
                    reported.add(following)
                    members = list(path)
                    yield members[members.index(following) :]
            elif following not in done:
                path[following] = None
                waiting.append(iter(upstream[following]))
