"""Dragging out nine-tiles and waterfalls, and swapping their styles and kinds."""

from __future__ import annotations

from typing import Any

from framework.core.rect import Rect2
from framework.editor import operations
from framework.editor.numbers import tidy
from framework.editor.rebasing import rebase_branch
from framework.editor.session import Session
from framework.editor.view import Drag, View
from framework.scene.editing.slots import members
from framework.scene.loading import running
from framework.scene.paths import LIBRARY, PROJECT_FILE, json_files
from framework.scene.project import Project
from framework.tools.editing import boxes, floor, nodes

STONE, WATER = "raytree:styles.json#stone", "raytree:waterfalls.json#water"
_USUAL_SIZE = {"platform": (64, 32), "waterfall": (32, 96)}


def choices(project: Project, kind: str) -> list[str]:
    """References to the project's and the library's resources or scenes of a built-in type."""
    found = []
    for document in (*project.scan(), *map(project.document, json_files(LIBRARY))):
        for entry in document.entries.values():
            raw = members(entry.raw)
            inherits = kind == "Waterfall" and "waterfalls.json" in str(raw.get("instance"))
            if raw.get("type") == kind or inherits:
                found.append(project.reference_to(entry))
    return list(dict.fromkeys(found))


def drag_out(view: View, tool: str, reference: str) -> Drag:
    """A click without a drag gives a box of the usual size."""
    session, start = view.session, view.snapped(view.pointer)
    parent = operations.default_parent(session)
    source, values = ("NineTile", {"style": reference}) if tool == "platform" else (reference, {})
    raw: dict[str, Any] = {"type" if values else "instance": source, "properties": dict(values)}
    edit, home, preview = session.files.begin(), session.home_to_change(parent), session.preview
    assert preview is not None
    with running(session.project):
        rebase_branch(edit.project, raw, session.project.root / PROJECT_FILE, home.file.path)
        ghost: Any = preview.add_ghost(nodes.draft_of(edit, home, raw))
    shown: list[Rect2] = []

    def follow() -> None:
        end = view.snapped(view.pointer)
        box = Rect2.around([start, end])
        least = view.grid if view.snaps != view.skips_snap else 1
        box = Rect2(*box.position, *(_USUAL_SIZE[tool] if end == start else box.size.maxf(least)))
        if shown != [box]:
            shown[:] = [box]
            preview.show_value(ghost, "position", box.position)
            preview.show_value(ghost, "size", box.size)

    def finish() -> None:
        sized = values | {"size": tidy(shown[0].size)}
        operations.add(session, source, parent, shown[0].position, sized, tool.title())

    return Drag(follow, finish)


def restyle(session: Session, path: str, style: str) -> None:
    with session.edit(f"Restyle {session.spot(path).name}") as edit:
        boxes.restyle(edit, session.home_to_change(path), _whole(session, style), (), ())


def switch_extra(session: Session, path: str, extra: str, is_on: bool) -> None:
    on, off = ([extra], []) if is_on else ([], [extra])
    with session.edit(f"Switch {extra} {'on' if is_on else 'off'}") as edit:
        boxes.restyle(edit, session.home_to_change(path), None, on, off)


def swap_kind(session: Session, path: str, kind: str) -> None:
    with session.edit(f"Change the kind of {session.spot(path).name}") as edit:
        boxes.swap_kind(edit, session.home_to_change(path), _whole(session, kind))


def reach_floor(session: Session, path: str) -> None:
    with running(session.project):
        size = floor.measure(session.node(path))
    session.set_value(path, "size", size)


def _whole(session: Session, reference: str) -> str:
    """The commands read a path from the working folder, which may not be the root."""
    is_built_in = reference.startswith("raytree:")
    return reference if is_built_in else f"{session.project.root.as_posix()}/{reference}"
