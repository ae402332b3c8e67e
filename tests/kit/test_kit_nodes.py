import pytest

from tests.kit.levels import FLOOR, ground, node, player
from tests.physics.props import close

SQUARE = {"rect": [8, 8]}
PLATE = node("PressurePlate", "Plate", position=[0, -2])


def changes(game, name):
    return [each.args[0] for each in game.emitted("changed", name)]


# Activators


def test_a_plate_is_pressed_and_released_and_is_not_solid(level):
    game = level(FLOOR, player(-30), PLATE)
    game.hold("move_right", 40)
    assert changes(game, "Plate") == [True, False]
    assert game.node("Player").y == -7


@pytest.mark.parametrize(
    ("kind", "presses"),
    [("CharacterBody2D", True), ("AnimatableBody2D", True), ("StaticBody2D", False), ("Area2D", 0)],
)
@pytest.mark.parametrize("layer", [1, [9]])
def test_any_moving_body_presses_a_plate(level, kind, presses, layer):
    game = level(
        ground("##", position=(-16, -2)), PLATE, node(kind, shape=SQUARE, collision_layer=layer)
    )
    game.step()
    assert game.node("Plate").active == presses


@pytest.mark.parametrize(
    "leave",
    [
        lambda body: body.teleport((99, -7)),
        lambda body: body.free(),
        lambda body: body.queue_free(),
        lambda body: body.get_parent().remove_child(body),
    ],
)
def test_a_plate_releases_when_its_last_body_goes(level, leave):
    game = level(FLOOR, PLATE, player(), player(name="Other", player=1))
    game.step()
    game.node("Player").reparent(game.node("Floor"))
    for name, seen in [("Other", [True]), ("Player", [True, False])]:
        leave(game.node(name))
        game.step(2)
        assert changes(game, "Plate") == seen


@pytest.mark.parametrize("deferred", [False, True])
def test_reparenting_a_body_does_not_release_a_plate(level, deferred):
    game = level(FLOOR, PLATE, player())
    game.step()
    body, shelf = game.node("Player"), game.node("Floor")
    body.call_deferred(body.reparent, shelf) if deferred else body.reparent(shelf)
    game.step(2)
    assert changes(game, "Plate") == [True]
    body.queue_free()
    game.step()
    assert changes(game, "Plate") == [True, False]


@pytest.mark.parametrize("how", ["free", "queue_free"])
def test_a_plate_may_free_itself_when_it_is_stepped_on(level, how):
    game = level(FLOOR, player(0, -20), PLATE, node("Listener", activators=["../Plate"]))
    plate = game.node("Plate")
    plate.body_entered.connect(lambda _: getattr(plate, how)())
    game.step(20)
    assert not game.node("Listener").active


def test_a_lever_flips_for_the_player_who_is_at_it(level):
    game = level(FLOOR, player(), player(99, name="Far", player=1), node("Lever", position=[0, -8]))
    game.step()
    for who, seen in [(1, []), (0, [True]), (0, [True, False])]:
        game.hold("interact", 5, player=who)
        game.step()
        assert changes(game, "Lever") == seen


def test_a_lever_goes_by_where_the_player_is_in_that_very_tick(level):
    game = level(FLOOR, player(), node("Lever", position=[0, -8]))
    for x, seen in [(0, [True]), (99, [True]), (0, [True, False])]:
        game.node("Player").teleport((x, -7))
        game.hold("interact")
        assert changes(game, "Lever") == seen


def test_holds_that_follow_each_other_are_one_run(level):
    whole, parts = level(FLOOR, player()), level(FLOOR, player())
    whole.hold("move_right", 30)
    for _ in range(30):
        parts.hold("move_right")
    whole.step(20)
    parts.step(20)
    assert parts.node("Player").x == whole.node("Player").x > 60


