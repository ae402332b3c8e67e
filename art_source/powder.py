"""The Powder House's kegs, blasts, brickwork and stores, and their sounds."""

import math
from random import Random

from art_source import sounds
from art_source.effects import finished
from art_source.effects.parts import burst, in_a_hall, knock, scatter, thud
from art_source.pixels import REPO, Picture, save_all
from art_source.rubble import bursting

FOLDER = "scenes/ramparts/powderhouse"

_KEG = """
    ................
    ....eeeeeeec....
    ...oorrrrrrqq...
    ..766555554443..
    ..oorrrrrrrqqq..
    .ooorrrlrrrrqqa.
    .oorrrrllrrrqqa.
    .oorrrlllrrrqqa.
    .oorrlllllrrqqa.
    .oorrllyllrrqqa.
    .oorrlyyylrrqqa.
    .ooorrlylrrrqqa.
    ..oorrrrrrrqqq..
    ..766555554443..
    ...orrrrrrqqq...
    ................
"""
_HOT = str.maketrans("aqro34567ly", "oyll7788888")


def _keg(spark: int | None = None, is_hot: bool = False) -> Picture:
    frame = Picture(20, 26)
    frame.paste(Picture.of(_KEG.translate(_HOT) if is_hot else _KEG), 2, 10)
    frame.paste(Picture.of("..77 .7.. 7... 7..."), 9, 7)
    frame = frame.outlined()
    if spark is not None:
        sparks = ("...y... ....... ..lll.. y.l8l.y ..lll.. ....... ...y...",
                  "o.....o ..y.y.. ...8... ..888.. ...8... ..y.y.. o.....o")  # fmt: skip
        frame.paste(Picture.of(sparks[spark]), 9, 3)
    return frame


def keg() -> Picture:
    """Cold, two frames of a burning fuse, and white hot."""
    return Picture.sheet([_keg(), _keg(0), _keg(1), _keg(0, is_hot=True)])


def blast() -> Picture:
    """Fourteen frames of 80 x 80: a flash, fire, and smoke that rises and thins."""
    chance, frames = Random(4), [Picture(80, 80) for _ in range(14)]
    puffs = [
        (at * math.tau / 11, chance.uniform(15, 22), chance.uniform(9, 13)) for at in range(11)
    ]
    puffs += [(at * 1.7, chance.uniform(3, 9), 13) for at in range(4)]
    frames[0].oval(18, 18, 44, 44, "l")
    frames[0].oval(22, 22, 36, 36, "8")
    shades = ["yl8", "oyl", "roy", "qro", "Tro", "TUr", *["TUV"] * 7]
    for step, (frame, colors) in enumerate(zip(frames[1:], shades, strict=True)):
        for layer, color in enumerate(colors):
            for angle, reach, size in puffs:
                radius = size * (1 - 0.27 * layer) - max(0, step - 2) * 1.15
                out = reach * (1.25 - 0.4 / (1 + step))
                x = 40 + math.cos(angle) * out - layer - radius
                y = 41 + math.sin(angle) * out - layer - radius - step * 0.9
                if radius >= 1:
                    frame.oval(round(x), round(y), round(2 * radius), round(2 * radius), color)
    return Picture.sheet(frames)


def _brickwork(width: int, height: int) -> Picture:
    wall, chance = Picture(width, height), Random(2)
    wall.box(0, 0, width, height, "a")
    for row, y in enumerate(range(0, height, 4)):
        for x in range(-(row % 2) * 4, width, 8):
            wall.block(x + 1, y + 1, 7, 3, chance.choice(("pcd", "pcd", "bpc", "cde")))
    x, y = width // 2, height // 2
    for shift, color in ((1, "a"), (0, "8")):  # the sappers' chalk mark
        for thick in (0, 1):
            wall.line(x - 5 + thick, y - 5 + shift, x + 4 + thick, y + 4 + shift, color)
            wall.line(x + 4 + thick, y - 5 + shift, x - 5 + thick, y + 4 + shift, color)
    return wall


def brick_wall() -> Picture:
    return bursting(_brickwork(16, 48))


def brick_floor() -> Picture:
    return bursting(_brickwork(48, 16))


