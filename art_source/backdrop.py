"""The evening sky, and two ranks of drowned towers."""

from random import Random

from art_source.pixels import Picture


def sky() -> Picture:
    sky, chance = Picture(320, 200), Random(6)
    for top, color in zip((0, 22, 44, 66, 98, 118), "ABCDEF", strict=True):
        sky.box(0, top, 320, 200, color)
        for above, spacing in ((1, 2), (2, 2), (3, 4), (5, 4)):
            for x in range(above % spacing, 320, spacing):
                sky.dot(x, top - above, color)
    for _ in range(40):
        sky.dot(chance.randrange(320), chance.randrange(38), chance.choice("CCD7"))
    sky.oval(212, 88, 38, 38, "F")
    sky.oval(215, 91, 32, 32, "l")
    clouds = ((14, 34, "CD"), (196, 28, "CD"), (104, 56, "DE"), (236, 58, "DE"), (168, 88, "EF"))
    for x, y, shades in clouds:
        body, belly = tuple(shades)
        for rise, left, width in ((0, 0, 84), (3, 12, 52), (6, 24, 22)):
            sky.oval(x + left + chance.randrange(8), y - rise, width, 6, body)
        sky.box(x + 14, y + 5, 62, 1, belly)
        sky.box(x + 48, y + 8, 46, 1, body)
    return sky


def _tower(picture: Picture, chance: Random, x: int, top: int, width: int, shades: str) -> None:
    body, rim, window = tuple(shades)
    picture.box(x, top, width, 200, body)
    picture.box(x + width - 1, top, 1, 200, rim)
    picture.box(x - 2, top, width + 4, 5, body)
    picture.box(x + width + 1, top, 1, 5, rim)
    if chance.random() < 0.45:
        peak, right = (x + width // 2, top - width - 4), (x + width + 1, top)
        picture.polygon([(x - 2, top), peak, right], body)
        picture.line(*peak, *right, rim)
    else:
        for merlon in range(x - 2, x + width + 1, 5):
            picture.box(merlon, top - 3, 3, 3, body)
    for y in range(top + 10, top + 50, 13):
        picture.box(x + chance.randrange(3, width - 4), y, 2, 4, chance.choice((rim, rim, window)))


def _ruins(width: int, seed: int, size: int, shades: str) -> Picture:
    """Towers and aqueducts, which stand in water from y = 100 down."""
    ruins, chance, x = Picture(width, 200), Random(seed), 6
    while x < width:
        spans, deck = chance.randrange(1, 5), 100 - size - chance.randrange(size // 2)
        ruins.box(x, deck, spans * size + 4, 200, shades[0])
        ruins.box(x, deck, spans * size + 4, 1, shades[1])
        for left in range(x + 4, x + spans * size, size):
            ruins.oval(left, deck + 5, size - 4, size - 4, ".")
            ruins.box(left, deck + 3 + size // 2, size - 4, 200, ".")
        x += spans * size + 2
        for _ in range(chance.randrange(1, 3)):
            side = chance.randrange(size - 3, size + 4)
            _tower(ruins, chance, x, deck - chance.randrange(6, 2 * size), side, shades)
            x += side
        x += chance.randrange(size, 4 * size)
    ruins.box(0, 100, width, 100, ".")
    for y in range(100, 100 + size, 2):  # a broken reflection
        ruins.paste(ruins.part(0, 298 - 2 * y, width, 1), chance.randrange(-2, 3), y)
    return ruins


def far_ruins() -> Picture:
    sea, chance = Picture(480, 200), Random(8)
    for y, color in ((100, "E"), (103, "D"), (112, "C"), (130, "B")):
        sea.box(0, y, 480, 100, color)
    for _ in range(260):
        y = 101 + int(60 * chance.random() ** 2)
        color = "F" if y < 105 else "E" if y < 113 else "D" if y < 131 else "C"
        sea.box(chance.randrange(480), y, chance.randrange(3, 14), 1, color)
    sea.paste(_ruins(480, 3, 11, "CDF"))
    return sea


def near_ruins() -> Picture:
    return _ruins(720, 12, 19, "BCy")
