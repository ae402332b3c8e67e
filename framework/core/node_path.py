"""`NodePath`, the property type for a link to another node."""

from __future__ import annotations

from typing import Any


class NodePath(str):
    """A path such as `"../Plate"`, which `check` verifies. The empty path means no node."""

    __slots__ = ()

    @classmethod
    def from_data(cls, data: Any) -> NodePath:
        if not isinstance(data, str):
            raise ValueError('expected a node path, such as "../Plate"')
        return cls(data.replace("\\", "/"))

    @classmethod
    def coerce(cls, value: str) -> NodePath:
        if not isinstance(value, str):
            raise TypeError(f"expected a node path, not {value!r}; a node has get_path()")
        return cls(value)
