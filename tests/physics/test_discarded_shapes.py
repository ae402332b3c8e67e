import gc
import weakref

import pymunk
from props import add

from framework import RigidBody2D, Shape, StaticBody2D


def pymunk_shapes():
    gc.collect()
    return weakref.WeakSet(each for each in gc.get_objects() if type(each) is pymunk.Circle)


def test_freed_floors_and_outgrown_shapes_are_let_go(tree):
    before = pymunk_shapes()
    body = add(tree, RigidBody2D(gravity_scale=0))
    for turn in range(30):
        body.shape = Shape.circle(4 + turn / 10)
        floor = add(tree, StaticBody2D(position=(0, 12), shape=Shape.circle(4)))
        tree.step(2)
        floor.free()
    tree.step(2)
    assert 1 <= len(pymunk_shapes() - before) <= 3
