"""Instances, inheritance, overrides, properties and resources."""

import pytest

from framework import (
    Color,
    Node2D,
    NodePath,
    Rect2,
    SceneError,
    Timer,
    Vec2,
    load_resource,
    load_scene,
)
from tests.scene.support import THING, check, messages, node


def made(reference):
    return load_scene(reference).instantiate()


def test_every_property_type_arrives_typed(things):
    values = {
        "flag": True, "count": 3.0, "speed": 2, "title": "Wrota ✓", "offset": [1, 2],
        "area": [1, 2, 3, 4], "tint": "#ff000080", "mood": "very_angry", "side": "right",
        "friend": ".", "friends": ["."], "roles": {"me": ".", "note": "who does what"},
        "spawns": "#a", "figures": {"health": 9}, "picture": "art/stone.png", "tags": ["x"],
        "grid": [[1], [2, 3]], "places": {"home": [3, 4]}, "limit": None, "rotation": 1,
    }  # fmt: skip
    thing = made(things.scenes(a=node(THING, **values)))
    assert (thing.flag, thing.title, thing.side, thing.limit) == (True, "Wrota ✓", "right", None)
    assert [type(v) for v in (thing.count, thing.speed, thing.rotation)] == [int, float, float]
    assert (thing.offset, thing.places) == (Vec2(1, 2), {"home": Vec2(3, 4)})
    assert type(thing.offset) is type(thing.places["home"]) is Vec2
    assert (thing.area, thing.tint) == (Rect2(1, 2, 3, 4), Color("#ff000080"))
    assert thing.mood.name == "VERY_ANGRY"
    assert type(thing.friend) is type(thing.friends[0]) is NodePath
    assert thing.roles == {"me": "."}
    assert thing.spawns.instantiate().count == 3
    assert (thing.figures.health, thing.picture.width, thing.grid) == (9, 48, [[1], [2, 3]])


def test_a_dict_of_text_keeps_an_entry_named_note(things):
    assert made(things.scenes(a=node(THING, lines={"note": "Go."}))).lines == {"note": "Go."}


def test_a_name_defaults_to_the_type_or_the_scene(project):
    room = node("Node", None, node("Timer"), node("#bell"), node("#named"))
    project.scenes(room=room, bell=node(), named=node("Node2D", "Lamp"))
    assert [child.name for child in made("room").get_children()] == ["Timer", "bell", "Lamp"]


def test_inheritance_keeps_the_base_and_adds_to_it(things):
    things.scenes(
        base=node(THING, "Base", node("Timer", "Clock"), count=1, title="a", groups=["foe"]),
        middle=node("#base", None, node("Node", "Extra"), count=2, groups=["big"]),
        boss=node("#middle", "Boss", overrides={"Clock": {"wait_time": 4}}),
    )
    boss, base = made("boss"), made("base")
    assert (boss.name, boss.count, boss.title) == ("Boss", 2, "a")
    assert boss.get_groups() == ["foe", "big"]
    assert [child.name for child in boss.get_children()] == ["Clock", "Extra"]
    assert (boss.get_node("Clock").wait_time, boss.scene_file_path) == (4, "level.json#boss")
    assert (base.count, base.get_node("Clock").wait_time, base.get_child_count()) == (1, 1, 1)


def nested(project, knot="Knot"):
    project.scenes("a/rope.json", rope=node("Node2D", "Rope", node(THING, knot, count=1)))
    inner = {"Knot": {"count": 2, "title": "bell"}}
    project.scenes("b/bell.json", bell=node("Node2D", "B", node("../a/rope.json", overrides=inner)))
    changed = node("b/bell.json", "Changed", overrides={"Rope/Knot": {"count": 3}})
    project.scenes(tower=node("Node2D", "Tower", changed, node("b/bell.json", "Same")))


def test_the_outermost_override_wins_and_touches_only_its_instance(things):
    nested(things)
    changed, same = (bell.get_node("Rope/Knot") for bell in made("tower").get_children())
    assert [(changed.count, changed.title), (same.count, same.title)] == [(3, "bell"), (2, "bell")]


def test_a_rename_by_hand_is_reported_at_every_override(things):
    nested(things, knot="Knots")
    problems = check()
    assert [problem["file"] for problem in problems] == ["b/bell.json", "level.json"]
    assert all('has no child "Knot"; did you mean "Knots"?' in p["message"] for p in problems)
    with pytest.raises(SceneError):
        load_scene("tower")


def test_a_missing_texture_and_script_are_named_at_every_use(things):
    uses = [node("Sprite2D", f"S{n}", texture="art/stone.png") for n in range(2)]
    things.scenes("one.json", a=node(THING, None, *uses, node(THING, "Second")))
    things.scenes("two.json", b=node(THING, None, uses[0]))
    assert check() == []
    (things.root / "art/stone.png").rename(things.root / "art/stones.png")
    (things.root / "game/things.py").rename(things.root / "game/thingz.py")
    found = messages()
    assert sum('did you mean "art/stones.png"?' in message for message in found) == 3
    assert sum('did you mean "game.thingz"?' in message for message in found) == 3
    assert len(found) == 6


