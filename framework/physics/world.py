"""`World`: a tree's physics. It keeps colliders where their nodes are."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.core.node2d import Node2D
from framework.core.service import Service
from framework.core.vector import Vec2
from framework.physics.ancestry import Ancestry
from framework.physics.member import Member
from framework.physics.platforms import move_platform
from framework.physics.space import CHARACTERS, Space, Stratum

if TYPE_CHECKING:
    from framework.core.node import Node
    from framework.core.tree import SceneTree
    from framework.physics.collision_object import Collidable
    from framework.physics.dynamics import Dynamics
    from framework.physics.overlaps import Overlaps

# A character that is carried may hold a platform, and so on, perhaps in a ring.
_MOST_ROUNDS = 8


class World(Service, Space):
    """The space of one tree, its moving platforms and its areas."""

    def __init__(self, tree: SceneTree) -> None:
        Service.__init__(self, tree)
        Space.__init__(self)
        self.dt = tree.dt
        self.members: dict[Member, None] = {}
        self.overlaps: Overlaps | None = None  # made with the first area
        self.dynamics: Dynamics | None = None  # and with the first rigid body or joint
        # Platforms, ancestors and reformed solids, which `settle` deals with before any query.
        self.pending: dict[Node2D, None] = {}
        self._ancestry = Ancestry(self.pending, is_told=True)  # of the solids
        self._jumped: set[Member] = set()
        self._travelled: dict[Member, Vec2] = {}
        self._had_velocity: list[Member] = []
        self._settling = False

    # Joining and leaving

    def join(self, node: Collidable) -> None:
        node._member_ = member = node._member_kind_(node, self)
        self.members[member] = None
        if node._solid_:
            self._ancestry.add(member)
            self.pending[node] = None
            if self.dynamics is not None:
                self.dynamics.joined(member)
        elif self.overlaps is None:
            from framework.physics.overlaps import Overlaps

            self.overlaps = Overlaps(self)
            return
        if self.overlaps is not None:
            self.overlaps.add(member)

    def leave(self, member: Member) -> None:
        node = member.node
        if self.dynamics is not None:
            self.dynamics.left(member)
        node._member_ = None
        del self.members[member]
        self._unfile(member)
        self.pending.pop(node, None)
        self._jumped.discard(member)
        self._travelled.pop(member, None)
        if node._solid_:
            self._ancestry.remove(member)
        member.forget()
        if self.overlaps is not None:
            self.overlaps.remove(member, node)

    def _unfile(self, member: Member) -> None:
        if (stratum := member.stratum) is not None:
            stratum.remove(member)
            member.node._unwatch_(self.pending if member.node._carries_ else stratum.moved)
            stratum.moved.pop(member.node, None)
            member.stratum = None

    def _file(self, member: Member) -> None:
        """Follow a solid's node, and put it where queries will find it."""
        member.follow()
        bits = member.bits | CHARACTERS if member.is_character else member.bits
        if member.stratum is None or member.stratum.bits != bits:
            self._unfile(member)
            member.stratum = self._stratum_(bits)
            member.node._watch_((self.pending if member.node._carries_ else member.stratum.moved,))
        member.stratum.place(member)
        if self.dynamics is not None and not member.is_character:
            self.dynamics.moved[member.node] = None

    # Keeping up with nodes

    def reform(self, member: Member) -> None:
        """Take note that more than a node's own position has changed."""
        member.stale, member.mover = True, None
        if member.node._solid_:
            self.pending[member.node] = None
        if self.overlaps is not None:
            self.overlaps.reformed[member] = None

    def _catch_up_(self, stratum: Stratum) -> None:
        node: Any
        for node in stratum.moved:
            if not (member := node._member_).stale:  # or else `settle` has it in hand
                member.follow()
                stratum.place(member)
        stratum.moved.clear()

    def settle(self) -> None:
        """Deal with what is pending, so that queries see the world as it is."""
        if self._settling or not self.pending:
            return
        self._settling = True
        try:
            rounds = 0
            while self.pending:
                self._settle_round(carries=(rounds := rounds + 1) <= _MOST_ROUNDS)
        finally:
            self._settling = False

    def _settle_round(self, carries: bool) -> None:
        old_frames = {member: member.frame for member in self._ancestry.displaced()}
        members: list[Member] = [m for n in self.pending if (m := getattr(n, "_member_", None))]
        self.pending.clear()
        platforms = []
        for member in dict.fromkeys((*members, *old_frames)):
            if not member.node._solid_:
                continue
            moving = member.node._carries_ and member.stratum and member not in self._jumped
            before = member.transform if moving else None
            if member in old_frames:
                member.reframe()
                if self.overlaps is not None:
                    self.overlaps.reframed(member)
            self._file(member)
            if before is not None and before != member.transform:
                platforms.append((member, before))
        self._jumped.clear()
        for member, before in platforms:
            x, y = self._travelled.get(member, Vec2.ZERO)
            self._travelled[member] = Vec2(x + member.x - before.ox, y + member.y - before.oy)
            if carries:
                move_platform(member, before, old_frames)

    def members_at_or_below(self, node: Any) -> list[Member]:
        """A node's own collider, and those of the solids below it."""
        members = getattr(node, "_member_", None), *self._ancestry.below.get(node, ())
        return [member for member in members if member is not None]

    def teleported(self, node: Node) -> None:
        if isinstance(node, Node2D):
            if platforms := [
                each for each in self.members_at_or_below(node) if each.node._carries_
            ]:
                self._jumped.update(platforms)
                self.pending[node] = None
            if self.overlaps is not None:
                self.overlaps.starts.teleported(node)

    def jump_ended(self, node: Node) -> None:
        if self.overlaps is not None:
            self.overlaps.starts.jump_ended(node)

    # The tick

    def begin_tick(self) -> None:
        self.dt = self.tree.dt
        self.settle()

    def close(self) -> None:
        if self.overlaps is not None:
            self.overlaps.close()

    def step_physics(self, dt: float) -> None:
        self.settle()
        if self.overlaps is not None:
            if self.tree.paused:
                self.overlaps.drop_trails()
            else:
                self.overlaps.step()

    def end_tick(self, dt: float) -> None:
        self.settle()
        # A pause leaves velocities as they were, for a jump on the first tick after it.
        if dt and (self._travelled or (self._had_velocity and not self.tree.paused)):
            for member in self._had_velocity:
                member.velocity = Vec2.ZERO
            for member, shift in self._travelled.items():
                member.velocity = shift / dt
            self._had_velocity, self._travelled = list(self._travelled), {}
