"""Milliseconds of CPU a tick for hit boxes, hurt boxes and projectiles.

python benchmarks/combat.py

Each body has a hit box, a hurt box and health, and is moved on every tick. Bullets are fired from a
pool as fast as walls, victims and age end them. The time that moving the bodies takes is left out.
"""

import json
import math
import random
import tempfile
import time
from contextlib import chdir
from pathlib import Path

from framework import (
    CharacterBody2D,
    Health,
    HitBox,
    HurtBox,
    Node2D,
    ObjectPool,
    SceneTree,
    Shape,
    StaticBody2D,
    TileMapLayer,
)

TICKS = 300
COLUMNS, ROWS = 160, 60


def make_level(chance: random.Random, of_tiles: bool) -> Node2D:
    """Floors with gaps, of tiles or of separate bodies."""
    level = Node2D("Level")
    cells = [["."] * COLUMNS for _ in range(ROWS)]
    for row in range(9, ROWS, 10):
        for column in range(0, COLUMNS, 10):
            if chance.random() < 0.8:
                cells[row][column : column + 10] = "#" * 10
                if not of_tiles:
                    place = column * 16 + 80, row * 16 + 8
                    level.add_child(StaticBody2D(shape=Shape.rect(160, 16), position=place))
    if of_tiles:
        tile_set = {"tiles": {"#": {"collision": "solid"}}}
        level.add_child(TileMapLayer(tile_set=tile_set, rows=["".join(row) for row in cells]))
    return level


def report(body_count: int, bullet_count: int, of_tiles: bool = True) -> None:
    tree, chance = SceneTree(), random.Random(1)
    tree.root.add_child(level := make_level(chance, of_tiles))
    bodies = []
    for index in range(body_count):
        team = "player" if index < 4 else "enemy"
        place = chance.uniform(0, COLUMNS * 16), chance.randrange(6) * 160 + 137
        body = CharacterBody2D(shape=Shape.rect(12, 14), position=place, collision_layer=2)
        body.add_child(Health(maximum=10**6))
        body.add_child(HurtBox(team=team))
        body.add_child(HitBox(team=team, repeat_time=0.5))
        level.add_child(body)
        bodies.append(body)
    pool, fired, spent = ObjectPool(scene="bullet.json"), 0, 0.0
    for tick in range(-TICKS, TICKS):  # the first half fills the air
        for index, body in enumerate(bodies):
            body.x += math.sin(tick / 30 + index)
        shots = [
            (chance.choice(bodies), chance.choice((0, math.pi)) + chance.uniform(-0.6, 0.2))
            for _ in range(min(bullet_count - pool.get_active_count(tree), 30))
        ]
        began = time.process_time()
        for body, angle in shots:
            team, velocity = body.get_child(1).team, (140 * math.cos(angle), 140 * math.sin(angle))
            pool.acquire(level, position=body.position, velocity=velocity, team=team, shooter=body)
        tree.step()
        if tick >= 0:
            spent, fired = spent + time.process_time() - began, fired + len(shots)
    name = (
        f"{2 * body_count:,} boxes, {bullet_count:,} bullets, {'tiles' if of_tiles else 'bodies'}"
    )
    print(f"{name:40} {spent / TICKS * 1000:8.3f}   {fired / TICKS:.1f} fired a tick")
    tree.close()


def report_beam(count: int) -> None:
    """One hit box reaches past all the others, which stand still in a row."""
    tree = SceneTree()
    tree.root.add_child(HitBox(shape=Shape.rect(count * 40, 4), position=(count * 20, -40)))
    for index in range(count):
        tree.root.add_child(HitBox(shape=Shape.rect(8, 8), position=(index * 40, 0)))
        tree.root.add_child(HurtBox(shape=Shape.rect(8, 8), position=(index * 40 + 20, 0)))
    tree.step()
    began = time.process_time()
    tree.step(TICKS)
    name = f"{2 * count:,} boxes and a beam"
    print(f"{name:40} {(time.process_time() - began) / TICKS * 1000:8.3f}")
    tree.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        bullet = {"type": "Projectile", "properties": {"lifetime": 2}}
        Path("bullet.json").write_text(json.dumps({"format": 1, "scenes": {"bullet": bullet}}))
        report(5, 0)
        report(5, 10)
        report(200, 0)
        report(200, 1000)
        report(200, 1000, of_tiles=False)
        report(1000, 3000)
    report_beam(100)
    report_beam(1000)


if __name__ == "__main__":
    main()
