import pytest

from framework import AnimatableBody2D, CharacterBody2D, Node, Node2D, Shape, Vec2
from tests.physics.props import BOX, Walker, add, block, close, each_shape, holder, ticks, tiles

WAYS = [(0, -1), (0, 1), (1, 0), (-0.6, 0.8), (-0.6, -0.8)]
each_way = pytest.mark.parametrize("way", WAYS)


class Drive:
    velocity = Vec2.ZERO

    def advance(self, dt):
        self.position += self.velocity * dt


class Lift(Drive, AnimatableBody2D):
    def physics_update(self, dt):
        self.advance(dt)


class LateLift(Drive, AnimatableBody2D):
    def update(self, dt):
        self.advance(dt)


class Carriage(Drive, Node2D):
    def physics_update(self, dt):
        self.advance(dt)


class PolledCarriage(Drive, Node2D):
    def physics_update(self, dt):
        self.x += self.velocity.x * dt
        self.y += self.velocity.y * dt


def lift(velocity, kind=Lift, left=-24, **properties):
    """Its top is at y = 0."""
    if issubclass(kind, AnimatableBody2D):
        node = block(left, 0, 48, 8, kind, **properties)
    else:
        node = holder(block(left, 0, 48, 8, AnimatableBody2D, **properties), kind=kind)
    node.velocity = Vec2(*velocity)
    return node


def assert_carried(tree, platform, *riders, count=20):
    offsets = [rider.global_position - platform.global_position for rider in riders]
    for _ in ticks(tree, count):
        for rider, offset in zip(riders, offsets, strict=True):
            assert rider.global_position - platform.global_position == close(offset)
            assert rider.is_on_floor()


@each_way
@pytest.mark.parametrize("kind", [Lift, LateLift, Carriage, PolledCarriage])
@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("order", [1, -1])
def test_a_riders_offset_is_constant(tree, way, kind, one_way, order):
    for speed in (30, 133.3, 600):
        platform = lift(Vec2(*way) * speed, kind, one_way=one_way)
        rider = Walker(position=(3, -6))
        scene = add(tree, holder(*[platform, rider][::order]))
        assert_carried(tree, platform, rider)
        assert rider.get_platform_velocity() == close(platform.velocity)
        scene.free()


@each_shape
@each_way
@pytest.mark.parametrize("frame", [{"position": (-900.1, 50.7)}, {"scale": (-2, 2)}])
def test_any_shape_rides_under_any_parent(tree, shape, way, frame):
    platform, rider = lift(Vec2(*way) * 200), Walker(shape=shape, position=(3, -6))
    add(tree, holder(platform, rider, **frame))
    assert_carried(tree, platform, rider)


@each_way
@pytest.mark.parametrize("kind", [Carriage, PolledCarriage])
@pytest.mark.parametrize("own_speed", [0, 45])
def test_a_rider_that_shares_a_moving_parent_is_not_carried_twice(tree, way, kind, own_speed):
    platform, rider = lift((own_speed, 0)), Walker(position=(3, -6))
    add(tree, holder(platform, rider, kind=kind)).velocity = Vec2(*way) * 120
    assert_carried(tree, platform, rider)


@each_way
def test_a_rider_may_be_the_lifts_child(tree, way):
    platform = lift(Vec2(*way) * 120)
    rider = add(platform, Walker(position=(3, -10)))
    add(tree, platform)
    assert_carried(tree, platform, rider)


@each_way
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("size", [4, 12])
def test_stacked_and_packed_riders_are_carried(tree, way, order, size):
    platform, shape = lift((0, 0)), Shape.rect(size, size)
    places = [(0, 0.5), (0, 1.5), (0, 2.5), (1, 0.5), (-1, 0.5)]
    riders = [Walker(shape=shape, position=(x * size, -y * size)) for x, y in places]
    add(tree, *[platform, *riders][::order])
    tree.step()
    platform.velocity = Vec2(*way) * 600
    assert_carried(tree, platform, *riders)


@each_way
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_rider_astride_two_lifts_is_carried_once(tree, way, place):
    nodes = [lift((0, 0), left=-48), lift((0, 0), left=0)]
    lifts, rider = list(nodes), Walker(position=(0, -6))
    nodes.insert(place, rider)
    add(tree, *nodes)
    tree.step()
    for each in lifts:
        each.velocity = Vec2(*way) * 120
    tree.step()
    assert abs(rider.x - lifts[1].x + 24) <= 1.21  # one tick's move, while it picks its lift
    assert_carried(tree, lifts[0], rider, count=90)


def test_walking_on_a_lift_adds_to_its_speed(tree):
    rider = add(tree, lift((120, -50)), Walker(position=(-20, -6), speed=60))
    tree.step(30)
    assert rider.position == close((70, -31))


@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("speed", [30, 600, 6000])
def test_a_rising_lift_catches_a_falling_body(tree, one_way, speed):
    platform = add(tree, lift((0, -speed), one_way=one_way))
    body = add(tree, Walker(position=(0, -50)))
    tree.step(30)
    assert body.y == close(platform.y - 10)


def test_a_lift_sets_a_rider_down_on_ground_and_picks_it_up_again(tree):
    add(tree, tiles("###", position=(24, 20)))
    platform, rider = add(tree, lift((0, 60))), add(tree, Walker(position=(24, -6)))
    for tick in ticks(tree, 40):
        assert (rider.y, rider.is_on_floor()) == (close(min(tick - 5, 14)), True)
    platform.velocity = Vec2(0, -60)
    for tick in ticks(tree, 40):
        assert (rider.y, rider.is_on_floor()) == (close(min(33 - tick, 14)), True)


