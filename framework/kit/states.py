"""`StateMachine` and its `State` children."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

from framework.core.errors import TreeError, suggest
from framework.core.hooks import PASSES, Hooks
from framework.core.node import ProcessMode
from framework.core.node2d import Node2D
from framework.core.node_path import NodePath
from framework.core.signal import Signal
from framework.kit.checks import parent_problems

if TYPE_CHECKING:
    from framework.input.events import InputEvent

_MOST_CHANGES = 100  # in one go, after which the states are taken to be in a loop


class State(Node2D):
    """One state of a `StateMachine`. It and its children run and show only while it is current.

    Entering it rearms its hit boxes. Leaving it ends its coroutines, and lifts what it has denied.
    """

    entered = Signal()  # after `state_entered`
    exited = Signal()  # after `state_exited`

    is_current = False
    time_in_state = 0.0  # seconds of game time since it was entered

    _reported_: ClassVar[tuple[str, ...]] = ("is_current",)
    _state_hooks_: ClassVar[Hooks] = Hooks()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # The machine calls these, so that a change in mid-pass never runs two states in that pass.
        cls._state_hooks_, cls._hooks_ = cls._hooks_, cls._hooks_._replace(passes={})

    @property
    def machine(self) -> StateMachine:
        if not isinstance(self._parent_, StateMachine):
            raise TreeError(f"{self!r} is not the child of a StateMachine")
        return self._parent_

    @property
    def body(self) -> Any:
        """Whose state this is: the machine's parent, or a machine that is a body itself."""
        machine = self.machine
        return machine if hasattr(machine, "shape") else machine._parent_

    def state_entered(self) -> None:
        """Called on becoming the current state."""

    def state_exited(self) -> None:
        """Called on ceasing to be the current state, before the next one's `state_entered`."""

    def change_to(self, name: str) -> None:
        self.machine.change_to(name)

    def activate(self) -> None:
        """Make this the current state. For connections."""
        self.machine.change_to(self.name)

    def problems(self) -> Iterator[str]:
        yield from parent_problems(self, StateMachine)
        if self.process_mode is not ProcessMode.INHERIT:
            yield "process_mode is for the machine to set; give it to the StateMachine instead"

    def _enter_(self) -> None:
        self._set_running_(self.is_current)

    def _exit_(self) -> None:
        machine = self._parent_
        leaves_alone = self._tree_ is not None and self._tree_._leaving_[-1] is self
        if self.is_current and leaves_alone and isinstance(machine, StateMachine):
            machine._leave_()

    def _set_running_(self, running: bool) -> None:
        self._process_mode_ = ProcessMode.INHERIT if running else ProcessMode.DISABLED
        self.visible = running
        if self._children_ or self._ties_:  # or else nothing depends on it
            self._mode_changed_()
        if running:
            for child in self.get_children():
                child.propagate_call("rearm")


class StateMachine(Node2D):
    """Runs one of its `State` children at a time."""

    state_changed = Signal(str)  # with the new state's name, after its `state_entered`

    initial_state: NodePath = NodePath("")  # a child's name; by default the first

    previous_state = ""  # the name of the one before

    _reported_ = ("state",)
    _current_: State | None = None
    _wanted_: State | None = None
    _changing_ = False

    @property
    def state(self) -> str:
        """The current state's name, or "" before it has started."""
        return "" if self._current_ is None else self._current_._name_

    @property
    def current(self) -> State | None:
        return self._current_

    def get_state_names(self) -> list[str]:
        return [child._name_ for child in self._children_ if isinstance(child, State)]

    def has_state(self, name: str) -> bool:
        return isinstance(self._by_name_().get(name), State)

    def change_to(self, name: str) -> None:
        """Leave the current state and enter this one, which may be the same.

        Asked for in the middle of a change, it follows as soon as that is complete.
        """
        state = self._by_name_().get(name)
        if not isinstance(state, State):
            raise TreeError(
                f'{self!r} has no state "{name}"{suggest(name, self.get_state_names())}'
            )
        self._wanted_ = state
        if self._changing_ or self._tree_ is None:
            return
        self._changing_ = True
        try:
            for _ in range(_MOST_CHANGES):
                self._leave_()
                self._enter_wanted_()
                if self._wanted_ is None or self._tree_ is None:
                    return
            raise TreeError(
                f'the states of {self!r} change to each other without end, as "{self.state}" does'
            )
        finally:
            self._changing_ = False

    def problems(self) -> Iterator[str]:
        names = self.get_state_names()
        # A name that leads nowhere is reported as any such path is.
        if self.initial_state not in ("", *names) and self.has_node(self.initial_state):
            hint = suggest(self.initial_state, names)
            yield f'initial_state is "{self.initial_state}", but no State child has that name{hint}'

    def _leave_(self) -> None:
        if (old := self._current_) is None:
            return
        self._current_, self.previous_state, old.is_current = None, old._name_, False
        old.state_exited()
        old.exited.emit()
        if old._ties_ is not None:
            old._ties_.emit()
        old._set_running_(False)

    def _enter_wanted_(self) -> None:
        new, self._wanted_ = self._wanted_, None
        if new is None or new._parent_ is not self or self._tree_ is None:
            return
        self._current_, new.is_current, new.time_in_state = new, True, 0.0
        new._set_running_(True)
        new.state_entered()
        new.entered.emit()
        self.state_changed.emit(new._name_)

    def _ready_(self) -> None:
        self._start_()

    def _start_(self) -> None:
        """Enter what was asked for outside the tree; or the first state, if none is current."""
        if self._wanted_ is not None and self._wanted_._parent_ is self:
            self.change_to(self._wanted_.name)
        elif self._current_ is None and (names := self.get_state_names()):
            was_removed = self.previous_state and self.initial_state not in names
            self.change_to(names[0] if was_removed else self.initial_state or names[0])

    def _run_(self, hook: str, argument: object) -> None:
        if self._current_ is None or self._wanted_ is not None:
            self._start_()
        state = self._current_
        if state is not None and (found := state._state_hooks_.passes.get(hook)):
            built_in, scripted = found
            for call in built_in:
                call(state, argument)
            if scripted and state.is_current and getattr(state, PASSES[hook][0]):
                getattr(type(state), hook)(state, argument)

    def _handle_input_(self, event: InputEvent) -> None:
        self._run_("handle_input", event)

    def _physics_update_(self, dt: float) -> None:
        if self._current_ is not None:
            self._current_.time_in_state += dt
        self._run_("physics_update", dt)

    def _update_(self, dt: float) -> None:
        self._run_("update", dt)
