"""What the Cistern's levels add to their theme: its frozen and fired palettes, pools and works."""

import math
import random

from PIL import Image

from art_source.pixels import PALETTE, REPO, Picture, save_all
from art_source.scenery.brushes import painted, rimmed

_THEME = REPO / "framework/library/art/cistern"
_ROCK = ("ground", "surfaces", "ledge", "prop_4", "hanging_1")
_AIR = ("sky", "vaults", "arches", "piers", "spores", "wall", "fittings")
_SWAPS = {  # the theme's colours, and what each becomes
    "frost": {_ROCK: ("mnstPRSwxz", "ZIJKY9KLMM"), _AIR: ("PQuRvSwx1234", "YZ9IjJkLYZ9j")},
    "heat": {_ROCK: ("mnstPRSwxz", "abpc0bpcde"), _AIR: ("PQuRvSwx1234", "01aqqroy0aTb")},
}


def _recolored(name: str, old: str, new: str) -> Picture:
    swaps = {PALETTE[a][:3]: PALETTE[b][:3] for a, b in zip(old, new, strict=True)}
    source = Image.open(_THEME / f"{name}.png").convert("RGBA")
    data = source.tobytes()
    pixels = (data[at : at + 4] for at in range(0, len(data), 4))
    swapped = (bytes(swaps.get((r, g, b), (r, g, b))) + bytes([a]) for r, g, b, a in pixels)
    picture = Picture(*source.size)
    picture.image.frombytes(b"".join(swapped))
    return picture


def _pool(name: str, shades: str) -> dict[str, Picture]:
    """Eight frames of surface and of depths. `shades` go from the deep to the crest."""
    deep, middle, shallow, crest = tuple(shades)
    surfaces, depths = [], []
    for frame in range(8):
        phase = frame / 8 * math.tau
        surface, depth = Picture(32, 12), Picture(32, 16)
        depth.box(0, 0, 32, 16, deep)
        for x in range(32):
            turn = x / 32 * math.tau
            thick = 2 + round(math.sin(2 * turn + phase))
            surface.box(x, 0, 1, 9 + round(2 * math.sin(turn - phase)), middle)
            surface.box(x, 0, 1, thick + 2, shallow)
            surface.box(x, 0, 1, max(thick - 1, 1), crest)
        for index, (x, y) in enumerate(((4, 3), (20, 7), (11, 13))):
            depth.box(x + round(2 * math.sin(phase + 2 * index)), y, 6, 1, middle)
        surface.box(8 + round(3 * math.cos(phase)), 6, 5, 1, shallow)
        surfaces.append(surface)
        depths.append(depth)
    return {f"{name}_surface": Picture.sheet(surfaces), f"{name}_depths": Picture.sheet(depths)}


def _spout() -> Picture:
    """A culvert in the back wall, whose sill is a fall's top."""
    spout = Picture(42, 20)
    for inset, color in enumerate("05433"):
        spout.oval(inset, inset, 42 - 2 * inset, 40 - 2 * inset, color)
    spout.oval(5, 5, 32, 30, "0")
    for x in range(9, 35, 6):
        for y in range(20):
            if y > 4 and spout.color_at(x, y) == "0":
                spout.dot(x, y, "3")
    for x, y in ((3, 14), (9, 5), (20, 2), (32, 5), (38, 14)):
        spout.dot(x, y, "6")
    return spout


def _nozzle() -> Picture:
    """Still glowing, so that a fall that has stopped shows where it will pour."""
    nozzle = Picture(40, 14)
    nozzle.block(1, 1, 38, 4, "aTU")
    nozzle.block(3, 5, 34, 4, "qro")
    for x in range(4, 38, 5):
        nozzle.dot(x, 2, "d")
    for x, length in ((6, 2), (13, 4), (21, 1), (26, 3), (32, 2)):
        nozzle.box(x, 8, 2, length + 1, "y")
    return nozzle.outlined()


def _grate() -> Picture:
    grate = Picture(36, 7)
    grate.block(1, 1, 34, 5, "aTU")
    for x in range(3, 33, 4):
        grate.box(x, 1, 2, 4, "o")
        grate.box(x, 1, 2, 1, "l")
    return grate.outlined()


