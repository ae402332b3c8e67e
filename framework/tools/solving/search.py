"""`Search`: best first through the model, by moves that hold some keys for a few ticks."""

from __future__ import annotations

import heapq
import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from itertools import count
from typing import Any

from framework.kit.players.movement import PlayerState
from framework.tools.solving.enclosure import open_space
from framework.tools.solving.guide import CUT_OFF, Guide
from framework.tools.solving.keys import DASH, JUMP
from framework.tools.solving.model import BLOCK, SIGHT, Model, Moment
from framework.tools.solving.moves import GRAINS, Chances, Grain, Move, moves_from
from framework.tools.solving.things import Thing

_SQUARE = 32.0  # pixels; visits are counted by these
_CROWDING = 3.0  # pixels of distance that each earlier visit to a square counts as
_HASTE = 0.25  # and each tick
_ALOFT = 12.0  # and being in the air, so that a route walks where it can
_UNMET = 400.0  # and each activator that a door still waits for, so that they are taken in turn
_STALE = 1500  # steps that find nothing new, after which a search for a shut-in goal ends
_BATCH = 100  # steps that are handed to a finer grain together
_LONGEST_WAIT = 30.0  # seconds
_OUTSIDE = 400.0  # pixels beside or above the level, beyond which a player is lost


class Step:
    """A move, and the moment that it leads to."""

    __slots__ = ("is_arc", "moment", "parent", "ticks")

    def __init__(
        self, moment: Moment, parent: Step | None = None, ticks: tuple[int, ...] = ()
    ) -> None:
        self.moment, self.parent, self.ticks = moment, parent, ticks  # the keys of each tick
        # A leap whose keys have not changed is followed to its end, even through known places:
        # it may be the one that goes a pixel further.
        self.is_arc = False

    @property
    def state(self) -> PlayerState:
        return self.moment.bodies[self.moment.turn].state

    def lineage(self) -> list[Step]:
        steps: list[Step] = [self]
        while (parent := steps[-1].parent) is not None:
            steps.append(parent)
        return steps[::-1]


