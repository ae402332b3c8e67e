"""Work that is half typed, and faults of the editor's own or of the disk."""

import json
import time
from contextlib import closing

import pytest

from tests.editor.harness import Hands
from tests.editor.panel_steps import node


@pytest.fixture
def hands(project, ui):
    project.scenes(level=node("Node2D", "Level", node("Lever", "Lever")))
    hands = ui("level.json")
    hands.click("node Lever")
    return hands


def start_typing(hands):
    hands.click("position/0")
    hands.press("ctrl+a")
    hands.type("57")


def test_ctrl_s_saves_what_is_being_typed(hands, project):
    start_typing(hands)
    hands.press("ctrl+s")
    level = json.loads((project.root / "level.json").read_text())["scenes"]["level"]
    assert level["children"][0]["properties"] == {"position": [57, 0]}
    assert len(hands.session.done) == 1


def test_closing_the_window_asks_about_what_is_being_typed(hands):
    start_typing(hands)
    hands.editor.ask_to_quit()
    assert hands.editor.is_running
    assert hands.editor.questions.asks("Unsaved work")


@pytest.mark.parametrize("error", [ZeroDivisionError, SystemExit])
@pytest.mark.parametrize("place", ["panel", "ticker", "overlay", "menu"])
def test_a_fault_is_said_and_the_work_can_still_be_saved(hands, project, place, error):
    from imgui_bundle import imgui

    def fail(*_):
        if place == "panel":
            imgui.begin_child("left open")
        raise error

    editor = hands.editor
    editor.is_strict = False
    hands.session.set_value("Lever", "position", [57, 0])
    if place == "panel":
        editor.add_panel("Tree", fail, "left")
    elif place == "menu":
        editor.add_command("View", "Fail", "", fail, enabled=fail)
        hands.click("menu:View")
        hands.click((0, 0))
    else:
        getattr(editor, f"{place}s").append(fail)
        assert editor.tick() or place == "overlay"
    hands.frames()
    assert error.__name__ in hands.session.message
    hands.press("ctrl+s")
    assert "57" in (project.root / "level.json").read_text()


def test_a_conflict_with_a_broken_file_warns_that_there_is_no_way_back(hands, project):
    hands.session.set_value("Lever", "position", [57, 0])
    project.write("level.json", "{")
    hands.session.poll()
    hands.frames()
    assert "cannot be undone" in hands.editor.questions.waiting[0].text
    hands.click("answer:Keep mine")
    hands.press("ctrl+s")
    assert "57" in (project.root / "level.json").read_text()


def test_a_copy_that_could_not_be_kept_is_tried_again(hands, ui, monkeypatch):
    from framework.editor import recovery

    def refuse(*_):
        raise recovery.RaytreeError("the disk is full")

    hands.session.set_value("Lever", "position", [57, 0])
    with monkeypatch.context() as patch:
        patch.setattr(recovery, "write_atomically", refuse)
        assert hands.editor.tick()
    assert "level.json" in ui().editor.questions.waiting[0].text


def test_a_constructor_that_exits_leaves_a_placeholder(project, ui):
    script = "from framework import Node2D\nclass Quitter(Node2D):\n"
    project.write("quitter.py", script + "    def __init__(self): raise SystemExit")
    project.scenes(level=node("Node2D", "Level", node("quitter:Quitter", "Quitter")))
    assert [each.name for each in ui("level.json").session.preview.placeholders] == ["Quitter"]


def wait_for_problems_in(hands, expected):
    deadline = time.monotonic() + 15
    while hands.editor.tick() or hands.editor._checker.is_busy:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    assert [each.problem.file for each in hands.editor.problems] == expected


@pytest.mark.parametrize("is_mended", [True, False])
def test_problems_follow_a_file_that_only_the_settings_use(project, ui, is_mended):
    states = [("", []), ("msgid 3", ["project.json"])][:: -1 if is_mended else 1]
    project.settings(translations=["es.po"])
    project.scenes(level=node("Node2D", "Level"))
    hands = None
    for text, files in states:
        project.write("es.po", f'msgid ""\nmsgstr "Language: es\\n"\n\n{text}')
        hands = hands or ui("level.json")
        wait_for_problems_in(hands, files)


@pytest.mark.parametrize("old_name_stays", [True, False])
def test_work_is_recovered_into_the_project_by_whatever_link_it_is_opened(
    ui, project, tmp_path_factory, old_name_stays
):
    project.scenes(level=node("Node2D", "Level", node("Lever", "Lever")))
    link = tmp_path_factory.mktemp("links") / "game"
    link.symlink_to(project.root)
    with closing(Hands(link, "level.json")) as crashed:
        crashed.session.set_value("Lever", "position", [57, 0])
    if not old_name_stays:
        link.unlink()
    with closing(Hands(project.root, "level.json")) as again:
        again.click("answer:Recover")
        assert again.session.value("Lever", "position") == (57, 0)
        assert list(again.session.unsaved()) == [project.root / "level.json"]


def test_work_waits_for_a_project_that_has_moved_to_come_back(ui, project):
    project.scenes("here/level.json", level=node("Node2D", "Level", node("Lever", "Lever")))
    here, there = project.root / "here", project.root / "there"
    with closing(Hands(here, "level.json")) as crashed:
        crashed.session.set_value("Lever", "position", [57, 0])
    with closing(Hands(here.rename(there), "level.json")) as moved:
        assert not moved.editor.questions.waiting
    with closing(Hands(there.rename(here), "level.json")) as back:
        back.click("answer:Recover")
        assert back.session.value("Lever", "position") == (57, 0)


def test_a_conflict_shows_the_latest_change_however_far_along_its_line(ui, project):
    def write(z_index):
        level = {"type": "Node2D", "note": "x" * 300, "properties": {"z_index": z_index}}
        project.write("level.json", json.dumps({"format": 1, "scenes": {"level": level}}))

    write(1)
    hands = ui("level.json")
    hands.session.set_value(".", "visible", False)
    for z_index in (22, 333):
        write(z_index)
        hands.session.poll()
        hands.frames()
        (question,) = hands.editor.questions.waiting
        gone, come = question.text.splitlines()[-2:]
        assert (gone[0], come[0]) == ("-", "+")
        assert '"z_index": 1}' in gone
        assert f'"z_index": {z_index}}}' in come
