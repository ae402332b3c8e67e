"""The editing session, which needs no ImGui: steps, saving, and what happens outside."""

import json
import random
import shutil
from contextlib import suppress

import pytest

from framework import RaytreeError, Vec2
from framework.editor import operations, reparenting
from framework.editor.checker import problems_of
from framework.editor.files import workspace_with
from framework.editor.session import UNSET, Session
from framework.scene.checking import check_paths
from framework.scene.editing.outline import Spot
from framework.scene.writer import dumps
from tests.conftest import REPO

BY_HAND = """\ufeff{ "format":1,\r
\t"scenes": {"level": {"type":"Node2D", "children": [\r
\t\t{"type":"PressurePlate",   "name":"Plate", "properties": {"position":[ 16.0, 32 ]}},\r
\t\t{"type":"Door", "name":"Door", "properties": {"activators":["../Plate"]}},\r
\t\t{"type":"Node2D", "name":"Shelf", "properties": {"position":[100, 0]}}\r
\t], "connections": [{"from":"Plate", "signal":"changed", "to":"Door", "method":"hide"}]}}}"""


def opened(project, reference="level.json"):
    session = Session(project.root)
    session.open(reference)
    return session


@pytest.fixture
def session(project):
    project.write("level.json", BY_HAND.encode())
    return opened(project)


def saved(session, name="level.json", scene="level"):
    session.save()
    return json.loads((session.project.root / name).read_bytes())["scenes"][scene]


def looks(session):
    nodes = session.preview.root._branch_()
    return [(n.name, type(n).__name__, n.position, getattr(n, "activators", 0)) for n in nodes]


def test_a_change_rewrites_only_its_value(session, project):
    session.set_value("Shelf", "position", Vec2(100, 8))
    session.save()
    assert (project.root / "level.json").read_bytes() == BY_HAND.replace(
        "100, 0", "100, 8"
    ).encode()


def test_merged_changes_show_at_once_and_are_one_step(session):
    for x in range(5):
        session.set_value("Plate", "position", [x, 0], merge=True)
        assert session.node("Plate").position == session.value("Plate", "position") == (x, 0)
    session.undo()
    assert (session.node("Plate").position, session.done, session.unsaved()) == ((16, 32), [], {})


@pytest.mark.parametrize("value", ["left", [1], [float("nan"), 0]])
def test_a_bad_value_is_refused(session, value):
    with pytest.raises(RaytreeError, match="finite"):
        session.set_value("Plate", "position", value)
    assert not session.unsaved()


def test_a_step_that_fails_halfway_leaves_nothing(session):
    raws = [{"type": "Node2D"}, {"type": "Nonsense"}]
    with pytest.raises(RaytreeError, match="Nonsense"):
        operations.paste(session, json.dumps(raws))
    assert (list(session.root.children), session.unsaved()) == (["Plate", "Door", "Shelf"], {})


@pytest.mark.parametrize(
    "text",
    ["", "hello", "[]", "[1]", '{"type": "Node", "name": 5}', '{"type": "Node", "note": NaN}'],
)
def test_pasting_what_is_no_node_is_refused(session, text):
    with pytest.raises(RaytreeError, match=r"no nodes|the name of a node"):
        operations.paste(session, text, (0, 0))
    assert not session.unsaved()


def test_a_missing_script_without_a_name_can_be_moved_and_copied(project):
    project.scenes(level={"type": "Node2D", "children": [{"type": "gone:Foe"}]})
    session = opened(project)
    session.set_value("Foe", "position", [1, 2])
    operations.paste(session, operations.copied(session, ["Foe"]), (5, 5))
    assert saved(session)["children"] == [
        {"type": "gone:Foe", "properties": {"position": [1, 2]}},
        {"type": "gone:Foe", "name": "Foe2", "properties": {"position": [5, 5]}},
    ]


