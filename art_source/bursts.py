"""The sheets of the pooled effects: hits, dust, pickups, healing and puffs of smoke."""

import math
from collections.abc import Iterator

from art_source.pixels import Picture, save_all


def _around(count: int, turn: float = 0.0) -> Iterator[tuple[float, float]]:
    for index in range(count):
        angle = turn + math.tau * index / count
        yield math.cos(angle), math.sin(angle)


def _disc(picture: Picture, x: float, y: float, size: int, color: str) -> None:
    left, top = round(x - (size - 1) / 2), round(y - (size - 1) / 2)
    if size > 2:
        picture.oval(left, top, size, size, color)
    else:
        picture.box(left, top, size, size, color)


def _star(picture: Picture, x: int, y: int, arm: int, waist: int, color: str) -> None:
    """Four points, with a hollow between each two."""
    for along in range(-arm, arm + 1):
        width = round(waist * (1 - abs(along) / (arm + 1)) ** 1.5)
        picture.line(x + along, y - width, x + along, y + width, color)
        picture.line(x - width, y + along, x + width, y + along, color)


def _rays(
    picture: Picture, centre: int, spans: tuple[float, float], colors: str, count: int, turn: float
) -> None:
    near, far = spans
    for dx, dy in _around(count, turn):
        picture.line(
            centre + dx * near, centre + dy * near, centre + dx * far, centre + dy * far, colors[0]
        )
        picture.dot(round(centre + dx * far), round(centre + dy * far), colors[1])


