"""`Field`: a value in a file, or a part of one, and the way to change it."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from framework.core.errors import RaytreeError
from framework.core.rect import Rect2
from framework.core.resource import Resource
from framework.core.vector import Vec2
from framework.editor.panels.values import (
    Steps,
    default_of,
    holds_resources,
    replaced,
    seen_from,
)
from framework.editor.rebasing import rebased
from framework.editor.session import UNSET, Session
from framework.scene.compiler import Compiler
from framework.scene.document import Entry
from framework.scene.editing.outline import Home, Spot
from framework.scene.editing.slots import bare
from framework.scene.loading import running
from framework.scene.models import Model
from framework.scene.paths import LIBRARY
from framework.scene.problems import Place
from framework.scene.values import schema_of


@dataclass(frozen=True)
class Source:
    """Where a whole value is kept."""

    session: Session
    file: Path  # at which its paths start
    spot: Spot | None  # at which its node paths start
    name: str  # of the node's property, if it is one
    write: Callable[[Any, Steps], object]  # with the whole value, and the way to what is new in it
    show: Callable[[Any, Steps], object] = lambda value, steps: None  # the same, during a drag

    @property
    def is_built_in(self) -> bool:
        return self.file.is_relative_to(LIBRARY)


@dataclass(frozen=True)
class Field:
    source: Source
    key: str  # tells it from all others on show
    hint: Any
    value: Any
    parent: Field | None = None
    step: str | int = ""

    def at(self, step: str | int, hint: Any, value: Any) -> Field:
        return Field(self.source, f"{self.key}/{step}", hint, value, self, step)

    def taken_as(self, value: Any) -> Field:
        """The same field, with its value in another form."""
        return replace(self, value=value)

    def whole_with(self, value: Any) -> tuple[Any, Steps]:
        field, steps = self, []
        while field.parent is not None:
            steps.append(field.step)
            value, field = replaced(field.parent.value, [field.step], value), field.parent
        return value, steps[::-1]

    def put(self, value: Any) -> None:
        """Raises `RaytreeError` if the value is not of the field's type."""
        if value is not UNSET and self.hint is not Any and not holds_resources(self.hint):
            project, given = self.source.session.project, {"value": value}
            compiler = Compiler(project, file := project.document(self.source.file).file)
            with running(project):
                model = Model("a value", {"value": schema_of(self.hint)})
                model.read(given, Place(file, given), compiler.findings, compiler)
            for finding in compiler.findings:
                raise RaytreeError(self.key + finding.message.removeprefix("value"))
        self.put_unchecked(value)

    def put_unchecked(self, value: Any) -> None:
        """For what is not filled in yet, such as a list's new item."""
        self.source.write(*self.whole_with(value))

    def show(self, value: Any) -> None:
        self.source.show(*self.whole_with(value))


def written_value(session: Session, home: Home, name: str) -> Any:
    """A node's property, or else its default, as the file that owns the node would write it."""
    known = home.spot.draft.kind.declared.properties[name]
    if name in (own := home.written()):
        return own[name]
    if setting := home.spot.setting(name):
        file, values = setting
        return rebased(session.project, values[name], known.hint, file.path, home.file.path)
    return default_of(session.project, known, home.file.path)


def property_field(session: Session, paths: Sequence[str], name: str) -> Field:
    """A property of some nodes, as the last of them has it. A change goes to them all."""
    home = session.home(paths[-1])
    hint = home.spot.draft.kind.declared.properties[name].hint
    who = home.spot.name if len(paths) == 1 else f"{len(paths)} nodes"

    def for_each(value: Any, steps: Steps) -> dict[str, dict[str, Any]]:
        def adapted(other: Home) -> Any:
            if value is UNSET or len(paths) == 1:
                return value
            if steps and bare(hint)[0] in (Vec2, Rect2):  # each keeps its other numbers
                own = written_value(session, other, name) or value
                return replaced(own, steps, value[steps[0]])
            moved = rebased(session.project, value, hint, home.file.path, other.file.path)
            return seen_from(session.project, moved, hint, session.spot(paths[-1]), other.spot)

        return {path: {name: adapted(session.home(path))} for path in paths}

    def write(value: Any, steps: Steps) -> None:
        changes = for_each(value, steps)
        if value is UNSET:
            session.set_values(changes, f"Revert {name} of {who}")
        elif bare(hint)[0] in (list, dict) or holds_resources(hint):  # which may be unfinished
            with session.edit(f"Set {name} of {who}") as edit:
                for each, path in [(session.home_to_change(path), path) for path in paths]:
                    edit.open(each.file)
                    each.put(name, copy.deepcopy(changes[path][name]))
        else:
            session.set_values(changes, f"Set {name} of {who}")

    def show(value: Any, steps: Steps) -> None:
        if not (bare(hint)[0] in (list, dict) or holds_resources(hint)):
            session.set_values(for_each(value, steps), f"Set {name} of {who}", merge=True)

    source = Source(session, home.file.path, home.spot, name, write, show)
    return Field(source, name, hint, written_value(session, home, name))


def entry_field(session: Session, entry: Entry, key: str, spot: Spot | None = None) -> Field:
    """A named resource, in whichever file it is."""
    path = entry.document.path

    def write(value: Any, steps: Steps) -> None:
        with session.edit(f"Change {entry.name}") as edit:
            data = edit.open(edit.project.document(path).file)
            data["resources"][entry.name] = copy.deepcopy(value)

    return Field(Source(session, path, spot, "", write), key, Resource, entry.raw)


def entry_named_by(field: Field, resource: bool = True) -> Entry | None:
    """What a reference leads to, if anything."""
    if not isinstance(field.value, str):
        return None
    try:
        return field.source.session.project.entry(field.value, field.source.file, resource, [])
    except ValueError:
        return None
