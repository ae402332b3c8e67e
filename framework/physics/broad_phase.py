"""Finding the boxes that overlap each other, or some other box, without a test for each."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framework.core.columns import spans

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_FEW_BOXES, _FEW_CANDIDATES = 800, 4000  # up to these, one strip is quicker than many
_FEW_SEARCHES = 400
_NEIGHBOURS = 6


class Boxes:
    """The bounds of members, by slot. Moving a few costs far less than making them anew."""

    def __init__(self, low: Any, high: Any) -> None:
        self._sides = list(np.array((low.real, low.imag, high.real, high.imag)))
        self._views: list[Any] = [side.data for side in self._sides]  # quicker for one number

    def follow(self, nodes: Iterable[Any]) -> None:
        lefts, tops, rights, bottoms = self._views
        for node in nodes:
            member = node._member_
            member.follow()
            slot, x, y = member.slot, member.x, member.y
            lefts[slot], rights[slot] = x + member.left, x + member.right
            tops[slot], bottoms[slot] = y + member.top, y + member.bottom

    def within(self, left: float, top: float, right: float, bottom: float) -> Indices:
        """The slots of those that meet or touch a box."""
        lefts, tops, rights, bottoms = self._sides
        near = (lefts <= right) & (rights >= left) & (tops <= bottom) & (bottoms >= top)
        slots: Indices = near.nonzero()[0]
        return slots


def overlapping_pairs(
    left: Floats, top: Floats, right: Floats, bottom: Floats
) -> tuple[Indices, Indices]:
    """The indices of both boxes of each pair that overlaps or touches, each pair once."""
    # A box that has been inset may be inside out.
    right, bottom = np.maximum(left, right), np.maximum(top, bottom)
    few = _side_by_side(left, right) if len(left) <= _FEW_BOXES else None
    one, other = few or _in_a_strip_together(left, top, right, bottom)
    keep = ((top[one] <= bottom[other]) & (top[other] <= bottom[one])).nonzero()
    return one[keep], other[keep]


def _side_by_side(left: Floats, right: Floats) -> tuple[Indices, Indices] | None:
    """The pairs that overlap from left to right, unless there are many."""
    order = left.argsort()
    stops = left[order].searchsorted(right[order], "right")
    nexts = np.arange(1, len(order) + 1)
    counts = stops - nexts
    if counts.sum() > _FEW_CANDIDATES:
        return None
    return order.repeat(counts), order[spans(nexts, counts)]


def _in_a_strip_together(
    left: Floats, top: Floats, right: Floats, bottom: Floats
) -> tuple[Indices, Indices]:
    """The pairs that overlap from left to right within a strip of the plane.

    Each box is listed in all the strips that it spans. They are twice the mean height, so that
    makes under three entries a box, however uneven their sizes.
    """
    count = len(left)
    per_pixel = count / (2 * (bottom - top).sum() + 1)
    first = np.floor(top * per_pixel)
    strips = (np.floor(bottom * per_pixel) - first).astype(np.intp) + 1
    box, later_strips = np.arange(count).repeat(strips), spans(np.zeros_like(strips), strips)
    # With the strips laid end to end, one sort serves them all.
    offset = (first[box] + later_strips) * (right.max() - left.min() + 1)
    starts = offset + left[box]
    order = starts.argsort()
    box, starts, begins_here = box[order], starts[order], later_strips[order] == 0
    one, other = _overlapping_spans(starts, offset[order] + right[box])
    # A pair counts in the strip where the lower of the two begins.
    once = (begins_here[one] | begins_here[other]).nonzero()
    return box[one[once]], box[other[once]]


def _overlapping_spans(starts: Floats, ends: Floats) -> tuple[Indices, Indices]:
    """The same for spans on a line, which are sorted by their starts."""
    starts = np.concatenate((starts, (np.inf,)))
    one, step = (starts[1:] <= ends).nonzero()[0], 1
    ones, others = [], []
    # Most reach only their next few neighbours, and looking at those is quicker than many searches.
    while len(one) > _FEW_SEARCHES and step <= _NEIGHBOURS:
        ones.append(one)
        others.append(one + step)
        step += 1
        one = one.compress(starts[step:][one] <= ends[one])
    nexts = one + step
    counts = starts.searchsorted(ends[one], "right") - nexts
    ones.append(one.repeat(counts))
    others.append(spans(nexts, counts))
    return np.concatenate(ones), np.concatenate(others)
