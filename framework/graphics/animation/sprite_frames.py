"""`SpriteFrames`: a sheet, and the animations that are made of its frames."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, NamedTuple

import numpy as np

from framework.core.bounds import Limit, Positive
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.resource import Resource
from framework.core.vector import Vec2
from framework.graphics.texture import MAX_SIDE, Texture2D

_SHORTEST_FRAME = 0.0005  # seconds


class SpriteAnimation(Resource):
    """Some frames of a sheet, in the order in which they are shown."""

    frames: list[Annotated[int, Limit(ge=0)]]  # counted row by row, or places in `regions`
    speed: Positive = 10.0  # frames a second
    durations: list[Positive] = []  # for each frame, how many of those beats it lasts
    loop: bool = True  # whether it starts over at its end

    def problems(self) -> Iterator[str]:
        if not self.frames:
            yield "frames is empty; list at least one"
        elif self.durations and len(self.durations) != len(self.frames):
            yield f"durations has {len(self.durations)} entries for {len(self.frames)} frames"
        elif min(self.seconds()) < _SHORTEST_FRAME:
            yield f"speed makes a frame last under {_SHORTEST_FRAME} seconds"

    def seconds(self) -> list[float]:
        """How long each frame is shown."""
        return [beats / self.speed for beats in self.durations or [1.0] * len(self.frames)]


class SpriteRegion(Resource):
    """One frame of a packed sheet, or a frame that is an image of its own."""

    rect: Rect2 | None = watched(None)  # in pixels; by default the whole image
    offset: Vec2 = watched(Vec2.ZERO)  # where a trimmed frame lies within `frame_size`
    texture: Texture2D | None = watched(None)  # in place of the sheet


class FrameSheet(NamedTuple):
    """A picture that holds every frame at one size, so that a frame is just a corner."""

    texture: Texture2D
    size: Vec2
    columns: int
    frame_count: int

    def corner(self, frame: int) -> tuple[float, float]:
        row, column = divmod(frame, self.columns)
        return column * self.size.x, row * self.size.y


class SpriteFrames(Resource):
    """Named animations for an `AnimatedSprite2D`. It is read once, so do not change one in use."""

    texture: Texture2D | None = watched(None)  # the sheet
    frame_size: Vec2 | None = watched(None)  # by default, squares as tall as the sheet
    regions: list[SpriteRegion] = watched([])  # the frames, if they do not lie on a grid
    animations: dict[str, SpriteAnimation] = watched({})  # by name

    def problems(self) -> Iterator[str]:
        if found := list(self._picture_problems()):
            yield from found
            return
        count = self._sheet_.frame_count
        for name, animation in self.animations.items():
            if (last := max(animation.frames, default=0)) >= count:
                yield f'animations["{name}"] has frame {last}, but they run from 0 to {count - 1}'

    def _picture_problems(self) -> Iterator[str]:
        size = self.frame_size
        if size is not None and size != size.floor().clampf(1, MAX_SIDE):
            yield f"frame_size is in whole pixels, from 1 to {MAX_SIDE}"
        elif not self.regions:
            if self.texture is None:
                yield 'SpriteFrames needs a "texture", or "regions" that each have one'
            elif size is not None and size != size.min(self.texture.get_size()):
                yield f"frame_size is bigger than the {_dimensions(self.texture)} texture"
        for index, region in enumerate(self.regions):
            if (texture := region.texture or self.texture) is None:
                yield f'regions[{index}] needs a "texture", since there is no sheet'
            elif not Rect2(0, 0, *texture.get_size()).encloses(rect := self._rect_of(region)):
                yield f"regions[{index}] reaches outside its {_dimensions(texture)} texture"
            elif not Rect2(0, 0, *(size or Vec2.INF)).encloses(Rect2(region.offset, rect.size)):
                yield f"regions[{index}] does not fit in frame_size at its offset"

    def has_animation(self, name: str) -> bool:
        return name in self.animations

    def get_animation_names(self) -> list[str]:
        return list(self.animations)

    def get_frame_count(self, name: str) -> int:
        return len(self.animations[name].frames)

    def get_animation_loop(self, name: str) -> bool:
        return self.animations[name].loop

    def get_animation_speed(self, name: str) -> float:
        return self.animations[name].speed

    @cached_property
    def _sheet_(self) -> FrameSheet:
        if problem := next(self._picture_problems(), None):
            raise ValueError(problem)
        if self.regions or self.texture is None:
            return self._unpacked()
        whole = self.texture.get_size()
        size = self.frame_size or whole.minf(min(whole))
        columns, rows = map(int, whole / size)
        return FrameSheet(self.texture, size, columns, columns * rows)

    def _rect_of(self, region: SpriteRegion) -> Rect2:
        texture = region.texture or self.texture
        assert texture is not None
        return region.rect or Rect2(0, 0, *texture.get_size())

    def _unpacked(self) -> FrameSheet:
        rects = list(map(self._rect_of, self.regions))
        ends = [each.offset + rect.size for each, rect in zip(self.regions, rects, strict=True)]
        width, height = map(math.ceil, self.frame_size or Rect2.around([(1, 1), *ends]).end)
        columns = min(math.ceil(math.sqrt(len(rects) * height / width)), MAX_SIDE // width)
        rows = math.ceil(len(rects) / max(columns, 1))
        if not columns or rows * height > MAX_SIDE:
            raise ValueError(f"the frames do not fit on a sheet of {MAX_SIDE:,} pixels a side")
        pixels = np.zeros((rows * height, columns * width, 4), np.uint8)
        for index, (region, rect) in enumerate(zip(self.regions, rects, strict=True)):
            texture, (u, v, wide, tall) = region.texture or self.texture, map(int, rect)
            assert texture is not None
            x = index % columns * width + int(region.offset.x)
            y = index // columns * height + int(region.offset.y)
            pixels[y : y + tall, x : x + wide] = texture.pixels[v : v + tall, u : u + wide]
        return FrameSheet(Texture2D(pixels), Vec2.coerce((width, height)), columns, len(rects))


def _dimensions(texture: Texture2D) -> str:
    return f"{texture.width} x {texture.height}"
