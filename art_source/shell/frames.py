"""The boxes and icons of the game's menus."""

from art_source.pixels import Picture, save_all

_PANEL_CORNER = """
    .0000000
    0yld5555
    0ldc3333
    0dc01111
    05301111
    05311111
    05311111
    05311111
"""
_FOCUS = """
    .yllllll
    yl......
    y.......
    y.......
    yy......
    yly.....
    ylld....
    yyd.....
    yd......
    d.......
    d.......
    dd......
    .ddddddd
"""
_TICK = """
    ......i
    .....ih
    i...ih.
    hi.ih..
    .hih...
    ..h....
"""
_SWITCH = """
    .0000000000000.
    0{0}0
    0{1}0
    0{1}0
    0{1}0
    0{2}0
    .0000000000000.
"""


def _panel() -> Picture:
    """Dark slate in a rim of stone, with a brass stud at each corner."""
    corner = Picture.of(_PANEL_CORNER)
    panel = Picture.sheet([corner, corner.mirrored()]).part(0, 0, 16, 16)
    for y in range(8):
        for x in range(16):
            panel.dot(x, 15 - y, panel.color_at(x, y).replace("5", "4"))
    return panel


def _button(shades: str) -> Picture:
    """A slab of stone. `shades` are its shadow, face and highlight."""
    slab = Picture(16, 13)
    slab.block(1, 1, 14, 11, shades)
    for x in (1, 14):
        slab.line(x, 2, x, 10, shades[2 if x == 1 else 0])
    return slab.outlined()


def _focus() -> Picture:
    """A brass rim, with a pointer at each end."""
    half = Picture.of(_FOCUS)
    return Picture.sheet([half, half.mirrored()])


def _wall() -> Picture:
    """Dim bricks, which repeat behind a page."""
    wall = Picture(32, 16)
    wall.box(0, 0, 32, 16, "0")
    for x, y, shades in (
        (0, 0, "112"),
        (16, 0, "1Y2"),
        (-8, 8, "112"),
        (8, 8, "11Y"),
        (24, 8, "112"),
    ):
        wall.block(x, y, 15, 7, shades)
    return wall


def _knob(shades: str) -> Picture:
    knob = Picture(5, 9)
    knob.block(1, 1, 3, 7, shades)
    return knob.outlined()


def main() -> None:
    off = _SWITCH.format("7777772222222", "6666663333333", "5555553333333")
    on = _SWITCH.format("vvvvvvvllllll", "wwwwwwwyyyyyy", "xxxxxxxdddddd")
    save_all(
        "scenes/menus",
        {
            "panel": _panel(),
            "button": _button("234"),
            "button_lit": _button("345"),
            "button_down": _button("wvu"),
            "button_off": _button("222"),
            "focus": _focus(),
            "wall": _wall(),
            "marker": Picture.of("....... .88888. ..887.. ...7... .......").outlined(),
            "tick": Picture.of(_TICK),
            "knob": _knob("567"),
            "knob_lit": _knob("dyl"),
            "switch_off": Picture.of(off),
            "switch_on": Picture.of(on),
        },
    )
