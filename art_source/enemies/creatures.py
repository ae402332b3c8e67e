"""The slime, the leaper and the clamshell."""

import math

from art_source.enemies.drawing import (
    Clip,
    Clips,
    X,
    Y,
    ball,
    blank,
    once,
    shattered,
    shifted,
    shivering,
    turned,
)
from art_source.pixels import Picture, stamp


def _slime(width: int, height: int, ahead: int = 0, eyes: str = "80.80 00.00 00.00") -> Picture:
    frame, floor = blank(), Y + 5
    ball(frame, X + ahead, floor, width, height, "fghi", dome=True)
    if height > 5:
        top = floor - height
        stamp(frame, ".88 8..", X + ahead - width // 4, top + 1)
        stamp(frame, eyes, X + ahead + width // 4 - 4, top + height * 0.36)
        frame.dot(X + ahead - width // 4, floor - 3, "i")
    return frame


def slime() -> Clips:
    shut = "0...0 .0.0. 0...0"
    splats = [_slime(10, 14, 0, shut), _slime(18, 7, 0, shut), _slime(22, 4), _slime(24, 3)]
    splats += [_slime(18, 2), _slime(10, 1)]
    for time, frame in enumerate(splats[1:], 1):
        for vx, vy in ((-3, 5), (-1.3, 6), (1.8, 6.4), (3.4, 4.6)):
            stamp(frame, "ih hg", X + vx * (time + 1), Y + min(time * time - vy * time, 3))
    crawl = (14, 11, 0), (12, 13, -1), (13, 12, 0), (16, 10, 1), (18, 8, 1), (16, 10, 0)
    return {
        "idle": Clip([_slime(*size) for size in ((14, 11), (14, 12), (14, 11), (16, 10))], 5),
        "walk": Clip([_slime(*each) for each in crawl], 9),
        "fall": Clip([_slime(12, 14)]),
        "hurt": once([_slime(10, 14, -1, shut), _slime(17, 9, -1, shut)]),
        "death": once(splats, 14),
    }


_FROG_LEGS = {
    "folded": ("..oyy.. .ooooy. rooooo. rroooq. .rrqq.. ..rooyy", -8, -6),
    "flat": (".ooyyy.. roooooo. rrrqqq.. ..rrooyy", -10, -4),
    "kicking": ("....ooy ...oooo ...roo. ..rr... .rr.... .ro.... oy..... y......", -9, -5),
    "reaching": ("..ooy. .oooo. rooo.. rr.... .rr... .oyy..", -8, -6),
}


_FROG_EYES = {
    "wide": ".oyyo. o8888o o8800o o8800o .o77o.",
    "glaring": ".oyyo. oq0oyo ol000o oll00o .oyyo.",
    "shut": ".oyyo. oyyyyo o0oo0o oo00oo .oooo.",
}


def _leaper(width: int, height: int, legs: str, throat: int = 0, eye: str = "wide") -> Picture:
    frame, floor, haunch = blank(), Y + 6, blank()
    top, nose = floor - 1 - height, X + width // 2
    mouth = top + height // 2
    stamp(frame, ".ro. r77r r70r", nose - 3, top - 2)
    ball(frame, X, floor - 1, width, height, "rooy")
    ball(frame, nose - 4, mouth + 1, 10, 5, "oooy")
    ball(frame, nose - 4, floor - 1, 7 + throat * 2, floor - 2 - mouth, "dell")
    frame.line(nose - 7, mouth + 1, nose, mouth + 1, "a")
    frame.dot(nose - 8, mouth, "a")
    stamp(frame, _FROG_EYES[eye], nose - 10, top - 3)
    rows, x, y = _FROG_LEGS[legs]
    stamp(haunch, rows, X + x, floor + y)
    frame.paste(haunch.outlined().part(X - 4, 0, X, floor - 1), X - 4)  # a crease, on the body
    frame.paste(haunch)
    arm = {"kicking": ".r. r.. y..", "reaching": "r... .o.. ..o. ..yy"}.get(legs, "... ro. .oyy")
    stamp(frame, arm, X + 1, floor - 3)
    return frame


def leaper() -> Clips:
    glare, shut = "glaring", "shut"
    hurt = _leaper(13, 12, "reaching", eye=shut)
    flipped = [shifted(turned(hurt, 90 * turn), 0, -up) for turn, up in ((0, 2), (1, 5), (2, 3))]
    crouch = _leaper(18, 8, "flat", eye=glare)
    return {
        "idle": Clip([_leaper(15, 10, "folded", throat) for throat in (0, 0, 0, 1, 2, 1)], 7),
        "wind_up": once([_leaper(16, 9, "folded", eye=glare), *shivering(crouch)], 16),
        "jump": Clip([_leaper(13, 12, "kicking", eye=glare)]),
        "fall": Clip([_leaper(14, 11, "reaching")]),
        "recover": once([_leaper(18, 8, "flat", eye=shut), _leaper(15, 9, "folded")], 8),
        "hurt": Clip([hurt]),
        "death": once([*flipped, turned(hurt, 180), turned(_leaper(17, 8, "flat", 0, shut), 180)]),
    }


def _clamshell(gape: int, pearl: int = 4, eyes: bool = True) -> Picture:
    frame, lid, lip = blank(), blank(), Y + 2
    ball(lid, X, lip, 20, 9, "BCDE", dome=True)
    for rib in (-8, -4, 0, 4, 8):
        lid.line(X + rib * 0.55, lip - 7 + abs(rib) // 4, X + rib, lip - 2, "C")
        lid.line(X + rib - 2, lip - 1, X + rib, lip - 1, "F")
    if gape:
        reach = 17 * math.cos(math.radians(gape)), 17 * math.sin(math.radians(gape))
        tip = round(X - 9 + reach[0] * 0.85), round(lip - reach[1] * 0.85)
        frame.polygon([(X - 9, lip), tip, (X + 6, lip)], "a")
    if gape > 20:
        ball(frame, X, lip + 2, 15, 5, "qrDE")
        ball(frame, X + 2, lip - 1, pearl, pearl, "KLM8")
    if gape and eyes:
        stamp(frame, "l.l", X - 5 if gape > 20 else X + 1, lip - 2 - gape // 14)
    frame.paste(turned(lid, gape, X - 9, lip))
    for row, half in enumerate((10, 9, 8, 6)):
        frame.box(X - half, lip + row, half * 2, 1, "EDCB"[row])
    for rib in (-6, -2, 2, 6):
        frame.line(X + rib, lip + 1, X + rib * 0.7, lip + 3, "B")
        frame.dot(X + rib, lip, "F")
    return frame


def clamshell() -> Clips:
    return {
        "idle": Clip([_clamshell(gape) for gape in (0, 0, 0, 0, 0, 10, 10, 10)], 4),
        "opening": once([_clamshell(gape) for gape in (10, 0, 12, 0, 14, 0, 30, 58)], 16),
        "open": Clip([_clamshell(gape) for gape in (48, 45)], 4),
        "wind_up": once([_clamshell(50, pearl) for pearl in (4, 5, 6)]),
        "attack": once([_clamshell(60, 0), _clamshell(52, 2), _clamshell(48, 3)]),
        "closing": once(
            [_clamshell(28), _clamshell(0), shifted(_clamshell(0), 0, -1), _clamshell(0)], 20
        ),
        "hurt": Clip([_clamshell(66, eyes=False)]),
        "death": shattered(_clamshell(60, eyes=False), Y + 6),
    }
