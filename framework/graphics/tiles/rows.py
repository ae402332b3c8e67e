"""`rows`: a layer's cells as lines of text, with a character or a word for each cell."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

MAX_CELLS = 2**26
MAX_NAMES = 2**16 - 1

Cells = NDArray[np.uint16]  # indices into a list of names, which begins with "."


def check_size(width: int, height: int) -> None:
    if width * height > MAX_CELLS:
        raise ValueError(
            f"a layer of {width:,} x {height:,} cells is over the limit of {MAX_CELLS:,}"
        )


def check_names(count: int) -> None:
    if count > MAX_NAMES:
        raise ValueError(f"a layer can have {MAX_NAMES:,} different tiles")


def read_rows(rows: Sequence[str], spaced: bool) -> tuple[Cells, list[str]]:
    return _read_words(rows) if spaced else _read_characters(rows)


def _read_characters(rows: Sequence[str]) -> tuple[Cells, list[str]]:
    width = max(map(len, rows), default=0)
    check_size(width, len(rows))
    text = "".join([row.ljust(width) for row in rows])
    names = [".", *sorted(set(text).difference(". "))]
    check_names(len(names))
    index_of = np.zeros(ord(max(*names, " ")) + 1, np.uint16)
    index_of[list(map(ord, names))] = np.arange(len(names))
    return index_of[np.frombuffer(text.encode("utf-32-le"), "<u4")].reshape(len(rows), width), names


class _Numbering(dict[str, int]):
    def __missing__(self, name: str) -> int:
        check_names(len(self) + 1)
        return self.setdefault(name, len(self))


def _read_words(rows: Sequence[str]) -> tuple[Cells, list[str]]:
    numbers = _Numbering({".": 0})
    lines = [np.fromiter(map(numbers.__getitem__, row.split()), np.uint16) for row in rows]
    width = max(map(len, lines), default=0)
    check_size(width, len(rows))
    cells = np.zeros((len(rows), width), np.uint16)
    for row, line in enumerate(lines):
        cells[row, : len(line)] = line
    return cells, list(numbers)


def write_rows(cells: NDArray[np.integer], names: Sequence[str], spaced: bool) -> list[str]:
    if spaced:
        words = np.array(names, object)
        return [" ".join(words[line].tolist()) for line in cells]
    codes = np.array(list(map(ord, names)), "<u4")
    return [line.tobytes().decode("utf-32-le") for line in codes[cells]]
