"""`Shader` and `ShaderMaterial`: fragment shaders in Godot's dialect of GLSL."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from framework.core.color import Color
from framework.core.errors import RaytreeError, suggest
from framework.core.files import read_bytes, shown
from framework.core.material import Material
from framework.core.properties import watched
from framework.core.vector import is_number
from framework.graphics.texture import Texture2D
from framework.scene.loading import Asset

if TYPE_CHECKING:
    from framework.graphics.effects.shader_entry import ShaderEntry

_SIZES = {"bool": 1, "int": 1, "float": 1} | {f"{i}vec{n}": n for i in ("", "i") for n in (2, 3, 4)}
_MOST_SAMPLERS = 8
# What is never closed matches to the end, so that each later one is not searched for again.
_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|(\Z))", re.DOTALL)
_UNIFORM = re.compile(r"\buniform\s+(?:(?:low|medium|high)p\s+)?([^;]*)(;?)")
_DECLARATION = re.compile(r"(\w+)\s+(\w+)\s*(?::([^=]*))?(?:=(.*))?", re.DOTALL)
_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_GODOT_ONLY = re.compile(r"\bshader_type\s+canvas_item\s*;|\bgroup_uniforms\b[^;]*;?|#version.*")
_REFUSED = {
    r"\bvoid\s+(vertex|light|main)\s*\(": "only fragment() is run, so remove {}()",
    r"\bshader_type\s+(\w+)": 'the shader_type is "canvas_item", not "{}"',
    r"\b(render_mode)\b": 'in place of {}, set the material\'s "blend_mode" and "light_mode"',
}
_LOG_LINE = re.compile(
    r"^(?:ERROR: )?\d+[:(](\d+)\)?(?:\(\d+\))? ?: ?(?:error\b:? ?)?", re.MULTILINE
)


class Uniform(NamedTuple):
    """A number or vector that a shader declares."""

    kind: str
    default: tuple[float, ...]
    limits: tuple[float, ...] = ()  # from `hint_range`

    def read(self, value: Any) -> tuple[float, ...]:
        """A value as numbers. Raises ValueError with what was expected."""
        size, whole = _SIZES[self.kind], self.kind[0] in "ib"
        if self.kind in ("vec3", "vec4") and isinstance(value, str | Color):
            return Color.coerce(value)[:size]
        parts = tuple(value) if isinstance(value, list | tuple) else (value,)
        if self.kind == "bool":
            if not isinstance(value, bool):
                raise ValueError("expected true or false")
        elif len(parts) != size or not all(
            is_number(p) and (not whole or p % 1 == 0) for p in parts
        ):
            noun = "whole number" if whole else "number"
            wanted = f"a {noun}" if size == 1 else f"{size} {noun}s"
            raise ValueError(f"expected {wanted}{' or a colour' * (size > 2 and not whole)}")
        low, high = self.limits or ((-(2**31), 2**31 - 1) if whole else (-3e38, 3e38))
        if not all(low <= part <= high for part in parts):
            raise ValueError(f"expected {low:g} to {high:g}")
        return tuple(map(int if whole else float, parts))


class Shader(Asset):
    """A `void fragment()` that sets `COLOR`. Reading it needs no GPU; compiling it does."""

    def __init__(self, code: str, path: Path | None = None) -> None:
        """Raises ValueError for a mistake that shows without compiling."""
        self.code, self.path = code, path
        self.uniforms: dict[str, Uniform] = {}
        self._samplers_: dict[str, str] = {}  # with their hints
        text = re.sub(r"\r\n?", "\n", code)
        text = _GODOT_ONLY.sub(_blanked, _COMMENT.sub(_without_comment, text))
        for pattern, message in _REFUSED.items():
            if match := re.search(pattern, text):
                raise ValueError(f"line {_line_of(match)}: {message.format(match[1])}")
        if not re.search(r"\bvoid\s+fragment\s*\(", text):
            raise ValueError("a shader needs a `void fragment()`, which sets COLOR")
        self.glsl = _UNIFORM.sub(self._declare, text)
        if (
            text.count("{") > text.count("}") and "#" not in text
        ):  # each side of an #if may open one
            line = text.rstrip().count("\n") + 1
            raise ValueError(f"line {line}: it ends too early; is a }} missing, or was it cut off?")

    @classmethod
    def from_file(cls, path: Path) -> Shader:
        contents = read_bytes(path)
        return cls(contents.decode(json.detect_encoding(contents), "replace"), path)

    def _explain_(self, log: str) -> str:
        """The compiler's log, in terms of this shader's file and lines."""
        name = shown(self.path) if self.path else "shader"
        first = (log or "the driver gave no reason").splitlines()[0]
        located, count = _LOG_LINE.subn(lambda match: f"{name}:{match[1]}: ", first)
        return located if count else f"{name}: {first}"

    def _declare(self, match: re.Match[str]) -> str:
        """Note a uniform, and return it as plain GLSL."""
        try:
            if not match[2]:
                raise ValueError("a uniform ends with a semicolon")
            if not (parts := _DECLARATION.fullmatch(match[1].strip())):
                raise ValueError("write one uniform, and no array, as `uniform float size = 1.0;`")
            kind, name, hints, default = (part or "" for part in parts.groups())
            if kind == "sampler2D":
                self._samplers_[name] = hints
                if len(self._samplers_) > _MOST_SAMPLERS:
                    raise ValueError(f"a shader can have {_MOST_SAMPLERS} samplers")
            elif kind in _SIZES:
                self.uniforms[name] = _uniform(kind, hints, default.strip())
            else:
                raise ValueError(f'a uniform cannot be a "{kind}"{suggest(kind, _SIZES, 9)}')
        except ValueError as error:
            raise ValueError(f"line {_line_of(match)}: {error}") from None
        return f"uniform {kind} {name};{_blanked(match)}"


def _blanked(match: re.Match[str]) -> str:
    return " " + "\n" * match[0].count("\n")


def _without_comment(match: re.Match[str]) -> str:
    if match[1] is not None:
        raise ValueError(f"line {_line_of(match)}: this comment is never closed with */")
    return _blanked(match)


def _line_of(match: re.Match[str]) -> int:
    return match.string.count("\n", 0, match.start()) + 1


def _uniform(kind: str, hints: str, default: str) -> Uniform:
    size, inner = _SIZES[kind], re.sub(rf"^{kind}\s*\((.*)\)$", r"\1", default, flags=re.DOTALL)
    words = [{"true": "1", "false": "0", "": "0"}.get(w := p.strip(), w) for p in inner.split(",")]
    if len(words) not in (1, size) or not all(re.fullmatch(f"{_NUMBER}f?", w) for w in words):
        raise ValueError("a uniform's default is plain numbers, as in `= vec2(1.0, 0.5)`")
    numbers = [float(word.removesuffix("f")) for word in words] * (size // len(words))
    if not all(abs(number) < 2**31 for number in numbers):
        raise ValueError("a uniform's default is too big")
    limits = re.search(rf"hint_range\s*\(\s*({_NUMBER})\s*,\s*({_NUMBER})", hints)
    return Uniform(
        kind,
        tuple(map(int if kind[0] in "ib" else float, numbers)),
        tuple(map(float, limits.groups())) if limits else (),
    )


class Parameter:
    """The type of a uniform's value in a file: true or false, a number, numbers or a colour."""

    @classmethod
    def from_data(cls, data: Any) -> Any:
        return tuple(data) if isinstance(data, list) else data

    coerce = from_data


