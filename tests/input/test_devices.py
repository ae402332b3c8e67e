"""Simulated keys and pads, through the bindings."""

import pytest

from framework import SceneError
from framework.core.controls import KEYS, check_control
from framework.input.bindings import DEFAULT_BINDINGS


def tap(game, control):
    game.devices.control_changed(control, 1.0)
    game.devices.control_changed(control, 0.0)


def pressed_by(game, control):
    """The actions that a control presses, leaving out those for menus."""
    events = game.node("Any").events
    events.clear()
    tap(game, control)
    game.step(2)
    return " ".join(each[1:] for each in events if each[0] == "+" and "ui_" not in each)


def strength(game, action, player=0):
    return game.tree.input.for_player(player).get_action_strength(action)


def test_every_default_names_a_real_control():
    assert all(check_control(each) for controls in DEFAULT_BINDINGS.values() for each in controls)


def test_someone_alone_can_use_arrows_or_the_keys_in_the_place_of_wasd(start):
    game = start()
    # The window reports places, so the key printed Z on a French keyboard comes as code 87.
    by_code = {code: f"key:{name}" for name, code in KEYS.items()}
    assert pressed_by(game, by_code[87]) == pressed_by(game, "key:up") == "move_up@0"


def test_an_action_is_held_until_its_last_control_is_released(start):
    game = start()
    for control, value, held in (("a", 1, 1), ("left", 1, 1), ("a", 0, 1), ("left", 0, 0)):
        game.devices.control_changed(f"key:{control}", value)
        game.step()
        assert strength(game, "move_left") == held


def test_a_listed_action_replaces_only_its_own_default(start):
    game = start({"jump": ["key:k"], "dash": [], "throw": ["mouse:right"]})
    controls = ("key:k", "key:space", "key:c", "key:e", "mouse:right")
    assert [pressed_by(game, each) for each in controls] == [
        "jump@0",
        "",
        "",
        "interact@0",
        "throw@0",
    ]


def test_two_players_share_a_keyboard(start):
    game = start({"move_left@1": ["key:left"], "jump@1": ["key:enter"]})
    controls = ("key:a", "key:left", "key:space", "key:enter")
    assert [pressed_by(game, c) for c in controls] == [
        "move_left@0",
        "move_left@1",
        "jump@0",
        "jump@1",
    ]
    assert "+ui_accept@0" in game.node("Any").events


def test_bad_bindings_are_reported_together(start):
    with pytest.raises(SceneError) as caught:
        start({"jump": ["space", "key:spcae"], "dash@16": []})
    assert str(caught.value).count('did you mean "key:space"') == 2
    assert [problem.file for problem in caught.value.problems] == ["project.json"] * 3


@pytest.mark.parametrize("ticks_in_frame", [0, 1, 3])
@pytest.mark.parametrize("taps", [1, 3])
def test_a_tap_within_one_frame_is_seen_exactly_once(start, ticks_in_frame, taps):
    game = start()
    for _ in range(taps):
        tap(game, "key:z")
    game.step(ticks_in_frame)
    game.devices.pads_polled({})
    game.step(10)
    ear = game.node("Any")
    assert ear.events == ["+jump@0", "-jump@0"] * taps
    assert (ear.pressed_at, ear.released_at) == ([0, 1, 2][:taps], [1, 2, 3][:taps])


def test_pads_go_to_players_in_order_and_sticks_have_a_dead_zone(start):
    game = start({"dash@1": ["pad:guide"]})
    stick = "pad:left_stick_right"
    game.devices.pads_polled({3: {stick: 0.15, "pad:guide": 1}, 7: {stick: 0.6, "pad:guide": 1}})
    game.step()
    assert [strength(game, "move_right", player) for player in (0, 1)] == [0, 0.5]
    assert [strength(game, "dash", player) for player in (0, 1)] == [0, 1]


@pytest.mark.parametrize("pads", [1, 2])
def test_unplugging_releases_and_pauses_and_another_slot_works(start, pads):
    game = start()
    held = {"pad:left_stick_right": 1.0}
    game.devices.pads_polled(dict.fromkeys(range(pads), held))
    game.step()
    game.devices.pads_polled({})
    game.step(5)
    assert game.tree.paused
    assert not game.tree.input.is_anything_pressed()
    game.devices.pads_polled({9: held | {"pad:start": 1.0}})
    game.step()
    assert (game.tree.paused, strength(game, "move_right")) == (False, 1)


def test_unplugging_does_not_resume_a_paused_game(start):
    game = start()
    game.devices.pads_polled({0: {}})
    game.tree.paused = True
    game.devices.pads_polled({})
    game.step(5)
    assert game.tree.paused
