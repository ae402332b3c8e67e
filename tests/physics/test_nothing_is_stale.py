"""A world that is changed in every way in mid-tick has to answer as a newly built one does."""

import random
from itertools import product

import pytest

from framework import (
    AnimatableBody2D,
    Area2D,
    AStarGrid2D,
    CharacterBody2D,
    Node,
    Node2D,
    RayCast2D,
    RigidBody2D,
    SceneTree,
    Shape,
    ShapeCast2D,
    StaticBody2D,
    TileMapLayer,
    TileSet,
    cast_shape,
    intersect_point,
    intersect_ray,
    intersect_shape,
    is_instance_valid,
)
from tests.physics.props import BOX, SHAPES, TILE_SET, TILES, add, close, scripted, tiles

FORMS = [*SHAPES.values(), Shape.rect(70, 9), Shape.circle(25), Shape.rect(50, 60), None]
SWEPT = CharacterBody2D, RigidBody2D
REACH = 130


def inside(area):
    return {*area.get_overlapping_areas(), *area.get_overlapping_bodies()}


class Copy:
    """A new tree with what is in another, in which nothing has ever moved."""

    def __init__(self, nodes):
        self.tree = SceneTree()
        self.of = {node: add(self.tree, self.still(node)) for node in nodes}
        self.original = {copy: node for node, copy in self.of.items()}

    def still(self, node):
        if isinstance(node, TileMapLayer):
            copy = TileMapLayer(tile_set=node.tile_set, collision_enabled=node.collision_enabled)
            for cell in node.get_used_cells():
                copy.set_cell(cell, node.get_cell(cell))
        else:
            if isinstance(node, Area2D):
                copy = Area2D(monitoring=node.monitoring, monitorable=node.monitorable)
            elif isinstance(node, CharacterBody2D):
                copy = CharacterBody2D()
            else:
                copy = StaticBody2D(one_way=isinstance(node, StaticBody2D) and node.one_way)
            copy.shape = None if node.disabled else node.shape
            copy.collision_mask = node.collision_mask
        copy.collision_layer, copy.transform = node.collision_layer, node.global_transform
        return copy

    def assert_same(self, collider, point, hit):
        assert (collider is None) == (hit is None)
        if hit is not None:
            assert (collider, point) == (self.original[hit.collider], close(hit.position, 1e-4))


