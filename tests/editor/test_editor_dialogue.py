"""The dialogue graph editor."""

import pytest

from framework.scene.loading import current_project, load_resource
from tests.editor.panel_steps import answer, choose, fill, node, problems, saved, show

NODES = {
    "hello": {"line": "You have {coins}.", "next": "ask"},
    "ask": {"choice": [{"text": "More", "next": "pay"}, {"text": "Bye", "next": "end"}]},
    "pay": {"set": "coins", "add": 2, "next": "end"},
}


@pytest.fixture
def talk(project, ui):
    project.settings()
    dialogue = {"type": "Dialogue", "properties": {"variables": {"coins": 1}, "nodes": NODES}}
    project.scenes("talk.json", resources={"talk": dialogue})
    sprite = node("AnimatedSprite2D", "Sprite", sprite_frames="raytree:hero_art.json#elder")
    parameters = {"cross": {"kind": "bool"}, "wave": {"kind": "trigger"}}
    parameters["seen"] = {"kind": "bool", "bind": "visible"}
    animator = node("Animator", "Animator", target="../Sprite", parameters=parameters)
    zone = node("TalkZone", "Zone", sprite, animator, dialogue="talk.json#talk")
    zone["properties"]["actors"] = {"elder": "Animator"}
    project.scenes(level=node("Node2D", "Level", zone))
    hands = ui("level.json")
    hands.click("node Zone")
    hands.click("edit dialogue")
    hands.frames(8)
    return hands


def nodes_of(hands):
    raw = hands.session.project.find("talk.json#talk", resource=True).raw["properties"]["nodes"]
    return {name: {k: v for k, v in each.items() if k != "position"} for name, each in raw.items()}


def add(hands, job):
    hands.click("add dialogue node")
    hands.click(f"add {job}")


def test_looking_changes_nothing_and_a_move_is_one_step(talk):
    talk.click("dialogue node ask")
    assert talk.session.unsaved() == {}
    start = talk.on_screen("dialogue node ask")
    talk.drag("dialogue node ask", release=False)
    for step in (20, 64):
        talk.send("pointer", start.x, start.y + step)
    talk.send("button", 0, False)
    talk.frames()
    assert len(talk.session.done) == 1
    assert saved(talk, "talk.json")["resources"]["talk"]["properties"]["nodes"]["ask"]["position"][
        1
    ]
    talk.press("ctrl+z")
    assert talk.on_screen("dialogue node ask") == start


def test_nodes_are_added_wired_edited_renamed_and_deleted(talk):
    add(talk, "line")
    talk.click("dialogue/line")
    talk.press("ctrl+a")
    talk.type("Farewell.")
    fill(talk, "dialogue name", "bye")
    talk.drag("pin ask/choice/1/next", "dialogue node bye", "pin bye")
    assert nodes_of(talk)["bye"] == {"line": "Farewell.", "next": "end"}
    assert nodes_of(talk)["ask"]["choice"][1]["next"] == "bye"
    talk.click("dialogue node pay")
    talk.press("delete")
    assert list(nodes_of(talk)) == ["hello", "ask", "bye"]
    assert nodes_of(talk)["ask"]["choice"][0]["next"] == "end"
    assert "Zone" in talk.session.root.children


def test_a_wire_dropped_in_the_open_leads_to_a_new_node(talk):
    start = talk.on_screen("pin pay/next")
    talk.drag("pin pay/next", release=False)
    for step in (40, 120):
        talk.send("pointer", start.x - step, start.y + step)
    talk.send("button", 0, False)
    talk.frames()
    talk.click("add wait")
    assert nodes_of(talk)["pay"]["next"] == "wait_1"


def test_the_animator_node_lists_that_animator_s_free_parameters(talk):
    add(talk, "animate")
    choose(talk, "dialogue/actor list", "elder")
    talk.click("dialogue/animate list")
    options = [name for name in talk.editor.items if name.startswith("option ")]
    assert options == ["option cross", "option wave"]
    talk.click("option cross")
    talk.click("dialogue/value")
    expected = {"animate": "cross", "actor": "elder", "value": True, "next": "end"}
    assert nodes_of(talk)["animate_1"] == expected
    choose(talk, "dialogue/animate list", "wave")
    assert "value" not in nodes_of(talk)["animate_1"]


