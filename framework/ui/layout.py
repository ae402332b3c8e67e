"""`Layout`: brings sizes and places up to date, for only the controls that a change reaches."""

from __future__ import annotations

from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar
from weakref import WeakSet

from framework.core.node import Node
from framework.core.service import Service
from framework.scene.loading import current_project

if TYPE_CHECKING:
    from framework.core.tree import SceneTree
    from framework.ui.placed import Placed
    from framework.ui.style_box import StyleBox
    from framework.ui.theme import Theme

# Wrapped text makes heights follow widths, which takes a second round, and a scroll bar a third.
# What a script's `resized` listener still changes after this many waits for the next tick.
_MOST_ROUNDS = 16


class Layout(Service):
    """Minimum sizes go up the tree until one is unchanged; then places go down it likewise."""

    order = 200
    _open: ClassVar[WeakSet[Layout]] = WeakSet()

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.controls: dict[Placed, None] = {}
        self.unmeasured: dict[Placed, None] = {}  # whose minimum size may have changed
        self.unplaced: dict[Placed, None] = {}  # whose own box, or children's, may have
        self.resized: dict[Placed, None] = {}  # yet to say so
        self.long_labels: dict[Placed, None] = {}  # which draw only the lines that are in sight
        self.looks: dict[tuple[object, ...], dict[str, Any]] = {}  # shared by like controls
        self.former_looks: dict[Placed, object] = {}  # of those whose themes have changed
        self.changes = 0  # rises whenever something else may be under the pointer
        self.all_stale = False
        self.project = current_project()  # by first use, another game may be running
        self._viewport = tree.root.size
        self._changed_styles: dict[int, StyleBox] = {}  # by their ids
        self._busy = False
        self._open.add(self)

    @classmethod
    def theme_changed(cls) -> None:
        """Resources are shared, so any tree may be using it."""
        for layout in cls._open:
            layout.all_stale = True

    @classmethod
    def style_changed(cls, style: StyleBox) -> None:
        for layout in cls._open:
            layout._changed_styles[id(style)] = style

    @cached_property
    def project_theme(self) -> Theme | None:
        theme: Theme | None = self.project.linked("theme")
        return theme

    def branch_moved(self, node: Node) -> None:
        if node in self.controls:
            node._tell_container_()

    def end_tick(self, dt: float) -> None:
        self.flush()

    def before_drawing(self) -> None:
        self.flush()
        for label in self.long_labels:
            label._follow_sight_()

    def close(self) -> None:
        self._open.discard(self)

    def refresh_looks(self) -> None:
        if self.all_stale:
            self.all_stale = False
            self.looks.clear()
            for control in self.controls:
                control._doubt_look_()

    def flush(self) -> None:
        if self._busy:
            return
        self.refresh_looks()
        if self._viewport != self.tree.root.size:
            self._viewport = self.tree.root.size
            self.unplaced |= self.controls
        for _ in range(_MOST_ROUNDS):
            if self.former_looks:
                self._compare_looks()
            if self._changed_styles:
                self._follow_styles()
            if not (self.unmeasured or self.unplaced or self.resized):
                return
            self._busy = True
            try:
                self._measure()
                self._place()
                if not (self.unmeasured or self.unplaced):
                    self._announce()
            finally:
                self._busy = False

    def _compare_looks(self) -> None:
        former, self.former_looks = self.former_looks, {}
        for control, look in former.items():
            if control._layout_ is self and (look is None or control._look_ != look):
                control._renew_()
            elif control._is_container_:
                control._replace_()  # which brings back any child that a script has moved

    def _follow_styles(self) -> None:
        changed, self._changed_styles = self._changed_styles.keys(), {}
        looks = {id(look): look for each in self.controls if (look := each._known_look_)}
        stale = {
            key for key, look in looks.items() if not changed.isdisjoint(map(id, look.values()))
        }
        for control in self.controls:
            if id(control._known_look_) in stale or control._borrows_items_:
                control._forget_look_()

    def _measure(self) -> None:
        levels: dict[int, list[Placed]] = {}
        while self.unmeasured or levels:
            for control in self.unmeasured:
                levels.setdefault(control._depth_, []).append(control)
            self.unmeasured.clear()
            for control in dict.fromkeys(levels.pop(max(levels))):
                control._measure_()

    def _place(self) -> None:
        for control in sorted(self.unplaced, key=attrgetter("_depth_")):
            if control in self.unplaced:  # or else its parent has seen to it
                control._settle_()

    def _announce(self) -> None:
        resized, self.resized = self.resized, {}
        for control in resized:
            if control._tree_ is not None:
                control.resized.emit()
