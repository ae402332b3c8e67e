"""Where a property's resource comes from: written in place, or shared under a name."""

from __future__ import annotations

import copy
from collections.abc import Callable
from functools import partial
from typing import Any

from framework.core.errors import RaytreeError
from framework.core.resource import Resource
from framework.editor import widgets
from framework.editor.panels.bench import Bench
from framework.editor.panels.controls import NONE
from framework.editor.panels.fields import Field, entry_named_by
from framework.editor.panels.values import first_value, is_optional, resource_parts
from framework.editor.rebasing import rebased
from framework.graphics.texture import Texture2D
from framework.scene.editing.moving import add_entry
from framework.scene.editing.slots import bare
from framework.scene.packed import PackedScene
from framework.scene.values import has_short_form, type_name

UNIQUE, SHARE = "Make unique", "Share under a name..."


def chooser(bench: Bench, field: Field, unfold: Callable[[], object]) -> None:
    base, value = bare(field.hint)[0], field.value

    def actions() -> dict[str, Callable[[], object]]:
        found: dict[str, Callable[[], object]] = {}
        if is_optional(field.hint):
            found[NONE] = partial(field.put, None)
        if entry_named_by(field):
            found[UNIQUE] = partial(make_unique, field)
        if isinstance(value, dict):
            ask = bench.editor.ask_text
            found[SHARE] = partial(ask, "Share a resource", "Its name", "", partial(share, field))
        classes = {type_name(base): base} | bench.stock.subclasses(base)
        for name, cls in classes.items():
            if cls is not Resource:
                found[f"New {name}"] = partial(field.put, _written(name, cls, base))
        for kind in (base, Texture2D, PackedScene) if has_short_form(base) else (base,):
            for reference in bench.stock.offers(kind, field.source.file):
                found[reference] = partial(field.put, reference)
        return found

    if isinstance(value, dict):
        is_typed = "properties" in value or value.keys() == {"type"}
        shown = str(value.get("type") if is_typed and "type" in value else base.__name__)
    else:
        shown = NONE if value is None else str(value)
    picked = bench.inputs.choose(field.key, shown, lambda: [*actions()])
    widgets.tip(shown if isinstance(value, str) else "")
    if picked is not None:
        bench.attempt(actions()[picked])
        if picked.startswith("New ") or picked == UNIQUE:
            unfold()


def _written(name: str, cls: type, base: type) -> Any:
    return first_value(cls) if cls is base else {"type": name, "properties": first_value(cls)}


def make_unique(field: Field) -> None:
    """Write a copy of the shared resource in place of the reference."""
    if entry := entry_named_by(field):
        project = field.source.session.project
        field.put(rebased(project, entry.raw, Resource, entry.document.path, field.source.file))


def share(field: Field, name: str) -> None:
    """Move a resource to its file's `resources`, and leave a reference, as one step."""
    session = field.source.session
    try:
        cls, steps = resource_parts(session.project, field.value, bare(field.hint)[0])
    except ValueError as error:
        raise RaytreeError(str(error)) from None
    raw = {"type": type_name(cls)} | (field.value if steps else {"properties": field.value})
    with session.edit(f"Share {name}") as edit:
        document = edit.project.document(field.source.file)
        if name in document.entries:
            raise RaytreeError(f'{document.path.name} already has a "{name}"')
        add_entry(edit, document, "resources", name, copy.deepcopy(raw))
    first = session.done.pop()
    try:
        field.put(f"#{name}")
    except RaytreeError:
        session.done.append(first)
        session.undo()
        raise
    session.done[-1].states |= first.states
