"""`Mixer`: a tree's buses, as a running game has set them."""

from __future__ import annotations

from typing import Any

from framework.audio.buses import (
    MOST_DB,
    AudioBus,
    AudioBusLayout,
    db_to_linear,
    linear_to_db,
    route_of,
)
from framework.core.errors import RaytreeError, suggest, warn
from framework.core.service import Server
from framework.core.tree import SceneTree
from framework.scene.loading import current_project

_SETTING = "bus_volumes"


class Mixer(Server):
    """The bus methods of `AudioServer`. Each takes a bus by its name or its index."""

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.set_bus_layout(current_project().linked("buses") or AudioBusLayout())
        self.load_bus_volumes()
        tree.settings.changed.connect(self._setting_changed)

    def set_bus_layout(self, layout: AudioBusLayout) -> None:
        """Start afresh from a layout, which is not changed by what follows."""
        if problem := next(iter(layout.problems()), None):
            raise RaytreeError(problem)
        self.max_voices = layout.max_voices
        self._buses = {name: bus.duplicate() for name, bus in layout._all_buses_().items()}
        self._as_laid_out = {name: (bus.volume_db, bus.mute) for name, bus in self._buses.items()}
        self._gains: dict[str, float] = {}

    @property
    def bus_count(self) -> int:
        return len(self._buses)

    def get_bus_index(self, name: str) -> int:
        return list(self._buses).index(self.get_bus_name(name))

    def get_bus_name(self, bus: str | int) -> str:
        if isinstance(bus, int) and 0 <= bus < len(self._buses):
            return list(self._buses)[bus]
        if bus not in self._buses:
            raise RaytreeError(f'there is no bus "{bus}"{suggest(str(bus), self._buses)}')
        return str(bus)

    def get_bus_volume_db(self, bus: str | int) -> float:
        return self._bus(bus).volume_db

    def set_bus_volume_db(self, bus: str | int, volume_db: float) -> None:
        self._bus(bus).volume_db = volume_db
        self._gains.clear()

    def get_bus_volume_linear(self, bus: str | int) -> float:
        return db_to_linear(self.get_bus_volume_db(bus))

    def set_bus_volume_linear(self, bus: str | int, volume: float) -> None:
        self.set_bus_volume_db(bus, linear_to_db(volume))

    def is_bus_mute(self, bus: str | int) -> bool:
        return self._bus(bus).mute

    def set_bus_mute(self, bus: str | int, mute: bool) -> None:
        self._bus(bus).mute = mute
        self._gains.clear()

    def save_bus_volumes(self) -> None:
        """Keep the volumes and mutes that differ from the layout's in the player's settings."""
        changed = {}
        for name, bus in self._buses.items():
            if (bus.volume_db, bus.mute) != self._as_laid_out[name]:
                changed[name] = {"volume": db_to_linear(bus.volume_db), "mute": bus.mute}
        self.tree.settings.set(_SETTING, changed)

    def load_bus_volumes(self) -> None:
        """Go back to what was saved, as each run does at its start."""
        saved: dict[str, Any] = self.tree.settings.get(_SETTING, {})
        for name, bus in self._buses.items():
            bus.volume_db, bus.mute = self._as_laid_out[name]
            match saved.get(name):
                case {"volume": int() | float() as volume, "mute": bool(mute)} if (
                    0 <= volume <= db_to_linear(MOST_DB)
                ):
                    bus.volume_db, bus.mute = linear_to_db(volume), mute
                case unfit if unfit is not None:
                    warn(f'the setting "{_SETTING}" is passed over for "{name}": {unfit!r:.80}')
        self._gains.clear()

    def get_bus_gain(self, bus: str) -> float:
        """The factor that a bus and those that it plays through give a sound."""
        if bus not in self._gains:
            route = [self._buses[name] for name in route_of(self.get_bus_name(bus), self._buses)]
            muted = any(each.mute for each in route)
            db = min(sum(each.volume_db for each in route), MOST_DB)
            self._gains[bus] = 0.0 if muted else db_to_linear(db)
        return self._gains[bus]

    def _setting_changed(self, key: str) -> None:
        if key == _SETTING:
            self.load_bus_volumes()

    def _bus(self, bus: str | int) -> AudioBus:
        return self._buses[self.get_bus_name(bus)]
