"""Terrain: which of a cell's neighbours are of its kind, and where sheets keep each case."""

from __future__ import annotations

import re
from typing import Any, Literal

import numpy as np

from framework.core.properties import choose

Layout = Literal["box9", "box16", "godot16", "bitmask16", "godot47", "blob47", "rows47"]
Side = Literal["top", "right", "bottom", "left"]

# A mask has a bit for each neighbour that joins the cell, clockwise from the top. A corner counts
# only between two joining sides, which leaves 47 masks.
_NEIGHBOURS = {
    "top": (0, -1),
    "top_right": (1, -1),
    "right": (1, 0),
    "bottom_right": (1, 1),
    "bottom": (0, 1),
    "bottom_left": (-1, 1),
    "left": (-1, 0),
    "top_left": (-1, -1),
}
_BITS = {name: 1 << place for place, name in enumerate(_NEIGHBOURS)}
SIDES, SURROUNDED = 0b01010101, 255
MOST_DEPTH = 8
# A case is a mask or, past them, how much deeper than 2 a surrounded cell lies.
CASES = SURROUNDED + MOST_DEPTH - 1

_LAYOUTS = {
    "box9": "20 84 80/21 85 81/5 69 65",
    "box16": "20 84 80 16/21 85 81 17/5 69 65 1/4 68 64 0",
    "godot16": "16 20 84 80/17 21 85 81/1 5 69 65/0 4 68 64",
    "bitmask16": "0 1 4 5/16 17 20 21/64 65 68 69/80 81 84 85",
    "godot47": "16 20 84 80 213 92 116 87 28 125 124 112/17 21 85 81 29 127 253 113 31 119 - 245/"
    "1 5 69 65 23 223 247 209 95 255 221 241/0 4 68 64 117 71 197 93 7 199 215 193",
    "blob47": "0 4 92 124 116 80 -/16 20 87 223 241 21 64/29 117 85 71 221 125 112/"
    "31 253 113 28 127 247 209/23 199 213 95 255 245 81/5 84 93 119 215 193 17/- 1 7 197 69 68 65",
    "rows47": "255 127 253 125 247 119 245 117/223 95 221 93 215 87 213 85/"
    "31 29 23 21 124 116 92 84/241 209 113 81 199 71 197 69/17 68 28 20 112 80 193 65/"
    "7 5 16 4 1 64 0",
}


def without_loose_corners(mask: Any) -> Any:
    sides = mask & SIDES
    return sides | mask & sides << 1 & (sides >> 1 | sides << 7)


def layout_places(layout: Layout) -> dict[int, tuple[int, int]]:
    """The column and row of each mask that a layout has a tile for."""
    return {
        int(mask): (column, row)
        for row, line in enumerate(_LAYOUTS[layout].split("/"))
        for column, mask in enumerate(line.split())
        if mask != "-"
    }


def place_for(mask: int, places: dict[int, tuple[int, int]]) -> tuple[int, int]:
    if len(places) == 9:  # with no tiles for thin strips, their top and left stand in
        mask |= 0 if mask & (_BITS["top"] | _BITS["bottom"]) else _BITS["bottom"]
        mask |= 0 if mask & (_BITS["left"] | _BITS["right"]) else _BITS["right"]
    return places[mask if len(places) > 16 else mask & SIDES]


def face_case(face: str) -> int:
    """The case that a face such as "top left" or "depth 3" names. Raises ValueError."""
    if depth := re.fullmatch(r"depth (\d)", face):
        if not 2 <= int(depth[1]) <= MOST_DEPTH:
            raise ValueError(f"depths go from 2 to {MOST_DEPTH}")
        return SURROUNDED + int(depth[1]) - 2
    if face == "inside":
        return -1
    mask = SURROUNDED
    for word in face.split() or [""]:
        mask &= ~_BITS[choose({name: name for name in _BITS}, word)]
    return int(without_loose_corners(mask))


def cases_of(joined: Any, reach: int) -> Any:
    """The case of each cell of a block, from which cells join it. `reach` more lie all around."""
    height, width = joined.shape[0] - 2 * reach, joined.shape[1] - 2 * reach
    masks = np.zeros((height, width), np.uint16)
    for name, (dx, dy) in _NEIGHBOURS.items():
        masks += joined[reach + dy :, reach + dx :][:height, :width] * np.uint16(_BITS[name])
    cases = without_loose_corners(masks)
    for ring in range(1, reach + 1):
        joined = joined[:-2] & joined[1:-1] & joined[2:]
        joined = joined[:, :-2] & joined[:, 1:-1] & joined[:, 2:]
        if ring > 1:
            cases += joined[reach - ring :, reach - ring :][:height, :width]
    return cases


def scatter(columns: Any, rows: Any, seed: int) -> Any:
    """A number for each cell that looks random, and depends on nothing else."""
    mixed = (columns * 0x9E3779B1 + rows * 0x85EBCA77 + seed % 2**31 * 0x27D4EB2F).astype(np.uint32)
    for shift, factor in ((16, 0x7FEB352D), (15, 0x846CA68B)):
        mixed = (mixed ^ mixed >> shift) * np.uint32(factor)
    return (mixed >> 12).astype(np.intp)
