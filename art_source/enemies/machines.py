"""The flying gunners, the turret and everybody's shots."""

from art_source.enemies.drawing import (
    SIZE,
    Clip,
    Clips,
    X,
    Y,
    ball,
    blank,
    once,
    shattered,
    shifted,
    turned,
)
from art_source.pixels import Picture, stamp

_ROTORS = "7888888558888887", "...6778558776...", "......7557......", "...6778558776..."
_GLOWS = "", "y", ".y. yly .y.", "..y.. .yly. yl8ly .yly. ..y.."
_FLASH = "..y..o. .yly... l888lyo .yly... ..y..o."


def _muzzle(frame: Picture, x: int, y: int, glow: int, flash: bool) -> None:
    if flash:
        stamp(frame, _FLASH, x, y - 2)
    elif glow:
        stamp(frame, _GLOWS[glow], x - glow + 2, y - glow + 1)


def _blown_up(picture: Picture, floor: int = SIZE[1]) -> Clip:
    clip = shattered(picture, floor)
    for frame, size, ramp in zip(
        clip.frames, (8, 16, 13, 7), ("l888", "oyl8", "qroy", "3456"), strict=False
    ):
        ball(frame, X, Y + size // 2, size, size, ramp)
    return clip


def _gunner(ramp: str, spin: int, glow: int = 0, recoil: int = 0) -> Picture:
    frame = blank()
    frame.box(X - 1, Y - 8, 2, 3, "4")
    stamp(frame, _ROTORS[spin % 4], X - 8, Y - 9)
    stamp(frame, "2... 32.. 1221 .10. 10..".translate(str.maketrans("0123", ramp)), X - 9, Y - 3)
    ball(frame, X, Y + 6, 12, 12, ramp)
    frame.line(X - 5, Y + 2, X + 1, Y + 2, ramp[0])
    stamp(frame, "8", X - 3, Y - 4)
    eye = "0000... 0ll0000 0llro80 .0yro0." if glow else ".00000. 0888880 0880080 .07000."
    stamp(frame, eye, X - 1, Y - 3)
    stamp(frame, ".677767 4555545 .344434", X + 2 - recoil, Y + 2)
    stamp(frame, "5..5 4..4", X - 3, Y + 6)
    _muzzle(frame, X + 9 - recoil, Y + 3, glow, recoil > 1)
    return shifted(frame, -recoil, 0)


def gunner(ramp: str) -> Clips:
    hurt = turned(_gunner(ramp, 1), 25)
    return {
        "idle": Clip([_gunner(ramp, spin) for spin in range(4)], 20),
        "wind_up": once(
            [_gunner(ramp, n, glow) for n, glow in enumerate((1, 1, 2, 1, 2, 3, 2, 3))], 20
        ),
        "attack": once([_gunner(ramp, n, 0, recoil) for n, recoil in enumerate((2, 1, 1, 0))], 20),
        "hurt": Clip([hurt]),
        "death": _blown_up(hurt),
    }


def _turret(lift: int, lamp: str = "q", glow: int = 0, recoil: int = 0) -> Picture:
    frame, deck = blank(), Y + 3
    frame.box(X - 5, deck - lift, 9, lift, "2")
    frame.box(X - 5, deck - lift, 1, lift, "6")
    if lift > 3:
        ball(frame, X - 1, deck, 5, 5, "royl")
        stamp(frame, "67777767 55555545 34444434", X + min(lift - 4, 2) - recoil, deck - 4)
    ball(frame, X, deck - lift, 16, 9, "4567", dome=True)
    frame.block(X - 8, deck - lift - 2, 16, 2, "ccd")
    stamp(frame, f"00000 0{lamp * 3}0", X + 1, deck - lift - 6)
    stamp(frame, ".8 8.", X - 4, deck - lift - 8)
    frame.block(X - 8, deck, 16, 3, "345")
    frame.box(X - 9, deck + 3, 18, 1, "4")
    stamp(frame, "y..y..y..y..y", X - 6, deck + 1)
    _muzzle(frame, X + 10 - recoil, deck - 3, glow, recoil > 1)
    return frame


def turret() -> Clips:
    warning = [
        _turret(lift, lamp) for lift, lamp in zip((0, 1, 0, 1, 0, 3, 7, 6), "lolollll", strict=True)
    ]
    return {
        "idle": Clip([_turret(0, lamp) for lamp in "qqqror"], 5),
        "opening": once(warning, 16),
        "open": Clip([_turret(6, lamp) for lamp in "oy"], 6),
        "wind_up": once([_turret(6, "l", glow) for glow in (1, 2, 3)]),
        "attack": once([_turret(6, "l", 0, recoil) for recoil in (2, 1, 0)], 16),
        "closing": once([_turret(lift) for lift in (7, 3, 0, 1, 0)], 22),
        "hurt": Clip([_turret(8, "8")]),
        "death": _blown_up(_turret(7), Y + 7),
    }


def shots() -> dict[str, Picture]:
    pictures = {
        "pellet": ".oooo. oyllyo ol88lo ol88lo oyllyo .oooo.",
        "pearl": ".DEED. D88MMD E88MME EMMMLE DMMLLD .DEED.",
        "stone": ".7887. 788876 778776 677665 .6655.",
    }
    return {n: Picture.of(rows).part(-1, -1, 8, 8).outlined() for n, rows in pictures.items()}
