"""The viewport's tools, by injected clicks and keys."""

import json
import math
import random
import time

import pytest

from framework import TileMapLayer, Vec2

TILES = {"tiles": {"#": {"collision": "solid"}, "-": {"collision": "one_way"}}}


def node(kind, name, position, **properties):
    return {"type": kind, "name": name, "properties": {"position": position, **properties}}


@pytest.fixture
def level(project, ui):
    def start(*children, **scenes):
        project.scenes(level={"type": "Node2D", "children": list(children)}, **scenes)
        hands = ui("level.json#level")
        hands.view.centre, hands.view.zoom = Vec2(64, 48), 2
        hands.frames()
        return hands

    return start


@pytest.fixture
def hands(level):
    ground = node("TileMapLayer", "Ground", [0, 96], tile_set=TILES, rows=["########", "#  #  ##"])
    shape = {"rect": [32, 32]}
    return level(
        ground,
        node("Area2D", "A", [16, 32], shape=shape),
        node("Area2D", "B", [96, 32], shape=shape),
    )


def test_clicks_and_boxes_select(hands):
    hands.click((16, 32))
    hands.click((96, 32), holding="shift")
    assert hands.session.selection == ["A", "B"]
    hands.click((24, 120))  # a hole in the ground
    assert hands.session.selection == []
    hands.drag((-20, 0), (40, 60))
    assert hands.session.selection == ["A"]


def test_a_drag_snaps_is_one_step_and_escape_takes_it_back(hands):
    hands.drag((16, 32), (30, 32), (50, 35))
    assert (hands.session.value("A", "position"), len(hands.session.done)) == ((48, 32), 1)
    hands.drag((48, 32), (48, 70), release=False)
    assert hands.session.node("A").position == (48, 64)
    hands.press("escape")
    hands.send("button", 0, False)
    assert hands.session.node("A").position == (48, 32)
    hands.drag((48, 32), (53, 35), holding="ctrl")
    assert hands.session.value("A", "position") == (53, 35)


def test_rotating_and_scaling(hands):
    hands.click((16, 32))
    hands.press("e")
    hands.drag((56, 32), (17, 72))
    assert hands.session.value("A", "rotation") == pytest.approx(math.pi / 2)
    hands.press("s")
    hands.drag((36, 32), (56, 32))
    assert hands.session.value("A", "scale") == (2, 2)


def test_the_wheel_zooms_about_the_pointer_and_f_frames(hands):
    before = hands.on_screen((96, 32))
    hands.click((96, 32))
    hands.send("wheel", 0, 1)
    assert (hands.view.zoom, hands.on_screen((96, 32))) == (3, before)
    hands.press("f")
    assert hands.view.centre == (96, 32)
    hands.drag((96, 32), (106, 32), button=2)
    assert hands.view.centre == (86, 32)


def test_a_pit_is_framed_only_when_it_is_all_there_is(level):
    hands = level(node("Pit", "Pit", [0, 300]), node("NineTile", "Floor", [0, 0], size=[160, 32]))
    hands.press("shift+f")
    assert hands.view.zoom > 1
    hands.session.select(["Pit"])
    hands.press("f")
    assert hands.view.zoom < 0.25


def test_keys_edit_the_selection(hands):
    hands.click((16, 32))
    hands.press("page_down")
    assert hands.session.value("A", "position") == (16, 80)
    hands.press("ctrl+x")
    hands.move((64, 0))
    hands.press("ctrl+v")
    hands.press("ctrl+d")
    hands.press("shift+right")
    assert [hands.session.value(n, "position") for n in ("A", "A2")] == [(64, 0), (80, 0)]
    hands.press("delete")
    hands.press("ctrl+z")
    assert hands.session.selection == ["A2"]


def test_a_click_on_part_of_an_instance_selects_the_instance(level):
    prop = {"type": "Node2D", "children": [node("Area2D", "Part", [0, 0], shape={"circle": 9})]}
    hands = level({"instance": "#prop", "name": "Prop"}, prop=prop)
    hands.click((0, 0))
    assert hands.session.selection == ["Prop"]


def test_hidden_and_locked_nodes_take_no_clicks(hands):
    hands.session.set_hidden("A", True)
    hands.session.locked.add("B")
    hands.drag((-20, 0), (130, 60))
    assert hands.session.selection == []
    assert not hands.session.unsaved()


def test_a_pick_takes_only_valid_targets(hands):
    from framework.editor.session import Pick

    picked = []
    hands.session.pick = Pick("Pick B", lambda spot: spot.name == "B", picked.append)
    hands.click((16, 32))
    hands.click((96, 32))
    assert ([spot.name for spot in picked], hands.session.pick) == (["B"], None)


def test_handles_resize_a_camera_volume(level):
    hands = level(node("CameraVolume", "Room", [64, 48], shape={"rect": [64, 64]}))
    hands.click((64, 48))
    hands.drag((96, 48), (110, 50), (130, 50))
    session = hands.session
    assert session.home("Room").raw["properties"] == {
        "position": [80, 48],
        "shape": {"rect": [96, 64]},
    }
    assert len(session.done) == 1


