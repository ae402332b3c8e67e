"""Controls that place their children."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Annotated, ClassVar, cast

from framework.core.bounds import Limit
from framework.core.properties import Choice, watched
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.quads import Quad
from framework.ui.anchors import Sides
from framework.ui.control import Control, MouseFilter
from framework.ui.placed import Placed

Track = tuple[float, float]  # a row or column: its least length, and its share of any more


class BoxAlignment(Choice):
    """Where a box's children gather when none of them expands."""

    BEGIN = 0
    CENTER = 1
    END = 2


class Container(Control):
    """Lays its children over each other. A script overrides `sort_children` to do otherwise."""

    _is_container_ = True

    def sort_children(self) -> None:
        """Called when the children need places. Give each its own with `fit_child_in_rect`."""
        inside = self._margins_().inside(self._size_)
        for child in self.get_sorted_children():
            self.fit_child_in_rect(child, inside)

    def get_sorted_children(self) -> list[Control]:
        """The children that get a place: the visible controls."""
        layout = self._layout_
        return [
            child
            for child in self._children_
            if isinstance(child, Control) and child.visible and child._layout_ is layout
        ]

    def fit_child_in_rect(self, child: Control, rect: Sequence[float]) -> None:
        """Put a child in some room, as its size flags say."""
        x, width = child.size_flags_horizontal.fit(rect[0], rect[2], child._minimum_[0])
        y, height = child.size_flags_vertical.fit(rect[1], rect[3], child._minimum_[1])
        child._take_(x, y, width, height)

    def queue_sort(self) -> None:
        self.update_minimum_size()
        self._replace_()

    def get_minimum_size(self) -> Vec2:
        return largest(map(least, self.get_sorted_children())) + self._margins_().total

    def _margins_(self) -> Sides:
        return Sides()

    def _arrange_(self) -> None:
        self.sort_children()


class MarginContainer(Container):
    """Keeps a margin around its children."""

    # Pixels: one number, or [left, top, right, bottom]. Or else the theme's `margin_left` and kin.
    margin: Sides | None = watched(None, "queue_sort")

    def _margins_(self) -> Sides:
        return self.margin or Sides(*(self._look_[f"margin_{side}"] for side in Sides._fields))


class PanelContainer(Container):
    """Draws the theme's `panel` around its children."""

    mouse_filter = MouseFilter.STOP

    def _margins_(self) -> Sides:
        return self._style_("panel").get_margins()

    def _quads_(self) -> Sequence[Quad]:
        return self._style_("panel")._quads_(self._box_())


class CenterContainer(Container):
    """Keeps its children in its middle, at their minimum size."""

    def sort_children(self) -> None:
        for child in self.get_sorted_children():
            corner = ((self._size_ - child._minimum_) / 2).floor()
            self.fit_child_in_rect(child, Rect2(corner, child._minimum_))


class BoxContainer(Container):
    """The base of `HBoxContainer` and `VBoxContainer`."""

    ALIGNMENT_BEGIN, ALIGNMENT_CENTER, ALIGNMENT_END = BoxAlignment

    alignment: BoxAlignment = watched(BoxAlignment.BEGIN, "queue_sort")  # if no child expands
    separation: float | None = watched(None, "queue_sort")  # pixels; or else the theme's

    _axis_: ClassVar[int] = 0
    _rooms_: Mapping[Placed, Sequence[float]] = MappingProxyType({})  # as last given out

    def get_minimum_size(self) -> Vec2:
        sizes, axis = [least(child) for child in self.get_sorted_children()], self._axis_
        along = _length([size[axis] for size in sizes], self._gap_())
        across = max([size[1 - axis] for size in sizes], default=0.0)
        return Vec2(across, along) if axis else Vec2(along, across)

    def sort_children(self) -> None:
        children, axis, gap = self.get_sorted_children(), self._axis_, self._gap_()
        lengths = _share([_track(child, axis) for child in children], self._size_[axis], gap)
        start = (self._size_[axis] - _length(lengths, gap)) * self.alignment.value // 2
        width, height = self._size_
        self._rooms_ = rooms = {}
        for child, length in zip(children, lengths, strict=True):
            rooms[child] = room = (
                (0.0, start, width, length) if axis else (start, 0.0, length, height)
            )
            self.fit_child_in_rect(child, room)
            start += length + gap

    def _child_measured_(self, child: Placed, old: Vec2) -> None:
        """A row that gets wider or narrower moves no other, unless it is or was the widest."""
        along, across, new = self._axis_, 1 - self._axis_, child._minimum_
        is_alone = (
            new[along] == old[along] and max(new[across], old[across]) < self._minimum_[across]
        )
        is_plain = type(self) in (HBoxContainer, VBoxContainer)  # a script's may sort otherwise
        if is_alone and is_plain and child in self._rooms_ and self._is_settled_():
            self.fit_child_in_rect(cast(Control, child), self._rooms_[child])
        else:
            self.queue_sort()

    def _is_settled_(self) -> bool:
        return self._layout_ is not None and self not in self._layout_.unplaced

    def _gap_(self) -> float:
        return float(self._look_["separation"] if self.separation is None else self.separation)


