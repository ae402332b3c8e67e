"""`Piece`: an image or a scene that is placed by its visible bounds."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from framework.core.bounds import Positive
from framework.core.color import Color
from framework.core.errors import RaytreeError
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.rect import Rect2
from framework.core.resource import Resource
from framework.core.transform import IDENTITY, Transform2D
from framework.core.vector import Vec2
from framework.graphics.quads import Quad, cut
from framework.graphics.sprite import FrameCount
from framework.graphics.texture import Texture2D
from framework.scene.packed import PackedScene
from framework.scene.values import type_name

_STILL = ("Node2D", "Marker2D", "Sprite2D", "ColorRect")  # a scene of these alone is just a picture
_BLOCK = 64  # pixels; a smaller image that repeats is joined up to this size beforehand


class Stamp(NamedTuple):
    """A piece that has been measured. Its visible bounds start at (0, 0)."""

    size: Vec2
    quads: tuple[Quad, ...] = ()
    scene: PackedScene | None = None  # if it has to be instanced, in place of quads
    origin: Vec2 = Vec2.ZERO  # where that scene's own (0, 0) goes
    weight: float = 1.0

    @classmethod
    def of_image(cls, texture: Texture2D, source: Rect2, weight: float = 1.0) -> Stamp:
        quad = Quad(texture, (0.0, 0.0, *source.size), source)
        return cls(source.size, (quad,), weight=weight)

    def joined(self, across: bool, down: bool) -> Stamp:
        """Looks the same when it is repeated, in fewer quads."""
        if len(self.quads) != 1:
            return self
        texture, (_, _, width, height), source, color = self.quads[0]
        if source[2:] != (width, height) or any(value % 1 for value in source):
            return self
        columns = math.ceil(_BLOCK / width) if across else 1
        rows = math.ceil(_BLOCK / height) if down else 1
        if columns == rows == 1:
            return self
        block = Texture2D(np.tile(_pixels(texture, Rect2(*source)), (rows, columns, 1)))
        whole = Rect2(0.0, 0.0, *block.get_size())
        return Stamp(whole.size, (Quad(block, whole, whole, color),))


class Piece(Resource):
    """An image or a scene in a nine-tile style. Files may give just its path or reference."""

    texture: Texture2D | None = None  # its image
    scene: PackedScene | None = None  # in place of an image
    region: Rect2 | None = None  # the part of the texture to use, or the bounds of the scene
    hframes: FrameCount = 1  # how many variants the texture holds, side by side
    weight: Positive = 1.0  # how often each is chosen, against the other variants

    @staticmethod
    def _kind_named_by_(text: str) -> type[PackedScene | Texture2D]:
        """What the short form is: a reference to a scene, or the path of an image."""
        is_scene = re.search(r"^#|\.json(#|$)", text, re.IGNORECASE)
        return PackedScene if is_scene else Texture2D

    @classmethod
    def coerce(cls, value: Any) -> Piece:
        if isinstance(value, str):
            value = cls._kind_named_by_(value).coerce(value)
        if not isinstance(value, Texture2D | PackedScene):
            return super().coerce(value)
        piece = cls(texture=value) if isinstance(value, Texture2D) else cls(scene=value)
        for problem in piece.problems():
            raise ValueError(problem)
        return piece

    def problems(self) -> Iterator[str]:
        if (self.texture is None) == (self.scene is None):
            yield 'a piece needs either "texture" or "scene"'
        elif self.scene is not None and self.hframes > 1:
            yield "hframes divides a texture; list the variants of a scene one by one"
        elif self.texture is not None and (problem := self._misfit_(self.texture)):
            yield problem
        else:
            try:
                self._stamps_  # noqa: B018
            except (ValueError, RaytreeError) as error:
                yield str(error)

    def _misfit_(self, texture: Texture2D) -> str | None:
        whole = Rect2(0, 0, *texture.get_size())
        if self.region and not whole.encloses(self.region):
            return (
                f"region reaches outside the texture, which is {whole.width:g} x {whole.height:g}"
            )
        if (width := (self.region or whole).width) % self.hframes:
            return f"hframes is {self.hframes}, which does not divide a width of {width:g}"
        return None

    @cached_property
    def _stamps_(self) -> tuple[Stamp, ...]:
        """Its variants, measured. Raises ValueError if one shows nothing."""
        if self.texture is None:
            assert self.scene is not None
            return (_measure_scene(self.scene, self.region)._replace(weight=self.weight),)
        x, y, width, height = self.region or (0, 0, *self.texture.get_size())
        width /= self.hframes
        cells = (Rect2(x + index * width, y, width, height) for index in range(self.hframes))
        bounds = [visible_part(self.texture, cell) for cell in cells]
        if not all(each.has_area() for each in bounds):
            raise ValueError("the piece is wholly transparent, so it has no size; leave it out")
        return tuple(Stamp.of_image(self.texture, each, self.weight) for each in bounds)


def stamps_of(pieces: Iterable[Piece]) -> tuple[Stamp, ...]:
    return tuple(stamp for piece in pieces for stamp in piece._stamps_)


def visible_part(texture: Texture2D, source: Rect2) -> Rect2:
    """A part of a texture, less its transparent border."""
    seen = _pixels(texture, source)[:, :, 3] > 0
    xs, ys = seen.any(axis=0).nonzero()[0].tolist(), seen.any(axis=1).nonzero()[0].tolist()
    if not xs:
        return Rect2()
    start = source.position.floor()
    return Rect2.around([start + (xs[0], ys[0]), start + (xs[-1] + 1, ys[-1] + 1)]).intersection(
        source
    )


def placed(quad: Quad, frame: Transform2D) -> Quad:
    """A quad under a transform that may shift, scale and mirror it."""
    u, v, du, dv = quad.source
    u, du = (u + du, -du) if frame.xx < 0 else (u, du)
    v, dv = (v + dv, -dv) if frame.yy < 0 else (v, dv)
    return quad._replace(rect=frame.xform_rect(Rect2(*quad.rect)), source=(u, v, du, dv))


def whole_pixels(point: Vec2) -> Vec2:
    """Halves go up, as they do on screen."""
    return (point + (0.5, 0.5)).floor()


def _pixels(texture: Texture2D, part: Rect2) -> Any:
    (left, top), (right, bottom) = part.position.floor(), part.end.ceil()
    return texture.pixels[int(top) : int(bottom), int(left) : int(right)]


def _trimmed(quad: Quad) -> Iterator[Quad]:
    """A quad less its transparent border, if it shows anything."""
    rect, source = Rect2(*quad.rect), Rect2(*quad.source)
    seen = visible_part(quad.texture, source.abs())
    if seen.has_area() and quad.color.a > 0:
        ends = (seen.position, seen.end)
        points = [rect.position + (end - source.position) * rect.size / source.size for end in ends]
        yield from cut([quad], Rect2.around(points))


def _shown(
    node: Node, frame: Transform2D = IDENTITY, tint: Color = Color.WHITE
) -> Iterator[tuple[Node2D, Transform2D, Color]]:
    """The visible nodes of a branch, each with its transform and tint."""
    if isinstance(node, Node2D):
        if not node.visible:
            return
        frame, tint = frame @ node.transform, tint * node.modulate
        yield node, frame, tint * node.self_modulate
    for child in node._children_:
        yield from _shown(child, frame, tint)


def _is_still(node: Any) -> bool:
    if type_name(type(node)) not in _STILL or node._groups_ or node._incoming_:
        return False
    extras = node.rotation, node.skew, node.z_index, node.y_sort_enabled
    return not any(extras) and node.material is None


def _measure_scene(scene: PackedScene, region: Rect2 | None) -> Stamp:
    root = scene.instantiate()
    quads: list[Quad] = []
    corners: list[Vec2] = []
    for node, frame, tint in _shown(root):
        for quad in node._quads_():
            # As the renderer does, or else a centred sprite of odd size would be a pixel out.
            start = whole_pixels(frame.origin)
            corner = frame.basis_xform(quad.rect[:2])
            snapped = Transform2D(*frame[:4], *(start + whole_pixels(corner) - corner))
            for seen in _trimmed(quad._replace(color=quad.color * tint)):
                quads.append(placed(seen, snapped))
                corners += Rect2(*quads[-1].rect).corners()
        if node._is_tiled_ and (tiles := node.get_rect()).has_area():  # type: ignore[attr-defined]
            corners += map(frame.xform, tiles.corners())
    still = all(map(_is_still, root._branch_()))
    root.free()
    bounds = region or (Rect2.around([c.snappedf(1 / 64) for c in corners]) if corners else Rect2())
    if not (min(bounds.size) >= 1 and bounds.size.is_finite()):
        raise ValueError(
            f"{scene.reference} shows no picture to measure; give it one, or state its bounds as "
            '{"scene": ..., "region": [x, y, width, height]}'
        )
    if not still:
        return Stamp(bounds.size, scene=scene, origin=-bounds.position)
    return Stamp(bounds.size, tuple(cut(quads, Rect2(0, 0, *bounds.size), -bounds.position)))