def test_handles_move_add_and_remove_the_points_of_a_path(level):
    hands = level(
        node("Path2D", "Way", [0, 0], curve={"points": [[0, 0], [64, 0]], "smooth": True})
    )
    hands.session.select(["Way"])
    hands.drag((64, 0), (64, 64))
    hands.drag((32, 32), (64, 0))
    hands.click((0, 0), button=1)
    curve = hands.session.home("Way").raw["properties"]["curve"]
    assert curve == {"points": [[64, 0], [64, 64]], "smooth": True}


def test_boxes_are_dragged_out_resized_and_swapped(level):
    hands = level()
    session = hands.session
    hands.press("n")
    hands.drag((65, 66), (30, 40), (2, 33))
    hands.drag((0, 32), (-16, 16))
    assert [session.value("Platform", n) for n in ("position", "size")] == [(-16, 16), (80, 48)]
    hands.click("choose:style")
    hands.click("choice:raytree:styles.json#timber")
    hands.click("extras")
    extra = next(name for name in hands.editor.items if name.startswith("extra:"))
    hands.click(extra)
    hands.click("tool:waterfall")
    assert session.home("Platform").raw["properties"]["style"] == "raytree:styles.json#timber"
    assert list(session.value("Platform", "extras")) == [extra.partition(":")[2]]
    hands.click("tool:waterfall")
    hands.drag((0, -32), (32, -16))
    hands.click("choose:kind")
    hands.click("choice:raytree:waterfalls.json#lava")
    hands.click("reach")
    assert session.home("Waterfall").raw["instance"] == "raytree:waterfalls.json#lava"
    assert session.value("Waterfall", "size") == (32, 48)


def rows_of(hands):
    return hands.session.home("Ground").raw["properties"]["rows"]


def test_the_tile_tools(hands):
    hands.press("b")
    hands.click("tile:-")
    hands.drag((4, 100), (40, 100))
    assert rows_of(hands) == ["---#####", "#  #  ##"]
    hands.press("g")
    hands.click((70, 120))
    assert rows_of(hands) == ["---#####", "#..#--##"]
    hands.press("i")
    hands.click((120, 100))
    hands.press("r")
    hands.drag((-10, 85), (10, 100))
    assert rows_of(hands) == ["##.......", "##--#####", ".#..#--##"]
    assert hands.session.value("Ground", "position") == (-16, 80)
    hands.press("x")
    hands.click((120, 120))
    assert rows_of(hands)[2] == ".#..#--#."
    assert len(hands.session.done) == 4


def test_closing_asks_about_unsaved_work(hands, project):
    hands.drag((16, 32), (48, 32))
    hands.press("ctrl+q")
    hands.click("answer:Cancel")
    assert hands.editor.is_running
    hands.press("ctrl+q")
    hands.click("answer:Save")
    assert not hands.editor.is_running
    level = json.loads((project.root / "level.json").read_text())["scenes"]["level"]
    assert level["children"][1]["properties"]["position"] == [48, 32]


def test_work_is_recovered_after_a_crash(hands, ui):
    hands.drag((16, 32), (48, 32))
    hands = ui("level.json#level")  # the first one ends without being asked
    assert hands.session.value("A", "position") == (16, 32)
    hands.click("answer:Recover")
    assert hands.session.value("A", "position") == (48, 32)
    hands.press("ctrl+s")
    assert not ui("level.json#level").editor.questions.waiting


def test_a_conflict_is_shown(hands, project):
    hands.drag((16, 32), (48, 32))
    project.scenes(level={"type": "Node2D"})
    hands.session.poll()
    hands.frames()
    hands.click("answer:Take the disk's")
    assert not hands.session.root.children
    hands.press("ctrl+z")
    assert hands.session.value("A", "position") == (48, 32)


def test_problems_arrive_from_the_background(level):
    hands = level()
    hands.editor.place("CameraVolume")
    hands.click((0, 0))
    deadline = time.monotonic() + 60
    while not hands.editor.problems and time.monotonic() < deadline:
        hands.editor.tick()
        time.sleep(0.05)
    assert [each.node for each in hands.editor.problems] == ["CameraVolume"]


def test_without_the_extra_the_command_says_how_to_install_it(monkeypatch):
    from framework import RaytreeError
    from framework.editor import launch

    monkeypatch.setattr(launch, "find_spec", lambda _: None)
    with pytest.raises(RaytreeError, match="uv run --extra editor raytree edit"):
        launch.edit(None)


def test_a_fill_reaches_the_joined_cells_and_no_others():
    from framework.editor.tiles import _region

    chance = random.Random(3)
    for _ in range(30):
        rows = ["#" + "".join(chance.choices("#.", (2, 3), k=11)) + "#" for _ in range(9)]
        start = chance.randrange(13), chance.randrange(9)
        alike = {
            (x, y) for y in range(9) for x in range(13) if rows[y][x] == rows[start[1]][start[0]]
        }
        for x, y in (joined := [start]):
            joined += {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} & alike - set(joined)
        mask, _ = _region(TileMapLayer(rows=rows), start)
        assert {(x, y) for y, x in zip(*mask.nonzero(), strict=True)} == set(joined)
