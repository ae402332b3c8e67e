"""`Font`: glyphs that are rasterised when first shown, with no window."""

from __future__ import annotations

import copy
import io
import logging
import struct
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from framework.core.color import Color
from framework.core.files import read_bytes
from framework.core.properties import Choice
from framework.core.vector import Vec2
from framework.graphics.quads import Quad
from framework.graphics.texture import Texture2D
from framework.scene.loading import Asset

DEFAULT_SIZE = 8
MAX_SIZE = 512
_MOST_OUTLINE = 32  # pixels
_PROBING_SIZE = 24  # big enough that no real glyph looks like the stand-in
_NO_SUCH_CHARACTER = "\U0010ffff"


class HorizontalAlignment(Choice):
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
        self._glyphs: dict[tuple[str, int, int], _Glyph] = {}  # by character, size and outline
        self._heights: dict[int, int] = {}
        self._present: dict[str, bool] = {}
        self._fallbacks: tuple[Font, ...] = ()
        self._chains: dict[tuple[Font, ...], Font] = {}
        self._reported: set[str] = set()

    def __repr__(self) -> str:
        return f"<Font {self.path.name}>"

    @classmethod
    def from_file(cls, path: Path) -> Font:
        """Raises ValueError with the reason why a file is no usable font."""
        font = cls(path)
        if not font._contents:
            raise ValueError("the file is empty")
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
        if font_size not in self._heights:
            self._heights[font_size] = sum(self._face(font_size).getmetrics())
        return self._heights[font_size]

    def get_width(self, line: str, font_size: int = DEFAULT_SIZE) -> float:
        return sum([self._glyph(character, font_size).advance for character in _characters(line)])

    def get_string_size(self, line: str, font_size: int = DEFAULT_SIZE) -> Vec2:
        return Vec2.coerce((self.get_width(line, font_size), self.get_height(font_size)))

    def has_char(self, character: str) -> bool:
        """Whether this font, or one of its fallbacks, has a glyph for it."""
        return any(font._has_own(character) for font in (self, *self._fallbacks))

    def with_fallbacks(self, fonts: Sequence[Font]) -> Font:
        """A font that takes the glyphs which this one lacks from the first of `fonts` with them."""
        if not fonts:
            return self
        if (chain := self._chains.get(fonts := tuple(fonts))) is None:
            chain = self._chains[fonts] = copy.copy(self)
            chain._fallbacks = self._fallbacks + fonts
            chain._glyphs, chain._chains, chain._reported = {}, {}, set()
        return chain

    def _glyph_quads_(
        self, line: str, x: float, baseline: float, font_size: int, color: Color, outline: int = 0
    ) -> list[Quad]:
        """One line of text. With an `outline`, each glyph is that many pixels fatter all round."""
        quads = []
        for character in _characters(line):
            texture, left, top, advance = self._glyph(character, font_size, outline)
            if texture is not None:
                size = texture.width, texture.height
                quads.append(
                    Quad(texture, (round(x) + left, baseline + top, *size), (0, 0, *size), color)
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

    def _glyph(self, character: str, size: int, outline: int = 0) -> _Glyph:
        if (glyph := self._glyphs.get((character, size, outline))) is None:
            if outline:
                glyph = _fattened(self._glyph(character, size), min(outline, _MOST_OUTLINE))
            else:
                glyph = self._find(character, size)
            self._glyphs[character, size, outline] = glyph
        return glyph

    def _find(self, character: str, size: int) -> _Glyph:
        category = unicodedata.category(character)
        if category == "Cf":  # joiners, direction marks and the like take no room
            return _Glyph(None, 0, 0, 0.0)
        for font in (self, *self._fallbacks):
            if font._has_own(character):
                return font._rasterise(character, size)
        if character.isspace():
            return _Glyph(None, 0, 0, self._rasterise(" ", size).advance)
        if character not in self._reported:
            self._reported.add(character)
            logging.getLogger("raytree").warning(
                '%s has no glyph for %r (U+%04X); list a font that does in "fallback_fonts"',
                *(self.path.name, character, ord(character)),
            )
        return self._rasterise(_NO_SUCH_CHARACTER, size)

    def _has_own(self, character: str) -> bool:
        if character not in self._present:
            glyph, stand_in = (
                self._rasterise(each, _PROBING_SIZE) for each in (character, _NO_SUCH_CHARACTER)
            )
            self._present[character] = character == " " or _ink(glyph) != _ink(stand_in)
        return self._present[character]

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
            return self._rasterise(_NO_SUCH_CHARACTER, size)
        pixels = np.full((coverage.height, coverage.width, 4), 255, np.uint8)
        pixels[..., 3] = np.asarray(coverage)
        return _Glyph(Texture2D(pixels), left, top, face.getlength(character))


def _characters(line: str) -> str:
    return unicodedata.normalize("NFC", line.expandtabs(4))


def _fattened(glyph: _Glyph, outline: int) -> _Glyph:
    if glyph.texture is None:
        return glyph
    pixels = np.pad(glyph.texture.pixels, ((outline, outline), (outline, outline), (0, 0)))
    coverage = Image.fromarray(pixels[..., 3]).filter(ImageFilter.MaxFilter(2 * outline + 1))
    pixels[..., :3], pixels[..., 3] = 255, np.asarray(coverage)
    return _Glyph(Texture2D(pixels), glyph.x - outline, glyph.y - outline, glyph.advance)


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
