"""What the model cannot play, and the real game has to: pushing, breaking, fighting and trying."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any, NamedTuple

from framework.core.rect import Rect2
from framework.core.vector import Vec2
from framework.kit.enemies.enemy import Enemy
from framework.kit.enemies.spawn_trigger import SpawnTrigger
from framework.kit.items.breakable import Breakable
from framework.kit.items.pickup import GivesEquipment, Pickup
from framework.kit.wiring.activators import PressurePlate
from framework.kit.wiring.listener import Listener
from framework.kit.zones import Goal, Hazard
from framework.physics.area import Area2D
from framework.physics.rigid_body import RigidBody2D
from framework.tools.solving.keys import INTERACT, toward
from framework.tools.solving.learning import LOOKS, Effect, is_connected, is_scripted, is_strange
from framework.tools.solving.level import Level
from framework.tools.solving.pilot import Pilot, is_standing_foe
from framework.tools.solving.run import Run, nodes_of
from framework.tools.solving.wiring import is_sensor

_NUDGES = (24.0, 72.0)  # pixels; a crate may be a step anywhere along its way
_BESIDE = 10.0  # pixels from what is to be pushed or struck


class Errand(NamedTuple):
    """Go to a place, and do something there."""

    path: str  # of the node that it is about
    place: Rect2
    do: Callable[[Pilot, Any], None]
    needs_footing: bool = True
    is_long_shot: bool = False
    is_repeatable: bool = False
    obstacle: Rect2 | None = None  # it is of use only if this is in the way
    is_plain: bool = False  # whether it is known to move no wall, and no door but by a plate


def errands_in(run: Run, level: Level, effects: dict[str, Effect]) -> Iterator[Errand]:
    wiring, armed = level.wiring, any(player.can_attack for player in run.players)
    mysteries = [n for n in wiring.nodes if not (is_sensor(n) or isinstance(n, Listener))]
    has_scripts = any(map(is_scripted, nodes_of(run.game)))
    for node in nodes_of(run.game):
        if isinstance(node, SpawnTrigger) and not node.is_triggered:
            if node in mysteries or is_connected(node):
                zone = node.global_transform.xform_rect(Rect2(-node.size / 2, node.size))
                centre = zone.get_center()
                yield Errand(_path(node), Rect2(centre.x, zone.y, 1, zone.height), _linger)
        if getattr(node, "shape", None) is None or not hasattr(node, "_member_"):
            continue
        if isinstance(node, RigidBody2D):
            yield from _pushes(node) if _path(node) in level.crates.values() else ()
        elif isinstance(node, Breakable | Enemy):
            if armed and is_standing_foe(node):
                box, matters = _box(node), is_connected(node) or is_scripted(node)
                place = box.grow_individual(_BESIDE, 2, _BESIDE, 0)
                if isinstance(node, Breakable):
                    obstacle = None if matters or mysteries else box
                    yield Errand(_path(node), place, _beat, obstacle=obstacle, is_plain=not matters)
                elif matters or mysteries:
                    yield Errand(_path(node), place.grow(_BESIDE), _beat, is_repeatable=True)
                if has_scripts and not (matters or mysteries):  # one of them may count the foes
                    yield Errand(_path(node), place.grow(_BESIDE), _beat, is_long_shot=True)
        elif node in mysteries or (_path(node) not in effects and _is_curious(node)):
            is_gift = isinstance(node, Pickup) and not is_connected(node)
            yield Errand(_path(node), _box(node), _linger, False, is_gift, is_plain=_is_gear(node))
            if not isinstance(node, Pickup) or node.price:
                yield Errand(_path(node) + ":interact", _box(node), _use)


def _is_curious(node: Any) -> bool:
    if isinstance(node, Pickup):
        gifts = (isinstance(each, GivesEquipment) or is_scripted(each) for each in node._branch_())
        return not node.is_collected and (is_connected(node) or any(gifts))
    if isinstance(node, Goal | Hazard) or not isinstance(node, Area2D):
        return False
    return is_strange(node) or is_connected(node) or (is_sensor(node) and is_scripted(node))


def _is_gear(node: Any) -> bool:
    """Whether it is a pickup that changes nothing but its taker."""
    is_own = any(map(is_scripted, node._branch_())) or is_connected(node)
    return isinstance(node, Pickup) and not is_own


def _pushes(crate: RigidBody2D) -> Iterator[Errand]:
    box = _box(crate)
    for way, x in ((1, box.x - _BESIDE), (-1, box.end.x + _BESIDE - 1)):
        place = Rect2(x, box.end.y - min(box.height / 2, 6), 1, 2)
        for most in (float("inf"), *_NUDGES):
            push = partial(_push, way, most)
            yield Errand(
                _path(crate),
                place,
                push,
                is_long_shot=most in _NUDGES,
                is_repeatable=True,
                is_plain=True,
            )


def _push(way: int, most: float, pilot: Pilot, crate: RigidBody2D) -> None:
    """Until it is on a plate, has gone over an edge, is stuck, or has gone far enough."""
    start, places = crate.global_position, []
    plates = [p for p in nodes_of(pilot.run.game, PressurePlate) if not p.overlaps_body(crate)]
    patience = pilot.run.tree.tick_rate // 2

    def is_done() -> bool:
        if crate._tree_ is None:
            return True
        places.append(here := crate.global_position)
        is_stuck = len(places) > patience and abs(places[-patience].x - here.x) < 0.5
        is_placed = any(
            plate.overlaps_body(crate) and (plate.global_position.x - here.x) * way < 4
            for plate in plates
        )
        has_fallen = crate.vy > 70 or crate.global_position.y - pilot.player.global_position.y > 12
        return is_stuck or is_placed or has_fallen or abs(here.x - start.x) >= most

    pilot.hold_until(toward(way), is_done, 60.0)
    pilot.hold(0, 4)
    pilot.hold_until(0, lambda: crate._tree_ is None or crate.linear_velocity.length() < 0.5, 4.0)
    pilot.hold(0, 8)


def _beat(pilot: Pilot, foe: Any) -> None:
    pilot.fight(foe, sight=160.0)
    pilot.hold(0, 4)


def _linger(pilot: Pilot, node: Any) -> None:
    pilot.hold(pilot.run.held.get(pilot.player.player, 0))


def _use(pilot: Pilot, node: Any) -> None:
    pilot.hold(0)
    pilot.hold(INTERACT)
    pilot.hold(0, 2)


def signature(run: Run, level: Level) -> Hashable:
    """Two states of the game with the same one offer the same chances."""
    facts: list[object] = [level.wiring.start.state.active & ~level.wiring.holdable, level.anchors]
    facts += [
        (p.get_abilities(), p.can_attack, *vars(p.get_figures()).values()) for p in run.players
    ]
    for node in nodes_of(run.game):
        if isinstance(node, RigidBody2D):
            facts.append((node.global_position / Vec2(6, 8)).round())
        elif isinstance(node, PressurePlate):
            facts.append(any(isinstance(b, RigidBody2D) for b in node.get_overlapping_bodies()))
        elif isinstance(node, Breakable | Enemy):
            facts += [_path(node)] if is_standing_foe(node) else []
        elif isinstance(node, SpawnTrigger):
            facts.append(node.is_triggered)
        elif isinstance(node, Area2D) and _is_curious(node) and not _is_gear(node):
            facts.append((_path(node), getattr(node, "active", None), node.disabled))
        if is_scripted(node) and not isinstance(node, LOOKS):
            facts += [
                (name, value)
                for name, value in vars(node).items()
                if isinstance(value, int | str) and not name.endswith("_")
            ]
    facts += [(each.x, each.y, each.grid and each.grid.edits) for each in level.terrain]
    return (*facts, len(level.things))


def _path(node: Any) -> str:
    return str(node.get_path())


def _box(node: Any) -> Rect2:
    box: Rect2 = node.global_transform.xform_rect(node.shape.get_rect())
    return box
