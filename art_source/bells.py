"""The Belfry's bells, the stones that answer them, and their sounds."""

import math

from art_source import sounds
from art_source.effects import finished
from art_source.effects.parts import chime, in_a_hall, struck
from art_source.pixels import REPO, Picture, save_all

FOLDER = "scenes/spire/belfry"
_PARTIALS = (0.5, 1, 1.2, 1.5, 2, 2.67, 4)  # a bell's hum, prime, tierce and so on


def _bell(height: int, angle: float) -> Picture:
    """It hangs from the middle of its top."""
    frame = Picture(2 * height, height + height // 3 + 2)
    cos, sin = math.cos(angle), math.sin(angle)
    for y in range(frame.image.height):
        for x in range(frame.image.width):
            dx, dy = (x + 0.5 - height) / height, (y - 1) / height
            across, down = dx * cos + dy * sin, dy * cos - dx * sin
            half = 0.28 * min(1, max(0, down - 0.1) / 0.18) ** 0.5 + 0.22 * max(0, down) ** 3.2
            if 0.1 < down <= 1 and abs(across) <= half:
                side = across / half
                shade = 4 if -0.55 < side < -0.3 else 3 if side < 0.15 else 2 if side < 0.65 else 1
                is_groove = any(abs(down - at) < 0.5 / height for at in (0.36, 0.8, 0.88))
                frame.dot(x, y, "abcyl"[shade - is_groove])
            elif 0 <= down <= 0.15 and abs(across) < 0.09:
                frame.dot(x, y, "c")
            elif math.hypot(across + angle * 0.6, down - 1.04) < 0.11:
                frame.dot(x, y, "5")
    return frame.outlined()


def _swings(height: int, most: float) -> Picture:
    """From its furthest one way to its furthest the other. The middle frame is at rest."""
    return Picture.sheet([_bell(height, most * step / 2) for step in range(-2, 3)])


def bell() -> Picture:
    return _swings(20, 0.45)


def great_bell() -> Picture:
    return _swings(60, 0.3)


def stand() -> Picture:
    """A frame for a bell, which hangs 5 below its top."""
    frame = Picture(40, 36)
    for x in (3, 34):
        frame.box(x, 3, 3, 33, "b")
        frame.box(x, 3, 1, 33, "p")
        frame.block(x - 2, 32, 7, 4, "UVW")
    for x, way in ((6, 1), (33, -1)):
        frame.line(x, 11, x + 6 * way, 5, "b")
    frame.block(1, 1, 38, 4, "apd")
    return frame.outlined()


def ripple() -> Picture:
    """Six frames of a ring of sound, and an empty one."""
    frames = [Picture(72, 72) for _ in range(7)]
    for step, frame in enumerate(frames[:6]):
        for radius in (14 + 4 * step, 7 + 4 * step):
            for degree in range(0, 360, 1 + step):
                x, y = math.cos(math.radians(degree)), math.sin(math.radians(degree))
                if abs(y) < 0.7:
                    frame.dot(round(36 + x * radius), round(36 + y * radius), "l", 255 - 35 * step)
    return Picture.sheet(frames)


def _slab(width: int, height: int, shades: str, emblem: str) -> Picture:
    """Gone, solid, white as it comes, and fading."""
    mark = Picture.of(emblem)
    place = (width + 2 - mark.image.width) // 2, (height + 2 - mark.image.height) // 2
    frames = [Picture(width + 2, height + 2) for _ in range(4)]
    for frame, (edge, shadow, face, light) in zip(
        frames[1:3], map(tuple, (shades, "8888")), strict=True
    ):
        frame.block(1, 1, width, height, edge + shadow + light)
        frame.block(2, 2, width - 2, height - 3, face + face + light)
        for x in (3, width - 2):
            for y in (4, height - 3):
                frame.dot(x, y, edge)
        for y in (*range(8, height // 2 - 7, 8), *range(height // 2 + 8, height - 7, 8)):
            frame.block(1, y, width, 3, light + edge + shadow)
            frame.box(4 + y // 8 % 2 * 8, y + 3, 1, 5, shadow)
        for x in (*range(6, place[0] - 2, 3), *range(width - 4, place[0] + 7, -3)):
            frame.box(x, place[1] + 1, 1, 3, shadow)
        frame.box(width, 2, 1, height - 1, edge)
        frame.paste(mark, *place)
    for y in range(1, height + 1):
        for x in range(1, width + 1):
            is_rim = x in (1, width) or y in (1, height)
            if is_rim and (x + y) // 2 % 2:
                frames[0].dot(x, y, shades[3])
            else:
                frames[0].dot(x, y, shades[2], 60)
            frames[3].dot(x, y, frames[1].color_at(x, y), 255 if is_rim or (x + y) % 2 else 70)
    return Picture.sheet([frames[0], frames[1].outlined(), frames[2].outlined(), frames[3]])


_BRASS = "bcyl", "..b.. .bbb. .bbb. bbbbb ..b.."
_SLATE = "IJKM", ".III. II... II... II..I .III."


def echo_stone() -> Picture:
    return _slab(40, 10, *_BRASS)


def hush_stone() -> Picture:
    return _slab(40, 10, *_SLATE)


def echo_wall() -> Picture:
    return _slab(16, 64, *_BRASS)


def hush_wall() -> Picture:
    return _slab(16, 64, *_SLATE)


def main() -> None:
    drawings = bell, great_bell, stand, ripple, echo_stone, hush_stone, echo_wall, hush_wall
    save_all(FOLDER, {draw.__name__: draw() for draw in drawings})
    toll = in_a_hall(struck(sounds.hertz("D5"), 2.4, _PARTIALS))
    sounds.save(REPO / FOLDER / "toll.ogg", finished(toll, -15))
    sounds.save(REPO / FOLDER / "echo.ogg", finished(in_a_hall(chime("D5", ring=0.5)), -22))
