import gc
import random
import weakref

import pytest

from framework import AnimatableBody2D, Area2D, Node2D, RayCast2D, Shape, StaticBody2D
from tests.physics.props import BOX, Flier, Sensor, Walker, add, block, each_shape, holder, tiles


class Drifter(Node2D):
    """Its position is polled, since it assigns `x` in a hook."""

    speed: float = 0.0

    def physics_update(self, dt):
        self.x += self.speed * dt


@each_shape
def test_a_body_enters_and_leaves_and_touching_is_not_overlapping(tree, shape):
    area, body = add(tree, Sensor()), add(tree, Flier(shape=shape, position=(-14, 0)))
    for x, signs in [(-14, ""), (-13.9, "+"), (0, "+"), (14, "+-")]:
        body.x = x
        tree.step()
        assert area.signs() == signs
        assert area.get_overlapping_bodies() == [body] * (signs == "+")


@pytest.mark.parametrize("speed", [30, 100, 241, 1234.5, 20_000])
@pytest.mark.parametrize("shape", [Shape.rect(2, 2), Shape.circle(1)])
@pytest.mark.parametrize("ground", [False, True])
def test_a_fast_body_enters_a_thin_area_once_and_then_leaves(tree, speed, shape, ground):
    area = add(tree, Sensor(shape=Shape.rect(20, 2)))
    add(tree, Flier(shape=shape, position=(0, -20.3), velocity=(0, speed)))
    if ground:
        add(tree, tiles("##", position=(-16, 12)))
    tree.step(60)
    assert area.signs() == "+-"


def test_a_fast_landing_bends_the_swept_path(tree):
    add(tree, tiles("#" * 40))
    area = add(tree, Sensor(shape=Shape.rect(2, 2), position=(100, -8)))
    add(tree, Flier(shape=Shape.rect(2, 2), position=(8, -15), velocity=(12_000, 1740)))
    tree.step(2)
    assert area.signs() == ""


def test_assigning_a_position_does_not_sweep(tree):
    area, body = add(tree, Sensor()), add(tree, Flier(position=(-50, 0)))
    tree.step()
    body.x = 50
    tree.step()
    assert area.log == []


def test_teleporting_reparenting_and_freeing_alternate_the_signals(tree):
    area, other = add(tree, Sensor()), add(tree, Node2D(position=(70, 70)))
    body = add(tree, Flier())
    changes = [
        (lambda: None, "+"),
        (lambda: body.teleport((90, 0)), "-"),
        (lambda: body.teleport((0, 0)), "+"),
        (lambda: body.reparent(other), "-+"),
        (lambda: area.reparent(other), "-+"),
        (lambda: other.remove_child(body), "-"),
        (lambda: other.add_child(body), "+"),
        (body.queue_free, "-"),
    ]
    for change, signs in changes:
        area.log.clear()
        change()
        tree.step(2)
        assert area.log == [(sign, body) for sign in signs]
    assert not area.has_overlapping_bodies()


@pytest.mark.parametrize("victim", ["body", "area", "both"])
@pytest.mark.parametrize("action", ["free", "queue_free", "reparent", "remove"])
def test_an_enter_listener_may_change_the_tree(tree, victim, action):
    exits = []

    class Leaver(Flier):
        def exit(self):
            exits.append(self)

    def meddle(body):
        node = {"body": body, "area": area, "both": scene}[victim]
        if action == "reparent":
            node.reparent(elsewhere, keep_global_transform=False)
        elif action == "remove":
            node.get_parent().remove_child(node)
        else:
            getattr(node, action)()

    area, bodies = Sensor(), [Leaver(collision_mask=0) for _ in range(3)]
    area.body_entered.connect(meddle, one_shot=True)
    scene = add(tree, holder(area, *bodies))
    elsewhere = add(tree, Node2D(position=(500, 0)))
    tree.step(3)
    assert len(exits) == len(set(exits)) == {"body": 1, "area": 0, "both": 3}[victim]
    for body in bodies:
        signs = "".join(sign for sign, node in area.log if node is body)
        assert signs == ("+-" * 2)[: len(signs)]
        assert signs.endswith("+") == area.overlaps_body(body)


def test_an_enter_listener_may_change_the_scene(project, play):
    script = """
        from framework import Area2D

        class Portal(Area2D):
            exits: int = 0

            def ready(self):
                self.body_entered.connect(self.travel)

            def travel(self, body):
                self.get_tree().change_scene_to_file("level.json#b")

            def exit(self):
                self.exits += 1
    """
    project.write("portal.py", script)
    shaped = {"properties": {"shape": {"circle": 5}}}
    bodies = [{"type": "StaticBody2D", "name": name} | shaped for name in "AB"]
    first = {"type": "Node2D", "children": [{"type": "portal:Portal"} | shaped, *bodies]}
    game = play(project.scenes(a=first, b={"type": "Node2D", "name": "Next"}) + "#a")
    portal = game.node("Portal")
    game.step(2)
    assert (game.tree.current_scene.name, portal.exits) == ("Next", 1)
    assert len(game.emitted("body_entered")) == len(game.emitted("body_exited")) == 2


