"""`Renderer`: sends a stage's draw list to the GPU."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from framework.core.color import Color
from framework.core.node import Node
from framework.core.rect import Rect2
from framework.core.transform import Transform2D
from framework.core.vector import Pair
from framework.graphics.atlas import PAGE_SIDE, Atlas, Page
from framework.graphics.canvas import Canvas
from framework.graphics.draw_list import Batch, DrawList, Painting
from framework.graphics.hierarchy import pick, transform_at
from framework.graphics.quads import TEXEL_INSET, Quad
from framework.graphics.stage import Stage
from framework.graphics.styles import SELF_MODULATE
from framework.graphics.tile_chunks import TileChunks
from framework.platform import shaders, surface
from framework.platform.gpu import GpuTexture, Program, QuadBuffers, Target

if TYPE_CHECKING:
    from framework.graphics.tile_map import TileMapLayer

Hook = Callable[[Canvas], None]


class Renderer:
    """One stage's GPU objects. It needs an open window."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._list = stage, DrawList(stage)
        self._quad_program = Program(shaders.QUADS, shaders.TEXTURED)
        self._mesh_program: Program | None = None  # compiled for the first tile layer
        self._buffers = QuadBuffers()
        self._pages = _GpuPages(stage.atlas)
        self._pen = _BatchPen(stage.atlas, self._pages)
        self._chunks: dict[TileMapLayer, TileChunks] = {}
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
        overlay: Hook | None = None,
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

    def unload(self) -> None:
        programs = self._quad_program, self._mesh_program
        for each in (*programs, self._buffers, self._pages, *self._chunks.values()):
            if each is not None:
                each.unload()

    def _send(self, view: Rect2) -> None:
        """Bring the quads on the GPU up to date."""
        stage = self._stage
        captures, self._sent_captures = stage.captures - self._sent_captures, stage.captures
        if (looks := self._list.update(view, captures)) is not None:
            self._buffers.write_looks(looks)
            self._send_poses(before_too=True)
            for layer in [layer for layer in self._chunks if layer._tree_ is not stage.tree]:
                self._chunks.pop(layer).unload()
        elif captures and (stage.poses.jumped or self._moves_near_view()):
            self._send_poses(before_too=stage.poses.jumped)

    def _moves_near_view(self) -> bool:
        """Often all that has moved is the camera, or things far away."""
        poses = self._stage.poses
        return poses.changed and bool(self._stage.table.near.take(poses.affected).any())

    def _send_poses(self, before_too: bool) -> None:
        table, rows = self._stage.table, self._list.rows
        before = np.ascontiguousarray(pick(table.before, rows)) if before_too else None
        self._buffers.write_poses(np.ascontiguousarray(pick(table.now, rows)), before)

    def _use(
        self, program: Program, page: int, view: Transform2D, /, **uniforms: tuple[float, ...]
    ) -> None:
        self._finish_hooks()
        screen = view.ox, view.oy, 2 / self._size[0], -2 / self._size[1]
        program.use(self._pages.texture(page), view=view[:4], screen=screen, **uniforms)

    # Tile layers and hooks

    def _paint(self, step: Painting, view: Transform2D, back: float) -> None:
        table = self._stage.table
        if (node := table.node[step.row]) is None:  # it has left the tree since the last capture
            return
        now, before = transform_at(table.now, step.row), transform_at(table.before, step.row)
        pose = between(now, before, back)
        tint = Color(*(table.tint[:, step.row] * table.style[SELF_MODULATE, step.row]).tolist())
        if node._is_tiled_:
            self._paint_tiles(node, step.tile_rows, pose, view, tint)
        if step.last and type(node).draw is not Node.draw:
            self._run_hook(node.draw, _placed(pose, view), tint)

    def _paint_tiles(
        self,
        layer: TileMapLayer,
        band: range | None,
        pose: Transform2D,
        view: Transform2D,
        tint: Color,
    ) -> None:
        screen = Rect2(-1.0, -1.0, self._size[0] + 2, self._size[1] + 2)  # with room for rounding
        columns, rows = layer._cells_within_(screen, view @ pose)
        if band is not None:
            rows = range(max(rows.start, band.start), min(rows.stop, band.stop))
        if layer.tile_set is None or not (rows and columns):
            return
        self._mesh_program = self._mesh_program or Program(shaders.MESH, shaders.TEXTURED)
        spot = self._stage.atlas.place(layer.tile_set.sheet.texture)
        self._use(self._mesh_program, spot.page, view, origin=pose[4:], axes=pose[:4], color=tint)
        if layer not in self._chunks:
            self._chunks[layer] = TileChunks(layer)
        self._chunks[layer].draw(layer.tile_set, spot, columns, rows)

    def _run_hook(self, hook: Hook, transform: Transform2D, tint: Color) -> None:
        self._hooks_drew = True
        surface.push_transform(transform)
        try:
            hook(Canvas(self._pen, tint))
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


