import gc
import random
import weakref
from functools import partial
from itertools import product
from typing import Annotated

import pytest

from framework import (
    AnimatableBody2D,
    CharacterBody2D,
    Color,
    EaseType,
    Limit,
    Node2D,
    Rect2,
    TransitionType,
    TreeError,
    Tween,
    Vec2,
    watched,
)

approx = pytest.approx


class Box(Node2D):
    score: int = 0
    glow: float = 0
    area: Rect2 = Rect2(0, 0, 10, 10)
    fuel: Annotated[float, Limit(ge=0)] = watched(1.0)


@pytest.fixture
def box(tree):
    tree.root.add_child(box := Box())
    return box


def slide(box, x=60, seconds=1, tween=None):
    tween = tween or box.create_tween()
    tween.tween_property(box, "position:x", x, seconds)
    return tween


@pytest.mark.parametrize(
    ("path", "final", "halfway"),
    [
        ("position", (10, 20), Vec2(5.0, 10.0)),
        ("position:y", 8, Vec2(0.0, 4.0)),
        ("x", 8, 4.0),
        ("global_position:x", 8, Vec2(4.0, 0.0)),
        ("rotation_degrees", 90, 45.0),
        ("modulate", "black", Color(0.5, 0.5, 0.5)),
        ("modulate:a", 0, Color(1, 1, 1, 0.5)),
        ("score", 100, 50),
        ("glow", 1, 0.5),
        ("area", (2, 2, 20, 20), Rect2(1, 1, 15, 15)),
        ("area:size", (20, 30), Rect2(0, 0, 15, 20)),
        ("area:size:y", 30, Rect2(0, 0, 10, 20)),
        ("visible", False, True),
    ],
)
def test_any_property_and_part(tree, box, path, final, halfway):
    tween = box.create_tween()
    tween.tween_property(box, path, final, 1)
    tree.step(30)
    value = getattr(box, path.split(":")[0])
    assert (type(value), value) == (type(halfway), approx(halfway))
    tree.step(29)
    assert tween.is_running()
    tree.step()
    assert not tween.is_valid()
    assert getattr(box, path.split(":")[0]) != value


def test_curves_match_their_formulas_in_a_batch_and_singly(tree):
    seen = {}
    for key in product(TransitionType, EaseType):
        tree.root.add_child(node := Node2D())
        tween = node.create_tween().set_trans(key[0]).set_ease(key[1]).set_parallel()
        slide(node, 1, tween=tween).tween_method(partial(setattr, node, "y"), 0.0, 1.0, 1)
        seen[key[0].name.lower(), key[1].name.lower()] = node
    tree.step(15)
    quarter = {
        ("linear", "out"): 0.25,
        ("quad", "in"): 0.0625,
        ("quad", "out"): 0.4375,
        ("quad", "in_out"): 0.125,
        ("quad", "out_in"): 0.375,
        ("sine", "in_out"): 0.14645,
        ("bounce", "out"): 0.47266,
        ("back", "in"): -0.06414,
        ("back", "in_out"): -0.09968,
        ("elastic", "out"): 0.91161,
    }
    assert {key: seen[key].x for key in quarter} == approx(quarter, abs=1e-4)
    for _ in range(45):
        assert [node.x for node in seen.values()] == approx([node.y for node in seen.values()])
        tree.step()
    assert {node.position for node in seen.values()} == {(1, 1)}


def test_sequences_parallels_delays_and_signals(tree, box):
    log = []
    tween = slide(box, 30, 0.5)
    tween.parallel().tween_property(box, "y", 10, 0.5).from_(4).as_relative().set_delay(0.25)
    tween.tween_interval(0.25)
    tween.tween_callback(lambda: log.append((tree.tick + 1, box.position)))
    tween.step_finished.connect(log.append)
    tween.finished.connect(lambda: log.append("done"))
    tree.step(30)
    assert box.position == approx((30, 9))
    tree.step(100)
    assert log == [0, 1, (60, (30, 14)), 2, "done"]


@pytest.mark.parametrize("speed", [0.3, 1, 7, 500])
def test_loops_lose_no_time_and_no_callback(tree, box, speed):
    loops, calls = [], []
    tween = box.create_tween().set_loops(10).set_speed_scale(speed)
    tween.tween_property(box, "x", 3, 0.07).as_relative()
    tween.tween_callback(lambda: calls.append(box.x))
    tween.loop_finished.connect(loops.append)
    while tween.is_valid():
        tree.step()
    assert (calls, loops) == ([*range(3, 31, 3)], [*range(1, 10)])
    assert tree.tick == max(round(42 / speed), 1)


