"""Where one part of the kit meets another."""

import subprocess
import sys

import pytest

from framework import CarriedItem, Health, HitBox, Node2D, ObjectPool, Shape, hit_stop, load_scene
from tests.kit.everything import item, part
from tests.kit.levels import FLOOR, node, player

HERO = part("raytree:hero.json#hero", "Player", 0, -7)
LINE = {"nodes": {"hello": {"line": "Hello.", "next": "end"}}}


def test_may_attack_gates_every_attack(level):
    game = level(FLOOR, HERO)
    game.node("Player").may_attack.deny("peace")
    game.hold("attack", 70)
    game.press("move_up")
    game.tap("attack")
    game.node("Player").may_attack.undo("peace")
    game.step(20)
    assert not game.emitted("ability_used")
    game.tap("attack")
    assert game.node("Player").state == "attack_up"


def test_dialogue_ends_a_charge_without_a_strike(level):
    game = level(FLOOR, HERO, node("DialoguePlayer", dialogue=LINE))
    game.press("attack")
    game.step(70)
    assert game.node("Player").is_charged
    game.node("DialoguePlayer").play()
    game.step(2)
    game.release("attack")
    game.step(5)
    assert [each.args[0] for each in game.emitted("ability_used")] == ["attack_1"]
    assert game.node("Player").state == "idle"


def test_the_dead_work_no_lever_switch_or_zone(level):
    things = [node(kind, position=[100, -7]) for kind in ("Lever", "Switch", "TriggerZone")]
    game = level(FLOOR, player(respawn_delay=None), *things)
    hero = game.node("Player")
    hero.die()
    hero.x = 100
    game.step(2)
    game.tap("interact")
    assert not game.emitted("changed")
    hero.start_position = hero.global_position
    hero.respawn()
    game.step(2)
    assert game.node("TriggerZone").active
    assert game.node("Switch").active
    hero.die()
    game.step(2)
    assert not game.node("TriggerZone").active


def test_a_player_without_vitals_drops_its_item_on_dying_and_then_takes_nothing(level):
    game = level(FLOOR, player(), item("ball", "Ball", 0, -5), item("gem", "Gem", 100, -7))
    hero = game.node("Player")
    game.step(2)
    game.tap("interact")
    assert CarriedItem.held_by(hero)
    hero.die()
    assert not CarriedItem.held_by(hero)
    hero.x = 100
    game.step(2)
    assert not game.emitted("collected")
    assert not game.node("Ball").pick_up(hero)


@pytest.mark.parametrize(("seconds", "counts"), [(0.1, True), (2, False)])
def test_an_items_button_counts_after_a_short_freeze(level, seconds, counts):
    game = level(FLOOR, HERO, item("ball", "Ball", 0, -5))
    ball = game.node("Ball")
    game.step(2)
    for action, is_held in (("interact", True), ("attack", False)):
        hit_stop(game.tree, seconds)
        game.tap(action)
        assert bool(ball.holder) != is_held
        game.step(round(seconds * 60) + 2)
        assert bool(ball.holder) == (is_held == counts)
        ball.pick_up(game.node("Player"))
    assert not game.emitted("ability_used")


def test_a_momentary_item_that_is_tapped_in_a_freeze_ends_up_off(level):
    game = level(FLOOR, HERO, item("lantern", "Lantern", 0, -5))
    game.node("Lantern/Activatable").momentary = True
    game.node("Lantern/Activatable").deactivate()
    game.signals.clear()
    game.node("Lantern").pick_up(game.node("Player"))
    hit_stop(game.tree, 0.1)
    game.tap("dash")
    game.step(10)
    changes = game.emitted("changed", "Lantern/Activatable")
    assert [each.args[0] for each in changes] == [True, False]


def test_a_value_of_null_is_whole(tree):
    tree.root.add_child(health := Health(value=None, maximum=7))
    health.damage(3)
    assert health.value == 4
    health.value = None
    assert health.value == 7


