"""Whenever a process is killed, the files that it leaves are whole, and the next run works."""

import json
import os
import sys
from pathlib import Path

import pytest

from framework import Game
from framework.core.files import write_atomically
from framework.editor.files import Unsaved
from framework.editor.recovery import Recovery
from framework.tools.recent import note_opened, recent_scenes
from tests.scene.support import command, node


def contents_below(folders):
    return {p: p.read_bytes() for each in folders for p in each.rglob("*") if p.is_file()}


@pytest.fixture
def kills(project, raytree_home):
    """Does something, then puts back in turn each state that the disk went through."""
    folders = project.root, raytree_home

    def each_state(action):
        states = [contents_below(folders)]

        def note(frame, event, function):
            if event == "c_call" and function.__name__ in ("write", "replace", "rename", "unlink"):
                if (state := contents_below(folders)) != states[-1]:
                    states.append(state)

        sys.setprofile(note)
        try:
            action()
        finally:
            sys.setprofile(None)
        assert len(states) > 2
        for state in [*states, contents_below(folders)]:
            for path in contents_below(folders):
                path.unlink()
            for path, contents in state.items():
                path.write_bytes(contents)
            yield

    project.settings()
    project.scenes("a.json", hall=node("Node2D", "Hall", node("Node", "Precious")), b=node("Node"))
    project.scenes("z.json", roof=node("Node2D", "Roof", node("Node", "Dear")), y=node("Node"))
    return each_state


@pytest.mark.parametrize(
    "words",
    [
        "set a.json#hall . position=1,2",
        "mv a.json#hall z.json",
        "mv z.json#roof a.json",
        "mv a.json#hall new.json",
    ],
)
def test_an_editing_command_loses_no_scene(kills, project, words):
    for _ in kills(lambda: command(*words.split())):
        files = str([json.loads(path.read_bytes()) for path in project.root.glob("*.json")])
        assert "Precious" in files
        assert "Dear" in files
        assert command("check").exit_code == 0
        assert command("set", "a.json#b", ".", "process_priority=1").exit_code == 0


def test_the_recent_list_and_a_recording(kills):
    run = "open", "a.json#hall", "--headless", "--ticks", 2
    assert command(*run, "--record", "input.json").exit_code == 0
    for _ in kills(lambda: command(*run, "--seed", 2, "--record", "input.json")):
        assert command(*run, "--input", "input.json").exit_code == 0
    note_opened(Path("a.json").resolve(), "hall")
    for _ in kills(lambda: note_opened(Path("z.json").resolve(), "roof")):
        assert "a.json#hall" in recent_scenes()


def test_saves_and_settings(kills, capsys):
    def save(coins):
        with Game("a.json#hall") as game:
            game.tree.saves.data["coins"] = coins
            game.tree.saves.save()
            game.tree.settings.set("coins", coins)

    save(1)
    found = []
    for _ in kills(lambda: save(2)):
        with Game("a.json#hall") as game:
            assert [slot.name for slot in game.tree.saves.slots()] == ["auto"]
            game.tree.saves.load()
            found.append((game.tree.saves.data["coins"], game.tree.settings.get("coins", 0)))
        save(3)
    assert set(found) == {(1, 1), (2, 1), (2, 2)}
    assert not capsys.readouterr().err


def test_the_editors_copy_of_unsaved_work(kills, project):
    old, new = ({project.root / "a.json": Unsaved(b"{}", text, None)} for text in ("old", "new"))
    (editor := Recovery(project.root)).keep(old)
    editor.close()
    for _ in kills(lambda: (editor.keep(new), editor.close())):
        [copy] = Recovery(project.root).left_behind()
        assert Recovery.read(copy) in (old, new)


def test_the_next_write_removes_what_a_killed_one_left(kills, project, monkeypatch):
    path, theirs = project.root / "out.json", project.write(".notes.1.partial", "mine")
    for _ in kills(lambda: write_atomically(path, b"first")):
        with monkeypatch.context() as patch:
            patch.setattr(os, "getpid", lambda: 1)
            write_atomically(path, b"second")
        assert list(project.root.glob(".*")) == [theirs]


def test_a_write_outlasts_another_that_overtakes_it(project, monkeypatch):
    path = project.root / "out.json"

    def overtake(descriptor):
        patch.undo()
        patch.setattr(os, "getpid", lambda: 1)
        write_atomically(path, b"quick")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", overtake)
        write_atomically(path, b"slow")
    assert [each.read_bytes() for each in project.root.iterdir()] == [b"slow"]
