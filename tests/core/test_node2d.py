from itertools import pairwise
from math import atan2, pi

import pytest

from framework import CanvasLayer, Marker2D, Node, Node2D, Vec2


def chain(*nodes):
    for parent, child in pairwise(nodes):
        parent.add_child(child)
    return nodes[-1]


def test_a_child_is_scaled_then_turned_then_moved():
    node = chain(
        Node2D(position=(10, 20), rotation=pi / 2, scale=(2, 2)), Marker2D(x=3, rotation=0.5)
    )
    assert node.global_position.is_equal_approx((10, 26))
    assert (node.global_rotation, *node.global_scale) == pytest.approx((pi / 2 + 0.5, 2, 2))
    assert node.to_local(node.to_global((7, 8))).is_equal_approx((7, 8))
    node.global_position, node.global_rotation_degrees, node.global_scale = (6, 20), 0, (1, 4)
    assert (*node.position, node.rotation, *node.scale) == pytest.approx((0, 2, -pi / 2, 0.5, 2))


def test_under_uneven_scale_rotations_do_not_add_up():
    node = chain(Node2D(scale=(1, 4)), Node2D(rotation=pi / 4))
    assert node.global_rotation == pytest.approx(atan2(4, 1))


@pytest.mark.parametrize("above", [(3, 1), (-1, 1), (2, -5)])
@pytest.mark.parametrize("own", [(1, 1), (-1, 2)])
def test_global_rotation_goes_through_the_parents_whole_transform(above, own):
    node = chain(Node2D(scale=above, rotation=0.3), Node2D(scale=own))
    node.global_rotation = 1.1
    assert (node.global_rotation, node.scale) == (pytest.approx(1.1), own)


def test_a_plain_node_breaks_the_chain(tree):
    node = chain(tree.root, Node2D(x=50, rotation=1, visible=False), Node(), Node2D(y=2))
    assert (node.global_position, node.global_rotation, node.is_visible_in_tree()) == (
        (0, 2),
        0,
        True,
    )


def test_visibility_comes_from_parents_and_the_layer(tree):
    node = chain(tree.root, layer := CanvasLayer(), parent := Node2D(), Node2D())
    for hidden in (layer, parent, node):
        assert node.is_visible_in_tree()
        hidden.visible = False
        assert not node.is_visible_in_tree()
        hidden.visible = True


def test_reparent_keeps_the_global_transform_even_by_a_skew(tree):
    node = chain(tree.root, old := Node2D(x=9), Node2D(position=(1, 2), rotation=0.6))
    new = chain(tree.root, Node2D(y=4, scale=(3, -1)))
    before = node.global_transform
    node.reparent(new)
    assert node.global_transform.is_equal_approx(before)
    assert abs(node.skew) > 0.1
    local = node.transform
    node.reparent(old, keep_global_transform=False)
    assert node.transform == local


def test_reparent_between_unturned_parents_leaves_a_mirror_as_written(tree):
    node = chain(tree.root, Node2D(x=9), Node2D(scale=(-1, 1)))
    node.reparent(tree.root)
    assert (node.position, node.scale, node.rotation) == ((9, 0), (-1, 1), 0)


def test_moving_and_turning():
    node = Node2D(scale=(2, 2))
    node.look_at((0, 5))
    node.move_local_x(3)
    node.move_local_y(1, scaled=True)
    node.global_translate((0, 1))
    node.apply_scale((2, 1))
    assert (node.rotation_degrees, *node.position, *node.scale) == pytest.approx((90, -2, 4, 4, 2))


def test_scalars_and_position_agree_whether_or_not_a_script_moves_the_node(tree):
    class Drifter(Node2D):
        def update(self, dt):
            self.x += 1
            self.rotation += 0.5

    class Lower(Drifter):
        y = 5

    node = chain(tree.root, Lower(x=1), Node2D())
    tree.step(2)
    assert (node.global_position, node.global_rotation) == (Vec2(3, 5), pytest.approx(1))
    with pytest.raises(AttributeError, match=r"node\.x"):
        node.position.x = 1


@pytest.mark.parametrize("scale", [(0, 0), (1, 0)])
def test_reparenting_under_a_scale_of_zero_keeps_the_local_transform(tree, scale):
    tree.root.add_child(node := Node2D(position=(3, 4), rotation=0.5))
    tree.root.add_child(shrunk := Node2D(position=(50, 0), scale=scale))
    node.reparent(shrunk)
    assert (node.get_parent(), node.position, node.rotation) == (shrunk, (3, 4), 0.5)
