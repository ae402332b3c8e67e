"""`Quad`, the textured rectangle that sprites, labels and blocks are all drawn as."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from framework.core.color import Color
from framework.core.rect import Rect2
from framework.core.vector import Pair, Vec2
from framework.graphics.texture import WHITE, Texture2D

# Sampling stays this far inside a region, so that its neighbours on a sheet never bleed in.
TEXEL_INSET = 1 / 128
CHUNK = 32  # tiles a side in each of a tile layer's meshes


class Quad(NamedTuple):
    """A rectangle in a node's own space, and the part of a texture that fills it.

    A negative source width or height runs backwards from its start, which flips the picture.
    """

    texture: Texture2D
    rect: tuple[float, float, float, float]
    source: tuple[float, float, float, float]
    color: Color = Color.WHITE

    @classmethod
    def solid(cls, rect: Rect2, color: Color) -> Quad:
        return cls(WHITE, rect, (0.0, 0.0, 1.0, 1.0), color)


def cut(quads: Iterable[Quad], window: Rect2, shift: Pair = Vec2.ZERO) -> Iterator[Quad]:
    """What of some quads, once they are shifted, lies in a window."""
    (left, top, across, down), (dx, dy) = window, shift
    right, bottom = left + across, top + down
    for texture, (x, y, width, height), (u, v, du, dv), color in quads:
        x, y = x + dx, y + dy
        x0, y0 = left if left > x else x, top if top > y else y
        kept_x = (right if right < x + width else x + width) - x0
        kept_y = (bottom if bottom < y + height else y + height) - y0
        if kept_x > 0 and kept_y > 0:
            du, dv = du / width, dv / height
            source = u + (x0 - x) * du, v + (y0 - y) * dv, kept_x * du, kept_y * dv
            yield Quad(texture, (x0, y0, kept_x, kept_y), source, color)


def flipped(source: Rect2, flip_h: bool, flip_v: bool) -> Rect2:
    """A part of a texture, read backwards along either axis."""
    u, v, width, height = source
    u, width = (u + width, -width) if flip_h else (u, width)
    v, height = (v + height, -height) if flip_v else (v, height)
    return Rect2(u, v, width, height)
