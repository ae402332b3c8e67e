"""`Service`, the base of the subsystems that join a tree."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Self

from framework.core.node import Node

if TYPE_CHECKING:
    from framework.core.tree import SceneTree


class Service:
    """A subsystem's state for one tree. `tree.service(cls)` makes it on first use."""

    order: ClassVar[int] = 0  # lower goes first, whichever joined first

    def __init__(self, tree: SceneTree) -> None:
        self.tree = tree

    def begin_tick(self) -> None:
        """Before `physics_update`."""

    def step_physics(self, dt: float) -> None:
        """Between `physics_update` and `update`."""

    def step_update(self, dt: float) -> None:
        """After `update`, and before the deferred calls and frees of that pass."""

    def end_tick(self, dt: float) -> None:
        """After everything else in a tick."""

    def before_drawing(self) -> None:
        """Between ticks: whenever the renderer is about to read the tree, and before each tick."""

    def window_changed(self) -> None:
        """`tree.has_window` has flipped, and there may be no tick for a while."""

    def branch_entered(self, node: Node) -> None:
        """`node` and its descendants are about to enter the tree."""

    def branch_leaving(self, node: Node) -> None:
        """`node` and its descendants are about to leave the tree."""

    def branch_moved(self, node: Node) -> None:
        """`node` has a new place among its siblings."""

    def process_mode_changed(self, node: Node) -> None:
        """`can_process` may have changed for `node` and its descendants."""

    def teleported(self, node: Node) -> None:
        """`node` has jumped, and should not be seen sliding."""

    def jump_ended(self, node: Node) -> None:
        """Follows `teleported` if the jump is known to be over, so any further move is travel."""

    def tweened(self, nodes: list[Any], name: str, part: Any, values: Any) -> list[Any]:
        """Tweens have stored a column of `values` in each `Node2D`, without telling its watchers.

        Returns the nodes that still have to tell them.
        """
        return nodes

    def close(self) -> None:
        """The tree is closing."""


class Server(Service):
    """A service that scripts use."""

    @classmethod
    def of(cls, near: Node | SceneTree) -> Self:
        """The one that a tree has, given the tree or any node in it."""
        return (near.get_tree() if isinstance(near, Node) else near).service(cls)
