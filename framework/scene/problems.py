"""Problems in files: where they are, and how they are shown."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core.errors import RaytreeError, printable
from framework.core.files import shown
from framework.scene.limits import room_to_load

if TYPE_CHECKING:
    from framework.scene.json_file import JsonFile

_LONGEST_MESSAGE = 600


class Problem(NamedTuple):
    """Something wrong at a place in a file. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    message: str

    def __str__(self) -> str:
        return printable(f"{self.file}:{self.line}:{self.column}: {self.message}")


class Place(NamedTuple):
    """A value in a file: some steps on from one of its objects or lists.

    The line and column are worked out only if there turns out to be a problem.
    """

    file: JsonFile
    container: object
    steps: tuple[str | int, ...] = ()
    on_key: bool = False

    def at(self, *steps: str | int) -> Place:
        return Place(self.file, self.container, self.steps + steps)

    def value(self) -> Any:
        """The object that stands here, or an empty one."""
        value: Any = self.container
        try:
            for step in self.steps:
                value = value[step]
        except (LookupError, TypeError):
            return {}
        return value if isinstance(value, dict) else {}

    def at_key(self, *steps: str | int) -> Place:
        return Place(self.file, self.container, self.steps + steps, True)


class Finding(NamedTuple):
    """A problem that has not been located yet."""

    place: Place | tuple[JsonFile, int]  # or a file and an offset in its text
    message: str
    topic: str = ""  # findings with the same place and topic are one problem, however worded


def locate(findings: Iterable[Finding]) -> list[Problem]:
    """The problems, each once, in order of file and place."""
    problems: dict[tuple[object, ...], Problem] = {}
    name_of = cache(shown)
    with room_to_load():
        for place, message, topic in findings:
            file = place[0]
            offset = file.offset_of(place) if isinstance(place, Place) else place[1]
            if (key := (file.path, offset, topic or message)) not in problems:
                if len(message) > _LONGEST_MESSAGE:
                    message = f"{message[:300]}...{message[-200:]}"
                problems[key] = Problem(name_of(file.path), *file.line_and_column(offset), message)
    return sorted(problems.values())


def with_notes(error: RaytreeError, lines: Iterable[object]) -> RaytreeError:
    """The error, with lines to be shown under its message."""
    for line in lines:
        error.add_note(str(line))
    return error


class SceneError(RaytreeError):
    """Files could not be loaded. `problems` holds everything that is wrong with them."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.problems = locate(findings)  # each with its file, line and column
        super().__init__("\n".join(map(str, self.problems)))
