import math
import random

import pytest

from framework import CPUParticles2D, SceneError, SceneTree, load_scene
from framework.graphics.effects.particle_ring import Range
from framework.graphics.rendering.easel import Easel
from tests.graphics.pictures import box, letters, texture


def emitter(tree, **properties):
    tree.root.add_child(node := CPUParticles2D(**{"gravity": (0, 0), "spread": 0} | properties))
    return node


def shot(tree, **properties):
    return emitter(tree, **{"amount": 1, "one_shot": True} | properties)


def test_a_steady_emitter_holds_its_amount_for_as_long_as_it_runs(tree):
    node = emitter(tree, amount=120, speed_scale=7.3)
    for _ in range(100):
        tree.step(101)
        assert node.particle_count == pytest.approx(120, abs=1)


def test_a_one_shot_finishes_once_and_can_restart(tree):
    node, finished = shot(tree, amount=30, explosiveness=1, lifetime=0.5), []
    node.finished.connect(lambda: finished.append(tree.tick))
    tree.step()
    assert (node.particle_count, node.emitting) == (30, False)
    tree.step(99)
    assert (node.particle_count, finished) == (0, [29])
    node.emitting = True
    tree.step(100)
    assert finished == [29, 129]


def test_bursts_overlap_without_losing_any(tree):
    node = emitter(tree, amount=5, emitting=False)
    for count in range(5, 55, 5):
        node.burst()
        tree.step(3)
        assert node.particle_count == count


@pytest.mark.parametrize(
    ("properties", "place"),
    [
        ({"gravity": (0, 80)}, (0, 10)),
        ({"initial_velocity_min": 40}, (20, 0)),
        ({"initial_velocity_min": 40, "rotation": math.pi / 2}, (0, 20)),
        ({"initial_velocity_min": 40, "scale": (-1, 1), "gravity": (80, 0)}, (-10, 0)),
        ({"initial_velocity_min": 40, "damping_min": 160}, (5, 0)),
        ({"linear_accel_min": 80, "direction": (0, -3)}, (0, -10)),
    ],
)
def test_flight_is_the_same_in_numbers_and_on_screen(view, properties, place):
    node = shot(view.tree, position=(30, 20), scale_amount_min=2, **properties)
    view.tree.step(30)
    x, y = 30 + place[0], 20 + place[1]
    assert node.get_particle_positions() == [pytest.approx((x, y), abs=0.01)]
    assert box(view.look()) == (x - 1, y - 1, 2, 2)


@pytest.mark.parametrize(("local", "x"), [(False, 9), (True, 29)])
def test_only_local_particles_move_with_the_node(view, local, x):
    node = shot(view.tree, position=(10, 10), scale_amount_min=2, local_coords=local)
    view.step()
    node.x = 30
    assert box(view.look()) == (x, 9, 2, 2)


def test_the_screen_keeps_up_with_a_ring_that_wraps(view):
    node = emitter(view.tree, amount=7, lifetime=0.2, y=9, scale_amount_min=2)
    for tick in range(40):
        node.x = 2 + tick * 7 % 30 * 2
        view.step()
        if tick % 5 != 1:
            drawn = set(view.look()[9].any(axis=1).nonzero()[0].tolist())
            assert {x for x in drawn if x % 2 == 0} == {x for x, _ in node.get_particle_positions()}


def test_colour_size_and_frame_change_over_a_life(view):
    sheet = texture("wy")
    shot(
        view.tree,
        position=(9, 9),
        texture=sheet,
        hframes=2,
        scale_amount_curve=[2, 2, 4, 4],
        color_ramp=["#0000ff", "#0000ff", "#ffffff", "#ffffff"],
    )
    view.tree.step(10)
    assert letters(view.look()) == ["bb"] * 2
    view.tree.step(40)
    assert letters(view.look()) == ["yyyy"] * 4


def test_frames_between_ticks_are_interpolated_and_a_pause_holds_them(view):
    shot(view.tree, y=9, initial_velocity_min=600, scale_amount_min=2)
    for _ in range(2):
        view.step()
    assert box(view.look(0.5))[0] == 14
    view.tree.paused = True
    view.step()
    assert box(view.look(0.5))[0] == 19


def test_chance_repeats_and_is_not_the_games():
    runs = []
    for seed in (1, 2):
        tree = SceneTree(seed=seed)
        state = tree.random.getstate()
        nodes = [emitter(tree, emission_shape="sphere", emission_sphere_radius=9) for _ in range(2)]
        tree.step(60)
        runs.append([node.get_particle_positions() for node in nodes])
        assert tree.random.getstate() == state
    assert runs[0] == runs[1]
    assert runs[0][0] != runs[0][1]
    assert max(place.length() for place in runs[0][0]) <= 9


def test_a_range_that_is_the_wrong_way_round(project):
    node = {"type": "CPUParticles2D", "properties": {"angle_min": 2, "angle_max": 1}}
    with pytest.raises(SceneError, match="angle_max is less than angle_min"):
        load_scene(project.scenes(s=node))


def test_only_emitters_with_nothing_in_view_are_skipped(view, monkeypatch):
    chance, drawn, paint = random.Random(3), [], Easel.particles
    monkeypatch.setattr(Easel, "particles", lambda *args: drawn.append(1) or paint(*args))

    def pair(most):
        return chance.uniform(-most, most), chance.uniform(-most, most)

    skipped = 0
    for _ in range(40):
        node = emitter(
            view.tree,
            amount=40,
            lifetime=0.5,
            position=pair(150),
            gravity=pair(500),
            spread=3,
            rotation=chance.random() * 7,
            scale=pair(2),
            initial_velocity_max=chance.uniform(0, 100),
            damping_min=chance.choice((0, 200)),
            scale_amount_max=chance.uniform(1, 30),
            local_coords=chance.random() < 0.5,
        )
        for _ in range(6):
            view.tree.step(12)
            node.position += pair(60)
            drawn.clear()
            picture = view.look()
            skipped += not drawn
            with monkeypatch.context() as patch:
                patch.setattr(Range, "meets", lambda *_: True)
                assert (picture == view.look()).all()
        node.free()
    assert skipped > 40


def test_a_one_shot_is_preprocessed_again_when_it_restarts(tree):
    node = shot(tree, amount=10, preprocess=0.45)
    tree.step(200)
    node.restart()
    assert node.particle_count == 5
