"""What stands in the Last Dry Yard: the smithy, the dyer's line, a well, a boat and three doors."""

import math
from random import Random

from art_source.pixels import Picture, save_all
from art_source.scenery.brushes import arch, flames, leaves, swaying

_ANVIL = """
    6777777777776.
    .5555555555554
    ...44444444...
    .....3443.....
    ....344443....
    ...bcccccca...
    ...bpbbpbba...
    ...bpbbpbba...
    ..abbabbbaaa..
"""
_WHETSTONE = """
    ..XXXX..l
    .XWWWWV.y
    XWWVVWWV.
    XWV00VWV.
    XWVyoddd.
    WWWcbWVU.
    .VcVVbU..
    .cbUUab..
    dddddccb.
"""


def _masonry(width: int, height: int, shades: str = "TUV") -> Picture:
    wall, chance = Picture(width, height), Random(width)
    wall.box(0, 0, width, height, shades[0])
    for row, y in enumerate(range(0, height, 5)):
        for x in range(-(row % 2) * 5, width, 10):
            wall.box(x, y, 9, 4, shades[1])
            wall.box(x, y, chance.choice((0, 4, 9)), 1, shades[2])
    return wall


def _roof(picture: Picture, x: int, y: int, width: int, rows: int) -> None:
    """Rows of round tiles, each wider than the one above."""
    for row in reversed(range(rows)):
        inset = 3 * (rows - 1 - row)
        for left in range(x + inset, x + width - inset - 5, 6):
            picture.oval(left, y + 4 * row, 7, 7, "q")
            picture.oval(left, y + 4 * row, 6, 5, "r")
            picture.box(left + 1, y + 4 * row + 3, 3, 1, "o" if (left + row) % 4 else "r")


def _smithy() -> Picture:
    picture = Picture(132, 88)
    picture.paste(_masonry(18, 40), 16, 4)
    picture.block(14, 1, 22, 5, "TVW")
    picture.box(8, 38, 116, 50, "a")
    for x in range(8, 124, 7):
        picture.box(x, 46, 5, 42, "b" if x % 3 else "a")
    picture.paste(_masonry(34, 50), 8, 38)
    arch(picture, 13, 58, 24, 22, "W")
    arch(picture, 15, 60, 20, 20, "0")
    arch(picture, 17, 66, 16, 14, "q")
    picture.block(10, 79, 30, 3, "TVW")
    for x in (42, 120):
        picture.box(x, 40, 4, 48, "c")
        picture.line(x, 40, x, 87, "d")
    picture.block(64, 76, 56, 3, "bde")
    for x in (67, 114):
        picture.box(x, 79, 3, 9, "c")
    for x, length in ((52, 9), (56, 7), (60, 10)):
        picture.line(x, 48, x, 48 + length, "5")
        picture.box(x - 1, 48 + length, 3, 2, "6")
    picture.block(6, 42, 120, 4, "acd")
    _roof(picture, 2, 21, 130, 5)
    leaves(picture, 112, 23, 10, 4, "fghi")
    return picture.outlined()


def _drying_frame() -> Picture:
    picture = Picture(124, 50)
    for x in (1, 120):
        picture.box(x, 2, 3, 48, "c")
        picture.line(x, 2, x, 49, "d")
    picture.block(1, 4, 122, 2, "bcd")
    return picture.outlined()


def _cloth() -> Picture:
    """In whites, for the scene to tint."""
    cloth = Picture(14, 24)
    cloth.box(2, 0, 10, 22, "8")
    cloth.box(2, 0, 10, 2, "7")
    cloth.line(5, 5, 5, 20, "7")
    cloth.line(11, 2, 11, 21, "7")
    cloth.box(2, 17, 10, 1, "6")
    cloth.polygon([(4, 22), (7, 19), (9, 22)], ".")
    return Picture.sheet(swaying(cloth.outlined(), hanging=True))


