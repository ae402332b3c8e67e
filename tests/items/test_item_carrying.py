from random import Random

import pytest
from item_yard import node, player, solid, thing

from framework import Camera2D, CarriedItem, Color, Lever, Shape, StaticBody2D, intersect_point


def holding(yard, *scenes, others=(), **options):
    """A game in which player 0 has taken these items, by the button."""
    game = yard(
        player(), *(thing(scene, 2 + n) for n, scene in enumerate(scenes)), *others, **options
    )
    for _ in scenes:
        game.tap("interact")
    assert len(CarriedItem.held_by(game.node("P0")).parts) == len(scenes)
    return game


def is_in_a_wall(item):
    corners = [item.global_position + (x, y) for x in (-4.9, 4.9) for y in (-4.9, 4.9)]
    found = (body for corner in corners for body in intersect_point(item, corner))
    return any(type(body).__name__ == "StaticBody2D" for body in found)


def test_a_prompt_keeps_its_size_on_the_screen_when_the_camera_zooms_out(yard):
    game = yard(player(), thing("ball", 10))
    game.step(5)
    label = game.node("Ball/Prompt0")
    foot = (game.node("Ball").x, label.global_transform.xform(label.size).y)
    game.tree.current_scene.add_child(Camera2D(zoom=(0.5, 0.5)))
    game.step(3)
    assert label.scale == (2, 2)
    assert label.global_transform.xform(label.size * (0.5, 1)) == foot


def test_a_prompt_shows_in_range_and_not_through_a_wall(yard):
    game = yard(player(), thing("ball", 40), solid("Wall", -8, -40, 2, 40), thing("anvil", -13))
    assert not game.tree.root.find_children("Prompt*")
    game.hold("move_right", 14)
    assert game.node("Ball/Prompt0").shown_text == "[E] Take"
    game.tap("interact")
    assert game.node("Ball").holder is game.node("P0")
    assert not game.tree.root.find_children("Prompt*")


def test_a_held_item_takes_the_attack_button_and_gives_it_back(yard):
    game = holding(yard, "ball", others=[thing("barrel", 90, -8)])
    hero = game.node("P0")
    hero.can_attack = True
    game.tap("attack")
    assert hero.state == "throw"
    assert not hero.is_carrying
    game.step(60)
    assert game.emitted("broken")
    game.tap("attack")
    assert hero.state == "attack_1"


def test_a_lever_goes_before_putting_down(yard):
    game = holding(yard, "ball")
    lever = Lever(position=(0, -8))
    game.tree.current_scene.add_child(lever)
    game.step()
    game.tap("interact")
    assert lever.active
    assert game.node("Ball").holder


def test_two_players_who_reach_on_one_tick_get_one_item(yard):
    game = yard(player(-8), player(8, 1), thing("anvil"))
    game.press("interact", 0)
    game.press("interact", 1)
    game.step(3)
    assert len(game.emitted("picked_up")) == 1
    assert not game.emitted("released")
    assert sorted(game.node(f"P{n}").may_jump.value for n in (0, 1)) == [False, True]


def test_an_anvil_slows_and_grounds_its_holder_until_it_is_put_down(yard):
    game = holding(yard, "anvil")
    game.press("jump")
    game.hold("move_right", 20)
    assert game.node("P0").velocity == (81, 0)
    assert not game.emitted("jumped")
    game.release("jump")
    game.tap("interact")
    game.hold("jump", 2)
    assert game.emitted("jumped")
    assert game.node("P0").get_figures().run_speed == 135


def test_a_parasol_slows_a_fall(yard):
    game = holding(yard, "parasol")
    game.node("P0").teleport((0, -300))
    game.step(30)
    assert game.node("P0").vy == 36
    assert game.node("Parasol/Look").animation == "gliding"


@pytest.mark.parametrize("fate", ["die", "respawn", "free", "queue_free", "remove"])
def test_a_combination_is_dropped_whatever_becomes_of_its_holder(yard, fate):
    game = holding(yard, "anvil", "arm", others=[player(100, 1)])
    hero, anvil = game.node("P0"), game.node("Anvil")
    game.tap("dash")
    hero.get_parent().remove_child(hero) if fate == "remove" else getattr(hero, fate)()
    game.step(30)
    assert anvil.holder is None
    assert anvil.y == -5
    assert len(anvil.parts) == 2
    assert hero.may_jump
    assert hero.may_turn
    assert hero.get_figures().run_speed == 135
    assert anvil.pick_up(game.node("P1"))


