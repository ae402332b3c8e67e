"""Typed properties: the public, annotated attributes that constructors and scene files set."""

from __future__ import annotations

import inspect
import sys
import types
import typing
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, TypeVar

from framework.core.bounds import Numbers, bounds_in
from framework.core.errors import suggest
from framework.core.signal import Signal

_T = TypeVar("_T")
_E = TypeVar("_E", bound=Enum)
_Getter = TypeVar("_Getter", bound=Callable[..., object])

REQUIRED: Any = object()
_MUTABLE = (list, dict, set)


class Choice(Enum):
    """A built-in enum. A member equals the name that files and constructors give it by."""

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, str) and other == self.name.lower())

    def __hash__(self) -> int:
        return hash(self.name.lower())


class Property(NamedTuple):
    """What a class declares about one property."""

    name: str
    hint: Any
    default: Any
    owner: type
    storage: str  # where a checked value can be put directly, while the object is new
    convert: Callable[[Any], Any] | None  # turns what Python code may pass into the type
    numbers: Numbers | None  # what a `watched` number is held to when it is assigned


class _Watched:
    def __init__(self, default: Any, changed: str | None) -> None:
        self.default, self.changed = default, changed

    def __set_name__(self, owner: type, name: str) -> None:
        # A script's `phase` must not be kept where a node keeps its own `_phase_`.
        storage = f"_{name}_" if is_built_in(owner) else f"_watched_{name}_"
        setattr(owner, storage, self.default)
        setattr(owner, name, _watching_property(name, storage, self.changed))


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
        for base in cls.__mro__[:-1]:
            if base is cls or not issubclass(base, Configurable):
                names = {**_annotations_of(base), **vars(base)}
                for name in [name for name in names if not name.startswith("_")]:
                    _take_override(cls, base, name)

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
            elif name in declared.shortcuts or name in declared.unsupported:
                setattr(self, name, value)
            else:
                hint = suggest(name, declared.properties)
                raise TypeError(f'{cls.__name__} has no property "{name}"{hint}')
        if declared.required and not declared.own_constructor:
            missing = [name for name in declared.required if name not in properties]
            if missing:
                raise TypeError(f"{cls.__name__} needs a value for {', '.join(missing)}")

    def _copy_(self) -> Self:
        """A new object with the same properties, made in the way that a file makes one."""
        cls = type(self)
        declared = declarations(cls)
        copy = cls() if declared.own_constructor else cls.__new__(cls)
        for name in declared.properties:
            setattr(copy, name, unshared(getattr(self, name)))
        return copy

    def problems(self) -> typing.Iterable[str]:
        """Override this to tell `check` what is wrong with the way a file sets this object up.

        Start a message with a property's name, and it points at that property.
        """
        return ()


def is_built_in(cls: type) -> bool:
    return cls.__module__.startswith("framework.")


def _annotations_of(cls: type) -> dict[str, Any]:
    if sys.version_info >= (3, 14):  # where an annotation may name what does not exist yet
        from annotationlib import Format, get_annotations

        return get_annotations(cls, format=Format.FORWARDREF)
    else:
        return inspect.get_annotations(cls)


def _members(classes: tuple[type, ...], name: str) -> Iterator[tuple[type, Any]]:
    return ((base, vars(base)[name]) for base in classes if name in vars(base))


def _take_override(cls: type[Configurable], base: type, name: str) -> None:
    """Deal with a name of a new class, or of one of its mixins, that a later base has too."""
    place = cls.__mro__.index(base)
    later = list(_members(cls.__mro__[place + 1 :], name))
    if not later or any(_members(cls.__mro__[:place], name)):
        return
    value = vars(base).get(name, REQUIRED)
    owner, inherited = next((each for each in later if hasattr(each[1], "__get__")), later[0])
    if is_built_in(owner) and not is_built_in(base):
        if what := _would_hide(value, inherited):
            raise TypeError(
                f'{base.__name__} cannot have its own "{name}", which is {what} of '
                f"{owner.__name__}; choose another name"
            )
    if value is not REQUIRED and not hasattr(value, "__get__") and hasattr(inherited, "__set__"):
        # `z_index = 3` is a new default, and must not hide the setter.
        cls._presets_[name] = value
        if base is cls:
            delattr(cls, name)
        else:
            setattr(cls, name, inherited)


