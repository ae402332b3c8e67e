"""`View`: what part of the world the viewport shows, and what the pointer is over."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from framework.core.node import Node
from framework.core.rect import Rect2
from framework.core.transform import Transform2D
from framework.core.vector import Pair, Vec2
from framework.editor.bounds import Bounds
from framework.editor.session import Session

ZOOMS = (*(1 / n for n in (64, 32, 16, 8, 16 / 3, 4, 3, 2, 4 / 3)), 1, 1.5, 2, 3, 4, 6, 8, 12, 16)
REACH = 5  # points on screen within which a click hits


class Drag(NamedTuple):
    """What a press has begun. `move` is called on each frame until the button is let go."""

    move: Callable[[], object]
    finish: Callable[[], object] = lambda: None


class View:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.box = Rect2(0, 0, 640, 360)  # in the window
        self.centre = Vec2(240, 135)
        self.zoom: float = 2
        self.pointer = self.centre  # in the world, where it last was over the viewport
        self.is_hovered = False
        self.grid = 16
        self.shows_grid = self.snaps = self.shows_marks = True
        self.skips_snap = False  # while Ctrl is held
        self._bounds: Bounds | None = None

    @property
    def transform(self) -> Transform2D:
        """From the world to the viewport's own points."""
        origin = (self.box.size / 2 - self.centre * self.zoom).round()
        return Transform2D(self.zoom, 0, 0, self.zoom, *origin)

    def to_screen(self, point: Pair) -> Vec2:
        return self.transform.xform(point) + self.box.position

    def to_world(self, point: Pair) -> Vec2:
        return self.transform.affine_inverse().xform(point - self.box.position)

    def zoom_by(self, steps: int, about: Vec2 | None = None) -> None:
        about, old = self.centre if about is None else about, self.zoom
        self.zoom = ZOOMS[min(max(ZOOMS.index(old) + steps, 0), len(ZOOMS) - 1)]
        self.centre = about + (self.centre - about) * (old / self.zoom)

    def frame(self, paths: Iterable[str]) -> None:
        """Centre these nodes, as large as fits."""
        nodes = [node for node in map(self.session.node, paths) if node is not None]
        if nodes:
            box = self.bounds.around(nodes)
            if box is None or (nodes == [self.bounds.preview.root] and not box.has_area()):
                box = self.bounds.preview.tree.root.get_visible_rect()
            room = min(*(self.box.size / box.grow(8).size), 3)
            self.zoom = max((zoom for zoom in ZOOMS if zoom <= room), default=ZOOMS[0])
            self.centre = box.get_center()

    def snapped(self, point: Vec2) -> Vec2:
        """On the grid, or else on a whole pixel."""
        step = self.grid if self.snaps != self.skips_snap else 1
        return (point / step).round() * step

    @property
    def bounds(self) -> Bounds:
        preview = self.session.preview
        assert preview is not None
        if self._bounds is None or self._bounds.preview is not preview:
            self._bounds = Bounds(preview)
        return self._bounds

    def under_pointer(self) -> list[Any]:
        return self.bounds.at(self.pointer, REACH / self.zoom)

    def selectable(self, nodes: Iterable[Node]) -> list[str]:
        """The paths that clicking these selects: a part of an instance stands for the instance."""
        session, preview = self.session, self.bounds.preview
        tops = 2 if session.entry.kind == "set" else 1
        paths = []
        for node in nodes:
            lineage = list(node._lineage_())[-2::-1]
            for above, below in pairwise(lineage[tops:]):
                if (
                    preview.blueprints[above].draft.scene
                    and not preview.blueprints[below].draft.is_added
                ):
                    node = above
                    break
            paths.append(preview.path_of(node))
        return [path for path in dict.fromkeys(paths) if not session.is_locked(path)]
