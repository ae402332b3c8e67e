"""Random changes, checked against a model that is too simple to be wrong."""

import random
from contextlib import suppress

import pytest

from framework import Node, ProcessMode, TreeError, is_instance_valid
from tests.core.probes import Probe

GROUPS = ("red", "blue")
CHANGES = {"new": 3, "move": 3, "attach": 2} | dict.fromkeys(
    ("detach", "group", "priority", "switch", "free"), 1
)


class Model:
    """Children in plain lists. Everything else is worked out by walking them."""

    def __init__(self, root):
        self.root, self.children, self.parent = root, {root: []}, {}
        self.groups, self.priority, self.off, self.readied = set(), {}, set(), set()

    def down(self, node):
        return [node, *(each for child in self.children[node] for each in self.down(child))]

    def up(self, node):
        return [*(each for child in self.children[node] for each in self.up(child)), node]

    def path(self, node):
        return "/root" if node is self.root else f"{self.path(self.parent[node])}/{node.name}"

    def is_inside(self, node):
        return node is self.root or (node in self.parent and self.is_inside(self.parent[node]))

    def attach(self, node, parent):
        """Returns the hooks that this should call, as `detach` does."""
        self.parent[node] = parent
        self.children[parent].append(node)
        if not self.is_inside(node):
            return []
        fresh = [each for each in self.up(node) if each not in self.readied]
        self.readied.update(fresh)
        self.off.difference_update(fresh)
        return [f"{n.name}.enter" for n in self.down(node)] + [f"{n.name}.ready" for n in fresh]

    def detach(self, node):
        leaving = reversed(self.down(node)) if self.is_inside(node) else ()
        if node in self.parent:
            self.children[self.parent.pop(node)].remove(node)
        return [f"{each.name}.exit" for each in leaving]


def change(rng, w, model):
    node, other = rng.choices(list(model.children), k=2)
    kind = rng.choices(list(CHANGES), list(CHANGES.values()))[0]
    if kind == "new" or node is w.root:
        new = Probe(f"n{rng.getrandbits(48)}")
        new.world, model.children[new] = w, []
        parent = rng.choice([w.root, other])
        parent.add_child(new)
        return model.attach(new, parent)
    if kind == "move" and node in model.parent:
        siblings = model.children[model.parent[node]]
        index = rng.choice([min(1, len(siblings) - 1), rng.randrange(len(siblings))])
        model.parent[node].move_child(node, index)
        siblings.insert(index, siblings.pop(siblings.index(node)))
    elif kind == "attach" and other not in model.down(node) and other is not model.parent.get(node):
        node.reparent(other) if node in model.parent else other.add_child(node)
        return model.detach(node) + model.attach(node, other)
    elif kind == "detach" and node in model.parent:
        model.parent[node].remove_child(node)
        return model.detach(node)
    elif kind == "group":
        model.groups ^= {entry := (node, rng.choice(GROUPS))}
        (node.add_to_group if entry in model.groups else node.remove_from_group)(entry[1])
    elif kind == "priority":
        node.process_priority = model.priority[node] = rng.randint(-1, 1)
    elif kind == "switch":
        model.off ^= {node}
        node.set_process(node not in model.off)
    elif kind == "free":
        node.free()
        hooks = model.detach(node)
        for each in model.down(node):
            del model.children[each]
        return hooks
    return []


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("rounds", "changes"), [(150, 4), (2, 2500)])
def test_random_changes_match_the_model(w, seed, rounds, changes):
    rng, model = random.Random(seed), Model(w.root)
    for _ in range(rounds):
        for _ in range(changes):
            assert " ".join(change(rng, w, model)) == w.seen()
        _, *inside = model.down(w.root)
        updating = sorted(inside, key=lambda node: model.priority.get(node, 0))
        expected = [f"{node.name}.physics" for node in inside]
        expected += [f"{node.name}.update" for node in updating if node not in model.off]
        assert w.step().split() == expected
        assert w.tree.get_node_count() == len(inside) + 1
        for group in GROUPS:
            members = [node for node in inside if (node, group) in model.groups]
            assert w.tree.get_nodes_in_group(group) == members
        for node in inside:
            assert node.get_path() == model.path(node)
            assert w.root.get_node(model.path(node)) is node
            assert node.get_children() == model.children[node]


class Meddler(Node):
    """Changes the tree at random from inside each of its callbacks."""

    inside = False

    def meddle(self, *_):
        chaos = self.chaos
        if chaos.budget > 0 and chaos.rng.random() < 0.4:
            chaos.budget -= 1
            with suppress(TreeError):
                chaos.strike(self)

    def enter(self):
        assert not self.inside
        self.inside = True
        self.meddle()

    def exit(self):
        assert self.inside
        self.inside = False
        self.meddle()

    def ready(self):
        assert self.inside
        self.meddle()

    def update(self, dt):
        assert self.inside
        self.chaos.updated.append(self)
        self.meddle()

    physics_update = handle_input = meddle


class Chaos:
    def __init__(self, tree, seed):
        self.tree, self.rng = tree, random.Random(seed)
        self.nodes, self.updated, self.budget = [], [], 0

    def make(self):
        self.nodes.append(node := Meddler())
        node.chaos = self
        node.add_to_group("all")
        for signal in (node.tree_entered, node.tree_exiting, node.tree_exited):
            signal.connect(node.meddle)
        return node

    def strike(self, near):
        rng = self.rng
        family = [near, near.get_parent(), near.find_parent("*") and near.get_parent().get_parent()]
        a, b = rng.choice([*family, *rng.choices(self.nodes, k=2)]), rng.choice(self.nodes)
        if not isinstance(a, Meddler):
            self.tree.root.add_child(self.make())
            return
        parent = a.get_parent() or a
        rng.choice(
            [
                *[lambda: a.add_child(self.make())] * 3,
                lambda: a.add_sibling(self.make()),
                lambda: a.reparent(b),
                lambda: b.add_child(a),
                lambda: parent.remove_child(a),
                lambda: parent.move_child(a, 0),
                lambda: setattr(a, "name", "Twin"),
                lambda: setattr(a, "process_mode", rng.choice(list(ProcessMode))),
                lambda: a.set_process(rng.random() < 0.7),
                lambda: a.call_deferred(a.meddle),
                lambda: self.tree.call_group("all", "meddle"),
                a.free,
                a.queue_free,
            ]
        )()


@pytest.mark.parametrize("seed", range(40))
def test_changes_from_inside_callbacks_leave_the_tree_sound(tree, seed):
    chaos = Chaos(tree, seed)
    for _ in range(25):
        chaos.budget = 30
        tree.root.add_child(chaos.make())
        tree.input.action_press("jump", tree.tick // 3 % 2)
        tree.step()
        chaos.budget = 0
        tree.step()
        chaos.updated.clear()
        tree.step()
        chaos.nodes = [node for node in chaos.nodes if is_instance_valid(node) or node.inside]
        inside = tree.root.find_children()
        assert {node for node in chaos.nodes if node.inside} == set(inside)
        assert all(
            node.is_node_ready() and tree.root.get_node(node.get_path()) is node for node in inside
        )
        assert tree.get_nodes_in_group("all") == inside
        assert tree.get_node_count() == len(inside) + 1
        assert chaos.updated == [n for n in inside if n.can_process() and n.is_processing()]
