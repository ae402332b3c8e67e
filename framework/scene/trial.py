"""The last stage of loading: make the scene once, and check what only real nodes can show."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from framework.core.errors import suggest
from framework.core.node import Node
from framework.core.node_path import NodePath
from framework.core.paths import follow, uniquely_named, why_missing
from framework.core.properties import Configurable
from framework.core.resource import Resource
from framework.scene.blueprint import Blueprint, Draft, Unknown, path_properties
from framework.scene.problems import Finding, Place
from framework.scene.spelling import Siblings

if TYPE_CHECKING:
    from framework.scene.project import Project
    from framework.scene.wiring import Wire

_SUBJECT = re.compile(r"(\w+)(?:\[(\d+|\"[^\"]*\")\])?")


def own_problems(thing: Configurable, project: Project) -> list[str]:
    """What a node or resource says is wrong with it."""
    try:
        messages = thing.problems()
        return list(map(str, messages)) if messages else []
    except Exception as error:
        return [f"{type(thing).__name__}.problems failed: {project.describe(error)}"]


def place_of(message: str, places: tuple[Place, ...], fallback: Place) -> Place:
    """Where the property that a message starts with was set, as in `rows[2] has ...`."""
    if match := _SUBJECT.match(message):
        name, item = match.groups()
        steps = [name] + ([] if item is None else [int(item) if item.isdigit() else item[1:-1]])
        for place in reversed(places):
            if name in place.value():
                return place.at(*steps)
    return fallback


class Trial:
    """One instance of a scene, outside any tree, and what was found on it.

    `outward` holds the paths that leave the scene. They are problems only if it is opened alone.
    """

    def __init__(self, blueprint: Blueprint, project: Project, autoload: str = "") -> None:
        self.findings: list[Finding] = []
        self.outward: list[Finding] = []
        self.root: Node | None = None
        self.wired: list[tuple[Node, Blueprint]] = []
        self._project, self._autoload = project, autoload
        self._children_of: dict[Node, Siblings] = {}
        self._curious: list[tuple[Node, Draft]] = []
        try:
            self.root, self.wired = blueprint.make()
        except Exception as error:
            culprit = _first_to_fail(blueprint).draft
            message = f"making {culprit.kind.cls.__name__} failed: {project.describe(error)}"
            self.findings.append(Finding(culprit.place, message))
            return
        self._gather([self.root], (blueprint,))
        self._check_nodes()
        self._check_wires()

    def _gather(self, nodes: list[Node], blueprints: tuple[Blueprint, ...]) -> None:
        for node, blueprint in zip(nodes[-len(blueprints) :], blueprints, strict=True):
            if blueprint.kind.needs_trial:
                self._curious.append((node, blueprint.draft))
            if blueprint.children:
                self._gather(node._children_, blueprint.children)

    def _check_nodes(self) -> None:
        together: dict[Callable[..., Iterable[tuple[Node, str]]], dict[Node, Draft]] = {}
        for node, draft in self._curious:
            kind = draft.kind
            for name in kind.paths:
                for steps, path in paths_in(getattr(node, name, None), (name,)):
                    if follow(node, path)[1] is None:
                        continue  # it leads somewhere, so its place is not needed
                    setter = place_of(name, draft.places, draft.place)
                    place = setter if setter is draft.place else _within(setter, steps[1:])
                    self._follow(node, path, place, name)
            if not draft.sound:
                continue
            if kind.declared.required and (missing := _missing(node, draft)):
                self.findings.append(Finding(draft.place, missing))
            elif kind.has_problems:
                for text in own_problems(node, self._project):
                    self.findings.append(Finding(place_of(text, draft.places, draft.place), text))
            if kind.problems_together:
                together.setdefault(kind.problems_together, {})[node] = draft
        for check, drafts in together.items():
            for node, message in check(list(drafts)):
                place = place_of(message, drafts[node].places, drafts[node].place)
                self.findings.append(Finding(place, message, "together"))

    def _check_wires(self) -> None:
        seen: dict[tuple[object, ...], Wire] = {}
        for root, blueprint in self.wired:
            for wire in blueprint.wires:
                source = self._follow(root, wire.source, wire.place.at("from"), "from")
                target = self._follow(root, wire.target, wire.place.at("to"), "to")
                self.findings += wire.problems(source, target)
                for key, end in (("from", source), ("to", target)) if self._autoload else ():
                    self._check_order(end, wire.place.at(key))
                same = source, wire.signal, target, wire.method, repr(wire.args)
                if (
                    source
                    and target
                    and wire.signal
                    and wire.method
                    and seen.setdefault(same, wire) is not wire
                ):
                    self.findings.append(Finding(wire.place, "this connection is made twice"))

    def _check_order(self, end: Node | None, place: Place) -> None:
        """An autoload connects as it enters the tree, when the later ones are not there yet."""
        names = list(self._project.settings.autoload)
        top = [*end._lineage_()][-1].name if end else ""
        if top in names[names.index(self._autoload) + 1 :]:
            message = f'list the autoload "{top}" before "{self._autoload}", which connects to it'
            self.findings.append(Finding(place, message))

    def _follow(self, start: Node, path: str, place: Place, subject: str) -> Node | None:
        """The node at a path, if there is one and its class is known. Reports a bad path."""
        if not path:
            return None  # it could not be read, and has been reported
        node, missing = follow(start, path)
        outside = missing in ("/", "..")
        if outside and (beside := self._beside_root(start, path)):
            node, missing = follow(*beside)
            outside = missing == ".."
        if missing is None:
            return None if isinstance(node, Unknown) else node
        settings = self._project.settings
        if outside and path.startswith("/root/"):
            if settings.findings and not settings.autoload:
                return None  # the autoloads may be what could not be read
            top = path.removeprefix("/root/").partition("/")[0]
            hint = suggest(top, [*settings.autoload, self.root.name if self.root else ""])
            message = f'{subject}: "{path}" leads nowhere: "{top}" is no autoload or open scene'
            self.outward.append(Finding(place, message + hint, path))
        elif outside:
            hint = self._way_to(start, path) or "; mend it, or list the scene in a set"
            message = f'{subject}: "{path}" leads out of the scene{hint}'
            self.outward.append(Finding(place, message, path))
        elif missing.startswith("%"):
            message = f'{subject}: "{path}" leads nowhere: {why_missing(node, missing)}'
            hint = "" if uniquely_named(node, missing) else suggest(missing[1:], self._named)
            self.findings.append(Finding(place, message + hint, path))
        elif not isinstance(node, Unknown):
            if node not in self._children_of:
                self._children_of[node] = Siblings(node._by_name_())
            if self._children_of[node].may_hide(missing):
                return None
            hint = self._way_to(start, path) or self._children_of[node].suggest(missing)
            message = f'{subject}: "{path}" leads nowhere: "{node.name}" has no child "{missing}"'
            self.findings.append(Finding(place, message + hint, path))
        return None

    def _way_to(self, start: Node, path: str) -> str:
        """A hint for the commonest slip: the right name, with the wrong way to it."""
        found = self._named.get(path.rpartition("/")[2])
        return "" if found is None else f'; write "{start.get_path_to(found)}"'

    @cached_property
    def _named(self) -> dict[str, Node | None]:
        """The nodes whose names are unique in the scene."""
        named: dict[str, Node | None] = {}
        for node in self.root._branch_() if self.root else ():
            named[node.name] = None if node.name in named else node
        return named

    def _beside_root(self, start: Node, path: str) -> tuple[Node, str] | None:
        """For a path by way of `/root`, the autoload or scene that it enters, and the rest."""
        climb = "/root/" if path.startswith("/") else "../" * sum(1 for _ in start._lineage_())
        if not path.startswith(climb) or self.root is None:
            return None
        name, _, rest = path.removeprefix(climb).partition("/")
        if name in self._project.settings.autoload:
            node = self._project.autoload_sample(name)
        else:
            node = self.root if name == self.root.name and climb == "/root/" else None
        return None if node is None else (node, rest or ".")


def _missing(node: Node, draft: Draft) -> str | None:
    names = [name for name in draft.kind.declared.required if not hasattr(node, name)]
    return f"{type(node).__name__} needs a value for {', '.join(names)}" if names else None


def _within(place: Place, steps: tuple[str | int, ...]) -> Place:
    """The place some steps into a value, whichever way its inline resources are written."""
    for step in steps:
        written = place.value() if isinstance(step, str) else {}
        wrapped = step not in written and "properties" in written
        place = place.at("properties", step) if wrapped else place.at(step)
    return place


def paths_in(
    value: Any, steps: tuple[str | int, ...], seen: set[int] | None = None
) -> Iterator[tuple[tuple[Any, ...], str]]:
    """The node paths in a value and in its resources, each with the steps to it."""
    if isinstance(value, NodePath) and value:
        yield steps, value
    elif isinstance(value, list | dict):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths_in(item, (*steps, step), seen)
    elif isinstance(value, Resource) and id(value) not in (seen := seen or set()):
        seen.add(id(value))
        for name in path_properties(type(value)):
            yield from paths_in(getattr(value, name, None), (*steps, name), seen)


def _first_to_fail(blueprint: Blueprint) -> Blueprint:
    """The deepest node whose branch cannot be made."""
    for child in blueprint.children:
        try:
            child.make()
        except Exception:
            return _first_to_fail(child)
    return blueprint
