"""Which boxes of one set meet which of another. A box is two corners, as complex numbers."""

from __future__ import annotations

from typing import Any

import numpy as np

from framework.core.columns import spans

_FEW_PAIRS = 8192  # it is quicker to try this many than to sort
_LONG = 16  # times the mean length


def meeting(low: Any, high: Any, other_low: Any, other_high: Any) -> tuple[Any, Any]:
    """For each pair that meets, the index in the first set and the index in the other."""
    if len(low) * len(other_low) <= _FEW_PAIRS:
        return _by_trying(low, high, other_low, other_high)
    if np.ptp(low.imag) > np.ptp(low.real):  # sort along the longer side
        low, high, other_low, other_high = (
            each.imag + 1j * each.real for each in (low, high, other_low, other_high)
        )
    lengths = high.real - low.real
    is_long = lengths > _LONG * lengths.mean()
    if not is_long.any():
        return _by_sorting(low, high, other_low, other_high)
    # One long box, such as a beam, would make a candidate of every box that it passes.
    ones, others = [], []
    for part in is_long.nonzero()[0], (~is_long).nonzero()[0]:
        one, other = meeting(low[part], high[part], other_low, other_high)
        ones.append(part[one])
        others.append(other)
    return np.concatenate(ones), np.concatenate(others)


def _by_trying(low: Any, high: Any, other_low: Any, other_high: Any) -> tuple[Any, Any]:
    meet = (low.real <= other_high.real[:, None]) & (high.real >= other_low.real[:, None])
    meet &= (low.imag <= other_high.imag[:, None]) & (high.imag >= other_low.imag[:, None])
    other, one = meet.nonzero()
    return one, other


def _by_sorting(low: Any, high: Any, other_low: Any, other_high: Any) -> tuple[Any, Any]:
    """With the first set in order from the left, each other box has a run of it to look at."""
    order = low.real.argsort(kind="stable")
    lefts, reached = low.real[order], np.maximum.accumulate(high.real[order])
    first = reached.searchsorted(other_low.real)
    counts = np.maximum(lefts.searchsorted(other_high.real, "right") - first, 0)
    other = np.arange(len(counts)).repeat(counts)
    one = order[spans(first, counts)]
    keep = (low.imag[one] <= other_high.imag[other]) & (high.imag[one] >= other_low.imag[other])
    one, other = one[keep], other[keep]
    keep = high.real[one] >= other_low.real[other]
    return one[keep], other[keep]
