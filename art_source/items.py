"""Pickups, equipment, carried items and barrels, for `raytree:items.json`.

A frame is 24 x 24 around a body of 10 x 10, and the thing stands on that body's lower edge.
"""

import math
from collections.abc import Sequence
from random import Random

from PIL import Image

from art_source.pixels import Picture, save_all

_SIDE, _GROUND = 24, 17
_LIGHTER = dict(zip("345678abcdqroyfghIJKLvwxBCDe", "567888cdelroylhilKLMMxzzDEFl", strict=True))

_APPLE = """
    ....b.hi. ....bhg.. .rroaorr. roylooorr rolooorrq rooorrrrq rrrrrrrqq .qrrrrqq. ..qq.qq.."""
_BREAD = """
    ...eeeeee... .eedledledd. eddlddlddldc ddlcdlcdlcdc dddddddddccb cdddddccccbb .bbbbbbbbba."""
_ROAST = """
    ..dddd...... .deeddcc.... deledccbb... dedccccbb.88 ddccccbb7888 ccccbbba6677 .bbbbbaa..76
    ..aaaa......"""
_SWORD = """
    ..M.. .M8L. .M8K. .M8K. .M8K. .M8K. .M8K. lyyyo ..c.. ..b.. .lyo."""
_SHIELD = """
    877777776 7KKKlJJJ5 7KKKyJJJ5 7KlyyyoJ5 7KKKyJJI5 6KJJyJII5 .6JJoII5. ..6JII5.. ...655..."""
_BREASTPLATE = """
    .87y...y76. 8876yyy7665 77688776554 .5.88766.4. ...87l65... ...77o65... ...66554... ..dddlccb..
    ..766.554.."""
_ANVIL = """
    8888877777776 .666665555554 ...5555444443 .....44433... .....54433... ....6554433..
    ...665554443. ...444333333."""
_LANTERN = """
    ...dd... ..d..b.. ..eddc.. .eddccb. .c....b. .c....b. .c....b. .c....b. eddddccb .bbbbba."""
_ARM = """
    .....8877... ....887666.. ....876565.. .....765454. ........lyo. .eeed...876. edlydc..7654
    dlyoccb87654 dyoocb665544 .cbbba.4443."""
_FLAMES = (
    ".oyo oyly ylly olly",
    "oyo. ylyo ylly yllo",
    "oooo oyyo ylly ylly",
    "oyyo ylly ylly olly",
)


