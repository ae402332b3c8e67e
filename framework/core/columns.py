"""`Columns`: a table of numpy arrays whose rows are handed out and taken back."""

import struct
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

_BLOCK = 2048  # nodes, which stay in the processor's cache from one pass over them to the next

# glibc gives freed memory back to the system until it has seen a block this big go. Without that,
# each tick's temporary arrays would be paged in afresh, which takes longer than working with them.
np.empty(1 << 22, np.uint8)


class Columns:
    """Subclasses name their columns, each as a class attribute that holds its dtype.

    A dtype such as `(np.float32, 4)` makes four columns in one array, with rows on its last axis.
    Growing replaces the arrays, so do not keep one across `allocate`.
    """

    def __init__(self) -> None:
        self.count = 0  # rows from here on have never been used
        self._free: list[int] = []
        self._capacity = 16
        self._names = [name for name in vars(type(self)) if not name.startswith("_")]
        for name in self._names:
            dtype = np.dtype(getattr(self, name))
            setattr(self, name, np.zeros((*dtype.shape, self._capacity), dtype.base))

    def allocate(self) -> int:
        """A vacant row. It still holds what its last user left."""
        return self._free.pop() if self._free else self.extend(1)

    def allocate_many(self, count: int) -> list[int]:
        kept = max(len(self._free) - count, 0)
        reused, self._free[kept:] = sorted(self._free[kept:]), []
        start = self.extend(count - len(reused))
        return [*reused, *range(start, self.count)]

    def extend(self, count: int) -> int:
        """Add that many rows in a run, and return the first."""
        start = self.count
        self.count += count
        if self.count > self._capacity:
            self._capacity = max(self.count, self._capacity * 3 // 2)
            for name in self._names:
                old = getattr(self, name)
                new = np.zeros((*old.shape[:-1], self._capacity), old.dtype)
                new[..., :start] = old[..., :start]
                setattr(self, name, new)
        return start

    def release(self, rows: Iterable[int]) -> None:
        self._free += rows

    def drop_objects(self) -> None:
        """Call this on closing: the collector cannot see a cycle that passes through an array."""
        for name in self._names:
            if (column := getattr(self, name)).dtype == object:
                column[...] = None


def gather(values: list[Any]) -> NDArray[np.float64]:
    """Numbers as an array, three times as fast as `np.array` makes it."""
    return np.frombuffer(struct.Struct(f"{len(values)}d").pack(*values))


def gather_places(nodes: list[Any]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The local `x` of each `Node2D`, and the `y`."""
    xs, ys = [], []
    # Last first, since a pass has just left those in the cache, and the next begins with the first.
    for start in reversed(range(0, len(nodes), _BLOCK)):
        block = nodes[start : start + _BLOCK]
        pack = struct.Struct(f"{len(block)}d").pack
        xs.append(pack(*[node._x_ for node in block]))
        ys.append(pack(*[node._y_ for node in block]))
    return np.frombuffer(b"".join(xs[::-1])), np.frombuffer(b"".join(ys[::-1]))


def spans(firsts: NDArray[Any], counts: NDArray[Any]) -> NDArray[np.intp]:
    """`range(first, first + count)` for each pair, end to end."""
    shifts = (firsts + counts - counts.cumsum()).repeat(counts)
    places: NDArray[np.intp] = np.arange(len(shifts))
    places += shifts
    return places
