"""`Placed`: the half of a control that has a box, by anchors or from a container."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Self

from framework.core.bounds import NotNegative
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.properties import declarations, export, watched
from framework.core.rect import Rect2
from framework.core.signal import Signal
from framework.core.transform import Transform2D
from framework.core.vector import Pair, Vec2
from framework.ui.anchors import Anchors, GrowDirection, Sides, SizeFlags, share_behind
from framework.ui.layout import Layout
from framework.ui.themed import Themed


def _one_side(whole: str, side: str) -> Any:
    """A property such as `anchor_left`, which is a part of `anchors`."""

    def read(self: Placed) -> float:
        return float(getattr(getattr(self, whole), side))

    def write(self: Placed, value: float) -> None:
        setattr(self, whole, tuple(getattr(self, whole)._replace(**{side: value})))

    return property(export(0.0)(read), write, doc=f"The {side} one of `{whole}`.")


class Placed(Themed):
    """The base of `Control`."""

    resized = Signal()  # after layout has given it a new size

    visible: bool = watched(True, "_visibility_changed_")  # a container skips a hidden child
    # Where each side is tied to the parent: a preset such as "full_rect", or four shares.
    anchors: Anchors = watched(Anchors(), "_replace_")
    # Pixels from each anchor to its side: [left, top, right, bottom].
    offsets: Sides = watched(Sides(), "_replace_")
    # Which way it widens to reach its minimum size. By default, away from its anchors.
    grow_horizontal: GrowDirection | None = watched(None, "_replace_")
    grow_vertical: GrowDirection | None = watched(None, "_replace_")  # the same, up and down
    # It is never smaller than this, nor than its contents need.
    custom_minimum_size: Vec2 = watched(Vec2.ZERO, "update_minimum_size")
    # How it uses the width that a container has for it.
    size_flags_horizontal: SizeFlags = watched(SizeFlags.FILL, "_tell_container_")
    size_flags_vertical: SizeFlags = watched(SizeFlags.FILL, "_tell_container_")  # and the height
    # Its share of a box container, among the children that expand.
    size_flags_stretch_ratio: NotNegative = watched(1.0, "_tell_container_")
    pivot_offset: Vec2 = watched(Vec2.ZERO, "_moved_")  # what it turns and scales about, in pixels
    pivot_offset_ratio: Vec2 = watched(Vec2.ZERO, "_moved_")  # more of that, as shares of its size
    clip_contents: bool = watched(False, "_update_clip_")  # cuts its branch off at its edges

    anchor_left, anchor_top, anchor_right, anchor_bottom = (
        _one_side("anchors", side) for side in Sides._fields
    )
    offset_left, offset_top, offset_right, offset_bottom = (
        _one_side("offsets", side) for side in Sides._fields
    )

    _is_container_: ClassVar[bool] = False
    _pollable_ = frozenset()
    _offsets_: Sides
    _pivot_offset_: Vec2
    _pivot_offset_ratio_: Vec2
    # Until it is laid out, the position and `_size_` are wishes. Then they join the offsets.
    _laid_out_ = False
    _size_ = Vec2.ZERO
    _room_ = Vec2.ZERO  # the size that the anchors were last shares of
    _minimum_ = Vec2.ZERO
    # With a pivot, `_x_` and `_y_` are where the top left has swung to, and this is the position.
    _unswung_: Vec2 | None = None
    _depth_ = 0  # how many controls are directly above it
    _extent_: tuple[float, float, float, float] | None = None  # see `picking`
    _leads_: dict[Any, None] | None = None  # see `picking`
    _window_: Rect2 | None = None  # the part that a scroll container shows

    # The box. Reading it brings the layout up to date.

    @property
    @export(Vec2.ZERO)
    def position(self) -> Vec2:
        """The top left, from the parent's. In a file, it counts from where the anchors are."""
        self._flush_()
        return self._corner_()

    @position.setter
    def position(self, position: Pair) -> None:
        (x, y), (old_x, old_y) = Vec2.coerce(position), self.position
        if (x, y) != (old_x, old_y):
            self._put_(x, y)
            if self._laid_out_:
                if (container := self._container_()) is not None:
                    container._child_strayed_(self)
                (left, top, right, bottom), across, down = self._offsets_, x - old_x, y - old_y
                self._offsets_ = Sides(left + across, top + down, right + across, bottom + down)

    if not TYPE_CHECKING:
        x = property(lambda self: self.position.x, lambda self, x: self.set_position((x, self.y)))
        y = property(lambda self: self.position.y, lambda self, y: self.set_position((self.x, y)))

    @property
    @export(Vec2.ZERO)
    def size(self) -> Vec2:
        """Width and height in pixels, and never less than the minimum size."""
        if self._layout_ is None:
            return self._size_.max(self.get_combined_minimum_size())
        self._layout_.flush()
        return self._size_

    @size.setter
    def size(self, size: Pair) -> None:
        if min(size := Vec2.coerce(size)) < 0:
            size = size.maxf(0.0)
        if self._laid_out_:
            self._tie_(Rect2(self.position, size))
        if self._layout_ is None or not self._laid_out_:
            self._size_ = size

    @property
    def global_position(self) -> Vec2:
        """Where the top left is, after turning and scaling."""
        return super().global_position

    @global_position.setter
    def global_position(self, position: Pair) -> None:
        local = self._parent_transform_().affine_inverse().xform(position)
        self.position = local + (self._corner_() - (self._x_, self._y_))

    def reparent(self, new_parent: Node, keep_global_transform: bool = True) -> None:
        place = self.global_position
        super().reparent(new_parent, keep_global_transform)
        if keep_global_transform and self._has_pivot_() and self._container_() is None:
            self.global_position = place

    def set_position(self, position: Pair) -> None:
        self.position = position

    def set_size(self, size: Pair) -> None:
        self.size = size

    def reset_size(self) -> None:
        """Shrink to the minimum size."""
        self.size = Vec2.ZERO

    def get_rect(self) -> Rect2:
        """The box, in the parent's space."""
        size = self.size * self.scale
        return Rect2(self._x_, self._y_, *size)

    def get_global_rect(self) -> Rect2:
        return self.global_transform.xform_rect(Rect2(0.0, 0.0, *self.size))

    def set_anchors_preset(self, preset: str) -> None:
        """Go to a corner, an edge or the whole of the parent, at the minimum size otherwise."""
        self._flush_()
        self.anchors, self.offsets = Anchors.coerce(preset), Sides()

    set_anchors_and_offsets_preset = set_anchors_preset

    def get_minimum_size(self) -> Vec2:
        """The room that the contents need. A script's own control overrides this."""
        return Vec2.ZERO

    def get_combined_minimum_size(self) -> Vec2:
        if self._layout_ is None:
            return self.custom_minimum_size.max(self.get_minimum_size())
        self._layout_.flush()
        return self._minimum_

    def update_minimum_size(self) -> None:
        """Call this when `get_minimum_size` has a new answer."""
        if self._layout_ is not None:
            self._layout_.unmeasured[self] = None

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        parent, usual = self._parent_, declarations(type(self)).properties["size"].default
        has_no_box = isinstance(parent, Node2D) and not isinstance(parent, Placed)
        if self._container_() is not None and not self._scene_file_path_:
            if self._size_ != usual:
                yield f'size is up to the {type(parent).__name__}; use "custom_minimum_size"'
            if any(self._corner_()):
                yield f"position is up to the {type(parent).__name__}, which would ignore this one"
        for axis, side in enumerate(("width", "height")):
            first, last = self.anchors[axis::2]
            if first > last:
                yield f"anchors cross over, which leaves the control no {side}"
            elif first < last and has_no_box and not hasattr(parent, "_stands_in_"):
                yield (
                    f"anchors stretch over the {side} of a {type(parent).__name__}, which has "
                    "none; put the control under a CanvasLayer or another control"
                )
            if self._spans_(axis) and self._size_[axis] not in (0, usual[axis]):
                yield f"size gives a {side}, and so do the anchors and offsets; make that part 0"

    # Layout's side of it

    def _enter_(self) -> None:
        assert self._tree_ is not None
        self._layout_ = layout = self._tree_.service(Layout)
        parent = self._parent_
        layout.controls[self] = layout.unmeasured[self] = layout.unplaced[self] = None
        if isinstance(parent, Placed):
            self._depth_ = parent._depth_ + 1
            if parent._is_container_:
                parent._child_entered_(self)
        elif self._depth_:
            self._depth_ = 0

    def _exit_(self) -> None:
        if (layout := self._layout_) is None:
            return
        self._tell_container_()
        for waiting in (layout.controls, layout.unmeasured, layout.unplaced, layout.resized):
            waiting.pop(self, None)
        layout.long_labels.pop(self, None)
        self._stir_()
        if self.theme is not None:
            layout.looks.clear()  # which would keep the theme alive
        self._layout_ = self._known_look_ = None
        if self._laid_out_ and self._container_() is not None:
            self._tie_(Rect2(self._corner_(), self._size_))
            self._show_only_(None)

    def _copy_(self) -> Self:
        copy = super()._copy_()
        copy._laid_out_, copy._size_, copy._room_ = self._laid_out_, self._size_, self._room_
        return copy

    def _flush_(self) -> None:
        if self._layout_ is not None:
            self._layout_.flush()

    def _parent_transform_(self) -> Transform2D:
        self._flush_()
        return super()._parent_transform_()

    def _corner_(self) -> Vec2:
        return Vec2(self._x_, self._y_) if self._unswung_ is None else self._unswung_

    def _put_(self, x: float, y: float) -> None:
        self._x_, self._y_, self._unswung_ = x + 0.0, y + 0.0, None
        self._moved_()

    def _has_pivot_(self) -> bool:
        return self._pivot_offset_ != (0, 0) or self._pivot_offset_ratio_ != (0, 0)

    def _moved_(self) -> None:
        if self._unswung_ is not None or self._has_pivot_():
            pivot = self.pivot_offset + self.pivot_offset_ratio * self._size_
            self._unswung_ = corner = self._corner_()
            self._x_, self._y_ = corner + (pivot - self.transform.basis_xform(pivot))
        super()._moved_()
        self._stir_()

    def _stir_(self) -> None:
        """Something else may be under the pointer now."""
        if self._layout_ is not None:
            self._layout_.changes += 1
        node: Node | None = self
        while isinstance(node, Placed) and node._extent_ is not None:
            node._extent_, node = None, node._parent_

    def _refresh_(self) -> None:
        self._restyle_()
        self.update_minimum_size()

    def _doubt_look_(self) -> None:
        if self._layout_ is None or self._borrows_items_:
            self._forget_look_()
        else:
            self._layout_.former_looks.setdefault(self, self._known_look_)
            self._known_look_ = None

    def _renew_(self) -> None:
        self._refresh_()
        self._replace_()

    def _visibility_changed_(self) -> None:
        self._restyle_()
        self._tell_container_()
        self._stir_()

    def _replace_(self) -> None:
        if self._layout_ is not None:
            self._layout_.unplaced[self] = None

    def _container_(self) -> Placed | None:
        parent = self._parent_
        return parent if isinstance(parent, Placed) and parent._is_container_ else None

    def _tell_container_(self) -> None:
        if (container := self._container_()) is not None:
            container._child_changed_(self)

    def _measure_(self) -> None:
        old, needed, least = self._minimum_, self.get_minimum_size(), self.custom_minimum_size
        if not (needed == least == old) and (minimum := least.max(needed)) != old:
            self._minimum_ = minimum
            self._replace_()
            if self.visible and (container := self._container_()) is not None:
                container._child_measured_(self)

    # What a container hears of its children

    def _children_changed_(self) -> None:
        self.update_minimum_size()
        self._replace_()

    def _child_changed_(self, child: Placed) -> None:
        """It is leaving, or has new size flags, visibility or a new place among its siblings."""
        self._children_changed_()

    def _child_entered_(self, child: Placed) -> None:
        self._children_changed_()

    def _child_measured_(self, child: Placed) -> None:
        """Its minimum size has changed."""
        self._children_changed_()

    def _child_strayed_(self, child: Placed) -> None:
        """A script has moved it, which lasts until the next sort."""

    # Taking a box

    def _settle_(self) -> None:
        """Take the box that the anchors give, or else keep the one from the container."""
        if self._container_() is not None:
            self._take_(*self._corner_(), *self._size_)
            return
        parent = self._parent_
        if isinstance(parent, Node2D):
            self._room_ = parent._size_ if isinstance(parent, Placed) else Vec2.ZERO
        else:
            self._room_ = self.get_viewport().size
        if not self._laid_out_:
            if self.anchors == self._offsets_ == (0, 0, 0, 0) and self._minimum_ == (0, 0):
                # The same, sooner, for a plain box such as games spawn by the thousand.
                (x, y), (width, height) = self._corner_(), self._size_
                if self.grow_horizontal is self.grow_vertical is None:
                    self._offsets_ = Sides(x, y, x + width, y + height)
                    self._take_(x, y, width, height)
                    return
            self._grant_wishes_()
        (x, width), (y, height) = self._anchored_(0), self._anchored_(1)
        self._take_(x, y, width, height)

    def _share_behind_(self, axis: int) -> float:
        direction = self.grow_vertical if axis else self.grow_horizontal
        return share_behind(direction, *self.anchors[axis::2])

    def _spans_(self, axis: int) -> bool:
        anchors, offsets = self.anchors, self._offsets_
        return anchors[axis] != anchors[axis + 2] or offsets[axis] != offsets[axis + 2]

    def _grant_wishes_(self) -> None:
        offsets = list(self._offsets_)
        for axis, shift in enumerate(self._corner_()):
            length = 0.0 if self._spans_(axis) else self._size_[axis]
            start = shift - math.ceil(length * self._share_behind_(axis))
            offsets[axis] += start
            offsets[axis + 2] += start + length
        self._offsets_ = Sides(*offsets)

    def _anchor_points_(self, axis: int) -> tuple[float, float]:
        room = self._room_[axis]
        return self.anchors[axis] * room // 1, self.anchors[axis + 2] * room // 1

    def _anchored_(self, axis: int) -> tuple[float, float]:
        first, last = self._anchor_points_(axis)
        start = first + self._offsets_[axis]
        length = round(last + self._offsets_[axis + 2] - start, 6)  # moving must not resize
        if (lack := self._minimum_[axis] - length) > 0:
            return start - math.ceil(lack * self._share_behind_(axis)), self._minimum_[axis]
        return start, length

    def _tie_(self, rect: Rect2) -> None:
        """Have the offsets give this box."""
        (left, right), (top, bottom) = self._anchor_points_(0), self._anchor_points_(1)
        self.offsets = Sides(rect.x - left, rect.y - top, *(rect.end - (right, bottom)))

    def _take_(self, x: float, y: float, width: float, height: float) -> None:
        if (layout := self._layout_) is None:
            return
        left, top = (self._x_, self._y_) if self._unswung_ is None else self._unswung_
        if abs(x - left) + abs(y - top) > 1e-6:
            self._put_(x, y)
            if self._row_:
                self.reset_physics_interpolation()
        if (width, height) != self._size_ or not self._laid_out_:
            self._size_, self._laid_out_ = Vec2(width + 0.0, height + 0.0), True
            if self._has_pivot_():
                self._moved_()
            self._update_clip_()
            self._size_changed_()
            if self._signals_:
                layout.resized[self] = None
        elif self not in layout.unplaced:
            return
        layout.unplaced.pop(self, None)
        self._arrange_()

    def _size_changed_(self) -> None:
        """For controls whose height follows their width."""

    def _follow_sight_(self) -> None:
        """For those in the layout's `long_labels`, before each drawing."""

    def _arrange_(self) -> None:
        for child in self._children_:
            if isinstance(child, Placed) and child._layout_ is not None:
                child._settle_()

    def _show_only_(self, window: Rect2 | None) -> None:
        if window != self._window_:
            self._window_ = window
            self._update_clip_()

    def _update_clip_(self) -> None:
        clip = self._window_
        if self.clip_contents:
            box = Rect2(0.0, 0.0, *self._size_)
            clip = box if clip is None else box.intersection(clip)
        if clip != self._clip_:
            self._clip_ = clip
        self._restyle_()
        self._stir_()
