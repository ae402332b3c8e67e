"""Finding nodes: by path, by `%Name` and by pattern."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from framework.core.errors import suggest

if TYPE_CHECKING:
    from framework.core.node import Node


class _InScene(Protocol):
    """What `%Name` goes by, in a node or in the outline of a file that is being edited."""

    _parent_: Any
    _children_: Any
    _scene_file_path_: str
    _is_added_: bool


_Placed = TypeVar("_Placed", bound=_InScene)


def follow(start: Node, path: str) -> tuple[Node, str | None]:
    """Where a path ends; or else how far it leads, and the step that fails."""
    node, steps = start, path.split("/")
    if not steps[0]:
        *_, node = start._lineage_()
        if steps[1:2] != ["root"] or node._name_ != "root":
            return start, "/"
        del steps[:2]
    for step in steps:
        if step in (".", ""):
            continue
        following = node._parent_ if step == ".." else node._by_name_().get(step)
        if following is None and step[0] == "%" and len(found := uniquely_named(node, step)) == 1:
            following = found[0]
        if following is None:
            return node, step
        node = following
    return node, None


def why_missing(node: Node, step: str) -> str:
    """Why `follow` stopped at this node and step."""
    if step[0] == "%":
        count = len(uniquely_named(node, step)) or "no"
        return f'{count} nodes in the scene are named "{step[1:]}"'
    if step == "/":
        return 'a path is relative or starts with "/root", and the latter needs the tree'
    if step == "..":
        return f'"{node._name_}" has no parent'
    return f'"{node._name_}" has no child "{step}"{suggest(step, node._by_name_())}'


def between(start: Sequence[str], end: Sequence[str]) -> str:
    """The path from one node to another, given the names that lead down to each from one root."""
    forks = (depth for depth, (a, b) in enumerate(zip(start, end, strict=False)) if a != b)
    shared = next(forks, min(len(start), len(end)))
    return "/".join([*[".."] * (len(start) - shared), *end[shared:]]) or "."


def uniquely_named(node: Node, step: str) -> list[Node]:
    """What `%Name` could mean at a node."""
    name = step[1:]
    for root in scenes_to_search(node):
        # As in Godot, the first to have the name keeps it; so a big scene is searched only once.
        known = (root._uniques_ or {}).get(step)
        if known is not None and known._name_ == name and owner_of(known) is root:
            return [known]
        if found := [each for each in own_nodes(root) if each._name_ == name]:
            if len(found) == 1:
                root._uniques_ = root._uniques_ or {}
                root._uniques_[step] = found[0]
            return found
    return []


def scenes_to_search(node: _Placed) -> tuple[_Placed, ...]:
    """For `%Name`, by their roots: any that starts at the node, and then the one around it."""
    return (node, owner_of(node)) if node._scene_file_path_ else (owner_of(node),)


def owner_of(node: _Placed) -> _Placed:
    """The root of the scene that put a node where it is, or else its topmost ancestor."""
    while node._parent_ is not None:
        child, node = node, node._parent_
        if node._scene_file_path_ and not child._is_added_:
            break
    return node


def own_nodes(root: _Placed) -> list[_Placed]:
    """Of another scene inside this one, only the root and what was added under it count."""
    nodes = [child for child in root._children_ if not child._is_added_]
    for node in nodes:  # which grows by their children
        if node._scene_file_path_:
            nodes += [child for child in node._children_ if child._is_added_]
        else:
            nodes += node._children_
    return nodes


def matching(pattern: str, nodes: Iterable[Node]) -> Iterator[Node]:
    """Those whose names match. Only `*` and `?` are wildcards."""
    pattern = pattern.replace("[", "[[]")
    return (node for node in nodes if fnmatchcase(node._name_, pattern))


def is_a(node: Node, kind: type | str) -> bool:
    """`isinstance`, for a class or the name of one."""
    if isinstance(kind, str):
        return any(base.__name__ == kind for base in type(node).__mro__)
    return isinstance(node, kind)
