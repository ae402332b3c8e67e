"""Which files an export takes, and what it refuses. Nothing is built here."""

import json
import tarfile
import zipfile

import pytest
from typer.testing import CliRunner

from cli import app
from framework import RaytreeError
from framework.scene.paths import LIBRARY
from framework.tools.exporting.command import _try_out
from framework.tools.exporting.libraries import libraries_for
from framework.tools.exporting.mentions import Import
from framework.tools.exporting.placing import Destination, file_name, write_manifest

PICTURE = next((LIBRARY / "art").rglob("*.png")).read_bytes()
HERO = "from framework import Node\n\nclass Hero(Node):\n    pass\n"


def export(*options):
    return CliRunner().invoke(app, ["export", "--out", "dist", "--dry-run", *options])


def shipped(*options):
    result = export(*options)
    assert result.exit_code == 0, result.stderr
    return set(result.stdout.splitlines()) - {"project.json", "level.json", "game/hero.py"}


def refusal(*options):
    result = export(*options)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Traceback" not in result.stderr
    return result.stderr


@pytest.fixture
def game(project):
    project.settings(main=project.scenes(a={"type": "game.hero:Hero"}))
    project.write("game/hero.py", HERO)
    return project


def with_code(game, line):
    game.write("game/hero.py", f"{HERO}\ndef later(n):\n    {line}\n")


def test_scenes_assets_and_licences_go_and_nothing_private_does(game):
    wanted = {
        "art/a.PNG",
        "sounds/b.ogg",
        "LICENSE",
        "art/OFL.txt",
        game.scenes("b.json", b={"type": "Node"}),
    }
    private = [".env", ".git/a.png", "art/.draft.png", "env/pyvenv.cfg", "env/a.png", "notes.txt"]
    private += ["tests/a.png", "docs/a.png", "tools/make.py", "secrets.json", "game/test_hero.py"]
    private += ["old/Test/_internal/raytree-export.json", "old/Test/_internal/a.png", "todo.json"]
    private += ["other/project.json", "other/a.png", "LICENSE.key"]
    for name in {*wanted, *private} - {"b.json"}:
        game.write(name, "{}")
    assert shipped() == wanted
    assert "notes.txt" in export().stderr


@pytest.mark.parametrize(
    "line",
    [
        'open("data/words1.txt")',
        'open(f"data/words{n}.txt")',
        'open("data/words%d.txt" % n)',
        'open("data/{}.txt".format(n))',
        'open("data/words" + n)',
        'open(n + ".txt")',
        'n / "data" / n',
        'n / "words1.txt"',
        'n.glob("*.txt")',
        'open("../data/words1.txt")',
        'open("./data/" + n)',
        'open("data\\\\words1.txt")',
    ],
)
def test_a_file_that_only_a_script_names_goes(game, line):
    with_code(game, line)
    for name in ("data/words1.txt", "data/.hidden.txt", "data/signing.pem", "plans.md"):
        game.write(name, "x")
    assert shipped() == {"data/words1.txt"}


@pytest.mark.parametrize(
    "text", ['f"{n}s"', '"[a-z]*"', 'f"{n}/{n}"', '"."', '"tests"', 'f"{n}/{n}.csv"']
)
def test_text_that_is_no_path_brings_nothing(game, text):
    with_code(game, f"print({text})")
    for name in ("notes/diary.txt", "plans", "tests/data/a.csv"):
        game.write(name, "x")
    assert shipped() == set()


def test_scenes_go_whatever_their_file_is_called(game):
    with_code(game, 'print("axe")')
    wanted = {
        game.scenes("secrets.json", b={"type": "Node"}),
        game.scenes("tools/a.json", axe={"type": "Node"}),
    }
    game.scenes("tools/b.json", ruler={"type": "Node"})
    assert shipped() == wanted


def test_names_are_followed_through_data(game):
    with_code(game, 'open("index.json")')
    game.write("index.json", {"lists": ["list.csv"], "boss": "bosses.ogre:Ogre"})
    game.write("list.csv", "1,cave.dat")
    for name in ("maps/cave.dat", "maps/other.dat", "bosses/ogre.py"):
        game.write(name, "")
    assert shipped() == {"index.json", "list.csv", "maps/cave.dat", "bosses/ogre.py"}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("from . import helper", {"game/helper.py", "tools/axe.py"}),
        ("import tools.axe", {"tools/axe.py"}),
        ('__import__("spare")', {"spare.py"}),
        ("__import__(n)", {"spare.py", "game/helper.py", "tools/axe.py"}),
    ],
)
def test_what_scripts_import_goes(game, line, expected):
    with_code(game, line)
    game.write("game/helper.py", "from tools.axe import *")
    for name in ("tools/axe.py", "tools/make.py", "spare.py", "tests/test_a.py"):
        game.write(name, "")
    assert shipped() == expected


def test_files_outside_the_root_go_with_their_licence(project, monkeypatch):
    sprite = {"type": "Sprite2D", "properties": {"texture": "../common/.art/a.png"}}
    project.scenes("game/level.json", a=sprite)
    project.write("game/project.json", {"format": 1, "main": "level.json"})
    for name in ("common/.art/a.png", "common/.art/LICENSE", "common/.art/b.png", "diary.txt"):
        project.write(name, PICTURE)
    monkeypatch.chdir("game")
    assert shipped() == {"../common/.art/a.png", "../common/.art/LICENSE"}


