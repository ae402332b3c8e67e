"""The editor in a real window, with real clicks and keys."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.editor.harness import need_imgui

PATIENCE = 40  # seconds


class User:
    """A point is a widget's name, or a place in the world."""

    def __init__(self, display, folder, scale):
        self.scale = scale  # of the display
        self.report = folder / "report.json"
        self.environment = os.environ | {"DISPLAY": display, "RAYTREE_HOME": str(folder)}
        self.environment.pop("WAYLAND_DISPLAY", None)
        command = [sys.executable, "-P", Path(__file__).with_name("spy.py"), self.report]
        command.append(str(scale))
        self.process = subprocess.Popen(command, env=self.environment, stderr=subprocess.PIPE)
        self.wait_for(lambda state: state["frame"] > 6)
        self.do(
            "search", "--name", "raytree", "windowmove", 0, 0, "windowfocus", "mousemove", 9, 99
        )

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            assert self.process.poll() is None, self.process.stderr.read().decode()
            if self.report.exists() and condition(state := json.loads(self.report.read_text())):
                return state
            time.sleep(0.01)
        pytest.fail(f"the editor did not get there: {self.report.read_text()}")

    def send(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True)

    def do(self, *words):
        """The Pause key, which does nothing, marks the end of what has been sent."""
        marks = self.wait_for(bool)["marks"]
        self.send(*words)
        self.send("key", "Pause")
        self.wait_for(lambda state: state["marks"] > marks and state["is_settled"])

    def to(self, point):
        if isinstance(point, str):
            x, y = self.wait_for(lambda state: point in state["items"])["items"][point]
        else:
            state = self.wait_for(bool)
            x, y = (
                start + n * state["zoom"] for start, n in zip(state["origin"], point, strict=True)
            )
        return "mousemove", round(x * self.scale), round(y * self.scale)

    def click(self, point):
        self.do(*self.to(point), "click", 1)

    def drag(self, start, end):
        self.do(*self.to(start), "mousedown", 1)
        self.do(*self.to(end))
        self.do("mouseup", 1)

    def press(self, *keys):
        self.do("key", *keys)


@pytest.fixture
def user(request, project, xvfb, tmp_path_factory):
    need_imgui()
    project.settings()
    user = User(xvfb, tmp_path_factory.mktemp("home"), getattr(request, "param", 1))
    with user.process:
        yield user
        user.process.kill()


def test_a_level_is_built_from_nothing_and_can_be_finished(user, project, raytree):
    user.press("ctrl+n")
    user.do("type", "hall.json")
    user.press("Return")
    user.press("r")
    user.drag((8, 200), (440, 232))
    user.press("n")
    user.drag((208, 48), (304, 160))
    user.press("l")
    user.drag((384, 64), (416, 192))
    for kind, x in {"PlatformerPlayer": 48, "PressurePlate": 224, "Goal": 336, "Door": 256}.items():
        user.drag(f"palette {kind}", (x, 176))
        user.press("Next")
    user.click("activators pick")
    user.click((224, 190))
    user.press("ctrl+z", "ctrl+s")
    assert "activators" not in (project.root / "hall.json").read_text()
    user.press("ctrl+shift+z", "ctrl+s")
    user.send("key", "ctrl+q")
    assert (user.process.wait(PATIENCE), user.process.stderr.read()) == (0, b"")

    hall = json.loads((project.root / "hall.json").read_text())["scenes"]["hall"]
    nodes = {child["name"]: child["properties"] for child in hall["children"]}
    assert nodes["Ground"]["rows"][12:] == ["#" * 28] * 3
    assert (nodes["Platform"]["size"], nodes["Waterfall"]["size"]) == ([96, 112], [32, 128])
    assert nodes["PressurePlate"]["position"] == [224, 190]
    assert nodes["Door"]["activators"] == ["../PressurePlate"]
    for command in (["check"], ["solve", "hall.json"]):
        result = raytree(*command)
        assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("user", [1.5], indirect=True)
def test_on_a_dense_screen_all_is_larger_and_clicks_still_land(user):
    user.press("ctrl+n")
    items = user.wait_for(lambda state: "answer:Cancel" in state["items"])["items"]
    assert max(y for _, y in (items["answer:OK"], items["filter palette"])) < 720 / 1.5
    user.click("answer:Cancel")
    assert "answer:Cancel" not in user.wait_for(bool)["items"]
