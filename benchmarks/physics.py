"""Milliseconds a tick for awkward physics, at two sizes; see docs/performance.md.

python benchmarks/physics.py [NAME...]
"""

import random
import statistics
import sys
import time
from collections.abc import Callable

from framework import (
    Area2D,
    CharacterBody2D,
    Door,
    Listener,
    MovingPlatform,
    NavigationAgent2D,
    Node2D,
    PlatformerPlayer,
    PressurePlate,
    RayCast2D,
    RigidBody2D,
    SceneTree,
    Shape,
    ShapeCast2D,
    StaticBody2D,
    TileMapLayer,
    TileSet,
    Vec2,
    intersect_ray,
)

TILES = TileSet(
    tiles={
        "#": {"collision": "solid"},
        "/": {"collision": [(0, 16), (16, 0), (16, 16)]},
        "%": {"collision": [(0, 0), (16, 16), (0, 16)]},
    }
)
GAP = 64  # pixels of level for each thing
chance = random.Random(3)


class Walker(CharacterBody2D):
    shape = Shape.rect(12, 14)
    collision_layer = 2

    speed: float = 80.0

    def physics_update(self, dt: float) -> None:
        self.vx = self.speed
        self.vy += 900 * dt
        self.move_and_slide()
        if self.is_on_wall():
            self.speed = -self.speed


class Bullet(Area2D):
    shape = Shape.circle(3)

    def physics_update(self, dt: float) -> None:
        self.x += 200 * dt


def ground(world: Node2D, n: int, surface: str = "....") -> None:
    rows = ["", "", "#" + surface * n + "#", "#" * (4 * n + 2)]
    world.add_child(TileMapLayer(tile_set=TILES, rows=rows))


def scatter(world: Node2D, side: int, share: float) -> None:
    rows = ["".join(chance.choices("#.", (share, 1 - share), k=side)) for _ in range(side)]
    world.add_child(TileMapLayer(tile_set=TILES, rows=rows))


def places(n: int) -> list[tuple[float, float]]:
    return [(24 + GAP * index + chance.uniform(0, 40), chance.uniform(0, 20)) for index in range(n)]


def slopes(world: Node2D, n: int) -> None:
    """n characters that are always on slopes"""
    ground(world, n, "/%/%")
    for place in places(n):
        world.add_child(Walker(position=place))


def crowd(world: Node2D, n: int) -> None:
    """n characters that collide with each other"""
    ground(world, n)
    for place in places(n):
        world.add_child(Walker(position=place, collision_layer=1, speed=chance.choice([-80, 80])))


def static_bodies(world: Node2D, n: int) -> None:
    """n characters on n static bodies"""
    for index, place in enumerate(places(n)):
        world.add_child(StaticBody2D(position=(GAP * index + 32, 48), shape=Shape.rect(GAP, 16)))
        world.add_child(Walker(position=place, speed=10))


def lifts(world: Node2D, n: int) -> None:
    """n moving platforms, each with a rider"""
    for x, _ in places(n):
        world.add_child(MovingPlatform(position=(2 * x, 40), travel=(20, 90)))
        world.add_child(Walker(position=(2 * x, 29), speed=0))


def bullets(world: Node2D, n: int) -> None:
    """n round areas flying over tiles, inside three huge areas"""
    ground(world, n, "./#%")
    for _ in range(3):
        world.add_child(Area2D(shape=Shape.rect(4 * GAP * n, 5000)))
    for x, y in places(n):
        world.add_child(Bullet(position=(x, 2 * y)))


def rays(world: Node2D, n: int) -> None:
    """n ray casts that meet tiles"""
    ground(world, n, "./#%")
    for place in places(n):
        world.add_child(RayCast2D(position=place, target_position=(30, 60)))


def long_rays(world: Node2D, n: int) -> None:
    """n ray casts of 600 pixels, among scattered tiles"""
    scatter(world, 200, 0.04)
    for index in range(n):
        place = chance.uniform(800, 2400), chance.uniform(800, 2400)
        world.add_child(RayCast2D(position=place, target_position=Vec2.from_angle(index) * 600))


def area_rays(world: Node2D, n: int) -> None:
    """n / 10 ray casts that look for n moving areas"""
    for index, place in enumerate(places(n)):
        world.add_child(Bullet(position=place))
        if not index % 10:
            world.add_child(RayCast2D(position=place, collide_with_areas=True))


class Aimer(Bullet):
    def physics_update(self, dt: float) -> None:
        super().physics_update(dt)
        intersect_ray(self, self.position, self.position + (90, 0), areas=True, exclude=[self])


def area_queries(world: Node2D, n: int) -> None:
    """n moving areas, each of which calls `intersect_ray` to look for the others"""
    for place in places(n):
        world.add_child(Aimer(position=place))


def shape_casts(world: Node2D, n: int) -> None:
    """n shape casts that meet tiles"""
    ground(world, n, "./#%")
    for place in places(n):
        world.add_child(ShapeCast2D(shape=Walker().shape, position=place, target_position=(30, 60)))


class Chaser(CharacterBody2D):
    shape = Shape.circle(6)
    motion_mode = CharacterBody2D.MOTION_MODE_FLOATING

    def physics_update(self, dt: float) -> None:
        self.velocity = self.position.direction_to(Vec2.ZERO) * 60
        self.move_and_slide()