def test_areas_see_each_other_by_mask_and_switches(tree):
    one, other = add(tree, Sensor()), add(tree, Sensor(collision_mask=2))
    tree.step()
    assert (one.get_overlapping_areas(), other.log) == ([other], [])
    assert not one.has_overlapping_bodies()
    for node, name, off, on in [
        (one, "monitoring", False, True),
        (other, "monitorable", False, True),
        (one, "disabled", True, False),
        (other, "shape", None, BOX),
        (one, "collision_mask", 2, [1, 2]),
        (other, "collision_layer", 0, 2),
    ]:
        one.log.clear()
        for value in (off, on):
            setattr(node, name, value)
            tree.step()
        assert one.log == [("-", other), ("+", other)]


def test_a_tile_layer_is_one_body_and_its_changes_are_noticed(tree):
    layer, area = add(tree, tiles("##./~")), add(tree, Sensor(shape=Shape.rect(4, 4)))
    for place, signs in [((8, 8), "+"), ((24, 8), "+"), ((51, 3), "+-"), ((72, 8), "+-")]:
        area.position = place
        tree.step()
        assert area.signs() == signs
    for tile in ("-", None):
        layer.set_cell((4, 0), tile)
        tree.step()
    assert area.log[2:] == [("+", layer), ("-", layer)]


def test_the_hollow_of_a_concave_area_is_outside(tree):
    cup = [(-30, -30), (-20, -30), (-20, 20), (20, 20), (20, -30), (30, -30), (30, 30), (-30, 30)]
    area, body = add(tree, Sensor(shape=Shape.polygon(cup))), add(tree, Flier())
    tree.step()
    assert area.log == []
    body.y = 15
    tree.step()
    assert area.signs() == "+"


@pytest.mark.parametrize("parent", [Drifter, Flier])
def test_an_area_moves_with_its_parent(tree, parent):
    area, carrier = Sensor(position=(0, 40)), parent()
    add(carrier, area)
    add(tree, block(40, 35, 10, 10), carrier)
    carrier.speed = carrier.vx = 120
    tree.step(16)
    assert area.signs() == ""
    tree.step()
    assert area.signs() == "+"
    carrier.rotation = 3
    tree.step()
    assert area.signs() == "+-"


def test_meets_shape_sees_where_a_parent_has_just_put_an_area(tree):
    area = Sensor()
    parent = add(tree, block(95, -5, 10, 10), holder(area))
    tree.step()
    parent.position, parent.scale = (80, 0), (3, 3)
    assert area.meets_shape(BOX, (105, 0))
    tree.step()
    assert area.signs() == "+"


def test_areas_wait_while_the_tree_is_paused(tree):
    area, passed = add(tree, Sensor()), add(tree, Sensor(position=(0, 100)))
    body = add(tree, Flier(position=(50, 0)))
    add(tree, Flier(position=(-50, 100), velocity=(1200, 0), process_mode="when_paused"))
    tree.step()
    tree.paused, body.x = True, 0
    tree.step(5)
    assert area.log == []
    tree.paused = False
    tree.step()
    assert (area.signs(), passed.signs()) == ("+", "")


def test_nothing_keeps_a_freed_node_alive(tree):
    survivors = [Walker(position=(0, -6)), Area2D(shape=Shape.circle(90)), RayCast2D()]
    add(tree, *survivors)
    doomed = [
        block(-20, 0, 40, 8, AnimatableBody2D),
        tiles("###", position=(20, 0)),
        Walker(position=(30, -6), speed=-60),
        Walker(position=(50, -6), speed=-60),
        Area2D(shape=BOX),
        StaticBody2D(shape=BOX, position=(0, 60)),
        RayCast2D(),
    ]
    doomed.append(add(tree, holder(*doomed, kind=Drifter)))
    survivors[0].add_collision_exception_with(doomed[5])
    survivors[2].add_exception(doomed[5])
    tree.step(30)
    survivors[0].set_physics_process(False)
    gc.disable()
    try:
        doomed[-1].free()
        remains = [weakref.ref(node) for node in doomed]
        del doomed
        tree.step(2)
        assert [each() for each in remains if each()] == []
    finally:
        gc.enable()


@pytest.mark.parametrize("turn", [0, 0.7])
def test_areas_follow_any_edits_to_the_tiles_under_them(tree, turn):
    chance, ground = random.Random(4), tiles(*["." * 11 + "#"] * 12, rotation=turn)
    cells = [(x, y) for x in range(10) for y in range(12)]
    areas = {
        cell: Area2D(shape=Shape.circle(4), position=ground.to_global(ground.map_to_local(cell)))
        for cell in cells
    }
    add(tree, ground, *areas.values())
    for count in (1, 1, 5, 0, 120, 1, 30):
        for cell in chance.sample(cells, count):
            ground.set_cell(cell, None if ground.get_cell(cell) else "#")
        tree.step()
        over = [cell for cell, area in areas.items() if area.overlaps_body(ground)]
        assert over == [cell for cell in cells if ground.get_cell(cell)]


@pytest.mark.parametrize("others", [1, 400])
@pytest.mark.parametrize("scale", [(1e-8, 1), (1, 1e-8)])
def test_an_area_may_shrink_to_almost_nothing(tree, scale, others):
    add(tree, *(Area2D(shape=Shape.rect(8, 8), x=100 + 20 * i) for i in range(others)))
    add(tree, Area2D(shape=Shape.rect(8, 8), scale=scale))
    around = add(tree, Area2D(shape=Shape.rect(8, 8), y=50))
    tree.step()
    assert not around.has_overlapping_areas()
