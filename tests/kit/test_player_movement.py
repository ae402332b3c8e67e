import random

import pytest

from framework import (
    Mover,
    PlayerControls,
    PlayerFigures,
    PlayerState,
    Space,
    load_scene,
    step_player,
)
from tests.kit.levels import FLOOR, ground, node, player, write_level
from tests.physics.props import close


def speeds(game, ticks, part="vy"):
    return [game.step() or getattr(game.node("Player"), part) for _ in range(ticks)]


def test_running_reaches_135_at_1500_and_stops_as_quickly(level):
    game = level(FLOOR, player())
    game.step()
    game.press("move_right")
    assert speeds(game, 7, "vx") == close([25, 50, 75, 100, 125, 135, 135])
    game.release("move_right")
    assert speeds(game, 6, "vx") == close([110, 85, 60, 35, 10, 0])


def test_the_air_gives_less_control(level):
    game = level(player())
    game.press("move_left")
    assert speeds(game, 2, "vx") == close([-25 * 0.65, -50 * 0.65])
    assert game.node("Player").facing == -1


def test_falling_tops_out_at_240_or_360_holding_down(level):
    game = level(player())
    assert speeds(game, 12) == close([min(22.5 * n, 240) for n in range(1, 13)])
    game.hold("move_down", 10)
    assert game.node("Player").vy == 360


def test_a_held_jump_keeps_its_speed_for_a_fifth_of_a_second_and_floats_at_the_top(level):
    game = level(FLOOR, player())
    game.step()
    game.press("jump")
    rising = [-157.5] * 12 + [-135, -112.5, -90, -67.5, -45, -33.75, -22.5]
    assert speeds(game, 19) == close(rising)
    game.step(60)
    assert len(game.emitted("jumped")) == 1
    assert len(game.emitted("landed")) == 2


def test_a_tap_between_two_ticks_is_a_short_jump(level):
    game = level(FLOOR, player())
    game.step()
    game.hold("jump", 0)
    assert speeds(game, 3) == close([-157.5, -135, -112.5])


@pytest.mark.parametrize(("late", "jumps"), [(1, 1), (6, 1), (7, 0)])
def test_a_jump_counts_for_a_tenth_of_a_second_after_a_ledge(level, late, jumps):
    game = level(ground("#"), player(8))
    game.press("move_right")
    game.step()
    while game.node("Player").is_on_floor():
        game.step()
    game.step(late - 1)
    for _ in range(2):
        game.hold("jump")
        game.step()
    assert len(game.emitted("jumped")) == jumps


@pytest.mark.parametrize(("early", "jumps"), [(1, 1), (5, 1), (6, 0)])
def test_a_press_shortly_before_landing_is_kept(level, early, jumps):
    game = level(FLOOR, player(0, -7 - 4 * 10, velocity=[0, 240]))  # it lands in its tenth tick
    game.step(10 - early)
    game.hold("jump", 40)
    assert len(game.emitted("jumped")) == jumps


@pytest.mark.parametrize(("overlap", "nudge"), [(0.5, 1), (4, 4), (6, 6), (6.5, 0)])
@pytest.mark.parametrize("side", [1, -1])
def test_a_head_is_nudged_around_a_corner(level, overlap, nudge, side):
    x = side * (14 - overlap)
    game = level(FLOOR, ground("#", position=(-8, -48)), player(x))
    game.step()
    game.hold("jump", 12)
    assert game.node("Player").x == x + side * nudge
    assert (game.node("Player").y < -25) == bool(nudge)


@pytest.mark.parametrize(
    ("travel", "speed", "velocity"),
    [
        ([900, 0], 100, (100, -157.5)),
        ([-900, 0], 600, (-375, -157.5)),
        ([0, -900], 100, (0, -257.5)),
        ([0, -900], 600, (0, -352.5)),
        ([0, 900], 100, (0, -157.5)),
    ],
)
def test_a_lifts_speed_is_added_to_a_jump(level, travel, speed, velocity):
    game = level(player(0, -11), node("MovingPlatform", travel=travel, speed=speed))
    game.step(5)
    game.hold("jump")
    assert game.node("Player").velocity == close(velocity, 1e-3)


@pytest.mark.parametrize("order", [1, -1])
def test_being_caught_by_a_rising_platform_is_one_landing(level, order):
    nodes = [player(0, -60), node("MovingPlatform", travel=[0, -900], speed=600)]
    game = level(*nodes[::order])
    game.step(20)
    assert len(game.emitted("landed")) == 1


def test_a_script_can_throw_the_player(level):
    game = level(FLOOR, player())
    game.step()
    game.node("Player").vy = -400
    game.press("jump")
    assert speeds(game, 2) == close([-377.5, -355])


def test_two_players_have_their_own_input_and_figures_and_pass_each_other(level):
    game = level(FLOOR, player(), player(30, name="Two", player=1, figures={"run_speed": 50}))
    one, two = game.tree.get_nodes_in_group("player")
    game.press("move_left", player=1)
    game.hold("move_right", 30)
    assert (one.vx, two.vx) == (135, -50)
    assert two.x < one.x


@pytest.mark.parametrize("seed", range(6))
def test_step_player_without_a_tree_gives_the_same_path(project, play, seed):
    rows = (
        "#..........#.......#",
        "#..--..#.......##..#",
        "#........./#\\......#",
        "#.##..--./###\\..#..#",
        "#......./#####\\....#",
        "####################",
    )
    crate = node("StaticBody2D", shape={"circle": 9}, position=[70, 60])
    door = node("Door", position=[30, 24])
    reference = write_level(
        project, ground(*rows, position=(-3.3, -16)), crate, door, player(185, 5)
    )
    scene = load_scene(reference).instantiate()
    template = scene.get_node("Player")
    mover, state = Mover(Space.of_scene(scene), template.shape), PlayerState(*template.position)

    game, chance, controls = play(reference), random.Random(seed), PlayerControls()
    real, places = game.node("Player"), set()
    for _ in range(1200):
        move = chance.choice([-1, 0, 1, 1]) if chance.random() < 0.06 else controls.move
        held = controls.jump_held != (chance.random() < 0.1)
        controls = PlayerControls(
            move, held and not controls.jump_held, held, chance.random() < 0.2
        )
        actions = {"move_left": move < 0, "move_right": move > 0, "jump": held}
        for action, down in (actions | {"move_down": controls.down}).items():
            (game.press if down else game.release)(action)
        game.step()
        state = step_player(state, controls, PlayerFigures(), mover, 1 / 60)
        assert state[:4] == (*real.position, *real.velocity)
        places.add(state)
    assert len(places) > 200  # it got about
