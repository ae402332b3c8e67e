"""Scaling and the pointer, in a real window."""

import json
import os
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import ImageGrab

from framework.run.screen import fit, to_viewport

BOARD = """
import json, sys
import numpy as np
from framework import Display, SceneTree, Sprite2D, Texture2D

tree = SceneTree(viewport=(40, 30))
y, x = np.mgrid[:30, :40]
colors = np.array([(255, 0, 0, 255), (0, 0, 255, 255)])
tree.root.add_child(Sprite2D(texture=Texture2D(colors[(x + y) % 2]), centered=False))
with Display(tree, "Board") as display:
    while sys.stdin.readline():
        display.frame()
        print(json.dumps(tree.input.get_mouse_position()), flush=True)
"""


class Board:
    """A window that draws one frame whenever it is asked to."""

    def __init__(self, process, environment):
        self.process, self.environment = process, environment
        self.frame()
        self.window = self.xdotool("search", "--name", "^Board$").split()[0]

    def xdotool(self, *args):
        command = ["xdotool", *map(str, args)]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=30)

    def frame(self):
        print(file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def until(self, condition):
        deadline = time.monotonic() + 20
        while not condition(self.frame()):
            assert time.monotonic() < deadline, "the window never showed what was expected"

    def grab(self, width, height):
        screen = ImageGrab.grab((0, 0, width, height), xdisplay=self.environment["DISPLAY"])
        return np.asarray(screen)


@pytest.fixture
def board(xvfb, tmp_path):
    environment = os.environ | {"DISPLAY": xvfb, "WAYLAND_DISPLAY": ""}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-c", BOARD], env=environment, cwd=tmp_path, **pipes
    ) as process:
        yield Board(process, environment)
    assert process.returncode == 0


def letterboxed(width, height):
    scale = min(width // 40, height // 30)
    y, x = np.mgrid[: 30 * scale, : 40 * scale] // scale
    left, top = (width - 40 * scale) // 2, (height - 30 * scale) // 2
    expected = np.zeros((height, width, 3), np.uint8)
    colors = np.array([(255, 0, 0), (0, 0, 255)])
    expected[top : top + 30 * scale, left : left + 40 * scale] = colors[(x + y) % 2]
    return expected, left, top, scale


def test_pixels_are_equal_and_the_pointer_agrees_in_any_window_size(board):
    for size in [(333, 257), (40, 30), (79, 61), (641, 97), (1280, 720)]:
        board.xdotool("windowmove", board.window, 0, 0, "windowsize", board.window, *size)
        expected, left, top, scale = letterboxed(*size)
        board.until(lambda _, size=size, expected=expected: (board.grab(*size) == expected).all())
        board.xdotool("mousemove", left + 17 * scale, top + 9 * scale)
        board.until(lambda pointer: pointer == [17, 9])
        board.xdotool("mousemove", left + 3 * scale, top + 29 * scale)
        board.until(lambda pointer: pointer == [3, 29])


def test_f11_fills_the_screen_and_other_keys_do_nothing_by_themselves(board, tmp_path):
    board.xdotool("windowfocus", board.window, "key", "Escape", "F12", "F11")
    expected = letterboxed(1280, 720)[0]
    board.until(lambda _: (board.grab(1280, 720) == expected).all())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("density", [1, 1.5, 2])
def test_a_dense_screen_gets_a_whole_scale_of_its_own(density):
    window = int(1001 * density), int(563 * density)
    picture = fit((480, 270), window)
    assert picture.size == (480 * int(2 * density), 270 * int(2 * density))
    assert to_viewport(picture.get_center(), (480, 270), window) == (240, 135)


def test_a_window_smaller_than_the_viewport_shows_all_of_it():
    assert fit((480, 270), (240, 200)) == (0, 32, 240, 135)
    assert fit((480, 270), (0, 0)).size == (1, 1)
