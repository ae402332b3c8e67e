"""Tile sheets, eight tiles to a row. scenes/tiles.json names the tiles by their place."""

from random import Random

from art_source.pixels import Picture

# The sides of a stone that are open to the air, in the order of the sheet.
_FACES = [*"nnnneewwss", "ne", "nw", "ns", "es", "ew", "sw", "nes", "new", "nsw", "esw", "nesw"]


def _bricks(chance: Random, mortar: str, shades: list[str]) -> Picture:
    """Two courses. The brick that runs on into the next tile always has the first shades."""
    tile = Picture(16, 16)
    tile.box(0, 0, 16, 16, mortar)
    for x, y, width in ((0, 0, 15), (-8, 8, 15), (8, 8, 15)):
        shade = shades[0] if y else chance.choice(shades)
        tile.block(x, y, width, 7, shade)
        tile.dot(x, y, mortar)
        tile.dot(x + width - 1, y + 6, mortar)
        if chance.random() < 0.6:
            tile.box(x + chance.randrange(2, 11), y + chance.randrange(2, 5), 2, 1, shade[0])
    if chance.random() < 0.4:
        tile.box(chance.choice((4, 10, 11)), 0, 1, 7, mortar)
    return tile


def _moss(tile: Picture, chance: Random, left: int, width: int) -> None:
    for x in range(left, left + width):
        depth = 1 if x in (left, left + width - 1) else chance.choice((2, 2, 3, 3, 4, 6))
        tile.box(x, 0, 1, depth + 1, "g")
        tile.box(x, 0, 1, min(depth, 3), "h")
        tile.dot(x, 0, chance.choice("iih"))


def _faced(chance: Random, sides: str, moss: int) -> Picture:
    """Dressed stone on each open side, around rougher bricks."""
    tile = _bricks(chance, "1", ["233", "234", "233"])
    if "s" in sides:
        tile.box(0, 8, 16, 8, "1")
        tile.block(0, 8, 7, 7, "345")
        tile.block(8, 8, 7, 7, "345")
    for y, width in ((0, 9), (8, 6)):
        if "w" in sides:
            tile.box(0, y, width + 1, 8, "1")
            tile.block(0, y, width, 7, "345")
            tile.box(0, y, 1, 7, "6")
        if "e" in sides:
            tile.box(15 - width, y, width + 1, 8, "1")
            tile.block(16 - width, y, width, 7, "345")
            tile.box(15, y, 1, 7, "5")
    if "n" in sides:
        tile.box(0, 0, 16, 8, "1")
        tile.block(0, 0, 16, 7, "457")
        tile.box(0, 1, 16, 2, "6")
        tile.box(chance.randrange(1, 11), 3, 4, 1, "6")
        tile.box(chance.randrange(1, 12), 5, 2, 1, "4")
        tile.box(15, 1, 1, 6, "4")
        if moss:
            _moss(tile, chance, chance.randrange(17 - moss), moss)
        for side, x in (("w", 0), ("e", 15)):
            if side in sides:
                tile.dot(x, 0, ".")
    return tile


def _ramp(chance: Random) -> Picture:
    tile = _bricks(chance, "3", ["445"])
    for x in range(16):
        tile.box(x, 0, 1, 15 - x, ".")
        for depth, color in enumerate("76665543"):
            tile.dot(x, 15 - x + depth, "5" if x == 7 and 0 < depth < 4 else color)
    return tile


def _ledge(braced: bool) -> Picture:
    tile = Picture(16, 16)
    tile.box(0, 0, 16, 6, "a")
    tile.block(0, 0, 15, 5, "bcd")
    tile.box(5, 2, 4, 1, "b")
    tile.dot(2, 2, "a")
    tile.dot(12, 2, "a")
    if braced:
        tile.paste(Picture.of("abbba abcba abcba .abba .aba. ..a.."), 5, 6)
    return tile


def stone() -> Picture:
    chance = Random(4)
    inner = [_bricks(chance, "1", ["233", "233", "122"]) for _ in range(3)]
    buried = [_bricks(chance, "1", ["222", shades]) for shades in ("222", "223", "123")]
    deep = [_bricks(chance, "0", ["111", shades]) for shades in ("111", "112")]
    mosses = [0, 7, 12, 16] + [0] * 6 + [9, 9] + [0] * 9
    faces = [_faced(chance, sides, moss) for sides, moss in zip(_FACES, mosses, strict=True)]
    footing = [_ramp(chance), _ledge(braced=False), _ledge(braced=True)]
    return Picture.sheet([*inner, *buried, *deep, *faces, *footing], 8)


