"""The chaser and the lurker, which haunt endless runs."""

import math

from art_source.enemies.drawing import (
    Clip,
    Clips,
    X,
    Y,
    ball,
    blank,
    dissolved,
    once,
    shivering,
)
from art_source.pixels import Picture, stamp

_SKULL = """
    ...78888....
    .77888888...
    6788888888..
    67800088888.
    67780oy08888
    .67780088807
    ..667777777.
    .....8.8.8..
"""


def _chaser(phase: int, tail: int, gape: int) -> Picture:
    frame = blank()
    for ramp, size in (("ABBC", 12), ("CDDE", 7)):
        for step in reversed(range(tail)):
            side = max(round(size * (1 - step / tail)), 1)
            wave = math.sin(step * 0.45 - phase * math.tau / 6) * step / tail * 3
            ball(frame, X - 2 - step, Y + wave + side / 2 - 1, side, side, ramp)
    stamp(frame, "F.... EF... .EFF. ..EEF", X - 5, Y - 9)
    stamp(frame, ".7.8.8.8 678888877 .667776.", X - 2, Y + 2 + gape)
    frame.box(X - 1, Y + 1, 6, gape + 1, "q")
    stamp(frame, _SKULL, X - 4, Y - 6)
    return frame


def chaser() -> Clips:
    return {
        "idle": Clip([_chaser(phase, 13, phase // 3) for phase in range(6)], 12),
        "wind_up": Clip([_chaser(phase, 9, 3) for phase in range(6)], 18),
        "attack": Clip([_chaser(phase, 21, (3, 2, 0)[phase % 3]) for phase in range(6)], 20),
        "hurt": Clip([_chaser(0, 7, 4)]),
        "death": dissolved(_chaser(0, 12, 3)),
    }


def _lurker(
    beat: int, span: int = 14, iris: str = "w", width: int = 12, height: int = 12
) -> Picture:
    wing = blank()
    wrist, tip = (X + span * 2 // 3, Y - 3 + beat * 2 // 3), (X + span, Y + beat)
    edge = [(tip[0] - 3, tip[1] + 1), (wrist[0], wrist[1] + 7), (wrist[0] - 2, wrist[1] + 4)]
    wing.polygon([(X + 4, Y - 2), wrist, tip, *edge, (X + 4, Y + 3)], "C")
    wing.line(*wrist, *edge[1], "B")
    wing.line(X + 4, Y - 2, *wrist, "D")
    wing.line(*wrist, *tip, "D")
    frame = wing.mirrored()
    frame.paste(wing)
    stamp(frame, "7.77.7 8.88.8 ..88..", X - 3, Y + height / 2 - 1)
    stamp(frame, "D......D CD....DC", X - 4, Y - height / 2 - 1)
    ball(frame, X, Y + height / 2, width, height, "BCDE")
    eye = (
        "..7777.. .88ii88. 88i00i88 78i00i87 .77ii77."
        if iris != "."
        else "88....88 ..8..8.. ...88... ..8..8.. 88....88"
    )
    stamp(frame, eye.replace("i", iris), X - 4, Y - 2)
    return frame


def lurker() -> Clips:
    return {
        "idle": Clip([_lurker(beat) for beat in (-7, -4, 2, 5, 1, -4)], 14),
        "wind_up": Clip(shivering(_lurker(-9, 15, "r", 14, 11))[:2], 20),
        "attack": Clip([_lurker(beat, 7, "r", 10, 15) for beat in (-12, -11)], 20),
        "hurt": once([_lurker(4, 11, ".", 14, 10)]),
        "death": dissolved(_lurker(3, 13, ".", 16, 9)),
    }
