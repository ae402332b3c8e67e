"""Random changes to a tree, with every frame compared to a slow and obvious painter."""

import random

import numpy as np
import pytest

from framework import Camera2D, CanvasLayer, Color, ColorRect, Node, Node2D


class Drifter(ColorRect):
    """Its script assigns x and y, so they are polled rather than watched."""

    speed: int = 0

    def update(self, dt):
        self.x += self.speed


class Hooked(Node2D):
    color: Color = Color.WHITE
    size = 5, 3

    def draw(self, canvas):
        canvas.draw_rect((0, 0, *self.size), self.color)


def painting_order(node):
    """The Node2Ds of one canvas, with y-sorts applied."""
    if not getattr(node, "y_sort_enabled", False):
        below = [
            n
            for c in node.get_children()
            if not isinstance(c, CanvasLayer)
            for n in painting_order(c)
        ]
        return [node, *below] if isinstance(node, Node2D) else below

    def units(sorter):
        yield sorter, [sorter]
        for child in sorter.get_children():
            if child.y_sort_enabled:
                yield from units(child)
            else:
                yield child, painting_order(child)

    return [
        n for _, unit in sorted(units(node), key=lambda u: u[0].global_position.y) for n in unit
    ]


def inherited(node):
    parent = node.get_parent()
    z, tint = inherited(parent) if isinstance(parent, Node2D) else (0, Color.WHITE)
    return node.z_index + z * node.z_as_relative, tint * node.modulate


def paint(tree):
    pixels = np.zeros((48, 64, 3), np.uint8)
    layers = [each for each in tree.root.find_children(kind=CanvasLayer) if each.visible]
    for canvas in sorted([tree.root, *layers], key=lambda each: getattr(each, "layer", 0)):
        for node in sorted(painting_order(canvas), key=lambda each: inherited(each)[0]):
            if hasattr(node, "size") and node.is_visible_in_tree():
                transform = node.get_canvas_transform() @ node.global_transform
                x, y, width, height = map(round, transform.xform_rect(rect_of(node)))
                color = list((node.color * inherited(node)[1]).to_bytes()[:3])
                pixels[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)] = color
    return pixels


def rect_of(node):
    return ColorRect(size=node.size).get_rect()


class Meddler:
    def __init__(self, view, seed):
        self.random, self.view = random.Random(seed), view
        self.camera = view.add(Camera2D(anchor_mode="fixed_top_left"))
        # Nodes without a transform stay at the top, where no y-sort is around them.
        self.holders = [
            Node(),
            CanvasLayer(layer=1),
            CanvasLayer(layer=-1, offset=(3, 2)),
            Node2D(),
        ]
        view.add(*self.holders)

    def place(self):
        return self.random.randint(-40, 60), self.random.randint(-30, 50)

    def color(self):
        return tuple(self.random.randint(1, 5) / 5 for _ in range(3))

    def act(self):
        choose, number = self.random.choice, self.random.randint
        nodes = [n for holder in self.holders for n in holder.find_children()]
        node, parent = choose(nodes or [None]), choose(self.holders + nodes)
        action = number(0, 17) if nodes else 0
        if action < 5:
            kind = choose([ColorRect, ColorRect, Drifter, Hooked])
            new = kind(position=self.place(), color=self.color(), y_sort_enabled=number(0, 3) == 0)
            new.size = number(1, 30), number(1, 30)
            parent.add_child(new)
        elif action == 5:
            node.free()
        elif action == 6 and node is not parent and not node.is_ancestor_of(parent):
            node.reparent(parent, keep_global_transform=False)
        elif action == 7:
            node.get_parent().move_child(node, number(0, node.get_parent().get_child_count() - 1))
        elif action == 8:
            self.camera.position = choose([self.place(), self.camera.position + (1, 2)])
        elif action == 9:
            layer = choose(self.holders[1:3])
            layer.visible, layer.layer = number(0, 3) > 0, choose([-1, 1, 2])
        elif action > 9:
            changes = {
                "position": self.place(),
                "x": number(-200, 200),
                "speed": number(-9, 9),
                "scale": choose([(1, 1), (-1, 1), (1, -1)]),
                "visible": number(0, 3) > 0,
                "z_index": number(-1, 1),
                "z_as_relative": number(0, 1) == 0,
                "y_sort_enabled": number(0, 1) == 0,
                "modulate": choose([(1, 1, 1), (1, 0, 1), (0, 1, 1)]),
                "color": Color(*self.color()),
            }
            setattr(node, *choose(list(changes.items())))


@pytest.mark.parametrize("seed", range(8))
def test_every_frame_matches_the_model(view, seed):
    meddler, lit = Meddler(view, seed), 0
    for frame in range(200):
        for _ in range(meddler.random.choice([1, 1, 1, 2])):
            for _ in range(meddler.random.choice([0, 0, 1, 1, 4])):
                meddler.act()
            view.tree.step()
            view.screen.capture()
        expected = paint(view.tree)
        # Just short of the tick, which takes the window's path rather than the screenshot's.
        assert (view.look(1 - 1e-9) == expected).all(), f"frame {frame}"
        lit += expected.any()
    assert lit > 50, "the test should have had something to look at"


@pytest.mark.parametrize("seed", range(4))
def test_a_frame_at_the_start_of_a_tick_shows_the_tick_before(view, seed):
    meddler = Meddler(view, seed)
    for _ in range(60):
        meddler.act()
    nodes = [n for holder in meddler.holders for n in holder.find_children()]
    for node in nodes:
        node.y_sort_enabled = False  # the order is not interpolated
    meddler.camera.position = 0, 0
    view.tree.step()
    for tick in range(150):
        before = paint(view.tree)
        view.screen.capture()
        if meddler.random.random() < 0.3:
            meddler.random.choice(nodes).translate((meddler.random.randint(-4, 4), 1))
        view.tree.step()
        assert (view.look(0.0) == before).all(), f"tick {tick}"
