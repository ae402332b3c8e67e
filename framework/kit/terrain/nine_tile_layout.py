"""Where each piece of a style goes in a box of some size."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import count
from typing import NamedTuple

from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.graphics.nine_slice import SLIVER, Span, repeats, thirds
from framework.graphics.quads import Quad, cut
from framework.kit.terrain.nine_tile_style import NineTileExtra, NineTileStyle
from framework.kit.terrain.pieces import Stamp, stamps_of

MAX_PIECES = 100_000
LIVE_COST = 20  # a scene that has to be instanced counts as this many pieces

Key = tuple[object, ...]
Stamps = Sequence[Stamp]

_NOTHING = Stamp(Vec2.ZERO)
# The axis that each side runs along, and the corners at its ends.
_SIDES = {
    "left": (1, "top_left", "bottom_left"),
    "right": (1, "top_right", "bottom_right"),
    "bottom": (0, "bottom_left", "bottom_right"),
    "top": (0, "top_left", "top_right"),
}
_OPPOSITE = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}


class Placement(NamedTuple):
    """One piece in its place."""

    key: Key  # the same for this place at any size
    stamp: Stamp
    at: Vec2  # its top left
    window: Rect2  # what it is cut to
    z_index: int = 0

    def quads(self) -> Iterator[Quad]:
        return cut(self.stamp.quads, self.window, self.at)


@lru_cache(maxsize=1024)
def cost_of(style: NineTileStyle, size: Vec2, extras: tuple[str, ...]) -> float:
    """About how many pieces a box takes, without laying them out."""

    def fill(stamps: Stamps, *axes: int, spacing: float = 0.0) -> float:
        if not stamps:
            return 0.0
        places = math.prod(size[axis] / (_least(stamps, axis) + spacing) + 1 for axis in axes)
        return places * max(LIVE_COST if each.scene else len(each.quads) for each in stamps)

    total = fill(style._stamps_.get("center", ()), 0, 1)
    total += sum(fill(style._stamps_.get(side, ()), axis) for side, (axis, *_) in _SIDES.items())
    for extra in (style.extras[name] for name in extras):
        if extra.side in _SIDES:
            axis, stamps = _SIDES[extra.side][0], stamps_of(extra.pieces)
            total += fill(stamps, axis, spacing=extra.spacing) + abs(extra.inset)
    return total


def lay_out(style: NineTileStyle, size: Vec2, seed: int, extras: Sequence[str]) -> list[Placement]:
    """From back to front."""
    box = _Box(style, size, seed)
    layers: dict[bool, list[Placement]] = {True: [], False: []}
    for name in extras:
        extra = style.extras[name]
        layers[extra.behind] += (
            Placement(
                key,
                stamp,
                at + extra.offset,
                Rect2(window.position + extra.offset, window.size),
                extra.z_index,
            )
            for key, stamp, at, window, _ in box.extra(name, extra)
        )
    edges = (each for edge in box.edges.values() for each in edge)
    everything = *layers[True], *box.center(), *edges, *box.corners.values(), *layers[False]
    return [each for each in everything if each.window.has_area()]


@lru_cache(maxsize=16_384)
def _roll(seed: int, key: Key) -> float:
    """From 0 to 1. It depends on the place alone, so resizing reshuffles nothing."""
    return int.from_bytes(blake2b(repr((seed, key)).encode(), digest_size=4).digest()) / 2**32


def _least(stamps: Stamps, axis: int) -> float:
    return min((stamp.size[axis] for stamp in stamps), default=0.0)


def _pair(axis: int, along: float, across: float) -> Vec2:
    return Vec2(across, along) if axis else Vec2(along, across)


class _Box:
    def __init__(self, style: NineTileStyle, size: Vec2, seed: int) -> None:
        self.stamps, self.size, self.seed = style._stamps_, size, seed
        keys = [key for side in ("top", "bottom") for key in _SIDES[side][1:]]
        chosen = {key: self.choose(self.stamps.get(key, ()), (key,)) for key in keys}
        self.corners = {key: self.corner(key, chosen) for key in keys}
        self.edges = {side: list(self.edge(side)) for side in _SIDES}

    def choose(self, stamps: Stamps, key: Key) -> Stamp:
        if len(stamps) < 2:
            return stamps[0] if stamps else _NOTHING
        left = _roll(self.seed, key) * sum(stamp.weight for stamp in stamps)
        for stamp in stamps:
            if (left := left - stamp.weight) < 0:
                break
        return stamp

    def band(self, side: str, own: float, facing: float) -> tuple[Span, float]:
        """The room for something at a side, and where it starts, which is before that if cut."""
        length = self.size[1 - _SIDES[side][0]]
        if side in ("left", "top"):
            return thirds(length, own, facing)[0], 0.0
        return thirds(length, facing, own)[2], length - own

    def corner(self, key: str, chosen: dict[str, Stamp]) -> Placement:
        row, column = key.split("_")
        stamp = chosen[key]
        beside, over = chosen[f"{row}_{_OPPOSITE[column]}"], chosen[f"{_OPPOSITE[row]}_{column}"]
        (left, width), x = self.band(column, stamp.size.x, beside.size.x)
        (top, height), y = self.band(row, stamp.size.y, over.size.y)
        return Placement((key,), stamp, Vec2(x, y), Rect2(left, top, width, height))

    def row(
        self, name: Key, stamps: Stamps, axis: int, span: Span, spacing: float = 0.0
    ) -> Iterator[tuple[Key, Stamp, Span]]:
        """Variants one after another, each with the part of the span that it gets."""
        place, end = span[0], span[0] + span[1]
        for index in count() if stamps else ():
            if place >= end - SLIVER:
                return
            stamp = self.choose(stamps, key := (*name, index))
            yield key, stamp, (place, min(stamp.size[axis], end - place))
            place += stamp.size[axis] + spacing

    def edge(self, side: str) -> Iterator[Placement]:
        axis, first, last = _SIDES[side]
        start, end = self.corners[first].window.end[axis], self.corners[last].window[axis]
        facing = _least(self.stamps.get(_OPPOSITE[side], ()), 1 - axis)
        stamps = self.stamps.get(side, ())
        for key, stamp, (place, length) in self.row((side,), stamps, axis, (start, end - start)):
            (near, depth), at = self.band(side, stamp.size[1 - axis], facing)
            window = Rect2(_pair(axis, place, near), _pair(axis, length, depth))
            yield Placement(key, stamp, _pair(axis, place, at), window)

    def border(self, side: str) -> float:
        """The centre goes on under whatever is thicker, so unequal pieces leave no hole."""
        axis, *corners = _SIDES[side]
        if side not in self.stamps:
            return 0.0
        corners = [key for key in corners if key in self.stamps]
        stamps = [each for key in (side, *corners) for each in self.stamps[key]]
        placed = *self.edges[side], *(self.corners[key] for key in corners)
        # Counting the variants that were not chosen keeps the centre still during a resize.
        return min([_least(stamps, 1 - axis), *(each.window.size[1 - axis] for each in placed)])

    def center(self) -> Iterator[Placement]:
        stamps = self.stamps.get("center", ())
        across = thirds(self.size.x, self.border("left"), self.border("right"))[1]
        down = thirds(self.size.y, self.border("top"), self.border("bottom"))[1]
        for row, (y, height) in enumerate(repeats(down, _least(stamps, 1))):
            for column, (x, width) in enumerate(repeats(across, _least(stamps, 0))):
                stamp = self.choose(stamps, key := ("center", column, row))
                yield Placement(key, stamp, Vec2(x, y), Rect2(x, y, width, height))

    def outside(self, side: str, key: Key, stamp: Stamp, span: Span) -> Placement:
        """A piece that touches a side from without."""
        axis, (place, length) = _SIDES[side][0], span
        depth = stamp.size[1 - axis]
        at = _pair(axis, place, -depth if side in ("left", "top") else self.size[1 - axis])
        return Placement(key, stamp, at, Rect2(at, _pair(axis, length, depth)))

    def extra(self, name: str, extra: NineTileExtra) -> Iterator[Placement]:
        side, _, column = extra.side.partition("_")
        axis = _SIDES[side][0]
        ends = {"start": extra.start, "end": extra.end}
        if column:
            if _roll(self.seed, (name, "there")) >= extra.chance:
                return
            ends["start" if column == "left" else "end"] = extra.pieces
        first, last = (self.choose(stamps_of(ends[end]), ("extra", name, end)) for end in ends)
        start = extra.inset + first.size[axis]
        stop = self.size[axis] - extra.inset - last.size[axis]
        if stop < start:
            return
        gap = extra.spacing if first.size else 0.0
        stamps = () if column else stamps_of(extra.pieces)
        room = start + gap, stop - start - gap - (extra.spacing / 2 if last.size else 0.0)
        unbroken = extra.chance == 1 and not extra.spacing  # or else a cut piece would show
        for key, stamp, span in self.row(("extra", name), stamps, axis, room, extra.spacing):
            fits = unbroken or span[1] == stamp.size[axis]
            if fits and _roll(self.seed, (*key, "there")) < extra.chance:
                yield self.outside(side, key, stamp, span)
        yield self.outside(side, ("extra", name, "start"), first, (extra.inset, first.size[axis]))
        yield self.outside(side, ("extra", name, "end"), last, (stop, last.size[axis]))