def test_pausing_speed_and_scale_at_random_keep_the_time(tree, box):
    chance, expected, speed, playing = random.Random(1), 0.0, 1, True
    tween = slide(box, 6000, 100)
    tree.root.add_child(other := Node2D())
    for _ in range(400):
        tree.time_scale, tree.paused = chance.choice([0, 0.5, 1, 1]), chance.random() < 0.2
        if chance.random() < 0.3:
            tween.set_speed_scale(speed := chance.choice([0, 1, 3]))
        if chance.random() < 0.2:
            (tween.play if (playing := not playing) else tween.pause)()
        if chance.random() < 0.2:
            box.reparent(other if box.get_parent() is tree.root else tree.root)
        tree.step()
        expected += tree.time_scale * speed * (playing and not tree.paused)
        assert (box.x, tween.get_total_elapsed_time() * 60) == approx((expected, expected))


def test_a_tween_can_run_through_a_freeze_and_a_pause(tree, box):
    slide(box).set_ignore_time_scale().set_pause_mode(Tween.TWEEN_PAUSE_PROCESS)
    tree.time_scale, tree.paused = 0, True
    tree.step(30)
    assert box.x == approx(30)


def test_stop_play_and_custom_step(tree, box):
    tween = box.create_tween()
    tween.tween_property(box, "x", 60, 1).from_current()
    tree.step(30)
    tween.stop()
    tree.step(10)
    assert box.x == approx(30)
    assert tween.custom_step(0.25)
    tween.play()
    tween.finished.connect(lambda: (tween.stop(), tween.play()), one_shot=True)
    tree.step(45 + 6)
    assert box.x == approx(6)


def test_a_newer_tween_takes_a_property_over_for_good(tree, box):
    older = slide(box).set_loops()
    older.parallel().tween_property(box, "position:y", 60, 1)
    tree.step(30)
    slide(box, 0, 0.25)
    tree.step(5)
    assert box.position == approx((20, 35))
    tree.step(100)
    assert box.position == (0, 60)


def test_a_tween_made_on_every_tick_still_moves(tree):
    class Chaser(Node2D):
        def update(self, dt):
            slide(self, 100, 2 * dt)

    tree.root.add_child(chaser := Chaser())
    tree.step(3)
    assert chaser.x == approx(87.5)


@pytest.mark.parametrize("end", ["kill", "node", "target", "callback"])
def test_a_tween_ends_with_its_node_or_target(tree, box, end):
    tree.root.add_child(owner := Node2D())
    tween, log = slide(box, tween=owner.create_tween()), []
    tween.tween_callback(lambda: log.append("late"))
    if end == "callback":
        tween = owner.create_tween()
        tween.tween_callback(owner.free).set_delay(0.5)
        tween.tween_callback(lambda: log.append("late"))

    async def watch():
        try:
            await tween
            log.append("finished")
        finally:
            log.append("over")

    tree.root.start_coroutine(watch())
    tree.step(30)
    {"kill": tween.kill, "node": owner.free, "target": box.free}.get(end, int)()
    tree.step(60)
    assert (box.x, log, tween.is_valid()) == (approx(30), ["over"], False)


def test_awaiting_and_letting_go(tree):
    async def there_and_back(box):
        await (first := slide(box))
        await slide(box, 0).finished
        await first
        return tree.tick

    tree.root.add_child(box := Box())
    task, gone = box.start_coroutine(there_and_back(box)), weakref.ref(box)
    tree.step(120)
    assert (task.result, box.x) == (119, 0)
    slide(box, 5, 1000)
    tree.step()
    box.free()
    tree.step()
    del box, task
    gc.collect()
    assert gone() is None


def test_an_overshoot_stays_within_a_propertys_limits(tree, box):
    box.create_tween().tween_property(box, "fuel", 0, 1).set_trans("back").set_ease("out")
    tree.step(40)
    assert box.fuel == 0


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda t, b: t.tween_property(b, "positon", 0, 1), 'did you mean "position"'),
        (lambda t, b: t.tween_property(b, "modulate:x", 0, 1), "choose from r, g, b, a"),
        (lambda t, b: t.tween_property(b, "glow:x", 0, 1), 'has no part "x"'),
        (lambda t, b: t.tween_property(b, "position", 3, 1), "Box.position: expected two numbers"),
        (lambda t, b: t.tween_property(b, "glow", float("nan"), 1), "finite"),
        (lambda t, b: t.tween_property(b, "global_skew", 0, 1), "cannot be set"),
        (lambda t, b: t.tween_interval(-1), "0 or more"),
        (lambda t, b: t.set_trans("bonce"), 'did you mean "bounce"'),
        (lambda t, b: t.tween_callback(b.hide()), "takes a function"),
        (lambda t, b: t.tween_callback(b.rotate), "no arguments: missing .*radians"),
        (lambda t, b: t.custom_step(0), "nothing to do"),
        (lambda t, b: slide(b, 1, 0, t).set_loops().custom_step(0), "takes no time"),
        (lambda t, b: (slide(b, tween=t).custom_step(0), t.tween_interval(1)), "has started"),
    ],
)
def test_mistakes_are_refused_at_once(box, build, message):
    with pytest.raises((ValueError, TypeError, TreeError), match=message):
        build(box.create_tween(), box)


