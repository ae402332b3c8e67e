"""`Renderer`: sends a stage's draw list to the GPU."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import groupby, product
from operator import attrgetter
from typing import TYPE_CHECKING

import numpy as np

from framework.core.color import Color
from framework.core.node import Node
from framework.core.rect import Rect2
from framework.core.transform import IDENTITY, Transform2D
from framework.core.vector import Vec2
from framework.graphics.rendering.draw_list import Batch, DrawList, Painting, Setting
from framework.graphics.rendering.easel import Easel, Light, placement
from framework.graphics.rendering.placing import (
    on_whole_pixels,
    placed,
    pose_at,
    poses_and_tints,
    seen_through,
)
from framework.graphics.rendering.stage import Stage
from framework.graphics.rendering.table import any_near, pick, transform_at
from framework.graphics.rendering.tile_chunks import TileChunks
from framework.platform import shaders, surface
from framework.platform.gpu import QuadBuffers, Target

if TYPE_CHECKING:
    from framework.graphics.rendering.light_maps import LightMaps
    from framework.graphics.tiles.layer import TileMapLayer

_MOST_COPIES = 1024  # of a repeating layer, along one axis


class Renderer:
    """One stage's GPU objects. It needs an open window."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._list = stage, DrawList(stage)
        self._easel, self._buffers = Easel(stage.atlas), QuadBuffers()
        self._light_maps: LightMaps | None = None
        self._sent_captures = 0

    def draw(
        self,
        target: Target | None,
        size: tuple[int, int],
        views: dict[int, Transform2D],
        background: Color,
        back: float | None = 0.0,
    ) -> None:
        """Draw the stage, `back` of the way toward the tick before. `views` has each canvas's.

        If `back` is None it is a picture of the world, without parallax or screen effects.
        """
        easel, tree = self._easel, self._stage.tree
        easel.back, easel.is_screen = back or 0.0, back is not None
        easel.time = (tree.tick - easel.back) / tree.tick_rate
        snapped = {canvas: on_whole_pixels(view) for canvas, view in views.items()}
        self._send(seen_through(snapped[0], size))
        try:
            lights = self._lights(snapped, size)
            easel.begin(target, size, background)
            paintings = iter(poses_and_tints(self._stage.table, self._list.painters, easel.back))
            for step in self._list.steps:
                canvas, material, clip, parallax = step.setting
                easel.light = lights.get(canvas)
                easel.material = self._stage.styles.materials.get(material) if material else None
                easel.clip = self._clip(step.setting, views[canvas]) if clip else None
                if isinstance(step, Painting):
                    easel.pose, easel.tint = next(paintings)
                for view in self._copies(step, views[canvas]) if parallax else (snapped[canvas],):
                    easel.view = view
                    self._draw_step(step)
        finally:
            easel.finish()

    def on_top(self, target: Target | None, size: tuple[int, int]) -> Easel:
        """The easel, set to draw over what is there, in its own pixels."""
        easel = self._easel
        easel.target, easel.size, easel.tint = target, size, Color.WHITE
        easel.view = easel.pose = IDENTITY
        surface.draw_into(target, size)
        return easel

    def unload(self) -> None:
        self._easel.unload()
        self._buffers.unload()
        if self._light_maps is not None:
            self._light_maps.unload()

    def _send(self, view: Rect2) -> None:
        """Bring the quads on the GPU up to date."""
        stage, steps = self._stage, self._list.steps
        captures, self._sent_captures = stage.captures - self._sent_captures, stage.captures
        if (looks := self._list.update(view, captures)) is not None:
            self._buffers.write_looks(looks)
        if self._list.steps is not steps:
            self._send_poses(before_too=True)
            self._easel.drop_departed()
        elif captures and (stage.poses.jumped or self._moves_near_view()):
            self._send_poses(before_too=stage.poses.jumped)

    def _moves_near_view(self) -> bool:
        """Often all that has moved is the camera, or things far away."""
        poses = self._stage.poses
        return poses.changed and any_near(self._stage.table, poses.affected)

    def _send_poses(self, before_too: bool) -> None:
        table, rows = self._stage.table, self._list.rows
        before = np.ascontiguousarray(pick(table.before, rows)) if before_too else None
        self._buffers.write_poses(np.ascontiguousarray(pick(table.now, rows)), before)

    def _lights(self, views: dict[int, Transform2D], size: tuple[int, int]) -> dict[int, Light]:
        if not (self._stage.effects.lights or self._stage.effects.tints):
            return {}
        if self._light_maps is None:
            from framework.graphics.rendering.light_maps import LightMaps

            self._light_maps = LightMaps(self._stage, self._easel)
        return self._light_maps.draw(views, size)

    def _draw_step(self, step: Batch | Painting) -> None:
        easel = self._easel
        if isinstance(step, Batch):
            if step.pages:
                easel.use_pages(step.pages, {"rt_back": (easel.back,)})
            else:
                easel.use_atlas(shaders.QUADS, step.spot, {"rt_back": (easel.back,)})
            self._buffers.draw(step.first, step.quads)
        # A node is None if it has left the tree since the last capture.
        elif (node := self._stage.table.node[step.row]) is not None:
            if node._is_tiled_:
                self._paint_tiles(node, step.tile_rows)
            elif hasattr(node, "_paint_"):
                node._paint_(easel)
            if step.last and type(node).draw is not Node.draw:
                easel.run_hook(node.draw, placed(easel.pose, easel.view))

    def _paint_tiles(self, layer: TileMapLayer, band: range | None) -> None:
        easel = self._easel
        screen = Rect2(0.0, 0.0, *easel.size).grow(1)  # with room for rounding
        columns, rows = layer._cells_within_(screen, easel.view @ easel.pose)
        if band is not None:
            rows = range(max(rows.start, band.start), min(rows.stop, band.stop))
        if layer.tile_set is not None and rows and columns:
            spot = self._stage.atlas.place(layer.tile_set._sheet_.texture)
            chunks = easel.kept(layer, lambda: TileChunks(layer))
            runs = chunks.runs(layer.tile_set, spot, columns, rows)
            for opaque, alike in groupby(runs, attrgetter("opaque")):
                # Blending is a good part of the cost of filling the screen.
                covers = opaque and easel.tint.a >= 1 and easel.material is None
                uniforms = placement(easel.pose, easel.tint)
                easel.use_atlas(shaders.TILES, spot, uniforms, "opaque" if covers else "")
                for run in alike:
                    run.mesh.draw(run.first, run.vertices)

    # Clipping and parallax

    def _clip(self, setting: Setting, view: Transform2D) -> Rect2:
        """The pixels that all the clipping nodes above a step leave it."""
        table, row, box = self._stage.table, setting.clip, Rect2(0, 0, *self._easel.size)
        view = on_whole_pixels(self._scrolled(setting.parallax, view))
        while row:
            if (node := table.node[row]) is not None and node._clip_ is not None:
                own = placed(pose_at(table, row, self._easel.back), view).xform_rect(node._clip_)
                corners = [(x + shaders.HALF) // 1 for x in (*own.position, *own.end)]
                box = box.intersection(Rect2.around([corners[:2], corners[2:]]))
            row = table.clip[table.parent[row]]
        return box

    def _scrolled(self, parallax: int, view: Transform2D) -> Transform2D:
        easel, layer = self._easel, self._stage.table.node[parallax]
        if not (layer and view.determinant()):
            return view
        seen = seen_through(view, easel.size) if easel.is_screen else None
        x, y = layer._shift_(seen, easel.back)
        return view @ Transform2D(ox=x, oy=y)

    def _copies(self, step: Batch | Painting, view: Transform2D) -> Iterator[Transform2D]:
        """The views through which a step under a `Parallax2D` is drawn."""
        table, row = self._stage.table, step.setting.parallax
        view, layer = self._scrolled(row, view), table.node[row]
        if not (layer and layer.repeat_size and view.determinant()):
            yield on_whole_pixels(view)
            return
        gap = layer.repeat_size * pose_at(table, row, 0.0).get_scale().abs()
        seen, drawn = seen_through(view, self._easel.size), self._extent(step, gap)
        across = _multiples(gap.x, seen.x, seen.width, drawn.x, drawn.width)
        down = _multiples(gap.y, seen.y, seen.height, drawn.y, drawn.height)
        for x, y in product(across, down):
            yield on_whole_pixels(view @ Transform2D(ox=x, oy=y))

    def _extent(self, step: Batch | Painting, guess: Vec2) -> Rect2:
        """Where in the world a step may draw. What cannot tell is taken to fit the guess."""
        table = self._stage.table
        if isinstance(step, Batch):
            return self._list.bounds_of(step)
        pose, reach = transform_at(table.now, step.row), table.reach.item(step.row)
        if math.isfinite(reach):
            return pose.xform_rect(Rect2().grow(reach))
        return Rect2(pose.origin - guess, guess * 2)


def _multiples(gap: float, seen: float, span: float, drawn: float, length: float) -> list[float]:
    """The shifts along one axis that bring what is drawn into what is seen."""
    low, high = seen - (drawn + length), seen + span - drawn
    if not (gap > 0 and math.isfinite(low + high)):
        return [0.0]
    return [n * gap for n in range(math.ceil(low / gap), math.floor(high / gap) + 1)[:_MOST_COPIES]]
