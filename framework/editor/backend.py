"""Joins Dear ImGui to raytree's window: its context, its input and its drawing."""

from __future__ import annotations

from collections import deque
from pathlib import Path
from typing import Any

import imgui_bundle
from imgui_bundle import imgui

from framework.core import controls
from framework.core.rect import Rect2
from framework.editor import theme
from framework.platform.density import content_scale
from framework.platform.desktop import Desktop, TrianglePainter
from framework.platform.gpu import GpuTexture
from framework.platform.window import Window

_FONTS = Path(imgui_bundle.__file__).parent / "assets" / "fonts"
_RESPELT = {"grave": "grave_accent", "kp_enter": "keypad_enter"}
_RESPELT |= {side: f"{side}_arrow" for side in ("left", "right", "up", "down")}
_MODIFIERS = {"control": "ctrl", "shift": "shift", "alt": "alt", "super": "super"}


def key_named(name: str) -> imgui.Key | None:
    """ImGui's key for one of the names that bindings use."""
    name = _RESPELT.get(name, name).replace("control", "ctrl").replace("kp_", "keypad")
    return getattr(imgui.Key, f"_{name}" if name.isdigit() else name, None)


_NAMES = {code: name for name, code in controls.KEYS.items()}


class Backend:
    """One ImGui context. Without a window it lays out and takes input, but draws nothing."""

    def __init__(self, window: Window | None) -> None:
        self.window = window
        self._context = imgui.create_context()
        imgui.set_current_context(self._context)
        self._painter = TrianglePainter() if window else None
        self._textures: dict[int, GpuTexture] = {}
        self._held: set[str] = set()
        self._events: deque[tuple[Any, ...]] = deque()
        io = imgui.get_io()
        io.set_ini_filename(None)
        io.backend_flags |= imgui.BackendFlags_.renderer_has_textures.value
        io.config_flags |= imgui.ConfigFlags_.docking_enable.value
        io.config_input_text_cursor_blink = False  # or an idle editor would have to draw
        io.config_windows_move_from_title_bar_only = True
        io.fonts.add_font_from_file_ttf(str(_FONTS / "Roboto" / "Roboto-Regular.ttf"), 15)
        icons = imgui.ImFontConfig()
        icons.merge_mode = True
        io.fonts.add_font_from_file_ttf(
            str(_FONTS / "Font_Awesome_6_Free-Solid-900.otf"), 13, icons
        )
        theme.apply()
        if window is not None:
            platform = imgui.get_platform_io()
            platform.platform_get_clipboard_text_fn = lambda _: Desktop.clipboard()
            platform.platform_set_clipboard_text_fn = lambda _, text: Desktop.set_clipboard(text)

    @property
    def scale(self) -> float:
        """Pixels for each of the points in which the whole editor is laid out."""
        return content_scale(self.window) if self.window else 1.0

    def feed(self, event: tuple[Any, ...]) -> None:
        """Take one of `Desktop`'s events."""
        self._events.append(event)

    def _hand_over(self) -> None:
        """A press ends a frame's events, or a quick Ctrl+S could arrive with Ctrl let go.

        A click waits for a frame after a move, since overlapping widgets go by the last hover.
        """
        has_moved = False
        while self._events and not (has_moved and self._events[0][:1] == ("button",)):
            self._translate(event := self._events.popleft())
            has_moved |= event[:1] == ("pointer",)
            if event[:1] == ("button",) or (event[:1] == ("key",) and event[2]):
                return

    def _translate(self, event: tuple[Any, ...]) -> None:
        io = imgui.get_io()
        match event:
            case ("pointer", x, y):
                ratio = self.window.pixels_per_point / self.scale if self.window else 1
                io.add_mouse_pos_event(x * ratio, y * ratio)
            case ("button", button, is_down) if button < 5:
                io.add_mouse_button_event(button, is_down)
            case ("wheel", x, y):
                io.add_mouse_wheel_event(x, y)
            case ("text", text):
                io.add_input_characters_utf8(text)
            case ("focus", has_focus):
                io.add_focus_event(has_focus)
                self._held = self._held if has_focus else set()
            case ("key", code, is_down) if code in _NAMES:
                name = _NAMES[code]
                (self._held.add if is_down else self._held.discard)(name)
                if (modifier := name.partition("_")[2]) in _MODIFIERS:
                    is_held = bool(self._held & {f"left_{modifier}", f"right_{modifier}"})
                    io.add_key_event(imgui.Key[f"mod_{_MODIFIERS[modifier]}"], is_held)
                if (key := key_named(name)) is not None:
                    io.add_key_event(key, is_down)

    @property
    def is_waiting(self) -> bool:
        """Whether events wait their turn, since quick ones are spread over several frames."""
        return bool(self._events) or len(self._context.input_events_queue) > 0

    @property
    def has_input(self) -> bool:
        """Whether a key or button is held, or events are waiting."""
        return bool(self.is_waiting or self._held or imgui.is_any_mouse_down())

    def begin(self, size: tuple[float, float], seconds: float) -> None:
        io, scale = imgui.get_io(), self.scale
        io.display_size, io.delta_time = imgui.ImVec2(*size), max(seconds, 1e-4)
        io.display_framebuffer_scale = imgui.ImVec2(scale, scale)
        if not len(self._context.input_events_queue):
            self._hand_over()
        imgui.new_frame()

    def finish(self) -> None:
        imgui.render()
        if self.window is None or self._painter is None:
            return
        self._serve_textures()
        data, scale = imgui.get_draw_data(), self.scale
        self._painter.begin(self.window.pixel_size, (data.display_size.x, data.display_size.y))
        for commands in data.cmd_lists:
            vertices, indices = commands.vtx_buffer, commands.idx_buffer
            self._painter.load(
                vertices.data_address(), vertices.size(), indices.data_address(), indices.size()
            )
            for command in commands.cmd_buffer:
                clip = command.clip_rect
                if command.elem_count and clip.z > clip.x and clip.w > clip.y:
                    box = Rect2(
                        *(n * scale for n in (clip.x, clip.y, clip.z - clip.x, clip.w - clip.y))
                    )
                    self._painter.draw(
                        command.get_tex_id(), box, command.idx_offset, command.elem_count
                    )
        self._painter.finish()

    def _serve_textures(self) -> None:
        status = imgui.ImTextureStatus
        for wanted in imgui.get_platform_io().textures:
            if wanted.status in (status.want_create, status.want_updates):
                pixels = wanted.get_pixels_array().reshape(wanted.height, wanted.width, 4)
                if wanted.status == status.want_create:
                    texture = TrianglePainter.smooth_texture(pixels)
                    self._textures[texture.id] = texture
                    wanted.set_tex_id(texture.id)
                else:
                    self._textures[wanted.tex_id].write(0, 0, pixels)
                wanted.set_status(status.ok)
            elif wanted.status == status.want_destroy and wanted.unused_frames:
                self._textures.pop(wanted.tex_id).unload()
                wanted.set_tex_id(0)
                wanted.set_status(status.destroyed)

    def close(self) -> None:
        imgui.destroy_context(self._context)
