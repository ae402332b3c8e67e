"""Errors that are the user's to fix, and the wording they share."""

import re
import sys
import unicodedata
from collections.abc import Iterable

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class RaytreeError(Exception):
    """A mistake whose message says everything, so commands show it without a traceback."""


class TreeError(RaytreeError, RuntimeError):
    """A change that the tree cannot make."""


class NodeNotFoundError(RaytreeError, LookupError):
    """A path that leads to no node."""


class NoDisplayError(RaytreeError):
    """There is no screen to open a window on, or no OpenGL to draw with."""


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for."""
    import difflib

    folded = {choice.casefold(): choice for choice in known}
    matches = difflib.get_close_matches(name.casefold()[:200], folded, n=1, cutoff=0.6)
    return folded[matches[0]] if matches else None


def suggest(name: str, known: Iterable[str], most: int = 8) -> str:
    """The end of a message about an unknown name: the nearest one, or else the choices."""
    choices = list(dict.fromkeys(known))
    if match := nearest(name, choices):
        if match != name and _as_seen(match) == _as_seen(name):
            return f"; {name!a} only looks like {match!a}"
        return f'; did you mean "{match}"?'
    if not choices:
        return "; there are none"
    more = ", ..." if len(choices) > most else ""
    return f"; choose from {', '.join(choices[:most])}{more}"


def _as_seen(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKC", text) if c.isprintable())


def counted(count: int, noun: str, none: str = "0") -> str:
    """Such as "1 file" or "1,200 enemies". `none` stands for zero."""
    if count != 1:
        noun = re.sub(r"(?<![aeiou])y$", "ie", noun) + "s"
    return f"{count:,} {noun}" if count else f"{none} {noun}"


def printable(text: str) -> str:
    """Text in which control characters are spelled out, so a file cannot steer the terminal."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def warn(message: str) -> None:
    """Report what is no reason to stop a game or a command."""
    print(printable(message), file=sys.stderr)
