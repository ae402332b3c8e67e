import math

import pytest

from framework import Camera2D, ColorRect, Node2D, Sprite2D, TileMapLayer, TileSet
from framework.run.clock import Clock
from tests.graphics.pictures import box, letters, texture


def dot(color="white", **properties):
    return ColorRect(size=(1, 1), color=color, **properties)


class Doer(Node2D):
    """Runs one action in the next tick."""

    action = None

    def update(self, dt):
        action, self.action = self.action, None
        if action:
            action()


@pytest.fixture
def tick(view):
    doer = view.add(Doer())

    def play(action=None):
        doer.action = action
        view.step()

    return play


def test_frames_between_ticks_show_the_way_between(view, tick):
    parent = view.add(Node2D())
    parent.add_child(dot(position=(2, 2)))
    tick(lambda: parent.translate((8, 4)))
    assert [box(view.look(blend))[:2] for blend in (0, 0.25, 0.5, 0.99)] == [
        (2, 2),
        (4, 3),
        (6, 4),
        (10, 6),
    ]
    tick()
    assert box(view.look(0))[:2] == (10, 6)


def test_turning_is_interpolated(view, tick):
    arm = view.add(Node2D(position=(10, 10)))
    arm.add_child(ColorRect(size=(30, 2)))
    tick(lambda: arm.rotate(0.5))
    heights = [box(view.look(blend))[3] for blend in (0, 0.5, 0.99)]
    assert heights[0] == 2
    assert heights[1] == pytest.approx(30 * math.sin(0.25) + 2, abs=1.5)
    assert heights[2] == pytest.approx(30 * math.sin(0.5) + 2, abs=1.5)


def test_a_flip_is_never_seen_squashed(view, tick):
    sprite = view.add(Sprite2D(texture=texture("rgbw"), position=(10, 10)))
    tick(lambda: setattr(sprite, "scale", (-1, 1)))
    assert letters(view.look(0.5)) == ["wbgr"]


@pytest.mark.parametrize("how", ["teleport", "reparent", "enter"])
def test_jumps_do_not_slide(view, tick, how):
    parent, elsewhere = Node2D(), Node2D(position=(40, 0))
    view.add(parent, elsewhere)
    parent.add_child(dot())

    def enter_anew():
        view.tree.root.remove_child(parent)
        parent.x = 40
        view.add(parent)

    actions = {
        "teleport": lambda: parent.teleport((40, 0)),
        "reparent": lambda: parent.reparent(elsewhere, keep_global_transform=False),
        "enter": enter_anew,
    }
    view.look()
    tick(actions[how])
    assert box(view.look(0.25)) == (40, 0, 1, 1)


def test_a_camera_cuts_when_what_it_follows_teleports(view, tick):
    hero = view.add(dot())
    hero.add_child(Camera2D())
    tick()
    tick(lambda: hero.teleport((500, 0)))
    assert box(view.look(0.5)) == (32, 24, 1, 1)


def test_tile_layers_and_hooks_are_interpolated_with_the_rest(view, tick):
    class Hooked(Node2D):
        def draw(self, canvas):
            canvas.draw_rect((0, 1, 1, 1), "green")

    parent = view.add(Node2D())
    tiles = TileSet(texture=texture("b"), tile_size=(1, 1), tiles={"#": {"at": (0, 0)}})
    for child in (dot("red"), Hooked(), TileMapLayer(tile_set=tiles, rows=["", "", "#"])):
        parent.add_child(child)
    for _ in range(4):
        tick(lambda: parent.translate((7.3, 0)))
        for blend in (0.1, 0.34, 0.5, 0.77):
            assert letters(view.look(blend)) == ["r", "g", "b"]


@pytest.mark.parametrize("hertz", [60, 144])
def test_still_props_never_shift_against_each_other(view, hertz):
    view.add(dot("red"), dot("green", position=(10.5, 0)))
    camera = view.add(Camera2D(position=(-15, 0), position_smoothing_enabled=True))
    clock, gaps, places = Clock(0), set(), set()
    for frame in range(1, hertz):
        ticks, blend = clock.advance(frame / hertz, 60)
        for _ in range(ticks):
            view.step()
            camera.x += 0.57
        pixels = view.look(blend)
        gaps.add(box(pixels, "g")[0] - box(pixels, "r")[0])
        places.add(box(pixels, "r")[0])
    assert len(gaps) == 1
    assert len(places) > 20


@pytest.mark.parametrize("zoom", [1, 2, 1.5])
def test_what_the_camera_follows_never_trembles(view, tick, zoom):
    hero = view.add(Sprite2D(texture=texture("rgb")))
    hero.add_child(Camera2D(zoom=(zoom, zoom)))
    tick()
    seen = set()
    for _ in range(40):
        tick(lambda: hero.translate((2.25, -0.37)))
        seen |= {box(view.look(blend)) for blend in (0.0, 0.5, 0.83)}
    assert len(seen) == 1


@pytest.mark.parametrize("hertz", [30, 59.94, 60, 144, 240])
def test_the_clock_plays_sixty_ticks_a_second_at_any_frame_rate(hertz):
    clock, played, shown = Clock(5.0), 0, []
    for frame in range(1, round(hertz * 10) + 1):
        ticks, blend = clock.advance(5.0 + frame / hertz, 60)
        played += ticks
        shown.append((played + blend) - frame / hertz * 60)
    assert max(map(abs, shown)) < 1e-6


def test_after_a_stall_the_clock_does_not_leap():
    assert Clock(0).advance(30.0, 60)[0] == 6


def test_children_flip_at_once_with_their_parent_and_still_travel(view):
    body = view.add(Node2D(position=(30, 5)))
    body.add_child(arm := Node2D(x=6))
    arm.add_child(dot(x=4))
    view.look()
    body.scale, body.x = (-1, 1), 34
    view.step()
    assert [box(view.look(blend))[0] for blend in (0, 0.5, 0.99)] == [19, 21, 23]
    view.step()
    assert box(view.look(0))[0] == 23


def test_a_camera_that_turns_right_round_keeps_its_subject_in_view(view):
    camera = view.add(Camera2D(position=(5000, 0), ignore_rotation=False))
    camera.add_child(ColorRect(position=(-2, -2), size=(4, 4)))
    view.step()
    camera.rotation = math.pi
    view.step()
    assert box(view.look(0.5)) == (30, 22, 4, 4)
