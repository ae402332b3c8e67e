"""What another program has done to a file, in the few lines that a question has room for."""

from __future__ import annotations

from framework.scene.editing.diffing import Matcher
from framework.scene.json_file import loose_text

_MOST_LINES, _WIDTH, _LEAD = 8, 160, 40


def summary_of_change(old: bytes | None, new: bytes | None) -> str:
    before, after = (
        [line.strip() for line in loose_text(contents or b"").splitlines()]
        for contents in (old, new)
    )
    lines = []
    for kind, first, last, start, end in Matcher(None, before, after).get_opcodes():
        gone, come = ([], []) if kind == "equal" else (before[first:last], after[start:end])
        for index in range(max(len(gone), len(come))):
            pair = gone[index : index + 1], come[index : index + 1]
            same = _first_difference(gone[index], come[index]) if all(pair) else 0
            for sign, side in zip("-+", pair, strict=True):
                lines += [f"{sign} {_excerpt(line, same)}" for line in side]
    more = [f"... and {len(lines) - _MOST_LINES:,} more"] * (len(lines) > _MOST_LINES)
    return "\n".join(lines[:_MOST_LINES] + more) or "Its values are as they were."


def _first_difference(old: str, new: str) -> int:
    places = (index for index, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(places, min(len(old), len(new)))


def _excerpt(line: str, change: int) -> str:
    """A node has one long line, whose start says which it is."""
    if change > _WIDTH - _LEAD:
        line = f"{line[:_LEAD]} ... {line[change - _LEAD :]}"
    return line if len(line) <= _WIDTH else f"{line[:_WIDTH]}..."
