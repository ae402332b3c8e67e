"""Making small textures, and reading what was drawn."""

import numpy as np

from framework import Texture2D

COLORS = {
    ".": (0, 0, 0),
    "r": (255, 0, 0),
    "g": (0, 255, 0),
    "b": (0, 0, 255),
    "w": (255, 255, 255),
    "y": (255, 255, 0),
}
LETTERS = {color: letter for letter, color in COLORS.items()}


def texture(*rows, scale=1):
    """A texture with a letter for each pixel. A dot is transparent."""
    pixels = np.array([[(*COLORS[c], 255 * (c != ".")) for c in row] for row in rows])
    return Texture2D(pixels.repeat(scale, axis=0).repeat(scale, axis=1))


def box(pixels, letter=None):
    """The x, y, width and height of the pixels of one colour, or of all that are not black."""
    mask = pixels.any(axis=2) if letter is None else (pixels == COLORS[letter]).all(axis=2)
    if not mask.any():
        return None
    rows, columns = mask.nonzero()
    left, top = int(columns.min()), int(rows.min())
    return left, top, int(columns.max()) - left + 1, int(rows.max()) - top + 1


def letters(pixels):
    """What is not black, as rows of letters."""
    x, y, width, height = box(pixels)
    rows = pixels[y : y + height, x : x + width].tolist()
    return ["".join(LETTERS.get(tuple(pixel), "?") for pixel in row) for row in rows]


def colors_in(pixels):
    return {LETTERS.get(tuple(c), "?") for c in np.unique(pixels.reshape(-1, 3), axis=0).tolist()}
