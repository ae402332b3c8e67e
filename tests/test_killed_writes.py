"""Whenever a process is killed, the files that it leaves are whole, and the next run works."""

import json
import os
import sys
from functools import partial
from itertools import count, groupby
from pathlib import Path

import pytest

from framework import Game, RaytreeError
from framework.core.files import write_atomically
from framework.editor import operations
from framework.editor.files import Unsaved
from framework.editor.recovery import Recovery
from framework.editor.session import Session
from framework.scene.editing import saving
from framework.tools.recent import note_opened, recent_scenes
from tests.scene.support import command, node

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL"),
    pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning"),
]
SIGKILL = 9
_WRITERS = {"write", "replace", "rename", "unlink"}


def contents_below(*folders):
    return {p: p.is_file() and p.read_bytes() for each in folders for p in each.rglob("*")}


def put_back(folders, state):
    for path in sorted(contents_below(*folders), reverse=True):
        (Path.rmdir if path.is_dir() else Path.unlink)(path)
    for path, contents in sorted(state.items()):
        path.mkdir(parents=True) if contents is False else path.write_bytes(contents)


def watching(action, folders, on_change, counts):
    """Does something, and calls back whenever it is about to write to a disk that has changed."""
    states, moments = [contents_below(*folders)], count(1)

    def note(frame, event, function):
        if event == "c_call" and function.__name__ in _WRITERS:
            if (state := contents_below(*folders)) != states[-1]:
                states.append(state)
                if counts(state):
                    on_change(next(moments))

    sys.setprofile(note)
    try:
        action()
    finally:
        sys.setprofile(None)
    return next(moments) - 1


def kill_at(moment, action, folders, counts):
    if not (child := os.fork()):
        try:
            watching(
                action, folders, lambda n: n == moment and os.kill(os.getpid(), SIGKILL), counts
            )
        finally:
            os._exit(0)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -SIGKILL


@pytest.fixture
def kills(project, raytree_home):
    """Does something; then again and again in a process that is killed, each time a step later."""
    folders = project.root, raytree_home

    def each_state(action, counts=bool):
        before = contents_below(*folders)
        moments = watching(action, folders, id, counts)
        assert moments > 1
        yield
        for moment in range(1, moments + 1):
            put_back(folders, before)
            kill_at(moment, action, folders, counts)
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


@pytest.fixture
def linked(kills, project):
    """Files that all have to change together. Kills come once their new texts are staged."""
    project.scenes(
        "rooms/r.json", r=node("Node2D", "R", node("Node", "K"), {"instance": "../z.json#y"})
    )
    for name in "uv":
        inner = {"instance": "rooms/r.json", "overrides": {"K": {"process_priority": 1}}}
        project.scenes(f"{name}.json", **{name: node("Node2D", "Top", inner)})
    assert command("fmt").exit_code == 0
    return partial(kills, counts=lambda state: project.root / ".raytree-edit" in state)


def visible_files(project):
    found = contents_below(project.root).items()
    return {path: contents for path, contents in found if contents and path.name[0] != "."}


@pytest.mark.parametrize("words", ["rename r K Q", "mv rooms deep/er", "mv r new.json"])
def test_the_next_command_finishes_an_edit_of_several_files(linked, project, words):
    old, ends, finished = visible_files(project), [], 0
    for _ in linked(lambda: command(*words.split())):
        checked, left = command("check"), visible_files(project)
        assert checked.exit_code == 0 or "`raytree fmt` finishes it" in checked.stdout
        command("remove", "a.json#b", "Nothing", "--dry-run")
        assert visible_files(project) == left
        finished += "Finished an earlier edit" in command("fmt").stderr
        ends.append(visible_files(project))
        assert ends[-1] in (old, ends[0])
        assert not (project.root / ".raytree-edit").exists()
    assert finished
    assert ends[0] != old


@pytest.mark.parametrize("words", ["fmt", "set a.json#b . process_priority=1"])
def test_copies_of_a_killed_command_do_not_pile_up(kills, project, words):
    users = project.write(".a.json.1f.new", "mine")
    under_another_lock = project.write(".a.json.1f.0123456789abcdef.new", "in use")
    assert command("fmt").exit_code == 0
    left = 0
    for _ in kills(lambda: command("mv", "z.json#roof", "new.json")):
        left += len(list(project.root.glob(".*.new"))) - 2
        assert command(*words.split()).exit_code == 0
        assert set(project.root.glob(".*.new")) == {users, under_another_lock}
    assert left


def test_copies_that_a_fmt_of_two_projects_left_are_each_projects_to_remove(kills, project):
    project.write("other/project.json", {"format": 1})
    project.scenes("other/o.json", o=node("Node"))
    left = 0
    for _ in kills(lambda: command("fmt", ".", "other")):
        left += len(list(project.root.glob(".*.new")))
        assert command("fmt").exit_code == command("fmt", "other").exit_code == 0
        assert not list(project.root.rglob(".*.new"))
    assert left


def test_a_fmt_through_a_link_keeps_the_copies_that_a_journal_lists(linked, project):
    link = project.root.with_name(f"{project.root.name} link")
    link.symlink_to(project.root / "rooms")
    for _ in linked(lambda: command("rename", "r", "K", "Q")):
        assert command("fmt", link).exit_code == 0
        assert "unfinished" not in command("fmt").stderr
        assert command("check").exit_code == 0


