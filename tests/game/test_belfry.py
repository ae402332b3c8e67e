"""The Belfry's bells, and the stones that answer them."""

import pytest

from framework import Vitals
from tests.game.midway import start_at
from tests.game.routes.belfry import LEVEL, ring


@pytest.fixture
def start(play):
    return lambda room: start_at(play(LEVEL), f"Logic/{room}/Beacon")


def is_solid(pilot, stone):
    return not pilot.node(f"Logic/{stone}/Body").active


def test_a_note_travels_and_each_stone_holds_for_over_three_seconds(start):
    pilot = start("Gulf")
    ring(pilot, "Logic/Gulf/Bell")
    ticks = {"Gulf/Echo2": [], "Gulf/Echo5": []}
    for tick in range(7 * 60):
        pilot.wait()
        for stone, solid in ticks.items():
            solid += [tick] * is_solid(pilot, stone)
    near, far = ticks.values()
    assert far[0] - near[0] > 90
    assert 180 < len(near) == len(far) < 210


def test_a_rope_bell_sounds_for_as_long_as_one_hangs_from_it(start):
    pilot = start("Ropes")
    pilot.until(lambda: pilot.x > 1148, "move_right")
    pilot.hold("move_right", "jump", ticks=16)
    pilot.hold("grapple", ticks=6 * 60)
    assert is_solid(pilot, "Ropes/Echo1")
    pilot.wait(4 * 60)
    assert not is_solid(pilot, "Ropes/Echo1")


def test_a_wall_that_comes_back_does_not_trap_anyone(start):
    pilot = start("Hush")
    ring(pilot, "Logic/Hush/Bell")
    wall = pilot.where("Logic/Hush/HushWall").x
    pilot.walk_to(wall)
    pilot.wait(3 * 60)
    assert is_solid(pilot, "Hush/HushWall")
    assert abs(pilot.x - wall) >= 14


@pytest.mark.parametrize(("keeps_ringing", "wall"), [(False, "HushWall1"), (True, "EchoWall")])
def test_a_wall_sweeps_the_ferry_which_hurries_back(start, keeps_ringing, wall):
    pilot = start("Ferry")
    pilot.walk_to(2775)
    health, furthest = Vitals.of(pilot.keeper), 0
    for tick in range(15 * 60):
        if health.missing:
            break
        furthest = pilot.x
        pilot.hold(*["attack"] * (keeps_ringing and tick % 60 == 0 and tick < 400))
    assert furthest == pytest.approx(pilot.where(f"Logic/Ferry/{wall}").x, abs=24)
    pilot.until(lambda: pilot.node("Deck").progress == 0, seconds=3)


def test_the_great_bell_is_silent_until_someone_is_near(start):
    pilot = start("Gulf")
    pilot.wait(5 * 60)
    assert not pilot.game.emitted("changed", "Logic/Chamber/Bell")
    pilot.keeper.global_position = pilot.where("Logic/Chamber/Beacon")
    pilot.wait(5 * 60)
    assert len(pilot.game.emitted("changed", "Logic/Chamber/Bell")) == 2
