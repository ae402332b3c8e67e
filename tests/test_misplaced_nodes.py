"""Many built-in types need a certain parent or property, and refuse to enter a tree without it."""

import framework
from framework import Node, RaytreeError, SceneTree
from framework.core.properties import declarations


def test_a_tree_still_closes_after_a_node_has_refused_to_enter():
    public = (getattr(framework, name) for name in framework.__all__)
    refused = []
    for kind in [each for each in public if isinstance(each, type) and issubclass(each, Node)]:
        if declarations(kind).required:
            continue
        tree = SceneTree()
        try:
            tree.root.add_child(kind())
        except RaytreeError:
            refused.append(kind.__name__)
        tree.close()
        assert tree.root.get_child_count() == 0
    assert "Shine" in refused
