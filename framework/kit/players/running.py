"""The player's state as plain numbers, and the running and jumping that every move builds on."""

from __future__ import annotations

from typing import NamedTuple

from framework.core.timer import TIME_SLACK
from framework.core.vector import move_toward
from framework.kit.players.currents import Current
from framework.kit.players.figures import PlayerFigures
from framework.physics.mover import Mover, Slide

_new = tuple.__new__


class PlayerControls(NamedTuple):
    """What the player does in one tick."""

    move: float = 0.0  # from -1, left, to 1
    jump_pressed: bool = False  # in this very tick
    jump_held: bool = False
    down: bool = False
    up: bool = False
    dash_pressed: bool = False  # in this very tick
    dodge_pressed: bool = False  # in this very tick
    sprint_held: bool = False
    grapple_held: bool = False


class PlayerAbilities(NamedTuple):
    """What the player can do beyond running, and how its gates stand."""

    sprint: bool = False
    wall_slide: bool = False
    wall_jump: bool = False
    dash: bool = False
    dodge: bool = False
    grapple: bool = False
    jump: bool = True  # from a floor
    drop_through: bool = False  # one-way platforms
    auto_run: int = 0  # 1 runs right whatever the controls say, and -1 left
    may_jump: bool = True
    may_move: bool = True
    may_turn: bool = True
    may_fall: bool = True
    skidding: bool = False  # it slides to a stop on the floor, as in an attack


class Moves(NamedTuple):
    """The part of a `PlayerState` that abilities use."""

    name: str = ""  # sprint, wall_slide, wall_jump, dash, dodge, grapple, or fling after a swing
    left: float = 0.0  # seconds until a wall jump, dash or dodge ends
    way_x: float = 0.0  # its direction
    way_y: float = 0.0
    rope: tuple[float, float, float] | None = None  # the anchor's x and y, and the length
    began: str = ""  # the wall jump, dash, dodge or grapple that began in this tick
    asked: str = ""  # a dash or dodge that waits for its chance
    asked_left: float = 0.0
    cooldown: float = 0.0
    dash_spent: bool = False  # until it lands or grapples
    grapple_spent: bool = False  # until the button is released
    wall: int = 0  # the side on which it has just met a wall
    slid: float = 0.0  # seconds of sliding, since the last landing or wall jump


class PlayerState(NamedTuple):
    """All that one tick hands to the next. It is immutable and hashable."""

    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0
    floor: tuple[float, float] | None = None  # the normal of what it stands on
    grace: float = 0.0  # seconds in which it can still jump
    buffered: float = 0.0  # seconds for which a press of jump still waits
    holding: float = 0.0  # seconds for which holding jump still keeps the speed up
    launch_vy: float = 0.0  # that speed
    lift_vx: float = 0.0  # of what it last stood on
    lift_vy: float = 0.0
    jumped: bool = False  # in the tick that led here
    facing: int = 1  # or -1 for left
    moves: Moves = Moves()


def run_and_jump(
    state: PlayerState,
    controls: PlayerControls,
    figures: PlayerFigures,
    mover: Mover,
    dt: float,
    current: Current | None,
    move: float,
    run_speed: float,
    fall_speed: float,
    gravity: float,
    grip: float = 1.0,
    may_jump: bool = True,
) -> PlayerState:
    """One tick. The arguments from `move` on are those that other moves change."""
    x, y, vx, vy, floor, grace, buffered, holding, launch_vy, lift_vx, lift_vy, _, facing, moves = (
        state
    )
    standing = floor is not None and vy >= 0
    # Written without `max`, which is slow, since a search runs this a million times.
    grace = figures.coyote_time + dt if standing else grace - dt if grace > dt else 0.0
    buffered = buffered - dt if buffered > dt else 0.0
    if controls.jump_pressed:
        buffered = figures.buffer_time + dt
    holding = holding - dt if holding > dt and controls.jump_held else 0.0

    flung = abs(vx) > run_speed and vx * move > 0
    grip *= (figures.overspeed_drag if flung else figures.acceleration) * (
        1 if standing else figures.air_control
    )
    drift_x, drift_y = (0.0, 0.0) if current is None else current.velocity
    vx = move_toward(vx, move * run_speed + drift_x, grip * dt)

    floating = controls.jump_held and abs(vy) < figures.apex_speed
    top_speed = figures.fast_fall_speed if controls.down else fall_speed
    if drift_y > top_speed:
        top_speed = drift_y
    vy = move_toward(vy, top_speed, gravity * (0.5 if floating else 1) * dt)
    if current is not None and drift_y:
        vy, launch_vy = current.carry_y(vy, dt), current.carry_y(launch_vy, dt)
    if holding > TIME_SLACK:
        vy = min(vy, launch_vy)

    jumps = buffered > TIME_SLACK and grace > TIME_SLACK and may_jump
    if jumps:
        vx += min(max(lift_vx, -figures.lift_boost_sideways), figures.lift_boost_sideways)
        launch_vy = -figures.jump_speed + min(max(lift_vy, -figures.lift_boost_upward), 0.0)
        vy = min(vy, launch_vy)  # a spring's throw is not cut short
        grace, buffered, holding = 0.0, 0.0, figures.jump_hold_time

    slide = mover.slide(x, y, vx, vy, dt, floor)
    if slide.ceiling is not None and vy < 0:
        slide = _around_corner(slide, vx, vy, dt * (1 - slide.ceiling.time), figures, mover)
    if slide.ceiling is not None or not holding:
        holding = launch_vy = 0.0
    if (ground := slide.floor) is not None:
        lift_vx, lift_vy = ground.collider.velocity
    elif not grace:
        lift_vx = lift_vy = 0.0
    floor = ground and (ground.nx, ground.ny)
    if move * facing < 0:
        facing = -facing
    timers = floor, grace, buffered, holding, launch_vy, lift_vx, lift_vy, jumps, facing, moves
    return _new(PlayerState, slide[:4] + timers)


def _around_corner(
    bump: Slide, vx: float, vy: float, dt: float, figures: PlayerFigures, mover: Mover
) -> Slide:
    """Go on upward beside the ceiling, if its edge is near and not against the way of travel."""
    assert bump.ceiling is not None
    x, y = bump.ceiling.x, bump.ceiling.y
    sides = [side for side in (-1, 1) if side * vx >= 0 and not bump.ceiling.nx]
    for distance in range(1, int(figures.corner_correction) + 1):
        for shift in (side * distance for side in sides):
            if not (mover._sweep_(x + shift, y, 0.0, -1.0) or mover._sweep_(x, y, shift, 0.0)):
                return mover.slide(x + shift, y, vx, vy, dt, None)
    return bump
