"""`Names`: hints for a misspelt name, in a time that does not grow with the number of choices."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cached_property

from framework.core.errors import nearest, suggest

# Begins the name of a node whose real name could not be read. Guesses may follow, parted by "/".
NAMELESS = "/"

_FEW = 40
_LONGEST = 64


class Names:
    """The right names of something that a file may have thousands of, such as siblings."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(names)

    def nearest(self, name: str) -> str | None:
        return nearest(name, self._candidates(name))

    def suggest(self, name: str) -> str:
        """The end of a message about an unknown name."""
        return suggest(name, self._candidates(name))

    def _candidates(self, name: str) -> list[str]:
        if len(self._names) <= _FEW:
            return self._names
        close = [each for form in _forms(name) for each in self._by_form.get(form, ())[:4]]
        return close or self._names[:_FEW]

    @cached_property
    def _by_form(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for name in self._names:
            for form in _forms(name):
                index.setdefault(form, []).append(name)
        return index


class Siblings(Names):
    """The names of a node's children, some of which may be stand-ins."""

    def __init__(self, names: Collection[str]) -> None:
        super().__init__(name for name in names if "/" not in name)
        stand_ins = (name for name in names if name.startswith(NAMELESS))
        self._guesses = {guess for name in stand_ins for guess in name.split("/")[1:]}
        self._guesses.difference_update(self._names)
        self._with_guesses = Names([*sorted(self._guesses), *self._names])

    def may_hide(self, name: str) -> bool:
        """Whether one would have this name, were its reported mistake mended."""
        if not self._guesses:
            return False
        return "" in self._guesses or self._with_guesses.nearest(name) in self._guesses


def _forms(name: str) -> list[str]:
    """The name whole, and less each letter. Names that are one slip apart share a form."""
    folded = name.casefold()[:_LONGEST]
    return [folded, *(folded[:index] + folded[index + 1 :] for index in range(len(folded)))]
