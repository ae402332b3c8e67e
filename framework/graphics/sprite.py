"""`Sprite2D`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Annotated

from framework.core.bounds import Count, Limit
from framework.core.color import Color
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.vector import Pair, Vec2
from framework.graphics.quads import Quad, flipped
from framework.graphics.rendering.effect_nodes import Effects
from framework.graphics.texture import Texture2D

_new = tuple.__new__
_layout_settings = attrgetter(
    *("_region_rect_", "_region_enabled_", "_hframes_", "_vframes_", "_frame_"),
    *("_centered_", "_offset_", "_flip_h_", "_flip_v_"),
)

FrameCount = Annotated[int, Limit(ge=1)]


class Sprite2D(Node2D):
    """An image, a region of one, or one frame of a sheet."""

    texture: Texture2D | None = watched(None, "_restyle_")  # the image or sheet
    centered: bool = watched(True, "_restyle_")  # or else the position is its top left
    offset: Vec2 = watched(Vec2.ZERO, "_restyle_")  # shifts the picture, not the node
    flip_h: bool = watched(False, "_restyle_")  # mirrors it left to right
    flip_v: bool = watched(False, "_restyle_")  # mirrors it top to bottom
    region_rect: Rect2 | None = watched(None, "_restyle_")  # the part of the texture to use
    region_enabled: bool = watched(True, "_restyle_")  # false sets `region_rect` aside
    hframes: FrameCount = watched(1, "_restyle_")  # columns of the sheet
    vframes: FrameCount = watched(1, "_restyle_")  # rows of the sheet
    frame: Count = watched(0, "_reframe_")  # counted row by row

    _is_picture_ = True
    _frame_: int
    _hframes_: int
    _vframes_: int
    _region_rect_: Rect2 | None

    @property
    def frame_coords(self) -> tuple[int, int]:
        """The frame as a column and a row."""
        return self.frame % self.hframes, self.frame // self.hframes

    @frame_coords.setter
    def frame_coords(self, coords: Pair) -> None:
        self.frame = int(coords[1]) * self.hframes + int(coords[0])

    def set_frame(self, frame: int) -> None:
        """For connections: a signal's `True` shows frame 1, and `False` frame 0."""
        self.frame = int(frame)

    def problems(self) -> Sequence[str]:
        return list(self._misfits_()) if self._frame_ or self._region_rect_ else ()

    def _misfits_(self) -> Iterator[str]:
        if self.frame >= (count := self.hframes * self.vframes):
            yield f"frame is {self.frame}, but the sheet's frames run from 0 to {count - 1}"
        if self.texture and self.region_rect and self.region_enabled:
            if not Rect2(0, 0, *self.texture.get_size()).encloses(self.region_rect):
                size = f"{self.texture.width} x {self.texture.height}"
                yield f"region_rect reaches outside the texture, which is {size}"

    def get_rect(self) -> Rect2:
        """Where the picture is, in the node's own space."""
        return Rect2(*quads[0].rect) if (quads := self._quads_()) else Rect2()

    def _reframe_(self) -> None:
        """Another frame of a whole sheet is far cheaper to show than a new quad."""
        if self._row_ and self._tree_ is not None and self._region_rect_ is None:
            self._tree_.service(Effects).reframed[self] = None
        else:
            self._restyle_()

    def _quads_(self) -> Sequence[Quad]:
        if (texture := self.texture) is None:
            return ()
        rect, source = _layout(texture.width, texture.height, *_layout_settings(self))
        return (_new(Quad, (texture, rect, source, Color.WHITE)),)


@lru_cache(maxsize=4096)
def _layout(
    width: float,
    height: float,
    region: Rect2 | None,
    region_enabled: bool,
    hframes: int,
    vframes: int,
    frame: int,
    centered: bool,
    offset: Vec2,
    flip_h: bool,
    flip_v: bool,
) -> tuple[Rect2, Rect2]:
    """Where a sprite's picture goes, and where on the texture it comes from."""
    whole = Rect2(0, 0, width, height)
    u, v, width, height = region.intersection(whole) if region and region_enabled else whole
    row, column = divmod(int(frame) % (hframes * vframes), hframes)
    size = Vec2(width / hframes, height / vframes)
    source = Rect2(u + column * size.x, v + row * size.y, *size)
    corner = offset - size / 2 if centered else offset
    return Rect2(corner, size), flipped(source, flip_h, flip_v)
