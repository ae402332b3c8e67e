"""Comparing long sequences, in a time that grows in step with them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import Match, SequenceMatcher
from typing import Any

_FEW = 16


class Matcher(SequenceMatcher[Any]):
    """difflib reads all that is left for each difference. This halves a long stretch instead."""

    a: Sequence[Any]
    b2j: dict[Any, list[int]]  # where each item is in `b`

    def find_longest_match(
        self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None
    ) -> Match:
        if ahi is not None and bhi is not None and ahi - alo > _FEW:
            for index in range((alo + ahi) // 2, ahi):
                places = self.b2j.get(self.a[index], ())
                if len(places) == 1 and blo <= places[0] < bhi:
                    return Match(index, places[0], 1)
        return super().find_longest_match(alo, ahi, blo, bhi)


def unified_diff(old: list[str], new: list[str], before: str, after: str) -> Iterator[str]:
    """What difflib's gives, which takes no other matcher. `before` and `after` name the files."""
    if old != new:
        yield from (f"--- {before}\n", f"+++ {after}\n")
    for hunk in Matcher(None, old, new).get_grouped_opcodes():
        first, last = hunk[0], hunk[-1]
        yield f"@@ -{_span(first[1], last[2])} +{_span(first[3], last[4])} @@\n"
        for tag, old_start, old_end, new_start, new_end in hunk:
            if tag == "equal":
                yield from (f" {line}" for line in old[old_start:old_end])
            else:
                yield from (f"-{line}" for line in old[old_start:old_end])
                yield from (f"+{line}" for line in new[new_start:new_end])


def _span(start: int, end: int) -> str:
    """Lines count from 1, and an empty span is named by the line before it."""
    return f"{start + 1},{end - start}" if end > start else f"{start},0"
