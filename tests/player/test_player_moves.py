import math
import random

import pytest

from framework import Mover, PlayerControls, Space, load_scene, step_player
from tests.kit.levels import FLOOR, ground, node, player, write_level
from tests.physics.props import close
from tests.player.stage import follow, hero, states, until, wall


def test_the_usual_states_follow_the_movement(start):
    game, _ = start(FLOOR, player())
    game.hold("move_right", 10)
    game.step(10)
    game.hold("jump", 60)
    assert states(game) == ["run", "idle", "jump", "fall", "idle"]


def test_a_plain_player_has_no_abilities(start):
    game, me = start(FLOOR, player(), node("GrapplePoint", position=[0, -50]))
    for action in ("dash", "attack", "defend", "grapple"):
        game.hold(action, 30)
    assert (states(game), me.position) == ([], (0, -7))


def test_a_sprint_carries_into_a_jump_but_does_not_begin_in_the_air(start):
    game, me = start(FLOOR, player(can_sprint=True))
    game.press("move_right")
    game.hold("dash", 20)
    assert (me.state, me.vx) == ("sprint", 200)
    game.press("dash")
    game.hold("jump", 12)
    assert (me.state, me.vx) == ("jump", 200)
    game.release("dash")
    game.step(12)
    game.hold("dash", 3)
    assert (me.is_on_floor(), me.vx) == (False, 135)


@pytest.mark.parametrize("side", [1, -1])
def test_a_wall_slide_starts_at_30_and_fades_to_a_fall(start, side):
    game, me = start(wall(6 * side), hero(0, -1500))
    game.press("move_right" if side > 0 else "move_left")
    game.step(2)
    speeds = follow(game, 80, "vy")
    assert me.state == "wall_slide"
    assert speeds[0] == close(33, 1)
    assert speeds[35] == close(135, 1)
    assert speeds[-1] == 240


def test_nobody_attacks_from_a_wall_slide(start):
    game, me = start(wall(6), hero(0, -1500))
    game.press("move_right")
    game.step(5)
    game.tap("attack")
    game.release("move_right")
    game.step(30)
    assert (states(game), me.x) == (["fall", "wall_slide", "fall"], 0)


@pytest.mark.parametrize(("gap", "jumps"), [(0, True), (4.4, True), (4.6, False)])
def test_a_wall_jump_reaches_four_and_a_half_pixels(start, gap, jumps):
    game, me = start(wall(6 + gap), hero(0, -500))
    game.hold("jump")
    assert (me.velocity == (-195, -157.5)) == jumps == bool(game.emitted("jumped"))


def test_a_wall_jump_forces_its_direction_for_a_while(start):
    game, me = start(wall(6), hero(0, -500))
    game.press("move_right")
    game.press("jump")
    assert follow(game, 11, "facing") == [-1] * 10 + [1]
    assert me.vx < -100


def test_a_dash_is_360_for_nine_ticks_and_ends_at_240(start):
    game, me = start(player(0, -500, can_dash=True))
    height = me.y
    game.press("move_right")
    game.press("dash")
    assert follow(game, 9, "vx") == [360] * 9
    assert me.y == height
    assert follow(game, 1, "vx") == close([240 - 6.5])


def test_there_is_one_dash_in_the_air_and_a_cooldown_on_the_floor(start):
    game, me = start(FLOOR, player(0, -300, can_dash=True))
    for _ in range(30):
        game.tap("dash")
    until(game, me.is_on_floor)
    assert len(game.emitted("ability_used")) == 1
    for _ in range(30):
        game.tap("dash")
    ticks = [each.tick for each in game.emitted("ability_used")]
    assert ticks[2] - ticks[1] == 9 + 12


@pytest.mark.parametrize(
    ("held", "aims", "way"),
    [
        (["move_up"], True, (0, -1)),
        (["move_down", "move_left"], True, (-(0.5**0.5), 0.5**0.5)),
        (["move_up"], False, (1, 0)),
    ],
)
def test_a_dash_is_aimed(start, held, aims, way):
    game, me = start(player(can_dash=True, figures={"dash_aims": aims}))
    for action in held:
        game.press(action)
    game.hold("dash")
    assert me.velocity / 360 == close(way)


