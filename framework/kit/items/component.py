"""`ItemComponent`, the base of what a carried item does."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from framework.core import registry
from framework.core.errors import TreeError
from framework.core.node import Node
from framework.kit.checks import parent_problems
from framework.kit.items.thaw import Thaw

if TYPE_CHECKING:
    from framework.input.claims import Claim, Handler
    from framework.input.events import InputEvent
    from framework.kit.items.carried import CarriedItem
    from framework.kit.items.reach import Offer


class ItemComponent(Node):
    """The base of what a `CarriedItem` does. It also works for any item that its own is joined to.

    A script's own kind overrides `picked_up` and `let_go`, and may call `claim` in the first.
    """

    holder: Any = None  # the player who carries it

    _claims_: tuple[Claim, ...] = ()

    @property
    def item(self) -> CarriedItem:
        item: CarriedItem = self.get_parent()
        return item

    def picked_up(self, holder: Any) -> None:
        """A player has begun to carry it."""

    def let_go(self, holder: Any) -> None:
        """That has ended, for whatever reason."""

    def claim(
        self, action: str, on_press: Handler, priority: int = 10, on_release: Handler | None = None
    ) -> None:
        """Take over one of the holder's buttons, until it is let go.

        What is pressed while the world is frozen arrives when it moves again.
        """
        thaw = self.get_tree().service(Thaw)

        def press(event: InputEvent) -> object:
            if self._passes_on_(event):
                return False
            return thaw.call(lambda: on_press(event) if claim.active else None)

        def release(event: InputEvent) -> None:
            if on_release is not None:
                thaw.call(lambda: self._tree_ and on_release(event), expires=False)

        claim: Claim = self.holder.input.register(action, press, priority, True, release, self)
        self._claims_ += (claim,)

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        yield from parent_problems(self, registry.lookup("CarriedItem"))

    def _enter_(self) -> None:
        for problem in parent_problems(self, registry.lookup("CarriedItem")):
            raise TreeError(f"{self!r}: {problem}")
        self._serve_(self.item.holder)

    def _exit_(self) -> None:
        self._serve_(None)

    def _serve_(self, holder: Any) -> None:
        if (old := self.holder) is holder:
            return
        if old is not None:
            for claim in self._claims_:
                claim.cancel()
            self._claims_, self.holder = (), None
            self.let_go(old)
        if holder is not None:
            self.holder = holder
            self.picked_up(holder)

    def _passes_on_(self, event: InputEvent) -> bool:
        """Whether a press that it has claimed is for something else after all."""
        return False

    def _limit_fall_(self, fall_speed: float) -> float:
        return fall_speed

    def _animation_(self) -> str:
        """What its item's sprites should play now, if this has a say."""
        return ""

    def _offer_(self, player: Node) -> Offer | None:
        return None

    def _take_offer_(self, player: Node) -> None:
        pass
