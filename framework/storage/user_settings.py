"""`UserSettings`: what the player has chosen, which is kept between runs."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, overload

from framework.core.errors import warn
from framework.core.service import Server
from framework.core.signal import Signal
from framework.storage.values import decode, encode
from framework.storage.vault import Vault
from framework.storage.versioned import SaveError, VersionedFile

if TYPE_CHECKING:
    from framework.core.tree import SceneTree

_T = TypeVar("_T")
_REST = 0.5  # seconds between writes for one key, as while a slider is dragged


class UserSettings(Server):
    """Values by name, as `get_tree().settings`. A change is saved by itself."""

    changed = Signal(str)  # with the key

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self.problem: SaveError | None = None  # why changes are not being saved
        self._file = VersionedFile(tree.service(Vault), "settings.json", {"values": dict})
        self._values: dict[str, Any] = {}
        self._version = self._file.version
        self._unsaved = False
        self._resting: tuple[str, int] = ("", 0)  # the key last written, and until which tick
        self._unfit: set[str] = set()
        self._load()

    @overload
    def get(self, key: str) -> Any: ...
    @overload
    def get(self, key: str, default: _T) -> _T: ...
    def get(self, key: str, default: Any = None) -> Any:
        """A value, as the type of `default`; or `default`, if there is none that fits."""
        if key not in self._values:
            return default
        value, hint = self._values[key], type(default)
        try:
            return decode(value, float if (hint, type(value)) == (int, float) else hint)
        except ValueError as error:
            if key not in self._unfit:
                self._unfit.add(key)
                warn(f'the setting "{key}" is passed over: {error}')
            return default

    def has(self, key: str) -> bool:
        return key in self._values

    def keys(self) -> list[str]:
        return list(self._values)

    def set(self, key: str, value: object) -> None:
        try:
            data = encode({key: value})[key]
        except ValueError as error:
            raise SaveError(f'the setting "{key}" cannot be saved: {error}') from None
        if key not in self._values or repr(self._values[key]) != repr(data):
            self._values[key] = data
            self._touched(key)

    def _get_share_(self, key: str) -> float:
        """A setting from 0 to 1, such as how strong an effect is. It starts at 1."""
        return min(max(self.get(key, 1.0), 0.0), 1.0)

    def _set_share_(self, key: str, share: float) -> None:
        if not 0 <= share <= 1:
            raise ValueError(f"{key} is from 0 to 1, not {share}")
        self.set(key, share + 0.0)

    def erase(self, key: str) -> None:
        if key in self._values:
            del self._values[key]
            self._touched(key)

    def save(self) -> None:
        """Write now. Raises `SaveError`, where `set` only reports."""
        self._unsaved = False
        self._file.write({"values": self._values})
        self.problem = None

    def _flush_(self) -> None:
        """Write any change that is waiting, and only report a failure."""
        if self._unsaved:
            self._save_or_report("")

    def reset(self) -> None:
        """Go back to the defaults. A file that could not be read is kept under another name."""
        self._file.delete()
        self._load()

    def restore_backup(self) -> None:
        self._file.restore_backup()
        self._load()

    def add_migration(self, version: int, migrate: Callable[[dict[str, Any]], object]) -> None:
        """If the file was from this `save_version` or before, have `migrate` change its values."""
        if self._version <= version < self._file.version:
            migrate(self._values)
            self._values = encode(self._values)

    def end_tick(self, dt: float) -> None:
        if self._unsaved and self.tree.tick >= self._resting[1]:
            self._save_or_report(self._resting[0])

    def close(self) -> None:
        self._flush_()

    def _load(self) -> None:
        before, self._values, self.problem, self._unsaved = self._values, {}, None, False
        try:
            if (data := self._file.read()) is not None:
                self._values, self._version = data["values"], data["version"]
        except SaveError as error:
            self._report(error)
        for key in before | self._values:
            if before.get(key) != self._values.get(key):
                self.changed.emit(key)

    def _touched(self, key: str) -> None:
        self._unsaved = True
        if key != self._resting[0] or self.tree.tick >= self._resting[1]:
            self._save_or_report(key)
        self.changed.emit(key)

    def _save_or_report(self, key: str) -> None:
        self._resting = key, self.tree.tick + round(_REST * self.tree.tick_rate)
        try:
            self.save()
        except SaveError as error:
            self._report(error)

    def _report(self, error: SaveError) -> None:
        if str(error) != str(self.problem):
            warn(str(error))
        self.problem = error
