"""A renderer that has drawn many frames agrees with a new one that culls nothing."""

import math
import random
import weakref

import numpy as np
import pytest

from framework import (
    Camera2D,
    CanvasLayer,
    ColorRect,
    Label,
    Node2D,
    Sprite2D,
    Texture2D,
    Tile,
    TileMapLayer,
    TileSet,
)
from framework.graphics.rendering import culling
from framework.graphics.rendering.renderer import Renderer
from tests.graphics.pictures import box, texture


class Spinner(Sprite2D):
    def update(self, dt):
        self.x += 7
        self.rotation += 0.2


class Stamp(Node2D):
    def draw(self, canvas):
        canvas.draw_texture(texture("y", scale=6), (0, 0))  # a new one each time


def tile_layer(**properties):
    tile_set = TileSet(
        texture=texture("rg", "by", scale=4),
        tile_size=(4, 4),
        tiles={"#": Tile(at=(0, 0)), "x": Tile(at=(1, 1))},
    )
    return TileMapLayer(tile_set=tile_set, rows=["#.x..#"] * 5, **properties)


class Storm:
    """Changes everything that the renderer keeps a copy of."""

    def __init__(self, view, seed):
        self.random, self.view = random.Random(seed), view
        self.camera = view.add(Camera2D(ignore_rotation=False))
        self.holders = [Node2D(), Node2D(y_sort_enabled=True), CanvasLayer(rotation=0.3)]
        view.add(*self.holders)

    def place(self):
        return self.random.uniform(-70, 70), self.random.uniform(-50, 50)

    def picture(self):
        color = tuple(self.random.random() for _ in range(3))
        return Texture2D.solid(self.random.choice([3, 9, 20, 2100]), 6, color)

    def act(self):
        choose, number = self.random.choice, self.random.randint
        nodes = [n for holder in self.holders for n in holder.find_children()]
        node, action = choose(nodes or [None]), number(0, 15) if nodes else 0
        if action < 3:
            kind = choose([Sprite2D, Spinner, Stamp, ColorRect, Label, tile_layer])
            new = kind(position=self.place(), y_sort_enabled=number(0, 1) == 0)
            new.texture, new.text = self.picture(), "ab"
            choose(self.holders * 3 + nodes).add_child(new)
        elif action == 3:
            node.free()
        elif action == 4:
            node.teleport(self.place())
        elif action == 5:
            self.view.tree.paused = number(0, 3) == 0
        elif action < 8 and isinstance(node, TileMapLayer):
            node.set_cell((number(-40, 40), number(-9, 9)), choose("#x."))
        else:
            changes = [
                (node, "position", self.place()),
                (node, "x", choose([-300, 0, 300])),
                (node, "rotation", choose([0, math.pi / 2, 1])),
                (node, "scale", choose([(1, 1), (-1, 1), (1, -2), (0, 0), (0.3, 4)])),
                (node, "visible", number(0, 3) > 0),
                (node, "z_index", number(-1, 1)),
                (node, "texture", self.picture()),
                (node, "text", "xyz"[: number(0, 3)]),
                (self.camera, "position", self.place()),
                (self.camera, "zoom", choose([(1, 1), (0.5, 0.5), (3, 2)])),
                (self.camera, "rotation", choose([0, 0, 0.7, math.pi])),
            ]
            setattr(*choose(changes))


def afresh(view, blend, monkeypatch):
    screen, table = view.screen, view.screen.stage.table
    pages = screen.stage.atlas.pages
    near, unsent = table.near.copy(), [list(page.unsent) for page in pages]
    with monkeypatch.context() as patch:
        patch.setattr(culling, "_MARGIN", 1000)
        patch.setattr(screen, "_renderer", renderer := Renderer(screen.stage))
        pixels = view.look(blend)
    renderer.unload()
    # Put back what the two renderers share.
    table.near[:] = near
    for page, textures in zip(pages, unsent, strict=False):
        page.unsent.update(textures)
    return pixels


@pytest.mark.parametrize("seed", range(3))
def test_every_frame_matches_a_new_renderer(view, seed, monkeypatch):
    storm, lit = Storm(view, seed), 0
    for frame in range(150):
        for _ in range(storm.random.choice([0, 1, 1, 1, 1, 3])):
            view.screen.capture()
            for _ in range(storm.random.choice([0, 1, 1, 4])):
                storm.act()
            view.tree.step()
        blend = storm.random.uniform(0, 0.99)
        seen = view.look(blend)
        assert (seen == afresh(view, blend, monkeypatch)).all(), f"frame {frame}"
        lit += seen.any()
    assert lit > 30, "the test should have had something to look at"


def test_two_trees_drawn_in_turn_keep_their_own_pictures(view):
    other = type(view)((20, 10))
    view.add(tile_layer(), Stamp(x=30), Label(text="a", x=40))
    other.add(Stamp(), ColorRect(size=(2, 2), x=9))
    first, second = view.look(), other.look()
    assert (view.look(0.5) == first).all()
    assert (other.look(0.5) == second).all()
    other.tree.close()
    assert (view.look(0.5) == first).all()


def test_a_y_sorted_tile_layer_is_whole_on_its_way_out(view):
    layer = view.add(tile_layer(y_sort_enabled=True))
    view.look()
    layer.y = 200
    view.step()
    assert box(view.look(0.1)) == (0, 20, 24, 20)


@pytest.mark.parametrize(("start", "blend", "shown"), [(10, 0.1, 30), (-90, 0.5, 10)])
def test_something_fast_is_seen_on_its_way_out_or_through(view, start, blend, shown):
    bullet = view.add(ColorRect(position=(start, 10), size=(4, 4)))
    view.look()
    bullet.x, bullet.z_index = start + 200, 1
    view.step()
    assert box(view.look(blend)) == (shown, 10, 4, 4)


def test_textures_that_are_never_seen_are_let_go(view):
    sprite, made = view.add(Sprite2D(position=(999, 0))), []
    for _ in range(20):
        sprite.texture = Texture2D.solid(8, 8)
        made.append(weakref.ref(sprite.texture))
        view.look()
    assert sum(each() is not None for each in made) == 1


def test_a_frame_between_ticks_survives_nodes_that_have_gone(view):
    gone = [tile_layer(y_sort_enabled=True), CanvasLayer()]
    view.add(*gone, ColorRect(size=(3, 3)))
    view.look()
    for node in gone:
        node.free()
    assert box(view.look(0.5)) == (0, 0, 3, 3)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("value", [math.inf, math.nan, 1e39, -1e30])
@pytest.mark.parametrize("kind", [ColorRect, Stamp, tile_layer])
@pytest.mark.parametrize("holder", [Node2D, CanvasLayer])
def test_what_has_no_finite_place_is_unseen_until_it_comes_back(view, holder, kind, value):
    node = kind(y_sort_enabled=True)
    view.add(holder()).add_child(node)
    expected = view.look()
    node.position = value, value
    view.step()
    view.look(0.5)
    assert not view.look().any()
    node.teleport((0, 0))
    view.step()
    assert np.array_equal(view.look(0.5), expected)


@pytest.mark.parametrize("drawn", [False, True])
def test_input_finds_the_same_view_and_layout_whether_a_frame_came_first(view, drawn):
    heard = []

    class Listener(Node2D):
        def handle_input(self, event):
            heard.append(self.get_global_mouse_position())

    view.add(Listener(), Camera2D(x=100), label := Label(text="a"))
    label.resized.connect(lambda: heard.append("resized"))
    view.tree.input.action_press("jump")
    if drawn:
        view.look()
    view.tree.step()
    assert heard == ["resized", (68, -24)]