def test_a_player_who_leaves_drops_their_item_and_their_panel(project, play):
    spawner = node("PlayerSpawner", scene="#hero")
    hud = node("raytree:items.json#hud", "Hud")
    room = node(
        "Node2D", "Level", [solid("Floor", -99, 0, 400, 9), spawner, thing("ball", 20), hud]
    )
    project.scenes(room=room, hero=player())
    game = play("level.json#room")
    for number in (3, 1, 0, 2):
        game.join(number)
        game.step(2)
    panels = game.node("Panels").get_children()
    assert [panel.player for panel in panels] == [0, 1, 2, 3]
    assert len({panel.self_modulate for panel in panels}) == 4
    game.tap("interact", 1)
    assert game.node("Hud/Panels/Panel1/Rows/Things/Carried").names == ["Ball"]
    assert panels[-1].get_global_rect().end.x <= 320
    game.leave(1)
    game.step(60)
    assert game.node("Ball").holder is None
    assert game.node("Ball").y == -5
    assert [panel.player for panel in game.node("Panels").get_children()] == [0, 2, 3]


@pytest.mark.parametrize("gone", ["Anvil", "Parasol"])
def test_freeing_one_part_leaves_the_other_in_hand(yard, gone):
    game = holding(yard, "anvil", "parasol")
    game.node(gone).free()
    game.step(2)
    hero = game.node("P0")
    assert [part.name for part in CarriedItem.held_by(hero).parts] == list(
        {"Anvil", "Parasol"} - {gone}
    )
    assert hero.may_jump.value == (hero.get_figures().fall_speed < 240) == (gone == "Anvil")


@pytest.mark.parametrize("signal", ["picked_up", "attached", "released", "detached", "returned"])
@pytest.mark.parametrize("victim", ["Ball", "Arm", "P0"])
@pytest.mark.parametrize("last", ["interact", "attack", "move_down"])
def test_a_listener_may_free_an_item_or_its_holder(yard, signal, victim, last):
    game = yard(player(), thing("ball", 2), thing("arm", 3), floor=(-20, 40))
    doomed = game.node(victim)
    getattr(game.node("Ball"), signal).connect(lambda *_: doomed.free())
    game.tap("interact")
    game.tap("interact")
    game.press(last)
    if last == "move_down":
        game.tap("interact")
    game.step(100)
    for item in game.tree.root.find_children(kind=CarriedItem):
        assert all(part.is_inside_tree() for part in item.parts)
        assert item.holder is None or CarriedItem.held_by(item.holder) is item.base


def test_down_takes_a_combination_apart_in_hand_and_on_the_ground(yard):
    game = holding(yard, "ball", "lantern", "anvil")
    game.press("move_down")
    game.tap("interact")
    assert game.node("P0").may_jump
    assert game.node("Anvil").holder is None
    game.release("move_down")
    game.hold("move_right", 40)
    game.tap("interact")
    game.step(10)
    game.press("move_down")
    game.tap("interact")
    assert game.node("Lantern").holder
    assert game.node("Ball").parts == [game.node("Ball")]


def test_a_file_can_join_items_even_in_a_ring(yard):
    game = yard(thing("ball", attached_to="../Anvil"), thing("anvil", 50, attached_to="../Ball"))
    assert [part.name for part in game.node("Ball").parts] == ["Anvil", "Ball"]
    assert game.node("Ball").position == (50, -15)


def test_only_a_loose_item_presses_a_plate(yard):
    plate = node("PressurePlate", position=[60, -2])
    game = yard(player(), thing("anvil", 60), thing("gem", 60, falls=True), plate)
    assert game.node("PressurePlate").active
    game.node("Anvil").pick_up(game.node("P0"))
    game.step(2)
    assert not game.node("PressurePlate").active


def test_items_and_drops_ride_a_lift(yard):
    lift = node("MovingPlatform", position=[0, -20], travel=[60, -80], wait_time=9)
    game = yard(lift, thing("anvil", -10, -29), thing("gem", 10, -29, falls=True), ticks=200)
    assert game.node("Anvil").position.is_equal_approx((50, -109))
    assert game.node("Gem").position.is_equal_approx((70, -109))


@pytest.mark.parametrize(
    "below", [[], [node("Hazard", position=[200, 60], shape={"rect": [360, 8]})]]
)
def test_an_item_comes_back_from_a_pit_or_a_hazard(yard, below):
    game = holding(yard, "ball", "lantern", others=below, floor=(-50, 70))
    game.tap("attack")
    game.step(150)
    assert len(game.emitted("returned", "Ball")) == 1
    assert game.node("Ball").position == (0, -5)
    assert game.node("Lantern").position == (0, -15)


def test_a_deep_shaft_with_a_floor_is_no_pit(yard):
    game = yard(thing("anvil", y=-1500), ticks=400)
    assert game.node("Anvil").y == -5
    assert not game.emitted("returned")


def test_an_item_that_is_lost_with_its_holder_comes_back_where_they_do(yard):
    game = holding(yard, "anvil", others=[node("Pit", position=[0, 90])], floor=(-50, 150))
    game.hold("move_right", 125)
    game.step(120)
    assert game.node("Anvil").position == (0, -5)


