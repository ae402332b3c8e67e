import pytest

from framework import (
    Camera2D,
    CharacterBody2D,
    GroupCamera2D,
    Node,
    Node2D,
    ObjectPool,
    PinJoint2D,
    RayCast2D,
    RigidBody2D,
    SceneTree,
    Shape,
    ShapeCast2D,
    Spawner,
    SpriteFrames,
    StaticBody2D,
    Texture2D,
    TreeError,
    is_instance_valid,
    load_scene,
)

SCRIPT = """
from framework import Area2D, Node, Signal, Timer

class Shot(Area2D):
    hit = Signal()
    tags: list[str] = []
    rings: int = 0
    readied: int = 0

    def ready(self):
        self.readied += 1

    def ring(self):
        self.rings += 1

class Built(Shot):
    __slots__ = ("mark",)

    def __init__(self):
        self.history = [[]]
        self.add_child(own := Timer("Own", wait_time=0.2, autostart=True))
        own.timeout.connect(self.ring)
"""


@pytest.fixture(params=["Shot", "Built"])
def game(request, project, play):
    project.write("shots.py", SCRIPT)
    shot = {
        "type": f"shots:{request.param}",
        "name": "Shot",
        "groups": ["shots"],
        "properties": {"position": [3, 4], "tags": ["a"], "shape": {"circle": 2}},
        "children": [
            {"type": "Timer", "properties": {"wait_time": 0.5, "autostart": True}},
            {"type": "Sprite2D", "children": [{"type": "Marker2D"}]},
        ],
        "connections": [{"from": "Timer", "signal": "timeout", "to": ".", "method": "ring"}],
    }
    project.scenes("shot.json", shot=shot)
    return play(project.scenes(main={"type": "Node2D", "name": "World"}))


def life(game, shot):
    game.step(40)
    nodes = [shot, *shot.find_children()]
    return game.dump()["nodes"], [
        ([name for name in dir(n) if name[0] != "_"], n.get_groups()) for n in nodes
    ]


def test_a_reused_instance_cannot_be_told_from_a_new_one(game):
    pool, world, log = ObjectPool(scene="shot.json"), game.node("World"), []
    shot = pool.acquire(world)
    as_new = life(game, shot)

    async def haunt():
        await shot.wait(0.2)
        shot.hide()

    shot.position, shot.scale, shot.modulate, shot.mark, shot.extra = (9, 9), (2, 2), "red", 1, 1
    shot.tags.append("b")
    getattr(shot, "history", [[]])[0].append(1)
    shot.remove_from_group("shots")
    shot.add_to_group("spent")
    shot.add_child(added := Node())
    shot.get_node("Sprite2D/Marker2D").free()
    shot.move_child(shot.get_node("Sprite2D"), 0)
    shot.get_node("Sprite2D").name = "Renamed"
    shot.get_node("Timer").timeout.disconnect(shot.ring)
    shot.hit.connect(lambda: log.append("hit"))
    shot.start_coroutine(haunt())
    shot.create_tween().tween_property(shot, "x", 99, 1)
    world.create_tween().tween_property(shot, "y", 99, 1)
    game.tree.create_timer(0.1).timeout.connect(shot.ring)
    game.tree.events.subscribe("ring", shot.ring)
    shot.call_deferred(shot.ring)
    shot.recycle()
    shot.queue_free()
    pool.release(shot)
    assert not any(map(is_instance_valid, (shot, added)))

    assert pool.acquire(world) is shot
    game.tree.events.publish("ring")
    shot.hit.emit()
    assert life(game, shot) == as_new
    assert (log, hasattr(shot, "mark"), getattr(shot, "history", [[]])) == ([], False, [[]])


def test_freeing_releasing_twice_and_strangers(game):
    pool, world = ObjectPool(scene="shot.json", initial_size=2, max_size=2), game.node("World")
    first, second = pool.acquire(world), pool.acquire(world, position=(1, 2))
    assert (second.position, pool.acquire(world)) == ((1, 2), None)
    first.free()
    for node in (first, second, second):
        pool.release(node)
    assert (pool.get_active_count(game.tree), pool.get_idle_count(game.tree)) == (0, 1)
    assert pool.acquire(world) is second
    assert pool.acquire(world) not in (first, second, None)
    assert pool.get_active_count(SceneTree()) == 0
    with pytest.raises(TreeError, match="did not come from this pool"):
        ObjectPool(scene="shot.json").release(second)
    with pytest.raises(TypeError, match='did you mean "tags"'):
        ObjectPool(scene="shot.json").acquire(world, tag=[])


