"""The display's scale, for a tool that has to look the same size on any screen."""

from __future__ import annotations

from framework.platform.binding import ffi, rl
from framework.platform.window import Window

_SHARE_OF_SCREEN = 0.9


def content_scale(window: Window) -> float:
    """Pixels for each point of an interface, on the screen that the window is on now.

    On Windows and X11 a window and its pointer are measured in pixels all the same.
    """
    across, down = ffi.new("float *"), ffi.new("float *")
    rl.glfwGetWindowContentScale(window.handle, across, down)
    return max(float(across[0]), 1.0)


def make_room(window: Window, points: tuple[int, int]) -> None:
    """Enlarge a new window to hold so many points, as far as the screen allows, and centre it."""
    growth, monitor = content_scale(window) / window.pixels_per_point, rl.glfwGetPrimaryMonitor()
    if growth > 1 and monitor:
        area = [ffi.new("int *") for _ in range(4)]
        rl.glfwGetMonitorWorkarea(monitor, *area)
        left, top, *room = (number[0] for number in area)
        width, height = (
            int(min(side * growth, most * _SHARE_OF_SCREEN))
            for side, most in zip(points, room, strict=True)
        )
        rl.glfwSetWindowSize(window.handle, width, height)
        rl.glfwSetWindowPos(
            window.handle, left + (room[0] - width) // 2, top + (room[1] - height) // 2
        )
