"""Turning things into nodes: the right type, in the right place, with their fields."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from framework.core import registry
from framework.core.errors import RaytreeError
from framework.core.node2d import Node2D
from framework.core.properties import declarations
from framework.core.vector import Vec2
from framework.physics.shape import Shape
from framework.tools.importing.fields import (
    as_data,
    as_property,
    links_in,
    property_for,
    without_links,
)
from framework.tools.importing.job import Item, Job, Link, Thing, snake, unusual
from framework.tools.importing.kinds import Kind, Kinds, waterfall_of
from framework.tools.importing.outlines import outline_of

_NOT_FIELDS = {"fields", "links", "rows", "spaced", "tile_set"}
_FLEETING = ("Effect", "Projectile")  # they would free themselves as the level begins
_POINT_LISTS = ("polygon", "points", "curve")


class Placer:
    """Decides what each thing's item is. It can do so again, once `check` has refused a part."""

    def __init__(self, job: Job, kinds: Kinds) -> None:
        self._job, self._kinds = job, kinds
        self.items = [i for scene in job.scenes.values() for i in scene.branch() if i.thing]
        self._first = {item: (item.type, item.children, item.groups) for item in self.items}
        self._found: dict[str, Kind | str | None] = {}
        self._listeners: dict[str, Item] = {}
        self._wires: list[tuple[Item, Link]] = []
        self.sources: dict[Item, dict[str, str]] = {}  # the field behind each property

    def place_all(self) -> None:
        kinds = {item: self._kind(item, item.thing) for item in self.items if item.thing}
        self._wires = []
        self._listeners = {
            item.key: item
            for item, kind in kinds.items()
            if kind and item.thing and "activators" not in item.thing.refused
            if "activators" in declarations(kind.cls).properties
        }
        for item, kind in kinds.items():
            assert item.thing is not None
            self._place(item, item.thing, kind)
        for source, target in self._wires:
            listener = self._listeners[target.key]
            activators = listener.properties.setdefault("activators", [])
            if Link(source.key) not in activators:
                activators.append(Link(source.key))
            self.sources[listener].setdefault("activators", "activators")

    def _find(self, name: str) -> Kind | str | None:
        if name not in self._found:
            try:
                self._found[name] = self._kinds.find(name)
            except (ValueError, RaytreeError) as error:
                self._found[name] = str(error) or "its file cannot be read"
        return self._found[name]

    def _kind(self, item: Item, thing: Thing) -> Kind | None:
        found = thing.refused.get("") or (self._find(thing.kind) if thing.kind else None)
        if isinstance(found, Kind) and found.written == "Waterfall":
            for name in [name for name in thing.fields if snake(name) == "kind"]:
                if value := thing.fields.pop(name):
                    thing.kind = waterfall_of(str(as_data(value, self._job)))
                    found = self._find(thing.kind)
        if isinstance(found, Kind) and thing.form == "layer":
            base = self._first[item][0]
            if not issubclass(found.cls, registry.lookup(base)):
                found = f"it is no {base}"
        elif isinstance(found, Kind) and _is_namesake(found, thing):
            found = (
                f"that seldom means raytree's {found.written}; "
                "if it does, give it a field for one of that type's properties, and no tile"
            )
        if isinstance(found, str):
            self._job.leave_out(f'it is not made a "{thing.kind}": {found}', thing.title)
        return found if isinstance(found, Kind) else None

    def _place(self, item: Item, thing: Thing, kind: Kind | None) -> None:
        item.type, children, groups = self._first[item]
        item.children, item.groups, item.properties = list(children), list(groups), {}
        item.is_instance, self.sources[item] = False, {}
        fields = {name: value for name, value in thing.fields.items() if value is not None}
        if kind is not None:
            item.type, item.is_instance = kind.written, kind.is_instance
        else:
            item.groups += [thing.kind] if thing.kind else []
            item.type = item.type or self._plain_type(thing, bool(fields))
        cls = kind.cls if kind else registry.lookup(item.type)
        known = declarations(cls).properties
        self._lay(item, thing, cls, kind is not None)
        if kind is not None or thing.form == "layer":
            fields = self._take_fields(item, thing, cls, fields)
        item.properties = {
            k: v for k, v in item.properties.items() if k not in thing.refused or k in thing.basis
        }
        kept = self._kept(fields)
        if {"fields", "links"} <= known.keys():
            item.properties |= kept
        elif kept:
            item.children.append(Item("Fields", "MapMarker", kept))
            for name in sorted(fields.keys() - self.sources[item].values()) if kind else ():
                what = f'{cls.__name__} has no property "{name}", so its child "Fields" keeps that'
                self._job.leave_out(what, thing.title)

    def _plain_type(self, thing: Thing, has_fields: bool) -> str:
        if thing.art is not None and not has_fields:
            return thing.art.type
        if thing.art is None and thing.points and (thing.form == "polyline" or not _shape(thing)):
            if thing.form == "polygon":
                what = "it is a path, since its sides cross or it has too few or too many corners"
                self._job.leave_out(what, thing.title)
            return "Path2D"
        is_area = _shape(thing) and (thing.art is None or thing.sized) and thing.form != "text"
        if has_fields:
            return "MapArea" if is_area else "MapMarker"
        return "Area2D" if is_area else "Marker2D"

    def _lay(self, item: Item, thing: Thing, cls: type, is_classed: bool) -> None:
        """Give it its place, its size or shape, and its picture."""
        known, art = declarations(cls).properties, thing.art
        centre, own, turn, basis = thing.box.get_center(), {}, 0.0, thing.basis
        if art and not item.is_instance and issubclass(cls, registry.lookup(art.type)):
            own, art = dict(art.properties), None
            centre, turn = own.pop("position", Vec2.ZERO), own.pop("rotation", 0.0)
            item.children += thing.art.children if thing.art else []
        elif thing.form == "layer":
            pass
        elif thing.points and (key := next((k for k in _POINT_LISTS if k in known), None)):
            centre, points = Vec2.ZERO, list(thing.points)
            if thing.form == "polygon" and key != "polygon":
                points.append(points[0])  # a line has to close itself
            own = {key: {"points": points} if key == "curve" else points}
        elif "size" in known and known["size"].hint is Vec2:
            centre, art = thing.box.position, None
            own = {"size": thing.box.size} if thing.box.has_area() else {}
        elif "shape" in known:
            is_character = issubclass(cls, registry.lookup("CharacterBody2D"))
            has_own = item.is_instance or (is_character and known["shape"].default is not None)
            if (shape := _shape(thing)) and (thing.sized or not has_own):
                own = {"shape": shape}
            elif thing.points:
                self._job.leave_out(
                    "its outline is left out, since it is no simple polygon", thing.title
                )
        elif not is_classed:
            centre = Vec2.ZERO
        position = thing.origin + centre.rotated(thing.rotation)
        place = unusual(position=position, rotation=thing.rotation + turn)
        item.properties = {k: v for k, v in (place | basis).items() if k in known} | own
        if art and not item.is_instance:
            shifted = art.properties | {
                "position": art.properties.get("position", Vec2.ZERO) - centre
            }
            # A body of the tile's would be in the way of a node that has its own shape.
            bodies = [] if is_classed and "shape" in known else art.children
            item.children.append(Item(art.name, art.type, unusual(**shifted), bodies))

    def _take_fields(
        self, item: Item, thing: Thing, cls: Any, fields: dict[str, Any]
    ) -> dict[str, Any]:
        """Set the properties that fields name, and return the other fields."""
        known, rest = declarations(cls).properties, {}
        position = item.properties.get("position", Vec2.ZERO)
        for name, value in fields.items():
            key = property_for(name, value, known.keys() - _NOT_FIELDS)
            links = links_in(value)
            if key is not None and value != "":
                first = self.sources[item].setdefault(key, name) == name
                if key in thing.refused:
                    rest[name] = value
                    what = f'"{name}" is kept only as a field: {thing.refused[key]}'
                    self._job.leave_out(what, thing.title)
                    continue
                value = as_property(value, known[key].hint, self._job, position)
                adds = links and isinstance(value, list) and not first
                item.properties[key] = item.properties[key] + value if adds else value
            elif (wired := [e for e in links if e.key in self._listeners]) and _drives(cls, name):
                self._wires += [(item, link) for link in wired]
                items = value if isinstance(value, list) else links
                if others := [each for each in items if each is not None and each not in wired]:
                    rest[name] = others
            elif key is None and value != [] and (name.lower(), value) != ("name", item.name):
                rest[name] = value
        return rest

    def _kept(self, fields: dict[str, Any]) -> dict[str, Any]:
        links: dict[str, list[Link]] = {}
        rest = {name: without_links(name, value, links) for name, value in fields.items()}
        data = {name: as_data(v, self._job) for name, v in rest.items() if v is not None}
        return unusual(fields=data or None, links=links or None)


