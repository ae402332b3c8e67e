"""The citadel from across the water: drowning at dusk for the title, dry at dawn for the end."""

import math
from random import Random
from typing import NamedTuple

from art_source.pixels import Picture, save_all
from art_source.scenery.brushes import arch, cloud, gradient, leaves, painted, rimmed

_WIDTH, _HEIGHT = 320, 180
_GATES = ((214, 114), (258, 86), (239, 56))  # the middle of the top of each


class Hour(NamedTuple):
    sky: str  # from the zenith down
    clouds: str  # body and lit side
    stone: str  # from the deepest shade to the lit edge
    roofs: str
    sea: str  # from the horizon to the shore
    water_line: int
    is_dry: bool


_DUSK = Hour("YZAGBHCNDOEF", "GN", "1AGBHE", "qr", "NCHBGAZY", 132, False)
_DAWN = Hour("9jJKKLLMMlFF", "M8", "TUVWX8", "ro", "LKKxxwwv", 150, True)


def _sky(hour: Hour) -> Picture:
    tops = (0, 12, 26, 40, 53, 65, 77, 88, 98, 108, 117, 126)
    sky, chance = gradient(_WIDTH, _HEIGHT, list(zip(tops, hour.sky, strict=True))), Random(4)
    for _ in range(0 if hour.is_dry else 60):
        sky.dot(chance.randrange(_WIDTH), int(chance.random() ** 2 * 60), chance.choice("kjj7"))
    for radius, color in ((25, "F"), (20, "l"), (17, "8")):
        sky.oval(150 - radius, hour.water_line - 6 - radius, 2 * radius, 2 * radius, color)
    return sky


def _clouds(hour: Hour) -> Picture:
    clouds, chance = Picture(480, 110), Random(2)
    for x, y, width in ((10, 74, 70), (130, 40, 90), (250, 66, 60), (340, 28, 80), (370, 92, 60)):
        cloud(clouds, chance, x, y, width, hour.clouds)
    return clouds


