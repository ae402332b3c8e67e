"""`World`: a tree's physics. It keeps colliders where their nodes are."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.core.node2d import Node2D
from framework.core.service import Service
from framework.core.vector import Vec2
from framework.physics.member import Member as Member
from framework.physics.platforms import move_platform
from framework.physics.space import Space, Stratum

if TYPE_CHECKING:
    from framework.core.node import Node
    from framework.core.tree import SceneTree
    from framework.physics.collision_object import Collidable
    from framework.physics.overlaps import Overlaps


class World(Service, Space):
    """The space of one tree, its moving platforms and its areas."""

    def __init__(self, tree: SceneTree) -> None:
        Service.__init__(self, tree)
        Space.__init__(self)
        self.dt = 1 / tree.tick_rate
        self.members: dict[Member, None] = {}
        self.overlaps: Overlaps | None = None  # made with the first area
        # Platforms, ancestors and reformed solids, which `settle` deals with before any query.
        self.pending: dict[Node2D, None] = {}
        self._dependents: dict[Node2D, dict[Member, None]] = {}
        self._polled: dict[Node2D, tuple[float, float, float]] = {}
        self._jumped: set[Member] = set()
        self._travelled: dict[Member, Vec2] = {}
        self._had_velocity: list[Member] = []
        self._settling = False

    # Joining and leaving

    def join(self, node: Collidable) -> None:
        node._member_ = member = Member(node, self)
        self.members[member] = None
        ancestor = node._parent_
        while isinstance(ancestor, Node2D):
            if ancestor not in self._dependents:
                self._dependents[ancestor] = {}
                ancestor._watch_((self.pending,))
                if ancestor._polled_:
                    self._polled[ancestor] = ancestor._x_, ancestor._y_, ancestor._rotation_
            self._dependents[ancestor][member] = None
            member.ancestors.append(ancestor)
            ancestor = ancestor._parent_
        if node._solid_:
            self.pending[node] = None
        elif self.overlaps is None:
            from framework.physics.overlaps import Overlaps

            self.overlaps = Overlaps(self)
            return
        if self.overlaps is not None:
            self.overlaps.add(member)

    def leave(self, member: Member) -> None:
        node = member.node
        node._member_ = None
        del self.members[member]
        self._unfile(member)
        self.pending.pop(node, None)
        self._jumped.discard(member)
        for ancestor in member.ancestors:
            del self._dependents[ancestor][member]
            if not self._dependents[ancestor]:
                del self._dependents[ancestor]
                self._polled.pop(ancestor, None)
                ancestor._unwatch_(self.pending)
        if self.overlaps is not None:
            self.overlaps.remove(member)

    def _unfile(self, member: Member) -> None:
        if (stratum := member.stratum) is not None:
            stratum.remove(member)
            member.node._unwatch_(self.pending if member.node._carries_ else stratum.moved)
            stratum.moved.pop(member.node, None)
            member.stratum = None

    def _file(self, member: Member) -> None:
        """Follow a solid's node, and put it where queries will find it."""
        member.follow()
        if member.stratum is None or member.stratum.bits != member.bits:
            self._unfile(member)
            member.stratum = self.stratum(member.bits)
            member.node._watch_((self.pending if member.node._carries_ else member.stratum.moved,))
        member.stratum.place(member)

    # Keeping up with nodes

    def reform(self, member: Member, settings: bool = True) -> None:
        """Take note that more than a node's own position has changed."""
        member.stale = True
        if settings:
            member.mover = None
        if member.node._solid_:
            self.pending[member.node] = None
        if self.overlaps is not None:
            self.overlaps.reformed[member] = None

    def catch_up(self, stratum: Stratum) -> None:
        moved: list[Any] = list(stratum.moved)
        stratum.moved.clear()
        for node in moved:
            if not node._member_.stale:  # or else `settle` has it in hand
                node._member_.follow()
                stratum.place(node._member_)

    def settle(self) -> None:
        """Deal with what is pending, so that queries see the world as it is."""
        if self._settling:
            return
        self._settling = True
        try:
            while self.pending:
                self._settle_round()
        finally:
            self._settling = False

    def _settle_round(self) -> None:
        for node in [node for node in self.pending if node in self._dependents]:
            for member in self._dependents[node]:
                self.reform(member, settings=False)
        members: list[Member] = [m for n in self.pending if (m := getattr(n, "_member_", None))]
        self.pending.clear()
        platforms = []
        for member in members:
            if not member.node._solid_:
                continue
            moving = member.node._carries_ and member.stratum and member not in self._jumped
            before = member.transform if moving else None
            self._file(member)
            if before is not None and before != member.transform:
                platforms.append((member, before))
        self._jumped.clear()
        for member, before in platforms:
            shift = member.transform.origin - before.origin
            self._travelled[member] = self._travelled.get(member, Vec2.ZERO) + shift
            move_platform(self, member, before)

    def teleported(self, node: Node) -> None:
        own = getattr(node, "_member_", None)
        below = self._dependents.get(node, {}) if isinstance(node, Node2D) else {}
        self._jumped.update(member for member in (own, *below) if member and member.node._carries_)

    def _poll(self) -> None:
        for node, before in self._polled.items():
            if (now := (node._x_, node._y_, node._rotation_)) != before:
                self._polled[node] = now
                self.pending[node] = None
        if self.pending:
            self.settle()

    # The tick

    def begin_tick(self) -> None:
        self.dt = 1 / self.tree.tick_rate
        self._poll()

    def step_physics(self, dt: float) -> None:
        self._poll()
        if self.overlaps is not None and not self.tree.paused:
            self.overlaps.step()

    def end_tick(self, dt: float) -> None:
        self._poll()
        if not self.tree.paused and (self._travelled or self._had_velocity):
            for member in self._had_velocity:
                member.velocity = Vec2.ZERO
            for member, shift in self._travelled.items():
                member.velocity = shift / dt
            self._had_velocity, self._travelled = list(self._travelled), {}
