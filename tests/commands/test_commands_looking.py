"""`list`, `recent`, `types`, `check` and completion."""

import json
import subprocess
import sys
import tracemalloc

import pytest

from framework.core.registry import NODE_TYPES, RESOURCE_TYPES
from tests.conftest import REPO
from tests.scene.support import THING, check, command, node


def references(*args):
    return [row["ref"] for row in json.loads(command(*args, "--json").stdout)]


@pytest.fixture
def rooms(project):
    project.settings()
    project.scenes(hall=node(note="Where it starts."), attic=node(), sets={"house": ["#hall"]})
    project.scenes("more/b.json", attic=node(), resources={"stone": {"type": "TileSet"}})
    return project


def test_list_gives_scenes_and_sets(rooms):
    assert command("list").stdout.splitlines() == [
        "level.json#hall    Where it starts.",
        "level.json#attic",
        "level.json#house   set",
        "more/b.json#attic",
    ]
    assert references("list", "more") == references("list", "more/b.json") == ["more/b.json#attic"]


def test_list_reports_a_file_that_does_not_parse_and_lists_the_rest(rooms):
    rooms.write("cut.json", "{")
    result = command("list", "--json")
    assert (result.exit_code, len(json.loads(result.stdout))) == (1, 4)
    assert result.stderr.startswith("cut.json:1:2: ")
    assert "cut.json:1:2" in command("open", "cellar").stderr


def test_list_holds_only_a_file_or_two_at_a_time(project):
    def peak():
        tracemalloc.start()
        try:
            references("list")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    room = {"type": "Node2D", "children": [{"type": "Node", "name": f"N{i}"} for i in range(1000)]}
    project.scenes("0.json", room=room)
    assert references("list") == ["0.json#room"]
    for_one = peak()
    for number in range(1, 20):
        project.scenes(f"{number}.json", room=room)
    assert peak() < 3 * for_one


def test_recent_is_newest_first_and_works_from_any_folder(rooms, monkeypatch, tmp_path_factory):
    assert references("recent") == []
    for reference in ("hall", "house", "more/b.json", "hall", "no such scene"):
        command("open", reference, "--headless")
    assert references("recent") == ["level.json#hall", "more/b.json#attic", "level.json#house"]
    (rooms.root / "more/b.json").unlink()
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    assert references("recent") == [f"{rooms.root}/level.json#{n}" for n in ("hall", "house")]
    assert command("open", references("recent")[1], "--headless").exit_code == 0


@pytest.mark.parametrize(("typed", "opened"), [("\n", "house"), ("9\nx\n2\n", "Node2D")])
def test_open_offers_the_recent_scenes(rooms, typed, opened):
    for reference in ("hall", "house"):
        command("open", reference, "--headless")
    result = command("open", "--headless", "--dump", input=typed)
    assert " 1  level.json#house\n 2  level.json#hall\n" in result.stderr
    assert next(iter(json.loads(result.stdout)["nodes"])) == f"/root/{opened}"


def test_open_with_nothing_to_offer_or_no_answer_exits_1(rooms):
    result = command("open")
    assert (result.exit_code, "raytree list" in result.stderr) == (1, True)
    command("open", "hall", "--headless")
    assert command("open", input="").exit_code == 1


def test_a_damaged_recent_list_is_named_and_kept(rooms, raytree_home):
    (path := raytree_home / "recent.json").write_text('{"format": 1, "rec')
    result = command("recent")
    assert (result.exit_code, "delete this file" in result.stderr) == (1, True)
    assert command("open", "hall", "--headless").exit_code == 0
    assert path.read_text() == '{"format": 1, "rec'


def test_types_lists_the_built_in_ones_and_those_that_files_name(things):
    things.scenes(a=node(THING, figures={"type": "game.things:Figures"}))
    names = [row["name"] for row in json.loads(command("types", "--json").stdout)]
    assert names == [*NODE_TYPES, *RESOURCE_TYPES, "game.things:Figures", THING]


def test_types_describes_a_script_from_its_comments(things):
    lines = [" ".join(line.split()) for line in command("types", THING).stdout.splitlines()]
    assert lines[:3] == [f"{THING} < Node2D < Node", "", "Has a property of every type."]
    assert {
        "speed: float >= 0 = 1 px/s",
        'mood: calm|very_angry = "calm"',
        "friends: list of NodePath = []",
        "pinged(int, str) a count and a word",
    } <= set(lines)
    assert "level: int (required)" in command("types", "game.things:Needy").stdout


def test_every_default_that_types_shows_is_valid_in_a_file(project):
    def with_defaults(name):
        info = json.loads(command("types", name, "--json").stdout)
        defaults = {p["name"]: p["default"] for p in info["properties"] if "default" in p}
        return {"type": name, "properties": defaults}

    def problems(written):
        resources = {name: written(name) for name in RESOURCE_TYPES}
        project.scenes(resources=resources, **{name: written(name) for name in NODE_TYPES})
        return sorted(problem["message"] for problem in check())

    # Some types need a value that has no default.
    assert problems(with_defaults) == problems(lambda name: {"type": name})


def test_check_takes_files_folders_and_references(project):
    project.settings()
    for name in ("a/one.json", "a/two.json", "b/three.json"):
        project.scenes(name, bad=node("Nod"))
    assert [len(check(*paths)) for paths in ([], ["a"], ["a/one.json", "b", "b/"])] == [3, 2, 2]
    (problem,) = check("a/one.json#bad")
    assert list(problem.items())[:3] == [("file", "a/one.json"), ("line", 5), ("column", 15)]
    result = command("check", "b")
    assert result.stdout == f"b/three.json:5:15: {problem['message']}\n"
    assert result.stderr == "1 problem in 1 file.\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("open h", ["hall", "house"]),
        ("tree a", []),
        ("render more", ["more/b.json#attic"]),
        ("types Pressu", ["PressurePlate"]),
    ],
)
def test_the_shell_completes_names(rooms, typed, offered):
    rooms.write("cut.json", "{")
    call = "import cli; cli.app(prog_name='raytree')"
    words = {
        "_RAYTREE_COMPLETE": "complete_bash",
        "COMP_WORDS": f"raytree {typed}",
        "COMP_CWORD": "2",
    }
    result = subprocess.run(
        [sys.executable, "-c", call],
        env=words | {"PYTHONPATH": REPO},
        capture_output=True,
        text=True,
    )
    assert (result.stdout.split(), result.stderr) == (offered, "")


@pytest.mark.parametrize("call", ["--help", "list", "recent", "check", "open hall --headless"])
def test_light_commands_import_nothing_heavy(rooms, raytree, call):
    result = raytree(*call.split(), PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert (result.returncode, "typer" in imported) == (0, True)
    assert not imported & {"raylib", "pyray", "PIL", "rich", "pydantic"}
