"""A pixel of art is a pixel of the screen, in every scene and however the keepers spread out."""

import json

import pytest

from framework import (
    AnimatedSprite2D,
    Camera2D,
    CameraVolume,
    GroupCamera2D,
    Rect2,
    Sprite2D,
    TileMapLayer,
    Vec2,
)
from tests.conftest import REPO
from tests.game.record import ROUTES, route_of
from tests.game.record_modes import EXPEDITION, FLOOD

SCREENS = ["scenes/title.json", "scenes/hub.json", "scenes/ending.json", EXPEDITION, FLOOD]


def members(data):
    """Every key and value in some JSON, at any depth."""
    if isinstance(data, dict):
        yield from data.items()
        data = list(data.values())
    for each in data if isinstance(data, list) else ():
        yield from members(each)


def test_no_scene_file_scales_or_zooms():
    """This covers what is spawned later, too. A mirror is a scale of -1."""
    for file in REPO.glob("scenes/**/*.json"):
        for key, value in members(json.loads(file.read_text("utf-8"))):
            if key in ("scale", "zoom"):
                assert [abs(each) for each in value] == [1, 1], file
            assert (key, value) != ("property", "zoom"), file


@pytest.mark.parametrize("scene", SCREENS + [route_of(name).LEVEL for name in ROUTES])
def test_nothing_is_resampled_and_each_framed_room_fits_the_view(play, scene):
    game = play(scene)
    if scene == EXPEDITION:
        game.tree.current_scene.begin(1)
    game.join(1)
    game.step(2)
    for keeper in game.tree.get_nodes_in_group("player")[1:]:
        keeper.position += (250, -150)
    for _ in range(20):
        game.step()
        assert game.tree.root.canvas_transform.get_scale() == Vec2.ONE
    root = game.tree.root
    for camera in root.find_children("*", GroupCamera2D):
        assert camera.min_zoom == camera.max_zoom == 1, camera
    for kind in (Sprite2D, AnimatedSprite2D, TileMapLayer):
        for art in root.find_children("*", kind):
            if "/Player" not in str(art.get_path()):  # a keeper squashes, for a moment
                assert art.global_scale.abs().is_equal_approx(Vec2.ONE), art.get_path()
    for volume in root.find_children("*", CameraVolume):
        if type(camera := volume.get_child(0)) is Camera2D:
            view = Rect2(camera.global_position - root.size / 2, root.size)
            room = volume.global_transform.xform_rect(volume.shape.get_rect())
            assert view.grow(12).encloses(room), volume.get_path()
