"""Godot's small getters, which no larger test happens to call."""

import math

import pytest

from framework import (
    AnimationPlayer,
    Area2D,
    AStarGrid2D,
    AudioListener2D,
    CharacterBody2D,
    CheckBox,
    Font,
    GroupCamera2D,
    ItemList,
    Label,
    MultiBool,
    NavigationAgent2D,
    Node2D,
    RayCast2D,
    RigidBody2D,
    SpriteFrames,
    StaticBody2D,
    StyleBoxFlat,
    Texture2D,
    Theme,
    Tile,
    TileMapLayer,
    TranslationServer,
)
from tests.conftest import REPO


def test_a_collision_describes_the_contact(tree):
    body = CharacterBody2D(shape={"rect": [10, 10]})
    tree.root.add_child(body)
    tree.root.add_child(StaticBody2D(shape={"rect": [10, 40]}, position=(30, 0)))
    collision = body.move_and_collide((50, 0))
    assert collision.get_normal() == (-1, 0)
    assert collision.get_position().x == 25
    assert collision.get_travel() == (20, 0)
    assert collision.get_remainder() == (30, 0)
    assert collision.get_angle() == pytest.approx(math.pi / 2)
    assert collision.get_collider_velocity() == (0, 0)


def test_layers_are_read_by_number():
    body = StaticBody2D(collision_layer=[1, 3], collision_mask=[2])
    assert [body.get_collision_layer_value(n) for n in (1, 2, 3)] == [True, False, True]
    assert [body.get_collision_mask_value(n) for n in (1, 2, 3)] == [False, True, False]


def test_an_area_knows_the_areas_in_it(tree):
    first, near, far = areas = [Area2D(shape={"circle": 5}, x=x) for x in (0, 4, 50)]
    for area in areas:
        tree.root.add_child(area)
    tree.step()
    assert [area.has_overlapping_areas() for area in areas] == [True, True, False]
    assert [first.overlaps_area(other) for other in (near, far)] == [True, False]


def test_a_node_knows_its_viewport_pointer_and_skew(tree):
    tree.root.add_child(parent := Node2D(position=(10, 20), skew=0.3))
    parent.add_child(child := Node2D())
    assert child.global_skew == pytest.approx(0.3)
    assert child.get_viewport_rect() == (0, 0, 480, 270)
    parent.skew = 0
    assert child.get_local_mouse_position() == (-10, -20)


def test_a_texture_gives_its_size_and_pixels():
    texture = Texture2D([[(255, 0, 0, 255), (0, 0, 255, 0)]])
    assert (texture.get_width(), texture.get_height()) == (2, 1)
    assert texture.get_pixel(1, 0) == (0, 0, 1, 0)


def test_the_viewport_takes_short_forms(tree):
    tree.root.size, tree.root.background = (320, 180), "red"
    assert (tree.root.size.x, tree.root.background.r) == (320, 1)


def added(tree, *nodes):
    for node in nodes:
        tree.root.add_child(node)
    return nodes


def test_what_touches_a_wall_can_tell(tree):
    wall, body, ray, area, crate = added(
        tree,
        StaticBody2D(shape={"rect": [10, 400]}, x=30),
        CharacterBody2D(shape={"rect": [10, 10]}, vx=6000),
        RayCast2D(target_position=(50, 0), y=50),
        Area2D(shape={"circle": 5}, position=(30, 100)),
        RigidBody2D(shape={"rect": [8, 8]}, position=(30, -204)),
    )
    wall.add_to_group("walls")
    ray.add_exception(wall)
    body.move_and_slide()
    tree.step(10)
    assert body.get_wall_normal() == (-1, 0)
    assert [area.overlaps_group(group) for group in ("walls", "doors")] == [True, False]
    assert crate.get_contact_count() == 1
    assert not ray.is_colliding()
    ray.clear_exceptions()
    tree.step()
    assert ray.get_collider() is wall


def test_path_finding_gives_weights_and_distances(tree):
    grid = AStarGrid2D(region=(0, 0, 4, 4))
    grid.set_point_weight_scale((1, 2), 3)
    assert [grid.get_point_weight_scale(cell) for cell in ((1, 2), (2, 1))] == [3, 1]
    ground = TileMapLayer(tile_set={"tiles": {"#": {"collision": "solid"}}}, rows=["#"], y=64)
    _, walker = added(tree, ground, Node2D(position=(10, 10)))
    walker.add_child(agent := NavigationAgent2D(target_position=(40, 50)))
    assert agent.distance_to_target() == 50


