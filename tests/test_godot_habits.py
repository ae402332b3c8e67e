"""What someone who knows Godot writes first either works, or is told what does."""

import pytest

from framework import Camera2D, Label, SceneError, SceneTree, TileMapLayer
from framework.testing import GameUnderTest, Play


def test_the_viewport_gives_the_current_camera():
    tree = SceneTree()
    assert tree.root.get_camera_2d() is None
    tree.root.add_child(camera := Camera2D())
    assert camera.get_viewport().get_camera_2d() is camera


def test_a_layer_lists_the_cells_of_one_tile():
    layer = TileMapLayer(tile_set={"tiles": {"#": {}, "x": {}, "ice": {}}}, rows=["#x", "x."])
    layer.set_cell((-1, 0), "x")
    assert layer.get_used_cells("x") == [(-1, 0), (1, 0), (0, 1)]
    assert (layer.get_used_cells("ice"), layer.spaced) == ([], False)
    with pytest.raises(ValueError, match='no tile "y"'):
        layer.get_used_cells("y")


def test_a_typed_test_can_ask_for_a_nodes_class(project, play: Play):
    project.scenes(level={"type": "Node2D", "children": [{"type": "Label", "name": "Score"}]})
    game = play("level")
    assert isinstance(game, GameUnderTest)
    assert game.node("Score", Label) is game.node("Score")
    with pytest.raises(TypeError, match="is a Label, not a Camera2D"):
        game.node("Score", Camera2D)


def test_godots_names_in_a_file_lead_to_ours(project, play):
    wire = {"from": ".", "signal": "pressed", "to": ".", "method": "_on_pressed"}
    button = {"type": "Button", "properties": {"anchors_preset": 8}, "connections": [wire]}
    project.scenes(level=button)
    with pytest.raises(SceneError) as caught:
        play("level")
    assert 'did you mean "anchors"?' in str(caught.value)
    assert 'name it without the first "_"' in str(caught.value)