def _is_namesake(kind: Kind, thing: Thing) -> bool:
    """Whether a class only happens to name a built-in type, as a "Button" on a wall does."""
    stands = issubclass(kind.cls, Node2D) and not issubclass(kind.cls, registry.lookup("Control"))
    if kind.written not in registry.NODE_TYPES or (stands and kind.written not in _FLEETING):
        return False
    if thing.art is not None:
        return thing.form != "text"
    own = declarations(kind.cls).properties.keys() - declarations(Node2D).properties.keys()
    return not any(property_for(name, value, own) for name, value in thing.fields.items())


def _drives(cls: Any, field: str) -> bool:
    """Whether a reference to a listener is a wire. One door may name another for other reasons."""
    is_listener = "activators" in declarations(cls).properties
    is_activator = hasattr(cls, "active") and hasattr(cls, "changed")
    return is_activator and (not is_listener or snake(field).startswith("target"))


def _shape(thing: Thing) -> dict[str, Any] | None:
    """Around the centre of its box."""
    box = thing.box
    if thing.form in ("box", "text"):
        return {"rect": box.size} if box.has_area() else None
    if thing.form in ("ellipse", "capsule") and box.width == box.height > 0:
        return {"circle": box.width / 2}
    corners = [point - box.get_center() for point in outline_of(thing.form, box, thing.points)]
    with suppress(ValueError):
        Shape.polygon(corners)
        return {"polygon": corners}
    return None
