"""Resident memory while drawing many sprites, and while spawning and freeing. Linux only.

xvfb-run -a python benchmarks/memory.py sprites|spawning
"""

import os
import random
import sys
from collections import deque
from pathlib import Path

from framework import Area2D, Display, Node2D, SceneTree, Shape, Sprite2D, Texture2D, Timer

SQUARE = Texture2D.solid(4, 4)
chance = random.Random(1)


def resident_mb() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def anywhere() -> tuple[float, float]:
    return chance.uniform(0, 480), chance.uniform(0, 270)


class Bullet(Area2D):
    """Uses a little of everything: an area, a sprite, a timer, a group and a connection."""

    shape = Shape.circle(4)

    def ready(self) -> None:
        self.add_to_group("bullets")
        self.add_child(Sprite2D(texture=SQUARE))
        self.add_child(timer := Timer(wait_time=0.1, autostart=True))
        timer.timeout.connect(self.hide)

    def physics_update(self, dt: float) -> None:
        self.x += 60 * dt


class Gun(Node2D):
    def ready(self) -> None:
        self.bullets: deque[Bullet] = deque()

    def update(self, dt: float) -> None:
        for _ in range(10):
            self.bullets.append(Bullet(position=anywhere()))
            self.add_child(self.bullets[-1])
            if len(self.bullets) > 100:
                self.bullets.popleft().queue_free()


def sprites(display: Display) -> None:
    display.frame()
    empty = resident_mb()
    for _ in range(100_000):
        display.tree.root.add_child(Sprite2D(texture=SQUARE, position=anywhere()))
    for _ in range(10):
        display.frame()
    print(f"100,000 sprites in view: {resident_mb() - empty:.1f} MB above an empty scene")


def spawning(display: Display) -> None:
    display.tree.root.add_child(Gun())
    for _ in range(4):
        for _ in range(10_000):
            display.frame()
        print(f"at tick {display.tree.tick:,}: {resident_mb():.1f} MB")


if __name__ == "__main__":
    with Display(SceneTree(), size=(480, 270)) as window:
        {"sprites": sprites, "spawning": spawning}[sys.argv[1]](window)
