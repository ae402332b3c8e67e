"""`Themed`: the half of a control that finds its colours, fonts and words."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from framework.core.color import Color, ColorLike
from framework.core.errors import RaytreeError, suggest
from framework.core.node2d import Node2D
from framework.core.properties import watched
from framework.graphics.font import Font
from framework.graphics.texture import Texture2D
from framework.ui.style_box import StyleBox
from framework.ui.theme import (
    KINDS,
    Constant,
    FontSize,
    Items,
    Theme,
    class_named,
    item_problem,
    look_of,
    names_of_kind,
)

if TYPE_CHECKING:
    from framework.ui.layout import Layout

_OVERRIDES = {kind: f"theme_override_{kind}" for kind in KINDS}


class Themed(Node2D):
    """The base of `Control`."""

    theme: Theme | None = watched(None, "_theme_changed_")  # for this control and its descendants
    theme_type_variation: str = watched("", "_forget_look_")  # one of a theme's `variations`
    # Colours for this control alone, by name.
    theme_override_colors: dict[str, Color] | None = watched(None, "_overridden_")
    # The same for whole numbers, such as `separation`.
    theme_override_constants: dict[str, Constant] | None = watched(None, "_overridden_")
    # The same for `font`.
    theme_override_fonts: dict[str, Font] | None = watched(None, "_overridden_")
    # The same for `font_size`, in pixels.
    theme_override_font_sizes: dict[str, FontSize] | None = watched(None, "_overridden_")
    # The same for pictures, such as `checked`.
    theme_override_icons: dict[str, Texture2D] | None = watched(None, "_overridden_")
    # The same for style boxes, such as `panel`.
    theme_override_styles: dict[str, StyleBox] | None = watched(None, "_overridden_")
    auto_translate: bool = watched(True, "_refresh_")  # false shows its own text as it is written

    _layout_: Layout | None = None  # while it is in a tree
    _known_look_: Items | None = None
    _borrows_items_ = False  # whether a script has asked it for those of another type

    def get_theme_color(self, name: str, theme_type: str = "") -> Color:
        return self._item_("colors", name, theme_type)  # type: ignore[no-any-return]

    def get_theme_constant(self, name: str, theme_type: str = "") -> int:
        return self._item_("constants", name, theme_type)  # type: ignore[no-any-return]

    def get_theme_font(self, name: str = "font", theme_type: str = "") -> Font:
        return self._item_("fonts", name, theme_type)  # type: ignore[no-any-return]

    def get_theme_font_size(self, name: str = "font_size", theme_type: str = "") -> int:
        return self._item_("font_sizes", name, theme_type)  # type: ignore[no-any-return]

    def get_theme_icon(self, name: str, theme_type: str = "") -> Texture2D:
        return self._item_("icons", name, theme_type)  # type: ignore[no-any-return]

    def get_theme_stylebox(self, name: str, theme_type: str = "") -> StyleBox:
        return self._item_("styles", name, theme_type)  # type: ignore[no-any-return]

    def add_theme_color_override(self, name: str, color: ColorLike) -> None:
        self._override_("colors", name, color)

    def add_theme_constant_override(self, name: str, constant: int) -> None:
        self._override_("constants", name, constant)

    def add_theme_font_override(self, name: str, font: Font | str) -> None:
        self._override_("fonts", name, font)

    def add_theme_font_size_override(self, name: str, font_size: int) -> None:
        self._override_("font_sizes", name, font_size)

    def add_theme_icon_override(self, name: str, texture: Texture2D | str) -> None:
        self._override_("icons", name, texture)

    def add_theme_stylebox_override(self, name: str, style: StyleBox | str) -> None:
        self._override_("styles", name, style)

    def remove_theme_color_override(self, name: str) -> None:
        self._remove_override_("colors", name)

    def remove_theme_constant_override(self, name: str) -> None:
        self._remove_override_("constants", name)

    def remove_theme_font_override(self, name: str) -> None:
        self._remove_override_("fonts", name)

    def remove_theme_font_size_override(self, name: str) -> None:
        self._remove_override_("font_sizes", name)

    def remove_theme_icon_override(self, name: str) -> None:
        self._remove_override_("icons", name)

    def remove_theme_stylebox_override(self, name: str) -> None:
        self._remove_override_("styles", name)

    def problems(self) -> Iterator[str]:
        return self._override_problems_()

    def _override_problems_(self) -> Iterator[str]:
        for kind, attribute in _OVERRIDES.items():
            for name in getattr(self, attribute) or ():
                if problem := item_problem(type(self), kind, name):
                    yield f'{attribute}["{name}"]: {problem}'

    def _override_(self, kind: str, name: str, value: object) -> None:
        if problem := item_problem(type(self), kind, name):
            raise ValueError(problem)
        setattr(self, _OVERRIDES[kind], (getattr(self, _OVERRIDES[kind]) or {}) | {name: value})

    def _remove_override_(self, kind: str, name: str) -> None:
        if name in (items := getattr(self, _OVERRIDES[kind]) or {}):
            setattr(self, _OVERRIDES[kind], {key: items[key] for key in items if key != name})

    def _overridden_(self) -> None:
        for problem in self._override_problems_():
            raise ValueError(problem)
        self._forget_look_()

    def _item_(self, kind: str, name: str, theme_type: str) -> Any:
        look = self._look_
        if theme_type:
            self._borrows_items_ = True
            look = look_of(class_named(theme_type, type(self)), theme_type, self._themes_())
        if name not in (known := names_of_kind(look, kind)):
            whose = theme_type or type(self).__name__
            raise RaytreeError(f'{whose} has no "{name}" among its {kind}{suggest(name, known)}')
        return look[name]

    def _themes_(self) -> tuple[Theme, ...]:
        themes = [node.theme for node in self._lineage_() if isinstance(node, Themed)]
        themes.append(self._layout_.project_theme if self._layout_ else None)
        return tuple(theme for theme in themes if theme is not None)

    @property
    def _look_(self) -> Items:
        """Every item, by name. Controls that override nothing share one dict."""
        layout = self._layout_
        if layout is not None and layout.all_stale:
            layout.refresh_looks()
        if (look := self._known_look_) is not None:
            return look
        key = type(self), self.theme_type_variation, self._themes_()
        if layout is None:
            return look_of(*key) | self._own_items_()
        if (look := layout.looks.get(key)) is None:
            look = layout.looks[key] = look_of(*key)
            self._check_variation_(key[2])
        self._known_look_ = look = look | own if (own := self._own_items_()) else look
        return look

    def _style_(self, name: str) -> StyleBox:
        style: StyleBox = self._look_[name]
        return style

    def _own_items_(self) -> Items:
        tables = (getattr(self, attribute) for attribute in _OVERRIDES.values())
        return {name: item for table in tables if table for name, item in table.items()}

    def _check_variation_(self, themes: tuple[Theme, ...]) -> None:
        """Only now, since a scene may be put under any theme."""
        name, known = self.theme_type_variation, [n for each in themes for n in each.variations]
        if name and name not in known:
            logging.getLogger("raytree").warning(
                '%s: no theme has the variation "%s"%s', self.get_path(), name, suggest(name, known)
            )

    def _theme_changed_(self) -> None:
        if self._layout_ is not None:
            self._layout_.looks.clear()
            for node in self._branch_():
                if isinstance(node, Themed):
                    node._doubt_look_()

    def _doubt_look_(self) -> None:
        """A theme has changed, which may leave its look as it was."""
        self._forget_look_()

    def _forget_look_(self) -> None:
        self._known_look_ = None
        self._renew_()

    def _renew_(self) -> None:
        """Its look or its language has changed."""
        self._refresh_()

    def _refresh_(self) -> None:
        """Something that decides the picture or the size has changed."""
        self._restyle_()

    def _shown_(self, text: object) -> str:
        """A text of this control's own, as the player reads it."""
        text = str(text)
        return self.tr(text) if text and self.auto_translate and self._tree_ else text