def hatch() -> Picture:
    """A cupboard in the back wall, which kegs come out of."""
    frame = Picture(30, 36)
    frame.block(3, 9, 24, 27, "abp")
    frame.box(6, 12, 18, 24, "0")
    frame.box(6, 12, 18, 3, "1")
    frame.polygon([(1, 9), (14, 1), (15, 1), (28, 9)], "q")
    frame.line(1, 9, 14, 1, "o")
    frame.line(15, 1, 28, 9, "r")
    frame.paste(Picture.of(".y. yly yly"), 13, 5)
    for y in (14, 22, 30):
        frame.dot(4, y, "d")
        frame.dot(25, y, "d")
    return frame.outlined()


def raft() -> Picture:
    """A deck 48 wide, on three casks."""
    frame = Picture(50, 18)
    for x in (3, 18, 33):
        for inset, color in ((0, "4"), (1, "b"), (3, "p")):
            frame.oval(x + inset, 3 + inset, 14 - 2 * inset, 14 - 2 * inset, color)
        frame.box(x + 6, 9, 2, 2, "a")
    frame.box(1, 1, 48, 5, "a")
    for x in range(1, 49, 8):
        frame.block(x, 1, 7 + (x == 41), 4, "pce")
    return frame.outlined()


def cannon() -> Picture:
    frame = Picture(40, 24)
    frame.polygon([(4, 22), (8, 13), (22, 13), (24, 22)], "b")
    frame.polygon([(5, 8), (35, 2), (36, 8), (7, 17)], "3")
    frame.oval(2, 8, 10, 10, "3")
    frame.line(6, 9, 34, 3, "5")
    frame.line(7, 10, 33, 4, "4")
    frame.line(35, 1, 37, 9, "5")
    frame.line(22, 5, 24, 11, "2")
    for inset, color in ((0, "a"), (1, "c"), (2, "a"), (5, "d")):
        frame.oval(11 + inset, 11 + inset, 13 - 2 * inset, 13 - 2 * inset, color)
    for dx, dy in ((4, 0), (0, 4), (3, 3), (3, -3)):
        frame.line(17 - dx, 17 - dy, 17 + dx, 17 + dy, "c")
    return frame.outlined()


def _shot(frame: Picture, x: int, y: int) -> None:
    frame.paste(Picture.of(".2332. 245332 244332 233322 233222 .2222."), x, y)


def shot_pile() -> Picture:
    frame = Picture(20, 17)
    for row in range(3):
        for at in range(3 - row):
            _shot(frame, 1 + 3 * row + 6 * at, 11 - 5 * row)
    return frame.outlined()


def shelves() -> Picture:
    """Sacks and shot, dim enough to stay in the background."""
    frame, chance = Picture(46, 44), Random(1)
    sack = Picture.of("..U.U... ...T.... ..UUUT.. .UVUUUT. UVUUUUTT UUUUUUTT UUUUUTTT .TTTTTT.")
    for y in (13, 27, 41):
        for x in range(5, 36, 9):
            if chance.random() < 0.55:
                frame.paste(sack, x, y - 8)
            elif chance.random() < 0.8:
                _shot(frame, x + 1, y - 6)
        frame.block(1, y, 44, 3, "aab")
    for x in (2, 42):
        frame.box(x, 1, 2, 43, "a")
        frame.box(x, 1, 1, 43, "b")
    return frame.outlined("1")


def main() -> None:
    drawings = keg, blast, brick_wall, brick_floor, hatch, raft, cannon, shot_pile, shelves
    save_all(FOLDER, {draw.__name__: draw() for draw in drawings})
    boom = sounds.mix(
        thud(130, 0.45), burst(0.55, 80, 1800) * 2, scatter(knock, 200, 700, 9, 0.4, 0) * 0.15
    )
    hiss = sounds.mix(burst(0.1, 1500, 6000), sounds.shaped(sounds.noise(2.2, 3500, 8000, 1)) * 0.3)
    sounds.save(REPO / FOLDER / "blast.ogg", finished(in_a_hall(boom, 0.25), -13))
    sounds.save(REPO / FOLDER / "fuse.ogg", finished(hiss, -24))