def _tower(picture: Picture, hour: Hour, x: int, top: int, width: int, roof: int = 0) -> None:
    """From `top` down to the sea, with battlements or else a pointed roof."""
    dark, shade, body, face, light, edge = tuple(hour.stone)
    chance = Random(x * top)
    picture.box(x, top, width, _HEIGHT, body)
    picture.box(x, top, min(width // 3, 9), _HEIGHT, face)
    picture.box(x + width - min(width // 4, 7), top, min(width // 4, 7), _HEIGHT, shade)
    picture.box(x, top, 1, _HEIGHT, light)
    for _ in range(width * 2):
        at = x + 1 + chance.randrange(width - 4), top + 6 + 3 * chance.randrange(30)
        picture.box(*at, 3, 1, chance.choice((shade, face)))
    picture.box(x - 1, top, width + 2, 3, face)
    picture.box(x - 1, top, width // 2, 1, edge)
    picture.box(x, top + 3, width, 1, dark)
    if roof:
        middle = x + width // 2
        picture.polygon(
            [(x - 2, top - 1), (middle, top - roof), (x + width + 1, top - 1)], hour.roofs[0]
        )
        picture.polygon(
            [(x - 2, top - 1), (middle, top - roof), (middle - 2, top - 1)], hour.roofs[1]
        )
        picture.line(middle, top - roof - 5, middle, top - roof, light)
        picture.box(middle + 1, top - roof - 5, 4, 2, "y")
    for merlon in range(x - 1, x + width - 1, 5) if not roof else ():
        picture.box(merlon, top - 3, 3, 3, face)
        picture.box(merlon, top - 3, 1, 3, edge)
    for y in range(top + 8, top + 40, 13) if width < 22 else ():
        picture.box(
            x + width // 2 - 1, y, 2, 4, dark if hour.is_dry or chance.random() < 0.3 else "y"
        )


def _citadel(hour: Hour) -> Picture:
    """The Spire, behind the Cistern's arcade, behind the Ramparts."""
    picture, dark = Picture(_WIDTH, _HEIGHT), hour.stone[0]
    for tower in ((220, 44, 9, 13), (251, 36, 10, 15), (232, 24, 15, 17), (224, 50, 34, 0)):
        _tower(picture, hour, *tower)
    for tower in ((277, 62, 12, 14), (203, 80, 76, 0), (195, 68, 12, 14)):
        _tower(picture, hour, *tower)
    for x in (211, 223, 235):
        arch(picture, x, 88, 8, 18, dark)
        picture.box(x + 2, 100, 4, 6, dark if hour.is_dry else "S")
    for tower in ((182, 108, 128, 0), (172, 98, 17, 0), (240, 102, 15, 0), (296, 92, 18, 17)):
        _tower(picture, hour, *tower)
    for x in (194, 228, 262, 278):
        arch(picture, x, 121, 8, 24, dark)
    for x, y in _GATES:
        arch(picture, x - 7, y, 14, 18, hour.stone[4])
        arch(picture, x - 5, y + 2, 10, 16, dark)
        for bar in range(x - 4, x + 5, 2) if not hour.is_dry else ():
            picture.line(bar, y + 5, bar, y + 17, "b")
        picture.oval(x - 3, y - 4, 6, 6, "d")
        picture.box(x - 1, y - 2, 2, 2, "z" if hour.is_dry else "o")
    for x, y, size in ((190, 106, 7), (286, 105, 9), (270, 77, 5), (178, 146, 12), (300, 147, 14)):
        leaves(picture, x, y, size, size // 2 + 1, "fghi" if hour.is_dry else "mmnf")
    picture.box(0, hour.water_line + 3, _WIDTH, _HEIGHT, ".")
    return picture


def _sea(hour: Hour, citadel: Picture, phase: float) -> Picture:
    """With the sun's path, and the citadel's reflection."""
    line = hour.water_line

    def color_at(x: int, y: int) -> str:
        down = y - line
        if down < 0:
            return "."
        sway = math.sin(down * 1.9 + phase) * (1 + down / 14)
        swell = math.sin((x + down * down * 13) / (4 + down / 5) + phase * (-1) ** down)
        if abs(x - 150 + 3 * sway) < 15 - down / 3.5 + 5 * swell and down % 2 == 0:
            return "l" if down < 14 else "F" if down < 26 or hour.is_dry else "E"
        if down < 3 and citadel.color_at(x, y) != ".":
            return "." if down < 2 + swell / 2 else hour.sea[0]
        mirrored = citadel.color_at(round(x + sway), line - down * 2)
        if mirrored in "yz" and swell > -0.5:
            return "d"
        band = down * len(hour.sea) / (_HEIGHT - line) + 2.2 * (mirrored != ".") - (swell > 0.9)
        return hour.sea[max(0, min(int(band), len(hour.sea) - 1))]

    return painted(_WIDTH, _HEIGHT, color_at).part(0, 130, _WIDTH, 50)


def _undertow(lids: int) -> Picture:
    """Two eyes under the surface, in a bulk that is only a darker water."""
    picture = Picture(130, 34)
    picture.oval(0, 0, 130, 80, "P", 110)
    picture.oval(12, 4, 106, 80, "P", 190)
    eye = Picture(20, 9)
    eye.polygon([(0, 0), (9, 1), (19, 7), (9, 8), (3, 5)], "w")
    eye.polygon([(3, 2), (9, 2), (16, 6), (9, 7), (5, 5)], "x")
    eye.oval(7, 3, 6, 4, "z")
    eye.box(10, 2, 1, 6, "P")
    eye.box(0, 0, 20, lids, ".")
    picture.paste(eye, 36, 15)
    picture.paste(eye.mirrored(), 74, 15)
    return picture


def _torrents(step: int) -> Picture:
    """What pours from the three open gates."""
    picture = Picture(70, 100)
    for (x, top), foot in zip(_GATES, (153, 105, 77), strict=True):
        for y in range(top + 9, foot):
            for across in range(-4, 4):
                streak = (y - 3 * step + across * across * 5 + across) % 12
                picture.dot(
                    x + across - 200, y - 56, "8" if streak < 2 else "z" if streak < 6 else "x"
                )
        picture.oval(x - 207 - step % 2, foot - 59, 14 + step % 2 * 2, 4, "8")
    return picture


def _shore(hour: Hour) -> Picture:
    """A broken quay in the foreground, on which a keeper stands."""
    picture, shades = Picture(200, 28), "345" if hour.is_dry else "012"
    for row, end in enumerate((166, 174, 186)):
        for x in range(-row % 2 * -8, end - 8, 16):
            picture.block(x, 10 + 6 * row, 15, 6, shades)
            picture.box(x + 15, 11 + 6 * row, 1, 5, shades[0])
    picture.block(108, 2, 5, 8, shades)
    picture.block(107, 1, 7, 3, shades)
    rimmed(picture, shades, "h" if hour.is_dry else "C", (0, -1), (1, 0))
    return picture


def _gull() -> Picture:
    wingbeat = (
        "77.....77 ..8...8.. ...878... ......... .........",
        "......... .888.888. 7...7...7 ......... .........",
        "......... ......... ..88788.. .8.....8. .7.....7.",
    )
    return Picture.sheet([Picture.of(frame) for frame in wingbeat])


def _wake(step: int) -> Picture:
    """The water that laps at a moored boat, and hides its keel."""
    picture = Picture(56, 8)
    for x in range(8, 48):
        top = 1 + round(math.sin(x / 3 + step * math.tau / 4) * 0.7)
        picture.box(x, top, 1, 4 - top, "A")
        picture.dot(x, top, "D" if (x + 2 * step) % 8 < 5 else "C")
    for x, y, width in ((2 + step, 3, 7), (47 - step, 3, 7), (16 + step, 5, 9), (31 - step, 6, 8)):
        picture.box(x, y, width, 1, "C")
    return picture


def main() -> None:
    for folder, hour in (("scenes/title", _DUSK), ("scenes/ending", _DAWN)):
        citadel = _citadel(hour)
        sea = [_sea(hour, citadel, step * math.tau / 6) for step in range(6)]
        pictures = {
            "sky": _sky(hour),
            "clouds": _clouds(hour),
            "citadel": citadel,
            "shore": _shore(hour),
        }
        save_all(folder, pictures | {"sea": Picture.sheet(sea, columns=1)})
    save_all("scenes/title", {"undertow": Picture.sheet([_undertow(n) for n in (0, 3, 6, 9)])})
    save_all("scenes/ending", {"torrents": Picture.sheet([_torrents(step) for step in range(4)])})
    save_all("scenes/title", {"gull": _gull(), "wake": Picture.sheet(list(map(_wake, range(4))))})
