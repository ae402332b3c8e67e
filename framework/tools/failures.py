"""Telling the user what went wrong, in their terms."""

from __future__ import annotations

import traceback
from pathlib import Path
from types import FrameType

from framework.core.errors import RaytreeError, printable
from framework.core.node import Node

_PACKAGE = Path(__file__).parents[1]


def explain(error: BaseException) -> str:
    """For an exception in a script: the node, its scene file and the script's own traceback."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    first = next(
        (index for index, frame in enumerate(frames) if _is_ours(frame.f_code.co_filename)), 0
    )
    theirs = [frame for frame in frames[first:] if _is_script(frame)]
    node = _last_node(theirs) or _last_node(frames)
    lines = [] if node is None or not (theirs or node.is_inside_tree()) else [_whereabouts(node)]
    if isinstance(error, RaytreeError) and not theirs:
        lines.append(str(error))
    else:
        report = traceback.TracebackException.from_exception(error)
        if theirs:  # or else the fault is ours, and our frames are what a bug report needs
            report.stack[:] = report.stack[first:]
            _hide_our_frames(report)
        lines += report.format()
    return "\n".join(
        map(printable, "".join(f"{line.rstrip()}\n" for line in lines).split("\n")[:-1])
    )


def _is_ours(filename: str) -> bool:
    path = Path(filename)
    return path.is_relative_to(_PACKAGE) and not path.is_relative_to(_PACKAGE / "_shipped")


def _is_script(frame: FrameType) -> bool:
    return bool(getattr(frame.f_globals.get("__loader__"), "loads_project_scripts", False))


def _hide_our_frames(report: traceback.TracebackException) -> None:
    report.stack[:] = [
        f for f in report.stack if not (_is_ours(f.filename) or f.filename.startswith("<frozen"))
    ]
    for earlier in filter(None, (report.__cause__, report.__context__)):
        _hide_our_frames(earlier)


def _last_node(frames: list[FrameType]) -> Node | None:
    candidates = (frame.f_locals.get("self") for frame in reversed(frames))
    return next((each for each in candidates if isinstance(each, Node)), None)


def _whereabouts(node: Node) -> str:
    place = node.get_path() if node.is_inside_tree() else node.name or "a new node"
    scene = next((each.scene_file_path for each in node._lineage_() if each.scene_file_path), None)
    return f"Error in {place} ({type(node).__name__})" + (f", from {scene}:" if scene else ":")
