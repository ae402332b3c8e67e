"""What the levels of the Ramparts add to their theme: water, roofs and fittings."""

import math
from random import Random

from art_source.pixels import Picture, save_all
from art_source.scenery.brushes import arch


def water() -> Picture:
    """Eight frames of 32 x 48: a tile of surface, one below it, and one of the deep."""
    frames = []
    for step in range(8):
        frame, phase, chance = Picture(32, 48), step * math.tau / 8, Random(3)
        for x in range(32):
            angle = x * math.tau / 32
            top = round(5.6 + math.sin(angle + phase) + 0.6 * math.sin(2 * angle - phase))
            frame.box(x, top, 1, 48, "z" if top < 6 else "x")
            frame.box(x, top + 1, 1, 48, "w")
            for y, color in ((10, "v"), (24, "u")):
                frame.box(x, y + round(math.sin(angle + phase + y)), 1, 48, color)
        for y in range(9, 32, 3):
            x = chance.randrange(2, 22) + round(2 * math.sin(phase + y))
            frame.box(x, y, chance.randrange(3, 8), 1, "x" if y < 10 else "w" if y < 21 else "v")
        frames.append(frame)
    return Picture.sheet(frames)


def _merlon(height: int) -> Picture:
    tile = Picture(16, 16)
    tile.box(0, 9, 16, 7, "G")
    tile.box(0, 9, 16, 1, "C")
    tile.box(3, 16 - height, 10, height - 6, "G")
    tile.box(3, 16 - height, 10, 1, "N")
    tile.box(12, 17 - height, 1, height - 8, "H")
    for x, y, width, tall in ((0, 13, 16, 1), (3, 9, 9, 1), (7, 10, 1, 3), (14, 14, 1, 2)):
        tile.box(x, y, width, tall, "A")
    if height > 12:
        tile.box(7, 3, 1, 4, "Y")
    return tile


def trim() -> Picture:
    """Tiles: a merlon, a broken one, a lift's chain, and a ferry's rope."""
    chain, rope = Picture(16, 16), Picture(16, 16)
    for y in range(0, 16, 4):
        chain.paste(Picture.of(".4. 4.3 4.3 .3."), 6, y)
    for x in range(16):
        rope.box(x, 3, 1, 2, "bp"[x // 2 % 2])
    return Picture.sheet([_merlon(15), _merlon(10), chain, rope])


def roof() -> Picture:
    """A turret's cone of tiles, for a wall four cells wide."""
    cone = Picture(76, 52)
    for y in range(52):
        half = round(1 + y * 0.5 + (y / 51) ** 4 * 10)
        for x in range(-half, half):
            light = (x + half) / (2 * half)
            is_joint = y % 5 == 4 or ((x + y // 5 * 3) % 6 == 0 and y % 5 > 1)
            shade = (light > 0.3) + (light > 0.78) + (not is_joint)
            cone.dot(38 + x, y, "aqro"[shade])
    return cone.outlined("a")


def pennant() -> Picture:
    frames = []
    for step in range(6):
        frame = Picture(24, 32)
        frame.box(2, 1, 1, 31, "a")
        frame.box(1, 0, 3, 2, "y")
        for x in range(19):
            wave = math.sin(x / 3 - step * math.tau / 6)
            top, tall = 3 + round(x / 5 + wave * x / 10), round(8 - x * 0.38)
            frame.box(3 + x, top, 1, tall, "x" if wave > 0.2 else "w")
            frame.dot(3 + x, top + tall, "v")
        frames.append(frame)
    return Picture.sheet(frames)


def doorway() -> Picture:
    """A dark arch in a back wall, which enemies come out of."""
    door = Picture(28, 34)
    for inset, color in ((0, "Y"), (1, "H"), (2, "B"), (4, "1"), (6, "0")):
        arch(door, inset, inset, 28 - 2 * inset, 34 - inset, color)
    for y in (14, 21, 28):
        door.box(1, y, 3, 1, "A")
        door.box(24, y, 3, 1, "A")
    door.box(12, 0, 4, 5, "C")
    return door


def mill_wheel() -> Picture:
    """Six frames, in which it turns by one of its twelve paddles."""
    frames = []
    for step in range(6):
        frame = Picture(72, 72)
        for inset, color in ((6, "a"), (7, "p"), (9, "b"), (11, "a"), (12, ".")):
            frame.oval(inset, inset, 72 - 2 * inset, 72 - 2 * inset, color)
        for paddle in range(12):
            angle = (paddle + step / 6) * math.tau / 12
            for turn, start, color in (
                (0, 0, "b"),
                (0.03, 0, "a"),
                (0.06, 27, "c"),
                (0.09, 27, "p"),
            ):
                x, y = math.cos(angle + turn), math.sin(angle + turn)
                frame.line(35.5 + x * start, 35.5 + y * start, 35.5 + x * 35, 35.5 + y * 35, color)
        for inset, color in ((29, "a"), (30, "4"), (33, "6")):
            frame.oval(inset, inset, 72 - 2 * inset, 72 - 2 * inset, color)
        frames.append(frame)
    return Picture.sheet(frames)


def stop() -> Picture:
    return Picture.of(".000. 06650 05540 05430 05430 04330")


def grate() -> Picture:
    """The mouth of an updraft, 32 wide."""
    mouth = Picture(36, 5)
    mouth.box(0, 0, 36, 5, "0")
    mouth.box(1, 1, 34, 3, "c")
    mouth.box(1, 1, 34, 1, "e")
    for x in range(4, 32, 4):
        mouth.box(x, 1, 2, 3, "1")
    return mouth


def main() -> None:
    drawings = water, trim, roof, pennant, doorway, mill_wheel, stop, grate
    save_all("scenes/ramparts/art", {draw.__name__: draw() for draw in drawings})
