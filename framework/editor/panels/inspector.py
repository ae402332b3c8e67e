"""`Inspector`: the selected nodes' properties, generated from their classes."""

from __future__ import annotations

from functools import partial
from typing import Any

from imgui_bundle import imgui

from framework.core.errors import RaytreeError
from framework.core.node2d import Node2D
from framework.core.properties import REQUIRED, Property
from framework.editor import operations, theme, widgets
from framework.editor.panels.bench import Bench
from framework.editor.panels.dialogue.panel import DialoguePanel
from framework.editor.panels.fields import Field, Source, property_field, written_value
from framework.editor.panels.form import Form, Label
from framework.editor.session import UNSET
from framework.kit.dialogue.graph import Dialogue
from framework.scene.blueprint import Unknown
from framework.scene.editing.outline import Home
from framework.scene.values import type_name
from framework.tools.type_docs import summary

_TRANSFORM = ("position", "rotation", "scale")
_MOST_COMPARED = 100  # of the selected nodes, to tell whether their values differ


class Inspector:
    def __init__(self, bench: Bench, dialogue: DialoguePanel) -> None:
        self._bench, self._session, self._dialogue = bench, bench.session, dialogue
        self._form = Form(bench)
        self._search = widgets.SearchBox("filter properties", "Filter properties")

    def draw(self) -> None:
        session = self._session
        if self._dialogue.has_the_inspector():
            self._dialogue.inspect(self._form)
            return
        is_set = session.root is not None and session.entry.kind == "set"
        if not (paths := [path for path in session.selection if not (is_set and path == ".")]):
            widgets.say("Select a node to see its properties.")
            return
        try:
            home = session.home(paths[-1])
        except RaytreeError as error:
            widgets.say(str(error), theme.RED)
            return
        is_locked = session.is_locked(paths[-1])
        imgui.begin_disabled(is_locked)
        self._heading(paths, home)
        imgui.end_disabled()
        self._search.draw()
        imgui.begin_child("properties")
        imgui.begin_disabled(is_locked)
        imgui.push_style_var(imgui.StyleVar_.item_spacing, (4, 3))
        self._sections(paths, home)
        imgui.pop_style_var()
        imgui.end_disabled()
        imgui.end_child()

    def _heading(self, paths: list[str], home: Home) -> None:
        bench, spot = self._bench, home.spot
        if len(paths) > 1:
            widgets.say(f"{len(paths):,} nodes; a change goes to them all.", theme.BLUE)
            return
        imgui.set_next_item_width(-1)
        rename = partial(bench.attempt, operations.rename, self._session, paths[0])
        bench.inputs.text("name", spot.name, rename)
        cls = spot.blueprint.cls
        widgets.say(
            str(home.raw.get("type", "?")) if cls is Unknown else type_name(cls), theme.BLUE
        )
        widgets.tip(summary(cls))
        imgui.same_line()
        shown = home.raw.get("instance", home.file.path.name)
        origin = f"{'of' if 'instance' in home.raw and not home.inside else 'in'} {shown}"
        imgui.text_disabled(widgets.shortened(origin, imgui.get_content_region_avail().x))
        widgets.tip(f"{origin}\nChanges go to {self._session.project.reference_to(home.entry)}")
        for message in bench.faults().get(paths[0], [])[:3]:
            widgets.say(message, theme.RED)

    def _sections(self, paths: list[str], home: Home) -> None:
        session, revision, written = self._session, self._session.revision, home.written()
        state = ("rows", *paths, len(written))  # a drag in the viewport may add a property
        for title, rows in self._bench.kept(state, lambda: self._rows(paths, home)).items():
            fitting = [row for row in rows if widgets.matches(self._search.text, row[0].key)]
            for field, label in fitting if fitting and self._header(title) else ():
                if field.key in written and written[field.key] is not field.value:
                    field = field.taken_as(written[field.key])
                self._row(paths[-1], field, label)
                if session.revision != revision:
                    return  # the rest are of the state before
        if len(paths) == 1:
            self._strays(paths[0], home)
        if (
            len(paths) == 1
            and not (home.inside or self._search.text)
            and self._header("Scene file")
        ):
            for key, hint, blank in (("groups", list[str], []), ("note", str, "")):
                source = self._source(home, partial(self._put_key, paths[0], key))
                label = Label(key, color=theme.AMBER if key in home.raw else None)
                self._form.row(Field(source, f"node/{key}", hint, home.raw.get(key, blank)), label)

    def _header(self, title: str) -> bool:
        imgui.push_style_color(imgui.Col_.header, imgui.get_style_color_vec4(imgui.Col_.button))
        is_open = imgui.collapsing_header(title, imgui.TreeNodeFlags_.default_open)
        imgui.pop_style_color()
        return is_open

    def _rows(self, paths: list[str], home: Home) -> dict[str, list[tuple[Field, Label]]]:
        """The properties that all the nodes have, by the class that declares them."""
        session = self._session
        kinds = {session.spot(path).draft.kind for path in paths}
        kind = session.spot(paths[-1]).draft.kind
        shared = [
            known
            for name, known in kind.declared.properties.items()
            if all(getattr(k.declared.properties.get(name), "hint", 0) == known.hint for k in kinds)
        ]
        if kind.cls is Unknown:
            return {}
        owners = sorted({each.owner for each in shared}, key=kind.cls.__mro__.index)
        homes = [session.home(path) for path in paths[-_MOST_COMPARED:]]
        mixed = {
            known.name
            for known in shared
            if len({repr(written_value(session, home, known.name)) for home in homes}) > 1
        }
        sections = {
            "Transform": [
                p for name in _TRANSFORM for p in shared if p.name == name and p.owner is Node2D
            ]
        }
        for owner in owners:
            rest = [p for p in shared if p.owner is owner and p not in sections["Transform"]]
            sections[owner.__name__] = rest
        return {
            title: [self._labelled(paths, home, known, known.name in mixed) for known in section]
            for title, section in sections.items()
        }

    def _labelled(
        self, paths: list[str], home: Home, known: Property, is_mixed: bool
    ) -> tuple[Field, Label]:
        name, about = known.name, self._form.about(known)
        field = property_field(self._session, paths, name)
        color: theme.Tint | None = None
        revert = ""
        if name in home.written() and "instance" in home.raw:
            color, revert = theme.BLUE, "Drop the override"
            about += f"\nOverrides {home.raw['instance']}"
        elif name in home.written():
            color, revert = theme.AMBER, "Back to the default"
        elif known.default is REQUIRED and field.value is None:
            color, about = theme.RED, f"{about}\nIt needs a value"
        if is_mixed:
            name, about = f"{name} *", f"{about}\nThe nodes' values differ; this is the last one's"
        return field, Label(name, about, color, revert)

    def _row(self, path: str, field: Field, label: Label) -> None:
        self._form.row(field, label)
        if field.hint in (Dialogue, Dialogue | None) and field.value is not None:
            if widgets.button(f"{widgets.TALK} Edit the graph", "edit dialogue"):
                self._dialogue.open_property(path, field.key)

    def _strays(self, path: str, home: Home) -> None:
        """What the file sets and the class does not know, as with a missing script."""
        kind = home.spot.draft.kind
        known = {} if kind.cls is Unknown else kind.declared.properties
        strays = {n: v for n, v in home.written().items() if n not in known and n != "note"}
        if strays and self._header("Kept as written"):
            for name, value in strays.items():
                source = self._source(home, partial(self._put_stray, path, name))
                label = Label(name, "", theme.RED, "Remove")
                self._form.row(Field(source, name, Any, value), label)

    def _source(self, home: Home, write: Any) -> Source:
        return Source(self._session, home.file.path, home.spot, "", write)

    def _put_key(self, path: str, key: str, value: Any, _: object) -> None:
        with self._session.edit(f"Set {key} of {self._session.spot(path).name}") as edit:
            edit.open((home := self._session.home_to_change(path)).file)
            home.raw[key] = value
            if not value:
                del home.raw[key]

    def _put_stray(self, path: str, name: str, value: Any, _: object) -> None:
        with self._session.edit(f"Set {name} of {self._session.spot(path).name}") as edit:
            edit.open((home := self._session.home_to_change(path)).file)
            home.unset(name) if value is UNSET else home.put(name, value)
