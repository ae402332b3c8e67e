from functools import partial

import pytest

from framework import Node, Resource, Signal, TreeError


@pytest.fixture
def bell(w):
    w.add("bell", "cat", "keg/rat", "gull")
    return w.bell.pinged


def test_listeners_run_in_connection_order_with_every_argument(w, bell):
    for node in (w.gull, w.cat):
        bell.connect(node.hear)
    for count in range(5):
        bell.emit(*[None] * count)
        args = "(None)" * count
        assert w.seen() == f"gull.hear{args} cat.hear{args}"
    w.cat.pinged.emit()
    bell.disconnect(w.gull.hear)
    bell.emit()
    assert w.seen() == "cat.hear"


def test_bad_connections_are_errors(w, bell):
    bell.connect(w.cat.hear)
    with pytest.raises(TreeError, match='hear is already connected to "pinged"'):
        bell.connect(w.cat.hear)
    with pytest.raises(TreeError, match="not connected"):
        bell.disconnect(w.rat.hear)
    with pytest.raises(TypeError, match="function or method"):
        bell.connect(None)


def test_one_shots_are_all_dropped_before_any_listener_runs(w, bell):
    bell.connect(w.cat.hear)
    bell.connect(w.rat.hear, one_shot=True)
    w.once("cat.hear(1)", lambda: bell.emit(2))
    bell.emit(1)
    assert w.seen() == "cat.hear(1) cat.hear(2) rat.hear(1)"
    bell.connect(w.rat.hear, one_shot=True)
    bell.emit(3)
    bell.emit(4)
    assert w.seen() == "cat.hear(3) rat.hear(3) cat.hear(4)"


def test_deferred_listeners_share_the_queue_of_deferred_calls(w, bell):
    bell.connect(w.cat.hear, deferred=True)
    bell.emit(1)
    w.rat.call_deferred("hear")
    bell.emit(2)
    assert w.seen() == ""
    assert w.step("hear") == "cat.hear(1) rat.hear cat.hear(2)"


def test_a_deferred_emission_outlives_its_emitter_but_not_its_listener(w, bell):
    heard = []
    bell.connect(heard.append, deferred=True)
    bell.connect(w.cat.hear, deferred=True)
    bell.emit(1)
    w.bell.free()
    w.cat.free()
    assert (w.step("hear"), heard) == ("", [1])


def test_an_emission_keeps_the_listeners_it_began_with(w, bell):
    bell.connect(w.cat.hear)
    bell.connect(w.rat.hear)
    w.once("cat.hear(1)", lambda: (bell.disconnect(w.rat.hear), bell.connect(w.gull.hear)))
    bell.emit(1)
    bell.emit(2)
    assert w.seen() == "cat.hear(1) rat.hear(1) cat.hear(2) gull.hear(2)"


def test_an_inner_emission_finishes_first(w, bell):
    bell.connect(w.cat.hear)
    bell.connect(w.rat.hear)
    w.once("cat.hear(1)", lambda: bell.emit(2))
    bell.emit(1)
    assert w.seen() == "cat.hear(1) cat.hear(2) rat.hear(2) rat.hear(1)"


def test_freed_listeners_are_skipped_at_once_and_removed_ones_still_hear(w, bell):
    for node in (w.cat, w.rat, w.gull):
        bell.connect(node.hear)
    w.root.remove_child(w.gull)
    w.once("cat.hear", w.keg.free)
    bell.emit()
    assert w.seen("hear") == "cat.hear gull.hear"


@pytest.mark.parametrize("form", ["method", "partial", "lambda", "emit"])
def test_freeing_drops_every_form_of_listener(w, bell, form):
    self = w.cat
    forms = {"method": self.hear, "partial": partial(self.hear, 1), "emit": self.pinged.emit}
    bell.connect(listener := forms.get(form, lambda: self.hear()))
    assert bell.is_connected(listener)
    self.free()
    assert not bell.has_connections()
    bell.connect(listener)
    assert not bell.has_connections()


def test_a_freed_emitter_has_no_connections(w, bell):
    bell.connect(w.cat.hear)
    w.bell.free()
    bell.connect(w.rat.hear)
    w.bell.tree_entered.connect(w.rat.hear)
    assert not (bell.has_connections())
    assert not (w.bell.tree_entered.has_connections())


def test_a_resource_can_have_signals(tree):
    class Purse(Resource):
        changed = Signal(int)

    heard, purse = [], Purse()
    purse.changed.connect(heard.append, deferred=True)
    purse.changed.emit(3)
    tree.step()
    assert heard == [3]


def test_ten_thousand_listeners_can_free_themselves_in_one_emission(w, bell):
    for _ in range(10_000):
        w.gull.add_child(node := Node())
        bell.connect(node.free)
    bell.emit()
    assert (w.gull.get_child_count(), bell.has_connections()) == (0, False)
