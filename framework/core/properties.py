"""Typed properties: the public, annotated attributes that constructors and scene files set."""

from __future__ import annotations

import inspect
import sys
import types
import typing
from collections.abc import Callable, Mapping
from enum import Enum
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, TypeVar

from framework.core.errors import suggest

_T = TypeVar("_T")
_Getter = TypeVar("_Getter", bound=Callable[..., object])

REQUIRED: Any = object()


class Limit(NamedTuple):
    """Bounds that `check` enforces: `speed: Annotated[float, Limit(ge=0)] = 90`."""

    ge: float | None = None
    gt: float | None = None
    le: float | None = None
    lt: float | None = None


Positive = Annotated[float, Limit(gt=0)]
NotNegative = Annotated[float, Limit(ge=0)]


class Property(NamedTuple):
    """What a class declares about one property."""

    name: str
    hint: Any
    default: Any
    owner: type
    storage: str  # where a checked value can be put directly, while the object is new
    convert: Callable[[Any], Any] | None  # turns what Python code may pass into the type


class _Watched(NamedTuple):
    default: Any
    changed: str | None


def watched(default: _T, changed: str | None = None) -> _T:
    """Declare a property that converts what is assigned to it, and then calls method `changed`.

    A scene file's values are stored without that call.
    """
    return typing.cast(_T, _Watched(default, changed))


def export(default: object) -> Callable[[_Getter], _Getter]:
    """Under `@property`, makes it one that files can set. The type is the getter's."""

    def mark(getter: _Getter) -> _Getter:
        vars(getter)["exported_default"] = default
        return getter

    return mark


class Configurable:
    """The base of nodes and resources. Its constructor takes any property by keyword.

    Attributes with one underscore on each side belong to raytree, so that they never collide with
    a script's own private names.
    """

    _presets_: ClassVar[dict[str, Any]] = {}
    _declared_: ClassVar[Declarations | None] = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._declared_ = None
        cls._presets_ = {}
        for name, value in list(vars(cls).items()):
            if isinstance(value, _Watched):
                setattr(cls, f"_{name}_", value.default)
                setattr(cls, name, _watching_property(cls, name, value.changed))
            elif not hasattr(value, "__get__") and not name.startswith("_"):
                # `z_index = 3` in a subclass is a new default, and must not hide the setter.
                inherited = (vars(base)[name] for base in cls.__mro__[1:] if name in vars(base))
                if hasattr(next(inherited, None), "__set__"):
                    cls._presets_[name] = value
                    delattr(cls, name)

    def __new__(cls, *args: Any, **properties: Any) -> Self:
        self = object.__new__(cls)
        self._initialise_()
        return self

    def _initialise_(self) -> None:
        for name, value in (self._declared_ or declarations(type(self))).initial.items():
            setattr(self, name, unshared(value))

    def __init__(self, **properties: Any) -> None:
        cls = type(self)
        declared = self._declared_ or declarations(cls)
        for name, value in properties.items():
            if known := declared.properties.get(name):
                setattr(self, name, known.convert(value) if known.convert else value)
            elif name in declared.shortcuts:
                setattr(self, name, value)
            else:
                hint = suggest(name, declared.properties)
                raise TypeError(f'{cls.__name__} has no property "{name}"{hint}')
        if declared.required and not declared.own_constructor:
            missing = [name for name in declared.required if name not in properties]
            if missing:
                raise TypeError(f"{cls.__name__} needs a value for {', '.join(missing)}")

    def problems(self) -> typing.Iterable[str]:
        """Override this to tell `check` what is wrong with the way a file sets this object up.

        Start a message with a property's name, and it points at that property.
        """
        return ()


class Declarations(NamedTuple):
    """Everything that a class's annotations say."""

    properties: dict[str, Property]
    required: tuple[str, ...]
    initial: dict[str, Any]  # defaults that cannot simply stay on the class
    shortcuts: frozenset[str]  # settable from Python but not from files, such as `x`
    unsupported: frozenset[str]  # annotated, with a type that files cannot hold
    own_constructor: bool


def declarations(cls: type[Configurable]) -> Declarations:
    """Read a class's properties. This waits for first use, when forward references resolve."""
    if cls._declared_ is not None:
        return cls._declared_
    hints: dict[str, tuple[Any, type]] = {}
    presets: dict[str, Any] = {}
    shortcuts: set[str] = set()
    for base in reversed(cls.__mro__[:-1]):
        presets |= vars(base).get("_presets_", {})
        for name, annotation in inspect.get_annotations(base).items():
            if not name.startswith("_"):
                hints[name] = _resolve(annotation, base), base
        for name, member in vars(base).items():
            if isinstance(member, property) and member.fset and not name.startswith("_"):
                shortcuts.add(name)
                if hasattr(member.fget, "exported_default"):
                    hints[name] = _resolve(member.fget.__annotations__["return"], base), base
    properties, initial, unsupported = {}, {}, set()
    for name, (hint, owner) in hints.items():
        if hint is ClassVar or typing.get_origin(hint) is ClassVar:
            continue
        default, storage = _default_and_storage(cls, name)
        default = presets.pop(name, default)
        if not is_property_type(hint):
            unsupported.add(name)
        elif default is not REQUIRED or issubclass(owner, Configurable):
            convert = _converter(hint)
            if convert and default is not REQUIRED:
                default = convert(default)
            properties[name] = Property(name, hint, default, owner, storage, convert)
        as_declared = _default_and_storage(cls, name)[0]
        if default is not as_declared or type(default) in (list, dict, set):
            initial[storage] = default
    builders = (base for base in cls.__mro__[:-1] if vars(base).keys() & {"__init__", "__new__"})
    cls._declared_ = Declarations(
        properties,
        tuple(name for name, known in properties.items() if known.default is REQUIRED),
        initial | presets,
        frozenset(shortcuts | getattr(cls, "_shortcuts_", set())),
        frozenset(unsupported),
        any(not base.__module__.startswith("framework.core.") for base in builders),
    )
    return cls._declared_


