"""Expedition: seeds, legs, loot and the summary."""

import pytest

from framework import GivesEquipment, Inventory, Label
from tests.conftest import REPO
from tests.game.record_modes import EXPEDITION, LEGS, RUNS, SEED, await_trek, set_out
from tests.game.record_whole_game import await_next_scene, choose


@pytest.fixture
def game(play, monkeypatch):
    monkeypatch.chdir(REPO)
    return play(EXPEDITION)


def layout(game):
    level = game.node("Trek/Land/Level")
    things = [(each.name, each.x) for each in level.get_node("Loot").get_children()]
    foes = [each.name for each in level.get_node("Enemies").get_children()]
    return level.get_node("Ground").rows, things, foes


def summary(game):
    assert game.node("Summary").visible
    assert not game.tree.paused
    labels = game.node("Figures").find_children("*Value", Label)
    return {label.name.removesuffix("Value"): label.text for label in labels}


def put_at(game, node, player=0):
    game.node(f"Player{player}").global_position = node.global_position
    game.step(3)


def find_the_equipment(game):
    (gift,) = game.node("Trek").find_children("*", GivesEquipment)
    put_at(game, gift.get_parent())


def win_leg(game):
    put_at(game, game.node("Goal"))
    return await_trek(game)


def test_the_recorded_run_fights_through_its_legs_and_turns_back(game):
    game.replay(RUNS / "expedition.json")
    figures = summary(game)
    assert game.node("Outcome").text == "Turned back"
    assert (figures["Seed"], figures["Levels"]) == (str(SEED), f"{LEGS}/6")
    assert int(figures["Loot"]) > 0
    assert int(figures["Foes"]) > 10
    assert [each.args[0].slot for each in game.emitted("equipped")] == ["sword", "shield"]


def test_the_sixth_goal_is_home_and_later_finds_are_better(game):
    set_out(game, 1)
    for _ in range(5):
        find_the_equipment(game)
        win_leg(game)
    figures = game.node("Player0").get_figures()
    assert (figures.attack_power, figures.defence) == (3, 4)
    assert win_leg(game) is None
    assert (game.node("Outcome").text, summary(game)["Levels"]) == ("Home and dry", "6/6")
    choose(game, "Another")
    game.step(2)
    assert game.node("SetOut").has_focus()
    assert game.node("Seed").text != "1"


def test_a_seed_gives_everyone_the_same_levels(game, play):
    friend, stranger = play(EXPEDITION, seed=5), play(EXPEDITION)
    assert game.node("Seed").text != friend.node("Seed").text
    for each, seed in ((game, "42"), (friend, "0042"), (stranger, "43")):
        set_out(each, seed)
    friend.join(1)
    assert friend.node("SeedShown").text == "42"
    assert layout(game) == layout(friend) != layout(stranger)
    first = layout(game)
    win_leg(game), win_leg(friend)
    assert layout(game) == layout(friend) != first


def test_legs_get_harder_and_change_theme(game):
    settings = [leg.settings for leg in game.tree.current_scene.legs]
    grades = [["easy", "medium", "hard", "insane"].index(each.difficulty) for each in settings]
    assert grades == sorted(grades)
    assert set(grades) == {0, 1, 2, 3}
    assert {each.theme for each in settings} == {"ramparts", "cistern", "spire"}


@pytest.mark.parametrize(("typed", "seed"), [("0", 0), ("a1 -2ñ²", 12), ("123456789", 123456)])
def test_only_six_digits_of_what_is_typed_count(game, typed, seed):
    set_out(game, typed)
    assert game.node("SeedShown").text == str(seed)


def test_an_empty_seed_is_rolled(game):
    game.node("Seed").clear()
    choose(game, "SetOut")
    await_trek(game)
    assert len(game.node("SeedShown").text) == 6


def test_a_pad_alone_spells_a_seed_and_sets_out(game):
    game.node("Seed").text = "5"
    game.step(2)
    for button in ["dpad_down", "a", "dpad_left", "dpad_down", "dpad_right", "dpad_down", "a", "a"]:
        game.tap_control(f"pad:{button}")
    await_trek(game)
    assert game.node("SeedShown").text == "60"
    assert game.tree.input.players.get_seat(0) == "pad"


def test_loot_is_carried_on_and_equipment_is_for_all(game):
    set_out(game, 7)
    game.join(1)
    game.step(2)
    Inventory.of(game.node("Player1")).add("gem")
    find_the_equipment(game)
    game.leave(1)
    win_leg(game)
    for player in (1, 2, 3):
        game.join(player)
    game.step(2)
    keepers = game.node("Keepers").keepers
    assert [set(keeper.worn) for keeper in keepers] == [{"sword", "livery"}] * 4
    assert [Inventory.of(keeper).count("gem") for keeper in keepers] == [0, 1, 0, 0]
    assert game.node("Trek/Tally/Where/Progress").text == "2/6"


def test_a_retry_takes_back_only_the_present_legs_loot(game):
    set_out(game, 7)
    Inventory.of(game.node("Player0")).add("gem")
    win_leg(game)
    before = layout(game)
    Inventory.of(game.node("Player0")).add("gem")
    game.node("Player0").die()
    game.step(60)
    choose(game, "Retry")
    await_trek(game)
    assert layout(game) == before
    assert not game.tree.paused
    game.tap("pause")
    choose(game, "Home")
    await_trek(game)
    assert summary(game).items() >= {"Levels": "1/6", "Loot": "25", "Retries": "1"}.items()
    choose(game, "Again")
    await_trek(game)
    assert (game.node("SeedShown").text, Inventory.of(game.node("Player0")).worth) == ("7", 0)


def test_the_campaigns_purse_and_save_are_kept_apart(play, monkeypatch):
    monkeypatch.chdir(REPO)
    game = play("scenes/title.json")
    choose(game, "New")
    choose(game, "Slot1")
    await_next_scene(game)
    game.step(2)
    Inventory.of(game.node("Player0")).add("silver")
    game.tree.change_scene_to_file(EXPEDITION)
    await_next_scene(game)
    set_out(game, 7)
    assert Inventory.of(game.node("Player0")).worth == 0
    Inventory.of(game.node("Player0")).add("gem")
    find_the_equipment(game)
    game.tap("pause")
    choose(game, "Home")
    await_trek(game)
    assert "hub.json" in game.tree.saves.newest().scene
    choose(game, "Home")
    await_next_scene(game)
    assert (Inventory.of(game.node("Player0")).worth, game.node("Player0").worn) == (5, [])


def test_a_leg_can_be_opened_by_itself(play):
    game = play("scenes/expedition.json#trek")
    game.step(30)
    assert game.tree.get_node_count_in_group("player") == 1
