"""What the player meets: barrels, loot, equipment and enemies."""

from __future__ import annotations

from collections.abc import Iterator

from framework.core.errors import RaytreeError
from framework.kit.generating.patterns import DIFFICULTIES
from framework.kit.generating.plan import Plan, centre
from framework.kit.generating.settings import EnemyRoster, LevelEnemy
from framework.kit.generating.terrain import Span
from framework.kit.generating.theme import TILE

_ITEMS = "raytree:items.json#"
_EQUIPMENT = ("sword", "shield", "breastplate")
_HOVER = 10  # pixels from the ground to the middle of a pickup
_PEACE = 16  # tiles around the start and each checkpoint, which is past a bullet's flight
_NARROWEST_BEAT, _WIDEST_BEAT = 2, 6  # tiles of calm ground that one enemy has to itself
_ENEMY_SHARES = (0.25, 0.45, 0.7, 1.0)  # of the fair places, by the level's difficulty


def add_barrels(plan: Plan) -> None:
    """Alone or in pairs, mostly by walls, and never where a jump begins or ends."""
    chance = plan.chance("barrels")
    markers = {span.left - 1 for span, _ in plan.terrain.stretches}  # players can be put at these
    for calm in plan.calm_spans():
        row, width = plan.terrain[calm.left].row, chance.between(1, 2)
        stack = Span(chance.pick((calm.left + 1, calm.right - width - 1)), width)
        share = 0.6 if (stack.left, row - 1) in plan.walls else 0.2
        is_free = plan.taken.isdisjoint(stack.grown(1).columns) and plan.is_wild(stack)
        is_free = is_free and markers.isdisjoint(stack.columns)
        if chance.odds(share * plan.settings.barrels) and calm.width >= width + 2 and is_free:
            for x in stack.columns:
                plan.stand("Barrels", "Barrel", _ITEMS + "barrel", x, lift=TILE // 2)
            plan.blocked.update(stack.columns)


def add_rewards(plan: Plan) -> None:
    """Equipment ends the upper routes, evenly along the way. The other routes end in a gem."""
    listed = plan.settings.equipment
    pieces = (
        [_ITEMS + name for name in _EQUIPMENT] if listed is None else map(plan.reference, listed)
    )
    equipment, routes = plan.chance("equipment").shuffled(pieces), list(plan.routes)
    spots = [x for calm in plan.calm_spans() for x in calm.columns if x not in plan.taken]
    for number, piece in enumerate(equipment):
        ideal = plan.terrain.width * (3 * number + 1) // (3 * len(equipment))
        if routes:
            routes.remove(route := min(routes, key=lambda each: abs(each[-1].span.left - ideal)))
            _put(plan, piece, *route[-1])
        elif spots:
            spots.remove(x := min(spots, key=lambda x: abs(x - ideal)))
            plan.taken.add(x)
            _put(plan, piece, Span(x, 1), plan.terrain[x].row)
    if plan.settings.loot:
        for route in routes:
            _put(plan, _ITEMS + "gem", *route[-1])


def add_loot(plan: Plan) -> None:
    """Coins lead the way: over gaps, along bridges and curves, and up the routes."""
    terrain, chance, amount = plan.terrain, plan.chance("loot"), plan.settings.loot
    for route in plan.routes:
        for index, ledge in enumerate(route[:-1]):
            is_bare = plan.covered.isdisjoint((ledge.span.middle, ledge.row - up) for up in (1, 2))
            if chance.odds(amount) and is_bare:
                _put(plan, _ITEMS + ("silver" if index % 2 else "copper"), *ledge)
    under_ledges = plan.under_ledges()
    for gap in terrain.gaps():
        row, kind = terrain[gap.left].row, terrain[gap.left].gap
        is_even = terrain[gap.left - 1].row == terrain[gap.right].row
        if kind == "stones" or not is_even or not chance.odds(0.4 * amount):
            continue
        high = _HOVER if kind in ("bridge", "ferry") else plan.reach.step * TILE + 6
        for side in (-1, 0, 1):
            x = gap.centre + side * TILE
            y = row * TILE - max(high - 6 * abs(side), _HOVER)
            if x // TILE not in under_ledges:
                plan.place("Loot", "Copper", _ITEMS + "copper", (x, y))
    for x in range(1, terrain.width):
        if terrain[x].tile in ("a", "c") and terrain[x - 1].is_level:
            slope = [each for each in range(x, x + 6) if terrain[each].tile in set("abcd<>")]
            if len(slope) == 6 and chance.odds(0.4 * amount):
                for each in slope[1::2]:
                    y = terrain[each].row * TILE - _HOVER + 2
                    plan.place("Loot", "Copper", _ITEMS + "copper", (centre(each), y))
    for haven in terrain.checkpoints if amount else ():
        plan.taken.add(x := haven.middle + 3)
        _put(plan, _ITEMS + "bread", Span(x, 1), terrain[x].row)


def _put(plan: Plan, scene: str, span: Span, row: int) -> None:
    plan.place("Loot", _name_of(scene), scene, (span.centre, row * TILE - _HOVER))


def _name_of(scene: str) -> str:
    return "".join(filter(str.isalnum, scene.rpartition("#")[2].title())) or "Thing"


def add_enemies(plan: Plan) -> None:
    settings, terrain, chance = plan.settings, plan.terrain, plan.chance("enemies")
    if not settings.enemies:
        return
    roster = (settings.roster or EnemyRoster.coerce("raytree:generation.json#roster")).enemies
    level, beats = DIFFICULTIES.index(settings.difficulty), list(_beats(plan))
    share = min(_ENEMY_SHARES[level] * settings.enemies, 1.0)
    bodies: dict[LevelEnemy, tuple[float, list[str]]] = {}
    last = None
    # Evenly along the way, since chance alone makes crowds and empty screens.
    due = chance.between(50, 99) / 100
    for beat in beats:
        due += share
        if due < 1:
            continue
        due -= 1
        hardest = level if beat.left >= terrain.first_quarter else level // 2
        weights = {
            kind: kind.weight * (grade + 1) * (0.2 if kind is last else 1)
            for kind in roster
            if (grade := DIFFICULTIES.index(kind.difficulty)) <= hardest
        }
        if not weights:
            continue
        last = kind = chance.weighted(weights)
        foot, patrols = bodies[kind] = bodies.get(kind) or _measure(kind)
        y = terrain[beat.left].row * TILE - foot - kind.hover
        scene = plan.reference(kind.scene)
        enemy = plan.place("Enemies", _name_of(scene), scene, (beat.centre, y))
        if patrols:
            distance = (beat.width - 1) * TILE // 2
            enemy["overrides"] = {path: {"distance": distance} for path in patrols}


def _beats(plan: Plan) -> Iterator[Span]:
    """The fair places: calm ground that is far from where players appear."""
    unfair = plan.blocked.union(plan.falling)  # water would drag down a jump over an enemy
    for haven in plan.havens()[:-1]:
        unfair.update(range(haven.middle - _PEACE + 1, haven.middle + _PEACE))
    for calm in plan.calm_spans():
        left = calm.left
        for x in range(calm.left, calm.right + 1):
            if x in unfair or x >= min(calm.right, plan.terrain.goal.left + 3):
                width = x - left
                count = -(-width // _WIDEST_BEAT) if width >= _NARROWEST_BEAT else 0
                for index in range(count):
                    yield Span(left + index * width // count, width // count)
                left = x + 1


def _measure(kind: LevelEnemy) -> tuple[float, list[str]]:
    """How far its feet are below its origin, and the paths of its patrols."""
    from framework.kit.enemies.moves import Patrol

    enemy = kind.scene.instantiate()
    if (shape := getattr(enemy, "shape", None)) is None:
        raise RaytreeError(
            f"{kind.scene.reference}: the root of an enemy needs a shape to stand on"
        )
    patrols = [str(enemy.get_path_to(part)) for part in enemy.find_children("*", Patrol)]
    enemy.free()
    return shape.get_rect().end.y, patrols
