"""`Terrain`: patterns picked and joined, between a start and a goal."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import accumulate, groupby
from math import ceil
from typing import NamedTuple

from framework.core.scalars import clamp
from framework.kit.generating.chance import Chance
from framework.kit.generating.forms import TRENCH, Column, Stretch
from framework.kit.generating.patterns import DIFFICULTIES, EASY, HARD, MEDIUM, LevelPattern
from framework.kit.generating.reach import Reach
from framework.kit.generating.settings import LevelSettings
from framework.kit.generating.theme import TILE

START_ROW = 12
_HIGHEST, _LOWEST = -11, 4  # rows from the start's within which the ground stays, given steps of 2
_DEPTH = 5  # tiles of ground under the lowest surface
_TRIES = 12
_BREATH = 3  # hard patterns in a row, after which comes a gentle one
_END, _HAVEN = 16, 12  # tiles of level ground at the start and the goal, and at a checkpoint
# For each difficulty of level, the weight of each difficulty of pattern after the first quarter,
# and at the end.
_MIXES = (
    ((9, 1, 0, 0), (6, 4, 0, 0)),
    ((3, 7, 0, 0), (1, 5, 4, 0)),
    ((1, 5, 4, 0), (0, 1, 7, 2)),
    ((0, 1, 6, 3), (0, 0, 2, 8)),
)


class Span(NamedTuple):
    """Columns side by side."""

    left: int
    width: int

    @property
    def right(self) -> int:
        """The first column past it."""
        return self.left + self.width

    @property
    def middle(self) -> int:
        return self.left + self.width // 2

    @property
    def centre(self) -> int:
        """Its very middle, in pixels."""
        return self.left * TILE + self.width * TILE // 2

    @property
    def columns(self) -> range:
        return range(self.left, self.right)

    def grown(self, tiles: int) -> Span:
        return Span(self.left - tiles, self.width + 2 * tiles)


class Terrain:
    def __init__(self, seed: int, settings: LevelSettings, reach: Reach) -> None:
        self.columns: list[Column] = []
        self.grades: list[int] = []  # for each column
        self.stretches: list[tuple[Span, Stretch]] = []
        self.checkpoints: list[Span] = []
        self._row = START_ROW
        stretches = list(_stretches(Chance(seed, "terrain"), settings, reach))
        rests = _rests([len(stretch.columns) for stretch in stretches], settings.checkpoints)
        self.start = self._level(_END)
        for index, stretch in enumerate(stretches):
            self.stretches.append((self._append(stretch.columns, stretch.pattern._grade_), stretch))
            self._row += stretch.row
            if index in rests:
                self.checkpoints.append(self._level(_HAVEN))
        self.goal = self._level(_END)
        self.width = len(self.columns)
        self.bottom = max(column.row for column in self.columns) + _DEPTH  # the first row past it
        self._floors = [self._floor_of(column) for column in self.columns]
        self.first_quarter = self.stretches[ceil(len(stretches) / 4) - 1][0].right

    def __getitem__(self, x: int) -> Column:
        return self.columns[clamp(x, 0, self.width - 1)]

    def floor(self, x: int) -> int:
        """The row of a column's top tile; the bottom if it has none."""
        return self._floors[clamp(x, 0, self.width - 1)]

    def peak(self, span: Span) -> int:
        return min(self[x].row for x in span.columns)

    def flats(self) -> list[Span]:
        """Each run of level ground."""
        return self._runs(lambda column: column.is_level)

    def gaps(self) -> list[Span]:
        return self._runs(lambda column: bool(column.gap))

    def _floor_of(self, column: Column) -> int:
        if column.gap == "spikes":
            return column.row + TRENCH
        return self.bottom if column.gap else column.row

    def _runs(self, wanted: Callable[[Column], bool]) -> list[Span]:
        runs, left = [], 0
        for column, alike in groupby(self.columns):
            width = len(list(alike))
            if wanted(column):
                runs.append(Span(left, width))
            left += width
        return runs

    def _level(self, tiles: int) -> Span:
        return self._append([Column(0)] * tiles, EASY)

    def _append(self, columns: list[Column], grade: int) -> Span:
        span = Span(len(self.columns), len(columns))
        self.columns += [Column(row + self._row, tile, gap) for row, tile, gap in columns]
        self.grades += [grade] * span.width
        return span


def _rests(widths: list[int], count: int) -> list[int]:
    """The patterns after which checkpoints divide the way most evenly."""
    ends, rests = list(accumulate(widths)), list[int]()
    free = list(range(max(len(ends) - 1, 1)))
    for number in range(1, count + 1):
        rest = min(free, key=lambda index: abs(ends[index] * (count + 1) - ends[-1] * number))
        free.remove(rest)
        rests.append(rest)
    return rests


def _stretches(chance: Chance, settings: LevelSettings, reach: Reach) -> Iterator[Stretch]:
    patterns = settings.get_patterns()
    count = chance.between(settings.min_length, settings.max_length)
    opening, used, row = ceil(count / 4), list[LevelPattern](), 0
    early, late = _MIXES[DIFFICULTIES.index(settings.difficulty)]

    def strays(stretch: Stretch) -> int:
        rows = [(row + column.row) * 2 // max(reach.step, 2) for column in stretch.columns]
        return max(_HIGHEST - min(rows), max(rows) - _LOWEST, 0)

    for index in range(count):
        done, to_go = index - opening, count - index
        mix = {grade: early[grade] * to_go + late[grade] * done for grade in range(len(early))}
        wanted = EASY if index < opening else chance.weighted(mix)
        if len(used) >= _BREATH and all(each._grade_ >= HARD for each in used[-_BREATH:]):
            wanted = min(wanted, MEDIUM if settings.difficulty == "insane" else EASY)
        grade = max(pattern._grade_ for pattern in patterns if pattern._grade_ <= wanted)
        fitting = [pattern for pattern in patterns if pattern._grade_ == grade]
        tried = []
        for pattern in sorted(chance.shuffled(fitting), key=used.count)[:_TRIES]:
            tried.append(Stretch(pattern, reach, settings, chance))
            if not strays(tried[-1]):
                break
        stretch = min(tried, key=strays)
        used.append(stretch.pattern)
        row += stretch.row
        yield stretch