def test_linked_folders_are_followed_once(game, tmp_path_factory):
    (elsewhere := tmp_path_factory.mktemp("art")).joinpath("a.png").write_bytes(PICTURE)
    (game.root / "art").symlink_to(elsewhere)
    (elsewhere / "back").symlink_to(game.root / "game")
    (game.root / "game/art").symlink_to(elsewhere)
    assert {"art/a.png"} <= shipped() <= {"art/a.png", "game/art/a.png"}


def test_a_private_file_goes_only_when_asked_for(game):
    with_code(game, 'open(".env")')
    game.write(".env", "TOKEN=1")
    assert shipped() == set()
    assert "looks private" in export().stderr
    assert shipped("--include", ".env") == {".env"}


def test_include_and_exclude(game):
    for name in ("docs/manual.pdf", "maps/a.dat", "art/a.png", "art/draft/b.png"):
        game.write(name, "")
    options = "--include docs --include *.dat --include wave --exclude art/draft"
    assert shipped(*options.split()) == {"docs/manual.pdf", "maps/a.dat", "art/a.png"}
    assert shipped("--include", "a.dat", "--exclude", "*.png") == {"maps/a.dat"}
    assert "matches nothing" in refusal("--include", "*.xyz")
    assert "neither in the project nor installed" in refusal("--include", "no_such_module")
    assert 'no module "game.hero"' in refusal("--exclude", "game")


def test_what_would_be_broken_is_refused(game):
    with_code(game, "import not_installed")
    assert 'game/hero.py:7: "not_installed" is neither' in refusal()
    with_code(game, "from framework.tools import starter")
    assert "one of the tools" in refusal()
    with_code(game, "if n: import not_installed")
    assert shipped() == set()
    picture = str(game.write("a.png", PICTURE))
    game.scenes(a={"type": "Sprite2D", "properties": {"texture": picture}})
    assert "absolute paths" in refusal()
    game.scenes(a={"type": "Nod"})
    assert "`check` has to pass" in refusal()
    game.scenes(a={"type": "Node"})
    game.settings()
    assert 'no "main"' in refusal()
    (game.root / "project.json").unlink()
    assert "no project.json" in refusal()
    assert not (game.root / "dist").exists()


def test_a_library_comes_whole_with_what_it_requires(tmp_path):
    plain = libraries_for([])
    assert "rich" in plain.excluded
    assert not [name for name in plain.imported if name.startswith("framework.tools")]
    libraries = libraries_for([(tmp_path, Import("rich.text.Text", 1, True))])
    assert {"rich", "pygments"} <= set(libraries.whole) - set(libraries.excluded)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Zażółć 水門", "Zażółć 水門"),
        ('../A/B: "C"?\n', "A B C"),
        ("--help", "help"),
        ("...", "game"),
        ("CON", "game-CON"),
        ("_internal", "game-_internal"),
        ("水" * 200, "水" * 40),
    ],
)
def test_any_name_makes_a_file_name(name, expected):
    assert file_name(name) == expected


def deliver(project, destination, *names):
    for name in names:
        project.write(f"built/{name}", name)
    write_manifest(project.root / "built", {})
    destination.receive(project.root / "built")


@pytest.mark.parametrize("system", ["linux", "win32"])
def test_exporting_again_replaces_only_the_earlier_export(project, monkeypatch, system):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", system)
        destination = Destination(project.root / "out", "Game")
    deliver(project, destination, "Game", "_internal/old/a")
    mine = [project.write(name, "mine") for name in ("out/notes.txt", "out/Game/notes.txt")]
    deliver(project, destination, "Game", "_internal/b")
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    assert not (destination.folder / "_internal/old").exists()
    is_zip = system == "win32"
    with (zipfile.ZipFile if is_zip else tarfile.open)(destination.archive) as archive:
        names = archive.namelist() if is_zip else archive.getnames()
    assert "Game/_internal/b" in names
    assert "Game/notes.txt" not in names
    with pytest.raises(RaytreeError, match="did not make it"):
        deliver(project, destination, "Game", "notes.txt")
    project.write("out/Game/_internal/b", "edited")
    with pytest.raises(RaytreeError, match="has been changed"):
        destination.check()


def test_a_manifest_cannot_have_other_files_removed(project):
    victim = project.write("victim", "")
    project.write("Game/_internal/raytree-export.json", json.dumps({"files": {"../victim": 0}}))
    deliver(project, Destination(project.root, "Game"), "_internal/a")
    assert victim.exists()


@pytest.mark.parametrize("taken", ["dist", "dist/Test", "dist/Test/notes.txt", "archive"])
def test_someones_files_are_not_replaced(game, taken):
    archive = Destination(game.root / "dist", "Test").archive
    path = game.write(archive if taken == "archive" else taken, "mine")
    assert "dist" in refusal()
    assert path.read_text() == "mine"


def test_a_built_game_that_dies_without_a_word_is_refused(tmp_path):
    (executable := tmp_path / "game").write_text("#!/bin/sh\nkill -TERM $$\n")
    executable.chmod(0o755)
    with pytest.raises(RaytreeError, match="fails on its first tick"):
        _try_out(executable, tmp_path / "home")
