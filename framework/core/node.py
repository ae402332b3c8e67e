"""`Node`, the base of everything in a scene."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from itertools import islice
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, overload

from framework.core import guards, lifecycle, paths, queues, registry
from framework.core.child_signals import ChildSignal
from framework.core.errors import NodeNotFoundError, TreeError, suggest
from framework.core.hooks import NO_HOOKS, PASSES, Hooks, async_methods
from framework.core.names import checked_name, numbered
from framework.core.node_path import NodePath
from framework.core.properties import Choice, Configurable, watched
from framework.core.roster import fit_order, insert
from framework.core.signal import BoundSignal, Connection, Signal, signals_of, startable

if TYPE_CHECKING:
    from framework.core.coroutine import Task
    from framework.core.ties import Ties
    from framework.core.tree import SceneTree
    from framework.core.tween import Tween
    from framework.core.viewport import Viewport
    from framework.graphics.canvas import Canvas
    from framework.input.events import InputEvent
    from framework.input.polling import Input

_N = TypeVar("_N", bound="Node")
_order_of = attrgetter("_order_")


class ProcessMode(Choice):
    """Whether a node's update and input hooks run, depending on `SceneTree.paused`."""

    INHERIT = 0
    PAUSABLE = 1
    WHEN_PAUSED = 2
    ALWAYS = 3
    DISABLED = 4


_INHERIT, _, _WHEN_PAUSED, _ALWAYS, _DISABLED = ProcessMode  # an enum's members are slow to reach


