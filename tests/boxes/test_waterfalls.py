import numpy as np
import pytest

from framework import (
    CharacterBody2D,
    Mover,
    PlayerControls,
    PlayerFigures,
    PlayerState,
    Rect2,
    SceneError,
    Shape,
    Space,
    Waterfall,
    load_scene,
    step_player,
)
from tests.kit.levels import FLOOR, node, player, write_level

KINDS = ("water", "lava", "updraft", "frozen")


def fall(kind, position=(-20, -120), size=(40, 120), **properties):
    properties |= {"position": position, "size": size}
    return {"instance": f"raytree:waterfalls.json#{kind}", "name": "Fall", "properties": properties}


@pytest.fixture
def level(project, play):
    return lambda *children, **scenes: play(write_level(project, *children, **scenes))


def heights(game, ticks):
    return [game.step() or game.node("Player").y for _ in range(ticks)]


def test_water_lowers_a_jump_and_speeds_up_a_fall(level):
    peaks = []
    for extra in ([], [fall("water")], [node("Waterfall", position=[-16, -96])]):
        game = level(FLOOR, player(), *extra)
        game.step(3)
        game.press("jump")
        peaks.append(-7 - min(heights(game, 40)))
    assert 10 < peaks[1] == peaks[2] < peaks[0] * 0.7
    game = level(player(0, -100), fall("water", size=(40, 400)))
    game.step(30)
    assert game.node("Player").vy == 320


@pytest.mark.parametrize("order", [1, -1])
def test_an_updraft_lifts_the_player_just_as_step_player_says(level, order):
    game = level(*[FLOOR, player(), fall("updraft")][::order])
    game.step()
    hero, wind = game.node("Player"), game.node("Fall")
    mover = Mover(Space.of_scene(game.node("Floor")), hero.shape)
    state = PlayerState(0, -7, floor=(0, -1))
    for height in heights(game, 40):
        state = step_player(
            state, PlayerControls(), PlayerFigures(), mover, 1 / 60, wind.get_current()
        )
        assert state.y == height
    assert (hero.vy, hero.y < -80) == (-150, True)
    assert max(heights(game, 200)[100:]) < -100  # it bobs at the top


def test_a_turned_waterfall_pushes_sideways(level):
    game = level(FLOOR, player(), fall("water", position=(-20, 0), rotation=-np.pi / 2))
    game.step(20)
    assert game.node("Player").x > 40


class Faller(CharacterBody2D):
    def physics_update(self, dt):
        self.vy = min(self.vy + 980 * dt, 200)
        self.move_and_slide()


class Walker(CharacterBody2D):
    def physics_update(self, dt):
        self.velocity = (0, 0)
        self.move_and_slide()


@pytest.mark.parametrize("script", [Faller, Walker])
@pytest.mark.parametrize(("kind", "least", "most"), [("water", 280, 340), ("updraft", -151, -120)])
def test_scripted_characters_are_carried(level, script, kind, least, most):
    game = level(fall(kind, position=(-20, -1000), size=(40, 2000)))
    game.tree.root.add_child(body := script(shape=Shape.rect(8, 8)))
    game.step(60)
    start = body.y
    game.step(60)
    assert least < body.y - start < most


@pytest.mark.parametrize(("kind", "way"), [("water", 1), ("updraft", -1)])
def test_rigid_bodies_are_carried_whatever_their_mass(level, kind, way):
    crates = [
        node(
            "RigidBody2D",
            f"Crate{mass}",
            shape={"rect": [8, 8]},
            mass=mass,
            position=[mass - 10, -60],
            gravity_scale=0,
        )
        for mass in (1, 20)
    ]
    game = level(fall(kind), *crates)
    game.step(12)
    light, heavy = (game.node(each["name"]).linear_velocity.y * way for each in crates)
    assert light == pytest.approx(heavy)
    assert light > 80


def test_lava_hurts_across_its_whole_size_and_only_while_it_flows(level):
    lava = fall("lava", position=(40, -120), size=(100, 120), activators=["../Lever"], invert=True)
    game = level(FLOOR, player(), lava, node("Lever", position=[-100, 0]))
    game.hold("move_right", ticks=25)
    assert len(game.emitted("respawned")) == 1
    game.node("Lever").activate()
    game.step(40)
    game.hold("move_right", ticks=90)
    assert (len(game.emitted("respawned")), game.node("Player").x > 150) == (1, True)


