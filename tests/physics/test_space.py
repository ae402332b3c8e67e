"""A space finds the very bodies that looking at each of them would."""

import random

from framework import Shape, Transform2D
from framework.physics.collider import Collider
from framework.physics.geometry import boxes_meet
from framework.physics.space import Stratum


def test_bodies_are_found_as_they_move_grow_and_shrink():
    chance, stratum = random.Random(1), Stratum(1)
    bodies = [Collider() for _ in range(150)]
    for turn in range(1500):
        body, largest = chance.choice(bodies), 4 + turn // 12
        shape = Shape.rect(chance.randint(1, largest), chance.randint(1, largest))
        x, y = chance.randint(-400, 400), chance.randint(-400, 400)
        body.set_form(shape, Transform2D(ox=x, oy=y) if chance.random() < 0.5 else body.transform)
        stratum.place(body)
        _, _, right, bottom = chance.choice(list(stratum.bodies)).box()
        box = right, bottom, right + chance.randint(0, 60), bottom + chance.randint(0, 60)
        expected = {each for each in stratum.bodies if boxes_meet(each.box(), box)}
        assert set(stratum.bodies_within(*box)) == expected