def _default_and_storage(cls: type, name: str) -> tuple[Any, str]:
    members = (vars(base)[name] for base in cls.__mro__ if name in vars(base))
    # A slot has no default, but the property that it stands in for has.
    default = next((m for m in members if not isinstance(m, types.MemberDescriptorType)), REQUIRED)
    if not isinstance(default, property):
        return default, name
    if isinstance(default.fget, attrgetter):
        return getattr(cls, f"_{name}_"), f"_{name}_"
    return getattr(default.fget, "exported_default", REQUIRED), name


def _resolve(annotation: Any, owner: type) -> Any:
    """The type that an annotation names, or None if the name exists only for type checkers."""
    module = sys.modules.get(owner.__module__)
    names = {**(vars(module) if module else {}), owner.__name__: owner}
    holder = type("holder", (), {"__annotations__": {"value": annotation}})
    inner = {name: value for name, value in vars(owner).items() if isinstance(value, type)}
    try:
        return typing.get_type_hints(holder, names, inner, include_extras=True)["value"]
    except (NameError, TypeError):
        return None


def unwrap(hint: Any) -> tuple[Any, tuple[Any, ...]]:
    """A hint's outer kind and its arguments. Any optional is `(None, (the other type,))`."""
    kind, arguments = typing.get_origin(hint), typing.get_args(hint)
    if kind in (types.UnionType, typing.Union):
        others = tuple(argument for argument in arguments if argument is not types.NoneType)
        return (None if len(others) == 1 else typing.Union), others
    return kind or hint, arguments


def is_property_type(hint: Any) -> bool:
    """Whether files can hold values of this type."""
    if hint is None:
        return False
    kind, arguments = unwrap(hint)
    if kind in (None, Annotated, list):
        return bool(arguments) and is_property_type(arguments[0])
    if kind is dict:
        return len(arguments) == 2 and arguments[0] is str and is_property_type(arguments[1])
    if kind is Literal:
        return all(isinstance(choice, str) for choice in arguments)
    return isinstance(kind, type) and (
        kind in (bool, int, float, str) or issubclass(kind, Enum) or hasattr(kind, "coerce")
    )


def _converter(hint: Any) -> Callable[[Any], Any] | None:
    kind, arguments = unwrap(hint)
    if kind is Annotated:
        return _converter(arguments[0])
    if kind is None:
        inner = _converter(arguments[0])
        return inner and (lambda value: None if value is None else inner(value))
    if kind in (list, dict):
        item = _converter(arguments[-1]) or (lambda value: value)
        if kind is dict:
            return lambda values: {key: item(value) for key, value in values.items()}
        return lambda values: [item(value) for value in _not_text(values)]
    if kind is Literal:
        return lambda value: choose({choice: choice for choice in arguments}, value)
    if issubclass(kind, Enum):
        members = enum_names(kind)
        return lambda value: choose(members, value) if isinstance(value, str) else kind(value)
    if kind is bool:
        return bool
    if hasattr(kind, "coerce"):
        return lambda value: value if isinstance(value, kind) else kind.coerce(value)
    return None


def _not_text(values: Any) -> Any:
    if isinstance(values, str):
        raise TypeError(f'expected a list, such as ["{values}"]')
    return values


def enum_names(kind: type[Enum]) -> dict[str, Enum]:
    """An enum's members under the lower-case names that files use."""
    return {name.lower(): member for name, member in kind.__members__.items()}


def choose(choices: Mapping[str, _T], name: object) -> _T:
    """The choice of that name, or an error that offers the nearest."""
    if not isinstance(name, str):
        raise ValueError(f"expected one of {', '.join(choices)}")
    if name not in choices:
        raise ValueError(f'"{name}" is not a choice{suggest(name, choices)}')
    return choices[name]


def unshared(value: Any) -> Any:
    """A value whose lists and dicts are new. Resources inside stay shared."""
    kind = type(value)
    if kind is list:
        return [unshared(item) for item in value]
    if kind is dict:
        return {key: unshared(item) for key, item in value.items()}
    return set(value) if kind is set else value


def _watching_property(owner: type[Configurable], name: str, changed: str | None) -> property:
    storage = f"_{name}_"

    def assign(self: Configurable, value: Any) -> None:
        convert = (owner._declared_ or declarations(owner)).properties[name].convert
        if convert is not None:
            value = convert(value)
        # Scripts often assign the same flag on every tick, which should cost no redrawing.
        if value is not getattr(self, storage):
            setattr(self, storage, value)
            if changed is not None:
                getattr(self, changed)()

    return property(attrgetter(storage), assign)
