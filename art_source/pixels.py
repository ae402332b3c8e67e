"""The palette, and a small canvas that paints with it. A colour is one character."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw

REPO = Path(__file__).parents[1]

_RAMPS = {  # each from dark to light
    "012345678": "0d0f1e 161a2e 1f2640 2b3552 3e4c69 5b6e87 8698a6 bcc8c2 f4f1de",  # stone
    "fghi": "21423e 386d49 69a054 b2cf72",  # moss
    "uvwxz": "12354f 17566b 2a8590 62c0b5 c4f0dc",  # water
    "abcd": "3a2433 683d38 9c6242 cf9558",  # wood
    "royl": "a83a45 e0653f f5b04a ffe6a0",  # fire
    "qpe": "6b2238 82503c e9bd7a",  # embers, and two more shades of wood
    "IJKLM": "274a7c 3f78b0 68aedb a5dcf2 e6f8ff",  # ice
    "ABCDEF": "2f2b55 4d3b6b 7d4f7d b86a80 e8927c f8c58e",  # dusk
    "GHNO": "3e3360 644573 9a5c7f d17e7e",  # haze, between the shades of dusk
    "PQRS": "0b1826 0f2739 14455c 1f6e7d",  # gloom, below and between those of water
    "mnst": "1c2b33 2f4a4d 4f736b 86a890",  # wet stone
    "TUVWX": "3b3549 5f566b 8f8490 c2b5ae e6dcc8",  # pale stone
    "YZ9jk": "1a1e42 252c5a 354178 505f9a 8493c4",  # night
}
PALETTE = {".": (0, 0, 0, 0)} | {
    symbol: (*ImageColor.getrgb(f"#{code}"), 255)
    for symbols, codes in _RAMPS.items()
    for symbol, code in zip(symbols, codes.split(), strict=True)
}
_SYMBOLS: dict[tuple[int, ...], str] = {color: symbol for symbol, color in PALETTE.items()}


class Picture:
    """Pixels in the palette's colours. Painting with "." erases."""

    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGBA", (width, height))
        self._pen = ImageDraw.Draw(self.image)

    @classmethod
    def of(cls, text: str) -> Picture:
        """From rows of colours, with white space between the rows."""
        rows = text.split()
        picture = cls(max(map(len, rows)), len(rows))
        for y, row in enumerate(rows):
            for x, color in enumerate(row):
                picture.dot(x, y, color)
        return picture

    @classmethod
    def sheet(cls, frames: Sequence[Picture], columns: int | None = None) -> Picture:
        columns, (width, height) = columns or len(frames), frames[0].image.size
        sheet = cls(width * columns, height * -(-len(frames) // columns))
        for index, frame in enumerate(frames):
            sheet.paste(frame, index % columns * width, index // columns * height)
        return sheet

    @classmethod
    def strip(cls, variants: Sequence[Picture]) -> Picture:
        """Pictures of any sizes side by side, each padded to the largest."""
        width, height = map(max, zip(*(each.image.size for each in variants), strict=True))
        return cls.sheet([each.part(0, 0, width, height) for each in variants])

    def color_at(self, x: int, y: int) -> str:
        """The colour of a pixel, or "." if it is off the picture or not opaque."""
        inside = 0 <= x < self.image.width and 0 <= y < self.image.height
        pixel = self.image.getpixel((x, y)) if inside else None
        return _SYMBOLS.get(pixel, ".") if isinstance(pixel, tuple) else "."

    def dot(self, x: int, y: int, color: str, alpha: int = 255) -> None:
        self._pen.point((x, y), _ink(color, alpha))

    def box(self, x: int, y: int, width: int, height: int, color: str) -> None:
        if width > 0 and height > 0:
            self._pen.rectangle((x, y, x + width - 1, y + height - 1), PALETTE[color])

    def block(self, x: int, y: int, width: int, height: int, shades: str) -> None:
        """A box that is lit from above. `shades` are its shadow, face and highlight."""
        shadow, face, light = tuple(shades)
        self.box(x, y, width, height, face)
        self.box(x, y + height - 1, width, 1, shadow)
        self.box(x, y, width, 1, light)

    def line(self, x: float, y: float, to_x: float, to_y: float, color: str) -> None:
        self._pen.line([round(each) for each in (x, y, to_x, to_y)], PALETTE[color])

    def oval(self, x: int, y: int, width: int, height: int, color: str, alpha: int = 255) -> None:
        self._pen.ellipse((x, y, x + width - 1, y + height - 1), _ink(color, alpha))

    def polygon(self, points: Sequence[tuple[int, int]], color: str) -> None:
        self._pen.polygon(list(points), PALETTE[color])

    def paste(self, other: Picture, x: int = 0, y: int = 0) -> None:
        self.image.paste(
            other.image, (x, y), other.image.getchannel("A").point(lambda a: a and 255)
        )

    def part(self, x: int, y: int, width: int, height: int) -> Picture:
        part = Picture(width, height)
        part.paste(self, -x, -y)
        return part

    def padded(self) -> Picture:
        """With a pixel of room all round, for an outline."""
        return self.part(-1, -1, self.image.width + 2, self.image.height + 2)

    def mirrored(self) -> Picture:
        result = Picture(*self.image.size)
        result.image.paste(self.image.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
        return result

    def outlined(self, color: str = "0") -> Picture:
        """With a dark edge, which lifts it off the wall behind."""
        result = Picture(*self.image.size)
        for shift in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            result.image.paste(PALETTE[color], shift, self.image.getchannel("A"))
        result.paste(self)
        return result


def stamp(picture: Picture, rows: str, x: float, y: float) -> None:
    """Paste rows of colours, as `Picture.of` takes them."""
    picture.paste(Picture.of(rows), round(x), round(y))


def save_all(folder: str, pictures: Mapping[str, Picture]) -> None:
    """Write pictures by name, in a folder of the repository."""
    for name, picture in pictures.items():
        path = REPO / folder / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.image.save(path, optimize=True)


def _ink(color: str, alpha: int) -> tuple[int, int, int, int]:
    red, green, blue, opaque = PALETTE[color]
    return red, green, blue, min(alpha, opaque)
