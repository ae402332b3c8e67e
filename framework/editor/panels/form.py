"""`Form`: rows of labelled controls, generated from types. What has parts unfolds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from imgui_bundle import imgui

from framework.core.bounds import Positive
from framework.core.errors import RaytreeError, counted
from framework.core.node_path import NodePath
from framework.core.properties import REQUIRED, Property, declarations
from framework.core.vector import Vec2
from framework.editor import theme, widgets
from framework.editor.panels import sharing
from framework.editor.panels.bench import Bench
from framework.editor.panels.controls import NONE, Controls
from framework.editor.panels.fields import Field, entry_field, entry_named_by
from framework.editor.panels.values import (
    built_in_name,
    choices_of,
    default_of,
    first_value,
    is_optional,
    resource_parts,
)
from framework.editor.session import UNSET
from framework.scene.editing.node_links import rename_keys
from framework.scene.editing.slots import bare, is_resource, members
from framework.scene.values import has_short_form
from framework.tools.type_docs import property_info

_PAGE = 40  # items of a list that are shown at first
_INDENT = 8
_SHAPES: dict[str, tuple[Any, Any]] = {
    "rect": (Vec2, [16, 16]),
    "circle": (Positive, 8),
    "polygon": (list[Vec2], [[0, -8], [8, 8], [-8, 8]]),
}


class Label(NamedTuple):
    text: str
    about: str = ""
    color: theme.Tint | None = None
    revert: str = ""  # if there is a button that takes the value out, what it says
    menu: Callable[[], None] | None = None  # for a right click


class Form:
    def __init__(self, bench: Bench) -> None:
        self._bench, self.controls = bench, Controls(bench)
        self._unfolded: dict[str, bool] = {}
        self._shown: dict[str, int] = {}
        self._about: dict[tuple[type, str], str] = {}
        self._depth = 0

    def about(self, known: Property) -> str:
        if (key := (known.owner, known.name)) not in self._about:
            info = property_info(known, self._bench.session.project.root)
            self._about[key] = f"{info['name']}: {info['type']}\n{info['description']}".strip()
        return self._about[key]

    def row(self, field: Field, label: Label, options: Sequence[str] | None = None) -> None:
        if field.value is None or isinstance(field.value, bool | int | float):  # of known height
            side = imgui.get_frame_height()
            if not imgui.is_rect_visible((1, side)) and not imgui.get_io().want_text_input:
                imgui.dummy((1, side))
                widgets.mark(f"{field.key} label")
                return
        kind, value = bare(field.hint)[0], field.value
        if (
            kind is list
            and has_short_form(bare(field.hint)[1][0])
            and isinstance(value, str | dict)
        ):
            field = field.taken_as(value := [value])
        parts: Callable[[Field], None] | None = None
        if is_resource(kind) and (isinstance(value, dict) or entry_named_by(field)):
            parts = self.resource
        elif kind in (list, dict) and isinstance(value, kind) and value:
            parts = self._items
        elif built_in_name(kind) == "Shape" and (key := self._shape_key(value)):
            parts = partial(self._shape, key)
        is_small = not is_resource(kind) and parts is not None and len(value) <= 8
        is_open = self._unfolded.get(field.key, is_small)
        width = self._label(field, label, is_open if parts else None)
        left = imgui.get_cursor_pos_x()
        imgui.begin_disabled(field.source.is_built_in)
        self._control(field, width, options)
        if label.revert:
            imgui.same_line(left + width, 0)
            icon = widgets.CROSS if label.revert == "Remove" else widgets.REVERT
            if widgets.icon_button(icon, f"{field.key} revert", label.revert, theme.DIM):
                self.controls.putter(field)(UNSET)
        imgui.end_disabled()
        if parts and is_open:
            self._depth += 1
            parts(field)
            self._depth -= 1

    def unfold(self, key: str) -> None:
        self._unfolded[key] = True

    def _label(self, field: Field, label: Label, is_open: bool | None) -> float:
        """Returns the width that is left for the control."""
        whole, side = imgui.get_content_region_avail().x, imgui.get_frame_height()
        width, corner = round(whole * 0.42), imgui.get_cursor_screen_pos()
        if (
            imgui.invisible_button(f"{field.key} label", (max(width, 1), side))
            and is_open is not None
        ):
            self._unfolded[field.key] = not is_open
        widgets.mark(f"{field.key} label")
        widgets.tip(label.about or label.text)
        if label.menu and not field.source.is_built_in and imgui.begin_popup_context_item():
            label.menu()
            imgui.end_popup()
        indent = min(self._depth * _INDENT, width / 2)
        x, y = corner.x + indent, corner.y + imgui.get_style().frame_padding.y
        if is_open is not None:
            widgets.write((x, y), widgets.UNFOLDED if is_open else widgets.FOLDED, theme.DIM)
        widgets.write((x + 11, y), widgets.shortened(label.text, width - indent - 13), label.color)
        imgui.same_line(0, 0)
        return max(whole - width - side, side * 2)

    def _control(self, field: Field, width: float, options: Sequence[str] | None) -> None:
        kind, value = bare(field.hint)[0], field.value
        has_list = options is not None or choices_of(field.hint) or hasattr(kind, "from_file")
        shows_none = has_list or is_resource(kind) or built_in_name(kind) == "PackedScene"
        if value is None and not shows_none and kind is not NodePath:
            if imgui.button(f"{NONE}##{field.key}", (width, 0)):
                self._bench.attempt(field.put_unchecked, first_value(field.hint))
            widgets.mark(field.key)
            widgets.tip("Click to give it a value")
            return
        can_clear = is_optional(field.hint) and not shows_none and value is not None
        width -= imgui.get_frame_height() * can_clear
        left = imgui.get_cursor_pos_x()
        imgui.set_next_item_width(width)
        if is_resource(kind):
            sharing.chooser(self._bench, field, partial(self.unfold, field.key))
        elif kind in (list, dict) and isinstance(value, kind):
            self._collection(field, width)
        elif built_in_name(kind) == "Shape" and (key := self._shape_key(value)):
            picked = self._bench.inputs.choose(field.key, key, lambda: [*_SHAPES])
            if picked not in (None, key):
                self.controls.putter(field)({picked: _SHAPES[str(picked)][1]})
        else:
            self.controls.draw(field, width, options)
        if can_clear:
            imgui.same_line(left + width, 0)
            if widgets.icon_button(widgets.CROSS, f"{field.key} clear", "Set to null", theme.DIM):
                self.controls.putter(field)(None)

    # Shapes

    @staticmethod
    def _shape_key(value: Any) -> str:
        return next((key for key in _SHAPES if key in members(value)), "")

    def _shape(self, key: str, field: Field) -> None:
        text = {"rect": "size", "circle": "radius", "polygon": "corners"}[key]
        self.row(field.at(key, _SHAPES[key][0], field.value[key]), Label(text))

    # Lists and objects

    def _collection(self, field: Field, width: float) -> None:
        value, item = field.value, bare(field.hint)[1][-1]
        picks = isinstance(value, list) and bare(item)[0] is NodePath
        imgui.align_text_to_frame_padding()
        left = imgui.get_cursor_pos_x()
        imgui.text_disabled(counted(len(value), "item", "no"))
        imgui.same_line(left + width - imgui.get_frame_height() * (1 + picks), 0)
        if widgets.icon_button(widgets.PLUS, f"{field.key} add", "Add an item"):
            self.unfold(field.key)
            if isinstance(value, list):
                self._shown[field.key] = len(value) + _PAGE
                self._bench.attempt(field.put_unchecked, [*value, first_value(item)])
            else:
                add = partial(_add_key, field, first_value(item))
                self._bench.editor.ask_text("Add an item", "Its name", "", add)
        if picks:
            imgui.same_line(0, 0)
            self.controls.pick(field, lambda path: [*filter(None, value), path], value)

    def _items(self, field: Field) -> None:
        value, item = field.value, bare(field.hint)[1][-1]
        steps = list(value if isinstance(value, dict) else range(len(value)))
        most = self._shown.get(field.key, _PAGE)
        for step in steps[:most]:
            hint = str if step == "note" and isinstance(value[step], str) else item
            menu = partial(self._item_menu, field, step)
            label = Label(str(step), f"{step}\nRight-click for more", theme.DIM, "Remove", menu)
            self.row(field.at(step, hint, value[step]), label)
        if len(steps) > most and widgets.button(f"{len(steps) - most:,} more", f"{field.key} more"):
            self._shown[field.key] = most + _PAGE * 2

    def _item_menu(self, field: Field, step: str | int) -> None:
        value, attempt = field.value, self._bench.attempt
        if isinstance(step, str):
            if widgets.menu_item("Rename..."):
                rename = partial(_rename_key, field, step)
                self._bench.editor.ask_text("Rename an item", "Its name", step, rename)
            return
        for label, other in (("Move up", step - 1), ("Move down", step + 1)):
            if widgets.menu_item(label, enabled=0 <= other < len(value)):
                swapped = list(value)
                swapped[step], swapped[other] = value[other], value[step]
                attempt(field.put_unchecked, swapped)
        if widgets.menu_item("Duplicate"):
            attempt(field.put_unchecked, [*value[: step + 1], *value[step:]])

    # Resources

    def resource(self, field: Field) -> None:
        """The properties of one that is written out, or that a reference names."""
        session, base = self._bench.session, bare(field.hint)[0]
        if entry := entry_named_by(field):
            field = entry_field(session, entry, f"{field.key}/#", field.source.spot)
            remark = "Built in; make it unique to change it" if field.source.is_built_in else ""
            widgets.say(remark or f"Shared: changes go to {entry.document.path.name}")
        try:
            cls, steps = resource_parts(session.project, members(field.value), base)
            known = declarations(cls).properties.values()
        except (TypeError, ValueError) as error:
            widgets.say(str(error), theme.RED)
            imgui.set_next_item_width(-1)
            self.controls.json(field)
            return
        for step in steps:
            field = field.at(step, cls, members(field.value.get(step)))
        self.properties(field, known)

    def properties(
        self, holder: Field, known: Iterable[Property], options: Mapping[str, list[str]] = {}
    ) -> None:
        """Rows for an object's properties. `options` are offered for those that they name."""
        written, project = members(holder.value), self._bench.session.project
        for each in known:
            is_set, is_needed = each.name in written, each.default is REQUIRED
            value = written[each.name] if is_set else default_of(project, each, holder.source.file)
            color = theme.AMBER if is_set else theme.RED if is_needed else None
            revert = "Back to the default" if is_set and not is_needed else ""
            label = Label(each.name, self.about(each), color, revert)
            self.row(holder.at(each.name, each.hint, value), label, options.get(each.name))


def _refuse_key(field: Field, key: str) -> None:
    if not key or key in field.value:
        raise RaytreeError(f'{field.key} needs a name that it does not have yet, not "{key}"')


def _add_key(field: Field, value: Any, key: str) -> None:
    _refuse_key(field, key)
    field.put_unchecked(field.value | {key: value})


def _rename_key(field: Field, old: str, new: str) -> None:
    if new != old:
        _refuse_key(field, new)
        rename_keys(renamed := dict(field.value), {old: new})
        field.put_unchecked(renamed)