class HBoxContainer(BoxContainer):
    """Puts its children in a row."""


class VBoxContainer(BoxContainer):
    """Puts its children in a column."""

    _axis_ = 1


class GridContainer(Container):
    """Puts its children in rows of `columns`. A column expands if any child in it does."""

    columns: Annotated[int, Limit(ge=1)] = watched(1, "queue_sort")  # children in each row

    def get_minimum_size(self) -> Vec2:
        lines = zip(self._tracks_(), self._gaps_(), strict=True)
        return Vec2(*(_length([length for length, _ in tracks], gap) for tracks, gap in lines))

    def sort_children(self) -> None:
        gaps = self._gaps_()
        widths, heights = map(_share, self._tracks_(), self._size_, gaps)
        x = y = 0.0
        for index, child in enumerate(self.get_sorted_children()):
            row, column = divmod(index, self.columns)
            if row and not column:
                x, y = 0.0, y + heights[row - 1] + gaps[1]
            self.fit_child_in_rect(child, (x, y, widths[column], heights[row]))
            x += widths[column] + gaps[0]

    def _gaps_(self) -> tuple[float, float]:
        return self._look_["h_separation"], self._look_["v_separation"]

    def _tracks_(self) -> tuple[list[Track], list[Track]]:
        children, count = self.get_sorted_children(), self.columns
        columns = [children[first::count] for first in range(min(count, len(children)))]
        rows = [children[first : first + count] for first in range(0, len(children), count)]
        return [_widest(each, 0) for each in columns], [_widest(each, 1) for each in rows]


def least(child: Control) -> Vec2:
    """A child's minimum size. In a tree, layout has measured it before its parent."""
    return child._minimum_ if child._layout_ is not None else child.get_combined_minimum_size()


def largest(sizes: Iterable[Vec2]) -> Vec2:
    return Vec2(*map(max, zip(Vec2.ZERO, *sizes, strict=True)))


def _length(lengths: list[float], gap: float) -> float:
    return max(sum(lengths) + gap * (len(lengths) - 1), 0.0) if lengths else 0.0


def _track(child: Control, axis: int) -> Track:
    flags = child.size_flags_vertical if axis else child.size_flags_horizontal
    return least(child)[axis], child.size_flags_stretch_ratio if flags.expands else 0.0


def _widest(children: list[Control], axis: int) -> Track:
    lengths, shares = zip(*(_track(child, axis) for child in children), strict=True)
    return max(lengths), float(any(shares))


def _share(tracks: list[Track], room: float, gap: float) -> list[float]:
    """Lengths that fill the room in whole pixels. A track whose share is too small drops out."""
    lengths = [length for length, _ in tracks]
    sharing = [index for index, (_, share) in enumerate(tracks) if share > 0]
    room -= gap * (len(tracks) - 1) + sum(lengths) - sum(lengths[index] for index in sharing)
    shares = sum(tracks[index][1] for index in sharing)
    sharing.sort(key=lambda index: tracks[index][0] / tracks[index][1])
    while sharing and lengths[sharing[-1]] * shares > room * tracks[sharing[-1]][1]:
        length, share = tracks[sharing.pop()]
        room, shares = room - length, shares - share
    for index in sorted(sharing):
        share = tracks[index][1]
        lengths[index] = max((room * share / max(shares, share) + 1e-9) // 1, lengths[index])
        room, shares = room - lengths[index], shares - share
    return lengths
