"""Tiled's custom properties, with what its project file says of their classes."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any

from framework.scene.paths import PROJECT_FILE, absolute
from framework.tools.importing.job import Job, Link
from framework.tools.importing.sources import blaming, flag
from framework.tools.importing.tmx import Data, Members, color_of, read_tiled

_MOST_DEFAULTS = 1_000_000  # classes that hold classes multiply
_ADDRESS = re.compile(r"\w{2,}://")


class Fields:
    """Reads custom properties. A `scope` tells one map's object numbers from another's."""

    def __init__(self, job: Job) -> None:
        self._job, self._spent = job, 0
        self._classes: dict[str, Data] = {}
        self._project, *others = _projects_near(job.source) or [job.source]
        for other in others:
            job.leave_out(
                f"its classes are left out, for those of {self._project.name}", other.name
            )
        if self._project != job.source:
            with blaming(self._project):
                listed = read_tiled(self._project).get("propertyTypes", ())
                self._classes = {each["name"]: each for each in listed if "members" in each}

    def of(self, data: Data, folder: Path, scope: str = "") -> Data:
        """Those that are set on a map, layer, tile or object."""
        listed = data.get("properties") or []
        if isinstance(listed, dict):  # before Tiled 1.2
            types = data.get("propertytypes", {})
            listed = [{"name": k, "value": v, "type": types.get(k)} for k, v in listed.items()]
        return {str(each["name"]): self._value(each, folder, scope) for each in listed}

    def defaults(self, name: str, *uses: str) -> Data:
        """The members of a class, if it is for one of these uses. A map saves only changed ones."""
        found = self._classes.get(name)
        if found is None or (uses and not {*uses} & {*found.get("useAs", uses)}):
            return {}
        with blaming(self._project, f'class "{name}"'):
            self._spent += len(found["members"])
            if self._spent > _MOST_DEFAULTS:
                raise ValueError(f"classes give over {_MOST_DEFAULTS:,} default values in all")
            return self.of({"properties": found["members"]}, self._project.parent)

    def _value(self, data: Data, folder: Path, scope: str) -> Any:
        value = data.get("value")
        match data.get("type"):
            case "int" | "float" if isinstance(value, str):
                try:
                    return (
                        int(value) if value.lstrip("-").isdigit() else float(value) if value else 0
                    )
                except ValueError:
                    raise ValueError(f'the property "{data.get("name")}" is not a number') from None
            case "bool":
                return bool(value) and flag(data, "value")
            case "color":
                return (color := color_of(value)) and color.to_html()
            case "file" if not _ADDRESS.match(value or ""):
                return absolute(folder / value.replace("\\", "/")) if value else None
            case "object":
                return Link(f"{scope}{value}") if value and value != "0" else None
            case "list":
                return [self._value(each, folder, scope) for each in value or ()]
            case "class":
                return self._members(data, folder, scope)
        return value

    def _members(self, data: Data, folder: Path, scope: str) -> Data:
        name = data.get("propertytype") or data.get("propertyType") or ""
        value = data.get("value") or {}
        if name not in self._classes:
            what = "no .tiled-project has it, so its members' defaults are left out"
            if value and not isinstance(value, Members):
                what += ", and their colours, files and objects stay text and numbers"
            self._job.leave_out(what, f'class "{name}"')
        if isinstance(value, dict):  # JSON leaves the members' types to the project
            typed = {each["name"]: each for each in self._classes.get(name, {}).get("members", ())}
            value = [typed.get(k, {"name": k}) | {"value": v} for k, v in value.items()]
        return self.defaults(name) | self.of({"properties": value}, folder, scope)


def _projects_near(source: Path) -> list[Path]:
    """Those in the nearest folder that has any, going no higher than the game's own."""
    for folder in source.parents:
        found = sorted(path for path in folder.glob("*.tiled-project") if path.name[0] != ".")
        if found or os.path.exists(folder / PROJECT_FILE):
            return found
    return []
