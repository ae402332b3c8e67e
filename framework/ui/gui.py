"""`Gui`: hands the pointer and the `ui_*` actions to controls, before the game sees them."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING

from framework.core.node import Node
from framework.core.roster import tree_order
from framework.core.service import Service
from framework.core.transform import Transform2D
from framework.core.vector import Vec2
from framework.input.actions import InputHub
from framework.input.events import InputEvent
from framework.ui.anchors import Sides
from framework.ui.control import LINKS, Control, FocusMode, MouseFilter
from framework.ui.focus import DIRECTIONS, Focus, is_live
from framework.ui.layout import Layout
from framework.ui.picking import Tops, drawing_order, link, near, under, unlink, view_of

if TYPE_CHECKING:
    from framework.core.tree import SceneTree
    from framework.ui.button import Button

_WHEEL = {"ui_scroll_up": -1, "ui_scroll_down": 1}


class Gui(Service):
    """One tree's focus, hover and drag."""

    order = Layout.order + 1

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.controls: dict[Control, int] = {}  # numbered as they came
        self.tops: Tops = {}
        self.shortcuts: dict[Button, None] = {}
        self.focus = Focus(tree.root)
        self.accepted = False  # whether a `gui_input` listener has used the event up
        self.shift = False
        self._hub, self._layout = tree.service(InputHub), tree.service(Layout)
        self._hub.filters.append(self._filter)
        self._numbers = count()
        self._tab_order: list[Control] | None = None  # until a control comes, goes or is moved
        self._hovered: list[Control] = []  # the one under the pointer, and those it passes on to
        self._held: Control | None = None  # what the pointer was pressed on
        self._used: set[tuple[str, int]] = set()  # the presses that controls took, until released
        self._wobbles: set[tuple[str, int]] = set()  # those of them that are to do nothing
        self._pointed_at = self._hub.pointer
        self._has_pointed = False  # until then the pointer is nowhere, rather than at (0, 0)
        self._points_now = False  # whether the pointer was used after the keys and pads
        self._seen: tuple[object, ...] = ()
        self._typing = False

    def add(self, control: Control) -> None:
        self.controls.setdefault(control, next(self._numbers))
        link(control, self.tops)
        self._seen, self._tab_order = (), None
        if control.autofocus or control.modal:
            self.focus.eager[control] = None
        else:
            self.focus.eager.pop(control, None)

    def remove(self, control: Control) -> None:
        del self.controls[control]
        unlink(control, self.tops, self.controls)
        self._tab_order = None
        self.focus.remove(control)
        if control is self._held:
            self._let_go(over=False)
        if control._hovered_:
            control._hovered_ = False
            self._hovered = [each for each in self._hovered if each is not control]

    def branch_moved(self, node: Node) -> None:
        self._tab_order = None

    def tab_order(self) -> list[Control]:
        if self._tab_order is None:
            stops = [each for each in self.controls if each.focus_mode is FocusMode.ALL]
            self._tab_order = sorted(stops, key=tree_order)
        return self._tab_order

    def attended(self) -> list[Control]:
        """What is under the pointer or has the focus, by which the player used last."""
        if self._points_now:
            return self._hovered
        return [] if self.focus.owner is None else [self.focus.owner]

    def begin_tick(self) -> None:
        self._follow_pointer()

    def end_tick(self, dt: float) -> None:
        self.focus.settle()
        self.focus.wanted = None
        self._follow_pointer()
        owner, typing = self.focus.owner, False
        if owner is not None and owner.can_process():
            owner._on_focused_tick_()
            typing = owner._is_typing_()
        elif owner is not None:
            owner._on_paused_tick_()
        if typing != self._typing:
            self._typing = self._hub.typing = typing
        self._layout.flush()

    # Events

    def _filter(self, event: InputEvent) -> bool:
        key = event.action, event.player
        if event.action == "ui_shift":
            self.shift = event.is_pressed()
        if not self.controls and not self._used:
            return False
        if event.echo and key not in self._used:
            return False  # the key was down before the menu was there
        self.focus.settle()
        used = self._deliver(event)
        if event.is_released():  # it goes the way of its press, so the game sees both or neither
            used = key in self._used
            self._used.discard(key)
        elif used and not event.text:
            self._used.add(key)
        return used

    def _deliver(self, event: InputEvent) -> bool:
        if event.action == "click" or event.action in _WHEEL:
            self._has_pointed, self._seen = True, ()
            self._follow_pointer()
            return self._point(event)
        self._points_now &= event.action not in LINKS
        owner = self.focus.owner
        if owner is not None and not owner.can_process():
            owner = None
        if owner is not None and self._is_stick_wobble(event):
            return True
        if owner is not None and (self._announce(owner, event) or owner._on_action_(event)):
            return True
        for button in sorted(self.shortcuts, key=tree_order, reverse=True):
            if event.action == button.shortcut and event.is_pressed() and not event.echo:
                if not button.disabled and self.focus.allows(button):
                    button.press()
                    return True
        return event.action in LINKS and event.is_pressed() and self.focus.navigate(event.action)

    def _is_stick_wobble(self, event: InputEvent) -> bool:
        """A stick that is pushed down leans a little left or right too."""
        if event.action not in DIRECTIONS or event.is_released():
            return False
        axis = DIRECTIONS[event.action][0]
        crossing = [(each, event.player) for each, way in DIRECTIONS.items() if way[0] != axis]
        if event.strength < 1 and any(key in self._used for key in crossing):
            self._wobbles.add((event.action, event.player))
        elif not event.echo:
            self._wobbles.discard((event.action, event.player))
        return (event.action, event.player) in self._wobbles

    def _announce(self, control: Control, event: InputEvent) -> bool:
        self.accepted = False
        if control._signals_ and control.gui_input.has_connections():
            control.gui_input.emit(event)
        return self.accepted or control._tree_ is None

    def _point(self, event: InputEvent) -> bool:
        chain = self._hovered.copy()
        if event.is_released():
            if event.action == "click":
                held = self._held
                any(self._announce(each, event) for each in (chain if held is None else [held]))
                self._let_go(over=held in chain)
            return False
        used = self._click(chain, event) if event.action == "click" else self._scroll(chain, event)
        is_stopped = bool(chain) and chain[-1].mouse_filter is MouseFilter.STOP
        return used or is_stopped or self.focus.modal is not None

    def _click(self, chain: list[Control], event: InputEvent) -> bool:
        self._focus_by_click(chain)
        for control in chain:
            if self._announce(control, event) or control._on_press_(
                control.get_local_mouse_position()
            ):
                self._held = control if control._tree_ is not None else None
                return True
        return False

    def _scroll(self, chain: list[Control], event: InputEvent) -> bool:
        """The wheel goes on past a button or a panel, to the scroll container that holds it."""
        return any(
            (each in chain and self._announce(each, event)) or each._on_wheel_(_WHEEL[event.action])
            for each in (chain[0]._lineage_() if chain else ())
            if isinstance(each, Control) and self.focus.allows(each)
        )

    def _focus_by_click(self, chain: list[Control]) -> None:
        target = next((c for c in chain if self.focus.can_take(c, FocusMode.CLICK)), None)
        owner = self.focus.owner
        if target is not None or (owner is not None and owner._is_typing_()):
            self.focus.move_to(target)

    def _let_go(self, over: bool) -> None:
        held, self._held = self._held, None
        if held is not None:
            held._on_release_(over)

    # The pointer

    def _follow_pointer(self) -> None:
        pointer = self._hub.pointer
        moved, self._pointed_at = pointer != self._pointed_at, pointer
        self._has_pointed |= moved
        self._points_now |= moved
        if not (self._has_pointed and self.controls):
            return
        self._layout.flush()
        if self._held is not None and not (is_live(self._held) and self._held._is_enabled_()):
            self._let_go(over=False)
        around = Sides(*(pointer - (1, 1)), *(pointer + (1, 1)))  # a margin for rounding
        tops = [next(iter(siblings)) for siblings, _ in near(self.tops, around)]
        views = {top._parent_: view_of(top) for top in tops}
        seen = self._layout.changes, self.tree._process_epoch_, self.focus.modal, views
        if moved or seen != self._seen:
            self._seen = seen
            self._hover(self._chain_at(pointer, views))
            if moved and self._held is not None:
                self._held._on_drag_(self._held.get_local_mouse_position())

    def _hover(self, chain: list[Control]) -> None:
        before, self._hovered = self._hovered, chain
        for control in (*before, *reversed(chain)):
            if control._hovered_ != (control in self._hovered) and control._tree_ is not None:
                control._hovered_ = not control._hovered_
                control._restyle_()
                (control.mouse_entered if control._hovered_ else control.mouse_exited).emit()
        if self._hovered:
            self._hovered[0]._on_hover_(self._hovered[0].get_local_mouse_position())

    def _chain_at(
        self, pointer: Vec2, views: dict[Node | None, Transform2D | None]
    ) -> list[Control]:
        hits = [
            control
            for parent, view in views.items()
            if view is not None and view.determinant()
            for control in under(self.tops[parent], *view.affine_inverse().xform(pointer))
            if self.focus.allows(control)
        ]
        chain: list[Control] = []
        node: Node | None = max(hits, key=drawing_order, default=None)
        while isinstance(node, Control) and self.focus.allows(node):
            if node.mouse_filter is not MouseFilter.IGNORE:
                chain.append(node)
            node = None if node.mouse_filter is MouseFilter.STOP else node._parent_
        return chain
