"""Completing and parsing the words of a command line."""

# Imports are late, so that help and completion answer at once.
from __future__ import annotations

import inspect
import os
import re
from functools import partial
from typing import TYPE_CHECKING, Any, get_type_hints

import typer
from typer.core import TyperGroup

if TYPE_CHECKING:
    from framework.core.rect import Rect2


class Commands(TyperGroup):
    """Typer's group, less two of its habits."""

    def main(self, *args: Any, **named: Any) -> Any:
        # On Windows, Typer would expand `*`, `~`, `$` and `%` even in quotes, as in a label's text.
        named["windows_expand_args"] = False
        return super().main(*args, **named)

    def parse_args(self, ctx: Any, args: list[str]) -> Any:
        _convert_only_when_needed(self, ctx)
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        if command is not None:
            _convert_only_when_needed(command, ctx)
        return name, command, rest


def _convert_only_when_needed(command: Any, context: Any) -> None:
    """Typer loads all of pydantic to convert a value, which doubles a quick command's time.

    Text needs no converting, and nor does an option that was left out.
    """

    def process(parameter: Any, context: Any, value: Any) -> Any:
        if value is None and not parameter.required:
            return None
        if isinstance(value, str) and hints.get(parameter.name) in (str, str | None):
            return value
        return type(parameter).process_value(parameter, context, value)

    # From Python 3.14, Typer's wrapper lacks the annotations that `with_run_options` assigns.
    hints = get_type_hints(inspect.unwrap(command.callback))
    for parameter in command.get_params(context):
        parameter.process_value = partial(process, parameter)


class BashWord(str):
    """A completion that Typer matches as it is, but prints escaped: bash would not escape it."""

    def __format__(self, _: str) -> str:
        return re.sub(r"[^\w#./@%+=,-]", r"\\\g<0>", self)


def complete_scene(incomplete: str) -> list[str]:
    from framework.tools import listing

    word = BashWord if os.environ.get("_RAYTREE_COMPLETE") == "complete_bash" else str
    return list(map(word, listing.complete_scene(incomplete)))


def complete_type(incomplete: str) -> list[str]:
    from framework.core.registry import NODE_TYPES, RESOURCE_TYPES

    return [name for name in (*NODE_TYPES, *RESOURCE_TYPES) if name.startswith(incomplete)]


def parse_region(text: str) -> Rect2:
    from framework.core.rect import Rect2

    try:
        x, y, width, height = map(int, text.split(","))
    except ValueError:
        raise typer.BadParameter(
            "expected four whole numbers, such as 0,0,320,180", param_hint="--region"
        ) from None
    if min(width, height) < 1 or max(abs(x), abs(y)) > 2**31:
        raise typer.BadParameter(
            "expected a width and a height of 1 or more, near the scene", param_hint="--region"
        )
    return Rect2(x, y, width, height)


def assignments(words: list[str] | None, **options: object) -> dict[str, str]:
    """KEY=VALUE words, and the options that stand for properties."""
    values = {key: str(value) for key, value in options.items() if value is not None}
    for word in words or ():
        key, equals, value = word.partition("=")
        if not (key and equals):
            raise typer.BadParameter(f"expected KEY=VALUE, such as position=16,8, not {word!r}")
        if key in values:
            raise typer.BadParameter(f"{key!r} is given twice")
        values[key] = value
    return values


def _pair(text: str | None, name: str, example: str, above: float = -1e300) -> str | None:
    from framework.tools.editing.arguments import numbers_in

    numbers = numbers_in(text or "") or []
    if text is not None and not (len(numbers) == 2 and all(above < n < 1e300 for n in numbers)):
        positive = " above 0" * (above == 0)
        raise typer.BadParameter(
            f"expected two numbers{positive}, as in {example}", param_hint=name
        )
    return text


def box_values(
    words: list[str] | None, size: str | None, at: str | None, **more: object
) -> dict[str, str]:
    position, size = _pair(at, "--at", "64,-16"), _pair(size, "--size", "96x32", above=0)
    return assignments(words, position=position, size=size, **more)
