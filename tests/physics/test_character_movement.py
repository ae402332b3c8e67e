import math

import pytest

from framework import CharacterBody2D, RaytreeError, Shape, StaticBody2D, TreeError, Vec2
from tests.physics.props import (
    BOX,
    Flier,
    Walker,
    add,
    block,
    close,
    each_shape,
    each_terrain,
    hill,
    holder,
    ticks,
    tiles,
)

# Seams


@each_shape
@each_terrain
@pytest.mark.parametrize("corner", [(0, 0), (-5000.3, -777.7)])
def test_walking_200_tiles_never_meets_a_seam(tree, shape, terrain, corner):
    add(tree, terrain("#" * 100 + "-" * 50 + "#" * 54, position=corner))
    left, level = corner[0], corner[1] - 6
    for speed, start in [(480, 0), (960, 0.5), (733.3, 0.123), (2400, 1e-7)]:
        for way, x in [(1, left + 16 + start), (-1, left + 3240 - start)]:
            body = add(tree, Walker(shape=shape, position=(x, level), speed=speed * way))
            for tick in ticks(tree, int(3200 * 60 / speed)):
                assert body.is_on_floor_only()
                assert abs(body.y - level) < 1e-5
                assert abs(body.x - x - (tick + 1) * speed * way / 60) < 1e-4
            body.free()


@each_shape
@each_terrain
@pytest.mark.parametrize("speed", [1, 7.3, 60, 135])
def test_walking_slowly_over_a_seam(tree, shape, terrain, speed):
    add(tree, terrain("#" * 12))
    for x in (10 - speed / 4, 16 - speed / 4 % 8, 22):
        body = add(tree, Walker(shape=shape, position=(x + 48, -6), speed=speed))
        for tick in ticks(tree, 40):
            assert body.is_on_floor_only()
            assert body.position == close((x + 48 + (tick + 1) * speed / 60, -6))
        body.free()


@each_shape
@each_terrain
def test_sliding_along_walls_and_ceilings_never_meets_a_seam(tree, shape, terrain):
    add(tree, terrain(*["#"] * 40), terrain("#" * 40, position=(100, 0)))
    faller = add(tree, Walker(shape=shape, position=(-6, 8), speed=100))
    hanger = add(tree, Walker(shape=shape, position=(110, 22), speed=333, gravity=-900))
    for _ in ticks(tree, 60):
        assert faller.is_on_wall_only()
        assert hanger.is_on_ceiling_only()
    assert faller.velocity == close((0, 900))
    assert hanger.position == close((443, 22))


@each_terrain
def test_a_body_fits_a_gap_of_its_own_size(tree, terrain):
    add(tree, terrain("#" * 20, "", "#" * 20))
    body = add(tree, Walker(shape=Shape.rect(16, 16), position=(8, 24), speed=120))
    tree.step(120)
    assert body.position == close((248, 24))


# The floor flag


@each_shape
@each_terrain
@pytest.mark.parametrize("symbol", "#-/_")
def test_standing_without_gravity_keeps_the_floor_flag(tree, shape, terrain, symbol):
    add(tree, terrain(symbol))
    body = add(tree, Walker(shape=shape, position=(8, -30.3), always_falls=False))
    flags = [body.is_on_floor() for _ in ticks(tree, 120)]
    assert flags == sorted(flags)
    assert flags[40]


@each_terrain
def test_a_ledge_is_left_only_when_the_body_is_off_it(tree, terrain):
    add(tree, terrain("##", "####"))
    body = add(tree, Walker(position=(20.5, -6), speed=60))
    for _ in ticks(tree, 19):
        assert body.is_on_floor() == (body.x < 38)
    assert body.y < -5


@pytest.mark.parametrize(("snap", "stays"), [(1, False), (4, True)])
def test_floor_snap_length_follows_a_step_down(tree, snap, stays):
    add(tree, block(-50, 0, 50, 9), block(0, 3, 90, 9))
    body = add(tree, Walker(position=(-10, -6), speed=60, floor_snap_length=snap))
    assert all(body.is_on_floor() for _ in ticks(tree, 40)) == stays


