"""The garbage collector never has a big tree to walk, and garbage still goes in the end."""

import gc
import sys
import weakref

import pytest

from framework import (
    AnimatableBody2D,
    Area2D,
    CharacterBody2D,
    Node,
    ObjectPool,
    SceneTree,
    Shape,
    StaticBody2D,
    load_scene,
)
from framework.core import collector
from framework.scene.limits import room_to_load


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


def test_old_cycles_cannot_pile_up_without_end(big, memory_has_doubled):
    knot = frozen_garbage(big)
    memory_has_doubled()
    frozen_garbage(big)
    assert knot() is None


@pytest.fixture
def memory_has_doubled(monkeypatch):
    """From the call on."""

    def double():
        monkeypatch.setattr("sys.getallocatedblocks", lambda: 10**12)
        monkeypatch.setattr(collector, "_sweep_at", collector._sweep_at)  # to be put back

    return double


def test_trees_that_come_and_go_leave_no_pile(big, memory_has_doubled):
    knot = frozen_garbage(big)
    SceneTree().close()
    memory_has_doubled()
    big.step()
    assert knot() is None


@pytest.mark.parametrize("left_open", [False, True])
def test_loading_again_and_again_leaves_no_pile(big, memory_has_doubled, left_open):
    def load():
        with room_to_load():
            knots = [Knot() for _ in range(30_000)]
        return weakref.ref(knots[0])

    frozen_garbage(big)
    if not left_open:
        big.close()
    knot = load()
    memory_has_doubled()
    load()
    assert knot() is None


def test_a_load_leaves_alone_what_the_program_has_frozen():
    collector.thaw()
    gc.freeze()
    try:
        frozen = gc.get_freeze_count()
        with room_to_load():
            ballast = [[] for _ in range(30_000)]
        assert gc.get_freeze_count() == pytest.approx(frozen, abs=len(ballast) / 10)
    finally:
        gc.unfreeze()


def test_a_tree_leaves_alone_what_the_program_has_frozen(big, project):
    knot = Knot()
    collector.thaw()
    gc.freeze()
    try:
        knot, ballast = weakref.ref(knot), [[] for _ in range(30_000)]
        big.step(collector.TICKS_APART)
        assert len(gc.get_objects()) > len(ballast)
        big.change_scene_to_packed(load_scene(project.scenes(main={"type": "Node"})))
        big.step()
        big.close()
        gc.collect()
        assert knot() is not None
    finally:
        gc.unfreeze()


def test_a_collector_that_is_switched_off_stays_off(big):
    gc.disable()
    try:
        ballast = [[] for _ in range(30_000)]
        big.step(collector.TICKS_APART)
        assert len(gc.get_objects()) > len(ballast)
    finally:
        gc.enable()


def test_a_change_of_scene_leaves_alone_a_collector_that_was_switched_off_since(big, project):
    knot = frozen_garbage(big)
    gc.disable()
    try:
        ballast = [[] for _ in range(30_000)]
        big.change_scene_to_packed(load_scene(project.scenes(main={"type": "Node"})))
        big.step()
        assert len(gc.get_objects()) > len(ballast)
        assert knot() is not None
    finally:
        gc.enable()


def test_no_other_thread_can_run_while_objects_are_counted():
    """One that was halfway through `tuple(...)` would fail with a SystemError."""
    events = []
    collector.keep_short()  # which counts nothing the first time
    sys.setprofile(lambda frame, event, called: events.append(called))
    try:
        collector.keep_short()
    finally:
        sys.setprofile(None)
        collector.thaw()
    assert gc.isenabled in events  # as are all the calls that Python code has made
    assert gc.get_objects not in events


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


@pytest.mark.parametrize("kind", [Area2D, StaticBody2D, CharacterBody2D, AnimatableBody2D])
def test_bodies_that_come_and_go_under_a_character_need_no_collector(tree, kind):
    class Faller(CharacterBody2D):
        def physics_update(self, dt):
            self.velocity = 0, 60
            self.move_and_slide()

    def come_and_go():
        faller.position = 0, -8
        tree.root.add_child(body := kind(shape=Shape.rect(32, 8)))
        tree.step(2)
        body.x += 1
        tree.step(2)
        body.free()
        tree.step()

    tree.root.add_child(faller := Faller(shape=Shape.rect(8, 8)))
    come_and_go()
    gc.collect()
    gc.disable()
    try:
        for _ in range(5):
            come_and_go()
        assert gc.collect() == 0
    finally:
        gc.enable()
