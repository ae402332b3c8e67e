"""`Renderer`: sends a stage's draw list to the GPU."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from framework.core.color import Color
from framework.core.node import Node
from framework.core.rect import Rect2
from framework.core.transform import Transform2D
from framework.core.vector import Pair
from framework.graphics.atlas import PAGE_SIDE, Page
from framework.graphics.canvas import Canvas
from framework.graphics.draw_list import Batch, DrawList, Painting
from framework.graphics.hierarchy import pick
from framework.graphics.quads import TEXEL_INSET, Quad
from framework.graphics.stage import Stage
from framework.graphics.styles import SELF_MODULATE
from framework.graphics.tile_chunks import TileChunks
from framework.platform import shaders, surface
from framework.platform.gpu import GpuTexture, Program, QuadBuffers, Target

if TYPE_CHECKING:
    from framework.graphics.tile_map import TileMapLayer

_HALF = 0.502  # as the shader rounds


class Renderer:
    """One stage's GPU objects. It needs an open window."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._list = stage, DrawList(stage)
        self._quad_program = Program(shaders.QUADS, shaders.TEXTURED)
        self._mesh_program: Program | None = None
        self._buffers = QuadBuffers()
        self._pages: dict[int, tuple[Page, GpuTexture]] = {}
        self._layers: dict[TileMapLayer, TileChunks] = {}
        self._sent_captures = 0
        self._hooks_drew = False
        self._target: Target | None = None
        self._size = 0, 0

    def draw(
        self,
        target: Target | None,
        size: tuple[int, int],
        views: dict[int, Transform2D],
        background: Color,
        back: float = 0.0,
        overlay: Callable[[Canvas], None] | None = None,
    ) -> None:
        """Draw the stage, `back` of the way toward the tick before. `views` has each canvas's."""
        views = {canvas: _on_whole_pixels(view) for canvas, view in views.items()}
        self._target, self._size = target, size
        self._send(views[0].affine_inverse().xform_rect(Rect2(0.0, 0.0, *size)))
        surface.draw_into(target, size)
        surface.clear(background.to_bytes())
        for step in self._list.steps:
            view = views[step.canvas]
            if isinstance(step, Batch):
                self._use(self._quad_program, step.page, view, back=(back,))
                self._buffers.draw(step.first, step.quads)
            else:
                self._paint(step, view, back)
        if overlay is not None:
            self._run_hook(overlay, views[0], Color.WHITE)
        self._finish_hooks()

    def _send(self, view: Rect2) -> None:
        stage, table = self._stage, self._stage.table
        new, self._sent_captures = stage.captures - self._sent_captures, stage.captures
        looks = self._list.update(view)
        listed = looks is not None
        if looks is not None:
            self._buffers.write_looks(looks)
            for layer in [layer for layer in self._layers if layer not in stage.row_of]:
                self._layers.pop(layer).unload()
        if listed or (new and (stage.poses.changed or stage.poses.jumped)):
            rows = self._list.rows
            follows_on = not (listed or stage.poses.jumped)
            before = None if follows_on else np.ascontiguousarray(pick(table.before, rows))
            self._buffers.write_poses(np.ascontiguousarray(pick(table.now, rows)), before)

    def _use(
        self, program: Program, page: int, view: Transform2D, /, **uniforms: tuple[float, ...]
    ) -> None:
        self._finish_hooks()
        screen = view.ox, view.oy, 2 / self._size[0], -2 / self._size[1]
        program.use(self._page(page), view=view[:4], screen=screen, **uniforms)

    def _page(self, index: int) -> GpuTexture:
        """An atlas page on the GPU, which is only as big as it has to be."""
        page = self._stage.atlas.pages[index]
        sent, texture = self._pages.get(index, (None, None))
        if texture is not None and sent is page and not page.unsent:
            return texture
        surface.flush()  # what hooks have drawn may use the texture as it is
        if (
            texture is None
            or sent is not page
            or page.width > texture.width
            or page.height > texture.height
        ):
            if texture is not None:
                texture.unload()
            texture = GpuTexture(
                *(
                    max(min(1 << (n - 1).bit_length(), PAGE_SIDE), n)
                    for n in (page.width, page.height)
                )
            )
            self._pages[index], page.unsent = (page, texture), list(page.textures)
        for image in page.unsent:
            texture.write(*page.textures[image][1:], image.pixels)
        page.unsent = []
        return texture

    # Tile layers and hooks

    def _paint(self, step: Painting, view: Transform2D, back: float) -> None:
        table = self._stage.table
        node = table.node[step.row]
        if node is None:
            return
        now, before = table.now[:, step.row].tolist(), table.before[:, step.row].tolist()
        pose = between(Transform2D(*now[2:], *now[:2]), Transform2D(*before[2:], *before[:2]), back)
        tint = Color(*(table.tint[:, step.row] * table.style[SELF_MODULATE, step.row]).tolist())
        if node._is_tiled_:
            self._paint_tiles(node, step.tile_rows, pose, view, tint)
        if step.last and type(node).draw is not Node.draw:
            x, y = view.basis_xform(pose[4:])
            placed = view @ pose
            if not (placed.xy or placed.yx):
                placed = Transform2D(
                    *placed[:4], math.floor(x + _HALF) + view.ox, math.floor(y + _HALF) + view.oy
                )
            self._run_hook(node.draw, placed, tint)

    def _paint_tiles(
        self,
        layer: TileMapLayer,
        band: range | None,
        pose: Transform2D,
        view: Transform2D,
        tint: Color,
    ) -> None:
        columns, rows = layer._cells_within_(
            Rect2(-1.0, -1.0, self._size[0] + 2, self._size[1] + 2), view @ pose
        )
        if band is not None:
            rows = range(max(rows.start, band.start), min(rows.stop, band.stop))
        if layer.tile_set is None or not (rows and columns):
            return
        self._mesh_program = self._mesh_program or Program(shaders.MESH, shaders.TEXTURED)
        spot = self._stage.atlas.place(layer.tile_set.sheet.texture)
        self._use(self._mesh_program, spot.page, view, origin=pose[4:], axes=pose[:4], color=tint)
        if layer not in self._layers:
            self._layers[layer] = TileChunks(layer)
        self._layers[layer].draw(layer.tile_set, spot, columns, rows)

    def _run_hook(
        self, hook: Callable[[Canvas], None], transform: Transform2D, tint: Color
    ) -> None:
        self._hooks_drew = True
        surface.push_transform(transform)
        try:
            hook(Canvas(self, tint))
        except BaseException:
            surface.flush()  # or else its drawing would turn up in the next picture
            raise
        finally:
            surface.pop_transform()

    def _finish_hooks(self) -> None:
        """Draw what hooks left in raylib's batch, and undo any state that `pyray` calls changed."""
        if self._hooks_drew:
            self._hooks_drew = False
            surface.flush()
            surface.draw_into(self._target, self._size)

    def triangles(self, points: Sequence[Pair], colors: Iterable[bytes]) -> None:
        surface.triangles(points, colors)

    def picture(self, quad: Quad, corners: Sequence[Pair], color: bytes) -> None:
        page, x, y = self._stage.atlas.place(quad.texture)
        texels = (
            Rect2(*quad.source)
            .intersection(Rect2(0, 0, *quad.texture.get_size()))
            .grow(-TEXEL_INSET)
        )
        surface.picture(
            self._page(page), corners, [(x + u, y + v) for u, v in texels.corners()], color
        )

    def unload(self) -> None:
        textures = [texture for _, texture in self._pages.values()]
        for each in (
            self._quad_program,
            self._mesh_program,
            self._buffers,
            *textures,
            *self._layers.values(),
        ):
            if each is not None:
                each.unload()


def between(now: Transform2D, before: Transform2D, back: float) -> Transform2D:
    """A transform `back` of the way from one tick's toward the one before. A flip shows at once."""
    if not back or now == before:
        return now
    mixed = [a + (b - a) * back for a, b in zip(now, before, strict=True)]
    flips = now.x.dot(before.x) <= 0 or now.y.dot(before.y) <= 0
    return Transform2D(*(now[:4] if flips else mixed[:4]), *mixed[4:])


def _on_whole_pixels(view: Transform2D) -> Transform2D:
    """Rounded so that whatever the camera follows exactly never trembles."""
    return Transform2D(
        *view[:4], -math.floor(_HALF - view.ox) + 0.0, -math.floor(_HALF - view.oy) + 0.0
    )
