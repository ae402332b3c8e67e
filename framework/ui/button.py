"""`Button`, and the kinds of it that are on or off."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from weakref import WeakSet

from framework.core.color import Color
from framework.core.errors import suggest
from framework.core.properties import Choice, watched
from framework.core.resource import Resource
from framework.core.roster import tree_order
from framework.core.signal import BoundSignal, Signal
from framework.core.vector import Vec2
from framework.graphics.font import HorizontalAlignment
from framework.graphics.quads import Quad
from framework.graphics.texture import Texture2D
from framework.input.bindings import Bindings
from framework.input.events import InputEvent
from framework.scene.loading import current_project
from framework.ui.control import FocusMode, MouseFilter
from framework.ui.painting import icon_quad
from framework.ui.setting import SettingControl
from framework.ui.text import Pen, lines_of

_STYLES = ("normal", "hover", "pressed", "hover_pressed", "disabled")


class ActionMode(Choice):
    """When a button acts."""

    BUTTON_PRESS = 0
    BUTTON_RELEASE = 1


class ButtonGroup(Resource):
    """Toggle buttons of which only one is on. Each of them names the same resource."""

    allow_unpress: bool = False  # whether pressing the one that is on turns it off

    @cached_property
    def _members_(self) -> WeakSet[Button]:
        return WeakSet()

    def get_buttons(self) -> list[Button]:
        """Those that are in a tree, in tree order."""
        return sorted((b for b in self._members_ if b.button_group is self), key=tree_order)

    def get_pressed_button(self) -> Button | None:
        return next((button for button in self.get_buttons() if button.button_pressed), None)


class Button(SettingControl):
    """Text and an icon that can be pressed: by a click, or by `ui_accept` with the focus."""

    pressed = Signal()  # it has been pressed and let go
    toggled = Signal(bool)  # `button_pressed` has changed
    button_down = Signal()  # it is being held
    button_up = Signal()  # it has been let go, over it or not

    text: str = watched("", "_refresh_")  # shown in the tree's language
    icon: Texture2D | None = watched(None, "_refresh_")  # left of the text
    alignment: HorizontalAlignment = watched(HorizontalAlignment.CENTER, "_restyle_")  # of the text
    flat: bool = watched(False, "_restyle_")  # draws no box
    disabled: bool = watched(False, "_restyle_")  # dims it, and the focus passes it by
    toggle_mode: bool = watched(False, "_restyle_")  # each press flips `button_pressed`
    button_pressed: bool = watched(False, "_toggled_")  # whether a toggle is on
    button_group: ButtonGroup | None = watched(None, "_join_group_")  # only one of a group is on
    action_mode: ActionMode = watched(ActionMode.BUTTON_RELEASE)  # when `pressed` is emitted
    # An action that presses it while it is in view, such as "ui_cancel".
    shortcut: str = watched("", "_offer_shortcut_")

    focus_mode = FocusMode.ALL
    mouse_filter = MouseFilter.STOP

    _reported_: tuple[str, ...] = ("shown_text",)
    _sort_ = "toggle"
    _button_pressed_: bool
    _held_by_: str = ""  # the action that is holding it down

    @property
    def shown_text(self) -> str:
        """The text in the tree's language."""
        return self._shown_(self.text)

    def press(self) -> None:
        """Act as if the player had pressed it."""
        if self.disabled:
            return
        group = self.button_group
        if self.toggle_mode and not (self.button_pressed and group and not group.allow_unpress):
            self.button_pressed = not self.button_pressed
        self.pressed.emit()

    def is_pressed(self) -> bool:
        return self.button_pressed if self.toggle_mode else bool(self._held_by_)

    def set_pressed_no_signal(self, pressed: bool) -> None:
        self._button_pressed_ = bool(pressed)
        self._restyle_()

    def set_disabled(self, disabled: bool) -> None:
        """For connections, which call methods."""
        self.disabled = disabled

    def get_minimum_size(self) -> Vec2:
        look = self._look_
        width, height = self._text_size_()
        for icon in self._icons_():
            if icon is not None:
                width += icon.width + (look["h_separation"] if width else 0)
                height = max(height, icon.height)
        margins = [look[style].get_minimum_size() for style in _STYLES]
        return Vec2(width + max(x for x, _ in margins), height + max(y for _, y in margins))

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        for name in ("button_pressed", "button_group", "setting"):
            if getattr(self, name) and not self.toggle_mode:
                yield f'{name} needs "toggle_mode": true'
        if self.shortcut:
            actions = Bindings(current_project().settings.input).actions
            if self.shortcut not in actions:
                hint = suggest(self.shortcut, actions)
                yield f'shortcut: there is no action "{self.shortcut}"{hint}'

    def _enter_(self) -> None:
        self._join_group_()
        self._offer_shortcut_()

    def _exit_(self) -> None:
        self._get_gui_().shortcuts.pop(self, None)
        if self.button_group is not None:
            self.button_group._members_.discard(self)

    def _offer_shortcut_(self) -> None:
        if self._tree_ is not None and self.shortcut:
            self.input.get_action_strength(self.shortcut)  # refuses an unknown action
            self._get_gui_().shortcuts[self] = None

    def _join_group_(self) -> None:
        if self._tree_ is not None and self.button_group is not None:
            self.button_group._members_.add(self)
            self._unpress_others_()

    def _unpress_others_(self) -> None:
        if self.button_pressed and self.button_group is not None:
            for other in self.button_group.get_buttons():
                if other is not self and other._tree_ is self._tree_:
                    other.button_pressed = False

    def _toggled_(self) -> None:
        self._restyle_()
        self._unpress_others_()
        self.toggled.emit(self.button_pressed)

    def _held_value_(self) -> bool:
        return self.button_pressed

    def _hold_value_(self, value: bool) -> None:
        self.set_pressed_no_signal(value)

    def _value_signal_(self) -> tuple[BoundSignal, bool]:
        return self.toggled, self.button_pressed

    # Input

    def _is_enabled_(self) -> bool:
        return not self.disabled

    def _hold_(self, action: str) -> None:
        if not (self._held_by_ or self.disabled):
            self._held_by_ = action
            self._restyle_()
            self.button_down.emit()
            if self.action_mode is ActionMode.BUTTON_PRESS:
                self.press()

    def _let_go_(self, action: str, acts: bool) -> None:
        if self._held_by_ == action:
            self._held_by_ = ""
            self._restyle_()
            if acts and self.action_mode is ActionMode.BUTTON_RELEASE:
                self.press()
            self.button_up.emit()

    def _on_action_(self, event: InputEvent) -> bool:
        if event.action != "ui_accept":
            return False
        if event.is_pressed():
            self._hold_(event.action)
        else:
            self._let_go_(event.action, acts=True)
        return True

    def _on_press_(self, point: Vec2) -> bool:
        self._hold_("click")
        return True

    def _on_release_(self, over: bool) -> None:
        self._let_go_("click", over)

    def _on_focus_(self, gained: bool) -> None:
        self._let_go_("ui_accept", acts=False)

    def _on_paused_tick_(self) -> None:
        self._let_go_("ui_accept", acts=False)

    # Drawing

    def _text_size_(self) -> Vec2:
        lines = lines_of(self.shown_text)
        return Pen.of(self._look_).measure(lines) if lines or not self.icon else Vec2.ZERO

    def _icons_(self) -> tuple[Texture2D | None, ...]:
        """Those left of the text, and last the one on its right."""
        return self.icon, None

    def _state_(self) -> str:
        if self.disabled:
            return "disabled"
        is_held = self._held_by_ == "ui_accept" or (self._held_by_ and self._hovered_)
        if is_held or (self.toggle_mode and self.button_pressed):
            return "hover_pressed" if self._hovered_ and not is_held else "pressed"
        return "hover" if self._hovered_ else "normal"

    def _text_color_(self) -> Color:
        look, state = self._look_, self._state_().removeprefix("hover_")
        name = "font_color" if state == "normal" else f"font_{state}_color"
        if self.has_focus() and (state == "hover" or look[name] == look["font_color"]):
            name = "font_focus_color"
        color: Color = look[name]
        return color

    def _icon_color_(self) -> Color:
        color: Color = self._look_["icon_disabled_color" if self.disabled else "icon_normal_color"]
        return color

    def _quads_(self) -> Sequence[Quad]:
        box, look, tint = self._box_(), self._look_, self._icon_color_()
        style, lines = look[self._state_()], lines_of(self.shown_text)
        quads: list[Quad] = [] if self.flat else style._quads_(box)
        inside = self._inside_(self._state_())
        *left_icons, right_icon = self._icons_()
        for icon in filter(None, left_icons):
            is_alone = not lines and self.alignment is HorizontalAlignment.CENTER and not right_icon
            x = inside.x + ((inside.width - icon.width) // 2 if is_alone else 0)
            quads.append(icon_quad(icon, x, inside, tint))
            inside = inside.grow_individual(-icon.width - look["h_separation"], 0, 0, 0)
        if right_icon is not None:
            quads.append(icon_quad(right_icon, inside.end.x - right_icon.width, inside, tint))
            inside = inside.grow_individual(0, 0, -right_icon.width - look["h_separation"], 0)
        quads += Pen.of(look).quads(lines, inside, self._text_color_(), self.alignment)
        return quads + self._focus_ring_()


class CheckBox(Button):
    """A box that is ticked or not. In a `button_group` it is a round radio button."""

    toggle_mode = True
    alignment = HorizontalAlignment.LEFT

    def _icons_(self) -> tuple[Texture2D | None, ...]:
        name = "checked" if self.button_pressed else "unchecked"
        return self._look_[f"radio_{name}" if self.button_group else name], self.icon, None


class CheckButton(Button):
    """A switch that is on or off, to the right of its text."""

    toggle_mode = True
    alignment = HorizontalAlignment.LEFT

    def _icons_(self) -> tuple[Texture2D | None, ...]:
        return self.icon, self._look_["checked" if self.button_pressed else "unchecked"]