def test_ice_is_solid_and_follows_a_resize(level, project):
    game = level(player(15, -140), fall("frozen"))
    game.step(30)
    assert game.node("Player").y == -127
    game.node("Fall").size = (10, 120)
    game.step(30)
    assert game.node("Player").y > -100
    space = Space.of_scene(load_scene("level.json#main").instantiate())
    assert Mover(space, Shape.rect(2, 2))._sweep_(15, -130, 0, 50).y == -121


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("invert", [False, True])
def test_a_pressed_plate_decides_the_first_state_at_once(level, kind, invert):
    wired = fall(kind, position=(50, -120), activators=["../PressurePlate"], invert=invert)
    game = level(FLOOR, player(), wired, node("PressurePlate", position=[0, -2]))
    game.step()
    assert game.node("Fall").active != invert
    if invert:
        assert not game.node("Fall").get_flow_rect().has_area()
        assert game.emitted("changed", "Fall") == []


@pytest.mark.parametrize(
    ("kind", "starting", "stopping"),
    [("water", (0, 0, 40, 60), (0, 60, 40, 60)), ("updraft", (0, 60, 40, 60), (0, 0, 40, 60))],
)
def test_the_front_and_the_tail_travel_from_the_source(level, kind, starting, stopping):
    game = level(fall(kind, active=False))
    stream = game.node("Fall")
    for state, halfway, area in ((True, starting, 4800), (False, stopping, 0)):
        stream.active = state
        game.step(10)
        game.tree.paused = True
        game.step(10)
        game.tree.paused = False
        assert stream.get_flow_rect() == pytest.approx(halfway)
        game.step(11)
        assert stream.get_flow_rect().get_area() == area
    assert (stream.shape, stream._quads_()) == (None, ())


def test_a_kind_of_ones_own_has_parts_that_follow_it(level):
    parts = [
        node("WaterfallPart", "Body") | {"children": [node("TriggerZone"), node("ColorRect")]},
        node("WaterfallPart", "Foot", at="splash") | {"children": [node("Marker2D")]},
    ]
    placed = {"instance": "#mist", "properties": {"position": [10, 20], "size": [30, 50]}}
    game = level(placed, mist=node("Waterfall", "Mist") | {"children": parts})
    game.node("Mist").size = (60, 80)
    zone, tint = game.node("TriggerZone"), game.node("ColorRect")
    assert zone.global_transform.xform_rect(zone.shape.get_rect()) == (10, 20, 60, 80)
    assert Rect2(tint.global_position, tint.size) == (10, 20, 60, 80)
    assert game.node("Marker2D").global_position == (40, 100)
    game.node("Mist").deactivate()
    game.step(30)
    assert (zone.disabled, tint.is_visible_in_tree()) == (True, False)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("size", [(1, 1), (3, 50), (37.5, 11.2), (300, 500)])
def test_the_picture_fits_any_size(kind, size):
    stream = load_scene(f"raytree:waterfalls.json#{kind}").instantiate()
    stream.size = size
    rects = [Rect2(*quad.rect) for quad in stream._quads_()]
    assert rects
    assert all(stream.get_rect().grow_individual(6, 0, 6.5, 0.5).encloses(each) for each in rects)


def test_it_is_animated_in_view_and_left_alone_outside(level, opengl):
    game = level(fall("water", position=(20, 20)))
    game.tree.root.add_child(far := Waterfall(position=(9000, 0)))
    first = game.screenshot().pixels
    game.step(3)
    assert not np.array_equal(first, game.screenshot().pixels)
    assert far._shown_frame_ == 0
    game.step(21)
    assert np.array_equal(first, game.screenshot().pixels)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (node("Waterfall", size=[-4, 8]), "above 0"),
        (node("Waterfall", size=[1e5, 1e5]), "too many pieces"),
        (node("Waterfall", look={"body": "raytree:art/water/body.png", "hframes": 7}), "divide"),
        (node("Waterfall", look={"body": "raytree:art/frozen/body.png", "edge": 20}), "repeat"),
        (node("WaterfallPart"), "child of a Waterfall"),
    ],
)
def test_mistakes_are_reported(project, wrong, message):
    with pytest.raises(SceneError, match=message):
        load_scene(write_level(project, wrong))


def test_an_updraft_lifts_a_crate_that_has_come_to_rest(level):
    crate = node("RigidBody2D", shape={"rect": [8, 8]}, position=[0, -10])
    game = level(node("NineTile", position=[-10, 0]), crate, fall("updraft", active=False))
    game.step(180)
    assert game.node("RigidBody2D").y == pytest.approx(-4, abs=0.5)
    game.node("Fall").activate()
    game.step(40)
    assert game.node("RigidBody2D").y < -50
