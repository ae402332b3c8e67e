"""`Font`: glyphs that are rasterised when first shown, with no window."""

from __future__ import annotations

import io
import logging
import math
import struct
import unicodedata
from enum import Enum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from framework.core.color import Color
from framework.core.files import read_bytes
from framework.core.vector import Vec2
from framework.graphics.quads import Quad
from framework.graphics.texture import Texture2D
from framework.scene.loading import Asset

DEFAULT_SIZE = 8
MAX_SIZE = 512
_NO_SUCH_CHARACTER = "\U0010ffff"


class HorizontalAlignment(Enum):
    """Where lines of text lie across their box."""

    LEFT = 0
    CENTER = 1
    RIGHT = 2


class _Glyph(NamedTuple):
    texture: Texture2D | None
    x: int  # from the pen, on the baseline
    y: int
    advance: float


class Font(Asset):
    """A TrueType or OpenType font. The default is Press Start 2P, crisp at multiples of 8."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._contents = read_bytes(path)
        self._faces: dict[int, ImageFont.FreeTypeFont] = {}
        self._glyphs: dict[tuple[str, int], _Glyph] = {}

    def __repr__(self) -> str:
        return f"<Font {self.path.name}>"

    @classmethod
    def from_file(cls, path: Path) -> Font:
        """Raises ValueError with the reason why a file is no usable font."""
        font = cls(path)
        try:
            font._face(DEFAULT_SIZE).getbbox("Ag")
        except OSError as error:
            raise ValueError(f"it is not a usable TrueType or OpenType font ({error})") from None
        if _is_cut_off(font._contents):
            raise ValueError("the font is cut off")
        return font

    @staticmethod
    @cache
    def default() -> Font:
        from fontpkg_press_start_2p import ROOT

        return Font(ROOT / "files" / "PressStart2P-Regular.ttf")

    def get_ascent(self, font_size: int = DEFAULT_SIZE) -> int:
        return self._face(font_size).getmetrics()[0]

    def get_height(self, font_size: int = DEFAULT_SIZE) -> int:
        return sum(self._face(font_size).getmetrics())

    def get_string_size(self, line: str, font_size: int = DEFAULT_SIZE) -> Vec2:
        width = sum(self._glyph(character, font_size).advance for character in _characters(line))
        return Vec2.coerce((width, self.get_height(font_size)))

    def line_quads(
        self,
        line: str,
        pen: Vec2,
        font_size: int,
        color: Color,
        alignment: HorizontalAlignment,
        width: float,
    ) -> list[Quad]:
        """One line of text on the baseline through `pen`, aligned in the width that follows it."""
        x = pen.x + math.floor(
            (width - self.get_string_size(line, font_size).x) * alignment.value / 2
        )
        quads = []
        for character in _characters(line):
            texture, left, top, advance = self._glyph(character, font_size)
            if texture is not None:
                size = texture.width, texture.height
                quads.append(
                    Quad(texture, (round(x) + left, pen.y + top, *size), (0, 0, *size), color)
                )
            x += advance
        return quads

    def _face(self, size: int) -> ImageFont.FreeTypeFont:
        if size not in self._faces:
            if not 1 <= size <= MAX_SIZE:
                raise ValueError(f"a font size is from 1 to {MAX_SIZE}, not {size}")
            basic = ImageFont.Layout.BASIC
            self._faces[size] = ImageFont.FreeTypeFont(
                io.BytesIO(self._contents), size, layout_engine=basic
            )
        return self._faces[size]

    def _glyph(self, character: str, size: int) -> _Glyph:
        if (glyph := self._glyphs.get((character, size))) is None:
            glyph = self._glyphs[character, size] = self._rasterise(character, size)
            if character != _NO_SUCH_CHARACTER and not character.isspace():
                stand_in = self._glyph(_NO_SUCH_CHARACTER, size)
                if _ink(glyph) == _ink(stand_in):
                    message = "%s has no glyph for %r (U+%04X); give the text a font that does"
                    logging.getLogger("raytree").warning(
                        message, self.path.name, character, ord(character)
                    )
        return glyph

    def _rasterise(self, character: str, size: int) -> _Glyph:
        face = self._face(size)
        try:
            left, top, right, bottom = map(int, face.getbbox(character, anchor="ls"))
            if left == right or top == bottom:
                return _Glyph(None, 0, 0, face.getlength(character))
            coverage = Image.new("L", (right - left, bottom - top))
            ImageDraw.Draw(coverage).text((-left, -top), character, 255, face, "ls")
        except OSError:  # a damaged glyph is reported as a missing one
            if character == _NO_SUCH_CHARACTER:
                return _Glyph(None, 0, 0, size)
            return self._glyph(_NO_SUCH_CHARACTER, size)
        pixels = np.full((coverage.height, coverage.width, 4), 255, np.uint8)
        pixels[..., 3] = np.asarray(coverage)
        return _Glyph(Texture2D(pixels), left, top, face.getlength(character))


def _characters(line: str) -> str:
    return unicodedata.normalize("NFC", line.expandtabs(4))


def _ink(glyph: _Glyph) -> object:
    return glyph[1:], glyph.texture and glyph.texture.pixels.tobytes()


def _is_cut_off(contents: bytes) -> bool:
    """FreeType opens a font whose last tables are missing, and then draws nothing."""
    if contents[:4] not in (b"\0\1\0\0", b"OTTO", b"true"):
        return False
    (count,) = struct.unpack_from(">H", contents, 4)
    directory = contents[12 : 12 + 16 * count]
    if len(directory) < 16 * count:
        return True
    return any(
        start + size > len(contents) for start, size in struct.iter_unpack(">8xII", directory)
    )
