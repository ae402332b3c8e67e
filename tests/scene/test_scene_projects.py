"""project.json, autoloads, scans, and which scripts a file may import."""

import json
import sys

import pytest

from framework import Node, SceneError, SceneTree, load_resource, load_scene
from framework.scene.paths import Folders
from framework.scene.project import Project
from tests.scene.support import (
    THING,
    assert_reported,
    check,
    command,
    dumped,
    messages,
    node,
    wire,
    write_marked,
)

HERO = "from framework import Node\nclass Hero(Node):\n    origin: str = {!r}\n"


def test_settings_reach_the_tree(project, play):
    project.settings(viewport=[320, 180], tick_rate=30, input={"shout": ["key:q"]})
    game = play(project.scenes(a=node()))
    game.hold("shout")
    assert (game.tree.tick_rate, game.tree.root.get_visible_rect().size) == (30, (320, 180))
    assert game.tree.input.is_action_pressed("shout")


def test_autoloads_come_first_in_order_and_outlive_scenes(things, play):
    things.scenes("ui.json", hud=node("Node", "Ignored", node(THING, "Bar", friend="/root/Score")))
    things.settings(autoload={"Score": THING, "Hud": "ui.json#hud", "Clock": "Timer"})
    wires = [wire(".", "pinged", "/root/Score", "one"), wire("../Hud/Bar", "pinged", ".", "none")]
    things.scenes(a=node(THING, "A", friend="/root/Hud/Bar", connections=wires))
    assert check() == []
    game = play("a")
    assert [child.name for child in game.tree.root.get_children()] == ["Score", "Hud", "Clock", "A"]
    game.node("A").pinged.emit(1, "")
    game.node("Bar").pinged.emit(1, "")
    assert game.node("A").heard == ["none"]
    game.tree.reload_current_scene()
    game.step()
    assert game.node("/root/Score").heard == ["one 1"]
    assert "/root/Hud/Bar" in dumped("open", "a")


def test_an_autoload_connects_to_those_before_it(things, play):
    wires = [wire("/root/Score", "pinged", ".", "one")]
    things.scenes(hud=node(THING, connections=wires), a=node())
    things.settings(autoload={"Hud": "level.json#hud", "Score": THING})
    assert messages() == ['list the autoload "Score" before "Hud", which connects to it']
    things.settings(autoload={"Score": THING, "Hud": "level.json#hud"})
    game = play("a")
    game.node("Score").pinged.emit(3, "")
    assert game.node("Hud").heard == ["one 3"]


def test_scripts_load_from_their_own_project_wherever_the_command_runs(project):
    project.write("far/project.json", {"format": 1})
    project.scenes("far/shot.json", shot=node("Timer"))
    project.write(
        "far/hero.py", "import framework\nframework.load_scene('shot.json')\n" + HERO.format("")
    )
    project.scenes("far/a.json", a=node("hero:Hero"))
    for args in (["check"], ["tree"], ["open", "--headless"]):
        (project.root / "far/hero.py").touch()
        assert command(*args, "far/a.json").exit_code == 0


def test_paths_into_autoloads_are_checked(things):
    things.settings(autoload={"Score": THING})
    things.scenes(a=node(THING, friend="/root/Scor", friends=["/root/Score/Bar"]))
    first, second = messages()
    assert 'did you mean "Score"?' in first
    assert '"Score" has no child "Bar"' in second


def test_a_scene_cannot_take_an_autoloads_name(things, play):
    things.settings(main="level.json#a", autoload={"Score": THING})
    things.scenes(a=node(THING, "Score", node("Node", "Own"), friend="/root/Score/Own"))
    assert '"Score" has no child "Own"' in messages()[0]


@pytest.mark.parametrize(
    ("members", "fragment"),
    [
        ('»"viewprot": [1, 1]', 'did you mean "viewport"?'),
        ('"viewport": »[0, 10]', "a width and a height"),
        ('"tick_rate": »0', "1 or more"),
        ('"main": »"level.json#b"', 'level.json has no scene "b"'),
        ('"main": »"a"', 'write "level.json#a"'),
        ('"main": »"levl.json"', 'did you mean "level.json"?'),
        ('"autoload": {"A": »"game.things:Thin"}', 'did you mean "Thing"?'),
        ('"autoload": {"A": »"game.things:Needy"}', "needs a value for level"),
        ('"autoload": {"A": »"level.json#z"}', 'no scene "z"'),
        ('"autoload": {"A/B": »"Node"}', "cannot be a name"),
        ('"input": {"jump": [»"key:spcae"]}', 'did you mean "key:space"?'),
        ('"input": {"jump": »"key:space"}', 'write ["key:space"]'),
        ('"input": {»"jump@x": []}', '"jump@1"'),
    ],
)
def test_a_mistake_in_the_project_file(things, members, fragment):
    things.scenes(a=node())
    places = write_marked(things, "project.json", f'{{"format": 1, "name": "T", {members}}}')
    assert_reported(places, fragment)
    result = command("play", "--headless")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("project.json:1:")