class Node(Configurable):
    """The base of everything in a scene: a name, children, groups and hooks."""

    PROCESS_MODE_INHERIT = ProcessMode.INHERIT
    PROCESS_MODE_PAUSABLE = ProcessMode.PAUSABLE
    PROCESS_MODE_WHEN_PAUSED = ProcessMode.WHEN_PAUSED
    PROCESS_MODE_ALWAYS = ProcessMode.ALWAYS
    PROCESS_MODE_DISABLED = ProcessMode.DISABLED

    tree_entered = Signal()  # after `enter`
    tree_exiting = Signal()  # after `exit`, while still in the tree
    tree_exited = Signal()  # once the whole branch is out
    child_entered_tree = ChildSignal()  # with the child, after its `enter`
    child_exiting_tree = ChildSignal()  # with the child, after its `exit`

    # Whether hooks run while the tree is paused.
    process_mode: ProcessMode = watched(ProcessMode.INHERIT, "_mode_changed_")
    # Lower updates first; ties go by tree order.
    process_priority: int = watched(0, "_priority_changed_")
    # The same for `physics_update`.
    process_physics_priority: int = watched(0, "_priority_changed_")

    # State lives on the class until a node departs from it, which keeps nodes quick to make.
    _hooks_: ClassVar[Hooks] = NO_HOOKS
    _walks_: ClassVar[lifecycle.Walks] = lifecycle.Walks()
    _preset_name_: ClassVar[str] = ""
    _name_ = ""
    _parent_: Node | None = None
    _children_: list[Node] = lifecycle.NO_CHILDREN
    _names_: dict[str, Node] | None = None
    _order_: float = 0  # rises from each sibling to the next
    _levels_ = 1  # of the branch, or more; `add_child` raises it and nothing lowers it
    _tree_: SceneTree | None = None
    _phase_ = lifecycle.OUTSIDE
    _busy_ = 0  # above 0 while hooks are being passed on to its children
    _wants_ready_ = True
    _freed_ = False
    _queued_ = False
    _processing_ = _physics_processing_ = _takes_input_ = True
    _involved_ = False  # true once it has any hook, group, signal or connection
    _groups_: tuple[str, ...] = ()
    _signals_: tuple[BoundSignal, ...] = ()
    _incoming_: dict[Connection, None] | None = None
    _ties_: Ties | None = None
    _uniques_: dict[str, Node] | None = None  # what each `%Name` has meant in this scene
    _lease_: Any = None  # on the root of what a pool has handed out
    _scene_file_path_ = ""
    _is_added_ = False  # put under an instance by the scene around that
    _serial_ = 1  # of the latest child that was given a name
    _process_mode_: ProcessMode
    # What nearly every node comes to hold; see `__init_subclass__`.
    _usual_state_: ClassVar[tuple[str, ...]] = (
        *("_name_", "_parent_", "_order_"),
        *("_tree_", "_phase_", "_wants_ready_", "_freed_"),
    )

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._hooks_, cls._walks_ = Hooks.of(cls, Node), lifecycle.Walks()
        cls._involved_ = cls._hooks_ is not NO_HOOKS
        for name, method in async_methods(cls, Node).items():
            setattr(cls, name, _module("coroutine").as_node_method(method))
        if name := cls._presets_.pop("name", ""):  # a fallback, as a file gives its own
            cls._preset_name_ = checked_name(name)
        # Python sizes an instance for the attributes that its class has seen. A node that gains
        # more than that, on entering the tree or being drawn, needs a dict of twice its own size.
        if not hasattr(cls, "__del__"):
            sample = object.__new__(cls)
            for name in cls._usual_state_:
                object.__setattr__(sample, name, None)

    def __init__(self, name: str = "", **properties: Any) -> None:
        if name:
            self.name = name
        super().__init__(**properties)

    def __repr__(self) -> str:
        place = "(freed)" if self._freed_ else self.get_path() if self._tree_ else self._name_
        return f"<{type(self).__name__} {place}".rstrip() + ">"

    # Hooks

    def enter(self) -> None:
        """Called each time the node enters the tree, before its children's `enter`."""

    def ready(self) -> None:
        """Called the first time the node is in the tree, after its children's `ready`."""

    def physics_update(self, dt: float) -> None:
        """Called once a tick, before physics, parents first."""

    def update(self, dt: float) -> None:
        """Called once a tick, after physics, parents first."""

    def handle_input(self, event: InputEvent) -> None:
        """Called at the start of a tick for each input event, last node first."""

    def draw(self, canvas: Canvas) -> None:
        """Called for each drawn frame, unless the node is hidden. It must not change the game."""

    def exit(self) -> None:
        """Called each time the node leaves the tree, after its children's `exit`."""

    # Members by name

    def has_method(self, name: str) -> bool:
        return callable(getattr(type(self), name, None))

    def has_signal(self, name: str) -> bool:
        return isinstance(getattr(type(self), name, None), Signal)

    def emit_signal(self, name: str, *args: object) -> None:
        if not self.has_signal(name):
            raise TreeError(
                f'{self!r} has no signal "{name}"{suggest(name, signals_of(type(self)))}'
            )
        getattr(self, name).emit(*args)

    # Names and paths

    @property
    def name(self) -> str:
        """Unique among siblings: a taken name gets a number."""
        return self._name_ or self._preset_name_

    @name.setter
    def name(self, name: str) -> None:
        checked_name(name)
        if self._parent_ is not None:
            names = self._parent_._by_name_()
            del names[self._name_]
            name = numbered(name, names)
            names[name] = self
        self._name_ = name

    @property
    def scene_file_path(self) -> str:
        """The reference of the scene that this node is the root of, or else ""."""
        return self._scene_file_path_

    def get_path(self) -> NodePath:
        """The absolute path, such as `/root/Level/Player`."""
        self.get_tree()
        return NodePath("/" + "/".join(reversed([node._name_ for node in self._lineage_()])))

    def get_path_to(self, node: Node) -> NodePath:
        """The relative path from this node to another, such as `../Gate`."""
        mine, theirs = list(self._lineage_())[::-1], list(node._lineage_())[::-1]
        if mine[0] is not theirs[0]:
            raise TreeError(f"{self!r} and {node!r} have no ancestor in common")
        return NodePath(paths.between([n._name_ for n in mine], [n._name_ for n in theirs]))

    @overload
    def get_node(self, path: str) -> Any: ...
    @overload
    def get_node(self, path: str, kind: type[_N]) -> _N: ...
    def get_node(self, path: str, kind: type[Node] | None = None) -> Any:
        """The node at a path. Given `kind`, it is checked, and type checkers know it."""
        node, missing = paths.follow(self, path)
        if missing is not None:
            cause = paths.why_missing(node, missing) if path else "the path is empty"
            raise NodeNotFoundError(f'{self!r} finds no node at "{path}": {cause}')
        if kind is not None and not isinstance(node, kind):
            raise TypeError(f'"{path}" is a {type(node).__name__}, not a {kind.__name__}')
        return node

    def get_node_or_null(self, path: str) -> Any:
        node, missing = paths.follow(self, path)
        return node if missing is None else None

    def has_node(self, path: str) -> bool:
        return paths.follow(self, path)[1] is None

    def find_children(
        self, pattern: str = "*", kind: type[_N] | str | None = None, recursive: bool = True
    ) -> list[_N]:
        """The descendants, in tree order, whose names match; `*` and `?` are wildcards.

        `kind` is a class, or the name of one.
        """
        matches = paths.matching(pattern or "*", self._descendants_(recursive))
        found: list[Any] = [node for node in matches if not kind or paths.is_a(node, kind)]
        return found

    def find_child(self, pattern: str, recursive: bool = True) -> Any:
        """The first descendant whose name matches, or None."""
        return next(paths.matching(pattern, self._descendants_(recursive)), None)

    def find_parent(self, pattern: str) -> Any:
        """The nearest ancestor whose name matches, or None."""
        return next(paths.matching(pattern, islice(self._lineage_(), 1, None)), None)

    def _by_name_(self) -> dict[str, Node]:
        if self._names_ is None:
            self._names_ = {child._name_: child for child in self._children_}
        return self._names_

    def _lineage_(self) -> Iterator[Node]:
        """This node and then its ancestors."""
        node: Node | None = self
        while node is not None:
            yield node
            node = node._parent_

    def _branch_(self) -> Iterator[Node]:
        """This node and then its descendants, in tree order."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += node._children_[::-1]

    def _descendants_(self, recursive: bool) -> Iterable[Node]:
        return islice(self._branch_(), 1, None) if recursive else self._children_

    # Parents and children

    def get_parent(self) -> Any:
        return self._parent_

    def get_children(self) -> list[Any]:
        return list(self._children_)

    def get_child(self, index: int) -> Any:
        """A negative index counts from the end."""
        return self._children_[index]

    def get_child_count(self) -> int:
        return len(self._children_)

    def get_index(self) -> int:
        """The place among the siblings, or -1 without a parent."""
        if self._parent_ is None:
            return -1
        siblings = self._parent_._children_
        guess = int(self._order_ - siblings[0]._order_)  # right unless some have left or moved
        if guess < len(siblings) and siblings[guess] is self:
            return guess
        return bisect_left(siblings, self._order_, key=_order_of)

    def is_ancestor_of(self, node: Node) -> bool:
        return node is not self and any(each is self for each in node._lineage_())

    def add_child(self, node: Node, force_readable_name: bool = False) -> None:
        """Add a last child. A missing or taken name becomes `@Class@number`, or `Name2`."""
        if self._busy_ or self._freed_ or not isinstance(node, Node) or node._freed_:
            guards.refuse(self, "add_child", node)
        if node._parent_ is not None or node._tree_ is not None:
            raise TreeError(f"{node!r} already has a parent; use reparent")
        if node._levels_ >= self._levels_ or (node._children_ and self._tree_ is None):
            guards.make_room(self, node)
        names = self._names_ or self._by_name_()
        name = node._name_ or node._preset_name_
        if force_readable_name:
            name = numbered(name or type(node).__name__, names)
        while not name or name in names:
            self._serial_ += 1
            name = f"@{type(node).__name__}@{self._serial_}"
        node._name_, node._parent_ = name, self
        names[name] = node
        if children := self._children_:
            node._order_ = children[-1]._order_ + 1
            children.append(node)
        else:
            self._children_ = [node]
        if (tree := self._tree_) is not None:
            for service in tree._branch_services_:
                service.branch_entered(node)
            node._walks_.enter((node,), tree)
            if self._phase_ != lifecycle.ENTERED:
                node._walks_.ready((node,))

    def add_sibling(self, sibling: Node, force_readable_name: bool = False) -> None:
        """Add a node right after this one."""
        if self._parent_ is None:
            raise TreeError(f"{self!r} has no parent to add a sibling to")
        parent = self._parent_
        parent.add_child(sibling, force_readable_name)
        if self._parent_ is sibling._parent_ is parent:  # unless a hook has moved one of them
            parent.move_child(sibling, self.get_index() + 1)

    def remove_child(self, node: Node) -> None:
        """Take a child out without freeing it."""
        if self._busy_ or getattr(node, "_parent_", None) is not self:
            guards.refuse(self, "remove_child", node)
        to_tell: list[Node] = []
        if (tree := node._tree_) is not None:
            if tree._leaving_ and any(map(node.is_ancestor_of, tree._leaving_)):
                guards.refuse(self, "remove_child", node)
            for service in tree._branch_services_:
                service.branch_leaving(node)
            if tree._departed_ is not None:
                tree._departed_.update(node._branch_())
            self._busy_ += 1
            tree._leaving_.append(node)
            try:
                node._walks_.leave((node,), tree, to_tell)
            finally:
                self._busy_ -= 1
                tree._leaving_.pop()
        children = self._children_
        del children[-1 if children[-1] is node else node.get_index()]
        if self._names_:
            del self._names_[node._name_]
        node._parent_ = None
        if node._is_added_:
            node._is_added_ = False
        if to_tell:
            lifecycle.announce_exited(to_tell)

    def move_child(self, node: Node, index: int) -> None:
        """Give a child its final index. A negative one counts from the end."""
        if self._busy_ or getattr(node, "_parent_", None) is not self:
            guards.refuse(self, "move_child", node)
        children = self._children_
        if not -len(children) <= index <= len(children):
            raise IndexError(f"{self!r} has {len(children)} children, so {index} is out of range")
        index = index % len(children) if index < 0 else min(index, len(children) - 1)
        if children[index] is node:
            return
        insert(children, index, children.pop(node.get_index()))
        moved = fit_order(children, index)
        if self._tree_ is not None:
            for child in moved:
                self._tree_._reorder_(child)

    def reparent(self, new_parent: Node, keep_global_transform: bool = True) -> None:
        """Become the last child of another node. The branch exits and enters again."""
        if self._parent_ is None:
            raise TreeError(f"{self!r} has no parent yet; use add_child")
        if new_parent is self._parent_:
            return
        # Checked first, so that a refusal does not leave the node without a parent.
        if not isinstance(new_parent, Node):
            guards.refuse(self, "reparent", new_parent)
        if new_parent._busy_ or new_parent._freed_:
            guards.refuse(new_parent, "add_child", self)
        guards.make_room(new_parent, self)
        self._parent_.remove_child(self)
        if not self._freed_:
            new_parent.add_child(self)

    def duplicate(self) -> Self:
        """A copy of the branch, outside the tree: names, properties and groups, no connections."""
        copy = self._copy_()
        copy._name_, copy._scene_file_path_ = self._name_, self._scene_file_path_
        for group in self._groups_:
            copy.add_to_group(group)
        for child in self._children_:
            if child._name_ not in copy._by_name_():  # or else the constructor has made it
                copy.add_child(twin := child.duplicate())
                twin._is_added_ = child._is_added_
        return copy

    def propagate_call(self, method: str, args: Sequence[object] = ()) -> None:
        """Call a method on every node of the branch that has it, children first."""
        for child in self.get_children():
            child.propagate_call(method, args)
        if not self._freed_ and (call := getattr(self, method, None)) is not None:
            call(*args)

    # The tree

    def is_inside_tree(self) -> bool:
        return self._tree_ is not None

    def is_node_ready(self) -> bool:
        """Whether `ready` has been called."""
        return not self._wants_ready_

    def request_ready(self) -> None:
        """Have `ready` called again the next time this node enters the tree."""
        self._wants_ready_ = True

    def get_tree(self) -> SceneTree:
        """Raises `TreeError` outside a tree."""
        if self._tree_ is None:
            raise TreeError(f"{self!r} is not in a tree; do this in enter, ready or later")
        return self._tree_

    def get_viewport(self) -> Viewport:
        """The root of the tree."""
        return self.get_tree().root

    @property
    def input(self) -> Input:
        """The actions of the nearest `player` at or above this node, or else of any player."""
        everyone = self.get_tree().input
        node: Node | None = self
        while node is not None:
            if type(player := getattr(node, "player", None)) is int:
                return everyone.for_player(player)
            node = node._parent_
        return everyone

    def tr(self, message: str, context: str = "") -> str:
        """A message in the tree's language."""
        text: str = _translation_server().of(self).tr(message, context)
        return text

    def tr_n(self, message: str, plural_message: str, n: int, context: str = "") -> str:
        """The form of a message that suits the number `n`, in the tree's language."""
        text: str = _translation_server().of(self).tr_n(message, plural_message, n, context)
        return text

    # Freeing and deferring

    def free(self) -> None:
        """Remove and destroy the branch now; or, if it or its parent is busy, as `queue_free`."""
        if self._freed_:
            return
        if guards.is_held(self):
            self.queue_free()
            return
        if (parent := self._parent_) is not None:
            parent.remove_child(self)
            if self._parent_ is not None:  # a `tree_exited` listener has put it back
                self.queue_free()
                return
        elif self._tree_ is not None:
            raise TreeError("the root cannot be freed; use get_tree().quit()")
        lifecycle.destroy(self)

    def queue_free(self) -> None:
        """Free the branch at the end of the present pass."""
        if not (self._queued_ or self._freed_):
            queues.serving(self).frees.append(self)
            self._queued_ = True

    def recycle(self) -> None:
        """At the end of the present pass, go back to the pool that made this node, or be freed."""
        if self._lease_ is None:
            self.queue_free()
        else:
            self.call_deferred(self._lease_.end)

    def is_queued_for_deletion(self) -> bool:
        return self._queued_

    def call_deferred(self, method: Callable[..., object] | str, *args: object) -> None:
        """Make a call at the end of the present pass, unless this node is freed by then."""
        call = getattr(self, method) if isinstance(method, str) else method
        if not callable(call):
            raise TypeError(f"call_deferred takes a method and then its arguments, not {call!r}")
        queues.serving(self).calls.append((self, startable(call, self), args))

    def set_deferred(self, name: str, value: object) -> None:
        """Assign a property at the end of the present pass."""
        self.call_deferred(setattr, self, name, value)

    # Time

    def start_coroutine(self, coroutine: Coroutine[Any, Any, Any]) -> Task:
        """Run an `async def` now, up to its first `await`. It pauses and ends with this node."""
        return _module("coroutine").start(self, coroutine)  # type: ignore[no-any-return]

    def wait(self, seconds: float, *, unscaled: bool = False) -> Awaitable[None]:
        """Await this to let game time pass. An `unscaled` wait ignores `time_scale`."""
        return _module("coroutine").Wait(self, seconds, unscaled)  # type: ignore[no-any-return]

    def next_tick(self) -> Awaitable[None]:
        """Await this to go on after the next tick's `update`."""
        return _module("coroutine").Wait(self, 1 / self.get_tree().tick_rate, True)  # type: ignore[no-any-return]

    def create_tween(self) -> Tween:
        """A tween that pauses with this node, and ends when it is freed."""
        return _module("tween").Tween(self)  # type: ignore[no-any-return]

    # Groups

    def add_to_group(self, group: str) -> None:
        if group not in self._groups_:
            self._groups_ += (group,)
            self._involved_ = True
            if self._tree_ is not None:
                self._tree_._group_(group).add(self)

    def remove_from_group(self, group: str) -> None:
        if group in self._groups_:
            self._groups_ = tuple(other for other in self._groups_ if other != group)
            if self._tree_ is not None:
                self._tree_._leave_group_(group, self)

    def is_in_group(self, group: str) -> bool:
        return group in self._groups_

    def get_groups(self) -> list[str]:
        return list(self._groups_)

    # Processing

    def set_process(self, enabled: bool) -> None:
        """Switch this node's `update` on or off. `ready` switches it on first."""
        self._switch_("update", enabled)

    def set_physics_process(self, enabled: bool) -> None:
        """The same for `physics_update`."""
        self._switch_("physics_update", enabled)

    def set_process_input(self, enabled: bool) -> None:
        """The same for `handle_input`."""
        self._switch_("handle_input", enabled)

    def is_processing(self) -> bool:
        """Whether it has an `update`, and that is switched on."""
        return self._processing_ and type(self).update is not Node.update

    def is_physics_processing(self) -> bool:
        return self._physics_processing_ and type(self).physics_update is not Node.physics_update

    def is_processing_input(self) -> bool:
        return self._takes_input_ and type(self).handle_input is not Node.handle_input

    def get_process_delta_time(self) -> float:
        """The `dt` of a tick, for code that is not handed it."""
        return self.get_tree().dt

    get_physics_process_delta_time = get_process_delta_time

    def can_process(self) -> bool:
        """Whether `process_mode` and the tree's pause let hooks run."""
        if self._tree_ is None:
            return False
        node = self
        while (mode := node._process_mode_) is _INHERIT and (parent := node._parent_) is not None:
            node = parent
        if mode is _ALWAYS or mode is _DISABLED:
            return mode is _ALWAYS
        return self._tree_.paused == (mode is _WHEN_PAUSED)

    def _switch_(self, hook: str, enabled: bool) -> None:
        switch = PASSES[hook][0]
        if getattr(self, switch) != enabled:
            setattr(self, switch, bool(enabled))
            if self._tree_ is not None and hook in self._hooks_.passes:
                self._tree_._passes_[hook].refresh(self)

    def _mode_changed_(self) -> None:
        if self._tree_ is not None:
            self._tree_._processing_changed_(self)
        for node in self._branch_():
            if node._tree_ is not None:
                for hook in node._hooks_.passes:
                    node._tree_._passes_[hook].refresh(node)

    def _priority_changed_(self) -> None:
        if self._tree_ is not None:
            for hook in self._hooks_.passes:
                self._tree_._passes_[hook].roster.moved(self)


Node.child_entered_tree.types = Node.child_exiting_tree.types = (Node,)


def is_instance_valid(node: object) -> bool:
    """Whether this is a node that has not been freed."""
    return isinstance(node, Node) and not node._freed_


@cache
def _translation_server() -> Any:
    return registry.lookup("TranslationServer")


@cache
def _module(name: str) -> Any:
    """A part of the core that is imported once it is used."""
    return import_module(f"framework.core.{name}")
