"""The garbage collector never has a big tree to walk, and garbage still goes in the end."""

import gc
import weakref

import pytest

from framework import Node, ObjectPool, load_scene
from framework.core import collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def big(tree):
    for _ in range(collector.BIG_TREE + 1):
        tree.root.add_child(Node())
    return tree


def frozen_garbage(tree):
    knot, ballast = Knot(), [[] for _ in range(30_000)]
    tree.step(collector.TICKS_APART)
    assert len(gc.get_objects()) < len(ballast) / 3
    return weakref.ref(knot)


def test_a_small_tree_without_a_window_leaves_the_collector_alone(tree):
    before, ballast = gc.get_freeze_count(), [[] for _ in range(30_000)]
    tree.step(collector.TICKS_APART)
    assert gc.get_freeze_count() <= before
    assert len(gc.get_objects()) > len(ballast)


def test_closing_gives_back_what_was_frozen(big):
    knot = frozen_garbage(big)
    big.close()
    gc.collect()
    assert knot() is None


def test_a_change_of_scene_frees_old_cycles(big, project):
    knot = frozen_garbage(big)
    big.change_scene_to_packed(load_scene(project.scenes(main={"type": "Node"})))
    big.step()
    assert knot() is None


def test_old_cycles_cannot_pile_up_without_end(big, monkeypatch):
    knot = frozen_garbage(big)
    monkeypatch.setattr("sys.getallocatedblocks", lambda: 10**12)
    monkeypatch.setattr(collector, "_sweep_at", collector._sweep_at)  # to be put back
    frozen_garbage(big)
    assert knot() is None


async def listen(node):
    await node.tree_entered


@pytest.mark.parametrize("end", ["free", "recycle"])
def test_a_pooled_node_with_a_waiting_coroutine_needs_no_collector(tree, project, end):
    pool = ObjectPool(scene=project.scenes(main={"type": "Node"}), max_size=1, when_full="grow")
    pool.acquire(tree.root)
    surplus = pool.acquire(tree.root)
    surplus.start_coroutine(listen(surplus))
    gc.disable()
    try:
        getattr(surplus, end)()
        tree.step()
        surplus = weakref.ref(surplus)
        assert surplus() is None
    finally:
        gc.enable()