def test_a_broken_autoload_makes_no_noise_in_the_scenes_that_use_it(things):
    things.settings(autoload={"Score": "game.things:Thin", "Hud": 5})
    things.scenes(a=node(THING, friends=["/root/Score/Bar", "/root/Hud"]))
    assert [problem["file"] for problem in check()] == ["project.json"] * 2


def test_commands_find_the_project_by_looking_upward(things, monkeypatch):
    things.settings(main="rooms/a.json")
    things.scenes("rooms/a.json", a=node(THING, "A"))
    monkeypatch.chdir("art")
    assert list(dumped("play")) == list(dumped("open", "a")) == ["/root/A"]
    assert list(dumped("open", "../rooms/a.json")) == list(dumped("open", "rooms/a.json"))
    assert command("list").stdout == "../rooms/a.json#a\n"


def test_without_a_project_file_the_root_is_the_scene_files_folder(project):
    project.write("far/hero.py", HERO.format("far"))
    project.scenes("far/a.json", a=node("hero:Hero"))
    assert dumped("open", "far/a.json")["/root/Hero"]["origin"] == "far"
    assert dumped("open", "a")["/root/Hero"]["origin"] == "far"
    assert check() == []


def test_a_scan_reads_scene_files_and_skips_what_is_not_the_projects(project):
    project.settings()
    for folder in (".git", "env/lib", "other/deep", "node_modules/x"):
        project.write(f"{folder}/bad.json", "{")
    project.write("env/pyvenv.cfg", "")
    project.write("other/project.json", "{")
    project.write("data/table.json", {"rows": [1]})
    project.write("data/list.json", [1])
    project.write("data/run.json", {"format": 1, "events": []})
    project.scenes("rooms/A.JSON", a=node())
    assert command("check").stderr == "No problems in 2 files.\n"
    project.write("rooms/cut.json", '{"format": 1, "scenes": {')
    assert [problem["file"] for problem in check()] == ["rooms/cut.json"]


@pytest.mark.parametrize("package", [True, False])
def test_a_projects_game_folder_is_its_own(project, raytree, package):
    project.settings(main="level.json")
    if package:
        project.write("game/__init__.py", "")
    project.write("game/names.py", "ORIGIN = 'theirs'")
    project.write(
        "game/hero.py",
        """
        import game
        from framework import Node
        from game.names import ORIGIN
        from . import names
        class Hero(Node):
            origin: str = f"{ORIGIN} {names.ORIGIN} {list(game.__path__)}"
        """,
    )
    project.scenes(a=node("game.hero:Hero"))
    hero = json.loads(raytree("play", "--headless", "--dump").stdout)["nodes"]["/root/Hero"]
    assert hero["origin"] == f"theirs theirs {[str(project.root / 'game')]}"


def test_the_shipped_game_folder_is_out_of_reach(project):
    project.scenes(a=node("game:Anything"))
    assert 'the project has no module "game"' in messages()[0]


def test_two_projects_keep_their_scripts_apart(project):
    for name in ("one", "two"):
        project.write(f"{name}/project.json", {"format": 1})
        project.write(f"{name}/game/hero.py", HERO.format(name))
        project.scenes(f"{name}/a.json", a=node("game.hero:Hero"))
    scenes = [load_scene(project.root / name / "a.json") for name in ("one", "two", "one")]
    assert [scene.instantiate().origin for scene in scenes] == ["one", "two", "one"]
    assert check("one", "two") == []


@pytest.mark.parametrize(
    "kind",
    [
        "outsider:Hero",
        "..outsider:Hero",
        "../outsider:Hero",
        "this:x",
        "link:Hero",
        "up.outsider:X",
    ],
)
def test_nothing_outside_the_project_is_imported(project, monkeypatch, kind):
    project.write("outsider.py", "open('imported', 'w').close()\n" + HERO.format(""))
    project.write("inner/project.json", {"format": 1})
    (project.root / "inner/link.py").symlink_to(project.root / "outsider.py")
    (project.root / "inner/up").symlink_to(project.root)
    monkeypatch.syspath_prepend(project.root)
    project.scenes("inner/a.json", a=node(kind))
    assert len(check("inner")) == 1
    assert not (project.root / "imported").exists()
    assert not {"outsider", "this"} & sys.modules.keys()