@pytest.mark.parametrize("job", ["choice", "condition", "set", "event", "wait", "voice"])
def test_an_unfinished_node_of_any_job_can_be_edited(talk, job):
    add(talk, job)
    fill(talk, "dialogue/tag", "here")
    assert nodes_of(talk)[f"{job}_1"]["tag"] == "here"


def test_the_preview_follows_the_game_s_rules(talk):
    from framework.editor.panels.dialogue.rehearsal import Rehearsal

    rehearsal = Rehearsal(current_project(), load_resource("talk.json#talk"), "hello")
    assert rehearsal.answers == ["More", "Bye"]
    rehearsal.go_on(0)
    assert [text for _, text in rehearsal.transcript] == ["You have 1.", "More", "set: coins += 2"]
    assert (rehearsal.has_ended, rehearsal.variables) == (True, {"coins": 3})
    rehearsal.close()
    add(talk, "line")  # which nothing leads to yet
    talk.click("dialogue node hello")
    talk.click("preview")
    talk.click("answer 0")
    assert "preview again" in talk.editor.items


def test_a_loop_that_never_waits_does_not_hang_the_preview_and_its_problem_leads_there(talk):
    talk.click("dialogue node pay")
    choose(talk, "dialogue/next list", "pay")
    talk.click("preview")
    assert "preview again" in talk.editor.items
    show(talk, "Scene")
    talk.editor.check_now()
    talk.frames()
    talk.click(f"problem {len(talk.editor.problems) - 1}")
    talk.frames(8)
    assert "dialogue/add" in talk.editor.items


def test_a_dialogue_is_started_from_nothing(project, ui):
    project.settings()
    hands = ui()
    show(hands, "Dialogue")
    hands.click("new dialogue")
    answer(hands, "talk/village.json#elder")
    hands.frames(8)
    assert "dialogue node hello" in hands.editor.items
    assert list(saved(hands, "talk/village.json")["resources"]) == ["elder"]
    assert problems() == []


def test_the_preview_s_variables_can_be_changed_to_try_a_branch(talk):
    talk.click("dialogue node ask")
    talk.click("dialogue/choice/1/when add")
    fill(talk, "dialogue/choice/1/when/0", "coins > 5")
    talk.click("preview")
    assert "answer 1" not in talk.editor.items
    fill(talk, "variable coins", "6")
    assert "answer 1" in talk.editor.items


def test_a_dialogue_inside_a_node_is_built_from_an_empty_graph(project, ui):
    project.scenes(level=node("Node2D", "Level", node("TalkZone", "Zone")))
    hands = ui("level.json")
    hands.click("node Zone")
    fill(hands, "filter properties", "dialogue")
    choose(hands, "dialogue", "New Dialogue")
    hands.click("edit dialogue")
    hands.frames(8)
    add(hands, "line")
    [zone] = saved(hands)["scenes"]["level"]["children"]
    assert zone["properties"]["dialogue"]["nodes"]["line_1"]["line"] == "Hello."
    assert problems() == []


def test_a_long_dialogue_draws_what_is_near_and_can_still_be_seen_whole(project, ui):
    lines = {f"n{i}": {"line": "Hm.", "next": f"n{i + 1}"} for i in range(120)}
    lines["n119"]["next"] = "end"
    project.scenes(level=node("DialoguePlayer", "Talker", dialogue={"nodes": lines}))
    hands = ui("level.json")
    hands.click("node .")
    hands.click("edit dialogue")
    hands.frames(8)
    assert "dialogue node n0" in hands.editor.items
    assert "dialogue node n119" not in hands.editor.items
    hands.click("fit dialogue")
    hands.frames()
    assert {f"dialogue node {name}" for name in lines} <= hands.editor.items.keys()
    assert hands.session.unsaved() == {}
