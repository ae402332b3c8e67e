"""Wide and deep trees. Work that grew with the square of these sizes would never finish."""

import random
import sys

import pytest

from framework import Node, Node2D, SceneTree, TreeError, load_scene
from framework.core.columns import gather_places

MANY = 20_000


class Ticker(Node):
    def update(self, dt):
        self.log.append(self)


@pytest.mark.parametrize("readable", [False, True])
def test_many_children_of_one_name(tree, readable):
    for _ in range(MANY):
        tree.root.add_child(node := Node("Bat"), force_readable_name=readable)
        node.add_to_group("bats")
    children = tree.root.get_children()
    if not readable:
        for child in children:
            child.name = "Bat"
    assert [child.name for child in children] == ["Bat", *(f"Bat{n}" for n in range(2, MANY + 1))]
    for left, child in enumerate(children):
        assert tree.get_first_node_in_group("bats") is child
        assert tree.get_node_count_in_group("bats") == MANY - left
        child.free()
    assert tree.get_node_count() == 1


@pytest.mark.parametrize("place", [0, 1, 500])
def test_many_moves_to_one_place_keep_the_order(tree, place):
    Ticker.log = []
    for _ in range(1000):
        tree.root.add_child(Ticker())
    expected = tree.root.get_children()
    tree.step()
    for _ in range(MANY):
        tree.root.add_child(node := Ticker())
        tree.root.move_child(node, place)
        expected.insert(place, node)
    Ticker.log.clear()
    tree.step()
    assert Ticker.log == tree.root.get_children() == expected
    assert [node.get_index() for node in expected] == list(range(len(expected)))


def grow_downward(top):
    for _ in range(sys.getrecursionlimit()):
        top.add_child(top := Node())


def grow_upward(below):
    for _ in range(sys.getrecursionlimit()):
        (above := Node()).add_child(below)
        below = above


@pytest.mark.parametrize("grow", [grow_downward, grow_upward])
def test_a_chain_that_is_too_deep_is_refused(grow):
    with pytest.raises(TreeError, match="over 256 levels deep"):
        grow(Node())


def test_the_tree_is_sound_after_a_refusal(w):
    w.add("shaft", "keg/rat")
    with pytest.raises(TreeError, match="levels deep"):
        grow_downward(w.shaft)
    *_, last_but_one, _ = w.shaft.find_children()
    with pytest.raises(TreeError, match="levels deep"):
        w.keg.reparent(last_but_one)
    assert (w.rat.get_path(), w.tree.get_node_count()) == ("/root/keg/rat", 258)
    w.rat.free()
    w.keg.reparent(last_but_one)
    w.shaft.free()
    assert w.tree.get_node_count() == 1


def test_a_node_that_breeds_in_ready_gets_the_same_error(tree):
    class Doll(Node):
        def ready(self):
            self.add_child(Doll())

    with pytest.raises(TreeError, match="levels deep"):
        tree.root.add_child(Doll())


def test_the_deepest_scene_fits_at_the_deepest_place(tree, project):
    scene = {"type": "Node"}
    for _ in range(199):
        scene = {"type": "Node", "children": [scene]}
    with pytest.raises(TreeError):
        grow_downward(tree.root)
    tree.root.find_children()[-2].add_child(load_scene(project.scenes(deep=scene)).instantiate())
    tree.close()
    assert tree.get_node_count() == 1


@pytest.mark.parametrize("count", [0, 1, 2048, 5000])
def test_places_are_gathered_in_order(count):
    xs, ys = gather_places([Node2D(position=(n, -n / 2)) for n in range(count)])
    assert list(zip(xs, ys, strict=True)) == [(n, -n / 2) for n in range(count)]


@pytest.mark.parametrize("seed", range(3))
def test_a_groups_first_member_is_right_however_members_come_and_go(seed):
    chance, tree = random.Random(seed), SceneTree()
    nodes = [tree.root, *(Node() for _ in range(8))]
    for node in nodes[1:]:
        tree.root.add_child(node)
    for _ in range(600):
        node = chance.choice(nodes)
        (node.add_to_group if chance.random() < 0.3 else node.remove_from_group)("some")
        first = next((each for each in nodes if each.is_in_group("some")), None)
        assert tree.get_first_node_in_group("some") is first
    tree.close()
