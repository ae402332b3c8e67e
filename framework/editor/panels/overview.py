"""`Overview`: the recent scenes, and then all of the project's, as thumbnails."""

from __future__ import annotations

from imgui_bundle import imgui

from framework.core.errors import RaytreeError
from framework.editor import theme, widgets
from framework.editor.panels.bench import Bench
from framework.editor.pictures import THUMBNAIL
from framework.scene.catalogue import split_reference
from framework.scene.document import Entry
from framework.scene.editing.slots import items, members
from framework.scene.paths import LIBRARY_PREFIX, absolute
from framework.tools.recent import recent_scenes

_PAD = 5
_MOST_RECENT = 9  # each has a number key


class Overview:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._editor = bench, bench.editor
        self._search = widgets.SearchBox("find scene", "Search, and Enter to open")
        self._editor.add_command("File", "Open a scene...", "Ctrl+O", self._focus)

    def _focus(self) -> None:
        self._editor.show_panel("Scenes")
        self._search.begin_anew()

    def draw(self) -> None:
        recent, every, unread = self._bench.kept(Overview, self._list)
        for number, reference in enumerate(recent, 1):
            key = imgui.Key._0 + number
            if not imgui.get_io().want_text_input and imgui.shortcut(key):
                self._open(every[reference])
        is_entered = self._search.draw()
        found = [each for each in {**dict.fromkeys(recent), **every} if self._fits(each, every)]
        if is_entered and found:
            named = (each for each in found if every[each].name == self._search.text.strip())
            self._open(every[next(named, found[0])])
        imgui.begin_child("cards")
        for line in unread:
            widgets.say(line, theme.RED)
        if self._search.text:
            self._cards(f"{len(found) or 'None'} found", found, every)
        else:
            self._cards("Recent", recent, every, numbered=True)
            self._cards("Sets", [each for each in every if every[each].kind == "set"], every)
            self._cards("Scenes", [each for each in every if every[each].kind == "scene"], every)
        if not every:
            widgets.say("This project has no scenes yet. File > New scene starts one.")
        imgui.end_child()

    def _list(self) -> tuple[list[str], dict[str, Entry], list[str]]:
        stock = self._bench.stock
        every = {r: e for r, e in stock.scenes.items() if not r.startswith(LIBRARY_PREFIX)}
        by_place = {(e.document.path, e.name): reference for reference, e in every.items()}
        unread = [
            f"{each.path.name} cannot be read: {each.findings[0].message}"
            for each in stock.project.scan()
            if not each.readable
        ]
        try:
            places = [
                (absolute(file), name) for file, name in map(split_reference, recent_scenes())
            ]
        except RaytreeError as error:
            places, unread = [], [*unread, str(error)]
        recent = [
            by_place[path, name] for path, name in places if name and (path, name) in by_place
        ]
        return recent[:_MOST_RECENT], every, unread

    def _fits(self, reference: str, every: dict[str, Entry]) -> bool:
        return not self._search.text or widgets.matches(
            self._search.text, f"{reference} {members(every[reference].raw).get('note', '')}"
        )

    def _open(self, entry: Entry) -> None:
        self._search.text = ""
        self._bench.attempt(self._editor.open, entry)

    def _cards(
        self, title: str, references: list[str], every: dict[str, Entry], numbered: bool = False
    ) -> None:
        if references or self._search.text:
            imgui.separator_text(title)
        room, gap = imgui.get_content_region_avail().x, imgui.get_style().item_spacing.x
        across = max(1, round((room + gap) / (THUMBNAIL[0] + 2 * _PAD + gap) + 0.2))
        width = (room + gap) // across - gap
        for row in widgets.visible_rows(-(-len(references) // across)):
            for at in range(row * across, min((row + 1) * across, len(references))):
                if at % across:
                    imgui.same_line()
                name = f"{'recent' if numbered else 'scene'} {references[at]}"
                self._card(name, references[at], every[references[at]], width, numbered * (at + 1))

    def _card(self, name: str, reference: str, entry: Entry, width: float, number: int) -> None:
        corner, line = imgui.get_cursor_screen_pos(), imgui.get_text_line_height()
        inner = width - 2 * _PAD
        tall = round(inner * THUMBNAIL[1] / THUMBNAIL[0])
        imgui.push_style_color(imgui.Col_.button, imgui.get_style_color_vec4(imgui.Col_.frame_bg))
        clicked = imgui.button(f"##{name}", (width, tall + 2 * line + 3 * _PAD))
        imgui.pop_style_color()
        widgets.mark(name)
        parts = map(str, items(entry.raw)) if entry.kind == "set" else ()
        widgets.tip("\n".join([reference, *parts, str(members(entry.raw).get("note", ""))]).strip())
        x, y, pen = corner.x + _PAD, corner.y + _PAD, imgui.get_window_draw_list()
        pen.add_rect_filled((x, y), (x + inner, y + tall), 0xFF1A1614)
        if imgui.is_item_visible() and (picture := self._editor.thumbnail(entry)) is not None:
            pen.add_image(picture, (x, y), (x + inner, y + tall), (0, 1), (1, 0))
        if number:
            pen.add_rect_filled((x, y), (x + line + 2, y + line + 2), 0xD0000000)
            widgets.write((x + 5, y + 1), str(number), theme.AMBER)
        is_open = self._bench.session.scene == (entry.document.path, entry.name)
        y += tall + _PAD
        widgets.write(
            (x, y),
            widgets.shortened(
                entry.document.path.stem if entry.name == "main" else entry.name, inner
            ),
            theme.AMBER if is_open else None,
        )
        file = reference.rpartition("#")[0]
        widgets.write((x, y + line), widgets.shortened(file, inner), theme.DIM)
        if clicked:
            self._open(entry)
