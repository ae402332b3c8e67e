"""The menus' commands and their shortcuts."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from framework.core.vector import Vec2
from framework.editor import operations, transforming
from framework.editor.node_paths import counted, topmost
from framework.editor.tool_bar import TOOLS

if TYPE_CHECKING:
    from framework.editor.app import Editor

_WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


def install(editor: Editor) -> None:
    session, view, viewport, add = editor.session, editor.view, editor.viewport, editor.add_command

    def separate(menu: str) -> None:
        add(menu, "", "", lambda: None)

    def is_open() -> bool:
        return session.root is not None and viewport.is_shown

    def has_selection() -> bool:
        return bool(session.selection) and viewport.is_shown

    def copy() -> None:
        imgui.set_clipboard_text(operations.copied(session, session.selection))
        session.say(counted("Copied", topmost(session.selection)))

    def delete() -> None:
        operations.remove(session, session.selection)

    def cut() -> None:
        copy()
        delete()

    def nudge(way: Vec2, by_grid: bool) -> None:
        transforming.nudge(session, way * (view.grid if by_grid else 1))

    def paste() -> None:
        at = view.snapped(view.pointer) if view.is_hovered else None
        operations.paste(session, imgui.get_clipboard_text() or "", at)

    def select_all() -> None:
        tops = [session.spot(".")]
        tops = list(tops[0].children.values()) if session.entry.kind == "set" else tops
        paths = [child.path for top in tops for child in top.children.values()]
        session.select(path for path in paths if not session.is_locked(path))

    def switch(label: str, shortcut: str, name: str) -> None:
        is_on = partial(getattr, view, name)
        add("View", label, shortcut, lambda: setattr(view, name, not is_on()), checked=is_on)

    add("File", "New scene...", "Ctrl+N", editor.ask_new_scene)
    add("File", "Save", "Ctrl+S", editor.save)
    add("File", "Reload from the disk", "", lambda: session.reload([]))
    add("File", "Quit", "Ctrl+Q", editor.ask_to_quit)
    add("Edit", "Undo", "Ctrl+Z", session.undo, lambda: session.done)
    add("Edit", "Redo", "Ctrl+Shift+Z", session.redo, lambda: session.undone)
    add("", "Redo", "Ctrl+Y", session.redo)
    separate("Edit")
    add("Edit", "Cut", "Ctrl+X", cut, has_selection)
    add("Edit", "Copy", "Ctrl+C", copy, has_selection)
    add("Edit", "Paste", "Ctrl+V", paste, is_open)
    add(
        "Edit",
        "Duplicate",
        "Ctrl+D",
        lambda: operations.duplicate(session, session.selection),
        has_selection,
    )
    add("Edit", "Delete", "Del", delete, has_selection)
    separate("Edit")
    add("Edit", "Select all", "Ctrl+A", select_all, is_open)
    add("Edit", "Drop to the ground", "PageDown", lambda: transforming.drop(view), has_selection)
    for key, way in _WAYS.items():
        add("", "Nudge", key, partial(nudge, Vec2(*way), False), has_selection)
        add("", "Nudge", f"Shift+{key}", partial(nudge, Vec2(*way), True), has_selection)
    add("View", "Frame the selection", "F", lambda: view.frame(session.selection or ["."]), is_open)
    add("View", "Frame everything", "Shift+F", lambda: view.frame(["."]), is_open)
    add("View", "Zoom in", "=", lambda: view.zoom_by(1), is_open)
    add("View", "Zoom out", "-", lambda: view.zoom_by(-1), is_open)
    separate("View")
    switch("Grid", "Ctrl+G", "shows_grid")
    switch("Snap to the grid", "Shift+G", "snaps")
    switch("Collision shapes and wires", "Shift+W", "shows_marks")
    separate("View")
    add("View", "Reset the layout", "", editor.reset_layout)
    for name, tool in TOOLS.items():
        is_used = partial(lambda name: viewport.tool == name, name)
        add("Tools", name.title(), tool.key, partial(viewport.use, name), is_open, is_used)