def sign(**properties):
    player = {"type": "TweenPlayer", "properties": properties}
    return {"type": "Node2D", "name": "Sign", "children": [player]}


def test_a_file_tweens_with_no_script(project, play):
    steps = [
        {"property": "position", "to": [0, 30], "relative": True, "duration": 0.5},
        {"property": "modulate", "start": "red", "to": "blue", "duration": 1, "parallel": True},
        {"duration": 0.5},
        {"method": "set_visible", "args": [False]},
    ]
    game = play(project.scenes(main=sign(steps=steps, loops=2)))
    game.step(30)
    assert (game.node("Sign").y, game.node("Sign").modulate) == (30, approx((0.5, 0, 0.5, 1)))
    game.step(200)
    assert (game.node("Sign").y, game.node("Sign").visible) == (60, False)
    assert [each.tick for each in game.emitted("finished")] == [179]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ({"property": "positon", "to": 1}, 'did you mean "position"'),
        ({"property": "_x_", "to": 1}, 'no property "_x_"'),
        ({"property": "modulate", "to": [1, 2]}, "expected a colour"),
        ({"property": "visible", "to": True, "relative": True}, "not made of numbers"),
        ({"property": "x"}, 'needs a "to"'),
        ({"method": "propagate_call", "args": ["_exit_"]}, "public methods only"),
        ({"method": "rotate", "args": ["far"]}, "expected a number"),
        ({"method": "rotate"}, "missing a required argument"),
    ],
)
def test_check_finds_bad_steps(problems, step, message):
    assert message in problems(sign(steps=[step]))


def test_a_tweened_platform_carries_its_rider(tree):
    class Rider(CharacterBody2D):
        def physics_update(self, dt):
            self.vy += 900 * dt
            self.move_and_slide()

    tree.root.add_child(lift := AnimatableBody2D(shape={"rect": [40, 8]}, position=(0, 8)))
    tree.root.add_child(rider := Rider(shape={"rect": [8, 8]}))
    tree.step(5)
    lift.create_tween().tween_property(lift, "position", (120, -52), 1)
    tree.step(65)
    assert (rider.position, rider.is_on_floor()) == (approx((120, -60), abs=0.01), True)


@pytest.mark.parametrize("seed", range(4))
def test_callbacks_may_do_anything_to_any_tween(tree, seed):
    chance, tweens, nodes = random.Random(seed), [], []

    def meddle(*_):
        tween, node = chance.choice(tweens), chance.choice(nodes)
        if tween.is_valid():
            actions = [tween.kill, tween.pause, tween.stop, node.free, *[tween.play] * 4]
            actions += [partial(tween.set_speed_scale, chance.choice([0, 1, 2]))]
            actions += [partial(tween.custom_step, 0.02), tween.set_ignore_time_scale]
            chance.choice(actions)()

    for _ in range(400):
        tree.root.add_child(node := Box())
        nodes = [each for each in nodes[-6:] if each.is_inside_tree()] + [node]
        tweens = [*tweens[-10:], tween := node.create_tween().set_loops(chance.randrange(1, 4))]
        for _ in range(3):
            path = chance.choice(["x", "y", "glow", "modulate:a"])
            tween.tween_property(chance.choice(nodes), path, 1, chance.random() / 10)
            tween.set_parallel(chance.random() < 0.5).tween_method(meddle, 0, 1, 0.02)
        for signal in (tween.finished, tween.step_finished, tween.loop_finished):
            signal.connect(meddle)
        tree.paused = chance.random() < 0.1
        tree.step()
    tree.paused = False
    tree.root.add_child(last := Box())
    slide(last)
    tree.step(30)
    assert last.x == approx(30)
    boxes = tree.root.get_children()
    assert all(0 <= each.glow <= 1 and 0 <= each.y <= 1 for each in boxes)


def test_a_relative_tween_takes_an_empty_property_to_its_value(tree):
    class Gauge(Node2D):
        limit: float | None = None

    tree.root.add_child(gauge := Gauge())
    gauge.create_tween().tween_property(gauge, "limit", 5, 0.1).as_relative()
    tree.step(6)
    assert gauge.limit == 5


def test_an_async_callback_that_needs_an_argument_is_refused_at_once(tree):
    class Guard(Node2D):
        async def walk_to(self, place):
            pass

    tree.root.add_child(guard := Guard())
    with pytest.raises(TypeError, match="missing a required argument: 'place'"):
        guard.create_tween().tween_callback(guard.walk_to)