def test_a_friend_rides_the_arm_which_has_its_holders_colour(yard):
    others = [player(30, 1), node("raytree:items.json#hud", "Hud"), solid("Wall", 99, -99, 9, 99)]
    game = holding(yard, "arm", others=others)
    hero, friend, arm = game.node("P0"), game.node("P1"), game.node("PlatformArm")
    game.tap("dash")
    game.hold("jump", 60, player=1)
    assert friend.is_on_floor()
    assert friend.y == arm.global_position.y - 7 < -20
    game.hold("move_left", 20)
    game.step(10)
    assert hero.facing == 1
    assert hero.x < -30
    assert friend.x - hero.x == pytest.approx(30)
    hero.color.color = Color("purple")
    game.step()
    assert arm.color == game.node("Panel0").self_modulate == Color("purple")
    hero.teleport((70, -7))
    game.step(2)
    assert arm.extent == 29


@pytest.mark.parametrize(("scenes", "extent"), [(["arm"], 0), (["arm", "anvil"], 56)])
def test_the_arm_stays_out_on_the_ground_only_with_a_weight(yard, scenes, extent):
    game = holding(yard, *scenes)
    game.tap("dash")
    game.tap("interact")
    game.step(30)
    assert game.node("PlatformArm").extent == extent


def test_a_sensor_feels_a_lit_lantern_and_not_through_a_wall(yard):
    sensors = [thing("light_sensor", 30, name="Open"), thing("light_sensor", -30, name="Hidden")]
    game = holding(yard, "lantern", others=[*sensors, solid("Wall", -20, -60, 4, 60)])
    assert game.node("Open").active
    assert not game.node("Hidden").active
    game.tap("dash")
    assert not game.node("Open").active
    assert not game.node("Shine").enabled


def test_a_sensor_follows_lanterns_that_come_move_and_go(yard):
    game = yard(thing("light_sensor", 200), thing("lantern", -200))
    sensor, lantern = game.node("LightSensor"), game.node("Lantern")
    assert not sensor.active
    lantern.teleport((180, -5))
    game.step()
    assert sensor.active
    lantern.get_parent().remove_child(lantern)
    game.step()
    assert not sensor.active
    sensor.add_sibling(lantern)
    game.step()
    assert sensor.active


def test_a_one_way_platform_does_not_hide_the_wall_behind_it(yard):
    ledge = solid("Ledge", -20, -20, 40, 1)
    ledge["properties"]["one_way"] = True
    below = thing("ball", 0, -11, gravity=0)
    game = yard(player(y=-27), ledge, below)
    assert game.tree.root.find_children("Prompt*")
    game.node("Ledge").add_sibling(StaticBody2D(position=(0, -17.5), shape=Shape.rect(40, 1)))
    game.step(2)
    assert not game.tree.root.find_children("Prompt*")


def test_the_hud_shows_health_or_corruption_and_money(yard):
    heroes = player(health=12), player(50, 1, health=0, children=[node("Corruption", value=7)])
    game = yard(*heroes, thing("silver"), thing("shield"), node("raytree:items.json#hud", "Hud"))
    bars = [game.node(f"Hud/Panels/Panel{number}/Rows/Bar") for number in (0, 1)]
    assert [(bar.filled_segments, bar.theme_type_variation) for bar in bars] == [
        (12, ""),
        (7, "CorruptionBar"),
    ]
    assert [game.node(f"Hud/Panels/Panel{number}/Rows/Money/Silver").text for number in (0, 1)] == [
        "1",
        "0",
    ]
    assert game.node("Hud/Panels/Panel0/Rows/Things/Equipment").names == ["shield"]


def test_four_players_at_random_never_lose_an_item_or_put_one_in_a_wall(yard):
    walls = [solid("Left", -90, -200, 8, 200), solid("Roof", -82, -24, 50, 8)]
    walls += [solid("Thin", 20, -30, 1, 30), solid("Right", 130, -200, 8, 400)]
    scenes = ("ball", "anvil", "parasol", "lantern", "arm")
    things = [thing(scenes[n % 5], n * 14 - 70, name=f"Item{n}") for n in range(10)]
    heroes = [player(n * 25 - 45, n, respawn_delay=0.1) for n in range(4)]
    lift = node("MovingPlatform", position=[60, -30], travel=[0, -40], shape={"rect": [24, 4]})
    game = yard(*walls, *things, *heroes, lift, node("Pit", position=[0, 80]), floor=(-90, 190))
    items, random = game.tree.root.find_children(kind=CarriedItem), Random(0)
    actions = ["move_left", "move_right", "move_up", "move_down", "jump", "attack", "dash"]
    for _ in range(500):
        for number in range(4):
            action = random.choice([*actions, "interact", "interact"])
            game.press(action, number, random.random() < 0.5)
        if random.random() < 0.02:
            game.node(f"P{random.randrange(4)}").die()
        game.step(3)
        assert not any(map(is_in_a_wall, items))
        assert all(item in item.parts and item.y < 120 for item in items)
    assert min(len(game.emitted(name)) for name in ("attached", "detached", "thrown")) > 2