@pytest.mark.parametrize("seed", range(4))
def test_any_steps_show_as_they_load_and_undo_to_the_same_bytes(session, project, seed):
    chance = random.Random(seed)
    for _ in range(30):
        paths = [spot.path for spot in session.root.branch()]
        one, other = chance.choice(paths), chance.choice(paths)
        step, *arguments = chance.choice(
            [
                (operations.add, chance.choice(["Node2D", "Lever"]), one, (8, 8)),
                (operations.duplicate, [one, other]),
                (operations.remove, [one]),
                (operations.rename, one, f"N{chance.randrange(9)}"),
                (reparenting.reparent, [one], other),
                (Session.set_value, one, "position", chance.choice([UNSET, [seed, 3]])),
                (Session.undo,),
                (Session.redo,),
            ]
        )
        try:
            step(session, *arguments)
        except RaytreeError:
            continue
    session.save()
    assert check_paths([project.root]).problems == []
    final = looks(session)
    assert final == looks(opened(project))
    count = len(session.done)
    while session.done:
        session.undo()
    session.save()
    assert (project.root / "level.json").read_bytes() == BY_HAND.encode()
    for _ in range(count):
        session.redo()
    assert looks(session) == final


def test_reparenting_keeps_places_paths_and_connections(session):
    reparenting.reparent(session, ["Plate"], "Shelf")
    level = saved(session)
    assert session.node("Shelf/Plate").global_position == (16, 32)
    assert level["children"][0]["properties"]["activators"] == ["../Shelf/Plate"]
    assert level["connections"][0]["from"] == "Shelf/Plate"


def test_reordering(session):
    reparenting.reparent(session, ["Shelf"], ".", before="Door")
    assert [child["name"] for child in saved(session)["children"]] == ["Plate", "Shelf", "Door"]


def test_copies_are_wired_to_each_other(session):
    operations.duplicate(session, ["Plate", "Door"])
    assert session.value("Door2", "activators") == ["../Plate2"]
    operations.paste(session, operations.copied(session, ["Plate", "Door"]), (0, 0))
    assert session.value("Door3", "activators") == ["../Plate3"]
    operations.duplicate(session, ["Door"])
    assert session.value("Door4", "activators") == ["../Plate"]


def test_copies_are_wired_to_each_other_through_overrides(project):
    gate = {"type": "Node2D", "children": [{"type": "Door"}]}
    wired = {"instance": "#gate", "overrides": {"Door": {"activators": ["../../Lever"]}}}
    project.scenes(level={"type": "Node2D", "children": [{"type": "Lever"}, wired]}, gate=gate)
    session = opened(project, "level")
    operations.duplicate(session, ["Lever", "gate"])
    assert session.value("gate2/Door", "activators") == ["../../Lever2"]
    operations.paste(session, operations.copied(session, ["Lever", "gate"]))
    assert session.value("gate3/Door", "activators") == ["../../Lever3"]


@pytest.mark.parametrize(
    ("path", "parent", "mended"),
    [
        ("/root/level/a/Shelf/Lever", "a", "/root/level/a/Lever"),
        ("%Shelf/Lever", "a/Shelf/Box", "%Shelf/Box/Lever"),
        ("%Lever", "a/Shelf/Box", "%Lever"),
        ("%Lever", "b", "../../b/Lever"),
    ],
)
def test_reparenting_mends_paths_of_every_form(project, path, parent, mended):
    below = [{"type": "Lever"}, {"type": "Node2D", "name": "Box"}]
    shelf = {"type": "Node2D", "name": "Shelf", "children": below}
    door = {"type": "Door", "properties": {"activators": [path]}}
    scenes = {"a": {"type": "Node2D", "children": [shelf, door]}, "b": {"type": "Node2D"}}
    project.write("level.json", {"format": 1, "scenes": scenes, "sets": {"level": ["#a", "#b"]}})
    reparenting.reparent(session := opened(project, "level"), ["a/Shelf/Lever"], parent)
    assert saved(session, scene="a")["children"][1]["properties"]["activators"] == [mended]
    assert check_paths([project.root]).problems == []


def test_deleting_drops_what_led_there(session, project):
    operations.remove(session, ["Plate", "Shelf"])
    assert [child["name"] for child in saved(session)["children"]] == ["Door"]
    assert check_paths([project.root]).problems == []


@pytest.fixture
def in_set(project):
    shutil.copy(REPO / "examples/lights/torch.png", project.root)
    plate = {"type": "PressurePlate", "name": "Plate"}
    torch = {"type": "Sprite2D", "name": "Torch", "properties": {"texture": "torch.png"}}
    door = {"type": "Door", "properties": {"activators": ["../../A/Plate"]}}
    lever = {"type": "Lever"}
    gate = {"type": "Door", "name": "Gate", "properties": {"activators": ["../Lever"]}}
    project.settings()
    project.scenes(
        "a.json", a={"type": "Node2D", "name": "A", "children": [plate, torch, lever, gate]}
    )
    project.scenes("deep/b.json", b={"type": "Node2D", "name": "B", "children": [door]})
    project.scenes(sets={"level": ["a.json", "deep/b.json"]})
    return opened(project)


