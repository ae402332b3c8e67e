"""Following the ways between named things, such as a dialogue's nodes or a run's chunks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping


def reached_from(starts: Iterable[str], ways: Mapping[str, list[str]]) -> dict[str, None]:
    """The starts and all that they lead to, nearest first. A way of "" leads nowhere."""
    found = dict.fromkeys(starts)
    waiting = list(found)
    for name in waiting:  # which grows
        for way in ways.get(name, ()):
            if way and way not in found:
                found[way] = None
                waiting.append(way)
    return found
