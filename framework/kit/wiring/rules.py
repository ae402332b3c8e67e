"""How listeners and mechanisms behave, as functions of plain numbers.

The nodes run these, and so does the solver, on states that have no nodes.
"""

from framework.core.timer import TIME_SLACK
from framework.core.vector import move_toward

_REFILL = 3  # a gap at a stream's source closes this many times as fast as it opened
_PLACES = 9  # of a progress; or else adding up steps misses the ends


def gate(lit: int, count: int, needs_all: bool, invert: bool) -> bool:
    """Whether a listener is on, when `lit` of its `count` activators are."""
    return (lit == count if needs_all else lit > 0) != invert


def slide(progress: float, goal: float, step: float) -> float:
    """A door's or a platform's progress from 0 to 1, a tick later."""
    return round(move_toward(progress, goal, step), _PLACES)


def shuttle(
    progress: float, goal: float, rested: float, wait_time: float, dt: float
) -> tuple[float, float]:
    """The end that a platform heads for in this tick, and how long it has rested at one."""
    if progress != goal:
        return goal, rested
    rested += dt
    return (goal, rested) if rested <= wait_time + TIME_SLACK else (1 - goal, 0.0)


def flow(tail: float, front: float, is_on: bool, step: float) -> tuple[float, float]:
    """The ends of a stream a tick later, as shares of the way from its source."""
    if is_on or front:
        front = move_toward(front, 1.0, step)
        tail = move_toward(tail, 0.0, step * _REFILL) if is_on else tail + step
    return (tail, front) if tail < front else (0.0, 0.0)


def time_out(untouched: float, duration: float, dt: float) -> tuple[bool, float]:
    """Whether a timed switch that is left alone is still on a tick later, and for how long."""
    untouched += dt
    return (True, untouched) if untouched < duration - TIME_SLACK else (False, 0.0)
