"""Entering, being ready, leaving and being freed."""

import gc
import weakref

import pytest

from framework import Node, Node2D, Timer, TreeError, is_instance_valid
from tests.core.probes import names


def test_parents_enter_first_and_are_ready_and_leave_last(w):
    w.root.add_child(w.make("ship/mast", "ship/hold/rat", "ship/hold/keg"))
    assert w.seen() == (
        "ship.enter mast.enter hold.enter rat.enter keg.enter "
        "mast.ready rat.ready keg.ready hold.ready ship.ready"
    )
    w.root.remove_child(w.ship)
    assert w.seen() == "keg.exit rat.exit hold.exit mast.exit ship.exit"


def test_nothing_is_called_outside_the_tree(w):
    w.make("ship/mast", "ship/keg")
    w.ship.remove_child(w.mast)
    w.keg.free()
    assert w.step() == ""
    assert (w.ship.get_child_count(), w.mast.get_parent()) == (0, None)


def test_ready_comes_once_unless_requested(w):
    w.add("ship/mast")
    w.root.remove_child(w.ship)
    w.mast.add_child(w.make("flag"))
    w.root.add_child(w.ship)
    assert w.seen("ready") == "flag.ready"
    w.mast.request_ready()
    for expected in ("mast.ready", ""):
        w.root.remove_child(w.ship)
        w.root.add_child(w.ship)
        assert w.seen("ready") == expected


@pytest.mark.parametrize("hook", ["enter", "exit"])
def test_a_node_is_inside_and_its_children_outside_during(w, hook):
    states = []
    w.make("ship/mast")
    w.once(f"ship.{hook}", lambda: states.extend([w.ship.get_path(), w.mast.is_inside_tree()]))
    w.root.add_child(w.ship)
    w.root.remove_child(w.ship)
    assert states == ["/root/ship", False]
    assert w.mast.get_parent() is w.ship


def test_a_child_added_in_enter_is_ready_with_its_siblings(w):
    w.make("ship/mast", "keg")
    w.once("ship.enter", lambda: w.ship.add_child(w.keg))
    w.root.add_child(w.ship)
    assert w.seen() == "ship.enter keg.enter mast.enter mast.ready keg.ready ship.ready"


def test_a_child_added_in_ready_is_ready_at_once(w):
    w.make("ship/mast", "flag")
    w.once("mast.ready", lambda: (w.mast.add_child(w.flag), w.mast.note("added")))
    w.root.add_child(w.ship)
    assert w.seen("ready", "added") == "mast.ready flag.ready mast.added ship.ready"


def test_tree_signals_follow_the_hooks_and_exited_waits_for_the_branch(w):
    w.make("ship/mast", "ship/keg")
    for node in (w.ship, w.mast, w.keg):
        for event in ("entered", "exiting", "exited"):
            getattr(node, f"tree_{event}").connect(lambda n=node, e=event: n.note(e))
    w.root.add_child(w.ship)
    assert (
        w.seen("enter") == "ship.enter ship.entered mast.enter mast.entered keg.enter keg.entered"
    )
    parents = []
    w.once("keg.exited", lambda: parents.extend([w.ship.get_parent(), w.keg.get_parent()]))
    w.root.remove_child(w.ship)
    assert w.seen() == (
        "keg.exit keg.exiting mast.exit mast.exiting ship.exit ship.exiting "
        "keg.exited mast.exited ship.exited"
    )
    assert parents == [None, w.ship]


def test_reparent_leaves_and_enters_without_ready(w):
    w.add("ship/keg/rat", "dock/crane")
    w.keg.reparent(w.ship)
    assert w.seen() == ""
    w.keg.reparent(w.dock)
    assert w.seen() == "rat.exit keg.exit keg.enter rat.enter"
    assert names(w.dock.get_children()) == "crane keg"


@pytest.mark.parametrize("hook", ["enter", "ready", "exit"])
@pytest.mark.parametrize("change", ["add_child", "remove_child", "move_child"])
def test_a_parent_that_is_passing_on_a_hook_refuses_changes(w, hook, change):
    w.make("ship/mast", "ship/keg", "rat")
    args = {"add_child": [w.rat], "remove_child": [w.keg], "move_child": [w.keg, 0]}[change]

    def attempt():
        with pytest.raises(TreeError, match=f"busy.*call_deferred.*{change}"):
            getattr(w.ship, change)(*args)

    w.once(f"mast.{hook}", attempt)
    w.root.add_child(w.ship)
    w.ship.remove_child(w.mast)
    assert not w.waiting
    assert names(w.ship.get_children()) == "keg"


@pytest.mark.parametrize("hook", ["enter", "exit"])
def test_moving_a_child_that_is_outside_makes_no_empty_group(w, hook):
    w.make("ship/mast", "ship/keg")
    w.keg.add_to_group("cargo")
    w.once(f"ship.{hook}", lambda: (w.ship.move_child(w.keg, 0), groups.append(cargo())))
    groups, cargo = [], lambda: w.tree.get_first_node_in_group("cargo")
    w.root.add_child(w.ship)
    w.ship.free()
    assert groups == [None]
    assert not w.tree.has_group("cargo")


