"""Styles in plain colours, and a painter that shows what they draw without OpenGL."""

import numpy as np

from framework import NineTile, NineTileStyle, Texture2D
from framework.kit.terrain.nine_tile_style import KEYS


def swatch(number, width=8, height=8, padding=(0, 0, 0, 0)):
    """Red says which piece a pixel is from, and green and blue where in it."""
    ys, xs = np.mgrid[:height, :width]
    pixels = np.dstack([np.full_like(xs, number), xs, ys, np.full_like(xs, 255)])
    left, top, right, bottom = padding
    return Texture2D(np.pad(pixels, ((top, bottom), (left, right), (0, 0))))


def plain_style(extras=None, **pieces):
    """The pieces are numbered from 1 to 9, row by row."""
    nine = {key: [swatch(number)] for number, key in enumerate(KEYS, 1)}
    return NineTileStyle(pieces=nine | pieces, extras=extras or {})


def painted(node, margin=0):
    width, height = (int(side + 0.5) + 2 * margin for side in node.size)
    picture = np.zeros((height, width, 4), np.uint8)
    for texture, rect, source, _ in node._quads_():
        assert tuple(rect[2:]) == tuple(source[2:]), "a piece is stretched"
        (x, y, across, down), (u, v) = map(int, rect), map(int, source[:2])
        x, y = x + margin, y + margin
        assert min(x, y) >= 0, "a piece sticks out"
        part = texture.pixels[v : v + down, u : u + across]
        np.copyto(picture[y : y + down, x : x + across], part, where=part[..., 3:] > 0)
    return picture


def picture_of(style, size, margin=0, **properties):
    return painted(NineTile(style=style, size=size, **properties), margin)
