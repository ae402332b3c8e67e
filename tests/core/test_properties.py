"""What a script can declare, and what its own names may not break."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

import pytest

from framework import (
    Color,
    Limit,
    Node,
    Node2D,
    NodePath,
    PackedScene,
    Resource,
    SceneError,
    Signal,
    Timer,
    Vec2,
    export,
    load_scene,
    watched,
)

if TYPE_CHECKING:
    from decimal import Decimal


class Mood(Enum):
    CALM = 1
    VERY_ANGRY = 2


class Stats(Resource):
    health: int = 3
    drops: list[str] = []


class Slime(Node2D):
    boss: bool = False
    lives: int = 1
    speed: Annotated[float, Limit(ge=0)] = 2.5
    title: str = ""
    heading: Vec2 = (1, 0)
    tint: Color = "red"
    mood: Mood = Mood.CALM
    diet: Literal["leaves", "boots"] = "leaves"
    home: NodePath = ""
    child: PackedScene = None
    stats: Stats | None = None
    route: list[Vec2] = []
    grid: list[list[int]] = [[0]]
    moods: dict[str, Mood] = {}
    prey: Node | None = None
    worth: Decimal | None = None
    census: ClassVar[list[Decimal]] = []
    _trail: list[Vec2] = []


def declare(base, annotations=None, **members):
    return type(
        "Script", (base,), {"__annotations__": annotations or {}, "__module__": __name__, **members}
    )


def test_defaults_take_their_declared_types():
    slime = Slime()
    assert (slime.heading.angle(), slime.tint, slime.child) == (0, Color.RED, None)
    assert type(slime.home) is NodePath


def test_a_constructor_converts_every_kind(project):
    slime = Slime(
        "Bob",
        boss=1,
        heading=[0, 2],
        tint="#0000ff",
        mood="very_angry",
        diet="boots",
        home="../Cave",
        child=project.scenes(baby={"type": "Timer"}),
        stats={"health": 9},
        route=[(1, 2)],
        moods={"dawn": "calm"},
        prey=(prey := Node()),
        x=4,
    )
    assert (slime.name, slime.boss, slime.heading.y, slime.tint) == ("Bob", True, 2, Color.BLUE)
    assert (slime.mood, slime.moods, slime.diet) == (Mood.VERY_ANGRY, {"dawn": Mood.CALM}, "boots")
    assert (slime.stats.health, slime.route[0].y, slime.prey, slime.position) == (
        9,
        2,
        prey,
        (4, 0),
    )
    assert isinstance(slime.child.instantiate(), Timer)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"sped": 1}, 'no property "sped"; did you mean "speed"'),
        ({"mood": "calmm"}, 'did you mean "calm"'),
        ({"diet": "rocks"}, "choose from leaves, boots"),
        ({"route": "ab"}, "expected a list"),
        ({"heading": 3}, "expected two numbers"),
        ({"tint": (1, 0)}, "3 or 4 channels"),
        ({"home": Node()}, "expected a node path"),
        ({"stats": 3}, "expected a Stats"),
        ({"census": []}, "no property"),
    ],
)
def test_a_constructor_explains_a_bad_value(given, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Slime(**given)


def test_every_instance_has_its_own_lists():
    first = Slime()
    first.grid[0].append(1)
    first.moods["noon"] = Mood.CALM
    first._trail.append(Vec2.ONE)
    second = Slime()
    assert (second.grid, second.moods, second._trail) == ([[0]], {}, [])
    assert first.census is second.census


def test_a_duplicated_resource_is_independent():
    stats = Stats(health=5, drops=["gem"])
    copy = stats.duplicate()
    copy.drops.append("key")
    assert (copy.health, stats.drops) == (5, ["gem"])


def test_a_property_without_a_default_is_required():
    script = declare(Node, {"key": "str", "lock": "Node"})
    assert script(key="iron").key == "iron"
    with pytest.raises(TypeError, match=r"needs a value for key$"):
        script()
    assert declare(script, key="gold")().key == "gold"


SCRIPTS = """
from __future__ import annotations
from framework import *

class Front:
    z_index = 7
    tags: list[str] = ["front"]
    glow: Color = watched(Color.WHITE)
    helper: int

class Mixed(Front, Node2D):
    position = (3, 4)
    scale: tuple = (2, 2)

class Built(Node2D):
    size: float = 1.0

    def __init__(self):
        self.add_child(Timer("Fuse"))
        self.z_index = 2

class Named(Node):
    name: str = "Slime"
    target: NodePath = None
