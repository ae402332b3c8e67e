import math

import pytest
from props import BOX, Sensor, Walker, add, block, close, holder, scripted, tiles

from framework import Node, Node2D, Shape, ShapeCast2D, Transform2D, cast_shape, intersect_shape


def test_a_shape_overlaps_by_mask_kind_and_turn(tree):
    wall, area = add(tree, block(10, -5, 10, 10, collision_layer=2)), add(tree, Sensor())
    plank = Shape.rect(30, 2)
    assert intersect_shape(wall, plank, (0, 0)) == [wall]
    assert intersect_shape(wall, plank, (0, 0), areas=True) == [wall, area]
    assert intersect_shape(wall, plank, (0, 0), 1, areas=True) == [area]
    assert intersect_shape(wall, plank, (0, 0), exclude=[wall]) == []
    assert intersect_shape(wall, plank, (-5, 0)) == []
    assert intersect_shape(wall, plank, Transform2D.compose(0, 0, math.pi / 2, (1, 1), 0)) == []


def test_a_cast_tells_where_and_which_cell(tree):
    ground = add(tree, tiles("....", "####", position=(16, 0)))
    hit = cast_shape(ground, Shape.circle(4), (56, -88), (0, 200))
    assert hit == (ground, close((56, 16)), (0, -1), close(0.5), (2, 1))
    assert cast_shape(ground, BOX, (56, 10), (200, 0)) is None
    assert cast_shape(ground, BOX, (56, 12), (200, 0)).fraction == 0


def test_a_shape_cast_reports_all_that_it_meets_first(tree):
    left, right, _ = (add(tree, block(x, y, 10, 10)) for x, y in ((-10, 26), (0, 26), (0, 40)))
    cast = ShapeCast2D(shape=BOX)
    add(tree, holder(cast, kind=Walker, gravity=0))
    tree.step()
    assert {cast.get_collider(i) for i in range(cast.get_collision_count())} == {left, right}
    assert cast.get_closest_collision_safe_fraction() == close(0.4)
    assert (cast.get_collision_point().y, cast.get_collision_normal()) == (26, (0, -1))
    cast.enabled = False
    tree.step()
    assert not cast.is_colliding()


def test_a_character_knows_the_cell_under_its_feet(tree):
    walker = add(tree, tiles("....", "####", surface="stone"), Walker(position=(37, 10)))
    tree.step(5)
    contact = walker.get_last_slide_collision()
    assert (contact.cell, contact.collider.surface) == ((2, 1), "stone")


class Bullet(Sensor):
    shape = Shape.circle(1)
    continuous = True

    def physics_update(self, dt):
        self.x += 20_000 * dt


@pytest.mark.parametrize("count", [1, 20])
def test_a_continuous_area_meets_things_in_the_order_of_its_way(tree, count):
    far, area = add(tree, tiles("#", position=(300, -8))), add(tree, Sensor(position=(200, 0)))
    near = add(tree, block(100, -9, 1, 18))
    bullets = [add(tree, Bullet(collision_layer=0)) for _ in range(count)]
    skipper = add(tree, Bullet(collision_layer=0, continuous=False))
    tree.step(3)
    assert bullets[-1].log[:3] == [("+", near), ("+", area), ("+", far)]
    assert (bullets[-1].signs(), skipper.signs()) == ("+++---", "")


def test_a_continuous_area_is_not_swept_by_a_teleport(tree):
    area = add(tree, block(100, -9, 1, 18), Sensor(continuous=True))
    tree.step()
    area.teleport((200, 0))
    tree.step(2)
    assert area.signs() == ""
    area.x = 0
    tree.step(2)
    assert area.signs() == "+-"


def once(tree, moment, action):
    """Have something done at a moment of the next tick, ahead of the nodes that are there."""
    if moment == "between ticks":
        action()
    elif moment.endswith("_frame"):
        getattr(tree, moment).connect(action, one_shot=True)
    else:
        actor = type("Actor", (Node,), {moment: lambda node, dt: (action(), node.queue_free())})()
        tree.root.move_child(add(tree, actor), 0)


each_moment = pytest.mark.parametrize(
    "moment", ["between ticks", "physics_frame", "physics_update", "process_frame", "update"]
)


