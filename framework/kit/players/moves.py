"""Sprint, walls, dash, dodge, grapple and dropping, as one function of plain numbers."""

from __future__ import annotations

import math

from framework.core.timer import TIME_SLACK
from framework.core.vector import move_toward
from framework.kit.players.currents import Current
from framework.kit.players.figures import PlayerFigures
from framework.kit.players.running import (
    Moves,
    PlayerAbilities,
    PlayerControls,
    PlayerState,
    run_and_jump,
)
from framework.kit.players.swing import Anchors, catch, holds, swing
from framework.physics.collider import Hit
from framework.physics.mover import Mover

_new = tuple.__new__

_SHEER = 0.9  # the least that a wall's normal points sideways
_UPWARD_END = 0.75  # of `dash_end_speed`, so that a dash upward does not sail on
_DROP = 1.0  # pixels
_BURSTS = ("dash", "dodge")


def step_moves(
    state: PlayerState,
    controls: PlayerControls,
    figures: PlayerFigures,
    mover: Mover,
    dt: float,
    current: Current | None,
    can: PlayerAbilities,
    anchors: Anchors,
) -> PlayerState:
    """One tick: end the move that is over, begin one, and then run and jump as it says."""
    x, y, vx, vy, floor, grace, buffered, holding, launch_vy, lift_vx, lift_vy, _, facing, moves = (
        state
    )
    name, left, way_x, way_y, rope, _, asked, asked_left, cooldown, spent, used, wall, slid = moves
    standing, began = floor is not None and vy >= 0, ""
    move = (can.auto_run or controls.move) if can.may_move else 0.0
    side = facing if not move else 1 if move > 0 else -1
    wants_jump = can.may_jump and (controls.jump_pressed or buffered - dt > TIME_SLACK)
    may_jump = can.may_jump and can.jump
    can_jump = may_jump and (standing or grace - dt > TIME_SLACK)
    if standing:
        spent, slid = False, 0.0
    if cooldown:
        cooldown = max(cooldown - dt, 0.0)
    if controls.dash_pressed or controls.dodge_pressed:
        asked, asked_left = "dodge" if controls.dodge_pressed else "dash", figures.buffer_time + dt
    elif asked and (asked_left := asked_left - dt) <= TIME_SLACK:
        asked, asked_left = "", 0.0
    used = used and controls.grapple_held

    # What ends
    if name in _BURSTS or name == "wall_jump":
        left -= dt
        leaps = name != "wall_jump" and wants_jump and can_jump  # with all of the speed
        if left <= TIME_SLACK or leaps or not can.may_move or (name == "wall_jump" and standing):
            if name == "dash":
                cooldown = figures.dash_cooldown
                if not leaps:
                    vx = _at_most(vx, way_x * figures.dash_end_speed)
                    vy = _at_most(vy, min(way_y, 0.0) * figures.dash_end_speed * _UPWARD_END)
            elif name == "dodge":
                cooldown = figures.dodge_cooldown
            name, left, way_x, way_y = "", 0.0, 0.0, 0.0
    elif rope is not None:
        gripping = controls.grapple_held and can.grapple and can.may_move
        if wants_jump or not (gripping and holds(x, y, rope, anchors)):
            name, rope = "fling", None
            if wants_jump:
                may_jump = can_jump = True
                grace, lift_vx, lift_vy = 2 * dt, 0.0, 0.0
    elif name == "wall_slide" or (name == "fling" and (standing or wall or move * vx < 0)):
        name = ""

    # What begins
    if can.drop_through and controls.down and wants_jump and standing and can.may_move:
        if can.may_fall and rope is None and mover.can_sink(x, y, _DROP):
            # Once its feet are in a one-way platform, that no longer stops it.
            y, vy, floor, grace, buffered = y + _DROP, max(lift_vy, 0.0), None, 0.0, 0.0
            controls, standing, wants_jump = controls._replace(jump_pressed=False), False, False
    if can.may_move and name not in _BURSTS:
        ready = asked and cooldown <= TIME_SLACK
        if ready and asked == "dash" and can.dash and not spent:
            aim = controls.down - controls.up if figures.dash_aims else 0
            way_y = float(min(aim, 0) if standing else aim)
            way_x = float(side if move or not way_y else 0)
            if way_x and way_y:
                way_x, way_y = way_x * math.sqrt(0.5), way_y * math.sqrt(0.5)
            began, left, spent = "dash", figures.dash_time, True
            vx, vy = _at_least(vx, way_x * figures.dash_speed), way_y * figures.dash_speed
        elif ready and asked == "dodge" and can.dodge and standing:
            began, left, way_x, way_y = "dodge", figures.dodge_time, float(side), 0.0
            vx = _at_least(vx, side * figures.dodge_speed)
        elif controls.grapple_held and can.grapple and not used:
            if rope := catch(x, y, side, anchors, figures, mover):
                began, left, used, spent = "grapple", 0.0, True, False
        if not began and wants_jump and not (can_jump or standing) and can.wall_jump:
            if near := _wall_near(x, y, facing, figures.wall_jump_reach, mover):
                began, left, way_x, way_y = "wall_jump", figures.wall_jump_time, float(-near), 0.0
                vx, grace, slid = -near * figures.wall_jump_speed, 2 * dt, 0.0
                may_jump, lift_vx, lift_vy = True, 0.0, 0.0
        if began:
            name, holding = began, 0.0
            if began in _BURSTS:
                asked, asked_left, rope = "", 0.0, None

    # What that does to running and jumping
    run_speed, fall_speed = figures.run_speed, figures.fall_speed
    gravity, grip = figures.gravity if can.may_fall else 0.0, 1.0
    if can.skidding and (not can.may_move or (standing and not can.auto_run)):
        move, grip = 0.0, figures.skid
    if name == "dash":
        move, gravity, grip, current = way_x, 0.0, 0.0, None
    elif name == "dodge":
        move, grip = way_x, 0.0
    elif name == "wall_jump":
        move, grip = way_x, 0.0 if began else grip
    elif rope is not None:
        vy += gravity * dt
        if standing:
            vx = move_toward(vx, move * run_speed, figures.overspeed_drag * dt)
        if current is not None:
            vy = current.carry_y(vy, dt)
        vx, vy, rope = swing(x, y, vx, vy, rope, move, controls, figures, dt)
        gravity, grip, current, may_jump = 0.0, 0.0, None, False
    elif name == "fling":
        grip = grip if current or (move and abs(vx) < run_speed) else 0.0
    elif can.wall_slide and move * wall > 0 and vy >= 0 and not (standing or controls.down):
        fade = min(slid / figures.wall_slide_time, 1.0)
        fall_speed = figures.wall_slide_speed + (fall_speed - figures.wall_slide_speed) * fade
        name, slid = "wall_slide", min(slid + dt, figures.wall_slide_time)
    elif can.sprint and controls.sprint_held and move and (standing or name):
        name, run_speed = "sprint", figures.sprint_speed
    else:
        name = ""

    bent = x, y, vx, vy, floor, grace, buffered, holding, launch_vy, lift_vx, lift_vy
    state = _new(PlayerState, (*bent, False, facing, moves))
    after = run_and_jump(
        state, controls, figures, mover, dt, current,
        move, run_speed, fall_speed, gravity, grip, may_jump,
    )  # fmt: skip
    wall = _side_of(hit) if (hit := mover.last.wall) and after.floor is None else 0
    now = name, left, way_x, way_y, rope, began, asked, asked_left, cooldown, spent, used
    facing = after.facing if can.may_turn else facing
    return _new(PlayerState, (*after[:12], facing, _new(Moves, (*now, wall, slid))))


def _at_least(speed: float, wanted: float) -> float:
    return speed if speed * wanted > wanted * wanted else wanted


def _at_most(speed: float, wanted: float) -> float:
    return wanted if speed * wanted > wanted * wanted else speed


def _side_of(hit: Hit | None) -> int:
    """On which side that is a wall to slide on or jump from; or 0."""
    if hit is None or abs(hit.nx) < _SHEER or getattr(hit.collider, "is_character", False):
        return 0
    return -1 if hit.nx > 0 else 1


def _wall_near(x: float, y: float, facing: int, reach: float, mover: Mover) -> int:
    return _side_of(mover._sweep_(x, y, facing * reach, 0.0)) or _side_of(
        mover._sweep_(x, y, -facing * reach, 0.0)
    )
