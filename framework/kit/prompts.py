"""The look of a prompt that stands in the world, such as "[E] Talk"."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from framework.core.color import Color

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
