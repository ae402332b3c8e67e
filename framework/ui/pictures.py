"""Controls that only show something: panels, pictures and dividing lines."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import ClassVar

from framework.core.properties import Choice, watched
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.nine_slice import nine_slice
from framework.graphics.quads import Quad, flipped
from framework.graphics.texture import Texture2D
from framework.ui.anchors import Sides
from framework.ui.control import Control, MouseFilter
from framework.ui.painting import whole
from framework.ui.style_box import slicing_problems


class StretchMode(Choice):
    """How a picture fills a `TextureRect`."""

    SCALE = 0
    TILE = 1
    KEEP = 2
    KEEP_CENTERED = 3
    KEEP_ASPECT = 4
    KEEP_ASPECT_CENTERED = 5
    KEEP_ASPECT_COVERED = 6


class ExpandMode(Choice):
    """Whether a `TextureRect` may be smaller than its picture."""

    KEEP_SIZE = 0
    IGNORE_SIZE = 1


class Panel(Control):
    """Draws the theme's `panel`. A `PanelContainer` also fits itself around its children."""

    mouse_filter = MouseFilter.STOP

    def _quads_(self) -> Sequence[Quad]:
        return self._style_("panel")._quads_(self._box_())


class _Picture(Control):
    texture: Texture2D | None = watched(None, "_refresh_")  # the picture
    region_rect: Rect2 | None = watched(None, "_refresh_")  # the part of it to use, or else all

    mouse_filter = MouseFilter.IGNORE

    _is_picture_ = True

    def _source_(self) -> Rect2:
        return Rect2() if self.texture is None else self.region_rect or whole(self.texture)


class NinePatchRect(_Picture):
    """A picture cut in nine: its corners keep their size, and the rest stretches or repeats."""

    # The corners' size in pixels: one number, or [left, top, right, bottom].
    patch_margin: Sides = watched(Sides(), "_refresh_")
    tile: bool = watched(False, "_restyle_")  # whether edges and centre repeat
    draw_center: bool = watched(True, "_restyle_")  # false leaves only the frame

    def get_minimum_size(self) -> Vec2:
        return self.patch_margin.total

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        yield from slicing_problems(
            self.texture, self.region_rect, "patch_margin", self.patch_margin
        )

    def _quads_(self) -> Sequence[Quad]:
        if self.texture is None:
            return ()
        source, margins, centre = self._source_(), self.patch_margin, self.draw_center
        return nine_slice(
            self.texture, source, margins, self.size, tile=self.tile, draw_center=centre
        )


class TextureRect(_Picture):
    """A picture in a user interface."""

    stretch_mode: StretchMode = watched(StretchMode.SCALE, "_restyle_")  # how it fills the box
    expand_mode: ExpandMode = watched(ExpandMode.KEEP_SIZE, "_refresh_")  # whether it can shrink
    flip_h: bool = watched(False, "_restyle_")  # mirrors left and right
    flip_v: bool = watched(False, "_restyle_")  # mirrors up and down

    def get_minimum_size(self) -> Vec2:
        return self._source_().size if self.expand_mode is ExpandMode.KEEP_SIZE else Vec2.ZERO

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        yield from slicing_problems(self.texture, self.region_rect, "region_rect", Sides())

    def _quads_(self) -> Sequence[Quad]:
        source, box, mode = self._source_(), self._box_(), self.stretch_mode
        if self.texture is None or not (source.has_area() and box.has_area()):
            return ()
        quads = [Quad(self.texture, box, source)]
        ratios = box.size / source.size
        if mode is StretchMode.TILE:
            quads = nine_slice(self.texture, source, Sides(), box.size)
        elif mode is StretchMode.KEEP_ASPECT_COVERED:
            seen = box.size / max(ratios)
            quads = [Quad(self.texture, box, Rect2(source.get_center() - seen / 2, seen))]
        elif mode is not StretchMode.SCALE:
            size = source.size * (min(ratios) if "ASPECT" in mode.name else 1)
            corner = ((box.size - size) / 2).floor() if "CENTERED" in mode.name else Vec2.ZERO
            quads = [Quad(self.texture, Rect2(corner, size), source)]
        flips = self.flip_h, self.flip_v
        return [quad._replace(source=flipped(Rect2(*quad.source), *flips)) for quad in quads]


class Separator(Control):
    """The base of `HSeparator` and `VSeparator`."""

    mouse_filter = MouseFilter.IGNORE

    _is_upright_: ClassVar[bool] = False

    def get_minimum_size(self) -> Vec2:
        room = max(self._look_["separation"], self._look_["thickness"])
        return Vec2(room, 0) if self._is_upright_ else Vec2(0, room)

    def _quads_(self) -> Sequence[Quad]:
        (width, height), thick = self.size, self._look_["thickness"]
        upright = Rect2((width - thick) // 2, 0, thick, height)
        line = upright if self._is_upright_ else Rect2(0, (height - thick) // 2, width, thick)
        return (Quad.solid(line, self._look_["color"]),)


class HSeparator(Separator):
    """A line between the rows of a column."""


class VSeparator(Separator):
    """A line between the columns of a row."""

    _is_upright_ = True
