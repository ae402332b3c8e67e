"""`Theme`: colours, sizes, fonts, icons and style boxes, by control type and name."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any

from framework.core import registry
from framework.core.bounds import Limit
from framework.core.color import Color
from framework.core.errors import suggest
from framework.core.properties import watched
from framework.core.resource import Resource
from framework.graphics.font import MAX_SIZE, Font
from framework.graphics.texture import Texture2D
from framework.ui.default_theme import default_items
from framework.ui.layout import Layout
from framework.ui.style_box import StyleBox

FontSize = Annotated[int, Limit(ge=1, le=MAX_SIZE)]
Constant = Annotated[int, Limit(ge=-4096, le=4096)]
Items = dict[str, Any]

_TYPES = {"colors": Color, "fonts": Font, "icons": Texture2D, "styles": StyleBox}
KINDS = (*_TYPES, "constants", "font_sizes")


class Theme(Resource):
    """A look for a control and its descendants, or for a whole project.

    Each table goes by type and then by name: `"colors": {"Button": {"font_color": "gold"}}`.
    """

    default_font: Font | None = watched(None, "_changed_")  # for all text
    default_font_size: FontSize | None = watched(None, "_changed_")  # for all text
    fallback_fonts: list[Font] = watched([], "_changed_")  # tried in turn for a missing glyph
    # New type names for `theme_type_variation`, each with its base. A base of "" allows any items.
    variations: dict[str, str] = watched({}, "_changed_")
    colors: dict[str, dict[str, Color]] = watched({}, "_changed_")  # such as `font_color`
    constants: dict[str, dict[str, Constant]] = watched({}, "_changed_")  # such as `separation`
    fonts: dict[str, dict[str, Font]] = watched({}, "_changed_")  # `font`
    font_sizes: dict[str, dict[str, FontSize]] = watched({}, "_changed_")  # `font_size`
    icons: dict[str, dict[str, Texture2D]] = watched({}, "_changed_")  # such as `checked`
    styles: dict[str, dict[str, StyleBox]] = watched({}, "_changed_")  # such as `panel`

    _in_use_ = False

    def set_color(self, name: str, theme_type: str, color: Any) -> None:
        self._set_("colors", name, theme_type, color)

    def set_constant(self, name: str, theme_type: str, constant: int) -> None:
        self._set_("constants", name, theme_type, constant)

    def set_font(self, name: str, theme_type: str, font: Font | str) -> None:
        self._set_("fonts", name, theme_type, font)

    def set_font_size(self, name: str, theme_type: str, font_size: int) -> None:
        self._set_("font_sizes", name, theme_type, font_size)

    def set_icon(self, name: str, theme_type: str, texture: Texture2D | str) -> None:
        self._set_("icons", name, theme_type, texture)

    def set_stylebox(self, name: str, theme_type: str, style: StyleBox | str) -> None:
        self._set_("styles", name, theme_type, style)

    def set_type_variation(self, theme_type: str, base_type: str) -> None:
        self.variations = self.variations | {theme_type: base_type}

    def problems(self) -> Iterator[str]:
        for name in self.variations:
            if problem := self._type_problem_(name):
                yield f'variations["{name}"]: {problem}'
        for kind in KINDS:
            for name, items in getattr(self, kind).items():
                for item in items:
                    if problem := self._problem_(kind, item, name):
                        yield f'{kind}["{name}"]: {problem}'

    def _changed_(self) -> None:
        if self._in_use_:
            Layout.theme_changed()

    def _set_(self, kind: str, name: str, theme_type: str, value: object) -> None:
        if problem := self._problem_(kind, name, theme_type):
            raise ValueError(problem)
        table = getattr(self, kind)
        setattr(self, kind, table | {theme_type: table.get(theme_type, {}) | {name: value}})

    def _problem_(self, kind: str, name: str, theme_type: str) -> str | None:
        if problem := self._type_problem_(theme_type):
            return problem
        base = _bases(theme_type, self.variations)[-1]
        return item_problem(registry.lookup(base), kind, name) if base else None

    def _type_problem_(self, theme_type: str) -> str | None:
        base = _bases(theme_type, self.variations)[-1]
        if base in self.variations:
            return f'"{base}" is based on itself'
        if (base or not theme_type) and not _is_control(base):
            hint = suggest(base, [*default_items(), *self.variations, *_ui_types()])
            return f'"{base}" is neither a type of control nor one of the "variations"{hint}'
        return None

    def _items_(self, names: Sequence[str]) -> Items:
        """What this theme says of a type. `names` go from its last base to itself."""
        self._in_use_ = True
        general = {
            "font": self.default_font,
            "font_size": self.default_font_size,
            "fallback_fonts": tuple(self.fallback_fonts) or None,
        }
        items = {name: value for name, value in general.items() if value is not None}
        for name in names:
            for kind in KINDS:
                items |= getattr(self, kind).get(name, {})
        return items


def class_named(theme_type: str, otherwise: type) -> type:
    """The built-in control of that name, if there is one."""
    return registry.lookup(theme_type) if _is_control(theme_type) else otherwise


def _ui_types() -> list[str]:
    return [name for name, module in registry.NODE_TYPES.items() if module.startswith("ui.")]


def _is_control(name: str) -> bool:
    return name in registry.PUBLIC and hasattr(registry.lookup(name), "theme_type_variation")


def _bases(name: str, variations: Mapping[str, str]) -> list[str]:
    """A type's name, and then those that it is a variation of."""
    names = [name]
    while names[-1] in variations and names[-1] not in names[:-1]:
        names.append(variations[names[-1]])
    return names


def _type_names(cls: type) -> list[str]:
    return [base.__name__ for base in reversed(cls.__mro__)]


@lru_cache(maxsize=1024)
def default_look(cls: type) -> Items:
    tables = default_items()
    return {name: item for each in _type_names(cls) for name, item in tables.get(each, {}).items()}


def look_of(cls: type, variation: str, themes: Sequence[Theme]) -> Items:
    """Every item for a type of control. `themes` go from the nearest to the project's."""
    look, names = dict(default_look(cls)), _type_names(cls)
    variations = {name: base for each in reversed(themes) for name, base in each.variations.items()}
    names += reversed(_bases(variation, variations)) if variation else ()
    for theme in reversed(themes):
        look |= theme._items_(names)
    return look


def names_of_kind(look: Items, kind: str) -> list[str]:
    if kind in _TYPES:
        return [name for name, item in look.items() if isinstance(item, _TYPES[kind])]
    numbers = (name for name, item in look.items() if isinstance(item, int | float))
    return [name for name in numbers if name.endswith("font_size") == (kind == "font_sizes")]


def item_problem(cls: type, kind: str, name: str) -> str | None:
    """Why a type of control has no use for this item, if it has none."""
    look = default_look(cls)
    if name in (known := names_of_kind(look, kind)):
        return None
    other = next((each for each in KINDS if name in names_of_kind(look, each)), None)
    hint = f"; it is one of its {other}" if other else suggest(name, known)
    return f'{cls.__name__} has no "{name}" among its {kind}{hint}'
