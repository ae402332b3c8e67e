"""Mechanisms, fire and water. Frames run from left to right; off comes before on."""

import math
from random import Random

from art_source.pixels import Picture

_FLAMES = (
    "...o... ...oo.. ..oyo.. .royyo. .oylyo. .oyllo. ..oly..",
    "..r.... ..o.... ..oo.r. .oyyo.. .oylyo. .ollyo. ..yly..",
    "....r.. ....... ...oo.. ..oyor. .oyyyo. .oylly. ..olo..",
    "....o.. .r.oo.. ..oyo.. ..yyo.. .olyyo. .yllyo. ..yly..",
)


def _planks(width: int, height: int, bands: tuple[int, ...]) -> Picture:
    planks = Picture(width, height)
    for x in range(width):
        planks.box(x, 0, 1, height, "accbb"[x % 5])
    for y in bands:
        planks.block(0, y, width, 4, "146")
        for x in range(2, width, 5):
            planks.dot(x, y + 1, "7")
    return planks


def door() -> Picture:
    door = _planks(16, 48, (4, 20, 36))
    door.block(0, 44, 16, 4, "346")
    return door


def gate() -> Picture:
    return _planks(36, 48, (10, 26, 43))


def plate() -> Picture:
    frames = [Picture(20, 6), Picture(20, 6)]
    frames[0].block(2, 1, 16, 4, "oyl")
    frames[1].block(2, 3, 16, 3, "wxz")
    for frame in frames:
        frame.block(0, 4, 3, 2, "556")
        frame.block(17, 4, 3, 2, "556")
        frame.box(3, 5, 14, 1, "3")
    return Picture.sheet([frame.outlined() for frame in frames])


def lever() -> Picture:
    frames = []
    for lean, knob in ((-5, ".yy. ylyy yyyo .oo."), (5, ".xx. xzxx xxxw .ww.")):
        frame = Picture(20, 20)
        frame.line(9, 16, 9 + lean, 6, "7")
        frame.line(10, 16, 10 + lean, 6, "5")
        frame.paste(Picture.of(knob), 8 + lean, 3)
        frame.paste(Picture.of("....6666.... ...655554... ..655dd554.. ..555cc544.."), 4, 14)
        frame.block(3, 18, 14, 2, "446")
        frames.append(frame.outlined())
    return Picture.sheet(frames)


def lamp() -> Picture:
    shape = "........ ...55... ..5AB4.. .5ABBC4. .5BBBC4. ..4CC4.. ...44... ........"
    looks = (str.maketrans("ABC", colors) for colors in ("oba", "8xw"))
    return Picture.sheet([Picture.of(shape.translate(look)).outlined() for look in looks])


def crate() -> Picture:
    crate = Picture(16, 16)
    crate.box(0, 0, 16, 16, "a")
    crate.block(1, 1, 14, 14, "bcd")
    crate.box(3, 3, 10, 10, "a")
    for x in (4, 7, 10):
        crate.box(x, 4, 2, 9, "b")
    for shift, color in enumerate("dcc"):
        crate.line(2 + shift, 12, 11 + shift, 3, color)
    for x, y in ((0, 0), (13, 0), (0, 13), (13, 13)):
        crate.block(x, y, 3, 3, "467")
    return crate


def stop() -> Picture:
    return Picture.of("...... ..dc.. ..cb.. ..cb.. ..cb.. .6554.").outlined()


def ferry() -> Picture:
    ferry = Picture(48, 16)
    for x in (4, 30):
        ferry.oval(x, 3, 14, 12, "a")
        ferry.oval(x + 1, 4, 12, 10, "b")
        ferry.box(x + 3, 5, 1, 9, "5")
        ferry.box(x + 10, 5, 1, 9, "5")
    ferry.box(0, 0, 48, 7, "a")
    for x in range(0, 48, 8):
        ferry.block(x, 0, 7, 6, "bcd")
        ferry.dot(x + 3, 2, "a")
    for x in (0, 45):
        ferry.block(x, 0, 3, 7, "467")
    return ferry


def spring() -> Picture:
    frames = []
    for top in (9, 2):
        frame = Picture(18, 18)
        for turn, y in enumerate(range(top + 3, 16, 2)):
            frame.box(5 + turn % 2, y, 7, 1, "7")
            frame.box(6, y + 1, 6, 1, "4")
        frame.block(1, top, 16, 3, "roy")
        frame.block(2, 16, 14, 2, "446")
        frames.append(frame.outlined())
    return Picture.sheet(frames)


def spikes() -> Picture:
    spikes = Picture(32, 10)
    for x in range(1, 30, 5):
        spikes.paste(Picture.of("..8.. ..8.. ..7.. .876. .765. .765. 7655r 6554r"), x, 1)
    spikes.block(0, 8, 32, 2, "33r")
    return spikes.outlined()


