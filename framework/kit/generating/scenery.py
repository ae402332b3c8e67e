"""What is only seen: ruins, groves and clearings, and a roof."""

from __future__ import annotations

from collections.abc import Iterator

from framework.core.scalars import clamp
from framework.kit.generating import building
from framework.kit.generating.chance import Chance
from framework.kit.generating.patterns import INSANE
from framework.kit.generating.plan import Plan, centre
from framework.kit.generating.terrain import Span
from framework.kit.generating.theme import GRASSES, HANGINGS, PROPS, TILE, TREES

_TREE_HEIGHT, _TREE_REACH = 6, 2  # the tiles that a crown may take: upward, and to each side
_MOODS = ("grove", "grove", "ruin", "arcade", "clearing")  # and two more, which the seed picks
_SKY = 4  # tiles that can be seen above all that the level needs


def add_districts(plan: Plan) -> None:
    """The ground between the landmarks is a grove, a ruin, an arcade or a clearing, by turns."""
    chance = plan.chance("districts")
    moods = chance.deck([*_MOODS, *[chance.pick(("grove", "grove", "ruin", "clearing"))] * 2])
    for district in _districts(plan, chance):
        plan.districts.append((district, mood := next(moods)))
        if mood in ("ruin", "arcade") and chance.odds(plan.settings.walls):
            if mood == "ruin" or not _arcade(plan, district.grown(-1), chance):
                _ruin(plan, district.grown(-2), chance)


def _districts(plan: Plan, chance: Chance) -> Iterator[Span]:
    left, longest = 0, 0
    for x in range(plan.terrain.width + 1):
        if x in plan.built or x == plan.terrain.width or x - left >= longest:
            if x - left >= 6:
                yield Span(left, x - left)
            left, longest = x, chance.between(22, 34)


def _ruin(plan: Plan, site: Span, chance: Chance) -> None:
    """Bays of broken wall, tallest in the middle, with one kind of fitting in rhythm."""
    terrain, bays, left = plan.terrain, [], site.left
    while left + 3 <= site.right:
        bay = Span(left, min(chance.between(4, 7), site.right - left))
        left = bay.right
        is_end = bay.left == site.left or bay.right + 3 > site.right
        if terrain[bay.left].gap or terrain[bay.right - 1].gap:
            left = bay.left + 1
        elif is_end or chance.odds(0.85):
            top = terrain.peak(bay) - (chance.between(2, 4) if is_end else chance.between(4, 7))
            bays.append((bay, top))
    for bay, top in bays:
        plan.raise_wall(bay, top)
        if chance.odds(0.35):
            building.add_battlements(plan, bay, top)
        else:
            stump = chance.between(2, bay.width - 1)
            plan.raise_wall(Span(chance.pick((bay.left, bay.right - stump)), stump), top - 1)
        building.add_rubble(plan, bay, top + 1, chance)
    fitting = chance.pick("wwbW")
    for index, (bay, top) in enumerate(bays):
        row = terrain.peak(bay) - 2
        if index % 2 or not building.add_fitting(plan, fitting, bay.middle, row):
            building.add_wall_torch(plan, bay.middle, max(row - 1, top + 1))
        building.add_pillar(plan, bay.left, top + 1)


