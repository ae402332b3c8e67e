"""`WaterfallLook`: the animated lip, body and splash of a waterfall."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated

from framework.core.bounds import Limit, NotNegative
from framework.core.rect import Rect2
from framework.core.resource import Resource
from framework.core.transform import Transform2D
from framework.core.vector import Vec2
from framework.graphics.nine_slice import nine_slice, repeats
from framework.graphics.quads import Quad, cut
from framework.graphics.sprite import FrameCount
from framework.graphics.texture import Texture2D
from framework.kit.terrain.pieces import placed

MAX_QUADS = 4096

_DRIPS = (2, 9, 5, 13, 3, 7, 11, 1, 6, 14, 4)  # how far each strand runs ahead of a moving end


class WaterfallLook(Resource):
    """Three strips of frames, side by side and drawn as if falling. Each repeats sideways."""

    body: Texture2D  # repeats downward too
    lip: Texture2D | None = None  # over the top of the body
    splash: Texture2D | None = None  # over its bottom; wider frames stick out at both sides
    hframes: FrameCount = 1  # in each strip
    fps: NotNegative = 15.0  # frames a second
    edge: Annotated[int, Limit(ge=0)] = 0  # pixels at each side of the body that do not repeat
    frayed: bool = False  # whether the far end thins out in strands

    def problems(self) -> Iterator[str]:
        for name in ("body", "lip", "splash"):
            if (strip := getattr(self, name)) is None:
                continue
            if strip.width % self.hframes:
                yield f"{name} is {strip.width} wide, which {self.hframes} frames do not divide"
            elif strip.width < self.body.width:
                yield f"{name} is narrower than the body; pad its frames at both sides"
        if self._repeat_() <= 0:
            yield f"edge is {self.edge}, which leaves nothing of the body to repeat"

    def _repeat_(self) -> int:
        return self.body.width // self.hframes - 2 * self.edge

    def _quad_count_(self, size: Vec2) -> float:
        return (size.x / self._repeat_() + 3) * (size.y / self.body.height + 3)


@lru_cache(maxsize=1024)  # a stream that is starting or stopping is cut from these on every tick
def _strip(look: WaterfallLook, strip: Texture2D, frame: int, size: Vec2, top: float) -> list[Quad]:
    """One frame, fitted to a size and centred on the body."""
    width = strip.width // look.hframes
    overhang = (width - look.body.width // look.hframes) // 2
    margins = (overhang + look.edge, 0, width - look._repeat_() - overhang - look.edge, 0)
    box = Rect2(-overhang, top, size.x + 2 * overhang, size.y)
    source = Rect2(frame * width, 0, width, strip.height)
    return list(cut(nine_slice(strip, source, margins, box.size), box, box.position))


@lru_cache(maxsize=512)
def picture(
    look: WaterfallLook, size: Vec2, frame: int, tail: float, front: float, upward: bool
) -> list[Quad]:
    """The stream from `tail` to `front`, which count from its source."""
    width, height = size
    body = _strip(look, look.body, frame, size, 0)
    whole = max(front - max(_DRIPS), (tail + front) // 2) if look.frayed else front
    quads = list(cut(body, Rect2(0, tail, width, whole - tail)))
    if tail > 0 or whole < height:
        reach = max(_DRIPS)
        below = [quad for quad in body if _meets(quad, whole, whole + reach)]
        above = [quad for quad in body if _meets(quad, tail - 2 * reach, tail)]
        strands = repeats((0, width), max(width // 48, 2))
        for index, (x, strand) in enumerate(strands):
            ahead, behind = _DRIPS[index % len(_DRIPS)], _DRIPS[-index % len(_DRIPS)] * 2
            quads += cut(below, Rect2(x, whole, strand, ahead))
            quads += cut(above, Rect2(x, tail - behind, strand, behind))
    if look.lip is not None and tail == 0:
        quads += _strip(look, look.lip, frame, Vec2(width, min(look.lip.height, front)), 0)
    if look.splash is not None and front == height:
        tall = look.splash.height
        splash = _strip(look, look.splash, frame, Vec2(width, tall), height - tall)
        quads += cut(splash, Rect2(-look.splash.width, 0, width + 2 * look.splash.width, height))
    if upward:
        mirror = Transform2D(1.0, 0.0, 0.0, -1.0, 0.0, height)
        return [placed(quad, mirror) for quad in quads]
    return quads


def _meets(quad: Quad, top: float, bottom: float) -> bool:
    _, y, _, height = quad.rect
    return y < bottom and y + height > top
