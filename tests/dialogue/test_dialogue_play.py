"""Playing a graph: its jobs, the box, and the buttons."""

import random

import pytest

from art_source import sounds
from framework import RaytreeError, Rect2, TranslationServer

LONG = " ".join(f"word{number}" for number in range(40))


def lines(*texts):
    names = [*(f"n{at}" for at in range(len(texts))), "end"]
    return {names[at]: {"line": text, "next": names[at + 1]} for at, text in enumerate(texts)}


def question(*texts):
    options = [{"text": text, "next": "end"} for text in texts]
    return {"ask": {"line": "Well?", "next": "pick"}, "pick": {"choice": options}}


def test_a_line_is_typed_then_completed_then_closed(stage):
    game = stage(lines("Good evening to you"), autoplay=True)
    game.step(10)
    assert game.box.shown_text in ("Good", "Good ", "Good e", "Good ev", "Good eve", "Good even")
    game.tap("ui_accept")
    assert game.box.shown_text == "Good evening to you"
    game.step(600)
    assert game.talk.is_playing
    game.tap("ui_accept")
    assert not game.box.is_open
    assert [len(game.emitted(name, "Talk")) for name in ("started", "finished")] == [1, 1]


@pytest.mark.parametrize("control", ["key:space", "key:z", "key:enter", "pad:a", "mouse:left"])
def test_the_press_that_closes_the_box_is_no_jump(stage, control):
    game = stage(lines("Good evening to you"), kind="TalkZone")
    game.tap("interact")
    game.tap_control(control)
    game.set_control(control, 1)
    game.step(20)
    assert not game.talk.is_playing
    assert not game.emitted("jumped", "P0")
    game.set_control(control, 0)
    game.step(2)
    game.tap_control("key:space")
    assert len(game.emitted("jumped", "P0")) == 1


def test_pages_lose_no_word_and_a_blank_line_turns_one(stage):
    game, pages = stage(lines(f"One.\n\n{LONG}"), autoplay=True), []
    while game.talk.is_playing:
        game.tap("jump")
        pages.append(game.box.shown_text)
        game.tap("jump")
    assert pages[0] == "One."
    assert " ".join(pages[1:]).split() == LONG.split()
    assert max(page.count("\n") for page in pages) == 2


def test_holding_a_button_rushes_to_the_choice_and_picks_nothing(stage):
    nodes = {"first": {"line": LONG, "next": "rest"}, "rest": {"wait": 60, "next": "ask"}}
    game = stage(nodes | question("Yes", "No"), autoplay=True)
    game.hold("jump", 200)
    assert (game.box.shown_text, game.box.options) == ("Well?", ["Yes", "No"])


def test_skip_misses_no_variable_or_event(stage):
    nodes = {
        "a": {"line": LONG, "next": "b"},
        "b": {"set": "coins", "add": 2, "next": "c"},
        "c": {"wait": 60, "next": "d"},
        "d": {"event": "paid", "value": 7, "next": "end"},
    }
    game, heard = stage(nodes, graph={"variables": {"coins": 1}}, autoplay=True), []
    game.tree.events.subscribe("paid", heard.append)
    game.talk.skip()
    game.step(3)
    assert (game.talk.is_playing, game.talk.get_variable("coins"), heard) == (False, 3, [7])


@pytest.mark.parametrize("down", ["key:down", "key:s", "pad:dpad_down", "pad:left_stick_down"])
def test_a_choice_moves_one_step_for_a_press(stage, down):
    game = stage(question("A", "B", "C"), autoplay=True)
    game.step(40)
    game.tap_control(down)
    game.tap_control("pad:a")
    assert [each.args for each in game.emitted("chosen", "Talk")] == [("B",)]


def test_a_choice_is_clicked_and_a_click_beside_it_does_nothing(stage):
    game = stage(question("A", "B", "C"), autoplay=True)
    game.step(40)
    game.click(1, 1)
    assert game.talk.is_playing
    game.click(*game.box.get_option_rect(2).get_center())
    assert [each.args for each in game.emitted("chosen", "Talk")] == [("C",)]


@pytest.mark.parametrize("where", ["top", "center", "bottom", "here"])
def test_many_long_options_scroll_and_stay_on_screen(stage, where):
    options = (f"Option {number} " * (1 + number % 6) for number in range(20))
    game = stage(question(*options), autoplay=True, box_position=where)
    game.step(40)
    for number in range(20):
        assert Rect2(0, 0, 320, 180).encloses(game.box.get_option_rect(number))
        game.tap("ui_down")
    assert game.box.selected == 0


