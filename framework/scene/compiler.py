"""Turning a file's scenes, sets and resources into blueprints and objects, noting each problem."""

from __future__ import annotations

from typing import Any

from framework.core.errors import nearest
from framework.core.names import name_problem
from framework.core.node2d import Node2D
from framework.core.properties import declarations
from framework.scene import models
from framework.scene.blueprint import Blueprint, Draft, Kind, Unknown, kind_of
from framework.scene.document import Entry
from framework.scene.limits import MAX_LEVELS, MAX_NODES
from framework.scene.linker import MISPLACED_PROPERTY, Compiled, Linker
from framework.scene.models import LIST, OBJECT, TEXT
from framework.scene.problems import Place
from framework.scene.spelling import NAMELESS, Siblings
from framework.scene.wiring import Wire

_new = tuple.__new__  # makes a named tuple in half the time

_NODE_FIELDS = {"type": TEXT, "instance": TEXT, "name": TEXT, "groups": models.list_of(TEXT)}
_NODE_FIELDS |= {"properties": OBJECT, "children": LIST, "overrides": OBJECT}
_GODOT_KEYS = {
    "script": 'a script goes under "type", as "module:Class"',
    "parent": 'a node goes in the "children" of its parent',
}
_ROOT = models.Model(
    "a node", _NODE_FIELDS | {"connections": LIST}, hints=_GODOT_KEYS, otherwise=MISPLACED_PROPERTY
)
_CHILD = models.Model(
    "a child node",
    _NODE_FIELDS,
    hints=_GODOT_KEYS | {"connections": "they go on the scene's root"},
    otherwise=MISPLACED_PROPERTY,
)
_MOST_SEARCHED = 300
_LEAF_KEYS = {"type", "name", "properties"}
_PLACEMENT = frozenset(declarations(Node2D).properties)


