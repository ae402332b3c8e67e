"""`Ancestry`: notices when colliders are moved by a node above them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core.node2d import Node2D

if TYPE_CHECKING:
    from framework.physics.member import Member


class Ancestry:
    """Watches the ancestors of some members, and notes in `moved` those that move."""

    def __init__(self, moved: dict[Node2D, None], is_told: bool) -> None:
        self.moved = moved
        self.is_told = is_told  # of every move at once, so that nothing is left to `poll`
        self.below: dict[Node2D, dict[Member, None]] = {}
        self.polled: dict[Node2D, tuple[float, float, float]] = {}

    def add(self, member: Member) -> None:
        ancestor = member.node._parent_
        while isinstance(ancestor, Node2D):
            if ancestor not in self.below:
                self.below[ancestor] = {}
                ancestor._watch_((self.moved,))
                if ancestor._polled_ and self.is_told:
                    ancestor._tell_of_moves_()
                elif ancestor._polled_:
                    self.polled[ancestor] = ancestor._x_, ancestor._y_, ancestor._rotation_
            self.below[ancestor][member] = None
            member.ancestors.append(ancestor)
            ancestor = ancestor._parent_

    def remove(self, member: Member) -> None:
        while member.ancestors:
            ancestor = member.ancestors.pop()
            del self.below[ancestor][member]
            if not self.below[ancestor]:
                del self.below[ancestor]
                self.polled.pop(ancestor, None)
                ancestor._unwatch_(self.moved)

    def poll(self) -> None:
        """Look at the ancestors whose scripts move them without telling."""
        for node, before in self.polled.items():
            if (now := (node._x_, node._y_, node._rotation_)) != before:
                self.polled[node] = now
                self.moved[node] = None

    def stop_polling(self) -> None:
        self.poll()
        for node in self.polled:
            node._tell_of_moves_()
        self.polled, self.is_told = {}, True

    def displaced(self) -> dict[Member, None]:
        """The members below the nodes in `moved`."""
        below = self.below
        return {member: None for node in self.moved if node in below for member in below[node]}
