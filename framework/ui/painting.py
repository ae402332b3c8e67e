"""Making, moving and cutting the quads that controls draw."""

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


def cut_to(quads: list[Quad], box: Rect2) -> list[Quad]:
    """The parts of quads that lie in a box."""
    kept, (right, bottom) = [], box.end
    for quad in quads:
        x, y, width, height = quad.rect
        left, top = max(x, box.x), max(y, box.y)
        across, down = min(x + width, right) - left, min(y + height, bottom) - top
        if across > 0 and down > 0:
            u, v, wide, tall = quad.source
            wide, tall = wide / width, tall / height
            source = u + (left - x) * wide, v + (top - y) * tall, across * wide, down * tall
            kept.append(Quad(quad.texture, (left, top, across, down), source, quad.color))
    return kept