def _would_hide(value: Any, inherited: Any) -> str | None:
    """What a built-in member is, if raytree could not work with this value in its place."""
    if isinstance(inherited, Signal):
        return None if isinstance(value, Signal) else "a signal"
    if isinstance(inherited, types.FunctionType):
        is_method = callable(value) or (hasattr(value, "__get__") and not isinstance(value, Signal))
        return None if is_method and not isinstance(value, property) else "a method"
    if isinstance(value, Signal | types.FunctionType):
        return "a property"
    if isinstance(value, property):
        return "a property" if _storage_of(value) and hasattr(inherited, "__set__") else None
    if isinstance(inherited, property) and inherited.fset is None and value is not REQUIRED:
        return "a read-only property"
    return None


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
    if cls._declared_ is None:
        cls._declared_ = _declare(cls)
    return cls._declared_


def _declare(cls: type[Configurable]) -> Declarations:
    bases = cls.__mro__[:-1]
    presets: dict[str, Any] = {}
    for base in reversed(bases):
        presets |= vars(base).get("_presets_", {})
    hints, initial = _read_annotations(cls)
    properties, unsupported = {}, set()
    for name, (hint, owner) in hints.items():
        as_declared, storage = _default_and_storage(cls, name)
        default = presets.pop(name, as_declared)
        if not is_property_type(hint):
            unsupported.add(name)
        elif default is not REQUIRED or issubclass(owner, Configurable):
            properties[name] = _property(name, hint, default, owner, storage)
            default = properties[name].default
        if default is not as_declared or type(default) in _MUTABLE:
            initial[storage] = default
    builders = (base for base in bases if vars(base).keys() & {"__init__", "__new__"})
    shortcuts = {name for base in bases for name in _setters(base)}
    return Declarations(
        properties,
        required=tuple(name for name, known in properties.items() if known.default is REQUIRED),
        initial=initial | presets,
        shortcuts=frozenset(shortcuts | getattr(cls, "_shortcuts_", set())),
        unsupported=frozenset(unsupported),
        own_constructor=any(not base.__module__.startswith("framework.core.") for base in builders),
    )


def _read_annotations(cls: type) -> tuple[dict[str, tuple[Any, type]], dict[str, Any]]:
    """Each public name's type and owner; and the private lists, dicts and sets to be copied."""
    hints: dict[str, tuple[Any, type]] = {}
    private: dict[str, Any] = {}
    for base in reversed(cls.__mro__[:-1]):
        annotations = _annotations_of(base)
        for name, accessor in _setters(base).items():
            if hasattr(accessor.fget, "exported_default"):
                annotations[name] = _returned_by(accessor.fget, base, name)
        for name, annotation in annotations.items():
            if _is_class_variable(annotation):
                hints.pop(name, None)
            elif name.startswith("_"):
                if type(value := getattr(cls, name, None)) in _MUTABLE:
                    private[name] = value
            elif not (name == "name" and hasattr(cls, "_name_")):  # files set a node's elsewhere
                hints[name] = _redeclared(name, hints.get(name), _resolve(annotation, base), base)
    return hints, private


def _setters(cls: type) -> dict[str, property]:
    """The public `@property`s of this very class that can be assigned."""
    return {
        name: each
        for name, each in vars(cls).items()
        if isinstance(each, property) and each.fset and not name.startswith("_")
    }


def _property(name: str, hint: Any, default: Any, owner: type, storage: str) -> Property:
    if default is None and not is_built_in(owner):
        hint = hint | None
    convert = _converter(hint)
    if convert and default is not REQUIRED:
        try:
            default = convert(default)
        except (TypeError, ValueError) as error:
            raise TypeError(
                f'{default!r} does not suit "{name}", which {owner.__name__} declares as '
                f"{_core_of(hint).__name__}: {error}"
            ) from None
    return Property(name, hint, default, owner, storage, convert, _numbers(hint))


def _returned_by(getter: Any, owner: type, name: str) -> Any:
    if "return" not in getter.__annotations__:
        raise TypeError(f"{owner.__name__}.{name} is exported, so it needs a return annotation")
    return getter.__annotations__["return"]


def _is_class_variable(annotation: Any) -> bool:
    """By its text, since the type inside may exist only for type checkers."""
    return str(annotation).partition("[")[0].endswith("ClassVar")


