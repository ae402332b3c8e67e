"""`ShaderEntry`: a material's uniform, as a property that tweens and tracks can change."""

from __future__ import annotations

from typing import Any

from framework.core.color import Color
from framework.core.slot import Entry
from framework.core.vector import Vec2
from framework.graphics.effects.shader import ShaderMaterial, Uniform


class ShaderEntry(Entry):
    """Two numbers are a `Vec2`, and three or four a `Color`."""

    def __init__(self, material: ShaderMaterial, name: str, uniform: Uniform) -> None:
        self._material, self._name, self._uniform = material, name, uniform
        if uniform.limits and len(uniform.default) == 1:
            self.bounds = uniform.limits[0], uniform.limits[1]

    def __repr__(self) -> str:
        return f"shader_parameter/{self._name}"

    @property
    def value(self) -> Any:
        value, uniform = self._material.get_shader_parameter(self._name), self._uniform
        is_set = self._name in self._material.parameters
        numbers = uniform.read(value) if is_set else uniform.default
        if len(numbers) == 1:
            return bool(numbers[0]) if uniform.kind == "bool" else numbers[0]
        return Vec2(*numbers) if len(numbers) == 2 else Color.coerce(numbers)

    @value.setter
    def value(self, value: Any) -> None:
        kind, default, limits = self._uniform
        if kind != "bool":
            numbers = value[: len(default)] if len(default) > 1 else (value,)
            if limits:
                numbers = [min(max(number, limits[0]), limits[1]) for number in numbers]
            numbers = tuple(map(round if kind[0] == "i" else float, numbers))
            value = numbers if len(default) > 1 else numbers[0]
        self._material.set_shader_parameter(self._name, value)
