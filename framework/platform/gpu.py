"""Things that live on the GPU. Each needs an open window, and is freed with `unload`."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from framework.core.errors import RaytreeError
from framework.platform.binding import ffi, gl_function, rl
from framework.platform.shaders import QUAD_POSE_ATTRIBUTES

Pixels = NDArray[np.uint8]  # rows of red, green, blue and alpha

_FLOAT = 0x1406
_MAX_TEXTURE_SIZE = 0x0D33
_RENDERER = 0x1F01
# Mesa's software rasteriser holds 650 bytes for each quad until it has drawn it, and starts on that
# in its other threads only when flushed. So it gets runs of quads, and only so many in advance.
_SOFTWARE_RUN, _SOFTWARE_BACKLOG = 1024, 8
_MOST_ARRAYS = 4096
_RGBA = rl.PIXELFORMAT_UNCOMPRESSED_R8G8B8A8
_READ_FRAMEBUFFER, _COLOR_BUFFER, _NEAREST = 0x8CA8, 0x4000, 0x2600


def _check_size(width: int, height: int) -> None:
    most = ffi.new("int *")
    gl_function("glGetIntegerv", "unsigned, int *")(_MAX_TEXTURE_SIZE, most)
    if max(width, height) > most[0]:
        raise RaytreeError(
            f"this GPU takes images up to {most[0]} px a side, not {width} x {height}"
        )


class GpuTexture:
    """An image that is sampled without smoothing."""

    def __init__(self, width: int, height: int) -> None:
        _check_size(width, height)
        self.width, self.height = width, height
        self.id: int = rl.rlLoadTexture(ffi.NULL, width, height, _RGBA, 1)

    def clamp(self) -> None:
        """Beyond its edges, go on with their pixels rather than repeat."""
        for axis in (rl.RL_TEXTURE_WRAP_S, rl.RL_TEXTURE_WRAP_T):
            rl.rlTextureParameters(self.id, axis, rl.RL_TEXTURE_WRAP_CLAMP)

    def write(self, x: int, y: int, pixels: Pixels) -> None:
        height, width, _ = pixels.shape
        data = ffi.from_buffer(np.ascontiguousarray(pixels))
        rl.rlUpdateTexture(self.id, x, y, width, height, _RGBA, data)

    def unload(self) -> None:
        rl.rlUnloadTexture(self.id)


class Target:
    """A picture to draw into."""

    def __init__(self, width: int, height: int) -> None:
        self.texture = GpuTexture(width, height)
        self.size = width, height
        self.id: int = rl.rlLoadFramebuffer()
        self.for_raylib = ffi.new("RenderTexture *", [self.id, [self.texture.id, width, height]])
        rl.rlFramebufferAttach(
            self.id, self.texture.id, rl.RL_ATTACHMENT_COLOR_CHANNEL0, rl.RL_ATTACHMENT_TEXTURE2D, 0
        )
        if not rl.rlFramebufferComplete(self.id):
            raise RaytreeError(f"the GPU cannot make a picture of {width} x {height} pixels")

    def copy_from(self, source: Target | None) -> None:
        """Take the picture of a target of this size, or of the window, with its top row first."""
        width, height = self.size
        rl.rlEnableFramebuffer(self.id)
        rl.rlBindFramebuffer(_READ_FRAMEBUFFER, source.id if source else 0)
        blit = gl_function("glBlitFramebuffer", "int, " * 8 + "unsigned, unsigned")
        blit(0, 0, width, height, 0, height, width, 0, _COLOR_BUFFER, _NEAREST)
        rl.rlEnableFramebuffer(source.id if source else 0)

    def read(self) -> Pixels:
        """The pixels, top row first, with colours multiplied by alpha."""
        width, height = self.size
        data = rl.rlReadTexturePixels(self.texture.id, width, height, _RGBA)
        flat = np.frombuffer(ffi.buffer(data, width * height * 4), np.uint8)
        pixels = flat.reshape(height, width, 4)[::-1].copy()
        rl.MemFree(data)
        return pixels

    def unload(self) -> None:
        rl.rlUnloadFramebuffer(self.id)
        self.texture.unload()


class _Buffer:
    def __init__(self) -> None:
        self.id = self._size = 0

    def write(self, values: NDArray[Any]) -> bool:
        """Fill the buffer, and say whether it had to be replaced by a bigger one."""
        grows = values.nbytes > self._size
        if grows:
            self.unload()
            self._size = values.nbytes * 5 // 4
            self.id = rl.rlLoadVertexBuffer(ffi.NULL, self._size, True)
        if values.nbytes:
            rl.rlUpdateVertexBuffer(self.id, ffi.from_buffer(values), values.nbytes, 0)
        return grows

    def unload(self) -> None:
        if self.id:
            rl.rlUnloadVertexBuffer(self.id)


class Mesh:
    """Rows of `vectors` times four floats: a vertex each, or if `instanced`, a quad each."""

    def __init__(self, vectors: int = 1, instanced: bool = False) -> None:
        self._array = rl.rlLoadVertexArray()
        self._buffer = _Buffer()
        self._vectors, self._instanced = vectors, instanced

    def write(self, rows: NDArray[np.float32]) -> None:
        rl.rlEnableVertexArray(self._array)
        if self._buffer.write(rows):
            for vector in range(self._vectors):
                rl.rlSetVertexAttribute(vector, 4, _FLOAT, False, 16 * self._vectors, 16 * vector)
                rl.rlEnableVertexAttribute(vector)
                rl.rlSetVertexAttributeDivisor(vector, self._instanced)

    def rewrite(self, first: int, rows: NDArray[np.float32]) -> None:
        """Replace some of the rows that were written."""
        start = first * 16 * self._vectors
        rl.rlUpdateVertexBuffer(self._buffer.id, ffi.from_buffer(rows), rows.nbytes, start)

    def draw(self, first: int, count: int) -> None:
        rl.rlEnableVertexArray(self._array)
        rl.rlDrawVertexArray(first, count)

    def draw_quads(self, count: int) -> None:
        rl.rlEnableVertexArray(self._array)
        rl.rlDrawVertexArrayInstanced(0, 6, count)

    def unload(self) -> None:
        self._buffer.unload()
        rl.rlUnloadVertexArray(self._array)


class QuadBuffers:
    """The instances of the quad shader. Poses and looks are sent apart, as they change apart."""

    def __init__(self) -> None:
        self._now, self._before, self._looks = _Buffer(), _Buffer(), _Buffer()
        self._count = 0
        renderer = gl_function("glGetString", "unsigned", "char *")(_RENDERER)
        self._in_software = b"llvmpipe" in ffi.string(renderer)
        # OpenGL 3.3 cannot start at an instance other than 0, so each run has a vertex array
        # whose attributes start later. They are by first quad, and by which buffer is `_now`.
        self._arrays: dict[tuple[int, int], int] = {}
        self._spare_arrays: list[int] = []

    def write_looks(self, looks: NDArray[np.float32]) -> None:
        """A row for each quad: its rectangle, its part of the texture, and its colour."""
        self._looks.write(looks)
        # A new count moves the planes of the poses. Arrays of runs that are gone pile up, too.
        if len(looks) != self._count or len(self._arrays) > _MOST_ARRAYS:
            self._spare_arrays += self._arrays.values()
            self._count, self._arrays = len(looks), {}

    def write_poses(self, now: NDArray[np.float32], before: NDArray[np.float32] | None) -> None:
        """Six rows, with a column for each quad. Without `before`, the last poses become that."""
        if before is None:
            self._now, self._before = self._before, self._now
        else:
            self._before.write(before)
        self._now.write(now)

    def draw(self, first: int, count: int) -> None:
        runs = 0
        while self._in_software and count > _SOFTWARE_RUN:
            self._draw_run(first, _SOFTWARE_RUN)
            first, count, runs = first + _SOFTWARE_RUN, count - _SOFTWARE_RUN, runs + 1
            gl_function("glFlush" if runs % _SOFTWARE_BACKLOG else "glFinish", "void")()
        self._draw_run(first, count)

    def _draw_run(self, first: int, count: int) -> None:
        if (array := self._arrays.get(key := (first, self._now.id))) is None:
            array = self._arrays[key] = self._array_from(first)
        rl.rlEnableVertexArray(array)
        rl.rlDrawVertexArrayInstanced(0, 6, count)

    def _array_from(self, first: int) -> int:
        array = self._spare_arrays.pop() if self._spare_arrays else _new_quad_array()
        rl.rlEnableVertexArray(array)
        location = 0
        for buffer in (self._now, self._before):
            rl.rlEnableVertexBuffer(buffer.id)
            for plane in range(QUAD_POSE_ATTRIBUTES):
                start = (plane * self._count + first) * 4
                rl.rlSetVertexAttribute(location, 1, _FLOAT, False, 4, start)
                location += 1
        rl.rlEnableVertexBuffer(self._looks.id)
        for part in range(3):
            rl.rlSetVertexAttribute(location + part, 4, _FLOAT, False, 48, first * 48 + part * 16)
        return array

    def unload(self) -> None:
        for buffer in (self._now, self._before, self._looks):
            buffer.unload()
        for array in (*self._arrays.values(), *self._spare_arrays):
            rl.rlUnloadVertexArray(array)


def _new_quad_array() -> int:
    array: int = rl.rlLoadVertexArray()
    rl.rlEnableVertexArray(array)
    for location in range(2 * QUAD_POSE_ATTRIBUTES + 3):
        rl.rlEnableVertexAttribute(location)
        rl.rlSetVertexAttributeDivisor(location, 1)
    return array
