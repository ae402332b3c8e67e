"""The seven forms of terrain, as columns of tiles."""

from __future__ import annotations

from typing import NamedTuple

from framework.kit.generating.chance import Chance
from framework.kit.generating.patterns import (
    EASY,
    FEWEST_PIECES,
    HARD,
    MOST_PIECES,
    Form,
    LevelPattern,
)
from framework.kit.generating.reach import Reach
from framework.kit.generating.settings import LevelSettings

TRENCH = 2  # tiles from the lower rim down to a floor of spikes

# How often each way across a pit comes, by difficulty.
_CROSSINGS = {
    "chasm": (3, 3, 3, 4),
    "bridge": (5, 2, 0, 0),
    "broken_bridge": (0, 1, 3, 2),
    "ferry": (0, 3, 3, 2),
    "stones": (0, 2, 2, 3),
}
# The tiles of one piece of a curve, as it rises. "#" is level.
_GENTLE, _STEEP, _TERRACE = "ab", "<<", "<#"
_FALLING = {"a": "c", "b": "d", "<": ">", "#": "#"}


class Column(NamedTuple):
    """The ground at one x. Rows count downward."""

    row: int  # of the top tile; in a gap, that of the lower rim
    tile: str = "#"
    gap: str = ""  # "spikes", or how a bottomless one is crossed

    @property
    def is_level(self) -> bool:
        return self.tile == "#" and not self.gap


def stone_width(reach: Reach, grade: int) -> int:
    return reach.piece + (grade < HARD)


class Stretch:
    """One pattern's ground, from row 0. It begins with no gap, and ends on level ground."""

    def __init__(
        self, pattern: LevelPattern, reach: Reach, settings: LevelSettings, chance: Chance
    ) -> None:
        self.pattern, self.columns, self.row = pattern, list[Column](), 0
        self._reach, self._settings, self._chance = reach, settings, chance
        self._grade = pattern._grade_
        self.forms = [self._lay(form) for form in pattern._forms_()]

    def _lay(self, form: Form) -> Form:
        pieces = form.pieces or self._chance.between(FEWEST_PIECES, MOST_PIECES)
        match form.kind:
            case "level":
                self._level(pieces * self._reach.piece)
            case "gaps":
                self._gaps(pieces)
            case "rise" | "fall":
                self._curve(pieces, form.kind == "rise")
            case "steps_up" | "steps_down":
                self._steps(pieces, -1 if form.kind == "steps_up" else 1)
            case _:
                self._pit()
        return Form(form.kind, pieces)

    def _level(self, tiles: int) -> None:
        self.columns += [Column(self.row)] * tiles

    def _gap(self, tiles: int, kind: str, drop: int = 0) -> None:
        self.columns += [Column(self.row + max(drop, 0), "", kind)] * tiles

    def _danger(self) -> str:
        return "spikes" if self._chance.odds(0.35 * self._settings.spikes) else "chasm"

    def _width(self, rise: int = 0) -> int:
        widest = self._reach.gap(self._grade, rise)
        narrower = self._chance.odds(0.5 if self._grade < HARD else 0.2) and widest > 2
        return widest - narrower

    def _gaps(self, pieces: int) -> None:
        """Islands: of two pieces or more while it is easy, and then of one."""
        piece, danger = self._reach.piece, self._danger()
        most_gaps = (pieces // 2, (pieces + 1) // 2, pieces - 2, pieces - 1)[self._grade]
        count = max(most_gaps - (self._grade == EASY), 1)
        for island in range(count + 1):
            if island:
                self._gap(self._width(), danger)
            share = (pieces * (island + 1)) // (count + 1) - (pieces * island) // (count + 1)
            self._level(share * piece + (share == 1 and self._grade < HARD))

    def _curve(self, pieces: int, rises: bool) -> None:
        """It eases in and out, and its last piece is level."""
        middles = self._chance.pick(([_GENTLE], [_STEEP], [_GENTLE, _STEEP], [_TERRACE, _GENTLE]))
        middle = [self._chance.pick(middles) for _ in range(pieces - 3)]
        spare = "#" * (self._reach.piece - 2)
        for tile in "".join(piece + spare for piece in (_GENTLE, *middle, _GENTLE)):
            if rises:
                self.row -= tile in "a<"
                self.columns.append(Column(self.row, tile))
            else:
                self.columns.append(Column(self.row, _FALLING[tile]))
                self.row += tile in "b<"
        self._level(self._reach.piece)

    def _steps(self, pieces: int, way: int) -> None:
        """None drops further than the player can climb, so the way back is open too."""
        reach, chance = self._reach, self._chance
        low = max(reach.step // 2, 1)
        apart = self._grade >= HARD and chance.odds(0.75)
        self._level(reach.piece)
        for _ in range(pieces - 1):
            tall = chance.odds((0.2, 0.55, 0.45, 0.6)[self._grade])
            height = reach.step if tall else low
            if apart and (width := self._width(height)):
                self._gap(width, "chasm", way * height)
            self.row += way * height
            self._level(reach.piece + chance.odds((0.7, 0.45, 0.35, 0.0)[self._grade]))

    def _pit(self) -> None:
        """With a rim on each side, so that no jump begins or ends on a slope."""
        reach, settings, chance = self._reach, self._settings, self._chance
        amounts = {
            "bridge": settings.bridges,
            "broken_bridge": settings.bridges,
            "ferry": settings.moving_platforms,
            "stones": settings.ledges,
        }
        kind = chance.weighted(
            {name: odds[self._grade] * amounts.get(name, 1) for name, odds in _CROSSINGS.items()}
        )
        jump = reach.gap(self._grade)
        if kind == "stones":
            stones = chance.between(1, 2) + (self._grade > HARD)
            width = stones * (jump + stone_width(reach, self._grade)) + jump
        elif kind == "chasm":
            width = jump
        else:
            width = jump + chance.between(4, 7) + 2 * (kind != "bridge")
        self._level(reach.piece)
        self._gap(width, kind)
        self._level(reach.piece + (self._grade < HARD))