def test_a_jump_out_of_a_dash_keeps_its_speed(start):
    game, me = start(FLOOR, player(can_dash=True))
    game.press("move_right")
    game.hold("dash", 4)
    game.hold("jump", 2)
    assert me.state == "jump"
    assert me.vx > 340


def swinger(start, *others):
    game, me = start(hero(-60, -60), node("GrapplePoint", "Ring", position=[0, -120]), *others)
    game.press("grapple")
    game.step()
    return game, me


def test_the_swing_is_a_pendulum_that_keeps_its_length_and_height(start):
    game, me = swinger(start)
    length, path = me.position.distance_to((0, -120)), follow(game, 600, "position")
    assert [each.distance_to((0, -120)) for each in path] == close([length] * 600, 1e-6)
    assert min(each.y for each in path[-120:]) == close(path[0].y, 1.5)
    crossings = [n for n in range(599) if path[n].x < 0 <= path[n + 1].x]
    period = 2 * math.pi * math.sqrt(length / 1350) * 1.04  # as longer at 45 degrees
    assert (crossings[-1] - crossings[0]) / (len(crossings) - 1) / 60 == close(period, 0.01)


def test_letting_go_keeps_the_speed_and_removes_the_rope(start):
    game, me = swinger(start)
    until(game, lambda: me.x > 5)
    rope, speed = game.node("Ring/Rope"), me.vx
    assert rope.to_global((1, 0)) == close(me.position + me.rope_offset, 1e-6)
    game.release("grapple")
    assert follow(game, 20, "vx") == [speed] * 20
    assert speed > 200
    assert game.node("Ring").get_children() == []
    assert len(game.emitted("grabbed")) == len(game.emitted("released")) == 1


def test_up_climbs_the_rope_and_jump_leaves_it_for_good(start):
    game, me = swinger(start)
    game.hold("move_up", 30)
    assert me.position.distance_to((0, -120)) == close(60 * 2**0.5 - 30, 1)
    game.hold("jump", 20)
    assert states(game)[1:3] == ["grapple", "jump"]
    assert len(game.emitted("grabbed")) == len(game.emitted("jumped")) == 1


@pytest.mark.parametrize("change", ["free", "disable", "teleport"])
def test_the_rope_gives_when_its_ends_part(start, change):
    game, me = swinger(start)
    ring = game.node("Ring")
    {
        "free": ring.free,
        "disable": lambda: ring.set_enabled(False),
        "teleport": lambda: me.teleport((900, 0)),
    }[change]()
    game.step(2)
    assert me.state == "fall"
    assert me.velocity.length() < 100


def test_a_moving_anchor_takes_the_player_along(start):
    game, me = swinger(start)
    for _ in range(200):
        game.node("Ring").x += 1
        game.step()
    assert me.state == "grapple"
    assert me.position.distance_to(game.node("Ring").position) < 87


@pytest.mark.parametrize("place", [[60, -60], [-20, -130], [-20, 30]])
def test_an_anchor_behind_a_wall_too_far_or_below_is_not_caught(start, place):
    game, _ = start(wall(20), hero(), node("GrapplePoint", position=place))
    game.hold("grapple", 2)
    assert not game.emitted("grabbed")


def test_auto_run_ignores_left_and_right_and_runs_through_attacks(start):
    game, me = start(FLOOR, hero(auto_run=True))
    game.hold("move_left", 10)
    game.hold("attack", 10)
    assert (me.vx, me.facing, me.state) == (135, 1, "attack_1")


