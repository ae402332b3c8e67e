"""`project.json`."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from framework.core import registry
from framework.core.color import Color
from framework.core.controls import check_control, split_action
from framework.core.viewport import DEFAULT_SIZE
from framework.scene import models
from framework.scene.json_file import JsonFile
from framework.scene.models import TEXT, checked_by, list_of, mapping_of
from framework.scene.paths import PROJECT_FILE, Folders
from framework.scene.problems import Finding

MAX_VIEWPORT_SIDE = 16_384
# The settings that hold resources or assets: the name of the type, and whether it is a list.
LINKED = {
    "theme": ("Theme", False),
    "translations": ("Translation", True),
    "buses": ("AudioBusLayout", False),
    "audio_events": ("AudioEventTable", False),
}


def linked_type(key: str) -> Any:
    name, many = LINKED[key]
    kind = registry.lookup(name)
    return list[kind] if many else kind  # type: ignore[valid-type]


def _viewport(value: Any) -> tuple[int, int]:
    sides = range(1, MAX_VIEWPORT_SIDE + 1)
    if isinstance(value, list) and len(value) == 2:
        if all(type(side) in (int, float) and side in sides for side in value):
            return int(value[0]), int(value[1])
    raise ValueError(f"expected a width and a height, in whole pixels up to {MAX_VIEWPORT_SIDE}")


def _action(entry: str) -> str:
    split_action(entry)
    return entry


_MODEL = models.versioned(
    "a project file",
    {
        "name": TEXT,
        "main": TEXT,
        "viewport": checked_by(_viewport),
        "background": checked_by(Color.from_data),
        "tick_rate": models.whole_number(ge=1, le=1000),
        "save_id": TEXT,
        "save_version": models.whole_number(ge=1),
        "autoload": mapping_of(models.ANYTHING),  # each is checked as the node that it stands for
        "input": mapping_of(list_of(checked_by(check_control)), checked_by(_action)),
        **dict.fromkeys(LINKED, models.ANYTHING),  # `Project.linked` reads these
    },
)
KEYS = tuple(_MODEL.fields)


@dataclass
class Settings:
    """A project's settings. A folder without a project file gets the defaults."""

    name: str
    main: str | None = None
    viewport: tuple[int, int] = DEFAULT_SIZE
    background: Color = Color.BLACK
    tick_rate: int = 60
    save_id: str = ""  # names the folder of its saves, in place of `name` and the root
    save_version: int = 1
    autoload: dict[str, Any] = field(default_factory=dict)
    input: dict[str, list[str]] = field(default_factory=dict)
    file: JsonFile | None = None
    findings: list[Finding] = field(default_factory=list)

    @classmethod
    def read(cls, root: Path, folders: Folders) -> Settings:
        path = root / PROJECT_FILE
        if not path.is_file():
            return cls(root.name or "raytree")
        file = JsonFile(path, folders.read)
        findings: list[Finding] = []
        members: dict[str, Any] = {"name": root.name} | (
            models.read_versioned(file, _MODEL, findings) or {}
        )
        known = {key: value for key, value in members.items() if key in cls.__annotations__}
        return cls(**known, file=file, findings=findings)
