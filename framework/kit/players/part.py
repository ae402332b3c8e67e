"""`PlayerPart`, the base of the nodes that serve the player above them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from framework.core.errors import TreeError
from framework.core.node2d import Node2D
from framework.core.signal import BoundSignal

if TYPE_CHECKING:
    from framework.kit.players.player import PlatformerPlayer


class PlayerPart(Node2D):
    """Finds the `PlatformerPlayer` above it, and hears its signals while in the tree."""

    _player_: PlatformerPlayer
    _heard_: tuple[tuple[BoundSignal, Callable[..., object]], ...] = ()

    def problems(self) -> Iterator[str]:
        above = list(self._lineage_())[1:]
        unknown = any(getattr(node, "_stands_in_", False) for node in above)
        if above and not unknown and self._find_player_() is None:
            yield self._misplaced_()

    def _find_player_(self) -> Any:
        return next((each for each in self._lineage_() if hasattr(each, "_is_platformer_")), None)

    def _misplaced_(self) -> str:
        return f"a {type(self).__name__} has to be somewhere under a PlatformerPlayer"

    def _listen_(self, **listeners: Callable[..., object]) -> None:
        for name, listener in listeners.items():
            signal = getattr(self._player_, name)
            signal.connect(listener)
            self._heard_ += ((signal, listener),)

    def _enter_(self) -> None:
        if (player := self._find_player_()) is None:
            raise TreeError(f"{self!r}: {self._misplaced_()}")
        self._player_ = player

    def _exit_(self) -> None:
        for signal, listener in self._heard_:
            signal.disconnect(listener)
        self._heard_ = ()
