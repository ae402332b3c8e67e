"""Numbers as the editor writes them: 16 rather than 16.0, and with no dust from arithmetic."""

from __future__ import annotations

from collections.abc import Iterable


def tidy_number(number: float) -> float:
    return int(number) if abs(number) < 2**53 and number == int(number) else number


def tidy(numbers: Iterable[float], digits: int = 3) -> list[float]:
    return [tidy_number(round(float(number), digits)) for number in numbers]