def test_a_bound_tween_counts_its_loops_and_ends_with_its_node(tree):
    mover, owner = added(tree, Node2D(), Node2D())
    tween = tree.create_tween().bind_node(owner).set_loops(3)
    tween.tween_property(mover, "x", 6, 0.1).as_relative()
    tree.step(9)
    assert tween.get_loops_left() == 2
    owner.free()
    stopped_at = mover.x
    tree.step(9)
    assert mover.x == stopped_at


def test_animations_are_added_queued_and_blended(tree):
    def clip(x):
        return {"length": 0.5, "tracks": [{"property": "x", "keys": [[0, x]]}]}

    [puppet] = added(tree, Node2D())
    puppet.add_child(player := AnimationPlayer(animations={"near": clip(0)}))
    player.add_animation("far", clip(100))
    player.set_blend_time("near", "far", 0.2)
    player.play("near")
    player.queue("far")
    assert (player.current_animation_length, player.get_queue()) == (0.5, ["far"])
    player.clear_queue()
    assert player.get_queue() == []
    tree.step()
    player.play("far")
    tree.step(6)
    assert puppet.x == pytest.approx(50)


def test_frames_and_tiles_give_their_data():
    walk = {"frames": [0], "speed": 9}
    frames = SpriteFrames(
        texture=Texture2D.solid(4, 4), frame_size=(4, 4), animations={"walk": walk}
    )
    assert frames.get_animation_speed("walk") == 9
    tile = Tile(data={"cost": 2})
    assert (tile.get_custom_data("cost"), tile.get_custom_data("heat", 0)) == (2, 0)


def test_targets_listeners_and_denials_are_taken_back(tree):
    camera, ear, near, far = added(
        tree, GroupCamera2D(), AudioListener2D(current=True), Node2D(x=10), Node2D(x=110)
    )
    camera.add_target(near)
    camera.add_target(far)
    camera.remove_target(far)
    ear.clear_current()
    tree.step(240)
    assert camera.get_screen_center_position().x == pytest.approx(10, abs=1)
    assert not ear.is_current()
    (can_move := MultiBool()).deny("talk")
    assert [can_move.is_denied_by(each) for each in ("talk", "stun")] == [True, False]


def test_the_tree_lists_its_actions_and_language(tree):
    actions = tree.input.map
    assert "jump" in actions.get_actions()
    assert [actions.has_action(each) for each in ("jump", "yodel")] == [True, False]
    assert TranslationServer.of(tree).get_locale() == "en"


def test_a_lists_items_are_changed_by_index(tree):
    [items], icon = added(tree, ItemList()), Texture2D.solid(4, 4)
    items.add_item("Axe")
    items.add_item("Bow")
    items.set_item_text(1, "Sling")
    items.set_item_icon(1, icon)
    items.set_item_metadata(1, {"cost": 3})
    items.select(1)
    assert (items.get_item_count(), items.get_selected_items()) == (2, [1])
    assert (items.get_item_text(1), items.get_item_icon(1)) == ("Sling", icon)
    assert items.get_item_metadata(1) == {"cost": 3}
    items.deselect_all()
    assert items.get_selected_items() == []


def test_a_label_measures_its_lines_and_shrinks_to_them(tree):
    [label] = added(tree, Label(text="a\nb", size=(100, 100)))
    assert (label.get_visible_line_count(), label.get_line_height()) == (2, 8)
    label.reset_size()
    assert label.size.x == 8


@pytest.mark.parametrize("kind", ["constant", "font", "font_size", "icon", "stylebox"])
def test_an_override_hides_the_themes_item_until_it_is_removed(tree, kind):
    name, themed, own = {
        "constant": ("outline_size", 3, 5),
        "font": ("font", Font.default(), Font.from_file(REPO / "scenes/menus/keeper.ttf")),
        "font_size": ("font_size", 16, 24),
        "icon": ("checked", Texture2D.solid(1, 1), Texture2D.solid(2, 2)),
        "stylebox": ("normal", StyleBoxFlat(), StyleBoxFlat()),
    }[kind]
    theme = Theme()
    theme.set_type_variation("Fancy", "CheckBox")
    getattr(theme, f"set_{kind}")(name, "Fancy", themed)
    [control] = added(tree, CheckBox(theme=theme, theme_type_variation="Fancy"))
    read = getattr(control, f"get_theme_{kind}")
    getattr(control, f"add_theme_{kind}_override")(name, own)
    assert read(name) == own
    getattr(control, f"remove_theme_{kind}_override")(name)
    assert read(name) == themed