def test_text_follows_variables_keys_devices_and_language(stage, project):
    project.write("pl.po", 'msgid "{who}: {jump} {{x}}"\nmsgstr "{jump}, {who}!"\n')
    game = stage(
        lines("{who}: {jump} {{x}}"),
        graph={"variables": {"who": "{dash}"}},
        settings={"translations": ["pl.po"]},
        autoplay=True,
    )
    game.step(60)
    assert game.box.shown_text == "{dash}: Space {x}"
    game.talk.set_variable("who", "Wren")
    game.tree.input.map.set_controls("jump", ["key:k", "pad:a"])
    TranslationServer.of(game.tree).locale = "pl"
    game.step()
    assert game.box.shown_text == "K, Wren!"
    game.tap_control("pad:dpad_left")
    assert game.box.shown_text == "A, Wren!"
    with pytest.raises(RaytreeError, match="holds text"):
        game.talk.set_variable("who", 3)


def test_a_wait_takes_its_time_even_in_a_frozen_world(stage):
    game = stage({"a": {"wait": 0.5, "next": "end"}})
    game.tree.time_scale = 0
    game.talk.play()
    game.step(30)
    assert game.talk.is_playing
    game.step()
    assert not game.talk.is_playing


def test_a_voice_is_waited_for_and_stops_with_the_dialogue(stage, project):
    sounds.save(project.root / "hello.wav", sounds.tone(200, 0.5))
    game = stage({"a": {"voice": {"stream": "hello.wav"}, "until_done": True, "next": "end"}})
    game.talk.play()
    game.step(25)
    assert game.talk.is_playing
    game.step(10)
    assert not game.talk.is_playing
    game.talk.play()
    game.step(2)
    game.talk.stop()
    game.step(6)
    assert game.tree.audio._voices_of_(game.talk.dialogue.nodes["a"].voice) == []


def test_held_players_stay_put_and_safe_and_go_on_at_once(stage):
    game = stage(lines("Hi"), players=2, autoplay=True)
    game.press("move_right", player=1)
    game.step(30)
    assert (game.node("P1").x, game.node("P1/Health").damage(1)) == (160, 0)
    game.tap("jump")
    game.step(10)
    assert game.node("P1").x > 160
    assert game.node("P1/Health").damage(1) == 1


def test_the_prompt_shows_in_range_and_only_that_player_can_talk(stage):
    game = stage(lines("Hi"), kind="TalkZone", players=2)
    assert game.talk.shown_prompt == "[E] Talk"
    game.tap("interact", player=1)
    assert not game.talk.is_playing
    game.hold("move_left", 40)
    assert game.talk.shown_prompt == ""
    game.hold("move_left", 35, player=1)
    game.tap("interact", player=1)
    assert (game.talk.is_playing, game.talk.shown_prompt) == (True, "")


def test_the_prompt_is_not_dimmed_by_the_dark(stage):
    game = stage(lines("Hi"), kind="TalkZone")
    assert game.node("Talk/TalkPrompt").material.light_mode == "unshaded"


def test_it_ends_when_a_character_that_has_only_health_dies(stage):
    parts = [{"type": "Health", "name": "Health"}]
    body = {"type": "Node2D", "name": "Own", "groups": ["player"], "children": parts}
    game = stage(lines("Hi"), body, players=0)
    game.talk.play_for(game.node("Own"))
    game.step(2)
    assert game.talk.is_playing
    game.node("Own/Health").kill()
    assert not game.talk.is_playing


def test_one_death_passes_the_talk_on_only_once(stage):
    game = stage(lines("Hi"), players=2)
    game.talk.play_for(game.node("P0"))
    game.step(2)
    game.node("P0/Health").kill()
    assert game.talk.is_playing


def test_a_scene_can_bring_its_own_box(stage):
    box = {"type": "DialogueBox", "name": "Box", "properties": {"rows": 1, "speed": 6000}}
    game = stage(lines("One\nTwo"), {"type": "CanvasLayer", "children": [box]}, autoplay=True)
    assert game.node("Box").shown_text == "One"


def test_variables_and_seen_tags_go_with_saves(stage):
    nodes = {"a": {"tag": "tip", "set": "count", "add": 1, "next": "n0"}} | lines("Hi")
    game = stage(nodes, kind="DialogueTrigger", tag="tip", graph={"variables": {"count": 0}})
    game.step(150)
    game.tree.saves.save()
    game.tree.saves.new_game()
    game.step(5)
    assert game.node("Talk").is_playing
    game.server.set_variable("count", 50)
    game.tree.saves.load()
    game.step(5)
    assert (game.node("Talk").is_playing, game.node("Talk").get_variable("count")) == (False, 1)
    game.server.forget("tip")
    assert game.node("Talk").can_play()


