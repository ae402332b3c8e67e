"""`Slot`: a property, or a part of one, that tweens and animations change."""

from __future__ import annotations

import inspect
import math
from functools import lru_cache
from numbers import Real
from typing import Annotated, Any

from framework.core.bounds import bounds_in
from framework.core.color import Color
from framework.core.errors import suggest
from framework.core.node2d import Node2D
from framework.core.properties import Configurable, Property, declarations, unwrap
from framework.core.rect import Rect2
from framework.core.vector import Vec2

TUPLES = (Vec2, Color, Rect2)
BLENDABLE = (float, int, *TUPLES)
UNBOUNDED = (-math.inf, math.inf)

_new = tuple.__new__
_PARTS: dict[type, dict[str, int | slice]] = {
    kind: {field: index for index, field in enumerate(kind._fields)} for kind in TUPLES
}
_PARTS[Rect2] |= {"position": slice(0, 2), "size": slice(2, 4)}


def blend(start: Any, end: Any, weight: float) -> Any:
    """A value of `end`'s type, part of the way to it. What cannot blend changes at the end."""
    kind = type(end)
    if kind is float and start is not None:
        return start + (end - start) * weight
    if kind is Vec2 and start is not None:
        return Vec2.lerp(start, end, weight)
    if kind not in BLENDABLE or start is None:
        return end if weight >= 1 else start
    if kind is int:
        return round(start + (end - start) * weight)
    return _new(kind, [a + (b - a) * weight for a, b in zip(start, end, strict=True)])


def plus(start: Any, change: Any) -> Any:
    if type(change) in TUPLES:
        return _new(type(change), [a + b for a, b in zip(start, change, strict=True)])
    return start + change


def kind_of(value: object) -> type:
    """The type to treat a value as, where nothing is declared."""
    if type(value) in (tuple, list) and len(value) == 2:  # type: ignore[arg-type]
        return Vec2
    return float if isinstance(value, Real) and not isinstance(value, int) else type(value)


def fitted(value: Any, kind: Any) -> Any:
    """A value from a script or a file as one of this type. Raises ValueError if it is not one."""
    try:
        if kind in (int, float):
            if not isinstance(value, Real) or isinstance(value, bool):
                raise TypeError("expected a number")
            result, numbers = (float(value) if kind is float else round(value)), [value]
        elif kind in TUPLES:
            result = kind.coerce(value)
            result = numbers = _new(kind, [part + 0.0 for part in result])
        elif kind in (bool, str) and not isinstance(value, kind):
            raise TypeError("expected true or false" if kind is bool else "expected text")
        else:
            return value
        if not all(map(math.isfinite, numbers)):
            raise ValueError("expected finite numbers")
    except (TypeError, ValueError, OverflowError) as error:
        cause = str(error) if str(error).startswith("expected") else f"expected a {kind.__name__}"
        raise ValueError(cause if repr(value) in cause else f"{cause}, not {value!r}") from None
    return result


class Entry:
    """One of the values that an object keeps by name. That object's `_entry_(name)` gives it."""

    value: Any
    bounds = UNBOUNDED  # of a number


