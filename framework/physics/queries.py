"""Asking a tree's physics what lies along a line or at a point."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, NamedTuple

from framework.core.node import Node
from framework.core.vector import Pair, Vec2
from framework.physics.collider import Collider
from framework.physics.geometry import EPSILON, POINT
from framework.physics.sweeper import Sweeper
from framework.physics.world import World

ALL_LAYERS = 2**32 - 1


class RayHit(NamedTuple):
    """Where a ray ended, in the world's coordinates."""

    collider: Any  # the body, tile layer or area
    position: Vec2
    normal: Vec2


def intersect_ray(
    near: Node,
    start: Pair,
    end: Pair,
    mask: int = ALL_LAYERS,
    *,
    exclude: Collection[Node] = (),
    bodies: bool = True,
    areas: bool = False,
) -> RayHit | None:
    """The first thing between two global points, in the tree of the node `near`.

    A ray ignores shapes that it starts inside, and meets one-way platforms only from above.
    """
    start, end = Vec2.coerce(start), Vec2.coerce(end)
    ray, found_areas = _probe(near, start, end, mask, exclude, areas)
    hits = [ray.sweep(*start, *(end - start))] if bodies else []
    if found_areas:
        hits.append(ray.sweep(*start, *(end - start), found_areas))
    hit = min(filter(None, hits), key=lambda hit: hit.time, default=None)
    return hit and RayHit(hit.collider.node, Vec2(hit.x, hit.y), Vec2(hit.nx, hit.ny))


def intersect_point(
    near: Node,
    point: Pair,
    mask: int = ALL_LAYERS,
    *,
    exclude: Collection[Node] = (),
    bodies: bool = True,
    areas: bool = False,
) -> list[Any]:
    """The nodes whose shapes hold a global point, edges included."""
    x, y = point = Vec2.coerce(point)
    probe, found_areas = _probe(near, point, point, mask, exclude, areas)
    blockers = [
        *(probe.blockers(x, y, x, y) if bodies else ()),
        *probe.blockers(x, y, x, y, found_areas),
    ]
    inside = (each for shape, u, v, _, each in blockers if shape.depth(x - u, y - v)[0] > -EPSILON)
    return list(dict.fromkeys(collider.node for collider in inside))


def _probe(
    near: Node, start: Vec2, end: Vec2, mask: int, exclude: Collection[Node], areas: bool
) -> tuple[Sweeper, list[Collider]]:
    world = near.get_tree().service(World)
    world.settle()
    probe = Sweeper(
        world, (POINT,), mask, (lambda other: other.node in exclude) if exclude else None
    )
    probe.inset = -EPSILON / 2  # having no width, it would slip along the seam between two tiles
    if areas and world.overlaps is not None:
        return probe, [*world.overlaps.areas_within(mask, *start.min(end), *start.max(end))]
    return probe, []
