"""How far it is from a box's top to the ground below."""

from __future__ import annotations

from typing import Any

from framework.core.errors import RaytreeError
from framework.core.node import Node
from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.kit.terrain.waterfall import Waterfall
from framework.physics.bodies import AnimatableBody2D, PhysicsBody2D, StaticBody2D
from framework.physics.queries import intersect_point, intersect_ray
from framework.run.game import Game
from framework.scene.document import Entry
from framework.scene.editing.outline import Spot
from framework.scene.project import Project

_REACH = 100_000
_THICKEST_CEILING = 4096
_ACROSS = (0.5, 0.25, 0.75, 0.02, 0.98)  # the middle, or else whichever part has ground


def size_to_floor(project: Project, entry: Entry, path: str) -> Vec2:
    """The size at which the box at `path` reaches the ground, in every set that lists its scene."""
    reference, sizes = project.reference_to(entry), {}
    for context in project.sets_listing(entry) or [entry]:
        scene = project.packed(context)._in_context_()
        root = Spot.root_of(project, scene.entry)
        own = next(spot for spot in root.branch() if spot.draft.scene == reference)
        with Game(scene) as game:
            assert game.tree.current_scene is not None
            sizes[scene.reference] = measure(game.tree.current_scene.get_node(f"{own.path}/{path}"))
    if len(set(sizes.values())) > 1:
        raise RaytreeError(f"the ground differs between sets; name one of {', '.join(sizes)}")
    return next(iter(sizes.values()))


def measure(box: Any) -> Vec2:
    placed = box.global_transform
    others = [node for node in box.get_tree().root._branch_() if not _is_ground(node)]
    for share in _ACROSS:
        x, top = box.size.x * share, 0.5
        while top < _THICKEST_CEILING and intersect_point(
            box, placed.xform((x, top)), exclude=others
        ):
            top += 1  # it starts inside a ledge
        start, end = placed.xform((x, top)), placed.xform((x, _REACH))
        if hit := intersect_ray(box, start, end, exclude=others):
            return Vec2(box.size.x, round(placed.affine_inverse().xform(hit.position).y, 2))
    x, y = box.global_position
    raise RaytreeError(
        f'there is no ground below "{box.name}", whose top left is at {x:g},{y:g}; '
        "move it with --at, or give a --size"
    )


def drop_to_ground(node: Node, box: Rect2) -> float | None:
    """How far down a node's box in the world goes to stand on the ground, if there is any."""
    own = set(node._branch_())
    others = [n for n in node.get_tree().root._branch_() if n in own or not _is_ground(n)]
    starts = (Vec2(box.x + box.width * share, box.y + box.height / 2 - 0.5) for share in _ACROSS)
    hits = (intersect_ray(node, start, start + (0, _REACH), exclude=others) for start in starts)
    return min((round(hit.position.y - box.end.y, 2) for hit in hits if hit), default=None)


def _is_ground(node: Node) -> bool:
    """Of the things that collide, those that stay where they are."""
    if not isinstance(node, PhysicsBody2D):
        return True
    fixed = isinstance(node, StaticBody2D) and not isinstance(node, AnimatableBody2D)
    return fixed and not any(isinstance(each, Waterfall) for each in node._lineage_())
