"""`Saves`: the slots, and the state of the world that goes into one."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import unquote

from framework.core.errors import RaytreeError, suggest
from framework.core.service import Server
from framework.core.signal import Signal
from framework.scene.loading import load_scene
from framework.scene.packed import PackedScene
from framework.storage.save_state import Ledger
from framework.storage.values import encode, inside_project
from framework.storage.vault import Vault
from framework.storage.versioned import SaveError, VersionedFile

if TYPE_CHECKING:
    from framework.core.tree import SceneTree

_MEMBERS = {
    **{"saved_at": int, "play_time": float, "scene": str},
    **dict.fromkeys(("meta", "data", "nodes"), dict),
}
_MOST_FILE_NAME = 200
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


class SlotInfo(NamedTuple):
    """What a menu shows of one slot."""

    name: str
    saved_at: int = 0  # seconds since 1970
    play_time: float = 0.0  # seconds
    scene: str = ""
    version: int = 0
    meta: Mapping[str, Any] = {}
    problem: str | None = None  # why it cannot be loaded
    has_backup: bool = False


class _SlotFile(VersionedFile):
    def _check(self, data: dict[str, Any]) -> None:
        if not 0 <= data["play_time"] < 2**53:
            raise ValueError('is damaged: "play_time" should be a number of seconds')
        for key, state in data["nodes"].items():
            if not (state is None or isinstance(state, dict)):
                raise ValueError(f'is damaged: the node "{key}" should be an object or null')


class Saves(Server):
    """A project's save slots, as `get_tree().saves`. Failures raise `SaveError`."""

    saving = Signal(str)  # with the slot; the last chance to fill `data`
    saved = Signal(str)
    loaded = Signal(str)  # at the end of the tick, when the saved scene is open
    changed = Signal()  # a slot has been written, deleted or restored, or another is current

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.data: dict[str, Any] = {}  # the game's own values, which belong to no node
        self.meta: dict[str, Any] = {}  # what each save is to show in a menu, such as the place
        self._vault, self._ledger = tree.service(Vault), tree.service(Ledger)
        self._migrations: dict[int, Callable[[dict[str, Any]], object]] = {}
        self._current_slot = "auto"
        self._time_before = 0.0
        self._just_loaded: str | None = None

    @property
    def play_time(self) -> float:
        """Seconds, counting those of the save that was loaded."""
        return round(self._time_before + self.tree.tick / self.tree.tick_rate, 3)

    @property
    def current_slot(self) -> str:
        """The slot that `save` and `load` use unless they are given one. Only assigning sets it."""
        return self._current_slot

    @current_slot.setter
    def current_slot(self, slot: str | int) -> None:
        self._file(slot)
        self._current_slot = str(slot)
        self.changed.emit()

    def newest(self) -> SlotInfo | None:
        """The latest save that can be read, for Continue."""
        return next((each for each in self.slots() if each.problem is None), None)

    def exists(self, slot: str | int) -> bool:
        return self._file(slot).exists()

    def slots(self) -> list[SlotInfo]:
        """Every slot, newest first. One that cannot be loaded has a `problem`."""
        stems = [name[len("saves/") : -len(".json")] for name in self._vault.names("saves")]
        names = [unquote(stem) for stem in stems if stem and _file_stem(unquote(stem)) == stem]
        return sorted(map(self.info, filter(is_slot_name, names)), key=lambda each: -each.saved_at)

    def info(self, slot: str | int) -> SlotInfo:
        try:
            data = self._read(slot)
        except SaveError as error:
            return SlotInfo(str(slot), problem=str(error), has_backup=error.has_backup)
        shown = {key: data[key] for key in ("saved_at", "play_time", "scene", "version", "meta")}
        return SlotInfo(str(slot), **shown, has_backup=self._file(slot).has_backup())

    def save(self, slot: str | int | None = None, meta: Mapping[str, Any] = {}) -> None:
        """Write the scene, `data` and every `SaveState`. `meta` is for `slots` to show."""
        file = self._file(slot := self._current_slot if slot is None else slot)
        self.saving.emit(str(slot))
        coming = self.tree._scenes_.coming
        scene = coming[0] if coming else self.tree._scenes_.current
        members = {
            "saved_at": self._vault.now(),
            "play_time": self.play_time,
            "scene": scene.reference if scene else "",
        }
        for key, values in (("meta", {**self.meta, **meta}), ("data", self.data)):
            try:
                members[key] = encode(values)
            except ValueError as error:
                raise SaveError(f'slot "{slot}" is not saved: in {key}, {error}') from None
        file.write(members | {"nodes": self._ledger.snapshot()})
        self.saved.emit(str(slot))
        self.changed.emit()

    def load(self, slot: str | int | None = None, change_scene: bool = True) -> None:
        """Take up a slot, and open its scene at the end of the tick. A failure changes nothing."""
        slot = self._current_slot if slot is None else slot
        data = self._migrated(slot, self._read(slot))
        if change_scene := change_scene and bool(data["scene"]):
            try:
                self.tree.change_scene_to_packed(load_scene(inside_project(data["scene"])))
            except (ValueError, RaytreeError) as error:
                raise SaveError(f'the scene of slot "{slot}" cannot be opened: {error}') from None
        self._begin(data["data"], data["nodes"], data["play_time"], change_scene)
        self._just_loaded, self.meta = str(slot), data["meta"]

    def new_game(self, scene: str | PackedScene | None = None) -> None:
        """Forget all progress, and open a scene afresh; by default the current one."""
        if scene is not None:
            self.tree.change_scene_to_packed(load_scene(scene) if isinstance(scene, str) else scene)
        elif self.tree._scenes_.coming is None and self.tree._scenes_.current is not None:
            self.tree.reload_current_scene()
        self._begin({}, {}, 0.0, scene_changes=self.tree._scenes_.coming is not None)

    def delete(self, slot: str | int) -> None:
        """Remove a slot and its backup. One that cannot be read is kept under another name."""
        self._file(slot).delete()
        self.changed.emit()

    def restore_backup(self, slot: str | int) -> None:
        """Go back to the save before the last. One that cannot be read is kept, as in `delete`."""
        self._file(slot).restore_backup()
        self.changed.emit()

    def add_migration(self, version: int, migrate: Callable[[dict[str, Any]], object]) -> None:
        """Have `migrate` change a save of this `save_version`, in place, into one of the next."""
        self._migrations[version] = migrate

    def end_tick(self, dt: float) -> None:
        if self._just_loaded is not None and self.tree._scenes_.coming is None:
            slot, self._just_loaded = self._just_loaded, None
            self.loaded.emit(slot)

    def _begin(
        self, data: dict[str, Any], nodes: dict[str, Any], play_time: float, scene_changes: bool
    ) -> None:
        self.data, self.meta = data, {}
        self._time_before = play_time - self.tree.tick / self.tree.tick_rate
        self._ledger.replace(nodes, scene_changes)

    def _file(self, slot: str | int) -> VersionedFile:
        if type(slot) not in (str, int) or not is_slot_name(str(slot)):
            raise SaveError(f"{slot!r:.80} cannot name a slot; use a number, or a line of text")
        return _SlotFile(self._vault, f"saves/{_file_stem(str(slot))}.json", _MEMBERS)

    def _read(self, slot: str | int) -> dict[str, Any]:
        if (data := self._file(slot).read()) is None:
            names = [each.name for each in self.slots()]
            raise SaveError(f'there is no slot "{slot}"{suggest(str(slot), names)}')
        return data

    def _migrated(self, slot: str | int, data: dict[str, Any]) -> dict[str, Any]:
        for version in range(data["version"], self._vault.project.settings.save_version):
            if version not in self._migrations:
                raise SaveError(
                    f'slot "{slot}" needs a migration from version {version}; '
                    f"call saves.add_migration({version}, ...) before loading"
                )
            if isinstance(result := self._migrations[version](data), dict):
                data = data | result
        return data


def is_slot_name(slot: str) -> bool:
    return bool(slot.strip()) and slot.isprintable() and len(_file_stem(slot)) <= _MOST_FILE_NAME


def _file_stem(slot: str) -> str:
    """Escaped, capitals too, so that no name leaves the folder or meets another on any system."""
    unsafe = "." if _WINDOWS_DEVICE.fullmatch(slot) else "[^a-z0-9_-]"
    return re.sub(unsafe, lambda found: "%" + found[0].encode().hex("%"), slot)
