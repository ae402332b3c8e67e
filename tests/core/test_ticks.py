"""The order of a tick, switches, pausing and deferred calls."""

import pytest

from framework import Node, ProcessMode, SceneTree, TreeError


def test_physics_comes_first_and_each_pass_is_in_tree_order(w):
    w.add("ship", "dock")
    w.ship.add_child(w.make("keg"))
    assert w.step("physics", "update") == (
        "ship.physics keg.physics dock.physics ship.update keg.update dock.update"
    )


def test_dt_follows_the_tick_rate():
    class Clock(Node):
        def update(self, dt):
            self.dt = dt

    tree = SceneTree(tick_rate=50)
    tree.root.add_child(clock := Clock())
    tree.step(3)
    assert (clock.dt, clock.get_process_delta_time(), tree.tick) == (0.02, 0.02, 3)
    with pytest.raises(ValueError, match="tick_rate is 0"):
        SceneTree(tick_rate=0)


@pytest.mark.parametrize(("hook", "expected"), [("physics", "rat.update"), ("update", "")])
def test_a_new_node_waits_for_the_next_pass(w, hook, expected):
    w.add("ship")
    w.once(f"ship.{hook}", lambda: w.ship.add_child(w.make("rat")))
    assert w.step("physics", "update") == f"ship.physics ship.update {expected}".strip()


@pytest.mark.parametrize("how", ["remove", "free", "reparent"])
def test_a_node_that_leaves_in_a_pass_loses_its_turn_and_nobody_else_does(w, how):
    w.add("gull", "cat", "keg/rat", "dock")
    leave = {
        "remove": w.root.remove_child,
        "free": Node.free,
        "reparent": lambda n: n.reparent(w.dock),
    }
    w.once("cat.update", lambda: (leave[how](w.gull), leave[how](w.keg)))
    assert w.step("update") == "gull.update cat.update dock.update"


def test_reordering_shows_from_the_next_pass(w):
    w.add("cat", "rat", "gull")
    w.once("cat.update", lambda: w.root.move_child(w.gull, 1))
    assert w.step("update") == "cat.update rat.update gull.update"
    assert w.step("update") == "cat.update gull.update rat.update"


def test_switches_are_independent_and_spare_children(w):
    w.add("keg/rat")
    w.keg.set_process(False)
    w.rat.set_physics_process(False)
    assert w.step() == "keg.physics rat.update"
    assert (w.keg.is_processing(), w.keg.is_physics_processing()) == (False, True)
    assert not Node().is_processing()


def test_switching_off_acts_at_once_and_on_from_the_next_pass(w):
    w.add("cat", "rat", "gull")
    w.rat.set_process(False)
    w.once("cat.update", lambda: (w.rat.set_process(True), w.gull.set_process(False)))
    assert w.step("update") == "cat.update"
    assert w.step("update") == "cat.update rat.update"


def test_ready_switches_processing_on_before_it_runs(w):
    w.make("cat", "rat").set_process(False)
    w.once("rat.ready", lambda: w.rat.set_process(False))
    w.add("cat", "rat")
    assert w.step("update") == "cat.update"


def test_each_pass_has_its_own_priority_which_children_do_not_inherit(w):
    w.add("keg/rat", "cat")
    w.keg.process_priority, w.cat.process_physics_priority = 5, -1
    assert w.step() == "cat.physics keg.physics rat.physics rat.update cat.update keg.update"
    w.keg.process_priority = 0
    assert w.step("update") == "keg.update rat.update cat.update"


@pytest.mark.parametrize(
    ("mode", "running", "paused"),
    [
        ("inherit", True, False),
        ("pausable", True, False),
        ("when_paused", False, True),
        ("always", True, True),
        ("disabled", False, False),
    ],
)
def test_the_nearest_process_mode_decides(w, mode, running, paused):
    w.add("ship/keg/rat")
    w.ship.process_mode = mode
    w.rat.process_mode = ProcessMode.WHEN_PAUSED if running else ProcessMode.PAUSABLE
    for w.tree.paused, runs in ((False, running), (True, paused)):
        seen = w.step()
        assert ("keg.update" in seen, "ship.physics" in seen, w.keg.can_process()) == (runs,) * 3
        assert ("rat.update" in seen) == (w.tree.paused == running)


