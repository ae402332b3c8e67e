"""`SaveSlot`, which lets a scene file save and load through connections."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from framework.core.errors import warn
from framework.core.node import Node
from framework.core.signal import BoundSignal, Signal
from framework.storage.saves import Saves, is_slot_name
from framework.storage.versioned import SaveError


class SaveSlot(Node):
    """One slot. Connect a checkpoint or a button to `save`, `load`, `delete` or `new_game`."""

    saved = Signal()  # the slot has been written
    failed = Signal(str)  # with the reason, which is printed if nobody listens

    slot: str | None = None  # or else `saves.current_slot`, which starts as "auto"

    def problems(self) -> Iterator[str]:
        return slot_problems(self.slot)

    def exists(self) -> bool:
        return self._saves_().exists(self._slot_())

    def save(self) -> None:
        if self._attempt_(self._saves_().save):
            self.saved.emit()

    def load(self) -> None:
        self._attempt_(self._saves_().load)

    def delete(self) -> None:
        self._attempt_(self._saves_().delete)

    def restore_backup(self) -> None:
        self._attempt_(self._saves_().restore_backup)

    def new_game(self) -> None:
        self._saves_().new_game()

    def _saves_(self) -> Saves:
        return Saves.of(self.get_tree())

    def _slot_(self) -> str:
        return self._saves_().current_slot if self.slot is None else self.slot

    def _attempt_(self, act: Callable[[str], None]) -> bool:
        return attempt(lambda: act(self._slot_()), self.failed)


def slot_problems(slot: str | None) -> Iterator[str]:
    if slot is not None and not is_slot_name(slot):
        yield "slot should be a short line of text"


def attempt(act: Callable[[], None], failed: BoundSignal) -> bool:
    """Whether it worked. If not, `failed` gets the reason, or else stderr does."""
    try:
        act()
    except SaveError as error:
        if not failed.has_connections():
            warn(str(error))
        failed.emit(str(error))
        return False
    return True