@pytest.mark.parametrize(
    "ground", [lambda: tiles("##", position=(60, 0)), lambda: block(60, 0, 32, 16)]
)
def test_a_lift_that_passes_through_level_ground_keeps_its_rider_and_takes_no_other(tree, ground):
    add(tree, ground())
    platform = add(tree, lift((60, 0)))
    rider = add(tree, Walker(position=(0, -6), collision_layer=0))
    bystander = add(tree, Walker(position=(70, -6), collision_layer=0))
    assert_carried(tree, platform, rider, count=150)
    assert bystander.position == close((70, -6))


def test_a_wall_scrapes_a_rider_off(tree):
    add(tree, block(30, -50, 10, 49), lift((120, 0)))
    rider = add(tree, Walker(position=(0, -6)))
    tree.step(60)
    assert rider.x == close(24)
    assert rider.y > 20


@pytest.mark.parametrize(("one_way", "x"), [(False, 150), (True, 50)])
def test_only_a_solid_lift_pushes(tree, one_way, x):
    add(tree, block(-500, 8, 1000, 9), lift((120, 0), one_way=one_way))
    body = add(tree, Walker(position=(50, 2)))
    tree.step(60)
    assert body.position == close((x, 2))


@each_shape
@pytest.mark.parametrize(
    ("velocity", "start"), [((90, 0), (50, 2)), ((0, 90), (3, 34)), ((0, -90), (3, -6))]
)
def test_a_squeezed_body_pops_out_and_stays_in_the_room(tree, shape, velocity, start):
    add(tree, block(-200, -60, 400, 20), block(-200, 40, 400, 20), block(80, -40, 20, 80))
    add(tree, block(40, 8, 40, 32))
    platform, body = add(tree, lift(velocity)), add(tree, Walker(shape=shape, position=start))
    for _ in ticks(tree, 36):
        assert -34.001 < body.y < 34.001
        assert body.x < 74.001
        assert not platform.meets_shape(shape, body.position)


def test_a_teleported_lift_leaves_its_rider_behind(tree):
    platform, rider = add(tree, lift((0, 0))), add(tree, Walker(position=(0, -6)))
    tree.step()
    platform.teleport((300, 4))
    tree.step()
    assert (rider.x, rider.is_on_floor()) == (0, False)


def test_a_teleport_that_goes_nowhere_does_not_spoil_the_next_move(tree):
    platform, rider = add(tree, lift((0, 0))), add(tree, Walker(position=(0, -6)))
    tree.step()
    platform.reset_physics_interpolation()
    tree.step()
    platform.velocity = Vec2(60, 0)
    assert_carried(tree, platform, rider)


def test_a_moved_static_body_carries_nobody(tree):
    ground, body = add(tree, block(-50, 0, 100, 8)), add(tree, Walker(position=(0, -6)))
    for _ in ticks(tree, 10):
        ground.x += 1
    assert body.x == 0


def test_a_turning_platform_carries_its_rider_round(tree):
    platform = add(tree, block(-60, -4, 120, 8, AnimatableBody2D))
    rider = add(tree, Walker(shape=Shape.circle(6), position=(40, -10)))
    for _ in ticks(tree, 50):
        platform.rotation -= 0.01
        assert rider.is_on_floor()
    assert platform.to_local(rider.position) == close((40, -10), 4)


@pytest.mark.parametrize(
    ("mode", "kept"),
    [("add_velocity", (60, 30)), ("add_upward_velocity", (60, 0)), ("do_nothing", (0, 0))],
)
def test_a_jump_keeps_the_platforms_velocity(tree, mode, kept):
    rider = add(tree, lift((60, 30)), Walker(position=(0, -6), platform_on_leave=mode))
    tree.step(3)
    rider.vy = -215
    tree.step()
    assert rider.velocity == close(Vec2(0, -200) + kept)


@pytest.mark.parametrize("mode", ["inherit", "always"])
def test_a_pause_does_not_change_a_lifts_velocity(tree, mode):
    platform, rider = lift((60, 0), process_mode=mode), Walker(position=(0, -6))
    add(tree, platform, rider)
    tree.step(3)
    tree.paused = True
    tree.step(10)
    assert rider.get_platform_velocity() == close((60, 0))
    tree.paused = False
    tree.step()
    assert rider.get_platform_velocity() == close((60, 0))
    assert rider.x == close(platform.x)


def test_a_reparented_lift_goes_on_carrying(tree):
    platform, rider = add(tree, lift((60, 0))), add(tree, Walker(position=(0, -6)))
    tree.step(3)
    platform.reparent(add(tree, Node()))
    assert_carried(tree, platform, rider)


def test_a_platform_does_not_move_the_character_that_holds_it(tree):
    holder = add(tree, CharacterBody2D(shape=BOX))
    tray = add(holder, AnimatableBody2D(shape=BOX, position=(0, 12)))
    holder.apply_floor_snap()
    holder.x += 5
    tree.step()
    tray.x += 1
    tree.step()
    assert holder.position == (5, 0)


def test_characters_that_ride_each_others_platforms_let_the_tick_end(tree):
    pair = [CharacterBody2D(shape=BOX, x=x) for x in (0, 100)]
    for each in pair:
        add(add(tree, each), AnimatableBody2D(shape=BOX, position=(100 - 2 * each.x, 12)))
    tree.step()
    pair[0].x += 1
    tree.step()
    assert pair[1].x > 100