def _arcade(plan: Plan, site: Span, chance: Chance) -> bool:
    """An aqueduct's arches, level over whatever the ground does. Returns whether it fits."""
    pier, opening = 2, chance.between(3, 4)
    arches = min((site.width - pier) // (pier + opening), 5)
    whole = Span(site.left, arches * (pier + opening) + pier)
    rows = [plan.terrain[x].row for x in whole.columns]
    if arches < 2 or max(rows) - min(rows) > 4:
        return False
    top, fallen = min(rows) - chance.between(6, 7), chance.between(1, 2 * arches)
    for index in range(arches + 1):
        left = whole.left + index * (pier + opening)
        plan.raise_wall(Span(left, pier), top)
        if index < arches and index != fallen:
            arch = Span(left + pier, opening)
            plan.walls.update({(x, row): "#" for x in arch.columns for row in (top, top + 1)})
            plan.walls.update({(x, top + 2): "#" for x in (arch.left, arch.right - 1)})
    return True


def add_roof(plan: Plan) -> None:
    """Sets the level's top, and in a cave fills down from it in vaults."""
    terrain, chance, around = plan.terrain, plan.chance("roof"), plan.reach.gap(INSANE)
    clearance = max(plan.reach.headroom + 1, _TREE_HEIGHT)
    needed = [column.row - clearance for column in terrain.columns]  # the highest row of air
    claims = [(x, row - clearance) for span, row in plan.ledges for x in span.columns]
    for x, row in (*claims, *plan.covered, *plan.falling.items()):
        needed[x] = min(needed[x], row - 1)
    plan.top = min(needed) - _SKY
    vaults, left = list[tuple[Span, int]](), 0
    while plan.has_roof and left < terrain.width:
        vault = Span(left, min(chance.between(3, 6), terrain.width - left))
        row = min(needed[max(left - around, 0) : vault.right + around])
        vaults.append((vault, row - chance.pick((0, 0, 1, 2))))
        left = vault.right
    halls = dict(sorted(plan.overhead))  # their roofs join this one
    for index, (vault, row) in enumerate(vaults):
        # It comes down from a high vault by degrees.
        ceiling = min(row, *(other + 2 for _, other in vaults[max(index - 1, 0) : index + 2]))
        for x in vault.columns:
            plan.overhead.update((x, row) for row in range(plan.top, halls.get(x, ceiling)))
            if (x, ceiling) in plan.walls:  # so that it meets the roof with no ragged edge
                plan.walls.setdefault((x, ceiling - 1), "#")


def add_torches(plan: Plan) -> None:
    """They mark the ends of the long crossings, and any long stretch that has no light."""
    terrain, chance, amount = plan.terrain, plan.chance("torches"), plan.settings.torches
    spots = [
        x
        for gap in terrain.gaps()
        if terrain[gap.left].gap not in ("chasm", "spikes") and chance.odds(amount)
        for x in (gap.left - 1, gap.right)
    ]
    if amount and not plan.settings.walls:
        spots += [x for haven in plan.havens() for x in (haven.middle - 3, haven.middle + 2)]
    lit = [*spots, *plan.lit]
    for flat in terrain.flats() if amount else ():
        x = chance.pick((flat.left, flat.right - 1))
        if all(abs(x - other) * amount > 16 for other in lit):
            spots.append(x)
            lit.append(x)
    for x in sorted(spots):
        if x not in plan.taken:
            plan.stand("Torches", "Torch", plan.theme["torch"], x)
            plan.lit.add(x)


def add_trees(plan: Plan) -> None:
    """The species changes along the way, with a few of the next among the last of each."""
    terrain, chance = plan.terrain, plan.chance("trees")
    species = chance.shuffled(TREES)
    groves = {x for span, mood in plan.districts if mood == "grove" for x in span.columns}
    groves.update(x for haven in plan.havens() for x in haven.columns)
    open_ground = {x for span, mood in plan.districts if mood == "clearing" for x in span.columns}
    under_ledges = plan.under_ledges()
    free_from = 1
    for x, column in enumerate(terrain.columns):
        share = 0.75 if x in groves else 0.03 if x in open_ground else 0.12
        if x < free_from or x in plan.taken or x in under_ledges or not column.is_level:
            continue
        trunk, crown = Span(x, 1).grown(1), Span(x, 1).grown(_TREE_REACH)
        if (
            chance.odds(share * plan.settings.trees)
            and not any(terrain[near].gap or near in plan.falling for near in trunk.columns)
            and not any((x, column.row - up) in plan.walls for up in (2, 3, 4))
            and plan.lit.isdisjoint(trunk.columns)
            and plan.is_clear(trunk, [column.row - 2])
            and plan.is_clear(crown, range(column.row - _TREE_HEIGHT, column.row - 2))
        ):
            third = (x + chance.between(-12, 12)) * len(species) // terrain.width
            tree = species[clamp(third, 0, len(species) - 1)]
            plan.stand("Trees", "Tree", plan.theme[tree], x)
            free_from = x + chance.between(2, 4)


def add_props(plan: Plan) -> None:
    terrain, chance, amount = plan.terrain, plan.chance("props"), plan.settings.props
    props = chance.deck(PROPS)
    for flat in terrain.flats():
        x = chance.between(flat.left + 1, flat.right - 2)
        around = Span(x, 1).grown(1)
        if flat.width >= 4 and chance.odds(0.5 * amount) and plan.taken.isdisjoint(around.columns):
            plan.stand("Props", "Prop", plan.theme[next(props)], x)
            plan.taken.update(around.columns)
    undersides = [(x, row) for x, row in plan.overhead if (x, row + 1) not in plan.overhead]
    for x, row in sorted(undersides):
        below = range(row + 1, row + 4)
        if plan.is_clear(Span(x, 1), below) and chance.odds(0.25 * amount):
            if plan.is_clear(Span(x, 1).grown(1), below) and x not in plan.falling:
                hanging = plan.theme[chance.pick(HANGINGS)]
                plan.place("Props", "Hanging", hanging, (centre(x), (row + 1) * TILE))


def add_grass(plan: Plan) -> None:
    """In patches of mostly one kind, and thickest in the open."""
    terrain, chance = plan.terrain, plan.chance("grass")
    left = 0
    while left < terrain.width:
        patch, kind = Span(left, chance.between(2, 5)), chance.pick(GRASSES)
        left = patch.right
        is_walled = (patch.middle, terrain[patch.middle].row - 2) in plan.walls
        if chance.odds((0.25 if is_walled else 0.6) * plan.settings.grass):
            for x in range(patch.left, min(patch.right, terrain.width)):
                if terrain[x].is_level and x not in plan.taken and chance.odds(0.8):
                    tuft = kind if chance.odds(0.7) else chance.pick(GRASSES)
                    plan.stand("Grass", "Grass", plan.theme[tuft], x)