def _framed(art: Picture, lift: int = 0, shift: int = 0) -> Picture:
    frame, (width, height) = Picture(_SIDE, _SIDE), art.image.size
    frame.paste(art, (_SIDE - width) // 2 + shift, _GROUND - 1 - height - lift)
    return frame.outlined()


def _stretched(art: Picture, wider: int, taller: int) -> Picture:
    width, height = art.image.size
    result = Picture(width + wider, height + taller)
    result.image.paste(art.image.resize(result.image.size, Image.Resampling.NEAREST))
    return result


def _gleaming(art: Picture, share: float) -> Picture:
    """With a slanted band of light, that share of the way across."""
    width, height = art.image.size
    result, middle = art.part(0, 0, width, height), share * (width + height)
    for y in range(height):
        for x in range(width):
            symbol = art.color_at(x, y)
            if abs(x + y - middle) < 1.6 and symbol in _LIGHTER:
                result.dot(x, y, _LIGHTER[symbol])
    return result


def _twinkle(frame: Picture, x: int, y: int, size: int) -> Picture:
    frame.line(x - size, y, x + size, y, "l")
    frame.line(x, y - size, x, y + size, "l")
    frame.dot(x, y, "8")
    return frame


def _hop(art: Picture) -> list[Picture]:
    """Rest, crouch, spring, hang, drop, squash."""
    poses = ((0, 0, 0), (2, -1, 0), (0, 1, 1), (0, 0, 3), (0, 0, 2), (2, -2, 0))
    return [_framed(_stretched(art, wider, taller), lift) for wider, taller, lift in poses]


def _shine(art: Picture, lifts: Sequence[int] = (0,) * 6) -> list[Picture]:
    """A gleam passes over it, and leaves a twinkle."""
    shares = (-1, 0.25, 0.5, 0.75, -1, -1)
    frames = [_framed(_gleaming(art, at), lift) for at, lift in zip(shares, lifts, strict=True)]
    x, y = (_SIDE + art.image.width) // 2 - 1, _GROUND - art.image.height - lifts[4]
    _twinkle(frames[4], x, y, 2)
    _twinkle(frames[5], x, y, 1)
    return frames


def _heart(large: bool) -> list[Picture]:
    small = ".oo.oo. olyoorr oyoorrr .oorrq. ..rrq.. ...q..."
    big = """
        ..oo...oo.. .oyyo.oorr. oyllyooorrr oylyooorrrq ooyooorrrrq .ooorrrrrq. ..rrrrrrq..
        ...rrrqq... ....rqq.... .....q....."""
    art = Picture.of(big if large else small)
    beats = [art, _stretched(art, 2, 1), _gleaming(art, 0.3), _stretched(art, 0, 1)]
    return [_framed(beat, 1) for beat in (*beats, _gleaming(art, 0.55), art)]


def _coin(size: int, shades: str) -> list[Picture]:
    """It spins: face, slant, edge, slant."""
    dark, face, light, white = tuple(shades)
    frames = []
    for index, width in enumerate((size, size - 2, 4, 2, 4, size - 2)):
        coin = Picture(width, size)
        if width <= 2:
            coin.block(0, 0, 2, size, dark + light + white)
            coin.box(1, 2, 1, size - 2, face)
        else:
            coin.oval(0, 0, width, size, dark)
            coin.oval(int(index > 3), 0, width - 1, size - 1, light)
            coin.oval(1, 1, width - 2, size - 2, face if index < 4 else light)
            coin.box(width // 2 - 1, 2, 1, size - 4, white)
            coin.box(width // 2, 2, 1, size - 4, dark)
        frames.append(_framed(coin, 1))
    return frames


def _gem() -> Picture:
    return Picture.of(
        "..zzzxx.. .z8zxxww. zzzxxxwwv xxwzxwvvu .xwzxwvu. ..wzwvu.. ...xwu... ....v...."
    )


def _ball() -> list[Picture]:
    """A gleam, and then four turns of its panels."""
    turns = []
    for turn in range(4):
        ball, angle = Picture(9, 9), math.pi / 4 * (turn + 0.5)
        for y in range(9):
            for x in range(9):
                u, v = x - 4, y - 4
                if u * u + v * v <= 20:
                    panel = int((math.atan2(v + 0.7, u + 0.7) + angle) / math.tau * 6 + 6) % 3
                    shade = (math.hypot(u + 1.5, v + 2) > 2) + (math.hypot(u + 1, v + 1.5) > 4.6)
                    ball.dot(x, y, ("yor", "887", "LKJ")[panel][shade])
        turns.append(ball)
    return _shine(turns[0]) + [_framed(ball) for ball in turns]


def _parasol() -> list[Picture]:
    """At rest it sways; gliding, it billows."""
    rest = """
        ......y...... ....EE8DD.... ..EEE888DDD.. .EEE88887DDC. EEDD88877DDCC D.DC.777.CC.C"""
    full = """
        .......y....... ....EEE8DDD.... ..EEEE888DDDD.. .EEEE88887DDDC. EEEDD88877DDDCC
        ED.DC..7..CC.CC"""
    flat = """
        ........y........ .....EEE8DDD..... E.EEEE88888DDDD.C EEEED8888877DDDCC .DD.DC.777.CC.CC."""
    frames = []
    for canopy, lean in ((rest, 0), (rest, 1), (rest, -1), (full, 0), (flat, 0), (full, 1)):
        art, top = Picture(19, 11), Picture.of(canopy)
        art.paste(Picture.of("..d ..d ..d ..d c.c .c."), 7, 5)
        left = (19 - top.image.width) // 2
        art.paste(top.part(0, 3, 19, 4), left, 3)
        art.paste(top.part(0, 0, 19, 3), left + lean, 0)
        frames.append(_framed(art))
    return frames


def _lantern() -> list[Picture]:
    """Two frames of a dull ember, and four of a flame."""
    frames = []
    for glass in ("4333 3323 32r2 2qq2", "4333 3323 3222 2rq2", *_FLAMES):
        lantern = Picture.of(_LANTERN)
        lantern.paste(Picture.of(glass.replace(".", "o")), 2, 4)
        frames.append(_framed(lantern))
    return frames


def _arm() -> list[Picture]:
    """Its gleam, and then its shoulder aglow."""
    working = [Picture.of(_ARM), Picture.of(_ARM)]
    working[0].paste(Picture.of(".8z 8zx zxw"), 1, 6)
    working[1].paste(Picture.of(".zx zx8 x8z"), 1, 6)
    return _shine(Picture.of(_ARM)) + [_framed(each) for each in working]


def _barrel() -> Picture:
    barrel = Picture(14, 16)
    for x in range(14):
        inset = (3, 1)[min(x, 13 - x)] if min(x, 13 - x) < 2 else 0
        barrel.box(x, inset, 1, 16 - 2 * inset, "cddbdeccbccabb"[x])
    barrel.box(2, 0, 10, 1, "e")
    barrel.box(2, 15, 10, 1, "a")
    for y in (3, 11):
        barrel.paste(Picture.of("67887766655544 45565554454433"), 0, y)
    return barrel


def _boulder() -> Picture:
    return Picture.of("""
        .77777777666666. 7666666265555554 7655555255555444 6555552555555443 6555552265544443
        6222525526444443 6556255552444223 6555525554222643 6555525544264443 5555226444244443
        5552662244244433 5526555422644433 5424444442443333 5444444442433333 .43333333233332.""")


def _breaking(art: Picture) -> list[Picture]:
    """Whole, three frames of a shudder, and six in which its pieces fly. They are 40 x 40."""

    def framed(picture: Picture, shift: int = 0) -> Picture:
        frame, (width, height) = Picture(40, 40), picture.image.size
        frame.paste(picture, 20 - width // 2 + shift, 28 - height)
        return frame.outlined()

    frames = [framed(art), framed(_stretched(art, 2, -2)), framed(art, 1), framed(art, -1)]
    chance, (width, height) = Random(3), art.image.size
    pieces = [
        (x, y, (x + 2 - width / 2) * chance.uniform(0.2, 0.4), chance.uniform(-4.5, -2))
        for x in range(0, width, 4)
        for y in range(0, height, 6)
    ]
    for age in range(1, 7):
        frame = Picture(40, 40)
        for x, y, vx, vy in pieces:
            piece = art.part(x, y, 3 - age // 3, 6 - (age + 1) * 2 // 3)
            top = min(28 - height + y + vy * age + 0.75 * age * age, 28 - piece.image.height)
            frame.paste(piece, round(20 - width / 2 + x + vx * age), round(top))
        frames.append(frame.outlined())
    return frames


def _sensor() -> list[Picture]:
    """A crystal on a bracket: dark, and then lit."""
    dark = "...C... ..CBB.. .DCBBA. .CCBAA. .CBBAA. ..BAA.. 6.5A4.4 6655443 ..543.."
    lit = Picture.of(dark.translate(str.maketrans("ABCD", "oyl8")))
    glints = [_twinkle(_framed(lit), 15, 8, 2), _twinkle(_framed(lit), 7, 11, 1)]
    return [_framed(Picture.of(dark)), _framed(lit), *glints]


def _icon(rows: str) -> Picture:
    return Picture.of(rows).padded().outlined()


def main() -> None:
    worn = {"sword": _SWORD, "shield": _SHIELD, "breastplate": _BREASTPLATE}
    foods = {"apple": _APPLE, "bread": _BREAD, "roast": _ROAST}
    sheets = {
        "small_health": _heart(large=False),
        "large_health": _heart(large=True),
        "copper": _coin(7, "boyl"),
        "silver": _coin(9, "5678"),
        "gem": _shine(_gem(), (1, 1, 2, 2, 2, 1)),
        "ball": _ball(),
        "anvil": _shine(Picture.of(_ANVIL)),
        "parasol": _parasol(),
        "lantern": _lantern(),
        "arm": _arm(),
        "barrel": _breaking(_barrel()),
        "cracked_block": _breaking(_boulder()),
        "light_sensor": _sensor(),
    }
    sheets |= {name: _hop(Picture.of(rows)) for name, rows in foods.items()}
    sheets |= {name: _shine(Picture.of(rows), (2, 3, 3, 3, 2, 1)) for name, rows in worn.items()}
    icons = worn | {
        "copper": ".ly. lyoo yoob .ob.",
        "silver": ".887. 87776 87865 77665 .655.",
        "gem": ".zzx. z8xxw xxzwv .xwv. ..v..",
    }
    pictures = {name: Picture.sheet(frames) for name, frames in sheets.items()}
    pictures |= {f"{name}_icon": _icon(rows) for name, rows in icons.items()}
    pictures["arm_link"] = Picture.of("00000000 88888886 77777775 05600650 00566500 00000000")
    save_all("framework/library/art/items", pictures)