def _boiler(frame: int, fire: str) -> Picture:
    boiler = Picture(48, 64)
    for x, color in enumerate("TUVUUTTa"):
        boiler.box(20 + x, 0, 1, 16, color)
    boiler.block(18, 6, 12, 3, "bcd")
    for inset, color in ((0, "a"), (2, "T"), (6, "U")):
        boiler.oval(3 + inset, 13 + inset // 3, 42 - 3 * inset, 24, color)
        boiler.box(3 + inset, 25, 42 - 3 * inset, 34, color)
    boiler.box(12, 20, 2, 38, "V")
    for y in (28, 54):
        boiler.block(2, y, 44, 4, "bpc")
        for x in range(5, 44, 6):
            boiler.dot(x, y + 1, "e")
    boiler.block(1, 59, 46, 5, "aTU")
    boiler.oval(28, 18, 9, 9, "c")
    boiler.oval(29, 19, 7, 7, "X")
    boiler.line(32, 22, 33 + frame % 2, 20, "r")
    boiler.block(11, 35, 26, 18, "UaT")
    boiler.box(13, 37, 22, 14, fire[0])
    for x in range(22):
        tall = 9 + 3 * math.sin(x * 1.3 + frame * math.tau / 4)
        for share, color in zip((1, 0.65, 0.3), fire[1:], strict=True):
            boiler.box(13 + x, 51 - round(tall * share), 1, round(tall * share), color)
    for x in range(16, 34, 5):
        boiler.box(x, 37, 1, 14, "0")
    return boiler.outlined()


def _gear(frame: int, shades: str) -> Picture:
    """Eight frames turn it from one spoke to the next."""

    def color_at(x: int, y: int) -> str:
        far = math.hypot(x - 22.5, y - 22.5)
        angle = math.atan2(y - 22.5, x - 22.5) - frame / 8 * math.tau / 6
        is_rim = 13 < far < (21.5 if math.cos(12 * angle) > 0 else 17.5)
        is_spoke = far <= 13 and abs(math.sin(3 * angle)) * far < 5
        return shades[1] if is_rim or is_spoke or far < 5 else "."

    gear = painted(46, 46, color_at)
    rimmed(gear, shades[1], shades[2], (0, -1))
    rimmed(gear, shades[1], shades[0], (0, 1))
    gear.oval(21, 21, 4, 4, "0")
    return gear.outlined()


_SKULL = Picture.of(".WXXW. WXXXXW W0WW0V WWW0WV .WVWV.")


def _bones() -> Picture:
    bones = Picture(24, 12)
    bones.line(1, 10, 9, 8, "W")
    bones.line(14, 8, 22, 10, "V")
    for x, y in ((6, 6), (13, 6), (9, 1)):
        bones.paste(_SKULL.padded().outlined(), x - 1, y - 1)
    return bones.outlined()


def _niche() -> Picture:
    niche = Picture(28, 22)
    for inset, color in ((0, "4"), (1, "3"), (3, "0")):
        niche.oval(inset, inset, 28 - 2 * inset, 22, color)
        niche.box(inset, 12, 28 - 2 * inset, 8, color)
    niche.paste(_bones(), 2, 8)
    niche.block(0, 19, 28, 3, "245")
    return niche


def _sunstone(shades: str) -> Picture:
    """A stone in a brass ring, on a stand. It is the one thing in the vaults of its shape."""
    stone = Picture(20, 26)
    stone.block(8, 17, 4, 6, "bcd")
    stone.block(4, 22, 12, 3, "bcd")
    stone.oval(1, 1, 18, 18, "d")
    stone.oval(2, 3, 16, 16, "p")
    stone.oval(3, 3, 14, 14, "0")
    stone.polygon(
        [(10, 4), (14, 9), (14, 10), (10, 15), (9, 15), (5, 10), (5, 9), (9, 4)], shades[0]
    )
    stone.polygon([(9, 4), (9, 14), (5, 10), (5, 9)], shades[1])
    stone.line(9, 5, 6, 9, shades[2])
    return stone.outlined()


def _shards() -> Picture:
    shards = Picture(44, 52)
    for x, top, lean in ((12, 20, -7), (31, 16, 7), (21, 1, 1), (8, 38, -5), (29, 35, 3)):
        shard, tip = Picture(44, 52), (x + lean, top)
        left, right = (x + lean - 4, top + 7), (x + lean + 4, top + 7)
        shard.polygon([(x - 4, 52), left, tip, right, (x + 4, 52)], "J")
        shard.polygon([(x - 4, 52), left, tip, (x, 52)], "K")
        shard.line(*tip, x, 52, "L")
        shard.line(*tip, *left, "M")
        shards.paste(shard.outlined("Z"))
    return shards


def _slag(stage: int) -> Picture:
    """A plug of clinker with fire in its cracks, which flies apart from stage 1 on."""
    chance, slag = random.Random(3), Picture(48, 56)
    if not stage:
        slag.box(17, 4, 14, 48, "o")
    for row in range(6):
        split = chance.randrange(5, 11)
        for x, width in ((0, split), (split + 1, 15 - split)):
            lump = Picture(width, 7)
            lump.block(0, 0, width, 7 - stage, "aTV")
            lump.dot(0, 0, "y")
            lump.dot(width - 1, 6 - stage, "r")
            drift = chance.randrange(-4, 5) * stage
            slag.paste(lump, 16 + x + drift, 4 + 8 * row + stage * stage)
    return slag.outlined()


def main() -> None:
    for look, swaps in _SWAPS.items():
        pictures = {
            name: _recolored(name, *swap) for names, swap in swaps.items() for name in names
        }
        save_all(f"scenes/cistern/art/{look}", pictures)
    works = {
        "spout": _spout(),
        "nozzle": _nozzle(),
        "grate": _grate(),
        "boiler": Picture.sheet([_boiler(frame, "qoyl") for frame in range(4)]),
        "chiller": Picture.sheet([_boiler(frame, "ZJKM") for frame in range(4)]),
        "gear": Picture.sheet([_gear(frame, "abp") for frame in range(8)]),
        "frozen_gear": _gear(1, "Z9L"),
        "bones": _bones(),
        "niche": _niche(),
        "shards": _shards(),
        "sunstone": Picture.sheet([_sunstone("BCD"), _sunstone("yl8")]),
        "slag": Picture.sheet([_slag(stage) for stage in range(4)]),
    }
    save_all("scenes/cistern/art", works | _pool("water", "Quvx") | _pool("lava", "royl"))
