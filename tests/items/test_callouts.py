"""Prompts and hints in the world keep off each other."""

from itertools import combinations

import pytest
from item_yard import node, player, thing

from framework import Callouts, Camera2D, ColorRect, Label, Node2D, Rect2
from tests.graphics.conftest import view as view
from tests.graphics.pictures import box


class Signpost(Node2D):
    def ready(self):
        self.add_child(Label("Words", text="To the\nold mill"))

    def update(self, dt):
        Callouts.of(self).place(self.get_node("Words"), (0, -24))


def overlaps(labels):
    boxes = [label.get_global_rect().grow(-0.01) for label in labels]
    return [pair for pair in combinations(boxes, 2) if pair[0].intersects(pair[1])]


def foot(label):
    return label.global_transform.xform(label.size * (0.5, 1))


@pytest.mark.parametrize("zoom", [0.5, 1, 3])
def test_prompts_of_neighbours_and_signs_are_stacked(yard, zoom):
    talk = node("TalkZone", "Talk", position=[-4, -10], action="move_up")
    talk["properties"]["dialogue"] = {"nodes": {"hello": {"line": "Hello", "next": "end"}}}
    game = yard(player(-6), player(16, 1), thing("ball", -6), thing("anvil", 16), talk)
    game.tree.current_scene.add_child(Camera2D(zoom=(zoom, zoom)))
    for x in (-10, 10):
        game.tree.current_scene.add_child(Signpost(position=(x, -3)))
    game.step(30)
    labels = [each for each in game.tree.root.find_children("*", Label) if each.visible]
    assert len(labels) == 5
    assert not overlaps(labels)
    assert foot(game.node("Talk/TalkPrompt")).y == -26


def test_a_sign_gives_way_to_a_prompt_and_sinks_back(yard):
    game = yard(player(), thing("ball", 4))
    game.tree.current_scene.add_child(sign := Signpost(position=(4, -5)))
    game.step(5)
    words, prompt = sign.get_node("Words"), game.node("Ball/Prompt0")
    assert foot(prompt).y == game.node("Ball").y - 26
    assert foot(words).y == pytest.approx(prompt.global_position.y, abs=1)
    assert not overlaps([words, prompt])
    game.node("Ball").free()
    game.step(2)
    assert foot(words).y < -29
    game.step(30)
    assert foot(words).y == -29


def test_signs_that_are_apart_stay_where_they_are_put(tree):
    for place in ((0, 0), (200, 0), (0, -60)):
        tree.root.add_child(Signpost(position=place))
    tree.step()
    assert [foot(each).y for each in tree.root.find_children("*", Label)] == [-24, -24, -84]


def test_a_control_needs_a_place_in_the_world(tree):
    tree.root.add_child(label := Label())
    with pytest.raises(TypeError, match="under a Node2D"):
        Callouts.of(tree).place(label)


def test_a_scaled_control_stands_on_its_foot(tree):
    for _ in range(2):
        tree.root.add_child(sign := Signpost(position=(100, 200)))
        sign.get_node("Words").scale = 2, 2
    tree.step()
    labels = tree.root.find_children("*", Label)
    assert foot(labels[0]) == pytest.approx((100, 176), abs=1)
    assert not overlaps(labels)


def test_a_hidden_sign_takes_no_room(tree):
    tree.root.add_child(Signpost(visible=False))
    tree.root.add_child(sign := Signpost())
    tree.step()
    assert foot(sign.get_node("Words")).y == -24


def test_signs_far_out_of_view_are_not_compared(tree, monkeypatch):
    compared, intersects = [], Rect2.intersects
    for index in range(200):
        tree.root.add_child(Signpost(position=(200 * index, 100)))
    monkeypatch.setattr(Rect2, "intersects", lambda *a: compared.append(a) or intersects(*a))
    tree.step()
    assert len(compared) < 400
    assert {foot(each).y for each in tree.root.find_children("*", Label)} == {76}


def test_words_that_keep_up_with_a_moving_view_slide_as_it_does(view):
    view.add(Node2D()).add_child(dot := ColorRect(custom_minimum_size=(2, 2)))
    for x, halfway in ((11, 10), (19, 14), (27, 22)):
        Callouts.of(dot).place(dot, (x, 20))
        view.tree.step()
        assert box(view.look(0.5))[0] == halfway
