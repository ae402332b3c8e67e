"""What scripts can call and read on a class, for `types` and the manual's reference."""

import inspect
import re
import sys
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any

from framework.core.service import Service
from framework.core.signal import BoundSignal, Signal

_ATTRIBUTE = re.compile(
    r"((?:^ +#.*\n)*)"  # the comment above
    r"""^ {1,8}((?:self\.)?\w+) *[:=](?:[^#"'\n]|"[^"\n]*"|'[^'\n]*')*"""  # its name, and the code
    r'(?:# *(.*))?(?:\n +"""(.*?)""")?',  # the comment beside, and the string under
    re.MULTILINE,
)

# How the loader and the writer convert a value. Scripts assign one, or call its `load`.
_FOR_FILES = "coerce", "from_data", "from_file", "to_data"


def members(cls: type, leaving_out: Collection[str]) -> Iterator[tuple[str, str]]:
    """Public methods, signals and attributes, each with its meaning."""
    seen = {*leaving_out, *_FOR_FILES}
    if cls is Signal:  # scripts use the one that each node makes of it
        cls = BoundSignal
        seen.update(cls.__slots__)
    if issubclass(cls, Service) and cls is not Service:
        seen.update(vars(Service), ["tree"])  # the hooks that the tree calls
    for owner in cls.__mro__:
        for name, text, meaning in _own_members(owner) if owner.__module__ != "builtins" else ():
            if not name.startswith("_") and name not in seen:
                seen.add(name)
                yield text, " ".join(meaning.split())


def _own_members(owner: type) -> Iterator[tuple[str, str, str]]:
    """Each one's name, how it is shown, and its meaning."""
    for name, member in vars(owner).items():
        member = getattr(member, "__func__", member)
        if inspect.isfunction(member):
            yield name, name + signature_of(member), docstring(member)
        elif isinstance(member, Signal):
            yield name, f"signal {name}({', '.join(argument_names(member))})", comment(owner, name)
        elif isinstance(member, property | cached_property):
            written = member.__doc__ != attrgetter.__doc__  # a watched property takes its getter's
            yield name, name, (written and member.__doc__) or comment(owner, name)
        elif not name.isupper() and not callable(member):
            yield name, name, comment(owner, name)
    for name in inspect.get_annotations(owner):
        if not name.isupper():
            yield name, name, comment(owner, name)
    for key, meaning in _comments(owner).items():
        if key.startswith("self.") and meaning:  # one without a comment is a working value
            name = key.removeprefix("self.")
            yield name, name, meaning


def argument_names(signal: Signal) -> list[str]:
    return [getattr(kind, "__name__", str(kind)) for kind in signal.types]


def docstring(thing: Any) -> str:
    has_its_own = inspect.isclass(thing) or inspect.isfunction(thing)
    return inspect.cleandoc(thing.__doc__ or "") if has_its_own else ""


class _Bare(str):
    """An annotation that `Signature` prints without quotes."""

    def __repr__(self) -> str:
        return str(self)


def signature_of(function: Any) -> str:
    def bare(hint: Any) -> Any:
        return _Bare(hint) if isinstance(hint, str) else hint

    signature = inspect.signature(function)
    parameters = [
        each.replace(annotation=bare(each.annotation))
        for each in signature.parameters.values()
        if each.name not in ("self", "cls")
    ]
    result = bare(signature.return_annotation)
    text = str(signature.replace(parameters=parameters, return_annotation=result))
    text = re.sub(r"<(?:built-in function )?([\w.]+)[^<>]*>", r"\1", text)  # an enum's member, say
    return re.sub(r"framework(\.[a-z]\w*)+\.", "", text.removesuffix(" -> None"))


def comment(owner: type, name: str) -> str:
    return _comments(owner).get(name, "")


@lru_cache(maxsize=64)
def _comments(owner: type) -> dict[str, str]:
    """For each attribute, the comment beside it, or the string under it, or the comment above."""
    comments: dict[str, str] = {}
    for above, name, beside, under in _ATTRIBUTE.findall(_source(owner)):
        lines = (line.strip("# ") for line in above.splitlines())
        comments.setdefault(name, beside or under or " ".join(lines))
    return comments


def _source(owner: type) -> str:
    """`inspect.getsource` would parse the whole module again for each of its classes."""
    try:
        module = inspect.getsource(sys.modules[owner.__module__])
    except (KeyError, OSError, TypeError):
        return ""
    indent = " +" if "." in owner.__qualname__ else ""
    pattern = rf"(?ms)^({indent})class {owner.__name__}\b.*?(?=^\1(?:class|def) |\Z)"
    return found[0] if (found := re.search(pattern, module)) else ""