@pytest.mark.parametrize(("duration", "ticks_on"), [(0, 60), (0.5, 30)])
def test_a_switch_stays_on_for_its_duration_after_the_last_touch(level, duration, ticks_on):
    game = level(FLOOR, player(), node("Switch", position=[0, -8], duration=duration))
    game.step(60)
    game.node("Player").teleport((99, -7))
    states = [game.step() or game.node("Switch").active for _ in range(60)]
    assert states == [True] * ticks_on + [False] * (60 - ticks_on)


def test_a_trigger_zone_feels_only_its_group(level):
    crate = node("CharacterBody2D", shape=SQUARE, position=[0, -30], collision_layer=2)
    zones = (
        node("TriggerZone", "Zone", position=[0, -16]),
        node("TriggerZone", "Crates", group="crate", position=[0, -16]),
    )
    game = level(FLOOR, player(-40), crate | {"groups": ["crate"]}, *zones)
    game.hold("move_right", 50)
    assert (changes(game, "Zone"), changes(game, "Crates")) == ([True, False], [True])


# Doors and barriers


def test_a_door_blocks_lifts_and_falls_again(level):
    game = level(
        FLOOR, player(-30), node("Door", position=[0, -16], activators=["../Lever"]), node("Lever")
    )
    door, runner = game.node("Door"), game.node("Player")
    game.hold("move_right", 30)
    assert runner.x == -14
    game.node("Lever").toggle()
    game.hold("move_right", 12)
    assert (door.position, door.progress) == ((0, -48), 1)
    game.hold("move_right", 30)
    game.node("Lever").toggle()
    game.step(48)
    assert (door.position, door.progress) == ((0, -16), 0)
    assert runner.x > 14


@pytest.mark.parametrize("close_time", [0, 0.05, 0.8])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("x", "jumps"), [(0, False), (13.5, False), (0, True), (7.5, True)])
def test_a_door_rests_on_a_player_and_then_closes(level, close_time, x, order, jumps):
    nodes = [FLOOR, player(x), node("Door", position=[0, -16], active=True, close_time=close_time)]
    game = level(*nodes[::order])
    door, under = game.node("Door"), game.node("Player")
    game.hold("jump" if jumps else "interact", 4)
    door.deactivate()
    for _ in range(70):
        game.step()
        assert (under.x, under.y <= -7) == (x, True)
        assert door.y + 16 <= under.y - 7 + 1e-6
    assert door.y == close(-30)
    game.hold("move_right", 60)
    assert door.y == -16


@pytest.mark.parametrize(
    ("travel", "start", "door_rest", "player_rest"),
    [(None, (0, -39), (0, -34), (0, -57)), ([64, 0], (30, -7), (28, -16), (42, -7))],
)
def test_an_opening_door_crushes_nobody_either(level, travel, start, door_rest, player_rest):
    walls = ground("#####", *["....#"] * 4, position=(-16, -80))
    game = level(FLOOR, walls, player(*start), node("Door", position=[0, -16], travel=travel))
    game.step()
    game.node("Door").activate()
    game.step(30)
    assert game.node("Door").position == close(door_rest)
    assert game.node("Player").position == close(player_rest)


def test_a_door_lifts_a_stack_as_far_as_the_ceiling(level):
    crate = node("CharacterBody2D", "Crate", shape=SQUARE, position=[0, -36])
    door = node("Door", position=[0, -16])
    game = level(ground("#", position=(-8, -80)), crate, player(0, -47), door)
    game.step()
    game.node("Door").activate()
    game.step(30)
    assert [game.node(name).y for name in ("Player", "Crate", "Door")] == close([-57, -46, -26])


def test_a_door_carries_a_rider_both_ways(level):
    game = level(FLOOR, player(0, -39), node("Door", position=[0, -16]))
    for rest in (-71, -39):
        game.node("Door").toggle()
        game.step(50)
        assert game.node("Player").position == close((0, rest))


