"""Turning a file's scenes, sets and resources into blueprints and objects, noting each problem."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from framework.core.errors import suggest
from framework.core.node import name_problem
from framework.core.node2d import Node2D
from framework.core.properties import Configurable, declarations, unshared
from framework.core.resource import Resource
from framework.scene import models
from framework.scene.blueprint import NAMELESS, Blueprint, Draft, Kind, Unknown
from framework.scene.document import Entry
from framework.scene.json_file import JsonFile
from framework.scene.limits import MAX_LEVELS, MAX_NESTING, MAX_NODES
from framework.scene.models import LIST, OBJECT, TEXT, Reported
from framework.scene.packed import PackedScene
from framework.scene.problems import Finding, Place
from framework.scene.trial import own_problems, place_of
from framework.scene.values import properties_model
from framework.scene.wiring import Wire

if TYPE_CHECKING:
    from framework.scene.project import Project

_new = tuple.__new__  # makes a named tuple in half the time

_NODE_FIELDS = {"type": TEXT, "instance": TEXT, "name": TEXT, "groups": models.list_of(TEXT)}
_NODE_FIELDS |= {"properties": OBJECT, "children": LIST, "overrides": OBJECT}
_INSIDE = dict.fromkeys(("position", "rotation", "scale", "shape"), 'it goes under "properties"')
_ROOT = models.Model("a node", _NODE_FIELDS | {"connections": LIST}, hints=_INSIDE)
_CHILD = models.Model(
    "a node", _NODE_FIELDS, hints=_INSIDE | {"connections": "they go on the scene's root"}
)
_RESOURCE = models.Model("a resource", {"type": TEXT, "properties": OBJECT}, required=("type",))


class TooDeep(Exception):
    """Unwinds to the outermost entry, since what lies in between is not to blame."""


@dataclass
class Compiled:
    """An entry's blueprint or resource, and what it depends on."""

    value: Any = None
    named: bool = True  # whether the root has a name of its own
    findings: list[Finding] = field(default_factory=list)
    parts: dict[Entry, None] = field(default_factory=dict)  # instanced or used, so needed to load
    mentions: dict[Entry, None] = field(default_factory=dict)  # `PackedScene`s, loaded later


