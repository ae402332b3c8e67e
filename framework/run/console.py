"""Printing results and errors, for `raytree` and for an exported game."""

# Imports are late, so that help and completion answer at once.
import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import typer


def prepare_console(context: typer.Context) -> None:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, context.with_resource(Path(os.devnull).open("r+")))  # noqa: SIM115
    # Windows would give a file or a pipe its code page, which lacks even the lines of `tree`.
    is_code_page = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a console may lack a name's letters
            stream.reconfigure(
                encoding="utf-8" if is_code_page else None, errors="backslashreplace"
            )
    try:
        Path.cwd()
    except OSError:
        show(["the working folder has been removed; change to another"], err=True)
        raise typer.Exit(1) from None


@contextmanager
def reported() -> Iterator[None]:
    """Turn an error into its message and exit status 1."""
    try:
        yield
    except (BrokenPipeError, typer.BadParameter):
        raise
    except Exception as error:
        from framework.run.failures import explain

        try:
            sys.stdout.flush()
        except OSError:
            with suppress(OSError):
                sys.stdout.close()  # or Python would try it again on the way out
        print(explain(error), file=sys.stderr)
        raise typer.Exit(1) from None


def show(lines: Iterable[object], err: bool = False) -> None:
    from framework.core.errors import printable

    stream = sys.stderr if err else sys.stdout
    with reported():
        text = "".join(f"{printable(str(line))}\n" for line in lines)
        try:
            print(text, end="", file=stream, flush=True)
        except OSError as error:
            if error.errno == errno.EINVAL:  # how Windows says that the pipe's reader has gone
                raise BrokenPipeError(errno.EPIPE, error.strerror) from None
            raise
