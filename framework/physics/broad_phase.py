"""Finding the pairs of boxes that overlap, without testing every pair."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_FEW = 48  # so few that testing every pair is quicker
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
    per_pixel = count / (2 * (bottom.sum() - top.sum()) + 1)
    first = np.floor(top * per_pixel)
    spans = (np.floor(bottom * per_pixel) - first).astype(np.intp) + 1
    box = np.arange(count).repeat(spans)
    later_strips = np.arange(len(box)) - (spans.cumsum() - spans).repeat(spans)
    # With the strips laid end to end, one sort and one search serve them all.
    offset = (first[box] + later_strips) * (right.max() - left.min() + 1)
    starts = offset + left[box]
    order = starts.argsort()
    box, starts, begins_here = box[order], starts[order], later_strips[order] == 0
    entries = np.arange(len(box))
    reach = starts.searchsorted(offset[order] + right[box], "right") - entries - 1
    one = entries.repeat(reach)
    other = np.arange(1, len(one) + 1) - (reach.cumsum() - reach - entries).repeat(reach)
    # A pair counts in the strip where the lower of the two begins.
    once = begins_here[one] | begins_here[other]
    one, other = box[one], box[other]
    keep = (once & (top[one] <= bottom[other]) & (top[other] <= bottom[one])).nonzero()
    return one[keep], other[keep]
