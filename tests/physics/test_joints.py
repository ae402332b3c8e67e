import math

import pytest
from props import add, block, close, ticks, tiles

from framework import (
    AnimatableBody2D,
    DampedSpringJoint2D,
    GrooveJoint2D,
    Node2D,
    PinJoint2D,
    PlatformerPlayer,
    RigidBody2D,
    RopeJoint2D,
    SceneError,
    Shape,
    StaticBody2D,
    TreeError,
    load_scene,
)


def bob(x, y, name="Bob", **properties):
    return RigidBody2D(name, position=(x, y), **{"shape": Shape.circle(4)} | properties)


@pytest.mark.parametrize("end", ["node_a", "node_b"])
def test_a_pendulum_swings_at_its_length_until_its_pin_is_freed(tree, end):
    pin, body = add(tree, PinJoint2D(**{end: "../Bob"})), add(tree, bob(50, 0))
    places = [body.position for _ in ticks(tree, 60)]
    assert [place.length() for place in places] == close([50] * 60, 1.5)
    assert min(place.x for place in places) < -35
    pin.free()
    tree.step(60)
    assert body.y > 200


@pytest.mark.parametrize("end", ["node_a", "node_b"])
def test_a_motor_turns_clockwise_as_far_as_its_limit(tree, end):
    pin = PinJoint2D(motor_enabled=True, motor_target_velocity=2, **{end: "../Bob"})
    wheel = add(tree, pin, bob(0, 0, angular_damp=0))
    tree.step(121)
    assert wheel.rotation == close(4, 0.05)
    pin.motor_target_velocity, pin.motor_max_torque = -3, 500
    pin.angular_limit_lower, pin.angular_limit_upper, pin.angular_limit_enabled = -1, 5, True
    tree.step(180)
    assert wheel.rotation == close(-1, 0.05)


@pytest.mark.parametrize(("stiffness", "stretch"), [(49, 20), (1e9, 0.3)])
def test_a_spring_stretches_by_the_weight(tree, stiffness, stretch):
    spring = add(tree, DampedSpringJoint2D(node_b="../Bob", stiffness=stiffness, damping=6))
    body = add(tree, bob(0, 50))
    tree.step(300)
    assert body.y == close(50 + stretch, 1.5)
    assert spring.get_anchors() == (close((0, 0)), close(body.position))


def test_a_groove_and_a_rope_stop_a_fall(tree):
    add(tree, GrooveJoint2D(node_b="../A", rotation=-math.pi / 4, length=80, initial_offset=0))
    add(tree, RopeJoint2D(node_b="../B", position=(200, 0), length=10, max_length=60))
    slider, hung = add(tree, bob(0, 0, "A")), add(tree, bob(200, 10, "B"))
    tree.step(120)
    assert (*slider.position, *hung.position) == close((56.57, 56.57, 200, 60), 0.3)


def test_a_joint_follows_a_moving_body_and_lets_go_of_a_freed_one(tree):
    crane = add(tree, block(-9, -9, 18, 18, AnimatableBody2D, name="Crane"))
    body = add(tree, PinJoint2D(node_a="../Crane", node_b="../Bob"), bob(0, 0))
    tree.step(60)
    assert (body.position, body.sleeping) == (close((0, 0), 0.1), True)
    for _ in ticks(tree, 60):
        crane.x += 1
    assert body.x == close(60, 1.5)
    body.reparent(add(tree, Node2D()))
    body.freeze = True
    tree.step(5)
    body.freeze = False
    tree.step(30)
    assert body.position == close((60, 0), 0.5)
    crane.free()
    tree.step(60)
    assert body.y > 200


def test_a_character_tips_a_seesaw(tree):
    plank = add(tree, PinJoint2D(node_b="../Bob"), bob(0, 0, shape=Shape.rect(100, 4), mass=3))
    add(tree, block(-100, 14, 200, 10))
    tree.step(60)
    player = add(tree, PlatformerPlayer(position=(30, -20)))
    tree.step(90)
    assert plank.rotation == close(0.24, 0.02)
    assert player.is_on_floor()


@pytest.mark.parametrize(
    ("a", "b", "message"),
    [
        ("../Bod", "", "Bod"),
        ("..", "../Bob", "node_a is a Node2D"),
        ("../Bob", "../Bob", "same body"),
        ("../Wall", "", "has to be a RigidBody2D"),
    ],
)
def test_ends_are_checked(project, tree, a, b, message):
    children = [
        {"type": "RigidBody2D", "name": "Bob"},
        {"type": "StaticBody2D", "name": "Wall"},
        {"type": "PinJoint2D", "properties": {"node_a": a, "node_b": b}},
    ]
    with pytest.raises(SceneError, match=message):
        load_scene(project.scenes(level={"type": "Node2D", "children": children})).instantiate()
    world = add(tree, Node2D())
    add(world, bob(0, 0), block(0, 0, 1, 1, name="Wall"), PinJoint2D(node_a=a, node_b=b))
    with pytest.raises(TreeError, match=message):
        tree.step()


@pytest.mark.parametrize("kind", [PinJoint2D, GrooveJoint2D, RopeJoint2D, DampedSpringJoint2D])
def test_teleporting_a_jointed_body_never_blows_the_simulation_up(tree, kind):
    shape = Shape.rect(16, 16)
    one = add(tree, bob(30, 0, "One", shape=shape, mass=0.1, gravity_scale=0))
    other = add(tree, bob(-40, 20, "Other", shape=shape, mass=0.1, gravity_scale=0))
    add(tree, kind(node_a="../One", node_b="../Other"))
    tree.step(5)
    one.position = 900, -500
    for _ in ticks(tree, 300):
        assert max(one.linear_velocity.length(), other.linear_velocity.length()) < 20_000


def test_a_joint_lets_go_of_a_body_that_is_freed_before_it_takes_hold(tree):
    bob = RigidBody2D("Bob", shape=Shape.circle(4))
    joint = add(tree, bob, PinJoint2D(node_b="../Bob"))
    bob.free()
    tree.step()
    tree.root.remove_child(joint)
    add(tree, joint)
    tree.step()
    assert joint.get_anchors() == ((0, 0), (0, 0))


def test_a_joint_takes_hold_of_a_body_that_starts_in_tiles_with_a_solid_below_it(tree):
    bob = RigidBody2D("Bob", shape=Shape.circle(4), position=(24, 3))
    add(bob, StaticBody2D(shape=Shape.circle(1), y=-50))
    add(tree, tiles("###"), bob, PinJoint2D(node_b="../Bob", position=(24, -20)))
    tree.step()
    assert bob.y < 0
