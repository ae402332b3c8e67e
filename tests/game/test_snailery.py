"""The Snailery's snails follow, hide, carry and come back."""

import pytest

from framework import Vitals
from tests.game.midway import start_at
from tests.game.routes.snailery import LEVEL, call, park, ride


@pytest.fixture
def start(play):
    return lambda place: start_at(play(LEVEL), place)


@pytest.mark.parametrize("is_parked", [False, True])
def test_the_pen_stays_open_only_for_a_snail_that_hides(start, is_parked):
    pilot = start((640, 185))
    if is_parked:
        park(pilot, "Logic/Pen/Snail", "Logic/Pen/Plate")
    else:
        pilot.wait(120)
    assert pilot.node("Logic/Pen/Door").active
    pilot.until(lambda: pilot.x > 796, "move_right")
    pilot.hold("move_right", "jump", ticks=8)
    pilot.hold("move_right", ticks=60)
    assert (pilot.x > pilot.where("Logic/Pen/Door").x) == is_parked


def test_no_blow_harms_a_snail_and_it_comes_out_again(start):
    pilot = start((640, 185))
    snail = pilot.node("Logic/Pen/Snail")
    call(pilot, snail)
    for _ in range(20):
        Vitals.of(snail).damage(30)
    pilot.walk_to(790)
    pilot.wait(3 * 60)
    assert snail.global_position.x < 700
    call(pilot, snail)
    assert Vitals.of(snail).missing == 0


def test_a_snail_comes_back_for_a_rider_who_falls_in_the_nettles(start):
    pilot, snail = start("Logic/Nettles/Beacon1"), "Logic/Nettles/Snail"
    pilot.walk_to(984)
    pilot.jump_to(snail)
    ride(pilot, snail, 1120)
    pilot.until(lambda: pilot.x < 960, "move_left")
    assert Vitals.of(pilot.keeper).missing == 2
    pilot.until(lambda: pilot.where(snail).x < 1010, seconds=4)


def test_a_snail_comes_for_one_who_starts_again_among_the_nettles(start):
    pilot = start("Logic/Nettles/Beacon2")
    pilot.walk_to(1360)
    pilot.until(lambda: pilot.where("Logic/Nettles/Snail").x > 1352, seconds=8)


def test_the_far_plate_is_not_reached_from_the_floor(start):
    pilot = start((1800, 169))
    pilot.node("Logic/Run/Lever").activate()
    pilot.node("Logic/Run/Skeleton1").die()
    pilot.hold("move_right", ticks=10 * 60)
    assert pilot.node("NearBarrier").active
    assert not pilot.node("FarBarrier").active


def test_the_duchess_breaks_crystal_for_one_on_foot_and_does_not_hurt_them(start):
    pilot = start((3430, 233))
    pilot.until(lambda: not pilot.node("Parade").has_node("Crystal1"), "move_right", seconds=5)
    assert Vitals.of(pilot.keeper).missing == 0


def sounds_in(pilot, ticks):
    heard = set()
    for _ in range(ticks):
        pilot.wait()
        heard |= {voice.stream.path.stem.rstrip("_12") for voice in pilot.game.tree.audio.heard}
    return {name for name in heard if name.startswith(("snail", "duchess"))}


def test_a_snail_is_heard_to_crawl_hide_and_come_out_and_is_quiet_at_rest(start):
    pilot = start((640, 185))
    snail = pilot.node("Logic/Pen/Snail")
    assert sounds_in(pilot, 40) == {"snail_slither"}
    call(pilot, snail)
    pilot.wait(90)
    assert sounds_in(pilot, 40) == set()
    Vitals.of(snail).damage(1)
    assert sounds_in(pilot, 40) == {"snail_hide"}
    assert sounds_in(pilot, 7 * 60) == {"snail_peep"}


def test_so_is_the_duchess(start):
    assert "duchess_slither" in sounds_in(start((3430, 233)), 90)
