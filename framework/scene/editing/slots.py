"""The places in a file's data that name other things, found by the properties' declared types."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from framework.core.color import Color
from framework.core.node_path import NodePath
from framework.core.properties import Configurable, declarations, unwrap
from framework.core.resource import Resource
from framework.core.vector import Vec2
from framework.scene.packed import PackedScene
from framework.scene.values import has_short_form, is_typed

if TYPE_CHECKING:
    from framework.scene.project import Project

# Besides these, a slot's kind is NodePath, PackedScene, Resource or an asset's class.
TYPE, UNKNOWN = "type", "unknown"
LOOSE = "loose"  # within a value whose type waits for its use, such as an animation's key


class Slot(NamedTuple):
    """A string in an object or list."""

    holder: Any
    key: str | int
    kind: Any
    item: tuple[Any, str | int] | None = None  # the innermost list item or entry that it is in

    @property
    def text(self) -> str:
        return str(self.holder[self.key])


def members(value: Any) -> dict[str, Any]:
    """An object's members; none, if a file has something else there."""
    return value if isinstance(value, dict) else {}


def items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def bare(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    """A hint's kind and arguments, past any limits and `| None`."""
    kind, arguments = unwrap(hint)
    return bare(arguments[0]) if arguments and kind in (None, Annotated) else (kind, arguments)


def is_resource(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Resource)


def slots_of(
    project: Project,
    holder: Any,
    key: str | int,
    hint: Any,
    item: tuple[Any, str | int] | None = None,
) -> Iterator[Slot]:
    """The slots in one value. With no hint, each of its strings is one of unknown kind."""
    value = holder[key]
    kind: Any
    kind, arguments = (UNKNOWN, (None,)) if hint is None else bare(hint)
    if kind is list and has_short_form(arguments[0]) and not isinstance(value, list):
        kind = arguments[0]
    if hasattr(kind, "from_data") and kind not in (Vec2, Color, NodePath):
        yield from (s._replace(kind=LOOSE) for s in slots_of(project, holder, key, None, item))
    elif isinstance(value, str):
        kind = kind._kind_named_by_(value) if has_short_form(kind) else kind
        if kind in (UNKNOWN, NodePath, PackedScene):
            yield Slot(holder, key, kind, item)
        elif is_resource(kind):
            yield Slot(holder, key, Resource, item)
        elif hasattr(kind, "from_file"):
            yield Slot(holder, key, kind, item)
    elif isinstance(value, list) and kind in (list, UNKNOWN):
        for index in range(len(value)):
            yield from slots_of(project, value, index, arguments[0], (value, index))
    elif isinstance(value, dict) and kind in (dict, UNKNOWN):
        for name in value:
            if name != "note" or not isinstance(value[name], str):
                yield from slots_of(project, value, name, arguments[-1], (value, name))
    elif isinstance(value, dict) and is_resource(kind):
        yield from resource_slots(project, value, kind, item)


def resource_slots(
    project: Project, raw: dict[str, Any], cls: Any, item: tuple[Any, str | int] | None = None
) -> Iterator[Slot]:
    """The slots in a resource that is written out, in either form."""
    if is_typed(raw, cls):
        if isinstance(raw.get("type"), str):
            yield Slot(raw, "type", TYPE)
            try:
                cls = project.find_class(raw["type"], Resource)
            except ValueError:
                cls = None
        raw = members(raw.get("properties"))
    yield from property_slots(project, raw, cls, item)


def property_slots(
    project: Project,
    raw: dict[str, Any],
    cls: type[Configurable] | None,
    item: tuple[Any, str | int] | None = None,
) -> Iterator[Slot]:
    try:
        known = declarations(cls).properties if cls else {}
    except TypeError:
        known = {}  # a bad default, which `check` reports
    for name in raw:
        if name in known or name != "note":
            yield from slots_of(
                project, raw, name, known[name].hint if name in known else None, item
            )
