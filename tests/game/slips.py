"""How often an imprecise player fails each stretch of a recorded run, and what that costs.

Each stretch is played again in a copy of the game, with all its keys early or late. The copies are
made by `os.fork`, so this does not run on Windows.
"""

import gc
import json
import os
import sys
import traceback
from itertools import pairwise
from statistics import NormalDist, fmean
from typing import NamedTuple

from framework import Game, Vec2, Vitals
from framework.input.recording import Recording
from tests.game.pilot import Pilot, Won
from tests.game.record import RUNS, route_of

TICK = 1 / 60
_STEP = 3  # ticks between the shifts that are tried
_SHIFTS = range(-4 * _STEP, 4 * _STEP + 1, _STEP)
_AIMS = range(-2 * _STEP, 2 * _STEP + 1, _STEP)  # the bot cuts it fine; a player leaves room
_STILL = 15  # ticks without a key, after which a move is from a standstill
_LONGEST = 120  # ticks of a stretch on the ground
_STEERED = 20  # ticks before a landing, from which the player steers for it
_SHORT = 8  # pixels below its landing, at which a stretch has failed


class Hands(NamedTuple):
    timing_error: float
    reaction: float


class Moment(NamedTuple):
    """The recorded run, as a tick begins."""

    place: Vec2
    is_on_floor: bool
    beacon: Vec2
    keys: frozenset[str]


class Outcome(NamedTuple):
    back_to: int | None  # the tick of the run from which the way has to be gone again
    damage: int


class Stretch(NamedTuple):
    start: int
    end: int
    place: Vec2
    beacon_tick: int  # when the last beacon was passed
    health: int  # that a keeper has when whole
    outcomes: list[tuple[float, Outcome]]  # each with its likelihood

    @property
    def risk(self):
        return sum(share for share, outcome in self.outcomes if outcome.back_to is not None)


def stretches_of(name, hands):
    """Try every stretch of a level's one-player run."""
    moments = [moment for _, moment in replay(name)]
    ends = dict(pairwise(_cuts(moments)))
    stretches, beacon_tick = [], 0
    for now, (pilot, moment) in enumerate(replay(name)):
        if moment.beacon != moments[beacon_tick].beacon:
            beacon_tick = now
        if now in ends:
            outcomes = _outcomes(pilot, moments, now, ends[now], hands)
            health = Vitals.of(pilot.keeper).maximum
            stretches.append(Stretch(now, ends[now], moment.place, beacon_tick, health, outcomes))
    return stretches


def retry_time(stretches, game_over):
    """The seconds that failures add. The way back to a failed stretch has its own risks again."""
    extra = {}  # seconds, by the start of each stretch so far

    def replay_time(since, stretch):
        return (stretch.end - since) * TICK + sum(v for at, v in extra.items() if at >= since)

    damage = 0.0
    for stretch in stretches:
        tries = 1 / max(1 - stretch.risk, 0.1)  # after ten tries, a player has learnt it
        failures = [(share, each) for share, each in stretch.outcomes if each.back_to is not None]
        lost = tries * sum(share * replay_time(each.back_to, stretch) for share, each in failures)
        damage += tries * sum(share * each.damage for share, each in stretch.outcomes)
        if damage >= stretch.health:
            damage = 0.0
            lost += game_over + replay_time(stretch.beacon_tick, stretch)
        extra[stretch.start] = lost
    return sum(extra.values())


def replay(name):
    """Yields a pilot who is not flying yet, and the moment, before each tick."""
    with Game(route_of(name).LEVEL, replay=Recording(0)) as game:
        game.feed(recording := game.read_input(RUNS / f"{name}_1.json"))
        pilot, keys, events = Pilot(game), set(), recording.events[::-1]
        for tick in range(recording.length):
            while events and events[-1][0] == tick:
                _, action, strength, _ = events.pop()
                (keys.add if strength else keys.discard)(action)
            keeper = pilot.keeper
            state = keeper.global_position, keeper.is_on_floor(), keeper.start_position
            yield pilot, Moment(*state, frozenset(keys - {"ui_accept"}))
            game.step()