class Slot:
    """What a path such as `"position"`, `"modulate:a"` or `"figures:speed"` leads to.

    Raises ValueError if there is no such property. A path `from_file` goes through declared
    properties only.
    """

    __slots__ = ("bounds", "holder", "kind", "known", "name", "part", "shortcut", "way", "whole")

    def __init__(self, holder: Any, path: str, from_file: bool = False) -> None:
        if not isinstance(path, str):
            raise TypeError(f'expected the name of a property, such as "position", not {path!r}')
        name, *parts = path.split(":")
        self.way: tuple[tuple[Any, str, Any], ...] = ()  # each holder, name and value on it
        while True:
            said = name
            if "/" in name and hasattr(holder, "_entry_"):  # as in "shader_parameter/amount"
                holder, name, from_file = holder._entry_(name), "value", False
            value = _read(holder, name, from_file)
            if not parts or isinstance(value, TUPLES):
                break
            if not (isinstance(value, Configurable) if from_file else hasattr(value, "__dict__")):
                raise ValueError(f'"{said}" is {value!r}, which has no part "{parts[0]}"')
            self.way += ((holder, name, value),)
            holder, name = value, parts.pop(0)
        if name in ("x", "y") and isinstance(holder, Node2D):
            name, parts, value = "position", [name], holder.position
        self.holder, self.name = holder, name
        cls: type = type(holder)
        self.known, declared, self.bounds = _declared(cls, name)
        if isinstance(holder, Entry):
            self.bounds = holder.bounds
        self.shortcut = _shortcut(cls, name)
        self.whole = self.kind = declared or kind_of(value)
        self.part: int | slice | None = None
        self._narrow_to(parts, said)

    def _narrow_to(self, parts: list[str], said: str) -> None:
        """Go on into a value, as `position:x` does into a rectangle."""
        for step in parts:
            choices = _PARTS.get(self.kind, {})
            if step not in choices:
                raise ValueError(f'"{said}" has no part "{step}"{suggest(step, choices)}')
            part = choices[step]
            self.kind = Vec2 if isinstance(part, slice) else float
            self.part = self.part.start + part if isinstance(self.part, slice) else part

    def __repr__(self) -> str:
        if isinstance(self.holder, Entry):
            return repr(self.holder)
        return f"{type(self.holder).__name__}.{self.name}"

    def is_stale(self) -> bool:
        """Whether a resource on the path has been replaced."""
        return any(getattr(holder, name) is not value for holder, name, value in self.way)

    def overlaps(self, other: Slot) -> bool:
        """Whether the two would write over each other."""
        if self.holder is not other.holder or self.name != other.name:
            return False
        return bool(self._indices() & other._indices())

    def _indices(self) -> set[int]:
        part = slice(4) if self.part is None else self.part
        return {*range(4)[part]} if isinstance(part, slice) else {part}

    def fit(self, value: Any, *, within_bounds: bool = True) -> Any:
        """A value as this slot's type. Raises ValueError if it does not suit."""
        known = self.known
        if known is None and self.kind is int and kind_of(value) is float:
            self.kind = self.whole = float  # `self.glow = 0` was not meant to stay whole
        try:
            if value is None and known and self.part is None and unwrap(known.hint)[0] is None:
                return None
            if self.kind not in (*BLENDABLE, bool, str):
                return known.convert(value) if known and known.convert else value
            result = fitted(value, self.kind)
            if within_bounds and known and known.numbers and result not in known.numbers:
                raise ValueError(f"expected {known.numbers}, not {value!r}")
            low, high = self.bounds
            if within_bounds and not known and self.bounds is not UNBOUNDED:
                if not low <= result <= high:
                    raise ValueError(f"expected {low:g} to {high:g}, not {value!r}")
        except (TypeError, ValueError, AttributeError) as error:
            raise ValueError(f"{self}: {error}") from None
        return result

    def get(self) -> Any:
        value = getattr(self.holder, self.name)
        if self.part is None:
            return value
        return _new(Vec2, value[self.part]) if self.kind is Vec2 else value[self.part]

    def set(self, value: Any) -> None:
        if self.part is not None:
            parts = list(getattr(self.holder, self.name))
            parts[self.part] = value
            value = _new(self.whole, parts)
        elif self.bounds is not UNBOUNDED and value is not None:  # a curve may overshoot
            value = self.kind(min(max(value, self.bounds[0]), self.bounds[1]))
        setattr(self.holder, self.name, value)


@lru_cache(maxsize=4096)
def _shortcut(cls: type, name: str) -> tuple[str, Any]:
    """Where a sound value can be put ("" for a plain position), and the method to call then."""
    member = getattr(cls, name, None)
    if member is Node2D.position:
        return "", Node2D._moved_
    if member is Node2D.rotation:
        return "_rotation_", cls._moved_  # type: ignore[attr-defined]
    watching = getattr(getattr(member, "fset", None), "__dict__", {})
    if "storage" not in watching:
        return name, None
    return watching["storage"], watching["changed"] and getattr(cls, watching["changed"])


def _read(holder: object, name: str, from_file: bool) -> Any:
    cls: type = type(holder)
    if name in _settable(cls, from_file):
        return getattr(holder, name, None)
    own = [] if from_file else [n for n in getattr(holder, "__dict__", ()) if n[0] != "_"]
    if not from_file and name in getattr(holder, "__dict__", ()):
        return getattr(holder, name)
    if isinstance(getattr(cls, name, None), property) and not name.startswith("_"):
        raise ValueError(f"{cls.__name__}.{name} cannot be set")
    hint = suggest(name, [*_settable(cls, from_file), *own])
    raise ValueError(f'{cls.__name__} has no property "{name}"{hint}')


@lru_cache(maxsize=1024)
def _settable(cls: type, from_file: bool) -> dict[str, None]:
    names: list[str] = []
    if issubclass(cls, Configurable):
        declared = declarations(cls)
        names = [*declared.properties, *sorted(declared.shortcuts)]
        names += ["x", "y"] if issubclass(cls, Node2D) else []
    for name in () if from_file else dir(cls):
        found = inspect.getattr_static(cls, name)
        if isinstance(found, property):
            names += [name] if found.fset else []
        elif isinstance(found, BLENDABLE) or inspect.ismemberdescriptor(found):
            names.append(name)
    return dict.fromkeys(names)


@lru_cache(maxsize=4096)
def _declared(cls: type, name: str) -> tuple[Property | None, Any, tuple[float, float]]:
    """A property's declaration, its type and its range, as far as there are any."""
    known = declarations(cls).properties.get(name) if issubclass(cls, Configurable) else None
    if known is None:
        return None, None, UNBOUNDED
    kind, arguments = unwrap(known.hint)
    limits: dict[str, float] = {}
    while kind in (None, Annotated):
        limits |= bounds_in(arguments[1:])
        kind, arguments = unwrap(arguments[0])
    if not limits or kind not in (int, float):
        return known, kind, UNBOUNDED
    least = 1 if kind is int else 1e-9
    low = limits.get("ge", limits.get("gt", -math.inf) + least)
    return known, kind, (low, limits.get("le", limits.get("lt", math.inf) - least))
