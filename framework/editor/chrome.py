"""What surrounds the panels: the menus and their shortcuts, the status line and the docks."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from imgui_bundle import imgui

from framework.core.errors import counted, printable
from framework.editor import theme, widgets
from framework.editor.backend import key_named

if TYPE_CHECKING:
    from framework.editor.app import Editor

Dock = Literal["left", "left_bottom", "right", "bottom", "center"]

_KEY_NAMES = {"del": "delete", "pagedown": "page_down", "=": "equal", "-": "minus"}
_MENUS_WHILE_TYPING = ("File", "Play")  # whose shortcuts mean nothing to a text field
_REPEATING = ("Undo", "Redo", "Nudge")  # while their keys are held


class Command(NamedTuple):
    menu: str  # "" if it has only a shortcut
    label: str  # "" for a separator
    shortcut: str
    action: Callable[[], object]
    enabled: Callable[[], object]
    checked: Callable[[], bool]


@cache
def chord_of(shortcut: str) -> int:
    """ImGui's number for a shortcut such as `Ctrl+Shift+Z`."""
    *modifiers, name = shortcut.lower().split("+")
    if (key := key_named(_KEY_NAMES.get(name, name))) is None:
        raise ValueError(f'"{shortcut}" ends in no key')
    return key.value + sum(imgui.Key[f"mod_{each}"].value for each in modifiers)


def follow_shortcuts(editor: Editor) -> None:
    if imgui.is_popup_open("", imgui.PopupFlags_.any_popup.value):
        return
    is_typing, flags = imgui.get_io().want_text_input, imgui.InputFlags_
    if imgui.is_key_pressed(imgui.Key.escape, False) and not is_typing:
        editor.viewport.escape()
    if editor.viewport.drag is not None:
        return
    for command in editor.commands:
        if not command.shortcut or (is_typing and command.menu not in _MENUS_WHILE_TYPING):
            continue
        repeats = flags.repeat.value if command.label in _REPEATING else 0
        if imgui.shortcut(chord_of(command.shortcut), flags.route_global.value | repeats):
            if is_typing:
                imgui.internal.clear_active_id()
                editor.settle()
            if command.enabled():
                editor.attempt(command.action)


def draw_menus(editor: Editor) -> None:
    if not imgui.begin_main_menu_bar():
        return
    for menu in dict.fromkeys(command.menu for command in editor.commands if command.menu):
        if not imgui.begin_menu(menu):
            widgets.mark(f"menu:{menu}")
            continue
        for _, label, shortcut, action, enabled, checked in (
            command for command in editor.commands if command.menu == menu
        ):
            if not label:
                imgui.separator()
            elif imgui.menu_item(label, shortcut, checked(), bool(enabled()))[0]:
                editor.attempt(action)
            widgets.mark(f"command:{label}")
        imgui.end_menu()
    imgui.end_main_menu_bar()


def draw_status_line(editor: Editor) -> None:
    session, height, main = editor.session, imgui.get_frame_height(), imgui.get_main_viewport()
    flags = imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.menu_bar
    if imgui.internal.begin_viewport_side_bar("##status", main, imgui.Dir.down, height, flags):
        imgui.begin_menu_bar()
        count, (x, y) = len(session.unsaved()), editor.view.pointer
        state = counted(count, "unsaved file") if count else "Saved"
        imgui.text_colored(theme.AMBER if count else theme.DIM, state)
        imgui.set_cursor_pos_x(120)
        imgui.text_disabled(f"{x:.0f}, {y:.0f}")
        imgui.set_cursor_pos_x(210)
        message = printable(session.message.replace("\n", " "))
        imgui.text_colored(theme.RED if session.is_error else theme.TEXT, message)
        widgets.tip(message)
        imgui.end_menu_bar()
    imgui.end()


def lay_out(space: int, windows: Mapping[str, Dock]) -> None:
    """Divide a dock space afresh, and put each window in its part."""
    builder = imgui.internal
    builder.dock_builder_remove_node(space)
    builder.dock_builder_add_node(space, builder.DockNodeFlagsPrivate_.dock_space.value)
    builder.dock_builder_set_node_size(space, imgui.get_main_viewport().work_size)
    split, docks = builder.dock_builder_split_node_py, dict[Dock, int]()
    _, left, rest = split(space, imgui.Dir.left, 0.2)
    _, docks["right"], rest = split(rest, imgui.Dir.right, 0.3)
    _, docks["bottom"], docks["center"] = split(rest, imgui.Dir.down, 0.23)
    _, docks["left_bottom"], docks["left"] = split(left, imgui.Dir.down, 0.45)
    for label, dock in windows.items():
        builder.dock_builder_dock_window(label, docks[dock])
    builder.dock_builder_finish(space)


def has_settled() -> bool:
    """Whether the docks have their sizes, which takes ImGui its first frames."""
    return imgui.get_frame_count() > 2