@pytest.mark.parametrize("latch", [{}, {"latch": False}])
def test_a_barrier_stays_off_unless_its_latch_is_false(level, latch):
    barrier = node("Barrier", position=[0, -16], activators=["../Lever"], **latch)
    game = level(FLOOR, player(-30), barrier, node("Lever"))
    game.hold("move_right", 30)
    assert game.node("Player").x == -10
    game.node("Lever").toggle()
    game.hold("move_right", 30)
    assert (game.node("Player").x > 10, game.node("Barrier").visible) == (True, False)
    game.node("Lever").toggle()
    game.hold("move_left", 60)
    assert (game.node("Player").x == 10) == game.node("Barrier").visible == bool(latch)


def test_a_barrier_that_returns_around_a_player_puts_it_outside(level):
    game = level(FLOOR, player(2), node("Barrier", position=[0, -16], active=True))
    game.step(2)
    game.node("Barrier").deactivate()
    game.step()
    assert game.node("Player").position == (10, -7)


# Platforms


def test_a_platform_shuttles_with_its_rider_and_waits_at_each_end(level):
    game = level(player(5, -11), node("MovingPlatform", "Lift"))
    for ticks, x in [(48, 32), (48, 64), (30, 64), (48, 32), (48, 0), (30, 0), (3, 2)]:
        game.step(ticks)
        assert game.node("Lift").x == close(x, 1e-4)
        assert game.node("Player").position == close((x + 5, -11), 1e-4)


@pytest.mark.parametrize(("shuttle", "rest"), [(True, -20), (False, 0)])
def test_a_platform_stops_or_returns_when_it_is_switched_off(level, shuttle, rest):
    lift = node("MovingPlatform", "Lift", activators=["../Lever"], travel=[0, -64], shuttle=shuttle)
    game = level(lift, node("Lever"))
    for y in (0, -20, rest):
        game.step(30)
        assert game.node("Lift").y == close(y, 1e-4)
        game.node("Lever").toggle()


# Hazards and goals


def test_a_hazard_sends_only_the_player_who_met_it_back(level):
    hazards = [node("Hazard", name, position=[60, -4]) for name in ("A", "B")]
    game = level(FLOOR, player(hurt_margin=0), player(-50, name="Other", player=1), *hazards)
    game.press("move_left", player=1)
    game.press("move_right")
    while not game.emitted("hit") and game.tick < 60:
        game.step()
    assert (game.node("Player").position, game.node("Player").velocity) == ((0, -7), (0, 0))
    assert len(game.emitted("hit")) == len(game.emitted("respawned")) == 1
    assert game.node("Other").x < -90


@pytest.mark.parametrize(("x", "hits"), [(12.5, 0), (11.5, 1)])
def test_the_hurt_box_is_smaller_than_the_body(level, x, hits):
    game = level(FLOOR, player(), node("Hazard", position=[x, -4]))
    game.step()
    assert len(game.emitted("hit")) == hits


def test_a_thin_hazard_catches_a_very_fast_player(level):
    game = level(player(0, -100), node("Hazard", shape={"rect": [16, 1]}))
    game.node("Player").vy = 20_000
    game.step()
    assert game.node("Player").position == (0, -100)


def test_a_hazard_hits_a_player_without_respawn_once_a_visit(level):
    game = level(node("CharacterBody2D", shape=SQUARE) | {"groups": ["player"]}, node("Hazard"))
    game.step(5)
    assert len(game.emitted("hit")) == 1


@pytest.mark.parametrize(("mode", "with_one"), [("any", 1), ("all", 0)])
def test_a_goal_is_reached_once_by_any_or_all(level, mode, with_one):
    game = level(FLOOR, player(), player(-40, name="Late", player=1), node("Goal", mode=mode))
    game.step(5)
    assert len(game.emitted("reached")) == with_one
    game.hold("move_right", 30, player=1)
    game.hold("move_left", 30, player=1)
    assert len(game.emitted("reached")) == 1


def test_a_goal_opens_the_next_scene_which_may_lead_back(level):
    second = node("Node2D", "Second") | {"children": [player(), node("Goal", next="#main")]}
    game = level(player(), node("Goal", next="#second"), second=second)
    names = [game.step() or game.tree.current_scene.name for _ in range(3)]
    assert names == ["Second", "Level", "Second"]
