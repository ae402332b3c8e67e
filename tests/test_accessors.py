"""Godot's small getters, which no larger test happens to call."""

import math

import pytest

from framework import Area2D, CharacterBody2D, Node2D, StaticBody2D, Texture2D


def test_a_collision_describes_the_contact(tree):
    body = CharacterBody2D(shape={"rect": [10, 10]})
    tree.root.add_child(body)
    tree.root.add_child(StaticBody2D(shape={"rect": [10, 40]}, position=(30, 0)))
    collision = body.move_and_collide((50, 0))
    assert collision.get_normal() == (-1, 0)
    assert collision.get_travel() == (20, 0)
    assert collision.get_remainder() == (30, 0)
    assert collision.get_angle() == pytest.approx(math.pi / 2)
    assert collision.get_collider_velocity() == (0, 0)


def test_layers_are_read_by_number():
    body = StaticBody2D(collision_layer=[1, 3], collision_mask=[2])
    assert [body.get_collision_layer_value(n) for n in (1, 2, 3)] == [True, False, True]
    assert [body.get_collision_mask_value(n) for n in (1, 2, 3)] == [False, True, False]


def test_an_area_knows_the_areas_in_it(tree):
    first, near, far = areas = [Area2D(shape={"circle": 5}, x=x) for x in (0, 4, 50)]
    for area in areas:
        tree.root.add_child(area)
    tree.step()
    assert [area.has_overlapping_areas() for area in areas] == [True, True, False]
    assert [first.overlaps_area(other) for other in (near, far)] == [True, False]


def test_a_node_knows_its_viewport_pointer_and_skew(tree):
    tree.root.add_child(parent := Node2D(position=(10, 20), skew=0.3))
    parent.add_child(child := Node2D())
    assert child.global_skew == pytest.approx(0.3)
    assert child.get_viewport_rect() == (0, 0, 480, 270)
    parent.skew = 0
    assert child.get_local_mouse_position() == (-10, -20)


def test_a_texture_gives_its_size_and_pixels():
    texture = Texture2D([[(255, 0, 0, 255), (0, 0, 255, 0)]])
    assert (texture.get_width(), texture.get_height()) == (2, 1)
    assert texture.get_pixel(1, 0) == (0, 0, 1, 0)


def test_the_viewport_takes_short_forms(tree):
    tree.root.size, tree.root.background = (320, 180), "red"
    assert (tree.root.size.x, tree.root.background.r) == (320, 1)
