"""What the solver finds out about scripts by watching spare copies of the game."""

from __future__ import annotations

from contextlib import closing
from typing import Any, NamedTuple

from framework.core.node import Node, ProcessMode
from framework.core.properties import is_built_in
from framework.core.signal import signals_of
from framework.core.vector import Vec2
from framework.graphics.animation.animated_sprite import AnimatedSprite2D
from framework.graphics.effects.particles import CPUParticles2D
from framework.graphics.sprite import Sprite2D
from framework.kit.combat.vitals import Vitals
from framework.kit.enemies.enemy import Enemy
from framework.kit.items.loose import LooseBody
from framework.kit.wiring.listener import Listener
from framework.kit.wiring.mechanisms import Door, MovingPlatform
from framework.kit.zones import Goal, Hazard
from framework.physics.area import Area2D
from framework.physics.collision_object import CollisionObject2D
from framework.physics.mover import UNMOVED
from framework.physics.rigid_body import RigidBody2D
from framework.tools.solving.drives import travel_of
from framework.tools.solving.run import Run, Task, nodes_of
from framework.tools.solving.wiring import SENSORS
from framework.ui.control import Control

Place = tuple[float, float] | None  # None while it is switched off or gone
Rule = tuple[float, float]  # a speed becomes so many times itself, plus so much

_GLANCE, _STUDY = 4.0, 20.0  # seconds of watching: whether anything moves, and how far
_LONGEST_ROUND = 36_000  # ticks
_TRIALS = (Vec2(30.0, 90.0), Vec2(-20.0, 45.0))
_SAME: Rule = (1.0, 0.0)
LOOKS = (Sprite2D, AnimatedSprite2D, CPUParticles2D, Control)


def is_scripted(node: Node) -> bool:
    return not is_built_in(type(node))


def is_connected(node: Node) -> bool:
    """Whether a signal of it or its vitals goes to what may change more than the picture."""
    for source in {node, Vitals.of(node) or node}:
        for name in signals_of(type(source)):
            for connection in getattr(source, name)._connections.values():
                target = connection.target
                if target is None or target is source or isinstance(target, LOOKS):
                    continue
                if not _is_mere_part(target, node):
                    return True
    return False


def _is_mere_part(target: Any, whole: Node) -> bool:
    """Such as a barrel's own sound, or a checkpoint's flag."""
    if not isinstance(target, Node) or is_scripted(target) or isinstance(target, Listener):
        return False
    is_inside = whole.is_ancestor_of(target) and not isinstance(target, CollisionObject2D)
    return is_inside or target is whole


def is_actor(node: Node) -> bool:
    """Whether it is, or belongs to, something that goes its own way."""
    return any(
        isinstance(each, Enemy | LooseBody) or each.is_in_group("player")
        for each in node._lineage_()
    )


def driver_of(node: Node) -> Any:
    """The door, platform or waterfall that moves this node as activators say, if any."""
    for each in node._lineage_():
        if isinstance(each, Listener) and isinstance(each, CollisionObject2D):
            if each._sources_ or isinstance(each, Door) or _is_commanded(each):
                return each
    return None


def _is_commanded(node: Any) -> bool:
    return isinstance(node, MovingPlatform) and bool(node._incoming_ or not node.active)


class Effect(NamedTuple):
    """What a scripted area does to a player."""

    on_entry: tuple[Rule, Rule] = (_SAME, _SAME)
    inside: tuple[Rule, Rule] = (_SAME, _SAME)
    exit: Vec2 | None = None  # where it sends them
    is_deadly: bool = False


