"""Which hooks a class has, and the passes that call them."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from framework.core.roster import Key, Roster, tree_order

if TYPE_CHECKING:
    from framework.core.node import Node

Call: TypeAlias = Callable[[Any], object]

# Each pass's hook, the node attribute that switches it, and the one that orders it.
PASSES = {
    "handle_input": ("_takes_input_", None),
    "physics_update": ("_physics_processing_", "process_physics_priority"),
    "update": ("_processing_", "process_priority"),
}

_GODOT_HOOKS = {
    "_enter_tree": "enter",
    "_ready": "ready",
    "_input": "handle_input",
    "_unhandled_input": "handle_input",
    "_physics_process": "physics_update",
    "_process": "update",
    "_draw": "draw",
    "_exit_tree": "exit",
}

SKIP: Call = id  # the cheapest thing that can be called with one argument


class Hooks(NamedTuple):
    """The functions behind a class's hooks. Built-in ones come first, base classes' first."""

    enter: tuple[Callable[[Any], None], ...] = ()
    ready: tuple[Callable[[Any], None], ...] = ()
    exit: tuple[Callable[[Any], None], ...] = ()
    passes: dict[str, tuple[tuple[Callable[[Any, Any], None], ...], bool]] = {}

    @classmethod
    def of(cls, node_class: type, base: type) -> Hooks:
        def built_in(hook: str) -> tuple[Any, ...]:
            private = f"_{hook}_"
            return tuple(
                vars(c)[private] for c in reversed(node_class.__mro__) if private in vars(c)
            )

        def scripted(hook: str) -> bool:
            return getattr(node_class, hook) is not getattr(base, hook)

        def chain(hook: str) -> tuple[Any, ...]:
            return built_in(hook) + ((getattr(node_class, hook),) if scripted(hook) else ())

        _refuse_hooks_that_would_never_run(node_class)
        passes = {hook: (built_in(hook), scripted(hook)) for hook in PASSES if chain(hook)}
        hooks = cls(chain("enter"), chain("ready"), chain("exit"), passes)
        return hooks if any(hooks) else NO_HOOKS


NO_HOOKS = Hooks()


def async_methods(node_class: type, base: type) -> dict[str, Any]:
    """The `async` methods that a new class brings: its own, and those of its mixins."""
    mixins = [c for c in node_class.__mro__ if not (issubclass(c, base) or issubclass(base, c))]
    return {
        name: method
        for owner in (node_class, *mixins)
        for name, method in vars(owner).items()
        if inspect.isfunction(method)
        and inspect.iscoroutinefunction(method)
        and inspect.getattr_static(node_class, name) is method
    }


def _refuse_hooks_that_would_never_run(cls: type) -> None:
    methods = {name: each for name, each in vars(cls).items() if inspect.isfunction(each)}
    for name, method in methods.items():
        if name in _GODOT_HOOKS.values() and inspect.iscoroutinefunction(method):
            raise TypeError(
                f"{cls.__name__}.{name} is a hook, so it cannot be async; have it call "
                "self.start_coroutine(self.another_method())"
            )
        # One that the class itself uses is just a private method.
        if name in _GODOT_HOOKS and not _uses(cls, name):
            raise TypeError(
                f"nothing would call {cls.__name__}.{name}; in raytree that hook is "
                f'"{_GODOT_HOOKS[name]}"'
            )


def _uses(cls: type, name: str) -> bool:
    members = (inspect.unwrap(each) for base in cls.__mro__ for each in vars(base).values())
    codes = [each.__code__ for each in members if inspect.isfunction(each)]
    for code in codes:  # which grows by the lambdas and comprehensions inside
        codes += filter(inspect.iscode, code.co_consts)
    return any(name in code.co_names for code in codes)


class Pass:
    """Calls one hook on every node that has it: a flat list of bound methods, in order."""

    def __init__(self, hook: str) -> None:
        self.hook = hook
        self._switch, self._priority = PASSES[hook]
        self.roster: Roster[Call] = Roster([], self._call_of, self._key_of)
        self._switched_off: dict[Node, None] = {}

    def calls(self) -> list[Call]:
        """The calls of a pass that begins now. A node that drops out meanwhile is blanked."""
        for node in self._switched_off:
            if not self._wanted(node):
                self.roster.discard(node)
        self._switched_off.clear()
        self.roster.settle()
        return self.roster.items  # type: ignore[return-value]

    def join(self, node: Node) -> None:
        self.roster.add(node)
        if not self._wanted(node):
            self._switched_off[node] = None

    def leave(self, node: Node) -> None:
        if self._switched_off:
            self._switched_off.pop(node, None)
        self.roster.replace(node, SKIP)
        self.roster.discard(node)

    def refresh(self, node: Node) -> None:
        """Take note that a node was switched or paused. That holds even in mid-pass."""
        if node not in self.roster.placed:
            self.join(node)
            return
        self.roster.replace(node, self._call_of(node))
        if not self._wanted(node):
            self._switched_off[node] = None

    def _wanted(self, node: Node) -> bool:
        return bool(node._hooks_.passes[self.hook][0] or getattr(node, self._switch))

    def _key_of(self, node: Node) -> Key:
        return (getattr(node, self._priority) if self._priority else 0, *tree_order(node))

    def _call_of(self, node: Node) -> Call:
        if not (self._wanted(node) and node.can_process()):
            return SKIP
        built_in, scripted = node._hooks_.passes[self.hook]
        # From the class, so that a script's own `self.update = ...` is only an attribute.
        script: Call = getattr(type(node), self.hook).__get__(node)
        if not built_in:
            return script
        if len(built_in) == 1 and not scripted:
            only: Call = built_in[0].__get__(node)
            return only
        switch = self._switch

        def call_all(argument: object) -> None:
            for hook in built_in:
                if node._tree_ is not None:
                    hook(node, argument)
            if scripted and node._tree_ is not None and getattr(node, switch):
                script(argument)

        return call_all
