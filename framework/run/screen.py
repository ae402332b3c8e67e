"""`Screen`: draws a tree through its camera, to a window or to a picture."""

from __future__ import annotations

from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING

import numpy as np

from framework.core.color import Color
from framework.core.rect import Rect2
from framework.core.service import Service
from framework.core.transform import IDENTITY, Transform2D
from framework.core.vector import Pair, Vec2
from framework.graphics.rendering.placing import between, flips, on_whole_pixels
from framework.graphics.rendering.renderer import Renderer
from framework.graphics.rendering.stage import Stage
from framework.graphics.texture import Texture2D
from framework.platform import surface
from framework.platform.gpu import Pixels, Target
from framework.platform.window import Window
from framework.run.cover import covers_of

if TYPE_CHECKING:
    from framework.core.tree import SceneTree
    from framework.graphics.rendering.easel import Easel

Views = dict[int, Transform2D]

_PIECE = 2048  # pixels a side; a bigger picture is drawn in pieces


def fit(viewport: tuple[int, int], window: tuple[int, int]) -> Rect2:
    """Where the picture goes in a window: centred, at the largest whole scale if one fits."""
    scale = min(window[0] / viewport[0], window[1] / viewport[1])
    scale = int(scale) or scale
    width, height = max(round(viewport[0] * scale), 1), max(round(viewport[1] * scale), 1)
    return Rect2((window[0] - width) // 2, (window[1] - height) // 2, width, height)


def to_viewport(pixel: Pair, viewport: tuple[int, int], window: tuple[int, int]) -> Vec2:
    """Where in the viewport a pixel of the window is."""
    picture = fit(viewport, window)
    return (pixel - picture.position) * viewport / picture.size


class Screen(Service):
    """A tree's renderer, for whichever window is open."""

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.stage = tree.service(Stage)
        self.is_blank = False  # whether to draw only the covers
        self._seconds = 0.0  # spent on the coming frame
        self._window: Window | None = None
        self._renderer: Renderer | None = None
        self._target: Target | None = None
        self._layers_now: dict[int, Transform2D] = {}
        self._layers_before: dict[int, Transform2D] = {}

    @property
    def size(self) -> tuple[int, int]:
        return int(self.tree.root.size.x), int(self.tree.root.size.y)

    def capture(self, force: bool = False) -> None:
        """Take note of the tree as it is after this tick."""
        if (force or self.stage.captured_tick != self.tree.tick) and not self.is_blank:
            began = perf_counter()
            with np.errstate(all="ignore"):  # a node that has flown off to infinity is just culled
                self.stage.capture()
            self._layers_before = self._layers_now
            self._layers_now = {n: layer.transform for layer, n in self.stage.canvases.items()}
            self._seconds += perf_counter() - began

    def draw(self, window: Window, blend: float) -> None:
        """Draw into the window, `blend` of the way from the tick before to the latest."""
        self.capture()
        began, size, pixels = perf_counter(), self.size, window.pixel_size
        target = None if pixels == size else self._target_of(window, size)
        views = self._draw_view(window, target, 1 - blend)
        if target is not None:
            surface.draw_into(None, pixels)
            surface.clear(Color.BLACK.to_bytes())
            surface.show(target, fit(size, pixels))
        seconds, self._seconds = self._seconds + perf_counter() - began, 0.0
        self._draw_covers(window, None, views, seconds)

    def screenshot(self, blend: float = 1.0) -> Texture2D:
        """What the camera sees, at the viewport's size. It needs no display."""
        window = Window.for_pictures()
        self.capture(force=blend == 1)
        target = self._target_of(window, self.size)
        self._draw_covers(window, target, self._draw_view(window, target, 1 - blend), None)
        pixels = target.read()
        pixels[..., 3] = 255  # a hook's blend mode may have lowered it
        return Texture2D(pixels)

    def picture(
        self, region: Rect2, overlay: Callable[[Easel, Views], None] | None = None
    ) -> Texture2D:
        """A region of the world at 1:1 on transparency, whatever the camera does."""
        window = Window.for_pictures()
        self.capture(force=True)
        left, top, width, height = map(int, region)
        target = self._target_of(window, (min(width, _PIECE), min(height, _PIECE)))
        renderer, pixels = self._renderer_of(window), np.zeros((height, width, 4), np.uint8)
        for y in range(0, height, _PIECE):
            for x in range(0, width, _PIECE):
                shift = Transform2D(ox=-(left + x), oy=-(top + y))
                views = {n: shift @ layer for n, layer in {0: IDENTITY, **self._layers_now}.items()}
                renderer.draw(target, target.size, views, Color(a=0), None)
                if overlay is not None:
                    overlay(renderer.on_top(target, target.size), views)
                piece = pixels[y : y + _PIECE, x : x + _PIECE]
                piece[:] = _with_plain_alpha(target.read()[: piece.shape[0], : piece.shape[1]])
        return Texture2D(pixels)

    def _draw_view(self, window: Window, target: Target | None, back: float) -> Views:
        if self.is_blank:
            surface.draw_into(target, self.size)
            surface.clear(Color.BLACK.to_bytes())
            return {}
        root = self.tree.root
        now, before = root.canvas_transform, root._canvas_transform_before_
        # A view's origin turns with its axes, so after a flip, a blend of it would be far off.
        views = {0: between(now, before, 0.0 if back and flips(now, before) else back)}
        for layer, number in self.stage.canvases.items():
            now = self._layers_now[number]
            view = between(now, self._layers_before.get(number, now), back)
            views[number] = views[0] @ view if layer.follow_viewport_enabled else view
        self._renderer_of(window).draw(
            target, self.size, views, root.background.with_alpha(1), back
        )
        return views

    def _draw_covers(
        self, window: Window, target: Target | None, views: Views, seconds: float | None
    ) -> None:
        if covers := covers_of(self.tree):
            size = window.pixel_size if target is None else target.size
            x, y, width, height = fit(self.size, size)
            place = Transform2D(width / self.size[0], 0, 0, height / self.size[1], x, y)
            views = {canvas: place @ on_whole_pixels(view) for canvas, view in views.items()}
            easel = self._renderer_of(window).on_top(target, size)
            for cover in covers:
                cover.draw_over(easel, views, seconds)

    def _renderer_of(self, window: Window) -> Renderer:
        if self._renderer is None or window is not self._window:
            self._window, self._renderer, self._target = window, Renderer(self.stage), None
        return self._renderer

    def _target_of(self, window: Window, size: tuple[int, int]) -> Target:
        self._renderer_of(window)
        if self._target is None or self._target.size != size:
            old, self._target = self._target, Target(*size)
            if old is not None:
                old.unload()
        return self._target

    def close(self) -> None:
        if self._window is not None and self._window.is_open:
            for each in (self._renderer, self._target):
                if each is not None:
                    each.unload()
        self._window = self._renderer = self._target = None


def _with_plain_alpha(pixels: Pixels) -> Pixels:
    """Undo the multiplication by alpha that blending leaves behind."""
    partial = (pixels[..., 3] > 0) & (pixels[..., 3] < 255)
    values = pixels[partial].astype(np.float32)
    values[:, :3] = np.minimum(np.rint(values[:, :3] * 255 / values[:, 3:]), 255)
    pixels[partial] = values
    return pixels
