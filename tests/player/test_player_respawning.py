import random

import pytest

from framework import Curve2D, Mover, ProgressPath, Space
from tests.kit.levels import FLOOR, ground, node, player
from tests.player.stage import hero, until


def path(*points, name="Way", **properties):
    return node("ProgressPath", name, curve={"points": points}, **properties)


def checkpoints(*places):
    return [node("Checkpoint", f"At{x}", position=[x, -7]) for x in places]


def visit(game, name, *places):
    for x in places:
        game.node(name).teleport((x, -7))
        game.step(2)


def comes_back_at(game, name):
    game.node(name).die()
    until(game, lambda: not game.node(name).is_dead)
    return game.node(name).x


def test_a_checkpoint_is_each_players_own_and_switches_listeners_on(start):
    lamp = node("Listener", activators=["../At100"])
    game, _ = start(FLOOR, hero(), hero(name="Two", player=1), *checkpoints(100), lamp)
    visit(game, "Player", 100, 200, 100, 200)
    assert (comes_back_at(game, "Player"), comes_back_at(game, "Two")) == (100, 0)
    assert len(game.emitted("passed")) == 1
    assert game.node("Listener").active


@pytest.mark.parametrize(("is_freed", "expected"), [(False, 168), (True, 108)])
def test_a_checkpoint_may_send_players_to_another_node(start, is_freed, expected):
    flag = node("Checkpoint", position=[100, -7], respawn_point="../Ledge", offset=[8, 0])
    game, _ = start(FLOOR, hero(), flag, node("Marker2D", "Ledge", position=[160, -7]))
    if is_freed:
        game.node("Ledge").free()
    visit(game, "Player", 100, 200)
    assert comes_back_at(game, "Player") == expected


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        ([100, 300, 350], [100, 150], 100),  # they are behind
        ([100, 150], [100, 300, 350], 100),  # it is behind, and does not catch up
        ([100, 150], [300, 50], 100),  # they have been further, and walked back
        ([300, 350], [20], 0),
    ],
)
def test_the_dead_return_with_whoever_is_furthest_behind(start, mine, theirs, expected):
    way = path([0, 0], [500, 0])
    game, _ = start(FLOOR, hero(), hero(name="Two", player=1), *checkpoints(100, 300), way)
    visit(game, "Player", *mine)
    visit(game, "Two", *theirs)
    assert comes_back_at(game, "Player") == expected


def test_progress_goes_by_the_path_and_ignores_those_who_have_left(start):
    way = path([500, 0], [0, 0])
    game, _ = start(FLOOR, hero(), hero(name="Two", player=1), *checkpoints(100, 300), way)
    visit(game, "Player", 100)
    visit(game, "Two", 300)
    assert game.node("Player").get_respawn_point().x == 300
    game.node("Two").free()
    assert comes_back_at(game, "Player") == 100


def test_paths_follow_on_branch_and_rejoin(start):
    game, _ = start(
        path([0, 0], [400, 0]),
        path([0, 0], [0, 200], name="Onward", position=[400, 0]),
        path([100, 0], [100, -300], [300, -300], [300, 0], name="Detour"),
        path([0, 900], [10, 900], name="Cellar", starts_at=5000, ends_at=6000),
    )
    places = [(50, 9), (405, 100), (200, -290), (5, 900)]
    assert [game.node("Way").get_progress(at) for at in places] == [50, 500, 200, 5500]


def test_a_hazard_costs_health_and_sends_back_until_it_kills(start):
    game, me = start(FLOOR, hero(), node("Hazard", position=[100, -4]))
    for left in (20, 10):
        game.step(61)
        visit(game, "Player", 100)
        assert (me.x, game.node("Health").value) == (0, left)
    game.step(61)
    visit(game, "Player", 100)
    assert (me.x, me.is_dead) == (100, True)
    game.step(70)
    assert (me.x, game.node("Health").value, len(game.emitted("hit"))) == (0, 30, 3)


