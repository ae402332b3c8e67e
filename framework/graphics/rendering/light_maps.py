"""`LightMaps`: for each canvas, a picture of the light that falls on each of its pixels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from framework.core.color import Color
from framework.core.columns import gather
from framework.core.rect import Rect2
from framework.core.transform import Transform2D
from framework.graphics.effects.lights import LightOccluder2D, PointLight2D
from framework.graphics.rendering.culling import may_touch
from framework.graphics.rendering.easel import Easel, Light
from framework.graphics.rendering.placing import placed, pose_at, seen_through
from framework.graphics.rendering.shadow_edges import NO_EDGES, Outline
from framework.graphics.rendering.stage import Stage
from framework.graphics.rendering.table import pick, rows_of
from framework.graphics.texture import WHITE, Texture2D
from framework.platform import shaders
from framework.platform.gpu import Mesh, QuadBuffers, Target


class LightMaps:
    """Lights are added up as quads. Those that look alike and cast no shadows share a call."""

    def __init__(self, stage: Stage, easel: Easel) -> None:
        self._stage, self._easel = stage, easel
        self._targets: dict[int, Target] = {}
        self._outlines: dict[LightOccluder2D, Outline] = {}
        self._glows, self._shadows = QuadBuffers(), Mesh(instanced=True)

    def draw(self, views: dict[int, Transform2D], size: tuple[int, int]) -> dict[int, Light]:
        """How each canvas is lit, if it has lights in view or an ambient tint."""
        table, effects = self._stage.table, self._stage.effects
        ambient: dict[int, Color] = {}
        for tint in effects.tints:
            if tint._row_ and table.shown.item(tint._row_):
                canvas = table.canvas.item(tint._row_)
                ambient[canvas] = ambient.get(canvas, Color.WHITE) * tint.color
        lamps = self._lamps_in_view(views, size)
        for canvas in [c for c, t in self._targets.items() if c not in views or t.size != size]:
            self._targets.pop(canvas).unload()
        lights = {}
        for canvas in ambient.keys() | lamps.keys():
            color = ambient.get(canvas, Color.WHITE)[:3]
            if canvas in lamps:
                target = self._targets[canvas] = self._targets.get(canvas) or Target(*size)
                self._easel.begin(target, size, Color.BLACK)
                self._easel.view = views[canvas]
                self._fill(lamps[canvas], canvas)
                lights[canvas] = Light((*color, 1.0), target.texture)
            else:
                lights[canvas] = Light((*color, 0.0), self._easel.images.alone(WHITE))
        return lights

    def unload(self) -> None:
        self._glows.unload()
        self._shadows.unload()
        for target in self._targets.values():
            target.unload()

    def _lamps_in_view(
        self, views: dict[int, Transform2D], size: tuple[int, int]
    ) -> dict[int, list[PointLight2D]]:
        """By canvas."""
        table, lamps = self._stage.table, {}
        nodes = [each for each in self._stage.effects.lights if each._row_ and each.enabled]
        rows, reach = rows_of(nodes), gather([node._radius_around_() for node in nodes])
        shown, canvases = table.shown[rows], table.canvas[rows]
        for canvas in set(canvases.tolist()):
            if views[canvas].determinant():
                near = may_touch(table, rows, reach, seen_through(views[canvas], size))
                indices = (near & shown & (canvases == canvas)).nonzero()[0].tolist()
                if lit := [nodes[index] for index in indices if nodes[index].energy > 0]:
                    lamps[canvas] = lit
        return lamps

    def _fill(self, lamps: list[PointLight2D], canvas: int) -> None:
        casters = [lamp for lamp in lamps if lamp.shadow_enabled]
        alike: dict[tuple[Texture2D | None, int], list[PointLight2D]] = {}
        for lamp in lamps:
            if not lamp.shadow_enabled:
                alike.setdefault((lamp.texture, lamp.bands), []).append(lamp)
        self._send_glows([*casters, *(lamp for group in alike.values() for lamp in group)])
        if casters:
            self._draw_casters(casters, canvas)
        first = len(casters)
        for group in alike.values():
            self._draw_glows(group[0], first, len(group), "add")
            first += len(group)

    def _send_glows(self, lamps: list[PointLight2D]) -> None:
        table, rows = self._stage.table, rows_of(lamps)
        with np.errstate(all="ignore"):  # what is past a 32-bit float is just not drawn
            numbers = gather([number for lamp in lamps for number in _look_of(lamp)])
            looks = numbers.astype(np.float32).reshape(-1, 12)
            looks[:, 8:] *= pick(table.tint, rows).T
        self._glows.write_looks(looks)
        self._glows.write_poses(pick(table.now, rows), pick(table.before, rows))

    def _draw_glows(self, like: PointLight2D, first: int, count: int, blend: str) -> None:
        easel, glow = self._easel, (float(like.texture is None), float(like.bands))
        image, uniforms = easel.images.alone(like.texture or WHITE), {"rt_back": (easel.back,)}
        easel.use(shaders.QUADS, image, uniforms | {"glow": glow}, blend=blend, code=shaders.LIGHT)
        self._glows.draw(first, count)

    def _draw_casters(self, lamps: list[PointLight2D], canvas: int) -> None:
        """The first of the glows, one at a time, each where its shadows do not fall."""
        easel, table = self._easel, self._stage.table
        screen = Rect2(0, 0, *easel.size)
        places = [placed(pose_at(table, lamp._row_, easel.back), easel.view) for lamp in lamps]
        # What casts a shadow on the screen lies between the screen and the light.
        boxes = [
            place.xform_rect(lamp.get_rect()).grow(1).intersection(screen).expand(place.origin)
            for lamp, place in zip(lamps, places, strict=True)
        ]
        edges = self._edges(canvas, boxes)
        low, high = np.minimum(edges[:, :2], edges[:, 2:]), np.maximum(edges[:, :2], edges[:, 2:])
        for index, (lamp, place, box) in enumerate(zip(lamps, places, boxes, strict=True)):
            near = edges[((low <= [*box.end]) & (high >= box[:2])).all(axis=1)]
            if len(near):
                pixels = Rect2.around([box.position.floor(), box.end.ceil()])
                easel.clip = pixels.intersection(screen)
                self._mask_shadows(place, near)
            self._draw_glows(lamp, index, 1, "add_in_mask" if len(near) else "add")
            easel.clip = None

    def _mask_shadows(self, light: Transform2D, edges: Any) -> None:
        """The picture's alpha serves as the mask of what is lit."""
        easel, white = self._easel, self._easel.images.alone(WHITE)
        easel.patch(white, Transform2D(easel.size[0], 0, 0, easel.size[1]), Color.WHITE, "set_mask")
        uniforms = {"rt_origin": light[4:], "rt_color": Color.TRANSPARENT}
        easel.use(shaders.SHADOWS, white, uniforms, blend="set_mask")
        self._shadows.write(edges)
        self._shadows.draw_quads(len(edges))

    def _edges(self, canvas: int, boxes: list[Rect2]) -> Any:
        """The canvas's shadow casters around these boxes, in the screen's pixels."""
        easel, table = self._easel, self._stage.table
        region = Rect2.around([corner for box in boxes for corner in (box.position, box.end)])
        parts = [NO_EDGES]
        for outline in self._outlines_near(canvas, easel.view.affine_inverse().xform_rect(region)):
            place = placed(pose_at(table, outline.owner._row_, easel.back), easel.view)
            if abs(turn := place.determinant()) > 0:
                ends = outline.within(place.affine_inverse().xform_rect(region)).reshape(-1, 2, 2)
                ends = ends[:, :: 1 if turn > 0 else -1] @ np.reshape(place[:4], (2, 2)) + place[4:]
                parts.append(ends.reshape(-1, 4))
        return np.concatenate(parts, dtype=np.float32)

    def _outlines_near(self, canvas: int, region: Rect2) -> list[Outline]:
        table, occluders = self._stage.table, self._stage.effects.occluders
        self._outlines = {node: self._outlines.get(node) or Outline(node) for node in occluders}
        outlines, rows = list(self._outlines.values()), rows_of(occluders)
        for outline in outlines:
            outline.refresh()
        owners, reach = rows_of(each.owner for each in outlines), [each.reach for each in outlines]
        near = may_touch(table, owners, gather(reach), region.grow(1))
        near &= (rows != 0) & table.shown[rows] & (table.canvas[rows] == canvas)
        return [outlines[index] for index in near.nonzero()[0].tolist()]


def _look_of(lamp: PointLight2D) -> Sequence[float]:
    """As a quad: its rectangle, its part of the texture and its colour."""
    texture, (red, green, blue, alpha) = lamp.texture or WHITE, lamp.color
    share = lamp.energy / shaders.BRIGHTEST
    source = 0, 0, texture.width, texture.height
    return (*lamp.get_rect(), *source, red * share, green * share, blue * share, alpha)
