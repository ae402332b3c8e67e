"""What the viewport draws over the game's picture: grid, selection, handles and placeholders."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from imgui_bundle import imgui

from framework.core.node2d import Node2D
from framework.core.rect import Rect2
from framework.core.vector import Pair, Vec2
from framework.editor import theme
from framework.editor.bounds import PLACEHOLDER
from framework.editor.handles import handles_of
from framework.editor.session import Pick
from framework.editor.view import View

SELECTED, HOVERED, TARGET = map(theme.ink, ("#ffa94d", "#ffffff90", "#69f0ae"))
MISSING, WHITE, DARK = theme.ink("#ff4fd8"), theme.ink("#ffffff"), theme.ink(theme.BORDER)
_GRID, _AXIS, _SCREEN, _MARK = map(theme.ink, ("#ffffff10", "#ffffff38", "#8f7bff70", "#c8d0e0b0"))
_FINEST = 8  # points between grid lines
_MOST = 150  # outlines or marks of a kind, which are drawn one at a time


class Overlay:
    def __init__(self, view: View) -> None:
        self.view, self.session = view, view.session
        self._targets: tuple[Pick | None, int, list[Any]] = None, -1, []

    def draw(self, shows_handles: bool) -> None:
        view, session = self.view, self.session
        self.ink = imgui.get_window_draw_list()
        self._pose = view.transform.translated(view.box.position)
        self._grid()
        self._points()
        for node in self._seen(view.bounds.preview.placeholders):
            self.outline(node, MISSING, fill=True)
            self._label(node, f"{node.name}?", MISSING)
        if session.pick is not None:
            for node in self._seen(self._targets_of(session.pick)):
                self.outline(node, TARGET, fill=True)
        selected = session.selection[-_MOST:]
        for node in map(session.node, selected):
            if isinstance(node, Node2D):
                self.outline(node, SELECTED)
                self._cross(self._pose.xform(node.global_position), SELECTED)
                if curve := getattr(node, "curve", None):
                    self._line(node, curve.get_baked_points(), SELECTED, 0)
        if shows_handles:
            self._handles()

    def _seen(self, nodes: Iterable[Any]) -> list[Any]:
        box = self._pose.affine_inverse().xform_rect(self.view.box).grow(256)
        flat = [node for node in nodes if isinstance(node, Node2D) and node._row_]
        table, rows = self.view.bounds.preview.stage.table, [node._row_ for node in flat]
        x, y = table.now[:2].take(rows, axis=1)
        near = (x >= box.x) & (x <= box.end.x) & (y >= box.y) & (y <= box.end.y)
        return [flat[index] for index in (near & table.shown.take(rows)).nonzero()[0][:_MOST]]

    def _targets_of(self, pick: Pick) -> list[Any]:
        session = self.session
        if self._targets[:2] != (pick, session.revision):
            spots = filter(pick.accepts, session.spot(".").branch())
            self._targets = pick, session.revision, [session.node(spot.path) for spot in spots]
        return self._targets[2]

    def _grid(self) -> None:
        view, box, origin = self.view, self.view.box, self._pose.origin
        step = view.grid * view.zoom
        step *= 2 ** max(math.ceil(math.log2(_FINEST / step)), 0)
        if view.shows_grid:
            for x in np.arange(box.x + (origin.x - box.x) % step, box.end.x, step).tolist():
                self.ink.add_line_v(x, box.y, box.end.y, _GRID)
            for y in np.arange(box.y + (origin.y - box.y) % step, box.end.y, step).tolist():
                self.ink.add_line_h(box.x, box.end.x, y, _GRID)
            self.ink.add_line_v(origin.x, box.y, box.end.y, _AXIS)
            self.ink.add_line_h(box.x, box.end.x, origin.y, _AXIS)
            self.box(Rect2(0, 0, *self.session.project.settings.viewport), _SCREEN)

    def _points(self) -> None:
        box = self.view.box
        points = self.view.bounds.points().T * self.view.zoom + tuple(self._pose.origin)
        seen = points[((points >= tuple(box.position)) & (points <= tuple(box.end))).all(axis=1)]
        for point in seen[:_MOST].tolist():
            self.ink.add_ngon(point, 5, _MARK, 4)

    def _cross(self, at: Vec2, color: int) -> None:
        self.ink.add_line_h(at.x - 5, at.x + 6, at.y, color)
        self.ink.add_line_v(at.x, at.y - 5, at.y + 6, color)

    def _line(self, node: Node2D, points: Iterable[Pair], color: int, flags: int) -> list[Any]:
        on_screen: list[Any] = list(map((self._pose @ node.global_transform).xform, points))
        self.ink.add_polyline(on_screen, color, 1.5, flags)
        return on_screen

    def _label(self, node: Node2D, text: str, color: int) -> None:
        at = self._pose.xform(node.global_position) + (-imgui.calc_text_size(text).x / 2, -34)
        self.ink.add_text(at + (1, 1), DARK, text)
        self.ink.add_text(at, color, text)

    def outline(
        self, node: Node2D, color: int, fill: bool = False, rect: Rect2 | None = None
    ) -> None:
        rect = rect or self.view.bounds.rect_of(node)
        if fill or rect.size:
            corners = (rect if rect.size else PLACEHOLDER).corners()
            on_screen = self._line(node, corners, color, imgui.ImDrawFlags_.closed.value)
            if fill:
                self.ink.add_convex_poly_filled(on_screen, color & 0x50FFFFFF)

    def box(self, box: Rect2, color: int, fill: bool = False) -> None:
        ends = self._pose.xform(box.position), self._pose.xform(box.end)
        self.ink.add_rect(*ends, color)
        if fill:
            self.ink.add_rect_filled(*ends, color & 0x30FFFFFF)

    def _handles(self) -> None:
        if handles := handles_of(self.session):
            pose = self._pose @ self.session.node(self.session.selection[0]).global_transform
            for handle in handles:
                at = pose.xform(handle.point)
                if handle.anchor is not None:
                    self.ink.add_line(pose.xform(handle.anchor), at, SELECTED)
                self.ink.add_circle_filled(at, 3.5 if handle.adds else 4.5, DARK)
                self.ink.add_circle_filled(
                    at, 2.5 if handle.adds else 3.5, TARGET if handle.adds else WHITE
                )