# Slopes


@each_shape
@pytest.mark.parametrize("degrees", [5, 26.565, 45])
@pytest.mark.parametrize("x", [-40.3, 40.3])
def test_standing_on_a_slope_does_not_creep(tree, shape, degrees, x):
    add(tree, hill(degrees))
    body = add(tree, Walker(shape=shape, position=(x, -90)))
    tree.step(40)
    rest = body.position
    assert rest.x == close(x)
    for _ in ticks(tree, 600):
        assert body.is_on_floor_only()
    assert body.position == close(rest)
    assert math.degrees(body.get_floor_angle()) == close(degrees, 1e-3)


@each_shape
@pytest.mark.parametrize("degrees", [10, 30, 45])
@pytest.mark.parametrize("speed", [45, -135, 610])
@pytest.mark.parametrize("always_falls", [True, False])
def test_walking_over_a_hill_stays_on_the_floor(tree, shape, degrees, speed, always_falls):
    add(tree, hill(degrees, run=40))
    x = -math.copysign(60.3, speed)
    body = add(tree, Walker(shape=shape, position=(x, -6), always_falls=always_falls))
    tree.step()
    body.speed = speed
    for tick in ticks(tree, int(130 * 60 / abs(speed))):
        assert body.is_on_floor_only()
        assert body.x == close(x + (tick + 1) * speed / 60, 1e-3)
    assert body.y == close(-6)


