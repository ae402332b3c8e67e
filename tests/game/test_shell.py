"""What is around the levels: the title, the hub, saves, menus and joining."""

import pytest

from framework import DialogueServer, Inventory, Label, load_resource
from game.campaign import Level
from tests.conftest import REPO
from tests.game.pilot import Pilot
from tests.game.record_whole_game import await_next_scene, choose, read_on
from tests.game.routes import sample

TITLE = "scenes/title.json"


@pytest.fixture(autouse=True)
def campaign(monkeypatch):
    """The sample level opens a gate, and another place follows it."""
    monkeypatch.chdir(REPO)
    campaign = load_resource("scenes/campaign.json")
    first = Level(id="sample", title="One", place="ramparts", scene=sample.LEVEL, opens_gate=True)
    second = Level(id="second", title="Two", place="cistern", scene=sample.LEVEL)
    monkeypatch.setattr(campaign, "levels", [first, second])
    return campaign


@pytest.fixture
def hub(play):
    game = play(TITLE)
    choose(game, "New")
    choose(game, "Slot1")
    await_next_scene(game)
    game.step(60)
    read_on(game)
    return game


@pytest.fixture
def level(hub):
    visit(hub, "Ramparts")
    choose(hub, "sample")
    await_next_scene(hub)
    return hub


def visit(game, name, player=0):
    game.node(f"Player{player}").global_position = game.node(f"Logic/{name}").global_position.x, 153
    game.step(5)
    game.tap("interact", player)


def resume(play):
    game = play(TITLE)
    choose(game, "Continue")
    await_next_scene(game)
    game.step(3)
    return game


def reach_the_checkpoint(game):
    pilot = Pilot(game)
    pilot.walk_to(210)
    pilot.jump_to(266)
    pilot.walk_to("Lever")
    pilot.tap("interact")
    pilot.walk_to(440)
    pilot.close()


def assert_at_the_checkpoint(game):
    assert game.node("Player0").global_position.x == 420
    assert game.node("Door").active
    assert not game.tree.current_scene.has_node("Logic/Coin")
    assert Inventory.of(game.node("Player0")).worth == 5


def test_continue_opens_the_level_at_its_checkpoint_as_it_was(level, play):
    reach_the_checkpoint(level)
    assert_at_the_checkpoint(resume(play))


def test_the_game_is_over_when_all_are_down_and_can_be_tried_again(level):
    reach_the_checkpoint(level)
    level.join(1)
    level.step(2)
    level.node("Player0").die()
    level.step(140)
    assert not level.node("GameOver").visible
    level.node("Player1").die()
    level.step(60)
    assert level.node("GameOver").visible
    assert level.node("Player0").is_dead
    choose(level, "Retry")
    await_next_scene(level)
    level.step(3)
    assert not level.tree.paused
    assert_at_the_checkpoint(level)
    assert level.node("Player1").global_position.x == 420


def test_starting_over_forgets_the_checkpoint(level):
    reach_the_checkpoint(level)
    level.tap("pause")
    choose(level, "Restart")
    await_next_scene(level)
    level.step(3)
    assert (level.node("Player0").global_position.x, level.node("Door").active) == (48, False)


def test_a_level_that_is_opened_by_itself_writes_no_save(play):
    game = play(sample.LEVEL)
    reach_the_checkpoint(game)
    assert game.tree.saves.slots() == []


def test_a_gate_leads_home_where_the_next_door_and_new_lines_wait(hub):
    visit(hub, "Cistern")
    assert len(hub.emitted("refused", "Cistern")) == 1
    visit(hub, "Elder")
    assert hub.node("Elder").current_node.startswith("begin")
    read_on(hub)
    visit(hub, "Ramparts")
    choose(hub, "sample")
    await_next_scene(hub)
    hub.node("Player0").global_position = hub.node("Exit").global_position
    assert await_next_scene(hub).name == "hub"
    visit(hub, "Elder")
    assert hub.node("Elder").current_node.startswith("cistern")
    read_on(hub)
    assert hub.node("Logic/Ramparts/Lamp").active
    visit(hub, "Cistern")
    assert hub.node("second").has_focus()


def test_levels_lead_on_and_the_last_one_ends_the_game(campaign):
    first, second = campaign.levels
    assert campaign.scene_after(second) is campaign.ending
    first.opens_gate = False
    assert campaign.scene_after(first) is second.scene
    assert (campaign.unlocked([]), campaign.unlocked(["sample"])) == ([first], [first, second])


def test_what_is_bought_is_paid_for_once_and_saved(hub, play):
    purse = Inventory.of(hub.node("Player0"))
    visit(hub, "Whetstone")
    assert purse.equipment == []
    purse.add("copper", 100)
    for ware in ("Whetstone", "Whetstone", "Woad", "Chalk", "Woad"):
        visit(hub, ware)
        hub.step(30)
    keeper = resume(play).node("Player0")
    assert (Inventory.of(keeper).worth, keeper.worn) == (100 - 40 - 25, ["edge"])
    assert keeper.color.color == hub.node("Woad").dye


def test_the_whetstone_adds_to_the_sword_that_a_level_gives(hub):
    keeper = hub.node("Player0")
    purse = Inventory.of(keeper)
    purse.add("copper", 40)
    visit(hub, "Whetstone")
    purse.equip(load_resource("raytree:items.json#sword_equipment"))
    assert keeper.get_figures().attack_power == 3


@pytest.mark.parametrize(("steps", "mode"), [(1, "expedition"), (2, "flood")])
def test_the_child_opens_the_other_modes(hub, steps, mode):
    visit(hub, "Child")
    while not DialogueServer.of(hub.tree).box.options:
        hub.tap("ui_accept")
    hub.step(20)
    for _ in range(steps):
        hub.tap("ui_down")
    hub.tap("ui_accept")
    assert f"scenes/{mode}.json" in await_next_scene(hub).scene_file_path


def test_a_pad_alone_starts_a_game_and_moves_the_keeper(play):
    game = play(TITLE)
    for _ in range(2):
        game.step(2)
        game.tap_control("pad:a")
    await_next_scene(game)
    game.set_control("pad:dpad_left", 1.0)
    game.step(10)
    assert game.tree.input.players.get_joined() == [0]
    assert game.node("Player0").vx < 0


def test_a_friend_joins_beside_the_others_with_the_levels_abilities(level):
    reach_the_checkpoint(level)
    level.tap_control("key:period")
    leader, friend = level.node("Player0"), level.node("Player1")
    assert friend.global_position.distance_to(leader.global_position) < 2
    assert not friend.can_dash


def test_a_hint_shows_the_key_that_was_bound_in_the_options(level):
    level.tap("pause")
    choose(level, "Settings")
    choose(level, "Controls")
    level.step(2)
    level.node("jump_keyboard_0").grab_focus()
    for key in ("enter", "k", "p"):
        level.tap_control(f"key:{key}")
    level.tree.settings.set("locale", "es")
    level.hold("move_right", 55)
    words = level.node("Hint").get_node("%Words", Label)
    assert (words.shown_text, words.is_visible_in_tree()) == ("[K] saltar", True)


def test_a_damaged_logbook_is_not_written_over(hub, play, raytree_home):
    (file,) = raytree_home.rglob("saves/1.json")
    file.write_text("{")
    game = play(TITLE)
    choose(game, "New")
    choose(game, "Slot1")
    game.step(60)
    assert (game.tree.current_scene.name, file.read_text()) == ("Title", "{")
