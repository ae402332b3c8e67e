"""CPU time per frame for animated sprites, particles, lights, shaders and lines.

GALLIUM_NOOP=1 GALLIUM_THREAD=0 xvfb-run -a python -m benchmarks.effects [NAME...]
"""

import math
from collections.abc import Callable, Sequence

from benchmarks.drawing import HEIGHT, SQUARE, WIDTH, Drifter, EveryTick, anywhere, chance, report
from framework import (
    AnimatedSprite2D,
    CanvasModulate,
    CPUParticles2D,
    LightOccluder2D,
    Line2D,
    Node2D,
    Parallax2D,
    PointLight2D,
    Polygon2D,
    Shader,
    ShaderMaterial,
    Sprite2D,
    SpriteFrames,
    Texture2D,
    TileMapLayer,
    TileSet,
    Vec2,
)


def animated_sprites(world: Node2D, n: int) -> None:
    """n sprites, each at its own speed"""
    frames = SpriteFrames(
        texture=Texture2D.solid(64, 8), animations={"run": {"frames": list(range(8)), "speed": 12}}
    )
    for _ in range(n):
        speed, place = chance.uniform(0.7, 1.3), anywhere()
        world.add_child(
            AnimatedSprite2D(
                sprite_frames=frames, autoplay="run", speed_scale=speed, position=place
            )
        )


def _fountain(amount: int) -> CPUParticles2D:
    return CPUParticles2D(
        position=anywhere(),
        amount=amount,
        preprocess=1,
        initial_velocity_max=200,
        angular_velocity_max=3,
        color_ramp=["white", "#ff800000"],
    )


def particles(world: Node2D, n: int) -> None:
    """n live particles from one emitter"""
    world.add_child(_fountain(n))


def emitters(world: Node2D, n: int) -> None:
    """n emitters of 500 particles"""
    for _ in range(n):
        world.add_child(_fountain(500))


def far_emitters(world: Node2D, n: int) -> None:
    """n such emitters out of view"""
    world.x = WIDTH * 3
    emitters(world, n)


def lights(world: Node2D, n: int) -> None:
    """n lights in view, and nine times as many out of it"""
    world.add_child(CanvasModulate(color="#202030"))
    for index in range(n * 10):
        world.add_child(PointLight2D(position=Vec2(*anywhere()) + (index // n * WIDTH * 2, 0)))


def shadows(world: Node2D, n: int) -> None:
    """n lights that cast shadows from a tile layer"""
    rows = ["".join(chance.choices(".#", (9, 1), k=400)) for _ in range(HEIGHT // 16)]
    layer = TileMapLayer(tile_set=TileSet(tiles={"#": {"collision": "solid"}}), rows=rows)
    layer.add_child(LightOccluder2D())
    world.add_child(layer)
    for _ in range(n):
        world.add_child(PointLight2D(position=anywhere(), radius=120, shadow_enabled=True))


def occluders(world: Node2D, n: int) -> None:
    """one such light, and n occluders of which 2% are in view"""
    world.add_child(PointLight2D(position=(300, 300), radius=200, shadow_enabled=True))
    for _ in range(n):
        world.add_child(LightOccluder2D(polygon=[(0, 0), (9, 0), (9, 9)], position=anywhere(7)))


def shaded_sprites(world: Node2D, n: int) -> None:
    """n moving sprites that share a shader"""
    material = ShaderMaterial(shader=Shader("void fragment() { COLOR.r = sin(TIME); }"))
    for _ in range(n):
        world.add_child(Drifter(texture=SQUARE, position=anywhere(), material=material))


def polygons(world: Node2D, n: int) -> None:
    """n still polygons in view"""
    star = [Vec2.from_angle(step * math.tau / 10) * (8 + step % 2 * 8) for step in range(10)]
    for _ in range(n):
        world.add_child(Polygon2D(polygon=star, position=anywhere()))


def trail(world: Node2D, n: int) -> None:
    """a line of n points that changes on every tick"""
    world.add_child(line := Line2D(points=[(x, math.sin(x / 9) * 40) for x in range(n)], y=99))
    world.add_child(EveryTick(lambda tick: line.set_point_position(0, (0, tick % 9))))


def parallax(world: Node2D, n: int) -> None:
    """n repeating layers"""
    for _ in range(n):
        world.add_child(layer := Parallax2D(repeat_size=(480, 0), autoscroll=(9, 0)))
        layer.add_child(Sprite2D(texture=Texture2D.solid(480, 90), centered=False))


SCENES: dict[Callable[[Node2D, int], None], Sequence[int]] = {
    animated_sprites: (500, 5000, 50_000),
    particles: (5000, 50_000, 500_000),
    emitters: (10, 100),
    far_emitters: (10, 100),
    lights: (10, 100),
    shadows: (4, 40),
    occluders: (100, 1000),
    shaded_sprites: (500, 5000),
    polygons: (20, 200),
    trail: (30, 3000),
    parallax: (3, 10),
}

if __name__ == "__main__":
    report(SCENES)
