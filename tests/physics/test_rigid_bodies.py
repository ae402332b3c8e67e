import math
import random
import subprocess
import sys
from itertools import pairwise

import pytest
from props import Sensor, Walker, add, block, close, each_terrain, holder, ticks, tiles

from framework import (
    AnimatableBody2D,
    Door,
    Node2D,
    PlatformerPlayer,
    PressurePlate,
    RaytreeError,
    RigidBody2D,
    SceneTree,
    Shape,
    Vec2,
    intersect_ray,
)

BALL = Shape.circle(8)


class Crate(RigidBody2D):
    shape = Shape.rect(16, 16)

    def ready(self):
        self.log, self.impacts = [], []
        self.body_entered.connect(lambda node: self.log.append(("+", node)))
        self.body_exited.connect(lambda node: self.log.append(("-", node)))
        self.collided.connect(self.impacts.append)


class Lift(AnimatableBody2D):
    shape = Shape.rect(200, 8)
    speed = (0, 0)

    def physics_update(self, dt):
        self.position += (self.speed[0] * dt, self.speed[1] * dt)


def floor(length=40, terrain=tiles):
    """Its top is at y = 0, and it begins at x = -64."""
    return terrain("#" * length, position=(-64, 0))


def rests(value):
    return close(value, 0.15)


