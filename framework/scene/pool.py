"""`ObjectPool`, which hands out a scene's instances and takes them back."""

from __future__ import annotations

from collections import OrderedDict, deque
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any
from weakref import WeakKeyDictionary, ref

from framework.core import guards, lifecycle
from framework.core.bounds import Limit
from framework.core.errors import TreeError
from framework.core.node import Node
from framework.core.properties import Choice, Configurable, watched
from framework.core.resource import Resource
from framework.core.service import Service
from framework.core.signal import BoundSignal
from framework.scene.packed import PackedScene
from framework.scene.pool_reset import Instance

if TYPE_CHECKING:
    from framework.core.tree import SceneTree

Size = Annotated[int, Limit(ge=0, le=100_000)]


class WhenFull(Choice):
    """What a pool does when `max_size` instances are in use."""

    REFUSE = 0  # gives None
    REUSE_OLDEST = 1
    GROW = 2  # makes more, and does not keep them


class ObjectPool(Resource):
    """Hands out instances of a scene, each as good as new. Every tree has its own stock."""

    scene: PackedScene  # what it makes
    initial_size: Size = 0  # how many it makes ahead of need
    max_size: Size = 0  # how many may be in use at once; 0 is any number
    when_full: WhenFull = watched(WhenFull.REFUSE)  # what happens past that

    _recent_: Stock | None = None

    def problems(self) -> Iterator[str]:
        if 0 < self.max_size < self.initial_size:
            yield f"initial_size is more than max_size, {self.max_size}"

    def prepare(self, tree: SceneTree) -> None:
        """Make the first `initial_size` instances now, and not at the first `acquire`."""
        self._stock_(tree)

    def acquire(self, parent: Node, /, **properties: Any) -> Any:
        """Add an instance to `parent`, with these properties on its root. None if it refuses."""
        if not isinstance(parent, Node):
            raise TypeError(f"acquire takes the node to add the instance to, not {parent!r}")
        stock = self._recent_
        if stock is None or stock.tree is not parent._tree_:
            stock = self._stock_(parent.get_tree())
        if parent._busy_:
            guards.refuse(parent, "add_child", parent)
        if 0 < self.max_size <= len(stock.active) and self.when_full is not WhenFull.GROW:
            if self.when_full is WhenFull.REFUSE or not stock.end_oldest(parent):
                return None
        lease = stock.idle.popleft() if stock.idle else Lease(stock, self.scene)
        root = lease.instance.root
        if root._freed_:
            if stock.queues.calls:
                stock.queues.void_calls(lease.instance.nodes)
            lease.instance.reset()
        for name in properties:
            _assign(root, name, properties[name], parent)
        root._lease_ = lease
        stock.active[lease] = None
        try:
            parent.add_child(root)
        finally:
            if not root._freed_:  # only now, since a node with signals takes longer to enter
                lease.was_involved, root._involved_ = root._involved_, True
                root._signals_ += (lease,)
            else:
                lease._release_()
        return root

    def release(self, node: Node) -> None:
        """Take an instance back now. Releasing one twice, or one that is freed, does nothing."""
        lease = getattr(node, "_lease_", None)
        if lease is not None and lease.stock.pool() is self:
            lease.end()
        elif not getattr(node, "_freed_", False):
            raise TreeError(f"{node!r} did not come from this pool")

    def release_all(self, tree: SceneTree) -> None:
        for lease in list(self._stock_(tree).active):
            lease.end()

    def get_active_count(self, tree: SceneTree) -> int:
        return len(self._stock_(tree).active)

    def get_idle_count(self, tree: SceneTree) -> int:
        return len(self._stock_(tree).idle)

    def _stock_(self, tree: SceneTree) -> Stock:
        stocks = tree.service(Pools).stocks
        if (stock := stocks.get(self)) is None:
            stock = Stock(self, tree)
            stock.idle += [Lease(stock, self.scene) for _ in range(self.initial_size)]
            stocks[self] = stock
        self._recent_ = stock
        return stock


def _assign(root: Node, name: str, value: Any, parent: Node) -> None:
    known = root._declared_.properties.get(name) if root._declared_ else None
    if known is not None:
        setattr(root, name, known.convert(value) if known.convert else value)
    elif name.startswith("global_") and hasattr(root, name):
        root._parent_ = parent  # for the moment, since the value is worked out from the parent's
        try:
            setattr(root, name, value)
        finally:
            root._parent_ = None
    elif hasattr(root, name):
        setattr(root, name, value)
    else:
        Configurable.__init__(root, **{name: value})  # for its error, with the nearest name


def _can_go_now(root: Node) -> bool:
    return root._phase_ != lifecycle.LEAVING and not guards.is_held(root)


class Pools(Service):
    """The stock of every pool that a tree has used."""

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.stocks: WeakKeyDictionary[ObjectPool, Stock] = WeakKeyDictionary()

    def close(self) -> None:
        for pool in self.stocks:
            pool._recent_ = None
        self.stocks.clear()


class Stock:
    """One pool's instances in one tree."""

    def __init__(self, pool: ObjectPool, tree: SceneTree) -> None:
        self.pool, self.most = ref(pool), pool.max_size
        self.tree, self.queues = tree, tree._queues_
        self.idle: deque[Lease] = deque()
        self.active: OrderedDict[Lease, None] = OrderedDict()

    def end_oldest(self, spared: Node) -> bool:
        """Make room, unless every instance is busy or holds `spared`."""
        for lease in self.active:
            root = lease.instance.root
            if root is not spared and not root.is_ancestor_of(spared) and _can_go_now(root):
                lease.end()
                return True
        return False


class Lease(BoundSignal):
    """An instance's tie to its pool. It sits among the root's signals, so freeing releases it."""

    __slots__ = ("instance", "stock", "was_involved")

    def __init__(self, stock: Stock, scene: PackedScene) -> None:
        self.stock, self.instance = stock, Instance(scene._loaded_())
        self.was_involved = True
        super().__init__(self.instance.root, "")

    def _release_(self) -> None:
        """Also lets go of the root, or the two would have to wait for the garbage collector."""
        self.stock.active.pop(self, None)
        root = self.instance.root
        root._lease_ = None
        root._signals_ = tuple(each for each in root._signals_ if each is not self)

    def end(self) -> None:
        root, stock = self.instance.root, self.stock
        if root._freed_:
            return
        if not _can_go_now(root):
            root.call_deferred(self.end)
            return
        if root._signals_ == (self,):
            root._signals_ = ()
            root._involved_ = self.was_involved or bool(root._groups_ or root._incoming_)
        stock.active.pop(self, None)
        root.free()
        root._lease_ = None
        has_room = not stock.most or len(stock.idle) + len(stock.active) < stock.most
        if has_room and self.instance.is_whole():
            stock.idle.append(self)
