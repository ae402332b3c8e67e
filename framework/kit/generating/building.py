"""The pieces that crossings, landmarks and ruins are built from."""

from __future__ import annotations

from typing import Any

from framework.kit.generating.chance import Chance
from framework.kit.generating.plan import Ledge, Plan, centre
from framework.kit.generating.terrain import Span
from framework.kit.generating.theme import TILE

PLATFORM_SPAN, DECK = 3, 8  # its width in tiles; the thickness of it and of a bridge, in pixels

# The cells that a wall's fittings cover, leftward and upward from their own.
_FITTINGS = {"w": (1, 2), "b": (1, 2), "W": (2, 3), "o": (1, 1)}
_LEDGE_THICKNESS = 12
_MERLON = 2  # tiles; a ragged wall that is any narrower looks like loose bricks


def add_ledge(plan: Plan, span: Span, row: int) -> Ledge:
    """A one-way ledge, with the wall that holds it up."""
    plan.raise_wall(span, row)
    plan.ledges.append(Ledge(span, row))
    add_nine_tile(plan, "ledge", span, row, _LEDGE_THICKNESS)
    return plan.ledges[-1]


def add_nine_tile(plan: Plan, style: str, span: Span, row: int, thickness: int) -> None:
    at, size = (span.left * TILE, row * TILE), [span.width * TILE, thickness]
    more = {"style": plan.theme[style], "collision": "one_way", "seed": span.left}
    plan.place("Platforms", style.title(), "NineTile", at, size=size, **more)


def add_waterfall(plan: Plan, span: Span, top: int, foot: int) -> None:
    """It pours from the wall that is there."""
    plan.falling.update(dict.fromkeys(span.columns, top))
    plan.taken.update(span.columns)
    at, size = (span.left * TILE, top * TILE), [span.width * TILE, (foot - top) * TILE]
    plan.place("Waterfalls", "Waterfall", "raytree:waterfalls.json#water", at, size=size)


def add_platform(plan: Plan, name: str, left: int, y: int, **properties: Any) -> None:
    """A moving one, from that column on, with its middle at the pixel row `y`."""
    x = Span(left, PLATFORM_SPAN).centre
    plan.place("Platforms", name, "raytree:props.json#platform", (x, y), **properties)


def is_bare_wall(plan: Plan, span: Span, rows: range) -> bool:
    """Whether these cells are wall that can be seen, away from its ragged edges."""
    around = [(x, row) for x in span.grown(1).columns for row in range(rows[0] - 1, rows[-1] + 2)]
    cells = [(x, row) for x in span.columns for row in rows]
    return (
        all(cell in plan.walls for cell in around)
        and plan.covered.isdisjoint(cells)
        and plan.falling.keys().isdisjoint(span.columns)
        and plan.is_clear(span, rows)
        and not any(
            ledge.row in rows and ledge.span.left < span.right and span.left < ledge.span.right
            for ledge in plan.ledges
        )
    )


def add_fitting(plan: Plan, tile: str, x: int, row: int) -> bool:
    """A window, a banner or a vent, if the theme has it and there is room."""
    width, height = _FITTINGS[tile]
    span, rows = Span(x - width + 1, width), range(row - height + 1, row + 1)
    if tile not in plan.theme.tile_sets["wall"].tiles or not is_bare_wall(plan, span, rows):
        return False
    plan.walls[x, row] = tile
    plan.covered.update((x, row) for x in span.columns for row in rows)
    return True


def add_pillar(plan: Plan, x: int, top: int) -> None:
    """Against the wall, from a row down to level ground."""
    rows = range(top, plan.terrain[x].row)
    tiles = "T" + "|" * (len(rows) - 2) + "L"
    if len(rows) > 2 and plan.terrain[x].is_level and is_bare_wall(plan, Span(x, 1), rows):
        if set(tiles) <= plan.theme.tile_sets["wall"].tiles.keys():
            plan.walls.update({(x, row): tile for row, tile in zip(rows, tiles, strict=True)})
            plan.covered.update((x, row) for row in rows)


def add_wall_torch(plan: Plan, x: int, row: int) -> None:
    is_high = not plan.is_solid(x, row + 1)
    if plan.settings.torches and is_high and is_bare_wall(plan, Span(x, 1), range(row, row + 1)):
        plan.covered.add((x, row))
        plan.lit.add(x)
        plan.place("Torches", "WallTorch", plan.theme["wall_torch"], (centre(x), centre(row)))


def add_battlements(plan: Plan, span: Span, top: int) -> None:
    """On a wall whose top is that row: one at each corner, or else one in the middle."""
    corners = Span(span.left, _MERLON), Span(span.right - _MERLON, _MERLON)
    for merlon in corners if span.width > 2 * _MERLON + 1 else [span.grown(-1)]:
        if merlon.width >= _MERLON:
            plan.raise_wall(merlon, top - 1)


def add_rubble(plan: Plan, span: Span, top: int, chance: Chance) -> None:
    """What is left of the walls on both sides of one, stepping down to the ground."""
    for x, way in ((span.left - 1, -1), (span.right, 1)):
        row = top + chance.between(1, 3)
        while row < plan.terrain[x].row and not plan.terrain[x].gap and abs(x - span.middle) < 14:
            for _ in range(chance.between(1, 2)):
                if not plan.terrain[x].gap:
                    plan.raise_wall(Span(x, 1), row)
                    x += way
            row += chance.between(1, 3)