def test_a_change_in_a_set_goes_to_the_file_that_owns_it(in_set, project):
    in_set.set_value("B/Door", "position", [1, 2])
    assert list(in_set.unsaved()) == [project.root / "deep/b.json"]
    in_set.locked.add("A")
    with pytest.raises(RaytreeError, match="locked"):
        in_set.set_value("A/Plate", "position", [1, 2])
    assert operations.add(in_set, "Lever") == "B/Lever"


def test_nodes_move_between_the_scenes_of_a_set(in_set, project):
    reparenting.reparent(in_set, ["A/Plate", "A/Torch", "A/Lever"], "B")
    door, _, torch, _ = saved(in_set, "deep/b.json", "b")["children"]
    assert door["properties"] == {"activators": ["../Plate"]}
    assert torch["properties"] == {"texture": "../torch.png"}
    assert in_set.value("A/Gate", "activators") == ["../../B/Lever"]
    assert check_paths([project.root]).problems == []


def test_a_scene_cannot_hold_itself(in_set):
    with pytest.raises(RaytreeError, match="itself"):
        operations.add(in_set, "level.json#level", "A")


def test_a_new_scene_is_no_file_until_it_is_saved(project):
    session = Session(project.root)
    operations.new_scene(session, "levels/hall")
    session.undo()
    assert (session.root, session.unsaved()) == (None, {})
    session.redo()
    operations.add(session, "Lever")
    assert not (project.root / "levels").exists()
    assert saved(session, "levels/hall.json", "hall")["children"] == [
        {"type": "Lever", "name": "Lever"}
    ]


def test_a_change_outside_is_reloaded_and_can_be_undone(session, project):
    session.set_value("Plate", "position", [1, 1])
    session.save()
    assert not session.poll()
    project.write("level.json", BY_HAND.replace("100, 0", "77, 77").encode())
    assert session.poll()
    assert session.node("Shelf").position == (77, 77)
    session.undo()
    assert (session.node("Shelf").position, session.node("Plate").position) == ((100, 0), (1, 1))


def test_a_file_that_breaks_outside_comes_back(session, project):
    project.write("level.json", "{")
    session.poll()
    assert session.root is None
    assert "ends too early" in session.failure
    project.write("level.json", BY_HAND.encode())
    session.poll()
    assert session.node("Shelf").position == (100, 0)


@pytest.mark.parametrize("keeps_mine", [True, False])
def test_a_conflict_is_never_saved_over(session, project, keeps_mine):
    session.set_value("Shelf", "position", [5, 5])
    path = project.write("level.json", BY_HAND.replace("100, 0", "77, 77").encode())
    with pytest.raises(RaytreeError, match="also changed"):
        session.save()
    assert "77, 77" in session.files.difference(path)
    session.files.keep_mine(path) if keeps_mine else session.reload([path])
    position = saved(session)["children"][2]["properties"]["position"]
    assert position == ([5, 5] if keeps_mine else [77, 77])


def test_keeping_mine_keeps_the_line_endings_that_came_from_outside(session, project):
    session.set_value("Shelf", "position", [100, 8])
    path = project.write("level.json", (text := BY_HAND.replace("\r", "")).encode())
    session.poll()
    session.files.keep_mine(path)
    session.save()
    assert path.read_bytes() == text.replace("100, 0", "100, 8").encode()


def test_what_is_missing_becomes_a_placeholder_and_saves_back(project):
    lost = {"type": "gone:Foe", "name": "Foe", "properties": {"position": [9, 9], "bite": [1.0]}}
    sprite = {"type": "Sprite2D", "name": "Art", "properties": {"texture": "gone.png"}}
    instance = {"instance": "gone.json"}
    project.scenes(level={"type": "Node2D", "children": [lost, sprite, instance]})
    session = opened(project)
    assert len(session.preview.placeholders) == 3
    assert session.node("Foe").position == (9, 9)
    session.set_value("Foe", "position", [4, 4])
    operations.add(session, "Lever")
    lost["properties"]["position"] = [4, 4]
    assert saved(session)["children"][:3] == [lost, sprite, instance]
    found = problems_of(project.root, {}, session.scene)
    assert [each.node for each in found][:2] == ["Foe", "Art"]


