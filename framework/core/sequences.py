"""Comparing a sequence with an earlier one, to redo only what has changed."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress, count
from operator import ne


def common_start(old: Sequence[object], new: Sequence[object]) -> int:
    """How many of their first items are equal."""
    return next(compress(count(), map(ne, old, new)), min(len(old), len(new)))
