"""`Model`: plays ticks in a `Level`, with the player's own movement function and no tree."""

from __future__ import annotations

from typing import NamedTuple

from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.kit.players.currents import Current
from framework.kit.players.movement import PlayerAbilities, PlayerState, step_player
from framework.kit.players.player import PlatformerPlayer
from framework.kit.zones import hurt_box
from framework.physics.geometry import EPSILON
from framework.physics.mover import Mover
from framework.physics.platforms import shove_from
from framework.physics.shape import Shape, pieces_of
from framework.physics.sweeper import Sweeper
from framework.tools.solving.keys import INTERACT, controls_of
from framework.tools.solving.learning import Effect
from framework.tools.solving.level import Level
from framework.tools.solving.things import Kind, Pose, Thing
from framework.tools.solving.wiring import World

_new = tuple.__new__

BLOCK = 64.0  # pixels; things are looked up by squares of this size
SIGHT = 128.0  # pixels within which it matters where a moving thing is
_REACH = 24.0  # the most that a player moves in a tick, or is moved


class Body(NamedTuple):
    """A player at the end of a tick."""

    state: PlayerState
    touch: int = 0  # the bits of the areas that it is in
    current: Current | None = None


class Moment(NamedTuple):
    """The whole game at the end of a tick. One player moves, while the others stand."""

    bodies: tuple[Body, ...]
    turn: int
    world: World
    clock: int
    held: int


class Nearby(NamedTuple):
    solids: tuple[Thing, ...]  # that move
    areas: tuple[Thing, ...]
    timed: tuple[Thing, ...]  # within sight


class _Blocks(dict[tuple[float, float], Nearby]):
    def __init__(self, things: list[Thing], margin: float) -> None:
        self._things, self._margin = things, margin

    def __missing__(self, block: tuple[float, float]) -> Nearby:
        square = Rect2(block[0] * BLOCK, block[1] * BLOCK, BLOCK, BLOCK)
        close, wide = square.grow(self._margin), square.grow(SIGHT)
        near = [thing for thing in self._things if close.intersects(thing.range)]
        self[block] = nearby = Nearby(
            tuple(thing for thing in near if thing.kind is Kind.SOLID),
            tuple(thing for thing in near if thing.kind is not Kind.SOLID),
            tuple(each for each in self._things if each.is_timed and wide.intersects(each.range)),
        )
        return nearby


class Figure:
    """What does not change about a player."""

    def __init__(self, player: PlatformerPlayer, level: Level) -> None:
        real = player._mover_()
        self.mover = Mover(level.space, real.pieces, real.mask, **player._mover_settings_())
        self.figures, self.can = player.get_figures(), player.get_abilities()
        self.abilities = None if self.can == PlayerAbilities() else self.can
        width, height = real.right - real.left, real.bottom - real.top
        size, self.hurt_offset = hurt_box(
            Rect2(real.left, real.top, width, height), player.hurt_margin
        )
        self.hurt_box = Sweeper(level.space, pieces_of(Shape.rect(*size)))
        self.size = max(-real.left, real.right, -real.top, real.bottom)


