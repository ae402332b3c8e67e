"""The bubble that carries a keeper to the others."""

from art_source.pixels import Picture, save_all

_SIZE = 30
_GLINT = "...888 .88z.. .8.... 8z.... 8....."


def _bubble(width: int, height: int) -> Picture:
    picture = Picture(_SIZE, _SIZE)
    x, y = (_SIZE - width) // 2, (_SIZE - height) // 2
    picture.oval(x - 1, y - 1, width + 2, height + 2, "u")
    picture.oval(x, y, width, height, "z")
    picture.oval(x + 1, y + 1, width - 2, height - 2, "x", alpha=170)
    picture.oval(x + 1, y + 1, width - 4, height - 4, "x", alpha=60)
    picture.paste(Picture.of(_GLINT), x + 4, y + 4)
    return picture


def main() -> None:
    frames = [_bubble(26, 26), _bubble(28, 24), _bubble(24, 28)]
    save_all("scenes/common", {"bubble": Picture.sheet(frames)})
