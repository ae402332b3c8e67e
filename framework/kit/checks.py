"""What the `problems()` of the kit's nodes and resources share."""

from __future__ import annotations

from collections.abc import Iterator

from framework.core.errors import RaytreeError
from framework.core.node import Node
from framework.scene.packed import PackedScene


def may_be(node: Node, kind: type[Node]) -> bool:
    """Whether it is of a kind, or stands in for a node that is reported as broken already."""
    return isinstance(node, kind) or hasattr(node, "_stands_in_")


def parent_problems(component: Node, kind: type[Node]) -> Iterator[str]:
    parent = component._parent_
    if parent is not None and not may_be(parent, kind):
        yield (
            f"{type(component).__name__} works only as a child of a {kind.__name__}, and "
            f'"{parent.name}" is a {type(parent).__name__}'
        )


def root_class_of(scene: PackedScene) -> type[Node] | None:
    """None if the scene is too broken to tell, which is reported where it is written."""
    try:
        blueprint = scene.project.compile(scene.entry).value
    except (RaytreeError, ValueError):
        return None
    cls: type[Node] | None = blueprint and blueprint.kind.cls
    return None if hasattr(cls, "_stands_in_") else cls
