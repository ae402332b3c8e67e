"""What a tool's window needs beyond a game's: ordered input, sleeping, and flat triangles."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from framework.core.rect import Rect2
from framework.platform import surface
from framework.platform.binding import ffi, gl_function, rl
from framework.platform.gpu import GpuTexture
from framework.platform.program import Program
from framework.platform.raw_input import RawInput
from framework.platform.window import Window

VERTEX = np.dtype([("place", "<f4", 2), ("texel", "<f4", 2), ("color", "u1", 4)])

_FLOAT, _BYTE, _INDEX, _TRIANGLES = 0x1406, 0x1401, 0x1405, 4
_VERTICES, _INDICES, _STREAM = 0x8892, 0x8893, 0x88E0
_VERTEX_SHADER = """#version 330
layout(location = 0) in vec2 place;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 color;
uniform vec2 size;
out vec2 uv;
out vec4 tint;
void main() {
    uv = texel;
    tint = color;
    gl_Position = vec4(place / size * vec2(2, -2) + vec2(-1, 1), 0, 1);
}"""
_FRAGMENT_SHADER = """#version 330
in vec2 uv;
in vec4 tint;
uniform sampler2D image;
out vec4 result;
void main() { result = tint * texture(image, uv); }"""


class Desktop(RawInput):
    """A window's events in the order that they came, so that a quick click lands where it was."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.window = window
        self._events: list[tuple[Any, ...]] = []
        self._chain(window, rl.glfwSetWindowCloseCallback, "GLFWwindowclosefun", self._on_close)
        self._chain(window, rl.glfwSetWindowFocusCallback, "GLFWwindowfocusfun", self._on_focus)
        self._chain(window, rl.glfwSetWindowRefreshCallback, "GLFWwindowrefreshfun", self._on_show)
        self._chain(
            window, rl.glfwSetFramebufferSizeCallback, "GLFWframebuffersizefun", self._on_show
        )

    def _on_key(self, key: int, scancode: int, action: int, modifiers: int) -> bool:
        cap = rl.glfwGetKeyName(key, scancode) if key > 0 else None
        letter = ffi.string(cap) if cap else b""
        code = ord(letter.upper()) if letter.isalpha() else key  # Ctrl+Z is where the Z is printed
        self._events.append(("key", code, bool(action)))
        return False

    def _on_character(self, code: int) -> None:
        self._events.append(("text", chr(code)))

    def _on_button(self, button: int, action: int, modifiers: int) -> None:
        self._events.append(("button", button, bool(action)))

    def _on_pointer(self, x: float, y: float) -> None:
        self._events.append(("pointer", x, y))

    def _on_scroll(self, x: float, y: float) -> None:
        self._events.append(("wheel", x, y))

    def _on_close(self) -> None:
        self._events.append(("close",))

    def _on_focus(self, has_focus: int) -> None:
        self._events.append(("focus", bool(has_focus)))

    def _on_show(self, *size: int) -> None:
        self.window.measure()
        self._events.append(("show",))

    def wait(self, seconds: float) -> list[tuple[Any, ...]]:
        """Sleep until there are events, or for that long."""
        rl.glfwWaitEventsTimeout(max(seconds, 0.0))
        events, self._events = self._events, []
        return events

    def present(self) -> None:
        rl.glfwSwapBuffers(self.window.handle)

    def set_title(self, title: str) -> None:
        rl.glfwSetWindowTitle(self.window.handle, title.encode(errors="replace"))


class TrianglePainter:
    """Draws indexed `VERTEX` triangles into the window, straight from another library's memory."""

    def __init__(self) -> None:
        self._program = Program(_VERTEX_SHADER, _FRAGMENT_SHADER)
        self._array = rl.rlLoadVertexArray()
        rl.rlEnableVertexArray(self._array)
        self._vertices = rl.rlLoadVertexBuffer(ffi.NULL, 0, True)
        for location, layout in enumerate(
            [(2, _FLOAT, False), (2, _FLOAT, False), (4, _BYTE, True)]
        ):
            rl.rlSetVertexAttribute(location, *layout, VERTEX.itemsize, 8 * location)
            rl.rlEnableVertexAttribute(location)
        rl.rlLoadVertexBufferElement(ffi.NULL, 0, True)
        rl.rlDisableVertexArray()
        self._height = 0

    @staticmethod
    def smooth_texture(pixels: NDArray[np.uint8]) -> GpuTexture:
        texture = GpuTexture(pixels.shape[1], pixels.shape[0])
        texture.write(0, 0, pixels)
        for which in (rl.RL_TEXTURE_MIN_FILTER, rl.RL_TEXTURE_MAG_FILTER):
            rl.rlTextureParameters(texture.id, which, rl.RL_TEXTURE_FILTER_LINEAR)
        return texture

    def begin(self, pixels: tuple[int, int], points: tuple[float, float]) -> None:
        surface.draw_into(None, pixels)
        surface.clear(b"\0\0\0\xff")
        self._height = pixels[1]
        rl.rlEnableShader(self._program.id)
        self._program.set({"size": points})
        rl.rlEnableVertexArray(self._array)

    def load(self, vertices: int, vertex_count: int, indices: int, index_count: int) -> None:
        """Take vertices and 32-bit indices from these addresses."""
        fill = gl_function("glBufferData", "unsigned, intptr_t, uintptr_t, unsigned")
        rl.rlEnableVertexBuffer(self._vertices)
        fill(_VERTICES, vertex_count * VERTEX.itemsize, vertices, _STREAM)
        fill(_INDICES, index_count * 4, indices, _STREAM)

    def draw(self, texture: int, clip: Rect2, first: int, count: int) -> None:
        surface.cut_to(clip, self._height)
        rl.rlEnableTexture(texture)
        draw = gl_function("glDrawElements", "unsigned, int, unsigned, uintptr_t")
        draw(_TRIANGLES, count, _INDEX, first * 4)

    def finish(self) -> None:
        surface.cut_to(None, self._height)
        rl.rlDisableVertexArray()
        rl.rlDisableShader()
