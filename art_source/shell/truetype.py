"""Writes pixel glyphs as a TrueType font, which is crisp at a size of 8 or a multiple."""

import re
import struct
from collections.abc import Mapping, Sequence

_UNIT = 128
_EM = 8 * _UNIT
ASCENT, DESCENT = 8, 2  # pixels


def truetype(name: str, glyphs: Mapping[str, Sequence[str]], scale: int = 1) -> bytes:
    """Each glyph is rows of "#" and ".", of which the last is the lowest of the descent.

    The glyphs are drawn for a size of 8 times `scale`.
    """
    unit = _UNIT // scale
    characters = sorted(glyphs)
    missing = ["####" * scale] * 7 * scale + ["...." * scale] * DESCENT * scale
    shapes = [missing] + [glyphs[each] for each in characters]
    outlines = [_outline(rows, unit) for rows in shapes]
    offsets = [sum(map(len, outlines[:count])) for count in range(len(outlines) + 1)]
    top, bottom, widest = ASCENT * _UNIT, -DESCENT * _UNIT, 10 * _UNIT
    ranges = [(ord(each), ord(each), index) for index, each in enumerate(characters, 1)]
    label = name.encode("utf-16-be")
    tables = {
        b"cmap": struct.pack(
            ">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 16 + 12 * len(ranges), 0, len(ranges)
        )
        + b"".join(struct.pack(">3I", *each) for each in ranges),
        b"glyf": b"".join(outlines),
        b"head": struct.pack(">4I2H16x", 0x10000, 0x10000, 0, 0x5F0F3CF5, 9, _EM)
        + struct.pack(">9h", 0, bottom, widest, top, 0, 8, 2, 1, 0),
        b"hhea": struct.pack(
            ">I9h12xH", 0x10000, top, bottom, 0, widest, 0, 0, widest, 1, 0, len(shapes)
        ),
        b"hmtx": b"".join(struct.pack(">2h", len(s[0]) * unit + _UNIT, 0) for s in shapes),
        b"loca": struct.pack(f">{len(offsets)}I", *offsets),
        b"maxp": struct.pack(">I6H12xH2x", 0x10000, len(shapes), 256, 64, 0, 0, 2, 0)[:32],
        b"name": struct.pack(">9H", 0, 1, 18, 3, 1, 0x409, 1, len(label), 0) + label,
        b"prep": b"\xb0\x00\x21",  # a program that does nothing keeps the auto-hinter away
    }
    directory, body = struct.pack(">I4H", 0x10000, len(tables), 128, 3, 16), b""
    for tag, table in tables.items():
        padded = table + bytes(-len(table) % 4)
        checksum = sum(struct.unpack(f">{len(padded) // 4}I", padded)) % 2**32
        directory += struct.pack(
            ">4s3I", tag, checksum, 12 + 16 * len(tables) + len(body), len(table)
        )
        body += padded
    return directory + body


def _outline(rows: Sequence[str], unit: int) -> bytes:
    """A rectangle for each run of pixels."""
    points = [
        (x * unit, (y + up) * unit - DESCENT * _UNIT)
        for y, row in enumerate(reversed(rows))
        for run in re.finditer("#+", row)
        for x, up in ((run.start(), 0), (run.start(), 1), (run.end(), 1), (run.end(), 0))
    ]
    if not points:
        return b""
    xs, ys = zip(*points, strict=True)
    ends = range(3, len(points), 4)
    data = struct.pack(f">5h{len(ends)}HH", len(ends), 0, min(ys), max(xs), max(ys), *ends, 0)
    data += b"\x01" * len(points)
    for values in (xs, ys):
        steps = [now - before for before, now in zip((0, *values), values, strict=False)]
        data += struct.pack(f">{len(steps)}h", *steps)
    return data + bytes(-len(data) % 4)
