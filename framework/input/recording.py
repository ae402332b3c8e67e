"""Input files: a seed, and what was pressed at which tick."""

from __future__ import annotations

import json
from collections.abc import Collection
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path
from typing import Any

from framework.core.controls import MAX_PLAYERS, check_control
from framework.core.errors import suggest
from framework.core.files import write_atomically
from framework.core.scalars import tidy_number
from framework.core.vector import is_number
from framework.input.bindings import KEYBOARD, PAD, SEATS
from framework.input.events import TEXT, Notice
from framework.scene import models
from framework.scene.json_file import JsonFile
from framework.scene.limits import FORMAT
from framework.scene.paths import absolute
from framework.scene.problems import Finding, SceneError

Change = tuple[str, float | str, int]  # an action, its strength or text, and the player


_NOTICE_CHOICES: dict[str, Collection[str]] = {
    **dict.fromkeys((Notice.JOIN, Notice.LEAVE), SEATS),
    **dict.fromkeys((Notice.UNPLUG, Notice.REPLUG), (PAD,)),
    Notice.DEVICE: (KEYBOARD, PAD),
    Notice.SCREEN: ("full", "window"),
}
_WITH_TEXT = (TEXT, Notice.CONTROL, Notice.CAP, *_NOTICE_CHOICES)


def check_text(action: str, text: Any) -> None:
    """Raises ValueError unless this is what typing, or a notice, has in place of a strength."""
    if action not in _WITH_TEXT:
        raise ValueError(f'"{action}" takes a strength from 0 to 1, not text')
    if not (isinstance(text, str) and text):
        raise ValueError(f'expected text after "{action}"')
    if action in (Notice.CONTROL, Notice.CAP):
        check_control(text.partition(" ")[0] if action == Notice.CAP else text)
    elif text not in (choices := _NOTICE_CHOICES.get(action, (text,))):
        raise ValueError(f'"{text}" is not a choice{suggest(text, choices)}')


def _is_count(value: Any) -> bool:
    return is_number(value) and value >= 0 and value == int(value)


def _event(row: Any, actions: Collection[str]) -> tuple[int, str, float | str, int]:
    if not (isinstance(row, list) and len(row) in (3, 4) and isinstance(row[1], str)):
        raise ValueError('expected [TICK, ACTION, STRENGTH, PLAYER], such as [30, "jump", 1]')
    tick, action, strength = row[:3]
    player = row[3] if len(row) == 4 else 0
    if not _is_count(tick):
        raise ValueError("expected the tick to be a whole number, 0 or more")
    if action in _WITH_TEXT:
        check_text(action, strength)
    elif action not in actions:
        raise ValueError(f'there is no action "{action}"{suggest(action, [*actions, *_WITH_TEXT])}')
    elif not (is_number(strength) and 0 <= strength <= 1):
        raise ValueError("expected the strength to be a number from 0 to 1")
    if not (_is_count(player) and player < MAX_PLAYERS):
        raise ValueError(f"expected the player to be a whole number from 0 to {MAX_PLAYERS - 1}")
    return int(tick), action, strength, int(player)


def _pointer_move(row: Any) -> tuple[int, float, float]:
    if not (
        isinstance(row, list) and len(row) == 3 and all(map(is_number, row)) and _is_count(row[0])
    ):
        raise ValueError("expected [TICK, X, Y]")
    return int(row[0]), row[1], row[2]


@dataclass
class Recording:
    """All that a replay needs besides the scene."""

    seed: int = 0
    ticks: int | None = None  # how long the recorded run went on
    start_at: str | None = None
    events: list[tuple[int, str, float | str, int]] = field(default_factory=list)
    pointer: list[tuple[int, float, float]] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)  # the saves and settings that it read
    clock: list[int] = field(default_factory=list)  # the time of day of each save that it made

    @property
    def length(self) -> int:
        """How many ticks a replay lasts: as many as were recorded, or through the last event."""
        last = max(rows[-1][0] if rows else -1 for rows in (self.events, self.pointer))
        return max(self.ticks or 0, last + 1)

    @classmethod
    def read(cls, path: Path, actions: Collection[str]) -> Recording:
        """Raises `SceneError` with every problem in the file."""
        fields = {
            "seed": models.whole_number(),
            "ticks": models.whole_number(ge=0),
            "start_at": models.TEXT,
            "events": models.list_of(models.checked_by(lambda row: _event(row, actions))),
            "pointer": models.list_of(models.checked_by(_pointer_move)),
            "files": models.mapping_of(models.TEXT),
            "clock": models.list_of(models.whole_number()),
        }
        findings: list[Finding] = []
        model = models.versioned("an input file", fields, "events")
        members = models.read_versioned(JsonFile(absolute(path)), model, findings)
        if findings or members is None:
            raise SceneError(findings)
        recording = cls(**{key: members[key] for key in fields if key in members})
        recording.events.sort(key=itemgetter(0))
        recording.pointer.sort(key=itemgetter(0))
        return recording

    def write(self, path: str | Path) -> None:
        """Save it, one event to a line."""
        head = {"format": FORMAT, "seed": self.seed, "ticks": self.ticks, "start_at": self.start_at}
        parts = [
            f'"{key}": {json.dumps(value)}' for key, value in head.items() if value is not None
        ]
        parts.append(_table("events", [row if row[3] else row[:3] for row in self.events]))
        if self.pointer:
            parts.append(_table("pointer", self.pointer))
        for key, value in (("files", self.files), ("clock", self.clock)):
            if value:
                parts.append(f'"{key}": {json.dumps(value)}')
        write_atomically(Path(path), ("{\n  " + ",\n  ".join(parts) + "\n}\n").encode())


def _table(key: str, rows: list[Any]) -> str:
    tidy = ([tidy_number(v) if isinstance(v, float) else v for v in row] for row in rows)
    lines = ",".join(f"\n    {json.dumps(row)}" for row in tidy)
    return f'"{key}": [{lines}\n  ]' if rows else f'"{key}": []'
