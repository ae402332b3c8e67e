"""`Tree`: the open scene's nodes. Only the rows in view are drawn."""

from __future__ import annotations

import re
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from imgui_bundle import imgui

from framework.editor import operations, reparenting, theme, widgets
from framework.editor.node_paths import is_within
from framework.editor.panels.bench import Bench
from framework.editor.panels.branching import save_branch
from framework.editor.viewport import PAYLOAD
from framework.scene.blueprint import Unknown
from framework.scene.editing.outline import Spot
from framework.scene.values import type_name

_PAYLOAD = "tree nodes"
_INDENT = 13
_MOST_UNFOLDED = 100  # nodes; a larger scene starts with only its top level on show


class _Row(NamedTuple):
    spot: Spot
    path: str
    depth: int
    is_open: bool
    is_member: bool  # of a set
    is_foreign: bool  # it comes from an instanced scene


class Tree:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._session, self._editor = bench, bench.session, bench.editor
        self._search = widgets.SearchBox("filter nodes", "Filter by name or type")
        self._open: dict[tuple[object, str], bool] = {}  # by scene and path
        self._folds = 0
        self._listed: tuple[object, list[Spot]] = None, []
        self._seen: list[str] = []  # the selection, when it was last brought into view
        self._dragged: list[str] = []
        add = self._editor.add_command
        add("Edit", "Rename...", "F2", self._rename, self._has_one)
        add("Edit", "Save branch as scene...", "", self._save_branch, self._has_one)

    def draw(self) -> None:
        session = self._session
        if session.root is None:
            widgets.say("No scene is open.")
            return
        self._search.draw()
        imgui.begin_child(f"rows of {session.scene}", window_flags=imgui.WindowFlags_.no_nav_inputs)
        self._walk_by_keys()
        reveal = self._reveal()
        spots, selected, revision = self._spots(), set(session.selection), session.revision
        faults = self._bench.faults()
        imgui.push_style_var(imgui.StyleVar_.item_spacing, (0, 0))
        height = imgui.get_text_line_height() + 5
        for at in widgets.visible_rows(len(spots), height, reveal):
            if session.revision != revision:  # a row's command has left the rest out of date
                imgui.dummy((1, height))
                continue
            row = self._row(spots[at])
            self._draw_row(row, height, selected, "\n".join(faults.get(row.path, ())))
            if at == reveal and not imgui.is_rect_visible((1, -height)):
                imgui.set_scroll_here_y()
        imgui.pop_style_var()
        imgui.end_child()

    # Which rows there are

    def _spots(self) -> list[Spot]:
        """A node for each row."""
        session, search = self._session, self._search.text
        if (key := (session.revision, self._folds, search)) != self._listed[0]:
            root = session.spot(".")
            found = (
                spot
                for spot in root.branch()
                if widgets.matches(search, f"{spot.name} {spot.blueprint.cls.__name__}")
            )
            self._listed = key, list(found) if search else self._unfolded(root)
        return self._listed[1]

    def _unfolded(self, top: Spot) -> list[Spot]:
        spots = [top]
        for child in top.children.values() if self._row(top).is_open else ():
            if child.blueprint.children:
                spots += self._unfolded(child)
            else:
                spots.append(child)
        return spots

    def _row(self, spot: Spot) -> _Row:
        session, lineage, path = self._session, spot.lineage(), spot.path
        top = 2 if session.entry.kind == "set" else 1  # levels that are no instances
        depth = len(lineage) - 1
        is_instance = depth >= top and bool(spot.draft.scene)
        is_small = lineage[0].blueprint.size <= _MOST_UNFOLDED
        at_first = not depth or (is_small and not is_instance)
        is_open = bool(self._search.text) or self._open.get((session.scene, path), at_first)
        is_foreign = any(
            above.draft.scene and not below.draft.is_added
            for above, below in pairwise(lineage[top:])
        )
        return _Row(spot, path, depth, is_open, 0 < depth < top, is_foreign)

    def _index_of(self, path: str) -> int | None:
        spots, spot = self._spots(), self._session.spot(path)
        return spots.index(spot) if spot in spots else None

    def _fold(self, path: str, is_open: bool) -> None:
        self._open[self._session.scene, path] = is_open
        self._folds += 1

    def _reveal(self) -> int | None:
        """The row of a node that has just been selected, with what is above it unfolded."""
        selection = self._session.selection
        is_new, self._seen = selection != self._seen, selection
        if not (is_new and selection):
            return None
        for spot in self._session.spot(selection[-1]).lineage()[:-1]:
            if not self._open.get((self._session.scene, spot.path)):
                self._fold(spot.path, True)
        return self._index_of(selection[-1])

    def _walk_by_keys(self) -> None:
        keys = {imgui.Key.up_arrow: -1, imgui.Key.down_arrow: 1}
        keys |= {imgui.Key.left_arrow: 0, imgui.Key.right_arrow: 0}
        for key, step in keys.items():
            if imgui.shortcut(key, imgui.InputFlags_.repeat) and self._session.selection:
                spots, last = self._spots(), self._session.selection[-1]
                if not step:
                    self._fold(last, key == imgui.Key.right_arrow)
                elif (at := self._index_of(last)) is not None and 0 <= at + step < len(spots):
                    self._session.select([spots[at + step].path])

    # One row

    def _draw_row(self, row: _Row, height: float, selected: set[str], fault: str) -> None:
        session, spot, path = self._session, row.spot, row.path
        corner, width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
        indent = 0 if self._search.text else min(row.depth * _INDENT, width / 2)
        left, top = corner.x + indent, corner.y + 2
        imgui.push_id(path)
        flags = imgui.SelectableFlags_.allow_overlap
        clicked = imgui.selectable("##row", path in selected, flags, (0, height))[0]
        widgets.mark(f"node {path}")
        is_hovered = imgui.is_item_hovered(imgui.HoveredFlags_.allow_when_overlapped_by_item)
        on_arrow = bool(spot.blueprint.children) and 0 <= imgui.get_mouse_pos().x - left < _INDENT
        if imgui.is_item_hovered(imgui.HoveredFlags_.for_tooltip):
            lines = type_name(spot.blueprint.cls), spot.draft.scene, spot.raw.get("note"), fault
            widgets.tip("\n".join(str(line) for line in lines if line))
        if clicked and on_arrow:
            self._fold(path, not row.is_open)
        elif clicked:
            self._click(path)
        elif imgui.is_item_hovered() and imgui.is_mouse_double_clicked(0) and not on_arrow:
            self._editor.view.frame([path])
        self._drag(row, selected, (imgui.get_mouse_pos().y - corner.y) / height, left)
        self._menu(row, selected)
        if spot.blueprint.children:
            arrow = widgets.UNFOLDED if row.is_open else widgets.FOLDED
            widgets.write((left + 2, top), arrow, theme.DIM)
        icon, tint = (widgets.WARNING, theme.RED) if fault else _icon_of(row)
        widgets.write((left + _INDENT, top), icon, tint)
        is_faint = row.is_foreign or is_within(path, session.hidden)
        color: theme.Tint | None = theme.DIM if is_faint else None
        if session.pick is not None and path not in selected:
            color = theme.GREEN if session.pick.accepts(spot) else (0.36, 0.38, 0.42, 1)
        switches = is_hovered or row.is_member or path in session.hidden | session.locked
        left += _INDENT + height
        room = corner.x + width - left - 2 * height * switches
        widgets.write((left, top), widgets.shortened(spot.name, room), color)
        if self._search.text and (used := imgui.calc_text_size(spot.name).x + 8) < room - height:
            above = path.rpartition("/")[0]  # which tells namesakes apart
            widgets.write((left + used, top), widgets.shortened(above, room - used), theme.DIM)
        if switches:
            self._switches(path, width, height)
        imgui.pop_id()

    def _switches(self, path: str, width: float, height: float) -> None:
        session = self._session
        is_hidden, is_locked = path in session.hidden, path in session.locked
        imgui.same_line(width - 2 * height)
        icon, color = (widgets.EYE_SHUT, theme.AMBER) if is_hidden else (widgets.EYE, theme.DIM)
        if widgets.icon_button(icon, f"hide {path}", "Hide it in the editor only", color, height):
            session.set_hidden(path, not is_hidden)
        imgui.same_line()
        icon, color = (widgets.LOCK, theme.AMBER) if is_locked else (widgets.UNLOCKED, theme.DIM)
        if widgets.icon_button(icon, f"lock {path}", "Lock it against changes", color, height):
            session.locked ^= {path}

    def _click(self, path: str) -> None:
        session, io = self._session, imgui.get_io()
        selection = session.selection
        if session.pick is not None:
            self._bench.attempt(session.offer, path)
        elif io.key_shift and selection:
            spots, end = self._spots(), self._index_of(path) or 0
            start = end if (first := self._index_of(selection[0])) is None else first
            way = 1 if end >= start else -1
            session.select(spots[at].path for at in range(start, end + way, way))
        elif io.key_ctrl and path in selection:
            session.select(each for each in selection if each != path)
        else:
            session.select([*selection, path] if io.key_ctrl else [path])

    def _drag(self, row: _Row, selected: set[str], part: float, left: float) -> None:
        """`part` is how far down the row the pointer is: at an edge is beside it."""
        if imgui.begin_drag_drop_source():
            if imgui.get_drag_drop_payload_py_id() is None:
                in_order = [path for each in self._spots() if (path := each.path) in selected]
                self._dragged = in_order if row.path in selected else [row.path]
            imgui.set_drag_drop_payload_py_id(_PAYLOAD, 0)
            others = len(self._dragged) - 1
            imgui.text_unformatted(row.spot.name + f" and {others} more" * bool(others))
            imgui.end_drag_drop_source()
        if not imgui.begin_drag_drop_target():
            return
        above, (low, high) = row.spot.parent, (imgui.get_item_rect_min(), imgui.get_item_rect_max())
        parent, before, flags = row.path, None, 0
        if above is not None and not row.is_member and not 0.25 <= part <= 0.75:
            names, y = list(above.children), low.y if part < 0.25 else high.y
            later = names[names.index(row.spot.name) + (part > 0.75) :]
            if part > 0.75 and row.is_open and row.spot.children:
                later, left = list(row.spot.children), left + _INDENT
            else:
                parent = above.path
            before, flags = (
                next(iter(later), None),
                imgui.DragDropFlags_.accept_no_draw_default_rect,
            )
            ink = imgui.get_color_u32(imgui.Col_.drag_drop_target)
            imgui.get_window_draw_list().add_line((left + _INDENT, y), (high.x, y), ink, 2)
        if imgui.accept_drag_drop_payload_py_id(_PAYLOAD, flags):
            self._bench.attempt(reparenting.reparent, self._session, self._dragged, parent, before)
        if imgui.accept_drag_drop_payload_py_id(PAYLOAD, flags):
            self._bench.attempt(
                operations.add, self._session, self._editor.viewport.dragged, parent
            )
        imgui.end_drag_drop_target()

    # Commands

    def _menu(self, row: _Row, selected: set[str]) -> None:
        imgui.push_style_var(imgui.StyleVar_.item_spacing, (8, 5))
        if imgui.begin_popup_context_item("menu"):
            if row.path not in selected:
                self._session.select([row.path])
            self._menu_items(row)
            imgui.end_popup()
        imgui.pop_style_var()

    def _menu_items(self, row: _Row) -> None:
        session, attempt = self._session, self._bench.attempt
        is_own = bool(row.depth) and not (row.is_member or row.is_foreign)
        is_open = imgui.begin_menu("Add a child", not row.is_foreign)
        if is_open:
            if source := self._bench.inputs.pick_from(self._bench.stock.sources):
                attempt(operations.add, session, source, row.path)
            imgui.end_menu()
        widgets.mark("Add a child")
        if widgets.menu_item("Rename...", "F2", self._has_one()):
            self._rename()
        if widgets.menu_item("Duplicate", "Ctrl+D", is_own):
            attempt(operations.duplicate, session, session.selection)
        if widgets.menu_item("Delete", "Del", is_own):
            attempt(operations.remove, session, session.selection)
        imgui.separator()
        if widgets.menu_item("Save branch as scene...", "", is_own and self._has_one()):
            self._save_branch()
        if widgets.menu_item("Open its scene", "", bool(row.depth and row.spot.draft.scene)):
            attempt(self._editor.open, row.spot.draft.scene)

    def _has_one(self) -> bool:
        return len(self._session.selection) == 1

    def _rename(self) -> None:
        path = self._session.selection[0]
        rename = partial(operations.rename, self._session, path)
        self._editor.ask_text("Rename", "The node's name", self._session.spot(path).name, rename)

    def _save_branch(self) -> None:
        path = self._session.selection[0]
        stem = re.sub(r"(?<=[a-z])(?=[A-Z])|\W+", "_", self._session.spot(path).name).lower()
        folder = self._session.project.reference_to(self._session.entry).rpartition("/")[0]
        prompt = "file.json, file.json#name, or #name for this file"
        save = partial(save_branch, self._session, path)
        self._editor.ask_text(
            "Save branch as scene", prompt, f"{folder}/{stem}.json".lstrip("/"), save
        )


def _icon_of(row: _Row) -> tuple[str, theme.Tint]:
    cls = row.spot.blueprint.cls
    if cls is Unknown:
        return widgets.WARNING, theme.RED
    if row.spot.draft.scene:
        return widgets.FILM, theme.AMBER
    return widgets.icon_of(cls)
