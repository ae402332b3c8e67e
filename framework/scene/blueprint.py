"""`Blueprint`: a node as checked values, ready to be made any number of times."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.node_path import NodePath
from framework.core.properties import declarations, unshared, unwrap
from framework.scene.problems import Place
from framework.scene.values import properties_model

if TYPE_CHECKING:
    from framework.scene.wiring import Wire

_new = object.__new__

NAMELESS = "/"  # the name of a stand-in whose real name is not known, so any path might mean it


class Unknown(Node2D):
    """Stands in for a node that could not be read, so that paths through it still work."""

    _stands_in_ = True


class Kind:
    """What loading needs to know of a node class, worked out once."""

    def __init__(self, cls: type[Node]) -> None:
        self.cls = cls
        self.declared = declared = declarations(cls)
        self.model = properties_model(cls)
        self.has_pose = issubclass(cls, Node2D) and not declared.own_constructor
        self.paths = [name for name, p in declared.properties.items() if _holds_paths(p.hint)]
        self.has_problems = cls.problems is not Node.problems
        # A static method that checks all of a scene's nodes of this class at once.
        self.problems_together = getattr(cls, "_problems_together_", None)
        self.needs_trial = bool(self.paths or declared.required or self.has_problems)
        self.initial = {} if declared.own_constructor else dict(declared.initial)
        self.storage = {
            name: name if declared.own_constructor else known.storage
            for name, known in declared.properties.items()
        }
        if self.has_pose:
            x, y = self.initial.get("position", (0.0, 0.0))
            self.initial["position"] = (
                self.initial.pop("x", x) + 0.0,
                self.initial.pop("y", y) + 0.0,
            )


def _holds_paths(hint: Any) -> bool:
    return hint is NodePath or any(map(_holds_paths, unwrap(hint)[1]))


class Draft(NamedTuple):
    """A node as files describe it. Instances of a scene share the parts they leave alone."""

    kind: Kind
    name: str
    values: dict[str, Any]
    places: tuple[Place, ...]  # each `properties` object that had a say, the last word last
    place: Place
    children: tuple[Blueprint, ...] = ()
    groups: tuple[str, ...] = ()
    wires: tuple[Wire, ...] = ()
    scene: str = ""  # the reference of the scene that this is the root of
    sound: bool = True  # false once something about the node has been reported


class Blueprint:
    """A draft, and the shortest list of assignments that makes its node."""

    __slots__ = ("children", "cls", "copies", "draft", "levels", "pose", "size", "stores", "wires")

    def __init__(self, draft: Draft) -> None:
        kind, name, values, _, _, children, groups, wires, scene, _ = self.draft = draft
        self.cls, self.children, self.wires = kind.cls, children, wires
        self.size = self.levels = 1
        if children:
            self.size += sum([child.size for child in children])
            self.levels += max([child.levels for child in children])
        stores, storage = kind.initial.copy(), kind.storage
        stores["_name_"] = name
        for key, value in values.items():
            stores[storage[key]] = value
        if groups:
            stores["_groups_"] = groups
        if scene:
            stores["_scene_file_path_"] = scene
        self.pose: tuple[float, float, float] | None = None
        if kind.has_pose:
            x, y = stores.pop("position")
            self.pose = x, y, stores.pop("rotation", 0.0)
        self.stores = tuple(stores.items())
        self.copies = kind.declared.own_constructor or not _SHARED.isdisjoint(
            map(type, stores.values())
        )

    def make(self) -> tuple[Node, list[tuple[Node, Blueprint]]]:
        """A new branch, and those of its nodes whose connections have yet to be made."""
        wired: list[tuple[Node, Blueprint]] = []
        return _build((self,), None, wired)[0], wired


_SHARED = frozenset((list, dict, set))


def _build(
    blueprints: tuple[Blueprint, ...], parent: Node | None, wired: list[tuple[Node, Blueprint]]
) -> list[Node]:
    """Make these siblings and their descendants. `wired` collects those with connections."""
    nodes = []
    for order, blueprint in enumerate(blueprints):
        node: Any
        if blueprint.copies and blueprint.draft.kind.declared.own_constructor:
            node = blueprint.cls()
        else:
            node = _new(blueprint.cls)
        if blueprint.pose is not None:
            node._x_, node._y_, node._rotation_ = blueprint.pose
        if blueprint.copies:
            _assign_copies(node, blueprint)
        else:
            for name, value in blueprint.stores:
                setattr(node, name, value)
        node._parent_, node._order_ = parent, order
        if blueprint.children:
            children = _build(blueprint.children, node, wired)
            if node._children_:
                _join_own_children(node, children)
            else:
                node._children_, node._names_ = children, None
        if blueprint.wires:
            wired.append((node, blueprint))
        nodes.append(node)
    return nodes


def _assign_copies(node: Node, blueprint: Blueprint) -> None:
    own_groups = node._groups_
    for name, value in blueprint.stores:
        setattr(node, name, unshared(value))
    for group in own_groups:
        node.add_to_group(group)


def _join_own_children(node: Node, children: list[Node]) -> None:
    """Add the file's children after those that the node's constructor made."""
    for child in children:
        if child._name_ in node._by_name_():
            raise ValueError(f'{type(node).__name__} makes its own child named "{child._name_}"')
        child._parent_ = None
        node.add_child(child)
