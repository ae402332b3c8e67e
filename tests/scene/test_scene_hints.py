"""One mistake does not hide another, and a hint looks through the whole project."""

import os
from pathlib import Path

import pytest

from framework.scene.checking import check_paths
from tests.scene.support import THING, messages, node, wire

DOOR = node("Door", "Gate", activators=["../Plat"])
PLATE = node("PressurePlate", "Plate")


@pytest.mark.parametrize(
    "sibling",
    [
        *(
            {"type": "Sprit2D"},
            {"type": "Node", "nmae": "Bell"},
            node("Node", "a/b"),
            node("Node", 5),
        ),
        *(
            {"tpye": "Lever"},
            {"instanse": "#bell"},
            node("#plane"),
            {"type": "Lever", "overrides": {}},
        ),
    ],
)
def test_a_sibling_without_a_usable_name_does_not_hide_a_bad_path(project, sibling):
    project.scenes(a=node("Node2D", "A", sibling, PLATE, DOOR))
    _, second = messages()
    assert second.endswith('has no child "Plat"; did you mean "Plate"?')


@pytest.mark.parametrize(
    ("sibling", "name"),
    [
        ({"type": "PresurePlate"}, "PressurePlate"),
        ({"type": "game.gone:Button"}, "Button"),
        ({"type": "Lever", "nmae": "Handle"}, "Handle"),
        ({"instance": "gone.json"}, "Gone"),
        ({"tpye": "Lever"}, "Lever"),
        ({"instanse": "bell.json"}, "Bell"),
    ],
)
def test_a_path_to_that_sibling_is_not_a_second_mistake(project, sibling, name):
    project.scenes(a=node("Node2D", "A", sibling, node("Door", activators=[f"../{name}"])))
    assert len(messages()) == 1


@pytest.mark.parametrize("slip", [{"positon": [1, 2]}, {"position": "here"}, {"wibble": 1}])
@pytest.mark.parametrize("earlier", [[], [node("Door", "First")]])
def test_a_bad_position_does_not_hide_what_the_class_finds(project, slip, earlier):
    project.scenes(a=node("Node2D", "A", *earlier, node("Door", "D", activators=["."], **slip)))
    found = messages()
    assert len(found) == 2
    assert any("loop" in message for message in found)


@pytest.mark.parametrize(
    ("child", "ending"),
    [
        (node("Sprite2D", texture="stone.png"), 'did you mean "../art/stone.png"?'),
        (node("Sprite2D", texture="../art/xy.png"), "its folder has stone.png"),
        (node("Thing"), f'did you mean "{THING}"?'),
        (node("os:system"), "a type is built in, or in one of its scripts"),
        (node("#bell"), 'write "../props.json#bell"'),
        ({"instance": "bell"}, 'write "../props.json#bell"'),
        (node("../props.json#bell", overrides={"Knot": {}}), 'did you mean "Rope/Knot"?'),
    ],
)
def test_the_hint_gives_the_likely_fix(things, child, ending):
    things.scenes(
        "props.json", bell=node("Node2D", "Bell", node("Node", "Rope", node("Node", "Knot")))
    )
    things.scenes("levels/a.json", a=node("Node2D", "A", child))
    (message,) = messages()
    assert message.endswith(ending)


def test_another_word_for_a_connections_key_is_one_mistake(project):
    connection = wire(".", "timeout", ".", "stop")
    connection["target"] = connection.pop("to")
    project.scenes(a=node("Timer", connections=[connection]))
    assert messages() == ['a connection has no key "target"; did you mean "to"?']


def test_a_newer_file_is_called_newer_whatever_its_keys(project):
    project.write("a.json", {"format": 2, "worlds": {}})
    assert "newer" in messages("a.json")[0]


@pytest.mark.parametrize(
    ("written", "spelt"), [("caf\xe9\u200b", r"\u200b"), ("cafe\u0301", r"\u0301")]
)
def test_a_name_that_only_looks_right_is_spelt_out(project, written, spelt):
    project.scenes(**{"caf\xe9": {"type": "Node"}, "other": {"instance": f"#{written}"}})
    (problem,) = check_paths([project.root])[0]
    assert spelt in problem.message


def test_a_folder_that_cannot_be_listed_is_reported(project, monkeypatch):
    project.scenes("locked/level.json", main={"type": "Node"})
    scandir = os.scandir

    def refuse(path):
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied", str(path))
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refuse)
    (problem,) = check_paths([project.root])[0]
    assert problem.file == "locked/*.json"


def test_a_broken_nameless_instance_excuses_only_paths_to_itself(project):
    door = node("Door", activators=["../Handle", "../Plat"])
    project.scenes(
        lever=node("Lever", "Handle"),
        a=node("Node2D", "A", node("#levre"), node("PressurePlate", "Plate"), door),
    )
    first, second = messages()
    assert 'no scene "levre"' in first
    assert '"../Plat" leads nowhere' in second


@pytest.mark.parametrize("reference", ["props.json", "props.json#bell"])
@pytest.mark.parametrize(("root", "name"), [('"name": "Chime", ', "Chime"), ("", "bell")])
def test_an_instance_from_a_broken_file_excuses_only_its_names(project, reference, root, name):
    project.write("props.json", f'{{"scenes": {{"bell": {{{root}"type" "Lever"}}}}}}'.encode())
    door = node("Door", activators=[f"../{name}", "../Plat", "../Nothing"])
    project.scenes(a=node("Node2D", "A", node(reference), PLATE, door))
    paths = [text.split('"')[1] for text in messages() if "leads nowhere" in text]
    assert paths == ["../Plat", "../Nothing"]


@pytest.mark.parametrize(
    ("slips", "fragments"),
    [
        ({"from": 5, "method": "hdie"}, ["from: expected", 'no method "hdie"']),
        ({"from": "Gone", "signal": 7}, ['"Gone" leads nowhere', "signal: expected"]),
        ({"signal": "chnaged", "method": ""}, ['no signal "chnaged"', "expected a name"]),
        ({"signal": "", "args": [1]}, ["expected a name", "takes no arguments"]),
    ],
)
def test_each_part_of_a_connection_is_checked_whatever_the_others(project, slips, fragments):
    project.scenes(a=node("Lever", connections=[wire(".", "changed", ".", "hide") | slips]))
    for fragment, text in zip(fragments, messages(), strict=True):
        assert fragment in text


@pytest.mark.parametrize("colon", [":", " :", "\n:"])
@pytest.mark.parametrize("note", ["", ":", '\\":'])
def test_a_repeated_key_is_found_however_the_colons_stand(project, colon, note):
    scene = f'{{"type": "Node", "note": "{note}", "type"{colon} "Node2D"}}'
    project.write("a.json", f'{{"format": 1, "scenes": {{"a": {scene}}}}}'.encode())
    (text,) = messages()
    assert text.startswith('duplicate key "type"')


def test_bad_args_do_not_hide_a_bad_method(project):
    wire = {"from": ".", "signal": "changed", "to": ".", "method": "hdie", "args": 3}
    project.scenes(a=node("Lever", connections=[wire, wire | {"method": "add_to_group"}]))
    assert [text.split()[0] for text in messages()] == ["Lever", "args:", "args:"]
