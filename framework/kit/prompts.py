"""The look and place of a prompt that stands in the world, such as "[E] Talk"."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.core.color import Color
from framework.core.vector import Pair

if TYPE_CHECKING:
    from framework.ui.prompt import PromptLabel


def world_prompt(name: str, **properties: Any) -> PromptLabel:
    """Outlined, in front of everything, and as bright in a dark room as in a lit one."""
    from framework.ui.prompt import PromptLabel  # a level with only coins needs no text

    return PromptLabel(
        name,
        outline_color=Color("#0d0f1e"),
        z_index=100,
        material={"light_mode": "unshaded"},
        **properties,
    )


def stand_prompt(label: PromptLabel, foot: Pair) -> None:
    """For this tick. It names the thing under it, so a game's hints are what give way."""
    from framework.kit.callouts import Callouts

    Callouts.of(label).place(label, foot, priority=1)
