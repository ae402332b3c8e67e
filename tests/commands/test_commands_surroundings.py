"""Commands in awkward places: closed and full streams, wrong outputs and other folders."""

import json
import os
import subprocess
import sys

import pytest

from tests.conftest import REPO
from tests.scene.support import check, command, dumped, messages, node

posix = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs sh and /dev/full")


def shell(line, **environment):
    """Runs a line of sh, in which `raytree` is the command."""
    call = "import cli; cli.app(prog_name='raytree')"
    return subprocess.run(
        ["sh", "-c", f'raytree() {{ "{sys.executable}" -c "{call}" "$@"; }}; {line}'],
        env={"PYTHONPATH": REPO, "PATH": os.defpath, "RAYTREE_HOME": os.environ["RAYTREE_HOME"]}
        | environment,
        capture_output=True,
        text=True,
    )


@posix
@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("raytree list >/dev/full", 1, "raytree: No space left on device\n"),
        ("raytree open a --headless --dump >/dev/full", 1, "raytree: No space left on device\n"),
        ("raytree check 2>&-", 0, ""),
        ("raytree list >&-", 0, ""),
        ("raytree open a --headless; raytree open <&- 2>&-", 1, ""),
        (
            "mkdir b; cd b; rmdir ../b; raytree list",
            1,
            "the working folder has been removed; change to another\n",
        ),
    ],
)
def test_streams_and_folders_that_are_not_there(project, raytree_home, line, status, said):
    project.scenes(a=node())
    result = shell(line)
    assert (result.returncode, result.stderr, result.stdout) == (status, said, "")


@posix
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("big", r"big\ hall\;"),
        (r"my\ l", r"my\ levels/a.json#big\ hall\;"),
        (r"./my\ levels/a.json#", r"./my\ levels/a.json#big\ hall\;"),
    ],
)
def test_bash_gets_completions_that_are_one_word(project, raytree_home, typed, offered):
    project.scenes("my levels/a.json", **{"big hall;": node()})
    words = {"COMP_WORDS": f"raytree\nopen\n{typed}", "COMP_CWORD": "2"}
    assert shell("raytree", _RAYTREE_COMPLETE="complete_bash", **words).stdout == offered + "\n"


def test_a_recording_replaces_a_recording_but_never_a_source_file(project):
    project.scenes(a=node())
    sources = [project.write("cut.json", '{"scenes": {'), project.write("game/a.py", "x = 1")]
    for path in (project.root / "level.json", *sources):
        before = path.read_bytes()
        result = command("open", "level.json", "--headless", "--record", path)
        assert (result.exit_code, path.read_bytes()) == (1, before)
    for ticks in (1, 2):
        command("open", "level.json", "--headless", "--ticks", ticks, "--record", "run.json")
        assert json.loads((project.root / "run.json").read_text())["ticks"] == ticks


@pytest.mark.parametrize("reference", ["tower", "tower/", "tower/project.json"])
def test_a_projects_folder_stands_for_its_main_scene(project, reference):
    project.write("tower/project.json", {"format": 1, "main": "a.json"})
    project.scenes("tower/a.json", hall=node("Node2D", "Hall"))
    assert list(dumped("open", reference)) == ["/root/Hall"]


def test_check_goes_on_past_a_path_that_is_not_there(project):
    project.scenes(a=node("Nod"))
    assert [each["file"] for each in check("gone.json", "level.json")] == [
        "gone.json",
        "level.json",
    ]


def test_check_reads_a_named_input_file_with_the_projects_actions(project):
    project.settings(input={"whistle": ["key:q"]})
    project.write("run.json", {"format": 1, "events": [[0, "whistle", 1], [1, "jmup", 1]]})
    assert messages() == []
    assert messages("run.json") == ['events: there is no action "jmup"; did you mean "jump"?']


def test_list_keeps_a_long_note_to_a_short_line(project):
    project.scenes(a=node(note="First.\nSecond."), b=node(note="x" * 500))
    first, second = command("list").stdout.splitlines()
    assert (first, len(second) < 120) == ("level.json#a  First.", True)
