"""Seeded random worlds, compared with slow and obvious ways to get the same answer."""

import itertools
import math
import random

import numpy as np
import pytest

from framework import (
    AnimatableBody2D,
    Area2D,
    MotionMode,
    Mover,
    Node2D,
    Shape,
    Space,
    StaticBody2D,
    TileMapLayer,
    Vec2,
)
from framework.physics.broad_phase import overlapping_pairs
from tests.physics.props import SHAPES, TILES, Flier, Sensor, add, close, holder, tiles

SEEDS = range(6)
ARCH_PARTS = [
    [(-6, -6), (0, -6), (0, -1), (-3, 6), (-6, 6)],
    [(0, -6), (6, -6), (6, 6), (3, 6), (0, -1)],
]


def parts_of(node):
    """Convex outlines in the world, each with a radius, worked out without the engine."""
    place = node.global_transform.xform
    if isinstance(node, TileMapLayer):
        parts = []
        for column, row in node.get_used_cells():
            outline = TILES[node.get_cell((column, row))]["collision"]
            if isinstance(outline, str):
                outline = [(0, 0), (16, 0), (16, 16), (0, 16)]
            parts.append(([place((x + column * 16, y + row * 16)) for x, y in outline], 0))
        return parts
    if node.shape == SHAPES["arch"]:
        # The notch's tip is the only corner that bends inward, and the cut goes through it.
        return [([place(point) for point in part], 0) for part in ARCH_PARTS]
    radius = node.shape.radius * node.global_scale.x
    return [([place(point) for point in node.shape.points], radius)]