class _GpuPages:
    """An atlas's pages on the GPU, each only as big as it has to be."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._sent: dict[int, tuple[Page, GpuTexture]] = {}

    def texture(self, index: int) -> GpuTexture:
        """A page, with everything that has been placed on it."""
        page = self._atlas.pages[index]
        sent, texture = self._sent.get(index, (None, None))
        if texture is not None and sent is page and not page.unsent:
            return texture
        surface.flush()  # what hooks have drawn may use the texture as it is
        if texture is None or sent is not page or not _holds(texture, page):
            old, texture = texture, GpuTexture(_with_room(page.width), _with_room(page.height))
            if old is not None:
                old.unload()
            self._sent[index] = page, texture
            page.unsent.update(page.textures)
        for image, spot in [(image, page.textures[image]) for image in page.unsent]:
            texture.write(spot.x, spot.y, image.pixels)
        page.unsent.clear()
        return texture

    def unload(self) -> None:
        for _, texture in self._sent.values():
            texture.unload()


def _holds(texture: GpuTexture, page: Page) -> bool:
    return page.width <= texture.width and page.height <= texture.height


def _with_room(side: int) -> int:
    """The next power of two, so that a page that is filling up is seldom made again."""
    return 1 << (side - 1).bit_length() if side < PAGE_SIDE else side


class _BatchPen:
    """Draws a hook's canvas through raylib's batch, so that it keeps its order with `pyray`."""

    def __init__(self, atlas: Atlas, pages: _GpuPages) -> None:
        self._atlas, self._pages = atlas, pages

    def triangles(self, points: Sequence[Pair], colors: Iterable[bytes]) -> None:
        surface.triangles(points, colors)

    def picture(self, quad: Quad, corners: Sequence[Pair], color: bytes) -> None:
        page, x, y = self._atlas.place(quad.texture)
        source = Rect2(*quad.source).intersection(Rect2(0, 0, *quad.texture.get_size()))
        if source.has_area():
            texels = [(x + u, y + v) for u, v in source.grow(-TEXEL_INSET).corners()]
            surface.picture(self._pages.texture(page), corners, texels, color)


# What the vertex shader does for quads, for things that are placed here instead.
# `// 1` rounds down as `math.floor` does, but lets infinity and NaN pass, to be drawn nowhere.


def between(now: Transform2D, before: Transform2D, back: float) -> Transform2D:
    """A transform `back` of the way from one tick's toward the one before. A flip shows at once."""
    if not back or now == before:
        return now
    mixed = [a + (b - a) * back for a, b in zip(now, before, strict=True)]
    return Transform2D(*(now[:4] if flips(now, before) else mixed[:4]), *mixed[4:])


def flips(now: Transform2D, before: Transform2D) -> bool:
    """Whether an axis has turned so far that blending would squash the picture."""
    return now.x.dot(before.x) <= 0 or now.y.dot(before.y) <= 0


def _placed(pose: Transform2D, view: Transform2D) -> Transform2D:
    """From a node's own space to the screen, on whole pixels if it is upright."""
    placed = view @ pose
    if placed.xy or placed.yx:
        return placed
    x, y = view.basis_xform(pose[4:])
    half = shaders.HALF
    return Transform2D(*placed[:4], (x + half) // 1 + view.ox, (y + half) // 1 + view.oy)


def _on_whole_pixels(view: Transform2D) -> Transform2D:
    """Rounded the other way from things, so that whatever the camera follows never trembles."""
    half = shaders.HALF
    return Transform2D(*view[:4], -((half - view.ox) // 1), -((half - view.oy) // 1))
