"""Style boxes: what is drawn behind a control, and how much room that leaves inside."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Annotated

import numpy as np

from framework.core.bounds import Limit
from framework.core.color import Color
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.resource import Resource
from framework.core.vector import Vec2
from framework.graphics.nine_slice import nine_slice
from framework.graphics.quads import Quad
from framework.graphics.texture import Texture2D
from framework.ui.anchors import Sides
from framework.ui.layout import Layout
from framework.ui.painting import shifted, whole

_MOST_EDGE = 256  # pixels of border or radius
_MOST_REMEMBERED = 1024  # one style's boxes and their quads, of which a tiled box has thousands


class StyleBox(Resource):
    """The base of `StyleBoxFlat`, `StyleBoxTexture` and `StyleBoxEmpty`."""

    # Pixels kept clear inside: one number, or [left, top, right, bottom]. Or else the border.
    content_margin: Sides | None = watched(None, "_changed_")
    expand_margin: Sides = watched(Sides(), "_changed_")  # pixels drawn beyond the control

    _in_use_ = False

    def get_margins(self) -> Sides:
        self._in_use_ = True
        return self.content_margin or self._border_()

    def get_minimum_size(self) -> Vec2:
        return self.get_margins().total

    @cached_property
    def _drawn_(self) -> dict[Rect2, list[Quad]]:
        """The latest boxes. A style's controls come in few sizes."""
        return {}

    def _quads_(self, rect: Rect2) -> list[Quad]:
        self._in_use_, drawn = True, self._drawn_
        if rect not in drawn:
            if sum(map(len, drawn.values()), len(drawn)) > _MOST_REMEMBERED:
                drawn.clear()
            grown = rect.grow_individual(*self.expand_margin)
            drawn[rect] = self._fill_(grown) if grown.has_area() else []
        return drawn[rect].copy()

    def _changed_(self) -> None:
        if self._in_use_:
            self._drawn_ = {}  # a `copy.copy` may share the old one
            Layout.style_changed(self)

    def _border_(self) -> Sides:
        return Sides()

    def _fill_(self, rect: Rect2) -> list[Quad]:
        return []


class StyleBoxEmpty(StyleBox):
    """Draws nothing, and keeps only its margins."""


class StyleBoxFlat(StyleBox):
    """A box of one colour, with a border, round corners and a shadow, in crisp pixels."""

    bg_color: Color = watched(Color(0.6, 0.6, 0.6), "_changed_")  # inside the border
    draw_center: bool = watched(True, "_changed_")  # false leaves only the border
    border_color: Color = watched(Color(0.8, 0.8, 0.8), "_changed_")  # of every side
    border_width: Sides = watched(Sides(), "_changed_")  # whole pixels; one number, or four
    corner_radius: Annotated[int, Limit(ge=0, le=_MOST_EDGE)] = watched(0, "_changed_")  # pixels
    shadow_color: Color | None = watched(None, "_changed_")  # a copy of the shape, behind it
    shadow_offset: Vec2 = watched(Vec2(0.0, 2.0), "_changed_")  # pixels from the box

    def problems(self) -> Iterator[str]:
        if not all(0 <= width <= _MOST_EDGE for width in self.border_width):
            yield f"border_width goes from 0 to {_MOST_EDGE} pixels"

    def _border_(self) -> Sides:
        return self.border_width

    def _fill_(self, rect: Rect2) -> list[Quad]:
        radius = int(min(self.corner_radius, rect.width // 2, rect.height // 2))
        fill = self.bg_color if self.draw_center else Color.TRANSPARENT
        quads = _rounded(rect, radius, self.border_width, fill, self.border_color)
        if (shade := self.shadow_color) is None:
            return quads
        behind = Rect2(rect.position + self.shadow_offset, rect.size)
        return _rounded(behind, radius, Sides(), shade, shade) + quads


class StyleBoxTexture(StyleBox):
    """A picture cut in nine: its corners keep their size, and the rest stretches or repeats."""

    texture: Texture2D | None = watched(None, "_changed_")  # the picture
    region_rect: Rect2 | None = watched(None, "_changed_")  # the part of it to use, or else all
    texture_margin: Sides = watched(Sides(), "_changed_")  # the corners' size; one number, or four
    tile: bool = watched(False, "_changed_")  # whether edges and centre repeat
    draw_center: bool = watched(True, "_changed_")  # false leaves only the frame
    modulate_color: Color = watched(Color.WHITE, "_changed_")  # tints the picture

    def problems(self) -> Iterator[str]:
        yield from slicing_problems(
            self.texture, self.region_rect, "texture_margin", self.texture_margin
        )

    def _border_(self) -> Sides:
        return self.texture_margin

    def _fill_(self, rect: Rect2) -> list[Quad]:
        if (texture := self.texture) is None:
            return []
        source, color = self.region_rect or whole(texture), self.modulate_color
        margins, tile = self.texture_margin, self.tile
        return shifted(
            nine_slice(texture, source, margins, rect.size, color, tile, self.draw_center), rect
        )


def slicing_problems(
    texture: Texture2D | None, region: Rect2 | None, name: str, margins: Sides
) -> Iterator[str]:
    if texture is None:
        return
    if region is not None and not whole(texture).encloses(region):
        yield f"region_rect reaches outside the texture of {texture.width} x {texture.height}"
    _, _, width, height = region or whole(texture)
    if min(margins) < 0 or margins.total.x >= width or margins.total.y >= height:
        yield f"{name} has to be 0 or more, and to leave a centre in {width:g} x {height:g} pixels"


def _rounded(rect: Rect2, radius: int, border: Sides, fill: Color, edge: Color) -> list[Quad]:
    if not (radius or any(border)):
        return [Quad.solid(rect, fill)] if fill.a else []
    texture, margins = _smallest_box(radius, border, fill, edge)
    return shifted(nine_slice(texture, whole(texture), margins, rect.size, tile=False), rect)


@lru_cache(maxsize=256)
def _smallest_box(radius: int, border: Sides, fill: Color, edge: Color) -> tuple[Texture2D, Sides]:
    """A picture of the box with a centre of one pixel, and the size of its corners."""
    widths = [min(max(round(width), 0), _MOST_EDGE) for width in border]
    margins = Sides(*(width + max(radius - min(widths), 0) for width in widths))
    width, height = (int(side) + 1 for side in margins.total)
    x, y = np.meshgrid(np.arange(width) + 0.5, np.arange(height) + 0.5)

    def within(left: int, top: int, right: int, bottom: int) -> np.ndarray:
        bend = max(radius - min(left, top, right, bottom), 0)
        across = np.maximum(np.maximum(left + bend - x, x - (width - right - bend)), 0)
        down = np.maximum(np.maximum(top + bend - y, y - (height - bottom - bend)), 0)
        # A little under the radius, so that a radius of 1 cuts its corner pixel off.
        return np.asarray(np.hypot(across, down) <= max(bend - 0.35, 0))

    pixels = np.zeros((height, width, 4), np.uint8)
    pixels[within(0, 0, 0, 0)] = tuple(edge.to_bytes())
    pixels[within(*widths)] = tuple(fill.to_bytes())
    return Texture2D(pixels), margins
