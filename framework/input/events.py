"""`InputEvent`, what `handle_input` is handed."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, fields

from framework.core.errors import RaytreeError, nearest
from framework.core.vector import Vec2

TEXT = "ui_text"
FULL_SCREEN = "fullscreen"  # the setting that a window follows


class Notice:
    """What a recording holds beside actions. Each has text in place of a strength."""

    JOIN = "@join"  # with the seat
    LEAVE = "@leave"
    UNPLUG = "@unplug"
    REPLUG = "@replug"
    DEVICE = "@device"  # that a player has changed to
    CONTROL = "@control"  # that was pressed for "press a key"
    CAP = "@cap"  # a key, a space, and what is printed on it
    SCREEN = "@screen"  # "full" or "window", as F11 has made it


def unknown_action(action: str, known: Collection[str]) -> RaytreeError:
    match = nearest(action, known)
    hint = f'did you mean "{match}"?' if match else 'add it to "input" in project.json'
    return RaytreeError(f'there is no action "{action}"; {hint}')


@dataclass(frozen=True, slots=True)
class InputEvent:
    """One player's press or release of one action, or some typed text."""

    action: str
    strength: float
    player: int
    position: Vec2  # of the pointer, in the viewport
    _known_actions: Collection[str]
    text: str = ""  # what was typed or pasted, if the action is "ui_text"
    echo: bool = False  # whether this repeats a press that is still held

    def __repr__(self) -> str:
        extra = f", text={self.text!r}" if self.text else ", echo=True" if self.echo else ""
        return f"InputEvent({self.action!r}, strength={self.strength}, player={self.player}{extra})"

    def to_data(self) -> dict[str, object]:
        """As `--trace` shows it."""
        return {f.name: getattr(self, f.name) for f in fields(self) if not f.name.startswith("_")}

    def is_action(self, action: str) -> bool:
        if action not in self._known_actions:
            raise unknown_action(action, self._known_actions)
        return action == self.action

    def is_pressed(self) -> bool:
        return self.strength > 0

    def is_released(self) -> bool:
        return self.strength == 0

    def is_echo(self) -> bool:
        return self.echo

    def is_action_pressed(self, action: str, allow_echo: bool = False) -> bool:
        return self.is_action(action) and self.strength > 0 and (allow_echo or not self.echo)

    def is_action_released(self, action: str) -> bool:
        return self.is_action(action) and self.strength == 0

    def get_action_strength(self, action: str) -> float:
        return self.strength if self.is_action(action) else 0.0
