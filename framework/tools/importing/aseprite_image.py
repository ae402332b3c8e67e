"""The first frame of an `.aseprite` file, which LDtk and Tiled can use as a tile sheet."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import Any

import numpy as np
from PIL import Image

from framework.graphics.texture import Texture2D, check_image_size
from framework.tools.importing.sources import inflated

_MAGIC = b"\xe0\xa5"
_LAYER, _CEL, _PALETTE = 0x2004, 0x2005, 0x2019
_OLD_PALETTES = {0x0004: 255, 0x0011: 63}  # the brightest value of each
_GROUP, _GROUPS_BLEND = 1, 2
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64
_MOST_PIXELS = 2**28  # in all of its layers
_ADVICE = "export it from Aseprite as a PNG, and use that in the level editor"


def read_aseprite(contents: bytes) -> Texture2D:
    """Raises ValueError for what only Aseprite can draw."""
    if contents[4:6] != _MAGIC:
        raise ValueError("it is not an Aseprite file" if contents else "the file is empty")
    try:
        return Texture2D(np.asarray(_flattened(contents)))
    except (struct.error, IndexError, KeyError):
        raise ValueError(f"it is damaged or cut off; {_ADVICE}") from None


def _chunks(contents: bytes) -> Iterator[tuple[int, bytes]]:
    offset, end = 144, 128 + struct.unpack_from("<I", contents, 128)[0]
    while offset < end:
        size, kind = struct.unpack_from("<IH", contents, offset)
        yield kind, contents[offset + 6 : offset + size]
        offset += max(size, 6)


def _flattened(contents: bytes) -> Image.Image:
    width, height, depth, flags, clear = struct.unpack_from("<HHHI10xB", contents, 8)
    check_image_size(width, height)
    chunks = list(_chunks(contents))
    palette = _palette(chunks)
    layers, shown = [], {-1: True}
    for body in (body for kind, body in chunks if kind == _LAYER):
        bits, form, level, blend, opacity = struct.unpack_from("<HHH4xHB", body)
        shown[level] = shown[level - 1] and bits & (_VISIBLE | _REFERENCE) == _VISIBLE
        if form == _GROUP and flags & _GROUPS_BLEND and shown[level] and (blend or opacity < 255):
            raise ValueError(f"it has a group with an opacity or a blend mode; {_ADVICE}")
        layers.append((shown[level], bits, blend, opacity if flags & 1 else 255))
    cels: list[Any] = [
        (*struct.unpack_from("<HhhBHh", body), body) for kind, body in chunks if kind == _CEL
    ]
    picture, spent = Image.new("RGBA", (width, height)), 0
    for layer, x, y, opacity, form, _, body in sorted(cels, key=lambda c: (c[0] + c[5], c[5])):
        visible, bits, blend, layer_opacity = layers[layer]
        if not visible:
            continue
        if blend or form not in (0, 2):
            raise ValueError(f"it uses {'blend modes' if blend else 'tilemap layers'}; {_ADVICE}")
        wide, tall = struct.unpack_from("<HH", body, 16)
        if (spent := spent + wide * tall) > _MOST_PIXELS:
            raise ValueError(f"its layers are too big; {_ADVICE}")
        channels = {8: 1, 16: 2, 32: 4}[depth]
        data = inflated(body[20:], "zlib" if form else "", wide * tall * channels)
        pixels = np.frombuffer(data, np.uint8).reshape(tall, wide, channels)
        if depth == 8:
            pixels = palette[pixels[..., 0]] * ((pixels != clear) | bool(bits & _BACKGROUND))
        pixels = pixels[..., [0, 0, 0, 1] if depth == 16 else [0, 1, 2, 3]]
        pixels[..., 3] = pixels[..., 3] * (opacity * layer_opacity / 255**2) + 0.5
        picture.alpha_composite(Image.fromarray(pixels), (x, y))
    return picture


def _palette(chunks: list[tuple[int, bytes]]) -> np.ndarray[tuple[int, ...], np.dtype[np.uint8]]:
    """The newer chunk wins where a file has both."""
    palette = np.full((256, 4), 255, np.uint8)
    for kind, body in sorted(chunks, key=lambda chunk: chunk[0]):
        if kind in _OLD_PALETTES:
            offset, index = 2, 0
            for _ in range(struct.unpack_from("<H", body)[0]):
                index, count, offset = index + body[offset], body[offset + 1] or 256, offset + 2
                for _ in range(count):
                    levels = np.array(struct.unpack_from("3B", body, offset))
                    palette[index, :3] = levels * 255 // _OLD_PALETTES[kind]
                    index, offset = index + 1, offset + 3
        elif kind == _PALETTE:
            (first, last), offset = struct.unpack_from("<4xII", body), 20
            for index in range(first, min(last + 1, 256)):
                named, *palette[index] = struct.unpack_from("<H4B", body, offset)
                offset += 6
                offset += 2 + struct.unpack_from("<H", body, offset)[0] if named & 1 else 0
    return palette
