"""`PartingWatch`, for what has to let go of a player: a carried item, or a conversation."""

from __future__ import annotations

from collections.abc import Callable

from framework.core.node import Node
from framework.core.signal import BoundSignal
from framework.kit.combat.vitals import Vitals

_SIGNALS = ("tree_exiting", "died", "respawned")


class PartingWatch:
    """Calls back when a player dies, respawns or leaves the tree, until it is closed."""

    def __init__(self, player: Node, on_parting: Callable[[], None]) -> None:
        self._on_parting = on_parting
        self._signals: list[BoundSignal] = [
            getattr(player, name) for name in _SIGNALS if player.has_signal(name)
        ]
        if (vitals := Vitals.of(player)) is not None:
            self._signals.append(vitals.died)
        for signal in self._signals:
            signal.connect(self._hear)

    def close(self) -> None:
        for signal in self._signals:
            if signal.is_connected(self._hear):
                signal.disconnect(self._hear)
        self._signals = []

    def _hear(self) -> None:
        if self._signals:  # one death is two signals, and the first may have closed this
            self._on_parting()