class Muddle:
    def __init__(self, tree, seed, casts):
        self.tree, self.chance, self.hits = tree, random.Random(seed), 0
        self.parents = [add(tree, kind()) for kind in (Node2D, scripted(Node2D), Node)]
        self.parents += [add(each, scripted(Node2D)()) for each in self.parents]
        self.frames = [each for each in self.parents if isinstance(each, Node2D)]
        self.kinds = [Area2D, *[scripted(Area2D)] * 3, StaticBody2D, scripted(StaticBody2D)]
        self.kinds += [AnimatableBody2D, CharacterBody2D, RigidBody2D]
        self.layer = add(self.parents[3], tiles("#./", "-.#", ".##", position=self.spot()))
        self.things = []
        for _ in range(16):
            self.spawn()
        add(tree, self.hook("update", self.check_overlaps), self.hook("update", self.stir))
        for _ in range(casts):
            kind, check = self.chance.choice([(RayCast2D, self.ray), (ShapeCast2D, self.shape)])
            cast = self.hook("physics_update", check, kind)
            cast.collide_with_areas, cast.collision_mask = True, self.chance.randint(1, 3)
            cast.position, cast.target_position = self.spot(), self.spot()
            add(tree, self.hook("physics_update", self.stir), cast)
            if kind is ShapeCast2D:
                cast.shape = BOX

    @staticmethod
    def hook(name, call, kind=Node):
        return type("Hook", (kind,), {name: lambda node, dt: call(node)})()

    def spot(self):
        return self.chance.uniform(-REACH, REACH), self.chance.uniform(-REACH, REACH)

    def present(self):
        self.things[:] = list(filter(is_instance_valid, self.things))
        return [each for each in (self.layer, *self.things) if each.is_inside_tree()]

    def home(self):
        """Areas may have colliders below them, too."""
        areas = [each for each in self.present() if isinstance(each, Area2D)]
        return self.chance.choice(self.parents + areas[:2])

    def spawn(self):
        chance = self.chance
        node = chance.choice(self.kinds)(shape=chance.choice(FORMS), position=self.spot())
        node.collision_layer, node.collision_mask = chance.randint(1, 3), chance.randint(1, 3)
        self.things.append(add(self.home(), node))

    def rehome(self, node):
        if node is not (home := self.home()) and not node.is_ancestor_of(home):
            node.reparent(home, self.chance.random() < 0.5)

    def come_and_go(self, node):
        (parent := node.get_parent()).remove_child(node)
        node.x = self.spot()[0]
        parent.add_child(node)

    def there_and_back(self, node):
        frame = self.chance.choice(self.frames)
        x, frame.x = frame.x, 500
        node.meets_shape(BOX, self.spot())
        frame.x = x

    def stir(self, _):
        for _ in range(self.chance.choice([0, 1, 1, 2, 6])):
            if len(self.present()) < 12:
                self.spawn()
            else:
                self.change(self.chance.choice(self.present()[1:]))

    def change(self, node):
        chance, layer, (x, y) = self.chance, self.layer, self.spot()
        moved = chance.choice([node, node, node, layer, *chance.sample(self.frames, 2)])
        if moved in self.frames:
            x, y = x / 3, y / 3
        settings = [
            *[(moved, "x", x), (moved, "y", y)] * 3,
            (moved, "position", (x, y)),
            (moved, "rotation", chance.choice([0, 0, 0.7])),
            (moved, "scale", chance.choice([(1, 1), (1, 1), (-1, 1), (1.5, 1.5)])),
            (node, "shape", chance.choice(FORMS)),
            (node, "disabled", chance.random() < 0.3),
            (node, "collision_mask", chance.randint(0, 3)),
            (node, chance.choice(["monitoring", "monitorable", "one_way", "freeze"]), x > -60),
            (chance.choice([node, layer]), "collision_layer", chance.randint(0, 3)),
            (layer, "collision_enabled", chance.random() < 0.8),
        ]
        cell = chance.randint(-1, 3), chance.randint(-1, 3)
        actions = [
            *[lambda: setattr(*chance.choice(settings))] * 14,
            lambda: moved.teleport((x, y)),
            lambda: moved.create_tween().tween_property(moved, "position", (x, y), 0.05),
            lambda: moved.create_tween().tween_property(moved, "rotation", 0, 0.05),
            lambda: layer.set_cell(cell, chance.choice(".#/-")),
            lambda: self.rehome(node),
            lambda: self.come_and_go(node),
            lambda: self.there_and_back(node),
            chance.choice([self.spawn, self.spawn, node.free]),
            chance.choice([self.check_queries, self.check_move]),
        ]
        chance.choice(actions)()

    def ray(self, cast):
        copy, start = Copy(self.present()), cast.position
        line = start, start + cast.target_position, cast.collision_mask
        hit = intersect_ray(copy.tree.root, *line, areas=True)
        copy.assert_same(cast.get_collider(), cast.get_collision_point(), hit)
        assert self.chance.random() < 0.8 or self.is_direct(cast, line)
        self.hits += isinstance(cast.get_collider(), Area2D)

    def is_direct(self, cast, line):
        hit = intersect_ray(cast, *line, areas=True)
        return (hit and hit.collider) is cast.get_collider()

    def shape(self, cast):
        copy = Copy(self.present())
        way = cast.position, cast.target_position, cast.collision_mask
        hit = cast_shape(copy.tree.root, BOX, *way, areas=True)
        met = [cast.get_collider(index) for index in range(cast.get_collision_count())]
        assert copy.original[hit.collider] in met if hit else not met
        assert cast.get_closest_collision_safe_fraction() == close(hit.fraction if hit else 1)
        self.hits += any(isinstance(each, Area2D) for each in met)

    def check_queries(self):
        at, settings = self.spot(), {"mask": self.chance.randint(1, 3), "areas": True}
        for query, *where in (intersect_point, at), (intersect_shape, Shape.circle(60), at):
            found = query(self.tree.root, *where, **settings)
            copy = Copy(self.present())
            assert {copy.of[each] for each in found} == {*query(copy.tree.root, *where, **settings)}

    def check_move(self):
        for body in [each for each in self.present() if isinstance(each, CharacterBody2D)][:1]:
            motion = self.spot()
            met = body.move_and_collide(motion, test_only=True)
            copy = Copy(self.present())
            hit = copy.of[body].move_and_collide(motion, test_only=True)
            if not intersect_shape(body, body.shape or BOX, body.global_transform, exclude=[body]):
                copy.assert_same(met and met.collider, met and met.position, hit)

    def check_overlaps(self, _):
        """Only bodies that are swept may be reported where they no longer are."""
        copy = Copy(self.present())
        copy.tree.step()
        for area in (each for each in copy.of if isinstance(each, Area2D)):
            expected = {copy.original[each] for each in inside(copy.of[area])}
            assert expected <= inside(area)
            assert all(isinstance(each, SWEPT) for each in inside(area) - expected)