def _is_from_rest(moments, tick):
    return moments[tick].keys and not any(m.keys for m in moments[max(tick - _STILL, 0) : tick])


def _cuts(moments):
    """A stretch ends on the ground: with a landing, before a move from rest, or after 2 s."""
    cuts = [2]
    for tick in range(3, len(moments)):
        has_landed = not moments[tick - 1].is_on_floor
        has_room = all(each.is_on_floor for each in moments[tick : tick + _SHIFTS[-1]])
        is_long = tick - cuts[-1] >= _LONGEST and has_room
        if moments[tick].is_on_floor and (has_landed or is_long or _is_from_rest(moments, tick)):
            cuts.append(tick)
    return [*cuts, len(moments) - 1]


def _outcomes(pilot, moments, start, end, hands):
    late = round(hands.reaction / TICK) if _is_from_rest(moments, start) else 0

    def attempt(shifts):
        copies = [in_a_copy(play, pilot, moments, start, end, late + each) for each in shifts]
        return {shift: Outcome(*result()) for shift, result in zip(shifts, copies, strict=True)}

    tried = attempt([_AIMS[0], _AIMS[-1]])
    if set(tried.values()) == {Outcome(None, 0)}:  # it has room to spare, so save the time
        return [(1.0, Outcome(None, 0))]
    tried |= attempt([shift for shift in _SHIFTS if shift not in tried])

    def aimed_at(aim):
        error = NormalDist(aim, hands.timing_error / TICK)
        total = sum(map(error.pdf, tried))
        return [(error.pdf(shift) / total, outcome) for shift, outcome in sorted(tried.items())]

    def badness(outcomes):
        failures = sum(share for share, each in outcomes if each.back_to is not None)
        return round(failures, 2), sum(share * each.damage for share, each in outcomes)

    return min(map(aimed_at, _AIMS), key=badness)


def play(pilot, moments, start, end, shift):
    """Play a stretch's keys `shift` ticks late, and steer for its landing."""
    keeper, goal, hurts, falls = pilot.keeper, moments[end].place, [], []
    health = Vitals.of(keeper)
    health.value = health.maximum
    health.damaged.connect(hurts.append)
    keeper.respawned.connect(lambda: falls.append(keeper.global_position))
    pilot.take_over(moments[start - 1].keys)
    try:
        for tick in range(start - shift, end + 180):
            if falls or (tick >= end and keeper.is_on_floor()):
                break
            keys = moments[min(max(tick, start - 1), end - 1)].keys
            if tick >= end - _STEERED and not keeper.is_on_floor():
                keys = keys - {"move_left", "move_right"} | {
                    pilot.toward(_inland(keeper, goal))
                } - {None}
            pilot.hold(*keys)
    except Won:
        return Outcome(None, sum(hurts))
    place = keeper.global_position
    has_failed = falls or place.y > goal.y + _SHORT
    return Outcome(_last_tick_at(place, moments, end) if has_failed else None, sum(hurts))


def _inland(keeper, landing):
    """The bot often lands on a brink. A player steers for the middle of the ground near it."""
    there = keeper.global_transform.translated(landing - keeper.global_position)
    steps = [
        x
        for x in range(-16, 17, 4)
        if not keeper.test_move(there, (x, 0))
        and keeper.test_move(there.translated((x, 0)), (0, 2))
    ]
    return landing.x + fmean(steps or [0])


def _last_tick_at(place, moments, end):
    """When the run last stood nearest to a place."""
    footings = [tick for tick in range(end + 1) if moments[tick].is_on_floor]
    return min(footings, key=lambda tick: (moments[tick].place.distance_to(place) // 8, -tick))


def in_a_copy(function, *args):
    """Start a call in a copy of this process, and return a function that waits for its result."""
    assert len(sys._current_frames()) == 1, "a copy could wait for ever on another thread's lock"
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            gc.disable()  # which would touch, and so copy, all the memory
            os.write(writer, json.dumps(function(*args)).encode())
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)
    os.close(writer)

    def result():
        os.waitpid(child, 0)
        with os.fdopen(reader, "rb") as pipe:
            return json.load(pipe)

    return result
