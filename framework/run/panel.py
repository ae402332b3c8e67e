"""`Panel`: lines of plain text on a dark ground, as one image."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from framework.core.color import Color
from framework.core.transform import Transform2D
from framework.graphics.font import Font
from framework.graphics.texture import Texture2D

if TYPE_CHECKING:
    from framework.graphics.rendering.easel import Easel

COLUMN, ROW, MARGIN = 8, 10, 4  # pixels, before scaling
Text = Sequence[tuple[str, Color]]


class Panel:
    """Has a texture of its own, so that changing text never fills the game's atlas."""

    def __init__(self, text: Text, ground: Color, least_width: int = 0, room_below: int = 0):
        self.text = text
        self.width = max(max(len(line) for line, _ in text) * COLUMN + 2 * MARGIN, least_width)
        self.height = len(text) * ROW + 2 * MARGIN - 2 + room_below
        pixels = np.empty((self.height + ROW, self.width + COLUMN, 4), np.uint8)
        pixels[:] = list(ground.to_bytes())
        for row, (line, color) in enumerate(text):
            ink, baseline = list(color.to_bytes()), MARGIN + row * ROW + COLUMN
            for quad in Font.default()._glyph_quads_(line, MARGIN, baseline, COLUMN, color):
                x, y, width, height = map(int, quad.rect)
                cell = pixels[y : y + height, x : x + width]
                cell[quad.texture.pixels[: len(cell), : cell.shape[1], 3] > 127] = ink
        self._image = Texture2D(pixels[: self.height, : self.width])

    def draw(self, easel: Easel, x: int, y: int, scale: int) -> None:
        place = Transform2D(self.width * scale, 0, 0, self.height * scale, x, y)
        easel.patch(easel.images.alone(self._image), place, Color.WHITE)


def legible(line: str) -> str:
    """With escapes for the characters that the font lacks."""
    font = Font.default()
    return "".join(each if font.has_char(each) else ascii(each)[1:-1] for each in line)
