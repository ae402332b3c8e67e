"""A part that a scene does not use costs it nothing: no import, and no service."""

import json
import re
import subprocess
import sys

import pytest

from tests.scene.support import node

# How the modules of each part begin, after "framework.".
PARTS = {
    "coroutines": "core.coroutine",
    "tweens": "core.(tween|easing)",
    "animation": "graphics.animation",
    "sound": "audio|platform.audio|soundfile",
    "ui": "ui|graphics.font|polib",
    "rebinding and players": "input.(input_map|claims|input_claim|players|player_spawner)",
    "cameras": "graphics.cameras",
    "camera groups": "graphics.cameras.(group|blend|volume)",
    "effects": "graphics.(effects|rendering.light|shapes.(polygons|paths|curve))",
    "physics": "physics.(?!geometry)",  # drawing shares its polygon maths
    "rigid bodies": "physics.(rigid_body|dynamics|joints)|pymunk",
    "path finding": "physics.(a_star_grid|navigation_agent|path_search)",
    "events and pools": "core.event|scene.(pool|spawner)",
    "saves": "storage.save",
    "debugging": "run.(debug|survey|panel)|tools.(profiling|watching)|watchfiles|cProfile",
    "kit": "kit",
}
PROBE = """
import json, sys
from framework import Node2D

class Probe(Node2D):
    def exit(self):
        services = [type(each).__module__ for each in self.get_tree()._services_]
        print(json.dumps([services, list(sys.modules)]))
"""
SCENES = {
    "plain": ([node("Sprite2D")], set()),
    "a body and a camera": (
        [node("CharacterBody2D", shape={"rect": [8, 8]}), node("Camera2D")],
        {"physics", "cameras"},
    ),
}


def parts_of(modules):
    found = {}
    for module in modules:
        for part, start in PARTS.items():
            if re.match(start, module.removeprefix("framework.")):
                found.setdefault(part, []).append(module)
    return found


@pytest.mark.parametrize("in_window", [False, True])
@pytest.mark.parametrize("name", SCENES)
def test_a_run_has_only_the_parts_that_its_scene_uses(project, raytree, request, name, in_window):
    children, used = SCENES[name]
    project.write("probe.py", PROBE)
    project.settings(main=project.scenes(level=node("probe:Probe", None, *children)))
    if in_window:
        result = raytree("play", "--ticks", 3, DISPLAY=request.getfixturevalue("xvfb"))
    else:
        result = raytree("play", "--ticks", 3, "--headless")
    assert result.returncode == 0, result.stderr
    for modules in json.loads(result.stdout):
        found = parts_of(modules)
        assert found.keys() == used, found


@pytest.mark.parametrize(("given", "kept"), [(None, "16"), ("26", "26")])
def test_numpys_idle_threads_are_told_to_sleep_unless_the_user_has_chosen(monkeypatch, given, kept):
    monkeypatch.delenv("OPENBLAS_THREAD_TIMEOUT")
    if given:
        monkeypatch.setenv("OPENBLAS_THREAD_TIMEOUT", given)
    probe = "import framework, os, sys; print(os.environ['OPENBLAS_THREAD_TIMEOUT'], *sys.modules)"
    timeout, *modules = subprocess.check_output([sys.executable, "-c", probe], text=True).split()
    assert timeout == kept
    assert "numpy" not in modules  # it reads the setting once, on import
