"""`Lines`: many crisp lines in a picture's own pixels, drawn in one call."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from framework.core.color import Color
from framework.core.node import Node

if TYPE_CHECKING:
    from framework.graphics.rendering.easel import Easel

# The corners of a line's two triangles: which end each is at, and on which side.
_ENDS = [0, 1, 1, 0, 1, 0]
_CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 - 1j, 1 + 1j, -1 + 1j], np.complex64) / 2


class Lines:
    def __init__(self) -> None:
        self._segments: list[Any] = [np.zeros((0, 2, 2))]
        self._styles: list[tuple[float, ...]] = [(0.0,) * 5]

    def add(self, segments: Any, color: Color, width: int = 1) -> None:
        """Pairs of points. A pair of equal ones is a square dot."""
        self._segments.append(segments.reshape(-1, 2, 2))
        self._styles.append((*color, width))

    def points(self) -> Any:
        return np.concatenate(self._segments, dtype=np.float32).reshape(-1, 2)

    def draw(self, easel: Easel, owner: Node) -> None:
        """The mesh is kept for `owner`, and used again."""
        if not len(points := self.points()):
            return
        counts = [len(each) for each in self._segments]
        styles = np.repeat(np.array(self._styles, np.float32), counts, axis=0)
        ends = (np.floor(points) + 0.5).view(np.complex64).reshape(-1, 2)
        along = ends[:, 1] - ends[:, 0]
        along[along == 0] = 1
        along *= styles[:, 4] / abs(along)
        vertices = np.zeros((len(ends), 6, 8), np.float32)
        vertices.view(np.complex64)[..., 0] = ends[:, _ENDS] + along[:, None] * _CORNERS
        vertices[..., 4:] = styles[:, None, :4]
        easel.triangles(owner, vertices.reshape(-1, 8), None)
