"""Keeping a hot function quick when it meets many classes."""

from collections.abc import Callable
from types import FunctionType
from typing import TypeVar, cast

_F = TypeVar("_F", bound=Callable[..., object])


def own_copy(function: _F) -> _F:
    """A copy for one class to use. Python tunes each attribute access in it to a single class."""
    code = function.__code__.replace()
    return cast(_F, FunctionType(code, function.__globals__, argdefs=function.__defaults__))
