"""`PatternLibrary`: short runs of terrain forms, by difficulty."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from framework.core.errors import suggest
from framework.core.resource import Resource

Difficulty = Literal["easy", "medium", "hard", "insane"]

DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
EASY, MEDIUM, HARD, INSANE = range(4)
FORMS = ("level", "gaps", "rise", "fall", "steps_up", "steps_down", "pit")
FEWEST_PIECES, MOST_PIECES = 3, 6
_MOST_FORMS = 8


class Form(NamedTuple):
    kind: str
    pieces: int | None  # None leaves it to the seed

    def __str__(self) -> str:
        """As a pattern writes it."""
        return self.kind if self.kind == "pit" or not self.pieces else f"{self.kind}:{self.pieces}"


class LevelPattern(Resource):
    """A short run of terrain forms that plays well."""

    name: str  # which a level's markers repeat
    # It sets the gaps, steps and crossings too. The first quarter of a level has only easy ones.
    difficulty: Difficulty = "easy"
    forms: str  # such as "level rise:3 pit", where a number fixes that form's pieces

    @property
    def _grade_(self) -> int:
        """Its difficulty, from 0 to 3."""
        return DIFFICULTIES.index(self.difficulty)

    def _forms_(self) -> tuple[Form, ...]:
        return _parse(self.forms)

    def problems(self) -> Iterator[str]:
        try:
            self._forms_()
        except ValueError as error:
            yield f"forms: {error}"


class PatternLibrary(Resource):
    """Patterns for generated levels to pick from."""

    patterns: list[LevelPattern]  # none comes twice while another of its difficulty fits


def _parse(text: str) -> tuple[Form, ...]:
    words = text.split()
    if not 1 <= len(words) <= _MOST_FORMS:
        raise ValueError(f'a pattern is 1 to {_MOST_FORMS} forms, such as "level rise:3 pit"')
    return tuple(map(_form, words))


def _form(word: str) -> Form:
    kind, colon, count = word.partition(":")
    if kind not in FORMS:
        raise ValueError(f'there is no form "{kind}"{suggest(kind, FORMS)}')
    if kind == "pit":
        if colon and count != "1":
            raise ValueError(f'a pit is one piece long, so write "pit" for "{word}"')
        return Form(kind, 1)
    if colon and count not in map(str, range(FEWEST_PIECES, MOST_PIECES + 1)):
        raise ValueError(f'"{word}": a form is {FEWEST_PIECES} to {MOST_PIECES} pieces long')
    return Form(kind, int(count) if colon else None)
