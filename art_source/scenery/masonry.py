"""Ground and back walls: stones that are lit near the air, and sink into the dark away from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any

import numpy as np

from art_source.pixels import Picture
from framework.graphics.tiles.terrain import SURROUNDED, layout_places

HEADROOM = 4  # pixels above a ground tile, for what grows on it
COPIES = 3  # of the whole terrain arrangement
SLOPED = -1  # the variant of a cap that is not level
FILLS = 12  # pictures of the inside, and as many of the depths
# The height of each slope's surface at its left and right.
SLOPES = {"<": (0, 16), ">": (16, 0), "a": (0, 8), "b": (8, 16), "c": (16, 8), "d": (8, 0)}

_STEPS = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)

Stone = tuple[int, int, int, int]  # x, y, width and height, with its mortar


@dataclass(frozen=True)
class Masonry:
    """A way of laying stones."""

    shared: list[Stone]  # those that run in from the tile to the left, and so never vary
    own: list[list[list[Stone]]]  # for each gap between them, the ways to fill it
    ramp: str  # from the dark of the depths to the brightest edge
    rounding: int = 1

    def stones(self, chance: Random) -> Iterator[tuple[Stone, bool]]:
        """Each with whether it is the tile's own."""
        for x, y, width, height in self.shared:
            yield (x, y, width, height), False
            yield (x + 16, y, width, height), False
        for ways in self.own:
            for stone in chance.choice(ways):
                yield stone, True

    def lay(self, tile: Picture, stone: Stone, level: int, chance: Random | None = None) -> None:
        """One stone, whose face is that far up the ramp. With `chance` it is weathered."""
        x, y, width, height = stone
        shadow, face, light = self.ramp[max(level - 1, 1)], *self.ramp[level : level + 2]
        light = light if level > 1 else face
        for row in range(height - 1):
            inset = max(self.rounding - min(row, height - 2 - row), 0)
            color = light if row == 0 else shadow if row == height - 2 else face
            tile.box(x + inset, y + row, width - 1 - 2 * inset, 1, color)
            if 0 < row < height - 2:
                tile.dot(x + width - 2 - inset, y + row, shadow)
                if row <= self.rounding:
                    tile.box(x + inset, y + row, 2, 1, light)
        if chance and width > 6 and height > 4 and chance.random() < 0.6:
            at = x + chance.randrange(2, width - 4), y + chance.randrange(2, height - 2)
            tile.box(*at, 2, 1, chance.choice((shadow, light)))
            if chance.random() < 0.25:
                tile.line(at[0], y, at[0] + 1, y + 2, shadow)


# Paints one column of a top surface: on a tile, at x, from y down, for a variant.
Cap = Callable[[Picture, int, int, int], None]


def _air_around(mask: int) -> Any:
    air = np.zeros((48, 48), bool)
    for bit, (dx, dy) in enumerate(_STEPS):
        air[16 + 16 * dy :, 16 + 16 * dx :][:16, :16] = not mask >> bit & 1
    return air


def _depth(air: Any, stone: Stone) -> float:
    """How far a stone's middle is from the air. Light reaches furthest from above."""
    x, y, width, height = stone
    rows, columns = air.nonzero()
    across, down = columns - 15.5 - x - width / 2, rows - 15.5 - y - height / 2
    return float(np.hypot(across * 1.15, np.where(down > 0, down * 1.5, down)).min(initial=99))


def _stonework(masonry: Masonry, air: Any, chance: Random) -> Picture:
    tile = Picture(16, 16)
    tile.box(0, 0, 16, 16, masonry.ramp[0])
    for stone, own in masonry.stones(chance):
        depth = _depth(air, stone) + (chance.uniform(-2, 2) if own else 0)
        level = 4 if depth < 6 else 3 if depth < 10.5 else 2 if depth < 15.5 else 1
        if level > 2:
            x, y, width, height = stone
            tile.box(x, y, width, height, masonry.ramp[1])
        if level > 1 or (chance.random() < 0.7 if own else depth < 19):
            masonry.lay(tile, stone, level, chance if own else None)
    return tile


def _buried(masonry: Masonry, chance: Random, count: int) -> Picture:
    """A few faint stones, off the courses so that no grid shows."""
    masonry = replace(masonry, rounding=min(masonry.rounding, 1))
    tile, top = Picture(16, 16), chance.randrange(16 - 5 * count + 1)
    tile.box(0, 0, 16, 16, masonry.ramp[0])
    for y in range(top, top + 5 * count, 5):
        width = chance.randrange(6, 11)
        x = chance.randrange(17 - width)
        masonry.lay(tile, (x, y, width, 5), 1)
        if x > 4:
            masonry.lay(tile, (max(x - 7, 0), y, min(x, 7), 5), 1)
    return tile


