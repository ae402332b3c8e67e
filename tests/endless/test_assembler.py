"""`EndlessAssembler` at play."""

import pytest

from benchmarks.endless import Runner, endure, open_example
from framework import Cameras, EndlessAssembler, Enemy, PlatformerPlayer
from tests.endless.conftest import FLAT, runner, scene_of

PITTED = ["." * 30] * 4 + ["#" * 20 + "...." + "#" * 6]
BOX = {"rect": [16, 16]}
CAMERA = {
    "type": "GroupCamera2D",
    "name": "Camera",
    "properties": {"look_ahead_time": 0.3, "drag_horizontal_enabled": True, "limit_left": 0},
}


def trigger(enemy, at):
    properties = {"pool": {"scene": f"raytree:enemies.json#{enemy}"}, "position": [160, 40]}
    marker = {"type": "Marker2D", "properties": {"position": at}}
    return {"type": "SpawnTrigger", "properties": properties, "children": [marker]}


def test_land_streams_in_ahead_and_is_freed_behind(play, write_run):
    game = play(write_run())
    land, player = game.node("Land"), game.node("P0")
    for _ in range(1500):
        game.step()
        assert player.is_on_floor()
        assert player.y == 57
        assert land.get_chunk_at(player.x + 480).is_inside_tree()
        assert land.get_chunk_at(max(player.x - 600, 0))
        assert len(land.chunk_names) <= 8
    assert player.vx == 135
    assert land.get_chunk_at(100) is None
    assert land.distance == player.x // 16 == game.emitted("distance_changed")[-1].args[0]
    assert [each.args[0] for each in game.emitted("chunk_entered")] == [*"abababababa"]
    assert len(game.emitted("chunk_removed")) == 8


def test_the_seed_decides_the_land(play, write_run):
    def names(seed, **land):
        game = play(write_run(dict.fromkeys("abcde", FLAT), ahead=4000, **land), seed=seed)
        return game.node("Land").chunk_names

    assert names(1) == names(1) != names(2)
    assert names(1, opening=["c", "c"])[:2] == ["c", "c"]


def test_a_seed_of_its_own_ignores_the_trees(play, write_run):
    run = write_run(dict.fromkeys("abcde", FLAT), ahead=4000, seed=9)
    assert play(run, seed=1).node("Land").chunk_names == play(run, seed=2).node("Land").chunk_names


def test_a_fall_hurts_and_leads_back_to_a_run_up(play, write_run):
    game = play(write_run({"a": PITTED}, nodes=[runner(children=[{"type": "Health"}])]))
    player = game.node("P0")
    while not game.emitted("respawned") and game.tick < 300:
        game.step()
    assert player.get_node("Health").value == 20
    place = player.position
    assert 320 - 128 <= place.x <= 320 - 56
    assert place.y == 57
    game.step(20)
    assert player.position == place  # a breath, before it runs again
    game.step(30)
    assert player.vx == 135


def test_the_run_ends_when_nobody_will_come_back(play, write_run):
    players = [runner(n, children=[{"type": "Health"}], respawn_delay=None) for n in (0, 1)]
    game = play(write_run(nodes=players))
    game.node("P0").die()
    game.step(900)
    assert not game.emitted("ended")
    assert game.node("Land").get_chunk_at(24) is None
    game.node("P0").respawn()
    assert 0 < game.node("P1").x - game.node("P0").x < 140
    game.node("P0").die()
    game.node("P1").die()
    game.step(60)
    assert len(game.emitted("ended")) == 1
    assert game.node("Land").time == pytest.approx(15)


def test_a_straggler_is_brought_up(play, write_run):
    game = play(write_run(nodes=[runner(), runner(1, auto_run=False)]))
    for _ in range(600):
        game.step()
        assert game.node("P0").x - game.node("P1").x < 325
        assert game.node("P1").y == 57
    assert 4 <= len(game.emitted("fell_behind")) <= 6


def test_a_late_joiner_starts_beside_the_others(play, write_run):
    spawner = {"scene": "raytree:hero.json#hero", "position": [24, 57]}
    nodes = [runner(1), {"type": "PlayerSpawner", "properties": spawner}]
    game = play(write_run(nodes=nodes, shift_distance=500))
    game.step(500)
    game.join(0)
    game.step(2)
    assert 0 < game.node("P1").x - game.node("Player0").global_position.x < 140


def test_without_players_it_follows_the_camera(play, write_run):
    game = play(write_run(nodes=[{"type": "Camera2D", "name": "Camera"}]))
    game.node("Camera").x = 5000
    game.step(30)
    assert game.node("Land").get_chunk_at(5200)
    assert not game.node("Land").get_chunk_at(0)


