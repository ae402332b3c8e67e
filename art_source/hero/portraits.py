"""Faces for the dialogue box, 32 pixels square, turned a little to the right."""

from __future__ import annotations

from art_source.pixels import Picture, stamp


def _face(picture: Picture, shades: str, top: int = 8, height: int = 18) -> None:
    deep, shadow, skin = tuple(shades)
    picture.box(13, 23, 7, 4, deep)
    picture.oval(7, top, 19, height, shadow)
    picture.oval(9, top, 17, height - 1, skin)
    stamp(
        picture, f".{shadow * 2} {shadow}{skin}{shadow} {shadow}{deep}{shadow} .{shadow * 2}", 5, 16
    )


def _shoulders(picture: Picture, shades: str, width: int = 24) -> None:
    left = 16 - width // 2
    picture.oval(left, 25, width, 16, shades[0])
    picture.oval(left + 3, 25, width - 4, 16, shades[1])


def _keeper() -> Picture:
    picture = Picture(32, 32)
    _shoulders(picture, "oy")
    picture.oval(4, 9, 14, 15, "a")
    _face(picture, "DEF")
    picture.box(9, 12, 17, 2, "E")
    stamp(picture, "bbbbbbb.bbb bbcb.b...b. bbb........ .b.........", 7, 12)
    for x in (14, 21):
        stamp(picture, "08 00 00 bb", x, 15)
    stamp(picture, "EE.....E...EE ............. ....b...b.... .....bbb.....", 12, 19)
    hat = Picture(32, 12)
    hat.oval(7, 1, 18, 18, "o")
    hat.oval(9, 1, 16, 16, "y")
    stamp(hat, "llll.. .lllll ...lll", 16, 2)
    hat.box(8, 7, 17, 1, "o")
    picture.paste(hat)
    picture.polygon([(1, 15), (3, 11), (8, 9), (28, 8), (30, 10), (26, 12), (8, 12), (3, 16)], "o")
    picture.polygon([(2, 12), (4, 10), (8, 8), (28, 8), (30, 9), (27, 10), (8, 10)], "y")
    picture.line(20, 8, 28, 8, "l")
    scarf = """
        ..qrr..........rrr
        qrrrrrrr...rrrroor
        qqrrroooooooorrrrq
        .qqrrrrrrrrrrrrqq.
        ..qrrqqqqqqqqq....
        .qrrq.............
        .qrrq.............
    """
    stamp(picture, scarf, 7, 24)
    return picture


def _elder() -> Picture:
    picture = Picture(32, 32)
    _shoulders(picture, "BC", 28)
    picture.oval(3, 2, 26, 26, "B")
    picture.polygon([(1, 1), (14, 2), (5, 12)], "B")
    picture.oval(6, 2, 23, 23, "C")
    stamp(picture, "DDDD.... ...DDDD. ......DD", 16, 3)
    picture.oval(7, 7, 20, 20, "A")
    picture.oval(8, 9, 18, 16, "E")
    picture.oval(10, 10, 16, 14, "F")
    picture.line(15, 11, 21, 11, "E")
    picture.polygon(
        [(8, 17), (13, 20), (23, 20), (26, 17), (25, 25), (19, 31), (16, 31), (9, 24)], "7"
    )
    picture.polygon([(12, 21), (24, 21), (23, 26), (19, 30), (14, 26)], "8")
    stamp(
        picture,
        """
            ..8888...8888.
            888877...77888
            77..........77
            ..b00.....00b.
            ...E...F...E..
            ......EFF.....
            ......EEED....
        """,
        11,
        13,
    )
    stamp(
        picture,
        """
            ..8888.8888..
            .88888788888.
            88766qqq66788
            7....777....7
            ...7.........
            ...7...7.....
            .......7.....
        """,
        12,
        20,
    )
    return picture


def _smith() -> Picture:
    picture = Picture(32, 32)
    _shoulders(picture, "67", 32)
    for x in (6, 24):
        picture.block(x, 26, 3, 6, "bbc")
    _face(picture, "bcd", 2, 24)
    stamp(picture, "eeee.. .eeeee ....ee", 16, 3)
    picture.block(7, 8, 19, 3, "qro")
    stamp(picture, "rr...r .rrrro ..qrrq .rrq.. rrq... rq....", 2, 7)
    picture.polygon(
        [(8, 15), (11, 20), (24, 20), (25, 17), (26, 24), (22, 29), (13, 29), (8, 24)], "a"
    )
    picture.polygon([(12, 21), (25, 21), (24, 25), (21, 28), (14, 27)], "b")
    stamp(
        picture,
        """
            aaaa.....aaaa
            .aaaa...aaaa.
            .c80c...c08c.
            ..80..d..08..
            .....cee.....
            pp...cddc....
            .....bccb....
        """,
        12,
        12,
    )
    stamp(
        picture, ".bbcbbbcbb. bbaaaaaaabb b.a88888a.b ...aaaaa... ........... ...c..c....", 13, 20
    )
    return picture


def _child() -> Picture:
    picture = Picture(32, 32)
    picture.oval(8, 27, 17, 12, "g")
    picture.oval(10, 27, 14, 12, "h")
    picture.oval(1, 2, 9, 9, "r")
    picture.oval(2, 2, 7, 7, "o")
    stamp(picture, "yy ..y", 4, 3)
    picture.oval(5, 6, 23, 19, "r")
    _face(picture, "DEF", 11, 16)
    fringe = Picture(32, 15)
    fringe.oval(7, 6, 21, 18, "o")
    stamp(fringe, "yyyy... ..yyyyy ......y", 16, 8)
    picture.paste(fringe)
    stamp(picture, "oor.roooor..roo.or or...rrr.....r...r r.................", 8, 14)
    stamp(picture, "..hi .hhh ghh. gg..", 7, 6)
    for x in (13, 21):
        stamp(picture, "008 000 0g0 .h.", x, 17)
    stamp(picture, "E.E.....E...E.E .E...........E. .....qq8qq..... ......qDq......", 10, 21)
    stamp(picture, "7888...888 .788..888. ..7....8..", 12, 27)
    return picture


def portraits() -> dict[str, Picture]:
    drawings = {"keeper": _keeper, "elder": _elder, "smith": _smith, "child": _child}
    return {name: draw().outlined() for name, draw in drawings.items()}
