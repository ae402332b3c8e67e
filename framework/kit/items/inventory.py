"""What a player owns: `Inventory`, and the `Currency` and `Equipment` that it holds."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from framework.core.bounds import Count, NotNegative
from framework.core.errors import suggest
from framework.core.node import Node
from framework.core.properties import watched
from framework.core.resource import Resource
from framework.core.signal import Signal
from framework.graphics.texture import Texture2D
from framework.kit.combat.vitals import whole_number
from framework.kit.items.common import children_of, factor_problems
from framework.kit.players.traits import number_of
from framework.storage.save_state import SaveState

_BUILT_IN = ("copper", "silver", "gem")


class Currency(Resource):
    """A kind of thing that an `Inventory` counts."""

    id: str  # its name in `Inventory.counts`
    worth: Count = 1  # at 0 it is not money, and is spent only by name, as a key is
    icon: Texture2D | None = watched(None)  # for the HUD


class Equipment(Resource):
    """Something that a player wears, which changes their figures and their look."""

    slot: str  # a player wears one in each; it is also the layer of their look that it shows
    factors: dict[str, NotNegative] = {}  # on the player's figures, such as {"attack_power": 2}
    icon: Texture2D | None = watched(None)  # for the HUD

    def problems(self) -> Iterator[str]:
        return factor_problems("factors", self.factors)


class Inventory(Node):
    """A player's money and equipment. A player who has none gets one with their first pickup."""

    changed = Signal()  # after any change of money or equipment
    equipped = Signal(Equipment)  # with the piece that was put on

    counts: dict[str, Count] = watched({}, "_announce_")  # how many of each currency, by id
    currencies: list[Currency] = watched([])  # any besides copper, silver and gem
    equipment: list[Equipment] = watched([], "_dress_")  # what is worn
    save_id: str = ""  # keeps it across levels and in saves, under this and the player's number

    _reported_ = ("worth",)
    _worn_: tuple[Equipment, ...] = ()
    _built_in_: list[Currency] = []

    @classmethod
    def of(cls, player: Node) -> Inventory:
        """The player's inventory, which is added if there is none."""
        if not (found := children_of(player, cls)):
            found.append(cls("Inventory"))
            player.add_child(found[0], force_readable_name=True)
        return found[0]

    @property
    def worth(self) -> int:
        """Of all its money together."""
        return sum(self.count(each.id) * each.worth for each in self.get_currencies())

    def get_currencies(self) -> list[Currency]:
        """The kinds that it knows, from the least worth to the most."""
        if not self._built_in_:  # kept, since a HUD asks on every tick
            self._built_in_ = [
                Currency.coerce(f"raytree:items.json#{n}_currency") for n in _BUILT_IN
            ]
        by_id = {each.id: each for each in (*self._built_in_, *self.currencies)}
        return sorted(by_id.values(), key=lambda each: each.worth)

    def count(self, currency: Currency | str) -> int:
        return self.counts.get(currency if isinstance(currency, str) else currency.id, 0)

    def add(self, currency: Currency | str, amount: int = 1) -> None:
        amount = _checked(amount)
        currency = self._known_(currency)
        if currency not in self.get_currencies():
            others = [each for each in self.currencies if each.id != currency.id]
            self.currencies = [*others, currency]
        self.counts = self.counts | {currency.id: self.count(currency) + amount}

    def can_afford(self, price: int, currency: Currency | str | None = None) -> bool:
        has = self.worth if currency is None else self.count(self._known_(currency))
        return _checked(price) <= has

    def spend(self, price: int, currency: Currency | str | None = None) -> bool:
        """Pay in one currency; or else in any, smallest first, with change. Says if it could."""
        if not self.can_afford(price, currency):
            return False
        if currency is None:
            self.counts = self._after_paying_(int(price))
        else:
            name = self._known_(currency).id
            self.counts = self.counts | {name: self.count(name) - int(price)}
        return True

    def get_worn(self, slot: str) -> Equipment | None:
        return next((each for each in self.equipment if each.slot == slot), None)

    def equip(self, equipment: Equipment) -> None:
        """Wear it, in place of whatever is in its slot."""
        self.equipment = [*self._all_but_(equipment.slot), equipment]
        self.equipped.emit(equipment)

    def unequip(self, slot: str) -> None:
        self.equipment = self._all_but_(slot)

    def problems(self) -> Iterator[str]:
        known = [*_BUILT_IN, *(each.id for each in self.currencies)]
        for name in self.counts:
            if name not in known:
                yield f'counts["{name}"]: {_unknown(name, known)}; list your own in "currencies"'
        slots = [each.slot for each in self.equipment]
        for index, slot in enumerate(slots):
            if slot in slots[:index]:
                yield f'equipment[{index}] is a second one for the slot "{slot}"'

    def _enter_(self) -> None:
        if self.save_id and not self.has_node("Save"):
            name, keep = f"{self.save_id}-{number_of(self)}", ["counts", "currencies", "equipment"]
            self.add_child(SaveState("Save", id=name, keep=keep, stays_freed=False))

    def _ready_(self) -> None:
        self._dress_()

    def _all_but_(self, slot: str) -> list[Equipment]:
        return [each for each in self.equipment if each.slot != slot]

    def _known_(self, currency: Currency | str) -> Currency:
        """A currency itself, or the one that has this id."""
        if isinstance(currency, Currency):
            return currency
        known = {each.id: each for each in self.get_currencies()}
        if currency not in known:
            raise ValueError(_unknown(currency, list(known)))
        return known[currency]

    def _after_paying_(self, owed: int) -> dict[str, int]:
        counts, money = dict(self.counts), [each for each in self.get_currencies() if each.worth]
        for each in money:
            enough = -(-owed // each.worth)  # rounded up
            if owed > 0 and (paid := min(self.count(each), enough)):
                counts[each.id] -= paid
                owed -= paid * each.worth
        for each in reversed(money):
            if change := -owed // each.worth:
                counts[each.id] = counts.get(each.id, 0) + change
                owed += change * each.worth
        return counts

    def _announce_(self) -> None:
        self.changed.emit()

    def _dress_(self) -> None:
        player: Any = self._parent_
        if self.is_node_ready() and hasattr(player, "modify_figures"):
            for each in self._worn_:
                player.unmodify_figures((self, each.slot))
                player.set_worn(each.slot, False)
            self._worn_ = tuple(self.equipment)
            for each in self._worn_:
                player.modify_figures((self, each.slot), each.factors)
                player.set_worn(each.slot, True)
        self._announce_()


def _unknown(name: str, known: list[str]) -> str:
    return f'there is no currency "{name}"{suggest(name, known)}'


def _checked(amount: int) -> int:
    return whole_number(amount, 0, "an amount of money")