"""


def instantiate(project, cls, **properties):
    project.write("scripts.py", SCRIPTS)
    scene = {"type": f"scripts:{cls}", "name": "It", "properties": properties}
    return load_scene(project.scenes(it=scene)).instantiate()


def test_new_defaults_from_a_subclass_or_mixin_keep_the_setters(project):
    loaded = instantiate(project, "Mixed", glow="blue")
    made = type(loaded)(glow="blue")
    for node in (loaded, made):
        assert (node.z_index, node.glow, node.to_global((1, 1))) == (7, Color.BLUE, (5, 6))
        assert "z_index" not in vars(node)
        node.scale = [1, 3]
        assert node.scale.y == 3
    assert loaded.tags == made.tags
    assert loaded.tags is not made.tags
    assert (Node2D().z_index, Node2D().position) == (0, (0, 0))


def test_a_script_can_have_its_own_constructor_without_super(project):
    node = instantiate(project, "Built", size=4, position=[1, 2])
    for each in (node, node.duplicate()):
        assert (each.size, each.position, each.z_index, each.get_child_count()) == (4, (1, 2), 2, 1)


def test_an_annotated_name_is_only_a_default_name(project):
    node = instantiate(project, "Named", target=None)
    assert (node.name, type(node)().name, type(node)("Bob").name) == ("It", "Slime", "Bob")
    with pytest.raises(SceneError, match='"name" goes beside "properties"'):
        instantiate(project, "Named", name="Other")


def test_export_makes_a_python_property_settable():
    class Bar(Node):
        halves = 2

        @property
        @export(1.0)
        def fill(self) -> float:
            return self.halves / 2

        @fill.setter
        def fill(self, fill):
            self.halves = round(fill * 2)

    assert (Bar().fill, Bar(fill=0.6).fill, declare(Bar, fill=0.0)().fill) == (1, 0.5, 0)


def test_overriding_a_built_in_property_keeps_it_optional():
    class Shy(Node2D):
        @property
        def visible(self):
            return super().visible

        @visible.setter
        def visible(self, visible):
            Node2D.visible.fset(self, False)

    assert (Shy().visible, Shy(visible=True).visible) == (True, False)


def test_watched_converts_and_reports_changes():
    class Lamp(Node):
        tint: Color = watched(Color.WHITE, "note")
        lit_by: Node | None = watched(None, "note")
        notes: list[str] = []

        def note(self):
            self.notes.append(self.tint.to_html())

    lamp = Lamp()
    lamp.tint = "red"
    lamp.tint = lamp.tint
    lamp.lit_by = lamp
    assert (lamp.notes, Lamp().tint) == (["#ff0000"] * 2, Color.WHITE)


@pytest.mark.parametrize("wrap", [int, watched])
@pytest.mark.parametrize(
    "name",
    [
        "size",
        "player",
        "speed",
        "x",
        "type",
        "phase",
        "order",
        "parent",
        "children",
        "tree",
        "busy",
    ],
)
def test_ordinary_names_are_the_scripts_own(tree, name, wrap):
    base = Node if name == "x" else Node2D
    node = declare(base, {name: "int"}, **{name: wrap(1)})()
    node.add_child(timer := Timer(autostart=True))
    tree.root.add_child(node)
    setattr(node, name, 3)
    setattr(node, f"_{name}", None)
    tree.step(30)
    assert (getattr(node, name), timer.time_left) == (3, 0.5)
    node.free()
    assert tree.get_node_count() == 1


@pytest.mark.parametrize(
    ("base", "annotations", "members", "what"),
    [
        (Node, {"exit": "NodePath"}, {}, "a method"),
        (Node, {"ready": "bool"}, {"ready": False}, "a method"),
        (Node, {}, {"ready": Signal()}, "a method"),
        (Node, {}, {"free": watched(True)}, "a method"),
        (Node2D, {}, {"rotate": True}, "a method"),
        (Node, {"input": "str"}, {"input": ""}, "a read-only property"),
        (Timer, {"timeout": "float"}, {"timeout": 3.0}, "a signal"),
        (Node2D, {}, {"scale": lambda self: 1}, "a property"),
        (Node2D, {}, {"visible": watched(True)}, "a property"),
        (Timer, {}, {"paused": Signal()}, "a property"),
        (Timer, {"wait_time": "str"}, {"wait_time": "long"}, "a property"),
    ],
)
def test_a_name_that_would_break_the_node_is_refused(base, annotations, members, what):
    name = next(iter(annotations or members))
    with pytest.raises(TypeError, match=f'own "{name}", which is {what} of {base.__name__}'):
        declare(base, annotations, **members)()


def test_a_built_in_property_keeps_its_type():
    with pytest.raises(
        TypeError, match=r'2\.0 does not suit "scale", which Node2D declares as Vec2'
    ):
        declare(Node2D, {"scale": "float"}, scale=2.0)()
    assert declare(Timer, {"wait_time": "int"}, wait_time=3)().wait_time == 3


def test_an_attribute_named_like_a_hook_does_not_replace_it(tree):
    class Counter(Node):
        ticks = 0

        def ready(self):
            self.ready = self.update = True

        def update(self, dt):
            self.ticks += 1

    tree.root.add_child(counter := Counter())
    tree.step(2)
    assert counter.ticks == 2


def test_an_empty_container_node_is_still_a_node(project, play):
    project.write(
        "bag.py", "from framework import Node\nclass Bag(Node):\n    __len__ = lambda s: 0"
    )
    game = play(project.scenes(it={"type": "Node", "children": [{"type": "bag:Bag"}]}))
    assert game.node("./Bag") is game.node("Bag") is game.node("Node/Bag")


def test_built_in_hooks_need_no_super_and_ignore_set_process(tree):
    class Fuse(Timer):
        autostart = True
        seen: list[float] = []

        def ready(self):
            self.seen.append(self.time_left)

        def update(self, dt):
            self.seen.append(self.time_left)

    tree.root.add_child(fuse := Fuse())
    tree.step()
    fuse.set_process(False)
    tree.step(29)
    assert (fuse.seen, fuse.time_left) == ([1, 1 - 1 / 60], 0.5)


def test_overriding_between_scripts_is_ordinary_python(tree):
    calls = []
    base = declare(Node, ready=lambda self: calls.append("base"))
    tree.root.add_child(declare(base, ready=lambda self: calls.append("derived"))())
    tree.root.add_child(declare(base)())
    assert calls == ["derived", "base"]
