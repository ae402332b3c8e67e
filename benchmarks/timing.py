"""CPU time for coroutines, tweens, animation, events and pools; see docs/performance.md.

    GALLIUM_NOOP=1 GALLIUM_THREAD=0 xvfb-run -a python benchmarks/timing.py [NAME...]

Frames include drawing. Those variables switch off Mesa's software rasteriser.
"""

import gc
import json
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import Any

from framework import (
    AnimationPlayer,
    Animator,
    Display,
    EaseType,
    Node,
    Node2D,
    ObjectPool,
    SceneTree,
    Sprite2D,
    Texture2D,
    TransitionType,
    load_scene,
)

SIZE = (960, 540)
SQUARE = Texture2D.solid(8, 8)
chance = random.Random(7)


def anywhere() -> tuple[float, float]:
    return chance.uniform(0, SIZE[0]), chance.uniform(0, SIZE[1])


def sprites(world: Node2D, n: int) -> list[Sprite2D]:
    made = [Sprite2D(texture=SQUARE, position=anywhere()) for _ in range(n)]
    for sprite in made:
        world.add_child(sprite)
    return made


def empty(world: Node2D, n: int) -> None:
    """nothing: what every frame below includes"""


def sleeping(world: Node2D, n: int) -> None:
    """2n sleeping coroutines"""

    async def sleep() -> None:
        await world.wait(chance.uniform(100, 200))

    for _ in range(2 * n):
        world.start_coroutine(sleep())


def waking(world: Node2D, n: int) -> None:
    """n coroutines that each wake about once a second"""

    async def doze() -> None:
        while True:
            await world.wait(chance.uniform(0.5, 1.5))

    for _ in range(n):
        world.start_coroutine(doze())


def moving(world: Node2D, n: int) -> None:
    """n tweens of `position`"""
    for sprite in sprites(world, n):
        sprite.create_tween().tween_property(sprite, "position", anywhere(), 10).set_trans("sine")


def looping(world: Node2D, n: int) -> None:
    """n tweens of `position`, there and back every 1 to 3 s, with all 48 easings"""
    easings = list(product(TransitionType, EaseType))
    for sprite in sprites(world, n):
        transition, ease = chance.choice(easings)
        tween = sprite.create_tween().set_loops().set_trans(transition).set_ease(ease)
        for _ in range(2):
            tween.tween_property(sprite, "position", anywhere(), chance.uniform(0.5, 1.5))


def tweens_of(path: str, final: object) -> Callable[[Node2D, int], None]:
    def build(world: Node2D, n: int) -> None:
        for sprite in sprites(world, n):
            sprite.create_tween().tween_property(sprite, path, final, chance.uniform(10, 20))

    build.__name__, build.__doc__ = path, f"n tweens of `{path}`"
    return build


def animated(world: Node2D, n: int) -> None:
    """n / 10 `AnimationPlayer`s of two tracks, each with an `Animator`"""
    tracks = [
        {"property": "position", "keys": [[0, [0, 0]], [1, [900, 500]]]},
        {"property": "flip_h", "keys": [[0, False], [0.5, True]]},
    ]
    clips = {"walk": {"loop_mode": "pingpong", "tracks": tracks}}
    parameters = {"x": {"kind": "float", "bind": "position:x"}}
    rules = [{"play": "walk", "when": ["x >= 0"]}]
    for sprite in sprites(world, n // 10):
        sprite.add_child(AnimationPlayer("Player", animations=clips))
        sprite.add_child(Animator(target="../Player", parameters=parameters, rules=rules))


def messages(world: Node2D, n: int) -> None:
    """a message to n subscribers on every tick"""
    tree = world.get_tree()
    for _ in range(n):
        tree.events.subscribe("ping", lambda: None, node=world)
    tree.process_frame.connect(lambda: tree.events.publish("ping"))


SCENES = [empty, sleeping, waking, moving, looping, tweens_of("position:x", 0)]
SCENES += [tweens_of("rotation", 9), tweens_of("scale", (2, 2)), tweens_of("modulate:a", 0)]
SCENES += [tweens_of("modulate", "red"), tweens_of("self_modulate:a", 0), animated, messages]

_PICTURE = {"type": "Sprite2D"}
_LOOKS = {"flip_h": True, "z_index": 1, "modulate": "red", "scale": [2, 2], "offset": [1, 1]}
_TINTED = {**_PICTURE, "properties": _LOOKS}
_PARTS = [_PICTURE, {"type": "Timer"}, {"type": "Marker2D"}]
POOLED = {
    "sprite": _PICTURE,
    "bullet": {"type": "Area2D", "properties": {"shape": {"circle": 2}}, "children": [_PICTURE]},
    "figure": {"type": "Node2D", "children": [{**_TINTED, "name": f"Part{n}"} for n in range(9)]},
    "enemy": {
        "type": "CharacterBody2D",
        "properties": {"shape": {"rect": [8, 8]}},
        "children": [*_PARTS, {"type": "Area2D", "properties": {"shape": {"circle": 9}}}],
        "connections": [
            {"from": "Timer", "signal": "timeout", "to": "Sprite2D", "method": "hide"},
            {"from": "Area2D", "signal": "body_entered", "to": "Sprite2D", "method": "show"},
        ],
    },
}


def times_ms(action: Callable[[], object], times: int) -> list[float]:
    spans = []
    for _ in range(times):
        began = time.thread_time()
        action()
        spans.append((time.thread_time() - began) * 1000)
    return spans[times // 4 :]


def frame_ms(build: Callable[[Node2D, int], None], n: int) -> float:
    tree = SceneTree(viewport=SIZE)
    tree.root.add_child(world := Node2D())
    build(world, n)
    with Display(tree, size=SIZE) as display:
        result = statistics.median(times_ms(display.frame, 160))
    tree.close()
    return result


def churn_ms(reference: str, pooled: bool) -> float:
    """A thousand instances come and go in each tick."""
    gc.collect()
    tree, scene = SceneTree(), load_scene(reference)
    pool = ObjectPool(scene=scene)

    def instantiate(parent: Node) -> Any:
        parent.add_child(node := scene.instantiate())
        return node

    make, drop = (pool.acquire, pool.release) if pooled else (instantiate, Node.free)

    def churn() -> None:
        for node in [make(tree.root) for _ in range(1000)]:
            drop(node)
        tree.step()  # physics holds on to what has left until then

    # The mean, since the garbage collector's turns are a large part of it.
    result = statistics.mean(times_ms(churn, 60))
    tree.close()
    return result


def main(names: list[str]) -> None:
    print("| Milliseconds a frame | n = 500 | n = 5,000 |\n|---|---|---|")
    for build in SCENES:
        if not names or build.__name__ in names:
            small, large = frame_ms(build, 500), frame_ms(build, 5000)
            print(f"| {build.__doc__} | {small:.2f} | {large:.2f} |", flush=True)
    if not names or "pools" in names:
        print("\n| Milliseconds for 1,000 | instantiate, free | acquire, release |\n|---|---|---|")
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "pooled.json")
            file.write_text(json.dumps({"format": 1, "scenes": POOLED}))
            for name in POOLED:
                new, reused = (churn_ms(f"{file}#{name}", pooled) for pooled in (False, True))
                print(f"| {name} | {new:.2f} | {reused:.2f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
