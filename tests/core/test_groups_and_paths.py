import pytest

from framework import Node, Node2D, NodeNotFoundError, Timer
from tests.core.probes import names


def test_groups_are_in_tree_order_however_they_were_joined(w):
    w.add("keg/rat", "cat")
    for node in (w.cat, w.rat, w.keg, w.cat):
        node.add_to_group("aboard")
    assert names(w.tree.get_nodes_in_group("aboard")) == "keg rat cat"
    w.root.move_child(w.cat, 0)
    w.keg.remove_from_group("aboard")
    w.keg.remove_from_group("ashore")
    w.root.add_to_group("aboard")  # it has no `hear`
    w.tree.call_group("aboard", "hear", 1)
    w.tree.call_group("ashore", "hear")
    assert w.seen() == "cat.hear(1) rat.hear(1)"
    w.tree.set_group("aboard", "process_priority", 2)
    assert (w.rat.process_priority, w.keg.process_priority) == (2, 0)
    assert w.tree.get_first_node_in_group("aboard") is w.root
    assert w.tree.get_node_count_in_group("aboard") == 3


def test_membership_lasts_outside_the_tree_but_is_not_listed(w):
    w.make("cat").add_to_group("pets")
    for change, count in ((w.root.add_child, 1), (w.root.remove_child, 0), (w.root.add_child, 1)):
        change(w.cat)
        assert w.tree.get_nodes_in_group("pets") == [w.cat] * count
        assert (w.cat.get_groups(), w.tree.has_group("pets")) == (["pets"], bool(count))
    w.cat.queue_free()
    assert w.tree.get_node_count_in_group("pets") == 1
    w.step()
    assert w.tree.get_first_node_in_group("pets") is None


def test_a_group_call_skips_only_those_that_left_the_tree(w):
    w.add("cat", "keg/rat", "gull", "crab")
    for node in (w.cat, w.rat, w.gull):
        node.add_to_group("pets")

    def change():
        w.keg.reparent(w.crab)
        w.gull.remove_from_group("pets")
        w.crab.add_to_group("pets")

    w.once("cat.hear", change)
    w.tree.call_group("pets", "hear")
    assert w.seen("hear") == "cat.hear gull.hear"
    w.tree.call_group("pets", "hear")
    assert w.seen() == "cat.hear crab.hear rat.hear"


def test_paths(w):
    w.add("ship/keg/rat", "ship/mast")
    for path, node in {
        ".": w.rat,
        "../../mast": w.mast,
        "/root": w.root,
        "/root/ship/keg": w.keg,
    }.items():
        assert w.rat.get_node(path) is node
    for path in ("", "/ship", "keg", "../../../..", "/"):
        assert (w.rat.get_node_or_null(path), w.rat.has_node(path)) == (None, False)
    assert w.rat.get_path_to(w.mast) == "../../mast"
    assert w.rat.get_path_to(w.rat) == "."
    w.keg.name = "tub"
    assert (w.rat.get_path(), w.ship.has_node("keg")) == ("/root/ship/tub/rat", False)
    assert w.ship.get_node("tub/rat") is w.rat


def test_a_wrong_path_says_where_it_fails(w):
    w.add("ship/mast")
    with pytest.raises(NodeNotFoundError, match='"ship" has no child "mats"; did you mean "mast"'):
        w.root.get_node("ship/mats/flag")
    with pytest.raises(NodeNotFoundError, match="the path is empty"):
        w.root.get_node("")
    with pytest.raises(TypeError, match="is a Probe, not a Timer"):
        w.root.get_node("ship", Timer)


def test_finding_by_pattern_and_class(w):
    w.add("ship/keg1/rat", "ship/keg2")
    w.rat.add_child(timer := Timer("[a]"))
    assert names(w.ship.find_children("keg?")) == "keg1 keg2"
    assert w.ship.find_children("*", Timer) == [timer] == [w.ship.find_child("[a]")]
    assert (w.ship.find_child("ship"), w.rat.find_parent("s*")) == (None, w.ship)
    assert (w.ship.is_ancestor_of(w.rat), w.ship.is_ancestor_of(w.ship)) == (True, False)


def test_missing_and_taken_names():
    parent = Node()
    for name in ("", "Bat", "Bat"):
        parent.add_child(Node2D(name))
    for name in ("", "", "Bat", "Bat", "Bat09", "Bat09"):
        parent.add_child(Node2D(name), force_readable_name=True)
    assert (
        names(parent.get_children())
        == "@Node2D@2 Bat @Node2D@3 Node2D Node2D2 Bat2 Bat3 Bat09 Bat10"
    )
    first = parent.get_child(0)
    for wanted, given in (("Bat", "Bat4"), ("Bat4", "Bat4"), ("Bat09", "Bat11"), ("Bat2", "Bat4")):
        first.name = wanted
        assert first.name == given
    with pytest.raises(ValueError, match="cannot be a name"):
        first.name = "a/b"
    with pytest.raises(TypeError, match="properties by keyword"):
        Node2D((1, 2))


@pytest.mark.parametrize(
    ("index", "order"),
    [(0, "b a c"), (1, "a b c"), (2, "a c b"), (3, "a c b"), (-1, "a c b"), (-3, "b a c")],
)
def test_move_child_gives_the_final_index(w, index, order):
    w.add("a", "b", "c")
    w.root.move_child(w.b, index)
    assert names(w.root.get_children()) == order
    assert w.b.get_index() == order.split().index("b")
    for beyond in (4, -4):
        with pytest.raises(IndexError):
            w.root.move_child(w.b, beyond)


def test_add_sibling_even_if_it_frees_itself(w):
    w.add("a", "c")
    w.a.add_sibling(w.make("b"))
    w.once("d.ready", w.make("d").free)
    w.a.add_sibling(w.d)
    assert names(w.root.get_children()) == "a b c"


def test_propagate_call_reaches_children_first(w):
    w.add("ship/keg/rat", "ship/mast")
    w.root.propagate_call("hear", [1])
    assert w.seen() == "rat.hear(1) keg.hear(1) mast.hear(1) ship.hear(1)"


def test_duplicate_copies_a_branch():
    class Crate(Node2D):
        loot: list[str]

    crate = Crate("Crate", loot=["gem"], position=(3, 4), z_index=2)
    crate.add_to_group("crates")
    crate.add_child(Timer("Fuse", wait_time=3))
    copy = crate.duplicate()
    copy.loot.append("key")
    assert (copy.name, copy.position, copy.z_index, copy.get_groups()) == (
        "Crate",
        (3, 4),
        2,
        ["crates"],
    )
    assert (crate.loot, copy.get_node("Fuse").wait_time) == (["gem"], 3)
    assert copy.get_node("Fuse") is not crate.get_node("Fuse")


@pytest.mark.parametrize("base", [Node, Node2D])
def test_a_class_names_its_nodes_even_if_its_constructor_skips_super(base):
    class Plain(base):
        name = "Bell"

    class Own(Plain):
        def __init__(self):
            self.rings = 0

    for node in (Plain(), Own()):
        assert node.name == "Bell"
        (parent := Node()).add_child(node)
        assert parent.get_node("Bell") is node
    assert Plain("Gong").name == "Gong"
