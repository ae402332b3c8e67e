import math

import pytest

from framework import Camera2D, CanvasLayer, ColorRect, Node2D, RaytreeError, SceneTree
from tests.graphics.pictures import box


@pytest.fixture
def tree():
    return SceneTree(viewport=(100, 60))


def add(tree, *nodes):
    for node in nodes:
        tree.root.add_child(node)
    tree.step()
    return nodes[0]


def top_left(tree):
    return tree.root.canvas_transform.affine_inverse().xform((0, 0))


@pytest.mark.parametrize(
    ("properties", "expected"),
    [
        ({}, (150, 170)),
        ({"anchor_mode": "fixed_top_left"}, (200, 200)),
        ({"zoom": (2, 4)}, (175, 192.5)),
        ({"offset": (5, -5)}, (155, 165)),
        ({"limit_left": 180, "limit_bottom": 210}, (180, 150)),
        ({"limit_right": 210, "zoom": (2, 2)}, (160, 185)),
        ({"limit_left": 0, "limit_right": 40}, (-30, 170)),
        ({"limit_left": 180, "offset": (-5, 0)}, (175, 170)),
    ],
)
def test_what_is_in_view(tree, properties, expected):
    add(tree, Camera2D(position=(200, 200), **properties))
    assert top_left(tree) == expected


def test_without_a_camera_the_origin_is_the_top_left(tree):
    camera = add(tree, Camera2D(position=(200, 200)))
    camera.free()
    tree.step()
    assert top_left(tree) == (0, 0)


def test_it_never_trails_a_target_that_moves_after_it_in_the_tick(tree):
    class Runner(Node2D):
        def update(self, dt):
            self.x += 10

    camera = add(tree, Camera2D(target="../Runner"), runner := Runner(name="Runner"))
    tree.step(3)
    assert camera.get_screen_center_position() == runner.position == (40, 0)
    runner.free()
    tree.step(3)
    assert camera.get_screen_center_position() == (40, 0)


@pytest.mark.parametrize("tick_rate", [30, 60, 120])
def test_smoothing_starts_in_place_and_is_the_same_at_any_tick_rate(tick_rate):
    tree = SceneTree(tick_rate=tick_rate)
    camera = add(tree, Camera2D(position=(100, 0), position_smoothing_enabled=True))
    assert camera.get_screen_center_position().x == 100
    camera.x = 200
    tree.step(tick_rate // 5)
    assert camera.get_screen_center_position().x == pytest.approx(200 - 100 / math.e)
    camera.reset_smoothing()
    tree.step()
    assert camera.get_screen_center_position().x == 200


def test_the_first_enabled_camera_is_current_until_another_is_chosen(tree):
    off, first, second = Camera2D(enabled=False), Camera2D(), Camera2D(position=(500, 0))
    add(tree, off, first, second)
    assert [each.is_current() for each in (off, first, second)] == [False, True, False]
    second.make_current()
    tree.step()
    assert top_left(tree) == (450, -30)
    second.enabled = False
    assert first.is_current()


def test_it_holds_still_while_paused(tree):
    camera = add(tree, Camera2D(position_smoothing_enabled=True))
    camera.x, tree.paused = 100, True
    tree.step(5)
    assert top_left(tree) == (-50, -30)


def test_rotation_turns_the_view_only_if_asked(view):
    view.add(ColorRect(position=(10, -1), size=(4, 2)))
    camera = view.add(Camera2D(rotation=math.pi / 2))
    assert box(view.look()) == (42, 23, 4, 2)
    camera.ignore_rotation = False
    view.step()
    assert box(view.look()) == (31, 10, 2, 4)


def test_the_pointer_is_in_the_world_or_on_its_layer(play, project):
    camera = {"type": "Camera2D", "properties": {"position": [1000, 500], "zoom": [2, 2]}}
    hud = {
        "type": "CanvasLayer",
        "properties": {"offset": [40, 0]},
        "children": [{"type": "Marker2D"}],
    }
    game = play(project.scenes(main={"type": "Node2D", "children": [camera, hud]}))
    game.point_at(250, 135)
    game.step()
    assert game.node("Camera2D").get_global_mouse_position() == (1005, 500)
    assert game.node("Marker2D").get_global_mouse_position() == (210, 135)


def test_a_layer_stays_put_unless_it_follows_the_viewport(view):
    layer = view.add(CanvasLayer(scale=(2, 2)), Camera2D(position=(22, 14)))
    layer.add_child(ColorRect(size=(2, 2), position=(1, 1)))
    assert box(view.look()) == (2, 2, 4, 4)
    layer.follow_viewport_enabled = True
    assert box(view.look()) == (12, 12, 4, 4)


def test_a_screenshot_changes_nothing_in_the_game(play, project, opengl):
    camera = {"type": "Camera2D", "properties": {"position_smoothing_enabled": True}}
    player = {"type": "PlatformerPlayer", "children": [camera]}
    centres = []
    for looks in (False, True):
        game = play(project.scenes(main={"type": "Node2D", "children": [player]}))
        for _ in range(10):
            if looks:
                game.screenshot()
            game.step()
        centres.append((game.node("Camera2D").get_screen_center_position(), game.dump()))
    assert centres[0] == centres[1]


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [("zoom", (0, 1), "cannot have a zoom"), ("x", math.nan, "not finite: Eye is at")],
)
def test_a_view_that_cannot_be_drawn_is_an_error_without_a_window_too(tree, name, value, message):
    setattr(add(tree, Camera2D(name="Eye")), name, value)
    with pytest.raises(RaytreeError, match=message):
        tree.step()
