"""Connections in files, sets, and changing scenes while running."""

import pytest

from framework import NodeNotFoundError, RaytreeError, SceneError, load_scene
from tests.scene.support import THING, check, messages, node, wire


def pair(things, play, method, **options):
    connections = [wire("A", "pinged", "B", method, **options)]
    things.scenes(a=node("Node", None, node(THING, "A"), node(THING, "B"), connections=connections))
    game = play("a")
    return game, game.node("A"), game.node("B")


@pytest.mark.parametrize(
    ("method", "args", "heard"),
    [
        ("none", [], "none"),
        ("one", [], "one 7"),
        ("two", [], "two 7 hi"),
        ("one", [1], "one 1"),
        ("two", ["file"], "two 7 file"),
        ("three", [[1, 2]], "three 7 hi [1, 2]"),
        ("many", [None], "many (7, 'hi', None)"),
    ],
)
def test_a_method_gets_what_it_has_room_for_and_then_args(things, play, method, args, heard):
    _, a, b = pair(things, play, method, args=args)
    a.pinged.emit(7, "hi")
    assert b.heard == [heard]


def test_one_shot(things, play):
    _, a, b = pair(things, play, "one", one_shot=True)
    a.pinged.emit(1, "")
    a.pinged.emit(2, "")
    assert b.heard == ["one 1"]


def test_deferred(things, play):
    game, a, b = pair(things, play, "one", deferred=True)
    a.pinged.emit(1, "")
    assert b.heard == []
    game.step()
    assert b.heard == ["one 1"]


def test_a_script_can_disconnect_what_a_file_connected(things, play):
    _, a, b = pair(things, play, "one")
    a.pinged.disconnect(b.one)
    assert not a.pinged.has_connections()


def test_freeing_the_target_drops_the_connection(things, play):
    _, a, b = pair(things, play, "one")
    b.free()
    assert not a.pinged.has_connections()


def test_each_instance_has_its_own_connections_and_inherits_them(things):
    things.scenes(
        base=node(THING, connections=[wire(".", "pinged", ".", "none")]),
        more=node("#base", connections=[wire(".", "pinged", ".", "one")]),
        both=node("Node", None, node("#base"), node("#more")),
    )
    base, more = load_scene("both").instantiate().get_children()
    more.pinged.emit(1, "")
    assert (base.heard, more.heard) == ([], ["none", "one 1"])


def test_a_connection_may_call_a_static_or_class_method(project, play):
    project.write(
        "tools.py",
        """
        from framework import Node, Signal
        class Tool(Node):
            used = Signal(int)
            calls = []
            @staticmethod
            def first(number):
                Tool.calls.append(number)
            @classmethod
            def second(cls, number):
                cls.calls.append(-number)
        """,
    )
    wires = [wire(".", "used", ".", method) for method in ("first", "second")]
    tool = play(project.scenes(a=node("tools:Tool", connections=wires))).node("Tool")
    tool.used.emit(4)
    assert tool.calls == [4, -4]


def level(things, **sets):
    things.scenes("terrain.json", terrain=node("Node2D", "Terrain", node(THING, "Plate")))
    wires = [
        wire("../Terrain/Plate", "pinged", "Gate", "one"),
        wire("Gate", "pinged", "../Terrain/Plate", "none"),
    ]
    gate = node(THING, "Gate", friend="../../Terrain/Plate")
    things.scenes("logic.json", logic=node("Node2D", "Logic", gate, connections=wires))
    things.scenes("other.json", other=node("Node2D", "Other"))
    things.scenes(sets=sets or {"level": ["terrain.json", "logic.json"]})


@pytest.mark.parametrize("opened", ["level", "logic"])
@pytest.mark.parametrize("order", [1, -1])
def test_scenes_in_a_set_reach_each_other(things, play, opened, order):
    level(things, level=["terrain.json", "logic.json"][::order])
    assert check() == []
    game = play(opened)
    plate, gate = game.node("/root/level/Terrain/Plate"), game.node("/root/level/Logic/Gate")
    plate.pinged.emit(1, "")
    gate.pinged.emit(2, "")
    assert (gate.heard, plate.heard, gate.get_node(gate.friend)) == (["one 1"], ["none"], plate)


def test_a_scene_that_needs_no_sibling_opens_alone(things, play):
    level(things)
    assert play("terrain").tree.current_scene.get_path() == "/root/Terrain"


def test_opening_a_scene_of_two_sets_names_the_choices(things, play):
    level(things, day=["terrain.json", "logic.json"], night=["logic.json", "terrain.json"])
    with pytest.raises(RaytreeError, match=r"open one of level\.json#day, level\.json#night"):
        play("logic")


def test_paths_are_checked_in_every_set_that_lists_the_scene(things):
    level(things, good=["terrain.json", "logic.json"], bad=["other.json", "logic.json"])
    for found in (messages(), messages("logic.json")):
        assert len(found) == 3
        assert all('"bad" has no child "Terrain"' in message for message in found)


def test_a_path_out_of_a_scene_that_nothing_holds_is_a_problem(things, play):
    level(things, unrelated=["other.json"])
    assert len(check()) == 3
    with pytest.raises(SceneError, match="leads out of the scene"):
        play("logic")


def test_a_scene_that_reaches_its_holder_is_sound_but_cannot_open_alone(things, play):
    things.scenes(
        part=node(THING, "Part", friend="../Boss"),
        whole=node("Node", None, node("Node", "Boss"), node("#part")),
    )
    assert check() == []
    with pytest.raises(RaytreeError, match=r"open level\.json#whole"):
        play("part")


def test_changing_to_a_set_happens_at_the_end_of_the_tick(things, play):
    level(things)
    game = play("other")
    old = game.tree.current_scene
    game.tree.change_scene_to_file("level.json#level")
    assert game.tree.current_scene is old
    game.step()
    assert [child.name for child in game.tree.root.get_children()] == ["level"]
    assert not old.is_inside_tree()


def test_changing_to_a_broken_scene_leaves_the_old_one_running(things, play):
    things.scenes(good=node("Node2D", "Good"), bad=node("Nod"))
    game = play("good")
    with pytest.raises(SceneError, match='did you mean "Node"'):
        game.tree.change_scene_to_file("level.json#bad")
    game.step()
    assert game.tree.current_scene.name == "Good"


def test_reloading_starts_afresh(things, play):
    level(things)
    game = play("logic")
    game.node("Plate").pinged.emit(1, "")
    game.tree.reload_current_scene()
    game.step()
    game.node("Plate").pinged.emit(2, "")
    assert game.node("Gate").heard == ["one 2"]


@pytest.mark.parametrize("dropped_as", ["Logic", "logic.json", "logic.json#logic"])
def test_a_scene_can_be_added_to_a_running_set_and_dropped(things, play, dropped_as):
    level(things, level=["terrain.json", "logic.json"], bare=["terrain.json"])
    game = play("bare")
    plate = game.node("Plate")
    assert game.tree.add_scene("logic.json").get_path() == "/root/bare/Logic"
    plate.pinged.emit(1, "")
    assert game.node("Gate").heard == ["one 1"]
    game.tree.drop_scene(dropped_as)
    game.step()
    assert not plate.pinged.has_connections()
    with pytest.raises(NodeNotFoundError, match='no scene "Logic" is open'):
        game.tree.drop_scene("Logic")


def test_added_scenes_go_with_the_current_one(things, play):
    level(things)
    game = play("terrain")
    game.tree.add_scene("logic.json")
    game.tree.change_scene_to_file("other.json")
    game.step()
    assert [child.name for child in game.tree.root.get_children()] == ["Other"]
