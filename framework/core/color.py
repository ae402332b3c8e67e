"""`Color`, with channels from 0 to 1."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, NoReturn, TypeAlias

from framework.core.errors import nearest

ColorLike: TypeAlias = str | Sequence[float]

# Godot takes these from X11, where the web has other values.
_GODOT_NAMES = {
    "gray": "#bebebe",
    "grey": "#bebebe",
    "green": "#00ff00",
    "maroon": "#b03060",
    "purple": "#a020f0",
    "transparent": "#ffffff00",
}


class _Channels(NamedTuple):
    r: float
    g: float
    b: float
    a: float


class Color(_Channels):
    """An immutable colour: `Color(1, 0.5, 0)`, `Color("#ff8000")` or `Color("orange")`."""

    __slots__ = ()

    WHITE: ClassVar[Color]
    BLACK: ClassVar[Color]
    RED: ClassVar[Color]
    GREEN: ClassVar[Color]
    BLUE: ClassVar[Color]
    YELLOW: ClassVar[Color]
    CYAN: ClassVar[Color]
    MAGENTA: ClassVar[Color]
    ORANGE: ClassVar[Color]
    GRAY: ClassVar[Color]
    TRANSPARENT: ClassVar[Color]

    def __new__(
        cls, r: float | str | Color = 0.0, g: float | None = None, b: float = 0.0, a: float = 1.0
    ) -> Color:
        if isinstance(r, (str, Color)):  # as in Godot, an alpha may follow
            whole = cls.from_data(r) if isinstance(r, str) else r
            alpha = whole.a * a if g is None else g
            return tuple.__new__(cls, (*whole[:3], alpha))
        return tuple.__new__(cls, (r, g or 0.0, b, a))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(
            f"a Color cannot be changed: assign a new one, such as color.with_alpha(0.5), "
            f"instead of .{name}"
        )

    @classmethod
    def from_hsv(cls, hue: float, saturation: float, value: float, alpha: float = 1.0) -> Color:
        """Each from 0 to 1."""
        import colorsys

        return cls(*colorsys.hsv_to_rgb(hue % 1, saturation, value), alpha)

    @classmethod
    def from_data(cls, data: Any) -> Color:
        """Read `"#rrggbb"`, `"#rrggbbaa"` or a name."""
        hint = ""
        if isinstance(data, str):
            code = data
            if not data.startswith("#"):
                from PIL.ImageColor import colormap

                names = {**colormap, **_GODOT_NAMES}
                code = _as_code(names.get(re.sub(r"[ _]", "", data.lower()), ""))
                if not code and (match := nearest(data, names)):
                    hint = f'; did you mean "{match}"?'
            if re.fullmatch(r"#([0-9a-fA-F]{2}){3,4}", code):
                return cls(*(channel / 255 for channel in bytes.fromhex(code[1:])))
        raise ValueError(f'expected a colour: "#rrggbb", "#rrggbbaa" or a name{hint}')

    @classmethod
    def coerce(cls, value: ColorLike) -> Color:
        """A code, a name, or three or four channels, as a Color."""
        if isinstance(value, str):
            return _read(value)
        if len(value) not in (3, 4):
            raise TypeError(f"expected a colour's code, name, or 3 or 4 channels, not {value!r}")
        return cls(*value)

    def to_bytes(self) -> bytes:
        """Red, green, blue and alpha, each from 0 to 255."""
        return bytes([round(min(max(channel, 0.0), 1.0) * 255) for channel in self])

    def to_html(self) -> str:
        """The form that files use. An opaque colour leaves its alpha out."""
        channels = self.to_bytes()
        return "#" + (channels[:3] if channels[3] == 255 else channels).hex()

    def with_alpha(self, alpha: float) -> Color:
        return Color(self.r, self.g, self.b, alpha)

    def lerp(self, to: ColorLike, weight: float) -> Color:
        return Color(*(a + (b - a) * weight for a, b in zip(self, Color.coerce(to), strict=True)))

    def darkened(self, amount: float) -> Color:
        return self.lerp((0, 0, 0, self.a), amount)

    def lightened(self, amount: float) -> Color:
        return self.lerp((1, 1, 1, self.a), amount)

    def inverted(self) -> Color:
        return Color(1 - self.r, 1 - self.g, 1 - self.b, self.a)

    def __add__(self, other: Color) -> Color:  # type: ignore[override]
        return Color(*(a + b for a, b in zip(self, other, strict=True)))

    def __sub__(self, other: Color) -> Color:
        return self + other * -1

    def __mul__(self, other: Color | float) -> Color:  # type: ignore[override]
        r, g, b, a = other if isinstance(other, tuple) else (other,) * 4
        return tuple.__new__(Color, (self.r * r, self.g * g, self.b * b, self.a * a))

    __rmul__ = __mul__  # type: ignore[assignment]


_read = lru_cache(maxsize=256)(Color.from_data)  # a script names the same few over and over


def _as_code(entry: str | tuple[int, ...]) -> str:
    """Pillow replaces a name's code with its channels once it has looked the name up."""
    return entry if isinstance(entry, str) else "#" + bytes(entry).hex()


Color.WHITE, Color.BLACK = Color(1.0, 1.0, 1.0), Color(0.0, 0.0, 0.0)
Color.RED, Color.GREEN, Color.BLUE = Color(1.0, 0.0, 0.0), Color(0.0, 1.0, 0.0), Color(b=1.0)
Color.YELLOW, Color.TRANSPARENT = Color(1.0, 1.0, 0.0), Color(1.0, 1.0, 1.0, 0.0)
Color.CYAN, Color.MAGENTA = Color(0.0, 1.0, 1.0), Color(1.0, 0.0, 1.0)
Color.ORANGE, Color.GRAY = Color(1.0, 165 / 255, 0.0), Color(190 / 255, 190 / 255, 190 / 255)
