"""How commands lay out their results, and ask."""

# Imports are late, so that help and completion answer at once.
from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING

import typer

from framework.core.errors import counted
from framework.run.console import reported, show

if TYPE_CHECKING:
    from framework.scene.checking import Report
    from framework.tools.editing.session import Outcome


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


def show_outcome(work: Callable[[], Outcome]) -> None:
    with scripts_kept_off_stdout():
        diff, notes = work()
    show_diff(diff)
    show(notes, err=True)


def show_report(report: Report, as_json: bool) -> bool:
    """Returns whether there are problems."""
    problems, files = [*report.unfound, *report.problems], report.files
    show([json.dumps([problem._asdict() for problem in problems])] if as_json else report.problems)
    found = counted(len(problems), "problem", "No")
    show([problem.message for problem in report.unfound], err=True)
    if files or not problems:
        show([f"{found} in {counted(files, 'file')}."], err=True)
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
