"""Numbers as the editor writes them, with no dust from arithmetic."""

from __future__ import annotations

from collections.abc import Iterable

from framework.core.scalars import tidy_number


def tidy(numbers: Iterable[float], digits: int = 3) -> list[float]:
    return [tidy_number(round(float(number), digits)) for number in numbers]
