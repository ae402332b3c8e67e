"""`SettingControl`: a control that shows one of the player's settings, and changes it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

from framework.core.errors import RaytreeError, suggest
from framework.core.properties import watched
from framework.input.events import FULL_SCREEN
from framework.scene.loading import current_project
from framework.ui.control import Control
from framework.ui.translation import LOCALE

if TYPE_CHECKING:
    from framework.core.signal import BoundSignal
    from framework.core.tree import SceneTree

# The settings that raytree itself follows: the control that suits each, and its default.
_BUILT_IN: dict[str, tuple[str, Any]] = {
    FULL_SCREEN: ("toggle", False),
    LOCALE: ("choice", None),
    "shake_strength": ("slider", 1.0),
    "flash_strength": ("slider", 1.0),
    "volume/": ("slider", None),
    "mute/": ("toggle", None),
    "bindings": ("", None),
    "bus_volumes": ("", None),
}
_SUITED = {"toggle": "a CheckButton", "choice": "an OptionButton", "slider": "a slider"}


class SettingControl(Control):
    """The base of the controls that take a `setting`."""

    # The key of a saved setting to show and change, such as "fullscreen" or "volume/Music".
    setting: str = watched("", "_bind_")

    _sort_: ClassVar[str] = ""  # of control, as `_BUILT_IN` has it
    _bound_to_: SceneTree | None = None
    _unset_: Any = None  # its own value, which is the default of a setting of the game's
    _announcing_ = False  # a value that it has taken up, which is not to be written back

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        yield from self._setting_problems_()

    def _setting_problems_(self) -> Iterator[str]:
        family, bus = _split(self.setting)
        if family not in _BUILT_IN:
            if family.lower().replace("_", "") in (FULL_SCREEN, LOCALE, "volume/", "mute/"):
                yield f'setting "{self.setting}" would do nothing{suggest(family, _BUILT_IN)}'
        elif (sort := _BUILT_IN[family][0]) != self._sort_:
            needs = f"needs {_SUITED[sort]}" if sort else "is not one value"
            yield f'setting "{self.setting}" {needs}'
        elif family.endswith("/") and bus not in (buses := _bus_names()):
            yield f'setting: there is no bus "{bus}"{suggest(bus, buses)}'

    # What each kind of control has

    def _held_value_(self) -> Any:
        """What it shows, as the setting holds that."""
        raise NotImplementedError

    def _hold_value_(self, value: Any) -> None:
        """Show a setting's value, and emit nothing."""
        raise NotImplementedError

    def _value_signal_(self) -> tuple[BoundSignal, Any]:
        """The signal for a change, and its argument."""
        raise NotImplementedError

    # Keeping the two in step

    def _enter_(self) -> None:
        self._bind_()

    def _exit_(self) -> None:
        self._unbind_()

    def _is_built_in_(self) -> bool:
        return _split(self.setting)[0] in _BUILT_IN

    def _bind_(self) -> None:
        self._unbind_()
        if not self.setting or (tree := self._tree_) is None:
            return
        for problem in self._setting_problems_():
            raise RaytreeError(f"{self!r}: {problem}")
        if self._unset_ is None:
            self._unset_ = self._held_value_()
        if self._take_up_():  # listeners may not be ready yet
            self.call_deferred(self._announce_)
        self._bound_to_ = tree
        tree.settings.changed.connect(self._setting_changed_)
        self._value_signal_()[0].connect(self._store_)

    def _unbind_(self) -> None:
        if self._bound_to_ is not None:
            self._bound_to_.settings.changed.disconnect(self._setting_changed_)
            self._value_signal_()[0].disconnect(self._store_)
            self._bound_to_ = None

    def _setting_changed_(self, key: str) -> None:
        if not self._announcing_ and self._take_up_():
            self._announce_()

    def _take_up_(self) -> bool:
        before = self._held_value_()
        self._hold_value_(self._stored_())
        return bool(self._held_value_() != before)

    def _announce_(self) -> None:
        signal, argument = self._value_signal_()
        self._announcing_ = True
        try:
            signal.emit(argument)
        finally:
            self._announcing_ = False

    def _stored_(self) -> Any:
        tree, (family, bus) = self.get_tree(), _split(self.setting)
        if family == "volume/":
            return tree.audio.get_bus_volume_linear(bus)
        if family == "mute/":
            return tree.audio.is_bus_mute(bus)
        default = _BUILT_IN.get(family, ("", None))[1]
        return tree.settings.get(self.setting, self._unset_ if default is None else default)

    def _store_(self, shown: object) -> None:
        if self._announcing_ or (tree := self._bound_to_) is None:
            return
        (family, bus), value = _split(self.setting), self._held_value_()
        if family in ("volume/", "mute/"):
            audio = tree.audio
            (audio.set_bus_mute if family == "mute/" else audio.set_bus_volume_linear)(bus, value)
            audio.save_bus_volumes()
        else:
            tree.settings.set(self.setting, value)


def _split(key: str) -> tuple[str, str]:
    """`"volume/Music"` as `"volume/"` and `"Music"`."""
    family, slash, bus = key.partition("/")
    return family + slash, bus


def _bus_names() -> list[str]:
    from framework.audio.buses import AudioBusLayout

    try:
        layout = current_project().linked("buses")
    except RaytreeError:  # which is reported at the layout
        layout = None
    return list((layout or AudioBusLayout())._all_buses_())
