"""`Palette`: the node types and scenes that can be put into the open one."""

from __future__ import annotations

from typing import NamedTuple

from imgui_bundle import imgui

from framework.core.node import Node
from framework.editor import operations, theme, widgets
from framework.editor.panels.bench import Bench
from framework.scene.editing.slots import members
from framework.scene.paths import LIBRARY_PREFIX
from framework.tools.type_docs import summary

_USUAL = "PlatformerPlayer Goal PressurePlate Lever Door Checkpoint Hazard NineTile TileMapLayer"
_GROUPS = {
    "kit": "Game kit",
    "physics": "Physics",
    "graphics": "Graphics",
    "ui": "Interface",
    "audio": "Sound",
}
_ORDER = ["Level", "Your scenes", "Your scripts", "Built-in scenes", *_GROUPS.values(), "General"]


class _Item(NamedTuple):
    source: str  # a type, or a reference from the root
    text: str
    about: str
    look: tuple[str, theme.Tint]


class Palette:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._editor = bench, bench.editor
        self._search = widgets.SearchBox("filter palette", "Find a type or scene")
        self._open = {"Level"}
        self._groups: dict[str, list[_Item]] = {}
        self._listed: object = None
        self._editor.add_command("Edit", "Add a node...", "Ctrl+Shift+A", self._focus)

    def _focus(self) -> None:
        self._editor.show_panel("Palette")
        self._search.begin_anew()

    def draw(self) -> None:
        is_entered = self._search.draw()
        # Listing reads every file, which an edit of a large scene should not have to wait for.
        state = self._bench.session.scene, self._bench.session.project.scripts
        if state != self._listed or imgui.is_window_hovered(imgui.HoveredFlags_.child_windows):
            self._groups, self._listed = self._bench.kept(Palette, self._list), state
        rows = self._rows()
        imgui.begin_child("items")
        for at in widgets.visible_rows(len(rows)):
            row = rows[at]
            self._heading(row) if isinstance(row, str) else self._item(row)
        if not rows:
            widgets.say("Nothing has such a name.")
        imgui.end_child()
        if is_entered and rows and isinstance(rows[0], _Item):
            self._bench.attempt(self._editor.place, rows[0].source)

    def _list(self) -> dict[str, list[_Item]]:
        stock, groups = self._bench.stock, {title: list[_Item]() for title in _ORDER}
        types = {}
        for name, cls in sorted(stock.subclasses(Node).items()):
            types[name] = _Item(name, cls.__name__, summary(cls), widgets.icon_of(cls))
            built_in = _GROUPS.get(cls.__module__.partition(".")[2].partition(".")[0], "General")
            groups["Your scripts" if ":" in name else built_in].append(types[name])
        groups["Level"] = [types[name] for name in _USUAL.split()]
        for reference, entry in stock.scenes.items():
            if entry.kind == "scene":
                about = str(members(entry.raw).get("note", ""))
                group = "Built-in scenes" if reference.startswith(LIBRARY_PREFIX) else "Your scenes"
                look = widgets.FILM, theme.AMBER
                groups[group].append(_Item(reference, entry.name, about, look))
        return {title: items for title, items in groups.items() if items}

    def _rows(self) -> list[str | _Item]:
        rows: list[str | _Item] = []
        if wanted := self._search.text.strip().casefold():
            every = dict.fromkeys(item for items in self._groups.values() for item in items)
            found = [item for item in every if widgets.matches(wanted, item.source)]
            found.sort(
                key=lambda item: (not item.text.casefold().startswith(wanted), len(item.text))
            )
            return [*found]
        for title, items in self._groups.items():
            rows += [title, *(items if title in self._open else ())]
        return rows

    def _heading(self, title: str) -> None:
        arrow = widgets.UNFOLDED if title in self._open else widgets.FOLDED
        if widgets.selectable(f"{arrow}  {title}", False, f"palette group {title}", theme.DIM):
            self._open ^= {title}

    def _item(self, item: _Item) -> None:
        corner, session = imgui.get_cursor_screen_pos(), self._bench.session
        imgui.push_id(int(corner.y + imgui.get_scroll_y()))  # one may be in two groups
        clicked = widgets.selectable("", False, f"palette {item.source}")
        advice = (
            "Drag it in, or click it and then the viewport. Right-click adds it to the selection."
        )
        widgets.tip(f"{item.source}\n{item.about}".strip() + f"\n\n{advice}")
        if imgui.is_item_clicked(imgui.MouseButton_.right):
            parent = session.selection[-1] if session.selection else None
            self._bench.attempt(operations.add, session, item.source, parent)
        self._editor.drag_source(item.source)
        imgui.pop_id()
        widgets.write((corner.x + 10, corner.y), *item.look)
        widgets.write((corner.x + 32, corner.y), item.text)
        if item.text != item.source:
            left = corner.x + 40 + imgui.calc_text_size(item.text).x
            widgets.write((left, corner.y), item.source.rpartition("#")[0], theme.DIM)
        if clicked:
            self._bench.attempt(self._editor.place, item.source)
