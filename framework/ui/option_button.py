"""`OptionButton`, a choice that is made with left and right."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from framework.core.properties import watched
from framework.core.signal import BoundSignal
from framework.core.vector import Vec2
from framework.graphics.font import HorizontalAlignment
from framework.graphics.quads import Quad, flipped
from framework.input.events import InputEvent
from framework.ui.control import FocusMode, MouseFilter
from framework.ui.items import ItemHolder
from framework.ui.languages import own_name
from framework.ui.painting import icon_quad, whole
from framework.ui.setting import SettingControl
from framework.ui.text import Pen
from framework.ui.translation import LOCALE, SOURCE_LOCALE, TranslationServer, standardize_locale

_STEPS = {"ui_left": -1, "ui_right": 1, "ui_accept": 1}


class OptionButton(ItemHolder, SettingControl):
    """Shows one of its `items` between two arrows, which step through them."""

    disabled: bool = watched(False, "_restyle_")  # dims it, and the focus passes it by
    wrap: bool = watched(True, "_restyle_")  # whether the first item follows the last
    setting_values: list[str] = []  # what `setting` holds for each item; or else the item's text

    focus_mode = FocusMode.ALL
    mouse_filter = MouseFilter.STOP

    _reported_ = ("shown_text",)
    _sort_ = "choice"

    @property
    def shown_text(self) -> str:
        """The selected item's text, in the tree's language."""
        return self._shown_(self.get_item_text(self.selected)) if self.selected >= 0 else ""

    def get_minimum_size(self) -> Vec2:
        """Enough for the longest item, so that choosing moves nothing."""
        look, pen = self._look_, Pen.of(self._look_)
        icons = [item.icon for item in self._items_ if item.icon is not None]
        width = pen.measure([self._shown_(item.text) for item in self._items_]).x
        width += max((icon.width + look["h_separation"] for icon in icons), default=0)
        width += 2 * (look["arrow"].width + look["h_separation"])
        height = max(pen.height, look["arrow"].height, *(icon.height for icon in icons))
        return Vec2(width, height) + self._style_("normal").get_minimum_size()

    def _items_changed_(self) -> None:
        super()._items_changed_()
        if self._tree_ is not None and self._items_ and self.selected < 0:
            self.selected = 0
        if self._bound_to_ is not None:  # a script may add the saved choice only now
            self._take_up_()

    def _setting_problems_(self) -> Iterator[str]:
        yield from super()._setting_problems_()
        if self.setting_values and len(self.setting_values) != self.item_count:
            yield f"setting_values needs one value for each of the {self.item_count} items"
        for value in self._values_() if self.setting == LOCALE else ():
            try:
                standardize_locale(value)
            except ValueError as error:
                yield f'setting: {error}; list the locales in "setting_values"'

    def _bind_(self) -> None:
        if self.setting == LOCALE and self._tree_ is not None and not self._items_:
            loaded = TranslationServer.of(self).get_loaded_locales()
            self.setting_values = list(dict.fromkeys((SOURCE_LOCALE, *loaded)))
            self.auto_translate, self.items = False, list(map(own_name, self.setting_values))
        self._items_changed_()
        super()._bind_()

    def _values_(self) -> list[str]:
        return self.setting_values or self.items

    def _stored_(self) -> str:
        if self.setting == LOCALE:
            locale = TranslationServer.of(self).locale
            return next(
                (each for each in self._values_() if standardize_locale(each) == locale), ""
            )
        return str(super()._stored_())

    def _held_value_(self) -> str:
        return "".join(self._values_()[self.selected : self.selected + 1])

    def _hold_value_(self, value: str) -> None:
        values = self._values_()[: self.item_count]
        self.selected = next(
            (values.index(v) for v in (value, self._unset_) if v in values), self.selected
        )

    def _value_signal_(self) -> tuple[BoundSignal, int]:
        return self.item_selected, self.selected

    def _is_enabled_(self) -> bool:
        return not self.disabled

    def _following_(self, step: int) -> int | None:
        count = len(self._items_)
        places = (self.selected + step * far for far in range(1, count + (self.selected < 0)))
        return self._first_enabled_(at % count for at in places if self.wrap or 0 <= at < count)

    def _step_(self, step: int) -> None:
        if not self.disabled and (index := self._following_(step)) is not None:
            self._choose_(index)

    def _on_action_(self, event: InputEvent) -> bool:
        if event.action in _STEPS and event.is_pressed():
            self._step_(_STEPS[event.action])
        return event.action in _STEPS

    def _on_press_(self, point: Vec2) -> bool:
        self._step_(-1 if point.x < self._size_.x / 3 else 1)
        return True

    def _quads_(self) -> Sequence[Quad]:
        look, box = self._look_, self._box_()
        style = "disabled" if self.disabled else "hover" if self._hovered_ else "normal"
        state = "_disabled" if self.disabled else "_focus" if self.has_focus() else ""
        color, arrow, gap = look[f"font{state}_color"], look["arrow"], look["h_separation"]
        inside, quads = self._inside_(style), self._style_(style)._quads_(box)
        for step, x in ((-1, inside.x), (1, inside.end.x - arrow.width)):
            tint = look["font_disabled_color"] if self._following_(step) is None else color
            source = flipped(whole(arrow), step < 0, False)
            quads.append(icon_quad(arrow, x, inside, tint)._replace(source=source))
        inside = inside.grow_individual(-arrow.width - gap, 0, -arrow.width - gap, 0)
        if self.selected >= 0 and (icon := self.get_item_icon(self.selected)) is not None:
            quads.append(icon_quad(icon, inside.x, inside))
            inside = inside.grow_individual(-icon.width - gap, 0, 0, 0)
        quads += Pen.of(look).quads([self.shown_text], inside, color, HorizontalAlignment.CENTER)
        return quads + self._focus_ring_()