def test_the_settings_problems_are_listed_beside_a_scenes(project):
    project.settings()
    project.scenes(level={"type": "Sprite2D", "properties": {"texture": "gone.png"}})
    session = opened(project)
    project.settings(main="nowhere.json", theme="lost.json")
    assert session.poll()  # which has the editor check again
    found = problems_of(project.root, {}, session.scene)
    assert sorted(each.problem.file for each in found) == ["level.json", *["project.json"] * 2]


def test_a_file_that_only_the_settings_lacked_is_noticed(project):
    project.settings(theme="lost.json")
    project.scenes(level={"type": "Node2D"})
    session = opened(project)
    assert not session.poll(has_problems=True)
    project.write("lost.json", {"format": 1, "resources": {"theme": {"type": "Theme"}}})
    assert session.poll(has_problems=True)
    assert problems_of(project.root, {}, session.scene) == []


def test_an_override_is_changed_under_the_path_that_it_was_written_with(project):
    arm = {"type": "Node2D", "name": "Arm", "children": [{"type": "Node2D", "name": "Hand"}]}
    overrides = {"./Arm/./Hand": {"z_index": 1}, "Arm": {"z_index": 2}}
    doll = {"instance": "doll.json", "name": "Doll", "overrides": overrides}
    project.scenes("doll.json", doll={"type": "Node2D", "children": [arm]})
    project.scenes(level={"type": "Node2D", "children": [doll]})
    session = opened(project)
    session.set_value("Doll/Arm/Hand", "z_index", 3)
    assert saved(session)["children"][0]["overrides"] == overrides | {
        "./Arm/./Hand": {"z_index": 3}
    }
    session.set_value("Doll/Arm/Hand", "z_index", UNSET)
    assert saved(session)["children"][0]["overrides"] == {"Arm": {"z_index": 2}}


def test_a_missing_image_shows_once_it_is_there(project):
    project.scenes(level={"type": "Sprite2D", "properties": {"texture": "torch.png"}})
    session = opened(project)
    shutil.copy(REPO / "examples/lights/torch.png", project.root)
    assert session.poll()
    assert not session.preview.placeholders


def test_no_hook_of_a_script_runs(project):
    hooks = ["enter", "ready", "exit", "update", "physics_update", "draw", "_enter_", "ring"]
    project.write(
        "loud.py",
        "from pathlib import Path\nfrom framework import Door, NodePath\n"
        "class Loud(Door):\n    z_index = 3\n    volume: int = 11\n"
        + "".join(f"    def {hook}(self, *_): Path('{hook}.ran').touch()\n" for hook in hooks),
    )
    wire = {"from": ".", "signal": "tree_entered", "to": ".", "method": "ring"}
    project.scenes(level={"type": "loud:Loud", "connections": [wire]})
    session = opened(project)
    session.set_value(".", "volume", 12)
    session.preview.capture()
    node = session.node(".")
    assert (node.volume, node.z_index, session.value(".", "volume")) == (12, 3, 12)
    assert node._quads_()
    session.close()
    assert list(project.root.glob("*.ran")) == []


def test_a_script_with_slots_previews_as_its_built_in_type(project):
    project.write(
        "quick.py",
        """
        from abc import ABC, abstractmethod
        from framework import ColorRect

        class Mover(ColorRect, ABC):
            __slots__ = ("speed",)
            speed: float

            @abstractmethod
            def ready(self): ...

        class Quick(Mover):
            __slots__ = ("vx",)

            def ready(self):
                self.hide()
        """,
    )
    project.scenes(level={"type": "quick:Quick", "properties": {"speed": 3, "size": [8, 8]}})
    session = opened(project)
    session.set_value(".", "speed", 4)
    node = session.node(".")
    assert not session.preview.placeholders
    assert (node.speed, node.size, node.visible) == (4, (8, 8), True)


