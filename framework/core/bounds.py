"""Limits on numeric properties."""

import operator
from collections.abc import Iterable
from typing import Annotated, NamedTuple

_SIGNS = {"ge": ">=", "gt": ">", "le": "<=", "lt": "<"}


class Limit(NamedTuple):
    """Bounds on a number: `speed: Annotated[float, Limit(ge=0)] = 90`."""

    ge: float | None = None
    gt: float | None = None
    le: float | None = None
    lt: float | None = None


Positive = Annotated[float, Limit(gt=0)]
NotNegative = Annotated[float, Limit(ge=0)]
Share = Annotated[float, Limit(ge=0, le=1)]
Count = Annotated[int, Limit(ge=0)]


def bounds_in(extras: Iterable[object]) -> dict[str, float]:
    """The bounds that the extras of an `Annotated` set, by name."""
    found = ((bound, getattr(extra, bound, None)) for extra in extras for bound in _SIGNS)
    return {bound: limit for bound, limit in found if limit is not None}


def bounds_text(bounds: dict[str, float]) -> str:
    return "".join(f" {_SIGNS[bound]} {limit:g}" for bound, limit in bounds.items())


class Numbers:
    """The numbers within some bounds."""

    def __init__(self, bounds: dict[str, float], or_none: bool = False) -> None:
        self._bounds, self._or_none = bounds, or_none
        self._tests = [(getattr(operator, bound), limit) for bound, limit in bounds.items()]

    def __contains__(self, value: object) -> bool:
        allowed = hasattr(value, "__float__")
        for test, limit in self._tests:
            allowed = allowed and test(value, limit)
        return allowed or (self._or_none and value is None)

    def __str__(self) -> str:
        return f"a number{bounds_text(self._bounds)}"
