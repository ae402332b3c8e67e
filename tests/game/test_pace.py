"""The model behind `python -m tests.game.pace` measures what it says."""

import os
import subprocess
import sys
from functools import partial, wraps

import pytest

from framework import Vec2
from tests.conftest import REPO
from tests.game import slips
from tests.game.pace import Visit, print_table, retries_in, visits_of
from tests.game.record import RUNS, route_of
from tests.game.slips import Outcome, Stretch, retry_time


@pytest.fixture(autouse=True)
def in_the_project(monkeypatch):
    monkeypatch.chdir(REPO)


def forking(test):
    """Runs a test in a new process. pytest's own may have threads, so it is not safe to fork."""

    @pytest.mark.skipif(not hasattr(os, "fork"), reason="it copies the game by forking")
    @wraps(test)
    def run():
        code = f"from tests.game import test_pace; test_pace.{test.__name__}.__wrapped__()"
        done = subprocess.run([sys.executable, "-Wd", "-c", code], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert "multi-threaded" not in done.stderr

    return run


def stretch(start, risk=0.0, damage=0):
    """Of a second, in a level whose only beacon is at its start."""
    outcomes = [(risk, Outcome(0, 0)), (1 - risk, Outcome(None, damage))]
    return Stretch(start, start + 60, Vec2.ZERO, 0, 30, outcomes)


def test_a_visit_counts_the_signs_and_screens_on_the_way():
    (visit,) = visits_of(route_of("sample").LEVEL, RUNS / "sample_1.json").values()
    assert visit.texts == {"The Sample", "[{jump}] jump"}
    assert len(visit.screens) == 3
    assert Visit(texts={"Mind", "Mind the", "Mind the gap", "Go"}).words == 4


def test_a_failure_costs_the_way_back_with_its_own_failures():
    assert retry_time([stretch(0), stretch(60, risk=0.5)], 5) == pytest.approx(2)
    assert retry_time([stretch(0, risk=0.5), stretch(60, risk=0.5)], 5) == pytest.approx(1 + 3)


def test_enough_damage_costs_a_game_over():
    assert retry_time([stretch(0, damage=20)], 5) == 0
    assert retry_time([stretch(0, damage=20), stretch(60, damage=20)], 5) == pytest.approx(5 + 2)


@forking
def test_a_jump_that_is_much_too_late_falls_into_the_gap_and_the_game_plays_on():
    moments = [moment for _, moment in slips.replay("sample")]
    end = next(tick for tick, m in enumerate(moments) if m.is_on_floor and m.place.x > 256)
    start = max(tick for tick in range(end) if moments[tick].place.x < 100)
    for tick, (pilot, moment) in enumerate(slips.replay("sample")):
        assert moment == moments[tick]
        if tick == start:
            pilot_at = partial(slips.in_a_copy, slips.play, pilot, moments, start, end)
            on_time, late = (Outcome(*pilot_at(shift)()) for shift in (0, 40))
    assert on_time == Outcome(None, 0)
    assert (moments[late.back_to].place.x, late.damage) == (pytest.approx(48, abs=8), 10)


@forking
def test_a_level_is_tried_from_end_to_end_and_a_little_of_it_is_risky():
    seconds, _ = retries_in("sample")
    assert 0 < seconds < 1


def test_the_table_adds_the_retries_to_their_level(capsys):
    print_table({"weir": Visit(600), "Title": Visit(60)}, {"weir": 1})
    assert capsys.readouterr().out.splitlines()[2:] == [
        "| The Weir | 0:10 | 0:00 | 0:00 | 0:01 | 0:11 |",
        "| the title, the Yard and the ending | 0:01 | 0:00 | 0:00 | 0:00 | 0:01 |",
        "| **all** | 0:11 | 0:00 | 0:00 | 0:01 | 0:12 |",
    ]