class ShaderMaterial(Material):
    """A shader, and values for its uniforms. Nodes that share one share its values."""

    shader: Shader  # a .gdshader or .glsl file
    parameters: dict[str, Parameter] = watched({})  # by the uniform's name
    textures: dict[str, Texture2D] = watched({})  # for its `sampler2D` uniforms

    _has_shader_ = True
    _read_: tuple[object, dict[str, tuple[float, ...]]] = None, {}
    _entries_: dict[tuple[Shader, str], ShaderEntry] = {}

    def problems(self) -> Iterator[str]:
        for name, value in self.parameters.items():
            try:
                self._uniform_named_(name).read(value)
            except ValueError as error:
                yield f'parameters["{name}"]: {error}'
        for name in self.textures:
            if name not in (known := self.shader._samplers_):
                yield f'textures["{name}"]: the shader has no such sampler{suggest(name, known)}'

    def set_shader_parameter(self, name: str, value: Any) -> None:
        """Raises for a name that the shader lacks, or a value of the wrong type."""
        if name in self.shader._samplers_:
            self.textures |= {name: value}
            return
        try:
            self._uniform_named_(name).read(value)
        except ValueError as error:
            raise RaytreeError(f'shader parameter "{name}": {error}') from None
        self.parameters[name] = Parameter.coerce(value)

    def get_shader_parameter(self, name: str) -> Any:
        """The value that was set, or else the shader's default."""
        if name in self.shader._samplers_:
            return self.textures.get(name)
        if name in self.parameters:
            return self.parameters[name]
        kind, default, _ = self._uniform_named_(name)
        return default if len(default) > 1 else bool(default[0]) if kind == "bool" else default[0]

    def _entry_(self, path: str) -> ShaderEntry:
        """What tweens and tracks change through `"shader_parameter/NAME"`."""
        from framework.graphics.effects.shader_entry import ShaderEntry

        prefix, _, name = path.partition("/")
        if prefix != "shader_parameter":
            raise ValueError(f'a uniform is named as "shader_parameter/{name}", not "{path}"')
        if (key := (self.shader, name)) not in self._entries_:
            if name in self.shader._samplers_:
                raise ValueError(f'"{name}" is a sampler, which cannot be tweened or animated')
            self._entries_[key] = ShaderEntry(self, name, self._uniform_named_(name))
        return self._entries_[key]

    def _uniform_named_(self, name: str) -> Uniform:
        if name in self.shader._samplers_:
            raise ValueError('this is a sampler, so its image goes under "textures"')
        if name not in (known := self.shader.uniforms):
            raise ValueError(f"the shader has no such uniform{suggest(name, known)}")
        return known[name]

    def _look_(self) -> tuple[Any, str, bool]:
        return self.shader, *super()._look_()[1:]

    def _uniforms_(self) -> dict[str, tuple[float, ...]]:
        if self._read_[0] != (self.shader, self.parameters):
            if problem := next(self.problems(), None):
                raise RaytreeError(f"a ShaderMaterial's {problem}")
            known = self.shader.uniforms
            values = {name: uniform.default for name, uniform in known.items()}
            values |= {name: known[name].read(value) for name, value in self.parameters.items()}
            self._read_ = (self.shader, dict(self.parameters)), values
        return self._read_[1]
