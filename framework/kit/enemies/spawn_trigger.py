"""`SpawnTrigger`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from framework.core.bounds import Count, NotNegative
from framework.core.node import Node
from framework.core.node2d import Marker2D, Node2D
from framework.core.properties import watched
from framework.core.rect import Rect2
from framework.core.signal import Signal
from framework.core.vector import Vec2
from framework.kit.enemies.crowd import Crowd
from framework.kit.enemies.enemy import Enemy
from framework.scene.spawner import Spawner


class SpawnTrigger(Spawner):
    """A `Spawner` that a living player sets off by entering its zone.

    It spawns at its `Marker2D` children in turn, or else where it stands. As an activator it is
    `active` while all that it has spawned are gone, so that a fight can open a door.
    """

    triggered = Signal(Node)  # with the player
    cleared = Signal()  # the last of its instances has died or gone
    changed = Signal(bool)  # with `active`

    emitting = False

    size: Vec2 = watched(Vec2(32, 96))  # of the zone, which is centred on it
    once: bool = True  # or else each time that the zone ceases to be empty
    most_alive: Count = 0  # of its instances at once; 0 is any number
    speed_scale: NotNegative = 1.0  # multiplies that of the enemies that it spawns from now on
    enabled: bool = True  # whether players set it off

    active = False
    is_triggered = False

    _reported_: Any = (*Spawner._reported_, "is_triggered", "alive_count", "active")
    _alive_: dict[Node, None] = {}
    _is_occupied_ = False

    @property
    def alive_count(self) -> int:
        return len(self._alive_)

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if min(self.size) <= 0:
            yield "size has to be more than 0 each way, or nobody could enter the zone"
        if self.emitting:
            yield 'emitting is set by players being in the zone; to switch it off, use "enabled"'

    def set_enabled(self, enabled: bool) -> None:
        """For connections, which call methods."""
        self.enabled = bool(enabled)

    def set_speed_scale(self, speed_scale: float) -> None:
        self.speed_scale = speed_scale

    def spawn(self) -> list[Any]:
        """Spawn `amount` instances now, or as many as the pool, `limit` and `most_alive` allow."""
        amount = self.amount
        if self.most_alive:
            self.amount = min(amount, self.most_alive - len(self._alive_))
        try:
            return super().spawn()
        finally:
            self.amount = amount

    def _placing_(self, parent: Node) -> dict[str, Any]:
        placing = super()._placing_(parent)
        markers = [child for child in self._children_ if isinstance(child, Marker2D)]
        if markers and placing:
            ends = self.global_position, markers[self._count_ % len(markers)].global_position
            here, there = map(parent.to_local, ends) if isinstance(parent, Node2D) else ends
            placing["position"] += there - here
        return placing

    def _ready_(self) -> None:
        self.get_tree().service(Crowd)
        self.spawned.connect(self._adopt_)

    def _adopt_(self, node: Any) -> None:
        if node._tree_ is None:
            return
        self._alive_[node] = None
        node.tree_exiting.connect(lambda: self._lose_(node), one_shot=True)
        if isinstance(node, Enemy):
            node.speed_scale *= self.speed_scale
            node.died.connect(lambda: self._lose_(node))
            if players := node._crowd_.by_distance(place := node.global_position):
                node.facing = 1 if players[0].global_position.x > place.x else -1
        self._set_active_(False)

    def _lose_(self, node: Node) -> None:
        self._alive_.pop(node, None)

    def _set_active_(self, active: bool) -> None:
        if active != self.active:
            self.active = active
            self.changed.emit(active)
            if active:
                self.cleared.emit()

    def _physics_update_(self, dt: float) -> None:
        player = self._visitor_() if self.enabled else None
        has_entered = player is not None and not self._is_occupied_
        self.emitting = self._is_occupied_ = player is not None
        if has_entered and not (self.once and self.is_triggered):
            self.is_triggered, self._waited_ = True, 0.0
            self.spawn()
            self.triggered.emit(player)
        elif self._count_ and not self._alive_:
            has_more = self.interval and self._count_ < self.limit
            self._set_active_(not has_more)

    def _visitor_(self) -> Node | None:
        if self.once and self.is_triggered and not self.interval:
            return None
        width, height = self.size
        zone = self.global_transform.xform_rect(Rect2(-width / 2, -height / 2, width, height))
        for player, place in self.get_tree().service(Crowd).living.items():
            if zone.has_point(place):
                return player
        return None
