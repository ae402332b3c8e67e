"""`Canvas`, what a `draw` hook draws with."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, repeat
from typing import TYPE_CHECKING, Protocol

from framework.core.color import Color, ColorLike
from framework.core.rect import Rect2
from framework.core.transform import IDENTITY, Transform2D
from framework.core.vector import Pair, Vec2
from framework.graphics.quads import Quad, flipped
from framework.graphics.shapes.triangles import triangulate
from framework.graphics.texture import Texture2D

if TYPE_CHECKING:
    from framework.graphics.font import Font, HorizontalAlignment

_BLUNTEST_MITRE = 0.25  # keeps the spike of a very sharp corner short
_LEAST_AREA = 1e-5  # a polygon that is shrinking or flattening vanishes below this


class Pen(Protocol):
    """Where a canvas's drawing goes."""

    def triangles(self, points: Sequence[Pair], colors: Iterable[bytes]) -> None: ...
    def picture(self, quad: Quad, corners: Sequence[Pair], color: bytes) -> None: ...


class Canvas:
    """Godot's `draw_*` methods, in the node's own space and tinted by its `modulate`."""

    def __init__(self, pen: Pen, tint: Color = Color.WHITE) -> None:
        self._pen, self._tint = pen, tint
        self._transform = IDENTITY

    def draw_set_transform(
        self, position: Pair, rotation: float = 0.0, scale: Pair = Vec2.ONE
    ) -> None:
        """Move what this hook draws from here on."""
        self._transform = Transform2D.compose(position[0], position[1], rotation, scale)

    def draw_set_transform_matrix(self, transform: Transform2D) -> None:
        self._transform = transform

    def draw_rect(
        self, rect: Sequence[float], color: ColorLike, filled: bool = True, width: float = 1.0
    ) -> None:
        """`rect` is x, y, width and height. An outline lies just inside it."""
        left, top, wide, tall = rect
        if filled or 2 * width >= min(wide, tall):
            start, end = (left, top), (left + wide, top + tall)
            self._fill((start, (end[0], top), end, start, end, (left, end[1])), color)
        else:
            box = Rect2.coerce(rect)
            outer, inner = box.corners(), box.grow(-width).corners()
            self._band([*outer, outer[0]], [*inner, inner[0]], color)

    def draw_line(self, start: Pair, end: Pair, color: ColorLike, width: float = 1.0) -> None:
        self.draw_multiline((start, end), color, width)

    def draw_polyline(self, points: Sequence[Pair], color: ColorLike, width: float = 1.0) -> None:
        """Lines through the points, with mitred corners."""
        sides = [(b - Vec2.coerce(a)).normalized().orthogonal() for a, b in pairwise(points)]
        half, outer, inner = max(width, 1.0) / 2, [], []
        for point, before, after in zip(
            points, sides[:1] + sides, sides + sides[-1:], strict=False
        ):
            mitre = (before + after) * (half / max(1 + before.dot(after), _BLUNTEST_MITRE))
            outer.append(point + mitre)
            inner.append(point - mitre)
        self._band(outer, inner, color)

    def draw_multiline(self, points: Sequence[Pair], color: ColorLike, width: float = 1.0) -> None:
        """A separate line for every two points."""
        corners: list[Pair] = []
        for first, second in zip(points[::2], points[1::2], strict=True):
            start = Vec2.coerce(first)
            side = start.direction_to(second).orthogonal() * (max(width, 1.0) / 2)
            corners += _fan([start + side, second + side, second - side, start - side])
        self._fill(corners, color)

    def draw_dashed_line(
        self, start: Pair, end: Pair, color: ColorLike, width: float = 1.0, dash: float = 2.0
    ) -> None:
        if not dash > 0:
            raise ValueError(f"a dash is longer than 0 pixels, not {dash}")
        parts = max(round(math.dist(start, end) / dash), 1) | 1
        points = [Vec2.coerce(start).lerp(end, index / parts) for index in range(parts + 1)]
        self.draw_multiline(points, color, width)

    def draw_circle(
        self,
        position: Pair,
        radius: float,
        color: ColorLike,
        filled: bool = True,
        width: float = 1.0,
    ) -> None:
        count = min(max(round(4 * math.sqrt(abs(radius))) * 2, 8), 128) + 1
        if filled:
            self._fill(_fan(_arc(position, radius, 0, math.tau, count)[:-1]), color)
        else:
            self.draw_arc(position, radius, 0, math.tau, count, color, width)

    def draw_arc(
        self,
        center: Pair,
        radius: float,
        start_angle: float,
        end_angle: float,
        point_count: int,
        color: ColorLike,
        width: float = 1.0,
    ) -> None:
        outer, inner = (
            _arc(center, radius + w, start_angle, end_angle, point_count)
            for w in (width / 2, -width / 2)
        )
        self._band(outer, inner, color)

    def draw_colored_polygon(self, points: Sequence[Pair], color: ColorLike) -> None:
        self.draw_polygon(points, [color])

    def draw_polygon(self, points: Sequence[Pair], colors: Sequence[ColorLike]) -> None:
        """Any simple polygon, with a colour for each corner, or one for them all."""
        outline = [Vec2.coerce(point) for point in points]
        spokes = [point - outline[0] for point in outline]
        if sum(abs(a.cross(b)) for a, b in pairwise(spokes)) < _LEAST_AREA:
            return
        if len(colors) == 1:
            colors = [*colors] * len(outline)
        if len(colors) != len(outline):
            raise ValueError(f"give 1 colour or {len(outline)}, one a corner, not {len(colors)}")
        corners, tinted = triangulate(tuple(outline)), list(map(self._tinted, colors))
        places = self._moved([outline[n] for n in corners])
        self._pen.triangles(places, [tinted[n] for n in corners])

    def draw_texture(
        self, texture: Texture2D, position: Pair, modulate: ColorLike = Color.WHITE
    ) -> None:
        self.draw_texture_rect(texture, (*position, *texture.get_size()), modulate=modulate)

    def draw_texture_rect(
        self,
        texture: Texture2D,
        rect: Sequence[float],
        tile: bool = False,
        modulate: ColorLike = Color.WHITE,
    ) -> None:
        """Stretch a texture over a rectangle, or repeat it."""
        if not tile:
            self.draw_texture_rect_region(texture, rect, (0, 0, *texture.get_size()), modulate)
            return
        box = Rect2.coerce(rect)
        for y in range(0, math.ceil(box.height), texture.height):
            for x in range(0, math.ceil(box.width), texture.width):
                size = texture.get_size().min(box.size - (x, y))
                self.draw_texture_rect_region(
                    texture, (box.x + x, box.y + y, *size), (0, 0, *size), modulate
                )

    def draw_texture_rect_region(
        self,
        texture: Texture2D,
        rect: Sequence[float],
        source: Sequence[float],
        modulate: ColorLike = Color.WHITE,
    ) -> None:
        """A negative width or height, of either rectangle, flips the picture where it is."""
        box, part = Rect2.coerce(rect), Rect2.coerce(source)
        flip_h, flip_v = (box.width < 0) != (part.width < 0), (box.height < 0) != (part.height < 0)
        place = flipped(Rect2(*box.position, *box.size.abs()), flip_h, flip_v)
        part = Rect2(*part.position, *part.size.abs())
        self._quad(Quad(texture, place, part, Color.coerce(modulate)))

    def draw_string(
        self,
        font: Font | None,
        position: Pair,
        text: str,
        alignment: HorizontalAlignment | None = None,
        width: float = 0.0,
        font_size: int = 8,
        modulate: ColorLike = Color.WHITE,
    ) -> None:
        """One line of text whose baseline starts at `position`. None is the default font."""
        from framework.graphics.font import Font, HorizontalAlignment

        font, (x, y) = font or Font.default(), position
        side = (alignment or HorizontalAlignment.LEFT).value
        x += math.floor((max(width, 0) - font.get_width(text, font_size)) * side / 2)
        for quad in font._glyph_quads_(text, x, y, font_size, Color.coerce(modulate)):
            self._quad(quad)

    def _quad(self, quad: Quad) -> None:
        self._pen.picture(quad, self._moved(Rect2(*quad.rect).corners()), self._tinted(quad.color))

    def _band(self, outer: Sequence[Pair], inner: Sequence[Pair], color: ColorLike) -> None:
        sides = zip(pairwise(outer), pairwise(inner), strict=True)
        self._fill([point for (a, b), (d, c) in sides for point in (a, b, c, a, c, d)], color)

    def _fill(self, corners: Sequence[Pair], color: ColorLike) -> None:
        self._pen.triangles(self._moved(corners), repeat(self._tinted(color)))

    def _moved(self, points: Sequence[Pair]) -> Sequence[Pair]:
        return points if self._transform is IDENTITY else [self._transform.xform(p) for p in points]

    def _tinted(self, color: ColorLike) -> bytes:
        return _bytes_of(color if isinstance(color, str) else tuple(color), self._tint)


@lru_cache(maxsize=1024)
def _bytes_of(color: ColorLike, tint: Color) -> bytes:
    return (Color.coerce(color) * tint).to_bytes()


def _fan(corners: Sequence[Pair]) -> list[Pair]:
    return [point for pair in pairwise(corners[1:]) for point in (corners[0], *pair)]


def _arc(centre: Pair, radius: float, start: float, end: float, count: int) -> list[Pair]:
    angles = (start + (end - start) * index / max(count - 1, 1) for index in range(count))
    return [(centre[0] + math.cos(a) * radius, centre[1] + math.sin(a) * radius) for a in angles]
