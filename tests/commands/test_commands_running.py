"""`play` and `open`: options, exit statuses, and what a failure looks like."""

import errno
import json
import os

import pytest

from tests.scene.support import command, dumped, node, wire


def scripted(project, body):
    """A scene whose node /root/Level/Inner/Hero has these lines in its class."""
    lines = "".join(f"    {line}\n" for line in body.split("\n"))
    project.write("hero.py", f"from framework import *\nclass Hero(Node2D):\n{lines}")
    project.scenes("inner.json", inner=node("Node", "Inner", node("hero:Hero")))
    project.scenes(level=node("Node", "Level", node("inner.json")))
    project.settings(main="level.json")


def test_bare_raytree_shows_help(raytree):
    result = raytree()
    assert (result.returncode, result.stderr) == (0, "")
    for name in ("play", "open", "list", "recent", "tree", "types", "check", "render"):
        assert f"\n  {name} " in result.stdout


@pytest.mark.parametrize(
    "call",
    [
        "opne",
        "tree",
        "render a",
        "open a --ticks -1",
        "open a --seed x",
        f"play --seed {2**63}",
        "check --fast",
    ]
    + [f"render a --out a.png --region {region}" for region in ("1,2,3", "0,0,0,9", "a,b,c,d")],
)
def test_a_wrong_call_exits_2(project, call):
    result = command(*call.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Error" in result.stderr


@pytest.mark.parametrize(
    ("call", "fragment"),
    [
        ("open hal", 'did you mean "hall"?'),
        ("open twin", "choose from level.json#twin, other.json#twin"),
        ("open levle.json#hall", 'did you mean "level.json"?'),
        ("open level.json#hal", 'did you mean "hall"?'),
        ("open level.json", "name one: level.json#hall"),
        ("open project.json", 'no "main"'),
        ("open rooms.json", "is a folder"),
        ("open hall --headless --start-at Hal", 'did you mean "Hall"?'),
        ("open hall --headless --input gone.json", 'there is no file "gone.json"'),
        ("open hall --headless --input rum.json", 'did you mean "run.json"?'),
        ("open hall --headless --record level.json", "it is a scene file"),
        ("open hall --headless --screenshot project.json", "it is the project file"),
        ("render hall --out other.json", "it is a scene file"),
        ("open hall --headless --input run.json", "run.json:6:"),
        ("open hall --headless --record level.json/a.json", "cannot write"),
        ("open hall --headless --screenshot .", "cannot write"),
        ("play --headless", 'no "main"'),
        ("tree hal", 'did you mean "hall"?'),
        ("types Dor", 'did you mean "Door"?'),
        ("list nowhere", 'no file "nowhere"'),
        ("list levle.json", 'did you mean "level.json"?'),
        ("check levle.json", 'did you mean "level.json"?'),
        ("check nowhere", "no file or folder"),
        ("render hal --out a.png", 'did you mean "hall"?'),
    ],
)
def test_a_users_mistake_exits_1_with_a_sentence(project, call, fragment):
    project.settings()
    project.scenes(hall=node("Node2D", "Hall"), twin=node())
    project.scenes("other.json", twin=node())
    (project.root / "rooms.json").mkdir()
    project.write("run.json", '{\n"format": 1,\n"events": [\n\n\n[0, "jmup", 1]]}')
    result = command(*call.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert fragment in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_without_a_display_play_says_so_in_a_sentence(project, raytree):
    project.settings(main=project.scenes(a=node()))
    result = raytree("play")
    assert (result.returncode, result.stdout) == (1, "")
    (sentence,) = result.stderr.splitlines()
    assert "display" in sentence
    assert "--headless" in sentence


def test_headless_ends_at_ticks_or_else_with_the_input(project):
    project.scenes(a=node())
    project.write("run.json", {"format": 1, "events": [[70, "jump", 1]]})

    def last_tick(*options):
        return json.loads(command("open", "a", "--headless", "--dump", *options).stdout)["tick"]

    assert last_tick("--input", "run.json") == 71
    assert last_tick("--input", "run.json", "--ticks", 5) == 5
    assert (last_tick("--ticks", 130), last_tick()) == (130, 0)


def test_the_seed_decides_the_luck(project):
    scripted(project, "def ready(self): self.x = self.get_tree().random.random()")
    runs = [dumped("play", *seed) for seed in ((), ("--seed", 0), ("--seed", 1))]
    assert runs[0] == runs[1] != runs[2]


def test_a_script_can_quit_with_a_status(project):
    scripted(project, "def update(self, dt): self.get_tree().quit(3)")
    result = command("play", "--headless", "--ticks", 500, "--dump")
    assert (result.exit_code, json.loads(result.stdout)["tick"]) == (3, 1)


@pytest.mark.parametrize(
    "call", ["play --headless --dump", "check --json", "types hero:Hero --json", "types --json"]
)
def test_what_scripts_print_stays_out_of_results(project, call):
    scripted(project, "print('noise')\ndef ready(self): print('noise')\nexit = ready")
    result = command(*call.split())
    assert json.loads(result.stdout) is not None
    assert "noise" in result.stderr


@pytest.mark.parametrize(
    ("body", "last_line"),
    [
        ("def enter(self): 1 / 0", "ZeroDivisionError"),
        ("def ready(self): self.get_node('Gone')", 'has no child "Gone"'),
        ("def update(self, dt): self.position.x = 1", "node.x"),
        ("def physics_update(self, dt): self.physics_update(dt)", "RecursionError"),
        ("def exit(self): 1 / 0", "ZeroDivisionError"),
        ("def ready(self): self.call_deferred(lambda: self.x / 0)", "ZeroDivisionError"),
        ("def update(self): pass", "takes 1 positional argument but 2 were given"),
        ("def ready(self, dt): pass", "missing 1 required positional argument: 'dt'"),
        ("def ready(self): self.call_deferred(self.ready, 1)", "but 2 were given"),
        (
            "def late(self, body): pass\ndef ready(self):\n"
            "    self.add_child(timer := Timer(wait_time=0.01, autostart=True))\n"
            "    timer.timeout.connect(self.late)",
            "missing 1 required positional argument: 'body'",
        ),
    ],
)
def test_a_scripts_exception_names_the_node_the_file_and_only_its_own_frames(
    project, body, last_line
):
    scripted(project, body)
    result = command("play", "--headless", "--ticks", 3)
    lines = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (1, "")
    assert lines[0] == "Error in /root/Level/Inner/Hero (Hero), from inner.json#inner:"
    frames = [line for line in lines if line.startswith("  File ")]
    assert frames
    assert all('hero.py", line 3' in frame for frame in frames)
    assert last_line in lines[-1]


def test_a_connection_that_a_built_in_method_refuses_is_pointed_at(project):
    wires = [wire(".", "timeout", ".", "get_child", args=[7])]
    project.scenes(a=node("Timer", wait_time=0.01, autostart=True, connections=wires))
    result = command("open", "a", "--headless", "--ticks", 3)
    assert result.exit_code == 1
    assert "level.json:11:9: this connection failed: IndexError" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_run_that_fails_is_recorded_up_to_the_failure(project):
    scripted(project, "def update(self, dt): assert self.get_tree().tick < 7")
    assert command("play", "--headless", "--ticks", 50, "--record", "crash.json").exit_code == 1
    assert "AssertionError" in command("play", "--headless", "--input", "crash.json").stderr


@pytest.fixture
def fill_the_disk(monkeypatch):
    def no_space(descriptor):
        os.ftruncate(descriptor, 5)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return lambda: monkeypatch.setattr(os, "fsync", no_space)


def test_a_full_disk_leaves_the_old_recording(project, fill_the_disk):
    project.settings(main=project.scenes(a=node()))
    old = project.write("out/run.json", "the old one")
    fill_the_disk()
    result = command("play", "--headless", "--record", old)
    assert result.exit_code == 1
    assert result.stderr == "cannot write out/run.json: No space left on device\n"
    assert [path.read_text() for path in old.parent.iterdir()] == ["the old one"]


def test_a_full_disk_leaves_the_old_recent_list_and_the_scene_opens(project, fill_the_disk):
    project.scenes(a=node(), b=node())
    command("open", "a", "--headless")
    fill_the_disk()
    result = command("open", "b", "--headless")
    assert result.exit_code == 0
    assert "recent.json: No space left on device" in result.stderr
    assert command("recent").stdout == "level.json#a\n"


@pytest.mark.parametrize(
    "call",
    ["list", "tree level.json", "check", "recent", "open", "open x", "types", "types hero:Hero"]
    + [
        f"open level.json --headless {option}" for option in ("--dump", "--ticks 1", "--start-at x")
    ],
)
def test_names_from_files_stay_text_in_the_terminal(project, call):
    name = "a\x1b[2J\x07\x9b\u202e\r\nforged"
    script = f"from framework import Node\nclass Hero(Node):\n    {name.partition(chr(13))[0]!r}\n"
    project.write("hero.py", script + "    def update(self, dt): 1 / 0\n")
    project.scenes(**{name: node("hero:Hero", name, groups=[name], note=name)})
    project.scenes("bad\x1b.json", bad=node(name))
    command("open", "level.json", "--headless")
    result = command(*call.split())
    lines = (result.stdout + result.stderr).split("\n")
    assert all(line.isprintable() and not line.startswith("forged") for line in lines)
    assert any(lines)


def test_a_console_without_a_names_letters_still_gets_the_tree(project, raytree):
    project.scenes(a=node("Node", "扉", node()))
    result = raytree("tree", "a", PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stdout.split()[0]) == (0, "\\u6249")
