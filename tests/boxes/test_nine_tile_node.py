import numpy as np
import pytest

from framework import (
    Mover,
    NineTile,
    RaytreeError,
    Rect2,
    SceneError,
    Shape,
    Space,
    Texture2D,
    load_scene,
)
from framework.kit.terrain.nine_tile_style import KEYS
from tests.boxes.boxes_support import painted, picture_of, plain_style, swatch
from tests.kit.levels import node, player, write_level


@pytest.mark.parametrize(
    ("collision", "from_above", "from_below"),
    [("solid", True, True), ("one_way", True, False), ("none", False, False)],
)
def test_collision(project, play, collision, from_above, from_below):
    slab = node("NineTile", position=[100, 50.5], size=[40, 3], collision=collision)
    rising = player(138, 70, "Rising", velocity=[0, -400])
    game = play(write_level(project, slab, player(95, 20), player(93, 20, "Beside"), rising))
    game.step(5)
    assert (game.node("Rising").y >= 60.5) == from_below
    game.step(30)
    assert (game.node("Player").y == 43.5) == from_above
    assert game.node("Beside").y > 60


def test_resizing_while_running_moves_the_collision_and_the_picture(project, play):
    game = play(write_level(project, node("NineTile"), player(50, -7)))
    slab = game.node("NineTile")
    game.step(5)
    assert game.node("Player").is_on_floor()
    slab.size = (30, 32)
    game.step(5)
    assert game.node("Player").y > -7
    assert np.array_equal(painted(slab, 30), picture_of(None, (30, 32), 30))
    slab.size = (0, 0)
    assert (slab.shape, list(slab._quads_())) == (None, [])


def test_a_scene_outside_the_tree_has_its_platforms(project):
    root = load_scene(write_level(project, node("NineTile", position=[10, 20]))).instantiate()
    assert Mover(Space.of_scene(root), Shape.rect(2, 2))._sweep_(15, 0, 0, 100).y == 19


@pytest.mark.parametrize(
    ("properties", "message"),
    [
        ({"size": [0, 8]}, "above 0"),
        ({"size": [1e6, 1e6]}, "too many pieces"),
        ({"size": [1e200, 1]}, "too many pieces"),
        ({"extras": {"raling": True}}, 'did you mean "railing"'),
        ({"collision": "oneway"}, "one_way"),
        ({"shape": {"rect": [1, 1]}}, 'no property "shape"'),
        ({"style": {}}, 'either "sheet"'),
        ({"style": {"sheet": "a.png"}}, "four whole numbers"),
        ({"style": {"sheet": "a.png", "margins": [4, 1, 4, 1]}}, "nothing to repeat"),
        ({"style": {"pieces": {"centre": [{"texture": "a.png"}]}}}, 'did you mean "center"'),
        ({"style": {"pieces": {"top": []}}}, "empty list"),
        ({"style": {"pieces": {"top": [{"texture": "clear.png"}]}}}, "transparent"),
        ({"style": {"pieces": {"top": [{"texture": "a.png", "hframes": 3}]}}}, "not divide"),
        ({"style": {"pieces": {"top": [{"texture": "a.png", "region": [4, 0, 8, 8]}]}}}, "outside"),
        ({"style": {"pieces": {"top": [{"scene": "#empty"}]}}}, "no picture"),
        ({"style": {"pieces": {"top": [{"scene": "#main"}]}}}, "cycle"),
    ],
)
def test_mistakes_are_reported(project, properties, message):
    swatch(1).save_png("a.png")
    Texture2D.solid(4, 4, "#00000000").save_png("clear.png")
    with pytest.raises(SceneError, match=message) as raised:
        load_scene(write_level(project, node("NineTile", **properties), empty=node("Node2D")))
    assert len(raised.value.problems) == 1


def test_a_script_is_refused_the_same(tree):
    tree.root.add_child(slab := NineTile())
    with pytest.raises(RaytreeError, match="railing"):
        slab.extras = {"raling": True}
    with pytest.raises(RaytreeError, match="too many pieces"):
        slab.size = (1e7, 1e7)


def piece_scene(number, kind="Node2D", **sprite):
    """Its pivot is off to one side, and its picture is padded."""
    swatch(number, padding=(3, 1, 0, 6)).save_png(f"{number}.png")
    picture = node("Sprite2D", texture=f"{number}.png", position=[number * 7, -30], **sprite)
    return node(kind, "Piece", position=[5, number]) | {"children": [picture]}