def test_a_part_that_has_moved_out_is_left_alone(game):
    pool, world = ObjectPool(scene="shot.json"), game.node("World")
    shot = pool.acquire(world)
    (trail := shot.get_node("Sprite2D")).reparent(world)
    pool.release(shot)
    assert pool.acquire(world).get_node("Sprite2D") is not trail
    assert trail.get_parent() is world


@pytest.mark.parametrize(("when_full", "xs"), [("reuse_oldest", [3, 4]), ("grow", [0, 1, 2, 3, 4])])
def test_at_the_cap(game, when_full, xs):
    pool = ObjectPool(scene="shot.json", max_size=2, when_full=when_full)
    for x in range(5):
        pool.acquire(game.node("World"), x=x)
    assert [shot.x for shot in game.node("World").get_children()] == xs
    pool.release_all(game.tree)
    assert pool.get_idle_count(game.tree) == 2


def test_releasing_while_busy_waits_for_the_end_of_the_pass(game):
    pool = ObjectPool(scene="shot.json")
    shot = pool.acquire(game.node("World"))
    shot.get_node("Timer").tree_exiting.connect(lambda: pool.release(shot))
    shot.get_node("Timer").free()
    game.step()
    assert pool.get_idle_count(game.tree) == 1


def test_a_spawner_needs_no_script(project, play, problems):
    gun = {"pool": {"scene": "#dot", "max_size": 3}, "interval": 0.1, "lifetime": 0.25, "limit": 9}
    gun |= {"position": [50, 0], "spread": [0, 20]}
    main = {"type": "Node2D", "children": [{"type": "Spawner", "properties": gun}]}
    game = play(project.scenes("guns.json", dot={"type": "Marker2D"}, main=main) + "#main")
    game.step(20)
    dots = game.node(".").get_children()[1:]
    assert [(dot.x, 0 < abs(dot.y) <= 10) for dot in dots] == [(50, True)] * 3
    game.step(100)
    assert [each.tick for each in game.emitted("spawned")] == [*range(5, 54, 6)]
    assert {each.args[0] for each in game.emitted("spawned")} == set(dots)
    assert game.node(".").get_child_count() == 1
    pool = {"scene": "guns.json#dot", "initial_size": 5, "max_size": 2}
    assert "more than max_size" in problems({"type": "Spawner", "properties": {"pool": pool}})


def test_acquire_takes_a_global_position(project, tree):
    pool = ObjectPool(scene=load_scene(project.scenes("dot.json", dot={"type": "Node2D"})))
    tree.root.add_child(parent := Node2D(position=(100, 0), scale=(2, 2)))
    for _ in range(2):
        dot = pool.acquire(parent, global_position=(10, 10))
        assert dot.global_position == (10, 10)
        pool.release(dot)


def test_calls_meant_for_an_instances_last_life_pass_it_by(project, tree):
    pool, log = ObjectPool(scene=project.scenes(main={"type": "Node2D"})), []
    node = pool.acquire(tree.root)
    for life in range(3):
        node.call_deferred(log.append, life)
        tree.root.call_deferred(node.rotate, 1.0)
        node.queue_free()
        pool.release(node)
        assert pool.acquire(tree.root) is node
    node.call_deferred(log.append, "last")
    tree.step()
    assert (log, node.rotation, node.is_inside_tree()) == (["last"], 0, True)


DRIFTER = """
from framework import Node2D

class Drifter(Node2D):
    def physics_update(self, dt):
        self.x += 1
        self.rotation += 1

class Built(Drifter):
    def __init__(self):
        self.history = []
"""


@pytest.mark.parametrize("kind", ["Drifter", "Built"])
def test_a_pool_goes_on_after_physics_has_begun_to_follow_its_class(tree, project, kind):
    project.write("drifter.py", DRIFTER)
    scene = project.scenes(main={"type": f"drifter:{kind}", "properties": {"position": [3, 4]}})
    pool = ObjectPool(scene=scene)
    for life in range(3):
        drifter = pool.acquire(tree.root)
        assert (drifter.position, drifter.rotation) == ((3, 4), 0)
        if life:
            drifter.add_child(StaticBody2D())
        tree.step()
        drifter.recycle()
        tree.step()


def reborn(pool, node, **properties):
    parent = node.get_parent()
    pool.release(node)
    assert pool.acquire(parent, **properties) is node


