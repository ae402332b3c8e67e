"""`PromptLabel`, text that names the controls which are bound now."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from framework.core.bounds import Limit
from framework.core.controls import MAX_PLAYERS
from framework.core.properties import watched
from framework.core.vector import Vec2
from framework.input.input_map import placeholder_problems
from framework.ui.label import Label


class PromptLabel(Label):
    """A label in which `{jump}` shows the key or button for that action, on the device in use."""

    # Whose controls; or else those of the nearest `player` above, or of whoever pressed last.
    player: Annotated[int, Limit(ge=0, lt=MAX_PLAYERS)] | None = watched(None, "_refresh_")

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        yield from placeholder_problems("text", self.text)

    def _stay_legible_(self) -> None:
        """In the world, grow by as much as the camera has zoomed out."""
        growth = 1 / min(abs(self.get_canvas_transform().get_scale().y), 1)
        if growth != 1 or self.scale.y != 1:
            self.scale = Vec2(growth, growth)

    def _enter_(self) -> None:
        self.input.map.changed.connect(self._refresh_)

    def _exit_(self) -> None:
        self.input.map.changed.disconnect(self._refresh_)

    def _wording_(self) -> str:
        text = super()._wording_()
        return text if self._tree_ is None else self.input.format(text)
