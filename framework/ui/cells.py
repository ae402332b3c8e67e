"""`Cells`: what a box or a grid knows of its children, so that a change to one spares the rest."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count

from framework.core.sequences import common_start
from framework.core.vector import Vec2
from framework.ui.control import Control
from framework.ui.placed import Placed

Room = tuple[float, float, float, float]


class Tracks:
    """The columns or the rows, as they were last laid."""

    def __init__(self) -> None:
        self.starts: list[float] = []
        self.lengths: list[float] = []
        self._spacing = 0.0, 0.0

    def lay(self, lengths: list[float], start: float = 0.0, gap: float = 0.0) -> int:
        """Put them end to end. Returns how many of the first are as they were."""
        kept = common_start(self.lengths, lengths) if self._spacing == (start, gap) else 0
        self.lengths, self._spacing, starts = lengths, (start, gap), self.starts
        del starts[kept:]
        for index in range(kept, len(lengths)):
            starts.append(starts[-1] + (lengths[index - 1] + gap) if index else start)
        return kept


class Cells:
    """Children in rows. Each pair has an item for each axis."""

    def __init__(self, children: list[Control], earlier: Cells | None = None) -> None:
        """What `earlier` knew stands, up to the first child that is not as it was."""
        self.children = children
        self.places: dict[Placed, int] = dict(zip(children, count()))
        self.changed: set[Placed] = set()  # they may have come, gone, moved or taken other flags
        self.unfitted: set[Placed] = set()  # they may be out of place in a room that is unchanged
        self.least: tuple[list[float], list[float]] = [], []
        self.shares: tuple[list[float], list[float]] = [], []  # of any room that is to spare
        self.tracks = Tracks(), Tracks()
        self.settled = 0  # how many of the first have had a room
        for child in children[0 if earlier is None else self._take_over(earlier) :]:
            self._read(child)

    def append(self, child: Control) -> None:
        self.places[child] = len(self.children)
        self.children.append(child)
        self._read(child)

    def measured(self, child: Placed) -> None:
        if (index := self.places.get(child)) is not None:
            self.least[0][index], self.least[1][index] = child._minimum_
            self.unfitted.add(child)

    def room_of(self, child: Placed) -> Room:
        columns, rows = self.tracks
        row, column = divmod(self.places[child], len(columns.lengths))
        return columns.starts[column], rows.starts[row], columns.lengths[column], rows.lengths[row]

    def to_fit(
        self, columns_kept: int, rows_kept: int, unplaced: Mapping[Placed, None]
    ) -> list[Control]:
        """In order, the children of the tracks after those, and any that wait for a place."""
        children, columns = self.children, len(self.tracks[0].lengths)
        first, self.settled = min(rows_kept * columns, self.settled), len(children)
        if not (columns_kept and first):
            return children.copy()
        waiting = self.places.keys() & unplaced.keys() | self.places.keys() & self.unfitted
        indexes = {self.places[child] for child in waiting}
        for column in range(columns_kept, columns):
            indexes.update(range(column, first, columns))
        return [children[index] for index in sorted(indexes) if index < first] + children[first:]

    def _take_over(self, earlier: Cells) -> int:
        """Returns how many of the first children need no reading."""
        changed = (self.places[child] for child in earlier.changed if child in self.places)
        kept = min([common_start(earlier.children, self.children), *changed])
        self.least = earlier.least[0][:kept], earlier.least[1][:kept]
        self.shares = earlier.shares[0][:kept], earlier.shares[1][:kept]
        self.unfitted, self.tracks = self.places.keys() & earlier.unfitted, earlier.tracks
        self.settled = min(kept, earlier.settled)
        return kept

    def _read(self, child: Control) -> None:
        (width, height), ratio = least(child), child.size_flags_stretch_ratio
        self.least[0].append(width)
        self.least[1].append(height)
        self.shares[0].append(ratio if child.size_flags_horizontal.expands else 0.0)
        self.shares[1].append(ratio if child.size_flags_vertical.expands else 0.0)


def least(child: Control) -> Vec2:
    """A child's minimum size. In a tree, layout has measured it before its parent."""
    return child._minimum_ if child._layout_ is not None else child.get_combined_minimum_size()


def total_length(lengths: list[float], gap: float) -> float:
    return max(sum(lengths) + gap * (len(lengths) - 1), 0.0) if lengths else 0.0


def share_out(least: list[float], shares: list[float], room: float, gap: float) -> list[float]:
    """Lengths that fill the room in whole pixels. A track whose share is too small drops out."""
    lengths = least.copy()
    if not any(shares):
        return lengths
    sharing = [index for index, share in enumerate(shares) if share > 0]
    room -= gap * (len(least) - 1) + sum(least) - sum(least[index] for index in sharing)
    whole = sum(shares[index] for index in sharing)
    sharing.sort(key=lambda index: least[index] / shares[index])
    while sharing and least[sharing[-1]] * whole > room * shares[sharing[-1]]:
        index = sharing.pop()
        room, whole = room - least[index], whole - shares[index]
    for index in sorted(sharing):
        share = shares[index]
        lengths[index] = max((room * share / max(whole, share) + 1e-9) // 1, least[index])
        room, whole = room - lengths[index], whole - share
    return lengths