def test_each_gate_stops_its_own_thing(start):
    game, me = start(FLOOR, hero())
    me.may_turn.deny("test")
    game.hold("move_left", 10)
    assert (me.facing, me.vx) == (1, -135)
    me.may_move.deny("test")
    game.hold("move_left", 10)
    game.hold("dash", 10)
    assert me.vx == 0
    me.may_jump.deny("test")
    game.hold("jump", 10)
    assert not game.emitted("jumped")
    me.may_fall.deny("test")
    me.teleport((0, -50))
    assert follow(game, 5, "y") == [-50] * 5
    me.may_fall.allow("test")
    game.step(30)
    assert me.y == -7


def test_a_scene_switches_jumping_off_and_a_connection_an_ability_on(start):
    game, me = start(FLOOR, player(can_jump=False))
    game.hold("jump", 5)
    me.set_ability("dash", True)
    game.hold("dash", 5)
    assert states(game) == ["dash"]
    with pytest.raises(Exception, match=r'no ability "dahs".*dash'):
        me.set_ability("dahs", True)


def test_factors_multiply_for_one_player_and_can_be_taken_back(start):
    game, me = start(FLOOR, player())
    me.modify_figures("mud", {"run_speed": 0.5})
    me.modify_figures("load", {"run_speed": 0.1})
    me.modify_figures("load", {"run_speed": 0.8})
    game.hold("move_right", 20)
    assert (me.vx, me.figures.run_speed) == (54, 135)
    me.unmodify_figures("mud")
    assert (me.get_figures().run_speed, me.get_figures().sprint_speed) == (108, 160)
    for bad in ({"run_sped": 1}, {"defence": 0}, {"gravity": math.inf}, {"dash_aims": 2}):
        with pytest.raises(ValueError, match=next(iter(bad))):
            me.modify_figures("bad", bad)


CAVE = (
    "######################",
    "#..........#.........#",
    "#....................#",
    "#..--..#.......##....#",
    "#......#............##",
    "#......#../#\\........#",
    "#.##..--./###\\..#....#",
    "#......./#####\\......#",
    "######################",
)
ANCHORS = [(70.0, 18.0), (230.0, 30.0), (300.0, 17.0)]
ACTIONS = ("move_left", "move_right", "move_up", "move_down", "jump", "dash", "grapple")


@pytest.mark.parametrize("seed", range(6))
def test_step_player_gives_the_nodes_path_with_every_move(project, play, seed):
    rings = [node("GrapplePoint", f"Ring{n}", position=at) for n, at in enumerate(ANCHORS)]
    runner = hero(280, 100, auto_run=seed == 5, run_direction=-1)
    reference = write_level(project, ground(*CAVE), runner, *rings)
    scene, game = load_scene(reference).instantiate(), play(reference)
    model, real, chance = scene.get_node("Player"), game.node("Player"), random.Random(seed)
    mover, state = Mover(Space.of_scene(scene), model.shape), model.get_motion()
    held, seen = dict.fromkeys(ACTIONS, False), set()
    for _ in range(1500):
        before, held = held, {key: on != (chance.random() < 0.06) for key, on in held.items()}
        for action, on in held.items():
            (game.press if on else game.release)(action)
        gate = chance.choice([None] * 200 + ["may_jump", "may_move", "may_turn", "may_fall"])
        for each in (getattr(who, gate) for who in (model, real) if gate):
            each.deny("test")
        dashes, down = held["dash"] and not before["dash"], held["move_down"]
        dodges = dashes and down and state.floor is not None
        controls = PlayerControls(
            move=held["move_right"] - held["move_left"],
            jump_pressed=held["jump"] and not before["jump"],
            jump_held=held["jump"],
            down=down,
            up=held["move_up"] and not down,
            dash_pressed=dashes and not dodges,
            dodge_pressed=dodges,
            sprint_held=held["dash"],
            grapple_held=held["grapple"],
        )
        game.step()
        state = step_player(
            state, controls, model.figures, mover, 1 / 60, None, model.get_abilities(), ANCHORS
        )
        for each in (getattr(who, gate) for who in (model, real) if gate):
            each.undo("test")
        assert state == real.get_motion()
        assert not mover._overlapping_(state.x, state.y)
        seen |= {state.moves.name, hash(state)}
    assert {"dash", "grapple", "fling"} <= seen
