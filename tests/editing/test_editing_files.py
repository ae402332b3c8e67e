"""The layout, `fmt`, and what reaches the disk."""

import errno
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from framework import RaytreeError
from framework.scene.editing.outline import Home, Spot
from framework.scene.editing.workspace import Refused, Workspace
from framework.scene.writer import dumps
from tests.conftest import REPO
from tests.editing.workshop import edit, raw, read, refused, run, snapshot, values
from tests.scene.support import check, node, wire

BY_HAND = """{"scenes":{"a":{
\t"type" : "Node2D",
\t"children" : [
\t\t{ "type":"Lever",  "name":"L" },
\t\t{
\t\t\t"name": "D", "type": "Door",
\t\t\t"properties": { "activators": [ "../L" ], "position": [ 1.0, 2.50 ] }
\t\t}
\t]}},
"format":1}"""


def test_the_manuals_example_is_canonical():
    text = re.search(r"```json\n(.*?)```", (REPO / "docs/scene-files.md").read_text(), re.S)[1]
    assert dumps(json.loads(text)) == text


def test_fmt_keeps_meaning_and_is_idempotent(project):
    properties = {"z": -0.0, "y": 2**70, "x": 1e300, "w": 2.0, "note": "Żółw\u2028 1.0"}
    properties["points"] = [[float(i), 0.5] for i in range(40)]
    root = {"connections": [wire(".", "s", ".", "m", args=[1.0, {"a": 2.0}])]}
    data = {"scenes": {"b": root | {"properties": properties, "type": "Node"}}, "format": 1}
    path = project.write("a.json", json.dumps(data).encode("utf-16"))
    project.settings(autoload={"Z": "Node", "A": "Node"})
    project.write("other.json", '{"not":   "ours"}')
    assert run("fmt --check", 1).stdout.split() == ["a.json", "project.json"]
    assert "+++ a.json" in run("fmt --dry-run").stdout
    run("fmt")
    text = path.read_text()
    assert json.loads(text) == data
    assert f'{{"z": -0.0, "y": {2**70}, "x": 1e+300, "w": 2, "note": "Żółw\\u2028 1.0"' in text
    assert '"args": [1.0, {"a": 2.0}]' in text
    assert max(map(len, text.splitlines()[4:])) < 120
    assert list(read("project.json")["autoload"]) == ["Z", "A"]
    assert "No files" in refused("fmt", 0) + refused("fmt --check", 0)
    assert Path("other.json").read_text() == '{"not":   "ours"}'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"format": 1, "scenes": {}, "scenes": {}}', "duplicate key"),
        ('{"format": 1, // mine\n"scenes": {}}', "no comments"),
        ('{"format": 1, "scenes": {"a": NaN}}', "a.json:1:31: expected a finite"),
        ('{"format": 2, "scenes": {}}', "newer"),
        ('{"format": 1, "scenes": {', "ends too early"),
        ("[1]", "not a scene file"),
    ],
)
def test_fmt_leaves_a_file_that_would_lose_something(project, text, said):
    project.write("a.json", text)
    assert said in refused("fmt a.json", 1)


def test_two_hundred_levels(project):
    deep = node("Node2D", "Last")
    for level in range(199):
        deep = node("Node2D", f"N{level}", deep)
    project.write("a.json", json.dumps({"format": 1, "scenes": {"a": deep}}))
    edit("set a Last position=1,2")
    edit("fmt")
    edit("rename a N5 Five")
    assert "limit is 200" in refused("add a Node --parent Last")


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_layout_made_by_hand_survives(project, encoding, newline):
    def saved(text):
        return text.replace("\n", newline).encode(encoding)

    path = project.write("a.json", saved(BY_HAND))
    edit("rename a L Łyżka")
    edit("set a D position=1,7")
    wanted = BY_HAND.replace('L"', 'Łyżka"').replace("1.0, 2.50", "1, 7")
    assert path.read_bytes() == saved(wanted)
    edit("add a Node --name N")
    assert path.read_bytes() == saved(
        wanted.replace("\t\t}\n", '\t\t},\n\t\t{"type": "Node", "name": "N"}\n')
    )
    edit("remove a N")
    assert path.read_bytes() == saved(wanted)


def test_a_comment_does_not_block_an_edit_unless_it_would_be_lost(project):
    path = project.write("a.json", BY_HAND.replace('"name": "D",', '"name": "D", /* mine */'))
    run("set a D position=3,4")
    assert "/* mine */" in path.read_text()
    assert "would be lost" in refused("remove a D")


@pytest.mark.parametrize("line", ["rename bell Rope Chain", "mv parts a/b", "add c/d.json Node"])
@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_a_write_that_fails_at_any_point_changes_nothing(castle, monkeypatch, line, call):
    real, left = getattr(os, call), [0]

    def failing(*args):
        left[0] -= 1
        if left[0] == -1:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return real(*args)

    monkeypatch.setattr(os, call, failing)
    files = run(f"{line} --dry-run").stdout.count("+++ ")
    for succeeding in range(files + (files > 1)):  # several have a journal too
        left[0] = succeeding
        name = r"([\w/]+\.json|\.raytree-edit)"
        assert re.fullmatch(rf"cannot write {name}: No space left on device\n", refused(line))


def test_commands_at_once_lose_nothing(castle, tmp_path_factory):
    names = set(snapshot())
    jobs = [
        subprocess.Popen(
            [sys.executable, REPO / "cli.py", "add", "terrain", "Node", "--name", f"N{number}"],
            cwd=[".", "art"][number % 2],
            env=os.environ | {"RAYTREE_HOME": str(tmp_path_factory.mktemp("home"))},
        )
        for number in range(4)
    ]
    assert [job.wait() for job in jobs] == [0] * 4
    assert len(raw("terrain.json#terrain")["children"]) == 6
    assert set(snapshot()) == names


def put(workspace, name, value):
    with workspace.edit() as step:
        entry = step.project.find("terrain")
        home = Home(step.project, entry, Spot.root_of(step.project, entry).find("Lever"))
        step.open(home.file)
        home.put(name, value)


def test_a_workspace_edits_in_memory_and_undoes_past_a_save(castle):
    before, workspace = snapshot(), Workspace(castle.root)
    put(workspace, "position", [1, 1])
    with pytest.raises(Refused):
        put(workspace, "position", "nowhere")
    put(workspace, "visible", False)
    lever = workspace.project.packed(workspace.project.find("terrain")).instantiate().get_child(1)
    assert (lever.position, lever.visible, snapshot()) == ((1, 1), False, before)
    workspace.undo()
    workspace.commit()
    assert values("terrain.json#terrain", "Lever") == {"position": [1, 1]}
    assert [workspace.undo(), workspace.undo()] == [True, False]
    workspace.commit()
    assert (snapshot(), check()) == (before, [])


def test_a_workspace_does_not_overwrite_what_was_saved_meanwhile(castle):
    workspace = Workspace(castle.root)
    put(workspace, "visible", False)
    edit("add terrain Node --name Theirs")
    with pytest.raises(RaytreeError, match="something else has saved terrain"):
        workspace.commit()
    assert raw("terrain.json#terrain", "Theirs")