def test_an_open_editor_finishes_a_killed_edit_before_it_saves(linked, project):
    (session := Session(project.root)).open("a.json#b")
    for _ in linked(lambda: command("rename", "r", "K", "Q")):
        session.save()
        assert command("check").exit_code == 0
        assert not list(project.root.rglob(".*.new"))


def test_an_edit_is_not_finished_from_a_damaged_copy(linked, project):
    for _ in linked(lambda: command("rename", "r", "K", "Q")):
        for copy in project.root.rglob(".*.new"):
            copy.write_bytes(b"{")
        command("fmt")
        assert b"{" not in visible_files(project).values()


def test_an_edit_is_not_finished_over_later_work(linked, project):
    said = ""
    for _ in linked(lambda: command("rename", "r", "K", "Q")):
        project.scenes("v.json", mine=node("Node"))
        before = visible_files(project)
        said += command("remove", "mine", "Nothing").stderr
        assert visible_files(project) == before
    assert "v.json has changed since" in said


@pytest.mark.parametrize("place", ["../out.json", ".git/config"])
def test_a_journal_reaches_only_the_projects_files(kills, project, place):
    project.write(".raytree-edit", [[["gone.json", "z.json"], ["a.json", place]], []])
    assert "is hidden or outside the project" in command("fmt").stderr
    assert (project.root / "a.json").exists()


def test_the_editors_save(linked, project):
    def renamed():
        (session := Session(project.root)).open("r")
        operations.rename(session, "K", "Q")
        return session

    work = renamed().unsaved()
    for _ in linked(lambda: renamed().save()):
        (session := Session(project.root)).open("r")
        session.recover(work)
        session.save()
        assert command("check").exit_code == 0
        assert '"Q"' in (project.root / "v.json").read_text()


@pytest.mark.parametrize("words", ["new game", "mv rooms deep/er", "rename r K Q"])
def test_a_full_disk_changes_nothing(linked, project, words, monkeypatch):
    import resource

    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # Python would keep a cut-off cache
    before, limits = visible_files(project), resource.getrlimit(resource.RLIMIT_FSIZE)
    for room in (100, 100_000) if words == "new game" else (0, 100):
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
        try:
            result = command(*words.split())
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert result.stderr.startswith("cannot write ")
        assert visible_files(project) == before
        assert not [path for path in project.root.rglob(".*") if path.is_file()]


def test_no_command_writes_a_file_too_big_to_read(kills, project, monkeypatch):
    before = visible_files(project)
    monkeypatch.setattr(saving, "MAX_FILE_BYTES", len(before[project.root / "a.json"]))
    assert "a.json would have" in command("add", "hall", "Node", "--name", "N").stderr
    assert visible_files(project) == before


def test_the_editors_copy_may_be_bigger_than_a_file(kills, project, monkeypatch):
    work = {project.root / "a.json": Unsaved(b"{}", "x" * 100, None)}
    (editor := Recovery(project.root)).keep(work)
    editor.close()
    monkeypatch.setattr("framework.core.files.MAX_FILE_BYTES", 100)
    assert list(map(editor.read, editor.left_behind())) == [work]


def test_a_save_that_was_mended_by_hand_is_told_its_slip(kills, raytree_home):
    with Game("a.json#hall") as game:
        game.tree.saves.save()
        [path] = raytree_home.rglob("auto.json")
        path.write_text('{"format": 1,\n "version": 1,}')
        with pytest.raises(RaytreeError, match="line 2, column 14: a trailing comma"):
            game.tree.saves.load()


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

    def edit():
        (editor := Recovery(project.root)).keep(old)
        editor.keep(new)
        editor.close()

    def left():
        editor = Recovery(project.root)
        return list(map(editor.read, editor.left_behind()))

    found = [left() for _ in kills(edit)]
    assert [each for each, _ in groupby(found[1:] + found[:1])] == [[], [old], [new]]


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


@pytest.mark.parametrize("words", ["import m.tmj --out link/m.json", "set link/o.json . z_index=1"])
def test_an_edit_under_way_is_not_taken_for_a_killed_one(kills, project, raytree_home, words):
    """A folder that is linked into a project has another lock than the project's."""
    (outside := raytree_home / "outside").mkdir(parents=True)
    (project.root / "link").symlink_to(outside)
    project.scenes("link/o.json", o=node("Node2D"))
    size = dict.fromkeys(("width", "height", "tilewidth", "tileheight"), 8)
    project.write("m.tmj", {"orientation": "orthogonal", "layers": [], "tilesets": [], **size})
    journal = project.write(".raytree-edit", [[], []])
    with saving.locked(project.root / "link"):
        assert journal.exists()
    assert command(*words.split()).exit_code == 0
    assert not journal.exists()


@pytest.mark.parametrize("words", ["rename r K Q", "mv rooms deep/er", "mv r new.json"])
def test_a_project_may_be_moved_after_a_kill(linked, kills, project, words, monkeypatch):
    old, ends, root = visible_files(project), [], project.root
    for _ in kills(lambda: command(*words.split())):
        with monkeypatch.context() as patch:
            patch.chdir(root.parent)
            patch.chdir(moved := root.rename(root.with_name(f"{root.name} moved")))
            assert command("fmt").exit_code == command("check").exit_code == 0
            patch.chdir(root.parent)
            moved.rename(root)
        ends.append(visible_files(project))
        assert ends[-1] in (old, ends[0])
        assert not list(root.rglob(".*"))
    assert old in ends[1:]
    assert ends[0] in ends[1:]