@each_shape
@each_terrain
@pytest.mark.parametrize("speed", [60, 137, 480])
def test_walking_over_sloped_tiles(tree, shape, terrain, speed):
    add(tree, terrain("..../#\\", ".../###\\./\\", "#" * 15))
    body = add(tree, Walker(shape=shape, position=(16, 26)))
    for body.speed in (speed, -speed):
        for _ in ticks(tree, 190 * 60 // speed):
            assert body.is_on_floor_only()
        assert body.y == close(26)
    assert body.x == close(16, 1e-3)


@each_shape
@pytest.mark.parametrize("way", [1, -1])
def test_a_70_degree_face_is_a_wall(tree, shape, way):
    add(tree, hill(70))
    body = add(tree, Walker(shape=shape, position=(-120 * way, -6), speed=200 * way))
    tree.step(10)
    rest = body.position
    for _ in ticks(tree, 60):
        assert body.is_on_wall()
        assert body.is_on_floor()
        assert body.position == close((rest.x, -6))


def test_a_steep_face_is_slid_down_unless_floor_max_angle_allows_it(tree):
    add(tree, hill(70))
    slider = add(tree, Walker(position=(-50, -200), collision_layer=0))
    climber = add(tree, Walker(position=(-50, -200), collision_layer=0, floor_max_angle=1.3))
    tree.step(120)
    assert slider.position == close((-106, -6))
    assert (climber.x, climber.is_on_floor()) == (close(-50), True)


@each_shape
def test_a_steep_notch_holds_a_body_still(tree, shape):
    notch = Shape.polygon([(-40, -80), (-20, -80), (0, 0), (20, -80), (40, -80), (0, 30)])
    add(tree, StaticBody2D(shape=notch))
    body = add(tree, Walker(shape=shape, position=(3, -100)))
    tree.step(90)
    rest = body.position
    for _ in ticks(tree, 30):
        assert body.is_on_floor()
        assert body.position == close(rest)
    assert rest.x == close(0)


# One-way platforms


@each_shape
@each_terrain
@pytest.mark.parametrize(
    ("start", "velocity"),
    [
        ((-20, 8), (120, 0)),
        ((70, 8), (-120, 0)),
        ((24, 40), (0, -120)),
        ((-20, 2), (120, 10)),
        ((-20, 12), (120, -30)),
        ((24, -4), (0, 60)),  # the feet are below the top already
    ],
)
def test_one_way_lets_all_but_feet_from_above_pass(tree, shape, terrain, start, velocity):
    add(tree, terrain("---"))
    body = add(tree, Flier(shape=shape, position=start, velocity=velocity))
    tree.step(60)
    assert body.position == close(Vec2(*start) + velocity)


@each_shape
@each_terrain
@pytest.mark.parametrize(("jump", "rest"), [(-330, -6), (-270, 42)])
def test_a_jump_lands_on_one_way_only_if_the_feet_clear_it(tree, shape, terrain, jump, rest):
    add(tree, terrain("---", "", "", "###"))
    body = add(tree, Walker(shape=shape, position=(27, 42), velocity=(0, jump)))
    tree.step(90)
    assert body.position == close((27, rest))


def test_one_way_turns_with_its_body(tree):
    add(tree, block(-20, -2, 40, 4, one_way=True, rotation=math.pi / 2))
    stopped = add(tree, Flier(position=(30, -10), velocity=(-60, 0)))
    passing = add(tree, Flier(position=(-30, 10), velocity=(60, 0)))
    tree.step(60)
    assert (stopped.x, passing.x) == close((8, 30))


# Speed


@pytest.mark.parametrize("shape", [Shape.rect(2, 2), Shape.circle(1)])
@pytest.mark.parametrize("speed", [100, 1234.5, 20_000, 1e8])
@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_a_small_fast_body_hits_a_thin_wall(tree, shape, speed, way):
    way = Vec2(*way)
    add(tree, StaticBody2D(shape=Shape.rect(*((1, 50) if way.x else (50, 1)))))
    body = add(tree, Flier(shape=shape, position=way * -77.7, velocity=way * speed))
    tree.step(60)
    assert body.position == close(way * -1.5)


def test_a_fast_body_hits_a_far_tile(tree):
    add(tree, tiles("#" * 500, "." * 499 + "#", "#" * 500))
    body = add(tree, Flier(position=(8, 24), velocity=(1e6, 0)))
    tree.step()
    assert body.position == close((499 * 16 - 6, 24))


# Other ways up


@each_shape
@each_terrain
def test_top_down_slides_along_walls_and_stops_in_a_corner(tree, shape, terrain):
    add(tree, terrain(*["." * 9 + "#"] * 4, "#" * 10))
    body = add(tree, Flier(shape=shape, position=(10, 58), motion_mode="floating"))
    for tick in range(200):
        body.velocity = 60, 60
        tree.step()
        assert body.is_on_wall_only()
        assert body.position == close((min(11 + tick, 138), 58))


def test_top_down_is_turned_by_a_slanted_wall(tree):
    add(tree, hill(45))
    body = add(tree, Flier(position=(-110, -8), velocity=(60, 0), motion_mode="floating"))
    tree.step(30)
    assert body.velocity == close((30, -30))


@each_shape
@pytest.mark.parametrize("up", [(0, 1), (1, 0), (-1, 0), (3, -4)])
def test_up_direction_says_what_a_floor_is(tree, shape, up):
    up = Vec2(*up)
    turn = Vec2.UP.angle_to(up)
    room = add(tree, holder(tiles("........#", "#########"), rotation=turn))
    body = add(room, Flier(shape=shape, position=(20, 0), up_direction=up))
    for _ in range(90):
        body.velocity = Vec2(90, 60).rotated(turn)
        tree.step()
    assert body.position == close((122, 10))
    assert (body.is_on_floor(), body.is_on_wall(), body.is_on_ceiling()) == (True, True, False)
    assert body.get_floor_normal() == close(up.normalized())


# Parents


@pytest.mark.parametrize(
    ("frame", "half"),
    [
        ({"position": (100.1, -300.7)}, 6),
        ({"position": (5, 5), "scale": (2, 2)}, 12),
        ({"scale": (-1, 0.5)}, 3),
        ({"rotation": math.pi / 4}, 6 * math.sqrt(2)),
    ],
)
def test_a_parents_transform_changes_the_shape_but_not_the_velocity(tree, frame, half):
    add(tree, tiles("#" * 20))
    body = Walker(speed=60)
    add(tree, holder(holder(body), **frame))
    body.global_position = 30, -40
    tree.step(60)
    assert body.global_position == close((90, -half))
    assert body.is_on_floor()


def test_scaled_and_moved_tiles_are_met_where_they_are(tree):
    parent = add(tree, holder(tiles("", "##", scale=(2, 3)), position=(-100, 10)))
    body = add(tree, Walker(position=(-45, 0)))
    tree.step(60)
    assert body.y == close(52)
    parent.y = 30
    tree.step(60)
    assert body.y == close(72)


# Layers and switches


@each_terrain
@pytest.mark.parametrize(("mask", "stopped"), [(1, True), (2, False), ([1, 32], True), (0, False)])
def test_a_body_meets_the_layers_in_its_mask(tree, terrain, mask, stopped):
    add(tree, terrain("#"))
    body = add(tree, Walker(position=(8, -10), collision_mask=mask))
    tree.step(30)
    assert body.is_on_floor() == stopped


@pytest.mark.parametrize(
    "change",
    [
        lambda ground, body: ground.set_collision_layer_value(1, False),
        lambda ground, body: body.set_collision_mask_value(1, False),
        lambda ground, body: body.add_collision_exception_with(ground),
        lambda ground, body: setattr(ground, "disabled", True),
        lambda ground, body: setattr(body, "disabled", True),
        lambda ground, body: setattr(ground, "shape", Shape.circle(1)),
        lambda ground, body: setattr(ground, "scale", (0, 0)),
        lambda ground, body: setattr(ground, "x", 500),
        lambda ground, body: ground.free(),
    ],
)
def test_a_floor_can_be_taken_away(tree, change):
    ground, body = add(tree, block(0, 0, 16, 16)), add(tree, Walker(position=(8, -6)))
    tree.step(2)
    assert body.is_on_floor()
    change(ground, body)
    tree.step()
    assert not body.is_on_floor()


def test_tiles_can_be_changed_while_running(tree):
    layer, body = add(tree, tiles("#", "~")), add(tree, Walker(position=(8, -6)))
    tree.step(2)
    layer.erase_cell((0, 0))
    layer.set_cell((0, 5), "_")
    tree.step(60)
    assert body.y == close(82)
    layer.set_cell((-3, -2), "#")
    body.teleport((-40, -60))
    tree.step(60)
    assert body.y == close(-38)
    layer.collision_enabled = False
    tree.step()
    assert not body.is_on_floor()


@each_shape
def test_a_body_placed_in_a_solid_leaves_by_the_nearest_way(tree, shape):
    add(tree, tiles(*["#####"] * 5))
    body = add(tree, Flier(shape=shape, position=(40, 20)))
    tree.step()
    assert body.position == close((40, -6))


def test_characters_block_each_other(tree):
    add(tree, tiles("#" * 10))
    left = add(tree, Walker(position=(20, -6), speed=60))
    right = add(tree, Walker(position=(100, -6), speed=-60))
    tree.step(60)
    assert (left.x, right.x) == close((54, 66))
    assert left.is_on_wall()


# Reports and errors


def test_contacts_are_reported_in_order(tree):
    ground, wall = add(tree, block(-50, 0, 100, 9)), add(tree, block(20, -50, 9, 50))
    body = add(tree, Flier(position=(0, -10), velocity=(1800, 600)))
    tree.step()
    first, second = map(body.get_slide_collision, range(body.get_slide_collision_count()))
    assert (first.collider, first.normal, first.position) == (ground, (0, -1), close((12, 0)))
    assert (second.collider, second.normal, second.position) == (wall, (-1, 0), close((20, -6)))
    assert body.get_last_slide_collision() == second
    assert (body.velocity, body.get_real_velocity()) == ((0, 0), close((840, 240)))


def test_move_and_collide_stops_at_the_first_contact(tree):
    wall, body = add(tree, block(20, -50, 9, 100)), add(tree, CharacterBody2D(shape=BOX))
    here = body.global_transform
    assert (body.test_move(here, (28, 0)), body.test_move(here, (14, 0))) == (True, False)
    assert body.test_move(here.translated((1, 0)), (14, 0))
    assert body.test_move(here.scaled((2, 2)), (14, 0))
    assert body.x == 0
    contact = body.move_and_collide((28, 10))
    assert (contact.collider, contact.travel) == (wall, close((14, 5)))
    assert (body.position, contact.remainder) == (close((14, 5)), close((14, 5)))
    assert body.move_and_collide((-5, 0)) is None


@pytest.mark.parametrize("bad", [math.nan, math.inf])
@pytest.mark.parametrize("field", ["vx", "vy", "x"])
def test_a_number_that_is_not_finite_names_the_body(tree, field, bad):
    body = add(tree, tiles("#"), Flier("Lost"))
    tree.step()
    setattr(body, field, bad)
    with pytest.raises(RaytreeError, match=r"Lost.*not a finite number"):
        tree.step()


def test_moving_outside_a_tree_is_refused():
    with pytest.raises(TreeError, match="not in a tree"):
        Flier().move_and_slide()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"rect": [0, 4]}, "above 0"),
        ({"circle": -1}, "above 0"),
        ({"circel": 1}, "circle"),
        ({"polygon": [[0, 0], [1, 1]]}, "3 to 256"),
        ({"polygon": [[0, 0], [1, 1], [2, 2]]}, "no area"),
        ({"polygon": [[0, 0], [9, 9], [9, 0], [0, 5]]}, "cross"),
        ([4, 4], "expected"),
    ],
)
def test_a_bad_shape_says_why(data, message):
    with pytest.raises(ValueError, match=message):
        StaticBody2D(shape=data)