@each_moment
@pytest.mark.parametrize("way", ["add", "add, then switch on", "reparent", "teleport", "reset"])
def test_a_continuous_area_is_swept_from_where_it_was_put(tree, moment, way):
    add(tree, block(-1000, -9, 1, 18), block(-2000, -9, 1, 18))  # behind it
    ahead, parent = add(tree, block(100, -9, 1, 18)), add(tree, Node2D(position=(-3000, 0)))
    bullet = Bullet(position=(-3000, 0), continuous=way != "add, then switch on")
    if not way.startswith("add"):
        add(tree, bullet).set_physics_process(False)
        bullet.x = 0 if way == "reparent" else bullet.x
    tree.step()

    def fire():
        if way == "teleport":
            bullet.teleport((0, 0))
        elif way == "reparent":
            bullet.reparent(parent)
        elif way == "reset":
            bullet.reset_physics_interpolation()
            bullet.x = 0
        else:
            add(tree, bullet).continuous = True
            bullet.x = 0
        bullet.set_physics_process(True)

    once(tree, moment, fire)
    tree.step(4)
    assert bullet.log == [("+", ahead), ("-", ahead)]


@pytest.mark.parametrize("is_carried", [False, True])
def test_a_flight_that_follows_a_teleport_in_the_same_pass_is_swept(tree, is_carried):
    wall, area = add(tree, block(100, -9, 1, 18)), Sensor(continuous=True)
    mover = add(tree, holder(area, kind=Bullet, collision_layer=0) if is_carried else area)
    mover.teleport((900, 0))
    tree.step()
    once(tree, "physics_update", lambda: (mover.teleport((0, 0)), mover.translate((200, 0))))
    tree.step()
    assert area.log == [("+", wall)]


def test_the_first_move_after_continuous_is_switched_on_is_swept(tree):
    wall, area = add(tree, block(100, -9, 1, 18)), add(tree, Sensor())
    tree.step()
    area.continuous, area.x = True, 200
    tree.step()
    assert area.log == [("+", wall)]


@pytest.mark.parametrize("is_queried", [False, True])
def test_a_move_while_continuous_is_off_is_not_swept(tree, is_queried):
    area = add(tree, block(100, -9, 1, 18), Sensor(continuous=True))
    tree.step()
    area.continuous, area.x = False, 200
    if is_queried:
        intersect_shape(area, BOX, (0, 0), areas=True)
    area.continuous = True
    tree.step()
    assert area.log == []


def test_a_sweep_owes_nothing_to_an_area_that_has_gone(tree):
    wall, old = add(tree, block(100, -9, 1, 18)), add(tree, Sensor(continuous=True))
    tree.step()
    old.free()
    tree.step()

    def fire():
        area.continuous, area.x = True, 200

    area = add(tree, Sensor())
    once(tree, "physics_update", fire)
    tree.step()
    assert area.log == [("+", wall)]


@each_moment
def test_a_new_area_may_be_placed_after_it_has_teleported_itself(tree, moment):
    class Mirrored(Node2D):
        def ready(self):
            area.teleport((-area.x, 0))

    def spawn():
        add(tree, holder(area, kind=Mirrored)).x = 200

    add(tree, block(100, -9, 1, 18))
    area = Sensor(continuous=True, position=(8, 0))
    once(tree, moment, spawn)
    tree.step(3)
    assert (area.global_position.x, area.log) == (192, [])


def test_a_flight_back_to_where_it_was_a_tick_ago_is_swept(tree):
    wall, area = add(tree, block(100, -9, 1, 18)), Sensor(continuous=True)
    carrier = add(tree, holder(area, kind=scripted(Node2D), position=(200, 0)))
    tree.step(2)
    carrier.x, carrier.stride = 0, 200
    carrier.reset_physics_interpolation()
    tree.step()
    assert area.log == [("+", wall)]


def test_a_shape_cast_follows_changes_to_its_shape_and_its_angle(tree):
    cast = ShapeCast2D(shape=Shape.rect(4, 4), target_position=(0, 0))
    add(tree, block(10, -2, 4, 4), cast)
    for shape, rotation, meets in [((4, 4), 0, False), ((30, 2), 0, True), (None, 1.5, False)]:
        cast.shape, cast.rotation = Shape.rect(*shape) if shape else cast.shape, rotation
        tree.step()
        assert cast.is_colliding() == meets
