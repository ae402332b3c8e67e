"""The pytest plugin, and the types of what it hands to tests."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["GameUnderTest", "Play"]

if TYPE_CHECKING:
    from framework.testing.game import GameUnderTest, Play
else:

    def __getattr__(name):  # every pytest run imports this package, so the game is imported late
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("framework.testing.game"), name)
