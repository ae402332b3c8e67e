"""Asking a tree's physics what lies along a line or at a point."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from framework.core.node import Node
from framework.core.ties import ties_of
from framework.core.vector import Pair, Vec2
from framework.physics.collider import UPRIGHT, Collider
from framework.physics.geometry import EPSILON, POINT, POINT_INSET
from framework.physics.layers import ALL_LAYERS, Layers
from framework.physics.shape import Shape, pieces_of
from framework.physics.sweeper import Sweeper
from framework.physics.world import World

_new = tuple.__new__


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

    It ignores the shape or tile that it starts in, and meets one-way platforms only from above.
    """
    return Probe(near, mask, exclude).cast(start[0], start[1], end[0], end[1], bodies, areas)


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
    (x, y), probe = point, Probe(near, mask, exclude)
    probe.space.settle()
    found_areas = probe.areas_within(x, y, x, y) if areas else ()
    blockers = [
        *(probe._blockers_(x, y, x, y) if bodies else ()),
        *probe._blockers_(x, y, x, y, found_areas),
    ]
    inside = (each for shape, u, v, _, each in blockers if shape.depth(x - u, y - v)[0] > -EPSILON)
    return list(dict.fromkeys(collider.node for collider in inside))


class Probe(Sweeper):
    """A point in a tree's world; or a shape, which is turned if `at` is a transform."""

    space: World

    def __init__(
        self,
        near: Node,
        mask: int,
        exclude: Collection[Node],
        shape: Shape | None = None,
        at: Sequence[float] = (),
    ) -> None:
        excluded = frozenset(map(ties_of, exclude))
        skips = (lambda other: other.node._ties_ in excluded) if excluded else None
        basis = tuple(at[:4]) if len(at) > 2 else UPRIGHT
        if isinstance(shape, dict):
            shape = Shape.from_data(shape)
        pieces = (POINT,) if shape is None else pieces_of(shape, basis)
        super().__init__(near.get_tree().service(World), pieces, Layers.coerce(mask), skips)
        if shape is None:
            self._inset_ = POINT_INSET

    def cast(
        self, x: float, y: float, to_x: float, to_y: float, bodies: bool, areas: bool
    ) -> RayHit | None:
        if self.space.pending:
            self.space.settle()
        hit = self._sweep_(x, y, to_x - x, to_y - y) if bodies else None
        if areas:
            near = self.areas_within(min(x, to_x), min(y, to_y), max(x, to_x), max(y, to_y))
            met = self._sweep_(x, y, to_x - x, to_y - y, near) if near else None
            if met and not (hit and hit.time <= met.time):
                hit = met
        return hit and _new(RayHit, (hit[5].node, _new(Vec2, hit[1:3]), _new(Vec2, hit[3:5])))

    def areas_within(
        self, left: float, top: float, right: float, bottom: float
    ) -> Sequence[Collider]:
        """The areas that the probe may meet while its origin stays in a box."""
        overlaps, box = self.space.overlaps, self._covered_(left, top, right, bottom)
        return () if overlaps is None else overlaps.areas_within(self.mask, box)
