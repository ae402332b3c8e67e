"""What enemies and barrels leave behind: `DropTable` and `Dropper`."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import Annotated, Any

from framework.core.bounds import Limit, NotNegative, Share
from framework.core.node import Node
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.core.resource import Resource
from framework.core.signal import Signal
from framework.core.vector import Vec2
from framework.kit.checks import may_be, parent_problems
from framework.kit.combat.vitals import Vitals
from framework.kit.items.common import children_of
from framework.kit.items.expiry import Expiry
from framework.kit.items.loose import LooseBody
from framework.kit.items.pickup import Pickup
from framework.scene.packed import PackedScene


class Drop(Resource):
    """One of the things that a `DropTable` picks from."""

    scene: PackedScene  # what appears
    # One of weight 2 comes twice as often as one of weight 1.
    weight: Annotated[float, Limit(ge=0, le=1e9)] = 1.0


class DropTable(Resource):
    """One chance of dropping anything, and then one weighted pick."""

    chance: Share = 0.1  # from 0, never, to 1, always
    drops: list[Drop]  # what it picks from
    # Seconds for a dropped pickup that has no `Expiry` of its own; 0 is for ever.
    lifetime: NotNegative = 10.0

    def roll(self, random: Random) -> PackedScene | None:
        """What drops this time, if anything."""
        weights = [drop.weight for drop in self.drops]
        if not any(weights) or random.random() >= self.chance:
            return None
        return random.choices(self.drops, weights)[0].scene

    def problems(self) -> Iterator[str]:
        if self.chance and not any(drop.weight for drop in self.drops):
            yield 'drops has nothing with a weight above 0; for no drops, set "chance": 0'


class Dropper(Node):
    """Rolls a `DropTable` when its parent dies, and puts what drops beside the parent."""

    dropped = Signal(Node)  # unless the dropper is gone by the end of the pass

    table: DropTable | None = watched(None)  # by default `raytree:items.json#drops`
    rolls: Annotated[int, Limit(ge=0, le=100)] = 1  # how many times it is rolled
    toss: Vec2 = watched(Vec2(40.0, -170.0))  # a drop's speed: up to this much either way, and up
    on_death: bool = True  # if false, only `drop()` rolls, so the parent needs no health

    _vitals_: Vitals | None = None

    def drop(self) -> None:
        """Roll now. What drops appears at the end of the pass, even if the parent has gone."""
        body, random = self.get_parent(), self.get_tree().random
        table = self.table or DropTable.coerce("raytree:items.json#drops")
        level = body._parent_ if body._parent_ not in (None, self.get_tree().root) else body
        for _ in range(self.rolls):
            if (scene := table.roll(random)) is not None:
                velocity = Vec2(random.uniform(-self.toss.x, self.toss.x), self.toss.y)
                place = body.global_position
                level.call_deferred(self._add_, level, scene, place, velocity, table.lifetime)

    def problems(self) -> Iterator[str]:
        yield from parent_problems(self, Node2D)
        parent = self._parent_
        if self.on_death and parent is not None:
            if not any(may_be(node, Vitals) for node in (parent, *parent._children_)):
                yield (
                    f'Dropper waits for "{parent.name}" to die, so put a Health beside it; or '
                    'set "on_death": false, and connect a signal to its `drop`'
                )

    def _enter_(self) -> None:
        self._vitals_ = Vitals.of(self.get_parent())
        if self._vitals_ is not None:
            self._vitals_.died.connect(self._parent_died_)

    def _exit_(self) -> None:
        if self._vitals_ is not None and self._vitals_.died.is_connected(self._parent_died_):
            self._vitals_.died.disconnect(self._parent_died_)

    def _parent_died_(self) -> None:
        if self.on_death:
            self.drop()

    def _add_(
        self, level: Node, scene: PackedScene, place: Vec2, velocity: Vec2, lifetime: float
    ) -> None:
        thing: Any = scene.instantiate()
        if isinstance(thing, Node2D):
            thing.position += level.to_local(place) if isinstance(level, Node2D) else place
        if isinstance(thing, LooseBody):
            thing.toss(velocity)
        if isinstance(thing, Pickup) and lifetime and not children_of(thing, Expiry):
            thing.add_child(Expiry("Expiry", lifetime=lifetime))
        level.add_child(thing, force_readable_name=True)
        self.dropped.emit(thing)
