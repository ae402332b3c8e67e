import pytest

from framework import Node, NodeNotFoundError, load_scene


def node(name, *children):
    return {"type": "Node", "name": name, "children": list(children)}


def test_a_unique_name_is_looked_for_in_the_nodes_own_scene(project):
    lamp = {"instance": "#lamp", "name": "Lamp"}
    room = node("Room", node("Wall", node("Bulb"), lamp, node("Nail")), node("Floor", node("Nail")))
    root = load_scene(
        project.scenes(room=room, lamp=node("L", node("Bulb"))) + "#room"
    ).instantiate()
    assert root.get_node("Floor").get_node("%Bulb") is root.get_node("Wall/Bulb")
    assert root.get_node("%Lamp/%Bulb") is root.get_node("Wall/Lamp/Bulb")
    assert root.get_node("%Lamp/%Floor") is root.get_node("Floor")
    assert not root.has_node("%Lamp/Bulb/%Floor")
    with pytest.raises(NodeNotFoundError, match='2 nodes in the scene are named "Nail"'):
        root.get_node("%Nail")


def test_a_parent_hears_of_its_children(tree):
    parent, log = Node(), []
    parent.add_child(first := Node("First"))
    parent.child_entered_tree.connect(lambda child: log.append(f"+{child.name}"))
    parent.child_exiting_tree.connect(lambda child: log.append(f"-{child.name}"))
    tree.root.add_child(parent)
    first.add_sibling(second := Node("Second"))
    second.add_child(Node("Grandchild"))
    first.reparent(tree.root)
    first.reparent(parent)
    parent.free()
    assert log == ["+First", "+Second", "-First", "+First", "-First", "-Second"]


def test_a_child_added_under_an_instance_belongs_to_the_scene_that_added_it(project):
    lamp = {"instance": "#lamp", "name": "Lamp", "children": [node("Shade", node("Bulb"))]}
    scenes = {"room": node("Room", lamp, node("Floor")), "lamp": node("L", node("Bulb"))}
    root = load_scene(project.scenes(**scenes) + "#room").instantiate()
    for each in (root, root.duplicate()):
        assert each.get_node("%Bulb") is each.get_node("Lamp/Shade/Bulb")
        assert each.get_node("Lamp/%Bulb") is each.get_node("Lamp/Bulb")
        assert each.get_node("%Shade/%Floor") is each.get_node("Floor")


def test_a_unique_name_follows_renaming_moving_and_freeing():
    root = Node()
    for name in "AB":
        root.add_child(Node(name))
    a, b = root.get_children()
    a.add_child(goal := Node("Goal"))
    assert root.get_node("%Goal") is goal
    b.add_child(rival := Node("Goal"))
    assert root.get_node("%Goal") is goal
    goal.name = "Old"
    assert root.get_node("%Goal") is rival
    root.remove_child(b)
    assert not root.has_node("%Goal")
    assert root.get_node("%Old") is goal
    goal.free()
    assert not root.has_node("%Old")


@pytest.mark.parametrize("how", ["moved", "copied"])
def test_a_child_from_under_an_instance_can_join_its_scenes_root(project, how):
    hero = {"instance": "#hero", "name": "Hero", "children": [{"type": "Node", "name": "Hat"}]}
    level = {"type": "Node", "children": [{"type": "Node", "name": "Score"}, hero]}
    project.scenes(main=level, hero={"type": "Node"})
    root = load_scene("main").instantiate()
    assert root.duplicate().has_node("%Hat")
    hat = root.get_node("Hero/Hat")
    if how == "moved":
        hat.get_parent().remove_child(hat)
    else:
        hat = hat.duplicate()
    hat.name = "Cap"
    root.add_child(hat)
    assert root.get_node("%Cap") is hat
    assert hat.get_node("%Score") is root.get_node("Score")
