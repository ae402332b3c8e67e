"""`Roster`: some of a tree's nodes, kept in tree order without walking the tree."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, MutableSequence
from itertools import compress
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar

if TYPE_CHECKING:
    from framework.core.node import Node

Key: TypeAlias = tuple[float, ...]
_Item = TypeVar("_Item")

# Past so many changes at once, sorting afresh beats moving the lists up and down for each: one
# for every few members, within these limits.
_MEMBERS_PER_CHANGE, _FEW_CHANGES, _MANY_CHANGES = 12, 400, 4000
_LEAST_GAP = 1e-5


def tree_order(node: Node) -> Key:
    """A key that sorts nodes as a walk from the root meets them."""
    places = []
    while (parent := node._parent_) is not None:
        places.append(node._order_)
        node = parent
    places.reverse()
    return tuple(places)


def insert(items: MutableSequence[_Item], index: int, item: _Item) -> None:
    """`list.insert` shifts the items one by one. Making room for a slice is far quicker."""
    items.append(item)
    if index < len(items) - 1:
        items[index:index] = items[-1:]
        del items[-1]


def fit_order(siblings: list[Node], index: int) -> list[Node]:
    """Give a moved node an `_order_` between its neighbours'. Returns all whose order changed.

    Where there is no room, a wider and wider run is spread out. A wider one has to offer more room,
    which keeps the cost low however often nodes are moved to one place.
    """
    reach = 1
    while True:
        low, high = index - reach, index + reach
        run = siblings[max(low + 1, 0) : high]
        if low < 0:
            gap, start = 1.0, (siblings[high]._order_ if high < len(siblings) else 0) - len(run) - 1
        else:
            gap, start = 1.0, siblings[low]._order_
            if high < len(siblings):
                gap = (siblings[high]._order_ - start) / (len(run) + 1)
        if gap >= min(_LEAST_GAP * reach, 1.0):
            for place, node in enumerate(run, 1):
                node._order_ = start + gap * place
            return run
        reach *= 2


class Roster(Generic[_Item]):
    """Holds one item for each member, in order. Changes wait for `settle`, so a loop over the
    items is never disturbed."""

    def __init__(
        self,
        items: MutableSequence[_Item],
        item_of: Callable[[Node], _Item],
        key_of: Callable[[Node], Key] = tree_order,
    ) -> None:
        self.items = items
        self.placed: dict[Node, Key] = {}
        self.waiting: dict[Node, None] = {}
        self._item_of = item_of
        self._key_of = key_of
        self._keys: list[Key] = []
        self._left: list[Key] = []
        self._first = 0  # the members before this index have all left

    def __len__(self) -> int:
        return len(self.placed) + len(self.waiting)

    def add(self, node: Node) -> None:
        """Make a node a member, or place a member anew because its key has changed."""
        self.waiting[node] = None

    def moved(self, node: Node) -> None:
        if node in self.placed:
            self.waiting[node] = None

    def discard(self, node: Node) -> None:
        self.waiting.pop(node, None)
        if (key := self.placed.pop(node, None)) is not None:
            self._left.append(key)

    def first(self: Roster[Node]) -> Node:
        """The first member, where the items are the members. It steps over those that have left,
        since closing each gap at once would move the whole list."""
        if self.waiting:
            self.settle()
        while self.placed.get(node := self.items[self._first]) is not self._keys[self._first]:
            self._first += 1
        return node

    def replace(self, node: Node, item: _Item) -> None:
        """Change a placed member's item at once."""
        if (key := self.placed.get(node)) is not None:
            self.items[bisect_left(self._keys, key)] = item

    def renew_items(self) -> None:
        """Make every placed member's item afresh, at once."""
        places = {key: index for index, key in enumerate(self._keys)}
        for node, key in self.placed.items():
            self.items[places[key]] = self._item_of(node)

    def settle(self) -> bool:
        """Apply the waiting changes, and say whether there were any."""
        if not (self.waiting or self._left):
            return False
        placed, keys, items = self.placed, self._keys, self.items
        left = self._left + [placed[node] for node in self.waiting if node in placed]
        new_keys = list(map(self._key_of, self.waiting))
        new_items = list(map(self._item_of, self.waiting))
        placed.update(zip(self.waiting, new_keys, strict=True))
        self.waiting, self._left, self._first = {}, [], 0
        worth_sorting = min(max(len(keys) // _MEMBERS_PER_CHANGE, _FEW_CHANGES), _MANY_CHANGES)
        if len(left) + len(new_keys) <= worth_sorting:
            for key in left:
                index = bisect_left(keys, key)
                del keys[index], items[index]
            for key, item in zip(new_keys, new_items, strict=True):
                index = bisect_left(keys, key)
                insert(keys, index, key)
                insert(items, index, item)
        else:
            gone = set(left)
            stays = [key not in gone for key in keys]
            keys, every = [*compress(keys, stays), *new_keys], [*compress(items, stays), *new_items]
            order = sorted(range(len(keys)), key=keys.__getitem__)
            self._keys = [keys[index] for index in order]
            del items[:]
            items.extend([every[index] for index in order])
        return True
