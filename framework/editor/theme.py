"""The editor's colours and spacing."""

from __future__ import annotations

from imgui_bundle import imgui

from framework.core.color import Color

Tint = tuple[float, float, float, float]  # a colour as ImGui's widgets take it

AMBER, RED, GREEN, BLUE = map(Color, ("#ffc75c", "#ff7b72", "#80d98c", "#8cb8ff"))
TEXT, DIM, CANVAS = map(Color, ("#dde3ec", "#949cab", "#191c23"))
VIOLET, PRESSED, BORDER = map(Color, ("#c7a6ff", "#34598a", "#12151b"))

_COLORS: dict[Color | str, str] = {
    TEXT: "text",
    DIM: "text_disabled",
    "#242933": "window_bg tab_selected tab_dimmed_selected",
    "#2a303c": "popup_bg table_header_bg",
    "#1a1e26": "frame_bg menu_bar_bg title_bg title_bg_active tab tab_dimmed docking_empty_bg",
    BORDER: "border separator",
    "#363e4d": "button frame_bg_hovered tab_hovered scrollbar_grab",
    "#445066": "button_hovered frame_bg_active header_hovered",
    PRESSED: "header header_active button_active",
    BLUE: "check_mark slider_grab tab_selected_overline drag_drop_target",
    "#00000000": "scrollbar_bg tab_dimmed_selected_overline",
    "#00000088": "modal_window_dim_bg",
}


def ink(color: Color | str) -> int:
    """A colour as ImGui's draw lists take it."""
    return int.from_bytes(Color(color).to_bytes(), "little")


def apply() -> None:
    style = imgui.get_style()
    for color, names in _COLORS.items():
        for name in names.split():
            style.set_color_(imgui.Col_[name].value, Color(color))
    style.frame_rounding = style.grab_rounding = style.tab_rounding = style.popup_rounding = 3
    style.window_padding, style.frame_padding = imgui.ImVec2(8, 6), imgui.ImVec2(6, 3)
    style.item_spacing, style.scrollbar_size = imgui.ImVec2(6, 4), 11
    style.indent_spacing, style.docking_separator_size = 14, 3
    style.window_menu_button_position = imgui.Dir.none