class Compiler(Linker):
    """Reads one entry of one file."""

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
        if self.result.over_limit:
            return self.result
        if root.levels > MAX_LEVELS:
            message = f"is nested too deeply; the limit is {MAX_LEVELS} levels of nodes"
        elif root.size > MAX_NODES:
            message = f"has {root.size:,} nodes with its instances; the limit is {MAX_NODES:,}"
        else:
            self.result.value = root
            return self.result
        self.result.over_limit = True
        self._report(entry.place, f'"{entry.name}" {message}')
        return self.result

    def node(self, raw: Any, place: Place, level: int) -> Draft:
        """A node and its children, with stand-ins for what cannot be read. A root has level 1."""
        findings = self.findings
        model = _ROOT if level == 1 else _CHILD
        fields, sound = model.read_whole(raw, place, findings)
        lost = () if sound else model.lost(raw, fields)
        name = fields.get("name")
        if name is not None and (problem := name_problem(name)):
            self._report(place.at("name"), problem)
            name = NAMELESS + name
        elif "name" in lost:
            name = NAMELESS + _meant(raw, "name")
        if level == 1:
            self.result.named = name is not None
        if "type" in fields and "instance" not in fields and "overrides" not in fields:
            draft = self._typed(fields, raw, place, name, sound)
        else:
            if not ({"type", "instance"} & {*fields, *lost}):
                self._report(place, 'a node needs "type" or "instance"')
            draft = self._instance(raw, fields, place, name, sound, level)
        if "groups" in fields:
            draft = draft._replace(groups=tuple(dict.fromkeys((*draft.groups, *fields["groups"]))))
        if "connections" in fields:
            at = place.at("connections").at
            wires = [Wire.read(w, at(i), findings) for i, w in enumerate(raw["connections"])]
            draft = draft._replace(wires=(*draft.wires, *filter(None, wires)))
        if "children" in fields:
            children = self._children(raw["children"], level + 1)
            if draft.scene and level > 1:
                children = [child._replace(is_added=True) for child in children]
            draft = self._adopt(draft, children)
        elif "children" in lost:
            draft = self._adopt(draft, [self._stand_in(place)])
        return draft

    def _typed(
        self, fields: dict[str, Any], raw: Any, place: Place, name: str | None, sound: bool
    ) -> Draft:
        written = fields["type"]
        kind = self.project.kinds.get(written)
        kind = kind or self._attempt(place.at("type"), self.project.kind, written)
        if kind is None:
            return self._stand_in(place, name or _name_of_type(written))
        values: dict[str, Any] = {}
        if "properties" in fields:
            given = raw["properties"]
            values, whole = kind.model.read_whole(given, place, self.findings, self, "properties")
            sound &= whole or _can_be_judged(kind, given, values)
        return Draft(kind, name or kind.cls.__name__, values, place, sound)

    def _stand_in(self, place: Place, name: str | None = None) -> Draft:
        return Draft(kind_of(Unknown), name or NAMELESS, {}, place, sound=False)

    def _guessed_name(self, reference: Any) -> str:
        """For a nameless instance that failed. Only paths to a name like it are then excused."""
        if not (reference and isinstance(reference, str)):
            return NAMELESS
        return NAMELESS + "/".join(self.project.likely_root_names(reference, self.file.path))

    def _children(self, raws: list[Any], level: int) -> list[Draft]:
        if level > MAX_LEVELS + 1:
            return []  # the scene is refused whatever these are
        file, project, findings, drafts = self.file, self.project, self.findings, []
        project.nesting += 1
        try:
            for index, raw in enumerate(raws):
                place = _new(Place, (file, raws, (index,), False))
                # Most of a big scene is leaves of known types, where only the values can be wrong.
                if (
                    type(raw) is dict
                    and raw.keys() == _LEAF_KEYS
                    and type(name := raw["name"]) is type(raw["type"]) is str
                    and type(given := raw["properties"]) is dict
                    and (kind := project.kinds.get(raw["type"]))
                    and not name_problem(name)
                ):
                    values, sound = kind.model.read_whole(
                        given, place, findings, self, "properties"
                    )
                    sound = sound or _can_be_judged(kind, given, values)
                    drafts.append(
                        _new(Draft, (kind, name, values, place, sound, (), (), (), "", (), False))
                    )
                else:
                    drafts.append(self.node(raw, place, level))
            return drafts
        finally:
            project.nesting -= 1

    def _adopt(self, parent: Draft, drafts: list[Draft]) -> Draft:
        names = {child.draft.name for child in parent.children}
        children = list(parent.children)
        for draft in drafts:
            if (name := draft.name) in names:
                if not name.startswith(NAMELESS):
                    message = f'"{parent.name}" already has a child named "{name}"'
                    self._report(draft.place.at("name"), f'{message}; give each its own "name"')
                draft = draft._replace(name=f"{name}/{len(children)}")
            names.add(name)
            children.append(Blueprint(draft))
        return parent._replace(children=tuple(children))

    def _instance(
        self,
        raw: Any,
        fields: dict[str, Any],
        place: Place,
        name: str | None,
        sound: bool,
        level: int,
    ) -> Draft:
        base = None
        if "type" in fields and "instance" in fields:
            self._report(place.at_key("instance"), 'a node has "type" or "instance"; remove one')
        elif "type" in fields:
            self._report(place.at_key("overrides"), '"overrides" need an "instance" to reach into')
        elif "instance" in fields:
            base = self._attempt(place.at("instance"), self._scene, fields["instance"], level == 1)
        if base is None:
            if name is None and (reference := _meant(raw, "instance")):
                name = self._guessed_name(reference)
            return self._stand_in(place, name or _name_of_type(_meant(raw, "type")))
        draft: Draft = base.instanced_at(place)
        draft = draft._replace(name=name or draft.name, sound=sound and draft.sound)
        if "properties" in fields:
            draft = self._with_properties(draft, raw["properties"], place.at("properties"))
        if "overrides" in fields:
            changes = [
                (_steps(path), values, place.at_key("overrides", path))
                for path, values in models.without_note(raw["overrides"]).items()
            ]
            draft = self._override(draft, changes)
        return draft

    def _scene(self, reference: str, inherits: bool = False) -> Draft:
        entry = self._entry(reference, resource=False)
        compiled = self._use(entry)
        if inherits and compiled.named:
            self.result.named = True
        draft: Draft = compiled.value.draft
        keeps_name = compiled.named or name_problem(entry.name)
        return draft if keeps_name else draft._replace(name=entry.name)

    def _with_properties(self, draft: Draft, raw: Any, place: Place) -> Draft:
        if draft.kind.cls is Unknown:
            return draft
        values, whole = draft.kind.model.read_whole(raw, place, self.findings, self)
        whole = whole or _can_be_judged(draft.kind, raw, values)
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
        names = Siblings(children) if below.keys() - children.keys() else None
        for name, inner in below.items():
            if name in children:
                children[name] = Blueprint(self._override(children[name].draft, inner))
            elif names and not names.may_hide(name):
                if name in draft.kind.declared.properties:
                    hint = f"; {MISPLACED_PROPERTY}"
                elif below_it := _path_to(name, draft):
                    hint = f'; did you mean "{below_it}"?'
                else:
                    hint = names.suggest(name)
                for _, _, place in inner:
                    self._report(place, f'overrides: "{draft.name}" has no child "{name}"{hint}')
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
            member = member or self._stand_in(place, self._guessed_name(reference))
            members.append(member.instanced_at(place))
        holder = Draft(kind_of(Node2D), entry.name, {}, entry.place)
        return self._adopt(holder, members)


def _meant(raw: Any, key: str) -> str:
    """What a node has for a key, though that is not text or is under a misspelt one."""
    found = isinstance(raw, dict) and nearest(key, raw)
    return str(raw[found]) if found and isinstance(raw[found], str | int | float) else ""


def _steps(path: str) -> list[str]:
    return path.replace("\\", "/").removesuffix("/").split("/")


def _name_of_type(written: str) -> str:
    """For a nameless node whose type could not be used."""
    return NAMELESS + written.rpartition(":")[2]


def _can_be_judged(kind: Kind, raw: Any, values: dict[str, Any]) -> bool:
    """Whether its class's own checks still mean something: a bad position or tint spoils none."""
    return isinstance(raw, dict) and kind.model.lost(raw, values) <= _PLACEMENT


def _path_to(name: str, root: Draft) -> str | None:
    """The path to the nearest descendant of that name, among the first few hundred."""
    queue = [("", root)]
    for above, draft in queue:
        for child in draft.children[: _MOST_SEARCHED - len(queue)]:
            if child.draft.name == name:
                return above + name
            queue.append((f"{above}{child.draft.name}/", child.draft))
    return None
