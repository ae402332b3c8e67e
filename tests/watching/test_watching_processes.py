"""`check --watch`, and `open --watch` with its keys in a real window."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import pytest

from framework.run.interrupts import Interrupts
from tests.conftest import REPO
from tests.scene.support import node

TELLER = """
from framework import Node

class Teller(Node):
    def update(self, dt):
        print(self.get_tree().tick, self.input.is_action_pressed("move_right"), "A", flush=True)
"""


@contextmanager
def started(*args, **environment):
    """It is ended with Ctrl-C, which has to be quiet."""
    with subprocess.Popen(
        [sys.executable, str(REPO / "cli.py"), *args],
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        (limit := threading.Timer(30, process.kill)).start()
        try:
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            errors = process.communicate()[1]
            limit.cancel()
    assert (process.returncode, "Traceback" in errors) == (0, False), errors


def test_check_runs_again_for_saved_new_and_deleted_files(project):
    project.settings()
    project.scenes(a=node("Node2D"))
    with started("check", "--watch", "--json") as process:

        def until_problems_are_in(*files):
            while [each["file"] for each in json.loads(process.stdout.readline())] != list(files):
                pass

        until_problems_are_in()
        project.scenes(a={"instance": "more/b.json"})
        until_problems_are_in("level.json")
        project.scenes("more/b.json", b=node("Nod2D"))
        until_problems_are_in("more/b.json")
        (project.root / "more/b.json").unlink()
        until_problems_are_in("level.json")


def test_a_held_key_and_a_pause_outlast_a_reload(project, xvfb, tmp_path):
    project.write("teller.py", TELLER)
    project.scenes(a=node("teller:Teller"))
    display = {"DISPLAY": xvfb, "WAYLAND_DISPLAY": "", "RAYTREE_HOME": str(tmp_path / ".home")}

    def xdotool(*args):
        subprocess.run(["xdotool", *args], env=os.environ | display, check=True, timeout=30)

    with started("open", "level.json", "--watch", **display) as process:

        def until(*wanted):
            while (words := process.stdout.readline().split())[1:] != list(wanted):
                assert words, "the game has ended"
            return int(words[0])

        until("False", "A")
        xdotool("mousemove", "640", "360", "keydown", "Right")
        try:
            until("True", "A")
            xdotool("key", "F3", "F9")
            time.sleep(0.3)
            project.write("teller.py", TELLER.replace('"A"', '"B"'))
            trial = until("True", "B")
            time.sleep(0.3)
        finally:
            xdotool("keyup", "Right")
        xdotool("key", "F10")
        assert until("False", "B") == trial + 1


def test_ctrl_c_in_an_input_callback_is_raised_after_it():
    finished = []

    def present():
        signal.raise_signal(signal.SIGINT)
        finished.append(True)

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        interrupts = Interrupts()
        with pytest.raises(KeyboardInterrupt):
            interrupts.put_off_during(present)
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        interrupts.close()
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, usual)
    assert finished
