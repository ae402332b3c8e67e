"""The control for each type of value that has no parts to unfold."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from imgui_bundle import imgui

from framework.core.color import Color
from framework.core.vector import is_number
from framework.editor import widgets
from framework.editor.panels.bench import Bench
from framework.editor.panels.fields import Field, entry_named_by
from framework.editor.panels.targets import valid_targets
from framework.editor.panels.values import bounds_of, built_in_name, choices_of, is_optional
from framework.physics.layers import LAYER_COUNT, Layers
from framework.scene.editing.outline import Spot
from framework.scene.editing.slots import bare
from framework.scene.packed import PackedScene
from framework.tools.editing.arguments import parse_value
from framework.ui.anchors import PRESETS

NONE = "(none)"

_PROSE = ("text", "line", "note", "description")  # these get room for several rows


class Controls:
    """Each method fills `width`, or returns False if it cannot show a value of that form."""

    def __init__(self, bench: Bench) -> None:
        self._bench, self._inputs = bench, bench.inputs
        self._by_type: dict[str, Callable[[Field, float], bool]] = {
            "bool": self._flag,
            "int": self._number,
            "float": self._number,
            "str": self._text,
            "Condition": self._text,
            "AudioEventName": self._audio_event,
            "NodePath": self._node_path,
            "Vec2": partial(self._numbers, ("x", "y")),
            "Rect2": partial(self._numbers, ("x", "y", "width", "height")),
            "Sides": self._sides,
            "Anchors": partial(self._preset, [*PRESETS]),
            "TileCollision": partial(self._preset, ["solid", "one_way", "none"]),
            "Color": self._color,
            "Layers": self._layers,
        }

    def draw(self, field: Field, width: float, options: Sequence[str] | None = None) -> None:
        """`options` are offered for a text."""
        kind = bare(field.hint)[0]
        imgui.set_next_item_width(width)
        if choices := choices_of(field.hint):
            self.choice(field, lambda: choices)
        elif options is not None:
            self._offering(field, width, lambda: options)
        elif kind is PackedScene or hasattr(kind, "from_file"):
            self._file(field, width)
        elif not (control := self._by_type.get(built_in_name(kind))) or not control(field, width):
            self.json(field)

    def putter(self, field: Field) -> Callable[[Any], object]:
        return partial(self._bench.attempt, field.put)

    def json(self, field: Field) -> None:
        def put(text: str) -> None:
            field.put(parse_value(text, Any))

        text = json.dumps(field.value, ensure_ascii=False)
        self._inputs.text(field.key, text, partial(self._bench.attempt, put))
        widgets.tip("As JSON")

    def choice(self, field: Field, options: Callable[[], Sequence[str]]) -> None:
        shown = NONE if field.value is None else str(field.value)
        none = [NONE] * is_optional(field.hint)
        picked = self._inputs.choose(field.key, shown, lambda: [*none, *options()])
        if picked is not None:
            self.putter(field)(None if picked == NONE else picked)

    def _flag(self, field: Field, width: float) -> bool:
        if isinstance(field.value, bool):
            changed, value = imgui.checkbox(f"##{field.key}", field.value)
            widgets.mark(field.key)
            if changed:
                self.putter(field)(value)
        return isinstance(field.value, bool)

    def _number(self, field: Field, width: float, speed: float | None = None) -> bool:
        value, whole, bounds = field.value, bare(field.hint)[0] is int, bounds_of(field.hint)
        if not is_number(value) or (whole and (abs(value) >= 2**31 or value % 1)):
            return False
        speed = speed or (0.01 if abs(value) < 4 else 0.5)
        show = partial(self._bench.attempt, field.show)
        self._inputs.number(field.key, value, self.putter(field), show, whole, bounds, speed)
        return True

    def _numbers(self, names: tuple[str, ...], field: Field, width: float) -> bool:
        value = field.value
        if not (
            isinstance(value, list) and len(value) == len(names) and all(map(is_number, value))
        ):
            return False
        speed = 0.01 if field.key.endswith(("scale", "zoom")) else 0.5
        imgui.begin_group()
        for at, name in enumerate(names):
            if at % 2:
                imgui.same_line(0, 2)
            imgui.set_next_item_width(width / 2 - 1)
            self._number(field.at(at, float, value[at]), 0, speed)
            widgets.tip(name)
        imgui.end_group()
        return True

    def _sides(self, field: Field, width: float) -> bool:
        spread = field.taken_as([field.value] * 4) if is_number(field.value) else field
        return self._numbers(("left", "top", "right", "bottom"), spread, width)

    def _text(self, field: Field, width: float) -> bool:
        if not isinstance(text := field.value, str):
            return False
        is_prose = "\n" in text or field.key.rpartition("/")[2] in _PROSE
        rows = min(max(text.count("\n") + 1, 1 + len(text) // 18, 2), 6) if is_prose else 1
        self._inputs.text(field.key, text, self.putter(field), rows=rows)
        return True

    def _offering(self, field: Field, width: float, options: Callable[[], Sequence[str]]) -> bool:
        """Text, and a list of what it might be."""
        if not isinstance(field.value, str | None):
            self.json(field)
            return True

        def put(text: str) -> None:
            self.putter(field)(None if not text and is_optional(field.hint) else text)

        imgui.set_next_item_width(width - imgui.get_frame_height())
        self._inputs.text(field.key, field.value or "", put, NONE)
        widgets.tip(field.value or "")
        imgui.same_line(0, 0)
        none = [NONE] * is_optional(field.hint)
        name, shown = f"{field.key} list", field.value or NONE
        picked = self._inputs.choose(name, shown, lambda: [*none, *options()], arrow_only=True)
        if picked is not None:
            put("" if picked == NONE else picked)
        return True

    def _preset(self, presets: list[str], field: Field, width: float) -> bool:
        """A name, or else whatever the type takes, as JSON."""
        text = field.value if isinstance(field.value, str) else json.dumps(field.value)

        def write(typed: Any, _: object) -> None:
            field.put(parse_value(typed, Any))

        source = replace(field.source, write=write)
        return self._offering(Field(source, field.key, str, text), width, lambda: presets)

    def _audio_event(self, field: Field, width: float) -> bool:
        def names() -> list[str]:
            table = self._bench.session.project.compile_linked("audio_events").value
            return sorted(table.events) if table else []

        return self._offering(field, width, names)

    def _file(self, field: Field, width: float) -> None:
        kind, bench = bare(field.hint)[0], self._bench
        entry = entry_named_by(field, resource=False) if kind is PackedScene else None
        offers = partial(bench.stock.offers, kind, field.source.file)
        self._offering(field, width - imgui.get_frame_height() * bool(entry), offers)
        if entry:
            imgui.same_line(0, 0)
            if widgets.icon_button(widgets.FILM, f"{field.key} open", "Open this scene"):
                bench.attempt(bench.editor.open, entry)

    def _color(self, field: Field, width: float) -> bool:
        try:
            color = Color.from_data(field.value)
        except ValueError:
            return False
        show = partial(self._bench.attempt, field.show)
        self._inputs.color(field.key, color, self.putter(field), show)
        return True

    def _layers(self, field: Field, width: float) -> bool:
        try:
            mask = Layers.from_data(field.value)
        except ValueError:
            return False
        on = [number for number in range(1, LAYER_COUNT + 1) if mask >> (number - 1) & 1]
        shown = "all" if len(on) == LAYER_COUNT else ", ".join(map(str, on)) or "none"
        if not imgui.begin_combo(f"##{field.key}", shown, imgui.ComboFlags_.height_largest):
            widgets.mark(field.key)
            return True
        side = imgui.get_frame_height()
        flags = imgui.SelectableFlags_.no_auto_close_popups
        imgui.push_style_var(imgui.StyleVar_.selectable_text_align, (0.5, 0.5))
        for number in range(1, LAYER_COUNT + 1):
            if number % 8 != 1:
                imgui.same_line()
            if imgui.selectable(str(number), number in on, flags, (side, side))[0]:
                self.putter(field)(sorted({*on} ^ {number}))
            widgets.mark(f"layer {number}")
        imgui.pop_style_var()
        imgui.end_combo()
        return True

    def _node_path(self, field: Field, width: float) -> bool:
        if not isinstance(field.value, str | None):
            return False
        imgui.set_next_item_width(width - imgui.get_frame_height())
        self._inputs.text(field.key, field.value or "", self.putter(field), NONE)
        imgui.same_line(0, 0)
        self.pick(field, lambda path: path)
        return True

    def pick(
        self, field: Field, with_path: Callable[[str], Any], taken: Sequence[Any] = ()
    ) -> None:
        """A button that gives the field the value `with_path(the path to the picked node)`."""
        source, name = field.source, f"{field.key} pick"
        if (spot := source.spot) is None:
            widgets.button("?", name, "Select a node that uses this, to pick from there", False)
            return

        def whole(path: str) -> Any:
            return field.whole_with(with_path(path))[0]

        def targets() -> list[Spot]:
            known = {spot.at(path) for path in taken if isinstance(path, str) and path}
            found = valid_targets(source.session.project, spot, source.name, source.file, whole)
            return [each for each in found if each not in known]

        def then(target: Spot) -> None:
            self.putter(field)(with_path(spot.path_to(source.session.spot(target.path))))

        self._bench.pick_button(name, f"Pick {field.key} of {spot.name}", targets, then)