class Compiler:
    """Reads one entry of one file."""

    def __init__(self, project: Project, file: JsonFile) -> None:
        self.project, self.file = project, file
        self.result = Compiled()
        self.findings = self.result.findings

    def compile(self, entry: Entry) -> Compiled:
        if entry.section == "resources":
            self.result.value = self._attempt(
                entry.place, self._typed_resource, entry.raw, entry.place
            )
            return self.result
        if entry.section == "sets":
            draft = self._set(entry)
        else:
            draft = self.node(entry.raw, entry.place, 1)
        root = Blueprint(draft._replace(scene=self.project.reference_to(entry)))
        if root.levels > MAX_LEVELS:
            message = f"has {root.levels} levels of nodes; the limit is {MAX_LEVELS}"
        elif root.size > MAX_NODES:
            message = f"has {root.size:,} nodes with its instances; the limit is {MAX_NODES:,}"
        else:
            self.result.value = root
            return self.result
        self._report(entry.place, f'"{entry.name}" {message}')
        return self.result

    def _report(self, place: Place, message: str) -> None:
        self.findings.append(Finding(place, message))

    def _attempt(self, place: Place, action: Any, *args: Any) -> Any:
        """The action's result, or None once its ValueError has been reported."""
        try:
            return action(*args)
        except Reported:
            return None
        except ValueError as error:
            self._report(place, str(error))
            return None

    # Nodes

    def node(self, raw: Any, place: Place, level: int) -> Draft:
        findings = self.findings
        fields, sound = (_ROOT if level == 1 else _CHILD).read_whole(raw, place, findings)
        name = fields.get("name")
        if name is not None and (problem := name_problem(name)):
            self._report(place.at("name"), problem)
        if "type" in fields and "instance" not in fields and "overrides" not in fields:
            kind = self.project.kinds.get(fields["type"]) or self._kind(fields["type"], place)
            values: dict[str, Any] = {}
            if kind.cls is Unknown:
                sound = False
            elif "properties" in fields:
                read = kind.model.read_whole
                values, whole = read(raw["properties"], place, findings, self, "properties")
                sound &= whole
            name = name or kind.cls.__name__
            draft = _new(Draft, (kind, name, values, place, sound, (), (), (), "", ()))
            if level == 1:
                self.result.named = "name" in fields
        else:
            draft = self._instance(raw, fields, place, sound)
        if "groups" in fields:
            draft = draft._replace(groups=tuple(dict.fromkeys((*draft.groups, *fields["groups"]))))
        if "connections" in fields:
            at = place.at("connections").at
            wires = [Wire.read(w, at(i), findings) for i, w in enumerate(raw["connections"])]
            draft = draft._replace(wires=(*draft.wires, *filter(None, wires)))
        if "children" in fields:
            draft = self._adopt(draft, self._children(raw["children"], level + 1))
        return draft

    def _kind(self, name: str, place: Place) -> Kind:
        return self._attempt(place.at("type"), self.project.kind, name) or self._unknown()

    def _unknown(self) -> Kind:
        return self.project.kind_of(Unknown)

    def _children(self, raws: list[Any], level: int) -> list[Draft]:
        file, project = self.file, self.project
        project.nesting += 1
        try:
            if level > MAX_LEVELS + 1 or project.nesting > MAX_NESTING:
                raise TooDeep
            return [
                self.node(raw, _new(Place, (file, raws, (i,), False)), level)
                for i, raw in enumerate(raws)
            ]
        finally:
            project.nesting -= 1

    def _adopt(self, parent: Draft, drafts: list[Draft]) -> Draft:
        names = {child.draft.name for child in parent.children}
        children = list(parent.children)
        for draft in drafts:
            if draft.name in names:
                if draft.kind.cls is not Unknown:
                    message = f'"{parent.name}" already has a child named "{draft.name}"'
                    self._report(draft.place.at("name"), f'{message}; give each its own "name"')
                draft = draft._replace(name=f"{draft.name}/{len(children)}")
            names.add(draft.name)
            children.append(Blueprint(draft))
        return parent._replace(children=tuple(children))

    def _instance(self, raw: Any, fields: dict[str, Any], place: Place, sound: bool) -> Draft:
        base = None
        if "type" in fields and "instance" in fields:
            self._report(place.at_key("instance"), 'a node has "type" or "instance"; remove one')
        elif "type" in fields:
            self._report(place.at_key("overrides"), '"overrides" need an "instance" to reach into')
        elif "instance" in fields:
            base = self._attempt(place.at("instance"), self._scene, fields["instance"])
        elif sound:
            self._report(place, 'a node needs "type" or "instance"')
        if base is None:
            return Draft(self._unknown(), fields.get("name") or NAMELESS, {}, place, sound=False)
        draft: Draft = base.instanced_at(place)
        draft = draft._replace(name=fields.get("name") or draft.name, sound=sound and draft.sound)
        if "properties" in fields:
            draft = self._with_properties(draft, raw["properties"], place.at("properties"))
        if "overrides" in fields:
            changes = [
                (path.replace("\\", "/").split("/"), values, place.at_key("overrides", path))
                for path, values in models.without_note(raw["overrides"]).items()
            ]
            draft = self._override(draft, changes)
        return draft

    def _scene(self, reference: str) -> Draft:
        entry = self._entry(reference, resource=False)
        compiled = self._use(entry)
        draft: Draft = compiled.value.draft
        return (
            draft if compiled.named or name_problem(entry.name) else draft._replace(name=entry.name)
        )

    def _with_properties(self, draft: Draft, raw: Any, place: Place) -> Draft:
        if draft.kind.cls is Unknown:
            return draft
        values, whole = draft.kind.model.read_whole(raw, place, self.findings, self)
        sources = (*draft.places, place)
        return draft._replace(
            values=draft.values | values, sources=sources, sound=draft.sound and whole
        )

    def _override(self, draft: Draft, changes: list[tuple[list[str], Any, Place]]) -> Draft:
        below: dict[str, list[tuple[list[str], Any, Place]]] = {}
        for steps, values, place in changes:
            if steps := [step for step in steps if step != "."]:
                below.setdefault(steps[0], []).append((steps[1:], values, place))
            else:
                draft = self._with_properties(draft, values, place.at())
        if not below or draft.kind.cls is Unknown:
            return draft
        children = {child.draft.name: child for child in draft.children}
        for name, inner in below.items():
            if name in children:
                children[name] = Blueprint(self._override(children[name].draft, inner))
                continue
            message = f'overrides: "{draft.name}" has no child "{name}"{suggest(name, children)}'
            for _, _, place in inner:
                self._report(place, message)
        return draft._replace(children=tuple(children.values()))

    def _set(self, entry: Entry) -> Draft:
        if problem := name_problem(entry.name):
            self._report(entry.place._replace(on_key=True), problem)
        members = []
        if not isinstance(entry.raw, list):
            self._report(entry.place, 'a set is a list of references, such as ["#terrain"]')
        for index, reference in enumerate(entry.raw if isinstance(entry.raw, list) else ()):
            place = entry.place.at(index)
            member = self._attempt(place, self._scene, reference)
            member = member or Draft(self._unknown(), NAMELESS, {}, place, sound=False)
            members.append(member.instanced_at(place))
        holder = Draft(self.project.kind_of(Node2D), entry.name, {}, entry.place)
        return self._adopt(holder, members)

    # References

    def _entry(self, reference: Any, resource: bool) -> Entry:
        if not isinstance(reference, str):
            raise ValueError('expected a reference, such as "file.json#name" or "#name"')
        return self.project.entry(reference, self.file.path, resource, self.findings)

    def _use(self, entry: Entry) -> Compiled:
        compiled = self.project.compile(entry)
        self.result.parts[entry] = None
        if compiled.value is None:
            raise Reported
        return compiled

    def packed_scene(self, value: Any) -> PackedScene:
        entry = self._entry(value, resource=False)
        self.result.mentions[entry] = None
        return self.project.packed(entry)

    def asset(self, kind: Any, value: Any) -> Any:
        if not isinstance(value, str):
            raise ValueError("expected the path of a file")
        return self.project.asset(kind, self.file.path.parent, value)

    # Resources

    def resource(self, kind: type[Resource], value: Any) -> Resource:
        if isinstance(value, str):
            found: Resource = self._use(self._entry(value, resource=True)).value
        elif not isinstance(value, dict):
            raise ValueError(f'expected a {kind.__name__}: an object, or a reference like "#name"')
        elif "properties" in value or (
            "type" in value and "type" not in declarations(kind).properties
        ):
            found = self._typed_resource(value, Place(self.file, value), kind)
        else:
            found = self._make(kind, value, Place(self.file, value))
        if not isinstance(found, kind):
            raise ValueError(f"this needs a {kind.__name__}, not a {type(found).__name__}")
        return found

    def _typed_resource(
        self, raw: Any, place: Place, default: type[Resource] | None = None
    ) -> Resource:
        if default is not None and "type" not in raw:
            fields = _RESOURCE.read(raw | {"type": ""}, place, self.findings)
            cls: Any = default
        else:
            fields = _RESOURCE.read(raw, place, self.findings)
            find = self.project.scripts.find_class
            cls = "type" in fields and self._attempt(
                place.at("type"), find, fields["type"], Resource
            )
        if not cls or ("properties" in raw and "properties" not in fields):
            raise Reported
        return self._make(cls, raw.get("properties", {}), place.at("properties"))

    def _make(self, cls: type[Resource], raw: dict[str, Any], place: Place) -> Resource:
        if cls not in self.project.models:
            self.project.models[cls] = properties_model(cls)
        values, whole = self.project.models[cls].read_whole(raw, place, self.findings, self)
        if not whole:
            raise Reported
        declared = declarations(cls)
        if missing := [name for name in declared.required if name not in values]:
            self._report(place, f"{cls.__name__} needs a value for {', '.join(missing)}")
            raise Reported
        try:
            made = cls() if declared.own_constructor else Configurable.__new__(cls)
            for name, value in values.items():
                setattr(made, name, unshared(value))
        except Exception as error:
            self._report(place, f"making {cls.__name__} failed: {self.project.describe(error)}")
            raise Reported from None
        assert isinstance(made, Resource)
        if found := own_problems(made, self.project):
            self.findings += (Finding(place_of(text, (place,), place), text) for text in found)
            raise Reported
        return made
