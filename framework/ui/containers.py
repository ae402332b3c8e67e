"""Controls that place their children."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar

from framework.core.bounds import Limit
from framework.core.properties import Choice, watched
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.quads import Quad
from framework.ui.anchors import Sides
from framework.ui.cells import Cells, least, share_out, total_length
from framework.ui.control import Control, MouseFilter
from framework.ui.placed import Placed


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
        self._children_changed_()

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


class _CellContainer(Container):
    """Puts its children in rows and columns, and places again only those that a change moves."""

    _known_cells_: Cells | None = None

    def fit_child_in_rect(self, child: Control, rect: Sequence[float]) -> None:
        self._child_strayed_(child)
        super().fit_child_in_rect(child, rect)

    def _cells_(self) -> Cells:
        if (cells := self._known_cells_) is None or cells.changed:
            cells, cls = Cells(self.get_sorted_children(), cells), type(self)
            if (  # a script's own methods may answer otherwise each time
                self._layout_ is not None
                and cls.get_sorted_children is Container.get_sorted_children
                and cls.fit_child_in_rect is _CellContainer.fit_child_in_rect
            ):
                self._known_cells_ = cells
        return cells

    def _fit_cells_(self, cells: Cells, columns_kept: int, rows_kept: int) -> None:
        unplaced = {} if self._layout_ is None else self._layout_.unplaced
        children = cells.to_fit(columns_kept, rows_kept, unplaced)
        cells.unfitted.update(children)  # which they stay, should a child's script raise
        for child in children:
            self.fit_child_in_rect(child, cells.room_of(child))
        cells.unfitted.difference_update(children)

    def _children_changed_(self) -> None:
        self._known_cells_ = None
        super()._children_changed_()

    def _child_changed_(self, child: Placed) -> None:
        if self._known_cells_ is not None:
            self._known_cells_.changed.add(child)
        super()._children_changed_()

    def _child_entered_(self, child: Placed) -> None:
        cells, is_last = self._known_cells_, child is self._children_[-1]
        if cells and not cells.changed and is_last and isinstance(child, Control) and child.visible:
            cells.append(child)
            super()._children_changed_()
        else:
            self._child_changed_(child)

    def _child_measured_(self, child: Placed) -> None:
        if self._known_cells_ is not None:
            self._known_cells_.measured(child)
        super()._children_changed_()

    def _child_strayed_(self, child: Placed) -> None:
        if self._known_cells_ is not None:
            self._known_cells_.unfitted.add(child)

    def _exit_(self) -> None:
        self._known_cells_ = None


class BoxContainer(_CellContainer):
    """The base of `HBoxContainer` and `VBoxContainer`."""

    ALIGNMENT_BEGIN, ALIGNMENT_CENTER, ALIGNMENT_END = BoxAlignment

    alignment: BoxAlignment = watched(BoxAlignment.BEGIN, "queue_sort")  # if no child expands
    separation: float | None = watched(None, "queue_sort")  # pixels; or else the theme's

    _axis_: ClassVar[int] = 0

    def get_minimum_size(self) -> Vec2:
        sizes, axis = self._cells_().least, self._axis_
        along = total_length(sizes[axis], self._gap_())
        across = max(sizes[1 - axis], default=0.0)
        return Vec2(across, along) if axis else Vec2(along, across)

    def sort_children(self) -> None:
        cells, size, axis, gap = self._cells_(), self._size_, self._axis_, self._gap_()
        lengths = share_out(cells.least[axis], cells.shares[axis], size[axis], gap)
        start = (size[axis] - total_length(lengths, gap)) * self.alignment.value // 2
        along = cells.tracks[axis].lay(lengths, start, gap)
        across = cells.tracks[1 - axis].lay([size[1 - axis]])
        self._fit_cells_(cells, *((across, along) if axis else (along, across)))

    def _gap_(self) -> float:
        return float(self._look_["separation"] if self.separation is None else self.separation)


class HBoxContainer(BoxContainer):
    """Puts its children in a row."""


class VBoxContainer(BoxContainer):
    """Puts its children in a column."""

    _axis_ = 1


class GridContainer(_CellContainer):
    """Puts its children in rows of `columns`. A column expands if any child in it does."""

    columns: Annotated[int, Limit(ge=1)] = watched(1, "queue_sort")  # children in each row

    def get_minimum_size(self) -> Vec2:
        lengths = self._widest_(self._cells_().least)
        return Vec2(*map(total_length, lengths, self._gaps_()))

    def sort_children(self) -> None:
        cells, gaps = self._cells_(), self._gaps_()
        lengths, shares = self._widest_(cells.least), self._widest_(cells.shares)
        kept = []
        for axis, tracks in enumerate(cells.tracks):
            equal_shares = [float(share > 0) for share in shares[axis]]
            given = share_out(lengths[axis], equal_shares, self._size_[axis], gaps[axis])
            kept.append(tracks.lay(given, 0.0, gaps[axis]))
        self._fit_cells_(cells, *kept)

    def _gaps_(self) -> tuple[float, float]:
        return self._look_["h_separation"], self._look_["v_separation"]

    def _widest_(self, numbers: Sequence[list[float]]) -> tuple[list[float], list[float]]:
        """Given the children's numbers for each axis, the greatest in each column and row."""
        (across, down), count = numbers, self.columns
        columns = [max(across[first::count]) for first in range(min(count, len(across)))]
        return columns, [max(down[first : first + count]) for first in range(0, len(down), count)]


def largest(sizes: Iterable[Vec2]) -> Vec2:
    return Vec2(*map(max, zip(Vec2.ZERO, *sizes, strict=True)))