class Model:
    """It gives up on a move that hurts, squeezes, or shoves a crate."""

    def __init__(
        self, level: Level, players: list[PlatformerPlayer], turn: int, held: dict[int, int]
    ) -> None:
        self.level, self.dt = level, level.dt
        self.figures = [Figure(player, level) for player in players]
        self.blocks = _Blocks(level.things, _REACH + max(each.size for each in self.figures))
        self.everyone = sum(goal.bit for goal in level.goals if goal.detail)
        self.anyone = sum(goal.bit for goal in level.goals if not goal.detail)
        world, bodies = level.wiring.start, []
        for player, figure in zip(players, self.figures, strict=True):
            state = player.get_motion()
            body = self._feel(figure, state, state, -1, world, level.clock)
            bodies.append(body or Body(state))
        self.start = Moment(
            tuple(bodies), turn, world, level.clock, held.get(players[turn].player, 0)
        )

    def is_won(self, moment: Moment) -> bool:
        shared = self.everyone
        for state, touch, _ in moment.bodies:
            if touch & self.anyone:
                line = self.level.finish_x
                return line is None or (state.floor is not None and state.x >= line)
            shared &= touch
        return bool(shared)

    def tick(self, moment: Moment, keys: int) -> Moment | None:
        bodies, turn, world, clock, held = moment
        moved = world.moved or world.move()
        if (body := self._step(turn, bodies[turn], keys, held, world, moved, clock)) is None:
            return None
        wiring, touch = world.wiring, body[1]
        pulled = touch & wiring.levers if keys & ~held & INTERACT else 0
        if len(bodies) == 1:
            bodies = (body,)
        else:
            after = []
            for index, other in enumerate(bodies):
                if index != turn and not self._rests(other):
                    if (stepped := self._step(index, other, 0, 0, world, moved, clock)) is None:
                        return None
                    other = stepped
                after.append(body if index == turn else other)
                touch |= after[-1].touch
            bodies = tuple(after)
        touch &= wiring.sensors
        world = moved.sensed.get((touch, pulled)) or moved.sense(touch, pulled)
        return _new(Moment, (bodies, turn, world, clock + 1, keys))

    def _rests(self, body: Body) -> bool:
        state = body.state
        if state.vx or state.vy or not state.floor:
            return False
        solids, areas, _ = self.blocks[state.x // BLOCK, state.y // BLOCK]
        return not solids and not any(area.poser for area in areas)

    def _step(
        self, index: int, body: Body, keys: int, held: int, world: World, moved: World, clock: int
    ) -> Body | None:
        figure, (old, touch, current) = self.figures[index], body
        mover, can, level = figure.mover, figure.can, self.level
        solids, areas, _ = self.blocks[old.x // BLOCK, old.y // BLOCK]
        state, late = old, []
        for thing in solids:
            assert thing.poser is not None
            here, there = thing.poser(world, clock), thing.poser(moved, clock + 1)
            thing.put(here, level.space)
            if thing.before is not None:
                was = thing.before(world, clock)
                shift = Vec2(here[0] - was[0], here[1] - was[1]) if here and was else Vec2.ZERO
                thing.collider.velocity = shift / self.dt if shift else shift
            if here != there:
                late.append((thing, there))
        for thing, there in late:
            if thing.is_early:
                state = self._shift(thing, there, state, mover)
        controls = controls_of(keys, held, can.dash, can.dodge and state.floor is not None)
        state = step_player(
            state,
            controls,
            figure.figures,
            mover,
            self.dt,
            current,
            figure.abilities,
            level.anchors,
        )
        if (wall := mover.last.wall) is not None and wall.collider in level.crates:
            return None
        if late:
            for thing, there in late:
                if not thing.is_early:
                    state = self._shift(thing, there, state, mover)
            if any(_meets(mover, thing, *state[:2]) for thing, _ in late if _is_hard(thing)):
                return None
        if not areas:
            return _new(Body, (state, 0, None))
        return self._feel(figure, state, old, touch, moved, clock + 1, areas)

    def _shift(self, thing: Thing, pose: Pose, state: PlayerState, mover: Mover) -> PlayerState:
        """Move a solid, which carries the player who stands on it and pushes one in its way."""
        collider, was, (x, y) = thing.collider, thing.pose, state[:2]
        if was and pose and len(pose) == 2:
            motion = Vec2(pose[0] - was[0], pose[1] - was[1])
            is_near = _is_within(mover, thing, x, y, abs(motion.x) + abs(motion.y) + 1)
            if is_near and (shove := shove_from(mover, x, y, collider, motion)):
                thing.put(None, self.level.space)
                x, y = Mover._float_along_(mover._sweep_, x, y, *shove.motion, 1.0)[:2]
                floor = shove.floor[3:5] if shove.floor else state.floor
                state = state._replace(x=x, y=y, floor=floor)
        thing.put(pose, self.level.space)
        return state

    def _feel(
        self,
        figure: Figure,
        state: PlayerState,
        old: PlayerState,
        touched: int,
        world: World,
        clock: int,
        areas: tuple[Thing, ...] | None = None,
    ) -> Body | None:
        x, y, mover = state[0], state[1], figure.mover
        touch, current = 0, None
        for thing in self.blocks[x // BLOCK, y // BLOCK].areas if areas is None else areas:
            if thing.poser is not None:
                thing.put(thing.poser(world, clock), self.level.space)
                if thing.pose is None:
                    continue
            if not _meets(mover, thing, x, y):
                continue
            touch |= thing.bit
            if thing.kind is Kind.HAZARD:
                if not (thing.detail and state.moves.name == "dodge"):
                    if _hurts(figure, thing, state, old):
                        return None
            elif thing.kind is Kind.CURRENT and thing.detail is not None:
                current = thing.detail if current is None else current.merged(thing.detail)
            elif thing.kind is Kind.SCRIPT and state is not old:
                state = _affected(state, thing.detail, is_entering=not touched & thing.bit)
        return _new(Body, (state, touch, current))


def _is_hard(thing: Thing) -> bool:
    return thing.pose is not None and not thing.collider.one_way


def _is_within(box: Sweeper, thing: Thing, x: float, y: float, gap: float) -> bool:
    other = thing.collider
    x, y = x - other.x, y - other.y
    return (
        other.left - gap < x + box.right
        and x + box.left < other.right + gap
        and other.top - gap < y + box.bottom
        and y + box.top < other.bottom + gap
    )


def _meets(box: Sweeper, thing: Thing, x: float, y: float) -> bool:
    if not _is_within(box, thing, x, y, -EPSILON):
        return False
    if thing.collider.is_box and box.pieces[0].is_box:
        return True
    return bool(box._overlapping_(x, y, box._blockers_(x, y, x, y, [thing.collider])))


def _hurts(figure: Figure, hazard: Thing, state: PlayerState, old: PlayerState) -> bool:
    box, (dx, dy) = figure.hurt_box, figure.hurt_offset
    x, y = state.x + dx, state.y + dy
    return _meets(box, hazard, x, y) or bool(
        box._sweep_(x, y, old.x - state.x, old.y - state.y, [hazard.collider])
    )


def _affected(state: PlayerState, effect: Effect, is_entering: bool) -> PlayerState:
    if effect.exit is not None:
        return state._replace(x=effect.exit.x, y=effect.exit.y) if is_entering else state
    (x_times, x_plus), (y_times, y_plus) = effect.on_entry if is_entering else effect.inside
    return state._replace(vx=state.vx * x_times + x_plus, vy=state.vy * y_times + y_plus)
