"""A level that uses most of the format, from its files to a replay."""

import json
from pathlib import Path

import pytest

from framework import Texture2D
from tests.scene.support import check, command, dumped, node

LEVEL = (Path(__file__).parent / "example_level.txt").read_text()

SPRING = '''
from framework import Area2D, CharacterBody2D, Node, Signal

class Spring(Area2D):
    """Throws whatever lands on it."""

    launched = Signal(Node)        # the types are for `check` and the editor
    power: float = 400.0           # annotated and public, so a scene file can set it
    tags: list[str] = []           # every instance gets its own copy

    def ready(self) -> None:
        self.body_entered.connect(self.launch)

    def launch(self, body: Node) -> None:
        if isinstance(body, CharacterBody2D):
            body.vy = -self.power
            self.launched.emit(body)
'''

BELL = """
from framework import Node2D

class Bell(Node2D):
    rings: int = 0
    luck: float = 0.0
    names: list[str] = []

    def ring(self):
        self.rings += 1
        self.luck = self.get_tree().random.random()
        self.names = [node.name for node in self.get_tree().get_nodes_in_group("props")]
"""


@pytest.fixture
def example(project):
    project.write("level.json", LEVEL)
    project.write("game/spring.py", SPRING)
    project.write("game/bell.py", BELL)
    rope = node("Node2D", "Rope", node("ColorRect", "Knot"))
    project.scenes("props.json", bell=node("game.bell:Bell", "Bell", rope, groups=["props"]))
    Texture2D.solid(48, 16, "gray").save_png(project.root / "art/stone.png")
    project.write(
        "run.json",
        {"format": 1, "seed": 5, "events": [[0, "move_right", 1], [400, "move_right", 0]]},
    )
    return project


def test_the_example_runs_as_written(example):
    assert check() == []
    nodes = dumped("open", "level.json")
    assert nodes["/root/level/Puzzle/Bell/Rope/Knot"]["visible"] is False
    gate = nodes["/root/level/Puzzle/Gate"]
    assert (gate["type"], gate["position"], gate["active"]) == ("Door", [192, 16], False)
    result = command("open", "level", "--headless", "--input", "run.json", "--trace")
    trace = [json.loads(line) for line in result.stdout.splitlines()]
    assert all(list(line) == ["tick", "node", "signal", "args"] for line in trace)
    told = [(line["node"].rpartition("/")[2], line["signal"], line["args"]) for line in trace]
    assert told.index(("Gate", "changed", [True])) < told.index(
        ("Spring", "launched", ["/root/level/Puzzle/Player"])
    )
    assert dumped("open", "level", "--input", "run.json")["/root/level/Puzzle/Bell"]["rings"] >= 1


def test_a_replay_does_not_depend_on_hash_order(example, raytree):
    args = "open", "level", "--headless", "--input", "run.json", "--dump", "--trace"
    first, *others = (raytree(*args, PYTHONHASHSEED=seed).stdout for seed in ("0", "1", "4242"))
    assert json.loads(first.splitlines()[-1])["tick"] == 401
    assert others == [first, first]


def test_a_recording_replays_to_the_same_end(example):
    options = "--input", "run.json", "--seed", 9, "--start-at", "Plate", "--ticks", 200
    recorded = dumped("open", "level", *options, "--record", "out/again.json")
    assert dumped("open", "level", "--input", "out/again.json") == recorded
    assert recorded != dumped("open", "level", "--input", "run.json", "--ticks", 200)


def test_tree_shows_instances_and_wiring(example):
    assert command("tree", "level").stdout.splitlines() == [
        "level (Node2D)  level.json#level",
        "├── Terrain (Node2D)  level.json#terrain",
        "│   └── Ground (TileMapLayer)",
        "└── Puzzle (Node2D)  level.json#puzzle",
        "    ├── Player (PlatformerPlayer)",
        "    ├── Plate (PressurePlate)",
        "    ├── Gate (Door)",
        "    │     activators: ../Plate",
        "    ├── Spring (Spring) [props]",
        "    │     launched -> Bell.ring()",
        "    └── Bell (Bell) [props]  props.json#bell",
        "        └── Rope (Node2D)",
        "            └── Knot (ColorRect)",
    ]