def test_pymunk_is_imported_only_when_a_rigid_body_enters():
    code = (
        "import sys; from framework import *; tree = SceneTree(); body = RigidBody2D();"
        "tree.root.add_child(StaticBody2D()); tree.step(); print('pymunk' in sys.modules);"
        "tree.root.add_child(body); print('pymunk' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"False", b"True"]


@each_terrain
@pytest.mark.parametrize("shape", [Crate().shape, BALL])
def test_a_body_lands_without_sinking_reports_it_once_and_sleeps(tree, terrain, shape):
    crate = add(tree, floor(terrain=terrain), Crate(position=(40, -150), shape=shape, mass=2))
    assert max(crate.y for _ in ticks(tree, 120)) == rests(-8)
    assert (crate.position, crate.rotation, crate.sleeping) == (rests((40, -8)), 0, True)
    impact = min(crate.impacts, key=lambda each: abs(each.position.x - 40))
    assert crate.log == [("+", each) for each in crate.get_colliding_bodies()]
    assert impact.collider in crate.get_colliding_bodies()
    assert len(crate.impacts) == 1 or terrain is not tiles
    assert impact.speed == pytest.approx(math.sqrt(2 * 980 * 142), rel=0.05)
    assert (impact.impulse, impact.normal) == (close(2 * impact.speed), close((0, -1)))
    assert impact.cell == ((6, 0) if terrain is tiles else None)


@each_terrain
@pytest.mark.parametrize("shape", [Crate().shape, BALL])
@pytest.mark.parametrize("speed", [5, 47, 130, 900])
def test_seams_catch_nothing(tree, terrain, shape, speed):
    crate = Crate(position=(7.3, -8), shape=shape, friction=0, linear_damp=0)
    add(tree, floor(190, terrain), crate)
    tree.step(10)
    crate.vx = speed
    for tick in ticks(tree, 180):
        assert (crate.vx, crate.y) == (close(speed, 0.01), close(-8, 0.3)), tick
    assert crate.x == close(7.3 + 3 * speed, 0.1)


@pytest.mark.parametrize("shape", [Crate().shape, BALL])
def test_a_body_slides_down_a_tiled_slope_as_down_a_plane(tree, shape):
    rows = ["#" * row + "\\" for row in range(20)]
    crate = Crate(shape=shape, rotation=math.pi / 4, friction=0, linear_damp=0)
    crate.position = 20 + 8 * math.sqrt(2), 20
    add(tree, tiles(*rows), crate)
    tree.step(55)
    assert crate.linear_velocity == close((490 * 55 / 60,) * 2, 12)


def test_tumbling_bodies_stay_in_a_room(tree):
    chance = random.Random(1)
    add(tree, tiles("#" * 12, *["#" + "." * 10 + "#"] * 8, "#\\..../\\../#", "#" * 12))
    shapes = Shape.rect(3, 3), Shape.rect(14, 5), Shape.circle(2), Shape.circle(6)
    bodies = [
        RigidBody2D(
            shape=chance.choice(shapes),
            position=(30 + 18 * (n % 8), 30 + 18 * (n // 8)),
            linear_velocity=(chance.uniform(-2000, 2000), chance.uniform(-2000, 2000)),
            angular_velocity=chance.uniform(-20, 20),
            bounce=chance.choice([0, 0.4]),
        )
        for n in range(24)
    ]
    add(tree, *bodies)
    tree.step(300)
    assert [body for body in bodies if not (16 < body.x < 176 and 16 < body.y < 160)] == []


@each_terrain
def test_one_way_stops_only_what_comes_from_above(tree, terrain):
    add(tree, terrain("----"))
    rising = add(tree, Crate(position=(16, 40), vy=-400))
    sideways = add(tree, Crate(position=(-20, 4), vx=200, gravity_scale=0, collision_layer=0))
    sideways.add_collision_exception_with(rising)
    tree.step(120)
    assert rising.position == rests((16, -8))
    assert sideways.x > 200
    assert sideways.y == 4


@pytest.mark.parametrize("speed", [300, 3000, 20_000])
@pytest.mark.parametrize("shape", [Shape.rect(2, 2), Shape.circle(1)])
@pytest.mark.parametrize("kind", [Lift, Walker, Crate, None])
def test_a_fast_small_body_hits_a_thin_wall_after_crossing_an_area(tree, speed, shape, kind):
    extra = {Walker: {"gravity": 0}, Crate: {"gravity_scale": 0, "mass": 1e6}}.get(kind, {})
    wall = block(200, -50, 1, 100, *filter(None, [kind]), **extra)
    sensor = add(tree, wall, Sensor(position=(100, 0), shape=Shape.rect(2, 50)))
    shot = add(tree, Crate(shape=shape, vx=speed, gravity_scale=0))
    assert max(shot.x for _ in ticks(tree, 60)) == close(199, 0.5)
    assert (sensor.signs(), [impact.collider for impact in shot.impacts]) == ("+-", [wall])


def test_a_velocity_that_is_set_on_every_tick_slides_along_a_wall(tree):
    crate = add(tree, floor(), Crate(position=(0, -8), gravity_scale=0, friction=0, linear_damp=0))
    for _ in ticks(tree, 60):
        crate.linear_velocity = 50, 50
        assert crate.y == close(-8, 0.3)
    assert crate.x == close(50, 1)


def test_bounce_and_friction_come_from_both_bodies(tree):
    add(tree, block(-50, 0, 100, 16, bounce=0.5), block(100, 0, 900, 16, friction=0))
    under = add(tree, block(-300, 0, 100, 16), Crate(position=(-250, -8), mass=1000))
    dead = add(tree, Crate(position=(0, -108), shape=BALL, linear_damp=0))
    lively = add(tree, Crate(position=(-250, -124), shape=BALL, linear_damp=0, bounce=0.5))
    skater = add(tree, Crate(position=(120, -8), vx=100, linear_damp=0))
    tree.step(30)
    tops = [(dead.y, lively.y - under.y) for _ in ticks(tree, 30)]
    assert [min(each) for each in zip(*tops, strict=True)] == close([-33, -41], 5)
    assert skater.vx == close(100)
    tree.step(300)
    assert dead.sleeping


def test_forces_impulses_and_damping(tree):
    body = RigidBody2D(shape=Shape.rect(12, 12), mass=3, gravity_scale=0, linear_damp=0)
    body.angular_damp = 0
    body.apply_impulse((30, 0), (0, -6))
    assert (body.linear_velocity, body.angular_velocity) == ((10, 0), close(180 / 72))
    add(tree, body).apply_central_force((0, 180))
    body.apply_torque(72 * 60)
    tree.step(5)
    assert (body.linear_velocity, body.angular_velocity) == (close((10, 1)), close(3.5))
    body.constant_force, body.lock_rotation, turned = (3, 0), True, body.rotation
    tree.step(60)
    assert (body.vx, body.rotation) == (close(11), close(turned))
    body.constant_force, body.linear_damp = (0, 0), 1
    tree.step(60)
    assert body.vx == close(11 / math.e, 0.1)


def test_a_velocity_that_is_not_a_number_is_refused(tree):
    add(tree, Crate(name="Lost", vx=math.nan))
    with pytest.raises(RaytreeError, match=r"Lost.*not finite"):
        tree.step()


@pytest.mark.parametrize("change", ["erase", "free", "move", "disable", "layer", "lower crate"])
def test_sleepers_wake_when_their_support_goes(tree, change):
    ground = add(tree, tiles("#") if change == "erase" else block(0, 0, 16, 16))
    lower, upper = (add(tree, Crate(position=(8, y))) for y in (-8, -24))
    tree.step(90)
    assert (lower.sleeping, upper.sleeping) == (True, True)
    {
        "erase": lambda: ground.erase_cell((0, 0)),
        "free": ground.free,
        "move": lambda: setattr(ground, "x", 500),
        "disable": lambda: setattr(ground, "disabled", True),
        "layer": lambda: setattr(ground, "collision_layer", 2),
        "lower crate": lower.free,
    }[change]()
    tree.step(30)
    assert upper.y == rests(-8) if change == "lower crate" else upper.y > 50


def test_a_body_can_begin_asleep_or_frozen(tree):
    asleep = add(tree, Crate(sleeping=True))
    frozen, rider = (add(tree, Crate(position=(50, y), freeze=not y)) for y in (0, -30))
    tree.step(90)
    assert (asleep.position, frozen.position, rider.y) == ((0, 0), (50, 0), rests(-16))
    frozen.freeze = False
    add(tree, Crate(position=(0, -30)))
    tree.step(40)
    assert min(asleep.y, frozen.y, rider.y) > 30
    assert not asleep.sleeping


def test_a_body_that_begins_inside_tiles_comes_out(tree):
    crate = add(tree, tiles("####", "####", "####"), Crate(position=(32, 10)))
    tree.step(30)
    assert crate.position == rests((32, -8))


def test_masks_and_exceptions(tree):
    ground = add(tree, floor())
    blind, excepted = (add(tree, Crate(position=(x, -20))) for x in (0, 40))
    blind.collision_mask = 2
    excepted.add_collision_exception_with(ground)
    pairs = [[add(tree, Crate(position=(x, y))) for y in (-8, -30)] for x in (80, 120)]
    pairs[0][0].collision_layer = pairs[1][0].collision_layer = pairs[1][1].collision_layer = 2
    tree.step(60)
    assert min(blind.y, excepted.y) > 100
    assert [upper.y for _, upper in pairs] == rests([-24, -8])


@pytest.mark.parametrize("speed", [(0, -30), (0, -600), (0, 30), (40, 0)])
@pytest.mark.parametrize("one_way", [False, True])
def test_a_lift_carries_a_sleeping_crate(tree, speed, one_way):
    lift, crate = add(tree, Lift(one_way=one_way)), add(tree, Crate(position=(0, -12)))
    tree.step(60)
    assert crate.sleeping
    lift.speed = speed
    assert max(crate.y - lift.y for _ in ticks(tree, 60)) < -11.5
    assert crate.position - lift.position == close((0, -12), 1.5)
    assert [sign for sign, _ in crate.log][-1] == "+"


def test_a_door_waits_for_a_crate(tree):
    door = add(tree, floor(), Door(position=(0, -16), active=True))
    crate = add(tree, Crate(position=(0, -8)))
    tree.step(5)
    door.active = False
    tree.step(120)
    assert (door.y, crate.position) == (close(-32, 0.5), close((0, -8), 0.5))


@each_terrain
@pytest.mark.parametrize("mass", [0.05, 1, 10])
def test_a_player_pushes_a_crate_steadily_onto_a_plate(tree, terrain, mass):
    player = add(tree, floor(terrain=terrain), PlatformerPlayer(position=(0, -7)))
    crate = add(tree, Crate(position=(30, -8), mass=mass))
    plate = add(tree, PressurePlate(position=(150, -2)))
    tree.step(60)
    tree.input.action_press("move_right")
    tree.step(30)
    trail = [
        (player.x, crate.x, crate.rotation, player.is_on_floor(), crate.y) for _ in ticks(tree, 100)
    ]
    for before, now in pairwise(trail):
        assert (now[0] - before[0], now[1] - now[0]) == close((1, 14), 0.06)
        assert now[2:] == (0, True, close(-8, 0.02))
    tree.input.action_release("move_right")
    player.teleport((0, -7))
    tree.step(60)
    assert plate.active
    assert crate.sleeping


@pytest.mark.parametrize("mass", [0.05, 1])
def test_crates_are_not_pushed_into_a_wall(tree, mass):
    walker = add(tree, floor(), block(100, -50, 2, 50), Walker(position=(0, -6), speed=200))
    first, second = (add(tree, Crate(position=(x, -8), mass=mass)) for x in (20, 50))
    tree.step(150)
    for _ in ticks(tree, 60):
        assert (walker.x, first.x, second.x, second.y) == close((62, 76, 92, -8), 0.4)


@pytest.mark.parametrize(("mass", "force"), [(50, 20_000), (1, 0)])
def test_a_crate_that_is_too_heavy_stays(tree, mass, force):
    add(tree, floor(), Walker(position=(0, -6), speed=100, push_force=force))
    crate = add(tree, Crate(position=(20, -8), mass=mass))
    tree.step(200)
    assert crate.x == close(20, 0.1)


def test_a_top_down_character_pushes_in_any_direction(tree):
    walker = add(tree, Walker(motion_mode="floating", gravity=600))
    crate = add(tree, Crate(position=(3, 20), gravity_scale=0, linear_damp=8))
    tree.step(60)
    assert (crate.vy, crate.x, crate.y - walker.y) == close((60, 3, 14), 0.1)


@pytest.mark.parametrize("offset", [0, 13])
def test_a_character_stands_still_on_a_crate_and_rides_it(tree, offset):
    crate = add(tree, block(-50, 0, 900, 16, friction=0), Crate(position=(0, -8), linear_damp=0))
    walker = add(tree, Walker(position=(offset, -60)))
    tree.step(60)
    for speed in (0, 90):
        crate.vx = speed
        for _ in ticks(tree, 60):
            assert walker.is_on_floor()
            assert walker.position - crate.position == close((offset, -14), 0.1)
    assert crate.x == close(90, 1)


def test_a_falling_or_sliding_crate_does_not_move_a_character(tree):
    walker = add(tree, floor(), block(6, -30, 2, 30), Walker(position=(0, -6)))
    above = add(tree, Crate(position=(-2, -200), mass=500, shape=Shape.rect(8, 8)))
    beside = add(tree, Crate(position=(-40, -8), mass=500, vx=400))
    assert {walker.position for _ in ticks(tree, 120)} == {(0, -6)}
    assert (above.y, beside.x) == (rests(-16), close(-14, 0.5))


def test_a_character_that_does_not_look_for_a_crate_walks_through_it(tree):
    walker = add(tree, floor(), Walker(position=(0, -6), speed=60))
    crate = add(tree, Crate(position=(30, -8), collision_layer=2, can_sleep=False))
    tree.step(60)
    assert (walker.x, crate.position, crate.sleeping) == (close(60), rests((30, -8)), False)


def test_teleporting_and_reparenting_release_a_plate(tree):
    plate = add(tree, floor(), PressurePlate(position=(0, -2)))
    crate, other = add(tree, Crate(position=(0, -8))), add(tree, Node2D(position=(5, 5)))
    states = []
    for act in (
        lambda: None,
        lambda: crate.teleport((100, -50)),
        lambda: crate.teleport((0, -8)),
        lambda: crate.reparent(other),
        lambda: setattr(other, "x", 200),
    ):
        act()
        tree.step(60)
        states.append(plate.active)
        assert crate.global_position.y == rests(-8)
    assert states == [True, False, True, True, False]


@pytest.mark.parametrize("victim", ["self", "other", "both"])
@pytest.mark.parametrize("signal", ["body_entered", "collided", "sleeping_state_changed"])
def test_listeners_may_free_bodies(tree, victim, signal):
    lower, upper, last = (add(tree, Crate(position=(0, y))) for y in (-8, -40, -90))
    add(tree, floor())
    doomed = {"self": [upper], "other": [lower], "both": [lower, upper]}[victim]
    getattr(upper, signal).connect(lambda *_: [each.free() for each in doomed])
    tree.step(240)
    assert last.y == rests(-8 if victim == "both" else -24)


@pytest.mark.parametrize("scale", [(1, 1), (2, 2), (-2, 2)])
@pytest.mark.parametrize("rotation", [0, 1.0])
def test_a_body_falls_straight_under_any_parent(tree, scale, rotation):
    crate = Crate(rotation=0.3 - rotation * math.copysign(1, scale[0]))
    add(tree, floor(), holder(crate, position=(50, -80), scale=scale, rotation=rotation))
    tree.step(20)
    assert crate.global_position.x == close(50)
    tree.step(160)
    assert crate.global_position.y == rests(-8 * scale[1])
    assert math.sin(2 * crate.global_rotation) == close(0)
    top = intersect_ray(crate, crate.global_position - (0, 50), crate.global_position)
    assert top.position.y == rests(-16 * scale[1])


def heap(interrupt=lambda tree: None):
    tree = SceneTree()
    add(tree, floor())
    crates = [add(tree, Crate(position=(n % 3 * 5, -20 * n - 9))) for n in range(8)]
    tree.step(30)
    interrupt(tree)
    tree.step(60)
    return [(crate.position, crate.rotation) for crate in crates]


@pytest.mark.parametrize(("name", "values"), [("paused", (True, False)), ("time_scale", (0, 1))])
def test_a_pause_changes_no_outcome(name, values):
    def pause(tree):
        setattr(tree, name, values[0])
        tree.step(7)
        setattr(tree, name, values[1])

    assert heap(pause) == heap()


def test_time_scale_and_process_modes(tree):
    usual = add(tree, Crate(linear_damp=0))
    always = add(tree, Crate(position=(50, 0), linear_damp=0, process_mode="always"))
    tree.time_scale = 0.5
    tree.step(60)
    tree.paused = True
    tree.step(60)
    assert (usual.vy, always.vy) == close((490, 980))
    tree.paused = False
    tree.step(60)
    assert usual.vy == close(980)


def test_a_body_in_a_moving_stack_can_be_told_to_sleep(tree):
    crates = [add(tree, Crate(position=(0, -8 - 16 * n), can_sleep=n == 1)) for n in range(3)]
    add(tree, floor())
    for _ in ticks(tree, 60):
        crates[1].sleeping = True
    assert [crate.y for crate in crates] == close([-8, -24, -40], 1)


def test_a_crate_fits_a_passage_of_just_its_size(tree):
    add(tree, tiles("....######", "", "#" * 20, position=(-16, -32)))
    add(tree, Walker(position=(0, -6), speed=99))
    crate = add(tree, Crate(position=(20, -8)))
    tree.step(180)
    assert crate.position == close((195, -8), 8)


@pytest.mark.parametrize("shape", [Shape.circle(1), Shape.rect(2, 2), BALL])
@pytest.mark.parametrize("speeds", [(300, 300), (2000, 900), (20_000, 20_000), (9000, 700)])
def test_two_fast_bodies_never_pass_through_each_other(shape, speeds):
    for gap in range(400, 440, 7):
        tree, alike = SceneTree(), {"shape": shape, "gravity_scale": 0, "linear_damp": 0}
        left = add(tree, Crate(vx=speeds[0], **alike))
        right = add(tree, Crate(position=(gap, 0), vx=-speeds[1], **alike))
        assert all(left.x < right.x for _ in ticks(tree, 50))
        assert left.impacts[0].speed == pytest.approx(sum(speeds))
        assert left.vx + right.vx == pytest.approx(speeds[0] - speeds[1], abs=1e-3)


def test_fast_bodies_whose_ways_cross_meet_only_if_they_are_there_together():
    for start, meet in ((-150, True), (-120, False)):
        tree, alike = SceneTree(), {"shape": Shape.circle(1), "gravity_scale": 0}
        across = add(tree, Crate(position=(-150, 0), vx=6000, **alike))
        add(tree, Crate(position=(0, start), vy=6000, **alike))
        tree.step(4)
        assert bool(across.impacts) == meet


@each_terrain
@pytest.mark.parametrize("speed", [100, 300, 700])
def test_a_square_crate_slides_to_a_stop_without_toppling(tree, terrain, speed):
    crate = add(tree, terrain("#" * 30), Crate(position=(16, -8)))
    tree.step(5)
    crate.vx = speed
    assert all(abs(crate.rotation) < 0.2 for _ in ticks(tree, 90))
    assert crate.sleeping


@pytest.mark.parametrize("scale", [3, 8, 20])
def test_a_stack_stands_at_any_time_scale(tree, scale):
    stack = [
        RigidBody2D(shape=Shape.rect(16, 16), position=(40 + level % 2, -9 - 18 * level))
        for level in range(8)
    ]
    add(tree, tiles("#" * 6), *stack)
    tree.time_scale = scale
    tree.step(240 // scale)
    assert [crate.y for crate in stack] == close([-8 - 16 * level for level in range(8)], 1)
    assert all(crate.sleeping for crate in stack)


def test_forces_lifts_and_pushes_come_out_alike_at_a_high_time_scale():
    class Balloon(RigidBody2D):
        def physics_update(self, dt):
            self.apply_central_force((0, -990))

    class Lift(AnimatableBody2D):
        def physics_update(self, dt):
            self.position += Vec2(10, -40) * dt

    def outcome(scale):
        tree, crate = SceneTree(), Shape.rect(16, 16)
        bodies = [
            Balloon(shape=crate, position=(-200, -100)),
            RigidBody2D(shape=crate, position=(-100, -58)),
            RigidBody2D(shape=crate, position=(30, -8)),
        ]
        pusher = Walker(position=(16, -6), speed=40)
        add(tree, block(0, 0, 400, 16), block(-130, -50, 60, 8, Lift), pusher, *bodies)
        tree.step()
        tree.time_scale = scale
        tree.step(120 // scale)
        return [value for body in bodies for value in body.position]

    assert outcome(6) == close(outcome(1), 2.5)


def test_a_bounce_within_one_long_tick_is_signalled(tree):
    ball, heard = RigidBody2D(shape=Shape.circle(4), position=(8, -20), bounce=1, vy=300), []
    ball.body_entered.connect(lambda _: heard.append("entered"))
    ball.body_exited.connect(lambda _: heard.append("exited"))
    add(tree, tiles("#"), ball)
    tree.time_scale = 10
    tree.step()
    assert ball.vy < 0
    assert heard == ["entered", "exited"]


@pytest.mark.parametrize("other_edits", [0, 200])
def test_an_edited_tile_wakes_only_the_bodies_near_it(tree, other_edits):
    near, far = (RigidBody2D(shape=Shape.rect(12, 12), position=(x, -6)) for x in (24, 400))
    add(tree, ground := tiles("#" * 30, "." * 30, "#" * 30, "#" * 300), near, far)
    tree.step(60)
    ground.erase_cell((1, 0))
    for column in range(other_edits):
        ground.erase_cell((50 + column, 3))
    tree.step(20)
    assert near.y == close(26, 0.2)
    assert far.sleeping


def test_forces_at_an_offset_turn_a_body_and_an_axis_of_its_velocity_can_be_set(tree):
    once, always = (Crate(gravity_scale=0, linear_damp=0, position=(x, 0)) for x in (0, 100))
    add(tree, once, always)
    once.apply_force((0, 60), (8, 0))
    always.add_constant_force((0, 60), (-8, 0))
    tree.step(3)
    assert (once.vy, always.vy) == close((1, 3))
    assert once.angular_velocity > 0 > always.angular_velocity
    once.linear_velocity = 5, 9
    once.set_axis_velocity((0, -20))
    assert once.linear_velocity == close((5, -20))