@pytest.mark.parametrize(
    "open_the_way",
    [
        lambda layer: layer.set_cell((2, 0), "."),
        lambda layer: setattr(layer, "rows", ["./..", "####"]),
        lambda layer: setattr(layer, "x", 8),
    ],
)
def test_a_change_to_tiles_reaches_a_body_that_leans_on_them(tree, open_the_way):
    layer = add(tree, tiles("./#.", "####"))
    body = add(tree, Flier(position=(54, 10), velocity=(-60, 0)))
    tree.step()
    assert (body.x, body.is_on_wall()) == (54, True)
    open_the_way(layer)
    body.vx = -60
    tree.step()
    assert body.x == (62 if layer.x else 53)


@pytest.mark.parametrize(("height", "snaps"), [(0, True), (3, True), (5, False)])
def test_apply_floor_snap(tree, height, snaps):
    add(tree, block(-50, 0, 100, 8))
    body = add(tree, Flier(position=(0, -6 - height), floor_snap_length=4))
    body.apply_floor_snap()
    assert (body.is_on_floor(), body.y) == (snaps, -6 if snaps else -6 - height)


@each_terrain
@pytest.mark.parametrize("x", [0, 8, 16, 32])
def test_a_circle_that_is_inside_a_one_way_tile_falls_out_below(tree, terrain, x):
    add(tree, terrain("--"))
    body = add(tree, Flier(shape=Shape.circle(6), position=(x, 2.5), velocity=(0, 60)))
    tree.step(30)
    assert body.position == (x, 32.5)


def test_a_collision_exception_can_be_taken_back(tree):
    upper, lower, body = block(-20, 10, 40, 4), block(-20, 200, 40, 4), Walker()
    add(tree, upper, lower, body)
    for other in (upper, lower, upper):
        body.add_collision_exception_with(other)
    tree.step(20)
    body.remove_collision_exception_with(lower)
    tree.step(60)
    assert (body.y, body.get_collision_exceptions()) == (194, [upper])