def test_pausing_takes_hold_in_mid_pass_and_stops_only_hooks(w):
    w.add("cat", "rat")
    w.once("cat.physics", lambda: setattr(w.tree, "paused", True))
    assert w.step() == "cat.physics"
    w.rat.add_to_group("pests")
    w.cat.pinged.connect(w.rat.hear)
    w.cat.pinged.emit(1)
    w.tree.call_group("pests", "hear", 2)
    w.cat.call_deferred("hear", 3)
    w.rat.queue_free()
    assert w.step() == "rat.hear(1) rat.hear(2) cat.hear(3) rat.exit"
    assert w.tree.tick == 2


def test_deferred_calls_run_in_order_at_the_end_of_their_pass(w):
    w.add("cat")
    w.cat.call_deferred(w.cat.hear, 1)
    w.cat.call_deferred(w.cat.hear, 1)
    w.once("cat.physics", lambda: w.cat.call_deferred("hear", 2))
    w.once("cat.update", lambda: (w.cat.call_deferred("hear", 3), w.cat.call_deferred("hear", 4)))
    w.once("cat.hear(3)", lambda: w.cat.call_deferred("hear", 5))
    assert w.step() == (
        "cat.physics cat.hear(1) cat.hear(1) cat.hear(2) "
        "cat.update cat.hear(3) cat.hear(4) cat.hear(5)"
    )


def test_calls_precede_frees_and_a_freed_node_gets_none(w):
    w.add("cat", "rat", "gull")
    w.rat.queue_free()
    w.rat.call_deferred("hear")
    w.gull.call_deferred("hear")
    w.cat.call_deferred(w.gull.hear)
    w.gull.free()
    assert w.step("hear", "exit") == "gull.exit rat.hear rat.exit"


def test_a_call_deferred_by_a_free_runs_but_its_own_free_waits(w):
    w.add("cat", "rat")
    w.once("cat.update", w.rat.queue_free)
    w.once("rat.exit", lambda: w.cat.call_deferred("hear"))
    w.once("cat.hear", w.cat.queue_free)
    assert w.step("hear", "exit") == "rat.exit cat.hear"
    assert w.step() == "cat.physics cat.exit"


def test_ready_can_defer_a_sibling(w):
    w.make("ship/mast", "keg")
    w.once("mast.ready", lambda: w.ship.call_deferred("add_child", w.keg))
    w.add("ship")
    w.mast.set_deferred("process_priority", 1)
    assert w.step("ready", "update") == "keg.ready ship.update keg.update mast.update"


def test_deferring_the_result_of_a_call_is_refused(w):
    with pytest.raises(TypeError, match="takes a method and then its arguments"):
        w.root.call_deferred(None)


def test_a_tick_cannot_start_inside_a_tick_and_the_tree_survives_the_error(w):
    w.add("cat")
    w.once("cat.update", w.tree.step)
    with pytest.raises(TreeError, match="inside a tick"):
        w.step()
    w.seen()
    assert w.step() == "cat.physics cat.update"


def test_chance_repeats_with_the_seed():
    draws = [SceneTree(seed=seed).random.random() for seed in (4, 4, 5)]
    assert draws[0] == draws[1] != draws[2]


def test_trees_share_no_state(w):
    w.add("cat")
    other = SceneTree()
    w.cat.add_to_group("pets")
    w.cat.pinged.connect(w.make("stray").hear, deferred=True)
    w.cat.pinged.emit()
    w.cat.queue_free()
    w.tree.input.action_press("jump")
    other.paused = True
    other.step(2)
    assert (w.seen(), w.tree.tick, other.get_node_count()) == ("", 0, 1)
    assert not (other.has_group("pets"))
    assert not (other.input.is_anything_pressed())
    assert w.step() == "cat.physics stray.hear cat.exit"