def test_a_script_cannot_take_the_name_of_a_standard_module(project):
    project.write("random.py", HERO.format(""))
    project.scenes(a=node("random:Hero"))
    assert "rename the script" in messages()[0]


@pytest.mark.parametrize(
    ("source", "fragment"),
    [
        ("def broken(:\n", "hero.py:1: SyntaxError"),
        ("pass\nimport no_such_module\n", "hero.py:2: ModuleNotFoundError"),
        ("raise SystemExit(3)\n", "hero.py:1: SystemExit"),
        (HERO.format("") + "    def __init__(self): 1 / 0\n", "hero.py:4: ZeroDivisionError"),
        (HERO.format("") + "    def problems(self): 1 / 0\n", "hero.py:4: ZeroDivisionError"),
        (HERO.format("") + "    def problems(self): yield 'origin is dull'\n", "origin is dull"),
    ],
)
def test_a_faulty_script_is_a_located_problem(project, source, fragment):
    project.write("hero.py", source)
    project.scenes(a=node("hero:Hero"))
    (message,) = messages()
    assert fragment in message
    with pytest.raises(SceneError):
        load_scene("a")


def test_a_script_that_fails_to_import_is_run_once(project):
    project.write("hero.py", "print('running')\n1 / 0\n")
    project.scenes(a=node("Node", None, *[node("hero:Hero", f"H{n}") for n in range(3)]))
    assert command("check").stderr.count("running") == 1
    project.write("hero.py", HERO.format(""))
    assert check() == []


def test_edits_are_seen_by_the_next_load(project):
    project.scenes(a=node("hero:Hero"))
    for origin in ("one", "two"):
        project.write("hero.py", HERO.format(origin))
        assert load_scene("a").instantiate().origin == origin


def test_a_new_file_is_seen_by_the_next_check(project):
    project.scenes(a=node("b.json"))
    assert len(check()) == 1
    project.scenes("b.json", b=node())
    assert check() == []


def test_a_script_is_imported_once_even_if_a_tool_drops_it_from_sys_modules(project):
    project.settings()
    project.write("figures.py", "from framework import Resource\nclass Figures(Resource): ...")
    project.write(
        "user.py",
        """
        from figures import Figures
        from framework import Node
        class User(Node):
            figures: Figures
        """,
    )
    user = {"type": "user:User", "properties": {"figures": "#shared"}}
    project.scenes(resources={"shared": {"type": "figures:Figures"}}, s=user)
    shared = load_resource("level.json#shared")
    del sys.modules["figures"]
    assert load_scene("level.json#s").instantiate().figures is shared


def test_a_projects_game_package_wins_over_one_that_an_import_hook_finds(project):
    """pytest's own hook finds raytree's `game` in an editable install."""
    project.settings()
    project.write("game/__init__.py", "")
    project.write("game/stage.py", "from framework import Node\nclass Mine(Node): ...")
    node = load_scene(project.scenes(s={"type": "game.stage:Mine"})).instantiate()
    assert type(node).__name__ == "Mine"


def test_a_tree_without_a_game_looks_for_changed_files_once_a_tick(project, monkeypatch):
    names, looks = [], []
    is_stale = Project.is_stale
    monkeypatch.setattr(Project, "is_stale", lambda self: looks.append(self) or is_stale(self))

    class Loader(Node):
        def update(self, dt):
            names.extend(load_scene("a").instantiate().name for _ in range(5))

    tree = SceneTree()
    tree.root.add_child(Loader())
    for name in ("Old", "Newer"):
        project.scenes(a=node("Node", name))
        tree.step()
    assert names == ["Old"] * 5 + ["Newer"] * 5
    assert len(looks) == 1
    project.scenes(a=node("Node", "Between ticks"))
    assert load_scene("a").instantiate().name == "Between ticks"


def test_a_lone_file_is_found_without_listing_the_folders_above_it(tmp_path_factory, monkeypatch):
    folder, listed = tmp_path_factory.mktemp("lone"), []
    (folder / "a.json").write_text(json.dumps({"format": 1, "scenes": {"a": node("Node", "A")}}))
    names_in = Folders.names_in
    monkeypatch.setattr(Folders, "names_in", lambda self, f: listed.append(f) or names_in(self, f))
    assert load_scene(folder / "a.json").instantiate().name == "A"
    assert listed == [folder]
