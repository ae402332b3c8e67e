"""`Pickup`, and the children that say what it gives."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any

from framework.core.bounds import Count, Limit, NotNegative
from framework.core.color import Color
from framework.core.node import Node
from framework.core.properties import watched
from framework.core.signal import Signal
from framework.core.vector import Pair, Vec2
from framework.kit.checks import parent_problems
from framework.kit.combat.vitals import Vitals
from framework.kit.feedback.effects import play_effect
from framework.kit.items.common import children_of
from framework.kit.items.healing import Refill, room_to_heal
from framework.kit.items.inventory import Currency, Equipment, Inventory
from framework.kit.items.reach import Offer, Reachable
from framework.physics.collider import Collider
from framework.scene.packed import PackedScene

_TOSS_TIME = 0.25  # seconds for which a drop is seen before anyone can have it
_BUYING_PRIORITY = 10
_OVERHEAD = Vec2(0.0, -20.0)


class Pickup(Reachable):
    """Goes to the first living player who touches it. Its `Gift` children say what they get."""

    collected = Signal(Node)  # with the player
    refused = Signal(Node)  # a player who has tried to buy it, and cannot pay

    collision_layer = 0
    z_index = 6
    bounce = 0.45

    falls: bool = False  # or else it hangs where it is placed, until it is tossed
    price: Count = 0  # above 0, it is bought with `interact` rather than touched
    currency: Currency | None = watched(None)  # that the price is in; by default any, by worth
    effect: PackedScene | None = watched(None)  # plays where it is collected

    is_collected = False

    _reported_ = ("is_collected",)
    _presses_plates_ = False
    _block_color_ = Color("#f8d848")
    _wait_ = 0.0  # seconds until it can be collected; after that, until it goes
    _collector_: Any = None

    @property
    def _is_in_use_(self) -> bool:
        return self.is_collected

    def collect(self, player: Node) -> bool:
        """Give it to a player, whatever its price. Says whether it was still there."""
        if self.is_collected:
            return False
        self.is_collected, self._collector_ = True, player
        gifts, tree = children_of(self, Gift), self.get_tree()
        self._wait_ = max((gift._shown_for_() for gift in gifts), default=0.0)
        tree.audio.play_event(gifts[0]._sound_ if gifts else "pickup", self, optional=True)
        if self.effect is not None:
            play_effect(self.effect, self)
        for gift in gifts:
            gift.give(player)
        self.collected.emit(player)
        if self._wait_:
            self._hold_aloft_()
        else:
            self.recycle()
        return True

    def toss(self, velocity: Pair) -> None:
        super().toss(velocity)
        if not self.is_collected:
            self.falls, self._wait_ = True, _TOSS_TIME

    def _passes_through_(self, other: Collider) -> bool:
        # Or else a passing platform would sweep it out of the air.
        return not self.falls or super()._passes_through_(other)

    def _physics_update_(self, dt: float) -> None:
        if self._wait_:
            self._wait_ = max(self._wait_ - dt, 0.0)
        if not self.is_collected:
            if self.falls and self._fall_(dt):
                self.recycle()
        elif self._wait_ and self._collector_.is_inside_tree():
            self.global_position = self._collector_.global_position + _OVERHEAD
        else:
            self.recycle()

    def _hold_aloft_(self) -> None:
        self.falls, self.visible = False, True
        self.global_position = self._collector_.global_position + _OVERHEAD
        self.reset_physics_interpolation()

    def _is_for_(self, player: Node) -> bool:
        gifts = children_of(self, Gift)
        is_wanted = not gifts or any(gift.is_wanted_by(player) for gift in gifts)
        return is_wanted and not (self.is_collected or self._wait_)

    def _touched_by_(self, player: Node) -> None:
        if not self.price and self._is_for_(player):
            self.collect(player)

    def _offer_(self, player: Node) -> Offer | None:
        if not (self.price and self._is_for_(player)):
            return None
        cost = f"{self.price} {self.tr(self.currency.id)}" if self.currency else self.price
        return Offer("interact", _BUYING_PRIORITY, f"[{{interact}}] {self.tr('Buy')} {cost}")

    def _take_offer_(self, player: Node) -> None:
        if Inventory.of(player).spend(self.price, self.currency):
            self.collect(player)
        else:
            self.get_tree().audio.play_event("refuse", self, optional=True)
            self.refused.emit(player)


class Gift(Node):
    """The base of what a `Pickup` gives. A script's own kind overrides `give`."""

    _sound_ = "pickup"

    def give(self, player: Node) -> None:
        """Called once, for the player who collects the pickup."""

    def is_wanted_by(self, player: Node) -> bool:
        """A player who wants none of a pickup's gifts leaves it lying."""
        return True

    def problems(self) -> Iterator[str]:
        return parent_problems(self, Pickup)

    def _shown_for_(self) -> float:
        """Seconds for which the player holds the pickup aloft."""
        return 0.0


class GivesHealth(Gift):
    """Heals the player, or drains their corruption."""

    amount: Annotated[int, Limit(ge=1)] = 4  # points
    freezes: bool = False  # whether the world stands still while the bar fills
    only_if_hurt: bool = False  # whether a healthy player leaves it for someone else

    _sound_ = "heal"

    def give(self, player: Node) -> None:
        if (vitals := Vitals.of(player)) is None:
            return
        if self.freezes:
            Refill.start(vitals, self.amount)
        else:
            vitals.heal(self.amount)

    def is_wanted_by(self, player: Node) -> bool:
        vitals = Vitals.of(player)
        return not self.only_if_hurt or (vitals is not None and room_to_heal(vitals) > 0)


class GivesCurrency(Gift):
    """Adds to the player's `Inventory`."""

    currency: Currency  # such as `raytree:items.json#copper_currency`
    amount: Annotated[int, Limit(ge=1)] = 1  # how many of it

    _sound_ = "coin"

    def give(self, player: Node) -> None:
        Inventory.of(player).add(self.currency, self.amount)


class GivesEquipment(Gift):
    """Equips the player, who holds it aloft. One who wears it already leaves it for a friend."""

    equipment: Equipment  # such as `raytree:items.json#sword_equipment`
    pose_time: NotNegative = 0.6  # seconds

    _sound_ = "equip"

    def give(self, player: Node) -> None:
        Inventory.of(player).equip(self.equipment)
        if self.pose_time and hasattr(player, "strike_pose"):
            player.strike_pose(self.pose_time)

    def is_wanted_by(self, player: Node) -> bool:
        return not any(self.equipment in each.equipment for each in children_of(player, Inventory))

    def _shown_for_(self) -> float:
        return self.pose_time
