"""The pictures of the project that `raytree new` starts."""

from art_source import backdrop, props, starter_keeper
from art_source.pixels import Picture, save_all


def _coin() -> Picture:
    frames = []
    for width in (8, 6, 2, 6):
        frame, left = Picture(12, 12), 6 - width // 2
        frame.oval(left, 1, width, 10, "o")
        frame.oval(left, 1, width - 1, 9, "y")
        frame.box(left + (width > 2), 3, 1, 3, "l")
        frame.box(6, 4, width > 4, 4, "o")
        frames.append(frame.outlined())
    return Picture.sheet(frames)


def _flag() -> Picture:
    flag = Picture(22, 32)
    flag.polygon([(5, 5), (12, 6), (20, 10), (12, 13), (5, 16)], "r")
    flag.polygon([(5, 5), (12, 6), (19, 10), (11, 10), (5, 12)], "o")
    flag.box(3, 3, 1, 29, "7")
    flag.box(4, 3, 1, 29, "5")
    flag.paste(Picture.of(".ly. lyyo .yo."), 2, 1)
    flag.block(1, 29, 6, 3, "346")
    return flag.outlined()


def main() -> None:
    sky = backdrop.sky()
    sky.paste(backdrop.far_ruins(), 0, 22)
    pictures = {"sky": sky, "hero": starter_keeper.keeper(), "lever": props.lever()}
    save_all("framework/library/starter/art", pictures | {"coin": _coin(), "flag": _flag()})