def brazier() -> Picture:
    """Cold, and then four frames of fire."""
    frames = []
    for flame in ("....... " * 6 + ".ab.ba.", *_FLAMES):
        frame = Picture(16, 24)
        stand = "ddddddccb .dccccbb. ..cbbbb.. " + "...dcb... " * 7 + "..dccbb.. .dccccbb."
        frame.paste(Picture.of(stand), 4, 12)
        frame = frame.outlined()
        frame.paste(Picture.of(flame), 5, 5)
        frames.append(frame)
    return Picture.sheet(frames)


def torch() -> Picture:
    frames = [Picture(8, 16) for _ in _FLAMES]
    for frame, flame in zip(frames, _FLAMES, strict=True):
        frame.paste(Picture.of(flame))
        frame.paste(Picture.of("6ddd5 .545. .cb.. .cb.. 5554. .cb.. .b..."), 1, 7)
    return Picture.sheet(frames)


def glow() -> Picture:
    frames = [Picture(72, 72), Picture(72, 72)]
    for shrink, frame in enumerate(frames):
        for inset, color, alpha in ((0, "o", 11), (10, "o", 25), (20, "o", 42), (28, "y", 52)):
            size = 72 - 2 * (inset + shrink)
            frame.oval(inset + shrink, inset + shrink, size, size, color, alpha)
    return Picture.sheet(frames)


def water() -> Picture:
    """Eight frames of 64 x 48, which join up side by side."""
    frames = []
    for step in range(8):
        frame, phase, chance = Picture(64, 48), step * math.tau / 8, Random(3)
        for x in range(64):
            angle = x * math.tau / 64
            top = round(1.6 + math.sin(2 * angle + phase) + 0.6 * math.sin(3 * angle - phase))
            for y, color in ((top, "z" if top < 2 else "x"), (top + 1, "w"), (6, "v"), (20, "u")):
                frame.box(x, y + (y > 5 and round(math.sin(angle * 2 + phase + y))), 1, 48, color)
        for y in range(4, 32, 2):
            x = chance.randrange(4, 50) + round(2 * math.sin(phase + y))
            frame.box(x, y, chance.randrange(3, 11), 1, "x" if y < 7 else "w" if y < 17 else "v")
        frames.append(frame)
    return Picture.sheet(frames)


def falls() -> Picture:
    frames = []
    for step in range(4):
        frame, chance = Picture(36, 48), Random(5)
        for x in range(36):
            frame.box(x, 0, 1, 48, chance.choice("wwwxv"))
            start, length = chance.randrange(24) + step * 6, chance.randrange(3, 9)
            for y in range(start - 48, 48, 24):
                frame.box(x, y, 1, length, "xxz"[x % 3])
        foam = Random(step)
        for x in range(-2, 36, 4):
            frame.oval(x, foam.randrange(40, 45), 7, 9, foam.choice("z8"))
        frames.append(frame)
    return Picture.sheet(frames)


def wheel() -> Picture:
    frames = []
    for step in range(4):
        frame, stand = Picture(32, 32), Picture(32, 32)
        for inset, color in ((4, "x"), (5, "w"), (7, ".")):
            frame.oval(inset, inset - 2, 31 - 2 * inset, 31 - 2 * inset, color)
        for spoke in range(8):
            angle = (spoke + step / 4) * math.tau / 8
            frame.line(15, 13, 15 + 13 * math.cos(angle), 13 + 13 * math.sin(angle), "x")
        frame.oval(13, 11, 5, 5, "z")
        frame.dot(15, 13, "u")
        stand.polygon([(14, 14), (16, 14), (21, 31), (9, 31)], "b")
        stand.block(6, 29, 19, 3, "456")
        stand.paste(frame.outlined())
        frames.append(stand)
    return Picture.sheet(frames)


def arch() -> Picture:
    """The house of the sluice gate, which hides the gate as it lifts."""
    arch = Picture(64, 104)
    arch.box(4, 8, 56, 96, "2")
    chance = Random(1)
    for row, y in enumerate(range(8, 104, 8)):
        for x in range(4 - row % 2 * 7, 60, 14):
            left = max(x, 4)
            arch.block(left, y, min(x + 13, 60) - left, 7, chance.choice(("334", "344", "345")))
    arch.block(0, 6, 64, 5, "256")
    for x in range(0, 64, 14):
        arch.block(x, 0, 8, 6, "446")
    for inset, color in ((9, "2"), (10, "5"), (14, "3"), (15, ".")):
        arch.oval(inset, 43 + inset, 64 - 2 * inset, 64 - 2 * inset, color)
        arch.box(inset, 75, 64 - 2 * inset, 29, color)
    for y in (72, 80, 88, 96):
        arch.box(10, y, 4, 1, "3")
        arch.box(50, y, 4, 1, "3")
    arch.block(29, 51, 6, 8, "467")
    arch.oval(23, 22, 18, 18, "5")
    arch.oval(25, 24, 14, 14, "1")
    arch.paste(Picture.of("..xx.. ..xx.. .xxxx. .xzxx. xxzxxx xxxxxw .xxww."), 29, 27)
    return arch