def test_a_saved_value_of_another_kind_is_reported_and_passed_over(stage, capsys):
    game = stage(lines("{coins}"), graph={"variables": {"coins": 4}})
    game.tree.saves.data["dialogue_variables"] = {"coins": "many"}
    assert game.talk.get_variable("coins") == 4
    assert "holds a number" in capsys.readouterr().err


def aside(name, tag, **more):
    properties = {"dialogue": "#talk", "tag": tag, "position": [100, 141]} | more
    return {"type": "DialogueTrigger", "name": name, "properties": properties}


TIPS = lines("Hello") | {tag: {"tag": tag, "line": tag, "next": "end"} for tag in ("one", "two")}


def test_triggers_at_once_take_turns_and_a_tag_shows_once(stage):
    game = stage(TIPS, aside("A", "one"), aside("B", "two"), aside("C", "one"))
    game.tap("jump")
    game.step(300)
    assert len(game.emitted("jumped", "P0")) == 1
    assert sorted(each.args[0] for each in game.emitted("line_started")) == ["one", "two"]
    assert (len(game.emitted("finished")), game.server.is_active) == (2, False)


def test_a_conversation_goes_before_a_tip_which_comes_back(stage):
    game = stage(TIPS, aside("A", "one"), kind="TalkZone")
    game.tap("interact")
    game.step(200)
    assert game.box.shown_text == "Hello"
    game.tap("interact")
    game.step(10)
    assert game.box.shown_text == "one"


def test_a_pause_hides_the_box_and_keeps_its_place(stage):
    game = stage(lines(LONG), autoplay=True)
    game.set_control("key:escape", 1)
    game.step()
    assert game.tree.input.is_action_just_pressed("pause")
    before, game.tree.paused = game.box.shown_text, True
    game.tap("ui_accept")
    game.step(60)
    assert not game.box.is_open
    game.tree.paused = False
    game.step()
    assert len(before) <= len(game.box.shown_text) <= len(before) + 1


PARTINGS = {
    "leaves": lambda game: game.node("P0").queue_free(),
    "dies": lambda game: game.node("P0/Health").damage(999),
    "respawns": lambda game: game.node("P0").respawn(),
}


@pytest.mark.parametrize("parting", PARTINGS.values(), ids=PARTINGS)
@pytest.mark.parametrize("players", [1, 2])
def test_another_player_takes_over_or_else_it_ends(stage, parting, players):
    game = stage(question("A"), kind="TalkZone", players=players, protect_players=False)
    game.tap("interact")
    game.step(40)
    parting(game)
    game.step(2)
    assert game.box.is_open == (players == 2)
    game.tap("jump", player=1)
    assert len(game.emitted("finished" if players == 2 else "cancelled", "Talk")) == 1
    assert all(each.may_move for each in game.tree.get_nodes_in_group("player"))


@pytest.mark.parametrize("way", ["free", "scene", "listener"])
def test_a_speaker_that_goes_lets_the_players_go(stage, way):
    nodes = {"a": {"tag": "t", "line": "Hi", "next": "b"}, "b": {"event": "go", "next": "n0"}}
    game = stage(nodes | lines("Never"), tag="t")
    game.tree.events.subscribe("go", game.talk.free)
    game.talk.play()
    game.step(20)
    ways = {"free": game.talk.free, "scene": game.tree.reload_current_scene}
    ways.get(way, lambda: game.tap("jump"))()
    game.step(2)
    assert not any((game.box.is_open, game.server.is_active, game.server.has_seen("t")))
    assert game.node("P0").may_move


def test_one_that_is_stopped_before_its_first_line_holds_nobody(stage):
    game = stage(lines("Hi"))
    game.talk.play()
    game.tree.physics_frame.connect(game.talk.stop)
    game.step(2)
    assert game.node("P0").may_move


def test_any_presses_and_upsets_leave_nobody_held(stage):
    nodes = {"long": {"line": LONG, "next": "ask"}} | question("A", "B") | TIPS
    nodes["n0"] |= {"tag": "hello"}
    game = stage(nodes, aside("A", "one", once=False), kind="TalkZone", players=2)
    chance, talk = random.Random(1), game.talk
    upsets = [talk.play, talk.stop, talk.skip, game.node("A").play, game.node("P0").respawn]
    upsets.append(lambda: setattr(game.tree, "paused", chance.random() < 0.3))
    for _ in range(1500):
        action = chance.choice(["jump", "interact", "ui_down", "click", "move_left", "move_right"])
        chance.choice([game.press, game.release])(action, chance.randrange(2))
        if chance.random() < 0.05:
            chance.choice(upsets)()
        game.step()
        assert game.node("P1").may_move.value is not game.server.holds_players
    assert game.emitted("finished", "Talk")
