import math

import pytest

from framework import Area2D, RayCast2D, Shape, StaticBody2D, Vec2, intersect_point, intersect_ray
from tests.physics.props import BOX, add, block, close, each_terrain, holder, tiles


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
