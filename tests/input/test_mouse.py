import os
import subprocess
import sys

import pytest

from framework import SceneTree
from framework.input.actions import InputHub

CURSOR_MODES = """
from framework import Display, SceneTree
from framework.platform.binding import rl

tree = SceneTree(viewport=(40, 30))
with Display(tree) as display:
    for tree.input.mouse_mode in ("hidden", "confined", "visible"):
        display.frame()
        print(hex(rl.glfwGetInputMode(rl.glfwGetCurrentContext(), 0x33001)))
"""


def test_motion_lasts_one_tick(tree):
    motions = []
    for point in [(10, 20), (10, 20), (7, 25)]:
        tree.service(InputHub).feed_pointer(*point)
        tree.step()
        motions.append(tree.input.get_mouse_motion())
    assert motions == [(10, 20), (0, 0), (-3, 5)]
    assert not motions[1]


def test_a_reload_is_no_motion(tree):
    tree.service(InputHub).feed_pointer(10, 20)
    tree.step()
    new = SceneTree()
    new.service(InputHub).take_over(tree.service(InputHub))
    new.step()
    assert (new.input.get_mouse_position(), new.input.get_mouse_motion()) == ((10, 20), (0, 0))
    new.close()


def test_an_unknown_mouse_mode_is_refused(tree):
    with pytest.raises(ValueError, match='no mouse mode "hiden"; did you mean "hidden"'):
        tree.input.mouse_mode = "hiden"
    assert tree.input.mouse_mode == "visible"


def test_the_window_follows_the_mouse_mode(xvfb, tmp_path):
    environment = os.environ | {"DISPLAY": xvfb, "WAYLAND_DISPLAY": ""}
    said = subprocess.check_output(
        [sys.executable, "-c", CURSOR_MODES], env=environment, cwd=tmp_path, text=True, timeout=120
    )
    assert said.split() == ["0x34002", "0x34004", "0x34001"]
