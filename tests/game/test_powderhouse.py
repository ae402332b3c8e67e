"""The Powder House's kegs, and the ways of wasting one."""

import pytest

from framework import Vitals
from tests.game.midway import start_at
from tests.game.routes.powderhouse import LEVEL, await_breach, cross_rafts, strike_keg


@pytest.fixture
def start(play):
    return lambda room: start_at(play(LEVEL), f"Logic/{room}/Beacon")


def stands(pilot, room, bricks="Bricks"):
    return pilot.node(f"Logic/{room}").has_node(bricks)


def test_a_blast_singes_one_who_stays_and_the_next_keg_is_cold(start):
    pilot = start("Store")
    strike_keg(pilot, "Store")
    pilot.wait(10 * 60)
    assert Vitals.of(pilot.keeper).missing == 3
    assert pilot.node("Logic/Store/Hatch").spawn_count == 2


def test_a_keg_that_is_lost_in_the_ditch_is_replaced(start):
    pilot = start("Ditch")
    pilot.walk_to(700)
    pilot.node("Logic/Ditch/Keg").global_position = (776, 170)
    pilot.node("Logic/Ditch/Keg/Lit").activate()
    pilot.wait(5 * 60)
    assert stands(pilot, "Ditch")
    strike_keg(pilot, "Ditch", "move_down")
    await_breach(pilot, "Ditch")


def test_a_keg_shoved_the_wrong_way_finds_the_gem(start):
    pilot = start("Cellar")
    strike_keg(pilot, "Cellar", "move_down", way=-1)
    await_breach(pilot, "Cellar", "SecretBricks")
    assert stands(pilot, "Cellar")


def test_the_hoist_lifts_a_keg_that_came_out_while_it_was_up(start):
    pilot = start("Hoist")
    strike_keg(pilot, "Hoist")
    pilot.walk_to(1980)
    pilot.until(lambda: not pilot.node("Logic/Hoist/Hatch").alive_count)
    pilot.keeper.global_position = pilot.where("Logic/Hoist/Plate") - (0, 5)
    pilot.wait(3 * 60)
    assert stands(pilot, "Hoist")
    pilot.walk_to(1990)
    pilot.wait(60)
    strike_keg(pilot, "Hoist")
    pilot.wait(20)
    pilot.walk_to("Logic/Hoist/Plate")
    await_breach(pilot, "Hoist")


def test_the_rafts_sink_a_dawdler_and_come_up_for_another_try(start):
    pilot = start("Rafts")
    health = Vitals.of(pilot.keeper)
    pilot.walk_to(2668)
    pilot.jump_to(2720)
    pilot.until(lambda: pilot.x < 2640, seconds=5)
    pilot.wait(8 * 60)
    missing = health.missing
    assert 0 < missing <= 6
    cross_rafts(pilot)
    assert pilot.x > 3250
    assert health.missing == missing
    assert not stands(pilot, "Rafts")
