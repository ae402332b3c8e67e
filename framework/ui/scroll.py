"""`ScrollContainer`, and the scroll bar that it shares with `ItemList`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from framework.core.properties import Choice, export, watched
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.quads import Quad
from framework.input.events import InputEvent
from framework.ui.anchors import Sides
from framework.ui.cells import least
from framework.ui.containers import Container, largest
from framework.ui.control import Control
from framework.ui.theme import Items

_SHORTEST_GRABBER = 8  # pixels
_LINE = 16  # pixels for a notch of the wheel or a key


class ScrollMode(Choice):
    """Whether a `ScrollContainer` scrolls along an axis, and shows a bar."""

    DISABLED = 0
    AUTO = 1
    SHOW_ALWAYS = 2
    SHOW_NEVER = 3


class Scrolling:
    """How far something is scrolled along one axis, and the bar that shows it."""

    def __init__(self, axis: int) -> None:
        self.axis = axis
        self.offset = 0.0
        self.page = self.total = 0.0  # how much is in sight, and how much there is
        self.track: Rect2 | None = None  # where the bar is, if it shows
        self.grip: float | None = None  # where along the grabber the pointer holds it

    def go_to(self, offset: float) -> bool:
        """Whether that moved it."""
        old, self.offset = self.offset, max(min(offset, self.total - self.page), 0.0) // 1
        return self.offset != old

    def reveal(self, start: float, length: float) -> bool:
        """Move as little as brings a stretch into sight; of a long one, its start."""
        return self.go_to(min(max(self.offset, start + length - self.page), start))

    def press(self, point: Vec2) -> bool:
        if self.track is None or not self.track.grow(1).has_point(point):
            return False
        start, length = self._grabber(self.track)
        along = point[self.axis] - start
        self.grip = along if 0 <= along < length else length / 2
        self.drag(point)
        return True

    def drag(self, point: Vec2) -> None:
        if self.track is not None and self.grip is not None:
            travel = self.track.size[self.axis] - self._grabber(self.track)[1]
            moved = point[self.axis] - self.grip - self.track[self.axis]
            self.go_to(round(moved / max(travel, 1) * (self.total - self.page)))

    def quads(self, look: Items) -> list[Quad]:
        if self.track is None:
            return []
        grabber = list(self.track)
        grabber[self.axis :: 2] = self._grabber(self.track)
        style = look["grabber" if self.grip is None else "grabber_pressed"]
        return [*look["scroll"]._quads_(self.track), *style._quads_(Rect2(*grabber))]

    def _grabber(self, track: Rect2) -> tuple[float, float]:
        room = track.size[self.axis]
        length = min(max(room * self.page // max(self.total, 1), _SHORTEST_GRABBER), room)
        share = self.offset / max(self.total - self.page, 1)
        return track[self.axis] + round((room - length) * share), length


def bar_room(look: Items) -> float:
    return float(look["scrollbar_width"] + look["scrollbar_separation"])


class ScrollContainer(Container):
    """Shows a part of a child that is too big for it. Give it a size, or have it expand."""

    horizontal_scroll_mode: ScrollMode = watched(ScrollMode.AUTO, "queue_sort")  # across
    vertical_scroll_mode: ScrollMode = watched(ScrollMode.AUTO, "queue_sort")  # up and down
    follow_focus: bool = True  # scrolls to a descendant that gets the focus

    clip_contents = True

    @cached_property
    def _scrolling_(self) -> tuple[Scrolling, Scrolling]:
        return Scrolling(0), Scrolling(1)

    @property
    @export(0.0)
    def scroll_horizontal(self) -> float:
        """Pixels that are out of sight on the left."""
        self._flush_()
        return self._scrolling_[0].offset

    @scroll_horizontal.setter
    def scroll_horizontal(self, offset: float) -> None:
        self._scrolling_[0].offset = offset  # layout keeps it in range
        self._replace_()

    @property
    @export(0.0)
    def scroll_vertical(self) -> float:
        """Pixels that are out of sight above."""
        self._flush_()
        return self._scrolling_[1].offset

    @scroll_vertical.setter
    def scroll_vertical(self, offset: float) -> None:
        self._scrolling_[1].offset = offset
        self._replace_()

    def ensure_control_visible(self, control: Control) -> None:
        """Scroll to a descendant."""
        if not self.is_ancestor_of(control):
            raise ValueError(f"{control!r} is not inside {self!r}")
        rect, margins = control.get_global_rect(), self._margins_()
        if self.global_transform.determinant():
            rect = self.global_transform.affine_inverse().xform_rect(rect)
            for axis, each in enumerate(self._scrolling_):
                each.reveal(round(rect[axis] - margins[axis] + each.offset), rect.size[axis])
            self._replace_()

    def get_minimum_size(self) -> Vec2:
        content, modes = self._content_(), self._modes_()
        size = [content[axis] if modes[axis] is ScrollMode.DISABLED else 0.0 for axis in (0, 1)]
        for axis in (0, 1):
            if modes[axis] in (ScrollMode.AUTO, ScrollMode.SHOW_ALWAYS):
                size[1 - axis] += bar_room(self._look_)
        return size + self._margins_().total

    def sort_children(self) -> None:
        margins, content, modes = self._margins_(), self._content_(), self._modes_()
        inside, thick = margins.inside(self._size_), self._look_["scrollbar_width"]
        page, barred = inside.size, [False, False]
        for _ in range(2):  # one bar takes room, which may call for the other
            barred = [
                mode is ScrollMode.SHOW_ALWAYS or (mode is ScrollMode.AUTO and need > room)
                for mode, need, room in zip(modes, content, page, strict=True)
            ]
            page = (inside.size - Vec2(*barred[::-1]) * bar_room(self._look_)).maxf(0.0)
        tracks = (
            Rect2(inside.x, inside.end.y - thick, page.x, thick),
            Rect2(inside.end.x - thick, inside.y, thick, page.y),
        )
        for axis, each in enumerate(self._scrolling_):
            each.page, each.total = page[axis], content[axis]
            each.track = tracks[axis] if barred[axis] else None
            each.go_to(each.offset)
        corner = inside.position - [each.offset for each in self._scrolling_]
        window = Rect2(inside.position, page).grow_individual(*margins)  # room for focus rings
        for child in self.get_sorted_children():
            self.fit_child_in_rect(child, Rect2(corner, page.max(child._minimum_)))
            child._show_only_(Rect2(window.position - child._corner_(), window.size))
        self._restyle_()

    def _modes_(self) -> tuple[ScrollMode, ScrollMode]:
        return self.horizontal_scroll_mode, self.vertical_scroll_mode

    def _content_(self) -> Vec2:
        return largest(map(least, self.get_sorted_children()))

    def _margins_(self) -> Sides:
        return self._style_("panel").get_margins()

    def _scroll_by_(self, axis: int, pixels: float) -> bool:
        self._replace_()
        return self._scrolling_[axis].go_to(self._scrolling_[axis].offset + pixels)

    def _on_focus_below_(self, control: Control) -> None:
        if self.follow_focus and control is not self:
            self.ensure_control_visible(control)

    def _on_action_(self, event: InputEvent) -> bool:
        """With a `focus_mode` of its own, the keys scroll it, as a long text needs."""
        page = self._scrolling_[1].page
        moves = {"ui_left": (0, -_LINE), "ui_right": (0, _LINE), "ui_page_up": (1, -page)}
        moves |= {"ui_up": (1, -_LINE), "ui_down": (1, _LINE), "ui_page_down": (1, page)}
        return (
            event.is_pressed() and event.action in moves and self._scroll_by_(*moves[event.action])
        )

    def _on_wheel_(self, steps: int) -> bool:
        down, is_shifted = self._scrolling_[1], self._get_gui_().shift
        return self._scroll_by_(int(down.total > down.page and not is_shifted), steps * _LINE)

    def _on_press_(self, point: Vec2) -> bool:
        self._replace_()
        return any(each.press(point) for each in self._scrolling_)

    def _on_drag_(self, point: Vec2) -> None:
        self._replace_()
        for each in self._scrolling_:
            each.drag(point)

    def _on_release_(self, over: bool) -> None:
        self._restyle_()
        for each in self._scrolling_:
            each.grip = None

    def _quads_(self) -> Sequence[Quad]:
        look, box = self._look_, self._box_()
        bars = [quad for each in self._scrolling_ for quad in each.quads(look)]
        return [*look["panel"]._quads_(box), *bars, *self._focus_ring_()]
