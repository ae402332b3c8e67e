"""What the enemies' pictures share: frames, round shading and ways to die."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from art_source.pixels import Picture

SIZE = 56, 48
X, Y = 28, 24  # the body's centre


class Clip(NamedTuple):
    frames: Sequence[Picture]
    speed: float = 10
    loop: bool = True


Clips = dict[str, Clip]


def once(frames: Sequence[Picture], speed: float = 12) -> Clip:
    return Clip(frames, speed, False)


def blank() -> Picture:
    return Picture(*SIZE)


def ball(
    frame: Picture, x: float, y: float, width: int, height: int, ramp: str, dome: bool = False
) -> None:
    """A round thing whose bottom is centred on (x, y), in four shades from dark to light."""
    middle = 0.72 if dome else 0.5
    for row in range(height):
        for column in range(width):
            u, v = (column + 0.5) / width * 2 - 1, (row + 0.5) / height - middle
            v /= middle if v < 0 or not dome else 0.5
            if u * u + v * v <= 1.03:
                off = math.hypot(u + 0.2, v + (0.6 if dome else 0.5))
                shade = 3 if off < 0.4 else 2 if off < 0.98 else 1 if off < 1.36 else 0
                frame.dot(round(x - width / 2) + column, round(y) - height + row, ramp[shade])


def turned(picture: Picture, degrees: float, x: float = X, y: float = Y) -> Picture:
    """Turned anticlockwise about a point."""
    result = blank()
    result.image.paste(picture.image.rotate(degrees, Image.Resampling.NEAREST, center=(x, y)))
    return result


def shifted(picture: Picture, x: int, y: int) -> Picture:
    return picture.part(-x, -y, *SIZE)


def shivering(picture: Picture) -> list[Picture]:
    return [shifted(picture, x, 0) for x in (0, -1) * 5]


def shattered(picture: Picture, floor: int = SIZE[1], force: float = 1.0) -> Clip:
    """It bursts into pieces, which fall."""
    chance, frames = random.Random(3), [blank() for _ in range(6)]
    for x in range(3, SIZE[0], 5):
        for y in range(4, SIZE[1], 5):
            piece = picture.part(x, y, 5, 5)
            vx = ((x + 2 - X) / 3 + chance.uniform(-0.6, 0.6)) * force
            vy = ((y + 2 - Y) / 5 - chance.uniform(1, 2.5)) * force
            for time, frame in enumerate(frames):
                side = min(7 - time, 5)
                down = min(y + vy * time + 0.65 * time * time, max(floor - side, y))
                frame.paste(piece.part(0, 0, side, side), round(x + vx * time), round(down))
    return once(frames, 14)


def dissolved(picture: Picture) -> Clip:
    """It comes apart in wisps, which rise."""
    chance, frames = random.Random(5), [blank() for _ in range(6)]
    for x in range(0, SIZE[0], 2):
        rise = chance.uniform(0.4, 2)
        for y in range(0, SIZE[1], 2):
            for time in range(chance.choice((1, 2, 2, 3, 3, 4, 5, 6))):
                spread = round((x - X) * time / 12)
                frames[time].paste(picture.part(x, y, 2, 2), x + spread, round(y - rise * time))
    return once(frames, 14)