def test_opening_and_saving_the_games_scenes_changes_no_byte(project):
    for name in ("scenes", "game"):
        shutil.copytree(REPO / name, project.root / name)
    shutil.copy(REPO / "project.json", project.root)
    before = {path: path.read_bytes() for path in project.root.rglob("*.json")}
    session = Session(project.root)
    rewritten = set()
    for entry in [e for document in session.project.scan() for e in document.entries.values()]:
        if entry.kind != "resource":
            session.open(session.project.reference_to(entry))
            assert not session.preview.placeholders, entry.name
            if entry.kind == "scene" and entry.document.path not in rewritten:
                rewritten.add(entry.document.path)  # each file is really written, twice
                session.set_value(".", "process_priority", 77)
                session.save()
                session.undo()
            session.save()
    assert {path: path.read_bytes() for path in before} == before


def test_a_file_counts_as_saved_though_the_writer_has_put_its_keys_in_order(project):
    scene = {"type": "Node2D", "children": [{"type": "Lever"}]}
    project.write("level.json", dumps({"format": 1, "scenes": {"level": scene}}).encode())
    session = opened(project)
    session.set_value(".", "position", [8, 0])
    assert list(saved(session)) == ["type", "properties", "children"]
    assert (session.unsaved(), session.poll()) == ({}, False)
    session.undo()
    assert saved(session) == scene


@pytest.fixture
def furnished(project):
    """Plain nodes, twins, instances with and without overrides, and a resource in the file."""
    lamp = {"type": "Node2D", "children": [{"type": "Marker2D", "name": "Wick"}]}
    project.write("lamp.json", dumps({"format": 1, "scenes": {"lamp": lamp}}).encode())
    children = [
        {"type": "Lever", "name": "Lever"},
        {"type": "TileMapLayer", "name": "Ground", "properties": {"tile_set": "#plain"}},
        {"instance": "lamp.json", "name": "Lamp", "properties": {"position": [1, 2]}},
        {"instance": "lamp.json", "name": "Dim", "overrides": {"Wick": {"position": [3, 4]}}},
        *({"type": "Node2D", "name": name, "children": [lamp]} for name in ("Left", "Right")),
    ]
    resources = {"plain": {"type": "TileSet"}}
    scenes = {"level": {"type": "Node2D", "children": children}}
    data = {"format": 1, "resources": resources, "scenes": scenes}
    project.write("level.json", dumps(data).encode())
    return opened(project)


def test_a_step_leaves_the_other_live_nodes_alone(furnished):
    others = [furnished.node(name) for name in ("Ground", "Lamp", "Dim", "Left")]
    operations.remove(furnished, ["Lever"])
    furnished.undo()
    assert [furnished.node(node.name) for node in others] == others


def test_after_any_steps_the_scene_is_as_if_it_were_read_afresh(furnished):
    session, chance = furnished, random.Random(5)

    def described(root):
        return [
            (s.path, s.blueprint.pose, s.raw, [place.value() for place in s.draft.places])
            for s in root.branch()
        ]

    def move_the_wick(_):
        with session.edit("Move the wick") as edit:
            lamp = edit.open(edit.project.find("lamp.json").document.file)["scenes"]["lamp"]
            lamp["children"][0]["properties"] = {"position": [chance.randrange(9), 0]}

    steps = [
        lambda path: session.set_value(path, "position", [chance.randrange(9), 0]),
        lambda path: operations.remove(session, [path]),
        lambda path: operations.duplicate(session, [path]),
        lambda path: reparenting.reparent(session, [path], ".", next(iter(session.root.children))),
        lambda _: session.undo(),
        lambda _: session.redo(),
        move_the_wick,
    ]
    for _ in range(120):
        with suppress(RaytreeError):
            chance.choice(steps)(chance.choice(list(session.root.branch())).path)
        fresh = workspace_with(session.project.root, session.unsaved()).project
        root = Spot.root_of(fresh, fresh.find("level.json"))
        assert described(session.root) == described(root)
        assert all(session.node(s.path).position == s.blueprint.pose[:2] for s in root.branch())


def test_a_step_is_the_same_one_after_undo_and_redo(session):
    """Which is how the Playtest panel tells whether its route is out of date."""
    session.set_value("Shelf", "position", [1, 0])
    solved_after = session.done[-1:]
    session.undo()
    session.redo()
    assert session.done[-1:] == solved_after
    session.undo()
    session.set_value("Shelf", "position", [2, 0])
    assert session.done[-1:] != solved_after