def _wall_bricks(chance: Random) -> Picture:
    tile = Picture(16, 16)
    tile.box(0, 0, 16, 16, "2")
    for row in range(4):
        x, roll = row % 2 * 4 + chance.choice((0, 8)), chance.random()
        if roll < 0.25 and x < 12:
            tile.box(x, row * 4, 7, 3, "A")
        if roll < 0.7:
            tile.box(x - 3, row * 4 + 3, chance.randrange(6, 12), 1, "1")
            tile.box(x - 1, row * 4, 1, 3, "1")
    return tile


def _window(chance: Random) -> list[Picture]:
    window = Picture.sheet([_wall_bricks(chance) for _ in range(6)], 2)
    for inset, color in ((1, "1"), (2, "3"), (5, "B"), (6, ".")):
        window.oval(inset, inset, 32 - 2 * inset, 36 - 2 * inset, color)
        window.box(inset, 18, 32 - 2 * inset, 24, color)
    for y in (17, 25, 33):
        window.box(2, y, 3, 1, "1")
        window.box(27, y, 3, 1, "1")
    window.box(15, 5, 2, 37, "1")
    window.box(6, 22, 20, 1, "1")
    window.block(14, 0, 4, 6, "134")
    window.block(0, 42, 32, 4, "13C")
    return [window.part(x, y, 16, 16) for y in (0, 16, 32) for x in (0, 16)]


def wall() -> Picture:
    chance = Random(9)
    bricks = [_wall_bricks(chance) for _ in range(6)]
    shaft, capital, merlon = _wall_bricks(chance), _wall_bricks(chance), Picture(16, 16)
    for tile in (shaft, capital):
        for x, color in enumerate("13433333A21", 3):
            tile.box(x, 0, 1, 16, color)
        tile.box(3, 15, 11, 1, "2")
    capital.block(0, 0, 16, 4, "134")
    capital.block(2, 4, 13, 3, "134")
    merlon.block(0, 9, 16, 7, "23C")
    merlon.block(3, 1, 10, 9, "23D")
    merlon.box(12, 2, 1, 7, "C")
    merlon.box(7, 10, 1, 5, "2")
    return Picture.sheet([*bricks, shaft, capital, *_window(chance), merlon], 8)


def _grass(chance: Random, tallest: int) -> Picture:
    tile = Picture(16, 16)
    for x in chance.sample(range(2, 14), 7):
        top, lean = 16 - chance.randrange(2, tallest), chance.choice((-1, 0, 1))
        tile.line(x, 15, x + lean, top, chance.choice("gh"))
        tile.box(x + lean, top, 1, *((3, "c") if top < 5 else (1, "h")))
    return tile


def _vine(chance: Random, length: int) -> Picture:
    tile = Picture(16, 16)
    for x, reach in ((3, length - 5), (8, length), (12, length - 8)):
        tile.box(x, 0, 1, reach, "f")
        for y in range(0, min(reach, 16), 3):
            side = chance.choice((-2, 1))
            tile.box(x + side, y, 2, 2, chance.choice("fgg"))
            tile.dot(x + side, y, chance.choice("gh"))
    return tile


def trim() -> Picture:
    chance = Random(2)
    chain, banner = Picture(16, 16), Picture(16, 32)
    for y in range(0, 16, 4):
        chain.paste(Picture.of(".4. 5.3 4.3 .5."), 7, y)
    banner.polygon([(3, 2), (12, 2), (12, 29), (8, 25), (7, 25), (3, 29)], "r")
    banner.box(12, 2, 1, 27, "b")
    banner.box(3, 3, 10, 1, "b")
    banner.block(1, 1, 14, 2, "bbd")
    banner.paste(Picture.of("..yy.. ..yy.. .yyyy. .ylyy. yylyyy yyyyyo .yyoo."), 5, 8)
    banner.paste(Picture.of("yy..yy..y ..yy..yy."), 3, 19)
    plants = [_grass(chance, 6), _grass(chance, 15), _vine(chance, 24), _vine(chance, 13)]
    pipe = Picture(16, 16)
    pipe.block(0, 9, 16, 3, "1bc")
    pipe.block(0, 8, 2, 5, "145")
    halves = [banner.part(0, y, 16, 16) for y in (0, 16)]
    return Picture.sheet([*plants, chain, *halves, pipe], 8)
