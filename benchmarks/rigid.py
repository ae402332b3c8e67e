"""Milliseconds for rigid bodies and for path finding, at two sizes; see docs/performance.md.

python benchmarks/rigid.py
"""

import random
import time
from collections.abc import Callable

from framework import AStarGrid2D, RigidBody2D, SceneTree, Shape, TileMapLayer, TileSet

TILES = TileSet(tiles={"#": {"collision": "solid"}})


def ms(work: Callable[[], object], times: int = 1) -> float:
    began = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - began) * 1000 / times


def bodies(
    n: int, shape: Shape, height: int, settle: int, time_scale: float = 1, **properties: object
) -> float:
    """A tick of n bodies in stacks, on a map of a million cells."""
    tree, chance = SceneTree(), random.Random(1)
    rows = [""] * 499 + ["#" * 2000]
    tree.root.add_child(TileMapLayer(tile_set=TILES, rows=rows, position=(-999, -499 * 16)))
    for index in range(n):
        x, y = index // height * 24 + chance.uniform(0, 2), -9 - index % height * 18
        tree.root.add_child(RigidBody2D(shape=shape, position=(x, y), **properties))  # type: ignore[arg-type]
    tree.step(settle)
    tree.time_scale = time_scale
    return ms(tree.step, 40)


def path(side: int, share_solid: float, cut: bool = False) -> float:
    """The first search from corner to corner."""
    grid, chance = AStarGrid2D(region=(0, 0, side, side)), random.Random(1)
    for _ in range(int(side * side * share_solid)):
        grid.set_point_solid((chance.randrange(1, side - 1), chance.randrange(side)))
    if cut:
        grid.fill_solid_region((side // 2, 0, 1, side))
    return ms(lambda: grid.get_id_path((0, 0), (side - 1, side // 2)))


def main() -> None:
    box, ball = Shape.rect(16, 16), Shape.circle(6)
    cases: dict[str, Callable[[int], float]] = {
        "n crates asleep": lambda n: bodies(n, box, 2, 90),
        "n crates awake in stacks": lambda n: bodies(n, box, 5, 30, can_sleep=False),
        "the same at a time_scale of 4": lambda n: bodies(n, box, 5, 30, 4, can_sleep=False),
        "n balls bouncing": lambda n: bodies(n, ball, 1, 5, bounce=1, vy=-200),
        "n boxes tumbling": lambda n: bodies(n, box, 5, 5, vx=100, angular_velocity=5),
        "a path over n x n open cells": lambda n: path(n, 0),
        "the same with a fifth solid": lambda n: path(n, 0.22),
        "the same with no way": lambda n: path(n, 0.22, cut=True),
    }
    print("| Work | n = 100 | n = 500 |\n|---|---|---|")
    for name, case in cases.items():
        print(f"| {name} | {case(100):.3f} | {case(500):.3f} |")


if __name__ == "__main__":
    main()