@pytest.mark.parametrize("who", [hero, player])
def test_a_lethal_hazard_kills_with_or_without_vitals(start, who):
    game, me = start(FLOOR, who(), node("Hazard", position=[100, -4], lethal=True))
    visit(game, "Player", 100)
    assert me.is_dead
    game.step(70)
    assert (me.is_dead, me.x) == (False, 0)


def test_a_pit_catches_the_dodging_and_the_invulnerable(start):
    game, me = start(FLOOR, hero(), node("Pit", position=[0, 200]))
    game.press("move_down")
    game.hold("dash")
    me.teleport((0, 200))
    game.step()
    assert (me.position, me.is_dodging) == ((0, -7), False)
    assert game.node("Health").may_be_hurt


@pytest.mark.parametrize(("delay", "reached"), [(1, 0), (None, 1)])
def test_a_goal_for_all_waits_only_for_the_dead_who_will_return(start, delay, reached):
    goal = node("Goal", position=[100, -16], mode="all")
    game, _ = start(FLOOR, hero(), hero(name="Two", player=1, respawn_delay=delay), goal)
    game.node("Two").die()
    visit(game, "Two", 100)
    assert not game.emitted("reached")
    visit(game, "Player", 100)
    assert len(game.emitted("reached")) == reached


def test_reviving_its_vitals_brings_back_one_who_waits(start):
    game, me = start(FLOOR, hero(respawn_delay=None))
    game.node("Health").kill()
    game.step(200)
    assert me.is_dead
    game.node("Health").revive()
    game.step(2)
    assert me.state == "idle"


def test_four_random_players_stay_out_of_walls_and_leave_nothing_switched_on(start):
    room = ground("#" * 14, *["#............#"] * 4, "#..#....-../##", "#" * 14)
    team = [hero(30 + 12 * n, 60, f"Hero{n}", player=n, team="") for n in range(4)]
    ring, spikes = node("GrapplePoint", position=[110, 20]), node("Hazard", position=[120, 92])
    game, _ = start(room, *team, ring, spikes, path([0, 80], [220, 80]))
    players, chance = game.tree.get_nodes_in_group("player"), random.Random(1)
    actions = "move_left move_right move_up move_down jump dash attack defend grapple interact"
    solids = Mover(Space.of_scene(game.tree.current_scene), players[0].shape)
    for _ in range(3000):
        change = game.press if chance.random() < 0.35 else game.release
        change(chance.choice(actions.split()), player=chance.randrange(4))
        game.step()
        for each in players:
            assert not solids._overlapping_(*each.position)
            assert each.is_dead == each.get_node("Health").is_dead
            boxes = [box.name for box in each.find_children("Attack*") if box.enabled]
            assert boxes in ([], [each.state.title().replace("_", "")])
        ropes = game.node("GrapplePoint").get_child_count()
        assert ropes == sum(each.get_motion().moves.rope is not None for each in players)
    assert game.emitted("died")


def test_progress_looks_at_each_path_once(tree, monkeypatch):
    for x in range(0, 2000, 100):
        tree.root.add_child(last := ProgressPath(curve={"points": [[x, 0], [x + 100, 0]]}))
    assert last.get_progress((1950, 0)) == 1950
    looks, look = [], Curve2D.get_closest_offset
    monkeypatch.setattr(Curve2D, "get_closest_offset", lambda *a: looks.append(a) or look(*a))
    assert last.get_progress((250, 0)) == 250
    assert len(looks) == 20


def test_progress_follows_each_change_to_an_earlier_path(tree):
    first, second = (ProgressPath(curve={"points": [[x, 0], [x + 100, 0]]}) for x in (0, 100))
    tree.root.add_child(first)
    tree.root.add_child(second)
    for change, expected in (
        (lambda: None, 190),
        (lambda: first.curve.set_point_position(0, (-50, 0)), 240),
        (lambda: setattr(first, "x", -30), 270),
        (lambda: setattr(first, "starts_at", 1000.0), 1270),
        (lambda: setattr(first, "ends_at", 2000.0), 2120),
        (first.free, 90),
    ):
        change()
        assert second.get_progress((190, 0)) == pytest.approx(expected)
