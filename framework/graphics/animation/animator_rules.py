"""The data of an `Animator`: its parameters, and the rules that pick a clip from them."""

from __future__ import annotations

import inspect
import json
import math
import operator
import re
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any, NamedTuple

from framework.core.errors import suggest
from framework.core.node_path import NodePath
from framework.core.properties import Choice
from framework.core.resource import Resource
from framework.core.slot import fitted
from framework.core.vector import Vec2, is_number
from framework.graphics.animation.values import Datum

NAME = r"[^\W\d]\w*"
_CONDITION = re.compile(rf"(not\s+)?({NAME})\s*(?:(==|!=|<=|>=|<|>)\s*(\"[^\"]*\"|[\w.+-]+))?")
_TESTS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le}
_TESTS |= {">": operator.gt, ">=": operator.ge}
_QUESTIONS = ("is_", "has_", "can_", "get_", "length")  # the methods that a binding may call

_VALUES = frozenset((bool, int, float, str, Vec2))
_ABSENT: Any = object()


class ParameterKind(Choice):
    """The type of an animator's parameter. A trigger is a flag that clears itself."""

    BOOL = 0
    INT = 1
    FLOAT = 2
    TEXT = 3
    TRIGGER = 4


class AnimatorParameter(Resource):
    """A typed value that rules test. Scripts set it, or it follows a node's property."""

    kind: ParameterKind  # its type
    default: Datum | None = None  # or else false, 0 or ""
    bind: str = ""  # what it follows, such as "velocity:x", "velocity:length" or "is_on_floor"
    source: NodePath = NodePath("..")  # the node that `bind` reads, from the `Animator`
    absolute: bool = False  # whether a bound number loses its sign

    def problems(self) -> Iterator[str]:
        if self.kind is ParameterKind.TRIGGER and (self.bind or self.default):
            yield 'a trigger has no "bind" or "default"; connect a signal to set_trigger'
        if self.absolute and not (self.bind and self.get_type() in (int, float)):
            yield 'absolute applies to an int or a float that has a "bind"'
        try:
            self.get_default()
        except ValueError as error:
            yield f"default: {error}"

    def get_type(self) -> type:
        return (bool, int, float, str, bool)[self.kind._value_]

    def get_default(self) -> Any:
        return self.get_type()() if self.default is None else self._fit_(self.default.value)

    def _fit_(self, value: Any) -> Any:
        """Raises ValueError if the value is not of this kind."""
        result = fitted(value, self.get_type())
        if self.kind is ParameterKind.INT and result != value:
            raise ValueError(f"expected a whole number, not {value!r}")
        return result

    def _read_(self, value: Any) -> Any:
        """The bound value on a node. Raises ValueError if there is none of this kind."""
        for name in self.bind.split(":"):
            value = _member_of(value, name)
        if isinstance(value, Enum):
            value = value.name.lower()
        kind = type(value)
        if kind is not self.get_type() or (kind is float and not math.isfinite(value)):
            value = self._fit_(value)
        return abs(value) if self.absolute else value


def _member_of(holder: object, name: str) -> Any:
    found = _ABSENT if name.startswith("_") else getattr(holder, name, _ABSENT)
    if type(found) in _VALUES:  # as nearly all are
        return found
    title = type(holder).__name__
    if found is _ABSENT:
        public = [each for each in dir(holder) if each[0] != "_"]
        raise ValueError(f'{title} has no property "{name}"{suggest(name, public)}')
    if inspect.ismodule(found) or isinstance(found, type):
        raise ValueError(f"{title}.{name} is not a value")
    if not callable(found):
        return found
    function = getattr(found, "__func__", None)
    if not (function and name.startswith(_QUESTIONS)) or (
        function.__code__.co_argcount - len(function.__defaults__ or ()) > 1
    ):
        raise ValueError(
            f"{title}.{name} cannot be bound: a method takes no arguments, and its name starts "
            "with is_, has_, can_ or get_"
        )
    return found()


class Condition(NamedTuple):
    """A test of one parameter: `"grounded"`, `"not grounded"`, `"speed > 10"`, `"mood == sad"`."""

    text: str
    name: str
    negated: bool
    test: str
    value: Any

    @classmethod
    def from_data(cls, data: Any) -> Condition:
        match = _CONDITION.fullmatch(data.strip()) if isinstance(data, str) else None
        if match is None:
            raise ValueError(
                'expected one test, such as "grounded", "not grounded" or "speed > 10"; list '
                "several that must all hold, or write a rule for each alternative"
            )
        negated, name, test, word = match.groups("")
        try:
            value = json.loads(word)
        except ValueError:
            value = word
        return cls(data, name, bool(negated), test, value)

    @classmethod
    def coerce(cls, text: str) -> Condition:
        return cls.from_data(text)

    def to_data(self) -> str:
        return self.text

    def holds(self, values: Mapping[str, Any]) -> bool:
        value = values[self.name]
        return bool(_TESTS[self.test](value, self.value) if self.test else value) != self.negated

    def check(self, parameters: Mapping[str, AnimatorParameter]) -> None:
        """Raises ValueError if it makes no sense with these parameters."""
        if (parameter := parameters.get(self.name)) is None:
            raise ValueError(f'there is no parameter "{self.name}"{suggest(self.name, parameters)}')
        kind, is_numeric = parameter.kind.name.lower(), parameter.get_type() in (int, float)
        if not self.test:
            if parameter.get_type() is not bool:
                raise ValueError(f'"{self.name}" is of kind {kind}, so compare it with a value')
        elif kind == "trigger" or not (is_numeric or self.test in ("==", "!=")):
            raise ValueError(f'"{self.name}" is of kind {kind}, which has no "{self.test}"')
        elif not (
            is_number(self.value) if is_numeric else type(self.value) is parameter.get_type()
        ):
            raise ValueError(f'"{self.text}" compares a parameter of kind {kind} with another kind')


class AnimatorRule(Resource):
    """Names the clip to play when all of its conditions hold."""

    play: str  # an animation of the target
    when: list[Condition] = []  # with none, it always holds
    after: list[str] = []  # if given, it can begin only while one of these is the present clip
    finish: bool = True  # whether a clip that does not loop plays to its end
    interrupt: bool = False  # whether it cuts short such a clip of this rule or a later one

    def _holds_(self, values: Mapping[str, Any]) -> bool:
        for condition in self.when:  # noqa: SIM110 (`all` takes three times as long)
            if not condition.holds(values):
                return False
        return True