def level_of_scenes(project, top_kind, size):
    project.write(
        "lamp.py",
        """
        from framework import Node2D

        class Lamp(Node2D):
            ticks = 0

            def update(self, dt):
                self.ticks += 1
        """,
    )
    scenes = {
        k: piece_scene(n, top_kind if k == "top" else "Node2D") for n, k in enumerate(KEYS, 1)
    }
    style = {"pieces": {key: [{"scene": f"#{key}"}] for key in KEYS}}
    return write_level(project, node("NineTile", style=style, size=size), **scenes)


def test_scenes_of_pictures_become_part_of_the_platform(project, play):
    slab = play(level_of_scenes(project, "Node2D", [35, 27])).node("NineTile")
    assert slab.get_child_count() == 0
    assert np.array_equal(painted(slab), picture_of(plain_style(), (35, 27)))


def test_scenes_with_scripts_live_on_through_a_resize(project, play):
    game = play(level_of_scenes(project, "lamp:Lamp", [35, 27]))
    slab = game.node("NineTile")
    game.step(3)
    slab.size = (48, 27)
    game.step()
    assert [lamp.ticks for lamp in slab.find_children(kind="Lamp")] == [4, 4, 4, 1]
    slab.size = (20, 27)
    slab.add_sibling(copy := slab.duplicate())
    assert [len(each.find_children(kind="Lamp")) for each in (slab, copy)] == [1, 1]


@pytest.mark.parametrize("size", [(35, 27), (19, 5)])
def test_living_scenes_are_placed_and_cut_like_images(project, play, opengl, size):
    shot = play(level_of_scenes(project, "lamp:Lamp", size)).screenshot().pixels
    expected = np.zeros((40, 60, 3), np.uint8)
    expected[: size[1], : size[0]] = picture_of(plain_style(), size)[..., :3]
    assert np.array_equal(shot[:40, :60, :3], expected)


def test_an_extra_with_a_z_index_covers_later_nodes(project, play, opengl):
    swatch(50).save_png("fence.png")
    style = {"sheet": "fence.png", "margins": [1] * 4}
    style["extras"] = {"fence": {"pieces": [{"texture": "fence.png"}], "z_index": 1}}
    slab = node("NineTile", style=style, position=[0, 16])
    shot = play(write_level(project, slab, node("ColorRect"))).screenshot().pixels
    assert shot[[4, 12], 4, 0].tolist() == [255, 50]


def test_a_mirrored_sprite_and_a_rectangle_are_pieces_too(project, play, opengl):
    scenes = {"flipped": piece_scene(1, scale=[-1, 1]), "red": node("ColorRect", color="red")}
    style = {"pieces": {"top_left": [{"scene": "#flipped"}], "top": [{"scene": "#red"}]}}
    slab = node("NineTile", style=style, size=[30, 16])
    game = play(write_level(project, slab, **scenes))
    shot = game.screenshot().pixels
    assert game.node("NineTile").get_child_count() == 0
    assert shot[0, :8, 1].tolist() == [*range(8)][::-1]
    assert shot[0, :31, 0].tolist() == [1] * 8 + [255] * 22 + [0]


@pytest.mark.parametrize("style", ["stone", "timber"])
@pytest.mark.parametrize("size", [(1, 1), (9.5, 3), (45, 1), (130, 77)])
def test_the_reach_that_culling_goes_by_holds_the_whole_picture(style, size):
    slab = NineTile(style=f"raytree:styles.json#{style}", size=size)
    slab.extras = dict.fromkeys(slab.style.extras, True)
    corners = [corner for quad in slab._quads_() for corner in Rect2(*quad.rect).corners()]
    assert max(corner.length() for corner in corners) <= slab._reach_() < max(size) * 1.5 + 100


def test_a_dump_names_a_shared_resource_until_it_is_changed(project, play):
    style = "raytree:styles.json#timber"
    own = {"type": "NineTileStyle", "properties": {"pieces": {"center": "#block"}}}
    own["properties"]["extras"] = {"rail": "#rail"}
    rail = {"type": "NineTileExtra", "properties": {"pieces": "#block"}}
    slabs = [node("NineTile", "A", style=style), node("NineTile", "B", style="#own")]
    scenes = {"level": node("Node2D", "L") | {"children": slabs}}
    scenes["block"] = node("ColorRect", size=[8, 8])
    resources = {"own": own, "rail": rail}
    project.write("level.json", {"format": 1, "scenes": scenes, "resources": resources})
    game = play("level.json#level")
    nodes = game.dump()["nodes"]
    assert (nodes["/root/L/A"]["style"], nodes["/root/L/B"]["style"]) == (style, "level.json#own")
    game.node("B").style.extras["rail"].spacing = 3
    assert game.dump()["nodes"]["/root/L/B"]["style"]["extras"]["rail"]["spacing"] == 3
