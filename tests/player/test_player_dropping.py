import pytest

from framework import load_scene
from framework.tools.solving import solve
from tests.kit.levels import ground, node, player, write_level

BELOW = ground("#" * 40, position=(-320, 200), name="Below")
PLANK = {"shape": {"rect": [64, 8]}, "position": [0, 4], "one_way": True}
ONE_WAY = {
    "tiles": ground("----", position=(-32, 0)),
    "body": node("StaticBody2D", **PLANK),
    "rising": node("MovingPlatform", travel=[0, -150], speed=120, **PLANK),
    "sinking": node("MovingPlatform", travel=[0, 150], speed=120, **PLANK),
}


def press_down_and_jump(game):
    game.step(5)
    game.tree.input.action_press("move_down")
    game.hold("jump", ticks=8)
    game.tree.input.action_release("move_down")


@pytest.mark.parametrize("platform", ONE_WAY.values(), ids=ONE_WAY)
@pytest.mark.parametrize("order", [1, -1])
def test_down_and_jump_drops_through_a_one_way_platform(start, platform, order):
    game, hero = start(BELOW, *[platform, player(can_drop_through=True)][::order])
    press_down_and_jump(game)
    game.step(70)
    assert hero.y == 193
    assert not game.emitted("jumped", "Player")


def test_it_drops_through_one_platform_at_a_time(start):
    game, hero = start(ground("--", "--", position=(-16, 0)), player(can_drop_through=True))
    press_down_and_jump(game)
    game.step(30)
    assert hero.y == 9


@pytest.mark.parametrize(("row", "can"), [("##", True), ("-#", True), ("--", False)])
def test_it_jumps_where_it_cannot_drop(start, row, can):
    game, hero = start(ground(row, position=(-16, 0)), player(can_drop_through=can))
    press_down_and_jump(game)
    assert hero.y < -20


@pytest.mark.parametrize("can", [True, False])
def test_the_solver_drops_if_the_player_can(project, can):
    shaft = ground("#####", "#...#", "#...#", "#---#", "#...#", "#...#", "#...#", "#####")
    goal = node("Goal", position=[40, 96])
    level = write_level(project, shaft, player(40, 41, can_drop_through=can), goal)
    assert bool(solve(load_scene(level))) == can