def _vat() -> Picture:
    vat = Picture(16, 12)
    for x in range(1, 15):
        vat.box(x, 3, 1, 9, "cdcpcpbb"[x // 2] if x % 4 else "b")
    for y in (4, 9):
        vat.block(1, y, 14, 1, "445")
    return vat.outlined()


def _dye() -> Picture:
    frames = [Picture(12, 6) for _ in range(4)]
    for step, frame in enumerate(frames):
        frame.box(0, 4, 12, 2, "8")
        frame.box(2 + step % 2 * 5, 3 - step // 2 * 2, 2 - step // 2, 1, "8")
        frame.box(3, 5, 2, 1, "7")
    return Picture.sheet(frames)


def _well() -> Picture:
    picture = Picture(42, 52)
    for x in (7, 32):
        picture.box(x, 12, 3, 28, "c")
        picture.line(x, 12, x, 39, "d")
    picture.block(5, 21, 34, 3, "bcd")
    picture.block(18, 20, 6, 5, "cee")
    picture.line(21, 25, 21, 29, "e")
    picture.block(18, 30, 7, 5, "356")
    picture.paste(_masonry(30, 12), 6, 40)
    picture.block(4, 37, 34, 4, "UWX")
    _roof(picture, 2, 2, 42, 3)
    leaves(picture, 8, 47, 6, 4, "fghi")
    return picture.outlined()


def _bunting() -> Picture:
    picture = Picture(96, 20)
    for x in range(96):
        y = round(10 * math.sin(x / 95 * math.pi))
        picture.dot(x, y, "a")
        if x % 10 == 5:
            picture.polygon([(x - 3, y + 1), (x + 3, y + 1), (x, y + 7)], "ryxh"[x // 10 % 4])
    return picture


def _doorway(stone: str, beyond: str, is_open: bool) -> Picture:
    """`beyond` is the light of the place that it leads to, from the top down."""
    picture = Picture(44, 54)
    arch(picture, 3, 3, 38, 51, stone[1])
    for step in range(1, 8):
        x, y = (way(step * math.pi / 8) for way in (math.cos, math.sin))
        picture.line(21.5 + 12 * x, 21.5 - 12 * y, 21.5 + 19 * x, 21.5 - 19 * y, stone[0])
    for y in range(22, 54, 8):
        for x in (2, 34):
            picture.block(x, y, 8, 8, stone)
    picture.block(18, 1, 8, 10, stone)
    view = Picture(24, 44)
    for band, color in enumerate(beyond):
        view.box(0, band * 7, 24, 44, color)
    for step in range(4):
        view.block(12 - 4 * step, 32 + 3 * step, 24, 3, "012")
    if not is_open:
        for x in range(0, 24, 6):
            view.box(x, 0, 6, 44, "b")
            view.line(x, 0, x, 43, "a")
        view.block(0, 14, 24, 3, "134")
        view.block(0, 33, 24, 3, "134")
        view.block(9, 22, 6, 6, "cdy")
        view.box(11, 24, 2, 2, "0")
    arch(picture, 9, 10, 26, 44, "0")
    for y in range(44):
        for x in range(24):
            if math.hypot(x - 11.5, min(y - 12, 0)) < 12:
                picture.dot(10 + x, 11 + y, view.color_at(x, y))
    return picture.outlined()


def _boat() -> Picture:
    boat = Picture(40, 40)
    boat.line(19, 2, 19, 31, "c")
    boat.polygon([(21, 4), (34, 27), (21, 27)], "X")
    boat.polygon([(21, 16), (28, 16), (30, 20), (21, 20)], "r")
    boat.polygon([(17, 9), (17, 27), (8, 27)], "W")
    boat.polygon([(2, 30), (37, 30), (32, 38), (8, 38)], "c")
    boat.line(2, 30, 37, 30, "e")
    boat.line(5, 34, 34, 34, "b")
    return boat.outlined()


def main() -> None:
    places = {"ramparts": ("456", "BCDEF"), "cistern": ("nst", "PQRSw"), "spire": ("VWX", "YZ9jk")}
    doors = {
        f"door_{name}": Picture.sheet([_doorway(*colors, is_open) for is_open in (False, True)])
        for name, colors in places.items()
    }
    anvil = Picture.of(_ANVIL).part(-1, -1, 16, 10).outlined()
    forge = {"smithy": _smithy(), "fire": Picture.sheet(flames(14, 16)), "anvil": anvil}
    forge["whetstone"] = Picture.of(_WHETSTONE).padded().outlined()
    dyes = {"frame": _drying_frame(), "cloth": _cloth(), "vat": _vat(), "dye": _dye()}
    rest = {"well": _well(), "bunting": _bunting(), "boat": _boat()}
    save_all("scenes/hub", doors | forge | dyes | rest)
