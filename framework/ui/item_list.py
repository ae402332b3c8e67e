"""`ItemList`, a scrolling list that only ever draws the rows in sight."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property

from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.signal import Signal
from framework.core.vector import Pair, Vec2
from framework.graphics.quads import Quad, cut
from framework.input.events import InputEvent
from framework.ui.control import FocusMode, MouseFilter
from framework.ui.items import ItemHolder
from framework.ui.painting import whole
from framework.ui.scroll import Scrolling, bar_room
from framework.ui.text import Pen, lines_of

_DOUBLE_CLICK = 0.4  # seconds
_WHEEL_ROWS = 3


class ItemList(ItemHolder):
    """Rows of text and icons to pick from. Give it a size, or have it expand."""

    item_activated = Signal(int)  # `ui_accept` or a double click on the item with this index

    fixed_icon_size: Vec2 = watched(Vec2(8.0, 8.0), "_refresh_")  # every icon is drawn this big

    focus_mode = FocusMode.ALL
    mouse_filter = MouseFilter.STOP

    _reported_ = ("scroll_vertical",)
    _pointer_ = Vec2.ZERO
    _last_click_ = (-1, 0)  # its item and its tick

    @property
    def scroll_vertical(self) -> float:
        """Pixels that are out of sight above."""
        return self._bar_().offset

    @scroll_vertical.setter
    def scroll_vertical(self, offset: float) -> None:
        self._bar_().go_to(offset)
        self._restyle_()

    def is_selected(self, index: int) -> bool:
        return index == self.selected >= 0

    def get_selected_items(self) -> list[int]:
        return [self.selected] if self.selected >= 0 else []

    def deselect_all(self) -> None:
        self.selected = -1

    def ensure_current_is_visible(self) -> None:
        if self.selected >= 0:
            self._bar_().reveal(self.selected * self._pitch_(), self._pitch_())
            self._restyle_()

    def get_item_rect(self, index: int) -> Rect2:
        """Where an item is now, in the list's own space."""
        rows, pitch = self._rows_(), self._pitch_()
        return Rect2(rows.x, rows.y + index * pitch - self.scroll_vertical, rows.width, pitch)

    def get_item_at_position(self, point: Pair) -> int:
        """The index of the item at a point in the list's own space, or -1."""
        rows = self._rows_()
        index = int((point[1] - rows.y + self.scroll_vertical) // self._pitch_())
        return index if rows.has_point(point) and index < len(self._items_) else -1

    def get_minimum_size(self) -> Vec2:
        one_row = Vec2(4 * self._look_["font_size"] + bar_room(self._look_), self._pitch_())
        return one_row + self._style_("panel").get_minimum_size()

    def _ready_(self) -> None:
        if self.selected >= 0:
            self.ensure_current_is_visible()

    @cached_property
    def _scrolling_(self) -> Scrolling:
        return Scrolling(1)

    def _pitch_(self) -> float:
        height = max(Pen.of(self._look_).height, self.fixed_icon_size.y)
        return float(max(height + self._look_["v_separation"], 1))

    def _bar_(self) -> Scrolling:
        """The scrolling, brought up to date with the size and the items."""
        bar, thick = self._scrolling_, self._look_["scrollbar_width"]
        inside = self._inside_("panel")
        bar.page, bar.total = inside.height, len(self._items_) * self._pitch_()
        track = Rect2(inside.end.x - thick, inside.y, thick, inside.height)
        bar.track = track if bar.total > bar.page else None
        bar.go_to(bar.offset)
        return bar

    def _rows_(self) -> Rect2:
        taken = bar_room(self._look_) if self._bar_().track else 0
        return self._inside_("panel").grow_individual(0, 0, -taken, 0)

    def _items_changed_(self) -> None:
        super()._items_changed_()
        if self._tree_ is not None and not self._items_:
            self._scrolling_.offset = 0.0

    def _choose_(self, index: int) -> None:
        self._bar_().reveal(index * self._pitch_(), self._pitch_())
        self._restyle_()
        super()._choose_(index)

    def _on_action_(self, event: InputEvent) -> bool:
        if not event.is_pressed():
            return False
        at, last = self.selected, len(self._items_) - 1
        if event.action == "ui_accept":
            if at >= 0 and not self.is_item_disabled(at):
                self.item_activated.emit(at)
            return True
        page = max(int(self._bar_().page // self._pitch_()), 1)
        candidates = {
            "ui_up": range(at - 1, -1, -1),
            "ui_down": range(at + 1, last + 1),
            "ui_page_up": range(max(at - page, 0), at + 1),
            "ui_page_down": range(min(at + page, last), max(at - 1, -1), -1),
            "ui_home": range(last + 1),
            "ui_end": range(last, -1, -1),
        }
        if (index := self._first_enabled_(candidates.get(event.action, ()))) is not None:
            self._choose_(index)
        # Past either end the focus moves on, though not for a key that is merely still held.
        return index is not None or (event.echo and event.action in candidates)

    def _on_press_(self, point: Vec2) -> bool:
        self._restyle_()
        index, tree = self.get_item_at_position(point), self.get_tree()
        if self._bar_().press(point) or index < 0 or self.is_item_disabled(index):
            return True
        before, then = self._last_click_
        if index == before and tree.tick - then <= _DOUBLE_CLICK * tree.tick_rate:
            self._last_click_ = -1, 0
            self.item_activated.emit(index)
        else:
            self._last_click_ = index, tree.tick
            self._choose_(index)
        return True

    def _on_drag_(self, point: Vec2) -> None:
        self._bar_().drag(point)
        self._restyle_()

    def _on_release_(self, over: bool) -> None:
        self._scrolling_.grip = None
        self._restyle_()

    def _on_hover_(self, point: Vec2) -> None:
        if self.get_item_at_position(point) != self.get_item_at_position(self._pointer_):
            self._restyle_()
        self._pointer_ = point

    def _on_wheel_(self, steps: int) -> bool:
        self._restyle_()
        return self._bar_().go_to(self.scroll_vertical + steps * _WHEEL_ROWS * self._pitch_())

    def _quads_(self) -> Sequence[Quad]:
        look, bar, pitch = self._look_, self._bar_(), self._pitch_()
        hovered = self.get_item_at_position(self._pointer_) if self._hovered_ else -1
        end = min(math.ceil((bar.offset + bar.page) / pitch), len(self._items_))
        rows = [
            quad
            for index in range(int(bar.offset // pitch), end)
            for quad in self._row_quads_(index, index == hovered)
        ]
        panel = look["panel"]._quads_(self._box_())
        return [*panel, *cut(rows, self._rows_()), *bar.quads(look), *self._focus_ring_()]

    def _row_quads_(self, index: int, is_hovered: bool) -> list[Quad]:
        look, item, row = self._look_, self._items_[index], self.get_item_rect(index)
        state = "selected" if index == self.selected else "hovered" if is_hovered else ""
        state = "disabled" if item.disabled else state
        style = "selected_focus" if state == "selected" and self.has_focus() else state
        quads: list[Quad] = look[style]._quads_(row) if style in look else []
        gap, pen = look["h_separation"], Pen.of(look)
        row = row.grow_individual(-gap, 0, -gap, 0)
        if item.icon is not None:
            width, height = self.fixed_icon_size
            place = row.x, row.y + (row.height - height) // 2, width, height
            quads.append(Quad(item.icon, place, whole(item.icon)))
            row = row.grow_individual(-width - gap, 0, 0, 0)
        line = pen.shortened(" ".join(lines_of(self._shown_(item.text))), row.width)
        return quads + pen.quads(
            [line], row, look[f"font_{state}_color" if state else "font_color"]
        )
