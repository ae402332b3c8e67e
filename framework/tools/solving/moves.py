"""The moves that the search tries, and how finely it tells places apart."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from framework.kit.players.movement import PlayerAbilities
from framework.tools.solving.keys import DASH, DOWN, GRAPPLE, INTERACT, JUMP, LEFT, RIGHT, UP


class Grain(NamedTuple):
    """The search begins with the coarsest, and goes finer only where that gets no further."""

    pixels: float  # between places that count as different
    speed: float  # the same, for speeds
    seconds: float  # for which keys are held
    most_visits: int  # to a square of the level, in one state of the wiring
    cost: float  # it is used once all at the coarsest is this many pixels worse than the best
    is_basic: bool = False  # whether it leaves out dashes, dodges and sprints


GRAINS = (
    Grain(16.0, 200.0, 0.134, 1_000_000, 0.0, is_basic=True),
    Grain(12.0, 150.0, 0.1, 40, 400.0),
    Grain(4.0, 60.0, 0.05, 40, 900.0),
)


class Move(NamedTuple):
    keys: int
    presses: int = 0  # those among them that have to go down anew


class Chances(NamedTuple):
    """What the player could do from some state."""

    stands: bool
    can_leap: bool  # from a floor, a wall or a rope
    holds_jump: bool
    sprints: bool
    can_dash: bool
    swings: bool
    sees_anchor: bool
    at_lever: bool


@cache
def moves_from(chances: Chances, can: PlayerAbilities, is_basic: bool) -> tuple[Move, ...]:
    ways = (0,) if can.auto_run else (RIGHT, LEFT, 0)
    if chances.swings:
        climbs = (0, UP) if is_basic else (0, UP, DOWN)
        moves = [Move(way | GRAPPLE | climb) for way in ways for climb in climbs]
        return (*moves, *(Move(way | leap, leap) for way in ways[:2] for leap in (JUMP, 0)))
    paces = [DASH] if chances.sprints else []
    paces += [0] if chances.stands or not paces else []
    moves = [Move(way | pace) for way in ways for pace in paces if way or not pace or can.auto_run]
    if chances.can_leap:
        moves += [Move(keys | JUMP, JUMP) for keys, _ in moves]
    if chances.holds_jump:
        moves = [Move(keys | JUMP) for keys, presses in moves if not presses] + moves
    if chances.stands and can.drop_through:
        moves.append(Move(DOWN | JUMP, JUMP))
    if chances.sees_anchor:
        moves += [Move(way | GRAPPLE, GRAPPLE) for way in ways[:2]]
    if chances.at_lever:
        moves += [Move(way | INTERACT, INTERACT) for way in ways]
    if not is_basic:
        aims = list(ways[:2]) if chances.can_dash or (chances.stands and can.sprint) else []
        if chances.can_dash:
            aims += [way | UP for way in ways]
        if chances.stands and can.dodge:
            aims += [way | DOWN for way in ways[:2]]
        moves += [Move(aim | DASH, DASH) for aim in aims]
    return tuple(moves)
