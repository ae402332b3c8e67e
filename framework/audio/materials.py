"""What things are made of, for the sounds of impacts and footsteps."""

from __future__ import annotations

from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any

from framework.core.rect import Rect2
from framework.core.vector import Pair, Vec2

# A contact lies on a tile's edge, and often on its corner, so the cells around it are tried too.
_NUDGES = [Vec2(x, y) / 2 for y in (0, 1, -1) for x in (0, 1, -1)]
# Where a node's bounds may touch a tile, with its feet first.
_AROUND = [(x, y) for y in (1, 0.5, 0) for x in (0.5, 0, 1)]


def material_of(thing: Any, at: Pair | None = None) -> str:
    """The material of a node, a collision or a ray's hit, or "" if it has none. Text is its own.

    A tile layer gives that of its tile at the global point `at`, and any other node its `surface`.
    """
    if isinstance(thing, str):
        return thing
    if hasattr(thing, "collider") and hasattr(thing, "normal"):
        return material_of(thing.collider, thing.position - thing.normal / 4)
    if at is not None and hasattr(thing, "get_cell_tile_data"):
        for nudge in _NUDGES:
            tile = thing.get_cell_tile_data(thing.local_to_map(thing.to_local(nudge + at)))
            if tile is not None:
                return str(tile.material or getattr(thing, "surface", ""))
    return str(getattr(thing, "surface", ""))


def material_met(node: Any, other: Any = None) -> str:
    """The material of `other` where a node touches it, or else of the floor under a character."""
    if other is None:
        on_floor = hasattr(node, "is_on_floor") and node.is_on_floor()
        contact = on_floor and node.move_and_collide(-node.get_floor_normal(), test_only=True)
        return material_of(contact)
    if not hasattr(other, "get_cell_tile_data") or not hasattr(node, "global_transform"):
        return material_of(other)
    shape = getattr(node, "shape", None)
    box = node.global_transform.xform_rect(shape.get_rect() if shape else Rect2(0, 0, 0, 0))
    points = (box.position + box.size * part for part in _AROUND)
    return next(filter(None, (material_of(other, point) for point in points)), "")


def split_pair(pair: str) -> list[str]:
    return [name.strip() for name in pair.split("+")]


@lru_cache(maxsize=1024)
def best_pair(pairs: tuple[str, ...], one: str, other: str) -> str | None:
    """The most exact of some patterns such as "boots + *" that two materials fit, either way."""

    def fits(pair: str) -> bool:
        first, second = split_pair(pair)
        orders = (one, other), (other, one)
        return any(fnmatchcase(a, first) and fnmatchcase(b, second) for a, b in orders)

    def exactness(pair: str) -> tuple[int, int]:
        names = split_pair(pair)
        return sum("*" not in name for name in names), sum(name != "*" for name in names)

    return max(filter(fits, pairs), key=exactness, default=None)
