import random
from pathlib import Path
from typing import get_args

import numpy as np
import pytest

from framework import Camera2D, CharacterBody2D, Shape, Texture2D, TileMapLayer, TileSet
from framework.graphics.tiles.terrain import Layout, layout_places
from tests.graphics.pictures import letters, texture

STEPS = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)


def layer(sheet, size, rows, tiles=(), **more):
    tile_set = TileSet(texture=sheet, tile_size=(size, size), tiles=dict(tiles), **more)
    return TileMapLayer(rows=rows, tile_set=tile_set, spaced=True)


def test_all_eight_turns(view):
    row = "0,0 0,0:h 0,0:v 0,0:hv 0,0:d 0,0:hd 0,0:vd 0,0:hvd"
    tiles = view.add(layer(texture("rg", "bw"), 2, [row]))
    assert letters(view.look()) == ["rggrbwwbrbbrgwwg", "bwwbrggrgwwgrbbr"]
    assert tiles.rows == [row]


def test_a_flipped_animated_tile_plays_on_game_time(view):
    tiles = {"0,0": {"frames": ["0,0", "1,0"], "durations": [2 / 60]}}
    water = view.add(layer(texture("rgbw", "rgbw"), 2, ["0,0:h"], tiles))
    seen = []
    for tick in range(7):
        water.process_mode = "disabled" if tick in (2, 3) else "inherit"
        seen.append(letters(view.look())[0])
        view.step()
    assert seen == ["gr", "gr", "wb", "wb", "wb", "wb", "gr"]


def test_big_tiles_sheets_and_colour_keys(view):
    big = {"texture": texture("gy", "gg"), "region_size": (2, 2), "color_key": "yellow"}
    tiles = view.add(layer(texture("r"), 1, ["0,0 0,0", "big/0,0"], sheets={"big": big}))
    assert letters(view.look()) == ["gr", "gg"]
    tiles.draw_order = "right_up"
    assert letters(view.look()) == ["rr", "gg"]
    assert tiles.get_rect() == (0, 0, 2, 2)


def test_shapes_may_be_several_and_reach_out_of_their_cell(tree):
    shapes = [{"rect": (0, 0, 4, 16)}, {"rect": (30, -20, 20, 4)}]
    tiles = TileMapLayer(tile_set={"tiles": {"#": {"collision": shapes}}}, rows=["#"])
    body = CharacterBody2D(shape=Shape.rect(4, 4), position=(40, -50))
    for node in (tiles, body):
        tree.root.add_child(node)
    for cell, stops in (("#", True), (".", False)):
        tiles.set_cell((0, 0), cell)
        for _ in range(30):
            body.vy = 120
            body.move_and_slide()
        assert (body.y == pytest.approx(-22)) is stops


@pytest.mark.parametrize("name", get_args(Layout)[1:])
def test_terrain_follows_its_neighbours_through_edits(view, name):
    places, pixels = layout_places(name), np.full((8, 12, 4), 255)
    assert len(places) == int(name[-2:])
    for mask, (column, row) in places.items():
        pixels[row, column, 0] = mask
    ground = view.add(layer(Texture2D(pixels), 1, [], {"#": {"at": (0, 0), "terrain": name}}))
    view.add(Camera2D(anchor_mode="fixed_top_left"))
    chance = random.Random(1)
    for _ in range(8):
        for _ in range(60):
            ground.set_cell((chance.randint(28, 36), chance.randint(28, 36)), chance.choice("###."))
        seen, used = view.look(), set(ground.get_used_cells())
        for x, y in used:
            on = [(x + dx, y + dy) in used for dx, dy in STEPS]
            corner = [len(places) > 16 and on[i - 1] and on[(i + 1) % 8] for i in range(8)]
            assert seen[y, x, 0] == sum(
                1 << i for i in range(8) if on[i] and (i % 2 == 0 or corner[i])
            )


def test_faces_joins_and_edges(view):
    faces = {"top": ["1,0"], "top right": ["2,0"]}
    tiles = {"#": {"at": (0, 0), "faces": faces, "joins": ["/"]}, "/": {"at": (3, 0)}}
    ground = view.add(layer(texture("rgbw"), 1, ["# # . /", "# # # #"], tiles))
    ground.terrain_continues = ["left", "right", "bottom"]
    assert letters(view.look()) == ["gb.w", "rrgr"]


def test_the_example_paints_solid_ground(play):
    game = play(f"{Path(__file__).parents[2]}/examples/autotiling/main.json")
    assert game.node("Ground").get_cell((12, 5)) is None
    game.hold("jump", ticks=2)
    assert game.node("Ground").get_cell_tile_data((12, 5)).collision.kind == "solid"
