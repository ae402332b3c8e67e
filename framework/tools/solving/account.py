"""Turns what a `Solver` has been through into a `Solution`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import closing
from itertools import pairwise

import numpy as np

from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.kit.items.carried import CarriedItem
from framework.kit.zones import Goal, GoalMode
from framework.physics.area import Area2D
from framework.physics.bodies import PhysicsBody2D
from framework.physics.rigid_body import RigidBody2D
from framework.tools.solving.learning import is_scripted
from framework.tools.solving.level import name_of
from framework.tools.solving.pilot import ticks_of
from framework.tools.solving.run import Run, nodes_of
from framework.tools.solving.situation import Knowledge, Outlook, Situation
from framework.tools.solving.solution import Solution
from framework.tools.solving.solver import Solver

_LEAP = 40.0  # pixels in a tick, above which a player was put somewhere else
_NO_ITEMS = (
    "It does not carry or throw items; `check --solve` accepts a recorded run in runs/ instead."
)


def note_start(solution: Solution, run: Run, knowledge: Knowledge) -> None:
    known = {*knowledge.effects, *knowledge.timetable.tracks}
    solution.left_out = [
        f"{name_of(node)} ({type(node).__name__})"
        for node in nodes_of(run.game, Area2D | PhysicsBody2D)
        if is_scripted(node) and not isinstance(node, RigidBody2D)
        if str(node.get_path()) not in known
    ]


def hints(run: Run) -> list[str]:
    """For when no route is found."""
    count, goals = run.tree.get_node_count_in_group("player"), nodes_of(run.game, Goal)
    lines = [_NO_ITEMS] if nodes_of(run.game, CarriedItem) else []
    if count > run.task.players:
        needs_all = all(goal.mode is GoalMode.ALL for goal in goals)
        why = "The goal waits for all" if needs_all else "The level has"
        lines.append(f"{why} {count} players, and {run.task.players} moved; try --players {count}.")
    return lines


def note_outcome(solution: Solution, solver: Solver) -> None:
    situations = solver.situations
    if solver.winner is not None:
        solution.recording, solution.goal = solver.winner.recording(), solver.winner.reached or ""
        solution.routes = [_lines(trail) for trail in solver.winner.trails]
    if not situations:
        return
    solution.goals = [goal.box for goal in situations[0].level.goals if goal.box.height < 1e5]
    add_area(solution, situations)
    if solver.winner is None:
        _note_best_try(solution, situations)
        _note_puzzles(solution, situations)


def _note_best_try(solution: Solution, situations: Sequence[Situation]) -> None:
    best = min(situations, key=lambda each: each.search.nearest)
    trails = [list(trail) for trail in best.trails]
    for moment in ticks_of(best.model, best.search.furthest):
        for trail, body in zip(trails, moment.bodies, strict=True):
            trail.append(Vec2(*body.state[:2]))
    solution.routes = [_lines(trail) for trail in trails]
    solution.furthest = Vec2(*best.search.furthest.state[:2])
    if best.search.nearest == math.inf:
        solution.notes.append("The player never lands safely; is there ground under its start?")


def _note_puzzles(solution: Solution, situations: Sequence[Situation]) -> None:
    """Which doors were in the way, and which activators were out of reach."""
    opened = {
        name for s in situations for name, bit in s.level.doors.items() if bit & s.search.ever_on
    }
    touched = {
        name
        for each in situations
        for name, bit in each.level.sensors.items()
        if bit & (each.search.ever_touched | each.search.ever_on)
    }
    level = situations[0].level
    boxes = {thing.gate: thing.box for thing in reversed(level.things)}
    solution.shut_doors = {
        name: boxes[bit] for name, bit in level.doors.items() if name not in opened and bit in boxes
    }
    solution.missed_doors = [
        name
        for name, bit in level.doors.items()
        if name in opened and bit in boxes and _stops_at(boxes[bit], situations)
    ]
    solution.untouched = [name for name in level.sensors if name not in touched]


def _stops_at(door: Rect2, situations: Sequence[Outlook]) -> bool:
    """Whether a search has been beside a door, and none in the doorway."""

    def has_been_in(box: Rect2) -> bool:
        return any(
            search.visited.reshape(search.guide.solid.shape)[search.guide.cells_of(box)].any()
            for search in (each.search for each in situations)
        )

    return has_been_in(door.grow(16)) and not has_been_in(Rect2(door.get_center(), (0, 0)).grow(3))


def explore(solution: Solution, solver: Solver) -> None:
    """Search all around, from each situation on the way, for the area and the pickups."""
    if solver.winner is None:
        chain = sorted(solver.situations, key=lambda each: each.search.nearest)[:1]
    else:
        chain = [solver.last] if solver.last else solver.situations[:1]
    while chain and chain[-1].parent is not None:
        chain.append(chain[-1].parent)
    rounds = []
    for situation in reversed(chain):
        with closing(Run(solver.task, situation.past)) as run:
            rounds.append(Outlook(run, solver.knowledge, errands=[], explore=True))
    try:
        for grains in (1, 2):
            for each in rounds:
                each.search.grains = grains
                each.search.run(solver.task.mind_the_time)
    finally:
        add_area(solution, [*solver.situations, *rounds])
        solution.missed_pickups = {
            name: spot.box
            for name, spot in (rounds[0].pickups if rounds else {}).items()
            if all(
                name in each.pickups and not each.pickups[name].bit & each.search.ever_touched
                for each in rounds
            )
        }


def add_area(solution: Solution, situations: Sequence[Outlook]) -> None:
    """As a strip for each run of cells in a row."""
    solution.area = []
    for guide in dict.fromkeys(each.search.guide for each in situations):
        maps = [each.search.visited for each in situations if each.search.guide is guide]
        been = np.any(maps, axis=0).reshape(guide.solid.shape)
        been = guide.spread(been, guide.cell, guide.cell, guide.cell) & ~guide.solid
        ends = np.argwhere(np.diff(been, axis=1)).tolist()
        solution.area += [
            Rect2(
                *(guide.x + (first + 1) * guide.cell, guide.y + row * guide.cell),
                *((last - first) * guide.cell, guide.cell),
            )
            for (row, first), (_, last) in zip(ends[::2], ends[1::2], strict=True)
        ]


def _lines(trail: list[Vec2]) -> list[list[Vec2]]:
    lines = [trail[:1]]
    for before, point in pairwise(trail):
        if before.distance_to(point) > _LEAP:
            lines.append([])
        if point != before:
            lines[-1].append(point)
    return lines
