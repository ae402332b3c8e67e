"""`Spawner`, through which a scene file uses an object pool."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any

from framework.core.bounds import Count, Limit, NotNegative
from framework.core.coroutine import Task
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.node_path import NodePath
from framework.core.signal import Signal
from framework.core.timer import TIME_SLACK
from framework.core.vector import Vec2
from framework.scene.pool import ObjectPool


class Spawner(Node2D):
    """Puts instances from a pool where it stands, at intervals or when `spawn` is called."""

    spawned = Signal(Node)  # once the instance is ready

    pool: ObjectPool  # what it spawns, and how many at most
    parent: NodePath = NodePath("..")  # the node that instances are added to
    interval: NotNegative = 0.0  # seconds between spawns; at 0 only `spawn` does
    emitting: bool = True  # whether the interval runs
    amount: Annotated[int, Limit(ge=1, le=10_000)] = 1  # instances each time
    limit: Count = 0  # instances in all; 0 is any number
    spread: Vec2 = Vec2.ZERO  # the size of a box around it, in which places are picked by chance
    lifetime: NotNegative = 0.0  # seconds until an instance goes back; at 0 it stays
    inherit_rotation: bool = False  # whether instances face the way that it does

    _reported_ = ("spawn_count",)
    _count_ = 0
    _waited_ = 0.0

    @property
    def spawn_count(self) -> int:
        return self._count_

    def problems(self) -> Iterator[str]:
        if not self.parent:
            yield 'parent is empty; "." is the spawner itself'

    def set_emitting(self, emitting: bool) -> None:
        """For connections, which call methods."""
        self.emitting = bool(emitting)

    def spawn(self) -> list[Any]:
        """Spawn `amount` instances now, or as many as the pool and `limit` allow."""
        parent, made = self.get_node(self.parent), list[Any]()
        if parent._busy_:
            self.call_deferred(self.spawn)
            return made
        for _ in range(self.amount):
            if self._tree_ is None or 0 < self.limit <= self._count_:
                break
            if (node := self.pool.acquire(parent, **self._placing_(parent))) is None:
                break
            self._count_ += 1
            made.append(node)
            if self.lifetime and node.is_inside_tree():
                _Lifetime(node, _expire(node, self.lifetime))
            self.spawned.emit(node)
        return made

    def _placing_(self, parent: Node) -> dict[str, Any]:
        if not issubclass(self.pool.scene.root_type, Node2D):
            return {}
        offset, chance = Vec2.ZERO, self.get_tree().random
        if self.spread != Vec2.ZERO:
            offset = self.spread * (chance.random() - 0.5, chance.random() - 0.5)
        position, rotation = self.to_global(offset), self.global_rotation
        if isinstance(parent, Node2D):
            position, rotation = parent.to_local(position), rotation - parent.global_rotation
        return {"position": position} | ({"rotation": rotation} if self.inherit_rotation else {})

    def _ready_(self) -> None:
        self.pool.prepare(self.get_tree())

    def _update_(self, dt: float) -> None:
        if self.interval and self.emitting and dt:
            self._waited_ += dt
            if self._waited_ >= self.interval - TIME_SLACK:
                self._waited_ = min(self._waited_ - self.interval, self.interval)
                self.spawn()


class _Lifetime(Task):
    """A coroutine that goes on under a new parent, as an arrow's does in what it has hit."""

    def _node_left_(self) -> None:
        self._node.call_deferred(self._follow)

    def _follow(self) -> None:
        self._review_()
        entered = self._node.tree_entered
        if not (self._node.is_inside_tree() or entered.is_connected(self._review_)):
            entered.connect(self._review_, one_shot=True)


async def _expire(node: Node, seconds: float) -> None:
    await node.wait(seconds)
    node.recycle()
