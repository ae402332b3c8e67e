"""Real keys in a real window, under other layouts than the US one."""

import os
import subprocess
import sys

import pytest

# 25 and 52 are X's codes for the keys that say W and Z in the US, Z and W in France, W and Y in
# Germany.
SCRIPT = """
import subprocess
from framework import Display, Node, SceneTree

class Ear(Node):
    def handle_input(self, event):
        if event.is_pressed():
            heard.append(event.action)

heard, tree = [], SceneTree()
tree.root.add_child(Ear())
with Display(tree, title="layouts") as display:
    display.frame()
    focus = ["search", "--sync", "--name", "layouts", "windowfocus", "--sync"]
    subprocess.run(["xdotool", *focus, "key", "25", "52"], check=True)
    while len(heard) < 2:
        display.frame()
print(*heard)
"""


@pytest.mark.parametrize("layout", ["fr", "de"])
def test_actions_go_by_the_place_of_a_key(xvfb, tmp_path, layout):
    def run(*command):
        options = {"env": os.environ | {"DISPLAY": xvfb}, "cwd": tmp_path, "timeout": 60}
        return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout

    run("setxkbmap", layout)
    try:
        assert run(sys.executable, "-c", SCRIPT) == "move_up jump\n"
        assert layout in run("setxkbmap", "-query").split()
    finally:
        run("setxkbmap", "us")
