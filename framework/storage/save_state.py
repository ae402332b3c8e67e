"""`SaveState`, by which a node opts in to saves, and the ledger of all such nodes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, get_args

from framework.core.errors import suggest, warn
from framework.core.node import Node
from framework.core.properties import declarations, is_property_type
from framework.core.service import Service
from framework.core.signal import Signal
from framework.scene.blueprint import Unknown
from framework.scene.loading import Asset
from framework.storage.values import decode, encode
from framework.storage.versioned import SaveError

if TYPE_CHECKING:
    from framework.core.tree import SceneTree


class SaveState(Node):
    """Has its parent remembered, in saves and while its scene is closed."""

    restored = Signal()  # the parent has taken remembered values

    id: str  # the parent's name in saves; unique in the game, and never changed
    keep: list[str] = []  # the parent's properties to remember
    stays_freed: bool = True  # whether a parent that was freed, such as a coin, stays gone

    _at_first_: dict[str, Any] | None = None

    def problems(self) -> Iterator[str]:
        if not self.id.strip():
            yield "id is empty; give a name that no other SaveState has"
        if (parent := self._parent_) is None or isinstance(parent, Unknown):
            return
        hints = _hints(parent)
        for index, name in enumerate(self.keep):
            if name not in hints:
                kind = type(parent).__name__
                yield f'keep[{index}]: {kind} has no property "{name}"{suggest(name, hints)}'
            elif _holds_asset(hints[name]):
                yield f'keep[{index}]: "{name}" is a file, which a save cannot hold'

    @staticmethod
    def _problems_together_(nodes: list[SaveState]) -> Iterator[tuple[Node, str]]:
        first: dict[str, SaveState] = {}
        for node in nodes:
            if hasattr(node, "id") and (other := first.setdefault(node.id, node)) is not node:
                *_, top = node._lineage_()
                yield node, _twice(node.id, top.get_path_to(other), top.get_path_to(node))

    def _enter_(self) -> None:
        for problem in SaveState.problems(self):
            raise SaveError(f"{self!r}: {problem}")
        self.get_tree().service(Ledger).join(self)

    def _exit_(self) -> None:
        self.get_tree().service(Ledger).part(self)

    def _capture_(self) -> dict[str, Any]:
        values = {}
        for name in self.keep:
            try:
                values[name] = encode(getattr(self._parent_, name))
            except ValueError as error:
                raise SaveError(f'"{name}" of "{self.id}" cannot be saved: {error}') from None
        return values

    def _restore_(self, values: dict[str, Any]) -> None:
        parent = self.get_parent()
        hints = _hints(parent)
        for name in self.keep:
            try:
                if name in values:
                    setattr(parent, name, decode(values[name], hints[name]))
            except ValueError as error:
                warn(f'the saved "{name}" of "{self.id}" is passed over: {error}')
        if hasattr(parent, "reset_physics_interpolation"):
            parent.reset_physics_interpolation()
        self.restored.emit()


class Ledger(Service):
    """What is known of each id: its properties, or None for a node that is gone."""

    order = -50  # so that the gone are gone before `Saves.loaded`

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self._states: dict[str, dict[str, Any] | None] = {}
        self._live: dict[str, SaveState] = {}
        self._taken_out: dict[str, Node] = {}  # to be freed, or only moved
        self._doomed: list[Node] = []
        self._going: set[Node] = set()  # the scenes that a load is about to close
        self._met_in: dict[str, object] = {}  # the scene that each id was first in

    def join(self, state: SaveState) -> None:
        if self._going and not self._going.isdisjoint(state._lineage_()):
            return
        if (other := self._live.setdefault(state.id, state)) is not state:
            raise SaveError(_twice(state.id, other.get_path(), state.get_path()))
        if (earlier := self._taken_out.pop(state.id, None)) is not None and earlier._freed_:
            self._states[state.id] = None
        if state._at_first_ is None:  # or else it has only been moved
            state._at_first_ = state._capture_()
            self._warn_of_copies(state)
            if state.id in self._states:
                self._apply(state)

    def part(self, state: SaveState) -> None:
        if self._live.get(state.id) is state:
            self._note(state)
            del self._live[state.id]
            if self._can_go(state) and state._parent_ in self.tree._leaving_:
                self._taken_out[state.id] = state.get_parent()

    def snapshot(self) -> dict[str, Any]:
        self._settle()
        for state in self._live.values():
            self._note(state)
        return self._states

    def replace(self, states: dict[str, Any], scene_changes: bool) -> None:
        """Start from other states. The nodes of a scene that is about to go have no more say."""
        self._states, self._taken_out = states, {}
        if scene_changes:
            self._going = {self.tree.current_scene, *self.tree._scenes_.added}
        else:  # a scene that loads as it opens may have just lost what these have
            while self._doomed:
                self._doomed.pop()._queued_ = False
        for state in list(self._live.values()):
            if self._going.isdisjoint(state._lineage_()):
                self._apply(state)
            else:
                del self._live[state.id]

    def end_tick(self, dt: float) -> None:
        # A scene opens after the tick's last frees, and these must not be drawn or touched.
        while self._doomed:
            self._doomed.pop().free()
        if self._taken_out:
            self._settle()
        if self._going and self.tree._scenes_.coming is None:
            self._going = set()

    def _warn_of_copies(self, state: SaveState) -> None:
        """Two levels may share a hero, but one's coin vanishing with the other's is a slip."""
        scene = getattr(self.tree._scenes_.current, "reference", None)
        first = self._met_in.setdefault(state.id, scene)
        if first != scene and self._states.get(state.id, {}) is None:
            warn(f'id "{state.id}" was freed in {first}, so it is gone from {scene} too')

    def _apply(self, state: SaveState) -> None:
        values = self._states.get(state.id, {})
        if values is None and self._can_go(state):
            self._doomed.append(state.get_parent())
            state.get_parent().queue_free()
        else:
            state._restore_((state._at_first_ or {}) | (values or {}))

    def _note(self, state: SaveState) -> None:
        if self._can_go(state) and state.get_parent().is_queued_for_deletion():
            self._states[state.id] = None
        else:
            self._states[state.id] = (self._states.get(state.id) or {}) | state._capture_()

    def _settle(self) -> None:
        for key in [key for key, node in self._taken_out.items() if node._freed_]:
            del self._taken_out[key]
            self._states[key] = None

    def _can_go(self, state: SaveState) -> bool:
        """The root of a scene is freed whenever that scene closes, which is not for good."""
        above_scenes = None, self.tree.root, self.tree._scenes_.holder()
        return state.stays_freed and state.get_parent()._parent_ not in above_scenes


def _twice(key: str, first: str, second: str) -> str:
    return (
        f'id "{key}" is used by both "{first}" and "{second}"; give each its own, '
        'with "overrides" if it is inside an instance'
    )


def _hints(node: Node) -> dict[str, Any]:
    """The type of each property that can be kept: those of files, and those of `--dump`."""
    cls = type(node)
    hints = {name: known.hint for name, known in declarations(cls).properties.items()}
    for name in getattr(cls, "_reported_", ()):
        if is_property_type(kind := type(getattr(cls, name, None))):
            hints.setdefault(name, kind)
    return hints


def _holds_asset(hint: Any) -> bool:
    is_asset = isinstance(hint, type) and issubclass(hint, Asset)
    return is_asset or any(map(_holds_asset, get_args(hint)))
