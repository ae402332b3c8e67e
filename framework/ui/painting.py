"""Making and moving the quads that controls draw."""

from __future__ import annotations

from framework.core.color import Color
from framework.core.rect import Rect2
from framework.graphics.quads import Quad
from framework.graphics.texture import Texture2D


def whole(texture: Texture2D) -> Rect2:
    return Rect2(0.0, 0.0, texture.width, texture.height)


def icon_quad(texture: Texture2D, x: float, box: Rect2, color: Color = Color.WHITE) -> Quad:
    """A picture at its own size, from `x`, halfway down a box."""
    y = box.y + (box.height - texture.height) // 2
    return Quad(texture, (x, y, texture.width, texture.height), whole(texture), color)


def shifted(quads: list[Quad], to: Rect2) -> list[Quad]:
    if not (to.x or to.y):
        return quads
    return [
        Quad(texture, (x + to.x, y + to.y, width, height), source, color)
        for texture, (x, y, width, height), source, color in quads
    ]
