"""`Control`, the base of everything in a user interface."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from framework.core.node_path import NodePath
from framework.core.properties import Choice, is_built_in, watched
from framework.core.rect import Rect2
from framework.core.signal import Signal
from framework.core.vector import Vec2
from framework.graphics.quads import Quad
from framework.input.events import InputEvent
from framework.ui.anchors import PRESETS, GrowDirection, SizeFlags
from framework.ui.placed import Placed

if TYPE_CHECKING:
    from framework.ui.gui import Gui

LINKS = {
    "ui_left": "focus_neighbor_left",
    "ui_up": "focus_neighbor_top",
    "ui_right": "focus_neighbor_right",
    "ui_down": "focus_neighbor_bottom",
    "ui_focus_next": "focus_next",
    "ui_focus_prev": "focus_previous",
}


class MouseFilter(Choice):
    """What a control does with the pointer."""

    STOP = 0  # takes its clicks, from the game too
    PASS = 1  # hands those that it has no use for to its parent, and at last to the game
    IGNORE = 2  # lets them through to whatever is behind


class FocusMode(Choice):
    """How a control can get the focus."""

    NONE = 0
    CLICK = 1
    ALL = 2


class Control(Placed):
    """A box in a user interface, placed by its top left: by anchors, or by a container."""

    SIZE_SHRINK_BEGIN, SIZE_FILL = SizeFlags.SHRINK_BEGIN, SizeFlags.FILL
    SIZE_EXPAND, SIZE_EXPAND_FILL = SizeFlags.EXPAND, SizeFlags.EXPAND_FILL
    SIZE_SHRINK_CENTER, SIZE_SHRINK_END = SizeFlags.SHRINK_CENTER, SizeFlags.SHRINK_END
    MOUSE_FILTER_STOP, MOUSE_FILTER_PASS, MOUSE_FILTER_IGNORE = MouseFilter
    FOCUS_NONE, FOCUS_CLICK, FOCUS_ALL = FocusMode
    GROW_DIRECTION_BEGIN, GROW_DIRECTION_END, GROW_DIRECTION_BOTH = GrowDirection
    PRESET_TOP_LEFT, PRESET_CENTER_TOP, PRESET_TOP_RIGHT = list(PRESETS)[:3]
    PRESET_CENTER_LEFT, PRESET_CENTER, PRESET_CENTER_RIGHT = list(PRESETS)[3:6]
    PRESET_BOTTOM_LEFT, PRESET_CENTER_BOTTOM, PRESET_BOTTOM_RIGHT = list(PRESETS)[6:9]
    PRESET_LEFT_WIDE, PRESET_TOP_WIDE, PRESET_RIGHT_WIDE, PRESET_BOTTOM_WIDE = list(PRESETS)[9:13]
    PRESET_VCENTER_WIDE, PRESET_HCENTER_WIDE, PRESET_FULL_RECT = list(PRESETS)[13:]

    focus_entered = Signal()  # it has got the focus
    focus_exited = Signal()  # it has lost the focus
    mouse_entered = Signal()  # the pointer has come over it
    mouse_exited = Signal()  # the pointer has left it
    gui_input = Signal(InputEvent)  # a click on it, or an action while it has the focus

    mouse_filter: MouseFilter = watched(MouseFilter.PASS, "_enrol_")  # whether it takes clicks
    focus_mode: FocusMode = watched(FocusMode.NONE, "_enrol_")  # how it can get the focus
    # Whenever it comes into view, it takes the focus, or gives it to its first control that can.
    autofocus: bool = watched(False, "_enrol_")
    modal: bool = watched(False, "_enrol_")  # while in view, keeps the focus and clicks inside it
    tooltip_text: str = watched("", "_enrol_")  # shown when the pointer or the focus rests on it
    focus_neighbor_left: NodePath = NodePath()  # where `ui_left` leads, if not to the nearest
    focus_neighbor_top: NodePath = NodePath()  # the same for `ui_up`
    focus_neighbor_right: NodePath = NodePath()  # the same for `ui_right`
    focus_neighbor_bottom: NodePath = NodePath()  # the same for `ui_down`
    focus_next: NodePath = NodePath()  # where Tab leads, if not to the next in the tree
    focus_previous: NodePath = NodePath()  # the same for Shift+Tab

    _gui_: Gui | None = None  # while it is in a tree, and has any use for input
    _hovered_ = False

    def grab_focus(self) -> None:
        """Take the focus. A control that cannot have it gives it to its first one that can."""
        self._get_gui_().focus.grab(self)

    def release_focus(self) -> None:
        if self.has_focus():
            self._get_gui_().focus.move_to(None)

    def has_focus(self) -> bool:
        return self._gui_ is not None and self._gui_.focus.owner is self

    def get_focus_owner(self) -> Control | None:
        """The control in this tree that has the focus."""
        return self._get_gui_().focus.owner

    def is_hovered(self) -> bool:
        return self._hovered_

    def accept_event(self) -> None:
        """From a `gui_input` listener, keep the event from other controls and from the game."""
        self._get_gui_().accepted = True

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        for name in LINKS.values():
            other = self.get_node_or_null(path) if (path := getattr(self, name)) else None
            if not (other is None or isinstance(other, Control) or hasattr(other, "_stands_in_")):
                yield f"{name} leads to a {type(other).__name__}, which is not a control"
        if self.tooltip_text and self._is_inert_():
            yield 'tooltip_text would never show; set "mouse_filter": "pass"'
        is_barren = not (self._children_ or self._is_container_)  # scripts often fill a container
        if self.autofocus and self.focus_mode is FocusMode.NONE and is_barren:
            if is_built_in(type(self)):
                yield 'autofocus needs a "focus_mode", or a child that can have the focus'

    def _enter_(self) -> None:
        self._enrol_()

    def _exit_(self) -> None:
        if self._gui_ is not None:
            self._gui_.remove(self)
            self._gui_ = None

    def _get_gui_(self) -> Gui:
        from framework.ui.gui import Gui  # a scene of plain labels needs none of it

        return self.get_tree().service(Gui)

    def _is_inert_(self) -> bool:
        return self.mouse_filter is MouseFilter.IGNORE and self.focus_mode is FocusMode.NONE

    def _enrol_(self) -> None:
        if self._layout_ is not None and (
            self._gui_ or self.autofocus or self.modal or not self._is_inert_()
        ):
            self._gui_ = self._get_gui_()
            self._gui_.add(self)
            if self.tooltip_text:
                from framework.ui.tooltip import Tooltips

                self.get_tree().service(Tooltips)

    def _box_(self) -> Rect2:
        """The box in its own space."""
        return Rect2(0.0, 0.0, *self.size)

    def _inside_(self, style: str) -> Rect2:
        """What the margins of one of its style boxes leave of that."""
        return self._style_(style).get_margins().inside(self.size)

    def _focus_ring_(self) -> list[Quad]:
        return self._style_("focus")._quads_(self._box_()) if self.has_focus() else []

    # What built-in controls override to take input

    def _is_enabled_(self) -> bool:
        return True

    def _is_typing_(self) -> bool:
        return False

    def _on_action_(self, event: InputEvent) -> bool:
        """An event while it has the focus. True uses it up."""
        return False

    def _on_press_(self, point: Vec2) -> bool:
        """A click, in its own space. True uses it up, and asks for the drag and the release."""
        return False

    def _on_drag_(self, point: Vec2) -> None: ...

    def _on_release_(self, over: bool) -> None: ...

    def _on_hover_(self, point: Vec2) -> None: ...

    def _on_wheel_(self, steps: int) -> bool:
        return False

    def _on_focus_(self, gained: bool) -> None: ...

    def _on_focused_tick_(self) -> None: ...

    def _on_paused_tick_(self) -> None: ...

    def _on_focus_below_(self, control: Control) -> None: ...