@pytest.fixture
def balls(project):
    ball = {"type": "RigidBody2D", "properties": {"shape": {"circle": 4}, "gravity_scale": 0}}
    return ObjectPool(scene=project.scenes(main=ball))


def test_exceptions_and_hits_end_with_an_instances_life(tree, balls):
    ball, body = balls.acquire(tree.root, y=20), CharacterBody2D(shape=Shape.circle(4), y=40)
    casts = [each for _ in range(2) for each in (RayCast2D(), ShapeCast2D(shape=Shape.circle(1)))]
    for each in (body, *casts):
        tree.root.add_child(each)
    body.add_collision_exception_with(ball)
    for cast in casts[:2]:
        cast.add_exception(ball)
    tree.step()
    assert [cast.get_collider() for cast in casts] == [body, body, ball, ball]
    assert body.move_and_collide((0, -20), test_only=True) is None
    reborn(balls, ball, y=20)
    assert [cast.get_collider() for cast in casts[2:]] == [None, None]
    tree.step()
    assert [cast.get_collider() for cast in casts] == [ball] * 4
    assert body.get_collision_exceptions() == []
    assert body.move_and_collide((0, -20)).collider is ball


def test_cameras_and_joints_let_go_of_an_instance_that_is_released(tree, balls):
    ball = balls.acquire(tree.root, x=20)
    group, joint = GroupCamera2D(), PinJoint2D(node_b=ball.get_path())
    for each in (camera := Camera2D(target=ball.get_path()), group, joint):
        tree.root.add_child(each)
    group.add_target(ball)
    tree.step()
    reborn(balls, ball, name="Next", x=300)
    tree.step(3)
    assert (ball.x, camera.get_screen_center_position().x, group.get_targets()) == (300, 20, {})


def test_an_emission_under_way_passes_by_the_next_life_of_a_listener(tree, balls):
    ball = balls.acquire(tree.root)
    tree.process_frame.connect(lambda: reborn(balls, ball))
    tree.process_frame.connect(ball.hide)
    tree.step()
    assert ball.visible


@pytest.mark.parametrize("away", [0, 10])
def test_a_spawners_lifetime_goes_on_under_another_parent(tree, balls, away):
    tree.root.add_child(gun := Spawner(pool=balls, lifetime=0.5))
    (ball,) = gun.spawn()
    tree.step(10)
    tree.root.remove_child(ball)
    tree.step(away)
    gun.add_child(ball)
    tree.step(18)
    assert is_instance_valid(ball)
    tree.step(2)
    assert not is_instance_valid(ball)


def test_a_body_that_touches_an_instance_hears_of_each_life(tree, balls):
    tree.root.add_child(pan := RigidBody2D(shape=Shape.circle(4), y=-7, contact_monitor=True))
    ball, log = balls.acquire(tree.root), []
    pan.body_entered.connect(lambda _: log.append("in"))
    pan.body_exited.connect(lambda _: log.append("out"))
    tree.step()
    reborn(balls, ball, y=pan.y + 7)
    assert pan.get_colliding_bodies() == []
    tree.step()
    assert log == ["in", "out", "in"]


def test_an_area_that_is_reused_as_it_is_entered_hears_no_exit(project, tree):
    pool = ObjectPool(scene=project.scenes(main={"type": "Area2D"}))
    area, log = pool.acquire(tree.root, shape=Shape.circle(4)), []
    tree.root.add_child(StaticBody2D(shape=Shape.circle(4)))
    area.body_entered.connect(lambda _: (reborn(pool, area), area.body_exited.connect(log.append)))
    tree.step()
    assert (area.shape, log) == (None, [])


def test_a_sprite_that_is_reused_as_it_finishes_hears_nothing_of_that(project, tree):
    pool, log = ObjectPool(scene=project.scenes(main={"type": "AnimatedSprite2D"})), []
    clips = {"a": {"frames": [0], "speed": 60, "loop": False}}
    frames = SpriteFrames(texture=Texture2D.solid(1, 1), animations=clips)
    one, other = (pool.acquire(tree.root, sprite_frames=frames, autoplay="a") for _ in range(2))

    def reuse():
        reborn(pool, other)
        other.animation_finished.connect(lambda: log.append("new"))

    one.animation_finished.connect(reuse)
    other.animation_finished.connect(lambda: log.append("old"))
    tree.step()
    assert (other.sprite_frames, log) == (None, [])
