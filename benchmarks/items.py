"""Milliseconds a tick for pickups and carried items: `python benchmarks/items.py`."""

import time

from framework import Expiry, LightSensor, SceneTree, Shape, StaticBody2D, load_scene

TICKS = 120


def party() -> SceneTree:
    """Four players on a floor, each holding an arm, and their HUD."""
    tree = SceneTree()
    tree.root.add_child(StaticBody2D(shape=Shape.rect(400_000, 16), position=(0, 8)))
    tree.root.add_child(load_scene("raytree:items.json#hud").instantiate())
    for number in range(4):
        hero = load_scene("raytree:hero.json#hero").instantiate()
        hero.player, hero.position = number, (-100 - 20 * number, -7)
        tree.root.add_child(hero)
        tree.root.add_child(arm := load_scene("raytree:items.json#arm").instantiate())
        arm.pick_up(hero)
    return tree


def measure(scene: str, count: int, dropped: bool = False, sensed: bool = False) -> float:
    """`count` of a scene in a row; if `sensed`, each beside a light sensor."""
    tree = party()
    for index in range(count):
        thing = load_scene(f"raytree:items.json#{scene}").instantiate()
        thing.position = 100 * index, -20
        if dropped:
            thing.toss((0, 0))
            thing.add_child(Expiry())
        if sensed:
            tree.root.add_child(LightSensor(position=(thing.x + 20, -10)))
        tree.root.add_child(thing)
    tree.step(60)
    start = time.process_time()
    tree.step(TICKS)
    spent = time.process_time() - start
    tree.close()
    return spent / TICKS * 1000


def main() -> None:
    print(f"players and HUD alone      {measure('gem', 0):6.2f}")
    for count in (100, 1000):
        print(f"{count:5} hanging pickups      {measure('gem', count):6.2f}")
        print(f"{count:5} dropped pickups      {measure('gem', count, dropped=True):6.2f}")
        print(f"{count:5} loose items          {measure('ball', count):6.2f}")
    for count in (10, 100):
        print(f"{count:5} lanterns and sensors {measure('lantern', count, sensed=True):6.2f}")


if __name__ == "__main__":
    main()
