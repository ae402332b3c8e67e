"""The things that a level is remembered by, one to a screen or two."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

from framework.kit.generating import building
from framework.kit.generating.building import DECK, PLATFORM_SPAN
from framework.kit.generating.chance import Chance
from framework.kit.generating.patterns import HARD
from framework.kit.generating.plan import Ledge, Plan
from framework.kit.generating.terrain import Span
from framework.kit.generating.theme import TILE

_APART = 20  # tiles between landmarks, at least
_HIGHEST_ROUTE = 7  # tiles above the ground, so that it stays in view

# Builds on some level ground, and returns the columns that it took; or None if it does not fit.
Builder = Callable[[Plan, Span, Chance], Span | None]


def add_landmarks(plan: Plan) -> None:
    chance, settings, terrain = plan.chance("landmarks"), plan.settings, plan.terrain
    for haven in plan.havens():
        plan.built.update(haven.columns)
        if settings.walls:
            _shrine(plan, haven, chance)
    amounts: dict[Builder, float] = {
        _gallery: 2.2 * settings.ledges,
        _tower: 1.3 * settings.ledges,
        _lift: 0.6 * settings.moving_platforms * bool(settings.ledges),
        _gatehouse: settings.walls,
        _cascade: settings.waterfalls,
    }
    # Each seed favours some kinds. Whichever is furthest behind its share then goes first.
    amounts = {build: amounts[build] * chance.between(4, 16) / 10 for build in amounts}
    counts = {
        build: amount * chance.between(10, 90) / 100 for build, amount in amounts.items() if amount
    }
    free_from = terrain.start.right + chance.between(0, _APART)
    for flat in terrain.flats():
        columns = [x for x in flat.columns if x >= free_from and x not in plan.built]
        if not columns or columns[-1] - columns[0] >= len(columns):  # none, or not in one run
            continue
        for build in sorted(counts, key=lambda build: counts[build] / amounts[build])[:3]:
            if span := build(plan, Span(columns[0], len(columns)), chance):
                counts[build] += 1
                plan.built.update(span.columns)
                free_from = span.right + chance.between(_APART, 2 * _APART)
                break


def _centred(flat: Span, least: int, most: int) -> Span | None:
    width = min(flat.width, most)
    return Span(flat.left + (flat.width - width) // 2, width) if width >= least else None


def _shrine(plan: Plan, haven: Span, chance: Chance) -> None:
    """A facade with a great window, behind the start, a checkpoint or the goal."""
    row, x = plan.terrain[haven.left].row, haven.middle
    is_goal = haven == plan.terrain.goal
    wall, top = Span(x - 4, 8), row - 6 - is_goal
    plan.raise_wall(wall, top)
    if is_goal:
        building.add_battlements(plan, wall, top)
        plan.raise_wall(wall.grown(-2), top - 3)
        building.add_battlements(plan, wall.grown(-2), top - 3)
    else:
        plan.raise_wall(wall.grown(-1), top - 1)
        plan.raise_wall(wall.grown(-chance.between(2, 3)), top - 2)
    building.add_rubble(plan, wall, top + 1, chance)
    building.add_fitting(plan, "W", x, row - 4)
    for outer, inner in ((x - 3, x - 2), (x + 2, x + 1)):
        building.add_pillar(plan, outer, top + 1)
        building.add_wall_torch(plan, inner, row - 3)


def _gallery(plan: Plan, flat: Span, chance: Chance) -> Span | None:
    """An upper route on piers, which runs on over whatever comes next."""
    terrain, reach = plan.terrain, plan.reach
    if flat.width <= reach.piece + 1:
        return None
    grade, count = min(terrain.grades[flat.left], HARD), chance.between(4, 7)
    route = [Ledge(Span(flat.left + 1, reach.piece + 1), terrain[flat.left].row - reach.step)]
    while len(route) < count:
        span, row = route[-1]
        width = reach.piece + chance.between(1, 3) + (len(route) == count - 1)
        ahead = terrain.peak(Span(span.right, width + reach.gap(grade)))
        rise = reach.step if ahead - row < 5 else chance.pick((0, 0, 1, -1))
        rise = -1 if ahead - row >= _HIGHEST_ROUTE else rise
        if not (jump := reach.gap(grade, max(rise, 0))):
            rise, jump = 0, reach.gap(grade)
        ledge = Ledge(Span(span.right + chance.between(2, jump), width), row - rise)
        is_low = terrain.peak(ledge.span.grown(1)) - ledge.row < min(reach.step + 1, 3)
        if is_low or not plan.built.isdisjoint(ledge.span.grown(2).columns):
            break
        route.append(ledge)
    whole = Span(flat.left + 1, route[-1].span.right - flat.left - 1)
    if len(route) < 3 or any(x in plan.built or x in plan.falling for x in whole.columns):
        return None
    plan.routes.append([building.add_ledge(plan, *ledge) for ledge in route])
    _dress_gallery(plan, route, chance)
    return whole


def _dress_gallery(plan: Plan, route: list[Ledge], chance: Chance) -> None:
    """Bridges or arches between the piers, a turret at the end, and something on each pier."""
    has_arches = chance.odds(0.6)
    for before, (span, row) in pairwise(route):
        between = Span(before.span.right, span.left - before.span.right)
        lower, ground = max(row, before.row), plan.terrain.peak(between)
        if row == before.row and between.width > 2 and chance.odds(0.6 * plan.settings.bridges):
            building.add_nine_tile(plan, "bridge", between, row, DECK)
        elif has_arches and ground - lower >= 5:
            plan.walls.update({(x, lower + down): "#" for x in between.columns for down in (1, 2)})
        elif has_arches:
            plan.raise_wall(between, max(lower + 2, ground - chance.between(1, 2)))
    span, row = route[-1]
    if chance.odds(0.65):
        plan.raise_wall(span, row - 4)
        building.add_battlements(plan, span, row - 4)
        building.add_fitting(plan, "W" if span.width % 2 == 0 else "w", span.middle, row - 1)
    for span, row in route:
        if not building.add_fitting(plan, chance.pick("wb"), span.middle, row + 2):
            building.add_wall_torch(plan, span.middle, row + 1)


def _tower(plan: Plan, flat: Span, chance: Chance) -> Span | None:
    """Ledges from side to side, up to a roof."""
    reach, row = plan.reach, plan.terrain[flat.left].row
    width = reach.piece + 1
    if not (wall := _centred(flat, 2 * width, 2 * width + min(reach.gap(0, reach.step), 2))):
        return None
    floors, route = min(max(chance.between(6, 12) // reach.step, 3), 6), []
    top, side = row - floors * reach.step, chance.between(0, 1)
    plan.raise_wall(wall, top)
    for floor in range(1, floors):
        left = wall.left if (floor + side) % 2 else wall.right - width
        route.append(building.add_ledge(plan, Span(left, width), row - floor * reach.step))
    route.append(building.add_ledge(plan, wall, top))
    if chance.odds(0.5):
        plan.raise_wall(crown := wall.grown(-1), top - 3)
        building.add_battlements(plan, crown, top - 3)
    building.add_rubble(plan, wall, row - chance.between(4, 7), chance)
    fitting = chance.pick("wwbo")
    for index, (span, height) in enumerate(route[:-1]):
        x = wall.right - 2 if span.left == wall.left else wall.left + 1
        if index % 2:
            building.add_wall_torch(plan, x, height)
        else:
            building.add_fitting(plan, fitting, x, height)
    plan.routes.append(route)
    return wall


def _lift(plan: Plan, flat: Span, chance: Chance) -> Span | None:
    """A platform that rises beside a turret."""
    width = plan.reach.piece + 2
    if not (site := _centred(flat, width + PLATFORM_SPAN + 1, width + PLATFORM_SPAN + 1)):
        return None
    row, height = plan.terrain[flat.left].row, chance.between(6, 8)
    shaft, turret = Span(site.left + 1, PLATFORM_SPAN), Span(site.right - width, width)
    plan.raise_wall(shaft, row - height - 1)
    plan.raise_wall(turret, row - height - 4)
    building.add_battlements(plan, turret, row - height - 4)
    plan.routes.append([building.add_ledge(plan, turret, row - height)])
    building.add_rubble(plan, Span(shaft.left, site.width - 1), row - height + 2, chance)
    y, travel = row * TILE - DECK // 2, [0, DECK - height * TILE]
    building.add_platform(plan, "Lift", shaft.left, y, travel=travel, wait_time=1)
    plan.taken.update(shaft.columns)
    plan.blocked.update(shaft.columns)
    building.add_pillar(plan, shaft.middle, row - height)
    building.add_fitting(plan, "W", turret.middle, row - height + 4)
    building.add_wall_torch(plan, turret.middle, row - height - 3)
    return site


def _gatehouse(plan: Plan, flat: Span, chance: Chance) -> Span | None:
    """A hall with a solid roof, too high for any jump to meet."""
    if not (hall := _centred(flat, 8, 12)):
        return None
    ceiling = plan.terrain.peak(hall.grown(plan.reach.gap(HARD))) - plan.reach.headroom - 1
    row = plan.terrain[hall.left].row
    if row - ceiling > plan.reach.headroom + 3:
        return None
    plan.overhead.update((x, ceiling - up) for x in hall.columns for up in (1, 2))
    plan.raise_wall(hall, ceiling - 1)
    if not plan.has_roof:
        upper = Span(hall.left + chance.between(1, hall.width - 6), 5)
        top = ceiling - chance.between(6, 7)
        plan.raise_wall(upper, top)
        building.add_battlements(plan, upper, top)
        building.add_fitting(plan, chance.pick("wb"), upper.middle, ceiling - 4)
    building.add_rubble(plan, hall, row - 5, chance)
    for pillar, torch in ((hall.left + 1, hall.left + 2), (hall.right - 2, hall.right - 3)):
        building.add_pillar(plan, pillar, ceiling)
        building.add_wall_torch(plan, torch, row - 3)
    building.add_fitting(plan, "b" if hall.width % 2 else "W", hall.middle, row - 2)
    return hall


def _cascade(plan: Plan, flat: Span, chance: Chance) -> Span | None:
    """A waterfall down a wall, far enough from any jump not to spoil it."""
    least = 2 * plan.reach.piece + 4
    if not (wall := _centred(flat, least, least + chance.between(0, 4))):
        return None
    if not plan.falling.keys().isdisjoint(wall.grown(_APART // 2).columns):
        return None
    row = plan.terrain[flat.left].row
    top = row - chance.between(6, 10)
    plan.raise_wall(wall.grown(-1), top)
    building.add_rubble(plan, wall.grown(-1), top, chance)
    pool = wall.grown(-plan.reach.piece - 1)
    is_twin = pool.width >= 5
    for fall in (Span(pool.left, 2), Span(pool.right - 2, 2)) if is_twin else [pool]:
        building.add_waterfall(plan, fall, top + 2, row)
    for x in (pool.left - 1, pool.right, pool.middle):
        building.add_pillar(plan, x, top + 1)
    return wall
