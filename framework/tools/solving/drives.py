"""The kit's rules, with the figures of one mechanism, on states that a search can branch from."""

from __future__ import annotations

from typing import Any, NamedTuple, Protocol

from framework.core.vector import Vec2
from framework.kit.terrain.waterfall import Waterfall
from framework.kit.wiring import rules
from framework.kit.wiring.activators import Switch
from framework.kit.wiring.mechanisms import MovingPlatform

# Motions that differ by less are alike to the search.
_STAGE = 0.2  # of the whole way
_STAGE_TICKS = 30


class Motion(NamedTuple):
    """Of a door, a platform or a waterfall; or the time since a switch was touched."""

    progress: float = 0.0  # or the front of a stream
    before: float = 0.0  # the progress a tick ago; or the tail of a stream
    heading: float = 1.0
    rested: float = 0.0


class Drive(Protocol):
    """It keeps no node, since the game goes on and may be closed."""

    start: Motion

    def advance(self, motion: Motion, is_on: bool, is_touched: bool) -> tuple[bool, Motion]:
        """Whether it is on a tick later, and its motion then."""

    def stage(self, motion: Motion, is_on: bool) -> float | None:
        """Roughly how far it is with a change that will end; None if there is none."""


class Slider:
    """A door or a lift."""

    def __init__(self, node: Any, dt: float) -> None:
        self._steps = node._step_(dt, False), node._step_(dt, True)
        travel = travel_of(node)
        gone = node._member_.velocity.dot(travel) * dt / (travel.length_squared() or 1.0)
        self.start = Motion(node.progress, node.progress - gone)

    def advance(self, motion: Motion, is_on: bool, is_touched: bool) -> tuple[bool, Motion]:
        progress = rules.slide(motion.progress, float(is_on), self._steps[is_on])
        return is_on, Motion(progress, motion.progress)

    def stage(self, motion: Motion, is_on: bool) -> float | None:
        is_moving = motion.progress != is_on and self._steps[is_on]
        return motion.progress // _STAGE if is_moving else None


class Shuttle(Slider):
    """A platform that goes to and fro."""

    def __init__(self, node: MovingPlatform, dt: float) -> None:
        super().__init__(node, dt)
        self._wait_time, self._dt = node.wait_time, dt
        self.start = self.start._replace(heading=node._heading_, rested=node._resting_for_)

    def advance(self, motion: Motion, is_on: bool, is_touched: bool) -> tuple[bool, Motion]:
        progress, _, heading, rested = motion
        if is_on:
            heading, rested = rules.shuttle(progress, heading, rested, self._wait_time, self._dt)
            progress = rules.slide(progress, heading, self._steps[is_on])
        return is_on, Motion(progress, motion.progress, heading, rested)

    def stage(self, motion: Motion, is_on: bool) -> None:
        return None


class Stream:
    """A waterfall."""

    def __init__(self, node: Waterfall, dt: float) -> None:
        tail, front = node._ends_()
        self._step, self.start = node._step_(dt), Motion(front, tail)

    def advance(self, motion: Motion, is_on: bool, is_touched: bool) -> tuple[bool, Motion]:
        tail, front = rules.flow(motion.before, motion.progress, is_on, self._step)
        return is_on, Motion(front, tail)

    def stage(self, motion: Motion, is_on: bool) -> float | None:
        return (motion.progress - motion.before) // _STAGE if motion.progress != is_on else None


class Timeout:
    """A switch that has a duration."""

    def __init__(self, node: Switch, dt: float) -> None:
        self._duration, self._dt = node.duration, dt
        self.start = Motion(rested=node._untouched_for_)

    def advance(self, motion: Motion, is_on: bool, is_touched: bool) -> tuple[bool, Motion]:
        if is_touched or not is_on:
            return is_on, Motion()
        is_on, untouched = rules.time_out(motion.rested, self._duration, self._dt)
        return is_on, Motion(rested=untouched)

    def stage(self, motion: Motion, is_on: bool) -> float | None:
        return motion.rested // (_STAGE_TICKS * self._dt) if is_on else None


def travel_of(slider: Any) -> Vec2:
    """From one end to the other, in the world."""
    travel: Vec2 = slider._located_().frame.basis_xform(slider._full_travel_())
    return travel
