"""`Blueprint`: a node as checked values, ready to be made any number of times."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core.lifecycle import NO_CHILDREN, OUTSIDE
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.node_path import NodePath
from framework.core.properties import declarations, is_built_in, unshared, unwrap
from framework.core.resource import Resource
from framework.core.specialising import own_copy
from framework.scene.problems import Place
from framework.scene.values import blaming_defaults, properties_model

if TYPE_CHECKING:
    from framework.scene.wiring import Wire

_new = object.__new__


class Unknown(Node2D):
    """Stands in for a node that could not be read, so that paths through it still work."""

    _stands_in_ = True


class Kind:
    """What loading needs to know of a node class, worked out once."""

    def __init__(self, cls: type[Node]) -> None:
        self.cls = cls
        self.build: Callable[..., Node] = own_copy(_build)
        self.declared = declared = declarations(cls)
        self.constructs = declared.own_constructor  # or else the node is filled in directly
        storage = {name: known.storage for name, known in declared.properties.items()}
        self.model = properties_model(cls, {} if self.constructs else storage)
        self.paths = path_properties(cls)
        self.has_problems = cls.problems is not Node.problems
        # A static method that checks all of a scene's nodes of this class at once.
        self.problems_together = getattr(cls, "_problems_together_", None)
        self.needs_trial = bool(self.paths or declared.required or self.has_problems)
        self.initial = {} if self.constructs else dict(declared.initial)
        self.has_pose = issubclass(cls, Node2D) and not self.constructs
        if self.has_pose:
            x, y = self.initial.get("position", (0.0, 0.0))
            self.initial["position"] = (
                self.initial.pop("x", x) + 0.0,
                self.initial.pop("y", y) + 0.0,
            )
            self.initial.setdefault("rotation", 0.0)
        self.copies = (
            self.constructs
            or any(type(value) in (list, dict, set) for value in self.initial.values())
            or any(_holds(known.hint, list, dict) for known in declared.properties.values())
        )


@lru_cache(maxsize=1024)
def kind_of(cls: type[Node]) -> Kind:
    """Raises ValueError if the class's own defaults are wrong."""
    with blaming_defaults(cls):
        return Kind(cls)


def path_properties(cls: type) -> list[str]:
    """The properties that may hold a node path, at any depth."""
    return _path_properties(cls)  # to mypy, a cached function cannot take a node's class


@lru_cache(maxsize=1024)
def _path_properties(cls: Any) -> list[str]:
    properties = declarations(cls).properties.items()
    return [name for name, known in properties if _may_hold_paths(known.hint, set())]


def _may_hold_paths(hint: Any, seen: set[type]) -> bool:
    kind, inner = unwrap(hint)
    if isinstance(kind, type) and issubclass(kind, Resource) and kind not in seen:
        if kind is Resource or not is_built_in(kind):
            return True  # a file may give a subclass
        seen.add(kind)
        inner = tuple(known.hint for known in declarations(kind).properties.values())
    return kind is NodePath or any(_may_hold_paths(each, seen) for each in inner)


def _holds(hint: Any, *kinds: type) -> bool:
    kind, arguments = unwrap(hint)
    return kind in kinds or any(_holds(argument, *kinds) for argument in arguments)


class Draft(NamedTuple):
    """A node as files describe it. Instances of a scene share the parts they leave alone."""

    kind: Kind
    name: str
    values: dict[str, Any]  # by the attribute that each is assigned to
    place: Place
    sound: bool = True  # false once something about the node has been reported
    children: tuple[Blueprint, ...] = ()
    groups: tuple[str, ...] = ()
    wires: tuple[Wire, ...] = ()
    scene: str = ""  # the reference of the scene that this is the root of
    sources: tuple[Place, ...] = ()  # see `places`
    is_added: bool = False  # put under an instance by the scene around that

    @property
    def places(self) -> tuple[Place, ...]:
        """Each `properties` object that had a say, the last word last."""
        return self.sources or (self.place.at("properties"),)

    def instanced_at(self, place: Place) -> Draft:
        return self._replace(place=place, sources=self.places)


class Blueprint:
    """A draft, and the shortest list of assignments that makes its node."""

    __slots__ = ("children", "draft", "kind", "levels", "name", "pose", "size", "stores", "wires")

    def __init__(self, draft: Draft) -> None:
        kind, name, values, _, _, children, groups, wires, scene, _, is_added = self.draft = draft
        self.kind, self.children, self.wires = kind, children, wires
        self.size = self.levels = 1
        if children:
            self.size += sum([child.size for child in children])
            self.levels += max([child.levels for child in children])
        self.stores = stores = {**kind.initial, **values}
        self.name = name
        if groups:
            stores["_groups_"], stores["_involved_"] = groups, True
        if scene:
            stores["_scene_file_path_"] = scene
        if is_added:
            stores["_is_added_"] = True
        self.pose: tuple[float, float, float] | None = None
        if kind.has_pose:
            position = stores.pop("position")
            self.pose = position[0], position[1], stores.pop("rotation")

    @property
    def cls(self) -> type[Node]:
        return self.kind.cls

    def make(self) -> tuple[Node, list[tuple[Node, Blueprint]]]:
        """A new branch, and those of its nodes whose connections have yet to be made."""
        wired: list[tuple[Node, Blueprint]] = []
        return self.kind.build(self, None, 0, wired), wired


def _build(
    blueprint: Blueprint, parent: Node | None, order: int, wired: list[tuple[Node, Blueprint]]
) -> Any:
    """Make a node and its descendants. `wired` collects those with connections."""
    kind = blueprint.kind
    node: Any = kind.cls() if kind.constructs else _new(kind.cls)
    node._name_ = blueprint.name
    node._order_ = order
    if pose := blueprint.pose:  # the slots of a `Node2D`, as its `_initialise_` fills them
        node._x_, node._y_, node._rotation_ = pose
        node._parent_ = node._tree_ = None
        node._children_, node._phase_, node._busy_ = NO_CHILDREN, OUTSIDE, 0
        node._wants_ready_, node._freed_ = True, False
    if kind.copies:
        assign_copies(node, blueprint)
    elif stores := blueprint.stores:
        for name in stores:
            setattr(node, name, stores[name])
    node._parent_ = parent
    if blueprint.children:
        children: list[Node] = []
        for child in blueprint.children:
            build = child.kind.build
            children.append(build(child, node, len(children), wired))
        if node._children_ or node._names_ is not None:
            join_own_children(node, children)
        else:
            node._children_ = children
    if blueprint.wires:
        wired.append((node, blueprint))
    return node


def assign_copies(node: Node, blueprint: Blueprint) -> None:
    """Give a node the blueprint's values, in lists and dicts of its own."""
    own_groups = node._groups_
    for name, value in blueprint.stores.items():
        setattr(node, name, unshared(value))
    for group in own_groups:
        node.add_to_group(group)


def join_own_children(node: Node, children: list[Node]) -> None:
    """Add the file's children after those that the node's constructor made."""
    for child in children:
        if child._name_ in node._by_name_():
            raise ValueError(f'{type(node).__name__} makes its own child named "{child._name_}"')
        child._parent_ = None
        node.add_child(child)
