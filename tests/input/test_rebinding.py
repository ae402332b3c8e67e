"""Changing bindings while running, and the prompts that show them."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from framework import SceneError, TranslationServer

EXAMPLE = Path(__file__).parents[2] / "examples/rebinding/main.json"


def drives(game, control, action, player=0):
    game.set_control(control, 1, pad=player)
    game.step()
    held = game.tree.input.for_player(player).is_action_pressed(action)
    game.set_control(control, 0, pad=player)
    game.step()
    return held


def test_a_binding_outlasts_a_restart_and_a_new_action_and_can_be_reset(start):
    game = start()
    game.tree.input.map.listen("jump")
    game.tap_control("key:k")
    assert game.node("Any").events == []
    game = start({"throw": ["key:t"]})
    assert game.tree.input.map.get_controls("jump") == ["key:k", "key:z", "pad:a"]
    assert drives(game, "key:k", "jump")
    assert drives(game, "key:t", "throw")
    assert not drives(game, "key:space", "jump")
    game.tree.input.map.reset()
    assert drives(start(), "key:space", "jump")


@pytest.mark.parametrize(
    ("policy", "jump", "attack"),
    [("share", "key:x", "key:x"), ("swap", "key:x", "key:space"), ("refuse", "key:space", "key:x")],
)
def test_conflicts(start, policy, jump, attack):
    bindings = start().tree.input.map
    assert bindings.bind("jump", "key:x", on_conflict=policy) == [("attack", 0)]
    assert [bindings.get_controls(action)[0] for action in ("jump", "attack")] == [jump, attack]


def test_escape_and_time_cancel_and_a_held_key_is_still_released(start):
    game, outcomes = start(), []
    bindings = game.tree.input.map
    bindings.listened.connect(lambda control, conflicts: outcomes.append(control))
    game.set_control("key:space", 1)
    bindings.listen("jump")
    game.tap_control("key:escape")
    bindings.listen("jump", device="pad", timeout=0.1)
    game.tap_control("key:k")
    game.step(6)
    bindings.listen("jump")
    game.tap_control("mouse:right")
    game.set_control("key:space", 0)
    game.step()
    assert outcomes == ["", "", "mouse:right"]
    assert not (game.tree.paused)
    assert not (game.tree.input.is_anything_pressed())


def test_one_players_pad_is_rebound_while_another_plays_on(start):
    game = start()
    game.devices.pads_polled({0: {}, 1: {}})
    game.tree.input.map.listen("jump", player=1)
    assert drives(game, "pad:a", "jump", 0)
    for travel in (0.3, 0.45, 0.9, 0.0):  # a brushed trigger is not yet a choice
        assert (game.tree.input.map.request is None) == (travel == 0)
        game.devices.pads_polled({0: {}, 1: {"pad:right_trigger": travel}})
        game.step()
    assert drives(game, "pad:right_trigger", "jump", 1)
    assert not drives(game, "pad:a", "jump", 1)
    assert not drives(game, "pad:right_trigger", "jump", 0)


def test_bad_saved_bindings_are_reported_and_the_good_ones_kept(start, capsys):
    saved = {"jump@0:keyboard": ["key:kk"], "dash@0:keyboard": ["key:k"], "gone@0:pad": [], "x": 3}
    start().tree.settings.set("bindings", saved)
    game = start()
    assert drives(game, "key:k", "dash")
    assert drives(game, "key:space", "jump")
    assert capsys.readouterr().err.count("is passed over") == 2


def test_prompts_follow_binding_device_layout_and_language(project, play):
    project.write(
        "pl.po",
        'msgid ""\nmsgstr "Language: pl\\nContent-Type: text/plain; charset=UTF-8\\n"\n\n'
        'msgid "Press {jump} {{now}}"\nmsgstr "{jump}: skok"\n',
    )
    project.settings(translations=["pl.po"])
    project.scenes(it={"type": "PromptLabel", "properties": {"text": "Press {jump} {{now}}"}})
    game = play("level.json")
    label = game.node(".")
    assert label.shown_text == "Press Space {now}"
    game.tree.input.map.bind("jump", "key:w")
    game.devices.layout_seen({"key:w": "z"})
    game.step()
    assert label.shown_text == "Press Z {now}"
    game.tap_control("pad:x")
    assert label.shown_text == "Press A {now}"
    game.tap_control("key:x")
    TranslationServer.of(label).locale = "pl"
    assert label.shown_text == "Z: skok"


@pytest.mark.parametrize(
    ("kind", "properties"),
    [
        ("PromptLabel", {"text": "Press {jmup}"}),
        ("RebindButton", {"action": "jmup"}),
        ("RebindList", {"actions": {"jmup": "Jump"}}),
        ("InputClaim", {"action": "jmup"}),
    ],
)
def test_check_knows_the_actions(project, play, kind, properties):
    project.scenes(it={"type": kind, "properties": properties})
    with pytest.raises(SceneError, match='did you mean "jump"'):
        play("level.json")


def test_the_example_shows_a_conflict_and_resets(play):
    game = play(EXAMPLE)
    game.replay("input.json")
    assert game.node("Tutorial").shown_text == "Press X to jump"
    assert game.node("attack_keyboard_0").shown_text == "X!"
    assert game.node("Message").text == "X is used for Jump, Attack"
    game.tap_control("key:delete")
    assert game.node("Tutorial").shown_text == "Press Z to jump"
    game.node("Reset").press()
    assert game.node("Tutorial").shown_text == "Press Space to jump"
    assert game.node("Message").text == ""


def test_a_stick_on_its_way_to_being_bound_does_not_move_the_focus(play):
    game = play(EXAMPLE)
    game.step()
    game.node("jump_pad_0").grab_focus()
    game.tap_control("pad:a")
    for value in (0.1, 0.3, 0.8, 0.0):
        game.set_control("pad:left_stick_up", value)
        game.step()
    assert game.node("Tutorial").shown_text == "Press LS Up to jump"
    assert game.node("jump_pad_0").has_focus()


def test_runs_full_of_rebinding_replay_exactly(play, tmp_path):
    controls = "key:enter key:down key:right key:x key:k key:escape key:delete pad:a pad:dpad_down"
    for seed in range(4):  # each begins with the bindings that the one before has saved
        chance, game = random.Random(seed), play(EXAMPLE)
        recording = game.record()
        game.step()
        game.tap_control("key:enter")
        for _ in range(300):
            game.set_control(chance.choice(controls.split()), chance.choice((0, 1)))
            game.step(chance.choice((0, 1, 2)))
        game.step()
        recording.write(tmp_path / "run.json")
        assert any(row[1] == "@control" for row in recording.events)
        again = play(EXAMPLE)
        again.replay(tmp_path / "run.json")
        assert again.dump() == game.dump()


WINDOW = """
import subprocess
from framework import Display, Node, SceneTree