@pytest.mark.parametrize("casts", [2, 12], ids=["few casts", "many casts"])
@pytest.mark.parametrize("seed", range(4))
def test_casts_queries_and_overlaps_are_those_of_a_new_world(tree, seed, casts):
    muddle = Muddle(tree, seed, casts)
    tree.step(150 // casts)
    assert muddle.hits


OVERHANG = {"collision": [{"rect": [0, 8, 16, 8]}, {"polygon": [[-9, -7], [30, -7], [8, 0]]}]}
TILE_SETS = [
    TILE_SET,
    TileSet(tiles=TILES | {"_": OVERHANG}),
    TileSet(tiles=TILES | {"_": {"collision": [{"rect": [0, 0, 4, 9]}, {"rect": [9, 9, 7, 7]}]}}),
    TileSet(tiles=TILES, tile_size=(24, 20)),
]


@pytest.mark.parametrize("seed", range(4))
def test_all_that_reads_a_tile_layer_follows_every_kind_of_edit(tree, seed):
    chance, names = random.Random(seed), ".#-/_~"
    layer = add(tree, tiles("#_.", "./#"))
    layer.tile_set, grid = TILE_SETS[seed % 4], AStarGrid2D.from_layer(layer)

    def spot():
        return chance.uniform(-50, 110), chance.uniform(-50, 110)

    def cell():
        return chance.randint(-3, 6), chance.randint(-3, 6)

    areas = [Area2D(shape=chance.choice(FORMS[:6]), position=spot()) for _ in range(20)]
    walker = add(tree, *areas, CharacterBody2D(shape=BOX, collision_layer=0))
    edits = [
        *[lambda: layer.set_cell(cell(), chance.choice(names))] * 12,
        lambda: [layer.set_cell(cell(), chance.choice(names)) for _ in range(90)],
        lambda: layer.set_cells([chance.choices(range(6), k=3)] * 2, names, cell()),
        lambda: setattr(layer, "rows", ["".join(chance.choices(names, k=4))] * chance.randrange(4)),
        lambda: setattr(layer, "tile_set", chance.choice(TILE_SETS)),
        lambda: setattr(layer, "collision_enabled", chance.random() < 0.9),
        lambda: setattr(layer, "x", chance.uniform(-9, 9)),
        lambda: setattr(chance.choice(areas), "position", spot()),
        lambda: intersect_point(layer, spot(), areas=True),
        grid.update,
    ]
    for _ in range(25):
        for edit in chance.choices(edits, k=chance.choice([1, 2, 5])):
            edit()
        copy = Copy([layer, walker, *areas])
        for _ in range(6):
            place, velocity = spot(), (chance.uniform(-400, 400), chance.uniform(-400, 400))
            for each in walker, copy.of[walker]:
                each.teleport(place)
                each.velocity = velocity
            if not intersect_shape(copy.of[layer], BOX, place):
                assert walker.move_and_slide() == copy.of[walker].move_and_slide()
                assert walker.position == close(copy.of[walker].position)
        tree.step()
        copy.tree.step()
        for area in areas:
            assert area.overlaps_body(layer) == copy.of[area].overlaps_body(copy.of[layer])
        new = AStarGrid2D.from_layer(copy.of[layer])
        assert solid_cells(grid) == solid_cells(new)


def solid_cells(grid):
    left, top, width, height = map(int, grid.region)
    cells = product(range(left, left + width), range(top, top + height))
    return list(filter(grid.is_point_solid, cells))