def horde(world: Node2D, n: int) -> None:
    """n round characters that press toward one point"""
    side = int(n**0.5)
    for row, column in (divmod(index, side) for index in range(n)):
        place = (Vec2(column + row % 2 / 3, row) - Vec2.ONE * side / 2) * 15
        world.add_child(Chaser(position=place))


def players(world: Node2D, n: int) -> None:
    """n / 4 running players"""
    ground(world, n // 4)
    for place in places(n // 4):
        world.add_child(PlatformerPlayer(position=place, auto_run=True))


class Digger(Node2D):
    def physics_update(self, dt: float) -> None:
        layer = self.get_parent().get_child(0)
        layer.set_cell((3, 0), None if layer.get_cell((3, 0)) else "#")


def digging(world: Node2D, n: int) -> None:
    """a tile changed on every tick, in a layer under n sleeping crates and n areas"""
    ground(world, n)
    world.add_child(Digger())
    for x, _ in places(n):
        world.add_child(RigidBody2D(shape=Shape.rect(14, 14), position=(x, 41)))
        world.add_child(Area2D(shape=Shape.circle(6), position=(x, 48)))


class Seeker(Node2D):
    def ready(self) -> None:
        self._agent = NavigationAgent2D(target_position=self.position + (150, 90))
        self.add_child(self._agent)

    def physics_update(self, dt: float) -> None:
        self.position = self.position.move_toward(self._agent.get_next_path_position(), 20 * dt)


def seekers(world: Node2D, n: int) -> None:
    """a tile changed on every tick, in a layer of n x n on which 20 agents find their way"""
    scatter(world, n, 0.15)
    world.add_child(Digger())
    for _ in range(20):
        world.add_child(Seeker(position=(chance.uniform(0, 1000), chance.uniform(0, 1000))))


class Blinker(Listener):
    def physics_update(self, dt: float) -> None:
        self.toggle()


def chain(world: Node2D, n: int) -> None:
    """a chain of n listeners and a gate that hears them all, switched on every tick"""
    world.add_child(Blinker(name="L0"))
    for index in range(1, n):
        world.add_child(Listener(name=f"L{index}", activators=[f"../L{index - 1}"]))
    world.add_child(Listener(mode="all", activators=[f"../L{index}" for index in range(n)]))


def puzzles(world: Node2D, n: int) -> None:
    """n plates and doors, with one character walking by"""
    ground(world, n)
    world.add_child(Walker(position=(24, 40)))
    for index, (x, _) in enumerate(places(n)):
        world.add_child(PressurePlate(name=f"Plate{index}", position=(x, 46)))
        world.add_child(Door(position=(x, -40), activators=[f"../Plate{index}"]))


class Enemy(Walker):
    def ready(self) -> None:
        self.add_child(RayCast2D(position=(7, 0), target_position=(0, 12)))
        self.add_child(RayCast2D(target_position=(90, 0)))
        self.add_child(Area2D(shape=Shape.rect(10, 12), collision_layer=4, collision_mask=0))
        self.add_child(Area2D(shape=Shape.rect(14, 14), collision_layer=0, collision_mask=8))


class Gun(Node2D):
    """Keeps `count` bullets in the air, each for a second."""

    count: int = 0
    continuous: bool = False

    def physics_update(self, dt: float) -> None:
        for _ in range(self.count // 60 + 1):
            place = chance.uniform(0, GAP * self.count / 5), chance.uniform(0, 40)
            bullet = Bullet(position=place, collision_layer=0, collision_mask=5)
            bullet.continuous = self.continuous
            self.add_child(bullet)
        while self.get_child_count() > self.count:
            self.get_child(0).free()


def enemies(world: Node2D, n: int) -> None:
    """n / 5 characters, each with two rays and two areas"""
    ground(world, n // 5)
    for place in places(n // 5):
        world.add_child(Enemy(position=place))


def battle(world: Node2D, n: int) -> None:
    """the same, and n bullets that are spawned and freed"""
    enemies(world, n)
    world.add_child(Gun(count=n))


def swept_battle(world: Node2D, n: int) -> None:
    """the same, with continuous bullets"""
    enemies(world, n)
    world.add_child(Gun(count=n, continuous=True))


def tick_ms(build: Callable[[Node2D, int], None], n: int) -> float:
    tree = SceneTree()
    build(world := Node2D(), n)
    tree.root.add_child(world)
    spans = []
    for _ in range(70):
        began = time.process_time()
        tree.step()
        spans.append(time.process_time() - began)
    return statistics.median(spans[40:]) * 1000


def main(names: list[str]) -> None:
    print("| Scene | n = 100 | n = 1,000 |\n|---|---|---|")
    for build in (
        *(slopes, crowd, horde, static_bodies, lifts, players, bullets),
        *(rays, long_rays, area_rays, area_queries, shape_casts),
        *(digging, seekers, puzzles, chain),
        *(enemies, battle, swept_battle),
    ):
        if not names or build.__name__ in names:
            print(f"| {build.__doc__} | {tick_ms(build, 100):.2f} | {tick_ms(build, 1000):.2f} |")


if __name__ == "__main__":
    main(sys.argv[1:])
