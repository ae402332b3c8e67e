"""The `connections` of a scene."""

from __future__ import annotations

import inspect
import math
from functools import lru_cache
from types import FunctionType
from typing import Any, NamedTuple

from pydantic_core import core_schema as core

from framework.core.errors import suggest
from framework.core.node import Node
from framework.core.node_path import NodePath
from framework.core.properties import unshared
from framework.core.signal import Signal, signals_of
from framework.scene import models
from framework.scene.limits import MAX_INLINE
from framework.scene.models import FLAG
from framework.scene.problems import Finding, Place, SceneError

# These take the name of another attribute, so they would let a file reach private ones.
BY_NAME = ("call_deferred", "set_deferred", "propagate_call")
_PLAIN = {"bool": bool, "int": int, "float": float, "str": str, "Node": Node}
_METHODS = (FunctionType, staticmethod, classmethod)


def _argument(value: Any, depth: int = 0) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("expected finite numbers")
    if depth > MAX_INLINE:
        raise ValueError(f"this is nested too deeply; the limit is {MAX_INLINE}")
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            _argument(item, depth + 1)
    return value


_PATH = models.checked_by(NodePath.from_data)
_NAME = core.str_schema(strict=True, min_length=1)
_MODEL = models.Model(
    "a connection",
    {"from": _PATH, "signal": _NAME, "to": _PATH, "method": _NAME}
    | {"one_shot": FLAG, "deferred": FLAG, "args": models.list_of(models.checked_by(_argument))},
    required=("from", "signal", "to", "method"),
    hints={"source": "from", "target": "to", "binds": "args", "function": "method"},
)


class Wire(NamedTuple):
    """A connection. Its paths start at the root of the scene that holds it.

    A part that could not be read is empty, so that the others can still be checked.
    """

    source: str
    signal: str
    target: str
    method: str
    one_shot: bool
    deferred: bool
    args: list[Any]
    place: Place
    sound_args: bool = True

    @classmethod
    def read(cls, raw: Any, place: Place, findings: list[Finding]) -> Wire | None:
        valid, whole = _MODEL.read_whole(raw, place, findings)
        if not valid:
            return None
        source, target = (valid[end] or "." if end in valid else "" for end in ("from", "to"))
        ends = source, valid.get("signal", ""), target, valid.get("method", "")
        flags = valid.get("one_shot", False), valid.get("deferred", False)
        sound_args = whole or "args" not in _MODEL.lost(raw, valid)
        return cls(*ends, *flags, valid.get("args", []), place, sound_args)

    def connect(self, root: Node) -> None:
        """Connect now; or, if an end lies outside the scene, once the scene is in the tree."""
        if root.is_inside_tree() or (root.has_node(self.source) and root.has_node(self.target)):
            source, target = root.get_node(self.source), root.get_node(self.target)
            if root.is_inside_tree() and (findings := self.problems(source, target)):
                raise SceneError(findings)
            listener = Adapter(target, self)
            signal = getattr(source, self.signal)
            signal.connect(listener, one_shot=self.one_shot, deferred=self.deferred)
        else:
            root.tree_entered.connect(lambda: self.connect(root), one_shot=True)

    def problems(self, source: Node | None, target: Node | None) -> list[Finding]:
        """What is wrong, given the ends that are known."""
        found = []
        signal = getattr(type(source), self.signal, None)
        if source is not None and self.signal and not isinstance(signal, Signal):
            hint = suggest(self.signal, signals_of(type(source)))
            message = f'{type(source).__name__} has no signal "{self.signal}"{hint}'
            found.append(Finding(self.place.at("signal"), message))
        if target is not None and self.method:
            types = signal.types if isinstance(signal, Signal) and self.sound_args else None
            if problem := self._method_problem(type(target), types):
                found.append(Finding(self.place.at("method"), problem))
        return found

    def _method_problem(self, cls: type, types: tuple[type, ...] | None) -> str | None:
        if self.method.startswith("_") or self.method in BY_NAME:
            fix = '; name it without the first "_"' if self.method.startswith("_on_") else ""
            return f'a connection calls public methods only, and cannot use "{self.method}"{fix}'
        if not isinstance(inspect.getattr_static(cls, self.method, None), _METHODS):
            hint = suggest(self.method, public_methods(cls))
            return f'{cls.__name__} has no method "{self.method}"{hint}'
        name, takes = f"{cls.__name__}.{self.method}", _parameters(cls, self.method)
        if len(self.args) > takes.most:
            most = f"{takes.most or 'no'} argument{'s' * (takes.most != 1)}"
            return f'{name} takes {most}, but "args" holds {len(self.args)}'
        if types is None:
            return None
        given = [*types[: takes.most - len(self.args)], *map(type, self.args)]
        if missing := [*takes.required[len(given) :], *takes.required_by_name]:
            gives = f'"{self.signal}" and "args" give {len(given)}'
            return (
                f'{name} also needs {", ".join(missing)}: {gives}; add to "args" or give a default'
            )
        for (parameter, wanted), kind in zip(takes.annotations, given, strict=False):
            if not _may_fit(kind, wanted):
                return (
                    f"{name} wants {wanted.__name__} for {parameter}, but would get {kind.__name__}"
                )
        return None