class Ear(Node):
    def handle_input(self, event):
        if event.is_pressed():
            heard.append(event.text or event.action)

heard, tree = [], SceneTree()
tree.root.add_child(Ear())
tree.input.typing = True
with Display(tree, title="caps") as display:
    display.frame()
    focus = ["search", "--sync", "--name", "caps", "windowfocus", "--sync"]
    subprocess.run(["xdotool", *focus, "key", "25", "ctrl+a"], check=True)
    while len(heard) < 2:
        display.frame()
print(*heard, tree.input.map.get_label("key:w"), tree.input.map.get_label("key:z"))
"""


@pytest.mark.parametrize(
    ("layout", "seen"), [("fr", "z ui_text_select_all Z W"), ("de", "w ui_text_select_all W Y")]
)
def test_text_shortcuts_and_labels_go_by_what_is_printed(xvfb, raytree_home, layout, seen):
    def run(*command):
        options = {"env": os.environ | {"DISPLAY": xvfb}, "cwd": raytree_home, "timeout": 60}
        return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout

    run("setxkbmap", layout)
    try:
        assert run(sys.executable, "-c", WINDOW).strip() == seen
    finally:
        run("setxkbmap", "us")


def test_a_prompt_names_its_key_in_the_players_language(project, play):
    project.write("es.po", 'msgid "Space"\nmsgstr "Espacio"\n')
    project.settings(translations=["es.po"])
    game = play(project.scenes(hint={"type": "PromptLabel", "properties": {"text": "{jump}"}}))
    game.tree.settings.set("locale", "es")
    game.step()
    assert game.node(".").shown_text == "Espacio"


@pytest.mark.parametrize(("answer", "bound"), [("key:k", "key:k"), ("key:escape", "key:space")])
def test_a_click_counts_in_the_frame_of_the_key_that_ends_listening(start, answer, bound):
    game = start()
    game.tree.input.map.listen("jump")
    game.set_control(answer, 1)
    game.set_control("mouse:left", 1)
    game.step()
    assert game.tree.input.is_action_just_pressed("click")
    assert game.tree.input.map.get_controls("jump")[0] == bound


def test_a_control_that_does_not_fit_leaves_the_next_one_to_answer(start):
    game = start()
    game.tree.input.map.listen("jump", device="pad")
    game.set_control("key:k", 1)
    game.set_control("pad:x", 1)
    game.step()
    assert game.tree.input.map.get_controls("jump", device="pad") == ["pad:x"]
    assert not game.tree.input.is_action_pressed("attack")
