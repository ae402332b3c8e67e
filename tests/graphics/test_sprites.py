import gc
import math
import weakref

import numpy as np
import pytest

from framework import ColorRect, Node2D, Sprite2D, Texture2D
from framework.graphics.rendering.draw_list import Batch
from tests.graphics.pictures import box, colors_in, letters, texture

FOUR = texture("rg", "bw")


@pytest.mark.parametrize(
    ("properties", "expected"),
    [
        ({}, ["rg", "bw"]),
        ({"flip_h": True}, ["gr", "wb"]),
        ({"flip_v": True}, ["bw", "rg"]),
        ({"flip_h": True, "flip_v": True}, ["wb", "gr"]),
        ({"scale": (-1, 1)}, ["gr", "wb"]),
        ({"scale": (2, 1)}, ["rrgg", "bbww"]),
        ({"rotation": math.pi / 2}, ["br", "wg"]),
        ({"region_rect": (1, 0, 1, 2)}, ["g", "w"]),
        ({"region_rect": (1, 0, 1, 2), "region_enabled": False}, ["rg", "bw"]),
        ({"region_rect": (1, 1, 50, 50)}, ["w"]),
        ({"hframes": 2, "vframes": 2, "frame": 2}, ["b"]),
        ({"hframes": 2, "frame": 1, "flip_v": True}, ["w", "g"]),
        ({"region_rect": (0, 1, 2, 1), "hframes": 2, "frame": 1}, ["w"]),
        ({"modulate": "yellow"}, ["rg", ".y"]),
        ({"self_modulate": "#ff0000"}, ["r.", ".r"]),
    ],
)
def test_a_sprite_shows_what_its_properties_say(view, properties, expected):
    view.add(Sprite2D(texture=FOUR, position=(10, 10), **properties))
    assert letters(view.look()) == expected


def test_placement(view):
    sprite = view.add(Sprite2D(texture=Texture2D.solid(6, 4), position=(20, 10)))
    assert box(view.look()) == (17, 8, 6, 4)
    sprite.centered = False
    assert box(view.look()) == (20, 10, 6, 4)
    sprite.offset = -3, 5
    assert box(view.look()) == (17, 15, 6, 4)
    assert sprite.get_rect() == (-3, 5, 6, 4)
    sprite.texture = None
    assert box(view.look()) is None


@pytest.mark.parametrize("x", [10, 10.25, 10.49, 10.5, 10.75, -0.5])
def test_an_odd_sized_sprite_keeps_every_pixel_between_pixels(view, x):
    view.add(Sprite2D(texture=texture("rgb", "wyr", "gbw"), position=(x + 5, x + 5)))
    assert letters(view.look()) == ["rgb", "wyr", "gbw"]


def test_modulate_is_inherited_and_self_modulate_is_not(view):
    parent = view.add(ColorRect(size=(1, 1), modulate="yellow", self_modulate="red"))
    parent.add_child(ColorRect(size=(1, 1), position=(1, 0)))
    assert letters(view.look()) == ["ry"]


def test_translucency_blends_and_leaves_the_screenshot_opaque(view):
    view.add(ColorRect(color="blue"), ColorRect(color=(1, 0, 0, 0.5)))
    assert np.allclose(view.screen.screenshot().pixels[1, 1], (128, 0, 127, 255), atol=1)


def test_many_small_textures_keep_their_order_in_one_draw_call(view):
    for index in range(60):
        color = "rgb"[index % 3]
        view.add(
            Sprite2D(texture=texture(color * (3 + index)), centered=False, position=(index, 0))
        )
    assert letters(view.look())[0][:60] == "rgb" * 20
    assert [type(step) for step in view.screen._renderer._list.steps] == [Batch]


def test_big_textures_keep_their_order_among_small_ones(view):
    big = {color: texture(color * 2100) for color in "rg"}
    for index, image in enumerate([big["r"], texture("bbb"), big["g"], big["r"], texture("w")]):
        view.add(Sprite2D(texture=image, centered=False, position=(index, 0)))
    assert letters(view.look())[0][:6] == "rbgrwr"


def test_earlier_textures_survive_the_atlas_growing(view):
    view.add(Sprite2D(texture=FOUR, position=(1, 1)))
    view.look()
    view.add(Sprite2D(texture=Texture2D.solid(700, 900, "black"), z_index=-1))
    assert letters(view.look()) == ["rg", "bw"]


def test_textures_that_are_gone_give_their_room_back(view):
    sprite = view.add(Sprite2D())
    for index in range(40):
        sprite.texture = Texture2D.solid(2000, 1100, ("red", "blue")[index % 2])
        assert colors_in(view.look()) == {"rb"[index % 2]}
    gc.collect()
    assert len(view.screen.stage.atlas.pages) <= 2


def test_a_node_at_no_finite_place_is_simply_not_seen(view, recwarn):
    holder = view.add(Node2D(position=(math.inf, 1e300)))
    holder.add_child(ColorRect())
    view.add(ColorRect(size=(1, 1)))
    assert letters(view.look()) == ["w"]
    assert not recwarn.list


def test_thousands_of_sprites_are_all_drawn_in_order(view):
    images = [texture("r"), texture("g")]
    for index in range(2 * 64 * 48):
        layer, place = divmod(index, 64 * 48)
        view.add(Sprite2D(texture=images[layer], centered=False, position=divmod(place, 48)))
    assert colors_in(view.look()) == {"g"}


def test_the_renderer_keeps_nothing_of_freed_nodes(view):
    stage, references = view.screen.stage, []
    for _ in range(300):
        sprite = view.add(Sprite2D(texture=FOUR))
        references.append(weakref.ref(sprite))
        view.look()
        sprite.free()
    del sprite
    assert not any(reference() for reference in references)
    assert stage.table.count <= 3
