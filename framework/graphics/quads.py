"""`Quad`, the textured rectangle that sprites, labels and blocks are all drawn as."""

from __future__ import annotations

from typing import NamedTuple

from framework.core.color import Color
from framework.core.rect import Rect2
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


def flipped(source: Rect2, flip_h: bool, flip_v: bool) -> Rect2:
    """A part of a texture, read backwards along either axis."""
    u, v, width, height = source
    u, width = (u + width, -width) if flip_h else (u, width)
    v, height = (v + height, -height) if flip_v else (v, height)
    return Rect2(u, v, width, height)
