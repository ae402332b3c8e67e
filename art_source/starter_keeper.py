"""The starter project's simple keeper. Frames: idle 0-1, run 2-7, jump 8, fall 9."""

from art_source.pixels import Picture

_HEAD = """
    ....yllly....
    ...yyyllyy...
    ...oyyyyyy...
    .yyyyyyyllly.
    oyooooooooo..
    o.abEF0FF0F..
    ...bEF0FF0F..
    ....EEFFFFE..
"""
_COAT = ".rrrorr. .oyrryy. oyyyyly. oyyyyly. oooyyyo."
_SCARVES = {
    "hanging": "..... ...rr ...r. ...r.",
    "high": "rr... .rorr ..... .....",
    "low": "..... ..orr rrr.. .....",
    "raised": ".rr.. ...rr ..... .....",
}
_LEGS = {
    "standing": "...55.66... ...44.55... ...bbcbcc..",
    "stride": "..555.666.. bb4.....6cc b........c.",
    "down": "..b55.66... ..bb...6... .......ccc.",
    "passing": "....566.... ...bb6..... .....ccc...",
    "tucked": "...55.666.. ..b4...cc.. ..b........",
    "reaching": "...55.66... ...4....6.. ...bb...cc.",
}


def _frame(legs: str, scarf: str, hand: tuple[int, int], bob: int = 0, lean: int = 0) -> Picture:
    frame = Picture(20, 20)
    frame.box(7, 16, 6, 1, "4")  # hips, which show when the coat lifts
    frame.paste(Picture.of(_LEGS[legs]), 4, 17)
    frame.paste(Picture.of(_SCARVES[scarf]), 2, 11 + bob)
    frame.paste(Picture.of(_COAT), 6, 12 + bob)
    frame.paste(Picture.of(_HEAD), 3 + lean, 4 + bob)
    frame.paste(Picture.of("oF"), hand[0], hand[1] + bob)
    return frame.outlined()


def keeper() -> Picture:
    run = [
        _frame("stride", "high", (6, 14), -1, 1),
        _frame("down", "low", (7, 15), 0, 1),
        _frame("passing", "low", (9, 15), 0, 1),
        _frame("stride", "high", (12, 14), -1, 1),
        _frame("down", "low", (11, 15), 0, 1),
        _frame("passing", "low", (9, 15), 0, 1),
    ]
    idle = [_frame("standing", "hanging", (8, 15), bob) for bob in (0, 1)]
    air = [_frame("tucked", "low", (13, 13), -1), _frame("reaching", "raised", (13, 12), -1)]
    return Picture.sheet([*idle, *run, *air])