def test_enemies_speed_up_in_steps_to_the_cap(play, write_run):
    progression = {"speed_seconds": 1, "speed_step": 0.2, "most_speed": 1.5}
    game = play(write_run(progression=progression))
    game.tree.root.add_child(early := Enemy(speed_scale=2))
    game.step(59)
    assert early.speed_scale == 2
    game.step(300)
    game.tree.root.add_child(late := Enemy())
    game.step()
    assert [each.args[0] for each in game.emitted("sped_up")] == pytest.approx([1.2, 1.4, 1.5])
    assert (early.speed_scale, late.speed_scale) == pytest.approx((3, 1.5))


def test_pooled_enemies_get_the_factor_once_and_outlive_their_chunk(play, write_run):
    chunk = scene_of(FLAT, trigger("lurker", [0, -40]))
    progression = {"speed_seconds": 0.1, "speed_step": 1, "most_speed": 1.5}
    game = play(write_run({"a": chunk}, progression=progression))
    for _ in range(6):
        game.step(142)
        [lurker, *_] = game.tree.get_nodes_in_group("enemy")
        assert lurker.speed_scale == 1.5
        assert lurker.get_parent() is game.node("Land/Loose")


def test_shifting_the_world_back_changes_nothing_that_is_seen(play, write_run):
    def seen(shift_distance):
        anchor = {"type": "GrapplePoint", "properties": {"position": [120, -10]}}
        chunks = {"a": scene_of(FLAT, trigger("chaser", [-200, 0]), anchor)}
        hills = {"scroll_scale": [0.3, 0], "repeat_size": [320, 0]}
        layer = {"type": "Parallax2D", "name": "Hills", "properties": hills}
        nodes = [runner(can_grapple=True), CAMERA, layer]
        game, found = play(write_run(chunks, nodes=nodes, shift_distance=shift_distance)), []
        root, hills = game.tree.root, game.node("Hills")
        for tick in range(900):
            (game.press if tick % 100 > 70 else game.release)("grapple")
            (game.press if tick % 100 > 60 else game.release)("jump")
            game.step()
            for node in (game.node("P0"), *game.tree.get_nodes_in_group("enemy")):
                found.extend(root.canvas_transform * node.global_position)
            found.append(root.canvas_transform.ox - root._canvas_transform_before_.ox)
            found.append((hills.scroll_offset.x - Cameras.of(root)._shot_.centre.x * 0.3) % 320)
        return found, game

    (still, _), (shifted, game) = seen(0), seen(40)
    assert shifted == pytest.approx(still, abs=1e-3)
    assert len(game.emitted("shifted")) > 10
    assert game.emitted("grabbed")
    assert game.node("P0").x < 400 < game.node("Land").shifted_by


def test_platforms_crates_and_shots_go_on_through_a_shift(play, write_run):
    def places(shift_distance):
        things = [
            {"type": "MovingPlatform", "properties": {"position": [100, -40], "travel": [80, 0]}},
            {"type": "RigidBody2D", "properties": {"position": [250, -9000], "shape": BOX}},
            {"type": "Projectile", "properties": {"position": [0, -99], "velocity": [50, 0]}},
        ]
        game = play(write_run({"a": scene_of(FLAT, *things)}, shift_distance=shift_distance))
        game.step(170)
        land, nodes = game.node("Land"), game.node("Chunk1").get_children()
        return [v for node in nodes for v in node.global_position + (land.shifted_by, 0)]

    assert places(40) == pytest.approx(places(0), abs=0.01)


def test_a_script_can_put_land_and_player_under_the_root(tree):
    tree.root.add_child(land := EndlessAssembler(opening=["gatehouse"], shift_distance=50))
    tree.root.add_child(player := PlatformerPlayer(position=(24, 217), auto_run=True))
    tree.step(150)
    assert land.shifted_by > 100
    assert player.is_on_floor()
    assert player.x + land.shifted_by == pytest.approx(24 + 150 * 2.25, abs=8)


def test_what_chunks_spawn_is_loaded_before_the_run(play, write_run):
    game = play(write_run({"a": scene_of(FLAT, trigger("runner", [0, 0]))}))
    assert game.node("Land").find_children("*", "SpawnTrigger")[0].pool.scene.is_loaded


def test_memory_stays_flat():
    early, _, last = endure(4500, stretches=3)
    assert last.pixels > 7000
    assert last.objects < early.objects * 1.03


def test_the_example_shows_the_distance_and_builds_a_little_at_a_time():
    with open_example() as game:
        bot, land = Runner(game), game.node("Land")
        game.step()
        count = len(land.find_children())
        for _ in range(900):
            bot.steer()
            game.step()
            before, count = count, len(land.find_children())
            assert abs(count - before) <= 30
        assert game.node("Text/Distance").text == str(land.distance)
        assert land.distance > 100
