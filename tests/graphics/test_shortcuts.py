"""The renderer's shortcuts each give the picture that the long way gives."""

import random

import numpy as np
import pytest

from framework import (
    AnimatedSprite2D,
    CanvasModulate,
    ColorRect,
    CPUParticles2D,
    LightOccluder2D,
    Node2D,
    PointLight2D,
    Rect2,
    SceneTree,
    Shader,
    ShaderMaterial,
    Sprite2D,
    SpriteFrames,
    Texture2D,
    TileMapLayer,
    TileSet,
)
from framework.graphics.rendering import draw_list
from tests.graphics.pictures import box, letters, texture


def blinking():
    return SpriteFrames(texture=texture("rg"), animations={"a": {"frames": [0, 1], "speed": 60}})


@pytest.mark.parametrize("pages", [2, 11])
def test_quads_on_many_pages_share_calls_and_look_the_same(view, monkeypatch, pages):
    chance, noise = random.Random(pages), np.random.default_rng(pages)
    wide = [Texture2D(noise.integers(0, 256, (4, 2100, 4))) for _ in range(pages)]  # a page each
    inverse = ShaderMaterial(shader=Shader("void fragment() { COLOR.rgb = 1.0 - COLOR.rgb; }"))
    for index in range(300):
        sprite = Sprite2D(
            texture=chance.choice(wide),
            region_rect=(chance.choice((0, 700, 2094)), 0, 6, 4),
            position=(chance.randrange(64), chance.randrange(48)),
            flip_h=chance.random() < 0.5,
        )
        view.add(sprite).material = inverse if index % 100 == 50 else None
    view.add(AnimatedSprite2D(sprite_frames=blinking(), autoplay="a", position=(9, 9)))
    view.add(CanvasModulate(color="#808080"), PointLight2D(radius=30))
    view.look()
    view.step()
    together, calls = view.look(0.99), len(view.screen._renderer._list.steps)
    monkeypatch.setattr(draw_list, "_MOST_PAGE_CHANGES", 1000)
    view.add(Node2D())
    assert np.array_equal(view.look(), together)
    assert calls < (10 if pages == 2 else len(view.screen._renderer._list.steps) * 0.7)


def test_a_texture_that_is_gone_leaves_its_spot_to_the_next(view):
    sprite = view.add(Sprite2D(centered=False), ColorRect(size=(1, 1), position=(60, 40)))
    for letter in "rgb" * 10:
        sprite.texture = texture(letter, scale=8)
        assert box(view.look(), letter) == (0, 0, 8, 8)
    assert view.screen.stage.atlas.pages[0].width <= 16


@pytest.mark.parametrize(
    ("rows", "settings", "shown"),
    [
        (["##"], {}, ["rrrr"] * 2),
        (["#o"], {}, ["rrgb", "rrbg"]),
        (["##"], {"modulate": (1, 1, 1, 0)}, ["bbbb"] * 2),
        (["##"], {"material": {"blend_mode": "add"}}, ["????"] * 2),
    ],
)
def test_tiles_hide_what_is_behind_them_only_where_they_are_opaque(view, rows, settings, shown):
    tiles = {"#": {"at": (0, 0)}, "o": {"at": (1, 0)}}
    tile_set = TileSet(texture=texture("rrg.", "rr.g"), tile_size=(2, 2), tiles=tiles)
    view.add(ColorRect(size=(4, 2), color=(0, 0, 1)))
    view.add(TileMapLayer(tile_set=tile_set, rows=rows, **settings))
    assert letters(view.look()) == shown


def test_an_animated_tile_lets_the_background_through_on_its_open_frame(view):
    tiles = {"#": {"at": (0, 0), "frames": ["0,0", "1,0"], "durations": [1 / 60]}}
    tile_set = TileSet(texture=texture("r."), tile_size=(1, 1), tiles=tiles)
    view.add(ColorRect(size=(1, 1), color=(0, 0, 1)), TileMapLayer(tile_set=tile_set, rows=["#"]))
    assert letters(view.look()) == ["r"]
    view.step()
    assert letters(view.look()) == ["b"]