class Search:
    """It ends at the goal; or at a `target`. In the spots of `footing`, a player has to stand."""

    def __init__(
        self, model: Model, guide: Guide, footing: int = 0, target: Thing | None = None
    ) -> None:
        self.model, self.guide, self._footing, self._target = model, guide, footing, target
        self.visited = guide.blank().ravel()
        self.stood = guide.blank().ravel()
        self.ever_on, self.ever_off, self.ever_touched = 0, 0, 0
        self.spots: dict[tuple[int, int], Step] = {}  # the first step to each, by bit and wiring
        self.furthest = first = Step(model.start)
        self.nearest = math.inf  # the distance from there
        self.grains = len(GRAINS)  # how many of them it may use
        self._near_enough = -math.inf  # a distance at which it may end, short of the goal
        self._seen: list[set[Hashable]] = [set() for _ in GRAINS]
        self._heaps: list[list[tuple[float, int, int, Step]]] = [[] for _ in GRAINS]
        self._unrefined: list[list[Step]] = [[] for _ in GRAINS]
        self._visits: list[Counter[Hashable]] = [Counter() for _ in GRAINS]
        self._serial = count()
        self._edge: Any = None  # the cells from which there may be more to reach
        self._limits = guide.bounds.grow_individual(_OUTSIDE, 4 * _OUTSIDE, _OUTSIDE, 0)
        self._best = 2 * CUT_OFF  # of the priorities, among steps that end on a floor
        self._found: Step | None = None
        # If so, it only finds what can be reached.
        self.is_hopeless: Callable[[], bool] = lambda: False
        self._stale = 0
        self._offer(first, 0)
        self._hand_over(first, 0)

    @property
    def is_dry(self) -> bool:
        return not (any(self._heaps) or any(self._unrefined))

    @property
    def has_given_up(self) -> bool:
        return self._stale > _STALE and self.is_hopeless()

    def run(self, mind_the_time: Callable[[], None], slack: float = math.inf) -> Step | None:
        """Go on until the end is found, or all that is left is `slack` worse than the best yet."""
        for done in count():
            if not done % 64:
                mind_the_time()
                if self.has_given_up:
                    break
            if self._found is not None or (grain := self._next_grain(slack)) is None:
                break
            priority, _, visits, step = heapq.heappop(self._heaps[grain])
            moment, (x, y) = step.moment, step.state[:2]
            is_aloft = not (step.state.floor or step.state.grace)
            square = x // _SQUARE, y // _SQUARE, is_aloft, moment.world.state.active, moment.turn
            now = self._visits[grain][square]
            if now > visits + 4:  # others have been there since
                priority += (now - visits) * _CROWDING
                heapq.heappush(self._heaps[grain], (priority, next(self._serial), now, step))
            elif now < GRAINS[grain].most_visits * (1 if is_aloft else 2):
                self._visits[grain][square] = now + 1
                self._stale += 1
                self._expand(step, grain)
        return self._found

    def stop_after(self, pixels: float) -> None:
        """Be content with getting so much nearer to the goal."""
        if self._target is None and (distance := self._distance(self.model.start)) < CUT_OFF:
            self._near_enough = distance - pixels

    def _next_grain(self, slack: float) -> int | None:
        chosen, least = None, self._best + slack
        for grain, heap in enumerate(self._heaps[: self.grains]):
            if self._best + GRAINS[grain].cost >= least:
                break
            waiting = self._unrefined[grain]
            if waiting and (len(waiting) > _BATCH or (chosen is None and not heap)):
                self._refine(grain)
            if heap and heap[0][0] + GRAINS[grain].cost < least:
                chosen, least = grain, heap[0][0] + GRAINS[grain].cost
        return chosen

    def _refine(self, grain: int) -> None:
        steps, self._unrefined[grain] = self._unrefined[grain], []
        if self._edge is None:
            self._edge = self._find_edge()
        for step in steps:
            if self._is_at_edge(step):
                self._queue(step, grain)

    def _is_at_edge(self, step: Step) -> bool:
        if self._edge is None:  # something new has been reached, so the coarsest grain goes first
            return True
        if step.moment.world.phase:  # in a race against a door, all of the way counts
            return bool(self._edge)
        return bool(self._edge and self._edge[self.guide.index(*step.state[:2])])

    def _find_edge(self) -> bytes:
        """Near what has not been reached; or nothing, if nothing of use is left in the open."""
        guide, level, shape = self.guide, self.model.level, self.guide.solid.shape
        is_open, wanted = open_space(self.model, guide, ~self.ever_on), guide.blank()
        for thing in level.things:
            if thing.bit & (~self.ever_touched | self.model.anyone | self.model.everyone):
                wanted[guide.cells_of(thing.range)] = True
        if not (wanted & is_open).any():
            return b""
        trodden = guide.spread(self.stood.reshape(shape), 3 * guide.cell, guide.cell, guide.cell)
        left = (wanted | guide.ledges & ~trodden) & is_open
        reach = max(_reach_of(figure) for figure in self.model.figures)
        edge: bytes = guide.spread(left, reach, reach, reach).tobytes()
        return edge

    def _expand(self, step: Step, grain: int) -> None:
        moment, fineness = step.moment, GRAINS[grain]
        state, touch, _ = moment.bodies[moment.turn]
        figure, ticks = self.model.figures[moment.turn], self._ticks(fineness)
        for move in moves_from(self._chances(moment), figure.can, fineness.is_basic):
            child = self._play(step, move, ticks)
            leaps = bool(
                move.presses & (JUMP | DASH) and (state.floor or state.grace or step.is_arc)
            )
            is_arc = leaps or (step.is_arc and move.keys == moment.held and not move.presses)
            while child is not None and self._found is None:
                child.is_arc = is_arc and child.state.floor is None
                if self._offer(child, grain) or not child.is_arc or child.state.moves.rope:
                    break
                if child.moment.clock - moment.clock > 2 / self.model.dt:
                    break
                child = self._play(child, Move(move.keys), ticks)
        if state.floor is None or (state.vx and not figure.can.auto_run):
            return
        if moment.world.phase or self.model.blocks[state.x // BLOCK, state.y // BLOCK].timed:
            self._wait(step, grain)
        if len(moment.bodies) > 1 and self._is_post(state, touch):
            self._hand_over(step, grain)

    def _hand_over(self, step: Step, grain: int) -> None:
        for turn in range(len(step.moment.bodies)):
            if turn != step.moment.turn:
                self._offer(Step(step.moment._replace(turn=turn, held=0), step), grain)

    def _is_post(self, state: PlayerState, touch: int) -> bool:
        """Whether a player may stay here while another moves: at an activator, or what it works."""
        if touch & (self.model.level.wiring.sensors | self.model.everyone):
            return True
        solids, areas, _ = self.model.blocks[state.x // BLOCK, state.y // BLOCK]
        driven = (thing.box for thing in (*solids, *areas) if thing.gate)
        return any(box.grow_individual(8, 10, 8, 0).has_point(state[:2]) for box in driven)

    def _ticks(self, grain: Grain) -> int:
        return max(round(grain.seconds / self.model.dt), 1)

    def _chances(self, moment: Moment) -> Chances:
        state, touch, _ = moment.bodies[moment.turn]
        figure, model = self.model.figures[moment.turn], self.model
        (x, y), moves, can, figures = state[:2], state.moves, figure.can, figure.figures
        stands = state.floor is not None and state.vy >= 0
        can_leap = stands or state.grace > 1.5 * model.dt
        if can.wall_jump and not can_leap:
            reach = figures.wall_jump_reach
            can_leap = bool(moves.wall or figure.mover._blockers_(x - reach, y, x + reach, y))
        return Chances(
            stands,
            can_leap,
            bool(moment.held & JUMP) and not stands and state.vy < figures.apex_speed * 4,
            can.sprint and bool(moment.held & DASH),
            can.dash and (stands or not moves.dash_spent) and moves.name != "dash",
            moves.rope is not None,
            can.grapple
            and any(
                v < y and math.hypot(u - x, v - y) < figures.grapple_range + 8
                for u, v in model.level.anchors
            ),
            bool(touch & moment.world.wiring.levers),
        )

    def _play(self, step: Step, move: Move, ticks: int) -> Step | None:
        """It ends early where there is a choice to make: on landing, at a ledge, in an area."""
        moment: Any = step.moment
        tick, turn, last_chance = self.model.tick, moment.turn, 2.5 * self.model.dt
        keys, presses = move
        played = [keys & ~presses] if moment.held & presses else []
        played += [keys] * ticks
        was = moment.bodies[turn]
        for done, now in enumerate(played):
            if (moment := tick(moment, now)) is None:
                return None
            body = moment.bodies[turn]
            state = body.state
            if now == keys and (
                body.touch & ~was.touch
                or (state.floor is None and 0.6 * last_chance < state.grace < last_chance)
                or (state.floor is not None and was.state.floor is None)
                or (state.moves.wall and not was.state.moves.wall)
            ):
                del played[done + 1 :]
                break
            was = body
        return Step(moment, step, tuple(played)) if self._limits.has_point(state[:2]) else None

    def _wait(self, step: Step, grain: int) -> None:
        """Stand until something in sight, or on a timer, has changed."""
        moment: Any = step.moment
        before, ticks = self._key(moment, GRAINS[grain]), self._ticks(GRAINS[grain])
        for waited in range(1, round(_LONGEST_WAIT / self.model.dt)):
            was, moment = moment, self.model.tick(moment, 0)
            if moment is None:
                return
            if self.model.is_won(moment) or (
                not waited % ticks and self._key(moment, GRAINS[grain]) != before
            ):
                self._offer(Step(moment, step, (0,) * waited), grain)
                return
            if moment.world is was.world and not self._sees_timetable(moment):
                return

    def _sees_timetable(self, moment: Moment) -> bool:
        x, y = moment.bodies[moment.turn].state[:2]
        return not all(thing.gate for thing in self.model.blocks[x // BLOCK, y // BLOCK].timed)

    def _key(self, moment: Moment, grain: Grain) -> Hashable:
        """Moments with the same key count as one."""
        bodies, turn, world, clock, held = moment
        (x, y, vx, vy, floor, grace, _, holding, *_, moves), touch, _ = bodies[turn]
        pixels, speed = grain[:2]
        if floor is None and grace > 0:  # just off a ledge, where every pixel counts
            pixels, speed = pixels / 8, speed / 4
        elif floor is not None:
            pixels /= 2
        key: tuple[object, ...] = (
            *(x // pixels, y // pixels, round(vx / speed), vy // speed, floor is None),
            *(holding > 0, moves.name, moves.dash_spent, touch, world.state.active, world.phase),
            held & DASH and floor is not None,
        )
        if moves.rope is not None:
            key += (vx // 40, vy // 40)
        if floor is not None or not grain.is_basic:
            key += tuple(self._sightings(x, y, world, clock, grain.pixels))
        if len(bodies) > 1:
            others = (body.state for body in bodies if body is not bodies[turn])
            key += (turn, *((each.x // _SQUARE, each.y // _SQUARE) for each in others))
        return key

    def _sightings(self, x: float, y: float, world: Any, clock: int, size: float) -> Iterator[Any]:
        for thing in self.model.blocks[x // BLOCK, y // BLOCK].timed:
            assert thing.poser is not None
            assert thing.before is not None
            here, was = thing.poser(world, clock), thing.before(world, clock)
            far = SIGHT + thing.box.width / 2
            if here and abs(here[0] - x) < far and abs(here[1] - y) < SIGHT:
                yield here[0] // size, here[1] // size, was and (here > was) - (here < was)
            else:
                yield None

    def _offer(self, step: Step, grain: int) -> bool:
        """Keep a step if it is new at any grain up to this one. Says whether it was."""
        moment = step.moment
        state, touch, _ = moment.bodies[moment.turn]
        spots = touch if state.floor else touch & ~self._footing
        if (self._target and spots & self._target.bit) or (touch and self.model.is_won(moment)):
            self._found = step
            return True
        for level in range(grain + 1):
            if (key := self._key(moment, GRAINS[level])) not in self._seen[level]:
                self._seen[level].add(key)
                break
        else:
            return False
        self._note(step, spots)
        if not level or self._is_at_edge(step):
            self._queue(step, level)
        if state.floor or state.grace or step.is_arc or state.moves.wall:
            for finer in range(level + 1, len(GRAINS)):
                self._unrefined[finer].append(step)
        return True

    def _note(self, step: Step, spots: int) -> None:
        state, active = step.state, step.moment.world.state.active
        at = self.guide.index(state.x, state.y)
        self.visited[at] = True
        if active & ~self.ever_on or ~active & ~self.ever_off or spots & ~self.ever_touched:
            self._edge, self._stale = None, 0
            self.ever_on, self.ever_off = self.ever_on | active, self.ever_off | ~active
            self.ever_touched |= spots
        while spots:
            bit = spots & -spots
            spots ^= bit
            self.spots.setdefault((bit, active & ~step.moment.world.wiring.holdable), step)
        if state.floor is not None:
            if not self.stood[max(at - 1, 0) : at + 2].any():
                self._edge, self._stale = None, 0
            self.stood[at] = True
            if (distance := self._distance(step.moment)) < self.nearest:
                self.furthest, self.nearest = step, distance
                if distance < self._near_enough:
                    self._found = step

    def _distance(self, moment: Moment) -> float:
        if self._target is not None:
            return self._target.box.get_center().distance_to(moment.bodies[moment.turn].state[:2])
        if self.model.everyone and not self.model.anyone:
            return sum(self.guide.distance(*body.state[:2]) for body in moment.bodies)
        return self.guide.distance(*moment.bodies[moment.turn].state[:2])

    def _queue(self, step: Step, grain: int) -> None:
        priority = self._distance(step.moment) + _HASTE * step.moment.clock
        priority += _ALOFT * (step.state.floor is None)
        if self._target is None:
            priority += _UNMET * step.moment.world.unmet
        heapq.heappush(self._heaps[grain], (priority, next(self._serial), 0, step))
        if priority < self._best and step.state.floor is not None:
            self._best = priority


def _reach_of(figure: Any) -> float:
    """About the longest leap, with its run-up."""
    figures, can = figure.figures, figure.can
    speed = figures.sprint_speed if can.sprint else figures.run_speed
    dash = figures.dash_speed * (figures.dash_time + 0.15) * can.dash
    return float(32 + speed * 0.8 + dash + figures.grapple_range * can.grapple)
