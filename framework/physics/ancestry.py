"""`Ancestry`: notices when colliders are moved by a node above them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core.node2d import Node2D

if TYPE_CHECKING:
    from framework.physics.member import Member


class Ancestry:
    """Watches the ancestors of some members, and notes in `moved` those that move."""

    def __init__(self, moved: dict[Node2D, None]) -> None:
        self.moved = moved
        self.below: dict[Node2D, dict[Member, None]] = {}

    def add(self, member: Member) -> None:
        ancestor = member.node._parent_
        while isinstance(ancestor, Node2D):
            if ancestor not in self.below:
                self.below[ancestor] = {}
                ancestor._watch_((self.moved,))
                if ancestor._polled_:
                    ancestor._tell_of_moves_()
            self.below[ancestor][member] = None
            member.ancestors.append(ancestor)
            ancestor = ancestor._parent_

    def remove(self, member: Member) -> None:
        while member.ancestors:
            ancestor = member.ancestors.pop()
            del self.below[ancestor][member]
            if not self.below[ancestor]:
                del self.below[ancestor]
                ancestor._unwatch_(self.moved)

    def displaced(self) -> dict[Member, None]:
        """The members below the nodes in `moved`."""
        below = self.below
        return {member: None for node in self.moved if node in below for member in below[node]}
