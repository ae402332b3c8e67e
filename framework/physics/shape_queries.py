"""Asking a tree's physics what a shape overlaps, or would run into."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, NamedTuple

from framework.core.node import Node
from framework.core.transform import Transform2D
from framework.core.vector import Pair, Vec2
from framework.physics.collider import Collider, Hit
from framework.physics.collisions import place_of_hit
from framework.physics.geometry import EPSILON
from framework.physics.layers import ALL_LAYERS
from framework.physics.queries import Probe
from framework.physics.shape import Shape


class ShapeHit(NamedTuple):
    """Where a shape met something, in the world's coordinates."""

    collider: Any  # the body, tile layer or area
    position: Vec2  # of the contact
    normal: Vec2
    fraction: float  # of the motion, that was made before it
    cell: tuple[int, int] | None  # of a tile layer


def intersect_shape(
    near: Node,
    shape: Shape,
    at: Pair | Transform2D,
    mask: int = ALL_LAYERS,
    *,
    exclude: Collection[Node] = (),
    bodies: bool = True,
    areas: bool = False,
) -> list[Any]:
    """The nodes that a shape overlaps, at a global position or transform."""
    hits = shape_hits(Probe(near, mask, exclude, shape, at), at, Vec2.ZERO, bodies, areas)
    return [hit.collider for hit in hits]


def cast_shape(
    near: Node,
    shape: Shape,
    at: Pair | Transform2D,
    motion: Pair,
    mask: int = ALL_LAYERS,
    *,
    exclude: Collection[Node] = (),
    bodies: bool = True,
    areas: bool = False,
) -> ShapeHit | None:
    """The first thing that a moving shape meets. What it overlaps at the start comes first."""
    hits = shape_hits(Probe(near, mask, exclude, shape, at), at, motion, bodies, areas)
    return hits[0] if hits else None


def shape_hits(
    probe: Probe, at: Pair | Transform2D, motion: Pair, bodies: bool, areas: bool
) -> list[ShapeHit]:
    """All that a probe overlaps; or if nothing, all that it meets first as it moves."""
    probe.space.settle()
    (x, y), (dx, dy) = at[-2:], motion
    way = min(x, x + dx), min(y, y + dy), max(x, x + dx), max(y, y + dy)
    near = [
        *(probe.space._within_(probe.mask, *probe._covered_(*way)) if bodies else ()),
        *(probe.areas_within(*way) if areas else ()),
    ]
    inside: dict[Collider, Hit] = {}
    for obstacle, u, v, _, collider in probe._blockers_(x, y, x, y, near):
        depth, nx, ny = obstacle.depth(x - u, y - v)
        if depth > EPSILON:
            inside.setdefault(collider, Hit(0.0, x, y, nx, ny, collider, (obstacle.solid, u, v)))
    hits = list(inside.values())
    if not hits and (dx or dy):
        met = [hit for each in near if (hit := probe._sweep_(x, y, dx, dy, [each]))]
        soonest = min([hit.time for hit in met], default=0.0)
        hits = [hit for hit in met if hit.time <= soonest + 1e-9]
    return [_shape_hit(hit, probe) for hit in hits]


def _shape_hit(hit: Hit, probe: Probe) -> ShapeHit:
    point, cell = place_of_hit(hit, probe, Vec2(hit.x, hit.y))
    return ShapeHit(hit.collider.node, point, Vec2(hit.nx, hit.ny), hit.time, cell)