def _redeclared(name: str, old: tuple[Any, type] | None, hint: Any, base: type) -> tuple[Any, type]:
    """A property's type and owner. A script can narrow a built-in one, but not change it."""
    if old is None or not is_built_in(old[1]) or is_built_in(base) or not is_property_type(old[0]):
        return hint, base
    was, now = _core_of(old[0]), _core_of(hint)
    if is_property_type(hint) and (now is was or was in getattr(now, "__mro__", ())):
        return hint, base
    if is_property_type(hint) and not _converter(old[0]) and (was, now) != (float, int):
        raise TypeError(
            f'{base.__name__} cannot have its own "{name}", which is a property of '
            f"{old[1].__name__}, of type {was.__name__}; choose another name"
        )
    return old


def _core_of(hint: Any) -> Any:
    """A hint's outer kind, past any limits and `| None`."""
    kind, arguments = unwrap(hint)
    return _core_of(arguments[0]) if arguments and kind in (None, Annotated) else kind


def _storage_of(accessor: property) -> str | None:
    """Where a watched property keeps its value."""
    return getattr(accessor.fset, "storage", None)


def _default_and_storage(cls: type, name: str) -> tuple[Any, str]:
    overridden = False  # by a script's own `@property`, which then has to see every value
    for _, found in _members(cls.__mro__, name):
        if isinstance(found, property):
            if storage := _storage_of(found):
                return getattr(cls, storage), name if overridden else storage
            if hasattr(found.fget, "exported_default"):
                return vars(found.fget)["exported_default"], name
            overridden = True
        elif not isinstance(found, types.MemberDescriptorType):  # a slot has no default
            return found, name
    return REQUIRED, name


def _resolve(annotation: Any, owner: type) -> Any:
    """The type that an annotation names, or None if the name exists only for type checkers."""
    module = sys.modules.get(owner.__module__)
    names = {**(vars(module) if module else {}), owner.__name__: owner}
    holder = type("holder", (), {"__annotations__": {"value": annotation}})
    inner = {name: value for name, value in vars(owner).items() if isinstance(value, type)}
    try:
        return typing.get_type_hints(holder, names, inner, include_extras=True)["value"]
    except (NameError, AttributeError, TypeError):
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


def _numbers(hint: Any) -> Numbers | None:
    kind, arguments = unwrap(hint)
    if optional := kind is None:
        kind, arguments = unwrap(arguments[0])
    number, *extras = arguments if kind is Annotated else (kind,)
    return Numbers(bounds_in(extras), optional) if number in (int, float) else None


def _not_text(values: Any) -> Any:
    if isinstance(values, str):
        raise TypeError(f'expected a list, such as ["{values}"]')
    return values


def enum_names(kind: type[_E]) -> dict[str, _E]:
    """An enum's members under the lower-case names that files use."""
    return {name.lower(): each for name, each in kind.__members__.items()}


def choose(choices: Mapping[str, _T], name: object) -> _T:
    """The choice of that name, or an error that offers the nearest."""
    if not isinstance(name, str):
        raise ValueError(f"expected one of {', '.join(choices)}")
    if name not in choices:
        raise ValueError(f'"{name}" is not a choice{suggest(name, choices)}')
    return choices[name]


def member(kind: type[_E], value: object) -> _E:
    """An enum's member, given as itself or by name."""
    return value if isinstance(value, kind) else choose(enum_names(kind), value)


def unshared(value: Any) -> Any:
    """A value whose lists and dicts are new. Resources inside stay shared."""
    kind = type(value)
    if kind is list:
        return [unshared(item) for item in value]
    if kind is dict:
        return {key: unshared(item) for key, item in value.items()}
    return set(value) if kind is set else value


def _watching_property(name: str, storage: str, changed: str | None) -> property:
    def assign(self: Configurable, value: Any) -> None:
        # Scripts often assign the same flag on every tick, which should cost no redrawing.
        # The same list may have been changed, though, as by `+=`.
        if value is (old := getattr(self, storage)) and type(value) not in _MUTABLE:
            return
        known = (self._declared_ or declarations(type(self))).properties.get(name)
        if known is not None and known.convert is not None:
            value = known.convert(value)
        elif known is not None and known.numbers is not None and value not in known.numbers:
            raise ValueError(f"{type(self).__name__}.{name} takes {known.numbers}, not {value!r}")
        if value is not old:
            setattr(self, storage, value)
            if changed is not None:
                getattr(self, changed)()

    vars(assign).update(storage=storage, changed=changed)
    return property(attrgetter(storage), assign)
