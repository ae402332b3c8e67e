"""Nothing keeps a tree alive once it is closed, whatever was in it."""

import gc
import weakref

import pytest

from framework import (
    Area2D,
    Node,
    PlatformerPlayer,
    RigidBody2D,
    SceneTree,
    Shape,
    load_scene,
)
from framework.graphics.rendering.stage import Stage


def enemy(kind, x):
    node = load_scene(f"raytree:enemies.json#{kind}").instantiate()
    node.position = x, 0
    return node


PARTS = {
    "areas": lambda: [Area2D(shape=Shape.circle(9)), Area2D(shape=Shape.circle(9))],
    "rigid bodies": lambda: [RigidBody2D(shape=Shape.circle(9)), Area2D(shape=Shape.circle(9))],
    "enemies": lambda: [
        PlatformerPlayer(),
        enemy("flying_gunner", 60),
        enemy("flying_gunner", 9000),
    ],
}


class Stubborn(Node):
    def exit(self):
        raise RuntimeError("no")


def played(part):
    tree = SceneTree()
    for node in PARTS[part]():
        tree.root.add_child(node)
    for _ in range(30):
        tree.step()
        tree.service(Stage).capture()
    return tree


@pytest.mark.parametrize("part", PARTS)
def test_a_closed_tree_is_collected(part):
    tree = played(part)
    tree.close()
    tree = weakref.ref(tree)
    gc.collect()
    assert tree() is None


@pytest.mark.parametrize("part", PARTS)
def test_closing_the_services_is_enough_when_an_exit_hook_fails(part):
    tree = played(part)
    tree.root.add_child(Stubborn())
    with pytest.raises(RuntimeError):
        tree.close()
    for service in tree._services_:
        service.close()
    tree, service = weakref.ref(tree), None
    gc.collect()
    assert tree() is None
