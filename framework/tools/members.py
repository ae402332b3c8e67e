"""What scripts can call and read on a class, for `types` and the manual's reference."""

import inspect
import re
from collections.abc import Collection, Iterator
from typing import Any

from framework.core.service import Service


def members(cls: type, leaving_out: Collection[str]) -> Iterator[tuple[str, str]]:
    """Public methods with their signatures, Python properties and fields, each with its meaning."""
    seen = set(leaving_out)
    if issubclass(cls, Service) and cls is not Service:
        seen.update(vars(Service))  # the hooks that the tree calls
    for owner in cls.__mro__:
        for key, member in vars(owner).items() if owner.__module__ != "builtins" else ():
            if key.startswith("_") or key in seen:
                continue
            seen.add(key)
            member = getattr(member, "__func__", member)
            is_method = inspect.isfunction(member)
            if is_method or isinstance(member, property) or key in getattr(owner, "_fields", ()):
                call = signature_of(member) if is_method else ""
                yield key + call, " ".join(docstring(member).split())


def docstring(thing: Any) -> str:
    has_its_own = inspect.isclass(thing) or inspect.isfunction(thing) or isinstance(thing, property)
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
