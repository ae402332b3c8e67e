"""The ends of a chunk, as its collision has them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from framework.core.node import Node
from framework.physics.collider import Collider
from framework.physics.geometry import Convex
from framework.physics.space import EVERYTHING, Space

_INSET = 0.01  # an edge is read this far inside the chunk
_CRACK = 4.0  # a smaller gap between two solids is no way through
_FAR = 1e9


class Edge(NamedTuple):
    """The heights of the surfaces at one end of a chunk, from the top down."""

    floors: tuple[int, ...]
    ledges: tuple[int, ...]  # one-way
    ceilings: tuple[int, ...]

    def __str__(self) -> str:
        parts = [
            f"a {kind} at y = {y}"
            for kind, heights in zip(("floor", "ledge", "ceiling"), self, strict=True)
            for y in heights
        ]
        return " and ".join(parts) or "nothing"

    @property
    def footholds(self) -> set[int]:
        return {*self.floors, *self.ledges}

    def meets(self, other: Edge) -> bool:
        """Whether each floor goes on at its height. Ledges and ceilings may end at a join."""
        shared = self.footholds & other.footholds
        return bool(shared) and shared >= {*self.floors, *other.floors}


class Outline(NamedTuple):
    """What the assembler needs to know of a chunk's scene."""

    left: float
    width: float
    bottom: float
    entry: Edge
    exit: Edge


def outline_of(root: Node, width: float | None = None) -> Outline | None:
    """None if nothing in the scene is solid. Without a `width`, it spans its collision."""
    colliders = Space.of_scene(root)._within_(EVERYTHING, -_FAR, -_FAR, _FAR, _FAR)
    if not colliders:
        return None
    left, right = min(c.x + c.left for c in colliders), max(c.x + c.right for c in colliders)
    if width is not None:
        left, right = 0.0, width
    bottom = max(c.y + c.bottom for c in colliders)
    ends = _edge_at(colliders, left + _INSET), _edge_at(colliders, right - _INSET)
    return Outline(left, right - left, bottom, *ends)


def _edge_at(colliders: list[Collider], x: float) -> Edge:
    spans: list[tuple[float, float]] = []
    one_ways: set[int] = set()
    for collider in colliders:
        for piece, u, v, one_way in collider.pieces_within(x, -_FAR, x, _FAR):
            if not (heights := [v + y for y in _crossings(piece, x - u)]):
                continue
            if one_way:
                one_ways.add(round(min(heights)))
            else:
                spans.append((min(heights), max(heights)))
    solids: list[list[float]] = []
    for top, bottom in sorted(spans):
        if solids and top < solids[-1][1] + _CRACK:
            solids[-1][1] = max(solids[-1][1], bottom)
        else:
            solids.append([top, bottom])
    # What reaches y = 0 and has ground below it is a roof, which nobody runs along.
    floors = [round(top) for top, bottom in solids if top > 0 or bottom == solids[-1][1]]
    ledges = [y for y in sorted(one_ways) if not any(a - 1 < y < b for a, b in solids)]
    return Edge(tuple(floors), tuple(ledges), tuple(round(bottom) for _, bottom in solids[:-1]))


def _crossings(piece: Convex, x: float) -> Iterator[float]:
    """Where a vertical line crosses the piece's outline. A round one counts as its box."""
    if not piece.left <= x <= piece.right:
        return
    if piece.radius:
        yield from (piece.top, piece.bottom)
        return
    for (ax, ay), (bx, by) in zip(piece.points, piece.points[1:] + piece.points[:1], strict=True):
        if ax != bx and min(ax, bx) <= x <= max(ax, bx):
            yield ay + (by - ay) * (x - ax) / (bx - ax)
