"""`TileSheet`, an image that tiles are cut from, and the packing of several into one."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from framework.core.bounds import Limit
from framework.core.color import Color
from framework.core.properties import watched
from framework.core.resource import Resource
from framework.core.vector import Vec2
from framework.graphics.texture import MAX_SIDE, Texture2D


class TileSheet(Resource):
    """An image with tiles in a grid."""

    texture: Texture2D | None = watched(None)  # the image of the tiles
    region_size: Vec2 | None = watched(None)  # of a tile on the sheet, if not the cells' size
    margin: Annotated[int, Limit(ge=0)] = 0  # pixels around the sheet
    separation: Annotated[int, Limit(ge=0)] = 0  # pixels between its tiles
    offset: Vec2 = watched(Vec2.ZERO)  # shifts its tiles from the bottom left of their cells
    draw_size: Vec2 | None = watched(None)  # stretches its tiles to this size
    color_key: Color | None = watched(None)  # a colour that stands for transparency

    def problems(self) -> Iterator[str]:
        for name, size in (("region_size", self.region_size), ("draw_size", self.draw_size)):
            if size is not None and size != size.clampf(1, MAX_SIDE):
                yield f"{name} is in pixels, from 1 to {MAX_SIDE:,}"


class Image(NamedTuple):
    texture: Texture2D
    color_key: Color | None = None

    def pixels(self) -> NDArray[np.uint8]:
        pixels = self.texture.pixels
        if self.color_key is None:
            return pixels
        key = np.frombuffer(self.color_key.to_bytes()[:3], np.uint8)
        keyed: NDArray[np.uint8] = pixels * (pixels[..., :3] != key).any(axis=2, keepdims=True)
        return keyed


class Sheet(NamedTuple):
    """All of a tile set's images as one, and where each of them went."""

    texture: Texture2D
    corners: dict[Image, tuple[int, int]]

    @classmethod
    def of(cls, images: Sequence[Image]) -> Sheet:
        if len(images) == 1 and images[0].color_key is None:
            return cls(images[0].texture, {images[0]: (0, 0)})
        corners, width, height = shelve(images)
        pixels = np.zeros((height, width, 4), np.uint8)
        for image, (x, y) in corners.items():
            pixels[y : y + image.texture.height, x : x + image.texture.width] = image.pixels()
        return cls(Texture2D(pixels), corners)


def shelve(images: Sequence[Image]) -> tuple[dict[Image, tuple[int, int]], int, int]:
    """A corner for each image in a roughly square whole, and the width and height of that."""
    area = sum(image.texture.width * image.texture.height for image in images)
    width = max([1, min(math.isqrt(area * 2), MAX_SIDE), *(i.texture.width for i in images)])
    corners, x, y, bottom = {}, 0, 0, 1
    for image in sorted(images, key=lambda image: -image.texture.height):
        if x + image.texture.width > width:
            x, y = 0, bottom
        corners[image] = x, y
        x, bottom = x + image.texture.width, max(bottom, y + image.texture.height)
    return corners, width, bottom
