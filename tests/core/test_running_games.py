"""`Game`: autoloads, open scenes, finding nodes, and the dump."""

import pytest

from framework import Game, NodeNotFoundError, RaytreeError, is_instance_valid
from tests.core.probes import names

SCRIPTS = """
from framework import *

log = []

class Noted(Node):
    rolled = Signal(int)
    roll: int = 0

    def enter(self):
        log.append(f"{self.name} enters")

    def ready(self):
        log.append(f"{self.name} sees {self.get_node('/root/Hud').name}, "
                   f"{self.get_tree().current_scene.name}")
        self.roll = self.get_tree().random.randrange(10**9)
        self.rolled.emit(self.roll)

    def exit(self):
        log.append(f"{self.name} exits")
"""


@pytest.fixture
def rooms(project):
    project.write("noted.py", SCRIPTS)
    project.settings(autoload={"Score": "noted:Noted", "Hud": "level.json#hud"})
    noted = {"type": "noted:Noted"}
    shelf = [{"type": "Node2D", "name": "Lamp", "properties": {"position": [1, 2.5]}}]
    shelves = [{"type": "Node", "name": name, "children": shelf} for name in ("Left", "Right")]
    hall, cellar = noted | {"name": "hall", "children": shelves}, noted | {"name": "cellar"}
    project.scenes(hall=hall, cellar=cellar, hud=noted)


def test_autoloads_enter_in_order_and_all_see_each_other_when_ready(rooms):
    with Game("level.json#hall"):
        from noted import log
    assert log == [
        *(f"{name} enters" for name in ("Score", "Hud", "hall")),
        *(f"{name} sees Hud, hall" for name in ("Score", "Hud", "hall")),
        *(f"{name} exits" for name in ("hall", "Hud", "Score")),
    ]


def test_a_change_of_scene_waits_for_the_end_of_the_tick_and_spares_autoloads(rooms, play):
    game = play("level.json#hall")
    tree, score = game.tree, game.node("Score")
    tree.add_scene("level.json#cellar")
    tree.change_scene_to_file("level.json#hall")
    tree.change_scene_to_file("level.json#cellar")
    assert names(tree.root.get_children()) == "Score Hud hall cellar"
    game.step()
    assert names(tree.root.get_children()) == "Score Hud cellar"
    old = tree.current_scene
    tree.reload_current_scene()
    game.step()
    assert (is_instance_valid(old), tree.current_scene.name) == (False, "cellar")
    tree.add_scene("level.json#hall")
    tree.drop_scene("level.json#hall")
    game.step()
    assert tree.get_node_count() == 4
    tree.unload_current_scene()
    assert (tree.current_scene, game.node("/root/Score"), tree.get_node_count()) == (None, score, 3)


def test_the_seed_decides_the_dump(rooms, play):
    first, again, other = (play("level.json#hall", seed).dump() for seed in (1, 1, 2))
    assert first == again != other
    lamp = first["nodes"]["/root/hall/Left/Lamp"]
    assert (lamp["type"], lamp["position"], lamp["modulate"]) == ("Node2D", [1, 2.5], "#ffffff")
    assert lamp["process_mode"] == "inherit"


def test_finding_a_node(rooms, play):
    game = play("level.json#hall")
    assert (
        game.node("Left/Lamp") is game.node("hall/Left/Lamp") is game.node("/root/hall/Left/Lamp")
    )
    assert game.node(".") is game.node("hall")
    for path, message in {
        "Lamp": "2 nodes are named.*/root/hall/Left/Lamp, /root/hall/Right/Lamp",
        "Rihgt": 'did you mean "Right"',
        "Left/Lump": 'did you mean "Lamp"',
    }.items():
        with pytest.raises(NodeNotFoundError, match=message):
            game.node(path)


def test_a_game_stops_when_it_quits_and_refuses_ticks_once_closed(rooms, play):
    game = play("level.json#hall")
    game.tree.create_timer(0.1).timeout.connect(lambda: game.tree.quit(3))
    game.step(100)
    assert (game.tick, game.tree.exit_code) == (6, 3)
    game.close()
    with pytest.raises(RaytreeError, match="closed"):
        game.step()


@pytest.mark.parametrize("reference", ["inner/main.json", "inner\\main.json#main"])
def test_a_scene_in_a_project_inside_this_one_has_its_own_settings(project, play, reference):
    project.settings(tick_rate=30)
    project.write("inner/project.json", {"format": 1, "name": "Inner", "tick_rate": 90})
    project.scenes("inner/main.json", main={"type": "Node"})
    with Game(reference) as game:
        assert game.tree.tick_rate == 90
    assert play(reference).tree.tick_rate == 90
