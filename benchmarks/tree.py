"""CPU time for wide, deep and changing trees, at two sizes; see docs/performance.md.

    python benchmarks/tree.py [NAME...]

Each case builds what it needs, and returns the work to time. Nothing is drawn.
"""

import gc
import random
import statistics
import sys
import time
from collections import deque
from collections.abc import Callable

from framework import Node, Node2D, SceneTree, Vec2

SIZES = 5_000, 50_000
DEPTH = 200
chance = random.Random(3)

Work = Callable[[], object]


class Ticker(Node2D):
    def update(self, dt: float) -> None:
        pass


class Drifter(Node2D):
    velocity: Vec2 = Vec2(3.0, 4.0)

    def update(self, dt: float) -> None:
        self.position += self.velocity * dt


def crowd(world: Node, n: int, kind: type[Node] = Ticker) -> list[Node]:
    """Children in a group, which have played a tick; returned in no order."""
    for _ in range(n):
        world.add_child(child := kind())
        child.add_to_group("crowd")
    world.get_tree().step()
    return chance.sample(world.get_children(), n)


def each_then_tick(world: Node, nodes: list[Node], action: Callable[[Node], object]) -> Work:
    def work() -> None:
        for node in nodes:
            action(node)
        world.get_tree().step()
        world.get_tree().get_nodes_in_group("crowd")

    return work


def add(world: Node, n: int) -> Work:
    """add n children"""
    return each_then_tick(world, [Ticker() for _ in range(n)], world.add_child)


def clash(world: Node, n: int) -> Work:
    """add n children of one name, with readable names"""
    nodes: list[Node] = [Ticker("Coin") for _ in range(n)]
    return each_then_tick(world, nodes, lambda node: world.add_child(node, True))


def move(world: Node, n: int) -> Work:
    """`move_child` each of n to anywhere"""
    return each_then_tick(
        world, crowd(world, n), lambda c: world.move_child(c, chance.randrange(n))
    )


def move_to_one_place(world: Node, n: int) -> Work:
    """`move_child` each of n to the second place"""
    return each_then_tick(world, crowd(world, n), lambda child: world.move_child(child, 1))


def look_up(world: Node, n: int) -> Work:
    """`get_index` and `get_node` of each of n"""
    return each_then_tick(world, crowd(world, n), lambda c: (c.get_index(), world.get_node(c.name)))


def unique(world: Node, n: int) -> Work:
    """100 look-ups of a `%Name` among n"""
    world.add_child(holder := Node())
    holder.add_child(Node("Goal"))
    return each_then_tick(world, crowd(world, n)[:100], lambda node: node.get_node("%Goal"))


def free(world: Node, n: int) -> Work:
    """free n children in any order"""
    return each_then_tick(world, crowd(world, n), Node.free)


def regroup(world: Node, n: int) -> Work:
    """take each of n out of a group, asking for its first member each time"""

    def leave(node: Node) -> None:
        node.remove_from_group("crowd")
        world.get_tree().get_first_node_in_group("crowd")

    return each_then_tick(world, crowd(world, n), leave)


def deep(world: Node, n: int) -> Work:
    """build n nodes in chains 200 deep, from the top down"""

    def chain(parent: Node) -> None:
        for _ in range(DEPTH):
            parent.add_child(parent := Ticker())

    return each_then_tick(world, [world] * (n // DEPTH), chain)


def pause_deep(world: Node, n: int) -> Work:
    """pause and resume those"""
    deep(world, n)()

    def work() -> None:
        for paused in (True, False):
            world.get_tree().paused = paused

    return work


def vectors(world: Node, n: int) -> Work:
    """a tick of n times `position += velocity * dt`"""
    crowd(world, n, Drifter)
    return world.get_tree().step


CASES = [add, clash, move, move_to_one_place, look_up, unique, free, regroup, deep, pause_deep]
CASES += [vectors]


def ms_of(work: Work) -> float:
    began = time.process_time()
    work()
    return (time.process_time() - began) * 1000


def case_ms(case: Callable[[Node, int], Work], n: int) -> float:
    tree = SceneTree()
    tree.root.add_child(world := Node2D())
    ms = ms_of(case(world, n))
    tree.close()
    return ms


def churn(n: int) -> str:
    """Among n still nodes, 20 a tick are freed and 20 spawned, and a script keeps a growing log."""
    tree, log = SceneTree(), list[object]()
    tree.root.add_child(world := Node2D())
    living = deque(crowd(world, n, Node2D))

    def tick() -> None:
        for _ in range(20):
            living.popleft().queue_free()
            world.add_child(node := Node2D())
            living.append(node)
        log.append([[tree.tick] for _ in range(100)])
        tree.step()

    spans = [ms_of(tick) for _ in range(3000)]
    tree.close()
    return f"{statistics.median(spans):.2f}, worst {max(spans):.1f}"


def main(names: list[str]) -> None:
    print("| Milliseconds | n = 5,000 | n = 50,000 |\n|---|---|---|")
    for case in CASES:
        if not names or case.__name__ in names:
            gc.collect()
            small, large = (case_ms(case, n) for n in SIZES)
            print(f"| {case.__doc__} | {small:.1f} | {large:.1f} |", flush=True)
    if not names or "churn" in names:
        print("| a tick that spawns, frees and allocates, among n |", end=" ")
        print(*map(churn, SIZES), sep=" | ", end=" |\n")


if __name__ == "__main__":
    main(sys.argv[1:])
