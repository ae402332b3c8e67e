"""The Flood: the run, the Undertow, the meter and the best score."""

import pytest

from framework import GrapplePoint, Inventory, PlayerFigures, TranslationServer
from tests.conftest import REPO
from tests.game.record_modes import DISTANCE, FLOOD, RUNS
from tests.game.record_whole_game import await_next_scene, choose


@pytest.fixture
def game(play, monkeypatch):
    monkeypatch.chdir(REPO)
    return play(FLOOD)


def meter(game, player=0):
    return game.node(f"Keepers/Player{player}/Corruption")


def hold_up(game, ticks, player=0):
    """As a wall would."""
    runner = game.node(f"Player{player}")
    runner.may_move.deny("test")
    game.step(ticks)
    runner.may_move.allow("test")


def lose(game):
    """Without a jump, the first gap is the end."""
    for _ in range(1800):
        game.step()
        if game.tree.paused:
            return game.node("Land").distance
    raise AssertionError("the run never ended")


def test_the_recorded_run_meets_everything_and_sets_a_best(game):
    met = set()
    game.node("Loose").child_entered_tree.connect(lambda node: met.add(node.scene_file_path))
    game.replay(RUNS / "flood.json")
    land = game.node("Land")
    assert land.distance >= DISTANCE
    assert land.speed_scale > 1.2
    assert "dash" in {each.args[0] for each in game.emitted("ability_used")}
    assert met >= {f"raytree:enemies.json#{name}" for name in ("runner", "chaser", "lurker")}
    assert len(game.emitted("district_changed")) >= 1
    assert game.node("Screens/GameOver/Menu/Rows/Score").text == f"{land.distance} m\nA new best!"
    assert game.tree.settings.get("flood_best", 0) == land.distance


def test_the_undertow_looms_gains_on_a_stumble_and_falls_back(game):
    game.step(90)
    undertow = game.node("Chase/Undertow")
    assert 40 < undertow.get_canvas_transform().xform(undertow.global_position).x < 80
    hold_up(game, 50)
    gap = game.node("Chase").gap
    assert gap < 48
    game.step(60)
    assert game.node("Chase").gap > gap + 5


def test_it_bites_one_who_stands_still_until_the_run_is_over(game):
    game.step(30)
    hold_up(game, 600)
    assert len(game.emitted("bit")) == 3
    assert game.node("GameOver").visible


def test_a_full_meter_warns_and_leaves_every_gap_as_it_was(game):
    game.step(5)
    meter(game).corrupt(30)
    game.step(2)
    figures = game.node("Player0").get_figures()
    changed = [n for n in PlayerFigures.__annotations__ if not n.startswith("_")]
    changed = [n for n in changed if getattr(figures, n) != getattr(PlayerFigures(), n)]
    assert changed == ["attack_power"]
    assert [label.text for label in game.node("Hud").find_children("Name")] == ["Last chance!"]


def test_the_grapple_works_and_costs_a_point(game):
    game.step(20)
    game.node("Land").add_child(
        GrapplePoint(position=game.node("Player0").global_position + (60, -80))
    )
    game.hold("jump", 6)
    game.hold("grapple", 6)
    assert (game.node("Player0").state, meter(game).value) == ("grapple", 1)


def test_a_coin_cleanses_and_is_not_the_campaigns(game):
    meter(game).corrupt(10)
    purse = Inventory.of(game.node("Player0"))
    purse.add("copper")
    assert (meter(game).value, purse.save_id) == (9, "")


def test_a_straggler_is_bitten_once_and_brought_to_the_leader(game):
    game.join(1, "keyboard_right")
    game.step(150)
    hold_up(game, 70, player=1)
    game.step(10)
    leader, straggler = game.node("Player0"), game.node("Player1")
    assert len(game.emitted("bit")) == 1
    assert meter(game, 1).value > 10 > meter(game).value
    assert straggler in game.node("Keepers").afoot
    assert leader.x - straggler.x < 70


def test_one_who_is_in_a_bubble_runs_on_if_the_leader_drops_out(game):
    game.join(1)
    game.step(150)
    game.hold("jump", 8)
    game.node("Player1").x -= 200
    game.step(2)
    assert game.node("Player1").get_node("Bubble").is_closed
    game.leave(0)
    game.step(60)
    assert game.node("Player1").vx > 100


def test_three_join_in_mid_run_unhurt_and_in_view(game):
    game.step(200)
    for player in (1, 2, 3):
        game.join(player)
    game.step(40)
    for runner in game.node("Keepers").keepers:
        assert meter(game, runner.player).value == 0
        assert 60 < runner.get_canvas_transform().xform(runner.global_position).x < 200


def test_a_pad_restarts_at_once_and_the_best_outlives_the_game(play, monkeypatch):
    monkeypatch.chdir(REPO)
    game = play("scenes/title.json")
    game.step(2)
    for button in ("dpad_down", "dpad_down", "a"):
        game.tap_control(f"pad:{button}")
    await_next_scene(game)
    distance = lose(game)
    began = game.tick
    game.step(2)
    game.tap_control("pad:a")
    await_next_scene(game)
    assert game.tick - began < 30
    assert not game.tree.paused
    game.close()
    again = play(FLOOD)
    TranslationServer.of(again.tree).locale = "es"
    again.step(30)
    assert again.node("Best").text == f"Récord: {distance} m"
    assert again.tree.saves.slots() == []


def test_a_shorter_run_leaves_the_best_alone(game):
    game.tree.settings.set("flood_best", 500)
    game.tree.reload_current_scene()
    distance = lose(game)
    assert game.node("Screens/GameOver/Menu/Rows/Score").text == f"{distance} m\nBest: 500 m"
    choose(game, "Home")
    assert await_next_scene(game).name == "Title"
    assert game.tree.settings.get("flood_best", 0) == 500


def test_the_chase_is_unmoved_when_the_world_shifts(game):
    game.node("Land").shift_distance = 300
    game.step(300)
    assert game.emitted("shifted")
    assert not game.emitted("bit")
    assert abs(game.node("Chase").x - game.node("Player0").global_position.x) < 24
