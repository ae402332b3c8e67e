import random

import numpy as np
import pytest

from framework import (
    Camera2D,
    ColorRect,
    Node2D,
    SceneError,
    Sprite2D,
    TileMapLayer,
    TileSet,
    load_scene,
)
from tests.graphics.pictures import COLORS, box, colors_in, letters, texture


def dots():
    """Tiles of one pixel, each named for its colour."""
    tiles = {letter: {"at": (index, 0)} for index, letter in enumerate("rgb")}
    return TileSet(texture=texture("rgb"), tile_size=(1, 1), tiles=tiles)


def test_rows_are_drawn_as_written(view):
    view.add(TileMapLayer(tile_set=dots(), rows=["r.g", " b", "", "ggr"], position=(3, 2)))
    assert letters(view.look()) == ["r.g", ".b.", "...", "ggr"]
    assert box(view.look()) == (3, 2, 3, 4)


def test_flips_margin_and_separation(view):
    sheet = texture("yyyyyyy", "yyyyrgy", "yyyybwy", "yyyyyyy")
    tiles = {
        "a": {"at": (1, 0)},
        "h": {"at": (1, 0), "flip_h": True},
        "v": {"at": (1, 0), "flip_v": True},
    }
    tile_set = TileSet(
        texture=sheet, tile_size=(2, 2), margin=1, separation=1, tiles=tiles | {"x": {}}
    )
    view.add(TileMapLayer(tile_set=tile_set, rows=["ahxv"]))
    assert letters(view.look()) == ["rggr..bw", "bwwb..rg"]


def test_a_column_added_to_the_sheet_changes_nothing(view):
    tiles = {"a": {"at": (1, 0)}, "b": {"at": (0, 1)}}
    layer = view.add(TileMapLayer(rows=["ab"]))
    for sheet in (texture("rg", "bw"), texture("rgy", "bwy")):
        layer.tile_set = TileSet(texture=sheet, tile_size=(1, 1), tiles=tiles)
        assert letters(view.look()) == ["gb"]


@pytest.mark.parametrize("zoom", [1, 1.5, 0.7, 3.3])
@pytest.mark.parametrize("rotation", [0, 0.3])
def test_neighbours_on_the_sheet_never_bleed_in(view, zoom, rotation):
    sheet = texture("ggg", "grg", "ggg", scale=8)
    tile_set = TileSet(texture=sheet, tile_size=(8, 8), tiles={"#": {"at": (1, 1)}})
    view.add(TileMapLayer(tile_set=tile_set, rows=["#" * 70] * 70, rotation=rotation))
    view.add(
        Sprite2D(
            texture=sheet, hframes=3, vframes=3, frame=4, position=(250.3, 250), rotation=rotation
        )
    )
    camera = view.add(Camera2D(position=(250, 250), zoom=(zoom, zoom)))
    for _ in range(25):
        camera.translate((0.05, 0.05))
        view.step()
        assert colors_in(view.look(0.5)) == {"r"}


def test_plain_tiles_have_the_shape_of_their_collision(view):
    tiles = {"#": {"collision": "solid"}, "-": {"collision": "one_way"}}
    tiles["/"] = {"collision": [(0, 16), (16, 0), (16, 16)]}
    view.add(TileMapLayer(tile_set=TileSet(tiles=tiles), rows=["#-/"]))
    lit = view.look().any(axis=2)
    assert lit[:16, :16].all()
    assert lit[:, 16:32].sum() == 16 * 4
    assert lit[14, 46]
    assert not lit[2, 34]


