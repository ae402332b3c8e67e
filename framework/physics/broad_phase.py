"""Finding the pairs of boxes that overlap, without testing every pair."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_FEW = 48  # so few that testing every pair is quicker
_NEIGHBOURS = 6
_FEW_SEARCHES = 400
_EACH_ONCE = np.tri(_FEW, k=-1, dtype=bool)


def overlapping_pairs(
    left: Floats, top: Floats, right: Floats, bottom: Floats
) -> tuple[Indices, Indices]:
    """The indices of both boxes of each pair that overlaps or touches, each pair once.

    The plane is cut into strips, and each box is listed in all that it spans. Strips are twice the
    mean height, so that makes under three entries a box, however uneven their sizes.
    """
    count = len(left)
    if count <= _FEW:
        reaches = (left[:, None] <= right) & (top[:, None] <= bottom)
        one, other = (reaches & reaches.T & _EACH_ONCE[:count, :count]).nonzero()
        return one, other
    per_pixel = count / (2 * (bottom - top).sum() + 1)
    first = np.floor(top * per_pixel)
    spans = (np.floor(bottom * per_pixel) - first).astype(np.intp) + 1
    box = np.arange(count).repeat(spans)
    later_strips = np.arange(len(box)) - (spans.cumsum() - spans)[box]
    # With the strips laid end to end, one sort serves them all.
    offset = (first[box] + later_strips) * (right.max() - left.min() + 1)
    starts = offset + left[box]
    order = starts.argsort()
    box, starts, begins_here = box[order], starts[order], later_strips[order] == 0
    one, other = _overlapping_spans(starts, offset[order] + right[box])
    # A pair counts in the strip where the lower of the two begins.
    once = begins_here[one] | begins_here[other]
    one, other = box[one], box[other]
    keep = (once & (top[one] <= bottom[other]) & (top[other] <= bottom[one])).nonzero()
    return one[keep], other[keep]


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
    stops = starts.searchsorted(ends[one], "right")
    more = stops - one - step
    one = one.repeat(more)
    other = np.arange(len(one)) + (stops - more.cumsum()).repeat(more)
    return np.concatenate((*ones, one)), np.concatenate((*others, other))