def depth(one, other):
    """How far two convex parts overlap, by separating axes."""
    (a, a_radius), (b, b_radius) = one, other
    if math.dist(a[0], b[0]) > math.dist(a[0], a[len(a) // 2]) + a_radius + b_radius + 200:
        return -1
    axes = [(q - p).orthogonal() for c in (a, b) for p, q in itertools.pairwise([*c, c[0]])]
    if a_radius or b_radius:
        axes += [p - q for p in a for q in b]
    least = math.inf
    for x, y in [axis.normalized() for axis in axes if axis] or [(1, 0)]:
        us, vs = [p[0] * x + p[1] * y for p in a], [p[0] * x + p[1] * y for p in b]
        least = min(least, min(max(us) - min(vs), max(vs) - min(us)) + a_radius + b_radius)
        if least < 0:
            break
    return least


def bounds(part):
    points, radius = part
    xs, ys = zip(*points, strict=True)
    return min(xs) - radius, min(ys) - radius, max(xs) + radius, max(ys) + radius


def boxed(node):
    return [(bounds(part), part) for part in parts_of(node)]


def overlap(ones, others, least=1e-6):
    return any(
        a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3] and depth(one, other) > least
        for a, one in ones
        for b, other in others
    )


def random_rows(chance, symbols, size=10):
    inner = ["".join(chance.choices(symbols, k=size)) for _ in range(size)]
    return ["#" * (size + 2), *(f"#{row}#" for row in inner), "#" * (size + 2)]


def random_shape(chance):
    sized = [Shape.rect(chance.randint(1, 40), chance.randint(1, 40)), Shape.circle(9)]
    return chance.choice([*SHAPES.values(), *sized])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_body_never_ends_inside_a_solid_or_outside_the_room(tree, seed):
    chance = random.Random(seed)

    def spot():
        return chance.uniform(40, 150) - 100, chance.uniform(40, 150) - 100

    solids = [tiles(*random_rows(chance, "." * 25 + "#/\\_"), position=(-100, -100))]
    for _ in range(3):
        turn = chance.choice([0, chance.uniform(0, 7)])
        solids.append(StaticBody2D(shape=random_shape(chance), position=spot(), rotation=turn))
    add(tree, *solids)
    fixed = [part for solid in solids for part in boxed(solid)]
    bodies = []
    for shape, mode in itertools.product(SHAPES.values(), MotionMode):
        body = add(tree, Flier(shape=shape, motion_mode=mode, position=spot()))
        while overlap(boxed(body), fixed + [part for each in bodies for part in boxed(each)]):
            body.position = spot()
        bodies.append(body)
    for _ in range(150):
        for body in bodies:
            if chance.random() < 0.2:
                speed = chance.choice([20, 200, 900, 20_000])
                angle = chance.choice([chance.uniform(0, 7), chance.randrange(8) * math.pi / 4])
                body.velocity = Vec2.from_angle(angle) * speed
            body.vy += 15
        tree.step()
        placed = []
        for body in bodies:
            assert -84 < body.x < 76
            assert -84 < body.y < 76
            parts = boxed(body)
            assert not overlap(parts, fixed + placed, 1e-4)
            placed += parts


@pytest.mark.parametrize("seed", [*SEEDS, 6, 28])
def test_lifts_never_leave_a_body_inside_a_solid(tree, seed):
    chance = random.Random(seed)
    room = add(tree, tiles(*random_rows(chance, ".")))
    lifts = [add(tree, AnimatableBody2D(shape=Shape.rect(40, 8))) for _ in range(3)]
    paths = [[chance.uniform(0.01, 0.1), chance.uniform(0.01, 0.1), k * 2] for k in range(3)]
    bodies = [
        add(tree, Flier(shape=shape, position=(30 + 30 * k, 30)))
        for k, shape in enumerate(SHAPES.values())
    ]
    walls = boxed(room)
    for tick in range(200):
        for lift, (across, down, phase) in zip(lifts, paths, strict=True):
            place = Vec2(math.sin(tick * across + phase), math.cos(tick * down + phase))
            lift.position = place * (60, 76) + (96, 96)
            if not tick:
                lift.reset_physics_interpolation()
        for body in bodies:
            jumps = body.is_on_floor() and chance.random() < 0.1
            body.velocity = chance.uniform(-200, 200), -400 if jumps else body.vy + 15
        tree.step()
        solids = walls + [part for lift in lifts for part in boxed(lift)]
        for body in bodies:
            assert not overlap(boxed(body), solids, 1e-4)
            assert 16 < body.x < 176
            assert 16 < body.y < 176


@pytest.mark.parametrize("seed", SEEDS)
def test_the_shortcut_agrees_with_the_full_slide(seed):
    chance = random.Random(seed)
    corner = chance.choice([(0, 0), (-333.3, -71.7)])
    scene = holder(tiles(*random_rows(chance, "." * 14 + "###--/_", 20)), position=corner)
    add(scene, tiles(*random_rows(chance, "." * 40 + "#", 20)[1:-1], position=(8, 4)))
    for _ in range(25):
        place, one_way = (chance.randrange(350), chance.randrange(350)), chance.random() < 0.3
        add(scene, StaticBody2D(shape=random_shape(chance), position=place, one_way=one_way))
    space = Space.of_scene(scene)
    for _ in range(60):
        mode = MotionMode(chance.random() < 0.15)
        up = chance.choice([Vec2.UP] * 6 + [Vec2.DOWN])
        mover = Mover(space, random_shape(chance), motion_mode=mode, up_direction=up)
        x, y = Vec2(chance.randrange(-20, 370), chance.randrange(-20, 370)) + corner
        vx, vy, floor = 0, 0, None
        for _ in range(60):
            if chance.random() < 0.15:
                vx = chance.choice([0, 60, -60, 240, chance.uniform(-900, 900)])
                vy = chance.choice([vy, vy, -15, -300, 900])
            move = x, y, vx, vy + 15, 1 / 60, floor
            quick, full = mover.slide(*move), mover._slide_fully(*move)
            assert math.dist(quick[:4], full[:4]) < 2e-4, move
            assert [hit and hit[3:5] for hit in quick[4:7]] == [
                hit and close(hit[3:5], 2e-3) for hit in full[4:7]
            ], move
            x, y, vy, floor = quick.x, quick.y, quick.vy, quick.floor and quick.floor[3:5]


@pytest.mark.parametrize("count", [2, 48, 400, 900])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_broad_phase_agrees_with_brute_force(seed, count):
    chance = np.random.default_rng(seed)
    left, top = chance.integers(-300, 300, (2, count)).astype(float) + [0, 1e7][seed % 2]
    width, height = chance.choice([0, 1, 16, 40, 900], (2, count), p=[0.1, 0.2, 0.5, 0.18, 0.02])
    right, bottom = left + width, top + height
    found = zip(*overlapping_pairs(left, top, right, bottom), strict=True)
    reaches = (left[:, None] <= right) & (top[:, None] <= bottom)
    expected = np.argwhere(np.triu(reaches & reaches.T, 1)).tolist()
    assert sorted(map(sorted, found)) == expected


class PolledSensor(Sensor):
    step: float = 0.0

    def physics_update(self, dt):
        self.x += self.step


class PolledParent(Node2D):
    def update(self, dt):
        self.y += 0.5


@pytest.mark.parametrize("seed", SEEDS)
def test_overlaps_agree_with_brute_force_and_signals_alternate(tree, seed):
    chance = random.Random(seed)
    layer = add(tree, tiles(*random_rows(chance, "....#/-", 8), position=(-70.5, -70)))
    parents = [tree.root, add(tree, Node2D(position=(9, -9))), add(tree, Node2D(scale=(2, 2)))]
    parents.append(add(parents[1], PolledParent()))
    parents[-1].set_process(False)
    things, sensors = [], []

    def spot():
        return chance.randint(-90, 90), chance.choice([chance.randint(-90, 90), 0.37])

    def spawn():
        kind = chance.choice([Sensor, Sensor, PolledSensor, PolledSensor, StaticBody2D])
        node = kind(shape=random_shape(chance), position=spot())
        node.collision_layer, node.collision_mask = chance.randint(1, 3), chance.choice([1, 2, 3])
        node.step = chance.randint(-3, 3)
        things.append(add(chance.choice(parents), node))
        if isinstance(node, Area2D):
            sensors.append(node)

    def free():
        things.pop(chance.randrange(len(things))).free()

    def pick():
        return chance.choice(things)

    changes = [
        spawn,
        free,
        lambda: setattr(pick(), "position", spot()),
        lambda: setattr(pick(), "rotation", chance.choice([0, 1])),
        lambda: setattr(pick(), "shape", random_shape(chance)),
        lambda: setattr(pick(), "monitoring", chance.random() < 0.7),
        lambda: pick().reparent(chance.choice(parents)),
        lambda: setattr(chance.choice([*parents[1:], layer]), "x", chance.randint(-20, 20)),
        lambda: setattr(parents[1], "rotation", chance.choice([0, 0.5])),
        lambda: layer.set_cell((chance.randint(-2, 9), chance.randint(0, 9)), chance.choice(".#")),
    ]
    for _ in range([12, 70][seed % 2]):
        spawn()
    for _ in range(30):
        for change in chance.choices(changes, k=chance.choice([0, 1, 5])):
            change()
        tree.step()
        parts = {node: boxed(node) for node in [layer, *things]}
        for area in (each for each in things if isinstance(each, Area2D)):
            expected = {
                node
                for node in parts
                if node is not area and area.monitoring
                if area.collision_mask & node.collision_layer and overlap(parts[area], parts[node])
            }
            assert {*area.get_overlapping_areas(), *area.get_overlapping_bodies()} == expected
    for sensor in sensors:
        inside = set()
        for sign, node in sensor.log:
            assert (node in inside) == (sign == "-")
            inside ^= {node}
        assert inside == {*sensor.get_overlapping_areas(), *sensor.get_overlapping_bodies()}