class Timetable:
    """Where the things that move by themselves are at each tick of a game that nobody plays."""

    def __init__(self, task: Task) -> None:
        self._run = run = Run(task)
        self._first = run.clock
        for node in nodes_of(run.game):
            if isinstance(node, Enemy) or node.is_in_group("player"):
                node.process_mode = ProcessMode.DISABLED
        bodies = nodes_of(run.game, CollisionObject2D)
        bodies = [n for n in bodies if not (is_actor(n) or driver_of(n) or _is_loose(n))]
        self._nodes = {str(node.get_path()): node for node in bodies}
        self.tracks: dict[str, list[Place]] = {path: [] for path in self._nodes}
        self._note()
        self._play_to(round(_GLANCE / run.dt))
        self._nodes = {
            path: node
            for path, node in self._nodes.items()
            if len(set(self.tracks[path])) > 1 or _shuttle_above(node)
        }
        self.tracks = {path: self.tracks[path] for path in self._nodes}
        self._loops: dict[str, int] = {}  # the tick from which a track repeats
        self._is_plain = all(map(_is_plain_shuttle, self._nodes.values()))
        if not self._is_plain:
            self._play_to(round(_STUDY / run.dt))
        self.ranges = {path: self._range(path) for path in self._nodes}
        if self._is_plain:
            self._close_loops()

    def place(self, path: str, clock: int) -> Place:
        track, at = self.tracks[path], max(clock - self._first, 0)
        if at >= len(track):
            if self._is_plain:
                start = self._loops[path]
                return track[start + (at - start) % (len(track) - start)]
            self._play_to(at)
        return track[at]

    def _close_loops(self) -> None:
        """Moving each platform by itself for one round is far cheaper than playing the game."""
        riders: dict[Any, list[str]] = {}
        for path, node in self._nodes.items():
            riders.setdefault(_shuttle_above(node), []).append(path)
            self._loops[path] = len(self.tracks[path])
        for shuttle, paths in riders.items():
            seen: dict[object, int] = {}
            for at in range(len(self.tracks[paths[0]]), _LONGEST_ROUND):
                shuttle._physics_update_(self._run.dt)
                if (state := (shuttle.progress, shuttle._heading_, shuttle._resting_for_)) in seen:
                    self._loops |= dict.fromkeys(paths, seen[state])
                    break
                seen[state] = at
                for path in paths:
                    self.tracks[path].append((*self._nodes[path].global_position,))

    def close(self) -> None:
        self._run.close()

    def _range(self, path: str) -> list[Vec2]:
        places = [Vec2(*place) for place in set(self.tracks[path]) if place]
        if (shuttle := _shuttle_above(node := self._nodes[path])) is not None:
            travel = travel_of(shuttle)
            start = node.global_position - travel * shuttle.progress
            places += start, start + travel
        return places

    def _play_to(self, at: int) -> None:
        for _ in range(at + 1 - min(map(len, self.tracks.values()), default=at + 1)):
            self._run.step()
            self._note()

    def _note(self) -> None:
        for path, node in self._nodes.items():
            member = node._member_
            if member is not None and node._solid_:
                member.follow()
            there = member is not None and node._form_() is not None
            place = there and ((member.x, member.y) if node._solid_ else node.global_position)
            self.tracks[path].append((place[0], place[1]) if place else None)


def _is_loose(node: Node) -> bool:
    return any(isinstance(each, RigidBody2D) for each in node._lineage_())


def _is_plain_shuttle(node: Node) -> bool:
    shuttle = _shuttle_above(node)
    return shuttle is not None and not any(map(is_scripted, shuttle._branch_()))


def _shuttle_above(node: Node) -> Any:
    return next((each for each in node._lineage_() if isinstance(each, MovingPlatform)), None)


def is_strange(node: Node) -> bool:
    """Whether it is an area that may do something to a player which only its script knows."""
    if not isinstance(node, Area2D) or isinstance(node, (Goal, Hazard, Listener, *SENSORS)):
        return False
    watched = node.body_entered.has_connections() or is_scripted(node)
    return (watched or any(map(is_scripted, node._lineage_()))) and not is_actor(node)


def learn_effects(task: Task, paths: list[str]) -> dict[str, Effect]:
    """Drop a player into each of these areas, and see what becomes of them."""
    if not paths:
        return {}
    with closing(Run(task)) as run:
        return {path: effect for path in paths if (effect := _try_out(run, path)) != Effect()}


def _try_out(run: Run, path: str) -> Effect:
    seen: list[list[tuple[Vec2, Vec2]]] = [[], []]  # speeds before and after; entering, and inside
    for velocity in _TRIALS:
        area: Any = run.tree.root.get_node_or_null(path)
        if area is None or area.shape is None or not run.players or run.is_over:
            break
        player = run.players[0]
        player.respawn()
        run.step()
        player.put_at(area.to_global(area.shape.get_rect().get_center()))
        player.velocity, setbacks = velocity, run.setbacks
        for speeds in seen:
            run.step()
            if player._tree_ is None or player.is_dead or run.setbacks > setbacks:
                by_hazard = any(player in each._inside_ for each in nodes_of(run.game, Hazard))
                return Effect(is_deadly=not by_hazard)
            slide = player._slide_
            if player.global_position.distance_to(slide[:2]) > 16 or slide is UNMOVED:
                return Effect(exit=player.global_position)
            speeds.append((Vec2(slide.vx, slide.vy), player.velocity))
    on_entry, inside = ((_rule(speeds, 0), _rule(speeds, 1)) for speeds in seen)
    return Effect(on_entry, inside)


def _rule(speeds: list[tuple[Vec2, Vec2]], axis: int) -> Rule:
    changes = [(old[axis], new[axis]) for old, new in speeds if old[axis] != new[axis]]
    if not changes:
        return _SAME
    (old, new), (other_old, other_new) = changes[0], changes[-1]
    factor = (new - other_new) / (old - other_old) if abs(old - other_old) > 1e-6 else 0.0
    return factor, new - factor * old