@pytest.mark.parametrize("seed", range(3))
def test_edits_anywhere_show_wherever_the_camera_goes(view, seed):
    chance, cells = random.Random(seed), {}
    layer = view.add(TileMapLayer(tile_set=dots()))
    camera = view.add(Camera2D(anchor_mode="fixed_top_left"))
    for _ in range(150):
        left, top = camera.position = chance.choice(
            [(0, 0), (-40, -30), (chance.randint(-900, 900), 7)]
        )
        for _ in range(chance.choice([0, 1, 30])):
            cell = left + chance.randint(-5, 70), top + chance.randint(-5, 50)
            cells[cell] = chance.choice("rgb.")
            layer.set_cell(cell, cells[cell])
        view.step()
        expected = np.zeros((48, 64, 3), np.uint8)
        for (x, y), letter in cells.items():
            if 0 <= x - left < 64 and 0 <= y - top < 48:
                expected[y - top, x - left] = COLORS[letter]
        assert (view.look() == expected).all()
    assert set(layer.get_used_cells()) == {cell for cell, letter in cells.items() if letter != "."}


def test_a_y_sorted_layer_sorts_each_row_of_tiles_among_its_siblings(view):
    tile_set = TileSet(texture=texture("r"), tile_size=(1, 1), tiles={"#": {"at": (0, 0)}})
    world = view.add(Node2D(y_sort_enabled=True))
    world.add_child(hero := Sprite2D(texture=texture(*"gggg"), centered=False))
    world.add_child(layer := TileMapLayer(tile_set=tile_set, rows=["##"] * 4, y_sort_enabled=True))
    for y in (1, 3, 2):
        hero.y, hero.offset = y, (0, -y)
        assert letters(view.look()) == ["gr"] * y + ["rr"] * (4 - y)
    layer.y_sort_enabled = False
    assert letters(view.look()) == ["gr"] * 4


def test_a_layer_takes_its_turn_in_painting_order_and_its_tint(view):
    view.add(ColorRect(size=(3, 1)))
    view.add(TileMapLayer(tile_set=dots(), rows=[".rg"], modulate="red"))
    view.add(ColorRect(size=(1, 1), position=(2, 0), color="blue"))
    assert letters(view.look()) == ["wrb"]


def test_cells_and_coordinates():
    layer = TileMapLayer(
        tile_set=TileSet(tiles={"#": {"collision": "solid"}, "é": {}}), rows=["#", ".é"]
    )
    assert [layer.get_cell(cell) for cell in [(0, 0), (1, 0), (1, 1), (-9, 99)]] == [
        "#",
        None,
        "é",
        None,
    ]
    assert layer.get_cell_tile_data((0, 0)).collision.kind == "solid"
    layer.set_cell((3, 0), "#")
    layer.set_cell((-2, -1), "#")
    layer.erase_cell((0, 0))
    assert layer.rows == ["...#", ".é.."]
    assert layer.get_used_rect() == (-2, -1, 6, 3)
    assert layer.local_to_map((-0.5, 16)) == (-1, 1)
    assert layer.map_to_local((-1, 1)) == (-8, 24)
    layer.set_cells([[0, 1], [1, 0]], ".#", at=(1, 1))
    assert layer.rows == ["...#", "..#.", ".#.."]
    layer.clear()
    assert layer.get_used_cells() == []


def test_bad_cells_are_refused_and_change_nothing():
    layer = TileMapLayer(tile_set=dots(), rows=["r"])
    with pytest.raises(ValueError, match='no tile "x"'):
        layer.set_cell((0, 0), "x")
    with pytest.raises(ValueError, match="over the limit"):
        layer.set_cell((10**6, 10**6), "r")
    with pytest.raises(ValueError, match="0 to 1"):
        layer.set_cells([[2]], "rg")
    assert layer.rows == ["r"]


def test_an_unknown_character_is_reported_at_its_row(project):
    properties = {"tile_set": {"tiles": {"#": {}}}, "rows": ["###", "#?#"]}
    name = project.scenes(main={"type": "TileMapLayer", "properties": properties})
    with pytest.raises(SceneError) as caught:
        load_scene(name)
    (problem,) = caught.value.problems
    assert '"#?#"' in (project.root / name).read_text().splitlines()[problem.line - 1]
    assert '"?" as its character 2' in problem.message
