"""`Polygon2D` and `Line2D`, which are drawn as triangles."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from framework.core.bounds import NotNegative
from framework.core.color import Color
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.vector import Pair, Vec2
from framework.graphics.shapes.strokes import along_stops, stroke
from framework.graphics.shapes.triangles import triangulate
from framework.graphics.texture import Texture2D

if TYPE_CHECKING:
    from framework.graphics.rendering.easel import Easel

Cap = Literal["none", "box", "round"]
MAX_CORNERS = 1024
_NO_VERTICES: Any = np.zeros((0, 8), np.float32)


class _Triangles(Node2D):
    texture: Texture2D | None = watched(None, "_restyle_")  # repeats

    _is_picture_ = True
    _vertices_: Any = None  # rows of x, y, u, v and a colour; made when first needed

    def get_rect(self) -> Rect2:
        """The box around what it draws, in the node's own space."""
        places = self._mesh_()[:, :2]
        if not len(places):
            return Rect2()
        return Rect2.around([places.min(0).tolist(), places.max(0).tolist()])

    def _make_vertices_(self) -> Any:
        raise NotImplementedError

    def _mesh_(self) -> Any:
        if self._vertices_ is None:
            self._vertices_ = self._make_vertices_()
        return self._vertices_

    def _restyle_(self) -> None:
        self._vertices_ = None
        super()._restyle_()

    def _enter_(self) -> None:
        self._vertices_ = None

    def _reach_(self) -> float:
        return float(np.hypot(*self._mesh_()[:, :2].T).max(initial=-1))

    def _paint_(self, easel: Easel) -> None:
        if len(vertices := self._mesh_()):
            easel.triangles(self, vertices, self.texture)


def _vertices(places: Any, texels: Any, colors: Any) -> Any:
    rows = np.empty((len(places), 8), np.float32)
    rows[:, 0], rows[:, 1] = places.real, places.imag
    rows[:, 2], rows[:, 3] = texels.real, texels.imag
    rows[:, 4:] = colors
    return rows


def _as_complex(points: list[Vec2]) -> Any:
    return np.array(points, np.float64).reshape(-1, 2).view(np.complex128)[:, 0]


def _triangles_of(corners: tuple[Vec2, ...]) -> list[int]:
    """Three corners, by number, for each triangle. Raises ValueError with the cause."""
    if not 3 <= len(corners) <= MAX_CORNERS:
        raise ValueError(f"a polygon has 3 to {MAX_CORNERS:,} corners, not {len(corners):,}")
    return triangulate(corners)


class Polygon2D(_Triangles):
    """A filled polygon, convex or not, whose sides do not cross."""

    polygon: list[Vec2] = watched([], "_restyle_")  # its corners; sides may not cross
    color: Color = watched(Color.WHITE, "_restyle_")  # what it is filled with
    vertex_colors: list[Color] = watched([], "_restyle_")  # one a corner, in place of `color`
    offset: Vec2 = watched(Vec2.ZERO, "_restyle_")  # shifts every corner
    texture_offset: Vec2 = watched(Vec2.ZERO, "_restyle_")  # shifts `texture`, in pixels
    texture_scale: Vec2 = watched(Vec2.ONE, "_restyle_")  # texels to a pixel

    def problems(self) -> Iterator[str]:
        try:
            if self.polygon:
                _triangles_of(tuple(self.polygon))
        except ValueError as error:
            yield f"polygon: {error}"
        if len(self.vertex_colors) not in (0, len(self.polygon)):
            yield f"vertex_colors has {len(self.vertex_colors)} for {len(self.polygon)} corners"

    def _make_vertices_(self) -> Any:
        try:
            corners = _triangles_of(tuple(self.polygon))
        except ValueError:  # one that a script is reshaping may pass through such states
            return _NO_VERTICES
        places = _as_complex(self.polygon)[corners]
        texels = places + complex(*self.texture_offset)
        texels = texels.real * self.texture_scale.x + 1j * texels.imag * self.texture_scale.y
        shaded = len(self.vertex_colors) == len(self.polygon)
        colors = np.array(self.vertex_colors)[corners] if shaded else self.color
        return _vertices(places + complex(*self.offset), texels, colors)


class Line2D(_Triangles):
    """A line through points. With none, it shows the curve of its parent `Path2D`."""

    points: list[Vec2] = watched([], "_restyle_")  # its corners, in order
    closed: bool = watched(False, "_restyle_")  # go on from the last point to the first
    width: NotNegative = watched(10.0, "_restyle_")  # pixels
    width_curve: list[NotNegative] = watched([], "_restyle_")  # factors, evenly spaced along it
    default_color: Color = watched(Color.WHITE, "_restyle_")  # unless it has a `gradient`
    gradient: list[Color] = watched([], "_restyle_")  # evenly spaced, in place of `default_color`
    # The shape of its corners.
    joint_mode: Literal["sharp", "bevel", "round"] = watched("sharp", "_restyle_")
    begin_cap_mode: Cap = watched("none", "_restyle_")  # the shape of its first end
    end_cap_mode: Cap = watched("none", "_restyle_")  # the shape of its last end
    # How `texture` lies along it.
    texture_mode: Literal["tile", "stretch"] = watched("tile", "_restyle_")

    def add_point(self, position: Pair, index: int = -1) -> None:
        self.points.insert(len(self.points) if index < 0 else index, Vec2.coerce(position))
        self._restyle_()

    def remove_point(self, index: int) -> None:
        del self.points[index]
        self._restyle_()

    def set_point_position(self, index: int, position: Pair) -> None:
        self.points[index] = Vec2.coerce(position)
        self._restyle_()

    def clear_points(self) -> None:
        self.points = []

    def get_point_position(self, index: int) -> Vec2:
        return self.points[index]

    def get_point_count(self) -> int:
        return len(self.points)

    def _make_vertices_(self) -> Any:
        points, closed = self.points, self.closed
        if not points and (curve := getattr(self._parent_, "curve", None)) is not None:
            points, closed = curve.get_baked_points(), curve.closed
        if len(points) < 2 or not self.width or not math.isfinite(sum(map(sum, points))):
            return _NO_VERTICES
        places, distances, sides, length = stroke(
            _as_complex(points),
            closed,
            np.multiply(self.width_curve or [1.0], self.width),
            len(self.gradient),
            self.joint_mode,
            (self.begin_cap_mode, self.end_cap_mode),
        )
        if not len(places):
            return _NO_VERTICES
        wide, tall = self.texture.get_size() if self.texture else Vec2.ONE
        tiles = self.texture is not None and self.texture_mode == "tile"
        texels = distances * (tall / self.width if tiles else wide / length) + 1j * sides * tall
        colors = along_stops(np.array(self.gradient or [self.default_color]), distances / length)
        return _vertices(places, texels, colors)
