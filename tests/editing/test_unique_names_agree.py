"""Editing reads `%Name` from the files, and a game from its nodes. Both have to find the same."""

import random

import pytest

from framework import load_scene
from framework.scene.editing.outline import Spot
from framework.scene.loading import project_at

NAMES = "ABCDEF"


def branch(chance, scenes, depth):
    """A node that may be an instance of one of the scenes, with children of its own."""
    is_instance = scenes and chance.random() < 0.4
    raw = {"instance": f"#{chance.choice(scenes)}"} if is_instance else {"type": "Node"}
    names = chance.sample(NAMES, chance.randint(0, 2)) if depth else ()
    # An instance has children already, so those added to it take other names.
    names = [f"{name}{len(scenes)}" if is_instance else name for name in names]
    return raw | {"children": [branch(chance, scenes, depth - 1) | {"name": n} for n in names]}


@pytest.mark.parametrize("seed", range(20))
def test_an_outline_and_its_nodes_agree(project, seed):
    chance, scenes = random.Random(seed), {}
    for name in ("lamp", "room", "house"):
        scenes[name] = branch(chance, list(scenes), 3)
    reference = f"{project.scenes(**scenes)}#house"
    root, files = load_scene(reference).instantiate(), project_at(project.root)
    spots = list(Spot.root_of(files, files.find(reference)).branch())
    for spot in spots:
        for name in {each.name for each in spots}:
            node, meant = root.get_node(spot.path).get_node_or_null(f"%{name}"), spot.at(f"%{name}")
            assert node is (meant and root.get_node(meant.path))