@pytest.mark.parametrize("seed", range(10))
def test_a_layers_rect_holds_every_overhanging_tile(seed):
    chance = random.Random(seed)
    tiles = {
        name: {
            "texture": Texture2D.solid(chance.randint(1, 20), chance.randint(1, 20)),
            "offset": (chance.randint(-9, 9), chance.randint(-9, 9)),
        }
        for name in "abc"
    }
    layer, corners = TileMapLayer(tile_set=TileSet(tile_size=(4, 4), tiles=tiles)), []
    cells = {(chance.randint(-20, 20), chance.randint(-20, 20)) for _ in range(60)}
    for column, row in sorted(cells):
        layer.set_cell((column, row), name := chance.choice("abc"))
        (x, y), (width, height) = tiles[name]["offset"], tiles[name]["texture"].get_size()
        left, bottom = column * 4 + x, row * 4 + 4 + y
        corners += (left, bottom - height), (left + width, bottom)
    assert layer.get_rect() == Rect2.around(corners)


class Dot(Sprite2D):
    calls = 0

    def draw(self, canvas):
        self.calls += 1
        canvas.draw_rect((-20, 0, 2, 2), (1, 0, 0))


def test_a_hook_runs_only_while_its_draw_radius_is_near_the_view(view):
    dot, unbounded = view.add(Dot(x=500, draw_radius=21)), view.add(Dot(x=500))
    view.look()
    assert (dot.calls, unbounded.calls) == (0, 1)
    dot.x = 82
    assert box(view.look()) == (62, 0, 2, 2)


def test_a_small_draw_radius_does_not_hide_the_nodes_own_picture(view):
    view.add(Dot(texture=texture("g", scale=200), x=160, draw_radius=1))
    assert box(view.look(), "g") == (60, 0, 4, 48)


def test_an_occluder_casts_its_shadow_once_it_comes_near(view):
    view.add(ColorRect(size=(64, 48)), CanvasModulate(color="black"))
    view.add(PointLight2D(position=(8, 24), radius=90, shadow_enabled=True))
    wall = view.add(LightOccluder2D(polygon=[(900, 0), (902, 0), (902, 48), (900, 48)]))
    assert view.look()[24, 40].all()
    wall.x = -880  # its origin is far away, but its polygon is not
    assert not view.look()[24, 40].any()


def test_looking_at_particles_does_not_change_them():
    def places(looks):
        tree, chance = SceneTree(), random.Random(1)
        tree.root.add_child(node := CPUParticles2D(amount=50, initial_velocity_max=90))
        for tick in range(400):
            node.x += chance.random() < 0.1
            if chance.random() < 0.02:
                chance.choice((node.burst, lambda: setattr(node, "gravity", (9, 9))))()
            tree.step()
            if looks(tick):
                assert node.particle_count
        return node.get_particle_positions()

    assert places(lambda tick: True) == places(lambda tick: False) == places(lambda t: t % 7 == 0)


def test_a_listener_that_joins_a_playing_sprite_hears_it(tree):
    tree.root.add_child(sprite := AnimatedSprite2D(sprite_frames=blinking(), autoplay="a"))
    tree.step(3)
    heard = []
    sprite.animation_looped.connect(lambda: heard.append(tree.tick))
    tree.step(4)
    assert heard == [3, 5]


def test_y_sorting_orders_negative_zero_and_equal_heights(view):
    holder = view.add(Node2D(y_sort_enabled=True))
    for y, color in ((0.0, "blue"), (-0.0, (0, 1, 0)), (-0.25, "red"), (-3, "white")):
        holder.add_child(ColorRect(size=(2, 9), y=y, color=color))
    assert letters(view.look())[0] == "gg"


@pytest.mark.parametrize("seed", range(3))
def test_a_sprite_whose_frame_changes_looks_like_a_new_one(view, seed):
    chance, noise = random.Random(seed), np.random.default_rng(seed)
    choices = {
        "texture": [None, *(Texture2D(noise.integers(0, 256, (12, 24, 4))) for _ in range(2))],
        "region_rect": [None, None, (6, 0, 12, 12)],
        "hframes": [1, 3, 6],
        "vframes": [1, 2],
        "flip_h": [False, True],
        "flip_v": [False, True],
    }
    settings = {"position": (16, 16)}
    sprite = view.add(Sprite2D(**settings))
    for _ in range(100):
        changes = [("frame", chance.randrange(20))]
        if chance.random() < 0.4:
            name = chance.choice(list(choices))
            changes.insert(chance.randrange(2), (name, chance.choice(choices[name])))
        for name, value in changes:
            setattr(sprite, name, value)
        settings |= dict(changes)
        turned = view.look()
        sprite.free()
        sprite = view.add(Sprite2D(**settings))
        assert np.array_equal(view.look(), turned)
    sprite.frame += 1
    sprite.free()
    assert not view.look().any()
