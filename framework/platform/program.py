"""`Program`: a compiled pair of shaders."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from framework.platform.binding import ffi, gl_function, rl
from framework.platform.gpu import GpuTexture

_FRAGMENT_SHADER, _ACTIVE_UNIFORMS = 0x8B30, 0x8B86
_LONGEST_LOG = 4096
# How many numbers a uniform of each GL type takes, and whether they are whole.
_TYPES = {
    0x1406: (1, False),  # float
    0x8B50: (2, False),
    0x8B51: (3, False),
    0x8B52: (4, False),
    0x1404: (1, True),  # int
    0x8B53: (2, True),
    0x8B54: (3, True),
    0x8B55: (4, True),
    0x8B56: (1, True),  # bool
    0x8B5E: (1, True),  # sampler2D
}


class CompileError(Exception):
    """Holds the driver's log."""


class Program:
    """Uniforms are given as tuples of numbers. Those that the shaders do not use are skipped."""

    def __init__(self, vertex: str, fragment: str) -> None:
        self.id: int = rl.rlLoadShaderProgram(vertex.encode(), fragment.encode())
        if self.id in (0, rl.rlGetShaderIdDefault()):
            raise CompileError(_log_of(fragment))
        self._uniforms = self._active_uniforms()
        self._values: dict[str, tuple[float, ...]] = {}
        self._for_batch: Any = None

    def use(self, texture: GpuTexture, uniforms: Mapping[str, tuple[float, ...]]) -> None:
        rl.rlEnableShader(self.id)
        rl.rlEnableTexture(texture.id)
        self.set(uniforms)

    def set(self, uniforms: Mapping[str, tuple[float, ...]]) -> None:
        sent = self._values
        for name, values in uniforms.items():
            if sent.get(name) != values and name in self._uniforms:
                sent[name] = values
                location, size, kind, scratch = self._uniforms[name]
                scratch[0 : len(values)] = values
                rl.rlSetUniform(location, scratch, kind, len(values) // size)

    def bind(self, name: str, unit: int, texture: GpuTexture) -> None:
        """Give a sampler other than the main one its texture, by a unit from 1 on."""
        self.set({name: (unit,)})
        rl.rlActiveTextureSlot(unit)
        rl.rlEnableTexture(texture.id)
        rl.rlActiveTextureSlot(0)

    def draw_the_batch(self) -> None:
        """Have raylib's batch drawn with this program, until `leave_the_batch`."""
        if self._for_batch is None:
            self._for_batch = ffi.new("int[32]", list(rl.rlGetShaderLocsDefault()[0:32]))
            self._for_batch[rl.SHADER_LOC_MATRIX_MVP] = rl.rlGetLocationUniform(self.id, b"rt_mvp")
            self._for_batch[rl.SHADER_LOC_COLOR_DIFFUSE] = -1
            self._for_batch[rl.SHADER_LOC_MAP_ALBEDO] = -1
        rl.rlSetShader(self.id, self._for_batch)

    @staticmethod
    def leave_the_batch() -> None:
        rl.rlSetShader(rl.rlGetShaderIdDefault(), rl.rlGetShaderLocsDefault())

    def _active_uniforms(self) -> dict[str, tuple[int, int, int, Any]]:
        count, length, kind = ffi.new("int *"), ffi.new("int *"), ffi.new("unsigned *")
        text, found = ffi.new("char[1025]"), {}
        gl_function("glGetProgramiv", "unsigned, unsigned, int *")(self.id, _ACTIVE_UNIFORMS, count)
        describe = gl_function(
            "glGetActiveUniform", "unsigned, unsigned, int, int *, int *, unsigned *, char *"
        )
        for index in range(count[0]):
            describe(self.id, index, len(text), ffi.NULL, length, kind, text)
            if kind[0] in _TYPES:
                name, (size, whole) = ffi.string(text), _TYPES[kind[0]]
                found[name.decode().removesuffix("[0]")] = (
                    rl.rlGetLocationUniform(self.id, name),
                    size,
                    (rl.SHADER_UNIFORM_INT if whole else rl.SHADER_UNIFORM_FLOAT) + size - 1,
                    ffi.new("int[]" if whole else "float[]", size * length[0]),
                )
        return found

    def unload(self) -> None:
        rl.rlUnloadShaderProgram(self.id)


def _log_of(fragment: str) -> str:
    """raylib sends the compiler's words to its own log, so ask again."""
    shader = gl_function("glCreateShader", "unsigned", "unsigned")(_FRAGMENT_SHADER)
    source, log = ffi.new("char[]", fragment.encode()), ffi.new("char[]", _LONGEST_LOG)
    sources = ffi.new("char *[]", [source])
    gl_function("glShaderSource", "unsigned, int, char **, int *")(shader, 1, sources, ffi.NULL)
    gl_function("glCompileShader", "unsigned")(shader)
    read = gl_function("glGetShaderInfoLog", "unsigned, int, int *, char *")
    read(shader, _LONGEST_LOG, ffi.NULL, log)
    gl_function("glDeleteShader", "unsigned")(shader)
    text: bytes = ffi.string(log)
    return text.decode(errors="replace").strip()