def test_impossible_changes_are_refused_and_change_nothing(w):
    w.add("ship/keg/rat")
    w.make("raft/oar", "wreck")
    w.wreck.free()
    for change, message in [
        (lambda: w.root.add_child(w.keg), "already has a parent"),
        (lambda: w.oar.add_child(w.raft), "its own descendant"),
        (lambda: w.raft.add_child(w.raft), "its own descendant"),
        (lambda: w.keg.reparent(w.rat), "its own descendant"),
        (lambda: w.keg.reparent(w.wreck), "is gone"),
        (lambda: w.keg.add_child(w.wreck), "is gone"),
        (lambda: w.raft.reparent(w.ship), "no parent yet"),
        (lambda: w.root.remove_child(w.keg), "is not a child"),
        (w.root.free, "root cannot be freed"),
        (w.raft.get_tree, "not in a tree"),
    ]:
        with pytest.raises(TreeError, match=message):
            change()
    for change in (w.ship.add_child, w.ship.remove_child, w.keg.reparent):
        with pytest.raises(TypeError, match="takes a node"):
            change("keg")
    assert (w.seen(), w.rat.get_path()) == ("", "/root/ship/keg/rat")


def test_a_node_queued_between_ticks_gets_one_physics_update(w):
    w.add("keg/rat")
    w.keg.queue_free()
    assert (w.keg.is_queued_for_deletion(), w.rat.is_queued_for_deletion()) == (True, False)
    assert w.step() == "keg.physics rat.physics rat.exit keg.exit"
    assert not any(map(is_instance_valid, (w.keg, w.rat, None)))


def test_a_node_queued_in_a_pass_keeps_its_turn(w):
    w.add("cat", "rat", "keg")
    w.once("cat.update", w.rat.queue_free)
    assert w.step("update", "exit") == "cat.update rat.update keg.update rat.exit"


def test_queued_nodes_go_in_order_and_once_and_may_queue_more(w):
    w.add("ship/mast", "ship/keg", "cat", "rat", "gull")
    for node in (w.rat, w.ship, w.mast, w.rat, w.cat):
        node.queue_free()
    w.cat.free()
    w.once("rat.exit", w.gull.queue_free)
    assert w.step("exit", "update") == "cat.exit rat.exit keg.exit mast.exit ship.exit gull.exit"


def test_a_node_outside_the_tree_can_be_queued(w):
    w.make("raft").queue_free()
    assert is_instance_valid(w.raft)
    w.step()
    assert not is_instance_valid(w.raft)


@pytest.mark.parametrize("hook", ["enter", "ready", "physics", "update", "exit"])
@pytest.mark.parametrize("victim", ["sea", "ship", "keg", "rat", "mast"])
def test_freeing_from_any_hook_gives_one_exit_for_each_enter(w, hook, victim):
    w.add("sea")
    w.log.append("sea.enter")
    w.make("ship/keg/rat", "ship/mast")
    w.once(f"keg.{hook}", getattr(w, victim).free)
    w.sea.add_child(w.ship)
    w.tree.step()
    w.keg.free()
    w.tree.step()
    assert not is_instance_valid(getattr(w, victim))
    w.tree.close()
    assert w.tree.get_node_count() == 1
    for name in ("sea", "ship", "keg", "rat", "mast"):
        assert w.log.count(f"{name}.enter") == w.log.count(f"{name}.exit") <= 1


def test_the_ancestors_of_a_leaving_branch_wait_for_it(w):
    w.add("sea/ship/hold/keg/rat", "sea/ship/hold/cat")
    w.once("cat.exit", w.sea.free)

    def remove():
        with pytest.raises(TreeError, match="busy while a branch below it leaves"):
            w.root.remove_child(w.sea)

    w.once("keg.exit", remove)
    w.ship.remove_child(w.hold)
    assert w.seen() == "cat.exit rat.exit keg.exit hold.exit"
    assert w.step("exit") == "ship.exit sea.exit"
    assert (w.tree.get_node_count(), is_instance_valid(w.rat)) == (1, True)


def test_a_freed_branch_goes_without_the_garbage_collector(tree):
    class Busy(Node2D):
        def ready(self):
            self.add_to_group("busy")
            self.add_child(timer := Timer(autostart=True))
            timer.timeout.connect(self.queue_free)
            self.tree_exiting.connect(lambda: self.hide())
            self.get_tree().root.tree_exited.connect(self.show, deferred=True)
            self.set_process_input(False)

        def update(self, dt):
            self.x += 1

        def handle_input(self, event):
            self.hide()

    tree.root.add_child(keeper := Node())
    keeper.add_to_group("busy")
    top = Busy()
    top.add_child(Busy())
    tree.root.add_child(top)
    tree.step()
    assert len(tree.get_nodes_in_group("busy")) == 3
    links = [weakref.ref(node) for node in (top, *top.find_children())]
    gc.disable()
    try:
        top.free()
        del top
        assert [link() for link in links] == [None] * 4
    finally:
        gc.enable()
