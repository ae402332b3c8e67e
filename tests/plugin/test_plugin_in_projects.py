"""The plugin as users meet it: a real pytest run on their own project."""

import json
import sys

import pytest

COIN = """
from framework import Node2D, Signal

class Coin(Node2D):
    flipped = Signal(int)

    def update(self, dt):
        self.x += self.input.get_axis("move_left", "move_right")
        if self.input.is_action_just_pressed("jump"):
            self.flipped.emit(self.get_tree().tick)
"""
CONFTEST = """
import pytest
from game.coin import Coin

@pytest.fixture
def coin_class():
    return Coin
"""
TESTS = """
import os, pathlib
from game.coin import Coin

homes = []

def test_one_class(play, coin_class):
    assert type(play("level.json#main").node("Coin")) is Coin is coin_class

def test_playing(play):
    game = play("level.json", seed=3)
    game.hold("move_right", ticks=5)
    game.press("move_left", player=1)
    game.step(2)
    game.release("move_left", player=1)
    game.replay("jump.json")
    assert game.node("Coin").x == 3
    assert [each.args for each in game.emitted("flipped", "Coin")] == [(9,)]

def check_home():
    home = pathlib.Path(os.environ["RAYTREE_HOME"])
    assert home.name.startswith("raytree-home") and not list(home.iterdir())
    (home / "save").touch()

def test_home(monkeypatch):
    monkeypatch.undo()
    check_home()

def test_home_again():
    check_home()

def test_rewritten():
    assert Coin(x=1.0).x + 1 == 3
"""


@pytest.fixture
def theirs(pytester, project):
    scene = {"type": "Node", "children": [{"type": "game.coin:Coin"}]}
    project.root = pytester.mkdir("their game")
    project.settings()
    project.scenes(main=scene)
    project.write("game/coin.py", COIN)
    project.write("tests/conftest.py", CONFTEST)
    project.write("tests/test_coin.py", TESTS)
    project.write("tests/jump.json", {"format": 1, "events": [[2, "jump", 1]]})
    return project


@pytest.mark.parametrize(
    ("folder", "args", "packages"),
    [
        (".", [], []),
        (".", ["-p", "no:cacheprovider"], ["game", "tests"]),
        ("tests", [], ["game"]),
        ("game", ["../tests", "--import-mode=importlib"], []),
        ("..", ["their game/tests/test_coin.py"], []),
        ("..", [], ["tests"]),
        ("..", ["-o", "testpaths='their game/tests'"], []),
    ],
)
def test_a_users_suite_runs_from_anywhere(pytester, theirs, monkeypatch, folder, args, packages):
    for package in packages:
        theirs.write(f"{package}/__init__.py", "")
    monkeypatch.chdir(theirs.root / folder)
    result = run_pytest(pytester, *args)
    result.assert_outcomes(passed=4, failed=1)
    result.stdout.fnmatch_lines(["E*assert (1.0 + 1) == 3"])


def run_pytest(pytester, *args):
    """As the bare command, which unlike `python -m pytest` leaves the folder off `sys.path`."""
    return pytester.run(
        sys.executable, "-I", "-m", "pytest", f"--basetemp={pytester.path}/.tmp", *args
    )


def test_two_projects_in_one_run_keep_their_own_scripts(pytester, project, monkeypatch):
    project.root = pytester.path
    for name in ("left", "right"):
        project.write(f"{name}/project.json", {"format": 1, "name": name})
        project.write(f"{name}/game/side.py", f"NAME = {name!r}")
        test = f"""
            from game import side
            def test_side():
                from game import side as again
                assert side is again and side.NAME == {name!r}
        """
        project.write(f"{name}/test_{name}.py", test)
    monkeypatch.chdir(pytester.path)
    run_pytest(pytester).assert_outcomes(passed=2)


@pytest.mark.parametrize("project_file", [None, {"name": "web", "targets": {"format": ["esm"]}}])
def test_other_projects_are_left_alone(pytester, monkeypatch, project_file):
    monkeypatch.delenv("RAYTREE_HOME")
    if project_file:
        pytester.path.joinpath("project.json").write_text(json.dumps(project_file))
    pytester.makepyfile(
        """
        import os, sys

        def test_untouched():
            assert "RAYTREE_HOME" not in os.environ
            assert not {"framework.core.node", "pydantic_core", "raylib"} & set(sys.modules)
        """
    )
    run_pytest(pytester).assert_outcomes(passed=1)


def test_screenshots_are_written_only_on_request(pytester, theirs, monkeypatch, opengl):
    box = {"type": "ColorRect", "properties": {"size": [4, 3], "color": "red"}}
    theirs.scenes("box.json", main=box)
    test = """
        import os
        def test_look(play):
            game = play("box.json")
            game.node(".").x = float(os.environ["SHIFT"])
            game.assert_screenshot("shots/box.png")
    """
    theirs.write("tests/test_look.py", test)
    monkeypatch.chdir(theirs.root)
    for shift, args, message, files in [
        (0, [], "*box.png: cannot read*--update-screenshots*", ["box.actual.png"]),
        (0, ["--update-screenshots"], "*1 passed*", ["box.png"]),
        (1, [], "*6 pixels differ*", ["box.actual.png", "box.png"]),
        (0, [], "*1 passed*", ["box.png"]),
    ]:
        monkeypatch.setenv("SHIFT", str(shift))
        run_pytest(pytester, "tests/test_look.py", *args).stdout.fnmatch_lines([message])
        assert sorted(each.name for each in (theirs.root / "tests/shots").iterdir()) == files