def test_instances_share_no_lists(things):
    things.scenes(
        a=node(THING, tags=["x"], grid=[[1]], places={"p": [0, 0]}),
        pair=node("Node", None, node("#a", "One"), node("#a", "Two")),
    )
    one, two = made("pair").get_children()
    for thing in (one, made("a")):
        thing.tags.append("y")
        thing.grid[0].append(2)
        thing.places.clear()
        thing.heard.append("default")
    for other in (two, made("a"), made("pair").get_child(0)):
        assert (other.tags, other.grid, len(other.places), other.heard) == (["x"], [[1]], 1, [])


def test_paths_in_a_file_start_at_that_file(things):
    things.scenes("deep/er/a.json", a=node("Sprite2D", texture="..\\..\\art\\stone.png"))
    things.scenes(b=node("deep\\er\\a.json", overrides={".": {"texture": "./art/stone.png"}}))
    assert made("b").texture is made("deep/er/a.json").texture


def test_a_file_alone_means_its_main_or_only_scene(project):
    project.scenes("one.json", only=node("Timer"))
    project.write(
        "two.json", {"format": 1, "main": "b", "scenes": {"a": node(), "b": node("Node")}}
    )
    project.scenes("three.json", c=node(), d=node())
    assert (made("one.json").name, made("two.json").name) == ("Timer", "Node")
    with pytest.raises(Exception, match=r"name one: three\.json#c, three\.json#d"):
        made("three.json")


def test_a_resource_by_reference_is_shared_and_an_inline_one_is_not(things):
    slime = {"type": "game.things:Figures", "properties": {"health": 7, "minion": {"health": 1}}}
    things.scenes("data/figures.json", resources={"slime": slime})
    things.scenes(
        a=node(
            "Node",
            None,
            node(THING, "A", figures="data/figures.json#slime"),
            node(THING, "B", figures="data/figures.json"),
            node(THING, "C", figures=slime),
        )
    )
    a, b, c = (thing.figures for thing in made("a").get_children())
    assert a is b is load_resource("data/figures.json#slime") is load_resource("slime")
    assert c is not a
    assert (c.health, c.minion.health) == (7, 1)


def test_levels_may_name_each_other_and_load_when_first_used(things):
    things.scenes("a.json", a=node(THING, "A", spawns="b.json"))
    things.scenes("b.json", b=node(THING, "B", spawns="a.json"))
    assert check() == []
    assert made("a").spawns.instantiate().spawns.instantiate().name == "A"
    things.scenes("b.json", b=node(THING, "B", cuont=1))
    later = made("a").spawns
    with pytest.raises(SceneError, match=r'b\.json:8:9: .*did you mean "count"'):
        later.instantiate()
    assert len(check("a.json")) == 1


def test_instantiate_can_insist_on_a_type(project):
    scene = load_scene(project.scenes(a=node("Timer")))
    assert type(scene.instantiate(Timer)) is Timer
    with pytest.raises(TypeError, match="is a Timer, not a Node2D"):
        scene.instantiate(Node2D)


def test_references_in_python_start_at_the_root(project, monkeypatch):
    project.settings()
    project.scenes("rooms/rooms.json", hall=node("Node2D", "Hall"))
    monkeypatch.chdir("rooms")
    assert made("rooms/rooms.json#hall").name == "Hall"


def test_a_script_with_a_constructor_keeps_its_own_children(project):
    project.write(
        "crate.py",
        """
        from framework import Node2D, Timer
        class Crate(Node2D):
            weight: int = 1
            def __init__(self, **properties):
                super().__init__(**properties)
                self.add_child(Timer("Fuse"))
        """,
    )
    project.scenes(a=node("crate:Crate", None, node("Node", "Lid"), weight=4, position=[1, 2]))
    crate = made("a")
    assert [child.name for child in crate.get_children()] == ["Fuse", "Lid"]
    assert (crate.weight, crate.position) == (4, (1, 2))


def test_any_object_may_carry_a_note(things):
    note = {"note": "for people"}
    connection = {"from": ".", "signal": "pinged", "to": ".", "method": "none"} | note
    inner = node(THING, None, node("Area2D", shape={"circle": 2} | note), figures=note, **note)
    inner |= {"connections": [connection]}
    inner["properties"] |= note
    outer = node("#inner", overrides={"Area2D": note} | note)
    resources = {"r": {"type": "TileSet", "properties": {"tiles": note}} | note} | note
    scenes = {"inner": inner, "outer": outer} | note
    things.write("a.json", {"format": 1, "scenes": scenes, "resources": resources} | note)
    things.settings(main="a.json#outer", autoload=note, input=note, **note)
    assert check() == []
