"""The process's one window, which is also its OpenGL context."""

from __future__ import annotations

import os
import sys
from typing import ClassVar

from framework.core.errors import NoDisplayError
from framework.platform.binding import ffi, gl_function, rl

_PLATFORM, _ANY, _X11, _NULL = 0x00050003, 0x00060000, 0x00060004, 0x00060005
_COCOA_CHDIR_RESOURCES = 0x00051001
_SHARE_OF_SCREEN = 0.85

_NO_DISPLAY = "there is no display to open a window on; use --headless to run without one"
_NO_OPENGL = "OpenGL 3.3 is not available; update the graphics driver"
_NO_OFFSCREEN = "drawing without a display needs OpenGL in software; install libosmesa6"
_ALWAYS_HAVE_A_DISPLAY = "win32", "darwin"
_CURSOR, _CURSOR_MODES = 0x33001, {"visible": 0x34001, "hidden": 0x34002, "confined": 0x34004}


class Window:
    """An open window. Get one from `show` or `for_pictures`."""

    current: ClassVar[Window | None] = None

    def __init__(self) -> None:
        gl_function.cache_clear()
        rl.SetExitKey(0)
        rl.rlSetBlendMode(rl.BLEND_ALPHA)  # or raylib believes an earlier window's to be in force
        self.handle = rl.glfwGetCurrentContext()
        self.is_full_screen = False
        self._mouse_mode = "visible"
        self.pixel_size = 1, 1
        # The pointer is measured in points, which a dense screen makes bigger than pixels.
        self.pixels_per_point = 1.0
        self.measure()
        Window.current = self

    @classmethod
    def show(
        cls, title: str, viewport: tuple[int, int], size: tuple[int, int] | None = None
    ) -> Window:
        """Open a resizable window, by default at the largest whole scale that fits the screen."""
        if size is not None and not min(size) >= 1:
            raise ValueError(f"a window is 1 x 1 pixels or more, not {size[0]} x {size[1]}")
        if cls.current is not None:
            cls.current.close()
        if not _connect_to_display():
            raise NoDisplayError(_NO_DISPLAY)
        rl.SetConfigFlags(rl.FLAG_WINDOW_RESIZABLE | rl.FLAG_VSYNC_HINT)
        if not _open(*(size or _fitting_size(viewport)), title, hidden=False):
            raise NoDisplayError(_NO_OPENGL)
        return cls()

    @classmethod
    def for_pictures(cls) -> Window:
        """The open window, or else a hidden one, which needs no display."""
        if cls.current is not None:
            return cls.current
        if not (_connect_to_display() and _open(16, 16, "raytree", hidden=True)):
            rl.glfwTerminate()
            rl.glfwInitHint(_PLATFORM, _NULL)
            if not _open(16, 16, "raytree", hidden=True):
                has_display = sys.platform in _ALWAYS_HAVE_A_DISPLAY
                raise NoDisplayError(_NO_OPENGL if has_display else _NO_OFFSCREEN)
        return cls()

    @property
    def is_open(self) -> bool:
        """Nothing may be drawn or unloaded once this is false: raylib would crash."""
        return Window.current is self

    def close(self) -> None:
        if self.is_open:
            Window.current = None
            rl.CloseWindow()

    def wants_to_close(self) -> bool:
        return not self.is_open or bool(rl.WindowShouldClose())

    def measure(self) -> None:
        """Asking costs a trip to the display server, so it is done only after a change."""
        width, height = ffi.new("int *"), ffi.new("int *")
        rl.glfwGetFramebufferSize(self.handle, width, height)
        pixels = width[0], height[0]
        rl.glfwGetWindowSize(self.handle, width, height)
        if all(pixels) and width[0]:  # on Windows, a minimised window measures 0 x 0
            self.pixel_size, self.pixels_per_point = pixels, pixels[0] / width[0]

    def refresh_rate(self) -> int:
        return int(rl.GetMonitorRefreshRate(rl.GetCurrentMonitor())) or 60

    def toggle_full_screen(self) -> None:
        self.is_full_screen = not self.is_full_screen
        rl.ToggleBorderlessWindowed()

    def set_mouse_mode(self, mode: str) -> None:
        if mode != self._mouse_mode:
            self._mouse_mode = mode
            rl.glfwSetInputMode(self.handle, _CURSOR, _CURSOR_MODES[mode])

    def present(self) -> None:
        """Show what was drawn, and collect input."""
        rl.EndDrawing()
        if rl.IsWindowResized():
            self.measure()


def _connect_to_display() -> bool:
    platform = _ANY
    if sys.platform not in _ALWAYS_HAVE_A_DISPLAY and not os.environ.get("WAYLAND_DISPLAY"):
        if not os.environ.get("DISPLAY"):
            return False
        platform = _X11  # probing for Wayland would write to stderr
    rl.glfwTerminate()
    rl.glfwInitHint(_PLATFORM, platform)
    rl.glfwInitHint(_COCOA_CHDIR_RESOURCES, 0)
    return bool(rl.glfwInit())


def _fitting_size(viewport: tuple[int, int]) -> tuple[int, int]:
    width, height = viewport
    if not (monitor := rl.glfwGetPrimaryMonitor()):
        return viewport
    mode = rl.glfwGetVideoMode(monitor)
    room = min(mode.width / width, mode.height / height)
    scale = max(int(room * _SHARE_OF_SCREEN), 1) if room >= 1 else room * _SHARE_OF_SCREEN
    return max(int(width * scale), 1), max(int(height * scale), 1)


def _open(width: int, height: int, title: str, hidden: bool) -> bool:
    if hidden:
        rl.SetConfigFlags(rl.FLAG_WINDOW_HIDDEN)
    rl.InitWindow(int(width), int(height), title.encode(errors="replace"))
    if not rl.IsWindowReady():
        return False
    if not hidden and rl.IsWindowHidden():  # raylib keeps the flags of an earlier window
        rl.ClearWindowState(rl.FLAG_WINDOW_HIDDEN)
    return True
