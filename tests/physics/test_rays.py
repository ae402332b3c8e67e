import math

import pytest

from framework import (
    AnimatableBody2D,
    Area2D,
    Node2D,
    RayCast2D,
    Shape,
    StaticBody2D,
    Vec2,
    intersect_point,
    intersect_ray,
)
from framework.physics import overlaps
from tests.physics.props import (
    BOX,
    Walker,
    add,
    block,
    close,
    each_terrain,
    holder,
    scripted,
    tiles,
)


@each_terrain
@pytest.mark.parametrize("start", [(16, -10), (6, -10), (26, -10), (-984, -1000)])
def test_a_ray_at_a_seam_meets_the_top(tree, terrain, start):
    add(tree, terrain("###", "###"))
    hit = intersect_ray(tree.root, start, Vec2(32, 0) - start)
    assert (hit.position, hit.normal) == (close((16, 0)), (0, -1))


def test_a_ray_meets_the_nearest_thing_on_its_layers(tree):
    near = add(tree, StaticBody2D(shape=Shape.circle(5), position=(20, 3), collision_layer=2))
    far = add(tree, tiles("/", position=(5000, -8)))
    line = tree.root, (0, 0), (1e9, 0)
    assert intersect_ray(*line) == (near, close((16, 0)), close((-0.8, -0.6)))
    assert intersect_ray(*line, mask=1) == (far, close((5008, 0)), close([-math.sqrt(0.5)] * 2))
    assert intersect_ray(*line, exclude=[near]).collider is far
    assert intersect_ray(*line, mask=4) is None
    assert intersect_ray(tree.root, (0, 0), (15.9, 0)) is None


def test_a_ray_ignores_what_it_starts_in_and_the_back_of_one_way(tree):
    add(tree, block(-5, -5, 10, 10))
    ledge = add(tree, block(-5, 20, 10, 2, one_way=True))
    assert intersect_ray(tree.root, (0, 0), (0, 50)).collider is ledge
    assert intersect_ray(tree.root, (0, 50), (0, 10)) is None


def test_queries_see_areas_on_request_and_moves_at_once(tree):
    area, wall = Area2D(shape=BOX, position=(20, 0)), block(40, -5, 10, 10)
    parent = add(tree, holder(area, wall))
    line = tree.root, (0, 0), (99, 0)
    assert intersect_ray(*line).collider is wall
    assert intersect_ray(*line, areas=True) == (area, close((14, 0)), (-1, 0))
    parent.x, area.x = 10, 60
    assert intersect_ray(*line, areas=True).position == close((50, 0))
    assert intersect_ray(*line, areas=True, bodies=False).position == close((64, 0))
    assert intersect_point(tree.root, (60, 5)) == [wall]
    assert intersect_point(tree.root, (70, 0)) == []
    assert intersect_point(tree.root, (70, 0), areas=True) == [area]


def test_a_ray_cast_node_follows_its_transform_and_settings(tree):
    ray = RayCast2D(position=(0, -20))
    parent = add(tree, holder(ray, kind=StaticBody2D, shape=BOX))
    ground, wall = add(tree, block(-9, 20, 18, 9)), add(tree, block(-39, -50, 9, 50))

    def seen():
        tree.step()
        return ray.get_collider()

    assert (seen(), ray.get_collision_point()) == (ground, close((0, 20)))
    ray.exclude_parent = False
    assert seen() is parent
    ray.rotation = math.pi / 2
    assert (seen(), ray.get_collision_normal()) == (wall, (1, 0))
    ray.add_exception(wall)
    assert seen() is None
    ray.remove_exception(wall)
    assert seen() is wall
    ray.collision_mask = 2
    assert seen() is None
    ray.collision_mask, ray.enabled = 1, False
    assert seen() is None
    ray.force_raycast_update()
    assert ray.is_colliding()
    wall.free()
    assert ray.get_collider() is None


def area_ray(tree, x):
    return add(tree, RayCast2D(position=(x, -30), collide_with_areas=True))


@pytest.mark.parametrize("others", [0, 20])
@pytest.mark.parametrize("stride", [60, 9000])
@pytest.mark.parametrize("is_carried", [False, True])
def test_each_ray_node_sees_an_area_where_it_is_in_that_rays_turn(tree, is_carried, stride, others):
    for _ in range(others):
        area_ray(tree, -500)
    early = [area_ray(tree, x) for x in (0, stride)]
    if is_carried:
        add(tree, scripted(Node2D)(stride=stride)).add_child(Area2D(shape=BOX))
    else:
        add(tree, scripted(Area2D)(shape=BOX, stride=stride))
    late = [area_ray(tree, x) for x in (0, stride, 2 * stride)]
    tree.step()
    assert [ray.is_colliding() for ray in early + late] == [True, False, False, True, False]
    tree.step()
    assert [ray.is_colliding() for ray in early + late] == [False, True, False, False, True]


@pytest.mark.parametrize("others", [0, 20])
def test_a_ray_is_cast_just_before_its_own_script_and_again_when_forced(tree, others):
    for _ in range(others):
        area_ray(tree, -500)
    area, seen = add(tree, scripted(Area2D)(shape=BOX, stride=900)), []

    class Looker(RayCast2D):
        def physics_update(self, dt):
            seen.append(self.get_collider())
            area.x = 0
            seen.append(self.get_collider())
            self.force_raycast_update()
            seen.append(self.get_collider())

    add(tree, Looker(position=(900, -30), collide_with_areas=True))
    tree.step(2)
    assert seen == [area, area, None] * 2


def test_many_queries_do_not_each_read_every_area(tree, monkeypatch):
    kind = scripted(Area2D)
    for x in range(20):
        add(tree, kind(shape=BOX, stride=1, position=(x * 100, 0)))
        ray = area_ray(tree, x * 100)
    tree.step()
    readings, gather = [], overlaps.gather_places
    monkeypatch.setattr(
        overlaps, "gather_places", lambda nodes: readings.append(1) or gather(nodes)
    )
    tree.step()
    for _ in range(20):
        ray.force_raycast_update()
    assert len(readings) == 2  # for the first ray, and for the overlaps


def test_a_class_that_is_made_later_still_tells_of_its_moves(tree):
    kind = scripted(Node2D)
    add(tree, holder(Area2D(shape=BOX), kind=kind))
    wall = add(tree, type("Wall", (kind, StaticBody2D), {})(shape=BOX))
    assert intersect_point(wall, (0, 0)) == [wall]
    wall.x, wall.rotation = 100, math.pi / 4
    assert intersect_point(wall, (108, 0)) == [wall]


@pytest.mark.parametrize(("field", "value"), [("x", -100), ("y", 100), ("rotation", math.pi / 2)])
def test_a_solid_is_seen_at_once_where_a_scripted_ancestor_puts_it(tree, field, value):
    wall = StaticBody2D(shape=BOX, position=(100, 0))
    parent = add(tree, holder(wall, kind=scripted(Node2D)))
    tree.step()
    setattr(parent, field, value)
    assert intersect_point(wall, wall.global_position) == [wall]
    assert intersect_point(wall, (100, 0)) == []


def test_a_rider_moves_in_its_turn_with_a_platform_under_a_scripted_ancestor(tree):
    lift = block(-50, 6, 100, 8, kind=AnimatableBody2D)
    add(tree, holder(lift, kind=scripted(Node2D), stride=2))
    rider = add(tree, Walker())
    tree.step(5)
    offset = rider.global_position - lift.global_position
    tree.step(30)
    assert rider.is_on_floor()
    assert rider.global_position - lift.global_position == close(offset)
