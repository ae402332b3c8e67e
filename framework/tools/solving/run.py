"""`Run`: the real game, with all the input that it has had. To go back is to replay that."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from framework.core.errors import RaytreeError, counted
from framework.core.node import Node
from framework.core.vector import Vec2
from framework.input.events import Notice
from framework.input.player_spawner import PlayerSpawner
from framework.input.recording import Recording
from framework.kit.players.player import PlatformerPlayer
from framework.kit.zones import Goal
from framework.run.game import Game
from framework.scene.packed import PackedScene
from framework.tools.solving.keys import ACTIONS

_SEATS = ("keyboard", "keyboard_right")  # and then pads
_LATE = 3  # ticks; a winning run ends no later than this after it has reached the goal
_ARRIVAL = 5.0  # seconds that a script may take to add the players


class OutOfTime(Exception):
    """Unwinds the search, from wherever it is."""


@dataclass(frozen=True)
class Task:
    """What there is to solve."""

    scene: PackedScene
    players: int
    seed: int
    deadline: float  # by `time.monotonic`
    finish_x: float | None = None  # a line to pass, in place of a goal
    prepare: Callable[[Game], object] | None = None
    on_progress: Callable[[], object] | None = None

    def open(self, replay: Recording) -> Game:
        """A new game. Since it has a replay, it neither reads nor writes the user's saves."""
        game = Game(self.scene, self.seed, replay=replay)
        try:
            if self.prepare is not None:
                self.prepare(game)
        except BaseException:
            game.close(run_exit_hooks=False)
            raise
        return game

    def mind_the_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise OutOfTime
        if self.on_progress is not None:
            self.on_progress()


def nodes_of(game: Game, kind: Any = Node) -> list[Any]:
    return [node for node in game.tree.root._branch_() if isinstance(node, kind)]


class Run:
    """A game that the solver plays. `players` are those that it controls."""

    def __init__(self, task: Task, past: Recording | None = None) -> None:
        self.task = task
        self._events = [] if past is None else list(past.events)
        self.game = task.open(Recording(task.seed, events=list(self._events)))
        self.tree = self.game.tree
        self.dt = (self.tree.time_scale or 1.0) / self.tree.tick_rate
        self.clock = 0  # the ticks in which the world has moved
        self.reached: str | None = None  # the path of that goal
        self.setbacks = 0  # how often a player has been sent back
        self.held: dict[int, int] = {}
        self.trails: list[list[Vec2]] = [[] for _ in range(task.players)]  # a point for each tick
        self._watched: set[Node] = set()
        self._players: list[PlatformerPlayer] = []
        try:
            if past is None:
                self._let_players_in()
            else:
                self._catch_up(past)
        except BaseException:
            self.game.close(run_exit_hooks=False)
            raise

    @property
    def players(self) -> list[PlatformerPlayer]:
        """Fewer than asked for while a script has removed one."""
        if len(self._players) < self.task.players or any(p._tree_ is None for p in self._players):
            found: dict[int, PlatformerPlayer] = {}
            for each in self.tree.get_nodes_in_group("player"):
                if isinstance(each, PlatformerPlayer):
                    found.setdefault(each.player, each)
            self._players = [found[number] for number in sorted(found)][: self.task.players]
            self.watch(*self._players)
        return self._players

    @property
    def is_over(self) -> bool:
        return self.reached is not None or self.tree.exit_code is not None

    def recording(self) -> Recording:
        events = [event for event in self._events if event[0] < self.tree.tick]
        return Recording(self.task.seed, self.tree.tick, events=events)

    def watch(self, *nodes: Node) -> None:
        for node in set(nodes) - self._watched:
            self._watched.add(node)
            if isinstance(node, Goal) and self.task.finish_x is None:
                path = str(node.get_path())
                node.reached.connect(lambda path=path: setattr(self, "reached", path))
            elif isinstance(node, PlatformerPlayer):
                node.respawned.connect(self._count_setback)

    def step(self, player: PlatformerPlayer | None = None, keys: int = 0) -> None:
        """Play a tick in which one player holds these keys, and the others none."""
        wanted = {player.player: keys} if player else {}
        for _, action, strength, number in changes(self.tree.tick, self.held, wanted):
            self._feed(action, strength, number)
        self.held = wanted
        self._tick()

    def close(self) -> None:
        self.game.close()

    def _count_setback(self) -> None:
        self.setbacks += 1

    def _feed(self, action: str, value: float | str, player: int) -> None:
        self._events.append((self.tree.tick, action, value, player))
        self.game._hub.feed(action, value, player)

    def _tick(self) -> None:
        self.game.step()
        self.clock += bool(self.tree.dt) and not self.tree.paused
        for trail, player in zip(self.trails, self.players, strict=False):
            trail.append(player.global_position)
        if (line := self.task.finish_x) is not None and is_past(self.players, line):
            self.reached = ""
        if not self.tree.tick % 64:
            self.task.mind_the_time()

    def _catch_up(self, past: Recording) -> None:
        self.watch(*nodes_of(self.game, Goal))
        for _, action, value, number in past.events:
            if action in ACTIONS:
                bit = 1 << ACTIONS.index(action)
                self.held[number] = self.held.get(number, 0) & ~bit | (bit if value else 0)
        for left in range(past.length, 0, -1):
            if left <= _LATE:  # a script may have added one
                self.watch(*nodes_of(self.game, Goal))
            if self.is_over:
                break
            self._tick()

    def _let_players_in(self) -> None:
        wanted, name = self.task.players, self.task.scene.reference
        self.watch(*nodes_of(self.game, Goal))
        if nodes_of(self.game, PlayerSpawner):
            for number in range(wanted):
                self._feed(Notice.JOIN, _SEATS[number] if number < len(_SEATS) else "pad", number)
        self.step()  # in which plates feel what is on them
        while len(self.players) < wanted and self.tree.tick < _ARRIVAL * self.tree.tick_rate:
            if self.is_over:
                return
            self.step()
        if not self.players:
            raise RaytreeError(f"{name} has no PlatformerPlayer, so there is nobody to play it")
        if (count := len(self.players)) < wanted <= len(nodes_of(self.game, PlatformerPlayer)):
            raise RaytreeError(
                f'{name} has players with the same number; give them "player": 0, 1 and so on'
            )
        if count < wanted:
            raise RaytreeError(
                f"{name} has room for {counted(count, 'player')}, not {wanted}; it needs a "
                'PlatformerPlayer for each, with "player": 0, 1 and so on, or a PlayerSpawner'
            )


def changes(
    tick: int, held: dict[int, int], wanted: dict[int, int]
) -> Iterator[tuple[int, str, float, int]]:
    """The events that turn the keys which players hold into those wanted."""
    for number in sorted({*held, *wanted}):
        now = wanted.get(number, 0)
        if changed := now ^ held.get(number, 0):
            for place, action in enumerate(ACTIONS):
                if changed >> place & 1:
                    yield tick, action, float(now >> place & 1), number


def is_past(players: list[Any], line: float) -> bool:
    """Whether someone stands, alive, at or beyond the line."""
    return any(p.global_position.x >= line and p.is_on_floor() and not p.is_dead for p in players)
