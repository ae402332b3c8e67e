"""Values and calls in files whose types depend on the node that they are meant for."""

from __future__ import annotations

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from framework.core.errors import RaytreeError, suggest
from framework.core.node import Node
from framework.core.slot import fitted
from framework.core.vector import is_number
from framework.scene.limits import MAX_INLINE
from framework.scene.wiring import BY_NAME

_PLAIN = {"float": float, "int": float, "str": str}


class Datum(NamedTuple):
    """Any JSON value. It is checked once the property that it is for is known."""

    value: Any

    @classmethod
    def from_data(cls, data: Any) -> Datum:
        level = [data]
        for _ in range(MAX_INLINE):
            if any(type(each) in (int, float) and not is_number(each) for each in level):
                raise ValueError("expected finite numbers")
            inner = [each for each in level if isinstance(each, list)]
            inner += [list(each.values()) for each in level if isinstance(each, dict)]
            if not (level := [each for items in inner for each in items]):
                return cls(data)
        raise ValueError(f"this is nested too deeply; the limit is {MAX_INLINE}")

    @classmethod
    def coerce(cls, value: Any) -> Datum:
        return cls(value)

    def to_data(self) -> Any:
        return self.value


def known_node(start: Node, path: str) -> Any:
    """The node at a path, if it can be judged. Loading itself reports a path to nowhere."""
    node = start.get_node_or_null(path)
    return None if hasattr(node, "_stands_in_") else node


def check_call(node: Node, method: str, args: Sequence[object]) -> None:
    """Raises ValueError unless a file may call this method with these arguments."""
    cls = type(node)
    if method.startswith("_") or method in BY_NAME:
        raise ValueError(f'a file calls public methods only, and cannot use "{method}"')
    if not inspect.isroutine(getattr(cls, method, None)):
        public = [n for n in dir(cls) if n[0] != "_" and inspect.isroutine(getattr(cls, n))]
        raise ValueError(f'{cls.__name__} has no method "{method}"{suggest(method, public)}')
    signature = inspect.signature(getattr(node, method))
    try:
        for name, value in signature.bind(*args).arguments.items():
            wanted = signature.parameters[name].annotation
            kind = _PLAIN.get(getattr(wanted, "__name__", str(wanted)))
            if kind and not isinstance(value, tuple | bool):
                fitted(value, kind)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{cls.__name__}.{method}: {error}") from None


@contextmanager
def noting(found: list[str], subject: str) -> Iterator[None]:
    """Turn a bad value into a message about its subject, and go on."""
    try:
        yield
    except (ValueError, RaytreeError) as error:
        found.append(f"{subject}: {error}")


def refuse(node: Node, problems: Sequence[str]) -> None:
    """For nodes that `check` has not seen, or whose targets it could not."""
    if problems:
        raise RaytreeError(f"{node!r}: {problems[0]}")
