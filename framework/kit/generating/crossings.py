"""What is in and over the gaps: spikes, bridges, ferries, stepping stones and waterfalls."""

from __future__ import annotations

from framework.kit.generating import building
from framework.kit.generating.building import DECK, PLATFORM_SPAN
from framework.kit.generating.chance import Chance
from framework.kit.generating.forms import stone_width
from framework.kit.generating.plan import Plan, centre
from framework.kit.generating.terrain import Span
from framework.kit.generating.theme import TILE

_SPIKES_HEIGHT = 6
_FERRY_SPEEDS = (40, 48, 60, 72)  # by difficulty


def add_crossings(plan: Plan) -> None:
    terrain, water = plan.terrain, plan.chance("pit waterfalls")
    for gap in terrain.gaps():
        row, _, kind = terrain[gap.left]
        grade = terrain.grades[gap.left]
        jump = plan.reach.gap(grade)
        if kind == "spikes":
            for x in gap.columns:
                y = terrain.floor(x) * TILE - _SPIKES_HEIGHT // 2
                plan.place("Hazards", "Spikes", "raytree:props.json#spikes", (centre(x), y))
        elif kind == "bridge":
            building.add_nine_tile(plan, "bridge", gap, row, DECK)
            _pour(plan, gap, row, water)
        elif kind == "broken_bridge":
            near = (gap.width - jump) // 2
            for half in Span(gap.left, near), Span(gap.left + near + jump, gap.width - near - jump):
                building.add_nine_tile(plan, "bridge", half, row, DECK)
        elif kind == "ferry":
            y, travel = row * TILE + DECK // 2, [(gap.width - PLATFORM_SPAN) * TILE, 0]
            speed = _FERRY_SPEEDS[grade]
            building.add_platform(plan, "Ferry", gap.left, y, travel=travel, speed=speed)
            _spill(plan, gap, row, water)
        elif kind == "stones":
            width = stone_width(plan.reach, grade)
            for left in range(gap.left + jump, gap.right, jump + width):
                building.add_ledge(plan, Span(left, width), row)
        elif gap.width >= 3:
            _spill(plan, gap, row, water, 0.4)
        if kind not in ("spikes", "chasm"):
            plan.built.update(gap.columns)


def _pour(plan: Plan, gap: Span, row: int, chance: Chance) -> None:
    """A sluice in a wall behind a bridge."""
    if chance.odds(0.6 * plan.settings.waterfalls):
        wall = Span(gap.left + 1, gap.width - 2)
        top = row - chance.between(5, 7)
        plan.raise_wall(wall, top)
        plan.raise_wall(gap.grown(1), row + 1)
        building.add_battlements(plan, wall, top)
        width = 2 + gap.width % 2
        fall = Span(gap.left + (gap.width - width) // 2, width)
        building.add_waterfall(plan, fall, top + 2, plan.terrain.bottom + 1)
        for x in (fall.left - 1, fall.right):
            building.add_fitting(plan, "b", x, top + 3)


def _spill(plan: Plan, gap: Span, row: int, chance: Chance, share: float = 1.0) -> None:
    """A drain below the rim, where it drags no jump down."""
    if chance.odds(0.5 * share * plan.settings.waterfalls):
        plan.raise_wall(gap.grown(1), row + 1)
        width = 2 - gap.width % 2
        fall = Span(gap.left + (gap.width - width) // 2, width)
        building.add_waterfall(plan, fall, row + 2, plan.terrain.bottom + 1)