def test_enemies_fight_on_after_hundreds_have_slept(level):
    game = level(FLOOR, HERO | {"properties": {"position": [-700, -7]}})
    room, hero = game.tree.current_scene, game.node("Player")
    slimes = [load_scene("raytree:enemies.json#slime").instantiate() for _ in range(150)]
    for slime in slimes:
        slime.position = 700, -5
        room.add_child(slime)
    room.add_child(holder := Node2D(position=(-750, -7)))
    holder.add_child(HitBox(shape=Shape.circle(4), team="enemy", damage=3))
    game.step(30)
    assert all(slime.is_asleep for slime in slimes)
    holder.x = -700
    game.step(70)
    assert hero.get_node("Health").value == 27
    hero.position = slimes[0].position + (-200, -2)
    game.step(10)
    hero.position = slimes[0].position + (0, -2)
    game.step(2)
    assert hero.get_node("Health").value < 27
    room.add_child(HitBox(position=hero.position, shape=Shape.circle(60), team="player", damage=9))
    game.step(20)
    assert len(game.emitted("died")) == 300  # each slime's, and its Health's


def test_a_plain_player_imports_no_combat_items_or_paths():
    code = "import sys, framework.kit.players.player; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    unwanted = "combat.boxes kit.feedback kit.items kit.enemies kit.dialogue graphics.shapes.paths"
    assert [name for name in unwanted.split() if name in loaded] == []


def test_a_held_player_is_not_corrupted_during_dialogue(level):
    hero = part("raytree:hero.json#corruptible_hero", "Player", 0, -7)
    talk = node("DialoguePlayer", dialogue=LINE, autoplay=True)
    game = level(FLOOR, hero, node("CorruptionSource"), talk)
    game.step(120)
    assert game.node("Player/Corruption").value == 0
    game.node("DialoguePlayer").stop()
    game.step(60)
    assert game.node("Player/Corruption").value == 6


def test_a_dash_does_not_lift_an_anvil_onto_a_tile(level):
    game = level(FLOOR, HERO, item("anvil", "Anvil", 0, -5))
    hero, heights = game.node("Player"), []
    game.node("Anvil").pick_up(hero)
    game.step(2)
    game.press("move_up")
    game.press("dash")
    for _ in range(30):
        game.step()
        heights.append(-7 - hero.y)
    assert 0 < max(heights) < 14


def test_a_sword_glances_off_a_shut_shell_and_cuts_an_open_one(level):
    game = level(FLOOR, HERO, part("raytree:enemies.json#clamshell", "Clam", 26, -6))
    for blocked, landed in ((1, 0), (1, 1)):
        game.hold("attack")
        game.step(16)
        assert (len(game.emitted("hit_blocked")), len(game.emitted("died"))) == (blocked, 0)
        assert len(game.emitted("damaged", "Clam/Health")) == landed
        game.node("Clam/Shell").open()


def test_a_bandit_keeps_its_distance_so_that_its_slash_counts(level):
    game = level(FLOOR, HERO, part("raytree:enemies.json#bandit", "Bandit", 60, -9))
    game.step(400)
    assert [each.args[0] for each in game.emitted("damaged")] == [4, 4, 4, 4]


@pytest.mark.parametrize("first_x", [100, 780], ids=["shut", "asleep"])
def test_a_pooled_shell_comes_back_guarded_and_then_opens(level, first_x):
    game = level(FLOOR, HERO)
    room, pool = game.tree.current_scene, ObjectPool(scene="raytree:enemies.json#turret")
    first = pool.acquire(room, position=(first_x, -7))
    game.step(20)
    first.recycle()
    game.step()
    turret = pool.acquire(room, position=(-100, -7))
    sword = HitBox(position=(-100, -7), shape=Shape.circle(4), team="player", repeat_time=0.2)
    room.add_child(sword)
    game.step(5)
    assert turret is first
    assert (len(game.emitted("hit_blocked")), turret.get_node("Health").missing) == (1, 0)
    turret.get_node("Shell").open()
    game.step(15)
    assert turret.get_node("Health").missing == 1