def _ground(masonry: Masonry, cap: Cap, mask: int, variant: int) -> Picture:
    chance = Random(mask * 31 + variant)
    top, top_right, right, _, bottom, _, left, top_left = (not mask >> bit & 1 for bit in range(8))
    stones, ramp = _stonework(masonry, _air_around(mask), chance), masonry.ramp
    for is_open, edge, rim, shade in ((left, 0, 1, ramp[5]), (right, 15, 14, ramp[4])):
        if is_open:
            stones.box(edge, 0, 1, 16, "0")
            for y in range(16):
                if stones.color_at(rim, y) not in ramp[:2]:
                    stones.dot(rim, y, shade)
    if bottom:
        stones.box(0, 15, 16, 1, "0")
        for is_open, x in ((left, 0), (right, 14)):
            if is_open:
                stones.box(x, 14, 2, 2, "0")
                stones.dot(x + (x > 0), 15, ".")
    tile = Picture(16, 16 + HEADROOM)
    tile.paste(stones, 0, HEADROOM)
    for x in range(16):
        if top:
            at_end = (left and x == 0) or (right and x == 15)
            cap(tile, x, HEADROOM + at_end, variant)
            if at_end:
                tile.box(x, 0, 1, HEADROOM + 1, ".")
        else:  # the cap of a slope above, or of the floor beside, runs out in the corner
            for is_open, far in ((top_left and not left, x), (top_right and not right, 15 - x)):
                if is_open and far < 8:
                    spill = Picture(16, 16)
                    cap(spill, x, -1 - far, SLOPED)
                    tile.paste(spill, 0, HEADROOM)
    return tile


def _slope(masonry: Masonry, cap: Cap, left: int, right: int) -> Picture:
    columns = np.arange(48) - 15.5
    tops = np.round(16 - np.clip(left + (right - left) * columns / 16, -16, 16) - 0.01).astype(int)
    air = np.arange(48)[:, None] - 16 < tops
    tile = Picture(16, 16 + HEADROOM)
    tile.paste(_stonework(masonry, air, Random(left + 3 * right)), 0, HEADROOM)
    for x in range(16):
        top = min(int(tops[16 + x]), 15) + HEADROOM
        tile.box(x, 0, 1, top, ".")
        cap(tile, x, top, SLOPED)
    return tile


def _arranged(paint: Callable[[int, int], Picture], height: int) -> Picture:
    """The terrain's copies, one under another, with three more rows left free."""
    sheet = Picture(12 * 16, (4 * COPIES + 3) * height)
    for mask, (column, row) in layout_places("godot47").items():
        for copy in range(COPIES):
            sheet.paste(paint(mask, copy), column * 16, (row + 4 * copy) * height)
    return sheet


def ground_sheet(
    masonry: Masonry, cap: Cap, ledges: list[Picture], relics: list[Picture]
) -> Picture:
    """Below the terrain are a row of insides, one of depths, and one of slopes and ledges."""
    height = 16 + HEADROOM
    sheet = _arranged(lambda mask, copy: _ground(masonry, cap, mask, copy), height)
    top = 4 * COPIES * height
    for index in range(FILLS):
        for row, count in enumerate((1 + index % 3, max(index - 6, 0) % 3)):
            tile = _buried(masonry, Random(index + 50 * row), count)
            if row and index >= FILLS - len(relics):
                tile.box(0, 0, 16, 16, masonry.ramp[0])
                tile.paste(relics[FILLS - 1 - index], 2, 3)
            sheet.paste(tile, index * 16, top + row * height + HEADROOM)
    for index, (left, right) in enumerate(SLOPES.values()):
        sheet.paste(_slope(masonry, cap, left, right), index * 16, top + 2 * height)
    for index, ledge in enumerate(ledges, len(SLOPES)):
        sheet.paste(ledge, index * 16, top + 2 * height + HEADROOM)
    return sheet


def wall_tile(masonry: Masonry, mask: int, variant: int) -> Picture:
    """Flat and low in contrast, so that it stays behind. Stones by the air have fallen out."""
    chance, air, tile = Random(mask * 17 + variant), _air_around(mask), Picture(16, 16)
    mortar, face, worn, rim = tuple(masonry.ramp)
    for stone, own in masonry.stones(chance):
        x, y, width, height = stone
        depth = _depth(air, stone)
        if depth < (chance.choice((0, 5.5, 7)) if own else 3.5):
            continue
        roll = chance.random() if own else 0.5
        tile.box(x, y, width, height, worn if roll < 0.12 else face)
        if roll < 0.8 or depth < 12:
            tile.box(x + 1, y + height - 1, width - 1, 1, mortar)
            tile.box(x + width - 1, y + 1, 1, height - 1, mortar)
        if roll < 0.4:
            tile.box(x + 1, y, width - 3, 1, worn)
    for x in range(16):
        for y in range(16):
            bare = tile.color_at(x, y - 1) == "." if y else not mask & 1
            if bare and y < 12 and tile.color_at(x, y) != ".":
                tile.dot(x, y, rim)
    return tile


def wall_sheet(masonry: Masonry) -> Picture:
    """Below the terrain is a row of insides."""
    sheet = _arranged(lambda mask, copy: wall_tile(masonry, mask, copy), 16)
    for index in range(FILLS):
        sheet.paste(wall_tile(masonry, SURROUNDED, index), index * 16, 4 * COPIES * 16)
    return sheet.part(0, 0, 12 * 16, (4 * COPIES + 1) * 16)


def ledge_sheet(masonry: Masonry, cap: Cap) -> Picture:
    """A block of ground to cut in nine, whose middle is three tiles wide."""
    sheet = Picture(80, 48)
    for row, masks in enumerate(((28, 124, 112), (31, 255, 241), (7, 199, 193))):
        for column, part in enumerate((0, 1, 1, 1, 2)):
            tile = _ground(masonry, cap, masks[part], column % COPIES)
            sheet.paste(tile.part(0, HEADROOM, 16, 16), column * 16, row * 16)
    return sheet
