import random

import pytest

from framework import RaytreeError, SceneError

DIE = """
from framework import Node, Signal

class Die(Node):
    rolled = Signal(float)
    early: bool = False

    def ready(self):
        if self.early:
            self.roll()

    def roll(self):
        self.rolled.emit(self.get_tree().random.random())
"""


@pytest.fixture
def dice(project):
    def write(**properties):
        project.write("die.py", DIE)
        project.write("run.json", {"format": 1, "seed": 7, "events": []})
        die = {"type": "die:Die", "properties": properties}
        return project.scenes(
            cup={"type": "Node", "name": "Cup", "children": [die, die | {"name": "OddDie"}]}
        )

    return write


def test_signals_are_kept_with_their_tick_node_and_arguments(play, dice):
    game = play(dice())
    game.step(2)
    game.node("OddDie").roll()
    (die := game.node("Die")).roll()
    expected = [(2, "/root/Cup/Die", "rolled", game.signals[1].args)]
    for node in (die, "Die", "Cup/Die", "/root/Cup/Die"):
        assert game.emitted("rolled", node) == expected
    assert game.emitted("rolled") == game.signals
    with pytest.raises(RaytreeError, match='did you mean "rolled"'):
        game.emitted("roled")


@pytest.mark.parametrize(("seed", "used"), [(0, 7), (3, 3)])
def test_a_replay_brings_its_seed_unless_the_test_chose_one(play, dice, seed, used):
    game = play(dice(), seed)
    die = game.node("Die")
    game.replay("run.json")
    die.roll()
    assert game.signals[0].args == (random.Random(used).random(),)


def test_a_game_that_has_used_chance_starts_over_for_the_files_seed(play, dice):
    game = play(dice(early=True))
    game.replay("run.json")
    assert game.signals == play("level.json", seed=7).signals


def test_a_broken_scene_fails_with_its_problems(play, dice):
    with pytest.raises(SceneError, match=r'level\.json:\d+:\d+: .*did you mean "early"'):
        play(dice(erly=True))
