"""`Resource`, the base of shared, typed data."""

from typing import Any, Self

from framework.core import registry
from framework.core.properties import Configurable


class Resource(Configurable):
    """Shared, typed data, such as a tile set or an enemy's figures.

    Subclass it and annotate properties as on a node. Every reference to a resource gets the same
    object.
    """

    @classmethod
    def coerce(cls, value: Any) -> Self:
        """A reference such as `"figures.json#slime"`, or a dict of properties, as a resource."""
        if isinstance(value, dict):
            return cls(**value)
        loaded = registry.lookup("load_resource")(value) if isinstance(value, str) else value
        if not isinstance(loaded, cls):
            raise TypeError(f"expected a {cls.__name__}, not {value!r}")
        return loaded

    def duplicate(self) -> Self:
        """A copy that can be changed without touching the shared one."""
        return self._copy_()
