"""`Layers`, a bit mask of collision layers."""

from __future__ import annotations

from typing import Any

LAYER_COUNT = 32
ALL_LAYERS = 2**32 - 1


class Layers(int):
    """Godot's bit mask. A list of layer numbers works too: `[1, 3]` is 5."""

    __slots__ = ()

    @classmethod
    def from_data(cls, data: Any) -> Layers:
        if isinstance(data, list | tuple):
            if all(type(n) in (int, float) and n in range(1, LAYER_COUNT + 1) for n in data):
                return cls(sum({1 << (int(number) - 1) for number in data}))
        elif type(data) in (int, float) and 0 <= data < 2**LAYER_COUNT and data == int(data):
            return cls(data)
        raise ValueError(f"expected a bit mask, or a list of layer numbers from 1 to {LAYER_COUNT}")

    @classmethod
    def coerce(cls, value: Any) -> Layers:
        return cls(value & ALL_LAYERS) if isinstance(value, int) else cls.from_data(value)


def with_layer(bits: int, number: int, on: bool) -> int:
    bit = Layers.from_data([number])
    return bits | bit if on else bits & ~bit
