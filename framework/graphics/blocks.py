"""The plain blocks that stand in for art."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from framework.core.color import Color
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.quads import Quad
from framework.graphics.texture import Texture2D
from framework.physics.shape import Shape

_EDGE = 0.25  # how much darker a block's rim is
_MOST_PIXELS = 256  # a side; a bigger block is stretched


def block_pixels(
    outline: Sequence[Vec2], width: int, height: int, color: Color
) -> NDArray[np.uint8]:
    """A filled polygon with a darker rim. A pixel is inside if its centre is."""
    y, x = np.mgrid[-1 : height + 1, -1 : width + 1] + 0.5
    inside = np.zeros(x.shape, bool)
    for (ax, ay), (bx, by) in zip(outline, [*outline[1:], outline[0]], strict=True):
        if ay != by:
            inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
    pixels = np.zeros((height, width, 4), np.uint8)
    pixels[inside[1:-1, 1:-1]] = list(color.darkened(_EDGE).to_bytes())
    core = inside[:-2, 1:-1] & inside[2:, 1:-1] & inside[1:-1, :-2] & inside[1:-1, 2:]
    pixels[core & inside[1:-1, 1:-1]] = list(color.to_bytes())
    return pixels


@lru_cache(maxsize=256)
def block_quads(shape: Shape, color: Color) -> tuple[Quad, ...]:
    """A shape as a block."""
    rect = shape.get_rect()
    if shape.kind == "rect":
        if color.a < 1 or min(rect.size) <= 2:
            return (Quad.solid(rect, color),)
        return Quad.solid(rect, color.darkened(_EDGE)), Quad.solid(rect.grow(-1), color)
    size = rect.size.ceil().minf(_MOST_PIXELS)
    outline = [(point - rect.position) * size / rect.size for point in shape.outline()]
    texture = Texture2D(block_pixels(outline, int(size.x), int(size.y), color))
    return (Quad(texture, rect, Rect2(0.0, 0.0, *size)),)
