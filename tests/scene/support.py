"""What the tests of scene files and of commands share."""

import json
import textwrap

import pytest
from typer.testing import CliRunner

from cli import app
from framework import SceneError, Texture2D, load_scene

MARK = "»"  # stands before each place in a file that a message should point at

SCRIPTS = '''
from enum import Enum
from typing import Annotated, Literal

from framework import (
    Color, Limit, Node, Node2D, NodePath, PackedScene, Rect2, Resource, Signal, Texture2D, Vec2,
)

class Mood(Enum):
    CALM = 1
    VERY_ANGRY = 2

class Figures(Resource):
    """How strong a thing is."""

    health: int = 3  # hits that it takes
    drops: list[str] = []
    minion: "Figures | None" = None

class Price(Resource):
    coins: int

class Thing(Node2D):
    """Has a property of every type."""

    pinged = Signal(int, str)  # a count and a word
    flag: bool = False
    count: int = 0
    speed: Annotated[float, Limit(ge=0)] = 1.0  # px/s
    title: str = ""
    offset: Vec2 = Vec2(0, 0)
    area: Rect2 | None = None
    tint: Color = Color.WHITE
    mood: Mood = Mood.CALM
    side: Literal["left", "right"] = "left"
    friend: NodePath = NodePath("")
    friends: list[NodePath] = []
    roles: dict[str, NodePath] = {}
    spawns: PackedScene | None = None
    figures: Figures | None = None
    price: Price | None = None
    picture: Texture2D | None = None
    tags: list[str] = []
    grid: list[list[int]] = []
    places: dict[str, Vec2] = {}
    lines: dict[str, str] = {}
    limit: int | None = 5
    heard: list[str] = []

    def none(self):
        self.heard.append("none")

    def one(self, count):
        self.heard.append(f"one {count}")

    def two(self, count: int, word: str):
        self.heard.append(f"two {count} {word}")

    def three(self, count, word, extra):
        self.heard.append(f"three {count} {word} {extra}")

    def many(self, *values):
        self.heard.append(f"many {values}")

    def _secret(self):
        self.heard.append("secret")

class Needy(Node):
    level: int

class Plain:
    pass
'''
THING = "game.things:Thing"


def node(kind="Node2D", name=None, *children, **members):
    """A node for a file. A `kind` that holds "#" or ".json" is a scene to instance."""
    keys = ("overrides", "connections", "groups", "note")
    made = {"instance" if "#" in kind or kind.endswith(".json") else "type": kind}
    made |= {"name": name} if name else {}
    properties = {key: value for key, value in members.items() if key not in keys}
    made |= {"properties": properties} if properties else {}
    made |= {"children": list(children)} if children else {}
    return made | {key: members[key] for key in keys if key in members}


def wire(source, signal, target, method, **options):
    return {"from": source, "signal": signal, "to": target, "method": method} | options


def add_things(project):
    project.settings()
    project.write("game/things.py", SCRIPTS)
    (project.root / "art").mkdir()
    Texture2D.solid(48, 16, "red").save_png(project.root / "art/stone.png")
    return project


def command(*args, input=None):
    """Runs a command in this process."""
    return CliRunner().invoke(app, [*map(str, args)], input=input, catch_exceptions=False)


def dumped(*args):
    result = command(*args, "--headless", "--dump")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)["nodes"]


def check(*paths):
    result = command("check", "--json", *paths)
    assert "Traceback" not in result.stderr, result.stderr
    problems = json.loads(result.stdout)
    assert result.exit_code == bool(problems)
    return problems


def messages(*paths):
    return [problem["message"] for problem in check(*paths)]


def write_marked(project, name, text):
    """Write a file without its marks, and return the line and column of each."""
    places, lines = [], textwrap.dedent(text).lstrip("\n").split("\n")
    for number, line in enumerate(lines, 1):
        columns = [index for index, letter in enumerate(line) if letter == MARK]
        places += [(name, number, column + 1 - before) for before, column in enumerate(columns)]
    project.write(name, "\n".join(lines).replace(MARK, "").encode())
    return places


def assert_reported(places, *fragments):
    """`check` gives these messages at these places, and no others."""
    problems = check()
    assert [(p["file"], p["line"], p["column"]) for p in problems] == places, problems
    for problem, fragment in zip(problems, fragments, strict=True):
        assert fragment in problem["message"]


def refusal(reference):
    with pytest.raises(SceneError) as raised:
        load_scene(reference)._in_context_()
    return [problem._asdict() for problem in raised.value.problems]
