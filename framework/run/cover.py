"""`Cover`, the base of what a developer sees on top of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from framework.core.service import Service

if TYPE_CHECKING:
    from framework.core.transform import Transform2D
    from framework.core.tree import SceneTree
    from framework.graphics.rendering.easel import Easel

TOGGLE_KEY, PAUSE_KEY, STEP_KEY = DEBUG_KEYS = "key:f3", "key:f9", "key:f10"


class Cover(Service):
    """Is drawn last, at the window's resolution, and may hold the game still."""

    holds = False  # while true, a `Display` plays no ticks but these:
    steps = 0

    def draw_over(self, easel: Easel, views: dict[int, Transform2D], seconds: float | None) -> None:
        """`views` lead from each canvas to the easel. A frame took `seconds`; a picture, None."""

    def key_pressed(self, control: str) -> None:
        """A key that the game does not bind."""


def covers_of(tree: SceneTree) -> list[Cover]:
    return [service for service in tree._services_ if isinstance(service, Cover)]
