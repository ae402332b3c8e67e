"""The shipped level, played without a window."""

import random
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from art_source.pictures import draw_all
from tests.game import route
from tests.game.route import LEVEL, RECORDING, TILE, Guide

REPO = Path(__file__).parents[2]


def start_in(play, section):
    game = play(LEVEL)
    game.start_at(f"Logic/{section}/Checkpoint")
    game.step(5)
    return game, Guide(game)


def tap(game, action):
    game.hold(action)
    game.step()


def test_the_project_has_no_problems(raytree):
    result = raytree("check", "--json", REPO / "project.json", REPO / "scenes")
    assert (result.returncode, result.stdout.strip()) == (0, "[]")


def test_the_pictures_are_the_ones_that_art_source_draws():
    drawn, files = draw_all(), sorted((REPO / "scenes" / "art").iterdir())
    assert [file.stem for file in files] == sorted(drawn)
    for file in files:
        with Image.open(file) as saved:
            assert np.array_equal(saved, drawn[file.stem].image), f"{file.name} is out of date"


def test_the_recording_finishes_the_level_without_a_fall(play):
    game = play(LEVEL)
    game.replay(RECORDING)
    outcome = len(game.emitted("reached")), len(game.emitted("respawned"))
    assert outcome == (1, 0), "if the level has changed, run python -m tests.game.route"
    assert len(game.emitted("launched")) == 2
    assert game.node("Decoration/Sluice/Gate").progress > 0
    assert game.node("Finished").visible
    assert game.node("Time").text == f"Time 0:{game.emitted('reached')[0].tick // 60}"


@pytest.mark.parametrize("run_speed", [100, 125])
def test_the_route_does_not_hang_on_exact_figures(play, monkeypatch, run_speed):
    game = play(LEVEL)
    monkeypatch.setattr(game.node("Keeper").figures, "run_speed", run_speed)
    route.play_through(game)
    assert game.emitted("reached")
    assert not game.emitted("respawned")


@pytest.mark.parametrize("jump_after", [None, 0, 10, 25])
def test_the_door_bars_a_keeper_who_runs_from_the_plate(play, jump_after):
    game, guide = start_in(play, "Hall")
    door = game.node("Door")
    guide.run(55.5)
    guide.wait(lambda: door.progress == 1)
    game.press("move_right")
    for tick in range(150):
        if tick == jump_after:
            game.press("jump")
        game.step()
    assert door.progress == 0
    assert door.x - 16 < guide.keeper.x < door.x


def test_the_crate_holds_the_door_open_and_lights_the_lamps(play):
    game, guide = start_in(play, "Hall")
    lamps = [lamp.get_node("Sprite") for lamp in game.node("Lamps").get_children()]
    assert [lamp.frame for lamp in lamps] == [0, 0, 0]
    route.weigh_plate_down(guide)
    guide.run(65)
    assert game.node("Door").progress == 1
    assert [lamp.frame for lamp in lamps] == [1, 1, 1]


def test_the_crate_comes_back_from_as_far_as_it_can_be_pushed(play):
    game, guide = start_in(play, "Hall")
    route.weigh_plate_down(guide)
    game.hold("move_left", 400)
    assert game.node("Crate").x == pytest.approx(game.node("LeftStop").x + 10, abs=0.1)
    assert not game.node("Door").active
    guide.jump(45.5)
    game.hold("move_right", 400)
    assert game.node("Crate").x == pytest.approx(game.node("Plate").x, abs=0.1)
    assert game.node("Door").active


def test_the_ferry_waits_for_the_lever(play):
    game, guide = start_in(play, "Cistern")
    game.step(200)
    assert game.node("Ferry").progress == 0
    route.cross_cistern(guide)
    assert guide.keeper.x > 85 * TILE
    assert not game.emitted("respawned")


@pytest.mark.parametrize(("section", "hazard"), [("Cistern", "Water"), ("Ramparts", "FirstSpikes")])
def test_a_fall_leads_back_to_the_last_checkpoint(play, section, hazard):
    game = play(LEVEL)
    keeper, checkpoint = game.node("Keeper"), game.node(f"Logic/{section}/Checkpoint")
    keeper.teleport(checkpoint.position - (14, 0))
    Guide(game).wait(lambda: game.emitted("respawned"), toward=200)
    assert game.emitted("hit", hazard)
    assert keeper.position == checkpoint.position


@pytest.mark.parametrize("place", ["Keeper", "Logic/Tower/Checkpoint", "LastCheckpoint"])
def test_mashing_the_keys_never_leaves_the_level(play, place):
    game, chance = play(LEVEL), random.Random(place)
    game.start_at(place)
    keeper, terrain = game.node("Keeper"), game.node("Terrain")
    for _ in range(120):
        for action in ("move_left", "move_right", "jump"):
            chance.choice((game.press, game.release))(action)
        game.step(chance.randrange(1, 30))
        assert terrain.get_rect().has_point(keeper.position)


def test_pause_stops_the_world_until_it_is_pressed_again(play):
    game = play(LEVEL)
    keeper, screen = game.node("Keeper"), game.node("Paused")
    game.press("move_right")
    game.step(10)
    tap(game, "pause")
    before = game.dump()["nodes"]
    game.step(30)
    assert screen.visible
    assert game.dump()["nodes"] == before
    x = keeper.x
    tap(game, "pause")
    assert not screen.visible
    assert keeper.x > x


def test_restart_and_quit_do_nothing_during_play(play):
    game = play(LEVEL)
    keeper = game.node("Keeper")
    tap(game, "restart")
    tap(game, "quit")
    assert game.node("Keeper") is keeper
    assert game.tree.exit_code is None


@pytest.mark.parametrize("screen", ["Paused", "Finished"])
def test_restart_gives_a_fresh_level(play, screen):
    fresh, game = play(LEVEL), play(LEVEL)
    game.start_at("Goal" if screen == "Finished" else "Lever")
    game.step(5)
    tap(game, "interact")
    tap(game, "pause")
    assert [name for name in ("Paused", "Finished") if game.node(name).visible] == [screen]
    game.hold("restart")
    for each in (fresh, game):
        each.hold("move_right", 20)
    for name in ("Keeper", "Lever", "Goal", "Gate", "Paused", "Finished"):
        path = game.node(name).get_path()
        assert game.dump()["nodes"][path] == fresh.dump()["nodes"][path]