def _cloud(picture: Picture, balls: list[tuple[float, float, int]], shades: str) -> None:
    """Balls that merge into one mass, lit from above."""
    shadow, face, light = tuple(shades)
    for x, y, size in balls:
        _disc(picture, x, y, size, shadow if size > 2 else face)
    for x, y, size in balls:
        if size > 2:
            _disc(picture, x, y - 0.6, size - 1, face)
    for x, y, size in balls:
        if size > 4:
            _disc(picture, x - size / 8, y - size / 5, size // 2, light)


def _shards(picture: Picture, near: float, far: float, width: float, colors: str) -> None:
    """Uneven splinters that are thickest near their far ends."""
    edge, core = tuple(colors)
    for (dx, dy), reach in zip(_around(7, -0.9), (1, 0.7, 0.95, 0.65, 1, 0.8, 0.6), strict=True):
        start, end = (15 + (dx + dy * 1j) * each * reach + 15j for each in (near, far))
        belly, side = start + (end - start) * 0.65, (dy - dx * 1j) * width * reach
        corners = start, belly + side, end, belly - side
        picture.polygon([(round(each.real), round(each.imag)) for each in corners], edge)
        picture.line(start.real, start.imag, belly.real, belly.imag, core)


def hit() -> Picture:
    """It opens at its brightest, since a hit-stop holds the first frame."""
    frames = [Picture(31, 31) for _ in range(6)]
    _rays(frames[0], 15, (2, 9), "yl", 4, math.pi / 4)
    _star(frames[0], 15, 15, 14, 4, "y")
    _star(frames[0], 15, 15, 12, 2, "8")
    _disc(frames[0], 15, 15, 7, "8")
    _shards(frames[1], 2, 13, 2.2, "y8")
    _disc(frames[1], 15, 15, 7, "8")
    _shards(frames[2], 6, 14, 1.6, "l8")
    _disc(frames[2], 15, 15, 3, "l")
    _shards(frames[3], 10, 15, 1.0, "yl")
    _shards(frames[4], 13, 15, 0.0, "oy")
    _shards(frames[5], 15, 15, 0.0, "rr")
    return Picture.sheet(frames)


def spark() -> Picture:
    frames = [Picture(13, 13) for _ in range(4)]
    _star(frames[0], 6, 6, 5, 1, "8")
    for frame, span, colors in zip(
        frames[1:], ((2, 4), (4, 6), (7, 7)), ("l8", "yl", "oo"), strict=True
    ):
        _rays(frame, 6, span, colors, 4, math.pi / 4)
    return Picture.sheet(frames)


def dust() -> Picture:
    """Two curls that roll apart along the ground, which is the bottom edge."""
    stages = [
        [(2, 2, 4), (5, 1, 3)],
        [(4, 2, 4), (8, 3, 6)],
        [(6, 1, 3), (10, 3, 7)],
        [(8, 1, 2), (12, 4, 6)],
        [(10, 2, 1), (13, 5, 4)],
        [(13, 7, 2), (15, 4, 1)],
        [(13, 8, 1)],
    ]
    frames = []
    for balls in stages:
        half = Picture(16, 12)
        _cloud(half, [(x, 11.5 - y, size) for x, y, size in balls], "678")
        frames.append(Picture.sheet([half.mirrored(), half]))
    return Picture.sheet(frames)


def pickup() -> Picture:
    frames = [Picture(25, 25) for _ in range(7)]
    for frame, size, color in zip(frames[1:], (11, 15), "8l", strict=False):
        _disc(frame, 12, 12, size, color)
        _disc(frame, 12, 12, size - 4 + size // 15 * 2, ".")
    _star(frames[0], 12, 12, 9, 3, "y")
    _star(frames[0], 12, 12, 7, 2, "8")
    for step, (frame, arm) in enumerate(zip(frames[2:], (1, 2, 2, 1, 0), strict=True)):
        for dx, dy in _around(5, -math.pi / 2):
            x, y = round(12 + dx * (7.5 + step * 0.8)), round(12 + dy * (7.5 + step * 0.8))
            _star(frame, x, y, arm, 0, "8llyy"[step])
            frame.dot(x, y, "8888y"[step])
    return Picture.sheet(frames)


def heal() -> Picture:
    """Crosses that rise around a body, above a ring at its feet."""
    frames = [Picture(27, 36) for _ in range(12)]
    for frame, width, color in zip(frames, (11, 17, 21, 23), "8ihg", strict=False):
        frame.oval(13 - width // 2, 28, width, 6, color)
        frame.oval(14 - width // 2, 29, width - 2, 4, ".")
    for x, y, start in ((5, 25, 0), (21, 22, 2), (10, 17, 3), (17, 28, 5), (4, 19, 6), (15, 14, 6)):
        for age, (frame, arm) in enumerate(zip(frames[start:], (1, 2, 2, 2, 1, 0), strict=False)):
            cross = Picture(7, 7)
            if arm == 2:
                cross.box(2, 0, 3, 7, "h")
                cross.box(0, 2, 7, 3, "h")
            _star(cross, 3, 3, arm, 0, "8" if arm == 2 else "i")
            frame.paste(cross, x - 3, y - 3 - 2 * age)
    return Picture.sheet(frames)


def poof() -> Picture:
    frames = [Picture(32, 32) for _ in range(8)]
    _disc(frames[0], 15.5, 16.5, 14, "8")
    stages = (
        (4, 10, 12),
        (6.5, 10, 8),
        (8.5, 8, 0),
        (10, 6, 0),
        (11, 4, 0),
        (11.5, 2, 0),
        (12, 1, 0),
    )
    for step, (frame, (radius, size, core)) in enumerate(zip(frames[1:], stages, strict=True)):
        balls = [
            (15.5 + dx * radius, 17 + dy * radius * 0.9 - step * 0.6, size - index % 3)
            for index, (dx, dy) in enumerate(_around(7, 0.4 + step * 0.06))
        ]
        _cloud(frame, [*balls, (15.5, 16.5, core)], "678" if step < 4 else "567")
    return Picture.sheet(frames)


def main() -> None:
    sheets = (hit, spark, dust, pickup, heal, poof)
    save_all("framework/library/art/effects", {draw.__name__: draw() for draw in sheets})