def public_methods(cls: type) -> list[str]:
    """Those that a connection may call; the class's own come first."""
    own_first = dict.fromkeys(name for base in cls.__mro__ for name in vars(base))
    public = [name for name in own_first if name[0] != "_" and name not in BY_NAME]
    return [name for name in public if isinstance(inspect.getattr_static(cls, name), _METHODS)]


class _Parameters(NamedTuple):
    most: int
    required: list[str]
    required_by_name: list[str]
    annotations: list[tuple[str, Any]]


@lru_cache(maxsize=1024)
def _parameters(cls: type, method: str) -> _Parameters:
    every = list(inspect.signature(getattr(cls, method)).parameters.values())
    takes_self = isinstance(inspect.getattr_static(cls, method), FunctionType)
    if takes_self and every and every[0].kind is not every[0].VAR_POSITIONAL:
        del every[0]
    positional = [p for p in every if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    return _Parameters(
        2**30 if any(p.kind is p.VAR_POSITIONAL for p in every) else len(positional),
        [p.name for p in positional if p.default is p.empty],
        [p.name for p in every if p.kind is p.KEYWORD_ONLY and p.default is p.empty],
        [(p.name, _PLAIN.get(str(p.annotation), p.annotation)) for p in positional],
    )


def _may_fit(given: Any, wanted: Any) -> bool:
    """False only where a number, text or a node would arrive in place of another of the three."""

    def family(kind: Any) -> object:
        families = ((int, float), str, Node) if isinstance(kind, type) else ()
        return next((family for family in families if issubclass(kind, family)), None)

    return None in (family(given), family(wanted)) or family(given) == family(wanted)


class Adapter:
    """Gives a method the leading arguments that it has room for, and then the file's."""

    __slots__ = ("__self__", "_args", "_method", "_room", "wire")

    def __init__(self, target: Any, wire: Wire) -> None:
        self.__self__, self.wire = target, wire
        self._method, self._args = getattr(target, wire.method), unshared(wire.args)
        cls: type = type(target)
        self._room = _parameters(cls, wire.method).most - len(wire.args)

    def __call__(self, *emitted: object) -> None:
        self._method(*emitted[: self._room], *self._args)

    # Equal to its method, so that a script can disconnect what a file connected.
    def __eq__(self, other: object) -> bool:
        if isinstance(other, Adapter):
            return bool(self._method == other._method and self._args == other._args)
        return bool(self._method == other)

    def __hash__(self) -> int:
        return hash(self._method)

    def __repr__(self) -> str:
        return str(self._method.__qualname__)
