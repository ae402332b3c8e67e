"""How commands lay out their results, and ask."""

# Imports are late, so that help and completion answer at once.
import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from typing import Any, get_type_hints

import typer
from typer.core import TyperGroup

from framework.run.console import reported, show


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

    hints = get_type_hints(command.callback)
    for parameter in command.get_params(context):
        parameter.process_value = partial(process, parameter)


@contextmanager
def scripts_kept_off_stdout() -> Iterator[None]:
    with reported(), redirect_stdout(sys.stderr):
        yield


def show_diff(diff: str) -> None:
    """Tabs and line endings stay as they are, so that `patch` can apply it."""
    from framework.core.errors import printable

    with reported():
        if hasattr(sys.stdout, "reconfigure") and not sys.stdout.isatty():
            # Windows would write its code page to a pipe, and a CR before every LF.
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
        print(re.sub(r"(?:[^\t\r\n]|\r(?!\n))+", lambda text: printable(text[0]), diff), end="")
        sys.stdout.flush()


def columns(rows: list[tuple[str, str]]) -> list[str]:
    width = min(max((len(left) for left, _ in rows), default=0), 48)
    return [f"{left:<{width}}  {right}".rstrip() for left, right in rows]


def show_outcome(work: Callable[[], Any]) -> None:
    with scripts_kept_off_stdout():
        diff, notes = work()
    show_diff(diff)
    show(notes, err=True)


def show_report(report: Any, as_json: bool) -> bool:
    """Returns whether there are problems."""
    problems, files = [*report.unfound, *report.problems], report.files
    show([json.dumps([problem._asdict() for problem in problems])] if as_json else report.problems)
    found = f"{len(problems) or 'No'} problem{'s' * (len(problems) != 1)}"
    show([problem.message for problem in report.unfound], err=True)
    show(
        [f"{found} in {files} file{'s' * (files != 1)}."] if files or not problems else [], err=True
    )
    return bool(problems)


def pick_recent() -> str:
    from framework.tools.recent import recent_scenes

    with reported():
        choices = {str(number): ref for number, ref in enumerate(recent_scenes(), 1)}
    if not choices:
        show(["Nothing has been opened yet. `raytree list` shows what there is to open."], err=True)
        raise typer.Exit(1)
    show((f"{number:>2}  {ref}" for number, ref in choices.items()), err=True)
    while True:
        print("Open which? [1] ", end="", file=sys.stderr, flush=True)
        if not (answer := sys.stdin.readline()):
            raise typer.Abort
        if (number := answer.strip() or "1") in choices:
            return choices[number]
        show([f"Type a number from 1 to {len(choices)}."], err=True)
